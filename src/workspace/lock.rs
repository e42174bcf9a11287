//! Compares the rules with the printed values of expected files.

use std::path::PathBuf;

use super::find::Shelf;
use super::{Runner, Workspace};
use crate::language::diagnostic::{Error, Result, wording};
use crate::language::source::Source;
use crate::tools::lock::{Hooks, LockReport};

impl Workspace {
    /// With no paths, all of `expected/`.
    pub(crate) fn lock_files(&self, paths: &[PathBuf], runner: &impl Runner) -> Result<LockReport> {
        let project = self.home_project()?;
        let mut sources: Vec<Result<Source>> = Vec::new();
        if paths.is_empty() {
            if project.expected_files().is_built_in() {
                self.note("there is no `expected/` here, so the built-in one is used");
            }
            sources = project.expected_sources();
        }
        for path in paths {
            for found in self.host.find_files(&project, path, Shelf::EXPECTED)? {
                sources.push(self.host.read(&found.file).map_err(Error::from));
            }
        }

        let bytes = sources.iter().flatten().map(|source| source.text().len()).sum();
        let advance = runner.progress(wording::counted(sources.len(), "expected file"), bytes);
        let hooks = Hooks {
            sheet: &|name| self.compiled(&self.home_root, name)?.sheet.clone(),
            prepare: &|instance| self.apply_settings(instance),
            passed: &|case| advance(case.range().len()),
        };
        let mut report = project.lock_sources(sources, hooks);
        // A house rule may be for a sheet that no expected file has compiled.
        report.error = report.error.or_else(|| self.extended_sheets().err());
        Ok(report)
    }
}
