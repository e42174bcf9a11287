//! The record of a run of the plain tape: a tree with a step for every expression evaluated.
//!
//! Errors and explanations are both drawn from it, so they describe what really happened.

use std::collections::{HashMap, HashSet};

use crate::language::check::{ExprId, ExprKind, LocalId, Program, RuleId};
use crate::language::value::{Fault, Value};

/// Past this many steps, a finished step forgets how it came about.
const KEPT_STEPS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StepId(u32);

#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) expr: ExprId,
    /// `None` if it failed.
    pub(crate) value: Option<Value>,
    /// For the read of a name, the step that gave the name its value: a rule's formula, a `let`'s, an argument, or the
    /// list that a comprehension goes through.
    pub(crate) source: Option<StepId>,
    /// For the read of a comprehension's name, its position in that list.
    pub(crate) item: Option<u32>,
    /// One past its last descendant.
    end: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Trace {
    /// In the order entered.
    steps: Vec<Step>,
    /// The step of each rule's formula.
    rules: HashMap<RuleId, StepId>,
    /// Whether any step has forgotten its children.
    pub(crate) pruned: bool,
}

impl Trace {
    /// In the order evaluated. A call's are its arguments and then its body; the first read of a lazy name has its formula.
    pub(crate) fn children(&self, step: StepId) -> impl Iterator<Item = StepId> {
        let within = move |child: u32| (child < self[step].end).then_some(StepId(child));
        std::iter::successors(within(step.0 + 1), move |&child| within(self[child].end))
    }

    pub(crate) fn formula(&self, rule: RuleId) -> Option<StepId> {
        self.rules.get(&rule).copied()
    }
}

impl std::ops::Index<StepId> for Trace {
    type Output = Step;

    fn index(&self, id: StepId) -> &Step {
        &self.steps[id.0 as usize]
    }
}

pub(super) struct Recorder<'a> {
    program: &'a Program,
    pub(super) trace: Trace,
    /// The steps under way, outermost first, each with the number of its children that have finished.
    open: Vec<(StepId, usize)>,
    locals: HashMap<LocalId, StepId>,
    /// For each comprehension's name, the turns that it has begun.
    turns: HashMap<LocalId, u32>,
    failed: HashSet<RuleId>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        Self {
            program,
            trace: Trace::default(),
            open: Vec::new(),
            locals: HashMap::new(),
            turns: HashMap::new(),
            failed: HashSet::new(),
        }
    }

    pub(super) fn has_failed(&self, rule: RuleId) -> bool {
        self.failed.contains(&rule)
    }

    /// Says that the next step is the formula of `rule`, unless that has one.
    pub(super) fn begin(&mut self, rule: RuleId) {
        let next = StepId(self.trace.steps.len() as u32);
        if !self.trace.pruned {
            self.trace.rules.entry(rule).or_insert(next);
        }
    }

    pub(super) fn enter(&mut self, expr: ExprId) -> Result<(), Fault> {
        self.count_turn(expr);
        self.open.push((StepId(self.trace.steps.len() as u32), 0));
        self.trace.steps.push(Step { expr, value: None, source: None, item: None, end: 0 });
        self.trace.pruned |= self.trace.steps.len() > KEPT_STEPS;
        match self.program[expr].kind {
            ExprKind::Rule(rule) if self.has_failed(rule) => return Err(Fault::Consequence),
            ExprKind::Rule(rule) => self.begin(rule),
            _ => {}
        }
        Ok(())
    }

    /// A comprehension's name starts afresh with its list, and moves on each time that the expression after that is entered.
    fn count_turn(&mut self, entered: ExprId) {
        let Some((clauses, items)) = self.open.last().and_then(|&(parent, _)| self.kind(parent).turns()) else {
            return;
        };
        let followers = clauses.iter().skip(1).map(|clause| clause.expr).chain(items.first().copied());
        for (clause, follower) in clauses.iter().zip(followers) {
            match clause.local {
                Some(local) if entered == clause.expr => _ = self.turns.insert(local, 0),
                Some(local) if entered == follower => *self.turns.entry(local).or_default() += 1,
                _ => {}
            }
        }
    }

    pub(super) fn leave(&mut self, value: Value) {
        let Some((id, _)) = self.open.pop() else { return };
        if id.0 as usize >= KEPT_STEPS {
            let in_loop = self.open.last().is_some_and(|&(parent, _)| self.kind(parent).turns().is_some());
            self.trace.steps.truncate(id.0 as usize + usize::from(!in_loop));
        }
        let end = self.trace.steps.len() as u32;
        let Some(step) = self.trace.steps.get_mut(id.0 as usize) else { return };
        (step.value, step.end) = (Some(value), end);
        if !self.trace.pruned {
            step.source = match self.program[step.expr].kind {
                ExprKind::Rule(rule) => self.trace.rules.get(&rule).copied(),
                ExprKind::Local(local) => {
                    step.item = self.turns.get(&local).and_then(|turns| turns.checked_sub(1));
                    self.locals.get(&local).copied()
                }
                _ => None,
            };
            self.bind(id);
        }
    }

    /// Notes the locals that a finished step gives their values.
    fn bind(&mut self, finished: StepId) {
        let Some((parent, done)) = self.open.last_mut() else { return };
        *done += 1;
        let (parent, done, expr) = (*parent, *done, self.trace[finished].expr);
        match self.kind(parent) {
            ExprKind::Local(local) => self.locals.extend([(*local, finished)]),
            ExprKind::Block(bindings, _) => self.locals.extend(
                bindings.get(done - 1).filter(|binding| !binding.lazy).map(|binding| (binding.local, finished)),
            ),
            ExprKind::Fold(fold) if expr == fold.start || expr == fold.step => {
                self.locals.extend([(fold.carried, finished)])
            }
            kind if let Some((clauses, _)) = kind.turns() => self.locals.extend(
                clauses
                    .iter()
                    .filter(|clause| clause.expr == expr)
                    .filter_map(|clause| Some((clause.local?, finished))),
            ),
            ExprKind::Call(function, arguments) if done == arguments.len() => {
                self.trace.steps[parent.0 as usize].end = self.trace[finished].end;
                self.locals.extend(
                    self.program[*function]
                        .parameters
                        .iter()
                        .map(|parameter| parameter.local)
                        .zip(self.trace.children(parent)),
                );
            }
            _ => {}
        }
    }

    /// Ends the steps under way after `root` has failed, and gives them, outermost first.
    pub(super) fn unwind(&mut self, root: RuleId) -> Vec<StepId> {
        let open: Vec<StepId> = self.open.drain(..).map(|(step, _)| step).collect();
        self.failed.insert(root);
        for &step in &open {
            self.trace.steps[step.0 as usize].end = self.trace.steps.len() as u32;
            if let ExprKind::Rule(rule) = self.kind(step) {
                self.failed.insert(*rule);
            }
        }
        open
    }

    fn kind(&self, step: StepId) -> &'a ExprKind {
        &self.program[self.trace[step].expr].kind
    }
}
