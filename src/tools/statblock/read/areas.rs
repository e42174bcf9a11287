//! Finds an area of effect in an entry's words.

use std::ops::Range;

use super::pattern::{Pattern, integer};

pub(in crate::tools::statblock) struct Area {
    /// A case of the rules' `Area`.
    pub(in crate::tools::statblock) shape: &'static str,
    /// Its sizes in feet, in the order of that case's, and where each stands in the text.
    pub(in crate::tools::statblock) sizes: Vec<(i64, Range<usize>)>,
}

/// The books' wordings. Each `\f` takes the space before it.
static WORDINGS: [(&str, Pattern); 7] = [
    ("Cone", Pattern::new(r"(?i)\f cone")),
    ("Cube", Pattern::new(r"(?i)\f cube")),
    ("Emanation", Pattern::new(r"(?i)\f emanation")),
    ("Sphere", Pattern::new(r"(?i)\f[- ]radius sphere")),
    ("Cylinder", Pattern::new(r"(?i)\f[- ]radius,?\f[- ](?:high|tall) cylinder")),
    ("Line", Pattern::new(r"(?i)\f[- ]long,?\f[- ]wide line")),
    ("Line", Pattern::new(r"(?i)(?:\f line that is|line that is\f long and)\f wide")),
];

/// The area that a text names, unless it names several.
pub(in crate::tools::statblock) fn only_one_in(text: &str) -> Option<Area> {
    let mut areas = WORDINGS.iter().flat_map(|(shape, wording)| {
        wording.captures_all(text).map(move |found| {
            let sizes = found.iter().skip(1).flatten().map(|size| Some((integer(size.as_str())?, size.range())));
            Some(Area { shape, sizes: sizes.collect::<Option<_>>()? })
        })
    });
    let first = areas.next()?;
    if areas.next().is_some() { None } else { first }
}
