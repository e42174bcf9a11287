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
    /// As the editor has it. A source would have lost a lone CR, which the next edit may join to an LF.
    pub(super) text: String,
    is_rules: bool,
}

impl Document {
    pub(crate) fn new(path: &Path, item: TextDocumentItem) -> Self {
        let is_rules = has_extension(path, "rules") || (item.language_id == "rulec" && !has_extension(path, "ron"));
        Self { uri: item.uri, version: item.version, text: item.text, is_rules }
    }

    pub(super) fn buffer(&self) -> Buffer {
        Buffer { is_rules: self.is_rules, has_byte_order_mark: self.text.starts_with(BYTE_ORDER_MARK) }
    }

    pub(crate) fn edit(&mut self, change: TextDocumentContentChangeEvent) {
        let Some(range) = change.range else {
            self.text = change.text;
            return;
        };
        let has_mark = self.buffer().has_byte_order_mark;
        let positions = Positions::new(&Source::new("", &self.text), has_mark);
        let mark = if has_mark { BYTE_ORDER_MARK.len() } else { 0 };
        let offset = |at: Position| if at == Position::default() { 0 } else { mark + positions.offset(at) };
        let (start, end) = (offset(range.start), offset(range.end));
        self.text.replace_range(start.min(end)..start.max(end), &change.text);
    }
}
