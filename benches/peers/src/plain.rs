//! The workload as a Rust programmer would hard-code it.

use std::hint::black_box;

use crate::Contender;
use crate::workload::{ARMOR, Creature, HIT_DICE, PERCEPTION, SKILLS, SPEEDS, WEAPONS, XP};

#[inline(always)]
pub fn derive(creature: &Creature) -> [i64; 41] {
    let Creature { level, .. } = *creature;
    let modifiers = creature.scores.map(|score| (score - 10) >> 1);
    let [strength, dexterity, constitution, ..] = modifiers;
    let pb = 2 + ((level - 1) >> 2);
    let mut out = [0; 41];
    for (ability, modifier) in modifiers.into_iter().enumerate() {
        (out[ability], out[6 + ability]) = (modifier, modifier + pb * i64::from(creature.saves >> ability & 1));
    }
    for (skill, (_, ability)) in SKILLS.into_iter().enumerate() {
        out[12 + skill] = modifiers[ability] + pb * i64::from(creature.skills >> skill & 1);
    }
    let (die, (base, least, most)) = (HIT_DICE[creature.size], ARMOR[creature.armor]);
    let hp = (((level * (die + 1)) >> 1) + level * constitution).max(1);
    let ac = base + dexterity.max(least).min(most) + 2 * i64::from(creature.shield);
    let [(hit_a, damage_a), (hit_b, damage_b)] = creature.weapons.map(|weapon| {
        let weapon = WEAPONS[weapon];
        let own = if weapon.ranged { dexterity } else { strength };
        let modifier = if weapon.finesse { strength.max(dexterity) } else { own };
        (pb + modifier, ((weapon.count * (weapon.faces + 1)) >> 1) + modifier)
    });
    let (passive, speed, xp) = (10 + out[12 + PERCEPTION], SPEEDS[creature.race], XP[creature.cr]);
    out[30..].copy_from_slice(&[pb, die, hp, ac, hit_a, damage_a, hit_b, damage_b, passive, speed, xp]);
    out
}

pub fn contender(creatures: &[Creature]) -> Contender {
    let creatures = creatures.to_vec();
    let block = |creature: &Creature| {
        let out = derive(creature);
        let sum: i64 = out.iter().sum();
        // The results are made to exist, as every other contender's do.
        black_box(&out);
        sum
    };
    Contender::new("Plain Rust", move || Ok(creatures.iter().map(block).sum()))
}
