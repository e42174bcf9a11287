//! `rulec table`: sweeps inputs, and prints a row for each combination.

mod axis;
mod sweep;
mod writer;

use std::path::PathBuf;

use super::find::File;
use super::output::Output;
use super::progress::Progress;
use super::report;
use super::workspace::{Options, Workspace};
use crate::language::diagnostic::{Result, wording};
use crate::language::limits::grouped;
use sweep::Sweep;
use writer::{Format, Writer};

const EXAMPLES: &str = "\
Examples:
  rulec table guard.ron --vary level=1..=20 --show hp,pb
  rulec table guard.ron --vary armor --vary abilities.Dex=10,14,18 --show ac
  rulec table guard.ron --vary 'weapons=[Spear],[Dart]' --show 'attacks[0].to_hit' --format csv";

/// Sweep inputs, and print a row for each combination
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A data file, which gives the other inputs
    file: PathBuf,
    /// An input and its values: `level=1..=20`, `level=1,5,11`, or `race` alone for all (repeats)
    #[arg(long, required = true, value_name = "PATH[=VALUES]")]
    vary: Vec<String>,
    /// The values to print, or parts of them [default: each output that is a single value]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    show: Vec<String>,
    /// `json` is one object a row
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write to a file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::new(&arguments.options, Some(&arguments.file))?;
    let instance = workspace.load_one(&arguments.file)?.instance;
    let sweep = Sweep::new(&instance, &arguments.vary, &arguments.show)?;
    let (target, types) = (arguments.output.as_deref(), &instance.sheet().program().types);
    workspace.refuse_overwriting(target, &instance.source().map(|source| File::Disk(source.name().into())))?;

    if matches!(arguments.format, Format::Text) {
        let flags = [("csv", "--format csv"), ("json", "--format json"), ("jsonl", "--format json")];
        super::output::note_plain_text(target, &flags);
    }
    let mut writer = Writer::new(Output::to(target)?, arguments.format, types, &sweep.columns)?;
    let (progress, mut failed, mut first_failed) =
        (Progress::new(wording::counted(sweep.rows, "row"), sweep.rows), 0, None);
    sweep.run(|rows| {
        progress.advance(rows.len());
        for row in rows {
            writer.write(&row)?;
            if row.failure.is_some() {
                failed += 1;
                first_failed.get_or_insert(row);
            }
        }
        Ok(())
    })?;
    let output = writer.finish()?;

    let Some(row) = first_failed else { return output.finish() };
    output.abandon()?;
    report::note(&format!("{} of {} failed; this is the first", grouped(failed), wording::counted(sweep.rows, "row")));
    sweep.diagnose(&row)
}
