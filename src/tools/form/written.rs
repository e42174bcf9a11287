//! Data as JSON, as it was written: no default is filled in, and a wrong value is kept. Names take the rules' spelling.

use serde_json::{Map, Value as Json, json};

use crate::language::data::{Node, Reader, Shape};
use crate::language::diagnostic::Errors;
use crate::language::sheet::Sheet;
use crate::language::value::{Contents, Domain, Fields, Kind, Type, Typed, Value};

/// The key under which a member that is written in place names its sheet. No input can have it.
const SHEET_KEY: &str = "$sheet";

pub(super) fn of_node(sheet: &Sheet, ty: &Type, node: &Node) -> Json {
    let types = &sheet.program().types;
    let named = types.named(ty.present());
    match (ty.present(), &node.shape, named) {
        (Type::List(item) | Type::Set(item), Shape::List(items) | Shape::Tuple(items), _) => {
            items.iter().map(|node| of_node(sheet, item, node)).collect()
        }
        (Type::Map(key, item), _, _) if let Some(entries) = node.entries() => {
            let entry = |name: &Node, value| (as_key(of_node(sheet, key, name)), of_node(sheet, item, value));
            entries.iter().map(|(name, value)| entry(name.node(), value)).collect()
        }
        (_, _, Some(named)) if named.is_sheet => member(sheet, named.name.text(), node),
        (_, _, Some(named)) if named.kind == Kind::Record && node.fields().is_some() => {
            of_fields(sheet, &named.fields, node).into()
        }
        _ => match Reader::new(types, &mut Errors::default()).value(node, ty, &Domain::Any) {
            Some(value) if !matches!(value, Value::Odds(_)) => of_value(types.typed(ty, &value), &[]),
            _ => untyped(node),
        },
    }
}

/// A field that is not among `declared` is kept too.
pub(super) fn of_fields(sheet: &Sheet, declared: &Fields, node: &Node) -> Map<String, Json> {
    let field = |(_, name, value)| match declared.find_as_typed(name) {
        Some((_, field)) => (field.name.text().to_owned(), of_node(sheet, &field.declared.ty, value)),
        None => (name.to_owned(), untyped(value)),
    };
    node.fields().unwrap_or_default().into_iter().map(field).collect()
}

pub(super) fn member(holder: &Sheet, held: &str, node: &Node) -> Json {
    let held = holder.identity().held.iter().find(|sheet| sheet.name() == held);
    let (Some(held), Some(_)) = (held, node.fields()) else { return untyped(node) };
    let mut fields = of_fields(held, &held.program().inputs, node);
    if let Some(name) = &node.name {
        fields.insert(SHEET_KEY.to_owned(), name.text().into());
    }
    fields.into()
}

fn untyped(node: &Node) -> Json {
    let all = |items: &[Node]| items.iter().map(untyped).collect::<Json>();
    match (&node.shape, node.word()) {
        (Shape::Bare, Some("None" | "none" | "null")) => Json::Null,
        (Shape::Bare | Shape::Number, _) => {
            serde_json::from_str(node.span.text()).unwrap_or_else(|_| node.span.text().into())
        }
        (Shape::Text(text), _) => (**text).into(),
        (Shape::Tuple(parts), Some(case)) => json!({ case: all(parts) }),
        (Shape::List(items) | Shape::Tuple(items), _) => all(items),
        (Shape::Map(_) | Shape::Fields(_), _) => {
            let entries = node.entries().unwrap_or_default();
            entries.iter().map(|(key, value)| (as_key(untyped(key.node())), untyped(value))).collect()
        }
    }
}

fn as_key(key: Json) -> String {
    key.as_str().map_or_else(|| key.to_string(), str::to_owned)
}

/// A record leaves out the fields that have their defaults. A member's value is its position in `members`.
pub(super) fn of_value(value: Typed<'_>, members: &[Json]) -> Json {
    if let (true, Value::Int(position)) = (value.types.is_sheet(value.ty), value.value) {
        return members.get(*position as usize).cloned().unwrap_or_default();
    }
    match value.contents() {
        Some(Contents::Items(items)) => items.into_iter().map(|item| of_value(item, members)).collect(),
        Some(Contents::Entries(entries)) => {
            entries.into_iter().map(|(key, item)| (key.to_string(), of_value(item, members))).collect()
        }
        Some(Contents::Fields(fields)) => {
            let declared = value.types.named(value.ty.present()).into_iter().flat_map(|record| &record.fields.all);
            let given = fields
                .into_iter()
                .zip(declared)
                .filter(|((_, part), field)| field.default.as_ref() != Some(part.value));
            given.map(|((name, part), _)| (name.to_owned(), of_value(part, members))).collect()
        }
        Some(Contents::Case(..)) | None => serde_json::to_value(value).unwrap_or_default(),
    }
}

/// The names and positions that lead to the innermost value whose text, or whose name, holds these bytes.
#[cfg(feature = "ide")]
pub(crate) fn path_at(root: &Node, bytes: &std::ops::Range<usize>) -> Vec<Json> {
    let holds = |first: usize, value: &Node| first <= bytes.start && bytes.end <= value.span.range().end;
    let (mut node, mut path) = (root, Vec::new());
    loop {
        let inner = match &node.shape {
            Shape::List(items) => {
                let position = items.iter().position(|item| holds(item.span.range().start, item));
                position.map(|position| (position.into(), &items[position]))
            }
            _ => node.entries().unwrap_or_default().into_iter().find_map(|(key, value)| {
                holds(key.node().span.range().start, value).then(|| (as_key(untyped(key.node())).into(), value))
            }),
        };
        let Some((step, inner)) = inner else { return path };
        path.push(step);
        node = inner;
    }
}
