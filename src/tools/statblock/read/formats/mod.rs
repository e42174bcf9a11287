//! Reads other tools' files.
//!
//! Each reader sets a creature's keys out as the rows that a book would print, so one piece of code reads the figures of
//! every format.

mod five_e_tools;
mod node;
pub(super) mod obsidian;
mod open5e;
mod parts;
mod tags;
mod tetra_cube;
mod yaml;

use std::ops::Range;

use super::Refusal;
use super::passage::Passage;
use super::pattern::Pattern;
use crate::language::limits::{BLOCK_BYTES, PRINTED_BLOCKS, PRINTED_PIECES};
use crate::tools::statblock::block::{Block, Unread};
use node::Node;

/// A file of JSON, and where each creature stands in it.
pub(super) struct JsonFile {
    document: Passage,
    format: Format,
    pub(super) creatures: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Format {
    Open5e,
    FiveETools { is_2024: bool },
    TetraCube,
}

impl JsonFile {
    pub(super) fn new(document: Passage) -> Result<Self, Refusal> {
        static OPEN_5E: Pattern = Pattern::new(r#""(?:hit_points|strength)"\s*:\s*[^\x20\n{]"#);
        static CRITTER_DB: Pattern = Pattern::new(r#""(?:abilityScores|numHitDie)"\s*:"#);
        static FIVE_E_TOOLS: Pattern = Pattern::new(r#""monster"\s*:\s*\[|"hp"\s*:\s*\{\s*"(?:average|special)""#);
        static EDITION_2024: Pattern = Pattern::new(r#""edition"\s*:\s*"one""#);
        static TETRA_CUBE: Pattern = Pattern::new(r#""strPoints"\s*:"#);
        let text = document.text();
        if text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > PRINTED_PIECES {
            return Err(Refusal::TooManyPieces);
        }
        let values = Node::parse(&document).map_err(|error| invalid(text, &error))?.into_iter();
        let pages = values.map(|value| value.object().any(&["results", "monsters", "monster"]).unwrap_or(value));
        let creatures: Vec<_> = pages.flat_map(Node::items).map(Node::range).take(PRINTED_BLOCKS + 1).collect();
        let format = if TETRA_CUBE.is_match(text) {
            Format::TetraCube
        } else if FIVE_E_TOOLS.is_match(text) {
            Format::FiveETools { is_2024: EDITION_2024.is_match(text) }
        } else if CRITTER_DB.is_match(text) {
            return Err(Refusal::OtherFormat("the JSON of CritterDB"));
        } else if creatures.is_empty() || OPEN_5E.is_match(text) {
            Format::Open5e
        } else {
            return Err(Refusal::OtherFormat("JSON of an unknown shape (no creature has `hit_points` or `strength`)"));
        };
        Ok(Self { document, format, creatures })
    }

    pub(super) fn block(&self, index: usize) -> Option<Block> {
        let range = self.creatures.get(index)?;
        let node = Node::at(&self.document, range.clone());
        if range.len() > BLOCK_BYTES {
            return Some(Block::unread(Unread::too_long(node.opening())));
        }
        Some(match self.format {
            Format::Open5e => open5e::block(node),
            Format::FiveETools { is_2024 } => five_e_tools::block(node, is_2024),
            Format::TetraCube => tetra_cube::block(node),
        })
    }
}

fn invalid(source: &str, error: &serde_json::Error) -> Refusal {
    let line_start: usize = source.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = line_start + error.column().saturating_sub(1);
    let reason = error.to_string().split(" at line ").next().unwrap_or_default().to_owned();
    Refusal::InvalidJson { reason, span: at..at + 1 }
}
