//! What every command that evaluates shares: the project, its house rules, its compiled sheets, and `--set`.

mod comments;
mod house_rules;
mod overwriting;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::find::{self, File, Found};
use crate::language::data::{self, Node, Shape};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::project::Project;
use crate::language::sheet::{Evaluator, Instance, Sheet, argument};
use crate::language::source::{Source, Span};
use crate::tools::render::{self, Template};

#[derive(clap::Args, Clone, Default)]
pub(super) struct ProjectOptions {
    /// The project's folder [default: the nearest that holds rules/]
    #[arg(long, value_name = "DIR")]
    pub(super) root: Option<PathBuf>,
    /// Switch on a house rule (repeats)
    #[arg(long, value_name = "FILE")]
    pub(super) with: Vec<PathBuf>,
}

#[derive(clap::Args, Clone, Default)]
pub(super) struct Options {
    /// Change an input, as in `--set level=9` or `--set abilities.Dex=9` (repeats)
    #[arg(long, value_name = "PATH=VALUE", value_parser = setting)]
    pub(super) set: Vec<String>,
    /// Use this sheet [default: the one that the data names]
    #[arg(long, value_name = "NAME")]
    pub(super) sheet: Option<String>,
    #[command(flatten)]
    pub(super) project: ProjectOptions,
}

pub(super) fn setting(text: &str) -> Result<String, &'static str> {
    if text.contains('=') { Ok(text.to_owned()) } else { Err("write PATH=VALUE, as in `level=9`") }
}

/// Compiles each sheet once, however many files and threads ask for it.
pub(super) struct Workspace {
    options: Options,
    home: Project,
    house_rules: Vec<(File, Source)>,
    /// The text of each file whose comments have been looked at.
    noted: Arc<Cache<String, ()>>,
    roots: Cache<PathBuf, Option<PathBuf>>,
    sheets: Cache<(Option<PathBuf>, String), Result<Arc<Compiled>>>,
}

/// A sheet, its project, and what `eval` makes for it.
pub(super) struct Compiled {
    pub(super) project: Project,
    pub(super) sheet: Sheet,
    pub(super) evaluator: OnceLock<Result<Evaluator>>,
    template: OnceLock<Result<Option<Template>>>,
}

/// A data file, read and with `--set` applied.
pub(super) struct Loaded {
    pub(super) compiled: Arc<Compiled>,
    pub(super) instance: Instance,
}

struct Cache<K, V>(Mutex<HashMap<K, V>>);

impl<K: Eq + std::hash::Hash, V: Clone> Cache<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(make).clone()
    }

    fn values(&self) -> Vec<V> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).values().cloned().collect()
    }
}

impl Workspace {
    /// Its home is the project of `near`, a command's first file, if that has one; else the current folder's.
    pub(super) fn new(options: &Options, near: Option<&Path>) -> Result<Self> {
        let folder =
            near.filter(|path| path.exists()).and_then(|path| if path.is_dir() { Some(path) } else { path.parent() });
        let root = options
            .project
            .root
            .clone()
            .or_else(|| folder.and_then(find::root_above))
            .or_else(|| find::root_above(Path::new(".")));
        let home = root.map_or_else(|| Ok(Project::built_in()), Project::open_for_one_run)?;
        let house_rule =
            |path: &PathBuf| find::file(&home, path, "rules").and_then(|file| Ok((file.clone(), file.read()?)));
        let house_rules = options.project.with.iter().map(house_rule).collect::<Result<_>>()?;
        Ok(Self {
            options: options.clone(),
            home,
            house_rules,
            noted: Arc::new(Cache(Mutex::default())),
            roots: Cache(Mutex::default()),
            sheets: Cache(Mutex::default()),
        })
    }

    /// The same project, without `--with` and `--set`.
    pub(super) fn unchanged(&self) -> Self {
        Self {
            options: Options { set: Vec::new(), ..self.options.clone() },
            home: self.home.clone(),
            house_rules: Vec::new(),
            noted: self.noted.clone(),
            roots: Cache(Mutex::default()),
            sheets: Cache(Mutex::default()),
        }
    }

    /// The data files that arguments name. A folder gives all that are under it.
    pub(super) fn data_files(&self, arguments: &[PathBuf], errors: &mut Errors) -> Vec<Found> {
        arguments
            .iter()
            .filter_map(|argument| errors.take(find::files(&self.home, argument, "data", ".ron")))
            .flatten()
            .collect()
    }

