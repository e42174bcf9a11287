//! A project: `rules/`, `data/` and `expected/`, and the built-in one behind it.

mod allowance;
mod built_in;
mod catalogue;
mod fallback;
mod feeds;
pub(crate) mod file_system;
pub(crate) mod files;
mod folder;
mod holding;
mod load;
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(crate) mod look_up;
mod modules;
pub(crate) mod named_files;
mod sheet_store;

use std::path::Path;
use std::sync::Arc;

pub(crate) use catalogue::Catalogue;
pub(crate) use fallback::IgnoredCopies;
#[cfg(feature = "ide")]
pub(crate) use feeds::matches as matches_glob;
pub(crate) use files::Files;
pub(crate) use sheet_store::SheetStore;

use crate::language::check::{self, Module, Program};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::sheet::{Gathering, Identity, Instance, Sheet};
use crate::language::source::{Source, Span};
use crate::language::syntax::ast::Header;
use file_system::{Disk, FileSystem};
use files::Base;
use folder::Folder;
use load::Load;

/// Rules and their data. The built-in rules serve any sheet that a project does not define.
///
/// A project reads its files each time that it is asked for a sheet, and reads nothing outside itself.
///
/// ```
/// let project = rulec::Project::from_sources([
///     ("rules/sharp.rules", "extends Creature  override pb = base + 1"),
/// ]);
/// let sheet = project.with_house_rule("sharp.rules").sheet("Creature")?;
/// assert!(sheet.outputs().any(|name| name == "pb"));
/// # Ok::<(), rulec::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Project {
    files: Files,
    house_rules: Vec<HouseRule>,
}

#[derive(Clone, Debug)]
enum HouseRule {
    /// Its path under `rules/`.
    Named(String),
    /// A file from outside the project, and its own project if it has one.
    Loose(Source, Option<Files>),
}

/// A sheet as far as it could be checked.
pub(crate) struct Analysis {
    pub(crate) program: Program,
    pub(crate) identity: Identity,
    #[cfg_attr(not(feature = "ide"), allow(dead_code))]
    pub(crate) modules: Vec<Module>,
    pub(crate) errors: Errors,
}

impl Analysis {
    pub(crate) fn into_sheet(self) -> Result<Sheet> {
        Sheet::new(self.errors.or(self.program)?, self.identity)
    }
}

