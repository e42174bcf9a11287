//! A printed figure that the block's own primitives do not give.

use std::fmt;

use serde::Serialize;

use super::block::Span;
use crate::language::value::Dice;

/// A figure as JSON shows it: a number, or text for dice and ratings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Shown {
    Number(i64),
    Bonus(i64),
    Text(String),
}

impl Shown {
    pub(super) fn number(&self) -> Option<i64> {
        match self {
            Shown::Number(number) | Shown::Bonus(number) => Some(*number),
            Shown::Text(_) => None,
        }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shown::Number(number) => write!(out, "{number}"),
            Shown::Bonus(bonus) => write!(out, "{bonus:+}"),
            Shown::Text(text) => out.write_str(text),
        }
    }
}

/// What a figure is.
#[derive(Clone, Debug)]
pub(super) struct Subject {
    /// Its key in JSON, such as `attacks.Bite.to_hit`.
    pub(super) field: String,
    /// Its name in a sentence, such as "the bonus to hit of `Bite`".
    pub(super) title: String,
    pub(super) signed: bool,
    /// Whether it can be checked only if the challenge rating is known.
    pub(super) needs_rating: bool,
}

impl Subject {
    pub(super) fn number(field: impl Into<String>, title: impl Into<String>) -> Self {
        Subject { field: field.into(), title: title.into(), signed: false, needs_rating: false }
    }

    pub(super) fn bonus(field: impl Into<String>, title: impl Into<String>) -> Self {
        Subject { signed: true, ..Subject::number(field, title) }
    }

    pub(super) fn rated(self) -> Self {
        Subject { needs_rating: true, ..self }
    }

    pub(super) fn show(&self, value: i64) -> Shown {
        if self.signed { Shown::Bonus(value) } else { Shown::Number(value) }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Finding {
    pub(crate) field: String,
    pub(crate) printed: Shown,
    pub(crate) derived: Shown,
    /// The whole sentence: "HP is printed 22, but 6d8 + 6 averages 33".
    pub(crate) reason: String,
    /// The likely slip, where one stands out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hint: Option<String>,
    /// Figures that are wrong only because this one is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) consequences: Vec<Finding>,
    #[serde(skip)]
    pub(crate) span: Span,
}

impl Finding {
    /// `basis` is what derives the figure, with its verb: "6d8 + 6 averages".
    pub(super) fn new(subject: &Subject, span: &Span, printed: Shown, derived: Shown, basis: &str) -> Self {
        Finding {
            reason: format!("{} is printed {printed}, but {basis} {derived}", subject.title),
            field: subject.field.clone(),
            printed,
            derived,
            hint: None,
            consequences: Vec::new(),
            span: span.clone(),
        }
    }

    /// How far the printed number is from the derived one; for the same dice, how far their bonuses are.
    pub(super) fn excess(&self) -> Option<i64> {
        if let (Shown::Text(printed), Shown::Text(derived)) = (&self.printed, &self.derived) {
            let (printed, derived) = (Dice::parse(printed)?, Dice::parse(derived)?);
            return printed.groups().eq(derived.groups()).then(|| printed.bonus().checked_sub(derived.bonus()))?;
        }
        self.printed.number()?.checked_sub(self.derived.number()?)
    }

    /// This finding, and those that follow from it.
    pub(super) fn with_consequences(&self) -> impl Iterator<Item = &Finding> {
        [self].into_iter().chain(&self.consequences)
    }

    /// Files `effect`, and whatever follows from it, under this finding.
    pub(super) fn explain(&mut self, mut effect: Finding) {
        let further = std::mem::take(&mut effect.consequences);
        self.consequences.push(effect);
        self.consequences.extend(further);
    }
}

/// A figure that follows from the primitives, but only by an uncommon one.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Oddity {
    pub(crate) field: String,
    pub(crate) printed: Shown,
    pub(crate) reason: String,
    #[serde(skip)]
    pub(crate) span: Span,
}
