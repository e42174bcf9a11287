//! Reads a data file as a sheet's inputs, and finds in it again the place of any of their parts.

use super::{Node, Reader, Shape};
use crate::language::check::{Program, Role};
use crate::language::diagnostic::{Code, Diagnostic, Errors, wording};
use crate::language::source::Span;
use crate::language::value::mistakes::unknown_field;
use crate::language::value::{Domain, Part, Type, Types, Value};

/// The value given for each input.
pub(crate) fn read_inputs(
    program: &Program,
    sheet: &str,
    node: &Node,
    errors: &mut Errors,
) -> Option<Vec<Option<Value>>> {
    let read = |inputs, errors: &mut Errors| {
        let mut reader = Reader::new(&program.types, errors);
        reader.fields(
            node,
            sheet,
            inputs,
            |(input, _)| program.is_required(input),
            |name| not_an_input(program, sheet, name),
        )
    };
    match program.input_spellings(node.span.source())[..] {
        [only] => read(only, errors),
        ref several => {
            several.iter().find_map(|inputs| read(inputs, &mut Errors::default())).or_else(|| read(several[0], errors))
        }
    }
}

pub(crate) fn names_no_sheet(node: &Node) -> Diagnostic {
    Diagnostic::new(Code::UnknownSheet, "this data does not say which sheet it is for")
        .label(&node.head(), "no name before this")
        .help("start it with the sheet's name, as in `Hero(...)`, or pass `--sheet`")
}

pub(super) fn not_an_input(program: &Program, sheet: &str, name: &Span) -> Diagnostic {
    program.inputs.advise(name, unknown_or_derived(program, sheet, name))
}

fn unknown_or_derived(program: &Program, sheet: &str, name: &Span) -> Diagnostic {
    let written = name.text().trim_matches('"').to_lowercase();
    let Some(rule) = program.find(&written).filter(|&rule| matches!(program[rule].role, Role::Output | Role::Let))
    else {
        let error = unknown_field(sheet, name, program.inputs.names());
        return match map_with_key(program, &written) {
            Some((map, key)) => {
                error.help(format!("`{key}` is a key of `{map}`: write `{map}: {{{key}: ...}}`, or set `{map}.{key}`"))
            }
            None => error,
        };
    };
    let help = match inputs_behind(program, rule)[..] {
        [] => "remove it".to_owned(),
        ref inputs => format!("remove it, and give what it follows from: {}", wording::list(inputs, "and")),
    };
    Diagnostic::new(Code::DerivedField, format!("`{written}` is derived, so data cannot set it"))
        .label(name, "not an input")
        .label(&program[rule].name, "worked out here")
        .help(help)
}

/// An input that is a map with this among its keys, and the key as it is declared.
fn map_with_key<'a>(program: &'a Program, written: &str) -> Option<(&'a str, &'a str)> {
    program.inputs.all.iter().find_map(|input| {
        let Type::Map(key, _) = &input.declared.ty else { return None };
        let named = program.types.named(key)?;
        Some((input.name.text(), named.cases()[named.tag_as_typed(written)? as usize].name.as_str()))
    })
}

/// The inputs that a rule can depend on, in the order declared.
fn inputs_behind(program: &Program, rule: crate::language::check::RuleId) -> Vec<&str> {
    let (mut seen, mut waiting) = (vec![false; program.rules.len()], vec![rule]);
    while let Some(rule) = waiting.pop() {
        waiting.extend(program[rule].reads.iter().filter(|read| !std::mem::replace(&mut seen[read.0], true)));
    }
    program
        .input_rules
        .iter()
        .filter(|&&input| seen[program.current(input).0])
        .map(|&input| program[input].name.text())
        .collect()
}

/// The node for the part at `path` of a value of type `ty`, if the text spells it out and it still reads as `value`.
pub(crate) fn locate<'a>(types: &Types, node: &'a Node, ty: &Type, path: &[Part], value: &Value) -> Option<&'a Node> {
    let read = |node: &Node, ty: &Type| Reader::new(types, &mut Errors::default()).value(node, ty, &Domain::Any);
    let Some((part, rest)) = path.split_first() else {
        return Some(node).filter(|node| read(node, ty).as_ref() == Some(value));
    };
    let (node, ty) = match (ty.present(), part, &node.shape) {
        (Type::Map(key_type, item), Part::Key(key), _) => (
            node.entries()?.into_iter().find(|(other, _)| read(other.node(), key_type).as_ref() == Some(key))?.1,
            &**item,
        ),
        (Type::List(item), Part::At(position), Shape::List(items)) => (items.get(*position)?, &**item),
        (ty, Part::At(position), _) => {
            let fields = &types.named(ty)?.fields;
            let is_it = |name: &str| fields.find_as_typed(name).is_some_and(|(found, _)| found == *position);
            (node.fields()?.into_iter().find(|(_, name, _)| is_it(name))?.2, &fields.all[*position].declared.ty)
        }
        _ => return None,
    };
    locate(types, node, ty, rest, value)
}
