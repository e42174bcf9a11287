//! Semantic tokens. Rules get them for everything, so an editor needs no grammar; data gets them for its names.

use std::collections::HashSet;
use std::ops::Range;

use lsp_types::{Position, SemanticToken, SemanticTokens, SemanticTokensLegend};

use crate::language::check::{BUILT_IN_TYPES, LocalId, Program, Role, Target};
use crate::language::syntax::token::{self, Token};
use crate::language::value;
use crate::tools::ide::occurrences::{Meaning, Occurrence};
use crate::tools::ide::subject::{FileRole, Subject};

const TYPES: [&str; 14] = [
    "comment",
    "keyword",
    "number",
    "operator",
    "string",
    "namespace",
    "type",
    "enum",
    "struct",
    "enumMember",
    "property",
    "function",
    "parameter",
    "variable",
];
const MODIFIERS: [&str; 3] = ["declaration", "defaultLibrary", "documentation"];

/// One of [`TYPES`], and perhaps one of [`MODIFIERS`].
type Style = (&'static str, Option<&'static str>);

#[cfg_attr(not(feature = "lsp"), allow(dead_code))]
pub(crate) fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.map(Into::into).into(),
        token_modifiers: MODIFIERS.map(Into::into).into(),
    }
}

pub(crate) fn tokens(subject: &Subject) -> Option<SemanticTokens> {
    let (program, text) = (subject.model()?.program(), subject.source.text());
    let parameters = program.rules.iter().flat_map(|rule| &rule.parameters).map(|parameter| parameter.local).collect();
    let style = |found: &Occurrence| Some((found.span.range(), of_meaning(program, &parameters, found)?));
    let mut styled: Vec<(Range<usize>, Style)> = subject.occurrences().iter().filter_map(style).collect();
    if matches!(subject.role, FileRole::Rules(_)) {
        styled.extend(token::scan(text).filter_map(|token| Some((token.range.clone(), of_token(text, &token)?))));
    }
    // A name's meaning is listed first, and so wins over its form.
    styled.sort_by_key(|(range, _)| range.start);
    styled.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    let (positions, mut last) = (subject.positions(), Position::default());
    let encode = |(range, (kind, modifier)): (Range<usize>, Style)| {
        let lsp_types::Range { start, end } = positions.range(range);
        let length =
            end.character.checked_sub(start.character).filter(|&length| length > 0 && start.line == end.line)?;
        let before = std::mem::replace(&mut last, start);
        Some(SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - if start.line == before.line { before.character } else { 0 },
            length,
            token_type: TYPES.iter().position(|&other| other == kind)? as u32,
            token_modifiers_bitset: MODIFIERS
                .iter()
                .position(|&other| Some(other) == modifier)
                .map_or(0, |bit| 1 << bit),
        })
    };
    Some(SemanticTokens { result_id: None, data: styled.into_iter().filter_map(encode).collect() })
}

fn of_meaning(program: &Program, parameters: &HashSet<LocalId>, found: &Occurrence) -> Option<Style> {
    let kind = match found.meaning {
        Meaning::Declared(Target::Rule(rule)) => match program[rule].role {
            _ if found.span.text() == "base" && program[rule].name.text() != "base" => "keyword",
            Role::Function => "function",
            Role::Input { .. } => "property",
            _ => "variable",
        },
        Meaning::Declared(Target::Local(local)) if parameters.contains(&local) => "parameter",
        Meaning::Declared(Target::Local(_)) => "variable",
        Meaning::Declared(Target::Type(id)) if program.types[id].kind == value::Kind::Record => "struct",
        Meaning::Declared(Target::Type(_)) => "enum",
        Meaning::Declared(Target::Case(..)) => "enumMember",
        Meaning::Declared(Target::Field(..)) => "property",
        Meaning::Sheet(_) => "namespace",
        Meaning::Library(_) => return Some(("function", Some("defaultLibrary"))),
        Meaning::Path(_) => return None,
    };
    Some((kind, found.declares.then_some("declaration")))
}

fn of_token(text: &str, token: &Token) -> Option<Style> {
    let (word, after) = (token.text(text), &text[token.range.end..]);
    Some(match token.kind {
        token::Kind::Doc => ("comment", Some("documentation")),
        token::Kind::Comment => ("comment", None),
        token::Kind::Keyword => ("keyword", None),
        token::Kind::Name if word == "from" && after.trim_start().starts_with('"') => ("keyword", None),
        // A name that the sheet declares has been styled by its meaning.
        token::Kind::Name if matches!(word, "as" | "fold") || token::UNRESERVED_KEYWORDS.contains(&word) => {
            ("keyword", None)
        }
        token::Kind::Name => ("variable", None),
        token::Kind::Capitalised => ("type", BUILT_IN_TYPES.contains(&word).then_some("defaultLibrary")),
        token::Kind::Number => ("number", None),
        token::Kind::Text | token::Kind::UnclosedText => ("string", None),
        token::Kind::Symbol if "()[]{},:;.".contains(word) => return None,
        token::Kind::Symbol => ("operator", None),
    })
}
