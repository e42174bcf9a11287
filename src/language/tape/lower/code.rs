//! Emitting instructions, setting code aside, and remembering what earlier code has already worked out.

use std::collections::HashMap;

use super::Lowerer;
use super::operand::Operand;
use crate::language::tape::Unboxed;
use crate::language::tape::instruction::{Application, Charge, Instruction, Place, Probe, WordInstruction};
use crate::language::value::ops::Op;

/// Longer code is not worth running for nothing.
const SPECULATED: usize = 24;
/// A probe counts as this many word instructions.
const PROBE_COST: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// This instruction, with `to` as 0, has been run.
    Computed(WordInstruction),
    Probed(Probe, Place),
    Forced(u32),
}

/// What is sure to have happened before the code being written, and the register that holds each outcome.
#[derive(Default)]
pub(super) struct Known {
    facts: HashMap<Fact, u32>,
    trail: Vec<Fact>,
}

impl Known {
    pub(super) fn get(&self, fact: Fact) -> Option<u32> {
        self.facts.get(&fact).copied()
    }

    pub(super) fn learn(&mut self, fact: Fact, register: u32) {
        self.facts.entry(fact).or_insert_with(|| {
            self.trail.push(fact);
            register
        });
    }

    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn forget_after(&mut self, mark: usize) {
        self.trail.drain(mark..).for_each(|fact| _ = self.facts.remove(&fact));
    }
}

/// What the plain tape would be charged, at most, for work that an optimised one has done away with.
/// Paying it anyway keeps an optimised tape from succeeding where the plain one runs out of budget.
#[derive(Clone, Copy, Default)]
pub(super) struct Toll {
    steps: u64,
    bytes: u64,
}

impl Toll {
    pub(super) fn add(&mut self, steps: u64, bytes: u64) {
        (self.steps, self.bytes) = (self.steps.saturating_add(steps), self.bytes.saturating_add(bytes));
    }

    pub(super) fn charge(self) -> Charge {
        let narrow = |amount: u64| u32::try_from(amount).unwrap_or(u32::MAX);
        Charge { steps: narrow(self.steps), bytes: narrow(self.bytes) }
    }
}

/// Whether pieces of code can be run whether or not their results are wanted.
pub(super) fn is_speculable<'a>(pieces: impl IntoIterator<Item = &'a Vec<Instruction>>) -> bool {
    let mut cost = 0;
    pieces.into_iter().flatten().all(|instruction| {
        cost += match instruction {
            Instruction::Word(_) => 1,
            Instruction::Probe { .. } => PROBE_COST,
            _ => return false,
        };
        cost <= SPECULATED
    })
}

impl Lowerer<'_> {
    pub(super) fn emit(&mut self, instruction: Instruction) {
        self.emitted += 1;
        self.code.push(instruction);
    }

    pub(super) fn emit_application(&mut self, op: Op, operands: &[Operand], result: Place) {
        let builds = matches!(op, Op::Build(_));
        let place = if builds { Self::place } else { Self::boxed_place };
        let operands = operands.iter().map(|operand| place(self, operand)).collect();
        let id = self.tape.applications.len() as u32;
        self.emit(if builds { Instruction::Build(id) } else { Instruction::Apply(id) });
        self.tape.applications.push(Application { op, operands, result });
    }

    /// Opens a branch that is taken where the condition is `truth`. It reads past a `not`, and tests for `none` in place.
    pub(super) fn emit_if(&mut self, condition: &Operand, truth: bool) {
        let word = self.word(condition, Unboxed::Bool).register;
        let (condition, truth) = self.negated_by(word).map_or((word, truth), |inner| (inner, !truth));
        self.emit(match self.none_tests.get(&condition) {
            Some(&of) => Instruction::IfNone { of, truth, jump: 0 },
            None => Instruction::If { condition, truth, jump: 0 },
        });
    }

    /// Writes code that may not run. What it works out is forgotten afterwards.
    pub(super) fn conditionally<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, certain) = (self.known.mark(), std::mem::replace(&mut self.certain, false));
        let result = write(self);
        self.known.forget_after(mark);
        self.certain = certain;
        result
    }

    /// Gives the code that `write` writes, instead of keeping it.
    pub(super) fn aside<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<Instruction>, T) {
        let outer = std::mem::take(&mut self.code);
        let result = write(self);
        (std::mem::replace(&mut self.code, outer), result)
    }

    pub(super) fn conditionally_aside<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<Instruction>, T) {
        self.conditionally(|lowerer| lowerer.aside(write))
    }

    /// Runs code that was set aside, here and always.
    pub(super) fn speculate(&mut self, code: Vec<Instruction>) {
        for instruction in &code {
            match *instruction {
                Instruction::Word(word) => self.known.learn(Fact::Computed(WordInstruction { to: 0, ..word }), word.to),
                Instruction::Probe { to, probe, of } => self.known.learn(Fact::Probed(probe, of), to),
                _ => {}
            }
        }
        self.code.extend(code);
    }

    /// Writes code that may run many times, and gives what it must pay each time: `steps`, and its own toll.
    pub(super) fn repeatedly(&mut self, steps: u32, write: impl FnOnce(&mut Self)) -> Charge {
        let outer = std::mem::take(&mut self.toll);
        self.conditionally(write);
        self.toll.add(steps.into(), 0);
        std::mem::replace(&mut self.toll, outer).charge()
    }

    /// The code of a routine, which starts by paying for itself.
    pub(super) fn paying_routine(&mut self, steps: u32, write: impl FnOnce(&mut Self)) -> Vec<Instruction> {
        let (mut code, charge) = self.aside(|lowerer| lowerer.repeatedly(steps, write));
        code.insert(0, Instruction::Charge(charge));
        code
    }
}
