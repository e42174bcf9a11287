//! Words why a branch was taken, always as something that is true: `rank is 5, not 1`, never `rank == 1 is false`.

use super::formula::{Phrase, Writer, one_line};
use crate::language::check::{ExprKind, Form};
use crate::language::sheet::origin::Focus;
use crate::language::source::Span;
use crate::language::tape::StepId;
use crate::language::value::Value;
use crate::language::value::ops::{CollectionOp, Comparison, Op};

/// The most reasons that one step gives.
const REASONS: usize = 20;

impl Writer<'_, '_> {
    /// Notes what made the condition of an `if` true or false.
    pub(super) fn condition(&mut self, step: StepId) {
        let (run, step) = (self.run, self.settle(Focus::new(step, &[])).step);
        let truth = |step: StepId| run.trace[step].value == Some(Value::Bool(true));
        let is_constant = |step: StepId| matches!(run.expr(step).kind, ExprKind::Constant(_));
        let reason = match (&run.expr(step).kind, &run.children(step)[..]) {
            (ExprKind::Constant(_), _) => return,
            (ExprKind::Apply(Op::Not, _), &[inner]) => return self.condition(inner),
            // An `and` or an `or` is decided by the sides that agree with it.
            (ExprKind::Choose(choice), sides @ [_, _]) if matches!(choice.form, Form::Implied) => {
                let deciders = sides.iter().filter(|&&side| truth(side) == truth(step) && !is_constant(side));
                return deciders.for_each(|&side| self.condition(side));
            }
            (ExprKind::Apply(Op::Compare(comparison), _), &[left, right]) => {
                self.comparison(if truth(step) { *comparison } else { opposite(*comparison) }, left, right)
            }
            (
                ExprKind::Apply(Op::Collection(CollectionOp::InList | CollectionOp::InSet | CollectionOp::InMap), _),
                &[member, collection],
            ) => {
                let not = if truth(step) { "" } else { "not " };
                format!("{} is {not}in {}", self.shown(member), self.phrase(collection).written)
            }
            _ => {
                let Phrase { written, filled } = self.phrase(step);
                let truth = truth(step).to_string();
                let is_news = filled != written && filled != truth;
                format!("{written} is {truth}{}", if is_news { format!(" ({filled})") } else { String::new() })
            }
        };
        self.note(reason);
    }

    fn comparison(&mut self, holds: Comparison, left: StepId, right: StepId) -> String {
        let (a, b) = (self.phrase(left), self.phrase(right));
        let (is_literal, value) = (b.written == b.filled, self.shown(left));
        let sign = match holds {
            Comparison::Equal if is_literal => return format!("{} is {value}", a.written),
            Comparison::NotEqual if is_literal && a.filled == a.written => {
                return format!("{} is not {}", a.written, b.written);
            }
            Comparison::NotEqual if is_literal => {
                return format!("{} is {value}, not {}", a.written, self.shown(right));
            }
            Comparison::Equal => "==",
            Comparison::NotEqual => "!=",
            Comparison::Less => "<",
            Comparison::LessOrEqual => "<=",
            Comparison::Greater => ">",
            Comparison::GreaterOrEqual => ">=",
        };
        format!("{} {sign} {} ({value} {sign} {})", a.written, b.written, self.shown(right))
    }

    /// Notes the value that a `match` or a `??` looked at, and the pattern that took it if that says more.
    pub(super) fn matched(&mut self, subject: StepId, pattern: Option<&Span>) {
        let (name, value) = (self.phrase(subject).written, self.shown(subject));
        let fact = if name == value { None } else { Some(format!("{name} is {value}")) };
        let pattern = pattern.map(|pattern| one_line(pattern.text()));
        let is_plain =
            |pattern: &String| pattern == "_" || pattern.rsplit('.').next() == Some(&value) && !pattern.contains("..");
        let reason = match (fact, pattern.filter(|pattern| !is_plain(pattern))) {
            (None, Some(pattern)) => format!("{value} matches {pattern}"),
            (Some(fact), Some(pattern)) => {
                let is_name = pattern.starts_with(char::is_lowercase) && !pattern.contains(' ');
                let how = if is_name { "here called" } else { "matching" };
                format!("{fact}, {how} {pattern}")
            }
            (Some(fact), None) => fact,
            (None, None) => return,
        };
        self.note(reason);
    }

    fn shown(&self, step: StepId) -> String {
        self.run.value(step).map(|value| self.run.show(value)).unwrap_or_default()
    }

    fn note(&mut self, reason: String) {
        if self.because.len() < REASONS && !self.because.contains(&reason) {
            self.because.push(reason);
        }
    }
}

fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::GreaterOrEqual,
        Comparison::LessOrEqual => Comparison::Greater,
        Comparison::Greater => Comparison::LessOrEqual,
        Comparison::GreaterOrEqual => Comparison::Less,
    }
}
