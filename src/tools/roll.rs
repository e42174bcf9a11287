//! One roll: of dice, showing each die, or of any other odds, showing the outcome.

use serde::Serialize;

use crate::language::diagnostic::Result;
use crate::language::value::Roller;
use crate::language::value::odds::{Die, Modifier, Notation, Term};
use crate::tools::odds::Question;
use crate::tools::style::Style;

#[derive(Serialize)]
pub(crate) struct Roll {
    dice: String,
    seed: u64,
    #[serde(flatten)]
    result: Rolled,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Rolled {
    Dice {
        groups: Vec<Group>,
        bonus: i64,
        total: i64,
    },
    /// Odds that no dice are written for.
    Drawn {
        #[serde(skip)]
        shown: String,
        /// The outcome again, where it is a whole number.
        #[serde(skip_serializing_if = "Option::is_none")]
        total: Option<i64>,
        outcome: serde_json::Value,
    },
}

#[derive(Serialize)]
struct Group {
    /// Negative for dice that are subtracted.
    count: i64,
    faces: i64,
    /// The group as written, where its count and faces do not say it all.
    #[serde(skip_serializing_if = "Option::is_none")]
    dice: Option<String>,
    /// Every die, with those that explosions added.
    rolls: Vec<i64>,
    /// Positions in `rolls`, as are the `exploded`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dropped: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    exploded: Vec<usize>,
}

impl Roll {
    pub(crate) fn of_dice(dice: &Notation, seed: u64) -> Result<Self> {
        let (total, thrown) = Roller::new(seed).roll_notation(dice)?;
        let mut groups = Vec::new();
        for (term, thrown) in dice.terms.iter().zip(thrown) {
            let Term { is_subtracted, count, die, modifier } = *term;
            let (lowest, highest) = die.range();
            let is_plain = modifier == Modifier::Plain && matches!(die, Die::Faces(_));
            groups.push(Group {
                count: if is_subtracted { -(count as i64) } else { count as i64 },
                faces: highest - lowest + 1,
                dice: (!is_plain).then(|| term.to_string()),
                rolls: thrown.iter().map(|die| die.face).collect(),
                dropped: (0..thrown.len()).filter(|&die| thrown[die].is_dropped).collect(),
                exploded: (0..thrown.len()).filter(|&die| thrown[die].has_exploded).collect(),
            });
        }
        Ok(Self { dice: dice.to_string(), seed, result: Rolled::Dice { groups, bonus: dice.bonus, total } })
    }

    pub(crate) fn of_odds(question: &Question, seed: u64) -> Self {
        let drawn = question.typed(Roller::new(seed).draw(&question.odds));
        let outcome = serde_json::to_value(drawn).unwrap_or_default();
        let result = Rolled::Drawn { shown: drawn.to_string(), total: outcome.as_i64(), outcome };
        Self { dice: question.title.clone(), seed, result }
    }

    /// `2d6 + 1: [3, 5] + 1 = 9`.
    pub(crate) fn text(&self) -> String {
        let (groups, bonus, total) = match &self.result {
            Rolled::Dice { groups, bonus, total } => (groups, *bonus, total),
            Rolled::Drawn { shown, .. } => return format!("{} = {}\n", self.dice, Style::Bold.apply(shown)),
        };
        let mut terms: Vec<(bool, String)> = groups.iter().map(|group| (group.count < 0, group.text())).collect();
        if bonus != 0 || groups.is_empty() {
            terms.push((bonus < 0, bonus.unsigned_abs().to_string()));
        }
        let mut text = format!("{}: ", self.dice);
        for (index, (is_subtracted, term)) in terms.iter().enumerate() {
            text += match (index, is_subtracted) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            };
            text += term;
        }
        format!("{text} = {}\n", Style::Bold.apply(&total.to_string()))
    }
}

impl Group {
    /// A dropped die is in parentheses, and one that exploded has a `!`.
    fn text(&self) -> String {
        let mut dice: Vec<String> = self.rolls.iter().map(i64::to_string).collect();
        for &die in &self.dropped {
            dice[die] = Style::Dim.apply(&format!("({})", dice[die]));
        }
        for &die in &self.exploded {
            dice[die].push('!');
        }
        format!("[{}]", dice.join(", "))
    }
}
