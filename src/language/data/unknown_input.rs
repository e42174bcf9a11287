//! The errors for data that names no sheet, or a field that is no input of it.

use super::directives::Directive;
use super::ron::Node;
use crate::language::check::{Program, Role};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Span;
use crate::language::value::Type;
use crate::language::value::mistakes::unknown_field;

pub(crate) fn names_no_sheet(node: &Node) -> Diagnostic {
    Diagnostic::new(Code::UnknownSheet, "this data does not say which sheet it is for")
        .label(&node.head(), "no name before this")
        .help("start it with the sheet's name, as in `Hero(...)`, or pass `--sheet`")
}

pub(crate) fn not_an_input(program: &Program, sheet: &str, name: &Span) -> Diagnostic {
    program.inputs.advise(name, unknown_or_derived(program, sheet, name))
}

fn unknown_or_derived(program: &Program, sheet: &str, name: &Span) -> Diagnostic {
    let written = name.text().trim_matches('"').to_lowercase();
    let Some(rule) = program.find(&written).filter(|&rule| matches!(program[rule].role, Role::Output | Role::Let))
    else {
        let error = unknown_field(sheet, name, program.inputs.names());
        let directive = wording::closest(&written, Directive::ALL.map(Directive::name)).filter(|name| *name != written);
        if let Some(directive) = directive.filter(|_| error.quick_fix().is_none()) {
            return error.help(format!("did you mean `{directive}`?")).fix(name, directive);
        }
        match written.as_str() {
            _ if error.quick_fix().is_some() => {}
            "parent" | "base" | "inherits" => {
                return error.help("name the file to build on as `extends: \"file.ron\"`");
            }
            "remove" | "delete" | "drop" => return error.help("drop what is inherited with `without: [\"name\"]`"),
            _ => {}
        }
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
        Some((input.name.text(), &*named.cases()[named.tag_as_typed(written)? as usize].name))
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
