//! A distribution as a bar chart, for a terminal.

use std::ops::Range;

use dashu_int::UBig;

use super::Odds;
use crate::language::value::Dice;
use crate::tools::style;

/// A chart of more outcomes than this groups them, to fit a screen.
const CHART_ROWS: usize = 40;
const BAR_COLUMNS: usize = 30;
/// With more ways than this, a fraction is too long to read.
const READABLE_WAYS: u64 = 1_000_000_000_000;

/// With `all`, each outcome has a row, however many there are.
pub(crate) fn chart(dice: &Dice, odds: &Odds, all: bool) -> String {
    let rows = rows(odds, all);
    let longest = rows.iter().map(|row| odds.ways(row.clone())).max().unwrap_or(UBig::ONE);
    let has_fractions = *odds.all_ways() <= UBig::from(READABLE_WAYS);
    let cells = |row: Range<usize>| {
        let (first, last) = (odds.total(row.start), odds.total(row.end - 1));
        let mut cells = vec![if first == last { first.to_string() } else { format!("{first} to {last}") }];
        cells.extend(has_fractions.then(|| odds.chance(row.clone()).to_string()));
        cells.extend([percent(odds, row.clone()), percent(odds, row.start..odds.outcomes())]);
        cells.push(bar(scaled(odds.ways(row), &longest, 8 * BAR_COLUMNS)));
        cells
    };
    let mut titles = vec!["total", "exactly", "chance", "at least", ""];
    titles.retain(|&title| has_fractions || title != "exactly");
    let table = style::columns(&titles, rows.into_iter().map(cells).collect(), 0..titles.len() - 1);
    format!("{dice}: from {} to {}, mean {}\n{table}", odds.total(0), odds.total(odds.outcomes() - 1), mean(odds))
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

/// A mean is whole, or half of an odd number.
fn mean(odds: &Odds) -> String {
    let doubled = i128::from(odds.total(0)) + i128::from(odds.total(odds.outcomes() - 1));
    let sign = if doubled < 0 { "-" } else { "" };
    if doubled % 2 == 0 { odds.mean.to_string() } else { format!("{} = {sign}{}.5", odds.mean, doubled.abs() / 2) }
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
