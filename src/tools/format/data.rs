//! Lays out RON and JSON. It follows the brackets of a text that is known to parse, since the reader's tree drops `Some`.

use std::ops::Range;

use super::layout::{Layout, ListStyle, Packing, Piece};
use crate::language::data;
use crate::language::data::ron::token::{Lexer, TokenKind};
use crate::language::diagnostic::{Errors, Result};
use crate::language::source::Source;

/// Any attributes, and then the value.
pub(super) fn document<'a>(layout: Layout<'a>, source: &'a Source) -> Result<Vec<Piece<'a>>> {
    let (text, mut errors) = (source.text(), Errors::default());
    data::parse(source, &mut errors);
    errors.or(())?;
    let is_json = source.has_extension("json")
        || (!source.has_extension("ron") && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok());
    let mut lexer = Lexer::new(text, 0..text.len());
    let next = next_word(&mut lexer, text);
    let mut walk = Walk { layout, lexer, next, last_comma: if is_json { "" } else { "," } };
    let mut pieces = Vec::new();
    while walk.next.kind == TokenKind::Unreadable {
        pieces.push(walk.attribute());
    }
    pieces.push(walk.value(true));
    Ok(pieces)
}

/// A token other than a comma, with the `/* comments */` that stand in line with it.
struct Word {
    /// At the end of the text, that of a closing bracket.
    kind: TokenKind,
    range: Range<usize>,
    follows_comma: bool,
}

struct Walk<'a> {
    layout: Layout<'a>,
    lexer: Lexer<'a>,
    next: Word,
    last_comma: &'static str,
}

impl<'a> Walk<'a> {
    fn advance(&mut self) -> Range<usize> {
        std::mem::replace(&mut self.next, next_word(&mut self.lexer, self.layout.text)).range
    }

    fn word(&mut self) -> Piece<'a> {
        self.layout.word(self.advance())
    }

    /// One such as `#![enable(implicit_some)]`, as it is written.
    fn attribute(&mut self) -> Piece<'a> {
        let start = self.next.range.start;
        while self.next.kind != TokenKind::Punctuation(b']') {
            self.advance();
        }
        self.layout.word(start..self.advance().end)
    }

    fn value(&mut self, is_whole_file: bool) -> Piece<'a> {
        if matches!(self.next.kind, TokenKind::Punctuation(_)) {
            return self.brackets(is_whole_file);
        }
        let word = self.word();
        let is_named = self.next.kind == TokenKind::Punctuation(b'(') && !self.next.follows_comma;
        if is_named { self.layout.join(word, "", self.brackets(is_whole_file)) } else { word }
    }

    fn brackets(&mut self, is_whole_file: bool) -> Piece<'a> {
        let is_record = self.next.kind == TokenKind::Punctuation(b'(');
        let (layout, open) = (self.layout, self.word());
        let (mut items, mut holds_brackets) = (Vec::new(), false);
        while !is_closer(self.next.kind) {
            let mut item = self.value(false);
            if self.next.kind == TokenKind::Punctuation(b':') {
                let key = layout.join(item, "", self.word());
                item = layout.join(key, " ", self.value(false));
            }
            holds_brackets |= item.ends_in_brackets();
            items.push(if is_closer(self.next.kind) { item } else { item.with_comma() });
        }
        // A file's fields and a list's records are looked down, and anything else is read across.
        let packing =
            if is_whole_file || (holds_brackets && !is_record) { Packing::OneToALine } else { Packing::Filled };
        layout.list(open, items, self.word(), ListStyle { packing, padding: "", last_comma: self.last_comma })
    }
}

fn is_closer(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Punctuation(b')' | b']' | b'}'))
}

/// Whether a token belongs to what comes before it.
fn ends_value(kind: TokenKind) -> bool {
    is_closer(kind) || matches!(kind, TokenKind::Punctuation(b',' | b':'))
}

fn next_word(lexer: &mut Lexer<'_>, text: &str) -> Word {
    let mut word = Word { kind: TokenKind::Punctuation(b']'), range: text.len()..text.len(), follows_comma: false };
    // The comments just before the token, with no line break after any.
    let mut leading: Option<Range<usize>> = None;
    for token in lexer.by_ref() {
        let in_line = leading.take().filter(|leading| !text[leading.end..token.range.start].contains('\n'));
        let start = in_line.filter(|_| !ends_value(token.kind)).map_or(token.range.start, |leading| leading.start);
        match token.kind {
            TokenKind::Comment => leading = Some(start..token.range.end),
            TokenKind::Punctuation(b',') => word.follows_comma = true,
            kind => {
                (word.kind, word.range) = (kind, start..token.range.end);
                break;
            }
        }
    }
    // Comments just after it are its own if a comma, a colon or a closing bracket follows in the same line.
    let (mut ahead, mut end) = (lexer.clone(), word.range.end);
    while text[end..].trim_start_matches([' ', '\t']).starts_with("/*")
        && let Some(comment) = ahead.next()
    {
        end = comment.range.end;
    }
    if end > word.range.end && text[end..].trim_start_matches([' ', '\t']).starts_with([',', ':', ')', ']', '}']) {
        (word.range.end, *lexer) = (end, ahead);
    }
    word
}
