//! By how much a number has moved. It is subtracted exactly, and rounded only if it is not whole.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::language::value::{Budget, Num, Value};

#[derive(Clone, Copy, Debug)]
pub(super) enum Amount {
    /// Two `Int`s may be further apart than an `Int` can say.
    Whole(i128),
    Approximate(f64),
}

impl Amount {
    /// Dice and odds move as their average does.
    pub(super) fn between(before: &Value, after: &Value) -> Option<Self> {
        if let (Value::Real(before), Value::Real(after)) = (before, after) {
            return Self::near(after - before);
        }
        let exact = |value: &Value| -> Option<Num> {
            if let Value::Odds(odds) = value {
                return odds.average(&mut { Budget::FULL }).ok();
            }
            if let Value::Dice(dice) = value { dice.average().ok() } else { value.to_num() }
        };
        let (before, after) = (exact(before)?, exact(after)?);
        let difference = after.sub(&before).ok()?;
        match (before.to_int(), after.to_int(), difference.to_int()) {
            (Some(before), Some(after), _) => Some(Self::Whole(i128::from(after) - i128::from(before))),
            (_, _, Some(whole)) => Some(Self::Whole(whole.into())),
            _ => Self::near(difference.to_f64()),
        }
    }

    pub(super) fn near(amount: f64) -> Option<Self> {
        if amount.fract() == 0.0 && amount.abs() < 1e15 {
            return Some(Self::Whole(amount as i128));
        }
        amount.is_finite().then_some(Self::Approximate(amount))
    }

    pub(super) fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Approximate(amount) => amount,
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(0) => f.write_str("0"),
            Self::Whole(whole) => write!(f, "{whole:+}"),
            Self::Approximate(amount) if (0.01..1e15).contains(&amount.abs()) => {
                write!(f, "{:+}", (amount * 1000.0).round() / 1000.0)
            }
            Self::Approximate(amount) => write!(f, "{amount:+.2e}"),
        }
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Whole(whole) => serializer.serialize_i128(whole),
            Self::Approximate(amount) => serializer.serialize_f64(amount),
        }
    }
}
