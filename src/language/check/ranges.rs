//! Warns where a range that has been named is taken for an interval.

use super::{Checker, ExprId, ExprKind};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::value::Type;
use crate::language::value::ops::{CollectionOp, Op};

/// A range behind more names than this is not found.
const FOLLOWED_NAMES: usize = 8;

impl Checker<'_> {
    /// `x in 1..=2` asks whether `x` lies between the ends, but once named, the range is the list `[1, 2]`.
    pub(super) fn warn_of_fraction_in_range(&mut self, member: ExprId, collection: ExprId) {
        if !matches!(self.ty(member), Type::Num | Type::Real) {
            return;
        }
        let named = |expr: &ExprId| match self.program[*expr].kind {
            ExprKind::Local(local) => self.labels.let_value(local),
            ExprKind::Rule(rule) => Some(self.program[rule].body),
            _ => None,
        };
        let is_range =
            |expr: &ExprId| matches!(self.program[*expr].kind, ExprKind::Apply(Op::Collection(CollectionOp::Range), _));
        let Some(range) = std::iter::successors(Some(collection), named).take(FOLLOWED_NAMES).find(is_range) else {
            return;
        };
        let [member, collection, range] = [member, collection, range].map(|expr| self.program[expr].span.clone());
        let [number, name, ends] = [&member, &collection, &range].map(|span| wording::brief(span.text(), 40));
        let warning = Diagnostic::warning(Code::FractionInRange, format!("`{name}` holds only whole numbers"))
            .label(&member, "may be a fraction, which is never in it")
            .label(&range, "a list of whole numbers, once it is named")
            .help(format!("to ask whether a number lies between the ends, write them out: `{number} in {ends}`"));
        self.warn(warning);
    }
}
