//! Standard error: diagnostics, and notes.

use std::io::{IsTerminal, Write};

use miette::{GraphicalReportHandler, GraphicalTheme};

use super::progress::{self, is_screen};
use crate::language::diagnostic::{Code, Diagnostic, Error, wording};
use crate::language::limits::COUNTED_ERRORS;
use crate::workspace::Note;

/// Whether a stream should be coloured, by <https://no-color.org>.
pub(super) fn wants_colour(stream: &impl IsTerminal) -> bool {
    is_screen(stream) && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A failure that has been reported as it went, and only needs its exit status.
pub(super) fn already_told() -> Error {
    Diagnostic::new(Code::AlreadyTold, "see above").into()
}

pub(super) fn error(error: &Error) {
    error.diagnostics().iter().filter(|told| told.kind() != Code::AlreadyTold).for_each(diagnostic);
    match (error.count(), error.diagnostics().len()) {
        (1, _) => {}
        (count, shown) if count == shown => line(&wording::counted(count, "error")),
        (count, shown) if count > COUNTED_ERRORS => {
            line(&format!("over {}; the first {shown} are shown", wording::counted(COUNTED_ERRORS, "error")))
        }
        (count, shown) => line(&format!("{}; the first {shown} are shown", wording::counted(count, "error"))),
    }
}

pub(super) fn diagnostic(diagnostic: &Diagnostic) {
    let theme =
        if wants_colour(&std::io::stderr()) { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let mut text = String::new();
    // Lines are left for the terminal to wrap, so that a message can be searched for.
    _ = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).render_report(&mut text, diagnostic);
    line(&text.replacen("\n\n", "\n", 1));
}

pub(super) fn note(text: &str) {
    line(&format!("note: {}", wording::harmless(text)));
}

pub(super) fn show_note(told: &Note) {
    match told {
        Note::Warning(warning) if warning.place().is_some() => diagnostic(warning),
        Note::Warning(warning) => note(&format!("{warning}; {}", warning.advice().unwrap_or_default())),
        Note::Remark(text) => note(text),
    }
}

pub(super) fn line(text: &str) {
    // With standard error closed, there is no one left to tell.
    _ = progress::erased(|| writeln!(std::io::stderr(), "{text}"));
}
