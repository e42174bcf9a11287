//! Finds the ability, the proficiency and the weapon behind an attack.
//!
//! Six abilities, with or without proficiency, for the roll and again for the damage, would explain
//! almost any figure. So an attack is allowed one departure from the usual, and its damage must agree
//! with its roll, except that a weapon rolled with the creature's natural choice may use the other of
//! Strength and Dexterity for damage, as the books do.

use super::fit::Fit;
use super::slot::{List, Place};
use super::stated::AttackBonus;
use super::words::split_usage;
use crate::language::diagnostic::Result;
use crate::tools::statblock::block::{ABILITIES, Attack, Dice, Unread};
use crate::tools::statblock::creature::{AttackStats, NamedBonus, OwnAttack};
use crate::tools::statblock::finding::{Finding, Subject};
use crate::tools::statblock::rules::Topic;
use crate::tools::statblock::spelling::bare_name;

/// One way to make the attack, and what the rules give for it.
#[derive(Clone)]
pub(super) struct Way {
    pub(super) own: OwnAttack,
    pub(super) stats: AttackStats,
    pub(super) bonus: AttackBonus,
}

impl Way {
    /// The ability whose modifier the damage adds.
    pub(super) fn damage_ability(&self) -> Option<&'static str> {
        let rolled = ABILITIES.into_iter().find(|ability| *ability == self.stats.ability);
        self.own.damage_ability.or(rolled).filter(|_| self.own.adds_modifier.is_none())
    }

    fn is_physical(&self) -> bool {
        is_physical(&self.stats.ability)
    }
}

fn is_physical(ability: &str) -> bool {
    matches!(ability, "Str" | "Dex")
}

fn to_hit_of(name: &str) -> Subject {
    Subject::bonus(format!("attacks.{name}.to_hit"), format!("the bonus to hit of `{name}`")).rated()
}

