//! Reads files of printed stat blocks, and holds each block to the rules.

use std::path::{Path, PathBuf};

use super::Workspace;
use super::find::File;
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::limits::PRINTED_FILE_BYTES;
use crate::language::source::Source;
use crate::tools::statblock::{Auditor, FileNames, Page, Report};

/// The data files that printed blocks make. Nothing is written yet.
pub(crate) struct Imported {
    pub(crate) drafts: Vec<Draft>,
    /// Why each other block has no file.
    pub(crate) left_out: Errors,
}

#[derive(serde::Serialize)]
pub(crate) struct Draft {
    pub(crate) file: String,
    pub(crate) text: String,
}

impl Workspace {
    /// Hands `take` the report on every block. It gives back the errors of the files that failed, which stop no other.
    pub(crate) fn audit_files(
        &self,
        paths: &[PathBuf],
        mut take: impl FnMut(&Report<'_>) -> Result<()>,
    ) -> Result<Errors> {
        let auditor = Auditor::new(|usual| self.sheet(self.options.sheet.as_deref().unwrap_or(usual)))?;
        self.refuse_idle_house_rules()?;
        let mut errors = Errors::default();
        for path in paths {
            if let Some(page) = errors.take(self.read_printed(path).and_then(Page::read)) {
                auditor.audit(&page, &mut take)?;
            }
        }
        Ok(errors)
    }

    /// Drafts a data file for every block, and shows `see` each block's report on the way.
    pub(crate) fn import_files(&self, paths: &[PathBuf], mut see: impl FnMut(&Report<'_>)) -> Result<Imported> {
        let mut imported = Imported { drafts: Vec::new(), left_out: Errors::default() };
        let mut names = FileNames::default();
        let errors = self.audit_files(paths, |block| {
            see(block);
            if let Some(text) = imported.left_out.take(block.to_ron()) {
                block.warnings().for_each(|warning| self.note(warning));
                imported.drafts.push(Draft { file: names.next(block.name()), text });
            }
            Ok(())
        })?;
        // A later run with the missing file would find these in its way, so give none yet.
        errors.or(imported)
    }

    fn read_printed(&self, path: &Path) -> Result<Source, Diagnostic> {
        let read = self.host.read_up_to(&File::named(path), PRINTED_FILE_BYTES);
        match &read {
            // Text from a PDF often has a stray byte. A figure that holds one is unread, so the rest is safe to check.
            Err(error)
                if error.kind() == Code::NotText
                    && let Some(first) = error.place() =>
            {
                self.note(format!("{error}, first at {first}; each is read as `�`. Save it as UTF-8 to keep them"));
                Ok(first.source().clone())
            }
            _ => read,
        }
    }
}
