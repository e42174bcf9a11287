//! What becomes of an inherited value when a later layer gives one too.

use std::collections::{BTreeMap, VecDeque};

use crate::language::value::{Kind, Type, Types, Value};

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
        Type::List(item) if let Some(name) = name_field(types, item) => merge_by_name(name, inherited, &given),
        Type::Int | Type::Num | Type::Real | Type::Bool | Type::Text | Type::Dice | Type::Odds(_) => given,
        Type::Named(_) | Type::List(_) | Type::Set(_) | Type::Optional(_) | Type::Never | Type::Unknown => given,
    }
}

/// Where a record has its `name`. A member is no record in data, though its holder reads it as one.
pub(super) fn name_field(types: &Types, ty: &Type) -> Option<usize> {
    let record = types.named(ty).filter(|named| named.kind == Kind::Record && !named.is_sheet)?;
    record.fields.find("name").map(|(position, _)| position)
}

/// Each given record takes the place of the next inherited one of its name, or else goes last.
fn merge_by_name(name: usize, inherited: &Value, given: &Value) -> Value {
    let mut places: BTreeMap<&Value, VecDeque<usize>> = BTreeMap::new();
    for (position, record) in inherited.items().iter().enumerate() {
        if !record.items()[name].is_none() {
            places.entry(&record.items()[name]).or_default().push_back(position);
        }
    }
    let mut merged = inherited.items().to_vec();
    for record in given.items() {
        match places.get_mut(&record.items()[name]).and_then(VecDeque::pop_front) {
            Some(position) => merged[position] = record.clone(),
            None => merged.push(record.clone()),
        }
    }
    Value::list(merged)
}
