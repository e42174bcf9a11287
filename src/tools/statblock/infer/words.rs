//! Completes a fitted creature with its author's words, each derived figure replaced by a placeholder.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::fit::Fit;
use super::slot::{List, Place, Slot};
use crate::language::diagnostic::wording::folded;
use crate::tools::statblock::block::{Distance, Entry};
use crate::tools::statblock::creature::{Creature, OwnAttack, Paragraph, State};
use crate::tools::statblock::rules::Row;
use crate::tools::statblock::spelling::bare_name;

/// `Fire Breath (Recharge 5-6)` as its name and its usage.
pub(super) fn split_usage(title: &str) -> (&str, &str) {
    let parts = title.strip_suffix(')').and_then(|title| title.split_once('('));
    parts.filter(|(name, _)| !name.is_empty()).map_or((title, ""), |(name, usage)| (name.trim_end(), usage))
}

impl Fit<'_> {
    pub(super) fn slot(&mut self, place: Place, within: &Range<usize>, path: &str) {
        self.slots.push(Slot { place, within: within.clone(), path: path.to_owned() });
    }

    /// Leaves the figures of an item in the author's words, since the rules cannot give them.
    pub(super) fn keep_as_printed(&mut self, place: Place) {
        while self.slots.pop_if(|slot| slot.place == place).is_some() {}
    }

    /// Everything known of the creature.
    pub(in crate::tools::statblock) fn creature(&self) -> Creature {
        let block = self.block;
        let keys = self.keys();
        let mut slots: HashMap<usize, Vec<&Slot>> = HashMap::new();
        for slot in &self.slots {
            slots.entry(slot.place.0).or_default().push(slot);
        }
        let paragraph = |(index, entry)| paragraph(entry, slots.remove(&index).unwrap_or_default(), &keys);
        let mut creature = Creature {
            name: block.name.value.clone(),
            creature_type: block.kind.creature_type.to_lowercase(),
            tags: block.kind.tags.clone(),
            swarm_of: block.kind.swarm_of.clone(),
            alignment: block.kind.alignment.clone(),
            speeds: distances(&block.speeds),
            hover: block.hover,
            senses: distances(&block.senses),
            languages: block.words.languages.clone(),
            vulnerabilities: block.words.vulnerabilities.clone(),
            resistances: block.words.resistances.clone(),
            immunities: block.words.immunities.clone(),
            condition_immunities: block.words.condition_immunities.clone(),
            gear: self.other_gear(),
            entries: block.entries.iter().enumerate().map(paragraph).collect(),
            own_attacks: self.rest.own_attacks.clone(),
            features: self.rest.features.clone(),
            spellcasting: self.rest.spellcasting.clone(),
            states: self.rest.states.clone(),
            ..self.core.clone()
        };
        if !block.other_speeds.is_empty() {
            let when = Some(block.speed_note.clone());
            creature.states.push(State { when, speeds: distances(&block.other_speeds), ..State::default() });
        }
        // The rules list weapons after the other attacks, so only the last can move without changing the order.
        while let Some(plain) =
            creature.own_attacks.pop_if(|own| *own == OwnAttack { weapon: own.weapon.clone(), ..OwnAttack::default() })
        {
            creature.weapons.extend(plain.weapon);
        }
        creature.weapons.reverse();
        creature
    }

    /// The gear that the rules do not already list, as armor worn or as a weapon wielded.
    fn other_gear(&self) -> Vec<String> {
        let tables = &self.rules.tables;
        let worn = tables.armor.iter().filter(|row| Some(&row.case) == self.core.armor.as_ref());
        let wielded = |row: &&Row| self.rest.own_attacks.iter().any(|own| own.weapon.as_ref() == Some(&row.case));
        let rows = worn.chain(tables.weapons.iter().filter(wielded)).map(|row| row.bare_name.clone());
        let listed: Vec<_> = rows.chain(self.core.shield.then(|| "shield".to_owned())).collect();
        self.block.gear.iter().filter(|item| !listed.contains(&bare_name(item))).cloned().collect()
    }

    /// How a placeholder names each item: `attacks[Bite]`, or by position if the name would not do.
    fn keys(&self) -> HashMap<(List, usize), String> {
        let weapon =
            |own: &OwnAttack| self.rules.tables.weapons.iter().find(|row| Some(&row.case) == own.weapon.as_ref());
        let attacks = self.rest.own_attacks.iter().map(|own| own.name.as_ref().or_else(|| Some(&weapon(own)?.name)));
        let lists: [(List, &str, Vec<Option<&String>>); 3] = [
            (List::Attacks, "attacks", attacks.collect()),
            (List::Features, "feature_stats", self.rest.features.iter().map(|feature| feature.name.as_ref()).collect()),
            (
                List::Spellcasting,
                "spellcasting_stats",
                self.rest.spellcasting.iter().map(|casting| casting.name.as_ref()).collect(),
            ),
        ];
        let mut keys = HashMap::new();
        for (list, output, names) in lists {
            let mut uses: HashMap<String, usize> = HashMap::new();
            for name in names.iter().flatten() {
                *uses.entry(folded(name)).or_default() += 1;
            }
            for (position, name) in names.into_iter().enumerate() {
                let plain = |name: &&String| {
                    name.starts_with(char::is_alphabetic)
                        && name.chars().all(|letter| letter.is_alphanumeric() || " -'’".contains(letter))
                };
                let name = name.filter(plain).filter(|name| uses.get(&folded(name)) == Some(&1));
                keys.insert(
                    (list, position),
                    format!("{output}[{}]", name.cloned().unwrap_or_else(|| position.to_string())),
                );
            }
        }
        keys
    }
}

fn distances(printed: &[Distance]) -> BTreeMap<String, i64> {
    printed.iter().map(|distance| (distance.name.clone(), distance.feet)).collect()
}

fn paragraph(entry: &Entry, mut slots: Vec<&Slot>, keys: &HashMap<(List, usize), String>) -> Paragraph {
    let literal = |range: Range<usize>| entry.text.get(range).unwrap_or_default().replace('{', "{{").replace('}', "}}");
    slots.sort_by_key(|slot| slot.within.start);
    let (mut text, mut at) = (String::new(), 0);
    for slot in slots {
        let (_, list, position) = slot.place;
        if let Some(key) = keys.get(&(list, position)).filter(|_| slot.within.start >= at) {
            text += &format!("{}{{{key}.{}}}", literal(at..slot.within.start), slot.path);
            at = slot.within.end;
        }
    }
    text += &literal(at..entry.text.len());
    let (name, usage) = split_usage(&entry.name);
    Paragraph { name: name.to_owned(), section: Some(entry.section), usage: usage.to_owned(), text: Some(text) }
}
