//! Builds the tree of a RON text, in one pass. It stops at the first mistake, unless that is a slip.
//!
//! Invariant: it recurses no deeper than the nesting limit.

use std::ops::Range;

use super::literal;
use super::node::{Node, Shape};
use super::syntax_error::{self, Expected, Slip};
use super::token::{Lexer, Token, TokenKind};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, pasted, too_deep};
use crate::language::limits::NESTING;
use crate::language::source::{Source, Span};
use crate::language::value::{Dice, Num};

/// Parses a file. A slip is reported, but does not stop the reading.
pub(crate) fn parse(source: &Source, errors: &mut Errors) -> Option<Node> {
    let (node, slips) = errors.take(Parser::document(&source.whole()))?;
    for slip in slips {
        errors.push_with(|| syntax_error::slip(source, slip));
    }
    Some(node)
}

/// Parses a value from a command line, where a shell would have eaten the quotes around a fraction or dice.
pub(crate) fn parse_setting(span: &Span) -> Result<Node> {
    let (node, _slips) = Parser::document(span).map_err(|error| syntax_error::in_setting(error, span))?;
    Ok(node)
}

type Parsed<T> = std::result::Result<T, Diagnostic>;

struct Parser<'a> {
    source: &'a Source,
    /// Up to the end of what is parsed.
    text: &'a str,
    lexer: Lexer<'a>,
    /// The next token. At the end of the text it is empty.
    token: Token,
    previous_end: usize,
    depth: usize,
    slips: Vec<Slip>,
}

