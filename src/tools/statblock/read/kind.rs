//! Reads the line under a creature's name: its size, type, tags and alignment.

use super::markup::{Line, Page};

use super::pattern::{Pattern, one_line};
use crate::tools::statblock::block::{Block, Kind, Unread};

static SIZE: Pattern = Pattern::new(r"(?i)tiny|small|medium|large|huge|gargantuan");

/// The sizes, an optional swarm, the type, the tags in brackets, and the alignment.
static KIND: Pattern = Pattern::new(concat!(
    r"(?i)^((?:(?:tiny|small|medium|large|huge|gargantuan)(?:\m+sized?)?(?: ?or |, |/| to )?)+) ?",
    r"(?:swarm of (tiny|small|medium|large) ?)?",
    r"([^(),;.:0-9]*)(?:\(([^()]*)\))? ?(?:[,;] ?([^.:]*))?\.?$",
));

/// The same line with no size of the books', known by its type or its alignment: `Colossal elemental`, `Hill Dwarf, lawful good`.
static SIZELESS: Pattern = Pattern::new(concat!(
    r"(?i)^(?:(\L+) (aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)",
    r"|((?:\L| ){3,40}?)) ?(?:\(([^()]*)\))?, ",
    r"((?:typically )?(?:unaligned|any [a-z -]*alignment|(?:lawful|neutral|chaotic|true) (?:good|neutral|evil)|neutral))$",
));

/// The longest such line worth considering; a longer one is a sentence.
pub(super) const LONGEST: usize = 140;

pub(super) fn is_kind(text: &str) -> bool {
    text.len() <= LONGEST && (KIND.is_match(split_xp(text).0) || SIZELESS.is_match(text))
}

/// The kind, where a sentence gives it: `The crab is a Medium Monstrosity, Unaligned, for my game.`
pub(super) fn in_sentence(text: &str) -> Option<Kind> {
    static MENTION: Pattern = Pattern::new(concat!(
        r"\b(?:Tiny|Small|Medium|Large|Huge|Gargantuan) \p{L}+(?: \([^()]*\))?",
        r"(?i:, (?:unaligned|(?:lawful|neutral|chaotic) (?:good|neutral|evil)|neutral))?",
    ));
    read(MENTION.find(text)?.as_str())
}

/// The line without the XP that some books print at its end, and that XP.
pub(super) fn split_xp(text: &str) -> (&str, Option<&str>) {
    static XP: Pattern = Pattern::new(r"\d[0-9,]* ?XP\)?$");
    match XP.find(text).and_then(|found| text.split_at_checked(found.start())) {
        Some((kind, xp)) => (kind.trim_end_matches([' ', ',', '(']), Some(xp)),
        None => (text, None),
    }
}

pub(super) fn read(text: &str) -> Option<Kind> {
    let Some(found) = KIND.captures(split_xp(text).0) else { return without_size(text) };
    let part = |index| found.get(index).map_or("", |part| part.as_str());
    let swarm_of = found.get(2).map(|size| capitalised(size.as_str()));
    let creature_type = one_line(part(3));
    // A swarm is of `beasts`, and its type is beast.
    let singular = swarm_of.as_ref().and_then(|_| match creature_type.strip_suffix("ies") {
        Some(stem) => Some(format!("{stem}y")),
        None => creature_type.strip_suffix('s').map(str::to_owned),
    });
    Some(Kind {
        sizes: SIZE.find_all(part(1)).map(|size| capitalised(size.as_str())).collect(),
        other_size: String::new(),
        swarm_of,
        creature_type: singular.unwrap_or(creature_type),
        tags: part(4).split(',').map(one_line).filter(|tag| !tag.is_empty()).collect(),
        alignment: one_line(part(5)),
    })
}

/// For a format that keeps the parts of the line apart.
pub(super) fn from_parts(block: &mut Block, size: &str, creature_type: &str, tags: &str, alignment: &str) {
    let line = |size: &str| format!("{size} {creature_type}");
    let known = KIND.is_match(&line(size)).then(|| read(&line(size))).flatten();
    let stand_in = || Some(Kind { sizes: Vec::new(), other_size: one_line(size), ..read(&line("Medium"))? });
    block.kind =
        known.or_else(stand_in).unwrap_or_else(|| Kind { creature_type: one_line(creature_type), ..Kind::default() });
    block.kind.tags.extend(tags.split(',').map(one_line).filter(|tag| !tag.is_empty()));
    if !alignment.trim().is_empty() {
        block.kind.alignment = one_line(alignment);
    }
    if size.trim().is_empty() {
        block.unread.push(Unread::new("size", "the block does not give it", block.name.span.clone()));
    }
}

fn without_size(text: &str) -> Option<Kind> {
    let found = SIZELESS.captures(text)?;
    let part = |index| found.get(index).map_or("", |part| part.as_str());
    Some(Kind {
        other_size: part(1).to_owned(),
        creature_type: format!("{}{}", part(2), part(3)),
        tags: part(4).split(',').map(one_line).filter(|tag| !tag.is_empty()).collect(),
        alignment: one_line(part(5)),
        ..Kind::default()
    })
}

/// Joins the rows `Size: Tiny`, `Type: Construct` and `Alignment: Unaligned` into the usual line.
pub(super) fn join_rows(page: &mut Page) {
    let mut lines = std::mem::take(&mut page.lines).into_iter().peekable();
    while let Some(first) = lines.next() {
        let value = |line: &Line, label: &str| {
            let labelled = page.text(line).get(..label.len())?.eq_ignore_ascii_case(label);
            labelled.then(|| page.plain.slice(line.range.start + label.len()..line.range.end))
        };
        let Some(mut text) = value(&first, "size: ").filter(|size| is_kind(size.text())) else {
            page.lines.push(first);
            continue;
        };
        for (label, separator) in [("type: ", " "), ("alignment: ", ", ")] {
            if let Some(part) = lines.peek().and_then(|line| value(line, label)) {
                text.add(separator);
                text.append(&part);
                lines.next();
            }
        }
        let line = page.rewritten(&Line { lead: 0, bold: false, ..first }, &text);
        page.lines.push(line);
    }
}

pub(super) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters.flat_map(char::to_lowercase)).collect()
}
