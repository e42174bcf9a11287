//! Lowers a comprehension or a fold: unrolled over a short list of known length, such as an enum's cases, and as a loop otherwise.

use super::Lowerer;
use super::operand::Operand;
use super::parts;
use crate::language::check::{Clause, ExprId, ExprKind, Fold, LocalId};
use crate::language::tape::Unboxed;
use crate::language::tape::instruction::{Accumulation, Instruction, Loop, Place};
use crate::language::value::ops::{CollectionOp, Op};
use crate::language::value::{Budget, Type, Value};

/// The most expressions that one loop is unrolled into.
const UNROLLED_WEIGHT: usize = 2048;

/// The items so far, or the value of a fold's name. They stay known until the first loop or test that is not.
enum Gathered {
    Known(Vec<Operand>),
    Held(u32),
    /// Items that are only to be added up, and then the word that holds their total.
    KnownTerms(Accumulation, Vec<Operand>),
    HeldTotal(Accumulation, u32),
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

    /// Lowers the `sum`, `any` or `all` of a comprehension without making its list. `None` for any other operation.
    pub(super) fn accumulate(&mut self, id: ExprId, op: &Op, arguments: &[ExprId]) -> Option<Operand> {
        let how = match op {
            Op::Collection(CollectionOp::Sum) if self.program[id].ty == Type::Int => Accumulation::Sum,
            Op::Collection(CollectionOp::Any) => Accumulation::Any,
            Op::Collection(CollectionOp::All) => Accumulation::All,
            _ => return None,
        };
        let ExprKind::Collect(clauses, items) = &self.program[*arguments.first()?].kind else { return None };
        Some(self.once_if_constant(id, |lowerer| {
            lowerer.toll.add(1, 3 * Budget::VALUE_BYTES);
            lowerer.go_through(Rest { clauses, items }, Gathered::KnownTerms(how, Vec::new()))
        }))
    }

    fn total(&mut self, how: Accumulation, terms: Vec<Operand>) -> Operand {
        let mut total = self.number(matches!(how, Accumulation::All).into());
        for term in &terms {
            let term = self.word(term, word_of(how));
            total = match how {
                Accumulation::Sum => self.add(total, term),
                Accumulation::Any => self.select(total, total, term),
                Accumulation::All => self.select(total, term, total),
            };
        }
        match total.fixed() {
            Some(word) => Operand::Constant(word_of(how).decode(word)),
            None => Operand::Word(total, word_of(how)),
        }
    }

    pub(super) fn carry(&mut self, fold: &Fold) -> Operand {
        let start = self.lower(fold.start);
        self.go_through(Rest { clauses: &fold.clauses, items: &[fold.step] }, Gathered::KnownValue(fold.carried, start))
    }

    fn go_through(&mut self, all: Rest<'_>, mut gathered: Gathered) -> Operand {
        self.clauses(all, &mut gathered);
        match gathered {
            Gathered::Known(items) => self.apply(&Op::Build(0), &items, &Type::Never, &Type::Never),
            Gathered::Held(list) => Operand::Boxed(Place::Boxed(list)),
            Gathered::KnownTerms(how, terms) => self.total(how, terms),
            Gathered::HeldTotal(how, total) => Self::held(Place::Word(total, word_of(how))),
            Gathered::KnownValue(_, value) => value,
            Gathered::HeldValue(_, place) => Self::held(place),
        }
    }

    /// Gives a fold's name its latest value. A held one is copied, since what has read it may outlast the next step.
    fn name_latest(&mut self, gathered: &Gathered) {
        let (local, value) = match gathered {
            Gathered::Known(_) | Gathered::Held(_) | Gathered::KnownTerms(..) | Gathered::HeldTotal(..) => return,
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
            let items = self.lower_all(rest.items);
            return items.into_iter().for_each(|item| self.gather_item(item, gathered));
        };
        let rest = Rest { clauses, ..rest };
        self.depth += 1;
        match clause.local {
            Some(local) => self.for_clause(local, clause.expr, rest, gathered),
            None => self.only_if(clause.expr, true, gathered, |lowerer, gathered| lowerer.clauses(rest, gathered)),
        }
        self.depth -= 1;
    }

