//! Reads a creature of a 5etools bestiary.

use super::node::{Node, Object};
use super::parts::{add_all, between, joined, keep_shelving, named};
use super::tags::expand;
use crate::language::limits::ENTRY_NESTING;
use crate::tools::statblock::block::{Block, Section, Unread};
use crate::tools::statblock::read::labels::Label;
use crate::tools::statblock::read::passage::Passage;
use crate::tools::statblock::read::{fields, kind, prose};

const SECTIONS: [(&str, Section); 6] = [
    ("trait", Section::Trait),
    ("action", Section::Action),
    ("bonus", Section::BonusAction),
    ("reaction", Section::Reaction),
    ("legendary", Section::Legendary),
    ("mythic", Section::Mythic),
];

const SIZES: [&str; 6] = ["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"];

pub(super) fn block(node: Node<'_>, is_2024: bool) -> Block {
    let creature = node.object();
    let mut block = Block { modern: is_2024, ..named(node, &creature) };
    if let Some(copy) = creature.get("_copy") {
        block.unread.push(Unread::new(
            "block",
            "it is a `_copy` of another creature, which is not followed",
            copy.opening(),
        ));
        return block;
    }
    read_kind(&mut block, &creature);
    let items = |key| creature.get(key).map(Node::items).unwrap_or_default();
    let words = |key| joined(items(key).into_iter().map(|item| expand(&item.text())), ", ");
    let bonuses = |key| {
        let (bonuses, mut text) = (creature.get(key).map(Node::object).unwrap_or_default(), Passage::default());
        add_all(&mut text, bonuses.0.iter().map(|(name, bonus)| (name.as_str(), *bonus)));
        text
    };
    let mut scores = Passage::default();
    add_all(
        &mut scores,
        ["str", "dex", "con", "int", "wis", "cha"].into_iter().filter_map(|key| Some((key, creature.get(key)?))),
    );
    let defenses = |key| creature.get(key).map(|list| defenses(list, key, 0)).unwrap_or_default();
    let mut fields = vec![
        (Label::Armor, joined(items("ac").into_iter().map(armor), ", ")),
        (Label::HitPoints, creature.get("hp").map(hit_points).unwrap_or_default()),
        (Label::Speed, creature.get("speed").map(speeds).unwrap_or_default()),
        (Label::Abilities, scores),
        (Label::Saves, bonuses("save")),
        (Label::Skills, bonuses("skill")),
        (Label::Initiative, inner(creature.get("initiative"), "initiative")),
        (
            Label::Senses,
            joined([words("senses"), between("passive Perception ", &creature.text(&["passive"]), "")], ", "),
        ),
        (Label::Languages, words("languages")),
        (Label::Vulnerabilities, defenses("vulnerable")),
        (Label::Resistances, defenses("resist")),
        (Label::Immunities, defenses("immune")),
        (Label::ConditionImmunities, defenses("conditionImmune")),
        (Label::Gear, joined(items("gear").into_iter().map(gear), ", ")),
        (Label::Challenge, creature.get("cr").map(challenge).unwrap_or_default()),
    ];
    fields.retain(|(_, text)| text.len() > 0);
    fields::read(&mut block, fields);

    for (key, section) in SECTIONS {
        let introduction = creature.get(&format!("{key}Header")).map(|header| paragraphs(header, 0));
        if let Some(introduction) = introduction {
            prose::read(&mut block, "", section, &introduction);
        }
        let is_shown_here = |casting: &Node<'_>| match casting.object().text(&["displayAs"]).text() {
            "" => key == "trait",
            place => place == key,
        };
        for entry in items(key).into_iter().chain(items("spellcasting").into_iter().filter(is_shown_here)) {
            let entry = entry.object();
            prose::read(&mut block, expand(&entry.text(&["name"])).text(), section, &body(&entry, 0));
        }
    }
    for variant in items("variant") {
        block.keep_as_lore("", paragraphs(variant, 0).text());
    }
    if let Some(lore) = creature.get("fluff").and_then(|fluff| fluff.object().get("entries")) {
        block.keep_as_lore("", paragraphs(lore, 0).text());
    }
    keep_shelving(&mut block, &creature, "environment");
    for key in ["legendaryGroup", "_versions"] {
        let reason = "it stands for text that is kept elsewhere";
        block.unread.extend(creature.get(key).map(|node| Unread::new(key, reason, node.opening())));
    }
    block
}

/// A value that stands alone, or under `key` in an object that says more.
fn inner(node: Option<Node<'_>>, key: &str) -> Passage {
    match node {
        Some(node) if node.is_object() => node.object().text(&[key]),
        node => node.map(Node::text).unwrap_or_default(),
    }
}

