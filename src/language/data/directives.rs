//! `extends`, `with` and `without`: what a data file says about other files. An input of the same name wins over each.

use super::ron::{Node, Shape};
use crate::language::check::Program;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Span;
use crate::language::value::mistakes::repeated;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Directive {
    Extends,
    With,
    Without,
}

/// A file's name or a path, with its place.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub(crate) text: String,
    pub(crate) span: Span,
}

impl Mention {
    /// `None` unless the node is a text or a bare word.
    pub(crate) fn of(node: &Node) -> Option<Self> {
        let text = node.word().filter(|_| matches!(node.shape, Shape::Text(_) | Shape::Bare))?;
        Some(Self { text: text.trim().to_owned(), span: node.span.clone() })
    }
}

impl Directive {
    pub(crate) const ALL: [Self; 3] = [Self::Extends, Self::With, Self::Without];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Extends => "extends",
            Self::With => "with",
            Self::Without => "without",
        }
    }

    pub(crate) fn named(field: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|directive| field.eq_ignore_ascii_case(directive.name()))
    }

    pub(crate) fn is_an_input_of(self, program: &Program) -> bool {
        program.inputs.find_as_typed(self.name()).is_some()
    }

    /// Whether the data has a field of this name, whatever that means there.
    pub(crate) fn is_in(self, data: &Node) -> bool {
        self.fields_in(data).next().is_some()
    }

    /// What the data lists under this name. `extends` lists at most one file.
    pub(crate) fn mentions(self, data: &Node) -> Result<Vec<Mention>, Diagnostic> {
        let mut fields = self.fields_in(data);
        let Some((name, value)) = fields.next() else { return Ok(Vec::new()) };
        if let Some((second, _)) = fields.next() {
            return Err(repeated("field", second, name));
        }
        let items = match &value.shape {
            Shape::List(items) if self != Self::Extends => items,
            Shape::Bare if value.word().is_some_and(|word| word == "None" || word == "null") => &[][..],
            _ => std::slice::from_ref(value),
        };
        items.iter().map(|item| Mention::of(item).ok_or_else(|| self.malformed(item))).collect()
    }

    fn fields_in(self, data: &Node) -> impl Iterator<Item = (&Span, &Node)> {
        let fields = data.fields().unwrap_or_default().into_iter();
        fields.filter(move |(_, name, _)| Self::named(name) == Some(self)).map(|(span, _, value)| (span, value))
    }

    fn malformed(self, found: &Node) -> Diagnostic {
        let (wanted, example) = match self {
            Self::Extends => ("the name of one file", "\"parent.ron\""),
            Self::With => ("the name of a house rule", "[\"first.rules\", \"second.rules\"]"),
            Self::Without => ("a path", "[\"input\", \"map.Key\", \"list[Name]\"]"),
        };
        Diagnostic::new(Code::TypeMismatch, format!("expected {wanted}, found {}", found.describe()))
            .label(&found.span, "no name")
            .help(format!("write `{}: {example}`", self.name()))
    }
}
