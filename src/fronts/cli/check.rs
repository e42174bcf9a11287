//! `rulec check`: compiles the rules and evaluates the data, reporting every error.

use std::path::PathBuf;

use super::options::Options;
use super::output;
use super::parallel::Threads;
use super::watch::Watch;
use crate::language::diagnostic::Result;

const EXAMPLES: &str = "\
Examples:
  rulec check
  rulec check --watch
  rulec check rules/srd.rules my_monsters/";

/// Compile the rules and validate the data, reporting every error
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Rules files, data files or folders [default: the project's rules/ and data/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    watch: Watch,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(Arguments { paths, watch, options }: &Arguments) -> Result<()> {
    watch.run(paths.iter().chain(&options.project.with), None, |reads| {
        let workspace = options.workspace(reads, paths.first().map(PathBuf::as_path))?;
        output::print(&workspace.check_files(paths, &Threads)?.text())
    })
}
