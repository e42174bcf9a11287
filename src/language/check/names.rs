//! Which declaration a name means, and to whom.
//!
//! Invariant: a file never sees what a later sheet or a house rule adds, so adding a name cannot change an earlier formula.

use std::collections::HashMap;
use std::sync::Arc;

use super::RuleId;
use crate::language::value::TypeId;

/// Who declares or reads a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Viewer {
    /// 0 for the root sheet, one more for each sheet that extends it, and [`Viewer::HOUSE_RULE`] after them all.
    pub(crate) rank: usize,
    /// The sheet or house rule that owns the file, and so its `_private` names.
    pub(crate) unit: usize,
}

impl Viewer {
    pub(crate) const HOUSE_RULE: usize = usize::MAX;
    /// A caller: it sees every public name.
    pub(super) const OUTSIDE: Self = Self { rank: usize::MAX, unit: usize::MAX };
}

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    rules: HashMap<String, Vec<(RuleId, Viewer)>>,
    types: HashMap<String, (TypeId, usize)>,
    /// Shared with copies of the program, since every row of every table is here.
    cases: Arc<HashMap<String, Vec<(TypeId, usize)>>>,
}

impl Names {
    pub(super) fn rule(&self, name: &str, viewer: Viewer) -> Option<RuleId> {
        let visible =
            |owner: &Viewer| if name.starts_with('_') { owner.unit == viewer.unit } else { owner.rank <= viewer.rank };
        self.rules.get(name)?.iter().find(|(_, owner)| visible(owner)).map(|&(rule, _)| rule)
    }

    /// A rule of this name, whoever may see it.
    pub(super) fn any_rule(&self, name: &str) -> Option<RuleId> {
        Some(self.rules.get(name)?.first()?.0)
    }

    pub(super) fn add_rule(&mut self, name: &str, rule: RuleId, owner: Viewer) {
        self.rules.entry(name.to_owned()).or_insert_with(|| Vec::with_capacity(1)).push((rule, owner));
    }

    pub(super) fn visible_rules(&self, viewer: Viewer) -> impl Iterator<Item = &str> {
        self.rules.keys().map(String::as_str).filter(move |name| self.rule(name, viewer).is_some())
    }

    pub(super) fn named_type(&self, name: &str, viewer: Viewer) -> Option<TypeId> {
        self.types.get(name).filter(|(_, rank)| *rank <= viewer.rank).map(|&(id, _)| id)
    }

    pub(super) fn add_type(&mut self, name: &str, id: TypeId, owner: Viewer) {
        self.types.insert(name.to_owned(), (id, owner.rank));
    }

    /// The types that have a case of this name.
    pub(super) fn case_owners(&self, name: &str, viewer: Viewer) -> impl Iterator<Item = TypeId> {
        self.cases.get(name).into_iter().flatten().filter(move |(_, rank)| *rank <= viewer.rank).map(|&(id, _)| id)
    }

    pub(super) fn add_case(&mut self, name: &str, id: TypeId, owner: Viewer) {
        let cases = Arc::make_mut(&mut self.cases);
        cases.entry(name.to_owned()).or_insert_with(|| Vec::with_capacity(1)).push((id, owner.rank));
    }
}

/// The locals in reach, innermost first.
pub(super) struct Scope<T> {
    bound: HashMap<String, Vec<T>>,
    trail: Vec<String>,
}

impl<T: Copy> Scope<T> {
    pub(super) fn new() -> Self {
        Self { bound: HashMap::new(), trail: Vec::new() }
    }

    pub(super) fn bind(&mut self, name: &str, local: T) {
        self.bound.entry(name.to_owned()).or_default().push(local);
        self.trail.push(name.to_owned());
    }

    pub(super) fn get(&self, name: &str) -> Option<T> {
        self.bound.get(name)?.last().copied()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.trail.iter().map(String::as_str)
    }

    /// A point to which [`Scope::leave`] returns.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn leave(&mut self, mark: usize) {
        for name in self.trail.drain(mark..) {
            self.bound.get_mut(&name).and_then(Vec::pop);
        }
    }
}
