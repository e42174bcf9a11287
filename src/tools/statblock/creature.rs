//! The inputs of the `Creature` sheet, as audit fills them in, and the results that it reads back.
//!
//! These mirror `rules/srd*.rules` by name alone. A default is left out, so the rules supply it and an
//! imported file stays short.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::block::{Notes, Section};

/// A case of one of the rules' enums or tables, by name.
pub(super) type Case = String;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) trait Changes: Sized {
    /// The fields that differ, with the rest left out. `None` if one has been taken away, which leaving it out cannot say.
    fn changes_from(&self, earlier: &Self) -> Option<Self>;
}

/// Declares structs whose fields are written only when they differ from their type's default.
macro_rules! inputs {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]
        pub(super) struct $name {
            $($(#[$attribute])* #[serde(skip_serializing_if = "is_default")] pub(super) $field: $type,)*
        }

        impl Changes for $name {
            fn changes_from(&self, earlier: &Self) -> Option<Self> {
                let mut changes = Self::default();
                $(if self.$field != earlier.$field {
                    if is_default(&self.$field) {
                        return None;
                    }
                    changes.$field = self.$field.clone();
                })*
                Some(changes)
            }
        }
    )*};
}

inputs! {
    struct Creature {
        name: String,
        size: Case,
        #[serde(rename = "type")]
        creature_type: String,
        tags: Vec<String>,
        swarm_of: Option<Case>,
        alignment: String,
        level: i64,
        fixed_hit_dice: Option<String>,
        fixed_hp: Option<i64>,
        cr: String,
        lair: bool,
        proficiency_by: Case,
        abilities: BTreeMap<&'static str, i64>,
        speeds: BTreeMap<Case, i64>,
        hover: bool,
        senses: BTreeMap<Case, i64>,
        initiative_training: Option<&'static str>,
        initiative_advantage: bool,
        saves: Vec<&'static str>,
        skills: Vec<Case>,
        expertise: Vec<Case>,
        armor: Option<Case>,
        shield: bool,
        natural_armor: Option<i64>,
        unarmored_defense: Option<&'static str>,
        effects: Vec<Case>,
        bonuses: Vec<NamedBonus>,
        multiattack: Vec<MultiattackPart>,
        legendary_uses: Option<i64>,
        weapons: Vec<Case>,
        own_attacks: Vec<OwnAttack>,
        features: Vec<Feature>,
        spellcasting: Vec<Spellcasting>,
        states: Vec<State>,
        languages: String,
        vulnerabilities: String,
        resistances: String,
        immunities: String,
        condition_immunities: String,
        gear: Vec<String>,
        notes: Notes,
        entries: Vec<Paragraph>,
    }

    struct OwnAttack {
        name: Option<String>,
        weapon: Option<Case>,
        dice: Option<String>,
        #[serde(rename = "type")]
        damage_type: Option<String>,
        extra_dice: i64,
        two_handed: bool,
        ability: Option<&'static str>,
        damage_ability: Option<&'static str>,
        adds_modifier: Option<bool>,
        proficient: Option<bool>,
        spell: bool,
        magic: i64,
        reach: Option<i64>,
        range: Option<i64>,
        long_range: Option<i64>,
        instead: Vec<Roll>,
        plus: Vec<Roll>,
    }

    struct Roll {
        dice: String,
        #[serde(rename = "type")]
        damage_type: Option<String>,
        ability: Option<&'static str>,
        when: String,
    }

    struct Feature {
        name: Option<String>,
        section: Option<Section>,
        usage: String,
        save: Option<&'static str>,
        dc_ability: Option<&'static str>,
        poison: Option<Case>,
        escape: Option<Escape>,
        rolls: Vec<Roll>,
        area: Option<BTreeMap<&'static str, Vec<i64>>>,
        half: bool,
        fixed_dc: Option<i64>,
    }

    struct Spellcasting {
        name: Option<String>,
        ability: &'static str,
        caster_level: Option<i64>,
        at_will: Vec<String>,
        per_day: BTreeMap<i64, Vec<String>>,
        by_level: BTreeMap<i64, Vec<String>>,
        slots: BTreeMap<i64, i64>,
        fixed_dc: Option<i64>,
    }

    struct NamedBonus {
        name: String,
        ac: i64,
        to_hit: i64,
        damage: i64,
        attacks: Vec<String>,
        saves: BTreeMap<Case, i64>,
        skills: BTreeMap<Case, i64>,
        initiative: i64,
        passive_perception: i64,
    }

    struct MultiattackPart {
        attack: String,
        count: Option<i64>,
        or: Vec<String>,
        routine: Option<i64>,
    }

    struct State {
        when: Option<String>,
        natural_armor: Option<i64>,
        effects: Vec<Case>,
        speeds: BTreeMap<Case, i64>,
    }

    /// The rules' `Entry`: a trait or an action in the author's words.
    struct Paragraph {
        name: String,
        section: Option<Section>,
        usage: String,
        heading: String,
        text: Option<String>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Escape {
    SaveDc(&'static str),
    Strength,
    ProficientStrength,
}

/// The results of one evaluation. Those that it was not asked for keep their defaults.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Derived {
    pub(super) modifiers: BTreeMap<Case, i64>,
    pub(super) hit_dice: String,
    pub(super) hp: i64,
    pub(super) ac: i64,
    pub(super) pb: i64,
    pub(super) xp: i64,
    pub(super) xp_lair: Option<i64>,
    pub(super) save_bonuses: BTreeMap<Case, i64>,
    pub(super) skill_bonuses: BTreeMap<Case, i64>,
    pub(super) passive_perception: i64,
    pub(super) initiative: i64,
    pub(super) initiative_score: i64,
    pub(super) attacks: Vec<AttackStats>,
    pub(super) feature_stats: Vec<FeatureStats>,
    pub(super) spellcasting_stats: Vec<SpellcastingStats>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct AttackStats {
    pub(super) name: String,
    pub(super) ability: Case,
    pub(super) to_hit: i64,
    pub(super) reach: Option<i64>,
    pub(super) range: Option<i64>,
    pub(super) long_range: Option<i64>,
    pub(super) damage: Option<String>,
    pub(super) average: Option<i64>,
    #[serde(rename = "type")]
    pub(super) damage_type: Option<String>,
    pub(super) versatile: Option<DamageStats>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct DamageStats {
    pub(super) damage: String,
    pub(super) average: i64,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct FeatureStats {
    pub(super) dc: Option<i64>,
    pub(super) escape_dc: Option<i64>,
    pub(super) rolls: Vec<DamageStats>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct SpellcastingStats {
    pub(super) dc: i64,
    pub(super) to_hit: i64,
}
