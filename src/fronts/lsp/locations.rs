//! Spans as places that an editor can open. For a built-in file, that takes a copy on disk.

use std::path::Path;
use std::rc::Rc;
use std::{fs, io};

use lsp_types::{Location, Range, Uri};
use tempfile::TempDir;

use super::editor::Editor;
use super::protocol::uri;
use crate::fronts::built_in_copy::copy_built_in;
use crate::language::project::Files;
use crate::language::project::file_system::{Disk, FileSystem};
use crate::language::source::{Source, Span};
use crate::tools::ide::Positions;

impl Editor {
    fn positions(&self, source: &Source) -> Rc<Positions> {
        let document = self.state().documents.get(Path::new(source.name()));
        let make = || Rc::new(Positions::new(source, document.is_some_and(|open| open.buffer().has_byte_order_mark)));
        self.positions.borrow_mut().entry(source.name().to_owned()).or_insert_with(make).clone()
    }

    pub(crate) fn range(&self, span: &Span) -> Range {
        self.positions(span.source()).range(span.range())
    }

    /// The address by which the editor knows a file, or would if it opened it.
    pub(crate) fn uri(&self, path: &Path) -> Option<Uri> {
        let state = self.state();
        if let Some(open) = state.documents.get(path) {
            return Some(open.uri.clone());
        }
        let mut folders = state.folders.iter().chain(&state.projects);
        let spelt = folders.find_map(|folder| Some(folder.spelt.join(path.strip_prefix(&folder.real).ok()?)));
        uri::from_path(spelt.as_deref().unwrap_or(path))
    }

    pub(super) fn is_in_built_in_copy(&self, path: &Path) -> bool {
        let copy = self.built_in_copy.get().and_then(Option::as_ref);
        copy.is_some_and(|copy| Disk.real_path(copy.path()).is_ok_and(|copy| path.starts_with(copy)))
    }

    pub(crate) fn location(&self, span: &Span) -> Option<Location> {
        let uri = match Files::built_in_path(span.source()) {
            Some(path) => {
                let copy = self.built_in_copy.get_or_init(|| read_only_copy().ok()).as_ref()?;
                self.uri(&copy.path().join(path))?
            }
            None => self.uri(Path::new(span.source().name()))?,
        };
        Some(Location::new(uri, self.range(span)))
    }
}

/// The copy is whole, so that it is a project like any other once opened. It is read-only, since an edit would be lost.
fn read_only_copy() -> io::Result<TempDir> {
    let copy = TempDir::with_prefix("rulec-built-in-")?;
    for file in copy_built_in(copy.path())? {
        let mut permissions = file.metadata()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions)?;
    }
    Ok(copy)
}
