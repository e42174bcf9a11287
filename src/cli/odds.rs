//! `rulec odds`: the exact distribution of dice, as a chart or as fractions.

use std::ops::Range;

use dashu_int::UBig;

use super::calc::Calculation;
use super::output::{self, TextOrJson};
use crate::diagnostic::Result;
use crate::odds::Odds;
use crate::render::{self, style, style::Style};
use crate::value::Dice;

const EXAMPLES: &str = "\
Examples:
  rulec odds 2d6
  rulec odds hit_dice tarrasque.ron
  rulec odds 'attacks[0].damage' guard.ron --set abilities.Str=18 --format json";

/// A chart of more outcomes than this groups them, to fit a screen.
const CHART_ROWS: usize = 40;
const BAR_COLUMNS: usize = 30;
/// With more ways than this, a fraction is too long to read.
const READABLE_WAYS: u64 = 1_000_000_000_000;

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
        TextOrJson::Text => chart(&dice, &odds, &rows(&odds, arguments.all)),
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

/// The outcomes of each row. Of many, each unlikely tail takes one row, and the rest go in round groups.
fn rows(odds: &Odds, all: bool) -> Vec<Range<usize>> {
    let count = odds.outcomes();
    if all || count <= CHART_ROWS {
        return (0..count).map(|outcome| outcome..outcome + 1).collect();
    }
    // A sum of dice is symmetrical, so both tails are this long.
    let tail = (1..count).take_while(|&end| odds.ways(0..end) * 2000u32 < *odds.all_ways()).count();
    let needed = (count - 2 * tail).div_ceil(CHART_ROWS - 3);
    let width = [1, 2, 5, 10, 20, 50, 100, 200].into_iter().find(|&width| width >= needed).unwrap_or(500);
    let starts_group = |&outcome: &usize| odds.total(outcome).rem_euclid(width as i64) == (1 % width) as i64;
    let cuts: Vec<usize> =
        [0].into_iter().chain((tail.max(1)..=count - tail.max(1)).filter(starts_group)).chain([count]).collect();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn chart(dice: &Dice, odds: &Odds, rows: &[Range<usize>]) -> String {
    let cells = |row: &Range<usize>| {
        let (first, last) = (odds.total(row.start), odds.total(row.end - 1));
        let mut cells = vec![if first == last { first.to_string() } else { format!("{first} to {last}") }];
        cells.extend(is_readable(odds).then(|| odds.chance(row.clone()).to_string()));
        cells.extend([percent(odds, row.clone()), percent(odds, row.start..odds.outcomes())]);
        cells
    };
    let titles = ["total", "exactly", "chance", "at least"].into_iter();
    let titles: Vec<String> = titles.filter(|&title| title != "exactly" || is_readable(odds)).map(Into::into).collect();
    let body: Vec<Vec<String>> = rows.iter().map(cells).collect();
    let widths: Vec<usize> = (0..titles.len())
        .map(|column| body.iter().map(|cells| cells[column].len()).fold(titles[column].len(), usize::max))
        .collect();
    let aligned = |cells: &[String]| {
        cells.iter().zip(&widths).map(|(cell, &width)| style::pad_left(cell, width)).collect::<Vec<_>>().join("  ")
    };

    let (lowest, highest) = (odds.total(0), odds.total(odds.outcomes() - 1));
    let mut text = format!("{dice}: from {lowest} to {highest}, mean {}\n", mean(odds));
    text += &format!("{}\n", Style::Bold.apply(&aligned(&titles)));
    let longest = rows.iter().map(|row| odds.ways(row.clone())).max().unwrap_or(UBig::ONE);
    for (row, cells) in rows.iter().zip(&body) {
        let bar = bar(scaled(odds.ways(row.clone()), &longest, 8 * BAR_COLUMNS));
        text += format!("{}  {bar}", aligned(cells)).trim_end();
        text.push('\n');
    }
    text
}

/// A mean is whole, or half of an odd number.
fn mean(odds: &Odds) -> String {
    let doubled = i128::from(odds.total(0)) + i128::from(odds.total(odds.outcomes() - 1));
    let sign = if doubled < 0 { "-" } else { "" };
    if doubled % 2 == 0 { odds.mean.to_string() } else { format!("{} = {sign}{}.5", odds.mean, doubled.abs() / 2) }
}

fn is_readable(odds: &Odds) -> bool {
    *odds.all_ways() <= UBig::from(READABLE_WAYS)
}

/// Rounded, but never to impossible or to certain.
fn percent(odds: &Odds, outcomes: Range<usize>) -> String {
    match scaled(odds.ways(outcomes.clone()), odds.all_ways(), 10_000) {
        0 => "<0.01%".to_owned(),
        10_000 if outcomes.len() < odds.outcomes() => ">99.99%".to_owned(),
        hundredths => format!("{}.{:02}%", hundredths / 100, hundredths % 100),
    }
}

/// `part` of `whole`, to the nearest of `steps`.
fn scaled(part: UBig, whole: &UBig, steps: usize) -> usize {
    usize::try_from((part * (2 * steps) + whole) / (whole * 2u32)).unwrap_or(steps)
}

fn bar(eighths: usize) -> String {
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
