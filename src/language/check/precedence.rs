//! Which files come after which: a later sheet after an earlier, and a file after those that it uses and that do not use it.
//!
//! The walks keep their own stacks, because a project chooses how long a chain of files is.

use std::collections::HashSet;

use super::Module;

pub(super) struct Precedence<'a> {
    modules: &'a [Module],
    /// By file. Files that use each other share one, and any other file's is above that of each that it uses.
    positions: Vec<usize>,
    search: Search,
}

/// A walk through what one file uses. It stops at each answer, and goes on from there for the next question about that file.
#[derive(Default)]
struct Search {
    from: Option<usize>,
    reached: HashSet<usize>,
    waiting: Vec<usize>,
}

impl<'a> Precedence<'a> {
    pub(super) fn new(modules: &'a [Module]) -> Self {
        Self { modules, positions: positions(modules), search: Search::default() }
    }

    /// Among files of one rank, this is an order in which none precedes one that it comes after.
    pub(super) fn position(&self, module: usize) -> usize {
        self.positions[module]
    }

    pub(super) fn comes_after(&mut self, later: usize, earlier: usize) -> bool {
        let rank = |module: usize| self.modules[module].viewer.rank;
        rank(later) > rank(earlier) || (self.positions[later] > self.positions[earlier] && self.uses(later, earlier))
    }

    fn uses(&mut self, user: usize, used: usize) -> bool {
        let search = &mut self.search;
        if search.from != Some(user) {
            *search = Search { from: Some(user), reached: HashSet::new(), waiting: vec![user] };
        }
        while !search.reached.contains(&used) {
            let Some(module) = search.waiting.pop() else { return false };
            search.waiting.extend(self.modules[module].uses.iter().filter(|&&next| search.reached.insert(next)));
        }
        true
    }
}

/// Numbers the strongly connected components, by Kosaraju's two passes.
fn positions(modules: &[Module]) -> Vec<usize> {
    let mut positions = vec![None; modules.len()];
    for (position, first) in users_first(modules).into_iter().rev().enumerate() {
        let mut waiting = vec![first];
        while let Some(module) = waiting.pop() {
            if positions[module].is_none() {
                positions[module] = Some(position);
                waiting.extend(&modules[module].uses);
            }
        }
    }
    positions.into_iter().flatten().collect()
}

/// Each file after those that use it, as far as circles allow. Unrelated files come last to first.
fn users_first(modules: &[Module]) -> Vec<usize> {
    let mut users = vec![Vec::new(); modules.len()];
    for (user, module) in modules.iter().enumerate() {
        for &used in &module.uses {
            users[used].push(user);
        }
    }
    let (mut order, mut is_seen) = (Vec::new(), vec![false; modules.len()]);
    let mut waiting: Vec<(usize, bool)> = (0..modules.len()).map(|module| (module, false)).collect();
    while let Some((module, is_finished)) = waiting.pop() {
        if is_finished {
            order.push(module);
        } else if !std::mem::replace(&mut is_seen[module], true) {
            waiting.push((module, true));
            waiting.extend(users[module].iter().map(|&user| (user, false)));
        }
    }
    order
}
