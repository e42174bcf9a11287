//! Takes the facts that an entry states plainly into fields, and ties its words to them so that they follow a later edit.
//!
//! Invariant: words are tied to a field only if the rules then give those very words.

use std::ops::Range;

use serde_json::Value;

use super::fit::Fit;
use super::slot::{List, Place, Slot};
use super::words::split_usage;
use crate::language::diagnostic::Result;
use crate::tools::statblock::block::{ABILITIES, Section};
use crate::tools::statblock::creature::{Creature, Spellcasting};
use crate::tools::statblock::read::pattern::{Pattern, integer};
use crate::tools::statblock::read::{areas, spells};

/// Words of an entry, and the paths under its item that might give them.
struct Candidate {
    place: Place,
    within: Range<usize>,
    paths: Vec<String>,
}

impl Fit<'_> {
    /// Fills in the creature's areas, spells and legendary uses, and gives a slot for each word that can follow a field.
    pub(super) fn plain_words(&self, creature: &mut Creature) -> Result<Vec<Slot>> {
        let mut candidates = self.areas(creature);
        candidates.extend(self.spell_lists(creature));
        candidates.extend(self.legendary_uses(creature));
        candidates.extend(self.slots.iter().filter_map(|slot| self.damage_type_after(slot)));
        candidates.extend(self.slots.iter().filter_map(|slot| self.ability_beside(slot)));
        let values = self.rules.all_values(creature)?;
        Ok(candidates.into_iter().filter_map(|candidate| self.tie(candidate, &values)).collect())
    }

    fn text_at(&self, (entry, ..): Place) -> &str {
        &self.block.entries[entry].text
    }

    /// The slot, if a path gives the candidate's words in some letter case.
    fn tie(&self, Candidate { place, within, paths }: Candidate, values: &Value) -> Option<Slot> {
        let (_, list, position) = place;
        let item = match list.name() {
            Some(name) => values.get(name)?.get(position)?,
            None => values,
        };
        let printed = self.text_at(place).get(within.clone())?;
        let path = paths.iter().find_map(|path| {
            let pointer = format!("/{}", path.replace(['.', '['], "/").replace(']', ""));
            Some(format!("{path}{}", filter_giving(printed, item.pointer(&pointer)?)?))
        })?;
        Some(Slot { place, within, span: 0..0, path })
    }

    /// An entry with one save and one area leaves no doubt that they go together.
    fn areas(&self, creature: &mut Creature) -> Vec<Candidate> {
        let mut saves: Vec<Place> = self.slots.iter().filter(|slot| slot.is_save_dc()).map(|slot| slot.place).collect();
        saves.dedup();
        let mut candidates = Vec::new();
        for of_one_entry in saves.chunk_by(|one, next| one.0 == next.0) {
            let &[place @ (entry, _, position)] = of_one_entry else { continue };
            let Some(area) = areas::only_one_in(self.text_at(place)) else { continue };
            let feet = area.sizes.iter().map(|(feet, _)| *feet).collect();
            creature.features[position].area = Some([(area.shape, feet)].into());
            for (index, (_, within)) in area.sizes.into_iter().enumerate() {
                let paths = vec![format!("area.{}[{index}]", area.shape)];
                candidates.push(Candidate { place: (entry, List::GivenFeatures, position), within, paths });
            }
        }
        candidates
    }

    fn spell_lists(&self, creature: &mut Creature) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for (index, entry) in self.block.entries.iter().enumerate() {
            let lists = spells::lists_in(&entry.text);
            if lists.is_empty() || entry.name.is_empty() {
                continue;
            }
            let is_its_own = |slot: &&Slot| slot.place.0 == index && slot.place.1 == List::Spellcasting;
            let position = match (self.slots.iter().find(is_its_own), entry.spell_ability) {
                (Some(slot), _) => slot.place.2,
                // It prints no DC, so there was nothing to audit.
                (None, Some(ability)) => {
                    let name = Some(split_usage(&entry.name).0.to_owned());
                    creature.spellcasting.push(Spellcasting {
                        name,
                        ability: ABILITIES[ability],
                        ..Default::default()
                    });
                    creature.spellcasting.len() - 1
                }
                (None, None) => continue,
            };
            let casting = &mut creature.spellcasting[position];
            let mut tie = |path: String, within| {
                candidates.push(Candidate {
                    place: (index, List::GivenSpellcasting, position),
                    within,
                    paths: vec![path],
                });
            };
            if let Some((level, within)) = spells::caster_level_in(&entry.text) {
                casting.caster_level = Some(level);
                tie("caster_level".to_owned(), within);
            }
            for list in lists {
                let (path, known) = match list.uses {
                    spells::Uses::AtWill => ("at_will".to_owned(), &mut casting.at_will),
                    spells::Uses::ADay(uses) => (format!("per_day[{uses}]"), casting.per_day.entry(uses).or_default()),
                    spells::Uses::Level { level, slots } => {
                        if let Some((count, within)) = slots {
                            casting.slots.insert(level, count);
                            tie(format!("slots[{level}]"), within);
                        }
                        (format!("by_level[{level}]"), casting.by_level.entry(level).or_default())
                    }
                };
                known.extend(list.names);
                tie(path, list.within);
            }
        }
        candidates
    }

    fn legendary_uses(&self, creature: &mut Creature) -> Option<Candidate> {
        static USES: Pattern = Pattern::new(r"(?i)can take ([1-9]) legendary action|legendary action uses: ([1-9])\b");
        let entries = &self.block.entries;
        let index = entries.iter().position(|entry| entry.section == Section::Legendary && entry.name.is_empty())?;
        let found = USES.captures(&entries[index].text)?;
        let uses = found.get(1).or(found.get(2))?;
        creature.legendary_uses = integer(uses.as_str());
        let paths = vec!["legendary_uses".to_owned()];
        Some(Candidate { place: (index, List::Creature, 0), within: uses.range(), paths })
    }

    /// The `fire` of `7 (2d6) fire damage`.
    fn damage_type_after(&self, slot: &Slot) -> Option<Candidate> {
        static TYPE: Pattern = Pattern::new(r"^\)? ([A-Za-z]+) damage");
        let roll = slot.path.strip_suffix("damage").or(slot.path.strip_suffix("average"))?;
        let (start, text) = (slot.within.end, self.text_at(slot.place));
        let word = TYPE.captures(text.get(start..)?)?.get(1)?;
        let within = start + word.start()..start + word.end();
        Some(Candidate { place: slot.place, within, paths: vec![format!("{roll}type")] })
    }

    /// The ability of `DC 13 Wisdom saving throw`, or of `Wisdom Saving Throw: DC 13`.
    fn ability_beside(&self, slot: &Slot) -> Option<Candidate> {
        static AFTER: Pattern = Pattern::new(r"^ ([A-Za-z]+) [Ss]av");
        static BEFORE: Pattern = Pattern::new(r"([A-Za-z]+) [Ss]aving [Tt]hrow: DC $");
        const LONGEST_BEFORE: usize = 40;
        if !slot.is_save_dc() {
            return None;
        }
        let text = self.text_at(slot.place);
        let word_in = |pattern: &Pattern, range: Range<usize>| {
            let word = pattern.captures(text.get(range.clone())?)?.get(1)?;
            Some(range.start + word.start()..range.start + word.end())
        };
        let before = text.ceil_char_boundary(slot.within.start.saturating_sub(LONGEST_BEFORE))..slot.within.start;
        let within = word_in(&AFTER, slot.within.end..text.len()).or_else(|| word_in(&BEFORE, before))?;
        Some(Candidate { place: slot.place, within, paths: vec!["save_name".to_owned(), "save".to_owned()] })
    }
}

/// The end of a placeholder that prints `value` as `printed`.
fn filter_giving(printed: &str, value: &Value) -> Option<&'static str> {
    let text = match value {
        Value::Array(items) => {
            let names: Option<Vec<&str>> = items.iter().map(Value::as_str).collect();
            return (names?.join(", ") == printed).then_some("|list");
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let capitalized: String = text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect();
    let forms = [("|lower", text.to_lowercase()), ("|upper", text.to_uppercase()), ("|capitalize", capitalized)];
    [("", text)].into_iter().chain(forms).find(|(_, form)| form == printed).map(|(filter, _)| filter)
}
