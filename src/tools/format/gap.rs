//! What an author left between two tokens: line breaks and comments. A list's commas are passed over, as it writes its own.

use std::ops::Range;

use crate::language::data::ron::token::{Lexer, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    None,
    Line,
    BlankLine,
}

impl Break {
    /// The largest in some text.
    pub(super) fn of(text: &str) -> Self {
        let Some((_, after)) = text.split_once('\n') else { return Self::None };
        let is_blank = |line: &str| line.ends_with('\n') && line.trim().is_empty();
        if after.split_inclusive('\n').any(is_blank) { Self::BlankLine } else { Self::Line }
    }
}

pub(super) struct Gap {
    /// Each with the break before it.
    pub(super) comments: Vec<(Break, Range<usize>)>,
    /// The break before the next token.
    pub(super) last: Break,
}

impl Gap {
    /// The comments of rules are among those of RON, so its lexer serves both.
    pub(super) fn at(text: &str, range: Range<usize>) -> Self {
        if matches!(&text[range.clone()], "" | " " | ", ") {
            return Self { comments: Vec::new(), last: Break::None };
        }
        let (mut comments, mut at) = (Vec::new(), range.start);
        for token in Lexer::new(text, range.clone()).filter(|token| token.kind == TokenKind::Comment) {
            let start = token.range.start;
            // A file's first comment follows nothing.
            let before = if at == 0 { Break::Line } else { Break::of(&text[at..start]) };
            at = start + text[token.range].trim_end().len();
            comments.push((before, start..at));
        }
        Self { comments, last: Break::of(&text[at..range.end]) }
    }

    pub(super) fn ends_line(&self) -> bool {
        self.last > Break::None || !self.comments.is_empty()
    }

    pub(super) fn without_first_blank_line(mut self) -> Self {
        let first = self.comments.first_mut().map_or(&mut self.last, |(before, _)| before);
        *first = Break::Line.min(*first);
        self
    }
}
