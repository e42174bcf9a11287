//! The requests that are answered with edits: rename and formatting.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use lsp_types::{
    DocumentFormattingParams, Range, RenameParams, TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};

use super::editor::Editor;
use super::protocol::uri::to_path;
use crate::language::source::Span;
use crate::tools::ide::rename::Refusal;
use crate::workspace::Workspace;

impl Editor {
    /// Nothing for a file with a syntax error, which its diagnostics show already.
    pub(super) fn format(&self, params: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
        let (workspace, file) = self.file_to_change(&params.text_document.uri).ok()?;
        let (before, text) = workspace.formatted_buffer(&file).ok()?;
        if text == before.text() {
            return Some(Vec::new());
        }
        Some(vec![TextEdit::new(self.range(&before.whole()), text)])
    }

    pub(super) fn prepare_rename(&self, at: TextDocumentPositionParams) -> Result<Range, Refusal> {
        let (workspace, file) = self.file_to_change(&at.text_document.uri)?;
        Ok(self.range(&workspace.name_to_rename(&file, at.position)?.span))
    }

    /// The edit, and what the user should be told besides.
    #[expect(clippy::mutable_key_type, reason = "the protocol keys edits by address, and an address never changes")]
    pub(super) fn rename(&self, params: RenameParams) -> Result<(WorkspaceEdit, Vec<String>), Refusal> {
        let at = params.text_document_position;
        let (workspace, file) = self.file_to_change(&at.text_document.uri)?;
        let renaming = workspace.rename_at(&file, at.position, params.new_name.trim())?;
        let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
        for place in renaming.places() {
            let location = self.location(place).ok_or_else(|| Refusal(format!("the editor cannot open {place}")))?;
            changes.entry(location.uri).or_default().push(TextEdit::new(location.range, renaming.new.clone()));
        }
        Ok((WorkspaceEdit::new(changes), renaming.notes(|place| self.briefly(place))))
    }

    fn file_to_change(&self, uri: &Uri) -> Result<(&Workspace, PathBuf), Refusal> {
        let file = to_path(uri);
        if self.is_in_built_in_copy(&file) {
            return Err(Refusal(
                "these are the built-in rules; `rulec init` makes a copy that you can change".to_owned(),
            ));
        }
        Ok((self.workspace().map_err(Clone::clone)?, file))
    }

    /// A place by its path in the editor's folder.
    fn briefly(&self, place: &Span) -> String {
        let (state, file) = (self.state(), Path::new(place.source().name()));
        let inside =
            state.folders.iter().chain(&state.projects).find_map(|folder| file.strip_prefix(&folder.real).ok());
        format!("{}:{}", inside.unwrap_or(file).display(), place.line())
    }
}
