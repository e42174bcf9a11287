//! One roll of some dice, with each die that fell.

use crate::language::diagnostic::Result;
use crate::language::value::{Dice, DiceGroup, Roller};
use crate::tools::style::Style;

#[derive(serde::Serialize)]
pub(crate) struct Roll {
    dice: Dice,
    seed: u64,
    groups: Vec<Group>,
    bonus: i64,
    total: i64,
}

#[derive(serde::Serialize)]
struct Group {
    /// Negative for dice that are subtracted.
    count: i64,
    faces: i64,
    rolls: Vec<i64>,
}

impl Roll {
    pub(crate) fn new(dice: Dice, seed: u64) -> Result<Self> {
        let mut rolls = Vec::new();
        let total = Roller::new(seed).roll_each(&dice, |face| rolls.push(face))?;
        let mut rolls = rolls.into_iter();
        let group = |DiceGroup { count, faces }| Group {
            count,
            faces,
            rolls: rolls.by_ref().take(count.unsigned_abs() as usize).collect(),
        };
        Ok(Self { seed, groups: dice.groups().map(group).collect(), bonus: dice.bonus(), total, dice })
    }

    /// `2d6 + 1: [3, 5] + 1 = 9`.
    pub(crate) fn text(&self) -> String {
        let groups = self.groups.iter().map(|group| (group.count < 0, format!("{:?}", group.rolls)));
        let bonus = (self.bonus != 0 || self.groups.is_empty())
            .then(|| (self.bonus < 0, self.bonus.unsigned_abs().to_string()));
        let mut text = format!("{}: ", self.dice);
        for (index, (is_subtracted, term)) in groups.chain(bonus).enumerate() {
            text += match (index, is_subtracted) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            };
            text += &term;
        }
        format!("{text} = {}\n", Style::Bold.apply(&self.total.to_string()))
    }
}
