//! Derives the values of data files, explains them, and finds the templates that print them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::Cache;
use super::find::{File, Found, Shelf};
use super::load::{Loaded, no_data_file};
use super::{Runner, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::project::file_system::{EntryKind, FileSystem};
use crate::language::sheet::{Results, argument};
use crate::tools::explain::Explained;
use crate::tools::render::{self, Subject, Template};

/// One data file, with its values.
pub(crate) struct Evaluated<'a> {
    pub(crate) loaded: &'a Loaded,
    pub(crate) results: Results<'a>,
    /// Whether it has every value, as a template needs.
    is_whole: bool,
}

impl Loaded {
    pub(super) fn evaluate(&self) -> Result<Evaluated<'_>> {
        Ok(Evaluated { loaded: self, results: self.instance.sheet().evaluate(&self.instance)?, is_whole: true })
    }

    /// Its file's name without the extension; or for data that has no file, its sheet's name.
    #[cfg(feature = "cli")]
    fn stem(&self) -> String {
        let file = self.instance.source().map(|source| Path::new(source.name()));
        match file.filter(|file| file.extension().is_some()).and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => self.instance.sheet().name().to_lowercase(),
        }
    }
}

impl Evaluated<'_> {
    /// In the sheet's own template, or else as a plain list.
    pub(crate) fn text(&self) -> Result<String> {
        if self.is_whole
            && let Some(template) = self.loaded.compiled.text_template(self.loaded.instance.sheet())?
        {
            return template.render(&[self.subject()?]);
        }
        Ok(render::plain_list(&self.results))
    }

    pub(super) fn subject(&self) -> Result<Arc<Subject>> {
        Subject::new(&self.loaded.instance, &self.results)
    }
}

impl Workspace {
    /// Works out the values named in `only`, or else all, for each file. `draw` may run on any thread, and `take` is given
    /// what it made, in order. A file that fails stops no other. With no paths, the settings are the data.
    pub(crate) fn evaluate_files<T: Send>(
        &self,
        paths: &[PathBuf],
        only: &[String],
        runner: &impl Runner,
        draw: impl Fn(&Evaluated<'_>) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let (mut errors, mut evaluated) = (Errors::default(), 0);
        let mut files: Vec<Option<Found>> = self.data_files(paths, &mut errors).into_iter().map(Some).collect();
        if paths.is_empty() {
            files.push(None);
        }
        let evaluators = Cache::default();
        let work = |found: &Option<Found>| -> Result<Option<(T, Vec<Diagnostic>)>> {
            let loaded = match found {
                Some(found) => self.load(found)?,
                None => Some(self.load_from_settings()?),
            };
            let Some(loaded) = loaded else { return Ok(None) };
            let sheet = loaded.instance.sheet();
            let mut evaluator = match only {
                [] if files.len() == 1 => sheet.evaluator_for_one_use(),
                [] => sheet.evaluator_of_all(),
                names => evaluators.get(sheet.address(), || sheet.evaluator(names))?,
            };
            let results = evaluator.evaluate(&loaded.instance)?;
            let drawn = draw(&Evaluated { loaded: &loaded, results, is_whole: only.is_empty() })?;
            let instance = &loaded.instance;
            Ok(Some((drawn, if files.len() == 1 { instance.warnings_for_one_use() } else { instance.warnings() })))
        };
        runner.for_each(&files, work, |outcome| {
            let Some((drawn, warnings)) = errors.take_new(outcome).flatten() else { return Ok(()) };
            self.note_warnings(&warnings);
            evaluated += 1;
            take(drawn)
        })?;
        errors.or(())?;
        if evaluated == 0 {
            return Err(no_data_file().into());
        }
        self.refuse_idle_house_rules()
    }

    /// The files as one document, through a template.
    pub(crate) fn render_files(&self, paths: &[PathBuf], template: &Path, runner: &impl Runner) -> Result<String> {
        let (template, mut subjects) = (self.template(template)?, Vec::new());
        let keep = |subject| {
            subjects.push(subject);
            Ok(())
        };
        self.evaluate_files(paths, &[], runner, |evaluated| evaluated.subject(), keep)?;
        template.render(&subjects)
    }

    /// A document for each file, with a name for it: the data file's, with the template's extension. Namesakes are numbered.
    #[cfg(feature = "cli")]
    pub(crate) fn render_each(
        &self,
        paths: &[PathBuf],
        template: &Path,
        runner: &impl Runner,
    ) -> Result<Vec<(String, String)>> {
        let template = self.template(template)?;
        let draw = |evaluated: &Evaluated<'_>| Ok((evaluated.loaded.stem(), template.render(&[evaluated.subject()?])?));
        let (mut documents, mut taken) = (Vec::new(), std::collections::HashSet::new());
        self.evaluate_files(paths, &[], runner, draw, |(stem, text)| {
            let (mut name, mut number) = (stem.clone(), 1);
            // Some disks do not tell capitals from small letters.
            while !taken.insert(name.to_lowercase()) {
                number += 1;
                name = format!("{stem}-{number}");
            }
            documents.push((format!("{name}.{}", template.extension()), text));
            Ok(())
        })?;
        Ok(documents)
    }

    pub(super) fn template(&self, name: &Path) -> Result<Arc<Template>> {
        self.templates.get(name.to_owned(), || self.find_template(name).map(Arc::new))
    }

    /// A bare word is first a template's name, so that a file called `html` does not hide it. Anything else is first a file.
    fn find_template(&self, name: &Path) -> Result<Template> {
        let (project, text) = (self.home_project()?, name.to_string_lossy());
        let from_file = |file: File| Template::new(&project, self.host.read(&file)?);
        match self.host.files.kind(name) {
            _ if text == "-" => from_file(File::Piped),
            None if text.contains(std::path::is_separator) => {
                from_file(self.host.find_file(&project, name, Shelf::TEMPLATES)?)
            }
            None | Some(EntryKind::Folder) => render::named_template(&project, &text),
            Some(_) if text.contains(['.', '/', '\\']) => from_file(File::named(name)),
            Some(_) => render::named_template(&project, &text).or_else(|_| from_file(File::named(name))),
        }
    }

    /// How the value at `name` came about, to `depth` steps below it.
    pub(crate) fn explain_value(&self, file: Option<&Path>, name: &str, depth: usize) -> Result<Explained> {
        let advise_the_order = |error: Diagnostic| match error.kind() {
            Code::MissingFile if name.ends_with(".ron") => error.help("the data file comes first, and then the name"),
            _ => error,
        };
        let loaded = match file {
            Some(file) => self.load_named(file).map_err(|error| error.map(advise_the_order))?,
            None => self.load_from_settings()?,
        };
        self.refuse_idle_house_rules()?;
        Explained::new(&loaded.instance, &argument("name", name), depth)
    }
}
