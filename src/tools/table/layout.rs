//! Lines up a table's rows as they come.
//!
//! Invariant: no more than a page of rows is ever held. Widths only grow, so a later page moves a column only if it must.

use super::row::{Heading, Row};
use crate::language::diagnostic::wording;
use crate::tools::style::{self, Style};

/// Rows wait until they fill about this many bytes, so that their columns' widths are known.
const PAGE_BYTES: usize = 1 << 20;
/// What holding a cell costs besides its text.
const CELL_BYTES: usize = 72;

pub(crate) struct Aligned {
    columns: Vec<ColumnLayout>,
    lines: Vec<Line>,
    bytes: usize,
    is_past_titles: bool,
}

struct ColumnLayout {
    width: usize,
    is_number: bool,
}

struct Line {
    cells: Vec<String>,
    failure: Option<String>,
}

impl Aligned {
    pub(crate) fn new(heading: &Heading) -> Self {
        let columns = heading.columns.iter();
        let layouts =
            columns.clone().map(|column| ColumnLayout { width: 0, is_number: column.ty.present().is_number() });
        let mut aligned = Self { columns: layouts.collect(), lines: Vec::new(), bytes: 0, is_past_titles: false };
        aligned.hold(columns.map(|column| column.title.clone()), None);
        aligned
    }

    /// Gives the text of a page, if this row has filled one.
    pub(crate) fn add(&mut self, row: &Row) -> Option<String> {
        self.hold(row.cells().map(|cell| cell.to_string()), row.failure.as_ref().map(|why| format!("error: {why}")));
        (self.bytes >= PAGE_BYTES).then(|| self.take_page())
    }

    fn hold(&mut self, cells: impl Iterator<Item = String>, failure: Option<String>) {
        let cells: Vec<String> = cells.map(|cell| wording::harmless(&cell).into_owned()).collect();
        for (column, cell) in self.columns.iter_mut().zip(&cells) {
            column.width = column.width.max(style::width(cell));
        }
        self.bytes += cells.iter().chain(&failure).map(|cell| cell.len() + CELL_BYTES).sum::<usize>();
        self.lines.push(Line { cells, failure });
    }

    /// The text of all that is held.
    pub(crate) fn take_page(&mut self) -> String {
        let mut page = String::new();
        for Line { cells, failure } in self.lines.drain(..) {
            let mut line = String::new();
            for (cell, column) in cells.iter().zip(&self.columns) {
                let pad = if column.is_number { style::pad_left } else { style::pad };
                line += &pad(cell, column.width);
                line += "  ";
            }
            line.extend(failure.map(|failure| Style::Accent.apply(&failure)));
            if self.is_past_titles {
                page += line.trim_end();
            } else {
                page += &Style::Bold.apply(line.trim_end());
            }
            page.push('\n');
            self.is_past_titles = true;
        }
        self.bytes = 0;
        page
    }
}
