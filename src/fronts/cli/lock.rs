//! `rulec lock`: compares the rules with the printed values in `expected/`.

use std::path::PathBuf;

use super::output::TextOrJson;
use super::progress::Progress;
use super::watch::Watch;
use super::workspace::{self, Options, ProjectOptions, Workspace};
use super::{find, output, report};
use crate::language::diagnostic::{Result, wording};
use crate::language::limits::grouped;
use crate::tools::lock::{Hooks, LockReport};
use crate::tools::render;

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
    #[arg(long, value_name = "PATH=VALUE", value_parser = workspace::setting)]
    set: Vec<String>,
    #[command(flatten)]
    watch: Watch,
    #[command(flatten)]
    project: ProjectOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    arguments.watch.run(&arguments.project, &arguments.files, None, || run_once(arguments))
}

fn run_once(arguments: &Arguments) -> Result<()> {
    let options = Options { set: arguments.set.clone(), sheet: None, project: arguments.project.clone() };
    let workspace = Workspace::new(&options, arguments.files.first().map(PathBuf::as_path))?;
    let project = workspace.project();
    let sources = if arguments.files.is_empty() {
        if project.expected_files().is_built_in() {
            report::note("there is no `expected/` here, so the built-in one is used");
        }
        project.expected_sources()
    } else {
        let found = arguments
            .files
            .iter()
            .map(|file| find::files(&project, file, "expected", ".ron"))
            .collect::<Result<Vec<_>>>()?;
        found.iter().flatten().map(|found| found.file.read()).collect()
    };
    let bytes = sources.iter().flatten().map(|source| source.text().len()).sum();
    let progress = Progress::new(wording::counted(sources.len(), "expected file"), bytes);
    let hooks = Hooks {
        prepare: &|instance| workspace.apply_settings(instance),
        passed: &|case| progress.advance(case.range().len()),
    };
    let LockReport { checked, errata, failed, error } = project.lock_sources(sources, hooks);
    let summary = match arguments.format {
        TextOrJson::Json => {
            render::json(&serde_json::json!({ "checked": checked, "errata": errata, "failed": failed }))?
        }
        TextOrJson::Text => format!(
            "{} checked: {} failed, {} listed as errata\n",
            wording::counted(checked, "value"),
            grouped(failed),
            grouped(errata)
        ),
    };
    let printed = output::print(&summary);
    // A house rule may be for a sheet that no expected file has compiled.
    error.map_or_else(|| workspace.extended_sheets().and(printed), Err)
}
