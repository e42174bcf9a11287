//! What lowering knows about a value, and how to put that value in a register when code needs it.

use std::rc::Rc;

use super::Lowerer;
use super::code::Fact;
use crate::language::tape::Unboxed;
use crate::language::tape::instruction::{Instruction, Place, Probe};
use crate::language::value::ops::{NumberOp, Op};
use crate::language::value::{Type, Value};

#[derive(Clone, Debug)]
pub(super) enum Operand {
    Constant(Value),
    Word(Word, Unboxed),
    Boxed(Place),
    /// A `Num`, as a word over a fixed denominator.
    Ratio(Word, i64),
    /// A constant picked by a case. Operations on it are done now, for every case, and leave one look-up to run.
    Row(Word, Column),
    /// A list, a record, a map or a case, not yet assembled.
    Parts(Rc<Parts>),
}

/// A value for each case; `None` for those with which this code is never reached.
pub(super) type Column = Rc<[Option<Value>]>;

#[derive(Debug)]
pub(super) struct Parts {
    pub(super) tag: u32,
    pub(super) items: Vec<Operand>,
    /// The operands in it, at any depth.
    pub(super) count: usize,
}

/// A word register, and the least and greatest numbers that it can hold in an active lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Word {
    pub(super) register: u32,
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Word {
    pub(super) fn any(register: u32, unboxed: Unboxed) -> Self {
        let (low, high) = unboxed.range();
        Self { register, low, high }
    }

    pub(super) fn fixed(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }
}

impl Operand {
    pub(super) fn constant(&self) -> Option<&Value> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }

    /// A bound on [`Value::size`], unless the value is boxed.
    pub(super) fn size(&self) -> Option<u64> {
        match self {
            Self::Constant(value) => Some(value.size()),
            Self::Word(_, Unboxed::CaseSet(_)) => Some(64),
            Self::Word(..) | Self::Ratio(..) => Some(1),
            Self::Boxed(_) => None,
            Self::Row(_, column) => Some(column.iter().flatten().map(Value::size).max().unwrap_or(1)),
            Self::Parts(parts) => {
                parts.items.iter().try_fold(1u64, |size, item| Some(size.saturating_add(item.size()?)))
            }
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn unboxed(&self, ty: &Type) -> Option<Unboxed> {
        Unboxed::of(ty, &self.program.types)
    }

    /// A new register for a value of this type.
    pub(super) fn register(&mut self, ty: &Type) -> Place {
        match self.unboxed(ty) {
            Some(unboxed) => Place::Word(self.new_word(0, unboxed.range()), unboxed),
            None => self.new_box(),
        }
    }

    pub(super) fn new_box(&mut self) -> Place {
        Place::Boxed(self.new_boxed_register())
    }

    pub(super) fn new_boxed_register(&mut self) -> u32 {
        self.tape.boxes += 1;
        self.tape.boxes as u32 - 1
    }

    /// Notes that the tape works on numbers in this range.
    pub(super) fn make_room_for(&mut self, (low, high): (i64, i64)) {
        self.tape.needs_64_bits |= i32::try_from(low).is_err() || i32::try_from(high).is_err();
    }

    pub(super) fn new_word(&mut self, initial: i64, range: (i64, i64)) -> u32 {
        self.make_room_for(range);
        self.tape.words.push(initial);
        self.definitions.push(None);
        self.tape.words.len() as u32 - 1
    }

    fn new_constant(&mut self, value: Value) -> u32 {
        self.tape.constants.push(value);
        self.tape.constants.len() as u32 - 1
    }

    pub(super) fn place(&mut self, operand: &Operand) -> Place {
        let (op, operands) = match operand {
            Operand::Word(word, unboxed) => return Place::Word(word.register, *unboxed),
            Operand::Boxed(place) => return *place,
            Operand::Constant(value) => return Place::Constant(self.new_constant(value.clone())),
            Operand::Ratio(numerator, denominator) => (
                Op::Number(NumberOp::Div),
                vec![Operand::Word(*numerator, Unboxed::Int), Operand::Constant(Value::Int(*denominator))],
            ),
            Operand::Row(case, column) => {
                self.emitted += column.len() / 8;
                let values = Value::list(column.iter().map(|value| value.clone().unwrap_or_default()).collect());
                return Place::Cell(self.new_constant(values), case.register);
            }
            Operand::Parts(parts) => {
                self.emitted += parts.items.len();
                (Op::Build(parts.tag), parts.items.clone())
            }
        };
        let result = self.new_box();
        self.emit_application(op, &operands, result);
        result
    }

    /// The same, but never a word.
    pub(super) fn boxed_place(&mut self, operand: &Operand) -> Place {
        let from = self.place(operand);
        if !matches!(from, Place::Word(..)) {
            return from;
        }
        let to = self.new_boxed_register();
        self.emit(Instruction::Copy { to, from });
        Place::Boxed(to)
    }

    /// The operand in a word register.
    pub(super) fn word(&mut self, operand: &Operand, unboxed: Unboxed) -> Word {
        match operand {
            Operand::Word(word, _) => *word,
            Operand::Constant(value) => self.number(unboxed.encode(value)),
            Operand::Row(case, column) => self
                .gather(*case, column.iter().map(|value| value.as_ref().map(|value| unboxed.encode(value))).collect()),
            _ => {
                let boxed = self.place(operand);
                self.probe(Probe::Unbox(unboxed), boxed)
            }
        }
    }

    /// A fact about the boxed value at a place.
    pub(super) fn probe(&mut self, probe: Probe, of: Place) -> Word {
        let (low, high) = match probe {
            Probe::IsNone => (0, 1),
            // The limits on data and on memory keep every list far shorter.
            Probe::Count => (0, i32::MAX.into()),
            Probe::Unbox(unboxed) => unboxed.range(),
        };
        let register = self.known.get(Fact::Probed(probe, of)).unwrap_or_else(|| {
            let to = self.new_word(0, (low, high));
            self.emit(Instruction::Probe { to, probe, of });
            self.known.learn(Fact::Probed(probe, of), to);
            if probe == Probe::IsNone {
                self.none_tests.insert(to, of);
            }
            to
        });
        Word { register, low, high }
    }

    /// Copies the operand to a register, in the active lanes.
    pub(super) fn assign(&mut self, to: Place, operand: &Operand) {
        match (to, operand) {
            (Place::Word(to, unboxed), _) => {
                let from = self.word(operand, unboxed).register;
                self.emit(Instruction::Move { to, from });
            }
            (_, Operand::Parts(parts)) => self.emit_application(Op::Build(parts.tag), &parts.items, to),
            (Place::Boxed(to), Operand::Constant(value @ (Value::None | Value::Case(_)))) => {
                self.emit(Instruction::SetTag { to, tag: value.tag() });
            }
            (Place::Boxed(to), _) => {
                let from = self.place(operand);
                self.emit(Instruction::Copy { to, from });
            }
            _ => self.emit(Instruction::GiveUp),
        }
    }
}
