//! Writes the built-in project out to a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Files;

/// Gives the files that it wrote.
pub(crate) fn copy_built_in(root: &Path) -> io::Result<Vec<PathBuf>> {
    let write = |path: String| {
        let file = root.join(&path);
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&file, Files::BUILT_IN.read(&path).map_err(io::Error::other)?.text())?;
        Ok(file)
    };
    Files::FOLDERS.iter().flat_map(|folder| Files::BUILT_IN.list(folder, true)).map(write).collect()
}
