//! Signature help: the parameters of the function or the case whose brackets the cursor is in.

use lsp_types::{Documentation, ParameterInformation, ParameterLabel, Position, SignatureHelp, SignatureInformation};

use super::context::{Context, Open};
use super::describe::{documentation, parameters, signature};
use super::subject::{FileRole, Subject};
use crate::language::check::{GAP, Program, Role, RuleId, Target, library};
use crate::language::source::Source;
use crate::language::value::TypeId;
use crate::language::{data, syntax};

/// A call whose bracket is still open at the cursor.
struct OpenCall {
    name: String,
    commas: usize,
}

struct Callee {
    label: String,
    parameters: Vec<String>,
    documentation: Option<String>,
}

/// With `as_offsets` a parameter is given by its place in the signature, and otherwise by its text.
pub(crate) fn signature_help(subject: &Subject, at: Position, as_offsets: bool) -> Option<SignatureHelp> {
    let (program, offset) = (subject.model()?.program(), subject.positions().offset(at));
    let is_rules = matches!(subject.role, FileRole::Rules(_));
    let calls =
        if is_rules { calls_in_rules(&subject.source, offset)? } else { calls_in_data(&subject.source, offset) };
    let (callee, commas) = calls.iter().rev().find_map(|call| {
        let function = is_rules.then(|| function(program, &subject.source, &call.name)).flatten();
        Some((function.or_else(|| case(program, &call.name))?, call.commas))
    })?;

    let takes_any_number = callee.parameters.last().is_some_and(|last| last == "...");
    let active = if takes_any_number { commas.min(callee.parameters.len() - 1) } else { commas };
    let signature = SignatureInformation {
        parameters: Some(labelled_parameters(&callee, as_offsets)),
        label: callee.label,
        documentation: callee.documentation.map(Documentation::String),
        active_parameter: None,
    };
    Some(SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter: Some(active as u32),
    })
}

/// The innermost last.
fn calls_in_rules(source: &Source, offset: usize) -> Option<Vec<OpenCall>> {
    // With a word at the cursor, a declaration that is not finished reaches that far.
    let (before, after) = source.text().split_at(offset);
    let gapped = Source::new(source.name(), format!("{before}{GAP}{after}"));
    let context = Context::new(&before[syntax::declaration_at(&gapped, offset)?.start..]);
    if !context.in_formula && matches!(context.word_from_start(0), "fn" | "override" | "enum") {
        return None;
    }
    let call = |open: &Open<'_>| match *open {
        Open::Bracket { symbol: "(", after, commas } => {
            let name = if after == "base" { context.word_from_start(1) } else { after };
            Some(OpenCall { name: name.to_owned(), commas })
        }
        _ => None,
    };
    Some(context.open.iter().filter_map(call).collect())
}

fn calls_in_data(source: &Source, offset: usize) -> Vec<OpenCall> {
    let (mut open, mut previous): (Vec<OpenCall>, &str) = (Vec::new(), "");
    for token in data::tokens(source.text(), 0..offset).map(|range| &source.text()[range]) {
        match (token, open.last_mut()) {
            ("(", _) => open.push(OpenCall { name: previous.to_owned(), commas: 0 }),
            ("[" | "{", _) => open.push(OpenCall { name: String::new(), commas: 0 }),
            (")" | "]" | "}", _) => _ = open.pop(),
            (",", Some(innermost)) => innermost.commas += 1,
            _ => {}
        }
        previous = token;
    }
    open
}

/// The sheet's own wins over the library's. Of two private ones, that in this file does.
fn function(program: &Program, file: &Source, name: &str) -> Option<Callee> {
    let is_it = |&rule: &RuleId| program[rule].role == Role::Function && program[rule].name.text() == name;
    let namesakes = (0..program.rules.len()).map(RuleId).filter(is_it);
    if let Some(rule) = namesakes.max_by_key(|&rule| program[rule].name.source().name() == file.name()) {
        return Some(declared(program, Target::Rule(rule)));
    }
    let function = library::find(name)?;
    let inside = function.usage.split_once('(')?.1.strip_suffix(')')?;
    Some(Callee {
        label: function.usage.to_owned(),
        parameters: inside.split(", ").map(str::to_owned).collect(),
        documentation: Some(function.documentation()),
    })
}

fn case(program: &Program, name: &str) -> Option<Callee> {
    program.types.all.iter().enumerate().rev().find_map(|(id, named)| {
        let tag = named.tag(name).filter(|&tag| !named.cases()[tag as usize].payload.is_empty())?;
        Some(declared(program, Target::Case(TypeId(id), tag)))
    })
}

fn declared(program: &Program, target: Target) -> Callee {
    Callee {
        label: signature(program, target),
        parameters: parameters(program, target),
        documentation: documentation(program, target),
    }
}

/// The parameters follow the first `(`, with `, ` between them.
fn labelled_parameters(callee: &Callee, as_offsets: bool) -> Vec<ParameterInformation> {
    let units = |text: &str| text.encode_utf16().count() as u32;
    let mut start = units(callee.label.split_inclusive('(').next().unwrap_or_default());
    let mut labelled = Vec::new();
    for parameter in &callee.parameters {
        let end = start + units(parameter);
        let label = if as_offsets {
            ParameterLabel::LabelOffsets([start, end])
        } else {
            ParameterLabel::Simple(parameter.clone())
        };
        labelled.push(ParameterInformation { label, documentation: None });
        start = end + units(", ");
    }
    labelled
}
