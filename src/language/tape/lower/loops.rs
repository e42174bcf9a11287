//! Lowers a comprehension or a fold: unrolled over a short list of known length, such as an enum's cases, and as a loop otherwise.

use super::Lowerer;
use super::operand::Operand;
use super::parts;
use crate::language::check::{Clause, ExprId, Fold, LocalId};
use crate::language::tape::Unboxed;
use crate::language::tape::instruction::{Instruction, Place};
use crate::language::value::ops::Op;
use crate::language::value::{Type, Value};

/// The most expressions that one loop is unrolled into.
const UNROLLED_WEIGHT: usize = 2048;

/// The items so far, or the value of a fold's name. They stay known until the first loop or test that is not.
enum Gathered {
    Known(Vec<Operand>),
    Held(Place),
    KnownValue(LocalId, Operand),
    HeldValue(LocalId, Place),
}

/// The part of a comprehension that is still to be lowered.
#[derive(Clone, Copy)]
struct Rest<'a> {
    clauses: &'a [Clause],
    items: &'a [ExprId],
}

impl Lowerer<'_> {
    pub(super) fn collect(&mut self, clauses: &[Clause], items: &[ExprId]) -> Operand {
        self.go_through(Rest { clauses, items }, Gathered::Known(Vec::new()))
    }

    pub(super) fn carry(&mut self, fold: &Fold) -> Operand {
        let start = self.lower(fold.start);
        self.go_through(Rest { clauses: &fold.clauses, items: &[fold.step] }, Gathered::KnownValue(fold.carried, start))
    }

    fn go_through(&mut self, all: Rest<'_>, mut gathered: Gathered) -> Operand {
        self.clauses(all, &mut gathered);
        match gathered {
            Gathered::Known(items) => self.apply(&Op::Build(0), &items, &Type::Never, &Type::Never),
            Gathered::Held(list) => Operand::Boxed(list),
            Gathered::KnownValue(_, value) => value,
            Gathered::HeldValue(_, place) => Self::held(place),
        }
    }

    /// Gives a fold's name its latest value. A held one is copied, since what has read it may outlast the next step.
    fn name_latest(&mut self, gathered: &Gathered) {
        let (local, value) = match gathered {
            Gathered::Known(_) | Gathered::Held(_) => return,
            Gathered::KnownValue(local, value) => (*local, value.clone()),
            Gathered::HeldValue(local, place) => (*local, Self::held(self.copy_of(*local, &Self::held(*place)))),
        };
        self.locals[local.0 as usize] = Some(value.into());
    }

    fn copy_of(&mut self, local: LocalId, value: &Operand) -> Place {
        let copy = self.register(&self.program[local].ty);
        self.assign(copy, value);
        copy
    }

    fn clauses(&mut self, rest: Rest<'_>, gathered: &mut Gathered) {
        self.name_latest(gathered);
        let Some((clause, clauses)) = rest.clauses.split_first() else {
            let mut items = self.lower_all(rest.items);
            return match gathered {
                Gathered::Known(known) => known.extend(items),
                Gathered::Held(list) => self.emit_application(Instruction::Push, Op::Retype, &items, *list),
                Gathered::KnownValue(_, value) => *value = items.remove(0),
                Gathered::HeldValue(_, place) => self.assign(*place, &items[0]),
            };
        };
        let (value, rest) = (self.lower(clause.expr), Rest { clauses, ..rest });
        self.depth += 1;
        match (clause.local, value) {
            (Some(local), list) => self.for_each(local, &list, rest, gathered),
            (None, Operand::Constant(Value::Bool(true))) => self.clauses(rest, gathered),
            (None, Operand::Constant(_)) => {}
            (None, condition) => {
                self.hold(gathered);
                let condition = self.word(&condition, Unboxed::Bool).register;
                self.emit(Instruction::If { condition, jump: 0 });
                self.conditionally(|lowerer| lowerer.clauses(rest, gathered));
                self.emit(Instruction::End);
            }
        }
        self.depth -= 1;
    }

    fn for_each(&mut self, local: LocalId, list: &Operand, rest: Rest<'_>, gathered: &mut Gathered) {
        let exprs = rest.clauses.iter().map(|clause| clause.expr).chain(rest.items.iter().copied());
        let weight = exprs.fold(1u32, |weight, expr| weight.saturating_add(self.program[expr].weight));
        let fits = |size: usize| (size <= UNROLLED_WEIGHT).then_some(size);
        if let Some(items) =
            parts::items(list).filter(|items| fits(items.len() * weight as usize).is_some_and(|size| self.expand(size)))
        {
            for item in items {
                self.toll.add(weight.into(), 0);
                self.locals[local.0 as usize] = Some(item.into());
                self.clauses(rest, gathered);
            }
            return;
        }
        self.hold(gathered);
        self.loops_over_constants += usize::from(list.constant().is_some());
        // A set held as a word is boxed once, not at every turn.
        let list = match self.place(list) {
            word @ Place::Word(..) => {
                let boxed = self.new_box();
                self.assign(boxed, &Self::held(word));
                boxed
            }
            place => place,
        };
        let item = self.register(&self.program[local].ty);
        self.locals[local.0 as usize] = Some(Self::held(item).into());
        self.emit(Instruction::Loop);
        self.emit_application(
            |application| Instruction::Next { application, jump: 0 },
            Op::Retype,
            &[Operand::Boxed(list)],
            item,
        );
        self.repeatedly(weight, |lowerer| lowerer.clauses(rest, gathered));
        self.emit(Instruction::Repeat { jump: 0 });
        self.emit(Instruction::End);
    }

    fn hold(&mut self, gathered: &mut Gathered) {
        match gathered {
            Gathered::Known(items) => {
                let list = self.new_box();
                self.emit_application(Instruction::Apply, Op::Build(0), items, list);
                *gathered = Gathered::Held(list);
            }
            Gathered::KnownValue(local, value) => *gathered = Gathered::HeldValue(*local, self.copy_of(*local, value)),
            Gathered::Held(_) | Gathered::HeldValue(..) => {}
        }
    }
}
