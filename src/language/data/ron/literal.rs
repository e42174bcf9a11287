//! What a text or a number stands for, in RON's spellings and in JSON's.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use super::token::SUFFIXES;

/// The value of a text token; or else the place in it of an escape that means nothing.
pub(super) fn text(token: &str) -> Result<String, Range<usize>> {
    let value = if let Some(raw) = token.strip_prefix('r') {
        let quoted = raw.trim_matches('#');
        quoted[1..quoted.len() - 1].to_owned()
    } else {
        let (mut value, mut rest) = (String::with_capacity(token.len() - 2), &token[1..token.len() - 1]);
        while let Some((plain, escape)) = rest.split_once('\\') {
            let backslash = token.len() - escape.len() - 2;
            let (character, after) = unescape(escape).ok_or(backslash..backslash + 2)?;
            value.push_str(plain);
            value.push(character);
            rest = after;
        }
        value + rest
    };
    // Text that runs over lines must not depend on how the file ends them.
    Ok(if token.contains('\r') { value.replace("\r\n", "\n") } else { value })
}

/// The character that the text after a backslash stands for, and what follows it.
fn unescape(escape: &str) -> Option<(char, &str)> {
    let (letter, rest) = escape.split_at_checked(1)?;
    let character = match letter {
        "n" => '\n',
        "r" => '\r',
        "t" => '\t',
        "0" => '\0',
        "b" => '\u{8}',
        "f" => '\u{c}',
        "\\" | "\"" | "'" | "/" => letter.chars().next()?,
        "x" => return hexadecimal(rest, 2).and_then(|(code, rest)| Some((char::from_u32(code)?, rest))),
        "u" => return unicode(rest),
        _ => return None,
    };
    Some((character, rest))
}

/// RON's `{e9}` or JSON's `00e9`. JSON writes a character past `ffff` as two halves.
fn unicode(text: &str) -> Option<(char, &str)> {
    if let Some(braced) = text.strip_prefix('{') {
        let (digits, rest) = braced.split_once('}').unwrap_or((braced, ""));
        return Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest));
    }
    let (first, rest) = hexadecimal(text, 4)?;
    if let Some(character) = char::from_u32(first) {
        return Some((character, rest));
    }
    let (second, rest) = hexadecimal(rest.strip_prefix("\\u")?, 4)?;
    Some((char::decode_utf16([first as u16, second as u16]).next()?.ok()?, rest))
}

fn hexadecimal(text: &str, length: usize) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at_checked(length)?;
    Some((u32::from_str_radix(digits, 16).ok()?, rest))
}

/// A number token in base ten, and without a suffix: `14` for `0x0Eu8`.
pub(crate) fn decimal(token: &str) -> Cow<'_, str> {
    if !token.contains(|letter: char| letter.is_ascii_alphabetic()) {
        return token.into();
    }
    let (sign, unsigned) = token.split_at(usize::from(token.starts_with(['+', '-'])));
    let radix = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', b'o' | b'O', ..] => 8,
        [b'0', b'b' | b'B', ..] => 2,
        _ => 10,
    };
    // In base 16, `f32` is three more digits.
    let mut suffixes = SUFFIXES.iter().filter(|suffix| radix != 16 || !suffix.starts_with('f'));
    let digits = suffixes.find_map(|suffix| unsigned.strip_suffix(suffix)).unwrap_or(unsigned);
    if radix == 10 {
        return token[..sign.len() + digits.len()].into();
    }
    match u128::from_str_radix(&digits[2..].replace('_', ""), radix) {
        Ok(number) => format!("{sign}{number}").into(),
        Err(_) => token.into(),
    }
}

/// `text` as a token that reads back as it.
pub(super) fn quoted(text: &str) -> String {
    let mut token = String::with_capacity(text.len() + 2);
    token.push('"');
    for character in text.chars() {
        if matches!(character, '"' | '\\') || character.is_control() {
            _ = write!(token, "{}", character.escape_default());
        } else {
            token.push(character);
        }
    }
    token + "\""
}
