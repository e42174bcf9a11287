//! RON as a tree that keeps names and places.

use crate::language::diagnostic::wording;
use crate::language::source::Span;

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
    Text(Box<str>),
    List(Box<[Node]>),
    Tuple(Box<[Node]>),
    Map(Box<[(Node, Node)]>),
    Fields(Box<[(Span, Node)]>),
}

/// A map's key: written as a value, or as a field's name.
pub(crate) enum Key<'a> {
    Value(&'a Node),
    Field(Node),
}

impl Key<'_> {
    pub(crate) fn node(&self) -> &Node {
        match self {
            Self::Value(node) => node,
            Self::Field(node) => node,
        }
    }
}

impl Node {
    /// Text as the user typed it, without quotes.
    pub(crate) fn unquoted(span: &Span) -> Self {
        Self { span: span.clone(), name: None, shape: Shape::Text(span.text().into()) }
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

    /// The entries of `{key: value}`, or of `(key: value)`, which is how a host's struct arrives.
    pub(crate) fn entries(&self) -> Option<Vec<(Key<'_>, &Node)>> {
        match &self.shape {
            Shape::Map(entries) => Some(entries.iter().map(|(key, value)| (Key::Value(key), value)).collect()),
            Shape::Fields(fields) => {
                Some(fields.iter().map(|(name, value)| (Key::Field(Node::unquoted(name)), value)).collect())
            }
            _ => None,
        }
    }

    /// What a message calls it.
    pub(crate) fn describe(&self) -> String {
        match (&self.shape, &self.name) {
            (Shape::Bare | Shape::Number, _) => format!("`{}`", wording::brief(self.span.text(), 40)),
            (Shape::Text(_), _) => format!("the text {}", wording::brief(self.span.text(), 40)),
            (_, Some(name)) => format!("`{}(...)`", wording::brief(name.text(), 40)),
            (Shape::List(_), _) => "a list".to_owned(),
            (Shape::Map(_), _) => "a map".to_owned(),
            (Shape::Tuple(parts), _) if !parts.is_empty() => "values without names".to_owned(),
            _ => "`(...)`".to_owned(),
        }
    }

    /// The name, or else the opening bracket: a short place that stands for the whole.
    pub(crate) fn head(&self) -> Span {
        let start = self.span.range().start;
        self.name.clone().unwrap_or_else(|| self.span.source().span(start..start + 1))
    }
}
