//! Reads the value of each labelled field, whether it came from text or from JSON.
//!
//! Invariant: a field that does not have its usual shape is recorded as unread, never guessed at.

use std::collections::HashSet;
use std::ops::Range;

use super::labels::{Field, Label};
use super::passage::Passage;
use super::pattern::{Pattern, integer, is_minus, one_line};
use super::{abilities, dice};
use crate::language::diagnostic::wording::brief;
use crate::language::limits::NAME_BYTES;
use crate::tools::statblock::block::{ABILITIES, Armor, Block, Distance, Figure, Printed, Unread, ability_named};
use crate::tools::statblock::spelling::is_slip_for;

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
    for (name, ability) in ABILITIES.iter().zip(&block.abilities) {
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
        (Label::Armor, block.armor.is_empty()),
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
        Label::Speed => return speeds(block, value),
        Label::Saves => return saves(block, value),
        Label::Skills => return bonuses(value, &mut block.skills),
        Label::Senses => senses(block, value),
        Label::Challenge => return challenge(block, value),
        Label::Abilities => block.abilities = abilities::read(value)?,
        Label::Proficiency => block.pb = Some(leading_figure(value)?),
        Label::Experience => block.xp = Some(leading_figure(value)?),
        Label::HitDice => return hit_dice(block, value, 0..value.len()),
        Label::PassivePerception => block.passive_perception = Some(leading_figure(value)?),
        Label::Gear => block.gear = words().split([',', ';']).map(one_line).collect(),
        Label::Languages => block.words.languages = words(),
        Label::Vulnerabilities => block.words.vulnerabilities = words(),
        Label::Resistances => block.words.resistances = words(),
        Label::Immunities => block.words.immunities = words(),
        Label::ConditionImmunities => block.words.condition_immunities = words(),
    }
    Ok(())
}

fn leading_figure(value: &Passage) -> Result<Figure, &'static str> {
    static NUMBER: Pattern = Pattern::new(r"^(?:\+ ?)?\d+(?:[,. ]\d{3})*");
    value.figure(NUMBER.find(value.text())).ok_or("it does not start with a number")
}

