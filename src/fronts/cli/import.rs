//! `rulec import`: turns printed stat blocks into data files of primitives.
//!
//! Every file is drafted, and every target checked, before the first is written.

use std::path::{Path, PathBuf};

use super::audit::{Blocks, Tally};
use super::output;
use super::reads::Reads;
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};

const EXAMPLES: &str = "\
Examples:
  rulec import bestiary.md -o data/homebrew
  rulec import monsters.json -o data/homebrew --force";

/// Turn printed 5e stat blocks into data files, one a creature
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    blocks: Blocks,
    /// The folder to write to, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Keep each disputed figure as it is printed, as a chosen one
    #[arg(long)]
    keep: bool,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let (reads, mut tally) = (Reads::default(), Tally::default());
    let workspace = arguments.blocks.workspace(&reads)?;
    let imported = workspace.import_files(&arguments.blocks.files, arguments.keep, |block| tally.show(block, false))?;
    let drafts: Vec<_> =
        imported.drafts.into_iter().map(|draft| (arguments.output.join(draft.file), draft.text)).collect();

    let mut obstacles = Errors::default();
    for (path, _) in drafts.iter().filter(|(path, _)| path.symlink_metadata().is_ok()) {
        obstacles.take(reads.refuse_overwriting(Some(path)).and_then(|()| may_replace(path, arguments.force)));
    }
    obstacles.or(())?;
    output::write_files(&arguments.output, &drafts)?;
    let files = wording::counted(drafts.len(), "file");
    output::print(&format!("{}\n{files} written to `{}`\n", tally.counts, arguments.output.display()))?;
    imported.left_out.or(())
}

fn may_replace(path: &Path, force: bool) -> Result<()> {
    let help = match (path.is_file(), force) {
        (true, true) => return Ok(()),
        (true, false) => "pass `--force` to replace it, or name another folder",
        (false, _) => "it is not a plain file: move it, or name another folder",
    };
    Err(Diagnostic::new(Code::AlreadyExists, format!("`{}` exists, so nothing was written", path.display()))
        .help(help)
        .into())
}
