//! Notes what could stand at a gap in a formula, for an editor to offer.
//!
//! The editor writes [`GAP`] at the cursor. It is checked like any other name, so it changes no result and hides no error.

use super::{Checker, ExprId, LocalId, RuleId};
use crate::language::source::Span;
use crate::language::syntax::ast::{Pattern, PatternKind};
use crate::language::value::Type;

pub(crate) const GAP: &str = "__gap";

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "ide"), allow(dead_code))]
pub(crate) enum Gap {
    /// A value, and the names in reach of it.
    Value { expected: Option<Type>, locals: Vec<LocalId>, rules: Vec<RuleId>, base: Option<RuleId> },
    /// What follows the `.` after a value of this type.
    Member(Type),
    /// A pattern for a value of this type.
    Pattern(Type),
}

impl Checker<'_> {
    pub(super) fn note_value_gap(&mut self, name: &Span, expected: Option<&Type>) {
        if name.text() == GAP && self.program.gap.is_none() {
            let locals = self.scope.names().filter_map(|name| self.scope.get(name)).collect();
            let rules = self.program.names_seen_by(self.viewer).filter_map(|name| self.find_rule(name)).collect();
            self.program.gap = Some(Gap::Value { expected: expected.cloned(), locals, rules, base: self.base });
        }
    }

    pub(super) fn note_member_gap(&mut self, name: &Span, owner: ExprId) {
        if name.text() == GAP {
            self.program.gap = Some(Gap::Member(self.ty(owner)));
        }
    }

    pub(super) fn note_pattern_gap(&mut self, pattern: &Pattern, ty: &Type) {
        let sides = if let PatternKind::Either(sides) = &pattern.kind { sides } else { std::slice::from_ref(pattern) };
        if sides.iter().any(|side| side.span.text() == GAP) {
            self.program.gap.get_or_insert_with(|| Gap::Pattern(ty.clone()));
        }
    }
}
