//! Checks one file as `rulec check` would.

use std::path::Path;

use crate::language::data::{self, Shape};
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors};
use crate::language::limits::REPORTED_ERRORS;
use crate::language::syntax;
use crate::tools::form;
use crate::tools::ide::{FileRole, Subject};
use crate::workspace::Workspace;
use crate::workspace::find::{File, Found};

impl Workspace {
    /// Its errors, and then its warnings. Some may lie in the other files of its sheet.
    ///
    /// A file that is not open is one of hundreds, so less is said of it.
    pub(crate) fn diagnose_file(&self, path: &Path, is_open: bool) -> Vec<Diagnostic> {
        let subject = match self.subject(path) {
            Ok(subject) => subject,
            Err(error) => return vec![error],
        };
        let root = self.root_of_path(path);
        let is_under_data = self.path_in_project(&root, path).is_some_and(|inside| inside.starts_with("data/"));
        let mut data_warnings = None;
        let error = match &subject.role {
            FileRole::Instance(model) if model.sheet().is_some() => {
                let outcome = self.validate(&Found { file: File::Saved(path.to_owned()), is_listed: false });
                outcome.map(|warnings| data_warnings = warnings).err()
            }
            FileRole::Rules(model) if let Some(sheet) = model.sheet() => sheet.run_tests().err(),
            // The sheet's own files report its errors, and so the closed ones need not.
            FileRole::Instance(_) | FileRole::Table(..) if !is_open => None,
            FileRole::Rules(model) | FileRole::Instance(model) | FileRole::Table(model, _) => model.error.clone(),
            // RON outside `data/` may be another program's, so there only a misspelt sheet is an error.
            FileRole::Stray(cause) if !is_under_data => {
                cause.clone().filter(|cause| cause.diagnostics().iter().any(|error| error.quick_fix().is_some()))
            }
            FileRole::Stray(cause) => error_in_stray_data(&subject, cause.as_ref(), is_open),
        };

        let mut found: Vec<Diagnostic> = error.iter().flat_map(Error::diagnostics).cloned().collect();
        found.extend(data_warnings.into_iter().flatten());
        if let FileRole::Rules(model) = &subject.role {
            found.extend(model.program().warnings.iter().cloned());
        }
        if is_open && error.is_none() {
            found.extend(unused(&subject, is_under_data));
        }
        if is_open && matches!(subject.role, FileRole::Rules(_)) {
            found.extend(divisions(&subject));
            found.extend(slips_in_form(&subject));
            if let Err(error) = self.chosen_sample(&root) {
                found.extend(error.diagnostics().iter().cloned().map(Diagnostic::into_warning));
            }
        }
        found
    }
}

fn error_in_stray_data(subject: &Subject, cause: Option<&Error>, is_open: bool) -> Option<Error> {
    // A map may be a table that is not declared yet. An open file is judged like one that a command names.
    let needs_sheet = |shape: &Shape| matches!(shape, Shape::Fields(_)) || (is_open && !matches!(shape, Shape::Map(_)));
    let mut errors = Errors::default();
    match (data::parse(&subject.source, &mut errors), cause) {
        (Some(_), Some(cause)) => errors.extend(cause.clone()),
        (Some(node), None) if needs_sheet(&node.shape) => errors.push(data::names_no_sheet(&node)),
        _ => {}
    }
    errors.or(()).err()
}

fn unused(subject: &Subject, is_under_data: bool) -> Option<Diagnostic> {
    let help = match &subject.role {
        FileRole::Rules(model) if model.name().is_none() => {
            "start it with `sheet` or `extends`, or `use` it from a sheet"
        }
        FileRole::Stray(_) if is_under_data => "name it in a table's `from`",
        _ => return None,
    };
    Some(Diagnostic::warning(Code::UnusedFile, "no sheet uses this file, so only its syntax is checked").help(help))
}

fn slips_in_form(subject: &Subject) -> Vec<Diagnostic> {
    let sheet = subject.model().and_then(|model| model.sheet());
    sheet.map(form::unknown_names).unwrap_or_default()
}

fn divisions(subject: &Subject) -> impl Iterator<Item = Diagnostic> {
    syntax::comments_like_division(&subject.source).take(REPORTED_ERRORS).map(|comment| {
        Diagnostic::warning(Code::DivisionComment, "this is a comment")
            .label(&comment, "not a division")
            .help("to divide and round down, write `floor(a / b)`")
    })
}
