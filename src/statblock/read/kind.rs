//! Reads the line under a creature's name: its size, type, tags and alignment.

use super::pattern::{Pattern, one_line};
use crate::statblock::block::Kind;

static SIZE: Pattern = Pattern::new(r"(?i)tiny|small|medium|large|huge|gargantuan");

/// The sizes, an optional swarm, the type, the tags in brackets, and the alignment.
static KIND: Pattern = Pattern::new(concat!(
    r"(?i)^((?:(?:tiny|small|medium|large|huge|gargantuan)(?:\m+sized?)?(?: ?or |, |/| to )?)+) ?",
    r"(?:swarm of (tiny|small|medium|large) ?)?",
    r"([^(),;.:0-9]*)(?:\(([^()]*)\))? ?(?:[,;] ?([^.:]*))?\.?$",
));

/// The longest such line worth considering; a longer one is a sentence.
const LONGEST: usize = 140;

pub(super) fn is_kind(text: &str) -> bool {
    text.len() <= LONGEST && KIND.is_match(text)
}

pub(super) fn read(text: &str) -> Option<Kind> {
    let found = KIND.captures(text)?;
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
        swarm_of,
        creature_type: singular.unwrap_or(creature_type),
        tags: part(4).split(',').map(one_line).filter(|tag| !tag.is_empty()).collect(),
        alignment: one_line(part(5)),
    })
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters.flat_map(char::to_lowercase)).collect()
}
