//! Compiles rules and evaluates data, to find every error in them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::find::{Found, Shelf, files_under};
use super::{Root, Runner, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::project::file_system::FileSystem;
use crate::language::project::{Analysis, Catalogue, Project};
use crate::language::source::Source;
use crate::language::syntax;
use crate::language::syntax::ast::{Header, Item};
use crate::tools::render;

/// What was checked, and found to have no error.
#[derive(serde::Serialize)]
pub(crate) struct Checked {
    rules_files: usize,
    data_files: usize,
    tests: usize,
}

impl Checked {
    pub(crate) fn text(&self) -> String {
        let rules = wording::counted(self.rules_files, "rules file");
        let tests = match self.tests {
            0 => String::new(),
            count => format!("; {} passed", wording::counted(count, "test")),
        };
        format!("no errors in {rules} and {}{tests}\n", wording::counted(self.data_files, "data file"))
    }
}

struct Checker<'a> {
    workspace: &'a Workspace,
    project: Arc<Project>,
    errors: Errors,
    /// The real paths of the files that a checked sheet is built from.
    covered: HashSet<PathBuf>,
    /// The file and the byte of each test that has been run.
    tests: HashSet<(String, usize)>,
}

/// The rules files to check in one project.
#[derive(Default)]
struct RulesFiles {
    with_header: Vec<(Source, Header)>,
    /// These mean something only in the sheets that use them.
    parts: Vec<Source>,
}

enum DataFile {
    /// With its warnings.
    Checked(Vec<Diagnostic>),
    /// It names no sheet, and no sheet so far has read it.
    Table(Found),
}

impl Workspace {
    /// Checks files and folders; with none, the home project's `rules/` and `data/`.
    pub(crate) fn check_files(&self, paths: &[PathBuf], runner: &impl Runner) -> Result<Checked> {
        let project = self.home_project()?;
        if paths.is_empty() && project.files().is_built_in() {
            self.note("there is no `rules/` here, so the built-in project is checked");
        }
        let mut checker = Checker {
            workspace: self,
            project,
            errors: Errors::default(),
            covered: HashSet::new(),
            tests: HashSet::new(),
        };
        let (rules, data) = (checker.gather(paths, Shelf::RULES), checker.gather(paths, Shelf::DATA));
        checker.check_rules(&rules);
        checker.check_data(&data, runner)?;

        // The options are checked too, even if no file has needed them.
        let mut errors = checker.errors;
        errors.take_new(self.extended_sheets());
        if data.is_empty() {
            errors.take(self.chosen_sheet());
            errors.take(self.refuse_settings());
        }
        errors.or(())?;
        if rules.is_empty() && data.is_empty() {
            return Err(Diagnostic::new(Code::MissingFile, "there is nothing here to check")
                .help("rules end in `.rules`, and data in `.ron`")
                .into());
        }
        Ok(Checked { rules_files: rules.len(), data_files: data.len(), tests: checker.tests.len() })
    }

    /// Evaluates a data file, and gives its warnings. `None` if it is no instance.
    pub(super) fn validate(&self, found: &Found) -> Result<Option<Vec<Diagnostic>>> {
        let Some(loaded) = self.load(found)? else { return Ok(None) };
        render::validate(&loaded.instance)?;
        Ok(Some(loaded.instance.warnings()))
    }

    /// One name for a file, however it was reached.
    fn real_path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.host.files.real_path(name.as_ref()).unwrap_or_else(|_| name.as_ref().to_owned())
    }
}

