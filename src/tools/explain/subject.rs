//! What a step is about, and what it is called.

use super::Run;
use crate::language::check::{LocalId, RuleId};
use crate::language::source::Span;
use crate::language::tape::StepId;
use crate::language::value::{Kind, Part, Type, Typed};

/// A longer argument is left out of a call's name.
const ARGUMENT_BYTES: usize = 24;

/// Something that has a name and one value. Rules and locals are given by their indices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Rule(usize),
    /// A function, and the step that called it.
    Call(usize, StepId),
    /// A `let` within a formula, and the step that gave it its value.
    Let(u32, StepId),
    /// By its column's place in the program's data.
    Cell {
        column: usize,
        row: u32,
    },
}

#[derive(Clone)]
pub(super) struct Subject<'a> {
    pub(super) origin: Origin,
    pub(super) whole: Typed<'a>,
    pub(super) path: Vec<Part>,
    /// The value at `path`.
    pub(super) part: Typed<'a>,
}

impl<'a> Subject<'a> {
    /// Follows `path` as far as a user could write it: not into a set or a payload, nor to a key that is not there.
    pub(super) fn new<'p>(origin: Origin, whole: Typed<'a>, path: impl IntoIterator<Item = &'p Part>) -> Self {
        let mut subject = Self { origin, whole, path: Vec::new(), part: whole };
        for part in path {
            let Some(inner) = enter(subject.part, part) else { break };
            subject.path.push(part.clone());
            subject.part = inner;
        }
        subject
    }

    /// What tells it from every other.
    pub(super) fn key(&self) -> (Origin, Vec<Part>) {
        (self.origin, self.path.clone())
    }

    /// Whether it is a record's field.
    pub(super) fn is_field(&self) -> bool {
        self.path.split_last().is_some_and(|(_, outer)| {
            matches!(Self::new(self.origin, self.whole, outer).part.ty.present(), Type::Named(_))
        })
    }

    /// The fields, items or entries of its value.
    pub(super) fn parts(&self) -> impl Iterator<Item = Self> {
        let value = self.part.value;
        let is_map = matches!(self.part.ty.present(), Type::Map(..));
        let part = move |position: usize| match is_map {
            true => value.entries().get(position).map(|[key, _]| Part::Key(key.clone())),
            false => Some(Part::At(position)),
        };
        (0..).map_while(part).map_while(|part| {
            Some(Self { part: enter(self.part, &part)?, path: [&self.path[..], &[part]].concat(), ..*self })
        })
    }
}

fn enter<'a>(whole: Typed<'a>, part: &Part) -> Option<Typed<'a>> {
    let ty = match (whole.ty.present(), part) {
        (Type::Map(_, item), Part::Key(_)) | (Type::List(item), Part::At(_)) => item,
        (ty, Part::At(position)) => {
            let record = whole.types.named(ty).filter(|named| named.kind == Kind::Record)?;
            &record.fields.all.get(*position)?.declared.ty
        }
        _ => return None,
    };
    Some(whole.types.typed(ty, part.of(whole.value)?))
}

/// A path into `whole` as it is written: `[0].damage`.
pub(super) fn written_path<'p>(mut whole: Typed<'_>, path: impl IntoIterator<Item = &'p Part>) -> String {
    let mut text = String::new();
    for part in path {
        let Some(inner) = enter(whole, part) else { break };
        text += &match (whole.ty.present(), part) {
            (Type::Map(key_type, _), Part::Key(key)) => format!("[{}]", whole.types.typed(key_type, key).brief()),
            (ty, Part::At(position)) if let Some(record) = whole.types.named(ty) => {
                format!(".{}", record.fields.all[*position].name.text())
            }
            (_, Part::At(position)) => format!("[{position}]"),
            (_, Part::Key(_)) => break,
        };
        whole = inner;
    }
    text
}

impl Run<'_> {
    pub(super) fn name(&self, subject: &Subject<'_>) -> String {
        let name = match subject.origin {
            Origin::Rule(rule) => self.rule_name(RuleId(rule)),
            Origin::Call(function, call) => {
                format!("{}({})", self.rule_name(RuleId(function)), self.arguments(RuleId(function), call))
            }
            Origin::Let(local, _) => self.local_name(LocalId(local)).to_owned(),
            Origin::Cell { column, row } => self.table_of(column).map_or_else(String::new, |(feed, table)| {
                format!("{}.{}", table.cases()[row as usize].name, table.fields.all[column - feed.data].name.text())
            }),
        } + &written_path(subject.whole, &subject.path);
        self.spend(name.len() as u64);
        name
    }

    /// A rule that has been overridden is read only as `base`.
    fn rule_name(&self, rule: RuleId) -> String {
        let prefix = if self.program.current(rule) == rule { "" } else { "base " };
        format!("{prefix}{}", self.program[rule].name.text())
    }

    fn local_name(&self, local: LocalId) -> &str {
        self.program[local].name.as_ref().map_or("_", Span::text)
    }

    fn arguments(&self, function: RuleId, call: StepId) -> String {
        let mut arguments = self.children(call).into_iter();
        let parameters = &self.program[function].parameters;
        let argument = |local: LocalId| {
            let shown = arguments.next().and_then(|argument| self.value(argument)).map(|value| self.show(value));
            match shown.filter(|shown| shown.len() <= ARGUMENT_BYTES) {
                Some(shown) if parameters.len() == 1 => shown,
                Some(shown) => format!("{}: {shown}", self.local_name(local)),
                None => self.local_name(local).to_owned(),
            }
        };
        parameters.iter().map(|parameter| parameter.local).map(argument).collect::<Vec<_>>().join(", ")
    }
}
