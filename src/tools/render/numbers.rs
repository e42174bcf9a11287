//! Gives a template every number as one of its own, so that it compares, sorts and calculates, and prints a fraction as `1/8`.
//!
//! minijinja lets no type of ours take part in arithmetic, and compares one with a number by kind, without an error. So a
//! fraction goes in as a float, and is known again by its value when it is printed.

use std::collections::HashMap;

use minijinja::value::{Object, Rest, Serde};
use minijinja::{Environment, State, Value, filters};

use super::members::Members;
use crate::language::value::{self, Contents, Typed};

/// The variable that holds a rendering's [`Fractions`]. No template can spell it.
pub(super) const FRACTIONS: &str = "<fractions>";

/// How each fraction in the data is written, by the bits of its float. `None` where two are too close to tell apart.
#[derive(Debug, Default)]
pub(super) struct Fractions(HashMap<u64, Option<String>>);

impl Object for Fractions {}

impl Fractions {
    /// A value in the shape of its JSON, but for numbers and truths, which are never text, even as keys; and for
    /// dice notation, which is.
    pub(super) fn convert(&mut self, typed: Typed<'_>, members: &Members<'_>) -> Value {
        if let Some(member) = members.view(typed) {
            return member;
        }
        if matches!(typed.value, value::Value::Odds(odds) if odds.written().is_some()) {
            return typed.to_string().into();
        }
        match (typed.contents(), typed.value) {
            (Some(Contents::Items(items)), _) => items.into_iter().map(|item| self.convert(item, members)).collect(),
            (Some(Contents::Entries(entries)), _) => Value::from_pairs(
                entries.into_iter().map(|(key, value)| (self.key(key, members), self.convert(value, members))),
            ),
            (Some(Contents::Fields(fields)), _) => self.convert_named(fields, members),
            (Some(Contents::Case(name, payload)), _) if !payload.is_empty() => Value::from_pairs([(
                name,
                payload.into_iter().map(|part| self.convert(part, members)).collect::<Value>(),
            )]),
            (None, value::Value::Num(num)) => num.to_int().map(Value::from).unwrap_or_else(|| {
                self.note(num.to_f64().to_bits(), Some(num.to_string()));
                num.to_f64().into()
            }),
            _ => Serde(typed).into(),
        }
    }

    pub(super) fn convert_named(&mut self, named: Vec<(&str, Typed<'_>)>, members: &Members<'_>) -> Value {
        Value::from_pairs(named.into_iter().map(|(name, value)| (name, self.convert(value, members))))
    }

    fn key(&mut self, key: Typed<'_>, members: &Members<'_>) -> Value {
        if key.contents().is_some() { key.to_string().into() } else { self.convert(key, members) }
    }

    fn note(&mut self, bits: u64, text: Option<String>) {
        self.0
            .entry(bits)
            .and_modify(|known| _ = known.take_if(|known| Some(&*known) != text.as_ref()))
            .or_insert(text);
    }

    pub(super) fn take_in(&mut self, other: &Self) {
        for (bits, text) in &other.0 {
            self.note(*bits, text.clone());
        }
    }

    pub(super) fn merged<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        let mut merged = Self::default();
        for one in all {
            merged.take_in(one);
        }
        merged
    }
}

/// What `float` or `round` has given since a float was last printed.
#[derive(Default)]
struct Decimal(Option<Value>);

pub(super) fn add(environment: &mut Environment<'_>) {
    for (name, filter) in
        [("float", Value::from_function(filters::float)), ("round", Value::from_function(filters::round))]
    {
        environment.add_filter(name, move |state: &mut State, arguments: Rest<Value>| {
            let decimal = filter.call(state, &arguments)?;
            state.get_or_insert_extension_with(Decimal::default).0 = Some(decimal.clone());
            Ok::<_, minijinja::Error>(decimal)
        });
    }
}

/// The text of a float that is one of the data's fractions, unless the template has just asked for it as a decimal.
pub(super) fn as_fraction(state: &mut State, value: &Value) -> Option<Value> {
    if !value.is_number() || value.is_integer() {
        return None;
    }
    if state.get_extension_mut::<Decimal>().and_then(|decimal| decimal.0.take()).as_ref() == Some(value) {
        return None;
    }
    let fractions = state.lookup(FRACTIONS)?.downcast_object::<Fractions>()?;
    fractions.0.get(&f64::try_from(value.clone()).ok()?.to_bits())?.as_deref().map(Value::from)
}
