//! Gives a file's text as it would be after a change. Saving it is for the front.

use std::path::Path;

use super::Workspace;
use super::find::Shelf;
use crate::language::diagnostic::Result;
use crate::language::sheet::argument;
use crate::language::source::Source;
use crate::tools::edit::edit;
use crate::tools::format::format;

impl Workspace {
    pub(super) fn format_file(&self, file: &Path) -> Result<String> {
        let source = self.host.read(&self.host.find_file(&self.home, file, Shelf::of(file))?)?;
        Ok(source.marked_alike(format(&source)?))
    }

    pub(super) fn edit_file(&self, file: &Path, path: &str, value: Option<&str>) -> Result<String> {
        let file = self.host.find_file(&self.home, file, Shelf::DATA)?;
        let (source, store) = (self.host.read(&file)?, self.store(&self.root_of(&file))?);
        let value = value.map(|value| Source::made_up("value", value));
        let edited = edit(&source, &argument("path", path), value.as_ref(), &|node| store.sheet_of(node))?;
        Ok(source.marked_alike(edited))
    }
}
