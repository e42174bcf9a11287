//! Regular expressions, compiled on first use, and the numbers that they capture.
//!
//! Every pattern runs in linear time. `\m` stands for a minus sign as any typesetter sets it, and `\N` for a
//! number that may have commas. `\F` may have a fraction too, `\U` is a unit of length, and `\f` is a size such as
//! `30-foot`, whose number is captured. `\b`, `\d` and `\s` are ASCII, which keeps accented text on the fast path.
//! `\L` is a letter, told roughly by its block of Unicode, since `\p{L}` is slow to compile where it repeats.

use std::sync::OnceLock;

use regex::{Captures, Match, Regex};

pub(in crate::tools::statblock) struct Pattern {
    source: &'static str,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub(in crate::tools::statblock) const fn new(source: &'static str) -> Self {
        Pattern { source, compiled: OnceLock::new() }
    }

    fn regex(&self) -> Option<&Regex> {
        let compile = || {
            let source = self
                .source
                .replace(r"\m", r"[\-\u{2010}-\u{2015}\u{2212}]")
                .replace(r"\f", r"(?:^|[^0-9,.])([1-9]\d{0,3})[- ](?:foot|feet|ft\.?)")
                .replace(r"\L", r"(?-i:[A-Za-z\u{C0}-\u{1FFF}\u{3040}-\u{D7FF}])")
                .replace(r"\F", r"\d+(?:[,.]\d+)*")
                .replace(r"\U", r"(?:ft\b\.?|feet|foot|['’]|met(?:er|re)s?\b|m\b\.?|miles?\b|km\b)")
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

    pub(in crate::tools::statblock) fn is_match(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text))
    }

    pub(in crate::tools::statblock) fn find<'t>(&self, text: &'t str) -> Option<Match<'t>> {
        self.regex()?.find(text)
    }

    pub(in crate::tools::statblock) fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = Match<'t>> {
        self.regex().into_iter().flat_map(move |regex| regex.find_iter(text))
    }

    pub(in crate::tools::statblock) fn captures<'t>(&self, text: &'t str) -> Option<Captures<'t>> {
        self.regex()?.captures(text)
    }

    pub(in crate::tools::statblock) fn captures_all<'t>(&self, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
        self.regex().into_iter().flat_map(move |regex| regex.captures_iter(text))
    }
}

pub(in crate::tools::statblock) fn is_minus(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The value of `+ 3`, `−1` or `5,900`. Nine digits are the most, so sums cannot overflow.
pub(in crate::tools::statblock) fn integer(text: &str) -> Option<i64> {
    let digits: String = text.chars().filter(char::is_ascii_digit).take(10).collect();
    let magnitude: i64 = digits.parse().ok().filter(|_| digits.len() < 10)?;
    Some(if text.contains(is_minus) { -magnitude } else { magnitude })
}

/// The text on one line, with single spaces.
pub(in crate::tools::statblock) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A length in whole feet. `unit` may be empty. The books' metric editions take 1.5 m for 5 feet.
pub(super) fn feet(number: &str, unit: &str) -> Option<i64> {
    static THOUSANDS: Pattern = Pattern::new(r"^\d{1,3}(?:,\d{3})+$");
    let number = number.replace(',', if THOUSANDS.is_match(number) { "" } else { "." });
    let (number, unit) = (number.parse::<f64>().ok()?, unit.to_ascii_lowercase());
    let feet = match unit.get(..2).unwrap_or(&unit) {
        "mi" => number * 5280.0,
        "km" => (number * 1000.0 / 0.3).round(),
        "m" | "m." | "me" => (number / 0.3).round(),
        _ => number,
    };
    (feet.fract() == 0.0 && feet < 1e9).then_some(feet as i64)
}
