//! Works out the odds of expressions, or rolls one.

use std::path::Path;

use super::Workspace;
use super::calculate::{Calculated, SOURCE};
use crate::language::diagnostic::{Code, Error, Result};
use crate::language::source::Source;
use crate::language::value::Value;
use crate::language::value::odds::Notation;
use crate::tools::odds::{OddsReport, Question};
use crate::tools::roll::Roll;

impl Workspace {
    pub(crate) fn odds_report(&self, formulas: &[impl AsRef<str>], file: Option<&Path>) -> Result<OddsReport> {
        let mut questions = Vec::new();
        for formula in formulas {
            let formula = formula.as_ref();
            let calculated = match self.calculate_roll(formula, file) {
                // A formula needs `1d20`, but at the table everyone says `d20`.
                Err(error)
                    if !is_past_a_limit(&error)
                        && let Some(dice) = as_dice(formula, &error) =>
                {
                    self.calculate_roll(&dice.to_string(), file)?
                }
                outcome => outcome?,
            };
            questions.push(Question::new(&Source::new(SOURCE, formula).whole(), calculated.typed())?);
        }
        OddsReport::new(questions)
    }

    pub(crate) fn roll_report(&self, formula: &str, file: Option<&Path>, seed: u64) -> Result<Roll> {
        let calculated = match self.calculate_roll(formula, file) {
            // Dice whose odds are past the limits can still be rolled.
            Err(error) if let Some(dice) = as_dice(formula, &error) => return Roll::of_dice(&dice, seed),
            outcome => outcome?,
        };
        if let Value::Dice(dice) = calculated.typed().value {
            return Roll::of_dice(&Notation::from(dice), seed);
        }
        let question = Question::new(&Source::new(SOURCE, formula).whole(), calculated.typed())?;
        match question.odds.written() {
            Some(dice) => Roll::of_dice(dice, seed),
            None => Ok(Roll::of_odds(&question, seed)),
        }
    }

    fn calculate_roll(&self, formula: &str, file: Option<&Path>) -> Result<Calculated> {
        let calculated = self.calculate(formula, file)?;
        if matches!(calculated.typed().value, Value::Int(_)) {
            self.note(format!("`{formula}` holds no dice; to add it to a roll, write `1d20 + {formula}`"));
        }
        Ok(calculated)
    }
}

/// The formula as dice alone, if it is that and nothing else was wrong.
fn as_dice(formula: &str, error: &Error) -> Option<Notation> {
    let mut places = error.diagnostics().iter().map(|error| error.place());
    let is_in_expression = places.all(|place| place.is_some_and(|span| span.source().name() == SOURCE));
    if is_in_expression { Notation::parse(formula).ok() } else { None }
}

fn is_past_a_limit(error: &Error) -> bool {
    error.diagnostics().iter().any(|error| error.kind() == Code::Limit)
}
