//! Text that remembers where each of its bytes stood in the author's file.
//!
//! The readers strip markup, undo JSON escapes and join lines, and still point at the original.
//! Invariant: the runs are in order and cover the text.

use std::ops::Range;

use regex::Match;

use super::pattern::integer;
use crate::tools::statblock::block::{Figure, Printed, Span};

#[derive(Clone, Debug, Default)]
pub(super) struct Passage {
    text: String,
    runs: Vec<Run>,
}

/// A stretch of the text. One as long as its origin maps byte for byte; any other maps as a whole.
#[derive(Clone, Debug)]
struct Run {
    start: usize,
    origin: Span,
}

impl Passage {
    pub(super) fn standing_for(text: &str, origin: Span) -> Self {
        let mut passage = Passage::default();
        passage.put(text, origin);
        passage
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    /// How many stretches it is pieced together from, which is what its size in memory depends on.
    pub(super) fn pieces(&self) -> usize {
        self.runs.len()
    }

    /// The text in `range`, or nothing if that is no range of it.
    pub(super) fn get(&self, range: Range<usize>) -> &str {
        self.text.get(range).unwrap_or_default()
    }

    /// Appends `text`, which stands for `origin` in the file.
    pub(super) fn put(&mut self, text: &str, origin: Span) {
        if text.is_empty() {
            return;
        }
        let start = self.len();
        self.text.push_str(text);
        match self.runs.last_mut() {
            Some(last)
                if last.origin.end == origin.start
                    && last.origin.len() == start - last.start
                    && origin.len() == text.len() =>
            {
                last.origin.end = origin.end;
            }
            _ => self.runs.push(Run { start, origin }),
        }
    }

    /// Appends `text`, which the file does not hold.
    pub(super) fn add(&mut self, text: &str) {
        let end = self.runs.last().map_or(0, |run| run.origin.end);
        self.put(text, end..end);
    }

    pub(super) fn copy(&mut self, from: &Passage, range: Range<usize>) {
        let (mut start, last) = (range.start, range.end.min(from.len()));
        let mut next = from.runs.partition_point(|run| run.start <= start);
        while start < last {
            let Some(Run { start: run_start, origin }) = next.checked_sub(1).and_then(|run| from.runs.get(run)) else {
                break;
            };
            let run_end = from.runs.get(next).map_or(from.len(), |run| run.start);
            let end = run_end.min(last);
            let origin = if run_end - run_start == origin.len() {
                origin.start + (start - run_start)..origin.start + (end - run_start)
            } else {
                origin.clone()
            };
            self.put(from.get(start..end), origin);
            (start, next) = (end, next + 1);
        }
    }

    pub(super) fn append(&mut self, from: &Passage) {
        self.copy(from, 0..from.len());
    }

    pub(super) fn slice(&self, range: Range<usize>) -> Passage {
        let mut slice = Passage::default();
        slice.copy(self, range);
        slice
    }

    /// The extent and the origin of the run that holds byte `at`.
    fn run_at(&self, at: usize) -> Option<(Range<usize>, &Span)> {
        let next = self.runs.partition_point(|run| run.start <= at);
        let run = self.runs.get(next.checked_sub(1)?)?;
        let end = self.runs.get(next).map_or(self.len(), |run| run.start);
        Some((run.start..end, &run.origin))
    }

    fn origin_of_byte(&self, at: usize) -> Span {
        match self.run_at(at) {
            Some((run, origin)) if run.len() == origin.len() && run.contains(&at) => {
                let start = origin.start + at - run.start;
                start..start + 1
            }
            Some((_, origin)) => origin.clone(),
            None => 0..0,
        }
    }

    /// Where `range` of this text stood in the file.
    pub(super) fn span(&self, range: Range<usize>) -> Span {
        let first = self.origin_of_byte(range.start);
        if range.is_empty() {
            return first.start..first.start;
        }
        // The parts of a JSON field may stand in any order in the file.
        match self.origin_of_byte(range.end - 1) {
            last if last.end >= first.end => first.start..last.end,
            _ => first,
        }
    }

    pub(super) fn whole_span(&self) -> Span {
        self.span(0..self.text.trim_end().len())
    }

    /// The number that a pattern captured from this text.
    pub(super) fn figure(&self, found: Option<Match<'_>>) -> Option<Figure> {
        let found = found?;
        Some(Printed { value: integer(found.as_str())?, span: self.span(found.range()) })
    }
}
