//! Regular expressions, compiled on first use, and the numbers that they capture.
//!
//! Every pattern runs in linear time. `\m` stands for a minus sign as any typesetter sets it, and `\N` for a
//! number that may have commas. `\b`, `\d` and `\s` are ASCII, which keeps accented text on the fast path.

use std::sync::OnceLock;

use regex::{Captures, Match, Regex};

pub(super) struct Pattern {
    source: &'static str,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub(super) const fn new(source: &'static str) -> Self {
        Pattern { source, compiled: OnceLock::new() }
    }

    fn regex(&self) -> Option<&Regex> {
        let compile = || {
            let source = self
                .source
                .replace(r"\m", r"[\-\u{2010}-\u{2015}\u{2212}]")
                .replace(r"\N", r"\d+(?:,\d{3})*")
                .replace(r"\b", r"(?-u:\b)")
                .replace(r"\d", "[0-9]")
                .replace(r"\s", r"[\x20\n]");
            let regex = Regex::new(&source);
            debug_assert!(regex.is_ok(), "{regex:?}");
            regex.ok()
        };
        self.compiled.get_or_init(compile).as_ref()
    }

    pub(super) fn is_match(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text))
    }

    pub(super) fn find<'t>(&self, text: &'t str) -> Option<Match<'t>> {
        self.regex()?.find(text)
    }

    pub(super) fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = Match<'t>> {
        self.regex().into_iter().flat_map(move |regex| regex.find_iter(text))
    }

    pub(super) fn remove_all(&self, text: &str) -> String {
        self.regex().map_or(text.into(), |regex| regex.replace_all(text, "")).into_owned()
    }

    pub(super) fn captures<'t>(&self, text: &'t str) -> Option<Captures<'t>> {
        self.regex()?.captures(text)
    }

    pub(super) fn captures_all<'t>(&self, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
        self.regex().into_iter().flat_map(move |regex| regex.captures_iter(text))
    }
}

pub(super) fn is_minus(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The value of `+ 3`, `−1` or `5,900`. Nine digits are the most, so sums cannot overflow.
pub(super) fn integer(text: &str) -> Option<i64> {
    let digits: String = text.chars().filter(char::is_ascii_digit).take(10).collect();
    let magnitude: i64 = digits.parse().ok().filter(|_| digits.len() < 10)?;
    Some(if text.contains(is_minus) { -magnitude } else { magnitude })
}

/// The text on one line, with single spaces.
pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
