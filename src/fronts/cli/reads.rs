//! The disk and standard input, with a record of what one run asked of them.
//!
//! `--watch` runs again when an answer would differ, and `-o` refuses to replace a file that was read.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use same_file::Handle;

use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::project::file_system::{Disk, Entry, EntryKind, FileSystem};

/// Clones share one record.
#[derive(Clone, Debug, Default)]
pub(super) struct Reads {
    record: Arc<Mutex<Record>>,
    is_watched: bool,
}

#[derive(Debug, Default)]
struct Record {
    opened: BTreeSet<PathBuf>,
    /// The real paths of `opened`, once they are needed.
    real_paths: Option<BTreeSet<PathBuf>>,
    /// Taken before the first look, so that a save during the run is not missed.
    stamps: BTreeMap<PathBuf, Stamp>,
    listings: BTreeMap<PathBuf, BTreeSet<OsString>>,
}

/// What is at a path, closely enough to tell that it has been saved.
#[derive(Debug, PartialEq)]
enum Stamp {
    Missing,
    Folder,
    File { saved: Option<SystemTime>, bytes: u64 },
}

impl Stamp {
    fn of(path: &Path) -> Self {
        match path.metadata() {
            Ok(found) if found.is_dir() => Self::Folder,
            Ok(found) => Self::File { saved: found.modified().ok(), bytes: found.len() },
            Err(_) => Self::Missing,
        }
    }
}

impl Reads {
    pub(super) fn watched() -> Self {
        Self { is_watched: true, ..Self::default() }
    }

    /// The paths at which the run would now find something else.
    pub(super) fn changed(&self) -> BTreeSet<PathBuf> {
        let (record, mut changed) = (self.record(), BTreeSet::new());
        for (path, stamp) in &record.stamps {
            if Stamp::of(path) != *stamp {
                changed.insert(real(path));
            }
        }
        for (folder, names) in &record.listings {
            for name in listing(folder).symmetric_difference(names) {
                changed.insert(real(&folder.join(name)));
            }
        }
        changed
    }

    /// An output must never replace something that the run reads.
    pub(super) fn refuse_overwriting(&self, target: Option<&Path>) -> Result<()> {
        let Some(target) = target.filter(|target| target.is_file()) else { return Ok(()) };
        let Record { opened, real_paths, .. } = &mut *self.record();
        let real_paths = real_paths.get_or_insert_with(|| opened.iter().map(|file| real(file)).collect());
        let is_piped_in = opened.contains(Path::new("-"))
            && matches!((Handle::stdin(), Handle::from_path(target)), (Ok(input), Ok(output)) if input == output);
        if !is_piped_in && !real_paths.contains(&real(target)) {
            return Ok(());
        }
        let message = format!("`{}` is read by this run, so it cannot be its output", target.display());
        Err(Diagnostic::new(Code::OverwritesInput, message).help("write to another file").into())
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stamp(&self, path: &Path) {
        if self.is_watched {
            self.record().stamps.entry(path.to_owned()).or_insert_with(|| Stamp::of(path));
        }
    }
}

impl FileSystem for Reads {
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.stamp(path);
        Disk.real_path(path)
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        self.stamp(path);
        Disk.kind(path)
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        if self.is_watched {
            self.record().listings.entry(folder.to_owned()).or_insert_with(|| listing(folder));
        }
        Disk.entries(folder)
    }

    fn open(&self, file: &Path) -> io::Result<Box<dyn Read + '_>> {
        self.stamp(file);
        let mut record = self.record();
        record.opened.insert(file.to_owned());
        record.real_paths = None;
        drop(record);
        if file == Path::new("-") { Ok(Box::new(io::stdin())) } else { Disk.open(file) }
    }
}

/// The names in a folder that a run could be looking for. An editor's swap files and backups are not among them.
fn listing(folder: &Path) -> BTreeSet<OsString> {
    let is_wanted = |entry: &Entry| {
        let name = entry.name.to_string_lossy().to_ascii_lowercase();
        let is_source = [".rules", ".ron", ".json", ".j2"].iter().any(|extension| name.ends_with(extension));
        !name.starts_with('.') && (entry.is_folder || is_source)
    };
    Disk.entries(folder).unwrap_or_default().into_iter().filter(is_wanted).map(|entry| entry.name).collect()
}

/// One name for a path, whether or not it exists.
pub(super) fn real(path: &Path) -> PathBuf {
    Disk.real_path(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
