//! Finds a file's project, and compiles each sheet of it once.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::find::File;
use super::{Note, Root, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::limits::REPORTED_ERRORS;
use crate::language::project::{Analysis, Files, IgnoredCopies, Project};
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
    /// A key for what is made once for each sheet. The workspace keeps them all, so no two share an address.
    pub(super) fn id(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    pub(super) fn text_template(&self) -> Result<Option<&Template>> {
        let find = || render::text_template(&self.project, &self.sheet.clone()?);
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

    pub(super) fn home_project(&self) -> Result<Arc<Project>> {
        self.project(&self.home_root)
    }

    /// Fails only if there is no such sheet, or if it is too large to read.
    pub(super) fn compiled(&self, root: &Root, name: &Span) -> Result<Arc<Compiled>> {
        self.compiled_by(root, name.text(), |project| project.analyse(name))
    }

    pub(super) fn compiled_by(
        &self,
        root: &Root,
        key: &str,
        analyse: impl Fn(&Project) -> Result<Analysis>,
    ) -> Result<Arc<Compiled>> {
        let compile = || {
            let project = self.project(root)?;
            Ok(Arc::new(self.compile(analyse(&project)?, project)))
        };
        match self.sheets.get((root.clone(), key.to_owned()), compile) {
            // The error that is kept points at the first file to give this name, and each other file needs its own.
            Err(error) if error.diagnostics().iter().any(|error| error.kind() == Code::UnknownSheet) => compile(),
            compiled => compiled,
        }
    }

    fn compile(&self, analysis: Analysis, project: Arc<Project>) -> Compiled {
        #[cfg(feature = "ide")]
        let (sheet, model) = if self.options.editing.is_some() {
            let model = Model::new(analysis);
            (model.to_sheet(), Some(Arc::new(model)))
        } else {
            (analysis.into_sheet(), None)
        };
        #[cfg(not(feature = "ide"))]
        let sheet = analysis.into_sheet();

        if let Ok(sheet) = &sheet {
            self.note_on_sheet(&project, sheet);
        }
        Compiled {
            project,
            sheet,
            #[cfg(feature = "ide")]
            model,
            template: OnceLock::new(),
        }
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
        self.sheets.values().into_iter().flatten().flat_map(|compiled| compiled.sheet.clone()).collect()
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
