//! Reads the blocks of Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, or in a note's frontmatter.

use std::ops::Range;

use super::node::{Node, Object};
use super::parts::{add_all, between, joined, list, named, plain};
use super::yaml;
use crate::language::limits::{BLOCK_BYTES, PRINTED_BLOCKS};
use crate::tools::statblock::block::{ABILITIES, Block, Section, Unread};
use crate::tools::statblock::read::labels::Label;
use crate::tools::statblock::read::passage::Passage;
use crate::tools::statblock::read::pattern::Pattern;
use crate::tools::statblock::read::{fields, kind, prose};

/// Each list of entries, the key of its introduction, and where it goes.
const SECTIONS: [(&str, &str, Section); 8] = [
    ("traits", "", Section::Trait),
    ("actions", "", Section::Action),
    ("bonus_actions", "", Section::BonusAction),
    ("reactions", "", Section::Reaction),
    ("legendary_actions", "legendary_description", Section::Legendary),
    ("mythic_actions", "mythic_description", Section::Mythic),
    ("lair_actions", "", Section::Lair),
    ("regional_effects", "", Section::Lair),
];

const ROWS: [(&str, Label); 9] = [
    ("speed", Label::Speed),
    ("damage_vulnerabilities", Label::Vulnerabilities),
    ("damage_resistances", Label::Resistances),
    ("damage_immunities", Label::Immunities),
    ("condition_immunities", Label::ConditionImmunities),
    ("gear", Label::Gear),
    ("senses", Label::Senses),
    ("languages", Label::Languages),
    ("cr", Label::Challenge),
];

