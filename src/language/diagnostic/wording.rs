//! Turns of phrase that messages share, and the care that users' text needs inside them.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

use crate::language::limits::NAME_BYTES;

/// Whether a character could move a terminal's cursor or reorder the text around it.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with its control characters spelt out.
pub(crate) fn harmless(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let mut spelt = String::with_capacity(text.len());
    text.chars().for_each(|c| if is_control(c) { spelt.extend(c.escape_default()) } else { spelt.push(c) });
    spelt.into()
}

/// [`harmless`], for a value that may be too large to copy.
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(crate) fn harmless_display(value: impl Display) -> impl Display {
    struct Spelling<'a, 'b>(&'a mut fmt::Formatter<'b>);
    impl Write for Spelling<'_, '_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.split_inclusive(is_control).try_for_each(|piece| self.0.write_str(&harmless(piece)))
        }
    }
    fmt::from_fn(move |f| write!(Spelling(f), "{value}"))
}

/// [`harmless`], and cut to about `bytes`.
pub(crate) fn brief(text: &str, bytes: usize) -> String {
    let end = text.floor_char_boundary(bytes);
    format!("{}{}", harmless(&text[..end]), if end < text.len() { "…" } else { "" })
}

/// `1 field`, `2 fields`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", crate::language::limits::grouped(count), if count == 1 { "" } else { "s" })
}

/// `` `a`, `b` or `c` ``, cut short if there are many.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(12).map(|item| format!("`{item}`")).collect();
    let last = match items.count() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    if shown.is_empty() { last } else { format!("{} {conjunction} {last}", shown.join(", ")) }
}

/// A name without its letter case and separators, so that `chain shirt` and `ChainShirt` agree.
pub(crate) fn folded(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for letter in name.chars().filter(|c| !matches!(c, '_' | '-' | ' ' | '\'' | '’')) {
        if letter.is_ascii() { folded.push(letter.to_ascii_lowercase()) } else { folded.extend(letter.to_lowercase()) }
    }
    folded
}

/// The pairs of letters that one search for a suggestion may compare.
const SEARCHED_LETTERS: usize = 4_000_000;

/// The candidate that `written` is most likely a slip for. There is none among so many that the search would be felt.
pub(crate) fn closest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = Some(folded(written)).filter(|plain| plain.len() <= NAME_BYTES)?;
    let allowed = (plain.chars().count() / 3).clamp(1, 4);
    let distance = |candidate: &str| {
        let other = folded(candidate);
        // `Maximum` for `Max` is far by spelling, and near by meaning.
        let shortened = plain.len().min(other.len()) >= 3 && (plain.starts_with(&other) || other.starts_with(&plain));
        let near = plain.len().abs_diff(other.len()) <= 2 * allowed && plain.len() + other.len() <= 128;
        let edits =
            near.then(|| strsim::osa_distance(&plain, &other)).filter(|&edits| edits <= allowed && edits < plain.len());
        edits.or(shortened.then_some(allowed + 1))
    };
    let (mut others, mut letters) = (Vec::new(), SEARCHED_LETTERS);
    for candidate in candidates.into_iter().filter(|&candidate| candidate != written) {
        letters = letters.checked_sub((plain.len() + 8) * (candidate.len() + 8))?;
        others.push(candidate);
    }
    others
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate)?, candidate)))
        .min()
        .map(|(_, candidate)| candidate)
}

/// Our name for a type of other languages, or for one of ours in small letters.
pub(crate) fn foreign_type(name: &str) -> Option<&'static str> {
    Some(match name.to_lowercase().as_str() {
        "int" | "integer" | "i32" | "i64" | "u8" | "u32" | "u64" | "usize" => "Int",
        "num" | "float" | "double" | "number" | "decimal" | "f32" | "f64" => "Num",
        "bool" | "boolean" => "Bool",
        "text" | "string" | "str" => "Text",
        "list" | "vec" | "array" => "List",
        "set" | "hashset" => "Set",
        "map" | "dict" | "hashmap" => "Map",
        _ => return None,
    })
}

/// `Sleight of Hand` from `SleightOfHand`.
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(crate) fn words(name: &str) -> String {
    let mut words: Vec<String> = Vec::new();
    for character in name.chars() {
        let continues = |word: &str| {
            !character.is_uppercase() || !word.ends_with(|last: char| last.is_lowercase() || last.is_ascii_digit())
        };
        match words.last_mut() {
            Some(word) if continues(word) => word.push(character),
            _ => words.push(character.into()),
        }
    }
    for word in words.iter_mut().skip(1) {
        if ["Of", "Or", "And", "The"].contains(&word.as_str()) {
            word.make_ascii_lowercase();
        }
    }
    words.join(" ")
}
