//! Compares printed words with those of the rules.

use crate::language::diagnostic::wording::folded;

/// A word this long may have two slips. With two, `coin mail` would be `chain mail`.
const LONG_WORD: usize = 10;

/// Whether `written` starts as `known` does, and differs from it by a letter or two.
///
/// This is stricter than the engine's suggestions, which follow an error that is certain. Here the likeness is the
/// only evidence, and an author's own `bone` must not be taken for `hide`.
pub(super) fn is_slip_for(written: &str, known: &str) -> bool {
    let initial = |word: &str| word.chars().next().map(|letter| letter.to_ascii_lowercase());
    if initial(written) != initial(known) {
        return false;
    }
    let (written, known) = (folded(written), folded(known));
    let allowed = if known.len() >= LONG_WORD { 2 } else { 1 };
    written.len().abs_diff(known.len()) <= allowed && (1..=allowed).contains(&strsim::osa_distance(&written, &known))
}

pub(super) fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric() || *letter == '+').flat_map(char::to_lowercase).collect()
}

/// A name as tables and blocks agree on it: `Studded Leather Armor` is `studdedleather`.
pub(super) fn bare_name(name: &str) -> String {
    let name = letters(name).replace("armour", "armor").replace("platemail", "plate").replace("fullplate", "plate");
    name.strip_suffix("armor").unwrap_or(&name).to_owned()
}
