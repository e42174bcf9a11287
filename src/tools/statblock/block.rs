//! A stat block as its author printed it, mistakes included.
//!
//! Invariant: every figure keeps its byte range in the author's file, and nothing here is derived.

use std::fmt;
use std::ops::Range;

use crate::language::limits::BLOCK_BYTES;

/// A byte range in the author's file.
pub(crate) type Span = Range<usize>;

/// The abilities in printed order, spelt as the rules spell them. An ability is an index into this.
pub(crate) const ABILITIES: [&str; 6] = ["Str", "Dex", "Con", "Int", "Wis", "Cha"];

/// The ability that a word such as `STR` or `Wisdom` names.
pub(crate) fn ability_named(word: &str) -> Option<usize> {
    let start = word.get(..3)?;
    ABILITIES.iter().position(|ability| ability.eq_ignore_ascii_case(start))
}

/// Something printed, and where.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Printed<T> {
    pub(crate) value: T,
    pub(crate) span: Span,
}

pub(crate) type Figure = Printed<i64>;

/// A dice expression, split into what is rolled (`2d6`, `1d6 + 1d8`) and what is added.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Dice {
    /// The count and faces of each term; a subtracted term has a negative count.
    pub(crate) terms: Vec<(i64, i64)>,
    pub(crate) bonus: i64,
}

impl Dice {
    pub(crate) fn without_bonus(&self) -> Dice {
        Dice { terms: self.terms.clone(), bonus: 0 }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |number: i64| if number < 0 { '-' } else { '+' };
        let Some(((count, faces), rest)) = self.terms.split_first() else {
            return write!(out, "{}", self.bonus);
        };
        write!(out, "{count}d{faces}")?;
        for (count, faces) in rest {
            write!(out, " {} {}d{faces}", sign(*count), count.abs())?;
        }
        match self.bonus {
            0 => Ok(()),
            bonus => write!(out, " {} {}", sign(bonus), bonus.abs()),
        }
    }
}

/// A block or a field that could not be read.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Unread {
    pub(crate) field: String,
    pub(crate) reason: String,
    #[serde(skip)]
    pub(crate) span: Span,
}

impl Unread {
    pub(crate) fn new(field: impl Into<String>, reason: impl Into<String>, span: Span) -> Self {
        Unread { field: field.into(), reason: reason.into(), span }
    }

    /// The block, from `span` on, is past the limit on its size.
    pub(crate) fn too_long(span: Span) -> Self {
        Unread::new("block", format!("it is past the limit of {} KiB for a block", BLOCK_BYTES >> 10), span)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub(crate) name: Printed<String>,
    /// Whether the layout is that of 2024 rather than 2014.
    pub(crate) modern: bool,
    pub(crate) kind: Kind,
    /// The usual armor class first, then any for another form or under a spell.
    pub(crate) armor: Vec<Armor>,
    /// In place of `armor`, for a format that stores what is worn and no figure.
    pub(crate) worn: Option<Worn>,
    pub(crate) hp: Option<Figure>,
    pub(crate) hit_dice: Option<Printed<Dice>>,
    /// Older copies of 5e-database give the dice alone.
    pub(crate) hit_dice_lack_bonus: bool,
    /// Whether each ability's one figure serves for its saves too, and so may hold the proficiency bonus.
    pub(crate) modifiers_are_saves: bool,
    /// Whether it comes from a file that never says what armor a creature has.
    pub(crate) armor_is_unstated: bool,
    pub(crate) speeds: Vec<Distance>,
    pub(crate) hover: bool,
    /// Speeds that hold only at times, and the words that say when.
    pub(crate) other_speeds: Vec<Distance>,
    pub(crate) other_speeds_hold: String,
    /// All six in printed order, or none if the table could not be read.
    pub(crate) abilities: Vec<Ability>,
    pub(crate) skills: Vec<(String, Figure)>,
    pub(crate) initiative: Option<Figure>,
    pub(crate) initiative_score: Option<Figure>,
    pub(crate) senses: Vec<Distance>,
    pub(crate) passive_perception: Option<Figure>,
    /// A whole number or a fraction such as `1/8`.
    pub(crate) cr: Option<Printed<String>>,
    pub(crate) xp: Option<Figure>,
    pub(crate) lair_xp: Option<Figure>,
    pub(crate) pb: Option<Figure>,
    pub(crate) gear: Vec<String>,
    pub(crate) words: Words,
    pub(crate) notes: Notes,
    pub(crate) entries: Vec<Entry>,
    /// The first ability that an entry names for casting spells.
    pub(crate) spell_ability: Option<usize>,
    pub(crate) unread: Vec<Unread>,
}

impl Block {
    /// One of which nothing could be read.
    pub(crate) fn unread(why: Unread) -> Self {
        Self { name: Printed { value: String::new(), span: why.span.clone() }, unread: vec![why], ..Self::default() }
    }

