//! Values as text: bare for people, and as RON that reads back equal.

use std::fmt::{self, Write};

use super::{Budget, Kind, Named, Num, Odds, Type, Types, Value, decimals};
use crate::language::diagnostic::wording;

const BRIEF_BYTES: usize = 80;
const LISTED_TOTALS: usize = 12;

/// A value with what it takes to print it. It displays bare (`1/8`, `2d6`); the alternate form `{:#}` is RON (`"1/8"`).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Typed<'a> {
    pub(crate) types: &'a Types,
    pub(crate) ty: &'a Type,
    pub(crate) value: &'a Value,
}

/// What a [`Typed`] collection, record or case holds.
pub(crate) enum Contents<'a> {
    Items(Vec<Typed<'a>>),
    Entries(Vec<(Typed<'a>, Typed<'a>)>),
    Fields(Vec<(&'a str, Typed<'a>)>),
    Case(&'a str, Vec<Typed<'a>>),
}

impl Types {
    pub(crate) fn typed<'a>(&'a self, ty: &'a Type, value: &'a Value) -> Typed<'a> {
        Typed { types: self, ty, value }
    }
}

impl<'a> Typed<'a> {
    /// `None` for a value without parts or a name: a number, text, dice, a truth or `none`.
    /// Odds are a map from each outcome to its chance.
    pub(crate) fn contents(self) -> Option<Contents<'a>> {
        self.first_contents(usize::MAX)
    }

    /// Every value directly inside this one, keys too. Odds have none.
    pub(crate) fn parts(self) -> Vec<Self> {
        if matches!(self.value, Value::Odds(_)) {
            return Vec::new();
        }
        match self.contents() {
            Some(Contents::Items(parts) | Contents::Case(_, parts)) => parts,
            Some(Contents::Entries(entries)) => entries.into_iter().flat_map(<[_; 2]>::from).collect(),
            Some(Contents::Fields(fields)) => fields.into_iter().map(|(_, part)| part).collect(),
            None => Vec::new(),
        }
    }

    fn first_contents(self, most: usize) -> Option<Contents<'a>> {
        let Self { types, value, .. } = self;
        if let (Value::Odds(odds), Type::Odds(outcome)) = (value, self.ty.present()) {
            let entries = odds.chances().entries().iter().take(most);
            return Some(Contents::Entries(
                entries.map(|[key, chance]| (types.typed(outcome, key), types.typed(&Type::Num, chance))).collect(),
            ));
        }
        let (tag, items) = (value.tag()? as usize, value.items().iter().take(most));
        Some(match self.ty.present() {
            Type::List(item) | Type::Set(item) => {
                Contents::Items(items.map(|value| types.typed(item, value)).collect())
            }
            Type::Map(key, item) => Contents::Entries(
                value.entries().iter().take(most).map(|[k, v]| (types.typed(key, k), types.typed(item, v))).collect(),
            ),
            Type::Int
            | Type::Num
            | Type::Real
            | Type::Bool
            | Type::Text
            | Type::Dice
            | Type::Odds(_)
            | Type::Optional(_)
            | Type::Never
            | Type::Unknown => return None,
            Type::Named(id) => match &types[*id] {
                Named { kind: Kind::Record, fields, .. } => {
                    let fields = fields.all.iter().zip(items);
                    Contents::Fields(
                        fields
                            .map(|(field, value)| (field.name.text(), types.typed(&field.declared.ty, value)))
                            .collect(),
                    )
                }
                named => {
                    let case = named.cases().get(tag)?;
                    Contents::Case(
                        &case.name,
                        case.payload.iter().zip(items).map(|(part, value)| types.typed(&part.ty, value)).collect(),
                    )
                }
            },
        })
    }

    /// The value as a formula would write it, cut to fit in a message.
    pub(crate) fn brief(self) -> String {
        let mut text = Capped { text: String::new(), room: BRIEF_BYTES };
        let cut = self.write(&mut text, Style::Brief).is_err();
        text.text + if cut { "…" } else { "" }
    }

    /// The bare value, unless it takes more than `room` bytes.
    pub(crate) fn bare_within(self, room: usize) -> Option<String> {
        let mut text = Capped { text: String::new(), room };
        self.write(&mut text, Style::Bare).ok().map(|()| text.text)
    }

    fn write(self, out: &mut dyn Write, style: Style) -> fmt::Result {
        let inner = if style == Style::Bare { Style::Nested } else { style };
        if let (Value::Odds(odds), Type::Odds(outcome)) = (self.value, self.ty.present()) {
            match odds.written() {
                Some(dice) if style.is_ron() => return write!(out, "\"{dice}\""),
                Some(dice) => return write!(out, "{dice}"),
                None if style.is_ron() => {}
                None => {
                    return write_percentages(out, odds, |out, value| {
                        self.types.typed(outcome, value).write(out, inner)
                    });
                }
            }
        }
        match self.first_contents(if style == Style::Brief { BRIEF_BYTES } else { usize::MAX }) {
            None => write_scalar(out, self.value, style),
            Some(Contents::Items(items)) => separated(out, "[]", items, |out, item| item.write(out, inner)),
            Some(Contents::Entries(entries)) => separated(out, "{}", entries, |out, (key, value)| {
                key.write(out, inner)?;
                out.write_str(": ")?;
                value.write(out, inner)
            }),
            // A member has all of a sheet's values, so people get only its name, or else the first.
            Some(Contents::Fields(fields)) if !style.is_ron() && self.types.is_sheet(self.ty) => {
                write!(out, "{}(", self.types.show(self.ty.present()))?;
                if let Some((name, value)) = fields.iter().find(|(name, _)| *name == "name").or(fields.first()) {
                    write!(out, "{name}: ")?;
                    value.write(out, inner)?;
                }
                out.write_str(if fields.len() > 1 { ", …)" } else { ")" })
            }
            Some(Contents::Fields(mut fields)) => {
                if let Some(record) = self.types.named(self.ty.present()).filter(|_| style == Style::Data) {
                    let mut defaults = record.fields.all.iter().map(|field| field.default.as_ref());
                    fields.retain(|(_, field)| defaults.next().flatten() != Some(field.value));
                }
                separated(out, "()", fields, |out, (name, value)| {
                    write!(out, "{name}: ")?;
                    value.write(out, inner)
                })
            }
            Some(Contents::Case(name, payload)) => {
                // RON keeps `Some` for itself.
                write!(out, "{}{name}", if style.is_ron() && name == "Some" { "r#" } else { "" })?;
                if payload.is_empty() {
                    Ok(())
                } else {
                    separated(out, "()", payload, |out, part| part.write(out, inner))
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Bare,
    /// Bare, but for quotes around text.
    Nested,
    /// The same, and sure to be cut short.
    Brief,
    Ron,
    /// RON, less the fields of records that hold their defaults.
    Data,
}

impl Style {
    fn is_ron(self) -> bool {
        matches!(self, Self::Ron | Self::Data)
    }
}

/// Odds for people. Many totals would fill a screen, so they are summed up.
fn write_percentages(
    out: &mut dyn Write,
    odds: &Odds,
    write_outcome: impl Fn(&mut dyn Write, &Value) -> fmt::Result,
) -> fmt::Result {
    if odds.count() > LISTED_TOTALS
        && let Some((lowest, highest)) = odds.whole_range()
        && let Ok(mean) = odds.average(&mut { Budget::FULL })
    {
        return write!(out, "{{{lowest} to {highest}, mean {}}}", decimals::decimal(&mean.to_big(), None));
    }
    separated(out, "{}", odds.iter(), |out, (outcome, weight)| {
        write_outcome(out, outcome)?;
        write!(out, ": {}", decimals::percent_of(&weight.clone().into(), odds.total(), None))
    })
}

fn write_scalar(out: &mut dyn Write, value: &Value, style: Style) -> fmt::Result {
    let quote = if style.is_ron() { "\"" } else { "" };
    match value {
        Value::Bool(truth) => write!(out, "{truth}"),
        Value::Int(int) => write!(out, "{int}"),
        Value::Num(num) if num.to_int().is_some() => write!(out, "{num}"),
        Value::Num(num) if style == Style::Brief && is_too_long_to_read(num) => write_roughly(out, num.to_f64()),
        Value::Num(num) => write!(out, "{quote}{num}{quote}"),
        Value::Real(real) => write!(out, "{real:?}"),
        Value::Dice(dice) => write!(out, "{quote}{dice}{quote}"),
        Value::Text(text) if style == Style::Bare => out.write_str(text),
        Value::Text(text) => write_quoted(out, text),
        // Odds, a case or a collection come here only under the type of an error.
        Value::None | Value::Odds(_) | Value::Case(_) | Value::Items(_) => {
            out.write_str(if style.is_ron() { "None" } else { "none" })
        }
    }
}

/// Cut short, such a fraction would say nothing of its size. One too large or too small for a float stays as it is.
fn is_too_long_to_read(num: &Num) -> bool {
    num.extra_words() > 0 && num.to_f64().is_normal()
}

fn write_roughly(out: &mut dyn Write, number: f64) -> fmt::Result {
    if (0.001..1e6).contains(&number.abs()) { write!(out, "≈{number:.6}") } else { write!(out, "≈{number:.3e}") }
}

fn write_quoted(out: &mut dyn Write, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for character in text.chars() {
        if matches!(character, '"' | '\\') || wording::is_control(character) {
            write!(out, "{}", character.escape_default())?;
        } else {
            out.write_char(character)?;
        }
    }
    out.write_char('"')
}

fn separated<T>(
    out: &mut dyn Write,
    brackets: &str,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut dyn Write, T) -> fmt::Result,
) -> fmt::Result {
    out.write_str(&brackets[..1])?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_str(if index > 0 { ", " } else { "" })?;
        write(out, item)?;
    }
    out.write_str(&brackets[1..])
}

/// Writes `Name(field: value, ...)` as a person lays out a data file: a field to a line, and long lists an item to a line.
pub(crate) fn write_ron_fields<'a>(name: &str, fields: impl Iterator<Item = (&'a str, Typed<'a>)>) -> String {
    write_fields(name, fields, Style::Ron)
}

