//! Reads the creatures of 5e-database and of Open5e, as a fixture or as pages of its API.
//!
//! Of an action only the text counts: the structured copies beside it are often wrong, and no reader sees them.

use super::node::{Node, Object};
use super::parts::{add_all, keep_shelving, list, named, plain};
use crate::tools::statblock::block::{Block, Printed, Section, Unread};
use crate::tools::statblock::read::labels::{Field, Label};
use crate::tools::statblock::read::passage::Passage;
use crate::tools::statblock::read::pattern::integer;
use crate::tools::statblock::read::{fields, kind, prose};

const ABILITIES: [&str; 6] = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

const SECTIONS: [(&str, Section); 8] = [
    ("special_abilities", Section::Trait),
    ("traits", Section::Trait),
    ("actions", Section::Action),
    ("bonus_actions", Section::BonusAction),
    ("reactions", Section::Reaction),
    ("legendary_actions", Section::Legendary),
    ("mythic_actions", Section::Mythic),
    ("lair_actions", Section::Lair),
];

const WORDS: [(&str, Label); 8] = [
    ("damage_vulnerabilities", Label::Vulnerabilities),
    ("damage_resistances", Label::Resistances),
    ("damage_immunities", Label::Immunities),
    ("condition_immunities", Label::ConditionImmunities),
    ("languages", Label::Languages),
    ("proficiency_bonus", Label::Proficiency),
    ("initiative_bonus", Label::Initiative),
    ("xp", Label::Experience),
];

pub(super) fn block(node: Node<'_>) -> Block {
    let outer = node.object();
    let creature = outer.get("fields").map_or(outer, Node::object);
    let mut block = named(node, &creature);
    kind(&mut block, &creature);
    // Open5e's second version records `Medium or Small` as Small, so the hit die says more.
    if creature.get("ability_score_strength").is_some() {
        block.kind.sizes.clear();
    }
    block.hit_dice_lack_bonus = creature.get("proficiencies").is_some() && creature.get("hit_points_roll").is_none();
    let mut fields: Vec<Field> = vec![
        (Label::Armor, armor(&creature)),
        (Label::HitPoints, hit_points(&creature)),
        (Label::Abilities, scores(&creature)),
        (Label::Saves, saves(&creature)),
        (Label::Senses, senses(&creature)),
        (Label::Challenge, creature.text(&["challenge_rating", "cr"])),
    ];
    fields.extend(WORDS.iter().filter_map(|(key, label)| Some((*label, list(creature.get(key)?)))));
    let mut skills = bonuses(&creature, "skill-", "skill_bonus_");
    nested(&mut block, &creature, "skills", |_, node| {
        add_all(&mut skills, node.object().0.iter().map(|(skill, bonus)| (skill.as_str(), *bonus)))
    });
    fields.push((Label::Skills, skills));
    nested(&mut block, &creature, "speed", |_, node| fields.push((Label::Speed, speeds(node))));
    fields::read(&mut block, fields);
    block.modifiers_are_saves =
        block.hit_dice.is_none() && block.abilities.iter().all(|ability| ability.save.is_some());
    // With no list of skills, `perception` is the passive score and not a bonus.
    if block.modifiers_are_saves && block.passive_perception.is_none() && block.skills.is_empty() {
        let passive = creature.text(&["perception"]);
        block.passive_perception = integer(passive.text()).map(|value| Printed { value, span: passive.whole_span() });
    }
    let preamble = creature.text(&["legendary_desc"]);
    for (key, section) in SECTIONS {
        if section == Section::Legendary && preamble.len() > 0 {
            prose::read(&mut block, "", section, &plain(&preamble));
        }
        nested(&mut block, &creature, key, |block, node| {
            node.items().into_iter().for_each(|item| entry(block, item, section))
        });
    }
    block.keep_as_lore("", plain(&creature.text(&["desc"])).text());
    keep_shelving(&mut block, &creature, "environments");
    block
}

/// Visits the value under `key`, or the JSON that Open5e's fixtures hold as a string under `key_json`.
fn nested(block: &mut Block, creature: &Object<'_>, key: &str, mut visit: impl FnMut(&mut Block, Node<'_>)) {
    if let Some(node) = creature.get(key) {
        return visit(block, node);
    }
    let inner = creature.text(&[&format!("{key}_json")]);
    match Node::parse(&inner) {
        Ok(nodes) => nodes.into_iter().for_each(|node| visit(block, node)),
        Err(_) => block.unread.push(Unread::new(key, "the string does not hold JSON", inner.whole_span())),
    }
}

fn kind(block: &mut Block, creature: &Object<'_>) {
    let text = |key| creature.text(&[key]).text().to_owned();
    kind::from_parts(block, &text("size"), &text("type"), &text("subtype"), &text("alignment"));
}

