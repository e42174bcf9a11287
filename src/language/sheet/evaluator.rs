//! Evaluates one instance: on the optimised tape, and if that gives up, again on the plain one.

use std::fmt;
use std::num::NonZero;
use std::sync::Arc;

use super::plan::Plan;
use super::results::Store;
use super::worker::Worker;
use super::{Instance, Results, Sheet};
use crate::language::diagnostic::Result;
use crate::language::tape::Machine;
use crate::language::value::Value;

/// Works out some of a sheet's values, over and over. Get one from [`Sheet::evaluator`].
///
/// It owns the registers that it works in, so integer rules allocate nothing. Give each thread a clone.
///
/// ```
/// let sheet = rulec::Project::from_sources([("rules/hero.rules", "
///     sheet Hero
///     input level: Int in 1..=20
///     output hp = 8 + 5 * (level - 1)
/// ")]).sheet("Hero")?;
/// let mut evaluator = sheet.evaluator(["hp"])?;
/// let hp = evaluator.output::<i64>("hp")?;
///
/// let hero = sheet.instance_from_ron("Hero(level: 3)")?;
/// assert_eq!(evaluator.evaluate(&hero)?.get(&hp)?, 18);
/// # Ok::<(), rulec::Error>(())
/// ```
#[derive(Clone)]
pub struct Evaluator {
    pub(super) sheet: Sheet,
    pub(super) plan: Arc<Plan>,
    machine: Machine<1>,
    /// The plain tape's values, when it had the last word.
    values: Vec<Value>,
    pub(super) workers: Vec<Worker>,
    pub(super) threads: NonZero<usize>,
}

impl Evaluator {
    pub(super) fn new(sheet: Sheet, plan: Arc<Plan>) -> Self {
        Self {
            machine: Machine::new(&plan.optimised.tape),
            values: Vec::new(),
            workers: Vec::new(),
            threads: NonZero::<usize>::MIN,
            sheet,
            plan,
        }
    }

    /// Checks the `require`s, and works out the values asked for.
    #[inline]
    pub fn evaluate(&mut self, instance: &Instance) -> Result<Results<'_>> {
        let store = if instance.sheet.is(&self.sheet) && self.plan.run(&mut self.machine, instance) {
            Store::Registers(&self.machine)
        } else {
            self.values = self.sheet.evaluate_plainly(instance, &self.plan.wanted)?;
            Store::Values(&self.values)
        };
        Ok(Results::borrowed(&self.sheet, &self.plan, store))
    }

    /// For an instance of its own sheet.
    pub(super) fn values_and_steps(&mut self, instance: &Instance) -> Result<(Vec<Value>, u64)> {
        if self.plan.run(&mut self.machine, instance) {
            let results = Results::borrowed(&self.sheet, &self.plan, Store::Registers(&self.machine));
            return Ok((results.values(), self.machine.spent().0));
        }
        let traced = self.sheet.trace(instance, &self.plan.wanted)?;
        Ok((traced.values, traced.spent.0))
    }
}

impl fmt::Debug for Evaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Evaluator").field(&self.sheet.name()).finish()
    }
}

/// Each tape by itself, for the differential tests.
#[cfg(test)]
impl Evaluator {
    pub(crate) fn on_plain_tape(&self, instance: &Instance) -> Result<super::plain::Traced> {
        self.sheet.trace(instance, &self.plan.wanted)
    }

    /// The results, and the steps and bytes spent. `None` if it gives up.
    pub(crate) fn on_optimised_tape(&mut self, instance: &Instance) -> Option<(Results<'_>, (u64, u64))> {
        self.plan.run(&mut self.machine, instance).then(|| {
            (Results::borrowed(&self.sheet, &self.plan, Store::Registers(&self.machine)), self.machine.spent())
        })
    }
}
