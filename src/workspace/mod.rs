//! A project with its house rules, settings and caches. It finds a file's sheet, loads the file, and runs a tool on it.
//!
//! Invariant: it prints nothing, and has no clock or thread. Reports and notes are data, which a front draws. Work on many
//! files or rows hands over each piece as it is made, so that memory stays flat.

mod cache;
mod calculate;
mod check;
mod contents;
mod dice;
pub(crate) mod diff;
pub(crate) mod diff_files;
#[cfg(feature = "ide")]
pub(crate) mod editor;
pub(crate) mod evaluate;
mod find;
#[cfg(feature = "cli")]
mod format_files;
#[cfg(feature = "cli")]
mod graph;
mod house_rule_fields;
mod house_rules;
mod load;
mod lock;
mod notes;
mod overlay;
mod public;
mod rewrite;
mod runner;
mod sheets;
#[cfg(feature = "statblocks")]
mod statblocks;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "cli")]
pub(crate) use format_files::Formatted;
pub(crate) use notes::{Note, Notes};
pub(crate) use overlay::Overlay;
pub use public::Report;
pub(crate) use runner::Runner;

use crate::language::diagnostic::Result;
use crate::language::project::file_system::FileSystem;
use crate::language::project::{Project, SheetStore};
use crate::tools::render::Template;
use cache::Cache;
use house_rules::HouseRule;
use sheets::Compiled;

/// A project with every tool of the `rulec` command, for a program to call. It needs the feature `tools`.
///
/// Files are named as on the command line: by a path from the project's folder, or by a bare name that is looked for
/// under `data/`. Each sheet is compiled once, so open the folder again to see a later edit to its rules.
///
/// ```
/// let workspace = rulec::Workspace::from_sources([
///     ("rules/hero.rules", "sheet Hero  input level: Int  output hp = 8 + 5 * (level - 1)"),
///     ("data/ann.ron", "Hero(level: 3)"),
/// ])?;
/// assert_eq!(workspace.eval("ann.ron")?.to_string(), "level  3\nhp     18\n");
/// assert_eq!(workspace.with_setting("level=4")?.calc("hp", Some("ann.ron"))?.to_string(), "23\n");
/// # Ok::<(), rulec::Error>(())
/// ```
pub struct Workspace {
    host: Host,
    options: Options,
    /// The project for a file that is in none, and for a request that names no file.
    home_root: Root,
    home: Project,
    house_rules: Vec<HouseRule>,
    /// By a folder that holds a file.
    roots: Cache<PathBuf, Root>,
    projects: Cache<Root, Result<Arc<Project>>>,
    stores: Cache<Root, Result<Arc<SheetStore>>>,
    /// The addresses of the sheets whose notes have been given.
    noted: Cache<usize, ()>,
    /// By the name that was asked for.
    templates: Cache<PathBuf, Result<Arc<Template>>>,
    /// By a sheet's name, or by a house rule's file.
    sheets: Cache<(Root, String), Result<Arc<Compiled>>>,
}

/// A project's folder; `None` for the built-in project.
pub(crate) type Root = Option<PathBuf>;

/// What a front provides.
#[derive(Clone)]
pub(crate) struct Host {
    pub(crate) files: Arc<Overlay>,
    /// Whether relative paths mean anything. They do not in an editor, whose paths are all whole.
    pub(crate) has_current_folder: bool,
    pub(crate) notes: Arc<Notes>,
}

/// What the user has chosen.
#[derive(Clone, Default)]
pub(crate) struct Options {
    /// The project of every file, wherever the file lies.
    pub(crate) root: Root,
    /// Found as any file is.
    pub(crate) house_rules: Vec<PathBuf>,
    /// Whether a house rule may be for none of the sheets used.
    pub(crate) allows_idle_house_rules: bool,
    /// Each `path=value`.
    pub(crate) settings: Vec<String>,
    /// Used in place of the sheet that the data names.
    pub(crate) sheet: Option<String>,
    #[cfg(feature = "ide")]
    pub(crate) editing: Option<editor::Editing>,
}

impl Workspace {
    /// Its home is the project of `near`, a request's first file, if that has one; else the current folder's.
    pub(crate) fn new(host: Host, options: Options, near: Option<&Path>) -> Result<Self> {
        let folder = match near {
            Some(path) if host.files.is_folder(path) => Some(path),
            Some(path) if host.files.kind(path).is_some() => path.parent(),
            _ => None,
        };
        let home_root =
            options.root.clone().or_else(|| host.root_above(folder?)).or_else(|| host.root_above(Path::new(".")));
        Self::at(home_root, host, options)
    }

    pub(crate) fn at(home_root: Root, host: Host, options: Options) -> Result<Self> {
        let home = host.project(&home_root)?;
        let house_rules = options.house_rules.iter().map(|path| host.house_rule(&home, path)).collect::<Result<_>>()?;
        Ok(Self {
            host,
            options,
            home_root,
            home,
            house_rules,
            roots: Cache::default(),
            projects: Cache::default(),
            stores: Cache::default(),
            noted: Cache::default(),
            templates: Cache::default(),
            sheets: Cache::default(),
        })
    }

    /// The same project with other choices, and nothing compiled yet.
    fn with_options(&self, change: impl FnOnce(&mut Options)) -> Result<Self> {
        let mut options = self.options.clone();
        change(&mut options);
        // Each has texts of its own, since `set_source` changes them in place.
        let host = Host { files: Arc::new(Overlay::clone(&self.host.files)), ..self.host.clone() };
        Self::at(self.home_root.clone(), host, options)
    }

    /// Whether all that has been compiled would come out the same with another text in this file.
    ///
    /// A new file never passes: a `*` in the rules may match it, and it may hide another of its name.
    fn is_compiled_without(&self, file: &Path) -> bool {
        let files = &self.host.files;
        let Ok(real) = files.real_path(file) else { return false };
        let is_the_file = |name: &str| files.real_path(name.as_ref()).is_ok_and(|other| other == real);
        // These have no entry in a store: an editor's view of one rules file, and whatever failed before it had a sheet.
        let has_read_it = |compiled: &Result<Arc<Compiled>>| match compiled.as_ref().map(|compiled| &compiled.sheet) {
            Ok(Ok(sheet)) => sheet.every_source().iter().any(|source| is_the_file(source.name())),
            _ => true,
        };
        file.extension().is_some_and(|extension| extension == "ron")
            && !self.sheets.values().iter().any(has_read_it)
            && !self.stores.values().iter().flatten().any(|store| store.depends_on(is_the_file))
    }

    fn note(&self, text: impl Into<String>) {
        self.host.notes.add(Note::Remark(text.into()));
    }
}

impl std::fmt::Debug for Workspace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Workspace").field(&self.home_root).finish()
    }
}
