//! The rules author's tools, through the binary: `table`, `roll`, `odds`, `graph`, `init`, `completions` and `--watch`.
//!
//! Expected values come from arithmetic or from published references, never from rulec's own output.

#![cfg(feature = "cli")]

mod advice;
mod calls;
mod dice;
mod graph;
mod init;
mod odds;
mod questions;
#[path = "../books/run.rs"]
#[allow(dead_code, reason = "the books' tests use the rest")]
mod run;
mod table;
mod watch;

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

/// A folder that holds these files.
fn project(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let file = folder.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    folder
}

/// The one object that a command prints with `--format json`.
fn json(args: &[&str]) -> Value {
    serde_json::from_str(&run::stdout(run::rulec(args).args(["--format", "json"]))).unwrap()
}
