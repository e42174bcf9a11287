//! `rulec odds`: the exact odds of expressions, as a chart or as fractions.

use std::path::{Path, PathBuf};

use super::calc;
use super::options::Options;
use super::output::TextOrJson;
use super::reads::Reads;
use crate::language::diagnostic::Result;
use crate::language::value::odds::Notation;

const EXAMPLES: &str = "\
Examples:
  rulec odds 4d6kh3
  rulec odds 2d6 1d12 '1d10!'
  rulec odds 'chance(r + 5 >= 15 for r in 2d20kh1)'
  rulec odds hit_dice tarrasque.ron
  rulec odds 'attacks[0].damage' guard.ron --set abilities.Str=18 --format json";

/// Show the exact chance of each outcome of some dice, or compare several
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Dice, or a formula that gives dice, odds or a chance
    #[arg(value_name = "EXPR", allow_hyphen_values = true, value_parser = calc::formula)]
    expression: String,
    /// More expressions to compare; and last, a data file whose sheet's names they may read
    #[arg(value_name = "EXPR|FILE")]
    more: Vec<PathBuf>,
    /// Give each outcome a row of the chart, however many there are
    #[arg(long)]
    all: bool,
    /// `json` is one object, or for several expressions a list, with every chance as an exact fraction
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let (file, more) = match arguments.more.split_last() {
        Some((last, rest)) if is_a_file(last, arguments.options.has_sheet()) => (Some(last.as_path()), rest),
        _ => (None, &arguments.more[..]),
    };
    let mut formulas = vec![arguments.expression.clone()];
    formulas.extend(more.iter().map(|formula| formula.to_string_lossy().into_owned()));
    let odds = arguments.options.workspace(&Reads::default(), file)?.odds_report(&formulas, file)?;
    arguments.format.print(&odds, |odds| odds.text(arguments.all))
}

/// A bare word, such as `troll`, is a file's name unless it is dice, or `--sheet` has given it something else to mean.
fn is_a_file(argument: &Path, has_sheet: bool) -> bool {
    let text = argument.to_string_lossy().to_lowercase();
    if Notation::parse(&text).is_ok() {
        return false;
    }
    let is_word = text.starts_with(char::is_alphabetic) && !text.contains(['(', '[', '{', ' ', '+']);
    text == "-" || text.ends_with(".ron") || text.ends_with(".json") || argument.exists() || (is_word && !has_sheet)
}
