//! Runs a sheet's `warn`s on an instance. No evaluation does, so they cost only whoever asks.

use std::sync::Arc;

use super::data_finder::DataFinder;
use super::plan::Plan;
use super::{Evaluator, Instance, failure};
use crate::language::check::RuleId;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::limits::{MEMBER_STEPS, REPORTED_ERRORS, STEPS};
use crate::language::tape::{StepId, Trace};
use crate::language::value::{Fault, Value};

impl Instance {
    /// What the rules' `warn`s say of this data and its members, up to a hundred. One that cannot be worked out is a warning too.
    ///
    /// There are none for data that fails a `require`, which evaluating it reports.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.with_members_warnings(if self.screen().0 { Vec::new() } else { self.own_warnings() })
    }

    /// The same for a sheet's only instance, which is not worth the optimised tape that screens many.
    #[cfg(feature = "tools")]
    pub(crate) fn warnings_for_one_use(&self) -> Vec<Diagnostic> {
        self.with_members_warnings(if self.sheet.program().warns.is_empty() { Vec::new() } else { self.own_warnings() })
    }

    fn with_members_warnings(&self, mut warnings: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut spent = 0;
        for instance in self.layers.members.all() {
            if spent > MEMBER_STEPS {
                warnings.push(Diagnostic::warning(
                    Code::Limit,
                    "the members' warnings take too long, so some are left out",
                ));
                break;
            }
            let (is_clean, steps) = instance.screen();
            spent += steps;
            if !is_clean {
                warnings.extend(instance.own_warnings());
            }
            if warnings.len() >= REPORTED_ERRORS {
                break;
            }
        }
        warnings.truncate(REPORTED_ERRORS);
        warnings
    }

    fn own_warnings(&self) -> Vec<Diagnostic> {
        let Ok(mut run) = self.sheet.start(self) else { return Vec::new() };
        let program = self.sheet.program();
        if program.requires.iter().any(|&require| run.evaluate(require, None).is_err()) {
            return Vec::new();
        }
        let (finder, mut warnings, mut failures) = (DataFinder::new(self), Vec::new(), Vec::new());
        for &warn in &program.warns {
            match run.evaluate(warn, None) {
                Ok(messages) => {
                    let room = REPORTED_ERRORS - warnings.len();
                    warnings.extend(self.word_warnings(warn, &messages, run.trace(), &finder).take(room));
                }
                Err(failure) if failure.fault == Fault::Consequence => {}
                Err(failure) => {
                    let is_out_of_budget = matches!(failure.fault, Fault::TooManySteps | Fault::TooMuchMemory);
                    failures.push(failure);
                    if is_out_of_budget {
                        break;
                    }
                }
            }
        }
        if let Err(error) = failure::report(self, run.trace(), &failures) {
            warnings.extend(error.diagnostics().iter().cloned().map(Diagnostic::into_warning));
        }
        warnings
    }

    /// Whether no `warn` has anything to say, and the steps that it took to know. The optimised tape tells without a trace.
    fn screen(&self) -> (bool, u64) {
        let sheet = &self.sheet;
        if sheet.program().warns.is_empty() {
            return (true, 0);
        }
        let plan = sheet.0.warns.get_or_init(|| Arc::new(Plan::new(sheet, sheet.program().warns.clone())));
        match Evaluator::new(sheet.clone(), plan.clone()).values_and_steps(self) {
            Ok((values, steps)) => (values.iter().all(|messages| messages.items().is_empty()), steps),
            Err(_) => (false, STEPS),
        }
    }

    fn word_warnings<'a>(
        &'a self,
        warn: RuleId,
        messages: &'a Value,
        trace: &'a Trace,
        finder: &'a DataFinder<'_>,
    ) -> impl Iterator<Item = Diagnostic> {
        let program = self.sheet.program();
        // Each message follows the condition that let it in.
        let turns: Vec<StepId> = trace.formula(warn).into_iter().flat_map(|step| trace.children(step)).collect();
        let message_exprs = program[program[warn].body].kind.turns().map_or(&[][..], |(_, items)| items);
        let is_message = |pair: &&[StepId]| message_exprs.contains(&trace[pair[1]].expr);
        let conditions: Vec<StepId> = turns.windows(2).filter(is_message).map(|pair| pair[0]).collect();
        messages.items().iter().enumerate().map(move |(position, message)| {
            let message = if let Value::Text(text) = message { &**text } else { "" };
            let warning = Diagnostic::warning(Code::Warning, message);
            let causes = conditions.get(position).copied().into_iter().collect();
            finder.label_data_behind(trace, causes, warning).label(&program[warn].name, "expected here")
        })
    }
}
