//! An editor's questions, for other programs.

use lsp_types::{HoverContents, Position, Range};
use serde::Serialize;

use super::builder::lines;
use super::report::Report;
use crate::language::diagnostic::{Diagnostic, Result};
use crate::language::source::Span;
use crate::tools::ide::Positions;
use crate::workspace::Workspace;

/// An editor's questions. These need the feature `ide`.
///
/// A file is named by its path from the project's folder. A line and a column count from 0, the column in UTF-16 units, and a
/// report serialises as the Language Server Protocol's answer does: `null` where there is nothing to say.
impl Workspace {
    /// The errors and then the warnings that an editor shows for one file.
    pub fn diagnose(&self, file: &str) -> Vec<Diagnostic> {
        self.diagnose_file(file.as_ref(), true)
    }

    /// The type, the comment and the value of the name at a place, as Markdown.
    pub fn hover(&self, file: &str, line: u32, column: u32) -> Result<Report> {
        let hover = self.hover_at(file.as_ref(), Position::new(line, column), true);
        match hover.as_ref().map(|hover| &hover.contents) {
            Some(HoverContents::Markup(markup)) => Report::new(&markup.value, &hover),
            _ => Report::new("", &hover),
        }
    }

    /// What could be written at a place, the likeliest first.
    pub fn complete(&self, file: &str, line: u32, column: u32) -> Result<Report> {
        let list = self.completions_at(file.as_ref(), Position::new(line, column));
        Report::new(&lines(list.iter().flat_map(|list| &list.items).map(|item| &item.label)), &list)
    }

    /// Where the name at a place is declared. Each place has a `file` in place of the protocol's `uri`.
    pub fn definition(&self, file: &str, line: u32, column: u32) -> Result<Report> {
        places(self.definition_at(file.as_ref(), Position::new(line, column)))
    }

    /// Where the name at a place is declared and used, as [`definition`](Self::definition) gives places.
    pub fn references(&self, file: &str, line: u32, column: u32) -> Result<Report> {
        places(self.references_at(file.as_ref(), Position::new(line, column), true))
    }
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    range: Range,
}

fn places(spans: Option<Vec<Span>>) -> Result<Report> {
    let place = |span: &'_ Span| Positions::new(span.source(), false).range(span.range());
    let places: Option<Vec<Place<'_>>> = spans
        .as_ref()
        .map(|spans| spans.iter().map(|span| Place { file: span.source().name(), range: place(span) }).collect());
    Report::new(&lines(spans.iter().flatten()), &places)
}