impl Checker<'_> {
    /// The files of one kind that `paths` name.
    fn gather(&mut self, paths: &[PathBuf], shelf: Shelf) -> Vec<Found> {
        let of_project = |project: &Project| files_under(project.files(), shelf.folder, shelf.extension);
        if paths.is_empty() {
            return self.errors.take_new(of_project(&self.project)).unwrap_or_default();
        }
        let (host, mut all) = (&self.workspace.host, Vec::new());
        for path in paths {
            let found = if host.files.is_folder(&path.join("rules")) {
                host.open_folder(path).and_then(|inner| of_project(&inner))
            } else if host.files.is_folder(path) || Shelf::of(path) == shelf {
                host.find_files(&self.project, path, shelf)
            } else {
                continue;
            };
            all.extend(self.errors.take_new(found).unwrap_or_default());
        }
        all
    }

    fn check_rules(&mut self, files: &[Found]) {
        let workspace = self.workspace;
        let mut by_project = BTreeMap::<Root, RulesFiles>::new();
        for Found { file, .. } in files {
            let Some(source) = self.errors.take_new(workspace.host.read(file).map_err(Into::into)) else { continue };
            workspace.note_divisions(&source);
            let root = file.path().and_then(Path::parent).and_then(|folder| workspace.host.root_above(folder));
            let of_project = by_project.entry(root).or_default();
            match syntax::parse_header(&source) {
                Some(header) => of_project.with_header.push((source, header)),
                None => of_project.parts.push(source),
            }
        }
        for (root, files) in by_project {
            let other = root.filter(|root| Some(root) != workspace.home_root.as_ref());
            let other = other.and_then(|root| workspace.host.open_folder(&root).ok());
            let project = other.map_or_else(|| self.project.clone(), Arc::new);
            self.check_sheets_and_house_rules(&project, &files.with_header);
            self.check_parts(&project, &files.parts);
        }
    }

    /// A house rule is checked along with any that uses it. Checking each alone would take a chain's length squared.
    /// Only one with tests is also checked alone, as they are not run under another's overrides.
    fn check_sheets_and_house_rules(&mut self, project: &Project, files: &[(Source, Header)]) {
        let (mut used, mut tested) = (HashSet::new(), HashSet::new());
        for (source, _) in files.iter().filter(|(_, header)| header.sheet.is_none()) {
            for declaration in syntax::parse_file(source, &mut Errors::default()).declarations {
                match declaration.item {
                    Item::Use { path } => {
                        used.insert(self.workspace.real_path(project.files().name(&format!("rules/{}", path.text()))));
                    }
                    Item::Test { .. } => _ = tested.insert(source.name()),
                    _ => {}
                }
            }
        }
        let (built_on, outermost): (Vec<_>, Vec<_>) =
            files.iter().partition(|(source, _)| used.contains(&self.workspace.real_path(source.name())));
        for (source, header) in outermost {
            self.record(project, project.analyse_file(source, header));
        }
        for (source, header) in built_on {
            if !self.is_covered(source.name()) || tested.contains(source.name()) {
                self.record(project, project.analyse_file(source, header));
            }
        }
    }

    fn check_parts(&mut self, project: &Project, parts: &[Source]) {
        self.check_sheets_reading(project, parts.iter().map(|part| self.workspace.real_path(part.name())).collect());
        for part in parts {
            if self.is_covered(part.name()) {
                continue;
            }
            let mut errors = Errors::default();
            syntax::parse_file(part, &mut errors);
            if self.errors.take_new(errors.or(())).is_some() {
                self.workspace.note(format!("no sheet uses `{}`, so only its syntax is checked", part.name()));
            }
        }
    }

    /// Checks the sheets that are built from any of `files`, unless those checked so far cover them.
    fn check_sheets_reading(&mut self, project: &Project, files: HashSet<PathBuf>) {
        if files.is_subset(&self.covered) {
            return;
        }
        for file in Catalogue::new(project.files()).files {
            let Some(header) = &file.header else { continue };
            // A sheet's tests are not run by what extends it.
            if header.sheet.is_none() && self.is_covered(file.source.name()) {
                continue;
            }
            let Ok(analysis) = project.analyse_file(&file.source, header) else { continue };
            if analysis.identity.sources.iter().any(|source| files.contains(&self.workspace.real_path(source.name()))) {
                self.record(project, Ok(analysis));
            }
        }
    }

    fn record(&mut self, project: &Project, analysis: Result<Analysis>) {
        let Some(analysis) = self.errors.take_new(analysis) else { return };
        self.covered.extend(analysis.identity.sources.iter().map(|source| self.workspace.real_path(source.name())));
        if let Some(sheet) = self.errors.take_new(analysis.into_sheet()) {
            self.workspace.note_on_sheet(project, &sheet);
            self.errors.take_new(sheet.run_tests());
            let tests = sheet.program().tests.iter().map(|&test| &sheet.program()[test].name);
            self.tests.extend(tests.map(|test| (test.source().name().to_owned(), test.range().start)));
        }
    }

    fn is_covered(&self, file: impl AsRef<Path>) -> bool {
        self.covered.contains(&self.workspace.real_path(file))
    }

    /// A file that names no sheet may be a table. Like a part of the rules, it is checked by the sheets that read it.
    fn check_data(&mut self, files: &[Found], runner: &impl Runner) -> Result<()> {
        let workspace = self.workspace;
        let (mut tables, mut errors) = (Vec::new(), std::mem::take(&mut self.errors));
        let sort_out = |found: &Found| -> Result<DataFile> {
            if found.file.path().is_some_and(|path| self.is_covered(path)) {
                return Ok(DataFile::Checked(Vec::new()));
            }
            let may_be_table = found.is_listed || found.file.path().is_some();
            let warnings = workspace.validate(&Found { file: found.file.clone(), is_listed: may_be_table })?;
            Ok(warnings.map_or_else(|| DataFile::Table(found.clone()), DataFile::Checked))
        };
        runner.for_each(files, sort_out, |outcome| {
            match errors.take_new(outcome) {
                Some(DataFile::Checked(warnings)) => workspace.note_warnings(&warnings),
                Some(DataFile::Table(table)) => tables.push(table),
                None => {}
            }
            Ok(())
        })?;
        self.errors = errors;

        let paths = tables.iter().filter_map(|table| table.file.path()).map(|path| workspace.real_path(path)).collect();
        self.check_sheets_reading(&self.project.clone(), paths);
        for table in &tables {
            match table.file.path() {
                Some(path) if self.is_covered(path) => {}
                _ if !table.is_listed => {
                    workspace
                        .note_warnings(&self.errors.take_new(workspace.validate(table)).flatten().unwrap_or_default());
                }
                // After an error, a sheet may not have got as far as its tables.
                Some(path) if self.errors.count() == 0 => {
                    workspace.note(format!("no rule reads `{}`, so only its syntax is checked", path.display()));
                }
                _ => {}
            }
        }
        Ok(())
    }
}
