//! A folder in which to run the binary.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const GUARD: &str = include_str!("../../data/archetypes/guard.ron");
pub(crate) const SHARP: &str = "extends Creature\noverride pb = base + 1";

pub(crate) struct Folder {
    path: PathBuf,
    _temporary: Option<TempDir>,
}

impl Folder {
    pub(crate) fn repository() -> Self {
        Self { path: env!("CARGO_MANIFEST_DIR").into(), _temporary: None }
    }

    pub(crate) fn lantern() -> Self {
        Self { path: Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lantern"), _temporary: None }
    }

    pub(crate) fn of(files: &[(&str, &str)]) -> Self {
        let temporary = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = temporary.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self { path: temporary.path().to_owned(), _temporary: Some(temporary) }
    }

    /// A sheet `S` of these declarations, and `s.ron` with these fields.
    pub(crate) fn sheet(declarations: &str, fields: &str) -> Self {
        Self::of(&[("rules/s.rules", &format!("sheet S\n{declarations}")), ("s.ron", &format!("S({fields})"))])
    }

    /// The status, standard output and standard error of a call, which is split at its spaces.
    pub(crate) fn run(&self, call: &str) -> (i32, String, String) {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("rulec");
        let output = command.current_dir(&self.path).args(call.split(' ')).output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, error)
    }

    pub(crate) fn text(&self, call: &str) -> String {
        let (status, out, error) = self.run(call);
        assert_eq!(status, 0, "{call}\n{error}");
        out
    }

    pub(crate) fn json_lines(&self, call: &str) -> Vec<Value> {
        self.text(&format!("{call} --format json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub(crate) fn json(&self, call: &str) -> Value {
        let [object] = self.json_lines(call).try_into().unwrap();
        object
    }

    /// The one error of a call that is refused with `code`.
    pub(crate) fn refusal(&self, call: &str, code: &str) -> String {
        let (status, _, error) = self.run(call);
        assert_eq!((status, error.matches("rulec::").count()), (1, 1), "{call}\n{error}");
        assert_has(&error, &[&format!("rulec::{code}")]);
        error
    }
}

/// Runs of spaces count as one.
#[track_caller]
pub(crate) fn assert_has(text: &str, pieces: &[&str]) {
    let squeezed = text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    for piece in pieces {
        assert!(squeezed.contains(piece), "no `{piece}` in\n{text}");
    }
}

#[track_caller]
pub(crate) fn assert_fits_a_screen(text: &str) {
    assert!(text.lines().count() <= 40 && text.lines().all(|line| line.chars().count() <= 100), "{text}");
}
