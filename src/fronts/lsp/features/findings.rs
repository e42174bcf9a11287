//! Checks one file as `rulec check` would, and puts each error where an editor can show it.

use std::path::{Path, PathBuf};

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Range};

use crate::fronts::lsp::workspace::{Kind, Subject, Workspace, is_built_in};
use crate::language::data::{self, Shape};
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors, Label, wording};
use crate::language::limits::REPORTED_ERRORS;
use crate::language::syntax;
use crate::tools::render;

pub(crate) struct Finding {
    pub(crate) file: PathBuf,
    pub(crate) diagnostic: lsp_types::Diagnostic,
    pub(crate) fix: Option<Fix>,
}

pub(crate) struct Fix {
    pub(crate) title: String,
    pub(crate) location: Location,
    pub(crate) replacement: String,
}

/// What is wrong with the file at `path`. Some of it may lie in the other files of its sheet.
pub(crate) fn check(workspace: &Workspace, path: &Path) -> Vec<Finding> {
    let place = |error: &Diagnostic| findings(workspace, path, error, DiagnosticSeverity::ERROR);
    let subject = match workspace.subject(path) {
        Ok(subject) => subject,
        Err(error) => return place(&error),
    };
    let is_open = workspace.editor().documents.contains_key(path);
    let error = match &subject.kind {
        Kind::Instance(model) if let Some(sheet) = model.sheet() => {
            sheet.instance_from_source(&subject.source).and_then(|instance| render::validate(&instance)).err()
        }
        // The sheet's own files report its errors, and so hundreds of closed ones need not.
        Kind::Instance(_) | Kind::Feed(..) if !is_open => None,
        Kind::Rules(model) | Kind::Instance(model) | Kind::Feed(model, _) => model.error.clone(),
        Kind::Stray(cause) => stray(&subject, cause.as_ref(), is_open),
    };
    let mut found: Vec<Finding> = error.iter().flat_map(Error::diagnostics).flat_map(place).collect();
    for warning in if is_open { warnings(workspace, &subject, error.is_none()) } else { Vec::new() } {
        found.extend(findings(workspace, path, &warning, DiagnosticSeverity::WARNING));
    }
    found
}

fn is_under_data(subject: &Subject) -> bool {
    subject.root.as_ref().is_some_and(|root| Path::new(subject.source.name()).starts_with(root.join("data")))
}

/// RON outside `data/` may be another program's, so there only a misspelt sheet is an error.
fn stray(subject: &Subject, cause: Option<&Error>, is_open: bool) -> Option<Error> {
    if !is_under_data(subject) {
        return cause.filter(|cause| cause.diagnostics().iter().any(|error| error.quick_fix().is_some())).cloned();
    }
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

/// What `rulec check` notes without failing, and a sample that cannot be found.
fn warnings(workspace: &Workspace, subject: &Subject, is_sound: bool) -> Vec<Diagnostic> {
    let unused = |help: &str| {
        is_sound.then(|| {
            Diagnostic::new(Code::UnusedFile, "no sheet uses this file, so only its syntax is checked").help(help)
        })
    };
    let unused = match &subject.kind {
        Kind::Rules(model) if model.name().is_some() => None,
        Kind::Rules(_) => unused("start it with `sheet` or `extends`, or `use` it from a sheet"),
        Kind::Stray(_) if is_under_data(subject) => return Vec::from_iter(unused("name it in a table's `from`")),
        _ => return Vec::new(),
    };
    let divisions = syntax::comments_like_division(&subject.source).take(REPORTED_ERRORS).map(|comment| {
        Diagnostic::new(Code::DivisionComment, "this is a comment")
            .label(&comment, "not a division")
            .help("to divide and round down, write `floor(a / b)`")
    });
    let sample = workspace.chosen_sample(&subject.root).err().and_then(|error| error.diagnostics().first().cloned());
    unused.into_iter().chain(divisions).chain(sample).collect()
}

/// An error goes at its first label outside the built-in files, or else at the top of the file checked. If that is
/// another file, it also goes at its label in this one: a formula's failure belongs to the data as well.
fn findings(workspace: &Workspace, checked: &Path, error: &Diagnostic, severity: DiagnosticSeverity) -> Vec<Finding> {
    let file_of = |label: &Label| PathBuf::from(label.span.source().name());
    let first = error.labels().iter().find(|label| !is_built_in(label.span.source()));
    let is_elsewhere = first.is_some_and(|first| file_of(first) != checked);
    let own = error.labels().iter().find(|label| is_elsewhere && file_of(label) == checked);
    let finding = |at: Option<&Label>| {
        let others = error.labels().iter().filter(|label| at.is_none_or(|at| at.span != label.span));
        let related = |label: &Label| {
            Some(DiagnosticRelatedInformation {
                location: workspace.location(&label.span)?,
                message: label.text.clone(),
            })
        };
        let help = error.advice().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        let diagnostic = lsp_types::Diagnostic {
            range: at.map_or_else(Range::default, |label| workspace.range(&label.span)),
            severity: Some(severity),
            code: Some(NumberOrString::String(error.code().to_owned())),
            source: Some("rulec".to_owned()),
            message: format!("{}{help}", error.message()),
            related_information: Some(others.filter_map(related).collect()).filter(|all: &Vec<_>| !all.is_empty()),
            ..Default::default()
        };
        Finding { file: at.map_or_else(|| checked.to_owned(), file_of), diagnostic, fix: fix(workspace, error) }
    };
    [first].into_iter().chain(own.map(Some)).map(finding).collect()
}

fn fix(workspace: &Workspace, error: &Diagnostic) -> Option<Fix> {
    let fix = error.quick_fix().filter(|fix| !is_built_in(fix.span.source()))?;
    let title = match [fix.span.text(), &fix.replacement].map(|text| wording::brief(text, 60)) {
        [old, new] if old.is_empty() => format!("Insert `{new}`"),
        [old, new] if new.is_empty() => format!("Delete `{old}`"),
        [old, new] => format!("Change `{old}` to `{new}`"),
    };
    Some(Fix { title, location: workspace.location(&fix.span)?, replacement: fix.replacement.clone() })
}
