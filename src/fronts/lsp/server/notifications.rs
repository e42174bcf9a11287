//! Keeps the workspace in step with what the editor says has changed.

use lsp_types::{
    DidChangeConfigurationParams, DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, Uri, WorkspaceFolder,
};
use serde_json::{Value, from_value};

use super::{Server, Task};
use crate::fronts::lsp::document::Document;
use crate::fronts::lsp::editor::SpeltFolder;
use crate::fronts::lsp::protocol::{capabilities, uri};

impl Server {
    pub(super) fn note(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        match method {
            "initialized" if self.editor.state().client.watches_files => {
                self.request("client/registerCapability", capabilities::file_watching());
            }
            "textDocument/didOpen" => self.open(from_value(params)?),
            "textDocument/didChange" => self.edit(from_value(params)?),
            "textDocument/didClose" => self.close(from_value(params)?),
            "workspace/didChangeConfiguration" => {
                self.configure(from_value::<DidChangeConfigurationParams>(params)?.settings)
            }
            "workspace/didChangeWorkspaceFolders" => {
                let event = from_value::<DidChangeWorkspaceFoldersParams>(params)?.event;
                let addresses =
                    |folders: Vec<WorkspaceFolder>| folders.into_iter().map(|folder| folder.uri).collect::<Vec<_>>();
                self.change_folders(&addresses(event.added), &addresses(event.removed));
            }
            "initialized" | "textDocument/didSave" | "workspace/didChangeWatchedFiles" => _ = self.editor.change(),
            _ => return Ok(()),
        }
        self.task = Task::CheckOpenFiles;
        Ok(())
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) {
        let path = uri::to_path(&params.text_document.uri);
        self.editor.change().open(&path, Document::new(&path, params.text_document));
        self.edited.insert(path);
    }

    fn edit(&mut self, params: DidChangeTextDocumentParams) {
        let path = uri::to_path(&params.text_document.uri);
        let Some(document) = self.editor.change().documents.get_mut(&path) else { return };
        params.content_changes.into_iter().for_each(|change| document.edit(change));
        document.version = params.text_document.version;
        self.edited.insert(path);
    }

    /// What was found in the buffer goes. If the saved file has errors, they come back with the project's.
    fn close(&mut self, params: DidCloseTextDocumentParams) {
        let path = uri::to_path(&params.text_document.uri);
        self.editor.change().documents.remove(&path);
        self.reports.record(&path, Vec::new());
        self.reports.clear(&path);
        self.edited.remove(&path);
    }

    pub(super) fn change_folders(&mut self, added: &[Uri], removed: &[Uri]) {
        let folders = &mut self.editor.change().folders;
        folders.retain(|folder| !removed.iter().any(|gone| uri::to_spelt_path(gone) == folder.spelt));
        folders.extend(added.iter().filter_map(|folder| SpeltFolder::new(uri::to_spelt_path(folder))));
    }

    /// Some editors put the settings under the server's name, and some send an empty value, or other servers' settings.
    pub(super) fn configure(&mut self, mut settings: Value) {
        if ["rulec", "sample", "with"].iter().all(|key| settings.get(key).is_none()) {
            return;
        }
        match from_value(settings.get_mut("rulec").map(Value::take).unwrap_or(settings)) {
            Ok(settings) => self.editor.change().settings = settings,
            Err(_) => {
                let message = "rulec's settings were ignored: `sample` is a file's name, and `with` a list of them";
                self.warn(message.to_owned());
            }
        }
    }
}
