//! `rulec odds`: the exact distribution of dice, as a chart or as fractions.

use super::calc::Calculation;
use super::output::TextOrJson;
use crate::language::diagnostic::Result;
use crate::tools::odds::OddsReport;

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
    let odds = OddsReport::new(arguments.calculation.dice()?)?;
    arguments.format.print(&odds, |odds| odds.text(arguments.all))
}
