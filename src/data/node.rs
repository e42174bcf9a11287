//! RON as a tree that keeps names and places, and nothing of the parser's own.

use super::{pieces, syntax_error};
use crate::diagnostic::{Errors, Result};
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

/// Parses a file. A slip is reported, but does not stop the reading.
pub(crate) fn parse(source: &Source, errors: &mut Errors) -> Option<Node> {
    // To the parser, a comment goes on past an old Mac's line ending.
    let mended = source.text().contains('\r') && !source.text().contains('\n');
    let mended = mended.then(|| Source::new(source.name(), source.text().replace('\r', "\n")));
    let source = mended.as_ref().unwrap_or(source);
    let (node, slips) = errors.take(pieces::parse(source, source.whole().range()))?;
    for slip in slips {
        errors.push_with(|| syntax_error::slip(source, slip));
    }
    Some(node)
}

/// Parses a value from a command line, where a shell would have eaten the quotes around a fraction or dice.
pub(crate) fn parse_setting(span: &Span) -> Result<Node> {
    Ok(pieces::parse(span.source(), span.range()).map_err(|error| syntax_error::in_setting(error, span))?.0)
}
