//! Where an entry's words print a figure or a word that the rules give.

use std::ops::Range;

use crate::tools::statblock::block::Span;

/// A list among the results, which a placeholder can reach into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum List {
    Attacks,
    Features,
    Spellcasting,
    /// The inputs behind `Features`, at the same positions.
    GivenFeatures,
    /// The inputs behind `Spellcasting`, at the same positions.
    GivenSpellcasting,
    /// No list, but the creature itself.
    Creature,
}

impl List {
    /// What the rules call it.
    pub(super) fn name(self) -> Option<&'static str> {
        match self {
            Self::Attacks => Some("attacks"),
            Self::Features => Some("feature_stats"),
            Self::Spellcasting => Some("spellcasting_stats"),
            Self::GivenFeatures => Some("features"),
            Self::GivenSpellcasting => Some("spellcasting"),
            Self::Creature => None,
        }
    }
}

/// The entry that prints a figure, and the list and the item that derive it.
pub(super) type Place = (usize, List, usize);

pub(super) struct Slot {
    pub(super) place: Place,
    pub(super) within: Range<usize>,
    /// Where the figure stands in the file.
    pub(super) span: Span,
    pub(super) path: String,
}

impl Slot {
    pub(super) fn is_save_dc(&self) -> bool {
        self.place.1 == List::Features && self.path == "dc"
    }
}
