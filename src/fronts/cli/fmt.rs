//! `rulec fmt`: lays out rules and data files in place.

use std::io;
use std::path::{Path, PathBuf};

use super::options::Options;
use super::output::{self, Output};
use super::parallel::Threads;
use super::reads::Reads;
use crate::language::diagnostic::{Errors, Result, wording};
use crate::workspace::Formatted;

const EXAMPLES: &str = "\
Examples:
  rulec fmt
  rulec fmt --check
  rulec fmt rules/house.rules my_monsters/
  rulec fmt - < draft.ron";

/// Lay out rules and data files, keeping their comments
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Files or folders, or `-` to print standard input [default: the project's rules/, data/ and expected/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file is not formatted
    #[arg(long)]
    check: bool,
}

pub(super) fn run(Arguments { paths, check }: &Arguments) -> Result<()> {
    let workspace = Options::default().workspace(&Reads::default(), paths.first().map(PathBuf::as_path))?;
    let (mut files, mut changed, mut errors) = (0, 0, Errors::default());
    workspace.format_files(paths, &Threads, |formatted| {
        let Some(formatted) = errors.take(formatted) else { return Ok(()) };
        files += 1;
        if *check {
            errors.take(formatted.refuse_change());
        } else if formatted.path.is_none() || formatted.is_changed() {
            changed += usize::from(errors.take(save(&formatted)).is_some());
        }
        Ok(())
    })?;
    let files = wording::counted(files, "file");
    if *check {
        errors.or(())?;
        return output::print(&format!("nothing to change in {files}\n"));
    }
    if !paths.iter().any(|path| path == Path::new("-")) && (changed > 0 || errors.count() == 0) {
        output::print(&format!("changed {changed} of {files}\n"))?;
    }
    errors.or(())
}

fn save(Formatted { path, text, .. }: &Formatted) -> Result<()> {
    // Replacing a file asks only for its folder's permission.
    if let Some(path) = path.as_ref().filter(|path| path.metadata().is_ok_and(|file| file.permissions().readonly())) {
        return Err(output::unwritable(&path.display().to_string(), &io::ErrorKind::PermissionDenied.into()));
    }
    let mut output = Output::to(path.as_deref())?;
    output.exact(text)?;
    output.finish()
}
