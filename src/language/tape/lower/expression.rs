//! Lowers each form of expression.

use super::Lowerer;
use super::operand::{Operand, Word};
use crate::language::check::{ExprId, ExprKind};
use crate::language::limits;
use crate::language::tape::Unboxed;
use crate::language::tape::inputs::Form;
use crate::language::tape::instruction::{Instruction, Place};
use crate::language::value::ops::{NumberOp, Op};
use crate::language::value::{Domain, Type, Value};

impl Lowerer<'_> {
    pub(super) fn lower(&mut self, expr: ExprId) -> Operand {
        if self.optimising() && self.emitted > limits::INSTRUCTIONS {
            return self.give_up();
        }
        if self.optimising() {
            self.depth += 1;
            let value = self.lower_form(expr);
            self.depth -= 1;
            return value;
        }
        self.emit(Instruction::Enter(expr));
        let value = self.lower_form(expr);
        let place = self.place(&value);
        self.emit(Instruction::Leave(place));
        Self::held(place)
    }

    fn lower_form(&mut self, id: ExprId) -> Operand {
        let (program, expr) = (self.program, &self.program[id]);
        match &expr.kind {
            ExprKind::Constant(value) => Operand::Constant(value.clone()),
            ExprKind::Data(index) => Operand::Constant(program.data[*index].clone()),
            ExprKind::Input(_) | ExprKind::Given(_) if self.is_trial => self.give_up(),
            ExprKind::Input(input) => self.input(*input),
            ExprKind::Given(input) => {
                Self::held(Place::Word(self.layout.slots[*input].given.unwrap_or_default(), Unboxed::Bool))
            }
            ExprKind::Rule(rule) => self.read(self.rules[rule.0].clone()),
            ExprKind::Local(local) => self.read(self.locals[local.0 as usize].clone()),
            ExprKind::Apply(Op::Fail, _) if self.optimising() => self.give_up(),
            ExprKind::Apply(op, arguments) => {
                if self.optimising()
                    && let Some(total) = self.accumulate(id, op, arguments)
                {
                    return total;
                }
                let operands = match (op, &arguments[..]) {
                    // A bonus is added to dice as it is, without first becoming dice.
                    (Op::Number(NumberOp::Add), &[dice, bonus]) if let Some(bonus) = self.int_as_dice(bonus) => {
                        self.lower_all(&[dice, bonus])
                    }
                    _ => self.lower_all(arguments),
                };
                self.apply(op, &operands, arguments.first().map_or(&Type::Never, |&first| &program[first].ty), &expr.ty)
            }
            ExprKind::Call(function, arguments) => {
                let operands = self.lower_all(arguments);
                self.call(*function, operands)
            }
            ExprKind::Choose(choice) => self.choose(choice, &expr.ty),
            ExprKind::Block(bindings, body) => {
                bindings.iter().for_each(|binding| self.bind(binding));
                self.lower(*body)
            }
            ExprKind::Collect(clauses, items) => self.once_if_constant(id, |lowerer| lowerer.collect(clauses, items)),
            ExprKind::Fold(fold) => self.once_if_constant(id, |lowerer| lowerer.carry(fold)),
            ExprKind::Labelled(labelled) => {
                if !self.optimising() {
                    self.lower_all(&labelled.arguments);
                }
                self.lower(labelled.value)
            }
        }
    }

    /// When optimising, the `Int` that an expression widens to `Dice`.
    fn int_as_dice(&self, expr: ExprId) -> Option<ExprId> {
        let ExprKind::Apply(Op::Widen(Type::Dice), widened) = &self.program[expr].kind else { return None };
        widened.first().copied().filter(|&int| self.optimising() && self.program[int].ty == Type::Int)
    }

    pub(super) fn lower_all(&mut self, exprs: &[ExprId]) -> Vec<Operand> {
        let mut operands = Vec::with_capacity(exprs.len());
        for &expr in exprs {
            operands.push(self.lower(expr));
        }
        operands
    }

    fn input(&mut self, input: usize) -> Operand {
        match self.layout.slots[input].form {
            Form::Word(register, unboxed) => {
                self.input_word(register, unboxed, &self.program.inputs.all[input].declared.domain)
            }
            _ => Operand::Boxed(Place::Input(input as u32)),
        }
    }

    /// Applies an operation, whose first operand has the type `from`, in the cheapest way that what is known allows.
    pub(super) fn apply(&mut self, op: &Op, operands: &[Operand], from: &Type, to: &Type) -> Operand {
        if self.optimising() {
            if let Some(folded) = self.fold(op, operands, from, to) {
                return folded;
            }
            if let Some(direct) = self.on_parts(op, operands, to).or_else(|| self.on_words(op, operands, from)) {
                return direct;
            }
        }
        let result = self.register(to);
        self.emit_application(op.clone(), operands, result);
        Self::held(result)
    }

    /// Ends the evaluation. The operand that it gives is never read.
    pub(super) fn give_up(&mut self) -> Operand {
        self.emit(Instruction::GiveUp);
        Operand::Constant(Value::None)
    }

    /// An input's word. Its domain was checked when it was read, so it bounds the word.
    pub(super) fn input_word(&mut self, register: u32, unboxed: Unboxed, domain: &Domain) -> Operand {
        let (low, high) = match domain {
            Domain::Within(bounds) => bounds.integers(),
            _ => unboxed.range(),
        };
        self.make_room_for((low, high));
        Operand::Word(Word { register, low, high }, unboxed)
    }
}
