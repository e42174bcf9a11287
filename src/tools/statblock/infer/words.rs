//! Completes a fitted creature with its author's words, each derived figure replaced by a placeholder.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::chosen::Kept;
use super::fit::Fit;
use super::slot::{List, Place, Slot};
use crate::language::diagnostic::Result;
use crate::language::diagnostic::wording::folded;
use crate::tools::statblock::block::{Distance, Entry, Mention, Section};
use crate::tools::statblock::creature::{Creature, OwnAttack, Paragraph, State};
use crate::tools::statblock::finding::Finding;
use crate::tools::statblock::rules::Row;
use crate::tools::statblock::spelling::bare_name;

/// `Fire Breath (Recharge 5-6)` as its name and its usage.
pub(super) fn split_usage(title: &str) -> (&str, &str) {
    let parts = title.strip_suffix(')').and_then(|title| title.split_once('('));
    parts.filter(|(name, _)| !name.is_empty()).map_or((title, ""), |(name, usage)| (name.trim_end(), usage))
}

impl Fit<'_> {
    pub(super) fn slot<T>(&mut self, place: Place, figure: &Mention<T>, path: &str) {
        let (within, span) = (figure.within.clone(), figure.printed.span.clone());
        self.slots.push(Slot { place, within, span, path: path.to_owned() });
    }

    /// Leaves the figures of an item in the author's words, since the rules cannot give them.
    pub(super) fn keep_as_printed(&mut self, place: Place) {
        while self.slots.pop_if(|slot| slot.place == place).is_some() {}
    }

    /// Everything known of the creature. A figure that is a finding gives way to the derived one, unless `keep`.
    pub(in crate::tools::statblock) fn creature(&self, keep: bool) -> Result<Creature> {
        let (block, mut creature) = (self.block, self.primitives());
        let findings =
            self.findings.iter().flat_map(Finding::with_consequences).map(|finding| (&finding.span, finding));
        let mut kept: Kept<'_> = self.unchecked.iter().map(|finding| (&finding.span, finding)).collect();
        let mut disputed = Kept::new();
        if keep { &mut kept } else { &mut disputed }.extend(findings);

        let attack_names: Vec<String> = self.attack_names().map(|name| name.cloned().unwrap_or_default()).collect();
        let mut slots: HashMap<usize, Vec<&Slot>> = HashMap::new();
        for slot in self.keep_in_entries(&mut creature, &attack_names, &kept) {
            slots.entry(slot.place.0).or_default().push(slot);
        }
        let mut all_slots: HashMap<usize, usize> = HashMap::new();
        for slot in &self.slots {
            *all_slots.entry(slot.place.0).or_default() += 1;
        }
        let word_slots = if self.rules.takes_choices { self.plain_words(&mut creature)? } else { Vec::new() };
        let mut words: HashMap<usize, Vec<&Slot>> = HashMap::new();
        for slot in &word_slots {
            words.entry(slot.place.0).or_default().push(slot);
        }
        let keys = self.keys(&creature);
        for (index, entry) in block.entries.iter().enumerate() {
            let mut slots = slots.remove(&index).unwrap_or_default();
            // The rules write such a sentence themselves, and then it follows every field.
            if !(self.is_written_alike(entry) && all_slots.get(&index) == Some(&slots.len())) {
                slots.extend(words.remove(&index).unwrap_or_default());
                creature.entries.push(paragraph(entry, slots, &keys));
            }
        }
        if self.rules.takes_choices {
            creature.notes = self.notes.clone();
            creature.multiattack = self.multiattack(&attack_names).unwrap_or_default();
            self.keep_rows(&mut creature, &disputed)?;
        } else {
            creature.entries.iter_mut().for_each(|entry| entry.heading.clear());
        }
        // The rules list weapons after the other attacks, so only the last can move without changing the order.
        while let Some(plain) =
            creature.own_attacks.pop_if(|own| *own == OwnAttack { weapon: own.weapon.clone(), ..OwnAttack::default() })
        {
            creature.weapons.extend(plain.weapon);
        }
        creature.weapons.reverse();
        Ok(creature)
    }

    /// Whether the rules' own sentence for an entry's attack has the same words.
    fn is_written_alike(&self, entry: &Entry) -> bool {
        let [attack] = &entry.attacks[..] else { return false };
        let name = bare_name(&entry.name);
        // A weapon's row may add a range, or a second hand.
        let is_weapon = self.rules.tables.weapons.iter().any(|weapon| weapon.bare_name == name);
        let is_named_again =
            self.block.entries.iter().filter(|other| split_usage(&other.name).0 == entry.name).count() != 1;
        let is_of_edition =
            attack.spell.is_none() == self.block.modern && self.rules.name().ends_with("51") != self.block.modern;
        // The rules would mend a `Melee` attack that has only a range.
        let is_labelled_right = attack.melee == attack.reach.is_some() && attack.ranged == attack.range.is_some();
        entry.is_plain_attack
            && is_labelled_right
            && entry.section == Section::Action
            && is_of_edition
            && !is_weapon
            && !is_named_again
    }

    fn primitives(&self) -> Creature {
        let block = self.block;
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
            bonuses: [&self.core.bonuses[..], &self.rest.bonuses].concat(),
            own_attacks: self.rest.own_attacks.clone(),
            features: self.rest.features.clone(),
            spellcasting: self.rest.spellcasting.clone(),
            states: self.rest.states.clone(),
            ..self.core.clone()
        };
        if !block.other_speeds.is_empty() {
            let when = Some(block.other_speeds_hold.clone());
            creature.states.push(State { when, speeds: distances(&block.other_speeds), ..State::default() });
        }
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

    fn attack_names(&self) -> impl Iterator<Item = Option<&String>> {
        let weapon =
            |own: &OwnAttack| self.rules.tables.weapons.iter().find(|row| Some(&row.case) == own.weapon.as_ref());
        self.rest.own_attacks.iter().map(move |own| own.name.as_ref().or_else(|| Some(&weapon(own)?.name)))
    }

    /// How a placeholder's path to each item starts: `attacks[Bite].`, or by position if the name would not do.
    fn keys(&self, creature: &Creature) -> HashMap<(List, usize), String> {
        let features: Vec<_> = creature.features.iter().map(|feature| feature.name.as_ref()).collect();
        let castings: Vec<_> = creature.spellcasting.iter().map(|casting| casting.name.as_ref()).collect();
        let lists = [
            (List::Attacks, self.attack_names().collect()),
            (List::Features, features.clone()),
            (List::GivenFeatures, features),
            (List::Spellcasting, castings.clone()),
            (List::GivenSpellcasting, castings),
        ];
        let mut keys = HashMap::from([((List::Creature, 0), String::new())]);
        for (list, names) in lists {
            let output = list.name().unwrap_or_default();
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
                    format!("{output}[{}].", name.cloned().unwrap_or_else(|| position.to_string())),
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
            text += &format!("{}{{{key}{}}}", literal(at..slot.within.start), slot.path);
            at = slot.within.end;
        }
    }
    text += &literal(at..entry.text.len());
    let (name, usage) = split_usage(&entry.name);
    Paragraph {
        name: name.to_owned(),
        section: Some(entry.section),
        usage: usage.to_owned(),
        heading: entry.heading.clone(),
        text: Some(text),
    }
}
