//! The numbers that an input, a field or a parameter allows: the `in 1..=30` of a declared type.

use std::sync::Arc;

use super::{Num, Value};
use crate::language::source::Span;

/// Mirrors the shape of the type that it narrows.
#[derive(Clone, Debug, Default)]
pub(crate) enum Domain {
    #[default]
    Any,
    Within(Arc<Bounds>),
    /// Of a list or a set, or of the outcomes of odds.
    Items(Arc<Domain>),
    /// Of a map's keys and values.
    Entries(Arc<[Domain; 2]>),
}

/// An inclusive range, open at one end at most.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    pub(crate) low: Option<Num>,
    pub(crate) high: Option<Num>,
    pub(crate) span: Span,
}

impl Domain {
    pub(crate) fn is_any(&self) -> bool {
        matches!(self, Self::Any)
    }

    /// The first number in `value` that is not allowed, and the bounds that it breaks.
    pub(crate) fn breach<'a>(&'a self, value: &'a Value) -> Option<(&'a Value, &'a Bounds)> {
        match self {
            Self::Any => None,
            Self::Within(bounds) => (!bounds.allow(value)).then_some((value, bounds)),
            Self::Items(item) if let Value::Odds(odds) = value => {
                odds.outcomes().iter().find_map(|value| item.breach(value))
            }
            Self::Items(item) => value.items().iter().find_map(|value| item.breach(value)),
            Self::Entries(entry) => {
                value.items().iter().zip(entry.iter().cycle()).find_map(|(value, domain)| domain.breach(value))
            }
        }
    }

    /// The domain of a collection's items, or of a map's values.
    pub(crate) fn item(&self) -> Domain {
        match self {
            Self::Items(item) => Domain::clone(item),
            Self::Entries(entry) => entry[1].clone(),
            Self::Any | Self::Within(_) => Self::Any,
        }
    }

    pub(crate) fn key(&self) -> Domain {
        match self {
            Self::Entries(entry) => entry[0].clone(),
            Self::Any | Self::Within(_) | Self::Items(_) => Self::Any,
        }
    }
}

impl Bounds {
    fn allow(&self, value: &Value) -> bool {
        let (low, high) = (self.low.as_ref(), self.high.as_ref());
        if let Value::Real(real) = value {
            return low.is_none_or(|low| low.to_f64() <= *real) && high.is_none_or(|high| *real <= high.to_f64());
        }
        let Some(num) = value.to_num() else { return true };
        low.is_none_or(|low| *low <= num) && high.is_none_or(|high| num <= *high)
    }

    /// The least and greatest integers allowed.
    pub(crate) fn integers(&self) -> (i64, i64) {
        let low = self.low.as_ref().and_then(|low| low.ceil().ok());
        let high = self.high.as_ref().and_then(|high| high.floor().ok());
        (low.unwrap_or(i64::MIN), high.unwrap_or(i64::MAX))
    }

    /// `from 1 to 30`, `at least 0`.
    pub(crate) fn in_words(&self) -> String {
        match (&self.low, &self.high) {
            (Some(low), Some(high)) => format!("from {low} to {high}"),
            (Some(low), None) => format!("at least {low}"),
            (None, Some(high)) => format!("at most {high}"),
            (None, None) => "any number".to_owned(),
        }
    }
}
