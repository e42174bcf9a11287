//! A first look at RON text, for what its parser would crash on or report badly.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, wording};
use crate::limits::NESTING;
use crate::source::Source;

/// Refuses deep nesting and pasted characters. Gives the fractions and dice that lack their quotes.
pub(super) fn screen(source: &Source, range: Range<usize>) -> Result<Vec<Range<usize>>, Diagnostic> {
    let text = &source.text()[..range.end];
    let (mut at, mut open, mut unquoted) = (range.start, Vec::new(), Vec::new());
    while let Some(character) = text[at..].chars().next() {
        let rest = &text[at..];
        at += match character {
            '(' | '[' | '{' if open.len() == NESTING => return Err(too_deep(&source.span(at..at + 1))),
            '(' | '[' | '{' => {
                open.push(character);
                1
            }
            ')' | ']' | '}' => {
                open.pop_if(|opener| matches!((*opener, character), ('(', ')') | ('[', ']') | ('{', '}')));
                1
            }
            '"' | '\'' => quoted(rest, character),
            '/' => comment(rest),
            '0'..='9' | '-' if let Some(length) = needs_quotes(rest) => {
                unquoted.push(at..at + length);
                length
            }
            _ if character.is_ascii_alphanumeric() || character == '_' => word(rest),
            ' '..='~' | '\n' => 1,
            _ => wording::pasted_character(&source.span(at..at)).map_or(Ok(character.len_utf8()), Err)?,
        };
    }
    Ok(unquoted)
}

pub(super) fn too_deep(span: &crate::source::Span) -> Diagnostic {
    Diagnostic::new("limit", format!("this is nested past the limit of {NESTING} levels"))
        .label(span, "one level too many")
        .help("flatten the data")
}

/// The length of the string or character that starts `text`.
fn quoted(text: &str, quote: char) -> usize {
    let mut escaped = false;
    let reach = if quote == '"' { text.len() } else { text.floor_char_boundary(8) };
    let end = text[1..reach].find(|character| {
        let ends = !escaped && character == quote;
        escaped = !escaped && character == '\\';
        ends
    });
    match end {
        // A lone apostrophe must not hide the brackets after it.
        Some(end)
            if quote == '"' || text[1..=end].chars().count() == 1 || (text[1..].starts_with('\\') && end == 2) =>
        {
            end + 2
        }
        None if quote == '"' => text.len(),
        _ => 1,
    }
}

fn comment(text: &str) -> usize {
    if text.starts_with("//") {
        return text.find('\n').unwrap_or(text.len());
    }
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0);
    loop {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
        if depth == 0 || at == bytes.len() {
            return at;
        }
    }
}

/// The length of a word, or of the raw string that it opens.
fn word(text: &str) -> usize {
    let length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    if !matches!(&text[..length], "r" | "br") {
        return length;
    }
    let hashes = text[length..].bytes().take_while(|&byte| byte == b'#').count();
    let Some(body) = text[length + hashes..].strip_prefix('"') else { return length + hashes };
    let closer = format!("\"{}", "#".repeat(hashes));
    body.find(&closer).map_or(text.len(), |end| text.len() - body.len() + end + closer.len())
}

/// The length of a bare `1/8` or `2d6 + 1` at the start of `text`.
fn needs_quotes(text: &str) -> Option<usize> {
    let length = text.bytes().take(80).take_while(|byte| b"0123456789dD/+- ".contains(byte)).count();
    let bare = text[..length].split("//").next()?.trim_end_matches([' ', '/']);
    let is_fraction = bare.contains('/') && crate::value::Num::parse(bare).is_some();
    let is_dice = bare.contains(['d', 'D']) && crate::value::Dice::parse(bare).is_some();
    (is_fraction || is_dice).then_some(bare.len())
}
