//! A file that is open in the editor, kept in step with its edits.

use std::path::Path;

use lsp_types::{Position, TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use super::has_extension;
use crate::fronts::lsp::protocol::positions::Positions;
use crate::language::source::Source;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone)]
pub(crate) struct Document {
    /// As the editor spelt it.
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    pub(crate) source: Source,
    pub(super) has_mark: bool,
    pub(super) is_rules: bool,
}

impl Document {
    pub(crate) fn new(path: &Path, item: TextDocumentItem) -> Self {
        Self {
            uri: item.uri,
            version: item.version,
            has_mark: item.text.starts_with(BYTE_ORDER_MARK),
            is_rules: has_extension(path, "rules") || (item.language_id == "rulec" && !has_extension(path, "ron")),
            source: Source::new(path.to_string_lossy(), item.text),
        }
    }

    pub(crate) fn edit(&mut self, change: TextDocumentContentChangeEvent) {
        let Some(range) = change.range else { return self.set_text(change.text) };
        let mark = if self.has_mark { BYTE_ORDER_MARK } else { "" };
        let positions = Positions::new(&self.source, self.has_mark);
        let offset = |at: Position| if at == Position::default() { 0 } else { mark.len() + positions.offset(at) };
        let (start, end) = (offset(range.start), offset(range.end));
        let mut text = format!("{mark}{}", self.source.text());
        text.replace_range(start.min(end)..start.max(end), &change.text);
        self.set_text(text);
    }

    pub(super) fn set_text(&mut self, text: String) {
        self.has_mark = text.starts_with(BYTE_ORDER_MARK);
        self.source = Source::new(self.source.name(), text);
    }
}
