//! The odds of one expression, or of several side by side: as a chart for people, and as exact fractions for programs.
//!
//! Invariant: ways are counted in whole numbers, so no chance is rounded until it is printed.

mod chart;
mod json;
mod question;
mod rows;

pub(crate) use question::Question;

use crate::language::diagnostic::{Code, Diagnostic, Result, wording};

pub(crate) struct OddsReport {
    /// At least one.
    questions: Vec<Question>,
}

impl OddsReport {
    /// Fails unless the outcomes of all can stand in one column.
    pub(crate) fn new(questions: Vec<Question>) -> Result<Self> {
        let Some(first) = questions.first() else {
            return Err(Diagnostic::new(Code::WrongArguments, "there is no expression")
                .help("give one, such as `2d6`")
                .into());
        };
        let is_unlike =
            |other: &&Question| other.outcome != first.outcome && !(other.is_numeric() && first.is_numeric());
        if let Some(other) = questions.iter().find(is_unlike) {
            let [a, b] = [first, other].map(|side| {
                format!("`{}` gives `{}`", wording::brief(&side.title, 40), side.types.show(&side.outcome))
            });
            let error = Diagnostic::new(Code::TypeMismatch, format!("these cannot be compared: {a}, and {b}"));
            return Err(error.help("ask for each by itself, or give them outcomes of one type").into());
        }
        Ok(Self { questions })
    }

    /// With `all`, each outcome has a row, however many there are.
    pub(crate) fn text(&self, all: bool) -> String {
        match &self.questions[..] {
            questions if questions.iter().all(|question| question.chance().is_some()) => chart::chances(questions),
            [only] => chart::alone(only, all),
            several => chart::side_by_side(several, all),
        }
    }
}
