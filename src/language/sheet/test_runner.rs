//! Runs a sheet's `test` declarations, and shows both sides of a comparison that fails.

use super::{Sheet, failure};
use crate::language::check::{ExprKind, Form, Program, Role, RuleId};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::tape::{StepId, Trace};
use crate::language::value::ops::{CollectionOp, Op};
use crate::language::value::{Fault, Value};

/// A side of a comparison is cut to about this many bytes.
const SHOWN_BYTES: usize = 140;

impl Sheet {
    /// Runs the tests of the last house rules, or if there are none, the sheet's own. Gives how many there are.
    ///
    /// They have no data file, so each input has its default. They share one evaluation's budget.
    pub fn run_tests(&self) -> Result<usize> {
        let (program, blank, mut errors) = (self.program(), self.blank_instance(), Errors::default());
        if program.tests.is_empty() {
            return Ok(0);
        }
        let (mut run, needed) = (self.start(&blank)?, needed_inputs(program));
        for &test in &program.tests {
            if let Some(input) = needed[test.0] {
                errors.push_with(|| needs_data(program, test, input));
                continue;
            }
            match run.evaluate(test, None) {
                Ok(Value::Bool(true)) => {}
                Ok(_) => errors.push_with(|| failed(program, run.trace(), test)),
                Err(failure) if failure.fault == Fault::Consequence => {}
                Err(failure) => {
                    let is_out_of_budget = matches!(failure.fault, Fault::TooManySteps | Fault::TooMuchMemory);
                    let at_test = |error: Diagnostic| error.placed_at(&program[test].name, "this test stops");
                    errors.take(failure::report(&blank, run.trace(), &[failure]).map_err(|error| error.map(at_test)));
                    if is_out_of_budget {
                        break;
                    }
                }
            }
        }
        errors.sort();
        errors.or(program.tests.len())
    }
}

/// For each rule, an input without a default that it may read.
fn needed_inputs(program: &Program) -> Vec<Option<RuleId>> {
    let mut needed = vec![None; program.rules.len()];
    for &id in &program.order {
        let rule = &program[id];
        let is_required = rule.base.is_none() && matches!(rule.role, Role::Input { required: true, .. });
        needed[id.0] = if is_required { Some(id) } else { rule.reads.iter().find_map(|read| needed[read.0]) };
    }
    needed
}

fn needs_data(program: &Program, test: RuleId, input: RuleId) -> Diagnostic {
    let (test, input) = (&program[test].name, &program[input].name);
    Diagnostic::new(
        Code::NeedsData,
        format!("the test \"{}\" reads `{}`, and a test has no data", test.text(), input.text()),
    )
    .label(test, "this test")
    .label(input, "has no default")
    .help("test a function of its arguments; to test a data file, list it in an expected file for `rulec lock`")
}

fn failed(program: &Program, trace: &Trace, test: RuleId) -> Diagnostic {
    let name = &program[test].name;
    let mut error = Diagnostic::new(Code::FailedTest, format!("the test \"{}\" fails", name.text()))
        .help("correct the rules, or what the test expects");
    let Some(culprit) = trace.formula(test).map(|step| culprit(program, trace, step)) else {
        return error.label(name, "this is false");
    };
    let expr = &program[trace[culprit].expr];
    let has_sides = matches!(
        expr.kind,
        ExprKind::Apply(
            Op::Compare(_)
                | Op::Within
                | Op::Collection(CollectionOp::InList | CollectionOp::InSet | CollectionOp::InMap),
            _
        )
    );
    for side in trace.children(culprit).filter(|_| has_sides) {
        let expr = &program[trace[side].expr];
        if let Some(value) = &trace[side].value {
            let shown = program.types.typed(&expr.ty, value).bare_within(100 * SHOWN_BYTES);
            let shown = shown.unwrap_or_else(|| program.types.typed(&expr.ty, value).brief());
            error = error.label(&expr.span, format!("this is {}", wording::brief(&shown, SHOWN_BYTES)));
        }
    }
    if error.labels().is_empty() { error.label(&expr.span, "this is false") } else { error }
}

/// The part of a false condition that made it so: within its blocks and branches, and the side of an `and` that is false.
fn culprit(program: &Program, trace: &Trace, mut step: StepId) -> StepId {
    loop {
        let is_written = |child: &StepId| !matches!(program[trace[*child].expr].kind, ExprKind::Constant(_));
        let inner = match &program[trace[step].expr].kind {
            ExprKind::Choose(choice) if matches!(choice.form, Form::Implied) => {
                trace.children(step).filter(is_written).last()
            }
            ExprKind::Choose(_) | ExprKind::Block(..) | ExprKind::Labelled(_) => trace.children(step).last(),
            _ => None,
        };
        match inner {
            Some(inner) => step = inner,
            None => return step,
        }
    }
}
