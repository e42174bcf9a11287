//! Where an entry's words print a figure that the rules derive.

use std::ops::Range;

use crate::tools::statblock::block::Span;

/// A list among the results, which a placeholder can reach into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum List {
    Attacks,
    Features,
    Spellcasting,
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
