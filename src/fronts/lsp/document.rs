//! A file that is open in the editor, kept in step with its edits.

use std::path::Path;

use lsp_types::{Position, TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use crate::language::source::Source;
use crate::tools::ide::Positions;
use crate::workspace::editor::{Buffer, has_extension};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) struct Document {
    /// As the editor spelt it.
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    pub(crate) source: Source,
    pub(super) buffer: Buffer,
}

impl Document {
    pub(crate) fn new(path: &Path, item: TextDocumentItem) -> Self {
        Self {
            uri: item.uri,
            version: item.version,
            buffer: Buffer {
                has_byte_order_mark: item.text.starts_with(BYTE_ORDER_MARK),
                is_rules: has_extension(path, "rules") || (item.language_id == "rulec" && !has_extension(path, "ron")),
            },
            source: Source::new(path.to_string_lossy(), item.text),
        }
    }

    pub(crate) fn edit(&mut self, change: TextDocumentContentChangeEvent) {
        let Some(range) = change.range else { return self.set_text(change.text) };
        let mark = if self.buffer.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        let positions = Positions::new(&self.source, self.buffer.has_byte_order_mark);
        let offset = |at: Position| if at == Position::default() { 0 } else { mark.len() + positions.offset(at) };
        let (start, end) = (offset(range.start), offset(range.end));
        let mut text = format!("{mark}{}", self.source.text());
        text.replace_range(start.min(end)..start.max(end), &change.text);
        self.set_text(text);
    }

    fn set_text(&mut self, text: String) {
        self.buffer.has_byte_order_mark = text.starts_with(BYTE_ORDER_MARK);
        self.source = Source::new(self.source.name(), text);
    }
}
