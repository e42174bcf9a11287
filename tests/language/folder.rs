//! A scratch folder in which to run `rulec`.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) const GUARD: &str = r#"Creature(
    name: "Guard", race: Human, level: 2,
    cr: "1/8",
    abilities: {Str: 13, Dex: 12, Con: 12, Int: 10, Wis: 11, Cha: 10},
    armor: ChainShirt,
    skills: [Perception], shield: true, weapons: [Spear],
)"#;

pub(crate) struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    pub(crate) fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn lantern() -> Self {
        Self::empty().with_copy("tests/lantern", "")
    }

    /// Copies a folder of this repository.
    pub(crate) fn with_copy(self, from: &str, to: &str) -> Self {
        fs::read_dir(repository(from)).unwrap().map(Result::unwrap).fold(self, |folder, entry| {
            let name = entry.file_name().into_string().unwrap();
            let to = Path::new(to).join(&name).display().to_string();
            if entry.path().is_dir() {
                folder.with_copy(&format!("{from}/{name}"), &to)
            } else {
                folder.with(&to, fs::read(entry.path()).unwrap())
            }
        })
    }

    pub(crate) fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn edit(self, path: &str, old: &str, new: &str) -> Self {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old}");
        self.with(path, text.replace(old, new))
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Runs a command line whose arguments hold no spaces.
    pub(crate) fn run(&self, line: &str) -> Run {
        self.run_in("", line)
    }

    pub(crate) fn run_in(&self, folder: &str, line: &str) -> Run {
        Run::of(self.command().current_dir(self.path(folder)).args(line.split_whitespace()))
    }

    pub(crate) fn run_with(&self, arguments: &[&str]) -> Run {
        Run::of(self.command().args(arguments))
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulec"));
        command.current_dir(self.0.path());
        command
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// What a successful run printed.
    #[track_caller]
    pub(crate) fn text(&self) -> &str {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout.trim_end()
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(self.text()).unwrap()
    }

    /// The run must fail with these codes, and say each of `words`.
    #[track_caller]
    pub(crate) fn fails(&self, codes: &[&str], words: &[&str]) {
        let found: Vec<&str> = self.stderr.lines().filter_map(|line| line.strip_prefix("rulec::")).collect();
        assert_eq!((self.status, &found[..]), (1, codes), "{}", self.stderr);
        words.iter().for_each(|word| assert!(self.stderr.contains(word), "no {word:?} in\n{}", self.stderr));
    }
}
