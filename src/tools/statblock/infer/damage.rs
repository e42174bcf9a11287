//! Checks printed dice and their averages, in attacks and elsewhere.

use super::attacks::Way;
use super::fit::Fit;
use super::slot::Place;
use crate::language::diagnostic::Result;
use crate::tools::statblock::block::{self, ABILITIES, Attack, Dice};
use crate::tools::statblock::creature::{DamageStats, Feature, Roll};
use crate::tools::statblock::finding::{Finding, Shown, Subject};
use crate::tools::statblock::read;
use crate::tools::statblock::rules::Topic;

impl Fit<'_> {
    fn rolled(&self, rolls: Vec<Roll>) -> Result<Vec<DamageStats>> {
        let feature = Feature { name: Some(String::new()), rolls, ..Feature::default() };
        let derived = self.derive(Topic::Features, |creature| creature.features = vec![feature])?;
        Ok(derived.feature_stats.into_iter().flat_map(|feature| feature.rolls).collect())
    }

    /// What the rules make of these dice, just as they are printed.
    pub(super) fn average(&self, dice: &Dice) -> Result<i64> {
        let rolled = self.rolled(vec![Roll { dice: dice.to_string(), ..Roll::default() }])?;
        Ok(rolled.first().map_or(0, |roll| roll.average))
    }

    /// A printed roll as primitives. A bonus is put down to the first of `abilities` that gives it,
    /// and is otherwise a part of the dice.
    pub(super) fn primitive_roll(
        &self,
        printed: &block::Roll,
        abilities: &[&'static str],
    ) -> Result<(Roll, DamageStats)> {
        let flat =
            || Dice { terms: Vec::new(), bonus: printed.average.as_ref().map_or(0, |average| average.printed.value) };
        let dice = printed.dice.as_ref().map_or_else(flat, |dice| dice.printed.value.clone());
        let whole = Roll { dice: dice.to_string(), damage_type: printed.damage_type.clone(), ..Roll::default() };
        let with = |ability: &&'static str| Roll {
            dice: dice.without_bonus().to_string(),
            ability: Some(*ability),
            ..whole.clone()
        };
        let mut candidates: Vec<Roll> = abilities.iter().filter(|_| !dice.terms.is_empty()).map(with).collect();
        candidates.push(whole.clone());
        let rolled = self.rolled(candidates.clone())?;
        // The engine may write the same dice more tidily than the author did.
        let wanted = rolled.last().cloned().unwrap_or_default();
        let found = candidates.into_iter().zip(rolled).find(|(_, stats)| stats.damage == wanted.damage);
        Ok(found.unwrap_or((whole, wanted)))
    }

    /// Checks a printed roll against what the rules give, and marks its figures as living under `path`.
    pub(super) fn check_roll(
        &mut self,
        place: Place,
        path: &str,
        subject: &Subject,
        printed: &block::Roll,
        derived: &DamageStats,
        basis: &str,
    ) -> Result<Vec<Finding>> {
        if let Some(average) = &printed.average {
            self.slot(place, average, &format!("{path}average"));
        }
        let Some(dice) = &printed.dice else { return Ok(Vec::new()) };
        self.slot(place, dice, &format!("{path}damage"));
        let written = dice.printed.value.to_string();
        self.checked += 1;
        let mut wrong_dice = None;
        if written != derived.damage && self.primitive_roll(printed, &[])?.1.damage != derived.damage {
            wrong_dice = Some(Finding::new(
                subject,
                &dice.printed.span,
                Shown::Text(written.clone()),
                Shown::Text(derived.damage.clone()),
                basis,
            ));
        }
        let subject =
            Subject::number(format!("{}.average", subject.field.trim_end_matches(".damage")), subject.title.clone());
        let average = printed.average.as_ref().and_then(|average| {
            self.compare(&subject, &average.printed, derived.average, |_| format!("{} averages", derived.damage))
        });
        Ok(match (wrong_dice, average) {
            (Some(mut cause), Some(average))
                if average.printed == Shown::Number(self.average(&dice.printed.value)?) =>
            {
                cause.explain(average);
                vec![cause]
            }
            (dice, average) => dice.into_iter().chain(average).collect(),
        })
    }

    /// Checks every part of an attack's damage, and adds the further parts to `way`.
    pub(super) fn damage(&mut self, place: Place, attack: &Attack, name: &str, way: &mut Way) -> Result<Vec<Finding>> {
        let Some((first, further)) = attack.damage.split_first() else { return Ok(Vec::new()) };
        let subject =
            |part: &str| Subject::number(format!("attacks.{name}.{part}damage"), format!("the damage of `{name}`"));
        let ability = way.damage_ability();
        let basis = ability
            .map_or("the dice alone are".to_owned(), |ability| format!("{} makes it", self.with_modifier(ability)));
        let usual = DamageStats {
            damage: way.stats.damage.clone().unwrap_or_default(),
            average: way.stats.average.unwrap_or_default(),
        };
        let mut findings = self.check_roll(place, "", &subject(""), &first.roll, &usual, &basis)?;
        let bonus = |roll: &block::Roll| roll.dice.as_ref().map_or(0, |dice| dice.printed.value.bonus);
        let terms = |roll: &block::Roll| roll.dice.as_ref().map(|dice| dice.printed.value.terms.clone());
        let added = way.bonus.magic + way.bonus.damage;
        for printed in further {
            // The rules add the attack's own bonus to damage that replaces the usual, so it is no part of the primitive.
            let mut part = printed.clone();
            let added = if part.instead && part.roll.dice.is_some() { added } else { 0 };
            part.roll.dice.iter_mut().for_each(|dice| dice.printed.value.bonus -= added);
            let second_hand = ["if", "when"].iter().any(|word| part.when.starts_with(word))
                && part.when.contains("two hands")
                && !part.when.contains(" or ");
            // An alternative repeats the first part's modifier, or has its own, or none.
            let others = ABILITIES.into_iter().filter(|_| part.instead && bonus(&part.roll) != 0 && !second_hand);
            let mut abilities: Vec<_> =
                ability.filter(|_| part.instead || bonus(&part.roll) != 0).into_iter().chain(others).collect();
            abilities.dedup();
            let (mut roll, mut derived) = self.primitive_roll(&part.roll, &abilities)?;
            // The same dice are repeated only to give them another bonus, such as that of rage.
            let own_bonus = bonus(&part.roll) == 0
                || terms(&part.roll) == terms(&first.roll) && bonus(&part.roll) != bonus(&first.roll);
            let unexplained = part.instead && roll.ability.is_none() && (second_hand || !own_bonus);
            if let Some(dice) = part.roll.dice.as_ref().filter(|_| unexplained) {
                roll = Roll { dice: dice.printed.value.without_bonus().to_string(), ability, ..roll };
                derived = self.rolled(vec![roll.clone()])?.pop().unwrap_or(derived);
            }
            if let Some(dice) = read::dice::read(&derived.damage).filter(|_| added != 0) {
                let dice = Dice { bonus: dice.bonus + added, ..dice };
                derived = DamageStats { average: self.average(&dice)?, damage: dice.to_string() };
            }
            roll.damage_type = roll.damage_type.filter(|printed| Some(printed) != first.roll.damage_type.as_ref());
            roll.when = part.when.clone();
            let versatile = way.stats.versatile.as_ref().is_some_and(|versatile| versatile.damage == derived.damage);
            let path = if part.instead && versatile && second_hand {
                "versatile.".to_owned()
            } else {
                let (key, list) =
                    if part.instead { ("instead", &mut way.own.instead) } else { ("plus", &mut way.own.plus) };
                list.push(roll);
                format!("{key}[{}].", list.len() - 1)
            };
            let found = self.check_roll(place, &path, &subject(&path), &printed.roll, &derived, &basis)?;
            match findings.first_mut().filter(|_| unexplained && bonus(&part.roll) == bonus(&first.roll)) {
                Some(cause) => found.into_iter().for_each(|effect| cause.explain(effect)),
                None => findings.extend(found),
            }
        }
        Ok(findings)
    }
}
