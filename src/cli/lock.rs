//! `rulec lock`: compares the rules with the printed values in `expected/`.

use std::path::PathBuf;

use super::workspace::{Options, ProjectOptions, Workspace};
use super::{find, output, report};
use crate::diagnostic::{Result, wording};
use crate::limits::grouped;
use crate::lock::LockReport;
use crate::render;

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
    format: Format,
    #[command(flatten)]
    project: ProjectOptions,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    #[default]
    Text,
    Json,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let options = Options { project: arguments.project.clone(), ..Options::default() };
    let project = Workspace::new(&options, arguments.files.first().map(PathBuf::as_path))?.project();
    let LockReport { checked, errata, failed, error } = if arguments.files.is_empty() {
        if project.expected_files().is_built_in() {
            report::note("there is no `expected/` here, so the built-in one is used");
        }
        project.lock()
    } else {
        let found = arguments
            .files
            .iter()
            .map(|file| find::files(&project, file, "expected", ".ron"))
            .collect::<Result<Vec<_>>>()?;
        project.lock_sources(&found.iter().flatten().map(|found| found.file.read()).collect::<Result<Vec<_>>>()?)
    };
    let summary = match arguments.format {
        Format::Json => render::json(&serde_json::json!({ "checked": checked, "errata": errata, "failed": failed }))?,
        Format::Text => format!(
            "{} checked: {} failed, {} listed as errata\n",
            wording::counted(checked, "value"),
            grouped(failed),
            grouped(errata)
        ),
    };
    let printed = output::print(&summary);
    error.map_or(printed, Err)
}
