//! Finds the files that data names: a parent, a member or a house rule.
//!
//! A file is looked for beside the one that names it, and then as the command line looks. No file finds itself.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::file_system::FileSystem;
use super::look_up::file_name;
use super::{Files, Project, files};
use crate::language::data::Mention;
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileKind {
    Data,
    HouseRule,
}

impl FileKind {
    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Data => "data",
            Self::HouseRule => "rules",
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Data => ".ron",
            Self::HouseRule => ".rules",
        }
    }
}

/// The files in which a file lies, which its paths cannot leave.
#[derive(Clone)]
pub(crate) enum Home {
    Project,
    BuiltIn,
    /// For a file that lies in no project.
    Loose(Arc<Files>),
}

#[derive(Clone)]
pub(crate) struct FilePlace {
    pub(crate) home: Home,
    pub(crate) path: String,
}

/// What lies outside a project. Only a front has it: the library reads nothing there.
pub(crate) struct Outside {
    pub(super) file_system: Arc<dyn FileSystem>,
    pub(super) current_folder: Option<Arc<Files>>,
}

/// The paths under a folder, by file name.
type Index = Arc<HashMap<String, Vec<String>>>;

/// It takes the folders not to change while it lives.
pub(crate) struct FileFinder {
    project: Arc<Project>,
    outside: Option<Arc<Outside>>,
    /// By whether the files are the built-in ones.
    indices: Mutex<HashMap<(bool, FileKind), Index>>,
}

impl FileFinder {
    pub(crate) fn new(project: Arc<Project>, outside: Option<Arc<Outside>>) -> Self {
        Self { project, outside, indices: Mutex::default() }
    }

    pub(crate) fn files<'a>(&'a self, home: &'a Home) -> &'a Files {
        match home {
            Home::Project => self.project.files(),
            Home::BuiltIn => Files::BUILT_IN,
            Home::Loose(files) => files,
        }
    }

    pub(crate) fn find(&self, mention: &Mention, kind: FileKind) -> Result<FilePlace, Diagnostic> {
        let mut name = mention.text.replace('\\', "/");
        if !file_name(&name).contains('.') {
            name += kind.extension();
        }
        let found = self.search(&name, kind, mention.span.source());
        let found = found.and_then(|found| found.ok_or_else(|| self.missing(&name, kind, mention)));
        found.map_err(|error| error.label(&mention.span, "named here"))
    }

    fn search(&self, name: &str, kind: FileKind, from: &Source) -> Result<Option<FilePlace>, Diagnostic> {
        let own = self.place_of(from);
        let own_name = own.as_ref().map(|own| self.files(&own.home).name(&own.path));
        let is_other = |home: &Home, path: &str| own_name.as_deref() != Some(&self.files(home).name(path));
        let at = |home: &Home, path: String| {
            (self.files(home).exists(&path) && is_other(home, &path)).then(|| FilePlace { home: home.clone(), path })
        };
        let beside = match &own {
            Some(own) => at(&own.home, files::join(folder_of(&own.path), name)?),
            None if let Some(typed) = self.typed_file(name, from) => Some(typed),
            None => files::join(kind.folder(), name).map(|_| None)?,
        };
        if beside.is_some() {
            return Ok(beside);
        }
        let loose = match &own {
            Some(own) => Some(own.home.clone()).filter(|home| matches!(home, Home::Loose(_))),
            None => self.current_folder(),
        };
        for home in loose.into_iter().chain([Home::Project, Home::BuiltIn]) {
            let mut paths = [kind.folder(), ""].into_iter().filter_map(|start| files::join(start, name).ok());
            if let Some(found) = paths.find_map(|path| at(&home, path)) {
                return Ok(Some(found));
            }
            let index = self.index(&home, kind)?;
            let namesakes = index.get(name).into_iter().flatten().filter(|path| is_other(&home, path));
            if let Some(path) = shallowest(self.files(&home), name, namesakes.collect())? {
                return Ok(Some(FilePlace { home, path }));
            }
        }
        Ok(None)
    }

    /// A file that is named on a command line is read wherever it is.
    fn typed_file(&self, name: &str, from: &Source) -> Option<FilePlace> {
        if from.name().starts_with("--") { self.place_named(name) } else { None }
    }