impl Fit<'_> {
    pub(super) fn attack(&mut self, entry: usize, attack: &Attack) -> Result<()> {
        let (name, _) = split_usage(&attack.name);
        let plain = self.plain_attack(attack, name)?;
        let dice = attack.damage.first().and_then(|first| Some(&first.roll.dice.as_ref()?.printed.value));
        let wanted = dice.map(Dice::to_string);
        let hits = |way: &Way| way.stats.to_hit == attack.to_hit.printed.value;
        let deals = |way: &Way| wanted.is_none() || way.stats.damage == wanted;
        let mut ways = self.ways([plain.clone()])?;
        if !ways.iter().any(|way| hits(way) && deals(way)) {
            ways = self.ways(self.variations(attack, &plain, &ways))?;
        }
        if !ways.iter().any(|way| hits(way) && deals(way)) {
            let usual = ways.iter().filter(|way| way.own.proficient.is_none() && way.own.damage_ability.is_none());
            let usual: Vec<OwnAttack> =
                usual.filter(|way| way.own.adds_modifier.is_none()).map(|way| way.own.clone()).collect();
            for bonus in self.stated_attack_bonuses(attack) {
                ways.extend(self.ways_with(usual.clone(), &bonus)?.into_iter().filter(|way| hits(way) && deals(way)));
            }
        }
        // With one figure wrong, the other tells which ability was meant.
        let usual = |way: &&Way| way.own.proficient.is_none() && way.own.damage_ability.is_none();
        let by_damage = |way: &&Way| deals(way) && wanted.is_some() && way.own.adds_modifier.is_none();
        let best = (ways.iter().find(|way| hits(way) && deals(way)))
            .or_else(|| {
                ways.iter()
                    .filter(usual)
                    .filter(|way| way.is_physical() && attack.spell != Some(true))
                    .find(|way| hits(way) || by_damage(way))
            })
            .or_else(|| ways.iter().filter(usual).filter(|_| attack.spell != Some(false)).find(by_damage))
            .or_else(|| ways.iter().filter(usual).filter(|_| attack.spell != Some(false)).find(|way| hits(way)))
            .or_else(|| {
                let fitting = ways.iter().filter(usual).filter(|way| way.is_physical() || attack.spell == Some(true));
                fitting.min_by_key(|way| {
                    (!deals(way), way.stats.to_hit.abs_diff(attack.to_hit.printed.value), -way.stats.to_hit)
                })
            });
        let Some(mut way) = best.cloned() else { return Ok(()) };
        if hits(&way) && deals(&way) {
            self.note_departure(attack, name, &way);
        }
        let place = (entry, List::Attacks, self.rest.own_attacks.len());
        self.slot(place, &attack.to_hit, "to_hit|signed");
        for (path, printed) in &attack.distances {
            let derived = match *path {
                "reach" => way.stats.reach,
                "range" => way.stats.range,
                _ => way.stats.long_range,
            };
            if derived == Some(printed.printed.value) {
                self.slot(place, printed, path);
            }
        }
        let to_hit = self.compare(&to_hit_of(name), &attack.to_hit.printed, way.stats.to_hit, |fit| {
            fit.with_proficiency(&way.stats.ability)
        });
        let damage = self.damage(place, attack, name, &mut way)?;
        self.report_attack(place, attack, &way, to_hit, damage);
        if way.own.spell {
            // Left out, it would follow a spellcasting that may not have been read yet.
            way.own.ability = ABILITIES.into_iter().find(|ability| *ability == way.stats.ability);
        }
        if way.bonus.damage != 0 {
            let (attacks, damage) = (vec![way.stats.name], way.bonus.damage);
            let bonus = NamedBonus { name: way.bonus.source, damage, attacks, ..NamedBonus::default() };
            if !self.rest.bonuses.contains(&bonus) {
                self.rest.bonuses.push(bonus);
            }
        }
        self.rest.own_attacks.push(way.own);
        Ok(())
    }

    fn ways(&self, candidates: impl IntoIterator<Item = OwnAttack>) -> Result<Vec<Way>> {
        self.ways_with(candidates.into_iter().collect(), &AttackBonus::default())
    }

    fn ways_with(&self, mut candidates: Vec<OwnAttack>, bonus: &AttackBonus) -> Result<Vec<Way>> {
        candidates.iter_mut().for_each(|own| own.magic = bonus.magic);
        let derived = self.derive(Topic::Attacks, |creature| {
            creature.own_attacks = candidates.clone();
            if bonus.damage != 0 {
                creature.bonuses.push(NamedBonus {
                    name: bonus.source.clone(),
                    damage: bonus.damage,
                    ..NamedBonus::default()
                });
            }
        })?;
        Ok(candidates
            .into_iter()
            .zip(derived.attacks)
            .map(|(own, stats)| Way { own, stats, bonus: bonus.clone() })
            .collect())
    }

    /// The attack with nothing unusual about it: its dice and distances, or the weapon that has them.
    fn plain_attack(&self, attack: &Attack, name: &str) -> Result<OwnAttack> {
        let first = attack.damage.first().map(|first| &first.roll);
        let dice = first.and_then(|roll| roll.dice.as_ref()).map(|dice| dice.printed.value.without_bonus());
        let flat = first.and_then(|roll| roll.average.as_ref()).map(|average| average.printed.value.to_string());
        let own = OwnAttack {
            name: Some(name.to_owned()),
            dice: dice.as_ref().map(Dice::to_string).or(flat),
            damage_type: first.and_then(|roll| roll.damage_type.clone()),
            spell: attack.spell == Some(true),
            reach: attack.reach.filter(|_| attack.melee),
            range: attack.range.filter(|_| attack.ranged).map(|(normal, _)| normal),
            long_range: attack.range.filter(|_| attack.ranged).and_then(|(_, long)| long),
            ..OwnAttack::default()
        };
        let wanted = bare_name(name);
        // A 2024 block lists its weapons as gear, so a beast's Maul is none.
        let is_carried = !self.block.modern || self.block.gear.iter().any(|item| bare_name(item).starts_with(&wanted));
        let weapon = self.rules.tables.weapons.iter().find(|weapon| is_carried && weapon.bare_name == wanted);
        let bare = OwnAttack { reach: None, ..own.clone() };
        let table = weapon.map(|weapon| OwnAttack {
            weapon: Some(weapon.case.clone()),
            adds_modifier: Some(false),
            ..OwnAttack::default()
        });
        let mut defaults = self.ways([bare.clone()].into_iter().chain(table))?.into_iter();
        let own = if defaults.next().is_some_and(|default| default.stats.reach == own.reach) { bare } else { own };
        let table = defaults.next().filter(|Way { stats, .. }| {
            (attack.melee || stats.reach.is_none())
                && (attack.ranged || stats.range.is_none())
                && (first.is_some() || stats.damage.is_none())
        });
        Ok(table.map_or(own.clone(), |table| as_weapon(own, attack, dice.as_ref(), table)))
    }

    /// The other ways to make an attack, commonest first.
    fn variations(&self, attack: &Attack, plain: &OwnAttack, tried: &[Way]) -> Vec<OwnAttack> {
        let default = tried.first().map(|way| way.stats.ability.as_str());
        let mut abilities = ["Str", "Dex", "Cha", "Int", "Wis", "Con"];
        let casting = self
            .block
            .spell_ability
            .filter(|_| attack.spell != Some(false))
            .and_then(|ability| ABILITIES.get(ability).copied());
        abilities.sort_by_key(|ability| {
            (is_physical(ability) == plain.spell, Some(*ability) != casting, Some(*ability) != default)
        });
        let with =
            |ability| OwnAttack { ability: Some(ability).filter(|ability| Some(*ability) != default), ..plain.clone() };
        let physical = || abilities.into_iter().filter(|ability| is_physical(ability));
        let better = if self.modifier("Dex") > self.modifier("Str") { "Dex" } else { "Str" };
        let natural = physical().filter(|ability| *ability == better || Some(*ability) == default);
        let crossed = natural
            .map(|ability| OwnAttack { damage_ability: physical().find(|other| *other != ability), ..with(ability) });
        let unskilled = physical().map(|ability| OwnAttack { proficient: Some(false), ..with(ability) });
        let bare = |own: OwnAttack| OwnAttack { adds_modifier: Some(false), ..own };
        let (likely, mut unlikely): (Vec<_>, Vec<_>) =
            abilities.into_iter().partition(|ability| attack.spell != Some(false) || is_physical(ability));
        // No one wields a weapon by a worse ability, so that is believed only if dice for damage bear it out.
        let rolls_damage = attack.damage.first().is_some_and(|first| first.roll.dice.is_some());
        unlikely.retain(|ability| rolls_damage || self.modifier(ability) >= self.modifier(better));
        let both = |abilities: Vec<&'static str>| {
            abilities.clone().into_iter().map(with).chain(abilities.into_iter().map(with).map(bare))
        };
        both(likely).chain(unskilled.clone()).chain(crossed).chain(both(unlikely)).chain(unskilled.map(bare)).collect()
    }

    fn note_departure(&mut self, attack: &Attack, name: &str, way: &Way) {
        let explanation = if way.own.proficient.is_some() {
            format!("{} without proficiency", self.with_modifier(&way.stats.ability))
        } else if let Some(other) = way.own.damage_ability {
            format!("{}, while its damage uses {}", self.with_modifier(&way.stats.ability), self.with_modifier(other))
        } else if attack.spell == Some(false) && !way.is_physical() {
            format!("{}, a rare ability for a weapon", self.with_modifier(&way.stats.ability))
        } else if way.own.adds_modifier.is_some() && attack.spell != Some(true) {
            format!("{}, though its damage adds no modifier", self.with_modifier(&way.stats.ability))
        } else {
            return;
        };
        self.note_oddity(&to_hit_of(name), &attack.to_hit.printed, &explanation);
    }

    /// A roll and its damage that are off by the same amount have one cause, such as a magic weapon.
    fn report_attack(
        &mut self,
        place: Place,
        attack: &Attack,
        way: &Way,
        to_hit: Option<Finding>,
        damage: Vec<Finding>,
    ) {
        let printed = attack.damage.first().and_then(|first| first.roll.dice.as_ref()).map(|dice| &dice.printed.value);
        let explains = |excess: &i64| {
            printed.is_some_and(|dice| {
                way.stats.damage == Some(Dice { bonus: dice.bonus - excess, ..dice.clone() }.to_string())
            })
        };
        let Some(mut to_hit) = to_hit else { return self.findings.extend(damage) };
        let Some(excess) = to_hit.excess().filter(explains) else {
            self.findings.push(to_hit);
            return self.findings.extend(damage);
        };
        if attack.name.contains(&format!("{excess:+}")) {
            self.unread.push(Unread::new(attack.name.clone(), "these rules have no magic weapons", to_hit.span));
            return self.keep_as_printed(place);
        }
        to_hit.hint = Some(format!(
            "the roll and the damage are both off by {excess:+}, as with a magic weapon or another score"
        ));
        damage.into_iter().for_each(|damage| to_hit.explain(damage));
        self.findings.push(to_hit);
    }
}

/// Restates an attack as a weapon of the table, keeping only what differs from that row.
fn as_weapon(own: OwnAttack, attack: &Attack, dice: Option<&Dice>, table: Way) -> OwnAttack {
    let row = table.stats;
    let two_handed = own.dice.is_some() && own.dice == row.versatile.map(|versatile| versatile.damage);
    let fewer = |extra: &i64| match dice.map(|dice| dice.terms.as_slice()) {
        Some([(count, faces)]) => row.damage == Some(format!("{}d{faces}", count - extra)),
        _ => false,
    };
    let extra_dice = (0..=8).find(fewer);
    let same_range = (own.range, own.long_range) == (row.range, row.long_range);
    OwnAttack {
        name: own.name.filter(|name| *name != row.name),
        weapon: table.own.weapon,
        dice: own.dice.filter(|_| !two_handed && extra_dice.is_none()),
        damage_type: own.damage_type.filter(|printed| Some(printed) != row.damage_type.as_ref()),
        extra_dice: extra_dice.unwrap_or(0),
        two_handed,
        reach: attack.reach.filter(|reach| attack.melee && Some(*reach) != row.reach),
        range: own.range.filter(|_| !same_range),
        long_range: own.long_range.filter(|_| !same_range),
        ..own
    }
}
