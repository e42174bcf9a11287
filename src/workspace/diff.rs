//! Evaluates data with and without the house rules and settings, to find what they move.

use std::path::PathBuf;
use std::sync::Arc;

use super::cache::Cache;
use super::find::{Found, Shelf, files_under};
use super::load::Loaded;
use super::{Runner, Workspace};
use crate::language::data::{Directive, Node};
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors, Result, wording};
use crate::language::sheet::Sheet;
use crate::language::source::Source;
use crate::tools::diff::{self, FileDiff, Outcome, Snapshot};
use crate::tools::selection::{self, Selection};

struct Comparison<'a> {
    before: Workspace,
    after: &'a Workspace,
    /// The sheets that the house rules extend.
    targets: Vec<String>,
    /// Whether the user named no files, so that all the data is gone through.
    is_of_whole_project: bool,
    shown: Vec<Source>,
    /// By the compiled sheet.
    selections: Cache<usize, Result<Arc<Selection>>>,
}

/// What has come of the files so far.
#[derive(Default)]
struct Tally {
    /// Those that are valid with the change.
    valid: usize,
    broken: usize,
    errors: Errors,
}

impl Tally {
    fn is_empty(&self) -> bool {
        self.valid + self.broken + self.errors.count() == 0
    }
}

impl Workspace {
    /// Hands `take` what has moved in each file; with no paths, in all the data that the change applies to. `show` has
    /// expressions to compare in place of the results. It gives back the errors that stopped only some of the files.
    pub(crate) fn compare_files(
        &self,
        paths: &[PathBuf],
        show: &[String],
        runner: &impl Runner,
        mut take: impl FnMut(FileDiff) -> Result<()>,
    ) -> Result<Errors> {
        let comparison = Comparison {
            // An error in a house rule is reported once, and not as the breaking of every file.
            targets: self.extended_sheets()?,
            before: self.with_options(|options| {
                options.house_rules.clear();
                options.settings.clear();
            })?,
            after: self,
            is_of_whole_project: paths.is_empty(),
            shown: selection::items("--show", show),
            selections: Cache::default(),
        };
        let mut tally = Tally::default();
        if paths.is_empty() {
            // A project that is only house rules is compared over the built-in data.
            for layer in self.home.layers() {
                let files = files_under(layer, Shelf::DATA.folder, Shelf::DATA.extension)?;
                comparison.compare_all(&files, runner, &mut tally, &mut take)?;
                if tally.is_empty() {
                    continue;
                }
                if layer.is_built_in() {
                    self.note("there is no data for this under `data/`, so the built-in data is used");
                }
                break;
            }
        } else {
            let files = self.data_files(paths, &mut tally.errors);
            comparison.compare_all(&files, runner, &mut tally, &mut take)?;
        }
        if tally.is_empty() {
            return Err(comparison.nothing_to_compare());
        }
        if tally.valid > 0 {
            tally.errors.take(self.refuse_idle_house_rules());
        }
        if show.is_empty() {
            self.note_unread_overrides();
        }
        Ok(tally.errors)
    }

    /// Otherwise a house rule that changes only a function would seem to change nothing.
    fn note_unread_overrides(&self) {
        for sheet in self.sheets_so_far() {
            for name in diff::unread_overrides(&sheet) {
                self.note(format!(
                    "no output reads `{name}`; to see what its override moves, give `--show` an expression that does"
                ));
            }
        }
    }
}

