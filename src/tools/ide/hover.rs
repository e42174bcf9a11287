//! Hover: a name's plain sum, its type, its `///` comment, and its value for the sample.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use super::describe::{documentation, signature};
use crate::language::check::{Fills, Program, Role, RuleId, Target};
use crate::language::diagnostic::wording;
use crate::language::syntax::ast::doc_text;
use crate::language::value::{self, Type, TypeId, Value};
use crate::tools::explain;
use crate::tools::ide::occurrences::Meaning;
use crate::tools::ide::subject::{FileRole, Sample, Subject};

/// The most of one value that is shown, and the most lines.
const VALUE_BYTES: usize = 1000;
const LINES: usize = 50;

enum Block {
    Code(String),
    Prose(String),
}

pub(crate) fn hover(mut subject: Subject, sample: Option<Sample>, at: Position, as_markdown: bool) -> Option<Hover> {
    let offset = subject.positions().offset(at);
    // A name must mean what it means to the sample, whose sheet may override it.
    if let (FileRole::Rules(model), Some(sample)) = (&mut subject.role, &sample) {
        *model = sample.model.clone();
    }
    let (found, program) = (subject.occurrence_at(offset)?, subject.model()?.program());
    let sum = match (&found.meaning, &sample) {
        (Meaning::Declared(Target::Rule(rule)), Some(sample)) if program[*rule].role != Role::Function => {
            sample.instance().and_then(|instance| explain::labelled_sum(&instance, *rule))
        }
        _ => None,
    };
    let (heading, doc, rest) = match &found.meaning {
        Meaning::Declared(target) => {
            let rest = match *target {
                Target::Rule(rule) => sample.map(|sample| value_of(&sample, rule)).unwrap_or_default(),
                Target::Case(id, tag) => lines(cells(&subject, id, tag)),
                Target::Type(id) => lines(members(program, id)),
                Target::Local(_) | Target::Field(..) => Vec::new(),
            };
            (signature(program, *target), documentation(program, *target), rest)
        }
        Meaning::Library(function) => (function.usage.to_owned(), Some(function.documentation()), Vec::new()),
        Meaning::Sheet(header) => {
            let outputs = sample.and_then(|sample| outputs(&sample)).unwrap_or_default();
            (header.span.text().trim().to_owned(), header.doc.as_ref().map(doc_text), outputs)
        }
        Meaning::Path(_) => return None,
    };
    let sum = sum.map(|sum| Block::Prose(sum.to_string()));
    let blocks = sum.into_iter().chain([Block::Code(heading)]).chain(doc.map(Block::Prose)).chain(rest);
    let contents = HoverContents::Markup(markup(blocks, as_markdown));
    Some(Hover { contents, range: Some(subject.positions().range(found.span.range())) })
}

fn value_of(sample: &Sample, rule: RuleId) -> Vec<Block> {
    let (program, name) = (sample.model.program(), sample.name());
    if program[rule].role == Role::Function {
        return Vec::new();
    }
    match sample.instance().map(|instance| instance.sheet().call(&instance, rule, None)) {
        Some(Ok(value)) => {
            let equation = equation(program, program[rule].name.text(), &program[rule].ty, &value, VALUE_BYTES);
            vec![Block::Prose(format!("For `{name}`:")), Block::Code(equation)]
        }
        Some(Err(error)) => {
            let reason = error.diagnostics().first().map_or("", |first| first.message());
            vec![Block::Prose(format!("For `{name}` it fails: {reason}."))]
        }
        None if sample.model.sheet().is_some() => vec![Block::Prose(format!("No value, since `{name}` has errors."))],
        None => vec![Block::Prose("No value, since the sheet has errors.".to_owned())],
    }
}

fn outputs(sample: &Sample) -> Option<Vec<Block>> {
    let (program, instance) = (sample.model.program(), sample.instance()?);
    let outputs: Vec<RuleId> = program.outputs.iter().map(|&output| program.current(output)).collect();
    let values = instance.sheet().evaluate_each(&instance, &outputs).ok()?;
    let values =
        values.iter().map(|(rule, value)| equation(program, program[*rule].name.text(), &program[*rule].ty, value, 0));
    Some([Block::Prose(format!("For `{}`:", sample.name()))].into_iter().chain(lines(values.collect())).collect())
}

/// The row of a table's case. A row with an error would shift its columns, so a sheet with errors shows none.
fn cells(subject: &Subject, id: TypeId, tag: u32) -> Vec<String> {
    let Some(program) = subject.model().and_then(|model| Some(model.sheet()?.program())) else { return Vec::new() };
    let feed = program.feeds.iter().find(|feed| matches!(feed.fills, Fills::Table(table) if table == id));
    let columns = feed.into_iter().flat_map(|feed| &program.data[feed.data..]).zip(&program.types[id].fields.all);
    let cells = columns.filter_map(|(column, field)| Some((field, column.items().get(tag as usize)?)));
    cells.map(|(field, cell)| equation(program, field.name.text(), &field.declared.ty, cell, 0)).collect()
}

fn members(program: &Program, id: TypeId) -> Vec<String> {
    let named = &program.types[id];
    match named.kind {
        value::Kind::Enum => {
            (0..named.cases().len()).map(|tag| signature(program, Target::Case(id, tag as u32))).collect()
        }
        _ => (0..named.fields.all.len()).map(|position| signature(program, Target::Field(id, position))).collect(),
    }
}

/// The value is whole if it fits in `room`, and else brief.
fn equation(program: &Program, name: &str, ty: &Type, value: &Value, room: usize) -> String {
    let typed = program.types.typed(ty, value);
    let whole = typed.bare_within(room).filter(|_| *ty.present() != Type::Text);
    format!("{name} = {}", whole.unwrap_or_else(|| typed.brief()))
}

fn lines(mut all: Vec<String>) -> Vec<Block> {
    if all.len() > LINES {
        let more = format!("// and {} more", all.len() - LINES);
        all.splice(LINES.., [more]);
    }
    (!all.is_empty()).then(|| Block::Code(all.join("\n"))).into_iter().collect()
}

/// No line of code starts with a backtick, since values keep to one line, so none can end its fence.
fn markup(blocks: impl Iterator<Item = Block>, as_markdown: bool) -> MarkupContent {
    let write = |block: Block| match block {
        Block::Code(code) if as_markdown => format!("```rulec\n{code}\n```"),
        Block::Prose(text) if as_markdown => text.lines().map(literal).collect::<Vec<_>>().join("\n"),
        Block::Code(text) | Block::Prose(text) => text.lines().map(wording::harmless).collect::<Vec<_>>().join("\n"),
    };
    let kind = if as_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    MarkupContent { kind, value: blocks.map(write).collect::<Vec<_>>().join("\n\n") }
}

/// A line whose only markup is its paired backticks: a pack's comment cannot make a link or load a picture.
fn literal(line: &str) -> String {
    let is_paired = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let (mut text, mut in_code) = (String::new(), false);
    for character in wording::harmless(line).chars() {
        if character == '`' && is_paired {
            in_code = !in_code;
        } else if !in_code && "\\`*_[<#~&".contains(character) {
            text.push('\\');
        }
        text.push(character);
    }
    text
}
