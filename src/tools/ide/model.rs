//! A sheet as far as it could be checked: always enough to find one's way in, and enough to run if it has no errors.

use std::path::Path;
use std::sync::Arc;

use crate::language::check::{self, Module, Program, Viewer};
use crate::language::diagnostic::{Error, Errors, Result, wording};
use crate::language::project::{Analysis, files, matches_glob};
use crate::language::sheet::{Identity, Sheet};
use crate::language::source::{Source, Span};
use crate::language::syntax::{self, ast};
use crate::language::value::Named;

pub(crate) struct Model {
    checked: Checked,
    identity: Identity,
    modules: Vec<Module>,
    pub(crate) error: Option<Error>,
}

enum Checked {
    Whole(Sheet),
    Partly(Box<Program>),
}

impl Model {
    pub(crate) fn new(Analysis { program, identity, modules, errors }: Analysis) -> Self {
        let (checked, error) = match errors.or(()) {
            Err(error) => (Checked::Partly(program.into()), Some(error)),
            Ok(()) => match Sheet::new(program, identity.clone()) {
                Ok(sheet) => (Checked::Whole(sheet), None),
                Err(error) => (Checked::Partly(Box::default()), Some(error)),
            },
        };
        Self { checked, identity, modules, error }
    }

    /// For rules that are in no sheet, perhaps because of `cause`. Out of its sheet, only a file's syntax can be blamed.
    pub(crate) fn alone(source: &Source, cause: Option<Error>) -> Self {
        let mut errors = Errors::default();
        let file = Arc::new(syntax::parse_file(source, &mut errors));
        errors.take_new(cause.map_or(Ok(()), Err));
        let modules = vec![Module { file, viewer: Viewer { rank: 0, unit: 0 }, uses: Vec::new(), incomplete: true }];
        let program = check::check(&modules, &mut |_, _| None, &mut Errors::default());
        let identity = Identity { lineage: Vec::new(), sources: vec![source.clone()], ..Identity::default() };
        Self { checked: Checked::Partly(program.into()), identity, modules, error: errors.or(()).err() }
    }

    pub(crate) fn program(&self) -> &Program {
        match &self.checked {
            Checked::Whole(sheet) => sheet.program(),
            Checked::Partly(program) => program,
        }
    }

    pub(crate) fn sheet(&self) -> Option<&Sheet> {
        if let Checked::Whole(sheet) = &self.checked { Some(sheet) } else { None }
    }

    /// The sheet, or why there is none.
    pub(crate) fn to_sheet(&self) -> Result<Sheet> {
        match &self.error {
            Some(error) => Err(error.clone()),
            None => Errors::default().or_some(self.sheet().cloned()),
        }
    }

    /// The sheet's name; `None` for rules that are in no sheet.
    pub(crate) fn name(&self) -> Option<&str> {
        self.identity.lineage.first().map(String::as_str)
    }

    /// The sheet whose members are read as this record.
    pub(super) fn held(&self, record: &Named) -> Option<&Sheet> {
        self.identity.held.iter().find(|held| record.is_sheet && held.name() == record.name.text())
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &ast::File> {
        self.modules.iter().map(|module| &*module.file)
    }

    pub(crate) fn file(&self, source: &Source) -> Option<&ast::File> {
        self.files().find(|file| file.source.name() == source.name())
    }

    /// The header of this sheet or of one that it extends, by its name however data spells it.
    pub(crate) fn header(&self, name: &str) -> Option<&ast::Header> {
        let is_it = |sheet: &Span| wording::folded(sheet.text()) == wording::folded(name);
        self.files().filter_map(|file| file.header.as_ref()).find(|header| header.sheet.as_ref().is_some_and(is_it))
    }

    /// Whether it is built from this file, of rules or of rows.
    pub(crate) fn reads(&self, source: &Source) -> bool {
        self.identity.sources.iter().any(|ours| ours.name() == source.name())
    }

    /// The files that a `use` or a `from` names, with a path that starts in `folder`.
    pub(crate) fn named_by(&self, folder: &str, written: &Span) -> Vec<&Source> {
        let Ok(path) = files::join(folder, written.text()) else { return Vec::new() };
        let (folder, pattern) = path.rsplit_once('/').unwrap_or(("", &path));
        let is_named = |source: &&Source| {
            let file = Path::new(source.name());
            file.parent().is_some_and(|parent| parent.ends_with(folder))
                && file.file_name().is_some_and(|name| matches_glob(pattern, &name.to_string_lossy()))
        };
        self.identity.sources.iter().filter(is_named).collect()
    }
}
