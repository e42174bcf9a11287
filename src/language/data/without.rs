//! `without`: drops inherited inputs, and parts of them.

use std::collections::BTreeMap;

use super::directives::{Directive, Mention};
use super::merge::name_of;
use super::path;
use super::read::Reader;
use super::unknown_input::not_an_input;
use crate::language::check::Program;
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::source::{Source, Span};
use crate::language::value::{Contents, Domain, Part, Type, Typed, Types, Value};

/// What is dropped from one value: all of it, or something of some of its parts.
#[derive(Default)]
struct Dropped {
    is_whole: bool,
    parts: BTreeMap<Part, Dropped>,
}

/// Every path is read against what is inherited, so dropping one item does not move the next.
pub(super) fn drop_paths(
    program: &Program,
    sheet: &str,
    inherited: &mut [Option<Value>],
    paths: &[Mention],
    errors: &mut Errors,
) {
    let mut dropped: BTreeMap<usize, Dropped> = BTreeMap::new();
    for mention in paths {
        if errors.is_full() {
            return;
        }
        errors.take(mark_path(program, sheet, inherited, mention, &mut dropped));
    }
    for (input, dropped) in dropped {
        let ty = &program.inputs.all[input].declared.ty;
        inherited[input] = inherited[input].as_ref().and_then(|value| dropped.left_of(&program.types, ty, value));
    }
}

fn mark_path(
    program: &Program,
    sheet: &str,
    inherited: &[Option<Value>],
    mention: &Mention,
    dropped: &mut BTreeMap<usize, Dropped>,
) -> Result<()> {
    let (name, steps) = path::split(&written(mention))?;
    let Some((input, field)) = program.inputs.find_as_typed(name.text()) else {
        // House rules are dropped before the sheet is chosen.
        let is_house_rule = Directive::named(name.text()) == Some(Directive::With);
        return if is_house_rule { Ok(()) } else { Err(not_an_input(program, sheet, &name).into()) };
    };
    let Some(value) = &inherited[input] else {
        let error = not_inherited(&name, name.text());
        return Err(error.help("remove it: this input has its default already").into());
    };
    let value = program.types.typed(&field.declared.ty, value);
    dropped.entry(input).or_default().mark(value, &steps, &mention.text)
}

/// The path between its quotes. One with escapes is not spelt there as it reads.
fn written(mention: &Mention) -> Span {
    let start = mention.span.range().start;
    match mention.span.text().find(&mention.text) {
        Some(at) => mention.span.source().span(start + at..start + at + mention.text.len()),
        None => Source::made_up("without", &*mention.text).whole(),
    }
}

pub(crate) fn not_inherited(at: &Span, path: &str) -> Diagnostic {
    Diagnostic::new(Code::BadPath, format!("`{path}` is not inherited, so it cannot be dropped")).label(at, "not there")
}

impl Dropped {
    fn mark(&mut self, value: Typed<'_>, steps: &[Span], path: &str) -> Result<()> {
        let Some((step, rest)) = steps.split_first() else {
            self.is_whole = true;
            return Ok(());
        };
        let record = value.types.named(value.ty.present());
        if record.is_some_and(|record| record.is_sheet) {
            let error = Diagnostic::new(Code::BadPath, "`without` does not reach into a member");
            let help = "write the member in place, as in `(extends: \"file.ron\", without: [...])`";
            return Err(error.label(step, "in a member").help(help).into());
        }
        let parts = named_parts(value);
        let meant = parts_meant(value, &parts, step)?;
        if meant.is_empty() {
            let error = not_inherited(step, path).suggest(step, parts.iter().map(|(name, ..)| name.as_str()));
            return Err(error.into());
        }
        for (_, part, inner) in meant {
            if let (Some(record), Part::At(position), []) = (record, part, rest)
                && record.fields.all[*position].default.is_none()
            {
                let field = &record.fields.all[*position];
                return Err(value.types.missing_fields(record.name.text(), &[field], step).into());
            }
            self.parts.entry(part.clone()).or_default().mark(*inner, rest, path)?;
        }
        Ok(())
    }

    /// `None` if nothing is left. A record's field goes back to its default.
    fn left_of(&self, types: &Types, ty: &Type, value: &Value) -> Option<Value> {
        if self.is_whole {
            return None;
        }
        let left = |part: Part, inner: Typed<'_>| match self.parts.get(&part) {
            Some(dropped) => dropped.left_of(types, inner.ty, inner.value),
            None => Some(inner.value.clone()),
        };
        Some(match types.typed(ty, value).contents() {
            Some(Contents::Items(items)) => {
                let items = items.into_iter().enumerate().filter_map(|(at, item)| left(Part::At(at), item)).collect();
                if matches!(ty.present(), Type::Set(_)) { Value::set(items) } else { Value::list(items) }
            }
            Some(Contents::Entries(entries)) => Value::map(
                entries
                    .into_iter()
                    .filter_map(|(key, item)| Some((key.value.clone(), left(Part::Key(key.value.clone()), item)?))),
            ),
            Some(Contents::Fields(fields)) => {
                let declared = &types.named(ty.present())?.fields.all;
                let field = |(at, (_, part))| left(Part::At(at), part).or_else(|| declared[at].default.clone());
                Value::list(fields.into_iter().enumerate().filter_map(field).collect())
            }
            Some(Contents::Case(..)) | None => value.clone(),
        })
    }
}

type NamedPart<'a> = (String, Part, Typed<'a>);

/// Each part of a value, with what a path calls it: its key, its field, its `name`, or else the item itself.
fn named_parts(value: Typed<'_>) -> Vec<NamedPart<'_>> {
    let item_name = |item: Typed<'_>| match item.contents() {
        Some(Contents::Fields(_)) => {
            name_of(item.types, item.ty.present(), item.value).map_or_else(|| item.brief(), |name| name.to_string())
        }
        _ => item.to_string(),
    };
    match value.contents().filter(|_| !matches!(value.value, Value::Odds(_))) {
        Some(Contents::Items(items)) => {
            items.into_iter().enumerate().map(|(at, item)| (item_name(item), Part::At(at), item)).collect()
        }
        Some(Contents::Entries(entries)) => {
            entries.into_iter().map(|(key, item)| (key.to_string(), Part::Key(key.value.clone()), item)).collect()
        }
        Some(Contents::Fields(fields)) => {
            fields.into_iter().enumerate().map(|(at, (name, part))| (name.to_owned(), Part::At(at), part)).collect()
        }
        Some(Contents::Case(..)) | None => Vec::new(),
    }
}

/// A number is a position in a list, as in every path. Anything else is a name, in any spelling.
fn parts_meant<'p, 'a>(value: Typed<'_>, parts: &'p [NamedPart<'a>], step: &Span) -> Result<Vec<&'p NamedPart<'a>>> {
    let node = path::key_node(step)?;
    let word = node.word().unwrap_or_default();
    let at = |wanted: Part| parts.iter().filter(|(_, part, _)| *part == wanted).collect();
    if let (Type::List(_), Ok(position)) = (value.ty.present(), word.parse()) {
        return Ok(at(Part::At(position)));
    }
    if let Type::Map(key, _) = value.ty.present() {
        let mut errors = Errors::default();
        let key = Reader::new(value.types, &mut errors).value(&node, key, &Domain::Any);
        return Ok(at(Part::Key(errors.or_some(key)?)));
    }
    let exact: Vec<_> = parts.iter().filter(|(name, ..)| name == word).collect();
    if !exact.is_empty() {
        return Ok(exact);
    }
    Ok(parts.iter().filter(|(name, ..)| wording::folded(name) == wording::folded(word)).collect())
}
