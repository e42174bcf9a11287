//! The flags that commands share, and the workspace that they make.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reads::Reads;
use super::report;
use crate::language::diagnostic::Result;
use crate::workspace::{self, Host, Notes, Overlay, Workspace};

#[derive(clap::Args, Clone, Default)]
pub(super) struct ProjectOptions {
    /// The project's folder [default: the nearest that holds rules/]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Switch on a house rule (repeats)
    #[arg(long, value_name = "FILE")]
    pub(super) with: Vec<PathBuf>,
}

#[derive(clap::Args, Clone, Default)]
pub(super) struct Options {
    /// Change an input, as in `--set level=9` or `--set abilities.Dex=9` (repeats)
    #[arg(long, value_name = "PATH=VALUE", value_parser = setting)]
    pub(super) set: Vec<String>,
    /// Use this sheet [default: the one that the data names]
    #[arg(long, value_name = "NAME")]
    pub(super) sheet: Option<String>,
    #[command(flatten)]
    pub(super) project: ProjectOptions,
}

pub(super) fn setting(text: &str) -> Result<String, &'static str> {
    if text.contains('=') { Ok(text.to_owned()) } else { Err("write PATH=VALUE, as in `level=9`") }
}

impl Options {
    /// `near` is the command's first file.
    pub(super) fn has_sheet(&self) -> bool {
        self.sheet.is_some()
    }

    pub(super) fn workspace(&self, reads: &Reads, near: Option<&Path>) -> Result<Workspace> {
        let host = Host {
            files: Arc::new(Overlay::new(Some(Arc::new(reads.clone())), PathBuf::new())),
            has_current_folder: true,
            notes: Arc::new(Notes::heard_by(report::show_note)),
        };
        let options = workspace::Options {
            root: self.project.root.clone(),
            house_rules: self.project.with.clone(),
            allows_idle_house_rules: false,
            settings: self.set.clone(),
            sheet: self.sheet.clone(),
            #[cfg(feature = "ide")]
            editing: None,
        };
        Workspace::new(host, options, near)
    }
}
