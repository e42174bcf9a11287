//! Goes through the traits and actions, and finds the ability or the poison behind each DC.

use std::collections::HashMap;

use super::fit::Fit;
use super::slot::{List, Place};
use super::words::split_usage;
use crate::language::diagnostic::Result;
use crate::tools::statblock::block::{ABILITIES, Against, Difficulty, Entry, Section};
use crate::tools::statblock::creature::{Escape, Feature, Roll, Spellcasting};
use crate::tools::statblock::finding::{Finding, Subject};
use crate::tools::statblock::read::pattern::Pattern;
use crate::tools::statblock::rules::Topic;

impl Fit<'_> {
    pub(super) fn entries(&mut self) -> Result<()> {
        let block = self.block;
        for (index, entry) in block.entries.iter().enumerate() {
            entry.attacks.iter().try_for_each(|attack| self.attack(index, attack))?;
        }
        for (index, entry) in block.entries.iter().enumerate() {
            self.spellcasting(index, entry)?;
            self.features(index, entry)?;
        }
        Ok(())
    }

    /// An entry is one feature, or several if it has different saves, as a dragon's two breaths do.
    fn features(&mut self, index: usize, entry: &Entry) -> Result<()> {
        let (name, usage) = split_usage(&entry.name);
        let section = Some(entry.section).filter(|section| *section != Section::Action);
        let blank = Feature { name: Some(name.to_owned()), section, usage: usage.to_owned(), ..Feature::default() };
        let first = self.rest.features.len();
        let mut features = vec![blank.clone()];
        // For each DC met so far, its feature and its finding.
        let mut met: HashMap<(Against, i64), (usize, Option<usize>)> = HashMap::new();
        for difficulty in entry.difficulties.iter().filter(|difficulty| difficulty.against != Against::Spells) {
            if difficulty.against == Against::SomeSave {
                // With no ability to save with, it is checked and stays in the words.
                let finding = self.difficulty(entry, name, difficulty, blank.clone())?.1;
                self.findings.extend(finding);
                continue;
            }
            let escape = difficulty.against == Against::Escape;
            let key = (difficulty.against, difficulty.dc.printed.value);
            let (found, finding) = self.difficulty(entry, name, difficulty, blank.clone())?;
            let (position, cause) = *met.entry(key).or_insert_with(|| {
                match features.last_mut() {
                    Some(last) if escape && last.escape.is_none() => last.escape = found.escape,
                    Some(last) if !escape && last.save.is_none() => *last = Feature { escape: last.escape, ..found },
                    _ => features.push(found),
                }
                (features.len() - 1, finding.is_some().then_some(self.findings.len()))
            });
            self.slot(
                (index, List::Features, first + position),
                &difficulty.dc,
                if escape { "escape_dc" } else { "dc" },
            );
            match (cause.and_then(|cause| self.findings.get_mut(cause)), finding) {
                (Some(cause), Some(repeat)) => cause.explain(repeat),
                (_, finding) => self.findings.extend(finding),
            }
        }
        let rolls = self.rolls((index, List::Features, first), entry, name)?;
        if let Some(feature) = features.first_mut() {
            static HALF: Pattern = Pattern::new(r"(?i)half (?:as much|the|that|of the)? ?damage|or half as much");
            feature.half =
                self.rules.takes_choices && feature.save.is_some() && !rolls.is_empty() && HALF.is_match(&entry.text);
            feature.rolls = rolls;
        }
        self.rest.features.extend(features.into_iter().filter(|feature| *feature != blank));
        Ok(())
    }

    fn rolls(&mut self, place: Place, entry: &Entry, name: &str) -> Result<Vec<Roll>> {
        let mut rolls = Vec::new();
        for (position, printed) in entry.rolls.iter().enumerate() {
            // A blow adds Strength or Dexterity. The bonus to a breath or to healing is the author's own.
            let blow = matches!(printed.damage_type.as_deref(), Some("bludgeoning" | "piercing" | "slashing"));
            let bonus = printed.dice.as_ref().is_some_and(|dice| dice.printed.value.bonus != 0);
            let (mut roll, derived) =
                self.primitive_roll(printed, if blow && bonus { &["Str", "Dex"] } else { &[] })?;
            if self.rules.takes_choices && !entry.difficulties.is_empty() && !is_dealt_at_once(entry, position) {
                "as its words say".clone_into(&mut roll.when);
            }
            let subject = Subject::number(format!("rolls.{name}"), format!("the roll in `{name}`"));
            let findings =
                self.check_roll(place, &format!("rolls[{position}]."), &subject, printed, &derived, "its dice are")?;
            self.findings.extend(findings);
            rolls.push(roll);
        }
        Ok(rolls)
    }

    /// The feature that gives a printed DC, or comes nearest.
    fn difficulty(
        &mut self,
        entry: &Entry,
        name: &str,
        printed: &Difficulty,
        blank: Feature,
    ) -> Result<(Feature, Option<Finding>)> {
        let (subject, candidates) = match printed.against {
            Against::Save(save) => (dc_of(name), self.saves_behind(entry, save, &blank)),
            Against::SomeSave => (dc_of(name), self.saves_behind(entry, 0, &blank)),
            Against::Escape | Against::Spells => {
                let escapes = [Escape::SaveDc("Str"), Escape::Strength, Escape::ProficientStrength].into_iter();
                let escapes = escapes.chain(["Dex", "Con", "Cha", "Int", "Wis"].map(Escape::SaveDc));
                let candidates = escapes.map(|escape| Feature { escape: Some(escape), ..blank.clone() }).collect();
                (Subject::number(format!("escape_dcs.{name}"), format!("the DC to escape `{name}`")), candidates)
            }
        };
        let (subject, figure) = (subject.rated(), &printed.dc.printed);
        let derived = self.derive(Topic::Features, |creature| creature.features = candidates.clone())?;
        let dcs = candidates
            .into_iter()
            .zip(derived.feature_stats)
            .filter_map(|(feature, stats)| Some((feature, stats.dc.or(stats.escape_dc)?)));
        // A poison, or an escape by anything but Strength, is believed only if it fits exactly.
        let is_rare = |feature: &Feature| {
            feature.poison.is_some() || matches!(feature.escape, Some(Escape::SaveDc(ability)) if ability != "Str")
        };
        let believable = dcs.filter(|(feature, dc)| *dc == figure.value || !is_rare(feature));
        let Some((feature, dc)) = believable.min_by_key(|(_, dc)| dc.abs_diff(figure.value)) else {
            return Ok((blank, None));
        };
        let ability = match feature.escape {
            Some(Escape::SaveDc(ability)) => ability,
            Some(_) => "Str",
            None => feature.dc_ability.unwrap_or("Con"),
        };
        if let Some(poison) = &feature.poison {
            self.note_oddity(&subject, figure, &format!("the poison `{poison}`"));
        } else if dc == figure.value && (is_rare(&feature) || (feature.save.is_some() && self.modifier(ability) < -1)) {
            self.note_oddity(&subject, figure, &format!("only {}", self.with_modifier(ability)));
        }
        let basis = |fit: &Self| {
            format!(
                "no ability gives that at proficiency {:+}; the nearest, {}, gives",
                fit.basics.pb,
                fit.with_modifier(ability)
            )
        };
        let finding = self.compare(&subject, figure, dc, basis);
        Ok((feature, finding))
    }

    /// What could set the DC of a save, likeliest first.
    fn saves_behind(&self, entry: &Entry, save: usize, blank: &Feature) -> Vec<Feature> {
        let save = ABILITIES.get(save).copied();
        let abilities = match save {
            Some("Str") => ["Str", "Con", "Dex", "Cha", "Wis", "Int"],
            Some("Dex" | "Con") => ["Con", "Str", "Cha", "Dex", "Wis", "Int"],
            _ => ["Cha", "Wis", "Int", "Con", "Str", "Dex"],
        };
        let own = abilities.map(|ability| Feature {
            save,
            dc_ability: Some(ability).filter(|ability| *ability != "Con"),
            ..blank.clone()
        });
        // A poison with a DC of its own is one smeared on a weapon, not a creature's venom.
        let is_weapon = |name: &str| self.rules.tables.weapons.iter().any(|weapon| name.contains(&weapon.name));
        let armed = self.block.kind.is_humanoid() || is_weapon(&entry.name);
        let poisoned = armed && save == Some("Con") && entry.mentions_poison;
        let poisons = self.rules.tables.poisons.iter().filter(|_| poisoned);
        own.into_iter()
            .chain(poisons.map(|poison| Feature { save, poison: Some(poison.clone()), ..blank.clone() }))
            .collect()
    }

    fn spellcasting(&mut self, index: usize, entry: &Entry) -> Result<()> {
        let dcs = || {
            entry
                .difficulties
                .iter()
                .filter(|difficulty| difficulty.against == Against::Spells)
                .map(|difficulty| &difficulty.dc)
        };
        if dcs().next().is_none() && entry.spell_attack.is_none() {
            return Ok(());
        }
        let (name, _) = split_usage(&entry.name);
        let named = entry.spell_ability.and_then(|ability| ABILITIES.get(ability).copied());
        let abilities = ["Cha", "Wis", "Int", "Con", "Str", "Dex"]
            .into_iter()
            .filter(|ability| named.is_none_or(|named| named == *ability));
        let candidates: Vec<_> = abilities
            .map(|ability| Spellcasting { name: Some(name.to_owned()), ability, ..Spellcasting::default() })
            .collect();
        let derived = self.derive(Topic::Features, |creature| creature.spellcasting = candidates.clone())?;
        let best = candidates.into_iter().zip(derived.spellcasting_stats).min_by_key(|(_, stats)| {
            let dc = dcs().next().map(|dc| dc.printed.value.abs_diff(stats.dc));
            let to_hit = entry.spell_attack.as_ref().map(|bonus| bonus.printed.value.abs_diff(stats.to_hit));
            (dc.into_iter().chain(to_hit).min(), dc.max(to_hit))
        });
        let Some((casting, stats)) = best else { return Ok(()) };
        let place = (index, List::Spellcasting, self.rest.spellcasting.len());
        let basis = |fit: &Self| fit.with_proficiency(casting.ability);
        let mut source = None;
        for dc in dcs() {
            self.slot(place, dc, "dc");
            let subject = Subject::number("spellcasting.dc", format!("the spell save DC of `{name}`")).rated();
            let finding = self.compare(&subject, &dc.printed, stats.dc, basis);
            self.findings.extend(finding);
            source = Some(&dc.printed.span);
        }
        if let Some(bonus) = &entry.spell_attack {
            self.slot(place, bonus, "to_hit|signed");
            let subject = Subject::bonus("spellcasting.to_hit", format!("the spell attack bonus of `{name}`")).rated();
            let finding = self.compare(&subject, &bonus.printed, stats.to_hit, basis);
            self.report_after(source, finding);
        }
        self.rest.spellcasting.push(casting);
        Ok(())
    }
}

fn dc_of(name: &str) -> Subject {
    Subject::number(format!("save_dcs.{name}"), format!("the DC of `{name}`"))
}

/// Whether a roll is what a failed save brings at once: the first damage, or damage that is added to it.
fn is_dealt_at_once(entry: &Entry, position: usize) -> bool {
    static ADDED: Pattern = Pattern::new(r"damage,? (?:plus|and) $");
    static LATER: Pattern = Pattern::new(r"(?i)^[^.,]*\b(?:start|end) of (?:each|its|the)");
    let roll = &entry.rolls[position];
    let Some(average) = roll.average.as_ref().filter(|_| roll.damage_type.is_some()) else { return false };
    let is_first = entry.rolls.iter().position(|roll| roll.damage_type.is_some()) == Some(position);
    let (before, after) = entry.text.split_at(average.within.start);
    let nearby = &before[before.ceil_char_boundary(before.len().saturating_sub(20))..];
    (is_first || ADDED.is_match(nearby)) && !LATER.is_match(&after[..after.floor_char_boundary(100)])
}
