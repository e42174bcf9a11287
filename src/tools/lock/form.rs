//! The shapes that an expected file is made of, and the error for any other.

use crate::language::data::{Node, Shape};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Span;
use crate::language::value::mistakes::{repeated, unknown_field};

const FORM: &str = r#"an expected file is `Expected(sheet: "Name", cases: [(file: "a.ron", printed: (hp: 11)), (function: "f", rows: [([1], 2)])])`"#;

/// The value of each of `names`, which are the only fields allowed.
pub(super) fn fields<'a, const N: usize>(
    node: &'a Node,
    owner: &str,
    names: [&str; N],
) -> Result<[Option<&'a Node>; N], Diagnostic> {
    let mut found: [Option<(&Span, &Node)>; N] = [None; N];
    for (span, name, value) in node.fields().ok_or_else(|| malformed(node, "named fields"))? {
        let position = names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
            .ok_or_else(|| unknown_field(owner, span, names))?;
        if let Some((first, _)) = found[position].replace((span, value)) {
            return Err(repeated("field", span, first));
        }
    }
    Ok(found.map(|field| field.map(|(_, value)| value)))
}

/// A row's arguments, and its printed value.
pub(super) fn call(row: &Node) -> Result<(&[Node], &Node), Diagnostic> {
    match &row.shape {
        Shape::Tuple(parts) if let [arguments, printed] = &parts[..] => {
            let arguments = list(arguments).map_err(|_| malformed(arguments, "the arguments in `[]`"))?;
            Ok((arguments, printed))
        }
        _ => Err(malformed(row, "a row, `([arguments], printed)`")),
    }
}

pub(super) fn list(node: &Node) -> Result<&[Node], Diagnostic> {
    if let Shape::List(items) = &node.shape { Ok(items) } else { Err(malformed(node, "a list")) }
}

/// The place between a string's quotes.
pub(super) fn quoted(node: &Node) -> Result<Span, Diagnostic> {
    let range = node.span.range();
    match node.shape {
        Shape::Bare => Ok(node.span.clone()),
        Shape::Text(_) if node.span.text().starts_with('"') => {
            Ok(node.span.source().span(range.start + 1..range.end - 1))
        }
        _ => Err(malformed(node, "a name in quotes")),
    }
}

pub(super) fn malformed(node: &Node, wanted: &str) -> Diagnostic {
    Diagnostic::new(Code::BadExpected, format!("expected {wanted}")).label(&node.head(), "here").help(FORM)
}