/// As [`write_ron_fields`], but leaves out of each record what reading it back would fill in.
pub(crate) fn write_ron_inputs<'a>(name: &str, fields: impl Iterator<Item = (&'a str, Typed<'a>)>) -> String {
    write_fields(name, fields, Style::Data)
}

fn write_fields<'a>(name: &str, fields: impl Iterator<Item = (&'a str, Typed<'a>)>, style: Style) -> String {
    let styled = |value: Typed<'a>| fmt::from_fn(move |out| value.write(out, style));
    let mut text = format!("{name}(\n");
    for (name, value) in fields {
        let line = format!("    {name}: {},\n", styled(value));
        match value.contents() {
            Some(Contents::Items(items)) if line.len() > 100 => {
                text += &format!("    {name}: [\n");
                text.extend(items.iter().map(|item| format!("        {},\n", styled(*item))));
                text += "    ],\n";
            }
            _ => text += &line,
        }
    }
    text + ")\n"
}

impl fmt::Display for Typed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let style = if f.alternate() { Style::Ron } else { Style::Bare };
        self.write(f, style)
    }
}

/// Fails once it is full, which stops the printing of a huge value.
struct Capped {
    text: String,
    room: usize,
}

impl Write for Capped {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let fits = piece.floor_char_boundary(self.room - self.text.len());
        self.text.push_str(&piece[..fits]);
        if fits == piece.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
