//! Finds a file's project, and the files that a request names.

use std::path::{Path, PathBuf};

use super::{Host, Note, Root};
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::limits::FILE_BYTES;
use crate::language::project::file_system::FileSystem;
use crate::language::project::look_up::{file_name, look_up};
use crate::language::project::{Files, Project};
use crate::language::source::{BUILT_IN, Source};

#[derive(Clone, Debug)]
pub(crate) enum File {
    /// What the host has under the name `-`: on a command line, standard input.
    Piped,
    Saved(PathBuf),
    /// By its path in the built-in project.
    BuiltIn(String),
}

/// A file, and whether it was found by going through a folder rather than named.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(super) file: File,
    pub(super) is_listed: bool,
}

/// Where a project keeps the files of one kind, and how their names end.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shelf {
    pub(super) folder: &'static str,
    pub(super) extension: &'static str,
}

impl Shelf {
    pub(super) const RULES: Self = Self { folder: "rules", extension: ".rules" };
    pub(super) const DATA: Self = Self { folder: "data", extension: ".ron" };
    pub(super) const EXPECTED: Self = Self { folder: "expected", extension: ".ron" };
    pub(super) const TEMPLATES: Self = Self { folder: "data/templates", extension: ".j2" };

    /// That of a rules file or of a data file, by its name.
    pub(super) fn of(file: &Path) -> Self {
        if file.extension().is_some_and(|end| end.eq_ignore_ascii_case("rules")) { Self::RULES } else { Self::DATA }
    }
}

impl File {
    pub(super) fn named(path: &Path) -> Self {
        if path == Path::new("-") { Self::Piped } else { Self::Saved(path.to_owned()) }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let Self::Saved(path) = self { Some(path) } else { None }
    }

    /// The file at `path` in a project. One that a link leads out of it is refused.
    fn of(files: &Files, path: &str) -> Result<Self> {
        let Some(folder) = files.folder() else { return Ok(Self::BuiltIn(path.to_owned())) };
        folder.regular_file(path)?;
        Ok(Self::Saved(folder.shown_path(path)))
    }
}

impl Host {
    pub(super) fn read(&self, file: &File) -> Result<Source, Diagnostic> {
        self.read_up_to(file, FILE_BYTES)
    }

    pub(super) fn read_up_to(&self, file: &File, limit: usize) -> Result<Source, Diagnostic> {
        match file {
            File::Piped => self.files.read(Path::new("-"), "<stdin>", limit),
            File::Saved(path) => self.files.read(path, &path.display().to_string(), limit),
            File::BuiltIn(path) => Files::BUILT_IN.read(path),
        }
    }

    pub(super) fn project(&self, root: &Root) -> Result<Project> {
        match root {
            Some(folder) => self.open_folder(folder),
            None => Ok(Project::built_in()),
        }
    }

    pub(super) fn open_folder(&self, folder: &Path) -> Result<Project> {
        Project::open_for_one_run(self.files.clone(), folder)
    }

    /// The nearest folder that holds `rules/`, at or above `folder`. It is relative to the current one where that is short.
    pub(crate) fn root_above(&self, folder: &Path) -> Root {
        if !self.has_current_folder && !folder.has_root() {
            return None;
        }
        let real = self.files.real_path(&Path::new(".").join(folder)).ok()?;
        let root = real.ancestors().find(|folder| self.files.is_folder(&folder.join("rules")))?;
        if !self.has_current_folder {
            return Some(root.to_owned());
        }
        let here = self.files.real_path(Path::new(".")).unwrap_or_default();
        Some(match (root.strip_prefix(&here), here.strip_prefix(root)) {
            (Ok(below), _) => Path::new(".").join(below),
            (_, Ok(above)) => above.iter().map(|_| "..").collect(),
            _ => root.to_owned(),
        })
    }

    /// The files that an argument names: itself, those under it, or what the project has by that name. The extension may be
    /// left out.
    pub(super) fn find_files(&self, project: &Project, argument: &Path, shelf: Shelf) -> Result<Vec<Found>> {
        let mut with_extension = argument.as_os_str().to_owned();
        with_extension.push(shelf.extension);
        for spelling in [argument, Path::new(&with_extension)] {
            if let Some(found) = self.find_as_spelt(project, spelling, shelf)? {
                return Ok(found);
            }
        }
        let name = argument.to_string_lossy();
        let all: Vec<String> = project.layers().flat_map(|files| files.list(shelf.folder, true)).flatten().collect();
        let names = || all.iter().map(|path| file_name(path));
        let near =
            wording::closest(&name, names()).or_else(|| wording::closest(&with_extension.to_string_lossy(), names()));
        let help = match near {
            Some(other) => format!("did you mean `{other}`?"),
            None => format!("a bare name is looked for here, and then under `{}/`", shelf.folder),
        };
        Err(Diagnostic::new(Code::MissingFile, format!("there is no file `{name}`")).help(help).into())
    }

    fn find_as_spelt(&self, project: &Project, argument: &Path, shelf: Shelf) -> Result<Option<Vec<Found>>> {
        let named = |file: File| Ok(Some(vec![Found { file, is_listed: false }]));
        if argument == Path::new("-") {
            return named(File::Piped);
        }
        if let Some(path) = argument.to_str().and_then(|name| name.strip_prefix(BUILT_IN))
            && Files::BUILT_IN.read(path).is_ok()
        {
            return named(File::BuiltIn(path.to_owned()));
        }
        if self.files.is_folder(argument) {
            return files_under(self.open_folder(argument)?.files(), ".", shelf.extension).map(Some);
        }
        if self.files.kind(argument).is_some() {
            return named(File::Saved(argument.to_owned()));
        }
        let name = argument.to_string_lossy();
        for files in project.layers() {
            let Some(path) = look_up(files, &name, shelf.folder)? else { continue };
            if files.is_built_in() {
                self.notes.add(Note::Remark(format!("`{name}` is not here, so the built-in `{path}` is used")));
            }
            let is_folder = match files.folder() {
                Some(folder) => self.files.is_folder(&folder.shown_path(&path)),
                None => !files.list(&path, true)?.is_empty(),
            };
            return if is_folder {
                files_under(files, &path, shelf.extension).map(Some)
            } else {
                named(File::of(files, &path)?)
            };
        }
        Ok(None)
    }

    /// Exactly one file.
    pub(super) fn find_file(&self, project: &Project, argument: &Path, shelf: Shelf) -> Result<File> {
        match &self.find_files(project, argument, shelf)?[..] {
            [Found { file, is_listed: false }] => Ok(file.clone()),
            _ => Err(Diagnostic::new(Code::UnreadableFile, format!("`{}` is a folder", argument.display()))
                .help("name one file")
                .into()),
        }
    }
}

/// Every file with `extension` under a project's folder.
pub(super) fn files_under(files: &Files, folder: &str, extension: &str) -> Result<Vec<Found>> {
    let found = |path: &String| Ok(Found { file: File::of(files, path.trim_start_matches("./"))?, is_listed: true });
    files.list_ending(folder, true, extension)?.iter().map(found).collect()
}
