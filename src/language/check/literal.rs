//! Works out defaults that are literals, so that data can be read without running any rule.

use super::{Checker, ExprId, ExprKind};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::limits::{STEPS, grouped};
use crate::language::syntax::ast;
use crate::language::value::ops::{self, CollectionOp, NumberOp, OddsOp, Op};
use crate::language::value::{Declared, Value};

impl Checker<'_> {
    pub(super) fn field_default(&mut self, written: &ast::Expr, declared: &Declared) -> Value {
        let mut names = Vec::new();
        super::reads::free_names(written, &mut super::Scope::new(), &mut |name, _| {
            names.push(name);
            true
        });
        let before = self.errors.count();
        let value = if names.is_empty() { Some(self.check(written, &declared.ty)) } else { None }
            .and_then(|expr| self.default(expr, declared));
        if value.is_none() && self.errors.count() == before && !declared.ty.has_unknown() {
            let error = Diagnostic::new(Code::NotALiteral, "a field's default must be a literal")
                .label(names.first().unwrap_or(&&written.span), "worked out");
            self.errors.push(error.help("make the field optional, and fall back with `??` where it is read"));
        }
        value.unwrap_or_default()
    }

    /// The value of a default, if it is a literal.
    pub(super) fn default(&mut self, expr: ExprId, declared: &Declared) -> Option<Value> {
        let value = self.literal(expr)?;
        if self.budget.work(value.size()).is_err() {
            let message = format!("this sheet's defaults are past the limit of {} values", grouped(STEPS));
            let error =
                Diagnostic::new(Code::Limit, message).label(&self.program[expr].span, "the limit is reached here");
            self.errors.push(error.help("give smaller defaults"));
            return None;
        }
        if let Some((_, bounds)) = declared.domain.breach(&value) {
            let error = Diagnostic::new(Code::OutOfDomain, format!("this default must be {}", bounds.in_words()));
            let error = error.label(&self.program[expr].span, "outside the domain").label(&bounds.span, "the domain");
            self.errors.push(error.help("change the default, or widen the domain"));
        }
        Some(value)
    }

    fn literal(&mut self, expr: ExprId) -> Option<Value> {
        match self.program[expr].kind.clone() {
            ExprKind::Constant(value) => Some(value),
            ExprKind::Apply(op, arguments) if spells_a_literal(&op) => {
                let values: Vec<Value> =
                    arguments.iter().map(|&argument| self.literal(argument)).collect::<Option<_>>()?;
                ops::apply(&op, &values.iter().collect::<Vec<_>>(), &self.program.types, &mut self.budget).ok()
            }
            _ => None,
        }
    }
}

/// `-1`, `1/2` and `1d4 + 1` are literals to a reader.
fn spells_a_literal(op: &Op) -> bool {
    matches!(
        op,
        Op::Build(_)
            | Op::Retype
            | Op::Widen(_)
            | Op::Check(_)
            | Op::Odds(OddsOp::Written(_) | OddsOp::Add | OddsOp::Sub | OddsOp::Neg)
            | Op::Collection(CollectionOp::ToSet | CollectionOp::ToMap)
    ) || matches!(op, Op::Number(NumberOp::Neg | NumberOp::Div | NumberOp::Add | NumberOp::Sub))
}
