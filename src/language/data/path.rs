//! Reads a path such as `list[0].field` or `map.Key` against a sheet's types.

use std::ops::Range;

use super::read::Reader;
use super::ron::{Node, parse_setting};
use super::unknown_input::not_an_input;
use crate::language::check::{Program, Role, RuleId};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::source::Span;
use crate::language::value::mistakes::unknown_field;
use crate::language::value::{Declared, Kind, Part, Type};

/// A part of a named value.
#[derive(Clone, Debug)]
pub(crate) struct Path<Root> {
    pub(crate) root: Root,
    pub(crate) parts: Vec<Part>,
    /// The type of the part.
    pub(crate) declared: Declared,
}

/// A path into an input, whose root is the input's position.
pub(crate) fn to_input(program: &Program, sheet: &str, path: &Span) -> Result<Path<usize>> {
    let (name, rest) = split(path)?;
    descend(program, whole_input(program, sheet, &name)?, &rest)
}

/// As [`to_input`], but it stops at a member. What is left of the path is for the member's own sheet to read.
pub(crate) fn to_input_or_member(
    program: &Program,
    sheet: &str,
    written: &Span,
) -> Result<(Path<usize>, Option<Span>)> {
    let (name, steps) = split(written)?;
    let mut path = whole_input(program, sheet, &name)?;
    for step in &steps {
        if program.types.is_sheet(&path.declared.ty) {
            return Ok((path, Some(step.to(written))));
        }
        path = descend(program, path, std::slice::from_ref(step))?;
    }
    Ok((path, None))
}

fn whole_input(program: &Program, sheet: &str, name: &Span) -> Result<Path<usize>> {
    let (input, field) = program.inputs.find_as_typed(name.text()).ok_or_else(|| not_an_input(program, sheet, name))?;
    Ok(Path { root: input, parts: Vec::new(), declared: field.declared.clone() })
}

/// A path into any public value.
pub(crate) fn to_value(program: &Program, sheet: &str, path: &Span) -> Result<Path<RuleId>> {
    let (name, rest) = split(path)?;
    let is_value = |rule: &RuleId| program[*rule].role != Role::Function;
    let rule = program.find(name.text()).filter(is_value).ok_or_else(|| {
        let values = program.public_names().filter(|name| program.find(name).as_ref().is_some_and(is_value));
        Diagnostic::new(Code::UnknownName, format!("`{sheet}` has no value `{}`", name.text()))
            .label(&name, "not declared")
            .suggest(&name, values)
    })?;
    descend(program, Path { root: rule, parts: Vec::new(), declared: program[rule].ty.clone().into() }, &rest)
}

/// The first name, and each step after it.
pub(crate) fn split(path: &Span) -> Result<(Span, Vec<Span>)> {
    let (source, end) = (path.source(), path.range().end);
    let trimmed = |start: usize, end: usize| {
        let text = &source.text()[start..end];
        let start = start + text.len() - text.trim_start_matches([' ', '"']).len();
        source.span(start..start + text.trim_matches([' ', '"']).len())
    };
    let until = |start: usize, stops: &[char]| source.text()[start..end].find(stops).map(|length| start + length);
    let mut at = until(path.range().start, &['.', '[']).unwrap_or(end);
    let (name, mut steps) = (trimmed(path.range().start, at), Vec::new());
    while at < end {
        let (stop, next) = match source.text().as_bytes()[at] {
            b'.' => until(at + 1, &['.', '[']).map_or((end, end), |stop| (stop, stop)),
            b'[' if let Some((key, length)) = quoted_key(&source.text()[at..end]) => {
                steps.push(source.span(at + key.start..at + key.end));
                at += length;
                continue;
            }
            b'[' if let Some(stop) = until(at + 1, &[']']) => (stop, stop + 1),
            _ => {
                return Err(Diagnostic::new(Code::BadPath, "this is not a path")
                    .label(&source.span(at..end), "unexpected")
                    .help("write `name`, `name.field` or `name[0]`")
                    .into());
            }
        };
        steps.push(trimmed(at + 1, stop));
        at = next;
    }
    Ok((name, steps))
}

/// For text that starts like `["a]b"]`: what lies between the quotes, and the length with the brackets.
fn quoted_key(text: &str) -> Option<(Range<usize>, usize)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(' ').strip_prefix('"')?;
    let mut is_escaped = false;
    let length = inside.find(|character| {
        let closes = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        closes
    })?;
    let rest = inside[length + 1..].trim_start_matches(' ').strip_prefix(']')?;
    let start = text.len() - inside.len();
    Some((start..start + length, text.len() - rest.len()))
}

/// A key in square brackets, and in quotes too if [`split`] needs them.
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(crate) fn bracketed(key: &str) -> String {
    let is_plain = key.trim() == key && !key.contains([']', '"', '=']) && !key.contains(wording::is_control);
    if is_plain { format!("[{key}]") } else { format!("[{key:?}]") }
}

/// Where the path ends in `PATH=VALUE`: at the first `=` that is in no quoted key.
pub(crate) fn equals_sign(setting: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += setting[at..].find(['=', '['])?;
        if setting[at..].starts_with('=') {
            return Some(at);
        }
        at += quoted_key(&setting[at..]).map_or(1, |(_, length)| length);
    }
}

/// A step as a map's key. In quotes, it has RON's escapes.
pub(crate) fn key_node(step: &Span) -> Result<Node> {
    let (source, Range { start, end }) = (step.source(), step.range());
    if source.text()[..start].ends_with('"') && source.text()[end..].starts_with('"') {
        return parse_setting(&source.span(start - 1..end + 1));
    }
    Ok(Node::unquoted(step))
}

fn descend<Root>(program: &Program, mut path: Path<Root>, steps: &[Span]) -> Result<Path<Root>> {
    for step in steps {
        let Declared { ty, domain } = &path.declared;
        let (part, declared) = match (ty.present(), program.types.named(ty.present())) {
            (Type::Map(key, value), _) => {
                let mut errors = Errors::default();
                let key = Reader::new(&program.types, &mut errors).value(&key_node(step)?, key, &domain.key());
                (
                    Part::Key(errors.or(key)?.unwrap_or_default()),
                    Declared { ty: Type::clone(value), domain: domain.item() },
                )
            }
            (Type::List(item), _) if let Ok(position) = step.text().parse() => {
                (Part::At(position), Declared { ty: Type::clone(item), domain: domain.item() })
            }
            (_, Some(named)) if named.kind == Kind::Record => {
                let (position, field) = named.fields.find_as_typed(step.text()).ok_or_else(|| {
                    named.fields.advise(step, unknown_field(named.name.text(), step, named.fields.names()))
                })?;
                (Part::At(position), field.declared.clone())
            }
            _ => {
                let error = Diagnostic::new(
                    Code::BadPath,
                    format!("`{}` has no part `{}`", program.types.show(ty), step.text()),
                )
                .label(step, "no such part");
                return Err(error
                    .help("a path goes into records by field, maps by key, and lists by position from 0")
                    .into());
            }
        };
        path.parts.push(part);
        path.declared = declared;
    }
    Ok(path)
}

impl<Root> Path<Root> {
    /// The root, if the path is only a name.
    pub(crate) fn whole(self, written: &Span) -> Result<Root> {
        if self.parts.is_empty() {
            return Ok(self.root);
        }
        let error = Diagnostic::new(Code::BadPath, format!("`{}` is a part of a value", written.text()))
            .label(written, "a path");
        Err(error.help("ask for the whole value, by its name alone").into())
    }
}
