//! How soon an edit to the shipped rules gives fresh diagnostics, against `rulec check` on the rules alone, and whether
//! the server's memory grows with edits. Prints ratios. Memory is what Linux reports as resident.

#[path = "../tests/lsp/server.rs"]
mod server;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use server::{Server, uri};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const TURNS: usize = 200;

/// An editor that retypes the last line of a rules file.
struct Author {
    server: Server,
    file: PathBuf,
    line: usize,
    edits: usize,
}

impl Author {
    /// The first file is the one edited.
    fn new(open: &[&str]) -> Self {
        let mut server = Server::start();
        server.ask("initialize", json!({"capabilities": {}}));
        server.receive();
        for path in open.iter().map(|path| Path::new(ROOT).join(path)) {
            let document =
                json!({"uri": uri(&path), "languageId": "", "version": 0, "text": fs::read_to_string(&path).unwrap()});
            server.notify("textDocument/didOpen", json!({"textDocument": document}));
        }
        let file = Path::new(ROOT).join(open[0]);
        Self { server, line: fs::read_to_string(&file).unwrap().lines().count(), file, edits: 0 }
    }

    /// Makes an edit that no earlier one equals, and waits for its diagnostics.
    fn edit(&mut self, is_wrong: bool) {
        self.edits += 1;
        let text = format!("output typed_{} = ac + {}", self.edits, if is_wrong { "levl" } else { "level" });
        let range = json!({"start": {"line": self.line, "character": 0}, "end": {"line": self.line, "character": 99}});
        let document = json!({"uri": uri(&self.file), "version": self.edits});
        self.server.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"range": range, "text": text}]}),
        );
        let published = self.await_message(|message| message["params"]["version"] == self.edits);
        assert_eq!(published["params"]["diagnostics"].as_array().unwrap().len(), usize::from(is_wrong));
    }

    /// Asks what an editor asks after a keystroke.
    fn look(&mut self) {
        let at = json!({"line": self.line, "character": 99});
        let range = json!({"start": {"line": 0, "character": 0}, "end": at});
        for method in ["inlayHint", "semanticTokens/full", "completion", "hover"] {
            let params = json!({"textDocument": {"uri": uri(&self.file)}, "position": at, "range": range});
            self.server.ask(&format!("textDocument/{method}"), params);
            assert_eq!(self.await_message(|message| message["method"].is_null()).get("error"), None);
        }
    }

    fn await_message(&self, is_it: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.server.receive()).find(is_it).unwrap()
    }

    fn mebibytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.server.process.id())).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        resident.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
    }
}

fn check(path: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulec"));
    assert!(command.args(["check", path]).current_dir(ROOT).stdout(Stdio::null()).status().unwrap().success());
}

/// The median milliseconds of each job. They take turns, so that a busy moment does not fall on one alone.
fn medians<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [[0.0; TURNS]; N];
    for turn in 0..TURNS {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let start = Instant::now();
            job();
            times[turn] = start.elapsed().as_secs_f64() * 1000.0;
        }
    }
    times.map(|mut times| *times.select_nth_unstable_by(TURNS / 2, f64::total_cmp).1)
}

fn main() {
    let (part, guard) = ("rules/srd_armor.rules", "data/archetypes/guard.ron");
    println!(
        "| Open, the first edited | Edit, ms | Against `check rules` | Against `check rules/srd.rules` |\n|---|---|---|---|"
    );
    for open in [&["rules/srd.rules"][..], &[part], &[part, guard]] {
        // An edit without errors is the slower, since the open data is then evaluated.
        let mut author = Author::new(open);
        let [edit, all, one] =
            medians([&mut || author.edit(false), &mut || check("rules"), &mut || check("rules/srd.rules")]);
        println!(
            "| {} | {edit:.2} | {:.2}x of {all:.2} | {:.2}x of {one:.2} |",
            open.join(", "),
            edit / all,
            edit / one
        );
    }

    println!("\n| Edits | Memory, MiB | Against the first row |\n|---|---|---|");
    let (mut author, mut first) = (Author::new(&[part, guard]), None);
    for _ in 0..11 {
        for edit in 0..100 {
            author.edit(edit % 2 == 0);
            author.look();
        }
        // A pause, in which the server checks the project's closed files.
        std::thread::sleep(Duration::from_secs(1));
        let now = author.mebibytes();
        println!("| {} | {now:.1} | {:.2}x |", author.edits, now / *first.get_or_insert(now));
    }
}
