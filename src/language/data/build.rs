//! Has ron2 parse a few tokens, and builds a node that points back into their source.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, TupleElement};

use super::{Node, Shape, syntax_error};
use crate::language::diagnostic::Diagnostic;
use crate::language::source::{Source, Span};

type Built<T> = Result<T, Diagnostic>;

pub(super) struct Token {
    /// Empty for a comma that the source lacks.
    pub(super) range: Range<usize>,
    /// A value that has been read already. The parser sees a digit in its place.
    pub(super) node: Option<Box<Node>>,
}

impl Token {
    pub(super) fn at(range: Range<usize>) -> Self {
        Self { range, node: None }
    }

    pub(super) fn of(node: Node) -> Self {
        Self { range: node.span.range(), node: Some(node.into()) }
    }
}

/// The value of `tokens` and then `closer`, whose place in the source is `end`.
pub(super) fn parse(source: &Source, tokens: &mut [Token], closer: &str, end: usize) -> Built<Option<Node>> {
    let (text, places) = Places::lay_out(source, tokens, closer, end);
    let document =
        ron2::ast::parse_document(&text).map_err(|error| syntax_error::explain(&error, &places.span(error.span())))?;
    let mut builder = Builder { places, tokens };
    document.value.map(|value| builder.node(value)).transpose()
}

/// The first mistake in `tokens`, other than that they stop short.
pub(super) fn error_in(source: &Source, tokens: &[Token]) -> Option<Diagnostic> {
    let (text, places) = Places::lay_out(source, tokens, "", tokens.last()?.range.end);
    let error = ron2::ast::parse_document(&text).err().filter(|error| error.span().start_offset < text.len())?;
    Some(syntax_error::explain(&error, &places.span(error.span())))
}

struct Places<'a> {
    source: &'a Source,
    /// Where each token is in the text that the parser sees, and in the source.
    tokens: Vec<[Range<usize>; 2]>,
    end: usize,
}

impl<'a> Places<'a> {
    fn lay_out(source: &'a Source, tokens: &[Token], closer: &str, end: usize) -> (String, Self) {
        let (mut text, mut places) = (String::with_capacity(8 * tokens.len()), Vec::with_capacity(tokens.len()));
        let mut after_word = false;
        for Token { range, node } in tokens {
            let written = match &source.text()[range.clone()] {
                _ if node.is_some() => "0",
                "" => ",",
                // RON keeps these for floats, which no value here can be. Any name as long will do.
                "inf" | "NaN" => "any",
                written => written,
            };
            let is_word = !matches!(written, "(" | ")" | "[" | "]" | "{" | "}" | "," | ":");
            text.push_str(if is_word && after_word { " " } else { "" });
            places.push([text.len()..text.len() + written.len(), range.clone()]);
            text.push_str(written);
            after_word = is_word;
        }
        (text + closer, Self { source, tokens: places, end })
    }

    /// The position of the first token that ends after `offset`.
    fn token(&self, offset: usize) -> usize {
        self.tokens.partition_point(|[seen, _]| seen.end <= offset)
    }

    fn span(&self, span: &ron2::error::Span) -> Span {
        let start = self.tokens.get(self.token(span.start_offset));
        let start = start.map_or(self.end, |[seen, real]| real.start + span.start_offset.saturating_sub(seen.start));
        let end = self.tokens.get(self.token(span.end_offset.saturating_sub(1)));
        let end = end.map_or(self.end, |[seen, real]| real.end.saturating_sub(seen.end - span.end_offset));
        self.source.span(start..end)
    }

    fn name(&self, span: &ron2::error::Span) -> Span {
        let span = self.span(span);
        if span.text().starts_with("r#") { self.source.span(span.range().start + 2..span.range().end) } else { span }
    }
}

struct Builder<'a> {
    places: Places<'a>,
    tokens: &'a mut [Token],
}

impl Builder<'_> {
    fn node(&mut self, expr: Expr<'_>) -> Built<Node> {
        let span = self.places.span(expr.span());
        let (name, shape) = match expr {
            Expr::Option(option) => match option.value {
                Some(some) => return self.node(some.expr),
                None => (Some(span.clone()), Shape::Bare),
            },
            Expr::Bool(_) => (Some(span.clone()), Shape::Bare),
            Expr::Unit(_) => (None, Shape::Tuple(Vec::new())),
            Expr::Number(number) => match self.tokens[self.places.token(number.span.start_offset)].node.take() {
                Some(earlier) => return Ok(*earlier),
                None => (None, Shape::Number),
            },
            Expr::Char(character) => (None, Shape::Text(character.value.into())),
            // Text that runs over lines must not depend on how the file ends them.
            Expr::String(text) if text.raw.contains('\r') => (None, Shape::Text(text.value.replace("\r\n", "\n"))),
            Expr::String(text) => (None, Shape::Text(text.value)),
            Expr::Seq(list) => (None, Shape::List(each(list.items, |item| self.node(item.expr))?)),
            Expr::Map(map) => {
                (None, Shape::Map(each(map.entries, |entry| Ok((self.node(entry.key)?, self.node(entry.value)?)))?))
            }
            Expr::Tuple(tuple) => (None, self.tuple(tuple.elements)?),
            Expr::AnonStruct(record) => (None, self.fields(record.fields)?),
            Expr::Struct(named) => (Some(self.places.name(&named.name.span)), self.body(named.body)?),
            Expr::Error(broken) => return Err(syntax_error::explain(&broken.error, &span)),
            Expr::Byte(_) | Expr::Bytes(_) => return Err(syntax_error::bytes(&span)),
        };
        Ok(Node { span, name, shape })
    }

    fn body(&mut self, body: Option<StructBody<'_>>) -> Built<Shape> {
        match body {
            None => Ok(Shape::Bare),
            Some(StructBody::Tuple(tuple)) => self.tuple(tuple.elements),
            Some(StructBody::Fields(record)) => self.fields(record.fields),
        }
    }

    fn tuple(&mut self, elements: Vec<TupleElement<'_>>) -> Built<Shape> {
        each(elements, |element| self.node(element.expr)).map(Shape::Tuple)
    }

    fn fields(&mut self, fields: Vec<StructField<'_>>) -> Built<Shape> {
        each(fields, |field| Ok((self.places.name(&field.name.span), self.node(field.value)?))).map(Shape::Fields)
    }
}

/// `collect` would reuse the parser's far larger allocation.
fn each<T, U>(items: Vec<T>, mut build: impl FnMut(T) -> Built<U>) -> Built<Vec<U>> {
    let mut built = Vec::with_capacity(items.len());
    for item in items {
        built.push(build(item)?);
    }
    Ok(built)
}
