//! `--watch`: runs a command again whenever something that it read, or looked for, has changed.
//!
//! It polls, since a network drive and a folder shared with a virtual machine send no events.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::reads::{Reads, real};
use super::{output, report};
use crate::language::diagnostic::{Result, wording};

const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// On a slow drive, the pause is this many times as long as a look at the files.
const PAUSE_PER_LOOK: u32 = 20;
/// A save is often several steps.
const SETTLING: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub(super) struct Watch {
    /// Run again whenever a file is saved
    #[arg(long)]
    watch: bool,
}

impl Watch {
    /// Runs `command` once, or with `--watch`, for ever. Its arguments name the files in `named`, and it writes `output`.
    pub(super) fn run<'a>(
        &self,
        named: impl IntoIterator<Item = &'a PathBuf>,
        output: Option<&Path>,
        command: impl Fn(&Reads) -> Result<()>,
    ) -> Result<()> {
        if !self.watch {
            return command(&Reads::default());
        }
        if named.into_iter().any(|path| path == Path::new("-")) {
            let message = "`--watch` cannot read standard input twice: name a file\n";
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
        }
        loop {
            let reads = Reads::watched();
            match command(&reads) {
                Err(error) if output::is_closed_pipe(&error) => return Err(error),
                Err(error) => report::error(&error),
                Ok(()) => {}
            }
            report::note("watching for changes; Ctrl-C stops");
            announce(&wait_for_change(&reads, output));
        }
    }
}

fn wait_for_change(reads: &Reads, output: Option<&Path>) -> BTreeSet<PathBuf> {
    loop {
        let (start, mut changed) = (Instant::now(), reads.changed());
        if let Some(output) = output {
            changed.remove(&real(output));
        }
        if !changed.is_empty() {
            std::thread::sleep(SETTLING);
            return changed;
        }
        std::thread::sleep(SHORTEST_PAUSE.max(start.elapsed() * PAUSE_PER_LOOK));
    }
}

fn announce(changed: &BTreeSet<PathBuf>) {
    let here = real(Path::new("."));
    let names = changed.iter().map(|file| file.strip_prefix(&here).unwrap_or(file).display());
    report::line("");
    report::note(&format!("{} changed", wording::list(names, "and")));
}
