//! Reads a printed dice expression, however it is spaced or broken over lines.

use super::pattern::{Pattern, integer, is_minus};
use crate::tools::statblock::block::Dice;

static WHOLE: Pattern = Pattern::new(r"^\s*\d*\s?[dD]\s?\d+(?:\s*(?:\+\s*\m*|\m+)\s*(?:\d*\s?[dD]\s?)?\d+){0,8}\s*$");

static TERM: Pattern = Pattern::new(r"([^0-9dD]*)(\d+)?(?:\s?[dD]\s?(\d+))?");

pub(in crate::tools::statblock) fn read(text: &str) -> Option<Dice> {
    if !WHOLE.is_match(text) {
        return None;
    }
    let mut dice = Dice::default();
    for term in TERM.captures_all(text.trim_end()) {
        let sign = if term.get(1)?.as_str().contains(is_minus) { -1 } else { 1 };
        let number = sign * term.get(2).map_or(Some(1), |count| integer(count.as_str()))?;
        match term.get(3) {
            Some(faces) => dice.terms.push((number, integer(faces.as_str())?)),
            None => dice.bonus += number,
        }
    }
    dice.terms.iter().all(|(count, faces)| *count != 0 && *faces > 0).then_some(dice)
}
