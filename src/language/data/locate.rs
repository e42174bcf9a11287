//! Finds again where a part of a value was written.

use super::merge::name_field;
use super::read::Reader;
use super::ron::{Node, Shape};
use crate::language::diagnostic::Errors;
use crate::language::value::{Domain, Part, Type, Typed, Value};

/// What one text has to say about a part.
pub(crate) enum Located<'a> {
    Here(&'a Node),
    /// It leaves the part as it was inherited.
    Inherited,
    /// It gives what holds the part, but does not spell the part out; or the part has been changed since.
    Nowhere,
}

/// Looks in `node` for the part of `whole` at `path`. If `is_merged`, other texts may have given some of `whole`.
pub(crate) fn locate<'a>(node: &'a Node, whole: Typed<'_>, path: &[Part], is_merged: bool) -> Located<'a> {
    let (types, ty) = (whole.types, whole.ty.present());
    let read = |node: &Node, ty: &Type| Reader::new(types, &mut Errors::default()).value(node, ty, &Domain::Any);
    if types.named(ty).is_some_and(|named| named.is_sheet) {
        return Located::Here(node);
    }
    let named_by = if let Type::List(item) = ty { name_field(types, item) } else { None };
    let is_merged = is_merged && (named_by.is_some() || matches!(ty, Type::Map(..)));
    let Some((part, rest)) = path.split_first() else {
        // What holds a member does not read without its files.
        let is_same = is_merged || read(node, whole.ty).is_none_or(|written| written == *whole.value);
        return if is_same { Located::Here(node) } else { Located::Nowhere };
    };
    let Some(value) = part.of(whole.value) else { return Located::Nowhere };
    let (inner, inner_type) = match (ty, part) {
        (Type::Map(key_type, item), Part::Key(key)) => {
            let mut entries = node.entries().unwrap_or_default().into_iter();
            let entry = entries.find(|(other, _)| read(other.node(), key_type).as_ref() == Some(key));
            (entry.map(|(_, value)| value), &**item)
        }
        (Type::List(item), Part::At(position)) => {
            let Shape::List(items) = &node.shape else { return Located::Nowhere };
            match named_by.filter(|_| is_merged) {
                Some(name) => (record_named(items, types.typed(item, value), name), &**item),
                None => (items.get(*position), &**item),
            }
        }
        (_, Part::At(position)) if let Some(record) = types.named(ty) => {
            let Some(field) = record.fields.all.get(*position) else { return Located::Nowhere };
            (field_of(node, whole, *position), &field.declared.ty)
        }
        _ => return Located::Nowhere,
    };
    match inner {
        Some(inner) => locate(inner, types.typed(inner_type, value), rest, is_merged && named_by.is_none()),
        None if is_merged => Located::Inherited,
        None => Located::Nowhere,
    }
}

/// The node for the field at `position` of a record like `record`.
fn field_of<'a>(node: &'a Node, record: Typed<'_>, position: usize) -> Option<&'a Node> {
    let fields = &record.types.named(record.ty.present())?.fields;
    let is_it = |name: &str| fields.find_as_typed(name).is_some_and(|(found, _)| found == position);
    node.fields()?.into_iter().find(|(_, name, _)| is_it(name)).map(|(.., value)| value)
}

/// Of the items with the name of `record`, the one that reads as it; failing that, the first.
fn record_named<'a>(items: &'a [Node], record: Typed<'_>, name: usize) -> Option<&'a Node> {
    let reads_as = |node: &Node, ty: &Type, value: &Value| {
        Reader::new(record.types, &mut Errors::default()).value(node, ty, &Domain::Any).as_ref() == Some(value)
    };
    let field = &record.types.named(record.ty)?.fields.all[name];
    let wanted = &record.value.items()[name];
    let mut namesakes = items.iter().filter(|item| match field_of(item, record, name) {
        Some(written) => reads_as(written, &field.declared.ty, wanted),
        None => field.default.as_ref() == Some(wanted),
    });
    namesakes.clone().find(|item| reads_as(item, record.ty, record.value)).or_else(|| namesakes.next())
}
