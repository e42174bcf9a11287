//! Bonuses that a block states in words: `+1 bonus to AC`, `a +2 weapon`, `adds its Charisma modifier to its damage`.
//!
//! The words are read loosely, since a bonus is believed only if it then gives the printed figure exactly.

use super::fit::Fit;
use crate::tools::statblock::block::{ABILITIES, Attack, Entry, Section, ability_named};
use crate::tools::statblock::read::pattern::{Pattern, integer};

/// What a trait or an attack's name says that an attack adds.
#[derive(Clone, Default)]
pub(super) struct AttackBonus {
    pub(super) source: String,
    /// To the roll and the damage alike.
    pub(super) magic: i64,
    pub(super) damage: i64,
}

static NUMBER_WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub(super) fn small_number(word: &str) -> Option<i64> {
    let position = NUMBER_WORDS.iter().position(|number| number.eq_ignore_ascii_case(word));
    position.map(|position| position as i64 + 1).or_else(|| word.parse().ok())
}

impl Fit<'_> {
    fn traits(&self) -> impl Iterator<Item = &Entry> {
        self.block.entries.iter().filter(|entry| self.rules.takes_choices && entry.section == Section::Trait)
    }

    /// Each small number and each ability's modifier that a sentence names.
    fn amounts_in(&self, sentence: &str) -> Vec<i64> {
        static AMOUNT: Pattern = Pattern::new(r"(?:\+|\s)([1-9])(?:[\s,)]|$)|(\p{L}+) (?:modifier|bonus)");
        let amount = |found: regex::Captures<'_>| match found.get(1) {
            Some(number) => integer(number.as_str()),
            None if found.get(2)?.as_str().eq_ignore_ascii_case("proficiency") => Some(self.basics.pb),
            None => Some(self.modifier(ABILITIES[ability_named(found.get(2)?.as_str())?])),
        };
        AMOUNT.captures_all(sentence).filter_map(amount).collect()
    }

    /// The name of a trait that adds `amount` to the AC.
    pub(super) fn trait_adding_to_ac(&self, amount: i64) -> Option<String> {
        static AC: Pattern = Pattern::new(r"\bAC\b|(?i:armou?r class)");
        let adds = |entry: &&Entry| {
            entry.text.split('.').any(|sentence| AC.is_match(sentence) && self.amounts_in(sentence).contains(&amount))
        };
        self.traits().find(adds).map(|entry| entry.name.clone()).filter(|name| !name.is_empty())
    }

    pub(super) fn stated_attack_bonuses(&self, attack: &Attack) -> Vec<AttackBonus> {
        static PLUS: Pattern = Pattern::new(r"\+([1-5])\b");
        static COUNTED: Pattern = Pattern::new(r"(?i)included|counted|\bweapons?\b|\bmagic");
        let magic = |text: &str| integer(PLUS.captures(text)?.get(1)?.as_str());
        let mut bonuses = Vec::new();
        if let Some(magic) = magic(&attack.name).filter(|_| self.rules.takes_choices) {
            bonuses.push(AttackBonus { magic, ..AttackBonus::default() });
        }
        for entry in self.traits().filter(|entry| COUNTED.is_match(&entry.text) && !entry.name.is_empty()) {
            bonuses.extend(magic(&entry.text).map(|magic| AttackBonus { magic, ..AttackBonus::default() }));
            for sentence in entry.text.split('.').filter(|sentence| sentence.contains("damage")) {
                let bonus = |damage| AttackBonus { source: entry.name.clone(), magic: 0, damage };
                bonuses.extend(self.amounts_in(sentence).into_iter().map(bonus));
            }
        }
        if let Some((source, members)) = self.group() {
            // Each member adds the modifier, and the rules add it once.
            let bonus = |ability| AttackBonus {
                source: source.clone(),
                magic: 0,
                damage: (members - 1) * self.modifier(ability),
            };
            bonuses.extend(["Str", "Dex"].map(bonus));
        }
        bonuses.truncate(8);
        bonuses
    }

    /// The trait that makes the block several creatures acting as one, and how many.
    pub(super) fn group(&self) -> Option<(String, i64)> {
        static GROUP: Pattern = Pattern::new(
            r"(?i)(?:composed|made up|consists) of (?:at least )?([a-z0-9]+)|([a-z0-9]+)(?: [a-z]+){1,3} (?:act|fight|move) as (?:one|a single)",
        );
        self.traits().find_map(|entry| {
            let found = GROUP.find(&entry.text)?.as_str();
            let members = found.split(' ').take_while(|word| *word != "as").find_map(small_number);
            Some((entry.name.clone(), members.filter(|members| (2..=100).contains(members))?))
        })
    }
}
