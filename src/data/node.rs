//! RON as a tree that keeps names and places, and nothing of the parser's own.

use std::borrow::Cow;
use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, TupleElement};

use super::{screen, syntax_error};
use crate::diagnostic::{Diagnostic, Errors, Result};
use crate::source::{Source, Span};

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) span: Span,
    /// The `Name` of `Name`, `Name(a, b)` or `Name(field: a)`.
    pub(crate) name: Option<Span>,
    pub(crate) shape: Shape,
}

#[derive(Debug)]
pub(crate) enum Shape {
    /// A name alone, such as `None` or `true`.
    Bare,
    /// Its digits are its span.
    Number,
    Text(String),
    List(Vec<Node>),
    Tuple(Vec<Node>),
    Map(Vec<(Node, Node)>),
    Fields(Vec<(Span, Node)>),
}

impl Node {
    /// Text as the user typed it, without quotes.
    pub(crate) fn unquoted(span: &Span) -> Self {
        Self { span: span.clone(), name: None, shape: Shape::Text(span.text().to_owned()) }
    }

    /// The word that a name or a string spells.
    pub(crate) fn word(&self) -> Option<&str> {
        match &self.shape {
            Shape::Text(text) => Some(text),
            _ => self.name.as_ref().map(Span::text),
        }
    }

    /// The fields of `(a: 1)`, `Name(a: 1)`, `{"a": 1}` or `()`.
    pub(crate) fn fields(&self) -> Option<Vec<(&Span, &str, &Node)>> {
        match &self.shape {
            Shape::Fields(fields) => Some(fields.iter().map(|(name, value)| (name, name.text(), value)).collect()),
            Shape::Map(entries) => entries.iter().map(|(key, value)| Some((&key.span, key.word()?, value))).collect(),
            Shape::Tuple(parts) if parts.is_empty() => Some(Vec::new()),
            _ => None,
        }
    }

    /// The name, or else the opening bracket: a short place that stands for the whole.
    pub(crate) fn head(&self) -> Span {
        let start = self.span.range().start;
        self.name.clone().unwrap_or_else(|| self.span.source().span(start..start + 1))
    }
}

/// Parses a file. A fraction or dice without quotes is reported, but does not stop the reading.
pub(crate) fn parse(source: &Source, errors: &mut Errors) -> Option<Node> {
    let (node, unquoted) = errors.take(parse_range(source, source.whole().range()))?;
    for span in unquoted.into_iter().map(|range| source.span(range)) {
        let (what, quoted) =
            (if span.text().contains('/') { "a fraction needs" } else { "dice need" }, format!("\"{}\"", span.text()));
        let error = Diagnostic::new("needs_quotes", format!("{what} quotes in a data file")).label(&span, "no quotes");
        errors.push(error.help(format!("write `{quoted}`")).fix(&span, quoted));
    }
    Some(node)
}

/// Parses a value from a command line, where a shell would have eaten the quotes around a fraction or dice.
pub(crate) fn parse_setting(span: &Span) -> Result<Node> {
    Ok(parse_range(span.source(), span.range())?.0)
}

fn parse_range(source: &Source, range: Range<usize>) -> Result<(Node, Vec<Range<usize>>), Diagnostic> {
    let unquoted = screen::screen(source, range.clone())?;
    let mut text = Cow::Borrowed(&source.text()[range.clone()]);
    // The parser sees a number of the same length. A number's node keeps only its place, so the real text is what is read.
    for bare in &unquoted {
        text.to_mut().replace_range(bare.start - range.start..bare.end - range.start, &"1".repeat(bare.len()));
    }
    let builder = Builder { source, offset: range.start };
    let document =
        ron2::ast::parse_document(&text).map_err(|error| syntax_error::explain(&error, &builder.span(error.span())))?;
    let value = document.value.ok_or_else(|| syntax_error::empty(&source.span(range)))?;
    Ok((builder.node(value)?, unquoted))
}

struct Builder<'a> {
    source: &'a Source,
    offset: usize,
}

impl Builder<'_> {
    fn span(&self, span: &ron2::error::Span) -> Span {
        self.source.span(self.offset + span.start_offset..self.offset + span.end_offset)
    }

    fn name(&self, span: &ron2::error::Span) -> Span {
        let span = self.span(span);
        let raw = if span.text().starts_with("r#") { 2 } else { 0 };
        self.source.span(span.range().start + raw..span.range().end)
    }

    fn node(&self, expr: Expr<'_>) -> Result<Node, Diagnostic> {
        let span = self.span(expr.span());
        let (name, shape) = match expr {
            Expr::Option(option) => match option.value {
                Some(some) => return self.node(some.expr),
                None => (Some(span.clone()), Shape::Bare),
            },
            Expr::Bool(_) => (Some(span.clone()), Shape::Bare),
            Expr::Unit(_) => (None, Shape::Tuple(Vec::new())),
            Expr::Number(_) => (None, Shape::Number),
            Expr::Char(character) => (None, Shape::Text(character.value.into())),
            // Text that runs over lines must not depend on how the file ends them.
            Expr::String(text) if text.raw.contains('\r') => (None, Shape::Text(text.value.replace("\r\n", "\n"))),
            Expr::String(text) => (None, Shape::Text(text.value)),
            Expr::Seq(list) => {
                (None, Shape::List(list.items.into_iter().map(|item| self.node(item.expr)).collect::<Result<_, _>>()?))
            }
            Expr::Map(map) => (
                None,
                Shape::Map(
                    map.entries
                        .into_iter()
                        .map(|entry| Ok((self.node(entry.key)?, self.node(entry.value)?)))
                        .collect::<Result<_, Diagnostic>>()?,
                ),
            ),
            Expr::Tuple(tuple) => (None, self.tuple(tuple.elements)?),
            Expr::AnonStruct(record) => (None, self.fields(record.fields)?),
            Expr::Struct(named) => (Some(self.name(&named.name.span)), self.body(named.body)?),
            Expr::Error(broken) => return Err(syntax_error::explain(&broken.error, &span)),
            Expr::Byte(_) | Expr::Bytes(_) => {
                return Err(Diagnostic::new("data_syntax", "no input holds bytes")
                    .label(&span, "bytes")
                    .help("remove the `b`"));
            }
        };
        Ok(Node { span, name, shape })
    }

    fn body(&self, body: Option<StructBody<'_>>) -> Result<Shape, Diagnostic> {
        match body {
            None => Ok(Shape::Bare),
            Some(StructBody::Tuple(tuple)) => self.tuple(tuple.elements),
            Some(StructBody::Fields(record)) => self.fields(record.fields),
        }
    }

    fn tuple(&self, elements: Vec<TupleElement<'_>>) -> Result<Shape, Diagnostic> {
        elements.into_iter().map(|element| self.node(element.expr)).collect::<Result<_, _>>().map(Shape::Tuple)
    }

    fn fields(&self, fields: Vec<StructField<'_>>) -> Result<Shape, Diagnostic> {
        fields
            .into_iter()
            .map(|field| Ok((self.name(&field.name.span), self.node(field.value)?)))
            .collect::<Result<_, _>>()
            .map(Shape::Fields)
    }
}
