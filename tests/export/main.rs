//! Templates and prose, through the command line. `tests/web` gives the exports to their real readers.

#![cfg(feature = "cli")]

mod escaping;
mod layouts;
mod placeholders;
mod programs;
mod templates;

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

const EXPORTS: [&str; 8] =
    ["markdown", "homebrewery", "obsidian", "5etools", "html", "foundry", "improved-initiative", "json"];

/// An empty folder to run in, which leaves only the built-in project.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (path, text) in files {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn run(&self, arguments: &str, status: i32) -> [String; 2] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulec"));
        let output = command.current_dir(&self.0).args(arguments.split_whitespace()).output().unwrap();
        let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "rulec {arguments}\n{errors}");
        [printed, errors]
    }

    fn prints(&self, arguments: &str) -> String {
        let [printed, _] = self.run(arguments, 0);
        printed
    }

    fn refuses(&self, arguments: &str) -> String {
        let [printed, errors] = self.run(arguments, 1);
        assert_eq!(printed, "");
        errors
    }
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected `{wanted}` in:\n{text}");
}
