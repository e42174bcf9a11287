//! Measures a program's tape without lowering it, so that one past the limit is refused before the work is done.

use crate::language::check::{ExprKind, Program, RuleId};
use crate::language::limits::INSTRUCTIONS;

/// The rule at which the plain tape would pass the limit, if it would. Its notes are not counted.
pub(crate) fn overflowing_rule(program: &Program) -> Option<RuleId> {
    // An expression comes after its parts, so one pass measures them all.
    let mut lengths: Vec<usize> = Vec::with_capacity(program.exprs.len());
    for expr in &program.exprs {
        let mut length = own_length(&expr.kind);
        expr.kind.for_each_child(|child| length = length.saturating_add(lengths[child.0 as usize]));
        lengths.push(length);
    }
    let mut total = 0usize;
    program.order.iter().copied().find(|&rule| {
        total = total.saturating_add(lengths[program[rule].body.0 as usize]);
        total > INSTRUCTIONS
    })
}

fn own_length(kind: &ExprKind) -> usize {
    match kind {
        ExprKind::Constant(_) | ExprKind::Data(_) | ExprKind::Input(_) | ExprKind::Given(_) => 0,
        ExprKind::Rule(_) | ExprKind::Local(_) | ExprKind::Apply(..) => 1,
        ExprKind::Call(_, arguments) => arguments.len() + 2,
        ExprKind::Choose(choice) => 4 * choice.arms.len() + 1,
        ExprKind::Block(bindings, _) => bindings.len(),
        ExprKind::Collect(clauses, _) => 5 * clauses.len() + 2,
        ExprKind::Fold(fold) => 6 * fold.clauses.len() + 3,
        ExprKind::Labelled(_) => 0,
    }
}
