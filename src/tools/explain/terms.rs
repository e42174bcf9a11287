//! Reads the terms of a [`Sum`] from a trace: down through additions, calls and the branches taken, as far as each label.
//!
//! The walk keeps its own stack, because the rules choose how long a chain is.

use super::Run;
use super::sum::{Amount, Sum, Term};
use crate::language::check::{ExprKind, Labelled};
use crate::language::diagnostic::wording;
use crate::language::limits::EXPLANATION_WORK;
use crate::language::sheet::origin::Focus;
use crate::language::source::Source;
use crate::language::tape::{self, StepId};
use crate::language::value::ops::{CollectionOp, NumberOp, Op};
use crate::language::value::{Part, Value};

/// Past this many steps, whatever is left is a term as it stands.
const MOST_STEPS: usize = 10_000;
/// The sum of a longer list is one term.
const MOST_ITEMS: usize = 200;
const LABEL_BYTES: usize = 120;

/// A value that is still to be split into terms.
#[derive(Clone)]
struct Summand<'a> {
    focus: Focus,
    is_subtracted: bool,
    /// Whether it lies within `avg`, so that dice count as their average.
    is_averaged: bool,
    /// The house rule that brought it into the sum.
    house_rule: Option<&'a Source>,
    /// Whether it is all of the value asked for, or of one that an override replaced.
    is_whole: bool,
    /// Whether it lies in the formula of such a whole, and not in some other rule that it reads.
    is_in_whole: bool,
}

enum Task<'a> {
    Split(Summand<'a>),
    /// The terms from `first` on were added up and then rounded, to give this.
    Round {
        rounded: Summand<'a>,
        first: usize,
    },
    /// The terms from `first` on lie within a label on the whole. If the count of labels has grown, it is their title.
    Title {
        whole: Summand<'a>,
        label: String,
        first: usize,
        labels: usize,
    },
}

/// Finds sums in one evaluation.
pub(super) struct SumReader<'r, 'a> {
    run: &'r Run<'a>,
    house_rules: Vec<&'a Source>,
    /// Labels are worked out apart from the evaluation, and only when one is met.
    label_run: Option<tape::Run<'a>>,
}

/// What has been found of one sum.
#[derive(Default)]
struct Found<'a> {
    waiting: Vec<Task<'a>>,
    terms: Vec<Term>,
    labels: usize,
    title: Option<String>,
}

impl<'r, 'a> SumReader<'r, 'a> {
    pub(super) fn new(run: &'r Run<'a>) -> Self {
        let in_house_rules = run.program.rules.iter().filter(|rule| rule.in_house_rule);
        let mut house_rules: Vec<&Source> = in_house_rules.map(|rule| rule.span.source()).collect();
        house_rules.dedup();
        Self { run, house_rules, label_run: None }
    }

    /// `name` is the value's path as written. `None` if it is no exact number or dice.
    pub(super) fn read(&mut self, focus: Focus, name: &str) -> Option<Sum> {
        let total = self.amount(&focus)?;
        let whole = Summand {
            focus,
            is_subtracted: false,
            is_averaged: false,
            house_rule: None,
            is_whole: true,
            is_in_whole: true,
        };
        let split = self.split_all(whole).and_then(|found| {
            Sum::new(found.title.unwrap_or_else(|| title(name)), total.clone(), found.terms, found.labels > 0)
        });
        split.or_else(|| Sum::new(title(name), total.clone(), vec![Term { label: None, value: total }], false))
    }

