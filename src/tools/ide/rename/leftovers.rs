//! Finds a name in text that has no types, where a rename can only point it out.

use crate::language::source::{Source, Span};
use crate::language::syntax::token::is_word_character;

/// The first place where the name stands as a whole word.
pub(crate) fn use_of_word(within: &Span, name: &str) -> Option<Span> {
    let text = within.text();
    let is_whole = |&at: &usize| {
        !text[..at].ends_with(is_word_character) && !text[at + name.len()..].starts_with(is_word_character)
    };
    let start = within.range().start + text.match_indices(name).map(|(at, _)| at).find(is_whole)?;
    Some(within.source().span(start..start + name.len()))
}

/// The first place where it stands in a `{{ }}` or a `{% %}`. The rest of a template is only printed.
pub(crate) fn use_in_template(template: &Source, name: &str) -> Option<Span> {
    let (text, mut at) = (template.text(), 0);
    loop {
        at += text[at..].find('{')? + 1;
        let closer = match text[at..].chars().next()? {
            '{' => "}}",
            '%' => "%}",
            '#' => "#}",
            _ => continue,
        };
        let tag = template.span(at..at + text[at..].find(closer)?);
        match use_of_word(&tag, name) {
            Some(found) if closer != "#}" => return Some(found),
            _ => at = tag.range().end,
        }
    }
}
