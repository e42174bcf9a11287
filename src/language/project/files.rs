//! Where a project's files are: in a folder, in memory, or in this binary. The only reader of files in the library.
//!
//! Invariant: a path is relative to the project, and gives only a regular file inside it, once links are followed.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use include_dir::{Dir, include_dir};

use super::catalogue::Headers;
use crate::language::diagnostic::{Code, Diagnostic, file_too_large};
use crate::language::limits::FILE_BYTES;
use crate::language::source::Source;

static BUILT_IN: [(&str, Dir<'_>); 3] = [
    ("rules", include_dir!("$CARGO_MANIFEST_DIR/rules")),
    ("data", include_dir!("$CARGO_MANIFEST_DIR/data")),
    ("expected", include_dir!("$CARGO_MANIFEST_DIR/expected")),
];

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
    /// As the user named it, and with its links followed.
    Folder {
        shown: PathBuf,
        real: PathBuf,
    },
    BuiltIn,
}

impl Files {
    pub(crate) const BUILT_IN: &'static Self = &Self { base: Base::BuiltIn, memory: BTreeMap::new(), headers: None };

    /// All that a project holds.
    pub(crate) const FOLDERS: [&'static str; 3] = ["rules", "data", "expected"];

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(self.base, Base::BuiltIn)
    }

    pub(super) fn insert(&mut self, path: String, source: Source) {
        self.memory.insert(path, source);
        self.headers = None;
    }

    /// The folder, as the user named it.
    pub(crate) fn folder(&self) -> Option<&Path> {
        if let Base::Folder { shown, .. } = &self.base { Some(shown) } else { None }
    }

    /// How messages name the file at `path`.
    pub(crate) fn name(&self, path: &str) -> String {
        match &self.base {
            Base::Nothing => path.to_owned(),
            Base::Folder { shown, .. } => shown.strip_prefix(".").unwrap_or(shown).join(path).display().to_string(),
            Base::BuiltIn => format!("{}{path}", crate::language::source::BUILT_IN),
        }
    }

