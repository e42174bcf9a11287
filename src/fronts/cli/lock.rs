//! `rulec lock`: compares the rules with the printed values in `expected/`.

use std::path::PathBuf;

use super::options::{self, Options, ProjectOptions};
use super::output::TextOrJson;
use super::parallel::Threads;
use super::watch::Watch;
use crate::language::diagnostic::Result;

const EXAMPLES: &str = "\
Examples:
  rulec lock
  rulec lock expected/npc_blocks.srd.ron --format json";

/// Compare the rules with the books' printed values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Expected files [default: all in expected/]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// `json` is one object of counts
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Change an input of every data file (repeats)
    #[arg(long, value_name = "PATH=VALUE", value_parser = options::setting)]
    set: Vec<String>,
    #[command(flatten)]
    watch: Watch,
    #[command(flatten)]
    project: ProjectOptions,
}

pub(super) fn run(Arguments { files, format, set, watch, project }: &Arguments) -> Result<()> {
    let options = Options { set: set.clone(), sheet: None, project: project.clone() };
    watch.run(files.iter().chain(&project.with), None, |reads| {
        let workspace = options.workspace(reads, files.first().map(PathBuf::as_path))?;
        let report = workspace.lock_files(files, &Threads)?;
        let printed = format.print(&report, |report| format!("{report}\n"));
        report.into_result().and(printed)
    })
}