fn armor(creature: &Object<'_>) -> Passage {
    let mut classes: Vec<(Passage, String)> = Vec::new();
    for item in creature.get("armor_class").map(Node::items).unwrap_or_default() {
        if !item.is_object() {
            let note = plain(&creature.text(&["armor_desc", "armor_detail"]));
            let mut text = item.text();
            // The description may start by repeating the figure.
            let repeated = note.text().strip_prefix(text.text()).filter(|rest| rest.starts_with(' '));
            let start = repeated.map_or(0, |rest| note.len() - rest.len());
            text.add(" (");
            text.copy(&note, start..note.len());
            return text;
        }
        let class = item.object();
        let named = class.any(&["armor", "spell", "condition", "desc"]).map(list).unwrap_or_default();
        let note = match class.text(&["type"]).text() {
            "natural" => "natural armor".to_owned(),
            "spell" => format!("with {}", named.text()),
            "condition" => format!("while {}", named.text()),
            _ => named.text().to_owned(),
        };
        // Natural armor with a shield is listed as two classes, of which the book prints the second.
        let under = classes.pop_if(|_| note == "Shield").map(|(_, under)| format!("{under}, ")).unwrap_or_default();
        classes.push((class.text(&["value"]), under + &note));
    }
    let mut text = Passage::default();
    for (class, note) in classes {
        text.append(&class);
        text.add(&format!(" ({note}), "));
    }
    text
}

fn hit_points(creature: &Object<'_>) -> Passage {
    let mut text = creature.text(&["hit_points"]);
    let dice = creature.text(&["hit_points_roll", "hit_dice"]);
    if dice.len() > 0 {
        text.add(" (");
        text.append(&dice);
        text.add(")");
    }
    text
}

fn scores(creature: &Object<'_>) -> Passage {
    let table = creature.get("ability_scores").map(Node::object).unwrap_or_default();
    let score = |ability: &str| creature.any(&[ability, &format!("ability_score_{ability}")]).or(table.get(ability));
    let mut text = Passage::default();
    add_all(&mut text, ABILITIES.into_iter().filter_map(|ability| Some((ability, score(ability)?))));
    text
}

/// The bonuses that 5e-database lists as `proficiencies`, and that Open5e's second version keys by a prefix.
fn bonuses(creature: &Object<'_>, index_prefix: &str, key_prefix: &str) -> Passage {
    let mut text = Passage::default();
    for item in creature.get("proficiencies").map(Node::items).unwrap_or_default() {
        let item = item.object();
        let index = item.get("proficiency").map(|named| named.object().text(&["index"])).unwrap_or_default();
        add_all(&mut text, index.text().strip_prefix(index_prefix).zip(item.get("value")).into_iter());
    }
    add_all(&mut text, creature.0.iter().filter_map(|(key, bonus)| Some((key.strip_prefix(key_prefix)?, *bonus))));
    text
}

fn saves(creature: &Object<'_>) -> Passage {
    let mut text = bonuses(creature, "saving-throw-", "saving_throw_");
    add_all(
        &mut text,
        ABILITIES.into_iter().filter_map(|ability| Some((ability, creature.get(&format!("{ability}_save"))?))),
    );
    text
}

fn senses(creature: &Object<'_>) -> Passage {
    let mut text = Passage::default();
    match creature.get("senses") {
        Some(senses) if senses.is_object() => {
            add_all(&mut text, senses.object().0.iter().map(|(sense, range)| (sense.as_str(), *range)))
        }
        Some(senses) => text = senses.text(),
        None => add_all(
            &mut text,
            creature.get("passive_perception").map(|score| ("passive perception", score)).into_iter(),
        ),
    }
    text
}

fn speeds(node: Node<'_>) -> Passage {
    if !node.is_object() {
        return node.text();
    }
    let (speeds, mut text) = (node.object(), Passage::default());
    let mut modes: Vec<_> =
        speeds.0.iter().filter(|(key, _)| !["hover", "notes", "unit"].contains(&key.as_str())).collect();
    // The mode that hovers goes last, and walking first.
    modes.sort_by_key(|(mode, _)| (!mode.eq_ignore_ascii_case("walk"), mode.eq_ignore_ascii_case("fly")));
    for (mode, feet) in modes {
        add_all(&mut text, [(mode.as_str(), *feet)].into_iter());
        text.add(if text.text().ends_with(|last: char| last.is_ascii_digit()) { " ft." } else { "" });
    }
    text.add(if speeds.text(&["hover"]).text() == "true" { " (hover)" } else { "" });
    if let Some(notes) = speeds.get("notes") {
        text.add(&format!(" ({})", notes.text().text()));
    }
    text
}

fn entry(block: &mut Block, node: Node<'_>, section: Section) {
    let entry = node.object();
    let Some(text) = entry.get("desc") else {
        return block.unread.push(Unread::new("actions", "a trait or action has no `desc`", node.opening()));
    };
    let usage = entry.get("usage").map(Node::object).unwrap_or_default();
    let part = |key| usage.text(&[key]).text().to_owned();
    let limit = match (part("type").as_str(), part("min_value").as_str()) {
        ("per day", _) => format!(" ({}/Day)", part("times")),
        ("recharge on roll", "6") => " (Recharge 6)".to_owned(),
        ("recharge on roll", lowest) => format!(" (Recharge {lowest}–6)"),
        ("recharge after rest", _) if part("rest_types").contains("short") => {
            " (Recharges after a Short or Long Rest)".to_owned()
        }
        ("recharge after rest", _) => " (Recharges after a Long Rest)".to_owned(),
        _ => String::new(),
    };
    prose::read(block, &format!("{}{limit}", entry.text(&["name"]).text()), section, &plain(&text.text()));
}
