//! Named texts, and places in them.
//!
//! A span owns a handle to its text, so anything that holds one can be reported without more context.
//! Invariant: a line ends in LF or CRLF. A lone CR becomes LF, so that no reader takes two lines for one.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// What the name of each file that ships inside rulec starts with.
pub(crate) const BUILT_IN: &str = "<built-in>/";

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text of one file. Clones share it, and are equal only to each other.
#[derive(Clone)]
pub(crate) struct Source(Arc<File>);

struct File {
    name: String,
    text: String,
    is_made_up: bool,
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    had_byte_order_mark: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub(crate) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::of(name.into(), text.into(), false)
    }

    /// A text that its user never saw as one, such as an argument or a struct written out. Its lines mean nothing to them.
    pub(crate) fn made_up(name: &str, text: impl Into<String>) -> Self {
        Self::of(format!("<{name}>"), text.into(), true)
    }

    fn of(name: String, mut text: String, is_made_up: bool) -> Self {
        let marks = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
        text.drain(..marks);
        if text.contains('\r') {
            text = text.split("\r\n").map(|stretch| stretch.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
        }
        Self(Arc::new(File { name, text, is_made_up, had_byte_order_mark: marks > 0, line_starts: OnceLock::new() }))
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn is_made_up(&self) -> bool {
        self.0.is_made_up
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.name().starts_with(BUILT_IN)
    }

    pub(crate) fn text(&self) -> &str {
        &self.0.text
    }

    /// The span of a byte range, widened to whole characters.
    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        let start = self.text().floor_char_boundary(range.start);
        let end = self.text().ceil_char_boundary(range.end).max(start);
        Span { source: self.clone(), start: start as u32, end: end as u32 }
    }

    pub(crate) fn whole(&self) -> Span {
        self.span(0..self.text().len())
    }

    /// The line holding a byte, counted from 0.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    /// The bytes of a line, without its line ending. Past the last line, the end of the text.
    pub(crate) fn line_range(&self, line: usize) -> Range<usize> {
        let start_of = |line: usize| self.line_starts().get(line).copied().unwrap_or(self.text().len());
        let start = start_of(line);
        let text = &self.text()[start..start_of(line + 1)];
        start..start + text.trim_end_matches(['\r', '\n']).len()
    }

    fn line_starts(&self) -> &[usize] {
        let after_ends = || self.text().match_indices('\n').map(|(at, _)| at + 1);
        self.0.line_starts.get_or_init(|| std::iter::once(0).chain(after_ends()).collect())
    }
}

/// What a tool that rewrites a file must know of how it was saved.
#[cfg(feature = "tools")]
impl Source {
    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.name().rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(extension))
    }

    /// That of the first line.
    pub(crate) fn line_ending(&self) -> &'static str {
        if self.text().split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
    }

    /// A new text for this file, with a byte-order mark if the file had one.
    pub(crate) fn marked_alike(&self, text: String) -> String {
        if self.0.had_byte_order_mark { format!("{BYTE_ORDER_MARK}{text}") } else { text }
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A stretch of a source. It displays as `file:line`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Span {
    source: Source,
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    pub(crate) fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text()[self.range()]
    }

    /// From the start of this span to the end of a later one.
    pub(crate) fn to(&self, other: &Span) -> Span {
        Span { source: self.source.clone(), start: self.start, end: other.end.max(self.start) }
    }

    /// The line on which the span starts, counted from 1.
    pub(crate) fn line(&self) -> usize {
        self.source.line_of(self.start as usize) + 1
    }

    /// The character at which the span starts in its line, counted from 1.
    pub(crate) fn column(&self) -> usize {
        let line = self.source.line_range(self.line() - 1);
        self.source.text()[line.start..self.start as usize].chars().count() + 1
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name(), self.line())
    }
}
