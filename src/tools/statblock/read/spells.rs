//! Finds the lists of spells in an entry's words. A list that is not plainly names between commas stays words alone.

use std::ops::Range;

use regex::Captures;

use super::pattern::{Pattern, integer};

/// A number, and where it stands in the text.
type Placed = (i64, Range<usize>);

pub(in crate::tools::statblock) struct SpellList {
    pub(in crate::tools::statblock) uses: Uses,
    pub(in crate::tools::statblock) names: Vec<String>,
    /// Where the names stand in the text.
    pub(in crate::tools::statblock) within: Range<usize>,
}

pub(in crate::tools::statblock) enum Uses {
    AtWill,
    ADay(i64),
    /// Cantrips are of level 0.
    Level {
        level: i64,
        slots: Option<Placed>,
    },
}

static LABEL: Pattern = Pattern::new(concat!(
    r"(?i)\b(?:(?<cantrips>cantrips? \(at will\))|at will|(?<a_day>[1-9])/day(?<each> each)?",
    r"|(?:(?<nth>[1-9])(?:st|nd|rd|th)[- ]level|level (?<level>[1-9]))(?: \((?<slots>[1-9]) slots?\))?): *",
));

pub(in crate::tools::statblock) fn lists_in(text: &str) -> Vec<SpellList> {
    let labels: Vec<Captures<'_>> = LABEL.captures_all(text).collect();
    let ends = labels.iter().skip(1).map(|next| next.get_match().start()).chain([text.len()]);
    labels.iter().zip(ends).filter_map(|(label, end)| list_after(label, &text[..end])).collect()
}

pub(in crate::tools::statblock) fn caster_level_in(text: &str) -> Option<Placed> {
    static LEVEL: Pattern = Pattern::new(r"\b(\d\d?)(?:st|nd|rd|th)[- ]level spellcaster|level (\d\d?) spellcaster");
    let found = LEVEL.captures(text)?;
    let level = found.get(1).or(found.get(2))?;
    Some((integer(level.as_str())?, level.range()))
}

/// `text` ends where the next list begins.
fn list_after(label: &Captures<'_>, text: &str) -> Option<SpellList> {
    // No spell's name has more than five words. A note in brackets may follow it.
    static NAME: Pattern = Pattern::new(r"^((?:\L|['’/-])+(?: (?:\L|['’/-])+){0,4}\*?(?: \([^()]*\))?)(?:, |$)");
    let start = label.get_match().end();
    let line = text[start..].lines().next()?.trim_end_matches([' ', '.', ';', '•', '-']);
    let (mut names, mut rest) = (Vec::new(), line);
    while names.is_empty() || !rest.is_empty() {
        let found = NAME.captures(rest)?;
        names.push(found.get(1)?.as_str().to_owned());
        rest = &rest[found.get_match().end()..];
    }
    let number = |group| label.name(group).and_then(|digit| Some((integer(digit.as_str())?, digit.range())));
    let uses = match (number("a_day"), number("nth").or(number("level"))) {
        // Without `each`, several spells share their uses, which the rules cannot say.
        (Some(_), _) if names.len() > 1 && label.name("each").is_none() => return None,
        (Some((uses, _)), _) => Uses::ADay(uses),
        (None, Some((level, _))) => Uses::Level { level, slots: number("slots") },
        (None, None) if label.name("cantrips").is_some() => Uses::Level { level: 0, slots: None },
        (None, None) => Uses::AtWill,
    };
    Some(SpellList { uses, names, within: start..start + line.len() })
}
