//! Widening: when a value of one type may stand for another, and what two types have in common. Nothing narrows.

use super::{Checker, ExprId};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::ast;
use crate::language::value::ops::Op;
use crate::language::value::{Declared, Domain, Type, Value};

/// What it takes to widen, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Widening {
    Retype,
    Convert,
}

fn widening(from: &Type, to: &Type) -> Option<Widening> {
    let unchanged = |from: &Type, to: &Type| widening(from, to).filter(|&widening| widening == Widening::Retype);
    match (from, to) {
        (Type::Never | Type::Unknown, _) | (_, Type::Unknown) => Some(Widening::Retype),
        (Type::Int, Type::Num | Type::Real | Type::Dice) | (Type::Num, Type::Real) => Some(Widening::Convert),
        (_, Type::Optional(to)) => widening(from.present(), to),
        (Type::Odds(from), Type::Odds(to)) => widening(from, to),
        // Dice are rolled, and any other value is certain.
        (_, Type::Odds(to)) => widening(from.outcome().unwrap_or(from), to).and(Some(Widening::Convert)),
        (Type::List(from), Type::List(to)) => widening(from, to),
        // Converting members or keys could reorder or merge them.
        (Type::Set(from), Type::Set(to)) => unchanged(from, to),
        (Type::Map(from_key, from), Type::Map(to_key, to)) => unchanged(from_key, to_key).and(widening(from, to)),
        (Type::Int | Type::Num | Type::Real | Type::Bool | Type::Text | Type::Dice | Type::Named(_), _)
        | (Type::List(_) | Type::Set(_) | Type::Map(..) | Type::Odds(_) | Type::Optional(_), _) => {
            (from == to).then_some(Widening::Retype)
        }
    }
}

pub(crate) fn fits(from: &Type, to: &Type) -> bool {
    widening(from, to).is_some()
}

/// The narrowest type that both widen to.
pub(super) fn join(a: &Type, b: &Type) -> Option<Type> {
    match (a, b) {
        (Type::Unknown, _) | (_, Type::Unknown) => Some(Type::Unknown),
        (Type::Optional(_), _) | (_, Type::Optional(_)) => join(a.present(), b.present()).map(Type::optional),
        (Type::Odds(_), _) | (_, Type::Odds(_)) => {
            join(a.outcome().unwrap_or(a), b.outcome().unwrap_or(b)).map(Type::odds)
        }
        (Type::List(a), Type::List(b)) => join(a, b).map(Type::list),
        (Type::Map(key_a, value_a), Type::Map(key_b, value_b)) => {
            let common = Type::Map(join(key_a, key_b)?.into(), join(value_a, value_b)?.into());
            (fits(a, &common) && fits(b, &common)).then_some(common)
        }
        (Type::Int | Type::Num | Type::Real | Type::Bool | Type::Text | Type::Dice | Type::Named(_), _)
        | (Type::List(_) | Type::Set(_) | Type::Map(..) | Type::Never, _) => {
            [b, a].into_iter().find(|ty| fits(a, ty) && fits(b, ty)).cloned()
        }
    }
}

