//! Reads printed stat blocks from JSON, Markdown, HTML or text pasted from a PDF.
//!
//! Invariants: the time taken is linear in the text, every figure keeps its place in the file, and
//! what cannot be read is recorded as unread. Nothing here knows a formula.

mod abilities;
mod columns;
mod dice;
mod entries;
mod fields;
mod json;
mod kind;
mod labels;
mod markup;
mod node;
mod passage;
mod pattern;
mod pdf;
mod prose;
mod rows;
mod text;

use std::ops::Range;

use super::block::{Block, Span};
use crate::language::limits::PRINTED_BLOCKS;
use passage::Passage;
use pattern::Pattern;

/// The blocks of a file. They are found at once but read one at a time, so only one is ever in memory.
pub(crate) struct Blocks(Layout);

enum Layout {
    Json(Passage, Vec<Range<usize>>),
    Text(markup::Page, Vec<text::Outline>),
}

/// Why no block of a file can be read.
pub(crate) enum Refusal {
    InvalidJson {
        reason: String,
        span: Span,
    },
    /// The file is in another tool's format, which is named.
    OtherFormat(&'static str),
    TooManyPieces,
    TooManyBlocks,
}

impl Blocks {
    pub(crate) fn find(source: &str) -> Result<Self, Refusal> {
        // Markdown may open with a link or with Homebrewery's `{{`, but never like this.
        static JSON: Pattern = Pattern::new(r#"^[\s\t\r]*(?:\[[\s\t\r]*(?:\]|\{[^{])|\{[\s\t\r]*["}])"#);
        let document = Passage::standing_for(source, 0..source.len());
        let blocks = Blocks(if JSON.is_match(source) {
            let creatures = json::creatures(&document)?;
            Layout::Json(document, creatures)
        } else {
            let (page, outlines) = text::outline(&document)?;
            Layout::Text(page, outlines)
        });
        if blocks.count() > PRINTED_BLOCKS { Err(Refusal::TooManyBlocks) } else { Ok(blocks) }
    }

    pub(crate) fn count(&self) -> usize {
        match &self.0 {
            Layout::Json(_, creatures) => creatures.len(),
            Layout::Text(_, outlines) => outlines.len(),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Block> {
        (0..).map_while(|index| self.read(index))
    }

    fn read(&self, index: usize) -> Option<Block> {
        let mut block = match &self.0 {
            Layout::Json(document, creatures) => json::block(document, creatures.get(index)?.clone()),
            Layout::Text(page, outlines) => text::block(page, outlines.get(index)?, outlines.get(index + 1)),
        };
        let worded_as_2014 = block.entries.iter().flat_map(|entry| &entry.attacks).any(|attack| attack.spell.is_some());
        block.modern |= block.initiative_score.is_some() && !worded_as_2014;
        Some(block)
    }
}
