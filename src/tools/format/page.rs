//! Prints a layout, and then sets the trailing comments beside their lines.

use std::collections::HashMap;

use pretty::{Render, RenderAnnotated};
use unicode_width::UnicodeWidthStr;

use super::gap::Break;
use super::layout::{Doc, INDENT, TrailingComment, WIDTH};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::limits::FILE_BYTES;
use crate::language::source::Source;

struct Page<'a> {
    source: &'a Source,
    line_ending: &'static str,
    code: String,
    /// Each with the place in `code` that it follows.
    comments: Vec<(usize, TrailingComment)>,
}

pub(super) fn print(doc: Doc<'_>, source: &Source) -> Result<String, Diagnostic> {
    let mut page = Page { source, line_ending: source.line_ending(), code: String::new(), comments: Vec::new() };
    doc.render_raw(WIDTH, &mut page)?;
    let (mut text, mut copied) = (String::with_capacity(page.code.len()), 0);
    for ((at, comment), spaces) in page.comments.iter().zip(page.spaces_before_comments()) {
        text.extend([&page.code[copied..*at], &" ".repeat(spaces), &source.text()[comment.clone()]]);
        copied = *at;
        page.refuse_too_large(&text)?;
    }
    text += &page.code[copied..];
    let text = text.trim();
    let text = if text.is_empty() { String::new() } else { [text, page.line_ending].concat() };
    page.refuse_too_large(&text).map(|()| text)
}

impl Page<'_> {
    /// Comments that share a column in a paragraph keep it, or move right together if the code has grown into it. Any other
    /// gets one space.
    fn spaces_before_comments(&self) -> Vec<usize> {
        #[derive(Default)]
        struct Column {
            comments: usize,
            widest_code: usize,
        }
        let text = self.source.text();
        let mut columns: HashMap<(usize, usize), Column> = HashMap::new();
        let (mut places, mut paragraph, mut previous_end) = (Vec::new(), 0, 0);
        for (at, comment) in &self.comments {
            paragraph += usize::from(Break::of(&text[previous_end..comment.start]) == Break::BlankLine);
            previous_end = comment.end;
            let (written_at, code) = (last_line_width(&text[..comment.start]), last_line_width(&self.code[..*at]));
            let column = columns.entry((paragraph, written_at)).or_default();
            column.comments += 1;
            column.widest_code = column.widest_code.max(code);
            places.push((paragraph, written_at, code));
        }
        let spaces = |(paragraph, written_at, code): (usize, usize, usize)| match columns[&(paragraph, written_at)] {
            Column { comments: 1, .. } => 1,
            Column { widest_code, .. } => written_at.max(widest_code + 1) - code,
        };
        places.into_iter().map(spaces).collect()
    }

    /// Indentation can make a small file huge, and one past the limit would no longer load.
    fn refuse_too_large(&self, text: &str) -> Result<(), Diagnostic> {
        if text.len() > FILE_BYTES { Err(self.fail_doc()) } else { Ok(()) }
    }
}

fn last_line_width(text: &str) -> usize {
    let tab = INDENT as usize;
    let mut stretches = text.rsplit('\n').next().unwrap_or_default().split('\t');
    let first = stretches.next().unwrap_or_default().width();
    stretches.fold(first, |column, stretch| (column / tab + 1) * tab + stretch.width())
}

impl Render for Page<'_> {
    type Error = Diagnostic;

    fn write_str(&mut self, piece: &str) -> Result<usize, Diagnostic> {
        if piece == "\n" {
            // A blank line has been indented too.
            self.code.truncate(self.code.trim_end_matches(' ').len());
            self.code += self.line_ending;
        } else {
            self.code += piece;
        }
        self.refuse_too_large(&self.code).map(|()| piece.len())
    }

    fn fail_doc(&self) -> Diagnostic {
        let (name, limit) = (self.source.name(), FILE_BYTES >> 20);
        Diagnostic::new(Code::Limit, format!("formatted, `{name}` would be past the limit of {limit} MiB for a file"))
            .help("split it into several files, or leave it as it is")
    }
}

impl RenderAnnotated<'_, TrailingComment> for Page<'_> {
    fn push_annotation(&mut self, comment: &TrailingComment) -> Result<(), Diagnostic> {
        self.comments.push((self.code.len(), comment.clone()));
        Ok(())
    }

    fn pop_annotation(&mut self) -> Result<(), Diagnostic> {
        Ok(())
    }
}
