//! Reads a `.monster` file of Tetra-cube's generator.
//!
//! The file stores scores, and leaves the figures to that program. So its few formulas are a part of the format, and are here:
//! they give the block that its author saw, whatever our rules say.

use super::node::{Node, Object};
use super::parts::{add_all, between, joined, named, plain};
use crate::tools::statblock::block::{Block, Dice, Section, Worn, ability_named};
use crate::tools::statblock::read::labels::Label;
use crate::tools::statblock::read::passage::Passage;
use crate::tools::statblock::read::pattern::{Pattern, integer};
use crate::tools::statblock::read::{fields, kind, prose};

const SCORES: [&str; 6] = ["strPoints", "dexPoints", "conPoints", "intPoints", "wisPoints", "chaPoints"];
const HIT_DICE: [(&str, i64); 6] =
    [("tiny", 4), ("small", 6), ("medium", 8), ("large", 10), ("huge", 12), ("gargantuan", 20)];

/// Each list of entries, the switch that shows it, and the key of its introduction.
const SECTIONS: [(&str, &str, &str, Section); 8] = [
    ("abilities", "", "", Section::Trait),
    ("actions", "", "", Section::Action),
    ("bonusActions", "", "", Section::BonusAction),
    ("reactions", "", "", Section::Reaction),
    ("legendaries", "isLegendary", "legendariesDescription", Section::Legendary),
    ("mythics", "isMythic", "mythicDescription", Section::Mythic),
    ("lairs", "isLair", "lairDescription", Section::Lair),
    ("regionals", "isRegional", "regionalDescription", Section::Lair),
];

struct Monster<'a>(Object<'a>);

pub(super) fn block(node: Node<'_>) -> Block {
    let monster = Monster(node.object());
    let mut block = named(node, &monster.0);
    let word = |key| monster.text(key).text().to_owned();
    kind::from_parts(&mut block, &word("size"), &word("type"), &word("tag"), &word("alignment"));

    let mut scores = Passage::default();
    add_all(&mut scores, SCORES.into_iter().filter_map(|key| Some((&key[..3], monster.0.get(key)?))));
    let ours = |text: String| Passage::standing_for(&text, block.name.span.clone());
    let defenses = |kind: &str| {
        let of_kind = |key| monster.items(key).into_iter().filter(|item| item.text(&["type"]).text() == kind);
        joined(
            ["damagetypes", "specialdamage"].map(|key| joined(of_kind(key).map(|item| item.text(&["name"])), ", ")),
            "; ",
        )
    };
    let mut fields = vec![
        (Label::HitPoints, if monster.is("customHP") { monster.text("hpText") } else { ours(monster.hit_dice()) }),
        (Label::Speed, if monster.is("customSpeed") { monster.text("speedDesc") } else { monster.speeds() }),
        (Label::Abilities, scores),
        (Label::Saves, ours(monster.trained("sthrows", "name"))),
        (Label::Skills, ours(monster.trained("skills", "stat"))),
        (Label::Vulnerabilities, defenses("v")),
        (Label::Resistances, defenses("r")),
        (Label::Immunities, defenses("i")),
        (Label::ConditionImmunities, joined(monster.items("conditions").iter().map(|item| item.text(&["name"])), ", ")),
        (Label::Senses, monster.senses()),
        (Label::Languages, monster.languages()),
        (Label::Challenge, monster.text(if word("cr") == "*" { "customCr" } else { "cr" })),
    ];
    match word("armorName").as_str() {
        "other" => fields.push((Label::Armor, plain(&monster.text("otherArmorDesc")))),
        name => {
            let shield = if monster.number("shieldBonus") > 0 { ", shield" } else { "" };
            let natural_armor = (name == "natural armor").then(|| 10 + monster.number("natArmorBonus"));
            block.worn = Some(Worn { names: format!("{name}{shield}"), natural_armor });
        }
    }
    fields.retain(|(_, text)| text.len() > 0);
    fields::read(&mut block, fields);

    for (key, _, introduction, section) in
        SECTIONS.into_iter().filter(|(_, switch, ..)| switch.is_empty() || monster.is(switch))
    {
        let first = block.entries.len();
        let mut read = |name: &str, text: Passage| {
            if text.len() + name.len() > 0 {
                prose::read(&mut block, name, section, &plain(&monster.expand(&text)));
            }
        };
        read("", monster.text(introduction));
        monster.items(key).iter().for_each(|entry| read(entry.text(&["name"]).text(), entry.text(&["desc"])));
        read("", monster.text(&format!("{introduction}End")));
        for entry in block.entries[first..].iter_mut().filter(|_| key == "regionals") {
            "Regional Effects".clone_into(&mut entry.heading);
        }
    }
    block
}

impl<'a> Monster<'a> {
    fn text(&self, key: &str) -> Passage {
        self.0.text(&[key])
    }

    fn number(&self, key: &str) -> i64 {
        integer(self.text(key).text()).unwrap_or(0)
    }

    fn is(&self, key: &str) -> bool {
        self.text(key).text() == "true"
    }

