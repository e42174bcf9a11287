//! Reads the value of each labelled field, whether it came from text or from JSON.
//!
//! Invariant: a field that does not have its usual shape is recorded as unread, never guessed at.

use std::collections::HashSet;
use std::ops::Range;

use super::labels::{Field, Label};
use super::passage::Passage;
use super::pattern::{Pattern, integer, is_minus, one_line};
use super::{abilities, dice, distances};
use crate::tools::statblock::block::{ABILITIES, Armor, Block, Figure, Printed, Unread, ability_named};

pub(super) fn read(block: &mut Block, mut fields: Vec<Field>) {
    // Saving throws are filed under their abilities, and hit points need their dice, so those go first.
    fields.sort_by_key(|(label, _)| !matches!(label, Label::Abilities | Label::HitDice));
    let mut seen = HashSet::new();
    for (label, value) in &fields {
        let name = field_name(*label);
        let empty = !value.text().contains(char::is_alphanumeric) || value.text().eq_ignore_ascii_case("none");
        let outcome = match seen.insert(*label) {
            false => Err("the block gives it twice"),
            true if empty && *label != Label::Languages => Ok(()),
            true => read_field(block, *label, value),
        };
        if let Err(reason) = outcome {
            block.unread.push(Unread::new(name, reason, value.whole_span()));
        }
    }
    let has_scores = block.abilities.iter().any(|ability| ability.score.is_some());
    for (name, ability) in ABILITIES.iter().zip(&block.abilities).filter(|_| has_scores) {
        if let (None, Some(modifier)) = (&ability.score, &ability.modifier) {
            block.unread.push(Unread::new(
                format!("abilities.{name}"),
                "the table gives a modifier but no score",
                modifier.span.clone(),
            ));
        }
    }
    let needed = [
        (Label::Abilities, block.abilities.is_empty()),
        (Label::Armor, block.armor.is_empty() && block.worn.is_none()),
        (Label::HitPoints, block.hp.is_none() && block.hit_dice.is_none()),
        (Label::Challenge, block.cr.is_none()),
    ];
    for name in needed.into_iter().filter(|(_, missing)| *missing).map(|(label, _)| field_name(label)) {
        if block.unread.iter().all(|unread| unread.field != name) {
            let reason = if name == "abilities" {
                "the block does not give its six scores"
            } else {
                "the block does not give it"
            };
            block.unread.push(Unread::new(name, reason, block.name.span.clone()));
        }
    }
}

pub(super) fn field_name(label: Label) -> &'static str {
    match label {
        Label::Armor => "ac",
        Label::Initiative => "initiative",
        Label::HitPoints => "hp",
        Label::Speed => "speed",
        Label::Abilities => "abilities",
        Label::Saves => "saves",
        Label::Skills => "skills",
        Label::Vulnerabilities => "vulnerabilities",
        Label::Resistances => "resistances",
        Label::ConditionImmunities => "condition_immunities",
        Label::Immunities => "immunities",
        Label::Gear => "gear",
        Label::Senses => "senses",
        Label::Languages => "languages",
        Label::Challenge => "cr",
        Label::Proficiency => "pb",
        Label::Experience => "xp",
        Label::HitDice => "hit_dice",
        Label::PassivePerception => "passive_perception",
    }
}

type Outcome = Result<(), &'static str>;

fn read_field(block: &mut Block, label: Label, value: &Passage) -> Outcome {
    let words = || one_line(value.text());
    match label {
        Label::Armor => return armor(block, value),
        Label::Initiative => return initiative(block, value),
        Label::HitPoints => return hit_points(block, value),
        Label::Speed => return distances::speeds(block, value),
        Label::Saves => return saves(block, value),
        Label::Skills => return bonuses(value, &mut block.skills, &mut block.notes.skills),
        Label::Senses => distances::senses(block, value),
        Label::Challenge => return challenge(block, value),
        Label::Abilities => {
            block.keep_as_lore("", &abilities::other_words(value));
            block.abilities = abilities::read(value)?;
        }
        Label::Proficiency => block.pb = Some(leading_figure(block, "Proficiency Bonus", value)?),
        Label::Experience => block.xp = Some(leading_figure(block, "XP", value)?),
        Label::HitDice => return hit_dice(block, value, 0..value.len()),
        Label::PassivePerception => {
            block.passive_perception = Some(leading_figure(block, "Passive Perception", value)?)
        }
        Label::Gear => block.gear = words().split([',', ';']).map(one_line).collect(),
        Label::Languages => block.words.languages = words(),
        Label::Vulnerabilities => block.words.vulnerabilities = words(),
        Label::Resistances => block.words.resistances = words(),
        Label::Immunities => block.words.immunities = words(),
        Label::ConditionImmunities => block.words.condition_immunities = words(),
    }
    Ok(())
}

