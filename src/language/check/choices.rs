//! `if`, `match` and `??`, which all become one kind of choice.

use std::collections::HashMap;

use super::coerce::join;
use super::coverage::{self, Coverage};
use super::patterns::Pattern;
use super::{Arm, Binding, Checker, Choice, ExprId, ExprKind, Form};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Span;
use crate::language::syntax::ast;
use crate::language::value::ops::Op;
use crate::language::value::{Kind, Type};

impl Checker<'_> {
    /// Chooses among `values` of one type. The last needs no condition.
    pub(super) fn choose(
        &mut self,
        conditions: Vec<ExprId>,
        mut values: Vec<ExprId>,
        form: Form,
        span: &Span,
    ) -> ExprId {
        let Some(otherwise) = values.pop() else { return self.unknown(span) };
        let arms = conditions.into_iter().zip(values).map(|(condition, value)| Arm { condition, value }).collect();
        self.node(ExprKind::Choose(Box::new(Choice { arms, otherwise, form })), self.ty(otherwise), span)
    }

    pub(super) fn either(&mut self, condition: ExprId, yes: ExprId, no: ExprId, span: &Span) -> ExprId {
        self.choose(vec![condition], vec![yes, no], Form::Implied, span)
    }

    pub(super) fn if_chain(&mut self, expr: &ast::Expr, hint: Option<&Type>) -> ExprId {
        let (mut conditions, mut branches, mut rest) = (Vec::new(), Vec::new(), expr);
        while let ast::ExprKind::If(parts) = &rest.kind {
            conditions.push(self.check(&parts[0], &Type::Bool));
            branches.push(&parts[1]);
            rest = &parts[2];
        }
        branches.push(rest);
        let (values, _) = self.unify_all(&branches, hint);
        self.choose(conditions, values, Form::If, &expr.span)
    }

    pub(super) fn otherwise(
        &mut self,
        left: &ast::Expr,
        right: &ast::Expr,
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        let optional = self.infer(left, hint);
        let ty = self.ty(optional);
        let fallback = self.infer(right, Some(ty.present()).filter(|ty| **ty != Type::Never).or(hint));
        if !matches!(ty, Type::Optional(_)) {
            return self.refuse(optional, "an optional before `??`", "it is never `none`, so remove the `??`");
        }
        let Some(common) = join(ty.present(), &self.ty(fallback)) else {
            return self.reject(self.disagreement(fallback, optional), span);
        };
        self.unless_none(optional, span, |checker, present| {
            [checker.coerce(fallback, &common), checker.coerce(present, &common)]
        })
    }

    /// Chooses between the two `branches`: the first if `optional` is `none`, and the second, given its value, if not.
    pub(super) fn unless_none(
        &mut self,
        optional: ExprId,
        span: &Span,
        branches: impl FnOnce(&mut Self, ExprId) -> [ExprId; 2],
    ) -> ExprId {
        self.with_temporary(optional, span, |checker, optional| {
            let is_none = checker.wrap(Op::IsNone, optional, Type::Bool);
            let present = checker.present(optional);
            let [if_none, if_present] = branches(checker, present);
            checker.either(is_none, if_none, if_present, span)
        })
    }

    pub(super) fn match_on(
        &mut self,
        subject: &ast::Expr,
        arms: &[ast::Arm],
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        let value = self.infer(subject, None);
        self.with_temporary(value, span, |checker, read| {
            let before = checker.errors.count();
            let patterns: Vec<Pattern> =
                arms.iter().map(|arm| checker.pattern(&arm.pattern, &checker.ty(read))).collect();
            if checker.errors.count() == before && !patterns.iter().any(Pattern::is_unknown) {
                checker.refuse_unreachable(&patterns, arms);
                checker.refuse_gaps(&patterns, &checker.ty(read), &subject.span);
            }
            let tested = patterns.iter().zip(arms).take(arms.len() - 1);
            let conditions = tested.map(|(pattern, arm)| checker.test(pattern, read, &arm.pattern.span)).collect();
            let waits: Vec<bool> = arms.iter().map(|arm| checker.waits(&arm.body)).collect();
            let (values, _) = checker.unify(&waits, hint, |checker, index, hint| {
                checker.arm(&patterns[index], read, &arms[index].body, hint)
            });
            checker.choose(
                conditions,
                values,
                Form::Match(arms.iter().map(|arm| arm.pattern.span.clone()).collect()),
                span,
            )
        })
    }

    fn arm(&mut self, pattern: &Pattern, subject: ExprId, body: &ast::Expr, hint: Option<&Type>) -> ExprId {
        let (mark, mut bindings): (usize, Vec<Binding>) = (self.scope.mark(), Vec::new());
        self.bind(pattern, subject, &mut bindings);
        let value = self.infer(body, hint);
        self.scope.leave(mark);
        if bindings.is_empty() {
            value
        } else {
            self.node(ExprKind::Block(bindings, value), self.ty(value), &body.span)
        }
    }

    /// Catches the two slips that would misread silently: a case repeated, and one mistyped as a name, which matches anything.
    fn refuse_unreachable(&mut self, patterns: &[Pattern], arms: &[ast::Arm]) {
        let (mut catch_all, mut seen): (Option<&Span>, HashMap<&str, &Span>) = (None, HashMap::new());
        for (pattern, arm) in patterns.iter().zip(arms) {
            let span = &arm.pattern.span;
            if let Some(earlier) = catch_all.or(seen.insert(span.text(), span)) {
                let error =
                    Diagnostic::new(Code::UnreachableArm, "this arm can never be reached").label(span, "never reached");
                let help = if catch_all.is_some() {
                    "put the arm that matches anything last; a case is capitalised"
                } else {
                    "remove one of the two"
                };
                return self.errors.push(error.label(earlier, "this matches first").help(help));
            }
            catch_all = pattern.matches_anything().then_some(span);
        }
    }

    fn refuse_gaps(&mut self, patterns: &[Pattern], ty: &Type, subject: &Span) {
        let error = match coverage::check(patterns, ty, &self.program.types, &mut self.fuel) {
            Coverage::Complete => return,
            Coverage::TooIntricate => Diagnostic::new(Code::Limit, "this match is too intricate to prove complete")
                .help("end it with `_ => ...`"),
            Coverage::Misses(misses) if misses == ["_"] => {
                let is_table = self.program.types.named(ty.present()).is_some_and(|named| named.kind == Kind::Table);
                let help = if is_table {
                    "a table can gain rows, so end the match with `_ => ...`"
                } else {
                    "end the match with `_ => ...`"
                };
                Diagnostic::new(Code::IncompleteMatch, "this match does not cover every value").help(help)
            }
            Coverage::Misses(misses) => Diagnostic::new(
                Code::IncompleteMatch,
                format!("this match does not cover {}", wording::list(&misses, "or")),
            )
            .help(format!("add an arm `{} => ...`, or end with `_ => ...`", misses[0])),
        };
        self.errors.push(error.label(subject, format!("this is `{}`", self.show(ty))));
    }
}
