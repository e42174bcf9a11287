//! Follows a value back through a trace: to the formula that made it, and on to the data.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::Instance;
pub(crate) use super::places::Places;
use crate::language::check::{ExprKind, Program};
use crate::language::tape::{StepId, Trace};
use crate::language::value::ops::{CollectionOp, Op};
use crate::language::value::{Part, Value};

/// A search for the data behind a value visits no more steps than this, passes over no more, and finds no more parts.
const SEARCHED_STEPS: usize = 10_000;
const PASSED_STEPS: usize = 200_000;
const FOUND_PARTS: usize = 64;

/// A part of a step's value. The path is backwards: its last step is taken first.
#[derive(Clone, Debug)]
pub(crate) struct Focus {
    pub(crate) step: StepId,
    pub(crate) path: Vec<Part>,
}

impl Focus {
    pub(crate) fn new(step: StepId, path: &[Part]) -> Self {
        Self { step, path: path.iter().rev().cloned().collect() }
    }

    /// Moves to the step from which this one merely passed the value on. `None` if this one made it.
    pub(crate) fn back(&self, program: &Program, trace: &Trace) -> Option<Self> {
        let (step, mut path) = (&trace[self.step], self.path.clone());
        let child = |position: usize| trace.children(self.step).nth(position);
        let value = |step: StepId| trace[step].value.as_ref();
        let next = match &program[step.expr].kind {
            ExprKind::Rule(_) | ExprKind::Local(_) => {
                path.extend(step.item.map(|position| Part::At(position as usize)));
                step.source?
            }
            ExprKind::Choose(_)
            | ExprKind::Block(..)
            | ExprKind::Call(..)
            | ExprKind::Labelled(_)
            | ExprKind::Apply(Op::Retype | Op::Widen(_) | Op::Check(_), _) => trace.children(self.step).last()?,
            ExprKind::Fold(fold) => trace
                .children(self.step)
                .filter(|&child| [fold.start, fold.step].contains(&trace[child].expr))
                .last()?,
            ExprKind::Apply(
                op @ (Op::Field(_)
                | Op::Collection(
                    CollectionOp::Entry | CollectionOp::GetEntry | CollectionOp::Item | CollectionOp::GetItem,
                )),
                _,
            ) => {
                path.push(match (op, child(1).and_then(value)) {
                    (Op::Field(position), _) => Part::At(*position),
                    (Op::Collection(CollectionOp::Item | CollectionOp::GetItem), Some(Value::Int(position))) => {
                        Part::At(usize::try_from(*position).ok()?)
                    }
                    (_, key) => Part::Key(key?.clone()),
                });
                child(0)?
            }
            kind => self.child_with_part(kind, &mut path, trace)?,
        };
        Some(Self { step: next, path })
    }

    /// For a step that builds a collection, the child that holds the part wanted.
    fn child_with_part(&self, kind: &ExprKind, path: &mut Vec<Part>, trace: &Trace) -> Option<StepId> {
        let mut children = trace.children(self.step);
        match (kind, path.pop()?) {
            (ExprKind::Apply(Op::Build(_), _), Part::At(position)) => children.nth(position),
            (ExprKind::Collect(_, items), Part::At(position)) => {
                children.filter(|&child| items.contains(&trace[child].expr)).nth(position)
            }
            (ExprKind::Apply(Op::Collection(CollectionOp::ToMap), _), Part::Key(key)) => {
                let unsorted = children.next()?;
                path.push(Part::At(
                    2 * trace[unsorted].value.as_ref()?.entries().iter().position(|[other, _]| *other == key)? + 1,
                ));
                Some(unsorted)
            }
            (ExprKind::Apply(Op::Collection(CollectionOp::Update), _), Part::Key(key)) => {
                let (original, changes) = (children.next()?, children.next()?);
                let is_changed = trace[changes].value.as_ref()?.get(&key).is_some();
                path.push(Part::Key(key));
                Some(if is_changed { changes } else { original })
            }
            (ExprKind::Apply(Op::Collection(CollectionOp::Concat), _), Part::At(position)) => {
                let first = children.next()?;
                let later = position.checked_sub(trace[first].value.as_ref()?.items().len());
                path.push(Part::At(later.unwrap_or(position)));
                if later.is_some() { children.next() } else { Some(first) }
            }
            _ => None,
        }
    }

    /// The step that made the value.
    pub(crate) fn maker(self, program: &Program, trace: &Trace) -> Self {
        std::iter::successors(Some(self.clone()), |focus| focus.back(program, trace)).last().unwrap_or(self)
    }

    /// The input, and the path into it, if this is one.
    pub(crate) fn input(&self, program: &Program, trace: &Trace) -> Option<(usize, Vec<Part>)> {
        let ExprKind::Input(input) = program[trace[self.step].expr].kind else { return None };
        Some((input, self.path.iter().rev().cloned().collect()))
    }
}

/// The given inputs, or parts of them, on which `steps` depended. The nearest come first.
pub(super) fn data_behind(
    instance: &Instance,
    trace: &Trace,
    steps: impl IntoIterator<Item = StepId>,
) -> Vec<(usize, Vec<Part>)> {
    let program = instance.sheet.program();
    let mut waiting: VecDeque<Focus> =
        steps.into_iter().take(SEARCHED_STEPS).map(|step| Focus::new(step, &[])).collect();
    let (mut seen, mut found, mut passed) = (HashSet::new(), Vec::new(), 0);
    let mut read = BTreeSet::new();
    for _ in 0..SEARCHED_STEPS {
        let Some(focus) = waiting.pop_front().filter(|_| passed < PASSED_STEPS && found.len() < FOUND_PARTS) else {
            break;
        };
        passed += focus.path.len() + trace.children(focus.step).count();
        let input = match program[trace[focus.step].expr].kind {
            ExprKind::Given(input) => Some((input, Vec::new())),
            _ => focus.input(program, trace),
        };
        // Asking whether an input was given reads no part of it, and so gives way to a part that was read.
        let is_only_asked = matches!(program[trace[focus.step].expr].kind, ExprKind::Given(_));
        if let Some(input) = input.filter(|input| instance.is_given(input.0)) {
            if !is_only_asked {
                read.insert(input.clone());
            }
            if !found.contains(&input) {
                found.push(input);
            }
        }
        let back = focus.back(program, trace);
        // Conditions and keys decide which value is passed on. A block's or a call's other children matter only if read.
        let decides = back.is_none()
            || matches!(
                program[trace[focus.step].expr].kind,
                ExprKind::Choose(_) | ExprKind::Fold(_) | ExprKind::Apply(Op::Collection(_), _)
            );
        if decides && seen.insert(focus.step) {
            let others =
                trace.children(focus.step).filter(|&child| back.as_ref().is_none_or(|back| back.step != child));
            waiting.extend(others.take(SEARCHED_STEPS.saturating_sub(waiting.len())).map(|step| Focus::new(step, &[])));
        }
        back.into_iter().for_each(|back| waiting.push_front(back));
    }
    found.retain(|part| read.contains(part) || read.iter().all(|(input, _)| *input != part.0));
    found
}
