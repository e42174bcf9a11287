//! Evaluates one instance: on the optimised tape, and if that gives up, again on the plain one.

use std::fmt;
use std::num::NonZero;
use std::sync::Arc;

use super::origin::Focus;
use super::results::Store;
use super::worker::Worker;
use super::{Instance, Results, Sheet, failure, handle};
use crate::language::check::{NewRows, RuleId};
use crate::language::diagnostic::Result;
use crate::language::source::Span;
use crate::language::tape::{Failure, Machine, Optimised, Run, Trace};
use crate::language::value::{Fault, Part, Value};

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

/// The values asked for, and the tape that gives them.
pub(super) struct Plan {
    pub(super) wanted: Vec<RuleId>,
    pub(super) optimised: Optimised,
}

impl Plan {
    pub(super) fn new(sheet: &Sheet, wanted: Vec<RuleId>) -> Self {
        Self { optimised: Optimised::new(sheet.program(), &sheet.0.layout, &wanted), wanted }
    }

    /// Whether the optimised tape succeeds on an instance of its sheet.
    pub(super) fn run(&self, machine: &mut Machine<1>, instance: &Instance) -> bool {
        machine.load(&instance.inputs);
        self.optimised.run(machine, instance.sheet.program(), std::slice::from_ref(&instance.inputs))
    }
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

/// Values, with the record of how they came about.
pub(crate) struct Traced {
    pub(crate) values: Vec<Value>,
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) trace: Trace,
    /// Steps and bytes.
    pub(crate) spent: (u64, u64),
}

impl Sheet {
    #[cold]
    pub(crate) fn evaluate_plainly(&self, instance: &Instance, wanted: &[RuleId]) -> Result<Vec<Value>> {
        if !instance.sheet.is(self) && instance.sheet.is_variant_of(self) {
            return self.evaluate_variant(instance, wanted);
        }
        Ok(self.trace(instance, wanted)?.values)
    }

    /// Evaluates an instance by its own house rules, and gives the values in this sheet's types.
    fn evaluate_variant(&self, instance: &Instance, wanted: &[RuleId]) -> Result<Vec<Value>> {
        let (ours, theirs, mut rows) = (self.program(), instance.sheet.program(), NewRows::default());
        let rules = theirs.counterparts(ours, wanted).ok_or_else(handle::has_own_sheet)?;
        let values = instance.sheet.trace(instance, &rules)?.values;
        let translate = |((value, &from), &to): ((&Value, &RuleId), &RuleId)| {
            rows.translate(theirs, theirs.types.typed(&theirs[from].ty, value), &ours.types, &ours[to].ty)
        };
        let values = values.iter().zip(&rules).zip(wanted).map(translate).collect();
        if rows.is_empty() { Ok(values) } else { Err(handle::has_own_sheet().into()) }
    }

    /// Runs every `require` and then `wanted` on the plain tape, reporting each failure that is not the result of another.
    pub(crate) fn trace(&self, instance: &Instance, wanted: &[RuleId]) -> Result<Traced> {
        let mut run = self.start(instance)?;
        let mut values = Vec::new();
        for rules in [&self.program().requires[..], wanted] {
            let mut failures = Vec::new();
            values.clear();
            for &rule in rules {
                match run.evaluate(rule, None) {
                    Ok(value) => values.push(value),
                    Err(Failure { fault: Fault::Consequence, .. }) => {}
                    Err(failure) => failures.push(failure),
                }
                if failures
                    .last()
                    .is_some_and(|failure| matches!(failure.fault, Fault::TooManySteps | Fault::TooMuchMemory))
                {
                    break;
                }
            }
            failure::report(instance, run.trace(), &failures)?;
        }
        Ok(Traced { values, spent: run.spent(), trace: run.into_trace() })
    }

    /// Evaluates one rule, or calls a function with `arguments` of its parameters' types, without running the `require`s.
    pub(crate) fn call(&self, instance: &Instance, rule: RuleId, arguments: Option<Vec<Value>>) -> Result<Value> {
        let mut run = self.start(instance)?;
        run.evaluate(rule, arguments)
            .or_else(|failure| failure::report(instance, run.trace(), &[failure]).map(|()| Value::None))
    }

    /// The value of each rule that has one, without running the `require`s. They share one evaluation's budget.
    #[cfg_attr(not(feature = "ide"), allow(dead_code))]
    pub(crate) fn evaluate_each(&self, instance: &Instance, rules: &[RuleId]) -> Result<Vec<(RuleId, Value)>> {
        let (mut run, mut values) = (self.start(instance)?, Vec::new());
        for &rule in rules {
            match run.evaluate(rule, None) {
                Ok(value) => values.push((rule, value)),
                Err(Failure { fault: Fault::TooManySteps | Fault::TooMuchMemory, .. }) => break,
                Err(_) => {}
            }
        }
        Ok(values)
    }

    /// The expression that made the part at `path` of a rule's value, or of a function's for `arguments`.
    pub(crate) fn formula_of(
        &self,
        instance: &Instance,
        rule: RuleId,
        arguments: Option<Vec<Value>>,
        path: &[Part],
    ) -> Span {
        let program = self.program();
        let made = self.start(instance).ok().and_then(|mut run| {
            run.evaluate(rule, arguments).ok()?;
            let maker = Focus::new(run.trace().formula(rule)?, path).maker(program, run.trace());
            Some(run.trace()[maker.step].expr)
        });
        program[made.unwrap_or(program[rule].body)].span.clone()
    }

    pub(crate) fn start<'a>(&'a self, instance: &'a Instance) -> Result<Run<'a>> {
        if !instance.sheet.is(self) {
            return Err(handle::foreign("instance").into());
        }
        Ok(Run::new(self.plain(), self.program(), &instance.inputs))
    }
}

/// Each tape by itself, for the differential tests.
#[cfg(test)]
impl Evaluator {
    pub(crate) fn on_plain_tape(&self, instance: &Instance) -> Result<Traced> {
        self.sheet.trace(instance, &self.plan.wanted)
    }

    /// The results, and the steps and bytes spent. `None` if it gives up.
    pub(crate) fn on_optimised_tape(&mut self, instance: &Instance) -> Option<(Results<'_>, (u64, u64))> {
        self.plan.run(&mut self.machine, instance).then(|| {
            (Results::borrowed(&self.sheet, &self.plan, Store::Registers(&self.machine)), self.machine.spent())
        })
    }
}
