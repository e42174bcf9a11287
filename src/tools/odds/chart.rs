//! Odds as bar charts, for a terminal.

use dashu_int::UBig;

use super::Question;
use super::rows::{Row, rows};
use crate::language::value::{Num, Type, decimals};
use crate::tools::style::{self, SCREEN_COLUMNS};

const BAR_COLUMNS: usize = 30;
/// With more ways than this, a fraction is too long to read.
const READABLE_WAYS: u64 = 1_000_000_000_000;
/// Where any title is longer than this, letters stand for the expressions above their columns.
const TITLE_COLUMNS: usize = 12;
/// What each expression of a comparison takes besides its bar.
const FIGURE_COLUMNS: usize = 22;

/// A line for each question of truth.
pub(super) fn chances(questions: &[Question]) -> String {
    let mut text = String::new();
    for question in questions {
        let chance = question.chance().unwrap_or(Num::from(0)).to_big();
        let is_readable = !chance.denominator().is_one() && *chance.denominator() <= UBig::from(READABLE_WAYS);
        let exactly = if is_readable { format!(" ({chance})") } else { String::new() };
        text += &format!("{}: {}{exactly}\n", question.title, decimals::percent(&chance, None));
    }
    text
}

pub(super) fn alone(question: &Question, all: bool) -> String {
    let rows = rows(std::slice::from_ref(question), all);
    let has_fractions = *question.odds.total() <= UBig::from(READABLE_WAYS);
    let mut titles = vec![outcome_title(question)];
    titles.extend(has_fractions.then_some("exactly"));
    titles.push("chance");
    titles.extend(question.is_ordered().then_some("at least"));
    titles.push("");

    let mut lines: Vec<Vec<String>> = rows.iter().map(|row| vec![row.label.clone()]).collect();
    if has_fractions {
        lines.iter_mut().zip(&rows).for_each(|(line, row)| line.push(question.fraction(&row.ways[0]).to_string()));
    }
    let scale = Scale { longest: longest(std::slice::from_ref(question), &rows), columns: BAR_COLUMNS };
    add_columns(&mut lines, &rows, 0, question, &scale);
    let first_number = usize::from(!question.outcome.is_number());
    format!("{}\n{}", heading(question), style::columns(&titles, lines, first_number..titles.len() - 1))
}

pub(super) fn side_by_side(questions: &[Question], all: bool) -> String {
    let has_long_title = questions.iter().any(|question| style::width(&question.title) > TITLE_COLUMNS);
    let name = |(position, question): (usize, &Question)| match ('A'..='Z').nth(position) {
        _ if !has_long_title => question.title.clone(),
        Some(letter) => letter.to_string(),
        None => format!("#{}", position + 1),
    };
    let names: Vec<String> = questions.iter().enumerate().map(name).collect();
    let mut sections = Vec::new();
    if has_long_title {
        sections.push(
            names.iter().zip(questions).map(|(name, question)| format!("{name}: {}\n", question.title)).collect(),
        );
    }
    if questions[0].is_numeric() {
        sections.push(summaries(questions, &names));
    }

    let rows = rows(questions, all);
    let mut titles = vec![outcome_title(&questions[0])];
    let mut lines: Vec<Vec<String>> = rows.iter().map(|row| vec![row.label.clone()]).collect();
    let room = ((SCREEN_COLUMNS - TITLE_COLUMNS) / questions.len()).saturating_sub(FIGURE_COLUMNS);
    let scale = Scale { longest: longest(questions, &rows), columns: room.clamp(4, BAR_COLUMNS / 2) };
    for (column, (question, name)) in questions.iter().zip(&names).enumerate() {
        titles.push(name);
        titles.extend(question.is_ordered().then_some("at least"));
        titles.push("");
        add_columns(&mut lines, &rows, column, question, &scale);
    }
    let first_number = usize::from(!questions[0].outcome.is_number());
    sections.push(style::columns(&titles, lines, first_number..titles.len()));
    sections.join("\n")
}

fn outcome_title(question: &Question) -> &'static str {
    if question.outcome == Type::Int { "total" } else { "outcome" }
}

fn heading(question: &Question) -> String {
    let Some(summary) = question.summary() else { return question.title.clone() };
    let [lowest, median, highest] = [0, 50, 100].map(|percent| question.percentile(percent));
    let (title, mean, spread) = (&question.title, mean(&summary.mean), summary.spread);
    format!("{title}: from {lowest} to {highest}, mean {mean}, spread {spread:.2}, median {median}")
}

/// Exactly too, where that is short.
fn mean(mean: &Num) -> String {
    let (exact, decimal) = (mean.to_big(), decimals::decimal(&mean.to_big(), None));
    if mean.to_int().is_some() {
        decimal
    } else if (UBig::from(100u8) % exact.denominator()).is_zero() {
        format!("{mean} = {decimal}")
    } else if *exact.denominator() <= UBig::from(10_000u16) {
        format!("{mean} ≈ {decimal}")
    } else {
        format!("about {decimal}")
    }
}

fn summaries(questions: &[Question], names: &[String]) -> String {
    let line = |(question, name): (&Question, &String)| {
        let mut line = vec![name.clone()];
        line.extend(match question.summary() {
            Some(summary) => [decimals::decimal(&summary.mean.to_big(), Some(2)), format!("{:.2}", summary.spread)],
            None => Default::default(),
        });
        line.extend([0, 10, 25, 50, 75, 90, 100].map(|percent| question.percentile(percent).to_string()));
        line
    };
    let titles = ["", "mean", "spread", "lowest", "10%", "25%", "median", "75%", "90%", "highest"];
    style::columns(&titles, questions.iter().zip(names).map(line).collect(), 1..titles.len())
}

/// How long the bars are. All the questions share one, so that their bars can be compared.
struct Scale {
    /// The chance that fills a bar, as [`share`] gives it.
    longest: u64,
    columns: usize,
}

/// A chance in parts of 2 ^ 40, which is finer than any bar.
fn share(ways: &UBig, question: &Question) -> u64 {
    u64::try_from((ways << 40) / question.odds.total()).unwrap_or_default()
}

fn longest(questions: &[Question], rows: &[Row]) -> u64 {
    let shares =
        rows.iter().flat_map(|row| row.ways.iter().zip(questions).map(|(ways, question)| share(ways, question)));
    shares.max().unwrap_or_default().max(1)
}

/// Adds one question's chance, its chance of at least that, and its bar to each line.
fn add_columns(lines: &mut [Vec<String>], rows: &[Row], column: usize, question: &Question, scale: &Scale) {
    let percent = |ways: &UBig| match ways.is_zero() {
        true => "-".to_owned(),
        false => decimals::percent_of(&ways.clone().into(), question.odds.total(), Some(2)),
    };
    let mut left = question.odds.total().clone();
    for (line, row) in lines.iter_mut().zip(rows) {
        let ways = &row.ways[column];
        line.push(percent(ways));
        line.extend(question.is_ordered().then(|| percent(&left)));
        left -= ways;
        let eighths = ((share(ways, question) * 8 * scale.columns as u64 + scale.longest / 2) / scale.longest) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        line.push(style::pad(&bar, scale.columns));
    }
}