    fn split_all(&mut self, whole: Summand<'a>) -> Option<Found<'a>> {
        let (mut found, mut steps) = (Found { waiting: vec![Task::Split(whole)], ..Found::default() }, 0);
        while let Some(task) = found.waiting.pop() {
            steps += 1;
            match task {
                Task::Split(summand) if steps > MOST_STEPS || self.run.is_spent() => {
                    self.add_term(&summand, None, &mut found)?
                }
                Task::Split(summand) => self.split(summand, &mut found)?,
                Task::Round { rounded, first } => self.round(&rounded, first, &mut found)?,
                Task::Title { label, labels, .. } if found.labels > labels => found.title = Some(label),
                Task::Title { whole, label, first, .. } => {
                    found.terms.truncate(first);
                    self.add_term(&whole, Some(label), &mut found)?;
                }
            }
        }
        Some(found)
    }

    fn split(&mut self, mut summand: Summand<'a>, found: &mut Found<'a>) -> Option<()> {
        let (run, step) = (self.run, summand.focus.step);
        let expr = run.expr(step);
        run.spend(self.house_rules.len() as u64);
        match expr.kind {
            ExprKind::Rule(rule) | ExprKind::Call(rule, _) if run.program.current(rule) != rule => {
                (summand.house_rule, summand.is_whole) = (None, summand.is_in_whole);
            }
            _ if self.house_rules.contains(&expr.span.source()) => summand.house_rule = Some(expr.span.source()),
            _ => {}
        }
        if matches!(expr.kind, ExprKind::Rule(_) | ExprKind::Call(..)) {
            summand.is_in_whole = summand.is_whole;
        }
        if let ExprKind::Labelled(labelled) = &expr.kind
            && let Some(label) = self.label(labelled, step)
        {
            if !summand.is_whole {
                return self.add_term(&summand, Some(label), found);
            }
            let (first, labels) = (found.terms.len(), found.labels);
            found.waiting.push(Task::Title { whole: summand.clone(), label, first, labels });
            summand.is_whole = false;
        }
        // A trace that was too long has gaps, across which the value would change.
        let passed_on = run.back(&summand.focus).filter(|back| self.amount(back) == self.amount(&summand.focus));
        if let Some(focus) = passed_on {
            found.waiting.push(Task::Split(Summand { focus, ..summand }));
            return Some(());
        }
        match self.parts(&summand, found) {
            Some(parts) => found.waiting.extend(parts.into_iter().rev().map(Task::Split)),
            None => self.add_term(&summand, None, found)?,
        }
        Some(())
    }

    /// What an operation adds up, or the one operand that it picks. `None` if it does neither.
    fn parts(&self, whole: &Summand<'a>, found: &mut Found<'a>) -> Option<Vec<Summand<'a>>> {
        let (run, step) = (self.run, whole.focus.step);
        let (ExprKind::Apply(op, _), []) = (&run.expr(step).kind, &whole.focus.path[..]) else { return None };
        let part = |step: StepId, path: &[Part]| Summand { focus: Focus::new(step, path), is_whole: false, ..*whole };
        let subtracted = |step: StepId| Summand { is_subtracted: !whole.is_subtracted, ..part(step, &[]) };
        let items = |list: StepId| {
            let count = run.trace[list].value.as_ref()?.items().len();
            (count <= MOST_ITEMS).then(|| (0..count).map(|position| part(list, &[Part::At(position)])).collect())
        };
        let parts = match (op, &run.children(step)[..]) {
            (Op::Number(NumberOp::Add), &[left, right]) => vec![part(left, &[]), part(right, &[])],
            (Op::Number(NumberOp::Sub), &[left, right]) => vec![part(left, &[]), subtracted(right)],
            (Op::Number(NumberOp::Neg), &[operand]) => vec![subtracted(operand)],
            (Op::Collection(CollectionOp::Sum), &[list, _]) => items(list)?,
            (Op::Number(NumberOp::Min | NumberOp::Max | NumberOp::Clamp), operands) => {
                vec![self.winner(whole, operands.iter().map(|&operand| part(operand, &[])).collect())?]
            }
            (Op::Collection(CollectionOp::Least | CollectionOp::Greatest), &[list]) => {
                vec![self.winner(whole, items(list)?)?]
            }
            (Op::Average, &[dice]) => vec![Summand { is_averaged: true, ..part(dice, &[]) }],
            (Op::Number(NumberOp::Floor | NumberOp::Ceil | NumberOp::Round), &[number]) => {
                self.amount(&Focus::new(number, &[]))?;
                found.waiting.push(Task::Round { rounded: whole.clone(), first: found.terms.len() });
                vec![part(number, &[])]
            }
            _ => return None,
        };
        parts.iter().all(|part| self.amount(&part.focus).is_some()).then_some(parts)
    }