    fn items(&self, key: &str) -> Vec<Object<'a>> {
        self.0.get(key).map(Node::items).unwrap_or_default().into_iter().map(Node::object).collect()
    }

    fn modifier(&self, ability: &str) -> i64 {
        ability_named(ability).map_or(0, |ability| (self.number(SCORES[ability]) - 10).div_euclid(2))
    }

    fn proficiency(&self) -> i64 {
        match self.text("cr").text() {
            "*" => self.number("customProf"),
            rating => 2 + (i64::from(rating.parse::<u8>().unwrap_or(1)).max(1) - 1) / 4,
        }
    }

    fn hit_dice(&self) -> String {
        let (size, count) = (self.text("size"), self.number("hitDice"));
        let faces =
            HIT_DICE.iter().find(|(name, _)| name.eq_ignore_ascii_case(size.text())).map_or(8, |(_, faces)| *faces);
        format!("{count}d{faces} {:+}", count * self.modifier("con"))
    }

    /// `Stealth +6`, for each item of a list that names its ability under `ability`.
    fn trained(&self, key: &str, ability: &str) -> String {
        let bonus = |item: &Object<'_>| {
            let times = if item.text(&["note"]).text().contains("ex") { 2 } else { 1 };
            let bonus = self.modifier(item.text(&[ability]).text()) + times * self.proficiency();
            format!("{} {bonus:+}", item.text(&["name"]).text())
        };
        self.items(key).iter().map(bonus).collect::<Vec<_>>().join(", ")
    }

    /// `fly 60 ft.`, unless the distance is 0.
    fn distance(&self, name: &str, key: &str, after: &str) -> Passage {
        if self.number(key) == 0 {
            Passage::default()
        } else {
            between(&format!("{name} "), &self.text(key), &format!(" ft.{after}"))
        }
    }

    fn speeds(&self) -> Passage {
        let hover = |mode| if mode == "fly" && self.is("hover") { " (hover)" } else { "" };
        let others =
            ["burrow", "climb", "fly", "swim"].map(|mode| self.distance(mode, &format!("{mode}Speed"), hover(mode)));
        joined([between("", &self.text("speed"), " ft.")].into_iter().chain(others), ", ")
    }

    fn senses(&self) -> Passage {
        let blind = |sense| if sense == "blindsight" && self.is("blind") { " (blind beyond this radius)" } else { "" };
        joined(
            ["blindsight", "darkvision", "tremorsense", "truesight"]
                .map(|sense| self.distance(sense, sense, blind(sense))),
            ", ",
        )
    }

    fn languages(&self) -> Passage {
        let (understood, spoken): (Vec<_>, Vec<_>) =
            self.items("languages").into_iter().partition(|language| language.text(&["speaks"]).text() == "false");
        let names =
            |languages: Vec<Object<'_>>| joined(languages.iter().map(|language| language.text(&["name"])), ", ");
        let understood =
            between("understands ", &names(understood), between(" but ", &self.text("understandsBut"), "").text());
        joined([names(spoken), understood, self.distance("telepathy", "telepathy", "")], ", ")
    }

    /// Works out the macros in square brackets, such as `[STR ATK]` and `[DEX 2D6 + 1]`. Any other stays as it is.
    fn expand(&self, text: &Passage) -> Passage {
        static MACRO: Pattern = Pattern::new(concat!(
            r"(?i)\[(?:(MONS?)|(STR|DEX|CON|INT|WIS|CHA)?\s?(?:(ATK|SAVE)|(\d{1,4})D(\d{1,4}))?",
            r"\s?([+-]\s?\d{1,4})?)\]",
        ));
        let names = [self.0.text(&["shortName"]), self.0.text(&["pluralName"]), self.text("name")];
        // A long name would otherwise multiply the text.
        let [short, plural, name] = names.each_ref().map(|name| name.get(0..name.text().floor_char_boundary(64)));
        let short = if short.is_empty() { name.to_lowercase() } else { short.to_owned() };
        let (mut expanded, mut at) = (Passage::default(), 0);
        for found in MACRO.captures_all(text.text()) {
            let part = |group| found.get(group).map_or(String::new(), |part| part.as_str().to_lowercase());
            let bonus = self.modifier(&part(2)) + integer(&part(6)).unwrap_or(0);
            let words = match (part(1).as_str(), part(3).as_str(), integer(&part(4)).zip(integer(&part(5)))) {
                ("mon", ..) => short.clone(),
                ("mons", ..) if plural.is_empty() => format!("{short}s"),
                ("mons", ..) => plural.to_owned(),
                (_, _, Some((count, faces))) => {
                    let dice = Dice { terms: vec![(count, faces)], bonus };
                    format!("{} ({dice})", (count * (faces + 1) / 2 + bonus).max(1))
                }
                _ if part(2).is_empty() => continue,
                (_, "atk", _) => format!("{:+}", bonus + self.proficiency()),
                (_, "save", _) => (8 + bonus + self.proficiency()).to_string(),
                _ => format!("{bonus:+}"),
            };
            expanded.copy(text, at..found.get_match().start());
            expanded.put(&words, text.span(found.get_match().range()));
            at = found.get_match().end();
        }
        expanded.copy(text, at..text.len());
        expanded
    }
}