fn texts(node: Option<Node<'_>>) -> Vec<String> {
    node.map(Node::items).unwrap_or_default().into_iter().map(|item| item.text().text().to_owned()).collect()
}

fn read_kind(block: &mut Block, creature: &Object<'_>) {
    let size =
        |initial: &String| SIZES.into_iter().find(|size| size[..1] == **initial).map_or(initial.clone(), str::to_owned);
    let sizes: Vec<String> = texts(creature.get("size")).iter().map(size).collect();
    let details = creature.get("type").map(Node::object).unwrap_or_default();
    let mut creature_type = match details.get("type").and_then(|inner| inner.object().get("choose")) {
        Some(choices) => texts(Some(choices)).join(" or "),
        None => inner(creature.get("type"), "type").text().to_owned(),
    };
    if let Some(members) = texts(details.get("swarmSize")).first() {
        creature_type = format!("swarm of {} {creature_type}s", size(members));
    }
    let tag = |tag: Node<'_>| joined([tag.object().text(&["prefix"]), inner(Some(tag), "tag")], " ");
    let tags = joined(details.get("tags").map(Node::items).unwrap_or_default().into_iter().map(tag), ", ");
    let alignment = creature.text(&["alignmentPrefix"]).text().to_owned() + &alignment(creature.get("alignment"), 0);
    kind::from_parts(block, &sizes.join(" or "), &creature_type, tags.text(), &alignment);
}

fn alignment(node: Option<Node<'_>>, depth: usize) -> String {
    let items = node.map(Node::items).unwrap_or_default();
    if depth == 0 && items.iter().any(|item| item.is_object()) {
        let option = |item: &Node<'_>| {
            let option = item.object();
            let remark = joined([between("", &option.text(&["chance"]), "%"), option.text(&["note"])], ", ");
            let words = [option.text(&["special"]).text(), &alignment(option.get("alignment"), 1)].concat();
            words + between(" (", &remark, ")").text()
        };
        return items.iter().map(option).collect::<Vec<_>>().join(" or ");
    }
    let letters = texts(node);
    let lacks = |letter: &str| letters.iter().all(|other| other != letter);
    let word = |letter: &str| match letter {
        "L" => "lawful",
        "C" => "chaotic",
        "G" => "good",
        "E" => "evil",
        "U" => "unaligned",
        "A" => "any alignment",
        _ => "neutral",
    };
    let missing: Vec<&str> = ["L", "C", "G", "E"].into_iter().filter(|letter| lacks(letter)).collect();
    match (letters.len(), &missing[..]) {
        (0..=2, _) => letters.iter().map(|letter| word(letter)).collect::<Vec<_>>().join(" "),
        (5, [one]) => format!("any non-{} alignment", word(one)),
        (4, ["L"]) => "any chaotic alignment".to_owned(),
        (4, ["C"]) => "any lawful alignment".to_owned(),
        (4, ["G"]) => "any evil alignment".to_owned(),
        (4, ["E"]) => "any good alignment".to_owned(),
        _ => "any neutral alignment".to_owned(),
    }
}

fn armor(node: Node<'_>) -> Passage {
    let class = node.object();
    let sources = joined(class.get("from").map(Node::items).unwrap_or_default().into_iter().map(Node::text), ", ");
    let parts =
        [inner(Some(node), "ac"), class.text(&["special"]), between("(", &sources, ")"), class.text(&["condition"])];
    expand(&joined(parts, " "))
}

fn hit_points(node: Node<'_>) -> Passage {
    let hp = node.object();
    expand(&joined(
        [inner(Some(node), "average"), between("(", &hp.text(&["formula"]), ")"), hp.text(&["special"])],
        " ",
    ))
}

fn speeds(node: Node<'_>) -> Passage {
    if !node.is_object() {
        return node.text();
    }
    let speeds = node.object();
    let one = |mode: &str, speed: Node<'_>| {
        // `true` means the walking speed.
        let feet = if speed.text().text() == "true" { speeds.get("walk") } else { Some(speed) };
        let condition = expand(&speed.object().text(&["condition"]));
        let hovers =
            mode == "fly" && speeds.text(&["canHover"]).text() == "true" && !condition.text().contains("hover");
        joined(
            [
                between(&format!("{mode} "), &inner(feet, "number"), if hovers { " ft. (hover)" } else { " ft." }),
                condition,
            ],
            " ",
        )
    };
    let modes = ["walk", "burrow", "climb", "fly", "swim"];
    let mut parts: Vec<Passage> = modes.into_iter().filter_map(|mode| Some(one(mode, speeds.get(mode)?))).collect();
    let choice = speeds.get("choose").map(Node::object).unwrap_or_default();
    parts.push(between(&format!("{} ", texts(choice.get("from")).join(" or ")), &choice.text(&["amount"]), " ft."));
    parts.push(choice.text(&["note"]));
    let others = speeds.get("alternate").map(Node::object).unwrap_or_default();
    for mode in modes {
        parts.extend(others.get(mode).map(Node::items).unwrap_or_default().into_iter().map(|speed| one(mode, speed)));
    }
    joined(parts, ", ")
}

