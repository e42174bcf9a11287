//! Fills the placeholders in an instance's prose: the `text` of each record in an input called `entries`.
//!
//! Invariant: prose is read once, left to right. Neither it nor what a placeholder gives is ever run or read again.

use std::cell::LazyCell;
use std::ops::Range;

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::placeholder::{Advice, Filled, Mistake, Resolver};
use super::sheet_view;
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::limits::PROSE_BYTES;
use crate::language::sheet::origin::Places;
use crate::language::sheet::{Instance, argument};
use crate::language::source::{Source, Span};
use crate::language::value::Part;

const ENTRIES: &str = "entries";
const TEXT: &str = "text";

/// A stretch of prose: the author's own words, or with a `path`, a placeholder's value.
#[derive(serde::Serialize)]
struct Piece {
    text: String,
    path: Option<String>,
}

/// The `values` with each entry's `text` filled, and beside it its placeholders' `paths` and its `paragraphs` of pieces.
///
/// `written` gives what placeholders read.
pub(super) fn fill(instance: &Instance, written: impl Fn() -> Value, mut values: Value) -> Result<Value> {
    let program = instance.sheet().program();
    for (input, field) in prose_fields(instance) {
        let name = program.outer_name(program.input_rules[input]);
        let entries = values.get_attr(name).unwrap_or_default();
        if entries.is_true() {
            let filled = fill_entries(instance, (input, field), &entries, &written())?;
            values = replaced(&values, Value::from_pairs([(name, filled)]));
        }
    }
    Ok(values)
}

fn fill_entries(
    instance: &Instance,
    (input, field): (usize, usize),
    entries: &Value,
    written: &Value,
) -> Result<Value> {
    let (mut resolver, mut errors, mut room) = (Resolver::new(written), Errors::default(), PROSE_BYTES);
    let places = LazyCell::new(|| Places::new(instance));
    let mut filled = Vec::new();
    for (position, entry) in entries.try_iter().into_iter().flatten().enumerate() {
        let text = entry.get_attr(TEXT).unwrap_or_default();
        let text = text.as_str().unwrap_or_default();
        let mut pieces = read(text, &mut resolver, &mut room, |around, mistake| {
            let place = || places.find(input, &[Part::At(position), Part::At(field)]);
            errors.push_with(|| diagnose(&mistake, locate(text, around, place())));
        });
        if !instance.source().is_some_and(Source::is_built_in) {
            for piece in &mut pieces {
                piece.path = piece.path.take().map(|path| sheet_view::own_path(instance.sheet().program(), path));
            }
        }
        let text: String = pieces.iter().map(|piece| piece.text.as_str()).collect();
        let paths: Vec<String> = pieces.iter().filter_map(|piece| piece.path.clone()).collect();
        let paragraphs = Value::from(Serde(paragraphs(pieces)));
        filled.push(replaced(&entry, context! { text, paths, paragraphs }));
    }
    errors.or(Value::from(filled))
}

/// The positions of `entries` among the inputs, and of `text` among its record's fields. One `entries` may hide another.
pub(super) fn prose_fields(instance: &Instance) -> impl Iterator<Item = (usize, usize)> {
    let program = instance.sheet().program();
    let inputs = program.input_rules.iter().map(|&rule| &program[rule]).enumerate();
    inputs.filter(|(_, rule)| rule.name.text() == ENTRIES).filter_map(|(input, entries)| {
        let (field, text) = program.types.named(entries.ty.item()?)?.fields.find(TEXT)?;
        (text.declared.ty == crate::language::value::Type::Text).then_some((input, field))
    })
}

/// A map with some of its entries replaced or added.
pub(super) fn replaced(map: &Value, changes: Value) -> Value {
    let pairs = [map, &changes].into_iter().filter_map(|map| map.as_object()?.try_iter_pairs());
    Value::from_pairs(pairs.flatten())
}

