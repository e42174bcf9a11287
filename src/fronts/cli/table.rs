//! `rulec table`: a row for each combination of inputs, or for each file of a folder.
//!
//! Invariant: users' text can drive neither a terminal nor a spreadsheet.

use std::fmt::Write;
use std::path::PathBuf;

use super::options::Options;
use super::output::{self, Output};
use super::parallel::Threads;
use super::reads::Reads;
use crate::language::diagnostic::Result;
use crate::language::value::{Typed, Value};
use crate::tools::render::{self, csv_text};
use crate::tools::table::{Aligned, Heading, Request, Row};

const EXAMPLES: &str = "\
Examples:
  rulec table guard.ron --vary level=1..=20 --show hp,pb
  rulec table guard.ron --vary armor --vary abilities.Dex=10,14,18 --show ac
  rulec table guard.ron --vary target=10..=20 --show 'hit_chance(attacks[0].to_hit, target)'
  rulec table data/monsters --show name,cr,hp --where 'cr >= 3 and type == \"giant\"' --format csv";

const FLAGS_BY_EXTENSION: [(&str, &str); 3] =
    [("csv", "--format csv"), ("json", "--format json"), ("jsonl", "--format json")];

/// Print a row for each combination of inputs, or for each file of a folder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub(super) struct Arguments {
    /// Data files or folders, which give the other inputs
    #[arg(value_name = "FILE|DIR")]
    files: Vec<PathBuf>,
    /// An input or a new name, and its values: `level=1..=20`, `level=1,5,11`, or `race` alone for all (repeats)
    #[arg(long, value_name = "PATH[=VALUES]")]
    vary: Vec<String>,
    /// The values or expressions to print [default: each output that is a single value]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    show: Vec<String>,
    /// Keep only the rows of which this is true
    #[arg(long = "where", value_name = "EXPR")]
    filter: Option<String>,
    /// `json` is one object a row
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write to a file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq)]
enum Format {
    #[default]
    Text,
    Csv,
    Json,
}

pub(super) fn run(Arguments { files, vary, show, filter, format, output: target, options }: &Arguments) -> Result<()> {
    let (reads, target) = (Reads::default(), target.as_deref());
    let workspace = options.workspace(&reads, files.first().map(PathBuf::as_path))?;
    let request = Request { vary: vary.clone(), show: show.clone(), filter: filter.clone(), names_files: false };
    let start = |heading: &Heading| {
        reads.refuse_overwriting(target)?;
        if *format == Format::Text {
            output::note_plain_text(target, &FLAGS_BY_EXTENSION);
        }
        Writer::new(Output::to(target)?, *format, heading)
    };
    let mut writer = None;
    let table = workspace.tabulate(files, request, &Threads, |row| match &mut writer {
        Some(writer) => Writer::write(writer, row),
        None => writer.insert(start(&row.heading)?).write(row),
    })?;
    let output = writer.map_or_else(|| start(&table.heading), Ok)?.finish()?;
    reads.refuse_overwriting(target)?;
    if table.errors.count() == 0 { output.finish() } else { output.abandon().and(table.errors.or(())) }
}

struct Writer {
    output: Output,
    layout: Layout,
}

enum Layout {
    Text(Aligned),
    Csv,
    Json,
}

impl Writer {
    fn new(mut output: Output, format: Format, heading: &Heading) -> Result<Self> {
        let layout = match format {
            Format::Text => Layout::Text(Aligned::new(heading)),
            Format::Csv => {
                let titles: Vec<String> = heading.columns.iter().map(|column| csv_text(&column.title)).collect();
                output.exact(&(titles.join(",") + "\n"))?;
                Layout::Csv
            }
            Format::Json => Layout::Json,
        };
        Ok(Self { output, layout })
    }

    fn write(&mut self, row: &Row) -> Result<()> {
        match &mut self.layout {
            Layout::Text(aligned) => aligned.add(row).map_or(Ok(()), |page| self.output.styled(&page)),
            Layout::Csv => self.output.exact(&csv_row(row)),
            Layout::Json => self.output.exact(&render::json(row)?),
        }
    }

    fn finish(mut self) -> Result<Output> {
        if let Layout::Text(aligned) = &mut self.layout {
            self.output.styled(&aligned.take_page())?;
        }
        Ok(self.output)
    }
}

/// A row that failed has the reason in the first of its missing cells.
fn csv_row(row: &Row) -> String {
    let (mut line, mut cells) = (String::with_capacity(128), 0);
    for cell in row.cells() {
        append_csv_value(&mut line, cell);
        line.push(',');
        cells += 1;
    }
    if let Some(why) = &row.failure {
        line += &csv_text(&format!("error: {why}"));
        line.push(',');
        cells += 1;
    }
    line += &",".repeat(row.heading.columns.len().saturating_sub(cells));
    line.pop();
    line + "\n"
}

fn append_csv_value(line: &mut String, cell: Typed<'_>) {
    let is_flat_dice = matches!(cell.value, Value::Dice(dice) if dice.terms().is_empty());
    if cell.value.is_none() {
        return;
    }
    if let Value::Int(int) = cell.value {
        _ = write!(line, "{int}");
    } else if cell.ty.present().is_number() || is_flat_dice {
        _ = write!(line, "{cell}");
    } else {
        *line += &csv_text(&cell.to_string());
    }
}