/// Words, and groups that repeat `key` with notes around them.
fn defenses(list: Node<'_>, key: &str, depth: usize) -> Passage {
    let (groups, words): (Vec<_>, Vec<_>) =
        list.items().into_iter().partition(|item| item.is_object() && depth < ENTRY_NESTING);
    let group = |group: Node<'_>| {
        let group = group.object();
        let members = group.get(key).map(|members| defenses(members, key, depth + 1)).unwrap_or_default();
        joined([group.text(&["special"]), group.text(&["preNote"]), members, group.text(&["note"])], " ")
    };
    let words = joined(words.into_iter().map(Node::text), ", ");
    expand(&joined([words].into_iter().chain(groups.into_iter().map(group)), "; "))
}

/// `dagger|xphb`, perhaps with a quantity.
fn gear(node: Node<'_>) -> Passage {
    let (item, shown) = (inner(Some(node), "item"), node.object().text(&["displayName"]));
    let name = item
        .text()
        .split('|')
        .next()
        .unwrap_or_default()
        .split(' ')
        .map(kind::capitalised)
        .collect::<Vec<_>>()
        .join(" ");
    let name = if shown.len() > 0 { shown } else { Passage::standing_for(&name, item.whole_span()) };
    joined([name, between("(", &node.object().text(&["quantity"]), ")")], " ")
}

fn challenge(node: Node<'_>) -> Passage {
    let rating = node.object();
    let xp = joined([rating.text(&["xp"]), between("or ", &rating.text(&["xpLair"]), " in lair")], ", ");
    let others = ["lair", "coven"].map(|key| between("or ", &rating.text(&[key]), &format!(" in its {key}")));
    let xp = between("(", &xp, ")");
    let has_xp = rating.get("xp").is_some();
    joined(
        [inner(Some(node), "cr")].into_iter().chain(has_xp.then_some(xp)).chain(others.into_iter().filter(|_| has_xp)),
        " ",
    )
}

/// The text of an entry or of spellcasting, a paragraph to a line.
fn body(entry: &Object<'_>, depth: usize) -> Passage {
    let part = |key| entry.get(key).map(|node| paragraphs(node, depth + 1)).unwrap_or_default();
    let spells = |title: &str, list: Node<'_>| {
        let names = list.items().into_iter().map(|spell| expand(&inner(Some(spell), "entry")));
        between(&format!("{title}: "), &joined(names, ", "), "")
    };
    let mut lines = vec![part("headerEntries"), part("entry"), part("entries"), part("items"), part("rows")];
    for (key, title) in [("constant", "Constant"), ("will", "At will"), ("ritual", "Rituals")] {
        lines.extend(entry.get(key).map(|list| spells(title, list)));
    }
    for (key, period) in [("daily", "day"), ("rest", "rest"), ("restLong", "long rest"), ("weekly", "week")] {
        for (uses, list) in entry.get(key).map(Node::object).unwrap_or_default().0.into_iter().rev() {
            let each = if uses.ends_with('e') { " each" } else { "" };
            lines.push(spells(&format!("{}/{period}{each}", uses.trim_end_matches('e')), list));
        }
    }
    for (level, known) in entry.get("spells").map(Node::object).unwrap_or_default().0 {
        let known = known.object();
        let title = match level.as_str() {
            "0" => "Cantrips (at will)".to_owned(),
            _ => format!("Level {level}{}", between(" (", &known.text(&["slots"]), " slots)").text()),
        };
        lines.extend(known.get("spells").map(|list| spells(&title, list)));
    }
    joined(lines.into_iter().chain([part("footerEntries")]), "\n")
}

fn paragraphs(node: Node<'_>, depth: usize) -> Passage {
    let paragraph = |item: Node<'_>| {
        if !item.is_object() {
            return expand(&item.text());
        }
        if depth >= ENTRY_NESTING {
            return expand(&item.written());
        }
        let item = item.object();
        joined([between("", &expand(&item.text(&["name"])), "."), body(&item, depth)], " ")
    };
    joined(node.items().into_iter().map(paragraph), "\n")
}
