//! A form, with what one data file gives and inherits.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::{Form, written};
use crate::language::data::{self, Directive, MemberReader, Node, Reader};
use crate::language::diagnostic::{Errors, Result, wording};
use crate::language::sheet::Sheet;
use crate::language::value::{Kind, Type, TypeId, Types, Value};

#[derive(Serialize)]
pub(crate) struct FilledForm {
    pub(crate) form: Form,
    given: Map<String, Json>,
    inherited: Map<String, Json>,
    values: Map<String, Json>,
    extends: Option<String>,
    with: Vec<String>,
    without: Vec<String>,
}

impl FilledForm {
    pub(crate) fn new(sheet: &Sheet, file: &Node, parents: &[&Node]) -> Self {
        let program = sheet.program();
        let mut given = written::of_fields(sheet, &program.inputs, file);
        given.retain(|name, _| program.inputs.find(name).is_some());
        let inherited = inherited(sheet, file, parents);

        let mut values = inherited.clone();
        for (name, own) in &given {
            let merged = match (inherited.get(name), program.inputs.find(name)) {
                (Some(inherited), Some((_, input))) => merge(&program.types, &input.declared.ty, inherited, own),
                _ => own.clone(),
            };
            values.insert(name.clone(), merged);
        }

        let listed = |directive: Directive| -> Vec<String> {
            if directive.is_an_input_of(program) {
                return Vec::new();
            }
            directive.mentions(file).unwrap_or_default().into_iter().map(|mention| mention.text).collect()
        };
        let (extends, with, without) =
            (listed(Directive::Extends).pop(), listed(Directive::With), listed(Directive::Without));
        Self { form: Form::new(sheet), given, inherited, values, extends, with, without }
    }
}

/// Nothing, if a parent has errors.
fn inherited(sheet: &Sheet, file: &Node, parents: &[&Node]) -> Map<String, Json> {
    let (program, mut errors) = (sheet.program(), Errors::default());
    let mut members = WrittenMembers { holder: sheet, all: Vec::new() };
    let mut reader = Reader::new(&program.types, &mut errors).holding(&mut members);
    let values = data::read_inherited(program, sheet.name(), file, parents, &mut reader).unwrap_or_default();
    let mut inherited = Map::new();
    for (input, value) in program.inputs.all.iter().zip(values) {
        if let Some(value) = value {
            let value = written::of_value(program.types.typed(&input.declared.ty, &value), &members.all);
            inherited.insert(input.name.text().to_owned(), value);
        }
    }
    inherited
}

/// Keeps each member as it is written, and gives its position in place of its record.
struct WrittenMembers<'a> {
    holder: &'a Sheet,
    all: Vec<Json>,
}

impl MemberReader for WrittenMembers<'_> {
    fn member(&mut self, types: &Types, record: TypeId, node: &Node, _depth: usize) -> Result<Value> {
        self.all.push(written::member(self.holder, types[record].name.text(), node));
        Ok(Value::Int(self.all.len() as i64 - 1))
    }
}

/// As [`data::merge`], but for values that may be wrong.
fn merge(types: &Types, ty: &Type, inherited: &Json, given: &Json) -> Json {
    match (ty.present(), inherited, given) {
        (Type::Map(_, item), Json::Object(inherited), Json::Object(given)) => {
            let mut merged = inherited.clone();
            for (key, value) in given {
                merged.insert(key.clone(), merge(types, item, inherited.get(key).unwrap_or(&Json::Null), value));
            }
            merged.into()
        }
        (Type::List(item), Json::Array(inherited), Json::Array(given)) if data::name_field(types, item).is_some() => {
            let mut names: Vec<Option<String>> = inherited.iter().map(|record| name_of(types, item, record)).collect();
            let mut merged = inherited.clone();
            for record in given {
                let name = name_of(types, item, record);
                match names.iter().position(|other| name.is_some() && *other == name) {
                    Some(position) => (merged[position], names[position]) = (record.clone(), None),
                    None => merged.push(record.clone()),
                }
            }
            merged.into()
        }
        _ => given.clone(),
    }
}

/// What a record goes by: its `name`, or if that is none, the first row of a table that it gives.
fn name_of(types: &Types, ty: &Type, record: &Json) -> Option<String> {
    let fields = &types.named(ty)?.fields;
    let is_row = |ty: &Type| types.named(ty.present()).is_some_and(|named| named.kind == Kind::Table);
    let mut candidates =
        [fields.find("name")?.1].into_iter().chain(fields.all.iter().filter(|field| is_row(&field.declared.ty)));
    candidates.find_map(|field| {
        let default = || Some(written::of_value(types.typed(&field.declared.ty, field.default.as_ref()?), &[]));
        let name = record.get(field.name.text()).cloned().or_else(default)?;
        (!name.is_null()).then(|| wording::folded(&name.to_string()))
    })
}
