//! Finds the names that a formula reads, from its syntax alone. Types are inferred in the order that these give.

use super::names::Scope;
use crate::language::source::Span;
use crate::language::syntax::ast::{Clause, Expr, ExprKind};

/// Calls `read` with each name that no local explains, and whether it is called. `read` says whether the sheet declares it.
pub(super) fn free_names<'a>(expr: &'a Expr, scope: &mut Scope<()>, read: &mut impl FnMut(&'a Span, bool) -> bool) {
    let mark = scope.mark();
    match &expr.kind {
        ExprKind::Name if scope.get(expr.span.text()).is_none() => _ = read(&expr.span, false),
        ExprKind::Call { callee, arguments } if matches!(callee.kind, ExprKind::Name) => {
            // The library's `given(x)` asks about an input without working it out.
            if read(&callee.span, true) || callee.span.text() != "given" {
                arguments.iter().for_each(|argument| free_names(argument, scope, read));
            }
        }
        ExprKind::Match { subject, arms } => {
            free_names(subject, scope, read);
            for arm in arms {
                let mut names = Vec::new();
                arm.pattern.bound_names(&mut names);
                names.iter().for_each(|name| scope.bind(name.text(), ()));
                free_names(&arm.body, scope, read);
                scope.leave(mark);
            }
        }
        ExprKind::Block { bindings, body } => {
            for binding in bindings {
                free_names(&binding.value, scope, read);
                scope.bind(binding.name.text(), ());
            }
            free_names(body, scope, read);
        }
        ExprKind::List { items, clauses } | ExprKind::Map { items, clauses } => {
            within_clauses(clauses, items, scope, read)
        }
        ExprKind::Fold { start, step, clauses } => {
            free_names(&start.value, scope, read);
            scope.bind(start.name.text(), ());
            within_clauses(clauses, [&**step], scope, read);
        }
        // A label is checked after every formula, so it may read any of them.
        ExprKind::Labelled { value, .. } => free_names(value, scope, read),
        kind => kind.for_each_child(|child| free_names(child, scope, read)),
    }
    scope.leave(mark);
}

/// [`free_names`] of some clauses and of the `items` that follow them. It leaves the clauses' names in scope.
pub(super) fn within_clauses<'a>(
    clauses: &'a [Clause],
    items: impl IntoIterator<Item = &'a Expr>,
    scope: &mut Scope<()>,
    read: &mut impl FnMut(&'a Span, bool) -> bool,
) {
    for clause in clauses {
        free_names(&clause.expr, scope, read);
        if let Some(name) = &clause.name {
            scope.bind(name.text(), ());
        }
    }
    for item in items {
        free_names(item, scope, read);
    }
}
