//! The sheets of one project, each compiled once for each list of house rules that data switches on.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::load::{Load, Wanted};
use super::named_files::{FileFinder, Outside};
use super::{Analysis, Project};
use crate::language::data::Node;
use crate::language::diagnostic::{Code, Errors, Result};
use crate::language::sheet::{Instance, MemberFinder, ProjectLink, Sheet};
use crate::language::source::Span;

/// A sheet's name, and the names of its data's house rules.
pub(super) type SheetKey = (String, Vec<String>);

pub(crate) struct SheetStore {
    pub(super) project: Arc<Project>,
    outside: Option<Arc<Outside>>,
    /// Present in a run during which the files are taken not to change. Errors are then kept too.
    finder: Option<Arc<FileFinder>>,
    sheets: Mutex<HashMap<SheetKey, Result<Sheet>>>,
    /// Held while a sheet is compiled, so that two threads do not both compile it.
    compiling: Mutex<()>,
    family: Arc<()>,
}

impl SheetStore {
    pub(super) fn new(project: Project) -> Arc<Self> {
        Self::of(Arc::new(project), None, None, Arc::default())
    }

    fn of(
        project: Arc<Project>,
        outside: Option<Arc<Outside>>,
        finder: Option<Arc<FileFinder>>,
        family: Arc<()>,
    ) -> Arc<Self> {
        Arc::new(Self { project, outside, finder, sheets: Mutex::default(), compiling: Mutex::default(), family })
    }

    /// Checks a sheet as far as it can, and keeps only those that it holds.
    pub(crate) fn analyse(self: &Arc<Self>, name: &Span) -> Result<Analysis> {
        Load::new(self.clone(), self.finder()).analyse(name, &[])
    }

    /// Those compiled so far.
    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        locked(&self.sheets).values().flatten().cloned().collect()
    }

    pub(crate) fn finder(&self) -> Arc<FileFinder> {
        let fresh = || Arc::new(FileFinder::new(self.project.clone(), self.outside.clone()));
        self.finder.clone().unwrap_or_else(fresh)
    }

    /// `is_nested` if this thread is compiling a sheet already.
    pub(super) fn get_or_compile(
        &self,
        key: &SheetKey,
        is_nested: bool,
        compile: impl FnOnce() -> Result<Sheet>,
    ) -> Result<Sheet> {
        let kept = || locked(&self.sheets).get(key).cloned();
        if let Some(sheet) = kept() {
            return sheet;
        }
        let _turn = (!is_nested).then(|| locked(&self.compiling));
        let sheet = kept().unwrap_or_else(compile);
        // The error for an unknown sheet points at one file's name for it, and each other file needs its own.
        let is_kept = sheet.as_ref().err().is_none_or(|error| {
            self.finder.is_some() && error.diagnostics().iter().all(|error| error.kind() != Code::UnknownSheet)
        });
        if is_kept { locked(&self.sheets).entry(key.clone()).or_insert(sheet).clone() } else { sheet }
    }

    pub(super) fn link(self: &Arc<Self>) -> Arc<dyn ProjectLink> {
        let own = Self::of(self.project.clone(), self.outside.clone(), None, self.family.clone());
        Arc::new(Link { shared: Arc::downgrade(self), own })
    }

    /// The store that serves a sheet's data.
    pub(super) fn behind(sheet: &Sheet) -> Option<Arc<Self>> {
        let link: &dyn Any = sheet.identity().link.as_deref()?;
        link.downcast_ref().map(Link::store)
    }
}

/// What a workspace asks.
#[cfg(feature = "tools")]
impl SheetStore {
    /// Data that lies outside the project may name the files beside it.
    pub(crate) fn for_one_run(
        project: Arc<Project>,
        file_system: Arc<dyn super::file_system::FileSystem>,
        current_folder: Option<Project>,
    ) -> Arc<Self> {
        let current_folder = current_folder.map(|folder| Arc::new(folder.files));
        let outside = Some(Arc::new(Outside { file_system, current_folder }));
        let finder = FileFinder::new(project.clone(), outside.clone());
        Self::of(project, outside, Some(Arc::new(finder)), Arc::default())
    }