    /// Keeps words that belong to no figure and no rule, such as a role or a habitat.
    pub(crate) fn keep_as_lore(&mut self, name: &str, text: &str) {
        if text.contains(char::is_alphanumeric) || !name.is_empty() {
            let (name, text) = (name.to_owned(), text.trim().to_owned());
            self.entries.push(Entry { name, section: Section::Lore, text, ..Entry::default() });
        }
    }
}

/// What each row says beyond the figures read from it, in the author's words. It mirrors the rules' `RowNotes`.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct Notes {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) armor: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) hp: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) speed: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) saves: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) skills: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) senses: String,
}

/// The line under the name: `Medium or Small Humanoid (Elf), Neutral`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kind {
    pub(crate) sizes: Vec<String>,
    /// What stands where the size should, if that is none of the books': `Colossal`.
    pub(crate) other_size: String,
    pub(crate) swarm_of: Option<String>,
    pub(crate) creature_type: String,
    pub(crate) tags: Vec<String>,
    pub(crate) alignment: String,
}

impl Kind {
    pub(crate) fn is_humanoid(&self) -> bool {
        self.creature_type.eq_ignore_ascii_case("humanoid")
    }
}

/// The rows that hold no figures.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    pub(crate) languages: String,
    pub(crate) vulnerabilities: String,
    pub(crate) resistances: String,
    pub(crate) immunities: String,
    pub(crate) condition_immunities: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Armor {
    pub(crate) class: Figure,
    /// What follows the figure: `chain shirt, shield`, `with mage armor`.
    pub(crate) note: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Worn {
    /// As in [`Armor::note`].
    pub(crate) names: String,
    /// The AC before Dexterity.
    pub(crate) natural_armor: Option<i64>,
}

/// A speed or a sense, named in lower case, in feet.
#[derive(Clone, Debug)]
pub(crate) struct Distance {
    pub(crate) name: String,
    pub(crate) feet: i64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ability {
    /// Missing only where the table lost that cell and kept the modifier.
    pub(crate) score: Option<Figure>,
    pub(crate) modifier: Option<Figure>,
    pub(crate) save: Option<Figure>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) enum Section {
    #[default]
    Trait,
    Action,
    BonusAction,
    Reaction,
    Legendary,
    Mythic,
    Lair,
    Lore,
}

/// A trait or an action. A section's preamble has no name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) section: Section,
    /// The section's heading, if it is the author's own, such as `Regional Effects`.
    pub(crate) heading: String,
    /// The author's words, less their markup.
    pub(crate) text: String,
    pub(crate) attacks: Vec<Attack>,
    /// Averages printed beside their dice, other than those of `attacks`.
    pub(crate) rolls: Vec<Roll>,
    pub(crate) difficulties: Vec<Difficulty>,
    pub(crate) spell_attack: Option<Mention<i64>>,
    pub(crate) spell_ability: Option<usize>,
    pub(crate) mentions_poison: bool,
    /// Whether it says nothing but one attack's figures, in the books' own form.
    pub(crate) is_plain_attack: bool,
}

/// A figure inside an entry's text.
#[derive(Clone, Debug)]
pub(crate) struct Mention<T> {
    pub(crate) printed: Printed<T>,
    /// Its range in [`Entry::text`], where a placeholder can replace it.
    pub(crate) within: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Attack {
    pub(crate) name: String,
    pub(crate) melee: bool,
    pub(crate) ranged: bool,
    /// Whether the label calls it a spell attack, or `None` if it does not say, as in 2024.
    pub(crate) spell: Option<bool>,
    pub(crate) to_hit: Mention<i64>,
    pub(crate) reach: Option<i64>,
    pub(crate) range: Option<(i64, Option<i64>)>,
    /// The damage dealt on a hit, if any, then each `plus` and `or` that follows it.
    pub(crate) damage: Vec<Damage>,
    /// Where the text gives its distances in feet, each with the name that the rules have for it.
    pub(crate) distances: Vec<(&'static str, Mention<i64>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Damage {
    pub(crate) roll: Roll,
    /// Whether this replaces the first part (`or 8 (1d10 + 3)`) rather than adds to it.
    pub(crate) instead: bool,
    /// The words after it, such as `if used with two hands`.
    pub(crate) when: String,
}

/// `7 (2d6) fire damage`, or a flat `1`, or bare dice. At least one figure is there.
#[derive(Clone, Debug)]
pub(crate) struct Roll {
    pub(crate) average: Option<Mention<i64>>,
    pub(crate) dice: Option<Mention<Dice>>,
    pub(crate) damage_type: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Difficulty {
    pub(crate) dc: Mention<i64>,
    pub(crate) against: Against,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Against {
    /// A saving throw of this ability.
    Save(usize),
    /// A saving throw whose ability is not named.
    SomeSave,
    Escape,
    Spells,
}
