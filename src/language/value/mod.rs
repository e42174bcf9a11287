//! The values that rules compute, their types, and every operation on them.
//!
//! A value does not know its type: a record is a row of values, and a case is a number. The checker knows, and
//! [`Typed`] pairs the two for printing. Values of one type have one form, so they compare without it.

#![warn(clippy::wildcard_enum_match_arm, reason = "a new kind of value must be thought about in each place")]

mod budget;
pub(crate) mod decimals;
mod deserialize;
mod dice;
mod domain;
mod fault;
pub(crate) mod mistakes;
mod num;
pub(crate) mod odds;
pub(crate) mod ops;
mod path;
mod print;
mod roll;
mod serialize;
mod types;

use std::cmp::Ordering;
use std::sync::Arc;

pub(crate) use budget::Budget;
pub(crate) use deserialize::deserialize_fields;
pub use dice::{Dice, DiceGroup};
pub(crate) use domain::{Bounds, Domain};
pub(crate) use fault::{Complaint, Fault};
pub(crate) use num::Num;
pub(crate) use odds::Odds;
pub(crate) use path::Part;
pub(crate) use print::{Contents, Typed, write_ron_fields, write_ron_inputs};
pub use roll::Roller;
pub(crate) use types::{Case, Declared, Field, Fields, Kind, Named, Type, TypeId, Types};

#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    /// An absent optional. A present one is its bare value.
    #[default]
    None,
    Bool(bool),
    Int(i64),
    Num(Num),
    /// Finite, and never negative zero.
    Real(f64),
    Text(Arc<str>),
    Dice(Dice),
    Odds(Odds),
    /// A case without a payload, or a table's row, by its position. An empty collection is `Case(0)`, and so costs nothing.
    Case(u32),
    Items(Arc<Items>),
}

/// A list, a record's fields, a case's payload, a sorted set, or a map's keys and values in turn, sorted by key.
#[derive(Clone, Debug)]
pub(crate) struct Items {
    tag: u32,
    values: Values,
    /// The sum of the values' sizes. Shared parts count each time, as they do when compared or printed.
    /// It stops growing far past every limit.
    size: u32,
}

/// Lists of one are the densest data that a file can hold, so such a value takes no allocation of its own.
#[derive(Clone, Debug)]
enum Values {
    One(Value),
    Many(Vec<Value>),
}

#[inline(always)]
fn grown(size: u32, value: &Value) -> u32 {
    size.saturating_add(u32::try_from(value.size()).unwrap_or(u32::MAX))
}

impl Value {
    pub(crate) fn list(values: Vec<Value>) -> Self {
        Self::tagged(0, values)
    }

    /// A case with its payload.
    pub(crate) fn tagged(tag: u32, values: Vec<Value>) -> Self {
        match <[Value; 1]>::try_from(values) {
            Ok([only]) => Self::tagged_one(tag, only),
            Err(values) if values.is_empty() => Self::Case(tag),
            Err(values) => {
                let size = values.iter().fold(0, grown);
                Self::Items(Arc::new(Items { tag, values: Values::Many(values), size }))
            }
        }
    }

    #[inline]
    pub(crate) fn tagged_one(tag: u32, only: Value) -> Self {
        Self::Items(Arc::new(Items { tag, size: grown(0, &only), values: Values::One(only) }))
    }

    pub(crate) fn set(mut members: Vec<Value>) -> Self {
        members.sort();
        members.dedup();
        Self::list(members)
    }

    /// A map of entries whose keys ascend.
    pub(crate) fn map(entries: impl IntoIterator<Item = (Value, Value)>) -> Self {
        Self::list(entries.into_iter().flat_map(<[Value; 2]>::from).collect())
    }

    #[inline(always)]
    pub(crate) fn items(&self) -> &[Value] {
        let Self::Items(items) = self else { return &[] };
        match &items.values {
            Values::One(only) => std::slice::from_ref(only),
            Values::Many(values) => values,
        }
    }

    pub(crate) fn entries(&self) -> &[[Value; 2]] {
        self.items().as_chunks().0
    }

