//! Writes a table's rows as they come: aligned, as CSV, or as JSON.
//!
//! Invariant: no more than a page of rows is ever held, and users' text can drive neither a terminal nor a spreadsheet.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::fronts::cli::output::Output;
use crate::language::diagnostic::{Result, wording};
use crate::language::value::{Type, Typed, Types, Value};
use crate::tools::render::{self, csv_text};
use crate::tools::style::{self, Style};

/// Aligned rows wait until they fill about this many bytes, so that their columns' widths are known.
const PAGE_BYTES: usize = 1 << 20;

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq)]
pub(super) enum Format {
    #[default]
    Text,
    Csv,
    Json,
}

pub(super) struct Column {
    pub(super) title: String,
    pub(super) ty: Type,
}

/// A value for each column; or for the varied inputs alone, and why the rest are missing.
pub(super) struct Row {
    pub(super) values: Vec<Value>,
    pub(super) failure: Option<String>,
}

pub(super) struct Writer<'a> {
    output: Output,
    format: Format,
    types: &'a Types,
    columns: &'a [Column],
    page: Page,
}

/// Widths only grow, so a later page moves a column only if it must.
#[derive(Default)]
struct Page {
    rows: Vec<(Vec<String>, Option<String>)>,
    bytes: usize,
    widths: Vec<usize>,
    is_past_header: bool,
}

impl<'a> Writer<'a> {
    pub(super) fn new(output: Output, format: Format, types: &'a Types, columns: &'a [Column]) -> Result<Self> {
        let page = Page { widths: vec![0; columns.len()], ..Page::default() };
        let mut writer = Self { output, format, types, columns, page };
        let titles = columns.iter().map(|column| &column.title);
        match format {
            Format::Text => writer.hold(titles.map(|title| wording::harmless(title).into_owned()).collect(), None)?,
            Format::Csv => writer.csv_line(titles.map(|title| csv_text(title)).collect())?,
            Format::Json => {}
        }
        Ok(writer)
    }

    pub(super) fn write(&mut self, row: &Row) -> Result<()> {
        let types = self.types;
        let cells = self.columns.iter().zip(&row.values).map(|(column, value)| types.typed(&column.ty, value));
        let failure = row.failure.as_ref().map(|why| format!("error: {why}"));
        match self.format {
            Format::Text => {
                self.hold(cells.map(|cell| wording::harmless(&cell.to_string()).into_owned()).collect(), failure)
            }
            Format::Csv => self.csv_line(cells.map(csv_value).chain(failure.as_deref().map(csv_text)).collect()),
            Format::Json => self.output.exact(&render::json(&Object { types, columns: self.columns, row })?),
        }
    }

    pub(super) fn finish(mut self) -> Result<Output> {
        self.write_page()?;
        Ok(self.output)
    }

    fn csv_line(&mut self, mut cells: Vec<String>) -> Result<()> {
        cells.resize(cells.len().max(self.columns.len()), String::new());
        self.output.exact(&(cells.join(",") + "\n"))
    }

    fn hold(&mut self, cells: Vec<String>, failure: Option<String>) -> Result<()> {
        let page = &mut self.page;
        page.widths.iter_mut().zip(&cells).for_each(|(width, cell)| *width = style::width(cell).max(*width));
        page.bytes += cells.iter().chain(&failure).map(|cell| cell.len() + 3 * size_of::<String>()).sum::<usize>();
        page.rows.push((cells, failure));
        if page.bytes < PAGE_BYTES { Ok(()) } else { self.write_page() }
    }

    fn write_page(&mut self) -> Result<()> {
        let page = &mut self.page;
        page.bytes = 0;
        for (cells, failure) in page.rows.drain(..) {
            let mut line = String::new();
            for ((cell, column), &width) in cells.iter().zip(self.columns).zip(&page.widths) {
                line += &if column.ty.present().is_number() {
                    style::pad_left(cell, width)
                } else {
                    style::pad(cell, width)
                };
                line += "  ";
            }
            line.extend(failure.map(|failure| Style::Accent.apply(&failure)));
            let is_header = !std::mem::replace(&mut page.is_past_header, true);
            let line = if is_header { Style::Bold.apply(line.trim_end()) } else { line.trim_end().to_owned() };
            self.output.styled(&(line + "\n"))?;
        }
        Ok(())
    }
}

fn csv_value(cell: Typed<'_>) -> String {
    match cell.value {
        Value::None => String::new(),
        Value::Int(_) | Value::Num(_) | Value::Real(_) => cell.to_string(),
        Value::Dice(dice) if dice.terms().is_empty() => cell.to_string(),
        _ => csv_text(&cell.to_string()),
    }
}

struct Object<'a> {
    types: &'a Types,
    columns: &'a [Column],
    row: &'a Row,
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (column, value) in self.columns.iter().zip(&self.row.values) {
            object.serialize_entry(&column.title, &self.types.typed(&column.ty, value))?;
        }
        if let Some(why) = &self.row.failure {
            // A name that starts with `_` is private, so no column has it.
            let key = if self.columns.iter().any(|column| column.title == "error") { "_error" } else { "error" };
            object.serialize_entry(key, why)?;
        }
        object.end()
    }
}
