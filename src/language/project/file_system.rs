//! Where files are kept: on a disk, or wherever a front keeps them. All reading goes through here.

use std::ffi::OsString;
use std::fmt::Debug;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::language::diagnostic::{Code, Diagnostic, file_too_large};
use crate::language::source::Source;

pub(crate) trait FileSystem: Debug + Send + Sync {
    /// The whole path of something that exists, with its links followed.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// What is at `path`, once links are followed.
    fn kind(&self, path: &Path) -> Option<EntryKind>;

    fn entries(&self, folder: &Path) -> io::Result<Vec<Entry>>;

    fn open(&self, file: &Path) -> io::Result<Box<dyn Read + '_>>;

    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(EntryKind::Folder)
    }

    /// Reads UTF-8, or UTF-16 with its byte-order mark. Messages call the file `name`.
    fn read(&self, file: &Path, name: &str, limit: usize) -> Result<Source, Diagnostic> {
        let mut bytes = Vec::with_capacity(8192);
        self.open(file)
            .and_then(|reader| reader.take(limit as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(name, &error))?;
        if bytes.len() > limit {
            return Err(file_too_large(name, limit));
        }
        let encoding = encoding_rs::Encoding::for_bom(&bytes).map_or(encoding_rs::UTF_8, |(encoding, _)| encoding);
        let (text, malformed) = encoding.decode_without_bom_handling(&bytes);
        let source = Source::new(name, text);
        if !malformed {
            return Ok(source);
        }
        let at = source.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let message = format!("`{name}` holds bytes that are not valid {}", encoding.name());
        Err(Diagnostic::new(Code::NotText, message)
            .label(&source.span(at..at + 1), "the first of them")
            .help("save the file as UTF-8"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EntryKind {
    File,
    Folder,
    /// A device, a pipe or a broken link.
    Other,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub(crate) name: OsString,
    /// A link is never a folder here, so that a walk cannot loop.
    pub(crate) is_folder: bool,
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::NotFound => Diagnostic::new(Code::MissingFile, format!("there is no file `{name}`"))
            .help("check the name and the folder"),
        kind => Diagnostic::new(Code::UnreadableFile, format!("`{name}` cannot be read: {kind}"))
            .help("check the file and its permissions"),
    }
}

/// Windows gives a real path as `\\?\C:\games`, which no user or editor writes. `None` for any other.
pub(crate) fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}")),
        None => rest.get(1..3).is_some_and(|after_drive| after_drive == r":\").then(|| rest.to_owned()),
    }
}

#[derive(Debug)]
pub(crate) struct Disk;

#[allow(clippy::disallowed_methods, reason = "this is the one reader of the disk")]
impl FileSystem for Disk {
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        let real = path.canonicalize()?;
        Ok(real.to_str().and_then(without_verbatim_prefix).map_or(real, PathBuf::from))
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        match path.metadata() {
            Ok(found) if found.is_file() => Some(EntryKind::File),
            Ok(found) if found.is_dir() => Some(EntryKind::Folder),
            // Something may be there behind a locked folder. Reading it will say so.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Some(EntryKind::Other),
            _ => path.symlink_metadata().ok().map(|_| EntryKind::Other),
        }
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for entry in folder.read_dir()? {
            let entry = entry?;
            entries.push(Entry { name: entry.file_name(), is_folder: entry.file_type()?.is_dir() });
        }
        Ok(entries)
    }

    fn open(&self, file: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(std::fs::File::open(file)?))
    }
}