/// Where the YAML of each block stands in a note.
pub(in crate::tools::statblock::read) fn find(note: &str) -> Vec<Range<usize>> {
    static FENCE: Pattern = Pattern::new(r"(?s)(?:```|~~~)statblock[ \t]*\r?\n(.*?)(?:\n[> \t]*(?:```|~~~)|\z)");
    static FRONTMATTER: Pattern = Pattern::new(r"(?s)\A---\r?\n(.*?)\n---");
    static IS_CREATURE: Pattern = Pattern::new(r#"(?m)^statblock:\s*["']?true"#);
    // A fence may also hold a block as plain text.
    static IS_YAML: Pattern = Pattern::new(r"(?m)^[> ]*[a-z_]+:");
    let frontmatter = FRONTMATTER.captures(note).and_then(|found| found.get(1));
    let frontmatter = frontmatter.filter(|yaml| IS_CREATURE.is_match(yaml.as_str()));
    let fences =
        FENCE.captures_all(note).filter_map(|found| found.get(1)).filter(|yaml| IS_YAML.is_match(yaml.as_str()));
    let after = frontmatter.map_or(0, |yaml| yaml.end());
    frontmatter
        .into_iter()
        .chain(fences.filter(|yaml| yaml.start() >= after))
        .map(|yaml| yaml.range())
        .take(PRINTED_BLOCKS + 1)
        .collect()
}

pub(in crate::tools::statblock::read) fn block(written: &Passage) -> Block {
    if written.len() > BLOCK_BYTES {
        return Block::unread(Unread::too_long(written.span(0..1)));
    }
    let json = match yaml::to_json(&without_links(written)) {
        Ok(json) => json,
        Err(why) => return Block::unread(why),
    };
    let node = Node::at(&json, 0..json.len());
    let creature = node.object();
    let mut block = named(node, &creature);
    let builds_on = |key: &&String| {
        ["monster", "creature", "extends", "note"].contains(&key.as_str()) || key.ends_with(['+', '-', '~'])
    };
    if let Some(key) = creature.0.keys().find(builds_on) {
        let reason = format!("its `{key}` builds on another creature, which is not followed");
        block.unread.push(Unread::new("block", reason, block.name.span.clone()));
        return block;
    }
    let text = |key: &str| creature.get(key).map(|value| plain(&list(value))).unwrap_or_default();
    kind::from_parts(
        &mut block,
        text("size").text(),
        text("type").text(),
        text("subtype").text(),
        text("alignment").text(),
    );

    let mut scores = Passage::default();
    add_all(&mut scores, ABILITIES.into_iter().zip(creature.get("stats").map(Node::items).unwrap_or_default()));
    let mut fields = vec![
        (Label::Armor, joined([text("ac"), between("(", &text("ac_class"), ")")], " ")),
        (Label::HitPoints, joined([text("hp"), between("(", &text("hit_dice"), ")")], " ")),
        (Label::Abilities, scores),
        (Label::Saves, bonuses(&creature, "saves")),
        (Label::Skills, bonuses(&creature, "skillsaves")),
        (Label::Initiative, creature.text(&["initiative", "modifier"])),
    ];
    fields.extend(ROWS.map(|(key, label)| (label, text(key))));
    fields.retain(|(_, text)| text.len() > 0);
    fields::read(&mut block, fields);

    let spells =
        creature.get("spells").map(Node::items).unwrap_or_default().into_iter().map(|line| match line.is_object() {
            true => joined(
                line.object().0.iter().map(|(title, names)| between(&format!("{title}: "), &list(*names), "")),
                "\n",
            ),
            false => line.text(),
        });
    let spells = plain(&joined(spells, "\n"));
    if spells.len() > 0 {
        prose::read(&mut block, "Spellcasting", Section::Trait, &spells);
    }
    for (key, introduction, section) in SECTIONS {
        if creature.get(introduction).is_some() {
            prose::read(&mut block, "", section, &text(introduction));
        }
        let first = block.entries.len();
        for entry in creature.get(key).map(Node::items).unwrap_or_default() {
            let nested = entry.object().get("traits").map(Node::items).unwrap_or_default();
            [entry].into_iter().chain(nested).for_each(|entry| read_entry(&mut block, entry, section));
        }
        for entry in block.entries[first..].iter_mut().filter(|_| key == "regional_effects") {
            "Regional Effects".clone_into(&mut entry.heading);
        }
    }
    block.keep_as_lore("", text("description").text());
    block
}

/// The plugin replaces links before it parses, so a block that works may not be YAML until they are gone. A callout's
/// quote marks go too.
fn without_links(written: &Passage) -> Passage {
    static LINK: Pattern =
        Pattern::new(r"(?m)\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n,]*)\]\]|\[([^\[\]\n]*)\]\([^()\n]*\)|^> ?");
    let (mut text, mut at) = (Passage::default(), 0);
    for link in LINK.captures_all(written.text()) {
        text.copy(written, at..link.get_match().start());
        text.copy(written, link.get(1).or(link.get(2)).map_or(0..0, |shown| shown.range()));
        at = link.get_match().end();
    }
    text.copy(written, at..written.len());
    text
}

/// One map, or a list of maps of one key, or a list of `{name, desc}`.
fn bonuses(creature: &Object<'_>, key: &str) -> Passage {
    let mut text = Passage::default();
    for item in creature.get(key).map(Node::items).unwrap_or_default() {
        let pairs = item.object();
        match pairs.get("desc") {
            Some(bonus) => add_all(&mut text, [(pairs.text(&["name"]).text(), bonus)].into_iter()),
            None if item.is_object() => add_all(&mut text, pairs.0.iter().map(|(name, bonus)| (name.as_str(), *bonus))),
            None => text = joined([text, item.text()], ", "),
        }
    }
    text
}

/// `{name, desc}`, or `[name, text]`.
fn read_entry(block: &mut Block, entry: Node<'_>, section: Section) {
    let (name, text) = match &entry.items()[..] {
        _ if entry.is_object() => (entry.object().text(&["name"]), entry.object().text(&["desc"])),
        [text] => (Passage::default(), text.text()),
        [name, rest @ ..] => (name.text(), joined(rest.iter().map(|part| part.text()), " ")),
        [] => return,
    };
    prose::read(block, plain(&name).text().trim_end_matches('.'), section, &plain(&text));
}