impl Comparison<'_> {
    fn compare_all(
        &self,
        files: &[Found],
        runner: &impl Runner,
        tally: &mut Tally,
        take: &mut impl FnMut(FileDiff) -> Result<()>,
    ) -> Result<()> {
        let count_and_take = |compared: Result<Option<FileDiff>>| {
            let Some(diff) = tally.errors.take_new(compared).flatten() else { return Ok(()) };
            match diff.outcome {
                Outcome::Compared { .. } | Outcome::Mended => tally.valid += 1,
                Outcome::Broken(_) => tally.broken += 1,
            }
            take(diff)
        };
        runner.for_each(files, |found| self.compare(found), count_and_take)
    }

    /// `None` for a file in a folder that the change has nothing to do with.
    fn compare(&self, found: &Found) -> Result<Option<FileDiff>> {
        let Some((node, errors)) = self.before.parse(found)? else { return Ok(None) };
        if found.is_listed && !self.concerns(found, &node) {
            return Ok(None);
        }
        errors.or(())?;
        let evaluate =
            |workspace: &Workspace| self.evaluate(&workspace.load_node(&found.file, &node, Errors::default())?);
        let outcome = match (evaluate(&self.before), evaluate(self.after)) {
            (Ok(before), Ok(after)) => {
                Outcome::Compared { sheet: after.sheet.name().to_owned(), changes: diff::changes(&before, &after) }
            }
            (Err(_), Ok(_)) => Outcome::Mended,
            (Ok(_), Err(error)) => Outcome::Broken(error),
            (Err(_), Err(error)) => return Err(error),
        };
        Ok(Some(FileDiff { file: node.span.source().name().to_owned(), outcome }))
    }

    fn evaluate(&self, Loaded { instance, .. }: &Loaded) -> Result<Snapshot> {
        if self.shown.is_empty() {
            return Snapshot::of_results(instance);
        }
        let select = || Selection::new(instance.sheet(), &self.shown, true).map(Arc::new);
        Snapshot::of_selection(&*self.selections.get(instance.sheet().address(), select)?, instance)
    }

    /// Whether data found in a folder is of a sheet that the change applies to. A sheet with errors counts, so that they show.
    fn concerns(&self, found: &Found, node: &Node) -> bool {
        let (chosen, by_default) = (self.after.options.sheet.as_ref(), self.is_of_whole_project);
        if node.name.is_none() && chosen.is_none() && Directive::Extends.is_in(node) {
            let loaded = self.before.load_node(&found.file, node, Errors::default());
            return loaded.ok().is_none_or(|loaded| self.applies_to(loaded.instance.sheet()));
        }
        let Some(name) = &node.name else { return chosen.is_some() && !by_default };
        if by_default && chosen.is_some_and(|chosen| wording::folded(chosen) != wording::folded(name.text())) {
            return false;
        }
        match self.before.compiled(&self.before.root_of(&found.file), name).and_then(|compiled| compiled.sheet.clone())
        {
            Ok(_) if chosen.is_some() => true,
            Ok(sheet) => self.applies_to(&sheet),
            Err(error) => !by_default || error.diagnostics().iter().any(|error| error.kind() != Code::UnknownSheet),
        }
    }

    fn applies_to(&self, sheet: &Sheet) -> bool {
        let mut with_held = [sheet].into_iter().chain(&sheet.identity().held);
        let is_extended = with_held.any(|sheet| self.targets.iter().any(|target| sheet.is_or_extends(target)));
        is_extended || (self.targets.is_empty() && self.has_inputs_set(sheet))
    }

    fn has_inputs_set(&self, sheet: &Sheet) -> bool {
        self.inputs_set().all(|input| sheet.program().inputs.find_as_typed(input).is_some())
    }

    fn inputs_set(&self) -> impl Iterator<Item = &str> {
        self.after
            .options
            .settings
            .iter()
            .filter_map(|setting| setting.split(['=', '+', '.', '[']).next())
            .map(str::trim)
    }

    /// A misspelt input rules every sheet out, and is better told as what it is.
    fn nothing_to_compare(&self) -> Error {
        let mut sheets = self.before.sheets_so_far();
        let is_near = |sheet: &Sheet| self.inputs_set().any(|input| wording::closest(input, sheet.inputs()).is_some());
        sheets.sort_by_cached_key(|sheet| (!is_near(sheet), sheet.name().to_owned()));
        let mut lacking = sheets.iter().filter(|sheet| self.targets.is_empty() && !self.has_inputs_set(sheet));
        let misspelt = lacking.find_map(|sheet| self.after.apply_settings(sheet.blank_instance()).err());
        misspelt.unwrap_or_else(|| {
            Diagnostic::new(Code::MissingFile, "there is no data here that the change applies to")
                .help("name data files of the sheet that it changes")
                .into()
        })
    }
}
