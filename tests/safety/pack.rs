//! A project in a folder of its own, and what the binary makes of it.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

pub(crate) const MIB: usize = 1 << 20;

/// The project is `pack/` inside a temporary folder, so that there is an outside for it to reach for.
pub(crate) struct Pack(tempfile::TempDir);

impl Pack {
    /// The sheet `S` with these declarations, and `data/s.ron`, which gives no input.
    pub(crate) fn new(rules: &str) -> Self {
        Self(tempfile::tempdir().unwrap()).file("rules/s.rules", format!("sheet S\n{rules}")).data("")
    }

    pub(crate) fn data(self, fields: &str) -> Self {
        self.file("data/s.ron", format!("S({fields})"))
    }

    pub(crate) fn file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
        self
    }

    pub(crate) fn link(self, path: &str, target: &str) -> Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(path)).unwrap();
        self
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("pack").join(path)
    }

    /// Runs a line of shell in the project, with `rulec` on its path.
    pub(crate) fn run(&self, line: &str) -> Outcome {
        let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_rulec")).parent().unwrap();
        let Output { status, stdout, stderr } = Command::new("sh")
            .args(["-c", &format!("ulimit -v 1048576; {line}")])
            .env_remove("RUST_BACKTRACE")
            .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
            // The cap is on address space, of which glibc would reserve 64 MiB for each core.
            .env("MALLOC_ARENA_MAX", "2")
            .current_dir(self.path(""))
            .output()
            .unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { line: line.to_owned(), status: status.code(), stdout, stderr }
    }

    /// The value of `x`.
    pub(crate) fn x(&self) -> Outcome {
        self.run("rulec calc x s.ron")
    }

    /// The same, by way of the optimised tape, as JSON.
    pub(crate) fn eval(&self) -> Outcome {
        self.run("rulec eval s.ron --only x --format json")
    }
}

pub(crate) struct Outcome {
    line: String,
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    #[track_caller]
    pub(crate) fn succeeds(&self) -> &str {
        assert_eq!(self.status, Some(0), "{}", self.shown());
        self.stdout.trim_end()
    }

    /// Prints this value, bare or as the JSON of `x`.
    #[track_caller]
    pub(crate) fn gives(&self, value: impl ToString) {
        let printed = self.succeeds();
        let printed = printed.strip_prefix("{\"x\":").and_then(|rest| rest.strip_suffix('}')).unwrap_or(printed);
        assert!(printed == value.to_string(), "{}", self.shown());
    }

    /// Ends with status 1 and diagnostics that are few, short, and say `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, words: &str) -> &Self {
        assert!(self.status == Some(1) && self.stderr.contains(words), "wanted `{words}`: {}", self.shown());
        let diagnostics: Vec<&str> = self.stderr.split("rulec::").skip(1).collect();
        assert!((1..=100).contains(&diagnostics.len()), "{}", self.shown());
        assert!(diagnostics.iter().all(|diagnostic| diagnostic.len() < 8000), "{}", self.shown());
        self
    }

    fn shown(&self) -> String {
        format!("`{:.200}` ended with {:?}\n{:.1000}\n{:.1500}", self.line, self.status, self.stdout, self.stderr)
    }
}

/// `pattern` for each number below `count`, with `#` as the number and `@` as the next.
pub(crate) fn numbered(count: usize, pattern: &str) -> String {
    (0..count).map(|number| pattern.replace('#', &number.to_string()).replace('@', &(number + 1).to_string())).collect()
}

pub(crate) fn nested(depth: usize, open: &str, core: &str, close: &str) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

/// `text`, and then spaces up to `bytes`.
pub(crate) fn padded(text: &str, bytes: usize) -> String {
    text.to_owned() + &" ".repeat(bytes - text.len())
}
