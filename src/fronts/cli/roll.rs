//! `rulec roll`: rolls dice, and shows each one.

use std::hash::{BuildHasher, RandomState};

use super::calc::Calculation;
use super::output::TextOrJson;
use crate::language::diagnostic::Result;
use crate::tools::roll::Roll;

const EXAMPLES: &str = "\
Examples:
  rulec roll '2d6 + 3'
  rulec roll 4d6kh3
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

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    // Short enough for a JSON reader that keeps numbers as floats.
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11);
    let roll = arguments.calculation.roll(seed)?;
    arguments.format.print(&roll, Roll::text)
}
