//! The project that is compiled into this crate.

use include_dir::Dir;

#[cfg(not(feature = "without-books"))]
static FOLDERS: &[(&str, Dir<'_>)] = &[
    ("rules", include_dir::include_dir!("$CARGO_MANIFEST_DIR/rules")),
    ("data", include_dir::include_dir!("$CARGO_MANIFEST_DIR/data")),
    ("expected", include_dir::include_dir!("$CARGO_MANIFEST_DIR/expected")),
];

#[cfg(feature = "without-books")]
static FOLDERS: &[(&str, Dir<'_>)] = &[];

/// `Dir`'s own search goes through every file.
pub(super) fn folder(path: &str) -> Option<&'static Dir<'static>> {
    let mut names = path.split('/').filter(|name| !name.is_empty());
    let top = names.next()?;
    let (_, top) = FOLDERS.iter().find(|(name, _)| *name == top)?;
    names.try_fold(top, |folder, name| folder.dirs().find(|inner| inner.path().ends_with(name)))
}

pub(super) fn file(path: &str) -> Option<&'static str> {
    let (parent, name) = path.rsplit_once('/')?;
    folder(parent)?.files().find(|file| file.path().ends_with(name))?.contents_utf8()
}
