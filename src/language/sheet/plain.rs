//! Evaluates on the plain tape, from which every error and every explanation comes.

use super::origin::Focus;
use super::{Instance, Sheet, failure, ownership};
use crate::language::check::{NewRows, RuleId};
use crate::language::diagnostic::Result;
use crate::language::source::Span;
use crate::language::tape::{Failure, Run, Trace};
use crate::language::value::{Fault, Part, Value};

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
        let rules = theirs.counterparts(ours, wanted).ok_or_else(ownership::has_own_sheet)?;
        let values = instance.sheet.trace(instance, &rules)?.values;
        let translate = |((value, &from), &to): ((&Value, &RuleId), &RuleId)| {
            rows.translate(theirs, theirs.types.typed(&theirs[from].ty, value), &ours.types, &ours[to].ty)
        };
        let values = values.iter().zip(&rules).zip(wanted).map(translate).collect();
        if rows.is_empty() { Ok(values) } else { Err(ownership::has_own_sheet().into()) }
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
            return Err(ownership::foreign("instance").into());
        }
        Ok(Run::new(self.plain(), self.program(), &instance.inputs))
    }
}
