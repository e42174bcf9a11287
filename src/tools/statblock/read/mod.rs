//! Reads printed stat blocks from Markdown, HTML, text pasted from a PDF, or another tool's file.
//!
//! Invariants: the time taken is linear in the text, every figure keeps its place in the file, and
//! what cannot be read is recorded as unread. Nothing here knows a formula.

mod abilities;
pub(super) mod areas;
mod columns;
pub(super) mod dice;
mod distances;
mod entries;
mod fields;
mod formats;
mod kind;
mod labels;
mod markup;
mod passage;
pub(super) mod pattern;
mod pdf;
mod prose;
mod rows;
pub(super) mod spells;
mod text;

use super::block::{Block, Span};
use crate::language::limits::PRINTED_BLOCKS;
use formats::{JsonFile, obsidian};
use passage::Passage;
use pattern::Pattern;

/// The blocks of a file. They are found at once but read one at a time, so only one is ever in memory.
pub(crate) struct Blocks(Layout);

enum Layout {
    Json(JsonFile),
    /// A note may hold blocks as text and as Obsidian's YAML. Those in YAML are read first.
    Text {
        page: markup::Page,
        outlines: Vec<text::Outline>,
        yaml: Vec<Passage>,
    },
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
            Layout::Json(JsonFile::new(document)?)
        } else {
            let (mut rest, mut yaml, mut at) = (Passage::default(), Vec::new(), 0);
            for range in obsidian::find(source) {
                rest.copy(&document, at..range.start);
                at = range.end;
                yaml.push(document.slice(range));
            }
            rest.copy(&document, at..source.len());
            drop(document);
            let (page, outlines) = text::outline(&rest)?;
            Layout::Text { page, outlines, yaml }
        });
        if blocks.count() > PRINTED_BLOCKS { Err(Refusal::TooManyBlocks) } else { Ok(blocks) }
    }

    pub(crate) fn count(&self) -> usize {
        match &self.0 {
            Layout::Json(file) => file.creatures.len(),
            Layout::Text { outlines, yaml, .. } => yaml.len() + outlines.len(),
        }
    }

    /// Whether any block says what its armor is. Some copies of a book leave that out of every one.
    pub(crate) fn name_any_armor(&self) -> bool {
        self.iter()
            .any(|block| block.modern || block.worn.is_some() || block.armor.iter().any(|armor| !armor.note.is_empty()))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Block> {
        (0..).map_while(|index| self.read(index))
    }

    fn read(&self, index: usize) -> Option<Block> {
        let mut block = match &self.0 {
            Layout::Json(file) => file.block(index)?,
            Layout::Text { yaml, .. } if index < yaml.len() => obsidian::block(&yaml[index]),
            Layout::Text { page, outlines, yaml } => {
                let index = index - yaml.len();
                text::block(page, outlines.get(index)?, outlines.get(index + 1))
            }
        };
        let worded_as_2014 = block.entries.iter().flat_map(|entry| &entry.attacks).any(|attack| attack.spell.is_some());
        block.modern |= block.initiative_score.is_some() && !worded_as_2014;
        Some(block)
    }
}
