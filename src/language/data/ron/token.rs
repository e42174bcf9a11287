//! Cuts RON into tokens. It never fails: what it cannot read is a token too, so an editor can go through half-written text.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// One of `()[]{},:`.
    Punctuation(u8),
    Name,
    Number,
    /// In double quotes, raw, or one character in single quotes.
    Text,
    Bytes,
    Comment,
    /// A stray character, or a text or a comment that is never closed.
    Unreadable,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    pub(crate) range: Range<usize>,
}

/// The tokens in a stretch of text, comments included.
#[derive(Clone)]
pub(crate) struct Lexer<'a> {
    /// Up to the end of the stretch.
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(text: &'a str, range: Range<usize>) -> Self {
        Self { text: &text[..range.end], at: range.start }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let rest = self.text[self.at..].trim_start_matches(is_space);
        let start = self.text.len() - rest.len();
        let (kind, length) = first_token(rest)?;
        self.at = start + length;
        Some(Token { kind, range: start..self.at })
    }
}

/// The place of each token in a stretch of text, passing over comments.
pub(crate) fn tokens(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    Lexer::new(text, range).filter(|token| token.kind != TokenKind::Comment).map(|token| token.range)
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

/// The kind and the length of the token that `text` starts with.
fn first_token(text: &str) -> Option<(TokenKind, usize)> {
    let closed = |kind: TokenKind, length: Option<usize>| match length {
        Some(length) => (kind, length),
        None => (TokenKind::Unreadable, text.len()),
    };
    Some(match text.as_bytes() {
        [sign @ (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':'), ..] => (TokenKind::Punctuation(*sign), 1),
        [b'/', b'/', ..] => (TokenKind::Comment, text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => closed(TokenKind::Comment, block_comment(text)),
        [b'"', ..] => closed(TokenKind::Text, quoted_text(text, 0)),
        [b'b', b'"', ..] => closed(TokenKind::Bytes, quoted_text(text, 1)),
        [b'r', ..] if opens_raw_text(&text[1..]) => closed(TokenKind::Text, raw_text(text, 1)),
        [b'b', b'r', ..] if opens_raw_text(&text[2..]) => closed(TokenKind::Bytes, raw_text(text, 2)),
        [b'\'', ..] if let Some(length) = one_character(text) => (TokenKind::Text, length),
        [b'r', b'#', ..] => {
            let is_part = |part: char| unicode_ident::is_xid_continue(part) || matches!(part, '.' | '+' | '-');
            (TokenKind::Name, 2 + length_while(&text[2..], is_part))
        }
        [b'0'..=b'9' | b'+' | b'-' | b'.', ..] if let Some(length) = number(text) => (TokenKind::Number, length),
        _ => match text.chars().next()? {
            first if first == '_' || unicode_ident::is_xid_start(first) => {
                (TokenKind::Name, length_while(text, unicode_ident::is_xid_continue))
            }
            stray => (TokenKind::Unreadable, stray.len_utf8()),
        },
    })
}

fn length_while(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(is_part).len()
}

/// Block comments nest.
fn block_comment(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

fn quoted_text(text: &str, opening_quote: usize) -> Option<usize> {
    let mut at = opening_quote + 1;
    loop {
        match text.as_bytes().get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

fn opens_raw_text(after_prefix: &str) -> bool {
    after_prefix.trim_start_matches('#').starts_with('"')
}

fn raw_text(text: &str, prefix: usize) -> Option<usize> {
    let hashes = length_while(&text[prefix..], |character| character == '#');
    let (body, closer) = (prefix + hashes + 1, format!("\"{}", "#".repeat(hashes)));
    Some(body + text[body..].find(&closer)? + closer.len())
}

/// As in `'a'`, `'\''` or `'\u{e9}'`.
fn one_character(text: &str) -> Option<usize> {
    const LONGEST_ESCAPE: usize = r"\u{0010ffff}'".len();
    let closing = match text[1..].chars().next()? {
        '\'' => return None,
        '\\' => 3 + text.bytes().skip(3).take(LONGEST_ESCAPE).position(|byte| byte == b'\'')?,
        character => 1 + character.len_utf8(),
    };
    text[closing..].starts_with('\'').then_some(closing + 1)
}

/// What may follow a number to give its type in Rust, as in `10u8`.
pub(super) const SUFFIXES: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "u128", "f32", "f64"];

fn number(text: &str) -> Option<usize> {
    let sign = usize::from(text.starts_with(['+', '-']));
    let digits = &text[sign..];
    let length = match digits.as_bytes() {
        [b'0', b'x' | b'X', first, ..] if first.is_ascii_hexdigit() => 2 + digits_in(&digits[2..], 16),
        [b'0', b'o' | b'O', b'0'..=b'7', ..] => 2 + digits_in(&digits[2..], 8),
        [b'0', b'b' | b'B', b'0' | b'1', ..] => 2 + digits_in(&digits[2..], 2),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => decimal_number(digits),
        [b'i', b'n', b'f', ..] | [b'N', b'a', b'N', ..] => 3,
        _ => return None,
    };
    let after = &digits[length..];
    let word = &after[..length_while(after, unicode_ident::is_xid_continue)];
    Some(sign + length + if SUFFIXES.contains(&word) { word.len() } else { 0 })
}

fn digits_in(text: &str, radix: u32) -> usize {
    length_while(text, |digit| digit == '_' || digit.is_digit(radix))
}

fn decimal_number(text: &str) -> usize {
    let mut length = digits_in(text, 10);
    // Two points are a range, which gets advice of its own.
    if text[length..].starts_with('.') && !text[length..].starts_with("..") {
        length += 1 + digits_in(&text[length + 1..], 10);
    }
    if let Some(exponent) = text[length..].strip_prefix(['e', 'E']) {
        let sign = usize::from(exponent.starts_with(['+', '-']));
        let digits = digits_in(&exponent[sign..], 10);
        if digits > 0 {
            length += 1 + sign + digits;
        }
    }
    length
}
