//! What differs between two evaluations of the same data, one of them under a house rule or a setting.
//!
//! The two may be of different programs, in which a case's number means different things. So values are matched by name and
//! compared as they print, never as they are stored.

mod amount;
mod report;
mod snapshot;
mod summary;

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use crate::language::data::path::bracketed;
use crate::language::diagnostic::Error;
use crate::language::value::{Contents, Type, Typed, Value};
use amount::Amount;
pub(crate) use report::{Report, USUAL_TOP};
pub(crate) use snapshot::{Snapshot, unread_overrides};

/// What a change does to one data file.
pub(crate) struct FileDiff {
    pub(crate) file: String,
    pub(crate) outcome: Outcome,
}

pub(crate) enum Outcome {
    Compared {
        sheet: String,
        changes: Vec<Change>,
    },
    /// It is valid only with the change, as when it names a row that the house rule adds.
    Mended,
    /// It is valid only without the change.
    Broken(Error),
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    change: &'a Change,
}

impl FileDiff {
    /// Each change, with the file's name.
    pub(crate) fn lines(&self) -> impl Iterator<Item = impl Serialize> {
        let changes = if let Outcome::Compared { changes, .. } = &self.outcome { &changes[..] } else { &[] };
        changes.iter().map(|change| Line { file: &self.file, change })
    }
}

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

/// The changes, in the order of the values.
pub(crate) fn changes(before: &Snapshot, after: &Snapshot) -> Vec<Change> {
    let before: HashMap<&str, Typed<'_>> = before.named().collect();
    let mut changes = Vec::new();
    for (name, after) in after.named() {
        match before.get(name) {
            Some(&before) => compare(name, name, [Some(before), Some(after)], &mut changes),
            None => changes.push(Change { is_new: true, ..Change::new(name, name, [None, Some(after)]) }),
        }
    }
    changes
}

/// As [`changes`], and then the results that only `before` has, as it may when the two are of different files.
pub(crate) fn changes_both_ways(before: &Snapshot, after: &Snapshot) -> Vec<Change> {
    let kept: HashSet<&str> = after.named().map(|(name, _)| name).collect();
    let lost = before.named().filter(|(name, _)| !kept.contains(name));
    changes(before, after)
        .into_iter()
        .chain(lost.map(|(name, value)| Change::new(name, name, [Some(value), None])))
        .collect()
}

fn compare(path: &str, output: &str, sides: [Option<Typed<'_>>; 2], changes: &mut Vec<Change>) {
    let mut item = |key: &dyn std::fmt::Display, sides| {
        compare(&(path.to_owned() + &bracketed(&key.to_string())), &format!("{output}[]"), sides, changes);
    };
    match sides.map(|side| side.filter(|side| has_parts(side.ty)).and_then(Typed::contents)) {
        [Some(Contents::Fields(before)), Some(Contents::Fields(after))]
            if before.iter().zip(&after).all(|(a, b)| a.0 == b.0) =>
        {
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
    let is_list_of_words = matches!(ty.present(), Type::List(item) if **item == Type::Text);
    !is_list_of_words && !matches!(ty.present(), Type::Set(_) | Type::Odds(_))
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
        let is_of_dice = sides[1].is_some_and(|after| matches!(after.value, Value::Dice(_) | Value::Odds(_)));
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
