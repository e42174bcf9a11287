//! Finds a file's project, and compiles each sheet of it once.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::find::File;
use super::{Note, Root, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::limits::REPORTED_ERRORS;
use crate::language::project::{Analysis, Files, IgnoredCopies, Project, SheetStore};
use crate::language::sheet::{Sheet, argument};
use crate::language::source::{Source, Span};
use crate::language::syntax;
#[cfg(feature = "ide")]
use crate::tools::ide::Model;
use crate::tools::render::{self, Template};

/// A sheet as far as it could be checked, and what has been made for it.
pub(crate) struct Compiled {
    pub(super) project: Arc<Project>,
    pub(super) sheet: Result<Sheet>,
    /// Only an editor needs the syntax, and a sheet that has errors.
    #[cfg(feature = "ide")]
    pub(super) model: Option<Arc<Model>>,
    template: OnceLock<Result<Option<Template>>>,
}

impl Compiled {
    fn new(project: Arc<Project>, sheet: Result<Sheet>) -> Self {
        Self {
            project,
            sheet,
            #[cfg(feature = "ide")]
            model: None,
            template: OnceLock::new(),
        }
    }

    /// `sheet` is this one, perhaps with some data's house rules.
    pub(super) fn text_template(&self, sheet: &Sheet) -> Result<Option<&Template>> {
        let find = || render::text_template(&self.project, sheet);
        match self.template.get_or_init(find) {
            Ok(template) => Ok(template.as_ref()),
            Err(error) => Err(error.clone()),
        }
    }
}

impl Workspace {
    /// The project that a file lies in; else the current folder's, or else the home project.
    pub(super) fn root_of(&self, file: &File) -> Root {
        let own = match file.path().and_then(Path::parent) {
            Some(folder) if self.options.root.is_none() => self.roots.get(folder.to_owned(), || {
                self.host.root_above(folder).or_else(|| self.host.root_above(Path::new(".")))
            }),
            _ => None,
        };
        own.or_else(|| self.home_root.clone())
    }

    /// A project, with the house rules on.
    pub(super) fn project(&self, root: &Root) -> Result<Arc<Project>> {
        self.projects.get(root.clone(), || {
            let project = if *root == self.home_root { self.home.clone() } else { self.host.project(root)? };
            Ok(Arc::new(self.switch_house_rules_on(project)))
        })
    }

    /// What reads a project's data, and compiles the sheets that it needs.
    pub(super) fn store(&self, root: &Root) -> Result<Arc<SheetStore>> {
        self.stores.get(root.clone(), || {
            let here = self.host.open_folder(Path::new(".")).ok().filter(|_| self.host.has_current_folder);
            Ok(SheetStore::for_one_run(self.project(root)?, self.host.files.clone(), here))
        })
    }

    pub(super) fn home_project(&self) -> Result<Arc<Project>> {
        self.project(&self.home_root)
    }

    /// Fails only if there is no such sheet, or if it is too large to read.
    pub(super) fn compiled(&self, root: &Root, name: &Span) -> Result<Arc<Compiled>> {
        self.compiled_once(root, name.text(), || {
            let (project, store) = (self.project(root)?, self.store(root)?);
            let mut compiled = match store.kept(name.text()).filter(|_| !self.needs_models()) {
                Some(sheet) => Compiled::new(project, sheet),
                None => self.compile(store.analyse(name)?, project),
            };
            compiled.sheet = store.keep(name.text(), compiled.sheet);
            Ok(compiled)
        })
    }

    #[cfg(feature = "ide")]
    pub(super) fn compiled_by(
        &self,
        root: &Root,
        key: &str,
        analyse: impl Fn(&Project) -> Result<Analysis>,
    ) -> Result<Arc<Compiled>> {
        self.compiled_once(root, key, || {
            let project = self.project(root)?;
            Ok(self.compile(analyse(&project)?, project))
        })
    }

    fn compiled_once(&self, root: &Root, key: &str, compile: impl Fn() -> Result<Compiled>) -> Result<Arc<Compiled>> {
        let compile = || {
            let compiled = compile()?;
            if let Ok(sheet) = &compiled.sheet {
                self.note_once_on_sheet(&compiled.project, sheet);
            }
            Ok(Arc::new(compiled))
        };
        let compiled: Result<Arc<Compiled>> = self.sheets.get((root.clone(), key.to_owned()), compile);
        match compiled {
            // The error that is kept points at the first file to give this name, and each other file needs its own.
            Err(error) if error.diagnostics().iter().any(|error| error.kind() == Code::UnknownSheet) => compile(),
            compiled => compiled,
        }
    }

    fn needs_models(&self) -> bool {
        #[cfg(feature = "ide")]
        return self.options.editing.is_some();
        #[cfg(not(feature = "ide"))]
        false
    }

    fn compile(&self, analysis: Analysis, project: Arc<Project>) -> Compiled {
        #[cfg(feature = "ide")]
        if self.needs_models() {
            let model = Arc::new(Model::new(analysis));
            return Compiled { model: Some(model.clone()), ..Compiled::new(project, model.to_sheet()) };
        }
        Compiled::new(project, analysis.into_sheet())
    }

    /// A sheet of the home project.
    pub(super) fn sheet(&self, name: &str) -> Result<Sheet> {
        self.compiled(&self.home_root, &argument("--sheet", name))?.sheet.clone()
    }

    /// The sheet that the user named, if any.
    pub(super) fn chosen_sheet(&self) -> Result<Option<Sheet>> {
        self.options.sheet.as_ref().map(|name| self.sheet(name)).transpose()
    }

    /// Those that have been compiled without error.
    pub(super) fn sheets_so_far(&self) -> Vec<Sheet> {
        self.stores.values().into_iter().flatten().flat_map(|store| store.sheets()).collect()
    }

    pub(super) fn note_once_on_sheet(&self, project: &Project, sheet: &Sheet) {
        self.noted.get(sheet.address(), || self.note_on_sheet(project, sheet));
    }

    pub(super) fn note_warnings(&self, warnings: &[Diagnostic]) {
        for warning in warnings {
            self.host.notes.add(Note::Warning(warning.clone()));
        }
    }

    /// Tells of what is valid in a sheet, but is unlikely to be what its author meant.
    pub(super) fn note_on_sheet(&self, project: &Project, sheet: &Sheet) {
        for source in &sheet.identity().sources {
            if source.name().to_ascii_lowercase().ends_with(".rules") && Files::built_in_path(source).is_none() {
                self.note_divisions(source);
            }
        }
        self.note_warnings(sheet.warnings());
        // A folder without `rules/` is no project, but its owner may think that it is.
        let here = match project.files().is_built_in() && self.host.has_current_folder {
            true => self.host.open_folder(Path::new(".")).ok(),
            false => None,
        };
        if let Some(copies) = IgnoredCopies::find(here.as_ref().unwrap_or(project).files(), sheet) {
            self.host.notes.add(Note::Warning(copies.to_diagnostic()));
        }
    }

    /// Points out `a // 2`, which is valid and divides nothing.
    pub(super) fn note_divisions(&self, rules: &Source) {
        for comment in syntax::comments_like_division(rules).take(REPORTED_ERRORS) {
            self.note_no_division(&comment);
        }
    }

    pub(super) fn note_no_division(&self, comment: &Span) {
        let text = comment.text().trim_end();
        self.note(format!("{comment}: `{text}` is a comment; to divide and round down, write `floor(a / b)`"));
    }
}
