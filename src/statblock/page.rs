//! A file of printed blocks, read.

use std::cell::Cell;

use super::block::Block;
use super::read;
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};

pub(crate) struct Page {
    pub(super) source: Source,
    pub(super) blocks: Vec<Block>,
    /// The line, the byte and the column of the last place asked for.
    cursor: Cell<(usize, usize, usize)>,
}

impl Page {
    /// Fails if the file holds no block at all.
    pub(crate) fn read(source: Source) -> Result<Self, Diagnostic> {
        let blocks = read::blocks(source.text()).map_err(|invalid| {
            Diagnostic::new("invalid_json", format!("`{}` is not valid JSON", source.name()))
                .label(&source.span(invalid.span), invalid.reason)
        })?;
        if blocks.is_empty() {
            let help = "a block needs lines that start with labels such as `Armor Class`, `Hit Points` and `Speed`, and a table of its six scores";
            return Err(
                Diagnostic::new("no_blocks", format!("no stat block was found in `{}`", source.name())).help(help)
            );
        }
        Ok(Page { source, blocks, cursor: Cell::default() })
    }

    /// A span's column, counted on from the last one, since a whole file of JSON may be one line.
    pub(super) fn column(&self, span: &Span) -> usize {
        let (line, byte, column) = self.cursor.get();
        let start = span.range().start;
        let between = || self.source.span(byte.min(start)..byte.max(start)).text().chars().count();
        let column = match line == span.line() {
            true if start >= byte => column + between(),
            true => column - between(),
            false => span.column(),
        };
        self.cursor.set((span.line(), start, column));
        column
    }
}
