//! `rulec odds`: the exact distribution of dice, as a chart or as fractions.

use super::calc::Calculation;
use super::output::{self, TextOrJson};
use crate::language::diagnostic::Result;
use crate::language::value::Dice;
use crate::tools::odds::{self, Odds};
use crate::tools::render;

const EXAMPLES: &str = "\
Examples:
  rulec odds 2d6
  rulec odds hit_dice tarrasque.ron
  rulec odds 'attacks[0].damage' guard.ron --set abilities.Str=18 --format json";

/// Show the exact chance of each total of some dice
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Give each total a row of the chart, however many there are
    #[arg(long)]
    all: bool,
    /// `json` is one object, with every chance as an exact fraction
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    calculation: Calculation,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let dice = arguments.calculation.dice()?;
    let odds = Odds::new(&dice)?;
    output::print(&match arguments.format {
        TextOrJson::Text => odds::chart(&dice, &odds, arguments.all),
        TextOrJson::Json => json(&dice, &odds)?,
    })
}

fn json(dice: &Dice, odds: &Odds) -> Result<String> {
    let outcome = |outcome: usize| {
        serde_json::json!({
            "total": odds.total(outcome),
            "probability": odds.chance(outcome..outcome + 1).to_string(),
            "at_least": odds.chance(outcome..odds.outcomes()).to_string(),
        })
    };
    let mut object = serde_json::json!({ "dice": dice, "mean": odds.mean.to_string() });
    object["outcomes"] = (0..odds.outcomes()).map(outcome).collect();
    render::json(&object)
}
