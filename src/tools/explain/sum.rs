//! A plain sum, as a player would say it: `AC 16 = 13 chain shirt + 1 Dexterity + 2 shield`.
//!
//! Invariant: the terms add up to the value, exactly.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::language::value::{Dice, Num, Value};

/// Past this many, the last terms are given as one.
const MOST_TERMS: usize = 24;

#[derive(Clone, Debug)]
pub(crate) struct Sum {
    /// What the whole is called.
    pub(crate) title: String,
    total: Amount,
    /// None is zero, and no two have one label.
    pub(crate) terms: Vec<Term>,
    /// Whether a label was met. Without any, the terms say less than the formula does.
    pub(crate) is_labelled: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Term {
    pub(crate) label: Option<String>,
    pub(super) value: Amount,
}

/// An exact number, or dice that hold a die.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Amount {
    Number(Num),
    Dice(Dice),
}

impl Sum {
    /// Joins the terms that share a label, and drops those that are zero. `None` if they overflow, or do not give `total`.
    pub(super) fn new(title: String, total: Amount, found: Vec<Term>, is_labelled: bool) -> Option<Self> {
        let mut terms: Vec<Term> = Vec::new();
        for term in found.into_iter().filter(|term| !term.value.is_zero()) {
            let is_full = terms.len() == MOST_TERMS;
            if let Some(same) = terms.iter_mut().find(|other| term.label.is_some() && other.label == term.label) {
                same.value = same.value.add(&term.value)?;
            } else if is_full && let Some(last) = terms.last_mut() {
                *last = Term { label: None, value: last.value.add(&term.value)? };
            } else {
                terms.push(term);
            }
        }
        terms.retain(|term| !term.value.is_zero());
        let added = terms.iter().try_fold(Amount::zero(), |sum, term| sum.add(&term.value))?;
        (added == total).then_some(Self { title, total, terms, is_labelled })
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.title, self.total)?;
        if self.terms.iter().all(|term| term.label.is_none()) && self.terms.len() < 2 {
            return Ok(());
        }
        for (position, Term { label, value }) in self.terms.iter().enumerate() {
            let value = value.to_string();
            match value.strip_prefix('-') {
                _ if position == 0 => write!(f, " = {value}")?,
                Some(size) => write!(f, " - {size}")?,
                None => write!(f, " + {value}")?,
            }
            if let Some(label) = label {
                write!(f, " {label}")?;
            }
        }
        Ok(())
    }
}

impl Amount {
    /// `None` for a value that no exact sum gives.
    pub(super) fn of(value: &Value) -> Option<Self> {
        if let Value::Int(int) = value {
            Some(Self::Number((*int).into()))
        } else if let Value::Num(num) = value {
            Some(Self::Number(num.clone()))
        } else if let Value::Dice(dice) = value {
            Some(Self::of_dice(dice.clone()))
        } else {
            None
        }
    }

    fn of_dice(dice: Dice) -> Self {
        if dice.terms().is_empty() { Self::Number(dice.bonus().into()) } else { Self::Dice(dice) }
    }

    fn zero() -> Self {
        Self::Number(0.into())
    }

    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }

    pub(super) fn is_fraction(&self) -> bool {
        matches!(self, Self::Number(number) if number.to_int().is_none())
    }

    fn to_dice(&self) -> Option<Dice> {
        match self {
            Self::Number(number) => number.to_int().map(Dice::flat),
            Self::Dice(dice) => Some(dice.clone()),
        }
    }

    pub(super) fn add(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.add(b).ok().map(Self::Number),
            _ => self.to_dice()?.add(&other.to_dice()?).ok().map(Self::of_dice),
        }
    }

    pub(super) fn negated(&self) -> Option<Self> {
        match self {
            Self::Number(number) => Num::from(0).sub(number).ok().map(Self::Number),
            Self::Dice(dice) => Dice::flat(0).sub(dice).ok().map(Self::Dice),
        }
    }

    pub(super) fn average(&self) -> Option<Self> {
        match self {
            Self::Number(_) => Some(self.clone()),
            Self::Dice(dice) => dice.average().ok().map(Self::Number),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Dice(dice) => dice.fmt(f),
        }
    }
}

/// A whole number is one in JSON too. A fraction or dice are text.
impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) if let Some(int) = number.to_int() => serializer.serialize_i64(int),
            _ => serializer.collect_str(self),
        }
    }
}
