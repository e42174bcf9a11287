//! Spans as places that an editor can open. For a built-in file, that takes a copy on disk.

use std::path::Path;
use std::rc::Rc;
use std::{fs, io};

use lsp_types::{Location, Range, Uri};
use tempfile::TempDir;

use super::Workspace;
use crate::fronts::lsp::protocol::positions::Positions;
use crate::fronts::lsp::protocol::uri;
use crate::language::project::{Files, copy_built_in};
use crate::language::source::{Source, Span};

impl Workspace {
    pub(crate) fn positions(&self, source: &Source) -> Rc<Positions> {
        self.memory.positions.get(source.name().to_owned(), || {
            let has_mark = self.editor.documents.get(Path::new(source.name())).is_some_and(|open| open.has_mark);
            Rc::new(Positions::new(source, has_mark))
        })
    }

    pub(crate) fn range(&self, span: &Span) -> Range {
        self.positions(span.source()).range(span.range())
    }

    pub(crate) fn uri(&self, path: &Path) -> Option<Uri> {
        self.editor.documents.get(path).map(|open| open.uri.clone()).or_else(|| uri::from_path(path))
    }

    pub(crate) fn location(&self, span: &Span) -> Option<Location> {
        let uri = match built_in_path(span.source()) {
            Some(path) => {
                let copy = self.editor.built_in_copy.get_or_init(|| read_only_copy().ok()).as_ref()?;
                self.uri(&copy.path().join(path))?
            }
            None => self.uri(Path::new(span.source().name()))?,
        };
        Some(Location::new(uri, self.range(span)))
    }
}

pub(crate) fn is_built_in(source: &Source) -> bool {
    built_in_path(source).is_some()
}

fn built_in_path(source: &Source) -> Option<&str> {
    source.name().strip_prefix(&Files::BUILT_IN.name(""))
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
