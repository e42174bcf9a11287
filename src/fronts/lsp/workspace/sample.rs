//! Chooses the data file whose values are shown: the setting's, else the one last opened, else the sheet's first.

use std::path::Path;
use std::rc::Rc;

use super::{Kind, Model, Root, Subject, Workspace, data_words, has_extension};
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::project::look_up::{file_name, look_up};
use crate::language::sheet::Instance;
use crate::language::source::Source;

pub(crate) struct Sample {
    source: Source,
    /// The subject's own model, unless the data is of a sheet that extends it.
    pub(crate) model: Rc<Model>,
}

impl Sample {
    pub(crate) fn name(&self) -> &str {
        file_name(self.source.name())
    }

    /// `None` while the rules or the data have errors.
    pub(crate) fn instance(&self) -> Option<Instance> {
        self.model.sheet()?.instance_from_source(&self.source).ok()
    }
}

impl Workspace {
    pub(crate) fn sample(&self, subject: &Subject) -> Option<Sample> {
        let model = subject.model()?;
        let sample = |source: Source| {
            let name = data_words::head(&source)?;
            let model = match model.header(name.text()) {
                Some(_) => model.clone(),
                None => self.sheet(&subject.root, &name).ok().filter(|other| other.reads(&subject.source))?,
            };
            Some(Sample { source, model })
        };
        let own = matches!(subject.kind, Kind::Instance(_)).then(|| subject.source.clone());
        let chosen = self.chosen_sample(&subject.root).ok().flatten();
        let opened = self.editor.opened.iter().rev().filter_map(|path| self.read(path).ok());
        own.into_iter()
            .chain(chosen)
            .chain(opened)
            .find_map(&sample)
            .or_else(|| sample(self.first_of(&subject.root, model)?))
    }

    /// The file that the setting names: by its full path, or as the command line would find it.
    pub(crate) fn chosen_sample(&self, root: &Root) -> Result<Option<Source>> {
        let Some(name) = self.editor.settings.sample.as_deref().filter(|name| !name.is_empty()) else {
            return Ok(None);
        };
        if let Ok(path) = root.as_deref().unwrap_or(Path::new("")).join(name).canonicalize() {
            return Ok(Some(self.read(&path)?));
        }
        for files in self.project(root).layers() {
            if let Some(path) = look_up(files, name, "data")? {
                return Ok(Some(files.read(&path)?));
            }
        }
        let error = Diagnostic::new(Code::MissingFile, format!("there is no file `{name}` to use as the sample"));
        Err(error.help("correct the editor's `sample` setting").into())
    }

    /// The first data file of the model's sheet; failing that, of a sheet that it extends.
    fn first_of(&self, root: &Root, model: &Model) -> Option<Source> {
        let (project, sheet, mut inherited) = (self.project(root), wording::folded(model.name()?), None);
        for files in project.layers() {
            let paths = files.list("data", true).into_iter().filter(|path| has_extension(Path::new(path), "ron"));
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