    /// The sheet of this name, with no data's house rules, if it has been compiled.
    pub(crate) fn kept(&self, name: &str) -> Option<Result<Sheet>> {
        locked(&self.sheets).get(&(name.to_owned(), Vec::new())).cloned()
    }

    /// Keeps the sheet that an [analysis](Self::analyse) has given, or else gives the one that is kept already.
    pub(crate) fn keep(&self, name: &str, sheet: Result<Sheet>) -> Result<Sheet> {
        locked(&self.sheets).entry((name.to_owned(), Vec::new())).or_insert(sheet).clone()
    }

    pub(crate) fn analyse_like(self: &Arc<Self>, sheet: &Sheet) -> Result<Analysis> {
        Load::new(self.clone(), self.finder()).analyse_like(sheet)
    }

    /// The sheet that data is for, with its house rules on.
    pub(crate) fn sheet_of(self: &Arc<Self>, node: &Node) -> Result<Sheet> {
        Ok(self.sheet_and_parents(node)?.0)
    }

    /// That sheet, and the files that the data extends, the nearest first.
    pub(crate) fn sheet_and_parents(self: &Arc<Self>, node: &Node) -> Result<(Sheet, Vec<std::rc::Rc<Node>>)> {
        let resolved = Load::new(self.clone(), self.finder()).resolve(node, Wanted::Any)?;
        Ok((resolved.sheet, resolved.parents))
    }

    /// Whether a change to this file's text could change any sheet compiled so far. One with errors might be mended.
    pub(crate) fn depends_on(&self, is_the_file: impl Fn(&str) -> bool) -> bool {
        locked(&self.sheets).values().any(|sheet| match sheet {
            Ok(sheet) => sheet.every_source().iter().any(|source| is_the_file(source.name())),
            Err(_) => true,
        })
    }

    /// The same for a member that is written in place, where its holder expects `held`.
    #[cfg(feature = "ide")]
    pub(crate) fn sheet_of_member(self: &Arc<Self>, node: &Node, held: &Sheet) -> Result<Sheet> {
        Ok(Load::new(self.clone(), self.finder()).resolve(node, Wanted::Member(held))?.sheet)
    }

    /// The sheet of this name, with the data's house rules on.
    #[cfg(feature = "ide")]
    pub(crate) fn sheet_named_for(self: &Arc<Self>, node: &Node, name: &Span) -> Result<Sheet> {
        Ok(Load::new(self.clone(), self.finder()).resolve(node, Wanted::Named(name))?.sheet)
    }

    /// Reads data as the sheet that is `chosen`, or else as the one that it names.
    pub(crate) fn instance(
        self: &Arc<Self>,
        node: &Node,
        chosen: Option<&Span>,
        settings: &[crate::language::sheet::Setting],
        errors: Errors,
    ) -> Result<Instance> {
        let wanted = chosen.map_or(Wanted::Any, Wanted::Named);
        Load::new(self.clone(), self.finder()).instance(node, wanted, settings, errors)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A sheet cannot own the store that it is in, or neither would be freed. So it has another for when that one is gone.
struct Link {
    shared: Weak<SheetStore>,
    own: Arc<SheetStore>,
}

impl Link {
    fn store(&self) -> Arc<SheetStore> {
        self.shared.upgrade().unwrap_or_else(|| self.own.clone())
    }

    fn load(&self) -> Load {
        let store = self.store();
        Load::new(store.clone(), store.finder())
    }
}

impl ProjectLink for Link {
    fn instance(&self, sheet: &Sheet, node: &Node, errors: Errors) -> Result<Instance> {
        self.load().instance(node, Wanted::Sheet(sheet), &[], errors)
    }

    fn member_finder(&self) -> Box<dyn MemberFinder> {
        Box::new(self.load())
    }

    fn family(&self) -> usize {
        Arc::as_ptr(&self.own.family).addr()
    }
}