impl Checker<'_> {
    pub(super) fn check(&mut self, expr: &ast::Expr, ty: &Type) -> ExprId {
        let inferred = self.infer(expr, Some(ty));
        self.coerce(inferred, ty)
    }

    pub(super) fn check_declared(&mut self, expr: &ast::Expr, declared: &Declared) -> ExprId {
        let checked = self.check(expr, &declared.ty);
        self.within(checked, &declared.domain)
    }

    /// Checks against the type if one is written, and infers it if not.
    pub(super) fn annotated(&mut self, expr: &ast::Expr, declared: Option<&Declared>) -> ExprId {
        match declared {
            Some(declared) => self.check_declared(expr, declared),
            None => self.infer(expr, None),
        }
    }

    pub(super) fn within(&mut self, expr: ExprId, domain: &Domain) -> ExprId {
        if domain.is_any() { expr } else { self.wrap(Op::Check(domain.clone()), expr, self.ty(expr)) }
    }

    /// Applies an operation that the author did not write.
    pub(super) fn wrap(&mut self, op: Op, expr: ExprId, ty: Type) -> ExprId {
        let span = self.program[expr].span.clone();
        self.apply(op, [expr], ty, &span)
    }

    pub(super) fn widen(&mut self, expr: ExprId, to: &Type) -> Option<ExprId> {
        let from = &self.program[expr].ty;
        Some(match widening(from, to)? {
            _ if from == to => expr,
            Widening::Retype => self.wrap(Op::Retype, expr, to.clone()),
            Widening::Convert => self.wrap(Op::Widen(to.clone()), expr, to.clone()),
        })
    }

    pub(super) fn coerce(&mut self, expr: ExprId, to: &Type) -> ExprId {
        self.widen(expr, to).unwrap_or_else(|| {
            let (wanted, span) = (self.show(to), self.program[expr].span.clone());
            let error =
                self.unsuitable(expr, &format!("`{wanted}`")).help(format!("give a value of type `{wanted}` here"));
            self.errors.push(self.advise_conversion(error, expr, to));
            // It keeps the wanted type, so that what reads it is still checked.
            self.constant(Value::None, to.clone(), &span)
        })
    }

    /// The error for an expression that is not what is `wanted`.
    pub(super) fn unsuitable(&self, expr: ExprId, wanted: &str) -> Diagnostic {
        let found = self.show(&self.program[expr].ty);
        Diagnostic::new(Code::TypeMismatch, format!("expected {wanted}, found `{found}`"))
            .label(&self.program[expr].span, format!("this is `{found}`"))
    }

    /// Reports that an expression is not what is `wanted`, unless an earlier error explains it.
    pub(super) fn refuse(&mut self, expr: ExprId, wanted: &str, help: &str) -> ExprId {
        let (ty, span) = (self.ty(expr), self.program[expr].span.clone());
        if !ty.has_unknown() {
            let error = self.unsuitable(expr, wanted).help(help);
            self.errors.push(if matches!(ty, Type::Optional(_)) { error.help(MAY_BE_NONE) } else { error });
        }
        self.unknown(&span)
    }

    /// Adds advice on turning the expression into a `to`, where there is a usual way.
    pub(super) fn advise_conversion(&self, error: Diagnostic, expr: ExprId, to: &Type) -> Diagnostic {
        let span = &self.program[expr].span;
        let formula = if span.text().len() <= 60 && !span.text().contains('\n') { span.text() } else { "..." };
        let rewrite = |error: Diagnostic, why: &str, before: &str, after: &str| {
            error.help(format!("{why} `{before}{formula}{after}`")).fix(span, format!("{before}{}{after}", span.text()))
        };
        match (&self.program[expr].ty, to.present()) {
            (Type::Num | Type::Real, Type::Int | Type::Dice) => {
                rewrite(error, "nothing rounds by itself: use `ceil` or `round`, or write", "floor(", ")")
            }
            (Type::Odds(outcome), Type::Num | Type::Real) if **outcome == Type::Bool => {
                rewrite(error, "for the chance that it is true, write", "chance(", ")")
            }
            (Type::Odds(_), Type::Dice) => {
                error.help("`Dice` are plain sums; to allow these too, declare it as `Odds<Int>`")
            }
            (Type::Dice | Type::Odds(_), Type::Int) => {
                rewrite(error, "rules never roll; for the average, write", "floor(avg(", "))")
            }
            (Type::Dice | Type::Odds(_), Type::Num | Type::Real) => {
                rewrite(error, "rules never roll; for the average, write", "avg(", ")")
            }
            (Type::Optional(inner), to) if fits(inner, to) => error.help(MAY_BE_NONE),
            (Type::Int | Type::Num, Type::Bool) => error.help(format!("compare it, as in `{formula} > 0`")),
            (Type::List(_), Type::Set(_)) | (Type::Set(_), Type::List(_)) => {
                rewrite(error, "convert it with", "[item for item in ", "]")
            }
            (Type::Real, Type::Num) => error.help("a `Real` is approximate: make this a `Real` too, or `round` it"),
            (Type::Text, Type::Named(_)) => error.help(CASE_IN_QUOTES),
            (Type::Bool, Type::Int | Type::Num) => rewrite(error, "to count a truth, write", "(if ", " then 1 else 0)"),
            (_, Type::Text) => rewrite(error, "to print it, write", "\"{", "}\""),
            _ => error,
        }
    }

    /// Infers several expressions that must share a type, and widens them to it. Those that `wait` go last, so that the
    /// others can tell them which enum is meant.
    pub(super) fn unify(
        &mut self,
        waits: &[bool],
        hint: Option<&Type>,
        mut infer: impl FnMut(&mut Self, usize, Option<&Type>) -> ExprId,
    ) -> (Vec<ExprId>, Type) {
        let mut order: Vec<usize> = (0..waits.len()).collect();
        order.sort_by_key(|&index| waits[index] && hint.is_none());
        let (mut exprs, mut common, mut decider) = (vec![ExprId(0); waits.len()], Type::Never, None);
        for index in order {
            let expr = infer(self, index, hint.or(Some(&common)));
            exprs[index] = expr;
            let ty = self.ty(expr);
            let joined =
                join(&common, &ty).or_else(|| hint.filter(|hint| fits(&common, hint) && fits(&ty, hint)).cloned());
            if let (None, Some(decider)) = (&joined, decider) {
                self.errors.push(self.disagreement(expr, decider));
            }
            if joined.as_ref() != Some(&common) {
                (common, decider) = (joined.unwrap_or(Type::Unknown), Some(expr));
            }
        }
        (exprs.into_iter().map(|expr| self.coerce(expr, &common)).collect(), common)
    }

    /// Whether an expression should follow its fellows. A case that only one enum has can lead them.
    pub(super) fn waits(&self, expr: &ast::Expr) -> bool {
        let expr = expr.ungrouped();
        let name = if let ast::ExprKind::Call { callee, .. } = &expr.kind { &callee.span } else { &expr.span };
        needs_hint(expr) && !self.program.names.has_one_case(name.text(), self.viewer)
    }

    pub(super) fn unify_all(&mut self, exprs: &[&ast::Expr], hint: Option<&Type>) -> (Vec<ExprId>, Type) {
        let waits: Vec<bool> = exprs.iter().map(|expr| self.waits(expr)).collect();
        self.unify(&waits, hint, |checker, index, hint| checker.infer(exprs[index], hint))
    }

    pub(super) fn disagreement(&self, second: ExprId, first: ExprId) -> Diagnostic {
        let [(a, at_a), (b, at_b)] =
            [first, second].map(|expr| (self.show(&self.program[expr].ty), &self.program[expr].span));
        let error = Diagnostic::new(Code::TypeMismatch, format!("these must have one type, but are `{a}` and `{b}`"));
        let error = error.label(at_b, format!("this is `{b}`")).label(at_a, format!("this is `{a}`"));
        error.help("change one to match the other")
    }
}

pub(super) const CASE_IN_QUOTES: &str = "a case is not text: write it without quotes";
pub(super) const MAY_BE_NONE: &str = "it may be `none`: give a fallback with `??`, or `match` on it";

/// Whether the expression's type may depend on what is expected of it.
pub(super) fn needs_hint(expr: &ast::Expr) -> bool {
    match &expr.ungrouped().kind {
        ast::ExprKind::Call { callee, .. } => matches!(callee.kind, ast::ExprKind::Capitalised),
        kind => matches!(kind, ast::ExprKind::Capitalised | ast::ExprKind::List { .. } | ast::ExprKind::Map { .. }),
    }
}
