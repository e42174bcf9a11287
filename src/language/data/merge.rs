//! What becomes of an inherited value when a later layer gives one too.

use std::collections::{BTreeMap, VecDeque};

use crate::language::diagnostic::wording;
use crate::language::value::{Kind, Type, Typed, Types, Value};

/// A map merges key by key, and a list of named records by name. Anything else is replaced.
pub(crate) fn merge(types: &Types, ty: &Type, inherited: &Value, given: Value) -> Value {
    if inherited.is_none() || given.is_none() {
        return given;
    }
    match ty.present() {
        Type::Map(_, item) => {
            let mut entries: BTreeMap<Value, Value> = inherited.entries().iter().cloned().map(Into::into).collect();
            for [key, value] in given.entries().iter().cloned() {
                let merged = merge(types, item, inherited.get(&key).unwrap_or(&Value::None), value);
                entries.insert(key, merged);
            }
            Value::map(entries)
        }
        Type::List(item) if name_field(types, item).is_some() => merge_by_name(types, item, inherited, &given),
        Type::Int | Type::Num | Type::Real | Type::Bool | Type::Text | Type::Dice | Type::Odds(_) => given,
        Type::Named(_) | Type::List(_) | Type::Set(_) | Type::Optional(_) | Type::Never | Type::Unknown => given,
    }
}

/// Where a record has its `name`. A member is no record in data, though its holder reads it as one.
pub(crate) fn name_field(types: &Types, ty: &Type) -> Option<usize> {
    let record = types.named(ty).filter(|named| named.kind == Kind::Record && !named.is_sheet)?;
    record.fields.find("name").map(|(position, _)| position)
}

/// What a record goes by: its `name`, or if that is none, the first row of a table that it gives.
pub(super) fn name_of<'a>(types: &'a Types, ty: &Type, record: &'a Value) -> Option<Typed<'a>> {
    let fields = &types.named(ty)?.fields.all;
    let is_row = |at: &usize| types.named(fields[*at].declared.ty.present()).is_some_and(|ty| ty.kind == Kind::Table);
    let mut candidates = [name_field(types, ty)?].into_iter().chain((0..fields.len()).filter(is_row));
    let at = candidates.find(|at| !record.items()[*at].is_none())?;
    Some(types.typed(&fields[at].declared.ty, &record.items()[at]))
}

/// Each given record takes the place of the next inherited one of its name, or else goes last.
fn merge_by_name(types: &Types, ty: &Type, inherited: &Value, given: &Value) -> Value {
    let name = |record| name_of(types, ty, record).map(|name| wording::folded(&name.to_string()));
    let mut places: BTreeMap<String, VecDeque<usize>> = BTreeMap::new();
    for (position, record) in inherited.items().iter().enumerate() {
        if let Some(name) = name(record) {
            places.entry(name).or_default().push_back(position);
        }
    }
    let mut merged = inherited.items().to_vec();
    for record in given.items() {
        match name(record).and_then(|name| places.get_mut(&name)?.pop_front()) {
            Some(position) => merged[position] = record.clone(),
            None => merged.push(record.clone()),
        }
    }
    Value::list(merged)
}
