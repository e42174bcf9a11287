//! Ends an optimised tape: says where each result is left, and checks up front what the code has assumed.

use super::operand::Operand;
use super::{Lowerer, Optimised};
use crate::language::check::RuleId;
use crate::language::limits;
use crate::language::tape::Unboxed;
use crate::language::tape::instruction::{Instruction, Place, Shape};
use crate::language::value::Value;
use crate::language::value::ops::Op;

/// The registers that hold results.
#[derive(Default)]
struct Columns {
    words: Vec<u32>,
    boxes: Vec<u32>,
}

impl Lowerer<'_> {
    pub(super) fn finish(mut self, wanted: &[RuleId]) -> Optimised {
        let mut columns = Columns::default();
        let mut shapes = Vec::with_capacity(wanted.len());
        for &rule in wanted {
            let value = self.read(self.rules[rule.0].clone());
            shapes.push(self.shape(&value, &mut columns));
        }
        self.weigh(self.program.requires.len() as u64);
        let main = std::mem::take(&mut self.code);
        self.lower_waiting();
        if self.emitted > limits::INSTRUCTIONS {
            return Self::new(self.program, self.layout, None).giving_up(wanted);
        }
        self.emit(Instruction::Charge(self.toll.charge()));
        for (word, bits) in (0..).zip(std::mem::take(&mut self.assumed)).filter(|&(_, bits)| bits != 0) {
            self.guard(word, bits);
        }
        self.code.extend(main);
        self.sealed(shapes, columns)
    }

    /// A tape that leaves everything to the plain one.
    pub(super) fn giving_up(mut self, wanted: &[RuleId]) -> Optimised {
        self.give_up();
        self.tape.boxes = wanted.len();
        let boxes: Vec<u32> = (0..wanted.len() as u32).collect();
        let shapes = boxes.iter().map(|&register| Shape::Boxed { register, column: register }).collect();
        self.sealed(shapes, Columns { words: Vec::new(), boxes })
    }

    fn sealed(mut self, shapes: Vec<Shape>, columns: Columns) -> Optimised {
        self.bodies[0] = std::mem::take(&mut self.code);
        let inputs = self.layout.words as u32;
        let (tape, live) = self.link(&columns.words);
        let input_words = (0..inputs).filter(|&word| live[word as usize]).collect();
        Optimised { tape, shapes, result_words: columns.words, result_boxes: columns.boxes, input_words }
    }

    fn shape(&mut self, value: &Operand, columns: &mut Columns) -> Shape {
        let unboxed = match value {
            Operand::Parts(parts) => {
                self.weigh(1);
                return Shape::Parts {
                    tag: parts.tag,
                    parts: parts.items.iter().map(|part| self.shape(part, columns)).collect(),
                };
            }
            Operand::Word(_, unboxed) => Some(*unboxed),
            Operand::Constant(Value::Int(_)) => Some(Unboxed::Int),
            Operand::Constant(constant) => {
                self.weigh(constant.size());
                return Shape::Constant(constant.clone());
            }
            Operand::Row(_, column) => {
                column.iter().flatten().all(|value| matches!(value, Value::Int(_))).then_some(Unboxed::Int)
            }
            _ => None,
        };
        if let Some(unboxed) = unboxed {
            self.weigh(value.size().unwrap_or(1));
            let register = self.word(value, unboxed).register;
            columns.words.push(register);
            return Shape::Word { register, column: columns.words.len() as u32 - 1, unboxed };
        }
        let register = self.new_boxed_register();
        self.emit_application(Op::Weigh, std::slice::from_ref(value), Place::Boxed(register));
        columns.boxes.push(register);
        Shape::Boxed { register, column: columns.boxes.len() as u32 - 1 }
    }

    fn weigh(&mut self, size: u64) {
        self.toll.add(0, self.program.types.printed_bytes(size));
    }
}
