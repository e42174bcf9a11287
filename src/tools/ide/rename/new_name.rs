//! The names that a symbol cannot take.

use super::symbol::SymbolKind;
use super::{Refusal, Symbol};
use crate::language::check::{BUILT_IN_TYPES, Program, Target, library};
use crate::language::data::Directive;
use crate::language::diagnostic::wording::{brief, folded};
use crate::language::syntax::token::{self, Kind};
use crate::tools::ide::occurrences::{declaration, origin, targets};

/// Refuses what is no name of the symbol's kind, and what the language or RON has a meaning for.
pub(crate) fn refuse_spelling(symbol: &Symbol, new: &str) -> Result<(), Refusal> {
    let is_capitalised = matches!(symbol.kind, SymbolKind::Sheet | SymbolKind::Type | SymbolKind::Case);
    let whole_token = token::scan(new).next().filter(|token| token.range == (0..new.len()));
    let problem = match (whole_token.map(|token| token.kind), is_capitalised) {
        (Some(Kind::Keyword), _) => "is a keyword",
        (Some(Kind::Name), true) => "must start with a capital, as types and cases do",
        (Some(Kind::Capitalised), false) => "must start with a small letter, as values and fields do",
        (Some(Kind::Name | Kind::Capitalised), _) if is_built_in(symbol.kind, new) => "is a built-in name",
        (Some(Kind::Name | Kind::Capitalised), _) => return Ok(()),
        _ => "is not a name: start with a letter, and use only letters, digits and `_`",
    };
    Err(Refusal(format!("`{}` {problem}", brief(new, 60))))
}

fn is_built_in(kind: SymbolKind, name: &str) -> bool {
    let is_of_formulas = matches!(name, "_" | "base") || library::find(name).is_some();
    let is_of_data = ["none", "some", "null", "erratum"].iter().any(|word| name.eq_ignore_ascii_case(word));
    match kind {
        SymbolKind::Value => is_of_formulas || Directive::named(name).is_some(),
        SymbolKind::Local => is_of_formulas,
        SymbolKind::Sheet | SymbolKind::Type => is_of_data || BUILT_IN_TYPES.contains(&name),
        SymbolKind::Case => is_of_data,
        SymbolKind::Field => false,
    }
}

/// Refuses a name that one of the symbol's neighbours has in this sheet. Data ignores letter case and `_`, so this does.
pub(crate) fn refuse_clash(program: &Program, symbol: &Symbol, new: &str) -> Result<(), Refusal> {
    let Some(own) = targets(program).find(|&target| symbol.is_target(program, target)) else { return Ok(()) };
    let is_neighbour = |other: Target| match (own, other) {
        (Target::Rule(_), Target::Rule(_)) | (Target::Type(_), Target::Type(_)) => true,
        (Target::Case(ours, _), Target::Case(theirs, _)) | (Target::Field(ours, _), Target::Field(theirs, _)) => {
            ours == theirs
        }
        _ => false,
    };
    let wanted = folded(new);
    for other in targets(program).filter(|&other| is_neighbour(other) && !symbol.is_target(program, other)) {
        if let (Some((_, name)), Some(place)) = (origin(program, other), declaration(program, other))
            && folded(name) == wanted
            && name.starts_with('_') == new.starts_with('_')
        {
            return Err(Refusal(format!("there is already a `{name}`, at {place}")));
        }
    }
    Ok(())
}
