//! All the diagnostics of one job: gathered while it runs, and returned when it fails.

use std::fmt;

use super::{Code, Diagnostic, wording};
use crate::language::limits::{COUNTED_ERRORS, REPORTED_ERRORS};
use crate::language::source::Span;

/// What the library's functions return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job failed: one [`Diagnostic`] or more.
///
/// It prints as one `file:line:column: message` line for each, and with `{:#}` or `{:?}` their advice too. As a
/// [`miette::Diagnostic`], it draws them in full.
#[derive(Clone)]
pub struct Error(Errors);

impl Error {
    /// The problems found, of which the first hundred are kept.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.kept
    }

    /// The number of problems found, kept or not. Past ten thousand, there may be others.
    pub fn count(&self) -> usize {
        self.0.count()
    }

    fn first(&self) -> &Diagnostic {
        &self.0.kept[0]
    }

    /// Adds to each diagnostic.
    pub(crate) fn map(self, change: impl FnMut(Diagnostic) -> Diagnostic) -> Self {
        Self(Errors { kept: self.0.kept.into_iter().map(change).collect(), dropped: self.0.dropped })
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(Errors { kept: vec![diagnostic], dropped: 0 })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics().iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            if let Some(location) = diagnostic.location() {
                write!(f, "{location}: ")?;
            } else if let Some(line) =
                diagnostic.place().map(line_of).filter(|line| !diagnostic.message().contains(line))
            {
                write!(f, "in `{line}`: ")?;
            }
            write!(f, "{diagnostic}")?;
            for advice in diagnostic.advice().filter(|_| f.alternate()).into_iter().flat_map(str::lines) {
                write!(f, "\n  help: {advice}")?;
            }
        }
        Ok(())
    }
}

fn line_of(span: &Span) -> String {
    let line = &span.source().text()[span.source().line_range(span.line() - 1)];
    wording::brief(line.trim().trim_end_matches(','), 80)
}

// `main` and `unwrap` print an error's `Debug` form, so it too is for people.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}

impl std::error::Error for Error {}

impl miette::Diagnostic for Error {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        miette::Diagnostic::code(self.first())
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.diagnostics().iter().map(|diagnostic| diagnostic as _)))
    }
}

/// Gathers diagnostics, so that a stage can go on after the first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Errors {
    kept: Vec<Diagnostic>,
    dropped: usize,
}

impl Errors {
    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        self.push_with(|| diagnostic);
    }

    /// For a diagnostic that is costly to word, such as one that searches every name for a suggestion.
    pub(crate) fn push_with(&mut self, diagnostic: impl FnOnce() -> Diagnostic) {
        if !self.is_full() {
            self.kept.push(diagnostic());
        } else {
            self.dropped += 1;
        }
    }

    /// The value of a result; its error is gathered.
    pub(crate) fn take<T>(&mut self, result: Result<T, impl Into<Error>>) -> Option<T> {
        result.map_err(|error| self.extend(error.into())).ok()
    }

    pub(crate) fn extend(&mut self, error: Error) {
        self.dropped += error.0.dropped;
        error.0.kept.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }

    /// Like [`Errors::take`], for a job over many files: they may all trip over one error in the rules.
    pub(crate) fn take_new<T>(&mut self, result: Result<T>) -> Option<T> {
        let same = |a: &Diagnostic, b: &Diagnostic| a.message() == b.message() && place(a) == place(b);
        result
            .map_err(|mut error| {
                error.0.kept.retain(|new| !self.kept.iter().any(|old| same(old, new)));
                error.0.dropped *= usize::from(!error.0.kept.is_empty());
                self.extend(error);
            })
            .ok()
    }

    pub(crate) fn count(&self) -> usize {
        self.kept.len() + self.dropped
    }

    /// Whether a further diagnostic would only be counted.
    pub(crate) fn is_full(&self) -> bool {
        self.kept.len() >= REPORTED_ERRORS
    }

    /// Whether to stop looking for more.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.count() > COUNTED_ERRORS
    }

    /// Puts the diagnostics in reading order.
    pub(crate) fn sort(&mut self) {
        self.kept.sort_by(|a, b| place(a).cmp(&place(b)));
    }

    /// `value`, if nothing went wrong.
    pub(crate) fn or<T>(self, value: T) -> Result<T> {
        if self.kept.is_empty() { Ok(value) } else { Err(Error(self)) }
    }

    /// The value that a reader gave, if nothing went wrong. A reader gives `None` only after reporting why.
    pub(crate) fn or_some<T>(self, value: Option<T>) -> Result<T> {
        self.or(value)?.ok_or_else(|| {
            Diagnostic::new(Code::Internal, "this failed without a reason, which is a fault in rulec").into()
        })
    }
}

/// The file and the byte. A column would take a pass over its line.
fn place(diagnostic: &Diagnostic) -> Option<(&str, usize)> {
    let span = diagnostic.place()?;
    Some((span.source().name(), span.range().start))
}
