//! Works out a loop that reads only constants once, while lowering, instead of in every evaluation.
//!
//! The loop is lowered again, to a tape of its own on which anything that is not a constant gives up, and that tape is run.

use std::sync::Arc;

use super::Lowerer;
use super::operand::Operand;
use super::routines::Bound;
use crate::language::check::ExprId;
use crate::language::tape::machine::Context;
use crate::language::tape::{Inputs, Machine};
use crate::language::value::{Budget, Value};

impl Lowerer<'_> {
    /// Lowers `expr`, which has loops, with `lower`; and takes that code back if the value can be worked out now.
    pub(super) fn once_if_constant(&mut self, expr: ExprId, lower: impl FnOnce(&mut Self) -> Operand) -> Operand {
        let (code, known, toll, loops) = (self.code.len(), self.known.mark(), self.toll, self.loops_over_constants);
        let value = lower(self);
        if self.loops_over_constants == loops || !self.optimising() || self.is_trial {
            return value;
        }
        let Some((constant, (steps, bytes))) = self.try_now(expr) else { return value };
        self.code.truncate(code);
        self.known.forget_after(known);
        self.toll = toll;
        self.toll.add(steps, bytes);
        Operand::Constant(constant)
    }

    /// The value, and the steps and bytes that it took.
    fn try_now(&mut self, expr: ExprId) -> Option<(Value, (u64, u64))> {
        // Trials share one allowance, so that a sheet of many cannot take long to lower.
        self.trials.work((self.rules.len() + self.locals.len() + self.layout.words) as u64).ok()?;
        let constants = |names: &[Option<Bound>]| names.iter().map(|bound| bound.as_ref()?.constant()).collect();
        let mut trial = Lowerer::new(self.program, self.layout, self.graph);
        (trial.rules, trial.locals) = (constants(&self.rules), constants(&self.locals));
        (trial.is_trial, trial.budget) = (true, self.budget);

        let result = trial.new_box();
        trial.bodies[0] = trial.paying_routine(0, |trial| {
            let value = trial.lower(expr);
            trial.assign(result, &value);
        });
        trial.lower_waiting();
        self.budget = trial.budget;
        self.pay_for_trial(trial.emitted as u64 + trial.expanded() as u64, 0)?;

        let (tape, _) = trial.link(&[]);
        let rows = [Arc::new(Inputs::blank(self.program, self.layout))];
        let context = Context { tape: &tape, program: self.program, rows: &rows };
        let mut machine = Machine::<1>::new(&tape);
        let outcome = machine.run(context, 0, None);
        let (steps, bytes) = machine.spent();
        self.pay_for_trial(steps, bytes)?;
        outcome.ok()?;
        Some((machine.value(&context, &result, 0), (steps, bytes)))
    }

    /// Work that is past the allowance uses it up, as it has been done already.
    fn pay_for_trial(&mut self, steps: u64, bytes: u64) -> Option<()> {
        let paid = self.trials.work(steps).and(self.trials.allocate(bytes));
        if paid.is_err() {
            self.trials = Budget::EMPTY;
        }
        paid.ok()
    }
}
