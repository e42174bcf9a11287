//! Cuts the top of a block into labelled fields, wherever its lines happen to break.
//!
//! A label counts at the start of a line in any letter case, and inside a line if it is capitalised.

use std::ops::Range;

use super::passage::Passage;
use super::pattern::Pattern;
use crate::tools::statblock::spelling::is_slip_for;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Label {
    Armor,
    Initiative,
    HitPoints,
    Speed,
    Abilities,
    Saves,
    Skills,
    Vulnerabilities,
    Resistances,
    ConditionImmunities,
    Immunities,
    Gear,
    Senses,
    Languages,
    Challenge,
    Proficiency,
    Experience,
    HitDice,
    PassivePerception,
}

pub(super) type Field = (Label, Passage);

/// One group a label, in the order of [`LABELS`]. Nothing need follow a label, as a PDF loses spaces.
static LABEL: Pattern = Pattern::new(concat!(
    r"(?i)\b(?:(armou?r\s*class|AC)|(initiative(?: bonus)?)|(hit\s*points|HP)|(speed)",
    r"|((?:ability\s*)?(?:score\s*)?mod\s*save|str(?:ength)?\b|str\d|ability scores?)|(saving\s*throws?|saves\b)|(skills?)",
    r"|((?:damage\s*)?vulnerabilit(?:ies|y)|vulnerable\b)|((?:damage\s*)?resistances?|resistant\b)",
    r"|(condition\s*immunit(?:ies|y))|((?:damage\s*)?immunit(?:ies|y)|immune\b)|(gear\b|equipment\b)",
    r"|(senses)|(languages?)|(challenge(?:\s*rating)?(?: \(CR\))?|CR)",
    r"|(proficiency(?:\s*bonus)?(?: \(PB\))?|prof\. bonus|PB)|(experience points|XP)|(hit dice)|(passive perception))",
));

const LABELS: [Label; 19] = [
    Label::Armor,
    Label::Initiative,
    Label::HitPoints,
    Label::Speed,
    Label::Abilities,
    Label::Saves,
    Label::Skills,
    Label::Vulnerabilities,
    Label::Resistances,
    Label::ConditionImmunities,
    Label::Immunities,
    Label::Gear,
    Label::Senses,
    Label::Languages,
    Label::Challenge,
    Label::Proficiency,
    Label::Experience,
    Label::HitDice,
    Label::PassivePerception,
];

/// The labels that are long enough for a slip in one to be recognised.
const SPELLINGS: [&str; 17] = [
    "Armor Class",
    "Initiative",
    "Hit Points",
    "Speed",
    "Saving Throws",
    "Skills",
    "Damage Vulnerabilities",
    "Damage Resistances",
    "Damage Immunities",
    "Condition Immunities",
    "Vulnerabilities",
    "Resistances",
    "Immunities",
    "Senses",
    "Languages",
    "Challenge",
    "Proficiency Bonus",
];

/// What may stand between a label and its value.
static SEPARATOR: Pattern = Pattern::new(r"^\s*(?:[:.=]|\m+\s)?\s*");

/// Enough of a line to hold any label and the character after it.
const LONGEST_LABEL: usize = 48;

/// The label that `line` opens with, and the rest of the line.
pub(super) fn opening(line: &str) -> Option<(Label, &str)> {
    let start = line.get(..line.floor_char_boundary(LONGEST_LABEL))?;
    LABEL.find(start).filter(|found| found.start() == 0)?;
    let (label, range) = labels(start).next().filter(|(_, range)| range.start == 0)?;
    Some((label, line.get(value_start(line, range.end)..)?))
}