    /// The one data file that an argument names.
    pub(super) fn load_one(&self, argument: &Path) -> Result<Loaded> {
        let found = Found { file: find::file(&self.home, argument, "data")?, listed: false };
        let loaded = Errors::default().or_some(self.load(&found)?)?;
        self.refuse_idle_house_rules()?;
        Ok(loaded)
    }

    /// `None` for a file in a folder that is no instance, such as a table.
    pub(super) fn load(&self, found: &Found) -> Result<Option<Loaded>> {
        Self::parse(found)?.map(|(node, errors)| self.load_node(&found.file, &node, errors)).transpose()
    }

    /// A file's tree, with the errors that did not stop the parsing.
    pub(super) fn parse(found: &Found) -> Result<Option<(Node, Errors)>> {
        let mut errors = Errors::default();
        let Some(node) = data::parse(&found.file.read()?, &mut errors) else { return errors.or(None) };
        if found.listed && node.name.is_none() && !matches!(node.shape, Shape::Fields(_)) {
            return Ok(None);
        }
        Ok(Some((node, errors)))
    }

    pub(super) fn load_node(&self, file: &File, node: &Node, mut errors: Errors) -> Result<Loaded> {
        let compiled = self.compiled_for(file, &self.sheet_name(node)?)?;
        let instance = compiled.sheet.instance_from_node(node, &mut errors);
        errors.sort();
        Ok(Loaded { instance: self.apply_settings(errors.or_some(instance)?)?, compiled })
    }

    fn sheet_name(&self, node: &Node) -> Result<Span> {
        self.options
            .sheet
            .as_ref()
            .map(|name| argument("--sheet", name))
            .or_else(|| node.name.clone())
            .ok_or_else(|| data::names_no_sheet(node).into())
    }

    pub(super) fn apply_settings(&self, mut instance: Instance) -> Result<Instance> {
        let mut errors = Errors::default();
        for text in &self.options.set {
            let (source, equals) = (Source::new("--set", text), data::path::equals_sign(text).unwrap_or(0));
            errors.take(instance.set_text(&source.span(0..equals), &source.span(equals + 1..text.len())));
        }
        errors.or(instance)
    }

    /// For a run that has no instance, in which `--set` would otherwise do nothing, silently.
    pub(super) fn refuse_settings(&self) -> Result<()> {
        if self.options.set.is_empty() {
            return Ok(());
        }
        Err(Diagnostic::new(Code::NeedsData, "`--set` has no input to change").help("name a data file").into())
    }

    /// A sheet of the home project.
    pub(super) fn sheet(&self, name: &str) -> Result<Arc<Compiled>> {
        self.compiled_for(&File::Stdin, &argument("--sheet", name))
    }

    /// The sheet named by `--sheet`, if any.
    pub(super) fn chosen_sheet(&self) -> Result<Option<Arc<Compiled>>> {
        self.options.sheet.as_ref().map(|name| self.sheet(name)).transpose()
    }

    pub(super) fn compiled_for(&self, file: &File, name: &Span) -> Result<Arc<Compiled>> {
        let folder = file.path().and_then(Path::parent).filter(|_| self.options.project.root.is_none());
        let root = folder
            .and_then(|folder| {
                self.roots
                    .get(folder.to_owned(), || find::root_above(folder).or_else(|| find::root_above(Path::new("."))))
            })
            .filter(|root| Some(&**root) != self.home.files().folder());
        let compile = || {
            let project =
                self.with_house_rules(root.as_ref().map_or_else(|| Ok(self.home.clone()), Project::open_for_one_run)?);
            let sheet = project.sheet_named_at(name)?;
            let rules = sheet.identity().sources.iter().filter(|source| !source.name().ends_with(".ron"));
            rules.for_each(|source| self.note_divisions(source));
            Ok(Arc::new(Compiled { sheet, project, evaluator: OnceLock::new(), template: OnceLock::new() }))
        };
        match self.sheets.get((root.clone(), name.text().to_owned()), compile) {
            // The error that is kept points at the first file to give this name, and each other file needs its own.
            Err(error) if error.diagnostics().iter().any(|error| error.kind() == Code::UnknownSheet) => compile(),
            compiled => compiled,
        }
    }

    /// The sheets compiled so far.
    pub(super) fn compiled(&self) -> Vec<Arc<Compiled>> {
        self.sheets.values().into_iter().flatten().collect()
    }
}

impl Compiled {
    pub(super) fn text_template(&self) -> Result<Option<&Template>> {
        self.template
            .get_or_init(|| render::text_template(&self.project, &self.sheet))
            .as_ref()
            .map(Option::as_ref)
            .map_err(Clone::clone)
    }
}
