//! Reads files of printed stat blocks, and holds each block to the rules.

use std::path::{Path, PathBuf};

use super::Workspace;
use super::find::{File, Found, files_under};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::limits::PRINTED_FILE_BYTES;
use crate::language::project::file_system::FileSystem;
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
        let auditor = Auditor::new(|usual| self.sheet(self.options.sheet.as_deref().unwrap_or(usual)));
        // A wrong choice of rules is told at once, and a house rule is idle only if it serves neither layout.
        if self.options.sheet.is_some() || !self.options.house_rules.is_empty() {
            auditor.prepare()?;
        }
        self.refuse_idle_house_rules()?;
        let (mut errors, mut blocks) = (Errors::default(), 0);
        let mut files = Vec::new();
        for path in paths {
            files.extend(errors.take(self.printed_files(path)).unwrap_or_default());
        }
        for Found { file, is_listed } in files {
            let page = match self.read_printed(&file).and_then(Page::read) {
                // A folder of blocks may hold other notes too.
                Err(error) if is_listed && error.kind() == Code::NoBlocks => {
                    self.note(error.to_string());
                    continue;
                }
                page => errors.take(page),
            };
            let Some(page) = page else { continue };
            let mut has_natural_armor = false;
            auditor.audit(&page, |block| {
                has_natural_armor |= block.has_natural_armor();
                blocks += 1;
                take(block)
            })?;
            if has_natural_armor && !page.names_armor {
                self.note(format!(
                    "`{}` names no armor at all, so an AC above Dexterity's is taken for natural armor",
                    page.name()
                ));
            }
        }
        if blocks == 0 && errors.count() == 0 {
            errors.push(
                Diagnostic::new(Code::NoBlocks, "no stat block was found").help("name files of Markdown, text or JSON"),
            );
        }
        Ok(errors)
    }

    /// Drafts a data file for every block, and shows `see` each block's report on the way.
    pub(crate) fn import_files(
        &self,
        paths: &[PathBuf],
        keep: bool,
        mut see: impl FnMut(&Report<'_>),
    ) -> Result<Imported> {
        let mut imported = Imported { drafts: Vec::new(), left_out: Errors::default() };
        let mut names = FileNames::default();
        let errors = self.audit_files(paths, |block| {
            see(block);
            if let Some(text) = imported.left_out.take(block.to_ron(keep)) {
                block.warnings(keep).for_each(|warning| self.note(warning));
                imported.drafts.push(Draft { file: names.next(block.name()), text });
            }
            Ok(())
        })?;
        // A later run with the missing file would find these in its way, so give none yet.
        errors.or(imported)
    }

    /// The file itself, or those in a folder that could hold blocks.
    fn printed_files(&self, path: &Path) -> Result<Vec<Found>> {
        if !self.host.files.is_folder(path) {
            return Ok(vec![Found { file: File::named(path), is_listed: false }]);
        }
        let mut files = Vec::new();
        for extension in [".md", ".txt", ".html", ".json", ".monster"] {
            files.extend(files_under(self.host.open_folder(path)?.files(), ".", extension)?);
        }
        files.sort_by(|a, b| a.file.path().cmp(&b.file.path()));
        Ok(files)
    }

    fn read_printed(&self, file: &File) -> Result<Source, Diagnostic> {
        let read = self.host.read_up_to(file, PRINTED_FILE_BYTES);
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
