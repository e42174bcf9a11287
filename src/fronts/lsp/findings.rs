//! Puts each error of a file where an editor can show it.

use std::path::{Path, PathBuf};

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Range};

use super::editor::Editor;
use crate::language::diagnostic::{Code, Diagnostic, Label, wording};
use crate::language::project::Files;
use crate::language::source::Source;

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
pub(crate) fn check(editor: &Editor, path: &Path) -> Vec<Finding> {
    let Ok(workspace) = editor.workspace() else { return Vec::new() };
    let problems = workspace.diagnose_file(path, editor.state().documents.contains_key(path));
    problems.iter().flat_map(|problem| findings(editor, path, problem)).collect()
}

fn is_built_in(source: &Source) -> bool {
    Files::built_in_path(source).is_some()
}

/// An error goes at its first label outside the built-in files, or else at the top of the file checked. If that is
/// another file, it also goes at its label in this one: a formula's failure belongs to the data as well.
fn findings(editor: &Editor, checked: &Path, error: &Diagnostic) -> Vec<Finding> {
    let file_of = |label: &Label| PathBuf::from(label.span.source().name());
    let first = error.labels().iter().find(|label| !is_built_in(label.span.source()));
    let is_elsewhere = first.is_some_and(|first| file_of(first) != checked);
    let own = error.labels().iter().find(|label| is_elsewhere && file_of(label) == checked);
    let finding = |at: Option<&Label>| {
        let others = error.labels().iter().filter(|label| at.is_none_or(|at| at.span != label.span));
        let related = |label: &Label| {
            Some(DiagnosticRelatedInformation { location: editor.location(&label.span)?, message: label.text.clone() })
        };
        let help = error.advice().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        let diagnostic = lsp_types::Diagnostic {
            range: at.map_or_else(Range::default, |label| editor.range(&label.span)),
            severity: Some(if error.is_warning() { DiagnosticSeverity::WARNING } else { DiagnosticSeverity::ERROR }),
            code: Some(NumberOrString::String(error.code().to_owned())),
            source: Some("rulec".to_owned()),
            message: format!("{}{}{help}", error.message(), sides_of_test(error)),
            related_information: Some(others.filter_map(related).collect()).filter(|all: &Vec<_>| !all.is_empty()),
            ..Default::default()
        };
        Finding { file: at.map_or_else(|| checked.to_owned(), file_of), diagnostic, fix: fix(editor, error) }
    };
    [first].into_iter().chain(own.map(Some)).map(finding).collect()
}

/// A line for each side of a failed comparison. An editor shows the message, and not what the first label says.
fn sides_of_test(error: &Diagnostic) -> String {
    let mut lines = String::new();
    for Label { span, text } in error.labels().iter().filter(|_| error.kind() == Code::FailedTest) {
        if let Some(value) = text.strip_prefix("this is ").filter(|value| *value != span.text()) {
            lines += &format!("\n`{}` is {value}", wording::brief(span.text(), 60));
        }
    }
    lines
}

fn fix(editor: &Editor, error: &Diagnostic) -> Option<Fix> {
    let fix = error.quick_fix().filter(|fix| !is_built_in(fix.span.source()))?;
    let title = match [fix.span.text(), &fix.replacement].map(|text| wording::brief(text, 60)) {
        [old, new] if old.is_empty() => format!("Insert `{new}`"),
        [old, new] if new.is_empty() => format!("Delete `{old}`"),
        [old, new] => format!("Change `{old}` to `{new}`"),
    };
    Some(Fix { title, location: editor.location(&fix.span)?, replacement: fix.replacement.clone() })
}
