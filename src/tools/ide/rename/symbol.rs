//! A declared thing, in a form that is the same in every sheet that can see it.

use super::Refusal;
use super::data::between_quotes;
use crate::language::check::{Program, Target};
use crate::language::diagnostic::wording::folded;
use crate::language::source::{Source, Span};
use crate::language::value::Kind;
use crate::tools::ide::Subject;
use crate::tools::ide::occurrences::{Meaning, declaration, origin, targets};

#[derive(Clone)]
pub(crate) struct Symbol {
    pub(crate) name: String,
    pub(crate) kind: SymbolKind,
    /// The file and the byte at which it is first declared. For a case, those of its type.
    pub(crate) file: Source,
    pub(super) start: usize,
    /// Not so for a row that a project adds to a built-in table.
    pub(super) is_built_in: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SymbolKind {
    /// An input, a `let`, an output or a function.
    Value,
    Local,
    Sheet,
    Type,
    Case,
    Field,
}

/// A place where a symbol's name is written.
pub(crate) struct Usage {
    pub(crate) span: Span,
    pub(crate) symbol: Symbol,
}

impl Symbol {
    pub(super) fn of(program: &Program, target: Target) -> Option<Self> {
        let kind = match target {
            Target::Rule(_) => SymbolKind::Value,
            Target::Local(_) => SymbolKind::Local,
            Target::Type(id) if program.types[id].is_sheet => SymbolKind::Sheet,
            Target::Type(_) => SymbolKind::Type,
            Target::Case(..) => SymbolKind::Case,
            // A member's fields are the inputs and outputs of its sheet.
            Target::Field(id, _) if program.types[id].is_sheet => SymbolKind::Value,
            Target::Field(..) => SymbolKind::Field,
        };
        let (origin, name) = origin(program, target)?;
        let declared = if kind == SymbolKind::Case { declaration(program, target)? } else { origin };
        let is_built_in = declared.source().is_built_in();
        Some(Self {
            name: name.to_owned(),
            kind,
            file: origin.source().clone(),
            start: origin.range().start,
            is_built_in,
        })
    }

    pub(crate) fn is_local(&self) -> bool {
        self.kind == SymbolKind::Local
    }

    pub(crate) fn is_case(&self) -> bool {
        self.kind == SymbolKind::Case
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.key() == other.key()
    }

    fn key(&self) -> (&str, usize, &str) {
        (&self.name, self.start, self.file.name())
    }

    pub(super) fn is_target(&self, program: &Program, target: Target) -> bool {
        origin(program, target)
            .is_some_and(|(origin, name)| self.key() == (name, origin.range().start, origin.source().name()))
    }

    /// Its declarations and uses in the rules of one sheet. A table's row is declared in data, and is not among them.
    pub(crate) fn places_in_rules(&self, program: &Program) -> Vec<Span> {
        let declared = targets(program).filter_map(|target| Some((declaration(program, target)?, target)));
        let declared = declared.filter(|&(_, target)| !is_row(program, target));
        let used = program.references.iter().map(|(span, target)| (span, *target));
        // `base` means a rule, but does not spell it.
        let ours =
            declared.chain(used).filter(|&(span, target)| span.text() == self.name && self.is_target(program, target));
        ours.map(|(span, _)| span.clone()).collect()
    }
}

fn is_row(program: &Program, target: Target) -> bool {
    matches!(target, Target::Case(id, _) if program.types[id].kind == Kind::Table)
}

/// The name at the cursor, if it is one that may be renamed. `in_data` has the usages that a walk of the file found.
pub(crate) fn usage_at(subject: &Subject, offset: usize, in_data: Vec<Usage>) -> Result<Usage, Refusal> {
    let is_here = |usage: &Usage| usage.span.range().start <= offset && offset <= usage.span.range().end;
    let usage = match in_data.into_iter().rfind(is_here) {
        Some(usage) => usage,
        None => occurrence_at(subject, offset)?,
    };
    let Symbol { name, kind, is_built_in, .. } = &usage.symbol;
    match kind {
        _ if folded(usage.span.text()) != folded(name) => Err(nothing_here()),
        SymbolKind::Sheet => Err(is_a_sheet(name)),
        _ if *is_built_in => Err(Refusal::built_in(name)),
        _ => Ok(usage),
    }
}

fn occurrence_at(subject: &Subject, offset: usize) -> Result<Usage, Refusal> {
    let (found, model) = subject.occurrence_at(offset).zip(subject.model()).ok_or_else(nothing_here)?;
    match found.meaning {
        Meaning::Declared(target) => {
            let symbol = Symbol::of(model.program(), target).ok_or_else(nothing_here)?;
            Ok(Usage { span: between_quotes(&found.span), symbol })
        }
        Meaning::Library(function) => Err(Refusal(format!("`{}` is a built-in function", function.name))),
        Meaning::Sheet(_) => Err(is_a_sheet(found.span.text())),
        Meaning::Path(_) => Err(nothing_here()),
    }
}

fn nothing_here() -> Refusal {
    Refusal("there is no value, type, field or case here to rename".to_owned())
}

fn is_a_sheet(name: &str) -> Refusal {
    Refusal(format!("`{name}` is a sheet, and only values, types, fields and cases can be renamed"))
}