    fn gather_item(&mut self, item: Operand, gathered: &mut Gathered) {
        if let Gathered::KnownTerms(..) | Gathered::HeldTotal(..) = gathered {
            // The plain tape puts it in a list, and then goes through that.
            self.toll.add(2, Budget::VALUE_BYTES);
        }
        match gathered {
            Gathered::Known(known) | Gathered::KnownTerms(_, known) => known.push(item),
            Gathered::Held(list) => {
                let from = self.place(&item);
                self.emit(Instruction::Push { to: *list, from });
            }
            Gathered::HeldTotal(how, total) => {
                let from = self.word(&item, word_of(*how)).register;
                self.emit(Instruction::Accumulate { how: *how, to: *total, from });
            }
            Gathered::KnownValue(_, value) => *value = item,
            Gathered::HeldValue(_, place) => self.assign(*place, &item),
        }
    }

    /// Writes code that runs where a condition is `truth`.
    fn only_if(
        &mut self,
        condition: ExprId,
        truth: bool,
        gathered: &mut Gathered,
        write: impl FnOnce(&mut Self, &mut Gathered),
    ) {
        match self.lower(condition) {
            Operand::Constant(Value::Bool(known)) if known == truth => write(self, gathered),
            Operand::Constant(_) => {}
            condition => {
                self.hold(gathered);
                self.emit_if(&condition, truth);
                self.conditionally(|lowerer| write(lowerer, gathered));
                self.emit(Instruction::End);
            }
        }
    }

    /// An optional is gone through as `if it is none then [] else [it]`. That becomes a branch, with no list.
    fn for_clause(&mut self, local: LocalId, list: ExprId, rest: Rest<'_>, gathered: &mut Gathered) {
        let program = self.program;
        let is_empty =
            |list: ExprId| matches!(&program[list].kind, ExprKind::Constant(list) if list.items().is_empty());
        match &program[list].kind {
            ExprKind::Block(bindings, body) if self.optimising() => {
                bindings.iter().for_each(|binding| self.bind(binding));
                self.for_clause(local, *body, rest, gathered);
            }
            ExprKind::Choose(choice)
                if self.optimising() && choice.arms.len() == 1 && is_empty(choice.arms[0].value) =>
            {
                self.only_if(choice.arms[0].condition, false, gathered, |lowerer, gathered| {
                    let list = lowerer.lower(choice.otherwise);
                    lowerer.for_each(local, &list, rest, gathered);
                });
            }
            _ => {
                let list = self.lower(list);
                self.for_each(local, &list, rest, gathered);
            }
        }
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
        let list = self.boxed_place(list);
        let item = self.register(&self.program[local].ty);
        self.locals[local.0 as usize] = Some(Self::held(item).into());
        let id = self.tape.loops.len();
        self.tape.loops.push(Loop { item, each_turn: Default::default() });
        self.emit(Instruction::Loop { list, id: id as u32, jump: 0 });
        self.tape.loops[id].each_turn = self.repeatedly(weight, |lowerer| lowerer.clauses(rest, gathered));
        self.emit(Instruction::Repeat { list, id: id as u32, jump: 0 });
    }

    fn hold(&mut self, gathered: &mut Gathered) {
        match gathered {
            Gathered::Known(items) => {
                let list = self.new_boxed_register();
                if items.is_empty() && self.optimising() {
                    self.toll.add(0, 3 * Budget::VALUE_BYTES);
                    self.assign(Place::Boxed(list), &Operand::Constant(Value::list(Vec::new())));
                } else {
                    self.emit_application(Op::Build(0), items, Place::Boxed(list));
                }
                *gathered = Gathered::Held(list);
            }
            Gathered::KnownTerms(how, terms) => {
                let (so_far, unboxed) = (self.total(*how, std::mem::take(terms)), word_of(*how));
                let total = self.new_word(0, unboxed.range());
                self.assign(Place::Word(total, unboxed), &so_far);
                *gathered = Gathered::HeldTotal(*how, total);
            }
            Gathered::KnownValue(local, value) => *gathered = Gathered::HeldValue(*local, self.copy_of(*local, value)),
            Gathered::Held(_) | Gathered::HeldTotal(..) | Gathered::HeldValue(..) => {}
        }
    }
}

fn word_of(how: Accumulation) -> Unboxed {
    match how {
        Accumulation::Sum => Unboxed::Int,
        Accumulation::Any | Accumulation::All => Unboxed::Bool,
    }
}
