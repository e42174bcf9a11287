//! Finds a project from a folder inside it, and one of its files from a short name.

use std::path::Path;

use super::{Files, files};
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};

/// The nearest folder that holds `rules/`, at or above `folder`.
pub(crate) fn root_above(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join("rules").is_dir())
}

/// A path with folders is taken under `folder`, or as it is. Of the files with a bare name, the shallowest wins.
pub(crate) fn look_up(files: &Files, name: &str, folder: &str) -> Result<Option<String>> {
    let starts = if name.contains('/') || name == folder { &[folder, ""][..] } else { &[folder] };
    if let Some(path) = starts.iter().filter_map(|start| files::join(start, name).ok()).find(|path| files.exists(path))
    {
        return Ok(Some(path));
    }
    let mut paths: Vec<String> = files.list(folder, true).into_iter().filter(|path| file_name(path) == name).collect();
    let depth = |path: &String| path.matches('/').count();
    let shallowest = paths.iter().map(depth).min();
    paths.retain(|path| Some(depth(path)) == shallowest);
    if paths.len() > 1 {
        let names = wording::list(paths.iter().map(|path| files.name(path)), "or");
        return Err(Diagnostic::new(Code::AmbiguousFile, format!("`{name}` could be {names}"))
            .help("give its folder too")
            .into());
    }
    Ok(paths.pop())
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
