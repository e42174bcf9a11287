//! A project's folder in a file system.
//!
//! Invariant: a path is relative to the folder, and gives only what lies inside it, once links are followed.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_system::{Entry, EntryKind, FileSystem, unreadable};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::limits::FILE_BYTES;
use crate::language::source::Source;

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    file_system: Arc<dyn FileSystem>,
    /// As the user named it.
    pub(crate) shown: PathBuf,
    real: PathBuf,
}

impl Folder {
    pub(super) fn open(file_system: Arc<dyn FileSystem>, shown: &Path) -> Result<Self, Diagnostic> {
        match file_system.real_path(shown) {
            Ok(real) if file_system.is_folder(&real) => Ok(Self { file_system, shown: shown.to_owned(), real }),
            _ => Err(Diagnostic::new(Code::MissingFile, format!("there is no folder `{}`", shown.display()))
                .help("name the folder that holds `rules/`")),
        }
    }

    /// The file at `path`, as the user would name it.
    pub(crate) fn shown_path(&self, path: &str) -> PathBuf {
        let (folder, inside) = (self.shown.strip_prefix(".").unwrap_or(&self.shown), self.spelt_on_disk(path));
        // A whole path gets the system's own separators, so that it reads the same as an editor's name for the file.
        if folder.is_absolute() { folder.join(inside.iter().collect::<PathBuf>()) } else { folder.join(inside) }
    }

    pub(super) fn name(&self, path: &str) -> String {
        self.shown_path(path).display().to_string()
    }

    /// The path in this folder of a file that is named from outside it.
    pub(crate) fn path_of(&self, file: &Path) -> Option<String> {
        let file = self.file_system.real_path(file).ok()?;
        let parts: Vec<String> = file.strip_prefix(&self.real).ok()?.iter().map(as_text).collect();
        Some(parts.join("/"))
    }

    pub(super) fn exists(&self, path: &str) -> bool {
        self.file_system.kind(&self.real.join(self.spelt_on_disk(path))).is_some()
    }

    pub(super) fn read(&self, path: &str) -> Result<Source, Diagnostic> {
        self.file_system.read(&self.regular_file(path)?, &self.name(path), FILE_BYTES)
    }

    /// The real path of `path`. Fails unless that is a regular file inside the folder.
    pub(crate) fn regular_file(&self, path: &str) -> Result<PathBuf, Diagnostic> {
        let file = self.follow(path).map_err(|error| unreadable(&self.name(path), &error))?;
        if !file.starts_with(&self.real) {
            return Err(outside(&self.name(path)));
        }
        if self.file_system.kind(&file) != Some(EntryKind::File) {
            let message = format!("`{}` is not a regular file", self.name(path));
            return Err(Diagnostic::new(Code::UnreadableFile, message).help("name a file"));
        }
        Ok(file)
    }

    /// Nothing, if there is no such folder.
    pub(super) fn entries(&self, folder: &str) -> Result<Vec<Entry>, Diagnostic> {
        let entries = match self.follow(folder) {
            Ok(real) if real.starts_with(&self.real) => self.file_system.entries(&real),
            Ok(_) => return Err(outside(&self.name(folder))),
            Err(error) => Err(error),
        };
        match entries {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                Ok(Vec::new())
            }
            entries => entries.map_err(|error| unreadable(&self.name(folder.trim_start_matches("./")), &error)),
        }
    }

    fn follow(&self, path: &str) -> io::Result<PathBuf> {
        self.file_system.real_path(&self.real.join(self.spelt_on_disk(path)))
    }

    /// Undoes [`as_text`].
    fn spelt_on_disk(&self, path: &str) -> PathBuf {
        if !path.contains(char::REPLACEMENT_CHARACTER) {
            return path.into();
        }
        let mut spelt = PathBuf::new();
        for part in path.split('/') {
            let entries = self.file_system.entries(&self.real.join(&spelt)).unwrap_or_default();
            match entries.into_iter().find(|entry| as_text(&entry.name) == part) {
                Some(entry) => spelt.push(entry.name),
                None => spelt.push(part),
            }
        }
        spelt
    }
}

/// A file's name as text. Bytes that are not UTF-8 are written as numbers, so that no two names become one.
pub(super) fn as_text(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        for byte in chunk.invalid() {
            text += &format!("{}{byte:02X}", char::REPLACEMENT_CHARACTER);
        }
    }
    text
}

pub(super) fn outside(path: &str) -> Diagnostic {
    Diagnostic::new(Code::OutsideProject, format!("`{path}` leads outside the project"))
        .help("copy the file into the project")
}
