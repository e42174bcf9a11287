//! Lines up the outcomes of several odds, and groups them into few enough rows to fit a screen.

use std::ops::Range;

use dashu_int::UBig;

use super::Question;
use crate::language::value::{Type, Value};

/// More outcomes than this are grouped.
const MOST_ROWS: usize = 40;
/// A tail that is less likely than one in this many takes a single row.
const RARE: u32 = 2000;

pub(super) struct Row {
    pub(super) label: String,
    /// For each question.
    pub(super) ways: Vec<UBig>,
}

/// Every outcome that any question has, in order, with its ways in each.
type Lined<'a> = [(Value, Vec<&'a UBig>)];

pub(super) fn rows(questions: &[Question], all: bool) -> Vec<Row> {
    let (first, lined) = (&questions[0], line_up(questions));
    let label = |position: usize| first.typed(&lined[position].0).to_string();
    let row = |label: String, positions: &mut dyn Iterator<Item = usize>| {
        let mut ways = vec![UBig::ZERO; questions.len()];
        for position in positions {
            ways.iter_mut().zip(&lined[position].1).for_each(|(sum, more)| *sum += *more);
        }
        Row { label, ways }
    };
    let single = |position: usize| row(label(position), &mut (position..=position));
    if all || lined.len() <= MOST_ROWS {
        return (0..lined.len()).map(single).collect();
    }
    if first.is_ordered() {
        let group = |mut range: Range<usize>| match range.len() {
            1 => single(range.start),
            _ => row(format!("{} to {}", label(range.start), label(range.end - 1)), &mut range),
        };
        return groups(questions, &lined).into_iter().map(group).collect();
    }
    // Outcomes without an order make no ranges, so the likeliest are shown.
    let mut positions: Vec<usize> = (0..lined.len()).collect();
    positions.sort_by_key(|&position| std::cmp::Reverse(lined[position].1[0]));
    let rest = positions.split_off(MOST_ROWS - 1);
    let others = row(format!("{} others", rest.len()), &mut rest.into_iter());
    positions.into_iter().map(single).chain([others]).collect()
}

fn line_up(questions: &[Question]) -> Vec<(Value, Vec<&UBig>)> {
    static NONE: UBig = UBig::ZERO;
    let has_fractions = questions.iter().any(|question| question.outcome == Type::Num);
    let mut lined = std::collections::BTreeMap::new();
    for (column, question) in questions.iter().enumerate() {
        for (outcome, ways) in question.odds.iter() {
            let outcome = match outcome.to_num() {
                Some(number) if has_fractions => Value::Num(number),
                _ => outcome.clone(),
            };
            lined.entry(outcome).or_insert_with(|| vec![&NONE; questions.len()])[column] = ways;
        }
    }
    lined.into_iter().collect()
}

/// Each rare tail takes one row, and the rest go in groups: of a round width if they are whole numbers, else of one size.
fn groups(questions: &[Question], lined: &Lined<'_>) -> Vec<Range<usize>> {
    let start = tail(questions, lined.iter()).max(1);
    let end = lined.len() - tail(questions, lined.iter().rev()).max(1);
    let whole = |position: usize| if let Value::Int(int) = lined[position].0 { Some(i128::from(int)) } else { None };
    let room = MOST_ROWS as i128 - 3;
    let group_of: Box<dyn Fn(usize) -> i128> = match whole(start - 1).zip(whole(end)) {
        Some((low, high)) => {
            let mut widths = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)));
            let width = widths.find(|width| width * room >= high - low).unwrap_or(1);
            Box::new(move |position| (whole(position).unwrap_or_default() - 1).div_euclid(width))
        }
        None => Box::new(|position| (position / (end + 1 - start).div_ceil(room as usize).max(1)) as i128),
    };
    let mut cuts = vec![0];
    cuts.extend((start..=end).filter(|&position| group_of(position) != group_of(position - 1)));
    cuts.push(lined.len());
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// How many outcomes from one end are, together, rare in every question.
fn tail<'a>(questions: &[Question], from_an_end: impl Iterator<Item = &'a (Value, Vec<&'a UBig>)>) -> usize {
    let mut so_far = vec![UBig::ZERO; questions.len()];
    let rare = from_an_end.take_while(|(_, ways)| {
        so_far.iter_mut().zip(ways).for_each(|(sum, more)| *sum += *more * RARE);
        so_far.iter().zip(questions).all(|(sum, question)| sum < question.odds.total())
    });
    rare.count()
}
