//! `rulec roll`: rolls dice, and shows each one.

use std::hash::{BuildHasher, RandomState};

use super::calc::Calculation;
use super::output::{self, TextOrJson};
use crate::language::diagnostic::Result;
use crate::language::value::{Dice, DiceGroup, Roller};
use crate::tools::render;
use crate::tools::style::Style;

const EXAMPLES: &str = "\
Examples:
  rulec roll '2d6 + 3'
  rulec roll hit_dice guard.ron --seed 7
  rulec roll '1d20 + attacks[0].to_hit' guard.ron --format json";

/// Roll dice, showing each die
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The same seed always gives the same roll [default: a random one]
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u64>,
    /// `json` is one object, which also gives the seed
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    calculation: Calculation,
}

#[derive(serde::Serialize)]
struct Roll<'a> {
    dice: &'a Dice,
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

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let dice = arguments.calculation.dice()?;
    // Short enough for a JSON reader that keeps numbers as floats.
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11);
    let mut rolls = Vec::new();
    let total = Roller::new(seed).roll_each(&dice, |face| rolls.push(face))?;
    let mut rolls = rolls.into_iter();
    let group = |DiceGroup { count, faces }| Group {
        count,
        faces,
        rolls: rolls.by_ref().take(count.unsigned_abs() as usize).collect(),
    };
    let roll = Roll { dice: &dice, seed, groups: dice.groups().map(group).collect(), bonus: dice.bonus(), total };
    output::print(&match arguments.format {
        TextOrJson::Text => roll.sum(),
        TextOrJson::Json => render::json(&roll)?,
    })
}

impl Roll<'_> {
    /// `2d6 + 1: [3, 5] + 1 = 9`.
    fn sum(&self) -> String {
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
