//! Compares data files with each other: a variant with its parent, or any file with another.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::Cache;
use super::find::Found;
use super::load::Loaded;
use super::load::no_data_file;
use super::{Runner, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::tools::diff::{self, FileDiff, Outcome, Snapshot};
use crate::tools::selection::{self, Selection};

/// What each file is compared with.
#[derive(Clone, Copy)]
pub(crate) enum Baseline<'a> {
    Parent,
    File(&'a Path),
}

impl Workspace {
    /// As [`compare_files`](Self::compare_files). The house rules and the settings apply to both sides.
    pub(crate) fn compare_with(
        &self,
        baseline: Baseline<'_>,
        paths: &[PathBuf],
        show: &[String],
        runner: &impl Runner,
        mut take: impl FnMut(FileDiff) -> Result<()>,
    ) -> Result<Errors> {
        let (shown, selections) = (selection::items("--show", show), Cache::default());
        let snapshot = |Loaded { instance, .. }: &Loaded| {
            if shown.is_empty() {
                return Snapshot::of_results(instance);
            }
            let select = || Selection::new(instance.sheet(), &shown, true).map(Arc::new);
            Snapshot::of_selection(&*selections.get(instance.sheet().address(), select)?, instance)
        };
        let fixed = match baseline {
            Baseline::File(path) => Some(snapshot(&self.load_named(path)?)?),
            Baseline::Parent => None,
        };
        let compare = |found: &Found| -> Result<Option<FileDiff>> {
            let Some(loaded) = self.load(found)? else { return Ok(None) };
            let file = loaded.instance.source().map_or("", |source| source.name()).to_owned();
            let changes = match &fixed {
                Some(before) => diff::changes_both_ways(before, &snapshot(&loaded)?),
                None => match self.load_parent(&found.file, &loaded.instance)? {
                    Some(parent) => diff::changes_both_ways(&snapshot(&parent)?, &snapshot(&loaded)?),
                    None if found.is_listed => return Ok(None),
                    None => return Err(no_parent(&format!("`{file}` extends no file")).into()),
                },
            };
            let sheet = loaded.instance.sheet().name().to_owned();
            Ok(Some(FileDiff { file, outcome: Outcome::Compared { sheet, changes } }))
        };

        let (mut errors, mut compared) = (Errors::default(), 0);
        let files = self.data_files(paths, &mut errors);
        runner.for_each(&files, compare, |outcome| {
            let Some(diff) = errors.take_new(outcome).flatten() else { return Ok(()) };
            compared += 1;
            take(diff)
        })?;
        match baseline {
            _ if errors.count() > 0 => {}
            _ if compared > 0 => self.refuse_idle_house_rules()?,
            Baseline::Parent => errors.push(no_parent("no file here extends another")),
            Baseline::File(_) => errors.push(no_data_file()),
        }
        Ok(errors)
    }
}

fn no_parent(message: &str) -> Diagnostic {
    Diagnostic::new(Code::MissingFile, message).help("to compare any two files, give `--against FILE`")
}
