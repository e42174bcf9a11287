//! `rulec check`: compiles the rules and evaluates the data, reporting every error.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::find::{self, Found};
use super::watch::Watch;
use super::workspace::{Loaded, Options, Workspace};
use super::{output, parallel, report};
use crate::diagnostic::{Diagnostic, Errors, Result, wording};
use crate::limits::REPORTED_ERRORS;
use crate::project::{Analysis, Catalogue, Project};
use crate::source::Source;
use crate::syntax;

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
    checker.errors.or(())?;
    if rules.is_empty() && data.is_empty() {
        return Err(Diagnostic::new("missing_file", "there is nothing here to check")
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
        let mut parts = Vec::new();
        for Found { file, .. } in files {
            let Some(source) = self.errors.take_new(file.read()) else { continue };
            for comment in syntax::comments_like_division(&source).take(REPORTED_ERRORS) {
                let text = comment.text().trim_end();
                report::note(&format!(
                    "{comment}: `{text}` is a comment; to divide and round down, write `floor(a / b)`"
                ));
            }
            let home = file
                .path()
                .and_then(Path::parent)
                .and_then(find::root_above)
                .filter(|root| Some(&**root) != self.project.files().folder());
            let project = home.and_then(|root| Project::open(root).ok()).unwrap_or_else(|| self.project.clone());
            match syntax::parse_header(&source) {
                Some(header) => self.record(project.analyse_file(&source, &header)),
                None => parts.push((project, source)),
            }
        }
        parts.iter().for_each(|(project, source)| self.part(project, source));
    }

    /// A file without a header means something only in the sheets that use it.
    fn part(&mut self, project: &Project, part: &Source) {
        let name = identity(part.name());
        for file in if self.sources.contains(&name) { Vec::new() } else { Catalogue::new(project.files()).files } {
            let analysis = file.header.as_ref().and_then(|header| project.analyse_file(&file.source, header).ok());
            analysis
                .filter(|analysis| analysis.identity.sources.iter().any(|source| identity(source.name()) == name))
                .into_iter()
                .for_each(|analysis| self.record(Ok(analysis)));
        }
        if !self.sources.contains(&name) {
            let mut errors = Errors::default();
            syntax::parse_file(part, &mut errors);
            if self.errors.take_new(errors.or(())).is_some() {
                report::note(&format!("no sheet uses `{}`, so only its syntax is checked", part.name()));
            }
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
        let validate = |found: &Found| {
            let is_table =
                found.file.path().is_some_and(|path| self.sources.contains(&identity(&path.to_string_lossy())));
            let loaded = if is_table { None } else { self.workspace.load(found)? };
            let Some(Loaded { compiled, instance }) = loaded else { return Ok(()) };
            crate::render::check_prose(&instance, &compiled.sheet.evaluator_of_all().evaluate(&instance)?)
        };
        parallel::for_each(files, validate, |outcome| {
            self.errors.take_new(outcome);
            Ok(())
        })
    }
}

/// One name for a file, however it was reached.
fn identity(name: &str) -> PathBuf {
    Path::new(name).canonicalize().unwrap_or_else(|_| name.into())
}
