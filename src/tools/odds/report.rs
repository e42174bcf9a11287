//! The odds of some dice, as they are handed to a front.

use serde::{Serialize, Serializer};

use super::{Odds, chart};
use crate::language::diagnostic::Result;
use crate::language::value::Dice;

pub(crate) struct OddsReport {
    dice: Dice,
    odds: Odds,
}

impl OddsReport {
    pub(crate) fn new(dice: Dice) -> Result<Self> {
        Ok(Self { odds: Odds::new(&dice)?, dice })
    }

    /// With `all`, each total has a row, however many there are.
    pub(crate) fn text(&self, all: bool) -> String {
        chart(&self.dice, &self.odds, all)
    }
}

impl Serialize for OddsReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { dice, odds } = self;
        let outcome = |outcome: usize| {
            serde_json::json!({
                "total": odds.total(outcome),
                "probability": odds.chance(outcome..outcome + 1).to_string(),
                "at_least": odds.chance(outcome..odds.outcomes()).to_string(),
            })
        };
        let mut object = serde_json::json!({ "dice": dice, "mean": odds.mean.to_string() });
        object["outcomes"] = (0..odds.outcomes()).map(outcome).collect();
        object.serialize(serializer)
    }
}
