//! Finds the files that `rulec fmt` is asked for, and lays out each.

use std::path::{Path, PathBuf};

use super::find::{File, Found, Shelf, files_under};
use super::{Runner, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::project::Project;
use crate::language::project::file_system::FileSystem;
use crate::language::source::Source;
use crate::tools::format::format;

pub(crate) struct Formatted {
    /// `None` for standard input.
    pub(crate) path: Option<PathBuf>,
    pub(crate) text: String,
    before: Source,
    /// The first byte of `before` that is changed.
    first_change: Option<usize>,
}

impl Formatted {
    pub(crate) fn is_changed(&self) -> bool {
        self.first_change.is_some()
    }

    pub(crate) fn refuse_change(&self) -> Result<(), Diagnostic> {
        let Some(at) = self.first_change else { return Ok(()) };
        Err(Diagnostic::new(Code::NotFormatted, format!("`{}` is not formatted", self.before.name()))
            .label(&self.before.span(at..at), "the first change is here")
            .help("run `rulec fmt` without `--check`"))
    }
}

impl Workspace {
    /// Hands over each file that `paths` name, or its errors; with no path, each of the home project.
    pub(crate) fn format_files(
        &self,
        paths: &[PathBuf],
        runner: &impl Runner,
        mut take: impl FnMut(Result<Formatted>) -> Result<()>,
    ) -> Result<()> {
        let nothing = |help| Diagnostic::new(Code::MissingFile, "there is nothing here to format").help(help).into();
        let listings = match paths {
            [] if self.home.files().is_built_in() => {
                return Err(nothing("there is no `rules/` here; name the files or folders, as in `rulec fmt .`"));
            }
            [] => listings_of(&self.home),
            _ => paths.iter().flat_map(|path| self.listings_at(path)).collect(),
        };
        if listings.iter().all(|listing| listing.as_ref().is_ok_and(Vec::is_empty)) {
            return Err(nothing("rules end in `.rules`, and data in `.ron`"));
        }
        let mut files = Vec::new();
        for listing in listings {
            match listing {
                Ok(found) => files.extend(found),
                Err(error) => take(Err(error))?,
            }
        }
        runner.for_each(&files, |found| self.formatted(&found.file), take)
    }

    fn listings_at(&self, path: &Path) -> Vec<Result<Vec<Found>>> {
        if !self.host.files.is_folder(path) {
            return vec![self.host.find_files(&self.home, path, Shelf::of(path))];
        }
        match self.host.open_folder(path) {
            Ok(project) if self.host.files.is_folder(&path.join("rules")) => listings_of(&project),
            Ok(folder) => {
                [Shelf::RULES, Shelf::DATA].map(|shelf| files_under(folder.files(), ".", shelf.extension)).into()
            }
            Err(error) => vec![Err(error)],
        }
    }

    fn formatted(&self, file: &File) -> Result<Formatted> {
        if let File::BuiltIn(path) = file {
            let error = Diagnostic::new(Code::UnwritableFile, format!("`{path}` is built in, so it cannot be changed"));
            return Err(error.help("name a file of your own; `rulec init` copies the built-in ones out").into());
        }
        let before = self.host.read(file)?;
        let text = format(&before)?;
        let same = || before.text().bytes().zip(text.bytes()).take_while(|(old, new)| old == new).count();
        let first_change = (text != before.text()).then(same);
        Ok(Formatted { path: file.path().map(Path::to_owned), text: before.marked_alike(text), before, first_change })
    }
}

fn listings_of(project: &Project) -> Vec<Result<Vec<Found>>> {
    let shelves = [Shelf::RULES, Shelf::DATA, Shelf::EXPECTED];
    shelves.map(|shelf| files_under(project.files(), shelf.folder, shelf.extension)).into()
}
