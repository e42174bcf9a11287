//! Sorts the lines among a block's figures into the books' fields and the author's own rows.
//!
//! Bold marks a row's label. Pasted text marks nothing, so there a line with no known label either
//! carries on the field above or is a row of its own, and only its words can tell which.

use std::ops::Range;

use super::labels::{self, Label};
use super::markup::{Line, Page};
use super::passage::Passage;
use super::pattern::Pattern;
use super::{abilities, entries, fields};
use crate::tools::statblock::block::Unread;

/// A line shorter than this had room for another word, so it was not wrapped.
const FULL_LINE: usize = 32;

/// It stands above the scores, and so would join the field before them.
static TABLE_TITLE: Pattern = Pattern::new(r"(?i)^(?:abilities|ability scores|stats):?$");

/// The text of the fields, and the lines of the other rows. A label that is in doubt is added to `unread`.
pub(super) fn sort(page: &Page, header: Range<usize>, unread: &mut Vec<Unread>) -> (Passage, Vec<Line>) {
    let (mut known, mut asides) = (Passage::default(), Vec::new());
    let (mut above, mut in_aside) = ("", false);
    for (index, line) in page.lines.iter().enumerate().take(header.end).skip(header.start) {
        let (text, span) = (page.text(line), || page.plain.span(line.range.clone()));
        let mut line = line.clone();
        if label_at(page, index).is_some() || abilities::is_row(text) {
            in_aside = false;
        } else if let Some((written, meant, label)) = labels::misspelt(text) {
            let reason = format!("no row is called `{written}` (is it `{meant}`?)");
            unread.push(Unread::new(fields::field_name(label), reason, span()));
            (in_aside, line.lead, line.bold) = (true, written.len(), true);
        } else if is_aside(page, index) {
            in_aside = true;
        } else if !labels::all(text).is_empty() {
            in_aside = false;
        } else if let Some(name) = own_label(above, text) {
            unread.push(Unread::new(name, "the books have no such row, so it is taken as a trait", span()));
            (in_aside, line.lead, line.bold) = (true, name.len(), true);
        }
        match in_aside {
            _ if TABLE_TITLE.is_match(text) => {}
            true => asides.push(line),
            false => known.copy(&page.plain, line.range.start..line.range.end + 1),
        }
        above = text;
    }
    (known, asides)
}

/// The label that a line opens with. A trait may be called `Speed Burst` or `Immunity to Fear`.
pub(super) fn label_at(page: &Page, index: usize) -> Option<(Label, &str)> {
    let line = page.lines.get(index)?;
    let text = page.text(line);
    let (label, value) = labels::opening(text)?;
    let name = entries::name_length(page, line).unwrap_or(0);
    let longer_name = name > text.len() - value.len()
        && name < text.len()
        && !value.starts_with(|first: char| first.is_ascii_digit());
    (!longer_name || label == Label::Abilities).then_some((label, value))
}

/// Whether the line is a row that the books lack, such as `**Habitat** Swamp`. It is kept as a trait.
pub(super) fn is_aside(page: &Page, index: usize) -> bool {
    let named = |line: &Line| {
        let name = page.text(line).get(..line.lead).unwrap_or_default();
        line.bold && line.lead < line.range.len() && !abilities::is_row(name)
    };
    page.lines.get(index).is_some_and(named) && label_at(page, index).is_none()
}

/// The label that an unmarked line opens with, unless the line carries on the one `above`.
fn own_label<'t>(above: &str, text: &'t str) -> Option<&'t str> {
    static COMMON: Pattern = Pattern::new(r"(?i)^(weakness(?:es)?|habitat|environment|treasure|source|role)\b.");
    static WITH_COLON: Pattern = Pattern::new(r"^(\L(?:\L| ){1,30}): ?.");
    static BARE: Pattern = Pattern::new(r"^((?:Damage |Passive )?\p{Lu}\p{L}+) [^(]");
    // What a field may list on a line of its own, or a word that only the middle of a phrase has.
    static ITEM: Pattern = Pattern::new(concat!(
        r"(?i)^(?:(?:walk|burrow|climb|fly|swim|blindsight|darkvision|tremorsense|truesight|telepathy|understands)",
        r"|(?:animal |sleight of )?[a-z]+:? ?(?:\+|\m)\d|[a-z]+ (?:and|or|but|plus|of|from|that|with|damage)\b)",
    ));
    let label = |pattern: &Pattern| Some(pattern.captures(text)?.get(1)?.as_str());
    let awaits_value = labels::opening(above).is_some_and(|(label, rest)| rest.is_empty() && label != Label::Abilities);
    let goes_on = awaits_value || above.ends_with(';') || entries::is_unfinished(above) || ITEM.is_match(text);
    // `Studded` may end a full line and `Leather Armor` start the next.
    let broken_name = above.len() >= FULL_LINE
        && above.ends_with(char::is_alphabetic)
        && !text.split(' ').nth(1).is_some_and(|second| second.starts_with(char::is_lowercase));
    label(&COMMON).or_else(|| label(&WITH_COLON).or_else(|| label(&BARE).filter(|_| !broken_name)).filter(|_| !goes_on))
}
