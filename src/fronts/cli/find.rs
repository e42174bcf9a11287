//! Finds the project, and the files that a command line names.

use std::path::{Path, PathBuf};

use super::report;
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::limits::FILE_BYTES;
use crate::language::project::look_up::{self, file_name, look_up};
use crate::language::project::{Files, Project, files};
use crate::language::source::Source;

#[derive(Clone, Debug)]
pub(super) enum File {
    Stdin,
    Disk(PathBuf),
    /// By its path in the built-in project.
    BuiltIn(String),
}

/// A file, and whether it was found by going through a folder rather than named.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub(super) file: File,
    pub(super) listed: bool,
}

impl File {
    pub(super) fn read(&self) -> Result<Source> {
        Ok(match self {
            Self::Stdin => files::read_text(std::io::stdin(), "<stdin>", FILE_BYTES),
            Self::Disk(path) => files::read_file(path, &path.display().to_string(), FILE_BYTES),
            Self::BuiltIn(path) => Files::BUILT_IN.read(path),
        }?)
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let Self::Disk(path) = self { Some(path) } else { None }
    }

    /// The file at `path` in a project.
    pub(super) fn of(files: &Files, path: String) -> Self {
        if files.is_built_in() { Self::BuiltIn(path) } else { Self::Disk(files.name(&path).into()) }
    }
}

/// The nearest folder that holds `rules/`, at or above `folder`. It is relative to the current folder where that is short.
pub(super) fn root_above(folder: &Path) -> Option<PathBuf> {
    let real = Path::new(".").join(folder).canonicalize().ok()?;
    let root = look_up::root_above(&real)?;
    let here = Path::new(".").canonicalize().unwrap_or_default();
    Some(match (root.strip_prefix(&here), here.strip_prefix(root)) {
        (Ok(below), _) => Path::new(".").join(below),
        (_, Ok(above)) => above.iter().map(|_| "..").collect(),
        _ => root.to_owned(),
    })
}

/// The files that an argument names: itself, those with `extension` under it, or what the project has by that name in `folder`.
pub(super) fn files(project: &Project, argument: &Path, folder: &str, extension: &str) -> Result<Vec<Found>> {
    let named = |file: File| vec![Found { file, listed: false }];
    if argument == Path::new("-") {
        return Ok(named(File::Stdin));
    }
    if argument.is_dir() {
        return under(Project::open(argument)?.files(), ".", extension);
    }
    if argument.symlink_metadata().is_ok() {
        return Ok(named(File::Disk(argument.to_owned())));
    }
    let name = argument.to_string_lossy();
    for files in project.layers() {
        let Some(path) = look_up(files, &name, folder)? else { continue };
        if files.is_built_in() {
            report::note(&format!("`{name}` is not here, so the built-in `{path}` is used"));
        }
        if !files.list(&path, true).is_empty() {
            return under(files, &path, extension);
        }
        files.vouch(&path)?;
        return Ok(named(File::of(files, path)));
    }
    let all: Vec<String> = project.layers().flat_map(|files| files.list(folder, true)).collect();
    let help = match wording::closest(&name, all.iter().map(|path| file_name(path))) {
        Some(other) => format!("did you mean `{other}`?"),
        None => format!("a bare name is looked for here, and then under `{folder}/`"),
    };
    Err(Diagnostic::new(Code::MissingFile, format!("there is no file `{name}`")).help(help).into())
}

/// Exactly one file.
pub(super) fn file(project: &Project, argument: &Path, folder: &str) -> Result<File> {
    match &files(project, argument, folder, "")?[..] {
        [Found { file, listed: false }] => Ok(file.clone()),
        _ => Err(Diagnostic::new(Code::UnreadableFile, format!("`{}` is a folder", argument.display()))
            .help("name one file")
            .into()),
    }
}

/// Every file with `extension` under a project's folder. One that a link leads out of it is refused.
pub(super) fn under(files: &Files, folder: &str, extension: &str) -> Result<Vec<Found>> {
    let paths = files.list(folder, true).into_iter().filter(|path| path.to_ascii_lowercase().ends_with(extension));
    let found = |path: String| {
        let path = path.trim_start_matches("./").to_owned();
        files.vouch(&path)?;
        Ok(Found { file: File::of(files, path), listed: true })
    };
    paths.map(found).collect()
}
