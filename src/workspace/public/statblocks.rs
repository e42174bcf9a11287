//! Printed stat blocks, for other programs.

use super::paths;
use super::report::Report;
use crate::language::diagnostic::{Error, Result};
use crate::tools::statblock::Counts;
use crate::workspace::{Note, Workspace};

/// Printed stat blocks. These need the feature `statblocks`.
impl Workspace {
    /// Finds the figures in files of printed blocks that do not follow from the rest. A finding is no error.
    pub fn audit(&self, files: &[&str]) -> Result<Report> {
        let (mut text, mut blocks, mut counts) = (String::new(), Vec::new(), Counts::default());
        let errors = self.audit_files(&paths(files), |block| {
            for diagnostic in block.diagnostics(false) {
                text += &format!("{:#}\n", Error::from(diagnostic));
            }
            blocks.push(block.to_json(false));
            counts.add(block);
            Ok(())
        })?;
        errors.or(())?;
        Report::new(&format!("{text}{counts}\n"), &blocks)
    }

    /// Turns printed blocks into data files, and writes nothing. It serialises as a list of `{file, text}`, and the
    /// [notes](Self::notes) name each block that could not be turned into one. `keep` is the command's `--keep`.
    pub fn import(&self, files: &[&str], keep: bool) -> Result<Report> {
        let imported = self.import_files(&paths(files), keep, |_| {})?;
        if let Err(error) = imported.left_out.or(()) {
            error.diagnostics().iter().for_each(|left_out| self.host.notes.add(Note::Warning(left_out.clone())));
        }
        let text: String = imported.drafts.iter().map(|draft| format!("// {}\n{}", draft.file, draft.text)).collect();
        Report::new(&text, &imported.drafts)
    }
}
