//! What comes along when rules or data are copied from a book: its signs, and its way of writing numbers.

use std::ops::Range;

use super::{Code, Diagnostic};
use crate::language::source::{Source, Span};

/// For a character that word processors and books put in place of a plain one: its name, and the plain one.
fn lookalike(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => ("a curly quote", "\""),
        '−' => ("a Unicode minus sign", "-"),
        '–' | '—' | '‐' | '‑' => ("a dash", "-"),
        '×' | '·' | '∗' => ("a multiplication sign", "*"),
        '÷' | '⁄' => ("a division sign", "/"),
        '≤' => ("a less-or-equal sign", "<="),
        '≥' => ("a greater-or-equal sign", ">="),
        '≠' => ("a not-equal sign", "!="),
        '…' => ("an ellipsis", ".."),
        '½' => ("a fraction sign", "1/2"),
        '¼' => ("a fraction sign", "1/4"),
        '⅛' => ("a fraction sign", "1/8"),
        '⅓' => ("a fraction sign", "1/3"),
        '⅔' => ("a fraction sign", "2/3"),
        '¾' => ("a fraction sign", "3/4"),
        '²' => ("a raised digit", "^2"),
        '³' => ("a raised digit", "^3"),
        '\u{a0}' | '\u{2009}' | '\u{202f}' | '\u{3000}' => ("a special space", " "),
        '\u{200b}' | '\u{feff}' | '\u{ad}' => ("an invisible character", ""),
        _ => return None,
    })
}

/// The error for a [`lookalike`] or a stray control character at the start of `span`, if there is one.
pub(crate) fn character(span: &Span) -> Option<Diagnostic> {
    let (source, start) = (span.source(), span.range().start);
    let character = source.text()[start..].chars().next()?;
    let span = source.span(start..start + 1);
    if character == '\0' {
        let error =
            Diagnostic::new(Code::NotText, "this file holds zero bytes, as UTF-16 without a byte-order mark does");
        return Some(error.label(&span, "the first one").help("save the file as UTF-8"));
    }
    if character == '\u{1b}' {
        let error = Diagnostic::new(Code::PastedCharacter, "this is a terminal's colour code");
        return Some(
            error.label(&span, "starts here").help("delete such codes, or save the text again without colour"),
        );
    }
    let (name, plain) = lookalike(character)?;
    let (shown, help) = match plain {
        "" => (format!("U+{:04X}", u32::from(character)), "delete it".to_owned()),
        " " => (format!("U+{:04X}", u32::from(character)), "type a plain space instead".to_owned()),
        _ => (format!("`{character}`"), format!("type `{plain}` instead")),
    };
    let error = Diagnostic::new(
        Code::PastedCharacter,
        format!("{shown} is {name}, perhaps pasted from a book or a word processor"),
    );
    Some(error.label(&span, name).help(help).fix(&span, plain))
}

/// The error for a `token` that starts a number such as `1,000`, which in a list would quietly be two.
///
/// `[4,100,200]` is three numbers. The sign of a thousand is a leading zero, or that the commas beside it have spaces.
pub(crate) fn thousands(code: Code, source: &Source, token: &Range<usize>) -> Option<Diagnostic> {
    let text = source.text();
    let (group, after) = text[token.end..].strip_prefix(',')?.split_at_checked(3)?;
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let ends_number = after.chars().next().is_none_or(|next| next.is_whitespace() || ",)]}".contains(next));
    let lead = &text[token.clone()];
    if lead.len() > 3 || lead.starts_with('0') || !is_digits(lead) || !is_digits(group) || !ends_number {
        return None;
    }
    let before = &text[..token.start];
    let is_spaced = (before.ends_with(char::is_whitespace) && before.trim_end().ends_with(','))
        || after.strip_prefix(',').is_some_and(|rest| rest.starts_with(char::is_whitespace));
    (group.starts_with('0') || (lead.len() < 3 && is_spaced)).then(|| {
        Diagnostic::new(code, "a number holds no comma")
            .label(&source.span(token.start..text.len() - after.len()), "one number, or two?")
            .help(format!("write `{lead}{group}` for one number, or put a space after the comma for two"))
    })
}