    /// The candidate that has the whole's value. In a tie, a bare bound such as the 1 of `max(1, x)` comes last.
    fn winner(&self, whole: &Summand<'a>, candidates: Vec<Summand<'a>>) -> Option<Summand<'a>> {
        let value = self.amount(&whole.focus);
        let is_literal = |summand: &Summand<'_>| {
            let mut passed = std::iter::successors(Some(summand.focus.clone()), |focus| self.run.back(focus)).take(4);
            let is_constant = |focus: &Focus| matches!(self.run.expr(focus.step).kind, ExprKind::Constant(_));
            let is_opaque = |focus: &Focus| !matches!(self.run.expr(focus.step).kind, ExprKind::Apply(..));
            passed.find(is_opaque).is_some_and(|focus| is_constant(&focus))
        };
        candidates.into_iter().filter(|candidate| self.amount(&candidate.focus) == value).min_by_key(is_literal)
    }

    /// Rounding a sum of one fraction and some whole numbers rounds only the fraction. Any other is one term.
    fn round(&self, rounded: &Summand<'a>, first: usize, found: &mut Found<'a>) -> Option<()> {
        let terms = &mut found.terms[first..];
        let mut rest = self.signed_amount(rounded)?;
        for term in terms.iter().filter(|term| !term.value.is_fraction()) {
            rest = rest.add(&term.value.negated()?)?;
        }
        match &mut terms.iter_mut().filter(|term| term.value.is_fraction()).collect::<Vec<_>>()[..] {
            [] => {}
            [fraction] => fraction.value = rest,
            _ => {
                found.terms.truncate(first);
                self.add_term(rounded, None, found)?;
            }
        }
        Some(())
    }

    fn add_term(&self, summand: &Summand<'a>, label: Option<String>, found: &mut Found<'a>) -> Option<()> {
        found.labels += usize::from(label.is_some());
        let label = label.or_else(|| summand.house_rule.map(house_rule_name));
        found.terms.push(Term { label, value: self.signed_amount(summand)? });
        Some(())
    }

    fn amount(&self, focus: &Focus) -> Option<Amount> {
        let whole = self.run.trace[focus.step].value.as_ref()?;
        Amount::of(focus.path.iter().rev().try_fold(whole, |value, part| part.of(value))?)
    }

    fn signed_amount(&self, summand: &Summand<'a>) -> Option<Amount> {
        let mut amount = self.amount(&summand.focus)?;
        if summand.is_averaged {
            amount = amount.average()?;
        }
        if summand.is_subtracted { amount.negated() } else { Some(amount) }
    }

    /// A label that is blank, or cannot be worked out, is as good as none.
    fn label(&mut self, labelled: &Labelled, step: StepId) -> Option<String> {
        let run = self.run;
        let arguments =
            run.trace.children(step).take(labelled.arguments.len()).map(|read| run.trace[read].value.clone());
        let arguments =
            arguments.collect::<Option<Vec<Value>>>().filter(|all| all.len() == labelled.arguments.len())?;
        if self.label_run.is_none() {
            self.label_run = run.instance.sheet().start(run.instance).ok();
        }
        let Ok(Value::Text(text)) = self.label_run.as_mut()?.evaluate(labelled.text, Some(arguments)) else {
            // A run remembers what has failed in it, so the next label gets a new one, with a new budget.
            self.label_run = None;
            run.spend(EXPLANATION_WORK / 50);
            return None;
        };
        Some(wording::brief(text.trim(), LABEL_BYTES)).filter(|label| !label.is_empty())
    }
}

/// `max first hit die`, from `rules/max_first_hit_die.rules`.
fn house_rule_name(source: &Source) -> String {
    let file = source.name().rsplit(['/', '\\']).next().unwrap_or_default();
    wording::brief(&file.strip_suffix(".rules").unwrap_or(file).replace('_', " "), LABEL_BYTES)
}

/// A path's last name in words, with any key after it: `To hit`, `Save bonuses, Dex`. Two letters are initials.
fn title(path: &str) -> String {
    let (names, key) = match path.strip_suffix(']').and_then(|open| open.split_at_checked(open.rfind('[')?)) {
        Some((names, key)) => (names, format!(", {}", key[1..].trim_matches('"'))),
        None => (path, String::new()),
    };
    let name = names.rsplit('.').next().unwrap_or_default().split('[').next().unwrap_or_default().replace('_', " ");
    let capitals = if name.chars().count() == 2 { 2 } else { 1 };
    let start = name.chars().take(capitals).flat_map(char::to_uppercase);
    start.chain(name.chars().skip(capitals)).collect::<String>() + &key
}