/// Each mistake is reported with the range of its placeholder, braces included, and its own range is within that.
fn read(
    text: &str,
    resolver: &mut Resolver<'_>,
    room: &mut usize,
    mut report: impl FnMut(Range<usize>, Mistake),
) -> Vec<Piece> {
    let (mut pieces, mut words, mut at) = (Vec::new(), String::new(), 0);
    while let Some(start) = text[at..].find(['{', '}']).map(|length| at + length) {
        words += &text[at..start];
        let (brace, rest) = text[start..].split_at(1);
        if rest.starts_with(brace) {
            words += brace;
            at = start + 2;
            continue;
        }
        let length = rest.find(['{', '}', '\n']).filter(|&length| brace == "{" && rest[length..].starts_with('}'));
        at = start + length.map_or(1, |length| length + 2);
        match length.map(|length| resolver.fill(&rest[..length])) {
            Some(Ok(Filled { text, path })) if text.len() <= *room => {
                *room -= text.len();
                pieces.push(Piece { text: std::mem::take(&mut words), path: None });
                pieces.push(Piece { text, path: Some(path) });
            }
            Some(Ok(_)) => {
                let message = format!("these placeholders fill in past the limit of {} MiB", PROSE_BYTES >> 20);
                report(start..at, Mistake { message, within: 0..at - start, advice: Advice::Say("use fewer") });
                break;
            }
            Some(Err(mistake)) => {
                report(start..at, Mistake { within: mistake.within.start + 1..mistake.within.end + 1, ..mistake });
            }
            None => {
                let message = if brace == "{" { "this `{` is never closed" } else { "this `}` closes nothing" };
                let advice = Advice::Say("a placeholder is `{path}`; for a plain brace, write `{{` or `}}`");
                report(start..at, Mistake { message: message.to_owned(), within: 0..1, advice });
            }
        }
    }
    pieces.push(Piece { text: words + &text[at..], path: None });
    pieces
}

/// Each line that has words is a paragraph.
fn paragraphs(pieces: Vec<Piece>) -> Vec<Vec<Piece>> {
    let mut paragraphs: Vec<Vec<Piece>> = vec![Vec::new()];
    for Piece { text, path } in pieces {
        let mut lines = text.split('\n').peekable();
        while let (Some(line), Some(open)) = (lines.next(), paragraphs.last_mut()) {
            let line = if open.is_empty() { line.trim_start() } else { line };
            let line = if lines.peek().is_some() { line.trim_end() } else { line };
            open.extend((!line.is_empty()).then(|| Piece { text: line.to_owned(), path: path.clone() }));
            if lines.peek().is_some() && !open.is_empty() {
                paragraphs.push(Vec::new());
            }
        }
    }
    paragraphs.pop_if(|last| last.is_empty());
    paragraphs
}

/// A placeholder within the string that spells it. Where escapes disguise it there, or no file holds it, within the text.
fn locate(text: &str, around: Range<usize>, literal: Option<Span>) -> Span {
    let placeholder = &text[around.clone()];
    let in_file = literal.and_then(|literal| {
        let starts = |text: &str| text.match_indices(placeholder).map(|(start, _)| start).collect::<Vec<_>>();
        let (in_text, in_literal) = (starts(text), starts(literal.text()));
        let rank =
            in_text.iter().position(|&start| start == around.start).filter(|_| in_text.len() == in_literal.len())?;
        let start = literal.range().start + in_literal[rank];
        Some(literal.source().span(start..start + placeholder.len()))
    });
    in_file.unwrap_or_else(|| argument(ENTRIES, text).source().span(around))
}

fn diagnose(mistake: &Mistake, placeholder: Span) -> Diagnostic {
    let start = placeholder.range().start;
    let span = placeholder.source().span(start + mistake.within.start..start + mistake.within.end);
    let error = Diagnostic::new(Code::BadPlaceholder, &mistake.message).label(&span, "in this prose");
    let choices = mistake.advice.choices();
    match mistake.advice {
        Advice::Say(help) => error.help(help),
        _ if choices.is_empty() => error.help("`rulec eval --format json` shows every value"),
        _ => error.suggest(&span, choices.iter().map(String::as_str)),
    }
}
