//! What differs between two evaluations of the same data, one of them under a house rule or a setting.
//!
//! The two may be of different programs, in which a case's number means different things. So values are matched by name and
//! compared as they print, never as they are stored.

mod report;
mod summary;

use std::collections::HashMap;

use serde::Serialize;

use crate::language::data::path::bracketed;
use crate::language::sheet::Results;
use crate::language::value::{Contents, Num, Type, Typed, Value};
pub(crate) use report::Report;

/// One part of one result that differs.
#[derive(Debug, Serialize)]
pub(crate) struct Change {
    /// As `explain` takes it: `strikes[0].damage`.
    path: String,
    /// The path without its positions and keys: `strikes[].damage`.
    output: String,
    /// `None` where the part is not there at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<Side>,
    /// By how much a number has moved, or the average of dice.
    #[serde(rename = "change", skip_serializing_if = "Option::is_none")]
    amount: Option<Amount>,
    /// Whether this is a whole result that only the house rule has.
    #[serde(skip)]
    is_new: bool,
    #[serde(skip)]
    is_of_dice: bool,
}

#[derive(Debug, Serialize)]
#[serde(transparent)]
struct Side {
    json: serde_json::Value,
    #[serde(skip)]
    shown: String,
}

/// Subtracted exactly, and only then rounded.
#[derive(Clone, Copy, Debug)]
struct Amount(f64);

/// The changes in the order of the results. Those named in `causes` were set, and so are no news.
pub(crate) fn changes(before: &Results<'_>, after: &Results<'_>, causes: &[&str]) -> Vec<Change> {
    let mut changes = Vec::new();
    before.with_named(|before| {
        let before: HashMap<&str, Typed<'_>> = before.into_iter().collect();
        after.with_named(|after| {
            for (name, after) in after.into_iter().filter(|(name, _)| !causes.contains(name)) {
                match before.get(name) {
                    Some(&before) => compare(name, name, [Some(before), Some(after)], &mut changes),
                    None => changes.push(Change { is_new: true, ..Change::new(name, name, [None, Some(after)]) }),
                }
            }
        });
    });
    changes
}

fn compare(path: &str, output: &str, sides: [Option<Typed<'_>>; 2], changes: &mut Vec<Change>) {
    let mut item = |key: &dyn std::fmt::Display, sides| {
        compare(&(path.to_owned() + &bracketed(&key.to_string())), &format!("{output}[]"), sides, changes);
    };
    match sides.map(|side| side.filter(|side| has_parts(side.ty)).and_then(Typed::contents)) {
        [Some(Contents::Fields(before)), Some(Contents::Fields(after))] => {
            for ((field, before), (_, after)) in before.into_iter().zip(after) {
                compare(&format!("{path}.{field}"), &format!("{output}.{field}"), [Some(before), Some(after)], changes);
            }
        }
        [Some(Contents::Items(before)), Some(Contents::Items(after))] => {
            for position in 0..before.len().max(after.len()) {
                item(&position, [&before, &after].map(|items| items.get(position).copied()));
            }
        }
        [Some(Contents::Entries(before)), Some(Contents::Entries(after))] => {
            let mut added: HashMap<String, Typed<'_>> =
                after.iter().map(|(key, value)| (key.to_string(), *value)).collect();
            for (key, value) in before {
                item(&key, [Some(value), added.remove(&key.to_string())]);
            }
            for (key, value) in after.into_iter().filter(|(key, _)| added.contains_key(&key.to_string())) {
                item(&key, [None, Some(value)]);
            }
        }
        _ if matches!(sides, [Some(before), Some(after)] if is_same(before, after)) => {}
        _ => changes.push(Change::new(path, output, sides)),
    }
}

/// A set, or a list of words, is compared whole: one more member would otherwise seem to move all those after it.
fn has_parts(ty: &Type) -> bool {
    match ty.present() {
        Type::Set(_) => false,
        Type::List(item) => **item != Type::Text,
        _ => true,
    }
}

fn is_same(before: Typed<'_>, after: Typed<'_>) -> bool {
    match before.value.tag() {
        Some(_) => before.to_string() == after.to_string(),
        None => before.value == after.value,
    }
}

impl Change {
    fn new(path: &str, output: &str, sides: [Option<Typed<'_>>; 2]) -> Self {
        let [before, after] = sides.map(|side| {
            side.map(|value| Side { json: serde_json::to_value(value).unwrap_or_default(), shown: value.brief() })
        });
        let amount = sides[0].zip(sides[1]).and_then(|(before, after)| Amount::between(before.value, after.value));
        let is_of_dice = sides[1].is_some_and(|after| matches!(after.value, Value::Dice(_)));
        Self { path: path.to_owned(), output: output.to_owned(), before, after, amount, is_new: false, is_of_dice }
    }

    /// What to say after an amount.
    fn unit(&self) -> &'static str {
        if self.is_of_dice { " (average)" } else { "" }
    }

    /// `11 → 14`.
    fn in_words(&self) -> String {
        let [before, after] =
            [&self.before, &self.after].map(|side| side.as_ref().map_or("(absent)", |side| &side.shown));
        format!("{before} → {after}")
    }
}

impl Amount {
    fn between(before: &Value, after: &Value) -> Option<Self> {
        let exact = |value: &Value| -> Option<Num> {
            if let Value::Dice(dice) = value { dice.average().ok() } else { value.to_num() }
        };
        let amount = match (before, after) {
            (Value::Real(before), Value::Real(after)) => after - before,
            _ => exact(after)?.sub(&exact(before)?).ok()?.to_f64(),
        };
        amount.is_finite().then_some(Self(amount))
    }
}

impl std::fmt::Display for Amount {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0.abs() {
            0.0 => f.write_str("0"),
            0.01..1e15 => write!(f, "{:+}", (self.0 * 1000.0).round() / 1000.0),
            _ => write!(f, "{:+.2e}", self.0),
        }
    }
}

impl Serialize for Amount {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_whole = self.0.fract() == 0.0 && self.0.abs() < 1e15;
        if is_whole { serializer.serialize_i64(self.0 as i64) } else { serializer.serialize_f64(self.0) }
    }
}
