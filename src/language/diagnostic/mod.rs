//! What goes wrong, as the user sees it: one plain record, which miette draws.
//!
//! Invariant: whatever text a diagnostic is given, it prints briefly and cannot drive a terminal.

mod code;
mod error;
mod excerpt;
pub(crate) mod pasted;
pub(crate) mod wording;

use std::fmt;
use std::sync::OnceLock;

pub(crate) use code::Code;
pub(crate) use error::Errors;
pub use error::{Error, Result};
use excerpt::Excerpts;

use crate::language::limits::{NESTING, NUM_BITS, grouped};
use crate::language::source::Span;

/// No suggestion is looked for among more.
const SUGGESTED_NAMES: usize = 20_000;

/// One problem, with its place and advice. Draw it with [`miette`], or print it as one line.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Record>);

#[derive(Clone, Debug)]
struct Record {
    code: Code,
    is_warning: bool,
    message: String,
    /// The first is the place of the problem; the rest explain it.
    labels: Vec<Label>,
    help: Option<String>,
    fix: Option<Fix>,
    excerpts: OnceLock<Excerpts>,
}

/// A place in a file. It prints as `file:line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location<'a> {
    /// Its path, or `<data>` for a text that has none.
    pub file: &'a str,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", wording::harmless(self.file), self.line, self.column)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub(crate) span: Span,
    pub(crate) text: String,
}

/// An edit that would mend the problem.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "lsp"), allow(dead_code))]
pub(crate) struct Fix {
    pub(crate) span: Span,
    pub(crate) replacement: String,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, message: impl AsRef<str>) -> Self {
        let message = wording::brief(message.as_ref(), 400);
        let (labels, excerpts) = (Vec::new(), OnceLock::new());
        Self(Box::new(Record { code, is_warning: false, message, labels, help: None, fix: None, excerpts }))
    }

    /// A problem that stops nothing.
    pub(crate) fn warning(code: Code, message: impl AsRef<str>) -> Self {
        Self::new(code, message).into_warning()
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    pub(crate) fn label(mut self, span: &Span, text: impl AsRef<str>) -> Self {
        if self.0.labels.iter().all(|label| label.span != *span) {
            self.0.labels.push(Label { span: span.clone(), text: wording::brief(text.as_ref(), 160) });
        }
        self
    }

    /// Makes this the place of the problem, which the labels so far then explain.
    pub(crate) fn placed_at(mut self, span: &Span, text: impl AsRef<str>) -> Self {
        let others = std::mem::take(&mut self.0.labels);
        self = self.label(span, text);
        self.0.labels.extend(others.into_iter().filter(|label| label.span != *span));
        self
    }

    pub(crate) fn help(mut self, help: impl AsRef<str>) -> Self {
        let lines: Vec<String> = help.as_ref().lines().take(12).map(|line| wording::brief(line, 600)).collect();
        self.0.help = Some(lines.join("\n"));
        self
    }

    pub(crate) fn fix(mut self, span: &Span, replacement: impl Into<String>) -> Self {
        self.0.fix = Some(Fix { span: span.clone(), replacement: replacement.into() });
        self
    }

    pub(crate) fn without_fix(mut self) -> Self {
        self.0.fix = None;
        self
    }

    /// Offers the candidate that `written` most resembles; failing that, lists the candidates if they are few.
    pub(crate) fn suggest<'a>(self, written: &Span, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let candidates: Vec<&str> = candidates.into_iter().take(SUGGESTED_NAMES + 1).collect();
        if candidates.len() > SUGGESTED_NAMES {
            return self;
        }
        match wording::closest(written.text().trim_matches('"'), candidates.iter().copied()) {
            // A longer name that merely starts so is a weak guess.
            Some(name) if name.len() > written.text().len() + 4 && candidates.len() > 1 => {
                let others = wording::list(candidates.iter().filter(|&&other| other != name), "or");
                self.help(format!("did you mean `{name}`? If not, choose from {others}")).fix(written, name)
            }
            Some(name) => self.help(format!("did you mean `{name}`?")).fix(written, name),
            None if candidates.is_empty() || self.0.help.is_some() => self,
            None => self.help(format!("choose from {}", wording::list(candidates, "or"))),
        }
    }

    pub(crate) fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    pub(crate) fn quick_fix(&self) -> Option<&Fix> {
        self.0.fix.as_ref()
    }

    /// The kind of problem, such as `unknown_name`. Codes are stable; messages are not.
    pub fn code(&self) -> &str {
        self.0.code.name()
    }

    pub(crate) fn kind(&self) -> Code {
        self.0.code
    }

    /// Whether the job went on in spite of it.
    pub fn is_warning(&self) -> bool {
        self.0.is_warning
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Where the problem is. There is no such place if it is in a name or a value that the caller passed.
    pub fn location(&self) -> Option<Location<'_>> {
        let span = self.place().filter(|span| !span.source().is_made_up())?;
        Some(Location { file: span.source().name(), line: span.line(), column: span.column() })
    }

    pub(crate) fn place(&self) -> Option<&Span> {
        self.0.labels.first().map(|label| &label.span)
    }

    fn excerpts(&self) -> &Excerpts {
        self.0.excerpts.get_or_init(|| Excerpts::new(&self.0.labels))
    }
}

pub(crate) fn file_too_large(name: &str, limit: usize) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("`{name}` is past the limit of {} MiB for a file", limit >> 20))
        .help("split it into several files")
}

pub(crate) fn too_deep(span: &Span) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("this is nested past the limit of {NESTING} levels"))
        .label(span, "one level too many")
}

pub(crate) fn too_many_digits(span: &Span) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("this number is past the limit of {} bits", grouped(NUM_BITS)))
        .label(span, "too many digits")
        .help("use a shorter number")
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(format!("rulec::{}", self.0.code.name())))
    }

    fn severity(&self) -> Option<miette::Severity> {
        self.is_warning().then_some(miette::Severity::Warning)
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.advice()?))
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(self.excerpts())
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts().labels()))
    }
}