fn leading_figure(block: &mut Block, row: &str, value: &Passage) -> Result<Figure, &'static str> {
    static NUMBER: Pattern = Pattern::new(r"^(?:\+ ?)?\d+(?:[,. ]\d{3})*");
    let number = NUMBER.find(value.text());
    keep_rest(block, row, value, number.map_or(0, |number| number.end()));
    value.figure(number).ok_or("it does not start with a number")
}

/// `15 (leather, shield)`, `12 (15 with mage armor)` or `10 in one form, 11 (natural armor) in another`.
fn armor(block: &mut Block, value: &Passage) -> Outcome {
    static CLASS: Pattern = Pattern::new(r"(?:^|[(,;] ?|or )(\d+)\b");
    static FORMULA: Pattern = Pattern::new(r"^\d+ ?(?:\+|plus|\m ?\d)");
    let classes: Vec<_> = CLASS.captures_all(value.text()).filter_map(|found| found.get(1)).collect();
    if classes.first().is_none_or(|first| first.start() > 0) || FORMULA.is_match(value.text()) {
        block.notes.armor = one_line(value.text());
        return Err("it is not a plain number");
    }
    let ends = classes.iter().skip(1).map(|next| next.start()).chain([value.len()]);
    for (class, end) in classes.iter().zip(ends) {
        let note = one_line(&value.get(class.end()..end).replace(['(', ')'], " "));
        let note = note.trim_matches([' ', ',', ';', '.']).to_owned();
        block.armor.push(Armor { class: value.figure(Some(*class)).ok_or("it is too large")?, note });
    }
    Ok(())
}

fn initiative(block: &mut Block, value: &Passage) -> Outcome {
    static INITIATIVE: Pattern = Pattern::new(r"^((?:(?:\+|\m+) ?)?\d+)\s*(?:\(\s*(\d+)\s*\))?");
    let found = INITIATIVE.captures(value.text()).ok_or("it is not a bonus such as `+2 (12)`")?;
    block.initiative = Some(value.figure(found.get(1)).ok_or("it is too large")?);
    block.initiative_score = value.figure(found.get(2));
    keep_rest(block, "Initiative", value, found.get_match().end());
    Ok(())
}

fn hit_points(block: &mut Block, value: &Passage) -> Outcome {
    static HIT_POINTS: Pattern = Pattern::new(r"^(\N)\s*(?i:hp\s*)?[(\[]([^()\[\];,]*)[)\];,]");
    static HAS_DICE: Pattern = Pattern::new(r"\d\s?[dD]\s?\d");
    static AVERAGE: Pattern = Pattern::new(r"^\N\b");
    block.hp = value.figure(AVERAGE.find(value.text()));
    let with_dice = HIT_POINTS.captures(value.text()).and_then(|found| Some((found.get(2)?, found.get_match().end())));
    let (outcome, read_to) = match (with_dice, AVERAGE.find(value.text())) {
        (Some((roll, end)), _) if hit_dice(block, value, roll.range()).is_ok() => (Ok(()), end),
        (_, Some(average)) if HAS_DICE.is_match(value.text()) => (Err(NO_HIT_DICE), average.end()),
        (_, Some(average)) => (Ok(()), average.end()),
        (_, None) if hit_dice(block, value, 0..value.len()).is_ok() => (Ok(()), value.len()),
        (_, None) => (Err(NO_HIT_DICE), 0),
    };
    let rest = distances::remarks(vec![value.get(read_to..value.len())]);
    block.notes.hp =
        if rest.is_empty() || rest.starts_with('(') { rest } else { format!("({})", rest.trim_end_matches(')')) };
    outcome
}

const NO_HIT_DICE: &str = "it has no hit dice such as `11 (2d8 + 2)`";

/// Keeps what a row says after its figures, where the rules have no note for that row.
fn keep_rest(block: &mut Block, row: &str, value: &Passage, read_to: usize) {
    let rest = value.get(read_to..value.len()).trim_matches(|mark: char| " ,;.()\n".contains(mark));
    if rest.contains(char::is_alphanumeric) {
        block.keep_as_lore(row, &one_line(rest));
    }
}

fn hit_dice(block: &mut Block, value: &Passage, roll: Range<usize>) -> Outcome {
    let dice = dice::read(value.get(roll.clone())).ok_or(NO_HIT_DICE)?;
    block.hit_dice = Some(Printed { value: dice, span: value.span(roll) });
    Ok(())
}

