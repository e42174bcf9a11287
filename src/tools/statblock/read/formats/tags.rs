//! Turns the tags in 5etools' text, such as `{@hit 5}`, into the words that it shows for them.

use super::parts::between;
use crate::language::limits::ENTRY_NESTING;
use crate::tools::statblock::block::Span;
use crate::tools::statblock::read::passage::Passage;
use crate::tools::statblock::read::pattern::Pattern;

const SAVES: [(&str, &str); 6] = [
    ("str", "Strength"),
    ("dex", "Dexterity"),
    ("con", "Constitution"),
    ("int", "Intelligence"),
    ("wis", "Wisdom"),
    ("cha", "Charisma"),
];

pub(super) fn expand(text: &Passage) -> Passage {
    static MARK: Pattern = Pattern::new(r"\{@([A-Za-z0-9]+) ?|\}");
    // The text so far of the whole, and of each tag that is open.
    let (mut current, mut outer, mut at) = (Passage::default(), Vec::new(), 0);
    for mark in MARK.captures_all(text.text()) {
        let whole = mark.get_match().range();
        current.copy(text, at..whole.start);
        at = whole.end;
        if let Some(name) = mark.get(1).filter(|_| outer.len() < ENTRY_NESTING) {
            outer.push((std::mem::take(&mut current), name.as_str()));
        } else if let Some((mut before, name)) = outer.pop_if(|_| mark.get(1).is_none()) {
            before.append(&shown(name, &current, text.span(whole)));
            current = before;
        } else {
            current.copy(text, whole);
        }
    }
    current.copy(text, at..text.len());
    for (mut before, _) in outer.into_iter().rev() {
        before.append(&current);
        current = before;
    }
    current
}

/// `closing` is where the tag ends in the file.
fn shown(name: &str, contents: &Passage, closing: Span) -> Passage {
    let mut start = 0;
    let parts = contents.text().split('|').take(3).map(|part| {
        start += part.len() + 1;
        contents.slice(start - part.len() - 1..start - 1)
    });
    let parts: Vec<Passage> = parts.collect();
    let first = parts.first().cloned().unwrap_or_default();
    let part = |position: usize| parts.get(position).filter(|part| part.len() > 0).unwrap_or(&first).clone();
    let words = |words: &str| Passage::standing_for(words, closing.clone());
    match (name, first.text()) {
        ("atk", kinds) => {
            let what = if kinds.contains('s') { "Spell" } else { "Weapon" };
            words(&format!("{} {what} Attack:", reach(kinds)))
        }
        ("atkr", kinds) => words(&format!("{} Attack Roll:", reach(kinds))),
        ("hit" | "d20", bonus) if !bonus.starts_with(['+', '-']) => between("+", &first, ""),
        ("dc", _) => between("DC ", &first, ""),
        ("h", _) => words("Hit: "),
        ("m", _) => words("Miss: "),
        ("hom", _) => words("Hit or Miss: "),
        ("recharge", "" | "6") => words("(Recharge 6)"),
        ("recharge", least) => words(&format!("(Recharge {least}–6)")),
        ("actSave", ability) => {
            let ability = SAVES.iter().find(|(short, _)| *short == ability).map_or(ability, |(_, long)| long);
            words(&format!("{ability} Saving Throw:"))
        }
        ("actSaveFail", "1") => words("First Failure:"),
        ("actSaveFail", "2") => words("Second Failure:"),
        ("actSaveFail", "3") => words("Third Failure:"),
        ("actSaveFail", _) => words("Failure:"),
        ("actSaveFailBy", margin) => words(&format!("Failure by {margin} or More:")),
        ("actSaveSuccess", _) => words("Success:"),
        ("actSaveSuccessOrFail", _) => words("Failure or Success:"),
        ("actTrigger", _) => words("Trigger:"),
        ("actResponse", _) => words("Response:"),
        ("damage" | "dice", _) => part(1),
        ("b" | "bold" | "i" | "italic" | "note", _) => contents.clone(),
        ("filter" | "link" | "book" | "adventure" | "chance" | "hit" | "d20", _) => first,
        _ => part(2),
    }
}

fn reach(kinds: &str) -> &'static str {
    match (kinds.contains('m'), kinds.contains('r')) {
        (true, true) => "Melee or Ranged",
        (false, true) => "Ranged",
        _ => "Melee",
    }
}
