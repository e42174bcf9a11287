//! Chooses the data file whose values are shown: the setting's, else the one last opened, else the sheet's first.

use std::path::Path;

use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::project::file_system::FileSystem;
use crate::language::project::look_up::look_up;
use crate::language::source::Source;
use crate::tools::ide::{FileRole, Model, Sample, Subject, data_words};
use crate::workspace::{Root, Workspace};

impl Workspace {
    pub(super) fn sample(&self, root: &Root, subject: &Subject) -> Option<Sample> {
        let model = subject.model()?;
        let sample = |source: Source| {
            if source == subject.source {
                return Some(Sample { source, model: model.clone() });
            }
            // Data with house rules of its own would show other formulas' values.
            let name = data_words::head(&source)?;
            let sheet = self.model_of_variant(root, &source);
            if sheet.is_some_and(|variant| variant.sheet().is_some_and(|sheet| !sheet.identity().with.is_empty())) {
                return None;
            }
            let model = match model.header(name.text()) {
                Some(_) => model.clone(),
                None => self.model(root, &name).ok().filter(|other| other.reads(&subject.source))?,
            };
            Some(Sample { source, model })
        };
        let own = matches!(subject.role, FileRole::Instance(_)).then(|| subject.source.clone());
        let chosen = self.chosen_sample(root).ok().flatten();
        let opened = self.editing().opened.iter().rev().filter_map(|path| self.read_regular_file(path).ok());
        own.into_iter().chain(chosen).chain(opened).find_map(&sample).or_else(|| sample(self.first_of(root, model)?))
    }

    /// The file that the setting names: by its full path, or as the command line would find it.
    pub(super) fn chosen_sample(&self, root: &Root) -> Result<Option<Source>> {
        let Some(name) = self.editing().sample.as_deref().filter(|name| !name.is_empty()) else {
            return Ok(None);
        };
        if let Ok(path) = self.host.files.real_path(&root.as_deref().unwrap_or(Path::new("")).join(name)) {
            return Ok(Some(self.read_regular_file(&path)?));
        }
        for files in self.project(root)?.layers() {
            if let Some(path) = look_up(files, name, "data")? {
                return Ok(Some(files.read(&path)?));
            }
        }
        let error = Diagnostic::new(Code::MissingFile, format!("there is no file `{name}` to use as the sample"));
        Err(error.help("correct the editor's `sample` setting").into())
    }

    /// The first data file of the model's sheet; failing that, of a sheet that it extends.
    fn first_of(&self, root: &Root, model: &Model) -> Option<Source> {
        let (project, sheet, mut inherited) = (self.project(root).ok()?, wording::folded(model.name()?), None);
        for files in project.layers() {
            let paths = files.list_ending("data", true, ".ron").into_iter().flatten();
            for source in paths.filter_map(|path| files.read(&path).ok()) {
                match data_words::head(&source) {
                    Some(name) if wording::folded(name.text()) == sheet => return Some(source),
                    Some(name) if model.header(name.text()).is_some() => _ = inherited.get_or_insert(source),
                    _ => {}
                }
            }
        }
        inherited
    }
}
