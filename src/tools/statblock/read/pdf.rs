//! Repairs text copied from a PDF: its page numbers, running titles, and broken names and words.

use std::collections::{HashMap, HashSet};

use super::kind::is_kind;
use super::markup::{Line, Page};
use super::passage::Passage;
use super::pattern::Pattern;
use super::{entries, labels};

/// `263 Book of Beasts`, `Book of Beasts | 263` or `Page 263`.
static FOOTER: Pattern = Pattern::new(r"^(?:\d{1,4} [A-Z][^():+]{3,70}|[A-Z][^():+]{3,70} \d{1,4})$");

/// Words that make such a line a part of a block after all.
static STATISTIC: Pattern = Pattern::new(
    r"(?i)\b(?:str|dex|con|int|wis|cha|dc|xp|hp|ac|cr|pb|ft|feet)\b|damage|points|class|perception|challenge|initiative|proficiency|speed|strength|dexterity|constitution|intelligence|wisdom|charisma|score",
);

/// A running title is believed once it has been seen with this many page numbers.
const PAGES: usize = 3;

pub(super) fn remove_footers(page: &mut Page) {
    let footers: Vec<_> = page.lines.iter().map(|line| footer(page, line)).collect();
    let mut numbers: HashMap<&str, HashSet<&str>> = HashMap::new();
    for (title, number) in footers.iter().flatten() {
        numbers.entry(title).or_default().insert(number);
    }
    let mut kept = Vec::new();
    let mut interrupted = false;
    for (index, (line, footer)) in page.lines.iter().zip(&footers).enumerate() {
        let ends_page = page.lines.get(index + 1).is_some_and(|next| next.after_page_break);
        let runs = |title| numbers.get(title).is_some_and(|numbers| numbers.len() >= PAGES);
        let bare_number = ends_page && page.text(line).bytes().all(|byte| byte.is_ascii_digit());
        // `Guard 1`, `Guard 2` and `Guard 3` are names.
        let names_block = page.lines.get(index + 1).is_some_and(|next| is_kind(page.text(next)));
        if bare_number || footer.is_some_and(|(title, _)| ends_page || (runs(title) && !names_block)) {
            interrupted = true;
        } else {
            // The blank lines around a footer do not end a paragraph.
            let after_gap = !std::mem::take(&mut interrupted) && line.after_gap;
            kept.push(Line { after_gap, ..line.clone() });
        }
    }
    page.lines = kept;
}

/// The title and the page number of a line shaped like a footer.
fn footer<'p>(page: &'p Page, line: &Line) -> Option<(&'p str, &'p str)> {
    let text = page.text(line);
    if line.heading > 0 || line.lead > 0 || !FOOTER.is_match(text) || STATISTIC.is_match(text) {
        return None;
    }
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        text.split_once(' ').map(|(number, title)| (title, number))
    } else {
        Some((text.trim_end_matches(|last: char| last.is_ascii_digit()), text))
    }
}

/// Joins `Hit` to `Points 27`, and `Wing Attack` to `(Costs 2 Actions). The dragon`.
pub(super) fn join_broken_names(page: &mut Page) {
    static FRAGMENT: Pattern = Pattern::new(r"^[A-Z][a-z]+(?: (?:[A-Z][a-z]+|of|the|and)){0,3}$");
    let mut joined: Vec<Line> = Vec::new();
    for line in &page.lines {
        let whole = joined.last().filter(|first| {
            let text = page.text(first);
            let adjacent = first.range.end + 1 == line.range.start && !line.after_gap;
            let unmarked = first.heading + first.lead + line.heading + line.lead == 0;
            adjacent && unmarked && FRAGMENT.is_match(text) && entries::section(text).is_none()
        });
        let whole =
            whole.map(|first| (page.text(first), Line { range: first.range.start..line.range.end, ..first.clone() }));
        let whole = whole.filter(|(first, whole)| {
            let rest = page.text(line);
            let label = labels::opening(page.text(whole)).is_some() && labels::opening(first).is_none();
            // A line that is a name by itself may follow the last word of a list.
            let after_sentence = page.plain.get(0..whole.range.start).trim_end().ends_with(['.', ')']);
            let name = entries::name_length(page, whole).is_some_and(|length| length > first.len());
            label || (name && after_sentence && !is_kind(rest) && labels::opening(first).is_none())
        });
        match whole {
            Some((_, whole)) => {
                joined.pop();
                joined.push(whole);
            }
            None => joined.push(line.clone()),
        }
    }
    page.lines = joined;
}

/// Joins `Percep-` to `tion +3`, and `30-` to `foot cone`, which keeps its hyphen.
pub(super) fn join_broken_words(page: &mut Page) {
    let mut lines = std::mem::take(&mut page.lines).into_iter().peekable();
    while let Some(first) = lines.next() {
        let (mut text, mut last) = (Passage::default(), first.clone());
        while let Some(kept) = lines.peek().and_then(|next| before_break(page.text(&last), page.text(next))) {
            text.copy(&page.plain, last.range.start..last.range.start + kept.len());
            last = lines.next().unwrap_or_default();
        }
        if text.len() > 0 {
            text.copy(&page.plain, last.range);
            last = page.rewritten(&first, &text);
        }
        page.lines.push(last);
    }
}

/// What to keep of `line`, if its last word goes on in `next`.
fn before_break<'t>(line: &'t str, next: &str) -> Option<&'t str> {
    let unhyphenated = line.strip_suffix('-').filter(|_| next.starts_with(char::is_lowercase))?;
    match unhyphenated.chars().next_back()? {
        letter if letter.is_lowercase() => Some(unhyphenated),
        digit => digit.is_ascii_digit().then_some(line),
    }
}
