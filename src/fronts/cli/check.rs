//! `rulec check`: compiles the rules and evaluates the data, reporting every error.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::find::{self, Found};
use super::watch::Watch;
use super::workspace::{Options, Workspace};
use super::{output, parallel, report};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::project::{Analysis, Catalogue, Project};
use crate::language::source::Source;
use crate::language::syntax;
use crate::tools::render;

const EXAMPLES: &str = "\
Examples:
  rulec check
  rulec check --watch
  rulec check rules/srd.rules my_monsters/";

/// Compile the rules and validate the data, reporting every error
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Rules files, data files or folders [default: the project's rules/ and data/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    watch: Watch,
    #[command(flatten)]
    options: Options,
}

struct Checker {
    workspace: Workspace,
    project: Project,
    errors: Errors,
    /// The files that a checked sheet is built from.
    sources: HashSet<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    arguments.watch.run(&arguments.options.project, &arguments.paths, None, || run_once(arguments))
}

fn run_once(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::new(&arguments.options, arguments.paths.first().map(PathBuf::as_path))?;
    let mut checker =
        Checker { project: workspace.project(), workspace, errors: Errors::default(), sources: HashSet::new() };
    if arguments.paths.is_empty() && checker.project.files().is_built_in() {
        report::note("there is no `rules/` here, so the built-in project is checked");
    }
    let (rules, data) =
        (checker.gather(&arguments.paths, "rules", ".rules"), checker.gather(&arguments.paths, "data", ".ron"));
    checker.rules(&rules);
    checker.data(&data)?;
    // The flags are checked too, even if no file has needed them.
    checker.errors.take_new(checker.workspace.extended_sheets());
    if data.is_empty() {
        checker.errors.take(checker.workspace.chosen_sheet());
        checker.errors.take(checker.workspace.refuse_settings());
    }
    checker.errors.or(())?;
    if rules.is_empty() && data.is_empty() {
        return Err(Diagnostic::new(Code::MissingFile, "there is nothing here to check")
            .help("rules end in `.rules`, and data in `.ron`")
            .into());
    }
    output::print(&format!(
        "no errors in {} and {}\n",
        wording::counted(rules.len(), "rules file"),
        wording::counted(data.len(), "data file")
    ))
}

impl Checker {
    /// The files to check of the kind that a project keeps in `folder`.
    fn gather(&mut self, paths: &[PathBuf], folder: &str, extension: &str) -> Vec<Found> {
        let is_of_kind = |path: &&PathBuf| {
            path.is_dir()
                || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("rules")) == (folder == "rules")
        };
        let find = |path: &PathBuf| match Project::open(path) {
            Ok(inner) if path.join("rules").is_dir() => find::under(inner.files(), folder, extension),
            _ => find::files(&self.project, path, folder, extension),
        };
        let found = if paths.is_empty() {
            vec![find::under(self.project.files(), folder, extension)]
        } else {
            paths.iter().filter(is_of_kind).map(find).collect()
        };
        found.into_iter().filter_map(|found| self.errors.take(found)).flatten().collect()
    }

    fn rules(&mut self, files: &[Found]) {
        let (mut projects, mut parts) = (BTreeMap::new(), BTreeMap::<_, Vec<Source>>::new());
        for Found { file, .. } in files {
            let Some(source) = self.errors.take_new(file.read()) else { continue };
            self.workspace.note_divisions(&source);
            let home = file
                .path()
                .and_then(Path::parent)
                .and_then(find::root_above)
                .filter(|root| Some(&**root) != self.project.files().folder());
            let project = projects.entry(home.clone()).or_insert_with_key(|home| {
                home.as_ref()
                    .and_then(|root| Project::open_for_one_run(root).ok())
                    .unwrap_or_else(|| self.project.clone())
            });
            match syntax::parse_header(&source) {
                Some(header) => self.record(project.analyse_file(&source, &header)),
                None => parts.entry(home).or_default().push(source),
            }
        }
        parts.iter().for_each(|(home, parts)| self.parts(&projects[home], parts));
    }

    /// A file without a header means something only in the sheets that use it.
    fn parts(&mut self, project: &Project, parts: &[Source]) {
        self.sheets_reading(project, parts.iter().map(|part| identity(part.name())).collect());
        for part in parts.iter().filter(|part| !self.sources.contains(&identity(part.name()))) {
            let mut errors = Errors::default();
            syntax::parse_file(part, &mut errors);
            if self.errors.take_new(errors.or(())).is_some() {
                report::note(&format!("no sheet uses `{}`, so only its syntax is checked", part.name()));
            }
        }
    }

    /// Checks the sheets that are built from any of `files`, unless those checked so far cover them.
    fn sheets_reading(&mut self, project: &Project, files: HashSet<PathBuf>) {
        let reads_one = |analysis: &Analysis| {
            analysis.identity.sources.iter().any(|source| files.contains(&identity(source.name())))
        };
        for file in if files.is_subset(&self.sources) { Vec::new() } else { Catalogue::new(project.files()).files } {
            let analysis = file.header.as_ref().and_then(|header| project.analyse_file(&file.source, header).ok());
            analysis.filter(reads_one).into_iter().for_each(|analysis| self.record(Ok(analysis)));
        }
    }

    fn record(&mut self, analysis: Result<Analysis>) {
        let sheet = analysis.and_then(|analysis| {
            self.sources.extend(analysis.identity.sources.iter().map(|source| identity(source.name())));
            analysis.into_sheet()
        });
        self.errors.take_new(sheet);
    }

    fn data(&mut self, files: &[Found]) -> Result<()> {
        let place = |found: &Found| found.file.path().map(|path| identity(&path.to_string_lossy()));
        let is_checked =
            |sources: &HashSet<PathBuf>, found: &Found| place(found).is_some_and(|path| sources.contains(&path));
        // Gives back a file that names no sheet. Like a part of the rules, it is checked by the sheets that read it.
        let sort_out = |found: &Found| {
            let listed = Found { listed: found.listed || place(found).is_some(), ..found.clone() };
            let is_table = !is_checked(&self.sources, found) && !validate(&self.workspace, &listed)?;
            Ok(is_table.then(|| found.clone()))
        };
        let mut tables = Vec::new();
        parallel::for_each(files, sort_out, |outcome| {
            tables.extend(self.errors.take_new(outcome).flatten());
            Ok(())
        })?;
        self.sheets_reading(&self.project.clone(), tables.iter().filter_map(place).collect());
        for found in tables.iter().filter(|found| !found.listed && !is_checked(&self.sources, found)) {
            self.errors.take_new(validate(&self.workspace, found));
        }
        Ok(())
    }
}

/// Evaluates a data file, and says whether it was an instance.
fn validate(workspace: &Workspace, found: &Found) -> Result<bool> {
    let Some(loaded) = workspace.load(found)? else { return Ok(false) };
    render::validate(&loaded.instance)?;
    Ok(true)
}

/// One name for a file, however it was reached.
fn identity(name: &str) -> PathBuf {
    Path::new(name).canonicalize().unwrap_or_else(|_| name.into())
}