    /// `None` for a text that is no file.
    pub(crate) fn place_of(&self, source: &Source) -> Option<FilePlace> {
        if source.is_made_up() { None } else { self.place_named(source.name()) }
    }

    fn place_named(&self, name: &str) -> Option<FilePlace> {
        let path_in = |files: &Files| {
            let in_memory = || {
                let path = name.strip_prefix(&files.name(""))?;
                files::join("", path).ok().filter(|path| files.exists(path))
            };
            files.folder().and_then(|folder| folder.path_of(Path::new(name))).or_else(in_memory)
        };
        let homes = [Home::Project, Home::BuiltIn].into_iter().chain(self.current_folder());
        let mut places = homes.filter_map(|home| Some(FilePlace { path: path_in(self.files(&home))?, home }));
        places.next().or_else(|| {
            let file_system = self.outside.as_ref()?.file_system.clone();
            let folder = Project::open_for_one_run(file_system, Path::new(name).parent()?).ok()?.files;
            Some(FilePlace { path: path_in(&folder)?, home: Home::Loose(Arc::new(folder)) })
        })
    }

    fn current_folder(&self) -> Option<Home> {
        self.outside.as_ref()?.current_folder.clone().map(Home::Loose)
    }

    /// A folder that is no project may be anyone's home folder, so it is not gone through.
    fn index(&self, home: &Home, kind: FileKind) -> Result<Index, Diagnostic> {
        if let Home::Loose(_) = home {
            return Ok(Index::default());
        }
        let mut indices = self.indices.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (matches!(home, Home::BuiltIn), kind);
        if let Some(index) = indices.get(&key) {
            return Ok(index.clone());
        }
        let mut index: HashMap<String, Vec<String>> = HashMap::new();
        for path in self.files(home).list(kind.folder(), true)? {
            index.entry(file_name(&path).to_owned()).or_default().push(path);
        }
        Ok(indices.entry(key).or_insert(Arc::new(index)).clone())
    }

    /// The names of the files that a text could name, sorted.
    pub(crate) fn names(&self, kind: FileKind, from: &Source) -> Vec<String> {
        let mut names = Vec::new();
        if let Some(own) = self.place_of(from) {
            let folder = Some(folder_of(&own.path)).filter(|folder| !folder.is_empty()).unwrap_or(".");
            let beside = self.files(&own.home).list(folder, false).unwrap_or_default();
            names.extend(
                beside.iter().map(|path| file_name(path).to_owned()).filter(|name| name != file_name(&own.path)),
            );
        }
        for home in [Home::Project, Home::BuiltIn] {
            names.extend(self.index(&home, kind).iter().flat_map(|index| index.keys().cloned()));
        }
        names.retain(|name| name.ends_with(kind.extension()));
        names.sort();
        names.dedup();
        names
    }

    fn missing(&self, name: &str, kind: FileKind, mention: &Mention) -> Diagnostic {
        let names = self.names(kind, mention.span.source());
        let others = names.iter().map(String::as_str).filter(|other| *other != name);
        let stems = others.filter_map(|other| other.strip_suffix(kind.extension()));
        let error = Diagnostic::new(Code::MissingFile, format!("there is no file `{name}`"));
        match wording::closest(file_name(name).trim_end_matches(kind.extension()), stems) {
            Some(stem) => {
                let other = format!("{stem}{}", kind.extension());
                error.help(format!("did you mean `{other}`?")).fix(&mention.span, format!("{other:?}"))
            }
            None => error.help(format!(
                "a file is looked for beside the one that names it, and then under `{}/`; it never finds itself",
                kind.folder()
            )),
        }
    }
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn shallowest(files: &Files, name: &str, mut paths: Vec<&String>) -> Result<Option<String>, Diagnostic> {
    let depth = |path: &&String| path.matches('/').count();
    let least = paths.iter().map(depth).min();
    paths.retain(|path| Some(depth(path)) == least);
    if paths.len() > 1 {
        let names = wording::list(paths.iter().map(|path| files.name(path)), "or");
        return Err(
            Diagnostic::new(Code::AmbiguousFile, format!("`{name}` could be {names}")).help("give its folder too")
        );
    }
    Ok(paths.pop().cloned())
}
