//! The editor's buffers and settings, and the workspace that they make.
//!
//! Invariant: the workspace is dropped at each change, so no answer is stale and memory does not grow with edits.
//! A file's path has its folder's links followed, and is also the name of its source.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::document::Document;
use super::protocol::capabilities::Client;
use super::protocol::uri;
use crate::language::diagnostic::{Error, Result};
use crate::language::project::file_system::{Disk, FileSystem};
use crate::tools::ide::Positions;
use crate::workspace::editor::Editing;
use crate::workspace::{Host, Options, Overlay, Workspace};

#[derive(Default)]
pub(super) struct Editor {
    state: State,
    workspace: OnceCell<Result<Workspace>>,
    /// By a source's name.
    pub(super) positions: RefCell<HashMap<String, Rc<Positions>>>,
    pub(super) built_in_copy: OnceCell<Option<tempfile::TempDir>>,
}

/// What the editor has said.
#[derive(Default)]
pub(super) struct State {
    pub(super) client: Client,
    pub(super) settings: Settings,
    /// The editor's folders. The project of the first serves a file that is in none.
    pub(super) folders: Vec<SpeltFolder>,
    /// The projects of the files that have been opened.
    pub(super) projects: Vec<SpeltFolder>,
    pub(super) documents: BTreeMap<PathBuf, Document>,
    /// The data files that have been opened, the latest last.
    opened: Vec<PathBuf>,
}

/// A folder that the editor may reach through a link. It knows the files there only by that path.
#[derive(PartialEq)]
pub(super) struct SpeltFolder {
    pub(super) spelt: PathBuf,
    pub(super) real: PathBuf,
}

impl SpeltFolder {
    pub(super) fn new(spelt: PathBuf) -> Option<Self> {
        Some(Self { real: Disk.real_path(&spelt).ok().filter(|_| spelt.has_root())?, spelt })
    }
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    sample: Option<String>,
    with: Vec<String>,
}

impl Editor {
    pub(super) fn state(&self) -> &State {
        &self.state
    }

    /// Forgets all that was checked, since something is about to change.
    pub(super) fn change(&mut self) -> &mut State {
        self.workspace.take();
        self.positions.get_mut().clear();
        &mut self.state
    }

    pub(super) fn workspace(&self) -> Result<&Workspace, &Error> {
        self.workspace.get_or_init(|| self.state.to_workspace()).as_ref()
    }
}

impl State {
    pub(super) fn open(&mut self, path: &Path, document: Document) {
        let spelt = uri::to_spelt_path(&document.uri);
        let project = spelt.ancestors().find(|folder| folder.join("rules").is_dir());
        if let Some(project) = project.and_then(|project| SpeltFolder::new(project.to_owned()))
            && !self.projects.contains(&project)
        {
            self.projects.push(project);
        }
        if !document.buffer().is_rules {
            self.opened.retain(|earlier| earlier != path);
            self.opened.push(path.to_owned());
        }
        self.documents.insert(path.to_owned(), document);
    }

    fn to_workspace(&self) -> Result<Workspace> {
        let files = Overlay::new(Some(Arc::new(Disk)), PathBuf::new());
        for (path, document) in &self.documents {
            files.insert(path, &document.text);
        }
        let editing = Editing {
            buffers: self.documents.iter().map(|(path, document)| (path.clone(), document.buffer())).collect(),
            folders: self.folders.iter().map(|folder| folder.real.clone()).collect(),
            opened: self.opened.clone(),
            sample: self.settings.sample.clone(),
            house_rules: self.settings.with.clone(),
        };
        let host = Host { files: Arc::new(files), has_current_folder: false, notes: Arc::default() };
        let home = self.folders.first().map(|folder| &*folder.real);
        Workspace::new(host, Options { editing: Some(editing), ..Options::default() }, home)
    }
}
