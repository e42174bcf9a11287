//! The editor's buffers and settings, and what has been checked from them.
//!
//! Invariant: all that is checked is forgotten at each change, so no answer is stale and memory does not grow with edits.
//! A file's path has its folder's links followed, and is also the name of its source.

pub(super) mod data_words;
mod document;
mod locations;
mod model;
pub(super) mod occurrences;
mod sample;
mod subject;

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(super) use document::Document;
pub(super) use locations::is_built_in;
pub(super) use model::Model;
pub(super) use sample::Sample;
pub(super) use subject::{Kind, Subject};

use super::protocol::capabilities::Client;
use super::protocol::positions::Positions;
use crate::language::diagnostic::{Diagnostic, file_too_large};
use crate::language::limits::FILE_BYTES;
use crate::language::project::{Project, files, look_up};
use crate::language::source::Source;
use crate::language::syntax::ast::Header;

#[derive(Default)]
pub(super) struct Workspace {
    editor: Editor,
    memory: Memory,
}

/// What the editor has said.
#[derive(Clone, Default)]
pub(super) struct Editor {
    pub(super) client: Client,
    pub(super) settings: Settings,
    /// The project of the editor's folder, which serves a file that is in none.
    pub(super) home: Root,
    pub(super) documents: BTreeMap<PathBuf, Document>,
    /// The data files that have been opened, the latest last.
    opened: Vec<PathBuf>,
    built_in_copy: Rc<OnceCell<Option<tempfile::TempDir>>>,
}

#[derive(Clone, Default, serde::Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    sample: Option<String>,
    with: Vec<String>,
}

/// A project's folder; `None` for the built-in project.
pub(super) type Root = Option<PathBuf>;

#[derive(Default)]
struct Memory {
    projects: Memo<Root, Rc<Project>>,
    headers: Memo<Root, Rc<[(Source, Header)]>>,
    /// By a sheet's name, or a house rule's file.
    models: Memo<(Root, String), Rc<Model>>,
    positions: Memo<String, Rc<Positions>>,
}

struct Memo<K, V>(RefCell<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// An error is not kept, since it points at whoever asked.
    fn try_get<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let known = self.0.borrow().get(&key).cloned();
        known.map_or_else(|| make().inspect(|value| _ = self.0.borrow_mut().insert(key, value.clone())), Ok)
    }

    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let Ok(value) = self.try_get(key, || Ok::<V, std::convert::Infallible>(make()));
        value
    }
}

impl Editor {
    pub(super) fn open(&mut self, path: PathBuf, document: Document) {
        if !document.is_rules {
            self.opened.retain(|earlier| *earlier != path);
            self.opened.push(path.clone());
        }
        self.documents.insert(path, document);
    }
}

impl Workspace {
    pub(super) fn editor(&self) -> &Editor {
        &self.editor
    }

    /// Forgets all that was checked, since something is about to change.
    pub(super) fn change(&mut self) -> &mut Editor {
        self.memory = Memory::default();
        &mut self.editor
    }

    /// The workspace as it would be with other text in an open file.
    pub(super) fn with_text(&self, path: &Path, text: String) -> Self {
        let mut editor = self.editor.clone();
        editor.documents.entry(path.to_owned()).and_modify(|document| document.set_text(text));
        Self { editor, memory: Memory::default() }
    }

    /// A file's buffer if it is open, and else what is saved.
    fn read(&self, path: &Path) -> Result<Source, Diagnostic> {
        match self.editor.documents.get(path) {
            Some(Document { source, .. }) if source.text().len() > FILE_BYTES => {
                Err(file_too_large(source.name(), FILE_BYTES))
            }
            Some(document) => Ok(document.source.clone()),
            None if path.is_file() => files::read_file(path, &path.to_string_lossy(), FILE_BYTES),
            None => Err(files::unreadable(&path.to_string_lossy(), &std::io::ErrorKind::NotFound.into())),
        }
    }

    pub(super) fn root_of(&self, path: &Path) -> Root {
        let own = path.parent().filter(|folder| folder.is_absolute()).and_then(look_up::root_above);
        own.map(Path::to_owned).or_else(|| self.editor.home.clone())
    }

    /// A project, with the open buffers in place of its files and the settings' house rules on.
    fn project(&self, root: &Root) -> Rc<Project> {
        self.memory.projects.get(root.clone(), || {
            let mut project = root.as_ref().and_then(|root| Project::open(root).ok()).unwrap_or_else(Project::built_in);
            for (path, document) in &self.editor.documents {
                if let Some(inside) = root.as_ref().and_then(|root| path.strip_prefix(root).ok()) {
                    project = project.with_source(&inside.to_string_lossy(), document.source.text());
                }
            }
            Rc::new(self.editor.settings.with.iter().fold(project, |project, path| project.with_house_rule(path)))
        })
    }

    /// The open files, and the rules and data of their projects and of the editor's.
    pub(super) fn files(&self) -> BTreeSet<PathBuf> {
        let open = self.editor.documents.keys();
        let roots: BTreeSet<Root> =
            open.clone().map(|path| self.root_of(path)).chain([self.editor.home.clone()]).collect();
        let mut paths: BTreeSet<PathBuf> = open.cloned().collect();
        for root in roots.iter().filter(|root| root.is_some()) {
            let project = self.project(root);
            for (folder, extension) in [("rules", "rules"), ("data", "ron")] {
                let listed = project.files().list(folder, true).into_iter();
                let listed = listed.filter(|path| has_extension(Path::new(path), extension));
                let inside = listed.filter(|path| project.files().vouch(path).is_ok());
                paths.extend(inside.map(|path| PathBuf::from(project.files().name(&path))));
            }
        }
        paths
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}
