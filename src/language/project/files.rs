//! Where a project's files are: in a folder, in memory, or in this binary. Paths are relative to the project.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::built_in;
use super::catalogue::Headers;
use super::file_system::Entry;
use super::folder::{Folder, as_text, outside};
use crate::language::diagnostic::{Code, Diagnostic, file_too_large};
use crate::language::limits::FILE_BYTES;
use crate::language::source::{BUILT_IN, Source};

#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    pub(super) base: Base,
    /// Read in place of the base's files.
    pub(super) memory: BTreeMap<String, Source>,
    /// If present, `rules/` is gone through once, and not for each sheet.
    pub(super) headers: Option<Arc<OnceLock<Headers>>>,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Base {
    #[default]
    Nothing,
    Folder(Folder),
    BuiltIn,
}

impl Files {
    pub(crate) const BUILT_IN: &'static Self = &Self { base: Base::BuiltIn, memory: BTreeMap::new(), headers: None };

    /// All that a project holds.
    #[cfg(feature = "cli")]
    pub(crate) const FOLDERS: [&'static str; 3] = ["rules", "data", "expected"];

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(self.base, Base::BuiltIn)
    }

    pub(super) fn insert(&mut self, path: String, source: Source) {
        self.memory.insert(path, source);
        self.headers = None;
    }

    pub(crate) fn folder(&self) -> Option<&Folder> {
        if let Base::Folder(folder) = &self.base { Some(folder) } else { None }
    }

    /// How messages name the file at `path`.
    pub(crate) fn name(&self, path: &str) -> String {
        match &self.base {
            Base::Nothing => path.to_owned(),
            Base::Folder(folder) => folder.name(path),
            Base::BuiltIn => format!("{BUILT_IN}{path}"),
        }
    }

    /// The path in the built-in project of a text that was read from there.
    pub(crate) fn built_in_path(source: &Source) -> Option<&str> {
        source.name().strip_prefix(BUILT_IN)
    }

    pub(crate) fn exists(&self, path: &str) -> bool {
        self.memory.contains_key(path)
            || match &self.base {
                Base::Nothing => false,
                Base::Folder(folder) => folder.exists(path),
                Base::BuiltIn => built_in::folder(path).is_some() || built_in::file(path).is_some(),
            }
    }

    pub(crate) fn read(&self, path: &str) -> Result<Source, Diagnostic> {
        let name = self.name(path);
        let missing = || Diagnostic::new(Code::MissingFile, format!("there is no file `{name}`"));
        match (self.memory.get(path), &self.base) {
            (Some(source), _) if source.text().len() > FILE_BYTES => Err(file_too_large(&name, FILE_BYTES)),
            (Some(source), _) => Ok(source.clone()),
            (None, Base::Nothing) => Err(missing()),
            (None, Base::BuiltIn) => Ok(Source::new(&name, built_in::file(path).ok_or_else(missing)?)),
            (None, Base::Folder(folder)) => folder.read(path),
        }
    }

    /// The paths of the files in a folder, sorted; if `deep`, those in its folders too. Hidden ones are passed over.
    pub(crate) fn list(&self, folder: &str, deep: bool) -> Result<Vec<String>, Diagnostic> {
        let prefix = format!("{folder}/");
        let is_listed = |path: &&String| path.strip_prefix(&prefix).is_some_and(|rest| deep || !rest.contains('/'));
        let mut paths: Vec<String> = self.memory.keys().filter(is_listed).cloned().collect();
        let mut waiting = vec![folder.to_owned()];
        while let Some(folder) = waiting.pop() {
            for entry in self.entries(&folder)? {
                let name = as_text(&entry.name);
                if name.starts_with('.') {
                    continue;
                }
                if !entry.is_folder {
                    paths.push(format!("{folder}/{name}"));
                } else if deep {
                    waiting.push(format!("{folder}/{name}"));
                }
            }
        }
        paths.sort();
        paths.dedup();
        Ok(paths)
    }

    /// As [`list`](Self::list), but only those that end in `extension`, in any letter case.
    pub(crate) fn list_ending(&self, folder: &str, deep: bool, extension: &str) -> Result<Vec<String>, Diagnostic> {
        let mut paths = self.list(folder, deep)?;
        paths.retain(|path| path.to_ascii_lowercase().ends_with(extension));
        Ok(paths)
    }

    fn entries(&self, path: &str) -> Result<Vec<Entry>, Diagnostic> {
        match &self.base {
            Base::Nothing => Ok(Vec::new()),
            Base::Folder(folder) => folder.entries(path),
            Base::BuiltIn => {
                let entry = |entry: &include_dir::DirEntry<'_>| {
                    Some(Entry { name: entry.path().file_name()?.to_owned(), is_folder: entry.as_dir().is_some() })
                };
                Ok(built_in::folder(path).into_iter().flat_map(|folder| folder.entries()).filter_map(entry).collect())
            }
        }
    }
}

/// `path` as seen from the project's `folder`, without its `.` and `..`. Fails if it leaves the project.
pub(crate) fn join(folder: &str, path: &str) -> Result<String, Diagnostic> {
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return Err(outside(path));
    }
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(|| outside(path))?,
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}