/// The words that `line` opens with, if they are a slip for a label, and that label.
pub(super) fn misspelt(line: &str) -> Option<(&str, &'static str, Label)> {
    static WORDS: Pattern = Pattern::new(r"^([A-Z][A-Za-z]+)(?: [A-Za-z]+)?");
    let words = WORDS.captures(line)?;
    SPELLINGS.into_iter().find_map(|meant| {
        let written = words.get(if meant.contains(' ') { 0 } else { 1 })?.as_str();
        // A full stop ends the name of a trait.
        let is_slip = is_slip_for(written, meant) && !line.get(written.len()..)?.starts_with('.');
        is_slip.then(|| Some((written, meant, opening(meant)?.0)))?
    })
}

/// The labels that `line` holds, in order.
pub(super) fn all(line: &str) -> Vec<Label> {
    labels(line).map(|(label, _)| label).collect()
}

fn value_start(text: &str, label_end: usize) -> usize {
    let rest = text.get(label_end..).unwrap_or_default();
    let separator = SEPARATOR.find(rest).map_or("", |separator| separator.as_str());
    // In `Challenge .5`, the point is the number's.
    let is_fraction =
        separator.ends_with(" .") && rest[separator.len()..].starts_with(|first: char| first.is_ascii_digit());
    label_end + separator.len() - usize::from(is_fraction)
}

fn labels(text: &str) -> impl Iterator<Item = (Label, Range<usize>)> {
    LABEL.captures_all(text).filter_map(move |found| {
        let (label, word) = LABELS.iter().zip(found.iter().skip(1)).find_map(|(label, word)| Some((*label, word?)))?;
        let (before, after) = (text.get(..word.start())?, text.get(word.end()..)?);
        let opens_line = before.is_empty() || before.ends_with('\n');
        let capitalised = word.as_str().starts_with(char::is_uppercase);
        let runs_on = after.starts_with(char::is_alphabetic);
        let signed =
            after.trim_start_matches([' ', ':']).starts_with(|sign| sign == '+' || super::pattern::is_minus(sign));
        let counts = match label {
            // `Str +7` is a saving throw.
            Label::Abilities => !signed,
            Label::Experience | Label::HitDice | Label::PassivePerception => opens_line,
            Label::Armor | Label::HitPoints | Label::Challenge | Label::Proficiency => !runs_on,
            _ => true,
        };
        (counts && (opens_line || capitalised)).then(|| (label, word.range()))
    })
}

pub(super) fn split(header: &Passage) -> Vec<Field> {
    static NAMED_SAVE: Pattern = Pattern::new(r"^(?:(?:\+|\m) ?\d+ )?\p{L}");
    let text = header.text();
    let mut starts: Vec<(Label, Range<usize>)> = Vec::new();
    let mut seen = std::collections::HashSet::new();
    for (label, range) in labels(text) {
        let opens_line = header.get(0..range.start).ends_with('\n');
        let current = starts.last().map(|(label, _)| *label);
        let inside = match label {
            Label::Abilities => current == Some(label) || (!opens_line && seen.contains(&label)),
            // A row of the table may be headed `Saves`.
            Label::Saves if current == Some(Label::Abilities) => {
                !NAMED_SAVE.is_match(header.get(value_start(text, range.end)..text.len()))
            }
            // `Climb Speed 30 ft.`, `the Languages it knew`.
            _ => seen.contains(&label) && !(opens_line && header.get(range.clone()).starts_with(char::is_uppercase)),
        };
        if !inside {
            seen.insert(label);
            starts.push((label, range));
        }
    }
    let ends = starts.iter().skip(1).map(|(_, next)| next.start).chain([text.len()]);
    let mut fields: Vec<Field> = Vec::new();
    let mut table = Passage::default();
    for ((label, range), end) in starts.iter().zip(ends) {
        if *label == Label::Abilities {
            // Another field may interrupt the table, when a PDF's columns are read across.
            table.copy(header, range.start..end);
        } else {
            let start = value_start(text, range.end).min(end);
            fields.push((*label, header.slice(start..start + header.get(start..end).trim_end().len())));
        }
    }
    fields.extend((table.len() > 0).then_some((Label::Abilities, table)));
    fields
}
