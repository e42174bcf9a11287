//! Reads printed stat blocks from JSON, Markdown, HTML or text pasted from a PDF.
//!
//! Invariants: the time taken is linear in the text, every figure keeps its place in the file, and
//! what cannot be read is recorded as unread. Nothing here knows a formula.

mod abilities;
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
mod text;

use super::block::{Block, Unread};
use passage::Passage;
use pattern::Pattern;

/// The blocks in `source`. It fails only on JSON that does not parse.
pub(crate) fn blocks(source: &str) -> Result<Vec<Block>, Unread> {
    // Markdown may open with a link or with Homebrewery's `{{`, but never like this.
    static JSON: Pattern = Pattern::new(r#"^[\s\t\r]*(?:\[[\s\t\r]*(?:\]|\{[^{])|\{[\s\t\r]*["}])"#);
    let document = Passage::whole_file(source);
    let mut blocks = match JSON.is_match(source) {
        true => json::read(&document).map_err(|error| invalid_json(source, &error))?,
        false => text::read(&document),
    };
    for block in &mut blocks {
        let attacks = || block.entries.iter().flat_map(|entry| &entry.attacks);
        let worded_as_2014 = attacks().any(|attack| attack.spell.is_some());
        block.modern |= block.initiative_score.is_some() && !worded_as_2014;
    }
    Ok(blocks)
}

fn invalid_json(source: &str, error: &serde_json::Error) -> Unread {
    let line_start: usize = source.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = source.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    Unread::new("file", reason, at..source.ceil_char_boundary(at + 1))
}
