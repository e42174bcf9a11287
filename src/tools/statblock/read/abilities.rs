//! Reads the table of ability scores from its words and numbers alone.
//!
//! Names wait in a queue for their scores, and a run of bonuses goes to the latest scores that lack
//! them. That one rule reads rows, columns, and the cells of a PDF that come out of order. A cell
//! that a converter has repeated counts once.

use std::collections::VecDeque;

use super::passage::Passage;
use regex::Match;

use super::pattern::{Pattern, is_minus};
use crate::tools::statblock::block::{ABILITIES, Ability, Figure, ability_named};

static TOKEN: Pattern = Pattern::new(r"[A-Za-z]+|\(\s*\d+|(?:(?:\+|\m+) ?)?\d+|\u{FFFD}");

static NAME: Pattern = Pattern::new(
    r"(?i)^(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)$",
);

static HEADING: Pattern =
    Pattern::new(r"(?i)^(?:mod(?:ifier|save)?s?|saves?|saving|throws?|scores?|abilit(?:y|ies)|stats?)$");

/// Whether a line holds nothing but cells of the table.
pub(super) fn is_row(line: &str) -> bool {
    let mut words = line.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| NAME.is_match(word) || HEADING.is_match(word))
}

/// The words in a table that are neither an ability nor a heading.
pub(super) fn other_words(table: &Passage) -> String {
    let words = table.text().split(|letter: char| !letter.is_alphabetic());
    let other = words.filter(|word| word.len() > 1 && !NAME.is_match(word) && !HEADING.is_match(word));
    other.collect::<Vec<_>>().join(" ")
}

/// Bonuses printed one after another.
#[derive(Default)]
struct Run {
    /// How many scores came before it.
    after: usize,
    bonuses: Vec<Figure>,
    /// Whether it is a row of modifiers and then a row headed `Save`.
    by_rows: bool,
}

impl Run {
    /// Drops the second copy of a cell that holds a modifier and a save.
    fn drop_echo(&mut self) {
        if matches!(self.bonuses.as_slice(), [a, b, c, d] if (a.value, b.value) == (c.value, d.value)) {
            self.bonuses.truncate(2);
        }
    }
}

pub(super) fn read(table: &Passage) -> Result<Vec<Ability>, &'static str> {
    if let Some(abilities) = modifiers_alone(table) {
        return Ok(abilities);
    }
    let (scores, mut runs) = cells(table)?;
    let count = |runs: &[Run]| runs.iter().map(|run| run.bonuses.len()).sum::<usize>();
    if !count(&runs).is_multiple_of(ABILITIES.len()) {
        runs.iter_mut().for_each(Run::drop_echo);
    }
    let total = count(&runs);
    let each = total / ABILITIES.len();
    if (0..ABILITIES.len()).any(|ability| scores.iter().filter(|(named, _)| *named == ability).count() != 1)
        || scores.iter().all(|(_, score)| score.is_none())
    {
        return Err("the table does not give each of the six abilities one score");
    }
    if !total.is_multiple_of(ABILITIES.len()) || each > 2 {
        return Err("some abilities have more figures than others");
    }
    let mut rows: Vec<_> =
        scores.into_iter().map(|(ability, score)| (ability, Ability { score, ..Ability::default() })).collect();
    for run in runs {
        deal(run, each, &mut rows).ok_or("the modifiers cannot be matched with their scores")?;
    }
    rows.sort_by_key(|(ability, _)| *ability);
    Ok(rows.into_iter().map(|(_, row)| row).collect())
}

/// A table that gives the six abilities in order, each with a modifier and nothing else.
fn modifiers_alone(table: &Passage) -> Option<Vec<Ability>> {
    let is_word = |token: &Match<'_>| token.as_str().starts_with(char::is_alphabetic);
    let (words, numbers): (Vec<_>, Vec<_>) = TOKEN.find_all(table.text()).partition(is_word);
    let names =
        words.iter().filter(|word| NAME.is_match(word.as_str())).filter_map(|word| ability_named(word.as_str()));
    let is_signed =
        |number: &Match<'_>| number.as_str().starts_with(|sign| sign == '+' || sign == '0' || is_minus(sign));
    if !names.eq(0..ABILITIES.len()) || numbers.len() != ABILITIES.len() || !numbers.iter().all(is_signed) {
        return None;
    }
    let ability = |number| Some(Ability { modifier: Some(table.figure(Some(number))?), ..Ability::default() });
    numbers.into_iter().map(ability).collect()
}

type Scores = Vec<(usize, Option<Figure>)>;

fn cells(table: &Passage) -> Result<(Scores, Vec<Run>), &'static str> {
    let (mut waiting, mut scores, mut runs) = (VecDeque::new(), Scores::new(), Vec::<Run>::new());
    let mut after_name = false;
    for token in TOKEN.find_all(table.text()) {
        let text = token.as_str();
        if text.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            let named = ability_named(text).filter(|_| NAME.is_match(text));
            after_name = named.is_some();
            waiting.extend(named.filter(|ability| !waiting.contains(ability)));
            if let Some(run) = runs.last_mut().filter(|run| run.bonuses.len() == ABILITIES.len()) {
                run.by_rows |= text.to_ascii_lowercase().starts_with("sav");
            }
            continue;
        }
        let figure = table.figure(Some(token)).ok_or("the table holds something that is no number")?;
        let unsigned = text.starts_with(|digit: char| digit.is_ascii_digit());
        let lost_score = std::mem::take(&mut after_name) && !unsigned && waiting.len() == 1;
        scores.extend(waiting.pop_front_if(|_| lost_score).map(|ability| (ability, None)));
        if let Some(ability) = waiting.pop_front_if(|_| unsigned) {
            if !matches!(scores.last(), Some((last, Some(score))) if (*last, score.value) == (ability, figure.value)) {
                scores.push((ability, Some(figure)));
            }
        } else if let Some(run) = runs.last_mut().filter(|run| run.after == scores.len()) {
            run.bonuses.push(figure);
        } else {
            runs.push(Run { after: scores.len(), bonuses: vec![figure], by_rows: false });
        }
    }
    Ok((scores, runs))
}

/// Hands out a run, `each` bonuses to an ability.
fn deal(run: Run, each: usize, rows: &mut [(usize, Ability)]) -> Option<()> {
    let count = run.bonuses.len().checked_div(each).filter(|count| count * each == run.bonuses.len())?;
    // Twelve in a row could be six pairs or two rows.
    if count == ABILITIES.len() && each == 2 && !run.by_rows {
        return None;
    }
    let mut lacking: Vec<_> = rows.iter_mut().take(run.after).filter(|(_, row)| row.modifier.is_none()).collect();
    let first = lacking.len().checked_sub(count)?;
    for (index, (_, row)) in lacking.iter_mut().skip(first).enumerate() {
        let (modifier, save) = if run.by_rows { (index, index + count) } else { (index * each, index * each + 1) };
        row.modifier = run.bonuses.get(modifier).cloned();
        row.save = run.bonuses.get(save).filter(|_| each == 2).cloned();
    }
    Some(())
}