    /// The value that a map has for `key`.
    pub(crate) fn get(&self, key: &Value) -> Option<&Value> {
        let entries = self.entries();
        entries.binary_search_by(|[other, _]| other.cmp(key)).ok().map(|index| &entries[index][1])
    }

    /// Which case of its enum this is.
    pub(crate) fn tag(&self) -> Option<u32> {
        match self {
            Self::Case(tag) => Some(*tag),
            Self::Items(items) => Some(items.tag),
            Self::None
            | Self::Bool(_)
            | Self::Int(_)
            | Self::Num(_)
            | Self::Real(_)
            | Self::Text(_)
            | Self::Dice(_)
            | Self::Odds(_) => None,
        }
    }

    pub(crate) fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    /// An exact number as a fraction.
    pub(crate) fn to_num(&self) -> Option<Num> {
        match self {
            Self::Int(int) => Some(Num::from(*int)),
            Self::Num(num) => Some(num.clone()),
            Self::None
            | Self::Bool(_)
            | Self::Real(_)
            | Self::Text(_)
            | Self::Dice(_)
            | Self::Odds(_)
            | Self::Case(_)
            | Self::Items(_) => None,
        }
    }

    /// Dropping is a call, which these two spare for a value that holds no memory.
    #[inline(always)]
    pub(crate) fn replace_with(&mut self, value: Self) {
        if self.holds_no_memory() {
            std::mem::forget(std::mem::replace(self, value));
        } else {
            *self = value;
        }
    }

    #[inline(always)]
    pub(crate) fn discard(self) {
        if self.holds_no_memory() {
            std::mem::forget(self);
        }
    }

    #[inline(always)]
    fn holds_no_memory(&self) -> bool {
        matches!(self, Self::None | Self::Bool(_) | Self::Int(_) | Self::Case(_))
    }

    /// Appends to a list, in place if nothing shares it.
    pub(crate) fn push(&mut self, value: Value) {
        if let Self::Items(items) = self {
            let items = Arc::make_mut(items);
            items.size = grown(items.size, &value);
            match &mut items.values {
                Values::One(only) => {
                    let mut values = Vec::with_capacity(4);
                    values.extend([std::mem::take(only), value]);
                    items.values = Values::Many(values);
                }
                Values::Many(values) => values.push(value),
            }
        } else {
            *self = Self::tagged_one(0, value);
        }
    }

    /// Roughly the machine words that it takes to visit the whole value.
    #[inline(always)]
    pub(crate) fn size(&self) -> u64 {
        match self {
            Self::Num(num) => 1 + num.extra_words(),
            Self::Text(text) => 1 + text.len() as u64 / 8,
            Self::Dice(dice) => 1 + 2 * dice.terms().len() as u64,
            Self::Odds(odds) => odds.size().saturating_add(1),
            Self::Items(items) => 1 + u64::from(items.size),
            Self::None | Self::Bool(_) | Self::Int(_) | Self::Real(_) | Self::Case(_) => 1,
        }
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // The usual keys, without a call.
        match (self, other) {
            (Self::Case(a), Self::Case(b)) => a.cmp(b),
            (Self::Num(a), Self::Num(b)) => a.cmp(b),
            _ => self.compare(other),
        }
    }
}

impl Value {
    fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Real(a), Self::Real(b)) => a.total_cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Dice(a), Self::Dice(b)) => a.canonical().cmp(&b.canonical()),
            (Self::Odds(a), Self::Odds(b)) => a.order(b),
            (Self::Case(_) | Self::Items(_), _) => (self.tag(), self.items()).cmp(&(other.tag(), other.items())),
            // Within one type, only `none` is of another kind than its fellows. It comes first.
            (
                Self::None
                | Self::Bool(_)
                | Self::Int(_)
                | Self::Num(_)
                | Self::Real(_)
                | Self::Text(_)
                | Self::Dice(_)
                | Self::Odds(_),
                _,
            ) => other.is_none().cmp(&self.is_none()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}