    /// The project's own path for a file on disk.
    pub(crate) fn path_of(&self, file: &Path) -> Option<String> {
        let Base::Folder { real, .. } = &self.base else { return None };
        let file = file.canonicalize().ok()?;
        Some(file.strip_prefix(real).ok()?.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
    }

    pub(crate) fn exists(&self, path: &str) -> bool {
        self.memory.contains_key(path)
            || match &self.base {
                Base::Nothing => false,
                Base::Folder { real, .. } => real.join(path).symlink_metadata().is_ok(),
                Base::BuiltIn => built_in_folder(path).is_some() || built_in_file(path).is_some(),
            }
    }

    pub(crate) fn read(&self, path: &str) -> Result<Source, Diagnostic> {
        let name = self.name(path);
        let missing = || Diagnostic::new(Code::MissingFile, format!("there is no file `{name}`"));
        match (self.memory.get(path), &self.base) {
            (Some(source), _) if source.text().len() > FILE_BYTES => Err(file_too_large(&name, FILE_BYTES)),
            (Some(source), _) => Ok(source.clone()),
            (_, Base::Nothing) => Err(missing()),
            (_, Base::BuiltIn) => Ok(Source::new(&name, built_in_file(path).ok_or_else(missing)?)),
            (_, Base::Folder { .. }) => read_file(&self.vouch(path)?.ok_or_else(missing)?, &name, FILE_BYTES),
        }
    }

    /// The file on disk for `path`, if the project is a folder. Fails unless it is a regular file inside.
    pub(crate) fn vouch(&self, path: &str) -> Result<Option<PathBuf>, Diagnostic> {
        let Base::Folder { real, .. } = &self.base else { return Ok(None) };
        match real.join(path).canonicalize() {
            Err(error) => Err(unreadable(&self.name(path), &error)),
            Ok(file) if !file.starts_with(real) => Err(outside(&self.name(path))),
            Ok(file) if !file.is_file() => {
                Err(Diagnostic::new(Code::UnreadableFile, format!("`{}` is not a regular file", self.name(path)))
                    .help("name a file"))
            }
            Ok(file) => Ok(Some(file)),
        }
    }

    /// The paths of the files in a folder, sorted; if `deep`, those in its folders too. Hidden ones are passed over.
    pub(crate) fn list(&self, folder: &str, deep: bool) -> Vec<String> {
        let prefix = format!("{folder}/");
        let in_memory = self
            .memory
            .keys()
            .filter(|path| path.strip_prefix(&prefix).is_some_and(|rest| deep || !rest.contains('/')));
        let (mut paths, mut waiting): (Vec<String>, _) = (in_memory.cloned().collect(), vec![folder.to_owned()]);
        while let Some(folder) = waiting.pop() {
            for (name, is_folder) in self
                .entries(&folder)
                .into_iter()
                .filter(|(name, is_folder)| !name.starts_with('.') && (deep || !is_folder))
            {
                if is_folder { &mut waiting } else { &mut paths }.push(format!("{folder}/{name}"));
            }
        }
        paths.sort();
        paths.dedup();
        paths
    }

    /// Each name in a folder, and whether it is a folder. A link is never one, so that a walk cannot loop.
    fn entries(&self, folder: &str) -> Vec<(String, bool)> {
        match &self.base {
            Base::Nothing => Vec::new(),
            Base::Folder { real, .. } => {
                let inside = real.join(folder).canonicalize().ok().filter(|folder| folder.starts_with(real));
                let entries = inside.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
                entries
                    .map(|entry| {
                        (
                            entry.file_name().to_string_lossy().into_owned(),
                            entry.file_type().is_ok_and(|kind| kind.is_dir()),
                        )
                    })
                    .collect()
            }
            Base::BuiltIn => {
                let entries = built_in_folder(folder).into_iter().flat_map(Dir::entries);
                entries
                    .filter_map(|entry| {
                        Some((entry.path().file_name()?.to_str()?.to_owned(), entry.as_dir().is_some()))
                    })
                    .collect()
            }
        }
    }
}

/// The built-in folder at `path`. `Dir`'s own search goes through every file.
fn built_in_folder(path: &str) -> Option<&'static Dir<'static>> {
    let mut names = path.split('/').filter(|name| !name.is_empty());
    let top = names.next()?;
    let (_, top) = BUILT_IN.iter().find(|(name, _)| *name == top)?;
    names.try_fold(top, |folder, name| folder.dirs().find(|inner| inner.path().ends_with(name)))
}

fn built_in_file(path: &str) -> Option<&'static str> {
    let (folder, name) = path.rsplit_once('/')?;
    built_in_folder(folder)?.files().find(|file| file.path().ends_with(name))?.contents_utf8()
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

fn outside(path: &str) -> Diagnostic {
    Diagnostic::new(Code::OutsideProject, format!("`{path}` leads outside the project"))
        .help("copy the file into the project")
}

pub(crate) fn unreadable(name: &str, error: &std::io::Error) -> Diagnostic {
    match error.kind() {
        std::io::ErrorKind::NotFound => Diagnostic::new(Code::MissingFile, format!("there is no file `{name}`"))
            .help("check the name and the folder"),
        kind => Diagnostic::new(Code::UnreadableFile, format!("`{name}` cannot be read: {kind}"))
            .help("check the file and its permissions"),
    }
}

pub(crate) fn read_file(file: &Path, name: &str, limit: usize) -> Result<Source, Diagnostic> {
    read_text(fs::File::open(file).map_err(|error| unreadable(name, &error))?, name, limit)
}

/// Reads UTF-8, or UTF-16 with its byte-order mark.
pub(crate) fn read_text(reader: impl Read, name: &str, limit: usize) -> Result<Source, Diagnostic> {
    let mut bytes = Vec::with_capacity(8192);
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    if bytes.len() > limit {
        return Err(file_too_large(name, limit));
    }
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let source = Source::new(name, text);
    if !malformed {
        return Ok(source);
    }
    let at = source.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    let error = Diagnostic::new(Code::NotText, format!("`{name}` holds bytes that are not valid {}", encoding.name()));
    Err(error.label(&source.span(at..at + 1), "the first of them").help("save the file as UTF-8"))
}