/// `15 (leather, shield)`, `12 (15 with mage armor)` or `10 in one form, 11 (natural armor) in another`.
fn armor(block: &mut Block, value: &Passage) -> Outcome {
    static CLASS: Pattern = Pattern::new(r"(?:^|[(,;] ?|or )(\d+)\b");
    static FORMULA: Pattern = Pattern::new(r"^\d+ ?(?:\+|plus|\m ?\d)");
    let classes: Vec<_> = CLASS.captures_all(value.text()).filter_map(|found| found.get(1)).collect();
    if classes.first().is_none_or(|first| first.start() > 0) || FORMULA.is_match(value.text()) {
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
    Ok(())
}

fn hit_points(block: &mut Block, value: &Passage) -> Outcome {
    static HIT_POINTS: Pattern = Pattern::new(r"^(\N)\s*(?i:hp\s*)?[(\[]([^()\[\];,]*)[)\];,]");
    static AVERAGE: Pattern = Pattern::new(r"^\N\b");
    block.hp = value.figure(AVERAGE.find(value.text()));
    match HIT_POINTS.captures(value.text()).and_then(|found| found.get(2)) {
        Some(roll) => hit_dice(block, value, roll.range()),
        None if block.hp.is_some() && block.hit_dice.is_some() => Ok(()),
        None => hit_dice(block, value, 0..value.len()),
    }
}

fn hit_dice(block: &mut Block, value: &Passage, roll: Range<usize>) -> Outcome {
    let dice = dice::read(value.get(roll.clone())).ok_or("it has no hit dice such as `11 (2d8 + 2)`")?;
    block.hit_dice = Some(Printed { value: dice, span: value.span(roll) });
    Ok(())
}

/// `30 ft., fly 60 ft. (hover)`, then perhaps `(40 ft. in wolf form)` or `40 ft. (wolf form only)`.
fn speeds(block: &mut Block, value: &Passage) -> Outcome {
    static SPEED: Pattern = Pattern::new(concat!(
        r"(?i)(?:(climb or fly|walk|burrow|climb|fly|swim)(?:ing|ming)?(?: speed)?:?\s*)?",
        r"(\N)\s*(?:ft\b\.?|feet|['’,;]|$)(\s*\(hover\))?",
    ));
    static OTHER_MODE: Pattern = Pattern::new(r"(?i)(?:^|[,;])\s*[a-z]{3,}:?\s*$");
    static LOST_SPEED: Pattern = Pattern::new(r"(?i)\d|^(?:walk|burrow|climb|fly|swim)[a-z]*(?:,|$)");
    let (mut at, mut notes) = (0, Vec::new());
    for found in SPEED.captures_all(value.text()) {
        let before = value.get(at..found.get_match().start());
        if found.get(1).is_none() && OTHER_MODE.is_match(before) && !before.trim_end().ends_with("and") {
            continue;
        }
        let name = found.get(1).map_or("walk".to_owned(), |mode| mode.as_str().to_lowercase());
        let feet = value.figure(found.get(2)).ok_or("it is too large")?.value;
        let usual = block.other_speeds.is_empty()
            && !before.ends_with('(')
            && block.speeds.iter().all(|speed| speed.name != name);
        if usual { &mut block.speeds } else { &mut block.other_speeds }.push(Distance { name, feet });
        block.hover |= found.get(3).is_some();
        notes.push(before);
        at = found.get_match().end();
    }
    notes.push(value.get(at..value.len()));
    block.speed_note = remarks(notes, &[' ', ',', ';', '\n', '(', ')']);
    if block.speeds.is_empty() {
        return Err("it gives no speed in feet");
    }
    if LOST_SPEED.is_match(&block.speed_note) {
        block.other_speeds.clear();
        return Err("a speed is not such as `fly 60 ft.`; the others are `burrow`, `climb` and `swim`");
    }
    Ok(())
}

/// The words left between a field's figures.
fn remarks(parts: Vec<&str>, padding: &[char]) -> String {
    let mut parts: Vec<_> = parts.into_iter().map(|part| one_line(part.trim_matches(padding))).collect();
    parts.retain(|part| part.contains(char::is_alphanumeric));
    parts.dedup();
    parts.join(", ")
}

/// `Perception +4, Stealth +6`, or `+4 Perception`. What can be read is kept even if the rest cannot.
fn bonuses(value: &Passage, read: &mut Vec<(String, Figure)>) -> Outcome {
    static BONUS: Pattern = Pattern::new(
        r"^[\s,;.]*(?:and )?([A-Za-z][A-Za-z'\s]*?)[\s:.]*(\(?(?:\+\s?\m*|\m+\s?)\d+\)?|\d+)(\s*\([^()]*\))?",
    );
    static BONUS_FIRST: Pattern =
        Pattern::new(r"^[\s,;.]*(?:and )?((?:\+|\m)\s?\d+)\s*(?:to )?([A-Za-z][A-Za-z'\s]*)(?:[,;.]|$)");
    let mut at = 0;
    loop {
        let rest = value.get(at..value.len());
        let usual = BONUS.captures(rest).map(|found| (found.get(1), found.get(2), found));
        let either = usual.or_else(|| BONUS_FIRST.captures(rest).map(|found| (found.get(2), found.get(1), found)));
        let Some((Some(name), Some(bonus), found)) = either else { break };
        let (span, named_first) = (value.span(at + bonus.start()..at + bonus.end()), name.start() < bonus.start());
        let bonus = Printed { value: integer(bonus.as_str()).ok_or("a bonus is too large")?, span };
        at += found.get_match().end();
        // `+2 plus PB` is a formula, not a total.
        let rest = value.get(at..value.len()).trim_start();
        let adds = rest.starts_with("plus") || rest.starts_with(['+', '×']) || rest.starts_with(is_minus);
        if adds && named_first {
            break;
        }
        read.push((one_line(name.as_str()), bonus));
    }
    match value.get(at..value.len()).contains(char::is_alphanumeric) {
        true => Err("it is not a list of names with bonuses, such as `Wis +2`"),
        false => Ok(()),
    }
}

fn saves(block: &mut Block, value: &Passage) -> Outcome {
    let mut saves = Vec::new();
    let mut outcome = bonuses(value, &mut saves);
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

fn senses(block: &mut Block, value: &Passage) {
    static SENSE: Pattern = Pattern::new(concat!(
        r"(?i)(blindsight|darkvision|tremorsense|truesight):?\s*(\N)\s*(?:ft\b\.?|feet|['’,;]|$)",
        r"|(?:passive\s*(?:perception|wisdom \(perception\))|\bPP)[\s:]*(\d+)",
        r"|(?:^|[,;])\s*(\N)\s*(?:ft\b\.?|feet|['’])\s*(?:of )?(blindsight|darkvision|tremorsense|truesight)",
    ));
    let (mut note, mut at) = (Vec::new(), 0);
    for found in SENSE.captures_all(value.text()) {
        note.push(value.get(at..found.get_match().start()));
        at = found.get_match().end();
        match (found.get(1).or(found.get(5)), value.figure(found.get(2).or(found.get(4)))) {
            (Some(name), Some(feet)) => {
                block.senses.push(Distance { name: name.as_str().to_lowercase(), feet: feet.value })
            }
            _ => block.passive_perception = value.figure(found.get(3)),
        }
    }
    note.push(value.get(at..value.len()));
    block.senses_note = remarks(note, &[' ', ',', ';', '\n']);
    let reason = lost_sense(&block.senses_note);
    block.unread.extend(reason.map(|reason| Unread::new("senses", reason, value.whole_span())));
}

/// Why the words left among the senses are unread, unless they only qualify one, as `(blind beyond this radius)` does.
fn lost_sense(note: &str) -> Option<String> {
    const SENSES: [&str; 5] = ["blindsight", "darkvision", "tremorsense", "truesight", "passive Perception"];
    static QUALIFIER: Pattern =
        Pattern::new(r"(?i)\([^()]*\)|(?:^|,) ?(?:or|while|when|in|only|but|blind)\b[^,(]*|^and$");
    let words = QUALIFIER.remove_all(note);
    let item = words.split(',').map(str::trim).find(|item| item.contains(char::is_alphanumeric))?;
    let name = item.split(|digit: char| digit.is_ascii_digit()).next().unwrap_or_default().trim_end();
    Some(match SENSES.into_iter().find(|sense| is_slip_for(name, sense)) {
        Some(meant) => format!("the rules have no sense `{name}` (is it `{meant}`?)"),
        None => format!(
            "`{}` is not a sense of the rules with its figure, such as `darkvision 60 ft.`",
            brief(item, NAME_BYTES)
        ),
    })
}

/// `1/4 (50 XP)`, `2 Brute (450 XP)` or `10 (XP 5,900, or 7,200 in lair;`.
fn challenge(block: &mut Block, value: &Passage) -> Outcome {
    static RATING: Pattern = Pattern::new(r"^(?:\d ?[/⁄] ?\d|\d*\.\d+|\d+|[½¼⅛])");
    static XP: Pattern = Pattern::new(concat!(
        r"(?i)^\s*(?:[(,;]|\m|[a-z]+ \()?\s*(?:XP:?\s*)?(?:0 or )?(\d+(?:[,. ]\d{3})*)\s*(?:XP)?",
        r"(?:[,;]?\s*or\s*(\d+(?:[,. ]\d{3})*)\s*(?:XP\s*)?in\s*(?:its )?lair)?",
    ));
    let rating = RATING.find(value.text()).ok_or("it is not a rating such as `5` or `1/4`")?;
    let written = rating.as_str().replace(' ', "").replace('⁄', "/");
    let written = if written.contains('.') { written.trim_end_matches('0').trim_end_matches('.') } else { &written };
    let cr = match written {
        "0.125" | ".125" | "⅛" => "1/8",
        "0.25" | ".25" | "¼" => "1/4",
        "0.5" | ".5" | "½" => "1/2",
        other => other,
    };
    block.cr = Some(Printed { value: cr.to_owned(), span: value.span(rating.range()) });
    let rest = value.slice(rating.end()..value.len());
    match XP.captures(rest.text()) {
        // `0 or 10 XP` leaves the choice to the reader.
        Some(found) if found.get_match().as_str().contains("(0 or") => {}
        Some(found) => (block.xp, block.lair_xp) = (rest.figure(found.get(1)), rest.figure(found.get(2))),
        None if rest.text().contains(|digit: char| digit.is_ascii_digit()) => return Err("its XP cannot be read"),
        None => {}
    }
    Ok(())
}