/// `Perception +4, Stealth +6`, or `+4 Perception`. What can be read is kept even if the rest cannot.
fn bonuses(value: &Passage, read: &mut Vec<(String, Figure)>, note: &mut String) -> Outcome {
    static BONUS: Pattern = Pattern::new(
        r"^[\s,;.]*(?:and )?([A-Za-z][A-Za-z'\s]*?)[\s:.]*(\(?(?:\+\s?\m*|\m+\s?)\d+\)?|\d+)(\s*\([^()]*\))?",
    );
    static BONUS_FIRST: Pattern =
        Pattern::new(r"^[\s,;.]*(?:and )?((?:\+|\m)\s?\d+)\s*(?:to )?([A-Za-z][A-Za-z'\s]*)(?:[,;.]|$)");
    let (mut at, mut notes) = (0, Vec::new());
    loop {
        let rest = value.get(at..value.len());
        let usual = BONUS.captures(rest).map(|found| (found.get(1), found.get(2), found));
        let either = usual.or_else(|| BONUS_FIRST.captures(rest).map(|found| (found.get(2), found.get(1), found)));
        let Some((Some(name), Some(bonus), found)) = either else { break };
        let (span, named_first) = (value.span(at + bonus.start()..at + bonus.end()), name.start() < bonus.start());
        let bonus = Printed { value: integer(bonus.as_str()).ok_or("a bonus is too large")?, span };
        let end = at + found.get_match().end();
        // `+2 plus PB` is a formula, not a total.
        let rest = value.get(end..value.len()).trim_start();
        let adds = rest.starts_with("plus") || rest.starts_with(['+', '×']) || rest.starts_with(is_minus);
        if adds && named_first {
            break;
        }
        at = end;
        if let Some(remark) = found.get(3) {
            let remark = remark.as_str().trim().trim_matches(['(', ')']);
            notes.push(format!("({}: {remark})", one_line(name.as_str())));
        }
        read.push((one_line(name.as_str()), bonus));
    }
    *note = distances::remarks(notes.iter().map(String::as_str).chain([value.get(at..value.len())]).collect());
    match value.get(at..value.len()).contains(char::is_alphanumeric) {
        true => Err("it is not a list of names with bonuses, such as `Wis +2`"),
        false => Ok(()),
    }
}

fn saves(block: &mut Block, value: &Passage) -> Outcome {
    let mut saves = Vec::new();
    let mut outcome = bonuses(value, &mut saves, &mut block.notes.saves);
    for (name, bonus) in saves {
        match ability_named(&name).map(|ability| block.abilities.get_mut(ability)) {
            Some(Some(ability)) if ability.save.as_ref().is_some_and(|save| save.value != bonus.value) => {
                outcome = Err("it gives one ability two bonuses");
            }
            Some(Some(ability)) => ability.save = Some(bonus),
            Some(None) => {}
            None => outcome = Err("it names something that is no ability"),
        }
    }
    outcome
}

/// `1/4 (50 XP)`, `2 Brute (450 XP)` or `10 (XP 5,900, or 7,200 in lair;`.
fn challenge(block: &mut Block, value: &Passage) -> Outcome {
    static RATING: Pattern = Pattern::new(r"^(?:\d ?[/⁄] ?\d+|0,\d+|\d*\.\d+|\d+|[½¼⅛])");
    static XP: Pattern = Pattern::new(concat!(
        r"(?i)^\s*(?:[(,;]|\m)?\s*(?:XP:?\s*)?(?:0 or )?(\d+(?:[,. ]\d{3})*)\s*(?:XP)?",
        r"(?:[,;]?\s*or\s*(\d+(?:[,. ]\d{3})*)\s*(?:XP\s*)?in\s*(?:its )?lair)?",
    ));
    static ROLE: Pattern = Pattern::new(r"^ ([A-Za-z]{3,})\b");
    let Some(rating) = RATING.find(value.text()) else {
        keep_rest(block, "Challenge", value, 0);
        return Err("it is not a rating such as `5` or `1/4`");
    };
    let written = rating.as_str().replace(' ', "").replace('⁄', "/").replace(',', ".");
    let written = if written.contains('.') { written.trim_end_matches('0').trim_end_matches('.') } else { &written };
    let cr = match written {
        "0.125" | ".125" | "⅛" => "1/8",
        "0.25" | ".25" | "¼" => "1/4",
        "0.5" | ".5" | "½" => "1/2",
        other => other,
    };
    block.cr = Some(Printed { value: cr.to_owned(), span: value.span(rating.range()) });
    let role = ROLE.find(value.get(rating.end()..value.len())).map_or("", |role| role.as_str());
    if !role.is_empty() {
        block.keep_as_lore("Role", role);
    }
    let rest = value.slice(rating.end() + role.len()..value.len());
    match XP.captures(rest.text()) {
        // `0 or 10 XP` leaves the choice to the reader.
        Some(found) if found.get_match().as_str().contains("(0 or") => {}
        Some(found) => {
            (block.xp, block.lair_xp) = (rest.figure(found.get(1)), rest.figure(found.get(2)));
            keep_rest(block, "Challenge", &rest, found.get_match().end());
        }
        None if rest.text().contains(|digit: char| digit.is_ascii_digit()) => return Err("its XP cannot be read"),
        None => keep_rest(block, "Challenge", &rest, 0),
    }
    Ok(())
}
