//! Points a refusal at the overrides that helped to bring it about, since the data may be blameless.

use std::collections::{HashSet, VecDeque};

use crate::language::check::{ExprKind, Program};
use crate::language::diagnostic::Diagnostic;
use crate::language::tape::{StepId, Trace};

/// The most overrides that one diagnostic points at.
const MOST_LABELS: usize = 2;
/// The search gives up after this many steps.
const SEARCHED_STEPS: usize = 10_000;

/// Labels the nearest overrides that `causes` read, directly or through other rules.
pub(super) fn label(program: &Program, trace: &Trace, causes: Vec<StepId>, mut error: Diagnostic) -> Diagnostic {
    let mut waiting = VecDeque::from(causes);
    let (mut seen, mut overrides) = (HashSet::new(), Vec::new());
    while let Some(step) = waiting.pop_front()
        && overrides.len() < MOST_LABELS
    {
        if let ExprKind::Rule(rule) | ExprKind::Call(rule, _) = program[trace[step].expr].kind
            && program[rule].base.is_some()
            && !overrides.contains(&rule)
        {
            overrides.push(rule);
        }
        let room = SEARCHED_STEPS - seen.len();
        let read = trace.children(step).chain(trace[step].source).take(room);
        waiting.extend(read.filter(|&next| seen.insert(next)));
    }
    for rule in overrides {
        error = error.label(&program[rule].name, "reads this override");
    }
    error
}
