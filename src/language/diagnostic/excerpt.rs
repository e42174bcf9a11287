//! The lines that a diagnostic shows.
//!
//! miette draws from one source, never shortens a line and prints it raw. A diagnostic here may span several files, so this
//! lays the wanted lines end to end as one virtual source, clipped and with control characters masked.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Label, wording};
use crate::language::source::Source;

/// A longer line is cut to a window around its label.
const LONG_LINE: usize = 240;
/// A label on more lines underlines only its first.
const MANY_LINES: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Excerpts {
    pieces: Vec<Piece>,
    marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
struct Piece {
    name: String,
    text: String,
    /// Where `text` starts in the virtual source.
    offset: usize,
    first_line: usize,
}

/// A label, placed in the virtual source.
#[derive(Clone, Debug)]
struct Mark {
    label: LabeledSpan,
    line: usize,
    column: usize,
}

/// The bytes of a file to show, and those of each label to underline.
struct Window<'a> {
    source: &'a Source,
    shown: Range<usize>,
    underlined: Vec<(&'a Label, Range<usize>)>,
}

impl<'a> Window<'a> {
    fn around(label: &'a Label) -> Self {
        let (source, span) = (label.span.source(), label.span.range());
        let first = source.line_of(span.start);
        let last = source.line_of(span.end.saturating_sub(1).max(span.start));
        let fits = last - first < MANY_LINES && (first..=last).all(|line| source.line_range(line).len() <= LONG_LINE);
        let mut shown = source.line_range(first).start..source.line_range(if fits { last } else { first }).end;
        if !fits && shown.len() > LONG_LINE {
            let start = span.start.saturating_sub(40).max(shown.start);
            shown = source.span(start..(start + 100).min(shown.end)).range();
        }
        let underlined = span.start.min(shown.end)..span.end.min(shown.end);
        Self { source, shown, underlined: vec![(label, underlined)] }
    }

    /// Takes in a window that touches this one.
    fn absorb(&mut self, other: &Self) -> bool {
        let touches = |a: &Self, b: &Self| a.shown.start <= b.shown.end + "\r\n".len();
        let joined = self.source == other.source && touches(self, other) && touches(other, self);
        if joined {
            self.shown = self.shown.start.min(other.shown.start)..self.shown.end.max(other.shown.end);
            self.underlined.extend(other.underlined.iter().cloned());
        }
        joined
    }
}

impl Excerpts {
    pub(super) fn new(labels: &[Label]) -> Self {
        let mut windows: Vec<Window<'_>> = Vec::new();
        for window in labels.iter().map(Window::around) {
            if !windows.iter_mut().any(|earlier| earlier.absorb(&window)) {
                windows.push(window);
            }
        }
        let mut excerpts = Self { pieces: Vec::new(), marks: Vec::new() };
        windows.into_iter().for_each(|window| excerpts.add(window));
        excerpts
    }

    fn add(&mut self, Window { source, shown, underlined }: Window<'_>) {
        let offset = self.pieces.last().map_or(0, |piece| piece.offset + piece.text.len() + 1);
        for (index, (label, range)) in underlined.into_iter().enumerate() {
            let text = Some(label.text.clone()).filter(|text| !text.is_empty());
            let span = (offset + range.start - shown.start, range.len());
            let place = if index == 0 { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
            self.marks.push(Mark {
                label: place(text, span),
                line: label.span.line() - 1,
                column: label.span.column() - 1,
            });
        }
        self.pieces.push(Piece {
            name: wording::harmless(source.name()).into_owned(),
            // The space gives a label at the end of a line something to point at.
            text: masked(&source.text()[shown.clone()]) + " \n",
            offset,
            first_line: source.line_of(shown.start),
        });
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.marks.iter().map(|mark| mark.label.clone())
    }
}

/// Masks control characters byte for byte, so that offsets hold.
fn masked(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\r' | '\n' | '\t' => masked.push(character),
            _ if wording::is_control(character) => masked.extend(std::iter::repeat_n('?', character.len_utf8())),
            _ => masked.push(character),
        }
    }
    masked
}

impl SourceCode for Excerpts {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |piece: &&Piece| {
            piece.offset <= span.offset() && span.offset() + span.len() <= piece.offset + piece.text.len()
        };
        let piece = self.pieces.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let name = piece.name.clone();
        // miette asks for a label without context to learn its line and column.
        let mark = self.marks.iter().find(|mark| before + after == 0 && mark.label.inner() == span);
        Ok(Box::new(match mark {
            Some(mark) => {
                let data = &piece.text.as_bytes()[span.offset() - piece.offset..][..span.len()];
                MietteSpanContents::new_named(name, data, *span, mark.line, mark.column, 1)
            }
            None => {
                let whole = (piece.offset, piece.text.len()).into();
                MietteSpanContents::new_named(
                    name,
                    piece.text.as_bytes(),
                    whole,
                    piece.first_line,
                    0,
                    piece.text.lines().count(),
                )
            }
        }))
    }
}
