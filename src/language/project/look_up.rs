//! Finds one of a project's files from a short name.

use super::{Files, files};
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};

/// A path with folders is taken under `folder`, or as it is. Of the files with a bare name, the shallowest wins.
pub(crate) fn look_up(files: &Files, name: &str, folder: &str) -> Result<Option<String>> {
    let starts = if name.contains(['/', '\\']) || name == folder { &[folder, ""][..] } else { &[folder] };
    if let Some(path) = starts.iter().filter_map(|start| files::join(start, name).ok()).find(|path| files.exists(path))
    {
        return Ok(Some(path));
    }
    let mut paths: Vec<String> = files.list(folder, true)?.into_iter().filter(|path| file_name(path) == name).collect();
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
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
