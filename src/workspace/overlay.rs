//! Texts in memory as a file system: an editor's buffers over the disk, or a whole project with no disk at all.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use crate::language::project::file_system::{Entry, EntryKind, FileSystem};

/// By their whole paths.
type Texts = BTreeMap<PathBuf, Arc<[u8]>>;

#[derive(Debug)]
pub(crate) struct Overlay {
    /// Behind a lock, so that a compiled sheet, which holds these files, sees a later edit to its data.
    texts: RwLock<Texts>,
    beneath: Option<Arc<dyn FileSystem>>,
    /// Where a relative path starts.
    current_folder: PathBuf,
}

impl Clone for Overlay {
    fn clone(&self) -> Self {
        let texts = RwLock::new(self.texts().clone());
        Self { texts, beneath: self.beneath.clone(), current_folder: self.current_folder.clone() }
    }
}

impl Overlay {
    pub(crate) fn new(beneath: Option<Arc<dyn FileSystem>>, current_folder: PathBuf) -> Self {
        Self { texts: RwLock::default(), beneath, current_folder }
    }

    pub(crate) fn insert(&self, file: &Path, text: &str) {
        self.texts.write().unwrap_or_else(PoisonError::into_inner).insert(self.whole(file), text.as_bytes().into());
    }

    fn texts(&self) -> RwLockReadGuard<'_, Texts> {
        self.texts.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// The path from the root, without `.` and `..`.
    fn whole(&self, path: &Path) -> PathBuf {
        let mut whole = PathBuf::new();
        for part in self.current_folder.join(path).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = whole.pop(),
                _ => whole.push(part),
            }
        }
        whole
    }

    /// The paths of the texts at or under `path`, each from there.
    fn under<'a>(&self, texts: &'a Texts, path: &Path) -> impl Iterator<Item = &'a Path> {
        let start = self.whole(path);
        texts.range(start.clone()..).map_while(move |(file, _)| file.strip_prefix(&start).ok())
    }

    fn ask_beneath<'a, T>(
        &'a self,
        path: &Path,
        ask: impl FnOnce(&'a dyn FileSystem, &Path) -> io::Result<T>,
    ) -> io::Result<T> {
        match &self.beneath {
            Some(beneath) => ask(&**beneath, &self.current_folder.join(path)),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

impl FileSystem for Overlay {
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        let whole = self.whole(path);
        if self.texts().contains_key(&whole) {
            return Ok(whole);
        }
        match self.ask_beneath(path, FileSystem::real_path) {
            Err(_) if whole == self.current_folder || self.under(&self.texts(), path).next().is_some() => Ok(whole),
            answer => answer,
        }
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        match self.under(&self.texts(), path).next() {
            Some(rest) if rest.as_os_str().is_empty() => Some(EntryKind::File),
            Some(_) => Some(EntryKind::Folder),
            None => match &self.beneath {
                Some(beneath) => beneath.kind(&self.current_folder.join(path)),
                None => (self.whole(path) == self.current_folder).then_some(EntryKind::Folder),
            },
        }
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let mut entries = BTreeSet::new();
        for rest in self.under(&self.texts(), folder) {
            let mut parts = rest.iter();
            if let Some(name) = parts.next() {
                entries.insert(Entry { name: name.to_owned(), is_folder: parts.next().is_some() });
            }
        }
        match self.ask_beneath(folder, FileSystem::entries) {
            Ok(saved) => entries.extend(saved),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        Ok(entries.into_iter().collect())
    }

    fn open(&self, file: &Path) -> io::Result<Box<dyn Read + '_>> {
        match self.texts().get(&self.whole(file)) {
            Some(text) => Ok(Box::new(io::Cursor::new(text.clone()))),
            None => self.ask_beneath(file, FileSystem::open),
        }
    }
}
