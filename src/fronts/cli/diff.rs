//! `rulec diff`: evaluates data with and without house rules and settings, and shows what moves.

use std::path::PathBuf;

use clap::ArgGroup;

use super::options::Options;
use super::output::{Output, TextOrJson};
use super::parallel::Threads;
use super::reads::Reads;
use super::report;
use crate::language::diagnostic::{Errors, Result};
use crate::tools::diff::{FileDiff, Outcome, Report, USUAL_TOP};
use crate::tools::render;
use crate::workspace::diff_files::Baseline;

const EXAMPLES: &str = "\
Examples:
  rulec diff --with max_first_hit_die.rules
  rulec diff --with species_2024.rules --set race=Dwarf guard.ron
  rulec diff --set shield=false data/archetypes --format json
  rulec diff --parent sergeant.ron
  rulec diff --against guard.ron knight.ron";

/// Show what a house rule or a setting moves, or how one file differs from another
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("change").args(["with", "set", "parent", "against"]).required(true).multiple(true))]
pub(super) struct Arguments {
    /// Data files or folders [default: all the project's data that the change applies to]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Compare each file with the one that it extends
    #[arg(long, requires = "paths")]
    parent: bool,
    /// Compare each file with this one
    #[arg(long, value_name = "FILE", requires = "paths", conflicts_with = "parent")]
    against: Option<PathBuf>,
    /// Compare these values or expressions [default: every input and output]
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    show: Vec<String>,
    /// How many of the files that moved most to list
    #[arg(long, value_name = "N", default_value_t = USUAL_TOP)]
    top: usize,
    /// `json` is one object a line, for every change
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let workspace = arguments.options.workspace(&Reads::default(), arguments.paths.first().map(PathBuf::as_path))?;
    let (mut output, mut summary, mut breakages) = (Output::stdout(), Report::default(), Errors::default());
    let take = |diff: FileDiff| {
        match (arguments.format, &diff.outcome) {
            // The other broken files are only named, since they mostly break alike.
            (TextOrJson::Text, Outcome::Broken(_)) if breakages.count() > 0 => {}
            (_, Outcome::Broken(error)) => _ = breakages.take_new(Err::<(), _>(error.clone())),
            (TextOrJson::Json, Outcome::Mended) => {
                report::note(&format!("`{}` is valid only with the change", diff.file))
            }
            (_, Outcome::Mended | Outcome::Compared { .. }) => {}
        }
        match arguments.format {
            TextOrJson::Text => summary.add(diff),
            TextOrJson::Json => diff.lines().try_for_each(|line| output.exact(&render::json(&line)?))?,
        }
        Ok(())
    };
    let baseline = arguments.against.as_deref().map(Baseline::File).or(arguments.parent.then_some(Baseline::Parent));
    let mut errors = match baseline {
        Some(baseline) => workspace.compare_with(baseline, &arguments.paths, &arguments.show, &Threads, take)?,
        None => workspace.compare_files(&arguments.paths, &arguments.show, &Threads, take)?,
    };
    if !summary.is_empty() {
        output.styled(&summary.text(arguments.top))?;
    }
    output.finish()?;
    errors.take(breakages.or(()));
    errors.or(())
}
