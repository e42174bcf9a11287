//! Reads a data file as a sheet's inputs, on top of the files that it extends.

use super::directives::Directive;
use super::merge::merge;
use super::read::{FieldRules, Reader};
use super::ron::Node;
use super::unknown_input::not_an_input;
use super::without::drop_paths;
use crate::language::check::Program;
use crate::language::value::Value;

/// The value given for each input. `files` are the data and then each parent; the `supplied` inputs come from elsewhere.
pub(crate) fn read_layers(
    program: &Program,
    sheet: &str,
    files: &[&Node],
    supplied: &[usize],
    reader: &mut Reader<'_>,
) -> Option<Vec<Option<Value>>> {
    let mut values: Vec<Option<Value>> = vec![None; program.inputs.all.len()];
    for (level, file) in files.iter().enumerate().rev() {
        apply_without(program, sheet, file, &mut values, reader)?;
        // A parent need not be whole.
        let rules = FieldRules {
            owner: sheet,
            is_required: &|input| {
                level == 0 && values[input].is_none() && program.is_required(input) && !supplied.contains(&input)
            },
            unknown: &|name| not_an_input(program, sheet, name),
            is_passed_over: |name| Directive::named(name).is_some(),
        };
        reader.has_parent = level + 1 < files.len();
        let given = read_inputs(program, file, &rules, reader)?;
        for ((value, given), input) in values.iter_mut().zip(given).zip(&program.inputs.all) {
            if let Some(given) = given {
                let inherited = value.take().unwrap_or_default();
                *value = Some(merge(&program.types, &input.declared.ty, &inherited, given));
            }
        }
    }
    Some(values)
}

/// What `file` inherits from its parents, once its `without` has been applied.
#[cfg(feature = "tools")]
pub(crate) fn read_inherited(
    program: &Program,
    sheet: &str,
    file: &Node,
    parents: &[&Node],
    reader: &mut Reader<'_>,
) -> Option<Vec<Option<Value>>> {
    let every_input: Vec<usize> = (0..program.inputs.all.len()).collect();
    let mut values = read_layers(program, sheet, parents, &every_input, reader)?;
    apply_without(program, sheet, file, &mut values, reader)?;
    Some(values)
}

fn apply_without(
    program: &Program,
    sheet: &str,
    file: &Node,
    inherited: &mut [Option<Value>],
    reader: &mut Reader<'_>,
) -> Option<()> {
    if Directive::Without.is_in(file) && !Directive::Without.is_an_input_of(program) {
        let paths = reader.errors.take(Directive::Without.mentions(file))?;
        drop_paths(program, sheet, inherited, &paths, reader.errors);
    }
    Some(())
}

/// Where one input hides another, the file means the first spelling that it fits.
fn read_inputs(
    program: &Program,
    file: &Node,
    rules: &FieldRules<'_>,
    reader: &mut Reader<'_>,
) -> Option<Vec<Option<Value>>> {
    let spellings = program.input_spellings(file.span.source());
    if spellings.len() > 1 {
        let (errors, room) = (std::mem::take(reader.errors), reader.room);
        let given = spellings.iter().find_map(|inputs| {
            reader.room = room;
            reader.fields(file, inputs, rules)
        });
        *reader.errors = errors;
        if given.is_some() {
            return given;
        }
        reader.room = room;
    }
    reader.fields(file, spellings[0], rules)
}
