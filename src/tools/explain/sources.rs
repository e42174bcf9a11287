//! Finds the named things that a formula read on its way to one part of its value.
//!
//! Parameters, patterns' names and comprehensions' names are no steps: they are followed to whatever gave them their values.
//! So a function's step lists only the arguments, and the parts of them, that it used.

use std::collections::{BTreeMap, BTreeSet};

use super::Run;
use super::subject::{Origin, Subject};
use crate::language::check::{Clause, ExprKind, Form};
use crate::language::sheet::origin::Focus;
use crate::language::tape::StepId;
use crate::language::value::ops::{CollectionOp, Op};
use crate::language::value::{Part, Type, Value};

/// The most sources that one step lists.
const SOURCES: usize = 1000;

impl<'a> Run<'a> {
    /// What gave the value comes before what chose it. A collection or a record that `maker` builds is split into its parts.
    pub(super) fn sources(
        &self,
        subject: &Subject<'a>,
        start: Focus,
        maker: &Focus,
        cut: &mut bool,
    ) -> Vec<Subject<'a>> {
        let is_split = maker.path.is_empty() && self.builds(maker.step) && subject.parts().next().is_some();
        let mut found: Vec<Subject<'a>> = subject.parts().take(if is_split { SOURCES + 1 } else { 0 }).collect();
        // For each source, whether it was no more than gone through by a comprehension.
        let mut listed = BTreeMap::new();
        let (mut waiting, mut seen) = (vec![(start, false)], BTreeSet::new());
        while found.len() <= SOURCES
            && !self.is_spent()
            && let Some((focus, is_gone_through)) = waiting.pop()
        {
            if !seen.insert((focus.step, focus.path.clone(), is_gone_through)) {
                continue;
            }
            let children = self.children(focus.step);
            *cut |= self.is_forgotten(focus.step, &children);
            if let Some((origin, whole)) = self.origin(focus.step, &children).zip(self.value(focus.step)) {
                let source = Subject::new(origin, whole, focus.path.iter().rev());
                *listed.entry(source.key()).or_insert_with(|| {
                    found.push(source);
                    true
                }) &= is_gone_through;
                // A cell is the same for every reader, so its row is a source of the reader.
                let row = children.get(1).filter(|_| matches!(origin, Origin::Cell { .. }));
                waiting.extend(row.map(|&row| (Focus::new(row, &[]), false)));
                continue;
            }
            let (back, others) = match is_split && focus.step == maker.step {
                true => (None, self.clauses(focus.step)),
                false => self.contributors(&focus, children),
            };
            let is_list = |step: StepId| {
                matches!(&self.expr(focus.step).kind, ExprKind::Collect(_, items) if !items.contains(&self.trace[step].expr))
                    && self.expr(step).ty != Type::Bool
            };
            waiting.extend(others.into_iter().rev().map(|step| (Focus::new(step, &[]), is_list(step))));
            waiting.extend(back.map(|back| (back, is_gone_through)));
        }
        *cut |= found.len() > SOURCES || !waiting.is_empty();
        found.truncate(SOURCES);
        // The items that were read say more than the list that they came from. In the map, they follow it.
        found.retain(|source| {
            let mut from_here = listed.range(source.key()..);
            let is_only_list = from_here.next().is_some_and(|(key, only)| *only && *key == source.key());
            let is_inside =
                |(origin, path): &(Origin, Vec<Part>)| *origin == source.origin && path.starts_with(&source.path);
            !(is_only_list && from_here.next().is_some_and(|(next, _)| is_inside(next)))
        });
        found
    }

    /// The filters that let `item` into the comprehension that is `step`.
    pub(super) fn filters(&self, step: StepId, item: StepId) -> Vec<StepId> {
        let ExprKind::Collect(clauses, _) = &self.expr(step).kind else { return Vec::new() };
        let last_run = |clause: &Clause| {
            self.children(step).into_iter().rfind(|&child| child < item && self.trace[child].expr == clause.expr)
        };
        clauses.iter().filter(|clause| clause.local.is_none()).filter_map(last_run).collect()
    }

    /// Whether a step puts a collection or a record together.
    pub(super) fn builds(&self, step: StepId) -> bool {
        matches!(
            self.expr(step).kind,
            ExprKind::Collect(..)
                | ExprKind::Apply(
                    Op::Build(_) | Op::Collection(CollectionOp::ToMap | CollectionOp::Concat | CollectionOp::Update),
                    _
                )
        )
    }

    fn origin(&self, step: StepId, children: &[StepId]) -> Option<Origin> {
        match (&self.expr(step).kind, children) {
            (ExprKind::Rule(rule), _) => Some(Origin::Rule(rule.0)),
            (ExprKind::Call(function, _), _) => Some(Origin::Call(function.0, step)),
            (ExprKind::Local(local), _) if self.lets.contains(local) => {
                Some(Origin::Let(local.0, self.trace[step].source?))
            }
            (ExprKind::Apply(Op::Cell, _), &[column, row]) => {
                let ExprKind::Data(column) = self.expr(column).kind else { return None };
                Some(Origin::Cell { column, row: self.trace[row].value.as_ref()?.tag()? })
            }
            _ => None,
        }
    }

    /// Where a step's value was passed on from, if it was, and the other children that had a say in it.
    fn contributors(&self, focus: &Focus, mut children: Vec<StepId>) -> (Option<Focus>, Vec<StepId>) {
        let Some(back) = self.back(focus) else { return (None, children) };
        match &self.expr(focus.step).kind {
            // That the left of `??` or `?.` is there goes without saying once its value is shown.
            ExprKind::Choose(choice) if matches!(choice.form, Form::Implied) => children.retain(|&child| {
                !matches!(self.expr(child).kind, ExprKind::Apply(Op::IsNone, _))
                    || self.trace[child].value == Some(Value::Bool(true))
            }),
            ExprKind::Choose(_) => {}
            ExprKind::Fold(fold) => {
                children.retain(|&child| ![fold.start, fold.step].contains(&self.trace[child].expr))
            }
            ExprKind::Collect(..) => children = self.filters(focus.step, back.step),
            ExprKind::Apply(Op::Collection(_), _) if !self.builds(focus.step) => {}
            _ => children.clear(),
        }
        children.retain(|&child| child != back.step);
        (Some(back), children)
    }

    pub(super) fn back(&self, focus: &Focus) -> Option<Focus> {
        // A key is looked for among all the entries of the map being built.
        let entries = self.trace[focus.step].value.as_ref().filter(|_| self.builds(focus.step));
        self.spend(entries.map_or(0, |value| 3 * value.items().len() as u64));
        focus.back(self.program, self.trace)
    }

    /// The lists and the filters that decided which parts a collection has.
    fn clauses(&self, step: StepId) -> Vec<StepId> {
        let children = self.children(step).into_iter();
        match &self.expr(step).kind {
            ExprKind::Collect(_, items) => children.filter(|&child| !items.contains(&self.trace[child].expr)).collect(),
            ExprKind::Apply(Op::Collection(CollectionOp::ToMap | CollectionOp::Concat) | Op::Retype, _) => {
                children.flat_map(|child| self.clauses(child)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether the run was too long for the trace to keep how this step came about.
    fn is_forgotten(&self, step: StepId, children: &[StepId]) -> bool {
        self.trace.pruned
            && match &self.expr(step).kind {
                ExprKind::Local(_) => self.trace[step].source.is_none(),
                ExprKind::Apply(_, arguments) => children.len() < arguments.len(),
                ExprKind::Choose(_) | ExprKind::Block(..) => children.is_empty(),
                ExprKind::Collect(..) | ExprKind::Fold(_) => true,
                _ => false,
            }
    }
}
