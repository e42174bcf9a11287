//! Keeps printed figures that the primitives do not give, as figures that the author chose.
//!
//! Invariant: a figure that is kept prints as it was printed. Where the rules have no choice for it, it stays in the words.

use std::collections::HashMap;

use super::fit::Fit;
use super::slot::{List, Slot};
use crate::language::diagnostic::Result;
use crate::tools::statblock::block::{ABILITIES, Figure, Span};
use crate::tools::statblock::creature::{Creature, NamedBonus};
use crate::tools::statblock::finding::Finding;
use crate::tools::statblock::rules::Topic;

/// The name of a bonus that has no cause but the block's own figure.
const AS_PRINTED: &str = "as printed";

/// The findings whose printed figures are kept, by their places.
pub(super) type Kept<'f> = HashMap<&'f Span, &'f Finding>;

impl Fit<'_> {
    /// Chooses each figure above the traits that would otherwise change. Those at `disputed` give way.
    pub(super) fn keep_rows(&self, creature: &mut Creature, disputed: &Kept<'_>) -> Result<()> {
        let block = self.block;
        let gap = |printed: Option<&Figure>, derived: Option<i64>| match printed.zip(derived) {
            Some((printed, derived)) if !disputed.contains_key(&printed.span) => printed.value - derived,
            _ => 0,
        };
        let health = self.rules.derive(Topic::Health, creature)?;
        if let Some(dice) = &block.hit_dice
            && !disputed.contains_key(&dice.span)
            && !self.same_dice(&health.hit_dice, &dice.value)
        {
            creature.fixed_hit_dice = Some(dice.value.to_string());
        }
        let hp = self.rules.derive(Topic::Health, creature)?.hp;
        if let Some(printed) = block.hp.as_ref().filter(|printed| printed.value > 0)
            && (block.hit_dice.is_none() || gap(Some(printed), Some(hp)) != 0)
        {
            creature.fixed_hp = Some(printed.value);
        }

        let mut bonus = NamedBonus { name: AS_PRINTED.to_owned(), ..NamedBonus::default() };
        let nothing = bonus.clone();
        let derived = self.rules.derive(Topic::Bonuses, creature)?;
        bonus.ac =
            gap(block.armor.first().map(|armor| &armor.class), Some(self.rules.derive(Topic::Armor, creature)?.ac));
        bonus.initiative = gap(block.initiative.as_ref(), Some(derived.initiative));
        for (name, ability) in ABILITIES.into_iter().zip(&block.abilities) {
            bonus.saves.insert(name.to_owned(), gap(ability.save.as_ref(), derived.save_bonuses.get(name).copied()));
        }
        for (skill, printed) in &self.skills {
            bonus.skills.insert(skill.clone(), gap(Some(printed), derived.skill_bonuses.get(skill).copied()));
        }
        bonus.saves.retain(|_, amount| *amount != 0);
        bonus.skills.retain(|_, amount| *amount != 0);
        let passive = derived.passive_perception + bonus.skills.get("Perception").unwrap_or(&0);
        bonus.passive_perception = gap(block.passive_perception.as_ref(), Some(passive));
        if bonus.ac != 0 && creature.notes.armor.is_empty() {
            // The brackets would otherwise gain the bonus's name.
            creature.notes.armor = block.armor.first().map(|armor| armor.note.clone()).unwrap_or_default();
        }
        if bonus != nothing {
            creature.bonuses.push(bonus);
        }
        Ok(())
    }

    /// Chooses the kept figures in traits and actions, and gives the slots that still print as the block does.
    pub(super) fn keep_in_entries(
        &self,
        creature: &mut Creature,
        attack_names: &[String],
        kept: &Kept<'_>,
    ) -> Vec<&Slot> {
        let mut bonuses: Vec<NamedBonus> = vec![NamedBonus::default(); attack_names.len()];
        let mut slots = Vec::new();
        for slot in &self.slots {
            let Some(finding) = kept.get(&slot.span) else {
                slots.push(slot);
                continue;
            };
            let (_, list, position) = slot.place;
            let is_named_once = || attack_names.iter().filter(|name| **name == attack_names[position]).count() == 1;
            let is_chosen = self.rules.takes_choices
                && match (list, slot.path.as_str(), finding.excess()) {
                    (List::Attacks, "to_hit|signed", Some(excess)) if is_named_once() => {
                        bonuses[position].to_hit = excess;
                        true
                    }
                    (List::Attacks, "damage", Some(excess)) if is_named_once() => {
                        bonuses[position].damage = excess;
                        true
                    }
                    (List::Features, "dc", _) => choose(&mut creature.features[position].fixed_dc, finding),
                    (List::Spellcasting, "dc", _) => choose(&mut creature.spellcasting[position].fixed_dc, finding),
                    _ => false,
                };
            if is_chosen {
                slots.push(slot);
            }
        }
        // A bonus to damage moves the average, and the damage that replaces the usual.
        slots.retain(|Slot { place: (_, list, position), path, .. }| {
            let is_moved = path == "average" || path.starts_with("instead") || path.starts_with("versatile");
            *list != List::Attacks || bonuses[*position].damage == 0 || !is_moved
        });
        for (bonus, name) in bonuses.into_iter().zip(attack_names).filter(|(bonus, _)| *bonus != NamedBonus::default())
        {
            creature.bonuses.push(NamedBonus { name: AS_PRINTED.to_owned(), attacks: vec![name.clone()], ..bonus });
        }
        slots
    }
}

/// Whether the DC is now the printed one.
fn choose(dc: &mut Option<i64>, finding: &Finding) -> bool {
    match finding.printed.number().filter(|printed| *printed > 0) {
        Some(printed) => *dc.get_or_insert(printed) == printed,
        None => false,
    }
}