impl Parser<'_> {
    fn document(span: &Span) -> Parsed<(Node, Vec<Slip>)> {
        let (source, range) = (span.source(), span.range());
        let mut parser = Parser {
            source,
            text: &source.text()[..range.end],
            lexer: Lexer::new(source.text(), range.clone()),
            token: Token { kind: TokenKind::Unreadable, range: range.start..range.start },
            previous_end: range.start,
            depth: 0,
            slips: Vec::new(),
        };
        parser.advance();
        while parser.written() == "#" {
            parser.attribute()?;
        }
        if parser.token.range.is_empty() {
            return Err(syntax_error::empty(span));
        }
        let node = parser.value()?;
        if !parser.token.range.is_empty() {
            return Err(parser.mistake(Expected::End));
        }
        Ok((node, parser.slips))
    }

    /// Passes over one such as `#![enable(implicit_some)]`.
    fn attribute(&mut self) -> Parsed<()> {
        let mut ahead = self.lexer.clone().filter(|token| token.kind != TokenKind::Comment);
        let mut next_is = |sign: &str| ahead.next().is_some_and(|token| self.text[token.range] == *sign);
        if !next_is("!") || !next_is("[") {
            return Err(self.mistake(Expected::Value));
        }
        while !self.eat(b']') {
            if self.token.range.is_empty() {
                return Err(self.mistake(Expected::Comma));
            }
            self.advance();
        }
        Ok(())
    }

    fn value(&mut self) -> Parsed<Node> {
        let start = self.token.range.start;
        let shape = match self.token.kind {
            TokenKind::Name => return self.named(),
            TokenKind::Number => self.number()?,
            TokenKind::Text => self.text()?,
            TokenKind::Punctuation(b'(') => self.round_brackets()?,
            TokenKind::Punctuation(b'[') => Shape::List(self.items(b']', Self::value)?),
            TokenKind::Punctuation(b'{') => Shape::Map(self.items(b'}', Self::entry)?),
            TokenKind::Bytes => return Err(syntax_error::bytes(&self.source.span(self.token.range.clone()))),
            TokenKind::Punctuation(_) | TokenKind::Comment | TokenKind::Unreadable => {
                return Err(self.mistake(Expected::Value));
            }
        };
        Ok(Node { span: self.source.span(start..self.previous_end), name: None, shape })
    }

    /// `Name`, `Name(a, b)` or `Name(field: a)`. `Some(a)` is just `a`.
    fn named(&mut self) -> Parsed<Node> {
        let (start, is_some) = (self.token.range.start, self.written() == "Some");
        let name = self.name();
        let shape = if self.token.kind == TokenKind::Punctuation(b'(') { self.round_brackets()? } else { Shape::Bare };
        let span = self.source.span(start..self.previous_end);
        match shape {
            Shape::Tuple(parts) if is_some && parts.len() == 1 => Ok(parts.into_vec().remove(0)),
            Shape::Tuple(_) | Shape::Fields(_) if is_some => Err(syntax_error::not_one_in_some(&name)),
            shape => Ok(Node { span, name: Some(name), shape }),
        }
    }

    fn name(&mut self) -> Span {
        let prefix = if self.written().starts_with("r#") { "r#".len() } else { 0 };
        let name = self.source.span(self.token.range.start + prefix..self.token.range.end);
        self.advance();
        name
    }

    fn number(&mut self) -> Parsed<Shape> {
        let Range { start, end } = self.token.range;
        if let Some(length) = needs_quotes(&self.text[start..], end - start) {
            self.slips.push(Slip::Unquoted(start..start + length));
            self.token.range.end = start + length;
            self.lexer = Lexer::new(self.text, start + length..self.text.len());
        } else if let Some(error) = pasted::thousands(Code::DataSyntax, self.source, &self.token.range) {
            return Err(error);
        }
        self.advance();
        Ok(Shape::Number)
    }

    fn text(&mut self) -> Parsed<Shape> {
        let start = self.token.range.start;
        let text = literal::text(self.written())
            .map_err(|at| syntax_error::unknown_escape(&self.source.span(start + at.start..start + at.end)))?;
        self.advance();
        Ok(Shape::Text(text.into()))
    }

    fn round_brackets(&mut self) -> Parsed<Shape> {
        let mut ahead = self.lexer.clone().map(|token| token.kind).filter(|kind| *kind != TokenKind::Comment);
        if ahead.next() == Some(TokenKind::Name) && ahead.next() == Some(TokenKind::Punctuation(b':')) {
            self.items(b')', Self::field).map(Shape::Fields)
        } else {
            self.items(b')', Self::value).map(Shape::Tuple)
        }
    }

    fn field(&mut self) -> Parsed<(Span, Node)> {
        if self.token.kind != TokenKind::Name {
            return Err(self.mistake(Expected::Field));
        }
        Ok((self.name(), self.value_after_colon()?))
    }

    fn entry(&mut self) -> Parsed<(Node, Node)> {
        Ok((self.value()?, self.value_after_colon()?))
    }

    fn value_after_colon(&mut self) -> Parsed<Node> {
        if self.eat(b':') { self.value() } else { Err(self.mistake(Expected::Colon)) }
    }

    /// What lies between the opening bracket, which is the next token, and `closer`.
    fn items<T>(&mut self, closer: u8, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Box<[T]>> {
        if self.depth == NESTING {
            return Err(too_deep(&self.source.span(self.token.range.clone())).help("flatten the data"));
        }
        self.depth += 1;
        self.advance();
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.eat(b',') && self.token.kind != TokenKind::Punctuation(closer) {
                self.go_on_without_comma()?;
            }
        }
        self.depth -= 1;
        Ok(items.into())
    }

    /// The end of a line plainly ends a value.
    fn go_on_without_comma(&mut self) -> Parsed<()> {
        let is_word = matches!(self.token.kind, TokenKind::Name | TokenKind::Number | TokenKind::Text);
        if !is_word || !self.text[self.previous_end..self.token.range.start].contains('\n') {
            return Err(self.mistake(Expected::Comma));
        }
        self.slips.push(Slip::MissingComma(self.previous_end));
        Ok(())
    }

    fn written(&self) -> &str {
        &self.text[self.token.range.clone()]
    }

    fn eat(&mut self, sign: u8) -> bool {
        let is_next = self.token.kind == TokenKind::Punctuation(sign);
        if is_next {
            self.advance();
        }
        is_next
    }

    fn advance(&mut self) {
        self.previous_end = self.token.range.end;
        let end = Token { kind: TokenKind::Unreadable, range: self.text.len()..self.text.len() };
        self.token = self.lexer.find(|token| token.kind != TokenKind::Comment).unwrap_or(end);
    }

    #[cold]
    fn mistake(&self, expected: Expected) -> Diagnostic {
        let found = self.source.span(self.token.range.clone());
        // A zero byte anywhere shows that the whole file is in another encoding.
        let suspect = self.text.find('\0').map_or_else(|| found.clone(), |at| self.source.span(at..at + 1));
        pasted::character(&suspect).unwrap_or_else(|| syntax_error::explain(expected, &found))
    }
}

/// The length of a bare `1/8` or `2d6 + 1` at the start of `text`, whose first token is a number of `number` bytes.
fn needs_quotes(text: &str, number: usize) -> Option<usize> {
    let is_part = |byte: &u8| b"0123456789dD/+- khlKHL!%fF".contains(byte);
    let length = text.bytes().take(80).take_while(is_part).count();
    if length <= number {
        return None;
    }
    let bare = text[..length].split("//").next()?.trim_end_matches([' ', '/']);
    let is_fraction = bare.contains('/') && Num::parse(bare).is_some();
    let is_dice = bare.contains(['d', 'D']) && Dice::parse(bare).is_some();
    (is_fraction || is_dice).then_some(bare.len())
}
