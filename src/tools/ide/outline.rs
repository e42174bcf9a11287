//! Document symbols: a rules file's declarations with their cases and fields, and a data file's keys.

use lsp_types::{DocumentSymbol, SymbolKind};

use super::positions::Positions;
use crate::language::source::Span;
use crate::language::syntax::ast::{Declaration, Field, Item};
use crate::tools::ide::data_words;
use crate::tools::ide::subject::{FileRole, Subject};

struct Symbol {
    name: Span,
    whole: Span,
    kind: SymbolKind,
    children: Vec<Symbol>,
}

pub(crate) fn symbols(subject: &Subject) -> Option<Vec<DocumentSymbol>> {
    let symbols: Vec<Symbol> = match &subject.role {
        FileRole::Rules(model) => {
            let file = model.file(&subject.source)?;
            let sheet = file.header.iter().filter_map(|header| Some(leaf(header.sheet.as_ref()?, SymbolKind::MODULE)));
            sheet.chain(file.declarations.iter().filter_map(declared)).collect()
        }
        _ => outer_keys(subject),
    };
    Some(symbols.iter().map(|symbol| symbol.placed(subject.positions())).collect())
}

fn declared(declaration: &Declaration) -> Option<Symbol> {
    let of_fields = |fields: &[Field]| fields.iter().map(|field| leaf(&field.name, SymbolKind::FIELD)).collect();
    let (name, kind, children) = match &declaration.item {
        Item::Enum { name, cases } => {
            (name, SymbolKind::ENUM, cases.iter().map(|case| leaf(&case.name, SymbolKind::ENUM_MEMBER)).collect())
        }
        Item::Record { name, fields } => (name, SymbolKind::STRUCT, of_fields(fields)),
        Item::Table { name, fields, .. } => (name, SymbolKind::ENUM, of_fields(fields)),
        Item::Rows { name, .. } => (name, SymbolKind::ENUM, Vec::new()),
        Item::Constant { name, .. } => (name, SymbolKind::CONSTANT, Vec::new()),
        Item::Input { name, .. } => (name, SymbolKind::PROPERTY, Vec::new()),
        Item::Formula(formula) if formula.parameters.is_some() => (&formula.name, SymbolKind::FUNCTION, Vec::new()),
        Item::Formula(formula) => (&formula.name, SymbolKind::VARIABLE, Vec::new()),
        Item::Header(_)
        | Item::Use { .. }
        | Item::Require { .. }
        | Item::Warn { .. }
        | Item::Test { .. }
        | Item::Hint { .. } => return None,
    };
    Some(Symbol { name: name.clone(), whole: declaration.span.clone(), kind, children })
}

/// An instance's inputs, or a table's rows.
fn outer_keys(subject: &Subject) -> Vec<Symbol> {
    let kind =
        if matches!(subject.role, FileRole::Instance(_)) { SymbolKind::PROPERTY } else { SymbolKind::ENUM_MEMBER };
    let words = data_words::words(subject, &subject.source);
    let outermost = words.iter().filter_map(|word| word.key_in).min();
    words
        .iter()
        .filter(|word| word.key_in.is_some() && word.key_in == outermost)
        .map(|word| leaf(&word.span, kind))
        .collect()
}

fn leaf(name: &Span, kind: SymbolKind) -> Symbol {
    Symbol { name: name.clone(), whole: name.clone(), kind, children: Vec::new() }
}

#[expect(deprecated, reason = "the field `deprecated` must be given")]
impl Symbol {
    fn placed(&self, positions: &Positions) -> DocumentSymbol {
        DocumentSymbol {
            name: self.name.text().to_owned(),
            kind: self.kind,
            range: positions.range(self.whole.range()),
            selection_range: positions.range(self.name.range()),
            children: Some(self.children.iter().map(|child| child.placed(positions)).collect()),
            detail: None,
            tags: None,
            deprecated: None,
        }
    }
}
