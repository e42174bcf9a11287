//! Operations on lists, sets and maps, each charged for the work that it may do.

use super::CollectionOp::{self, *};
use super::{NumberOp, numbers, text, texts};
use crate::language::value::{Budget, Complaint, Fault, Value};

static NEGATIVE_TAKE: Complaint = Complaint {
    problem: "`take` cannot take fewer than no items",
    help: "for the last items, take from `reverse(list)`; to allow any count, write `max(0, count)`",
};

pub(super) fn apply(op: CollectionOp, args: &[&Value], budget: &mut Budget) -> Result<Value, Fault> {
    budget.work(cost(op, args))?;
    Ok(match (op, args) {
        (Range, [Value::Int(low), Value::Int(high)]) => {
            let count = (i128::from(*high) - i128::from(*low) + 1).max(0);
            budget.collect(count.try_into().unwrap_or(usize::MAX))?;
            Value::list((*low..=*high).map(Value::Int).collect())
        }
        (ToSet | ToMap | Keys | Values | Sort | Reverse, [collection]) => {
            budget.collect(collection.items().len())?;
            rearrange(op, collection)?
        }
        (Update, [original, changes]) => {
            budget.collect(original.items().len() + changes.items().len())?;
            let kept = original.entries().iter().filter(|[key, _]| changes.get(key).is_none());
            let mut entries: Vec<[Value; 2]> = kept.chain(changes.entries()).cloned().collect();
            entries.sort_by(|[a, _], [b, _]| a.cmp(b));
            Value::list(entries.into_flattened())
        }
        (Item, [list, position]) => item(list, position).ok_or(Fault::MissingItem)?.clone(),
        (GetItem, [list, position]) => item(list, position).cloned().unwrap_or_default(),
        (Entry, [map, key]) => map.get(key).ok_or(Fault::MissingKey)?.clone(),
        (GetEntry, [map, key]) => map.get(key).cloned().unwrap_or_default(),
        (InList, [value, list]) => Value::Bool(list.items().contains(value)),
        (InSet, [value, set]) => Value::Bool(set.items().binary_search(value).is_ok()),
        (InMap, [key, map]) => Value::Bool(map.get(key).is_some()),
        (Count, [collection]) => Value::Int(collection.items().len() as i64),
        (CountEntries, [map]) => Value::Int(map.entries().len() as i64),
        (Sum, [list, zero]) => list
            .items()
            .iter()
            .try_fold(Value::clone(zero), |sum, item| numbers::apply(NumberOp::Add, &[&sum, item], budget))?,
        (Product, [list, one]) => list
            .items()
            .iter()
            .try_fold(Value::clone(one), |product, item| numbers::apply(NumberOp::Mul, &[&product, item], budget))?,
        (Last, [list]) => list.items().last().cloned().unwrap_or_default(),
        (Take, [_, Value::Int(..0)]) => return Err(Fault::BadArgument(&NEGATIVE_TAKE)),
        (Take, [list, Value::Int(count)]) => {
            let count = list.items().len().min(usize::try_from(*count).unwrap_or(usize::MAX));
            budget.collect(count)?;
            Value::list(list.items()[..count].to_vec())
        }
        (Least, [list]) => list.items().iter().min().ok_or(Fault::EmptyList)?.clone(),
        (Greatest, [list]) => list.items().iter().max().ok_or(Fault::EmptyList)?.clone(),
        (Any, [list]) => Value::Bool(list.items().contains(&Value::Bool(true))),
        (All, [list]) => Value::Bool(!list.items().contains(&Value::Bool(false))),
        (Join, [list, Value::Text(separator)]) => text(&texts(list.items().iter())?, separator, budget)?,
        _ => return Err(Fault::IllTyped),
    })
}

#[inline(always)]
pub(super) fn concat(a: &Value, b: &Value, budget: &mut Budget) -> Result<Value, Fault> {
    budget.collect(a.items().len() + b.items().len())?;
    Ok(match (a.items(), b.items()) {
        (_, []) => a.clone(),
        ([], _) => b.clone(),
        (a, b) => Value::list([a, b].concat()),
    })
}

/// The steps spent comparing and visiting. Building is charged apart.
#[inline(always)]
fn cost(op: CollectionOp, args: &[&Value]) -> u64 {
    match (op, args) {
        (ToSet | Sort, [list]) => list.size().saturating_mul(probes(list)),
        (ToMap, [list]) => sorting_keys(list),
        (Update, [original, changes]) => sorting_keys(original).saturating_add(sorting_keys(changes)).saturating_mul(2),
        (Entry | GetEntry, [collection, key]) | (InSet | InMap, [key, collection]) => {
            key.size().saturating_mul(probes(collection))
        }
        (InList, [value, list]) => value.size().saturating_mul(list.items().len() as u64).min(list.size()),
        (Sum | Product | Least | Greatest | Any | All, [list, ..]) => list.size(),
        _ => 0,
    }
}

/// The comparisons of one binary search.
fn probes(collection: &Value) -> u64 {
    u64::from(collection.items().len().max(1).ilog2()) + 1
}

fn sorting_keys(map: &Value) -> u64 {
    map.entries().iter().fold(0u64, |size, [key, _]| size.saturating_add(key.size())).saturating_mul(probes(map))
}

fn rearrange(op: CollectionOp, collection: &Value) -> Result<Value, Fault> {
    let side = |side: usize| Value::list(collection.entries().iter().map(|entry| entry[side].clone()).collect());
    Ok(match op {
        Keys => side(0),
        Values => side(1),
        ToSet => Value::set(collection.items().to_vec()),
        Reverse => Value::list(collection.items().iter().rev().cloned().collect()),
        Sort => {
            let mut items = collection.items().to_vec();
            items.sort();
            Value::list(items)
        }
        _ if collection.entries().is_sorted_by(|[a, _], [b, _]| a < b) => collection.clone(),
        _ => {
            let mut entries = collection.entries().to_vec();
            entries.sort_by(|[a, _], [b, _]| a.cmp(b));
            if entries.windows(2).any(|pair| pair[0][0] == pair[1][0]) {
                return Err(Fault::RepeatedKey);
            }
            Value::list(entries.into_flattened())
        }
    })
}

fn item<'a>(list: &'a Value, position: &Value) -> Option<&'a Value> {
    let Value::Int(position) = position else { return None };
    list.items().get(usize::try_from(*position).ok()?)
}
