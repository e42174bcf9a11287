//! Words the RON parser's errors for someone who has never heard of RON.

use ron2::error::{Error, ErrorKind};

use crate::diagnostic::Diagnostic;
use crate::limits::NESTING;
use crate::source::Span;

const FORM: &str = "a data file is written `Sheet(field: value, other: [a, b], table: {key: value})`";

pub(super) fn explain(error: &Error, span: &Span) -> Diagnostic {
    let source = span.source();
    let before = source.text()[..span.range().start].trim_end();
    let after_previous = source.span(before.len().saturating_sub(1)..before.len());
    let found = source.text()[span.range().start..].chars().next();
    let syntax = |message: &str, span: &Span, label: &str, help: &str| {
        Diagnostic::new("data_syntax", message).label(span, label).help(help)
    };
    match (error.kind(), found) {
        (ErrorKind::ExpectedStringEnd, _) | (ErrorKind::UnexpectedChar('"'), _) => {
            syntax("this text is never closed", span, "starts here", "end it with `\"`")
        }
        (ErrorKind::UnclosedBlockComment, _) => {
            syntax("this comment is never closed", span, "starts here", "end it with `*/`")
        }
        (ErrorKind::InvalidEscape(_), _) => {
            syntax("this text holds an unknown escape", span, "in here", "write a backslash as `\\\\`")
        }
        (_, None) => syntax(
            "the file ends before its brackets are closed",
            &after_previous,
            "it ends after this",
            "close every `(`, `[` and `{`",
        ),
        (_, Some('=')) => {
            syntax("a field takes its value after `:`, not `=`", span, "unexpected", "write `field: value`")
                .fix(span, ":")
        }
        (_, Some('\'')) => syntax("text goes in double quotes", span, "unexpected", "write `\"text\"`"),
        (_, Some(';')) => syntax("values are separated by commas", span, "unexpected", "write `,`"),
        _ if !before.contains(['(', '[', '{']) => {
            let first = source.text().len() - source.text().trim_start().len();
            syntax(
                "the data must come first in its file",
                &source.span(first..span.range().end),
                "this is not data",
                "start a title or a note with `//`",
            )
        }
        (_, Some('#')) => syntax("`#` does not start a comment", span, "unexpected", "start a comment with `//`"),
        (ErrorKind::TrailingCharacters, _) => syntax(
            "something follows the end of the data",
            span,
            "after the end",
            "a file holds one value; check for a bracket too many",
        ),
        (ErrorKind::Expected { expected, .. }, _) if expected.contains("`:`") => {
            syntax("a `:` is missing", span, "expected before this", "write `name: value`")
        }
        (ErrorKind::Expected { expected, .. }, _) if expected.starts_with("value") => {
            syntax("a value is missing", span, "expected here", "write `name: value`")
        }
        (ErrorKind::Expected { expected, .. }, Some(')' | ']' | '}'))
            if expected.starts_with("closing") || expected == "comma" =>
        {
            syntax(
                "this bracket closes nothing that is open",
                span,
                "unexpected",
                "match each `(`, `[` and `{` with its own kind",
            )
        }
        (ErrorKind::Expected { expected, .. }, _) if expected.starts_with("closing") || expected == "comma" => syntax(
            "a comma is missing",
            &after_previous,
            "after this",
            "put a comma between values, and quotes around a name with spaces",
        ),
        _ => unreadable(span),
    }
}

pub(super) fn unreadable(span: &Span) -> Diagnostic {
    Diagnostic::new("data_syntax", "this cannot be read as data").label(span, "unexpected").help(FORM)
}

pub(super) fn half_named(span: &Span) -> Diagnostic {
    let error = Diagnostic::new("data_syntax", "only some values in these brackets have names");
    error.label(span, "unlike those before it").help("write `name: value` for each")
}

pub(super) fn bytes(span: &Span) -> Diagnostic {
    Diagnostic::new("data_syntax", "no input holds bytes").label(span, "bytes").help("remove the `b`")
}

pub(super) fn unquoted(span: &Span) -> Diagnostic {
    let what = if span.text().contains('/') { "a fraction needs" } else { "dice need" };
    let quoted = format!("\"{}\"", span.text());
    let error = Diagnostic::new("needs_quotes", format!("{what} quotes in a data file")).label(span, "no quotes");
    error.help(format!("write `{quoted}`")).fix(span, quoted)
}

pub(super) fn too_deep(span: &Span) -> Diagnostic {
    Diagnostic::new("limit", format!("this is nested past the limit of {NESTING} levels"))
        .label(span, "one level too many")
        .help("flatten the data")
}

pub(super) fn empty(span: &Span) -> Diagnostic {
    Diagnostic::new("data_syntax", "there is no data here").label(span, "empty").help(FORM)
}
