//! Which declaration a name means, and to whom.
//!
//! Invariant: a file never sees what a later sheet or a house rule adds, so adding a name cannot change an earlier formula.
//! And of the names that it does see, the latest wins, so adding one to a sheet cannot change what extends the sheet.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::RuleId;
use crate::language::value::TypeId;

/// Two owners of one rank already make a case ambiguous, and a message lists no more than this.
const LISTED_OWNERS: usize = 12;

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
    /// Namesakes are listed by rank, as are those of `types`.
    rules: HashMap<String, Vec<(RuleId, Viewer)>>,
    types: HashMap<String, Vec<(TypeId, usize)>>,
    /// Every row of every table is here. So it is shared with copies of the program, and is a tree, which never doubles in size.
    cases: Arc<BTreeMap<Arc<str>, Box<[CaseOwner]>>>,
    /// Those of the sheets that it holds, which serve only where it has none of its own.
    held_types: HashMap<String, TypeId>,
    held_cases: Arc<HashMap<String, Vec<TypeId>>>,
}

/// A type that has a case of some name.
#[derive(Clone, Copy, Debug)]
pub(super) struct CaseOwner {
    pub(super) id: TypeId,
    pub(super) type_rank: usize,
    /// Later than the type's, for a row that is added to an inherited table.
    pub(super) case_rank: usize,
}

impl Names {
    pub(super) fn rule(&self, name: &str, viewer: Viewer) -> Option<RuleId> {
        self.rule_and_owner(name, viewer).map(|(rule, _)| rule)
    }

    pub(super) fn rule_and_owner(&self, name: &str, viewer: Viewer) -> Option<(RuleId, Viewer)> {
        let visible =
            |owner: &Viewer| if name.starts_with('_') { owner.unit == viewer.unit } else { owner.rank <= viewer.rank };
        self.rules.get(name)?.iter().rfind(|(_, owner)| visible(owner)).copied()
    }

    /// A rule of this name, whoever may see it.
    pub(super) fn any_rule(&self, name: &str) -> Option<RuleId> {
        Some(self.rules.get(name)?.first()?.0)
    }

    pub(super) fn add_rule(&mut self, name: &str, rule: RuleId, owner: Viewer) {
        self.rules.entry(name.to_owned()).or_insert_with(|| Vec::with_capacity(1)).push((rule, owner));
    }

    pub(super) fn named_type(&self, name: &str, viewer: Viewer) -> Option<TypeId> {
        self.own_type(name, viewer).or_else(|| self.held_types.get(name).copied())
    }

    pub(super) fn own_type(&self, name: &str, viewer: Viewer) -> Option<TypeId> {
        self.type_and_rank(name, viewer).map(|(id, _)| id)
    }

    /// The first to take a name keeps it.
    pub(super) fn add_held_type(&mut self, name: &str, id: TypeId) {
        self.held_types.entry(name.to_owned()).or_insert(id);
    }

    pub(super) fn add_held_case(&mut self, name: &str, id: TypeId) {
        Arc::make_mut(&mut self.held_cases).entry(name.to_owned()).or_default().push(id);
    }

    pub(super) fn type_and_rank(&self, name: &str, viewer: Viewer) -> Option<(TypeId, usize)> {
        self.types.get(name)?.iter().rfind(|(_, rank)| *rank <= viewer.rank).copied()
    }

    pub(super) fn add_type(&mut self, name: &str, id: TypeId, owner: Viewer) {
        self.types.entry(name.to_owned()).or_default().push((id, owner.rank));
    }

    /// The types that a bare case may belong to: the viewer's own, or else those of the nearest sheet that has one.
    pub(super) fn case_owners(&self, name: &str, viewer: Viewer) -> Vec<CaseOwner> {
        let visible = || self.visible_cases(name, viewer);
        // A row that a later file gives is the last resort: that file may have replaced the one that was meant.
        let nearness = |owner: &CaseOwner| (owner.case_rank <= viewer.rank).then_some(owner.case_rank);
        let nearest = visible().map(nearness).max();
        if nearest.is_none() {
            // The earliest, so that a held sheet may gain a type that repeats a case.
            let held = self.held_cases.get(name).into_iter().flatten().take(1);
            return held.map(|&id| CaseOwner { id, type_rank: 0, case_rank: 0 }).collect();
        }
        visible().filter(|owner| Some(nearness(owner)) == nearest).copied().collect()
    }

    /// Whether the case is known without an expected type, which would otherwise come before nearness.
    pub(super) fn has_one_case(&self, name: &str, viewer: Viewer) -> bool {
        match self.visible_cases(name, viewer).take(2).count() {
            0 => self.held_cases.get(name).is_some_and(|owners| owners.len() == 1),
            own => own == 1,
        }
    }

    fn visible_cases(&self, name: &str, viewer: Viewer) -> impl Iterator<Item = &CaseOwner> {
        self.cases.get(name).into_iter().flatten().filter(move |owner| owner.type_rank <= viewer.rank)
    }

    pub(super) fn add_case(&mut self, name: &Arc<str>, owner: CaseOwner) {
        let cases = Arc::make_mut(&mut self.cases);
        let owners = cases.entry(name.clone()).or_default();
        let is_peer = |other: &&CaseOwner| (other.type_rank, other.case_rank) == (owner.type_rank, owner.case_rank);
        if owners.iter().filter(is_peer).count() < LISTED_OWNERS {
            *owners = [owners, &[owner][..]].concat().into();
        }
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
