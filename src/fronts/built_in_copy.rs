//! Writes the built-in project out to a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::language::project::Files;

/// Gives the files that it wrote.
pub(super) fn copy_built_in(root: &Path) -> io::Result<Vec<PathBuf>> {
    let mut written = Vec::new();
    for folder in Files::FOLDERS {
        for path in Files::BUILT_IN.list(folder, true).map_err(io::Error::other)? {
            let file = root.join(&path);
            fs::create_dir_all(file.parent().unwrap_or(root))?;
            fs::write(&file, Files::BUILT_IN.read(&path).map_err(io::Error::other)?.text())?;
            written.push(file);
        }
    }
    Ok(written)
}
