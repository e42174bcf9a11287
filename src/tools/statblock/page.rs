//! A file of printed blocks, read.

use std::cell::Cell;

use super::read::{Blocks, Refusal};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::limits::{PRINTED_BLOCKS, PRINTED_PIECES, grouped};
use crate::language::source::{Source, Span};

pub(crate) struct Page {
    pub(super) source: Source,
    pub(super) blocks: Blocks,
    /// Whether any of its blocks says what its armor is.
    pub(crate) names_armor: bool,
    /// The line, the byte and the column of the last place asked for.
    cursor: Cell<(usize, usize, usize)>,
}

impl Page {
    /// Fails if the file holds no block at all.
    pub(crate) fn read(source: Source) -> Result<Self, Diagnostic> {
        let blocks = Blocks::find(source.text()).map_err(|refusal| match refusal {
            Refusal::InvalidJson { reason, span } => {
                Diagnostic::new(Code::InvalidJson, format!("`{}` is not valid JSON", source.name()))
                    .label(&source.span(span), reason)
            }
            Refusal::OtherFormat(format) => Diagnostic::new(
                Code::NoBlocks,
                format!("`{}` holds {format}, which is not read", source.name()),
            )
            .help(
                "the formats read are Markdown, Homebrewery, text from a PDF, Obsidian's Fantasy Statblocks, Tetra-cube, and the JSON of 5etools, 5e-database and Open5e",
            ),
            Refusal::TooManyPieces => past_limit(&source, PRINTED_PIECES, "pieces (lines, cells or values)")
                .help("split it into several files; a line of text counts as two pieces"),
            Refusal::TooManyBlocks => past_limit(&source, PRINTED_BLOCKS, "blocks").help("split it into several files"),
        })?;
        if blocks.count() == 0 {
            return Err(no_blocks(&source));
        }
        Ok(Page { source, names_armor: blocks.name_any_armor(), blocks, cursor: Cell::default() })
    }

    pub(crate) fn name(&self) -> &str {
        self.source.name()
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

fn past_limit(source: &Source, limit: usize, things: &str) -> Diagnostic {
    Diagnostic::new(
        Code::Limit,
        format!("`{}` is past the limit of {} {things} for a file", source.name(), grouped(limit)),
    )
}

fn no_blocks(source: &Source) -> Diagnostic {
    let help = match source.text() {
        text if text.starts_with("%PDF") => {
            "this is a PDF: select its text in a viewer, paste that into a text file, and audit that"
        }
        text if text.starts_with("PK\u{3}\u{4}") => {
            "this is a word processor's file or an archive: save its text as plain text or Markdown"
        }
        text if text.contains('\0') => {
            "it holds zero bytes, as UTF-16 without a byte-order mark does: save it as UTF-8"
        }
        text if ["\"hit_points\"", "\"monster\"", "\"strPoints\""].iter().any(|key| text.contains(key)) => {
            "JSON must stand alone: remove the comment or code fence above it"
        }
        _ => {
            "a block needs lines that start with labels such as `Armor Class`, `Hit Points` and `Speed`, and a table of its six scores"
        }
    };
    Diagnostic::new(Code::NoBlocks, format!("no stat block was found in `{}`", source.name())).help(help)
}