impl Project {
    /// The project in a folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = Folder::open(Arc::new(Disk), folder.as_ref())?;
        Ok(Self::of(Files { base: Base::Folder(folder), ..Files::default() }))
    }

    /// A project of texts in memory, by their paths: `rules/game.rules`, `data/items.ron`.
    pub fn from_sources(sources: impl IntoIterator<Item = (impl AsRef<str>, impl Into<String>)>) -> Self {
        sources
            .into_iter()
            .fold(Self::of(Files::default()), |project, (path, text)| project.with_source(path.as_ref(), text))
    }

    /// The rules, data and expected values that ship with this crate.
    pub fn built_in() -> Self {
        Self::of(Files::BUILT_IN.clone())
    }

    /// For one run over many sheets, in which the files are taken not to change.
    pub(crate) fn open_for_one_run(file_system: Arc<dyn FileSystem>, folder: &Path) -> Result<Self> {
        let base = Base::Folder(Folder::open(file_system, folder)?);
        Ok(Self::of(Files { base, headers: Some(Arc::default()), ..Files::default() }))
    }

    fn of(files: Files) -> Self {
        Self { files, house_rules: Vec::new() }
    }

    /// Adds a file in memory, in place of any at that path.
    #[must_use]
    pub fn with_source(mut self, path: &str, text: impl Into<String>) -> Self {
        let path = files::join("", path).unwrap_or_else(|_| path.to_owned());
        let source = Source::new(self.files.name(&path), text);
        self.files.insert(path, source);
        self
    }

    /// Switches on a house rule, by its path under `rules/`. It applies to the sheet that it extends, and to those that extend that one.
    #[must_use]
    pub fn with_house_rule(mut self, path: &str) -> Self {
        self.house_rules.push(HouseRule::Named(path.to_owned()));
        self
    }

    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn with_loose_house_rule(mut self, source: Source, home: Option<Self>) -> Self {
        self.house_rules.push(HouseRule::Loose(source, home.map(|home| home.files)));
        self
    }

    /// Reads and checks a sheet, reporting every error in its rules and tables.
    pub fn sheet(&self, name: &str) -> Result<Sheet> {
        self.sheet_named_at(&crate::language::sheet::argument("sheet", name))
    }

    /// Reads a file of the project, by its path under `data/`, as an instance of `sheet`.
    pub fn instance(&self, sheet: &Sheet, path: &str) -> Result<Instance> {
        let path = files::join("data", path)?;
        self.instance_from_source(sheet, &self.holder(&path).read(&path)?)
    }

    /// Reads a sheet again, and gives the new one if its files have changed.
    ///
    /// Handles and instances stay with the old sheet: resolve the handles again, and [`adopt`](Sheet::adopt) the instances.
    pub fn reload(&self, sheet: &Sheet) -> Result<Option<Sheet>> {
        let fresh = self.sheet(sheet.name())?;
        let [old, new] = [sheet, &fresh].map(Sheet::identity);
        // An editor may empty a file for a moment as it saves it, and a built-in sheet may have the same name.
        if new.is_built_in && !old.is_built_in {
            let error =
                Diagnostic::new(Code::UnknownSheet, format!("the project no longer has a sheet `{}`", sheet.name()));
            return Err(error.help(format!("start one of its files with `sheet {}`", sheet.name())).into());
        }
        Ok(holding::has_changed(sheet, &fresh)?.then_some(fresh))
    }

    pub(crate) fn sheet_named_at(&self, name: &Span) -> Result<Sheet> {
        self.analyse(name)?.into_sheet()
    }

    /// Checks the sheet that a file defines, or the one that it changes with the file switched on. It may lie anywhere.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn analyse_file(&self, source: &Source, header: &Header) -> Result<Analysis> {
        let name = header.sheet.as_ref().or(header.extends.as_ref()).unwrap_or(&header.span);
        let file = Path::new(source.name());
        let mut path = format!("rules/{}", file.file_name().unwrap_or_default().to_string_lossy());
        // An editor's buffer may have no extension yet, and only `*.rules` are searched for sheets.
        if header.sheet.is_some() && !path.to_ascii_lowercase().ends_with(".rules") {
            path += ".rules";
        }
        let is_ours = self.files.name(&path) == source.name() || self.path_of(file).as_ref() == Some(&path);
        let mut project = self.clone();
        match (&header.sheet, is_ours) {
            (Some(_), true) => {}
            (Some(_), false) => {
                project.files.base = if self.files.is_built_in() { Base::Nothing } else { project.files.base };
                project.files.insert(path, source.clone());
            }
            (None, true) => project = project.with_house_rule(&format!("../{path}")),
            (None, false) => project = project.with_loose_house_rule(source.clone(), None),
        }
        project.analyse(name)
    }

    /// Checks a sheet as far as it can. Fails only if there is no such sheet, or if it is too large to read.
    pub(crate) fn analyse(&self, name: &Span) -> Result<Analysis> {
        SheetStore::new(self.clone()).analyse(name)
    }

    /// `with` are the house rules that some data switches on.
    fn analyse_in(&self, load: &Load, name: &Span, with: &[HouseRule]) -> Result<Analysis> {
        let mut errors = Errors::default();
        let mut allowance = allowance::Allowance::default();
        let mut loaded = modules::load(self, name, with, &mut allowance, &mut errors)?;
        let held = holding::held_sheets(load, &mut loaded, &mut errors);
        let mut feeds = feeds::Feeds::new(&loaded.homes, &mut allowance);
        let mut rows = |feed: &_, errors: &mut _| feeds.rows(feed, errors);
        let mut program = check::check_holder(&loaded.modules, &holding::as_types(&held), &mut rows, &mut errors);
        let mut gathering = Gathering::new(&held, load);
        let data = feeds.fill(&mut program, &mut gathering, &mut errors);
        allowance.verdict()?;
        errors.sort();
        let rules: Vec<Source> = loaded.modules.iter().map(|module| module.file.source.clone()).collect();
        let mut identity = Identity {
            lineage: loaded.lineage,
            is_built_in: loaded.is_built_in,
            header: loaded.header,
            sources: rules.iter().cloned().chain(data).collect(),
            rules,
            link: Some(load.store.link()),
            ..Identity::default()
        };
        if errors.count() == 0 {
            holding::finish(&mut program, &mut identity, &held, gathering);
        }
        Ok(Analysis { program, identity, modules: loaded.modules, errors })
    }

    /// Whether it has house rules, and no sheet of its own.
    pub(crate) fn only_changes_the_built_in_rules(&self) -> bool {
        let files = Catalogue::new(&self.files).files;
        let has_house_rule = !self.house_rules.is_empty() || files.iter().any(|file| file.house_rule_of().is_some());
        has_house_rule && files.iter().all(|file| file.sheet().is_none())
    }

    /// Its own path for a file that is named from outside it.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn path_of(&self, file: &Path) -> Option<String> {
        self.files.folder()?.path_of(file)
    }

    pub(crate) fn files(&self) -> &Files {
        &self.files
    }

    /// Its own files, then the built-in ones.
    pub(crate) fn layers(&self) -> impl Iterator<Item = &Files> {
        [&self.files].into_iter().chain(Some(Files::BUILT_IN).filter(|_| !self.files.is_built_in()))
    }

    /// The first layer that has `path`; failing that, its own files.
    pub(crate) fn holder(&self, path: &str) -> &Files {
        self.layers().find(|files| files.exists(path)).unwrap_or(&self.files)
    }
}
