//! Odds as JSON: an object for one expression, and a list of such objects for several.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{OddsReport, Question};
use crate::language::value::{Type, Typed};

const PERCENTILES: [u8; 7] = [5, 10, 25, 50, 75, 90, 95];

#[derive(Serialize)]
struct Object<'a> {
    dice: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spread: Option<f64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    percentiles: BTreeMap<u8, Typed<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<String>,
    outcomes: Vec<Outcome<'a>>,
}

#[derive(Serialize)]
struct Outcome<'a> {
    #[serde(flatten)]
    value: OutcomeValue<'a>,
    probability: String,
    at_least: String,
}

/// A `total` is always a whole number.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum OutcomeValue<'a> {
    Total(Typed<'a>),
    Outcome(Typed<'a>),
}

impl OddsReport {
    /// A list even of one.
    pub(crate) fn as_list(&self) -> impl Serialize {
        self.questions.iter().map(object).collect::<Vec<_>>()
    }
}

impl Serialize for OddsReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.questions[..] {
            [only] => object(only).serialize(serializer),
            _ => self.as_list().serialize(serializer),
        }
    }
}

fn object(question: &Question) -> Object<'_> {
    let (mut outcomes, mut left) = (Vec::new(), question.odds.total().clone());
    for (outcome, ways) in question.odds.iter() {
        let typed = question.typed(outcome);
        outcomes.push(Outcome {
            value: if question.outcome == Type::Int {
                OutcomeValue::Total(typed)
            } else {
                OutcomeValue::Outcome(typed)
            },
            probability: question.fraction(ways).to_string(),
            at_least: question.fraction(&left).to_string(),
        });
        left -= ways;
    }
    let (summary, percentiles) = (question.summary(), if question.is_ordered() { &PERCENTILES[..] } else { &[] });
    Object {
        dice: &question.title,
        mean: summary.as_ref().map(|summary| summary.mean.to_string()),
        spread: summary.map(|summary| libm::round(summary.spread * 1e6) / 1e6),
        percentiles: percentiles.iter().map(|&percent| (percent, question.percentile(percent))).collect(),
        chance: question.chance().map(|chance| chance.to_string()),
        outcomes,
    }
}
