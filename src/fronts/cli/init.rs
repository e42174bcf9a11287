//! `rulec init`: copies the built-in project out, for editing.
//!
//! Invariant: nothing is replaced. The copy is made in a hidden folder, and moved into place once it is whole.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::output;
use crate::fronts::built_in_copy::copy_built_in;
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::project::Files;

const EXAMPLES: &str = "\
Examples:
  rulec init campaign
  rulec init .";

/// The books' licences ask that their credit goes wherever their content does.
const NOTICE: &str = "NOTICE.md";

/// Copy the built-in rules, data and expected values into a folder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A new folder, or one that holds none of what is copied
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(Arguments { folder }: &Arguments) -> Result<()> {
    let places = if folder.is_dir() {
        Files::FOLDERS.iter().chain(&[NOTICE]).map(|name| folder.join(name)).collect()
    } else {
        vec![folder.clone()]
    };
    let taken: Vec<_> =
        places.iter().filter(|place| place.symlink_metadata().is_ok()).map(|place| place.display()).collect();
    if !taken.is_empty() {
        return Err(Diagnostic::new(
            Code::AlreadyExists,
            format!("this would overwrite {}", wording::list(taken, "and")),
        )
        .help("name a new folder")
        .into());
    }
    let name = wording::harmless(&folder.to_string_lossy()).into_owned();
    copy(folder).map_err(|error| output::unwritable(&format!("`{name}`"), &error))?;
    output::print(&format!("copied the built-in rules/, data/, expected/ and {NOTICE} into `{name}`\n"))
}

fn copy(folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    // Under the nearest folder that exists, so that moving it is a rename.
    let home = folder.ancestors().find(|ancestor| ancestor.is_dir()).ok_or(io::ErrorKind::NotFound)?;
    // A `..` after a folder that is not there would lead out of the draft.
    let missing = folder.strip_prefix(home).ok().filter(|missing| missing.iter().all(|part| part != ".."));
    let draft = tempfile::tempdir_in(home)?;
    let root = draft.path().join(missing.ok_or(io::ErrorKind::NotFound)?);
    copy_built_in(&root)?;
    fs::write(root.join(NOTICE), include_str!("../../../NOTICE.md"))?;
    let names = fs::read_dir(draft.path())?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    for (moved, name) in names.iter().enumerate() {
        fs::rename(draft.path().join(name), home.join(name)).inspect_err(|_| {
            names[..moved].iter().for_each(|name| _ = fs::rename(home.join(name), draft.path().join(name)));
        })?;
    }
    Ok(())
}
