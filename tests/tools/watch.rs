//! `--watch`. Each step waits for the command's output, never for a time.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::project;

const RULES: &str = "sheet Hero  input level: Int  output hp = 5 * level\n";

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(folder: &Path, args: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulec"));
        command.args(args).arg("--watch").current_dir(folder).stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child: command.spawn().unwrap(), lines }
    }

    /// The very next run must print all of `wanted`.
    #[track_caller]
    fn expect(&self, wanted: &[&str]) {
        let lines = std::iter::repeat_with(|| self.lines.recv_timeout(Duration::from_secs(60)).expect("no run came"));
        let run = lines.take_while(|line| !line.contains("watching for changes")).collect::<Vec<_>>().join("\n");
        assert!(wanted.iter().all(|text| run.contains(text)), "{wanted:?} is not in:\n{run}");
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Saves as a careful editor does: to another file, which is renamed over the old one.
fn save(folder: &Path, path: &str, text: &str) {
    let draft = folder.join(format!("{path}~"));
    fs::create_dir_all(draft.parent().unwrap()).unwrap();
    fs::write(&draft, text).unwrap();
    fs::rename(draft, folder.join(path)).unwrap();
}

#[test]
fn an_edit_a_broken_edit_and_its_repair() {
    let folder = project(&[("rules/hero.rules", RULES), ("ann.ron", "Hero(level: 2)")]);
    let (folder, watcher) = (folder.path(), Watcher::start(folder.path(), &["eval", "ann.ron"]));
    watcher.expect(&["hp     10"]);
    save(folder, "rules/hero.rules", &RULES.replace('5', "6"));
    watcher.expect(&["`rules/hero.rules` changed", "hp     12"]);
    save(folder, "rules/hero.rules", &RULES.replace("* level", "* levle"));
    watcher.expect(&["did you mean `level`?"]);
    save(folder, "rules/hero.rules", &RULES.replace('5', "7"));
    watcher.expect(&["hp     14"]);
    fs::File::options().append(true).open(folder.join("rules/hero.rules")).unwrap().write_all(b" + 1").unwrap();
    watcher.expect(&["hp     15"]);

    fs::remove_file(folder.join("ann.ron")).unwrap();
    watcher.expect(&["there is no file `ann.ron`"]);
    save(folder, "ann.ron", "Hero(level: 3)");
    watcher.expect(&["hp     22"]);
    fs::rename(folder.join("rules"), folder.join("away")).unwrap();
    watcher.expect(&["there is no sheet `Hero`"]);
    fs::rename(folder.join("away"), folder.join("rules")).unwrap();
    watcher.expect(&["hp     22"]);
    // In folders that did not exist at the start.
    save(folder, "data/templates/hero.txt.j2", "{{ hp }} hit points\n");
    watcher.expect(&["22 hit points"]);
    save(folder, "data/templates/hero.txt.j2", "{{ hp }} lives\n");
    watcher.expect(&["22 lives"]);
}

#[test]
fn files_outside_the_current_folder_are_seen_and_the_output_is_not() {
    let folder = project(&[
        ("game/rules/hero.rules", &format!("{RULES} + bonus  let bonus: Int from \"bonus.ron\"")),
        ("game/data/bonus.ron", "1"),
        ("game/data/ann.ron", "Hero(level: 2)"),
        ("loose/tough.rules", "extends Hero  override hp = base + 100"),
        ("here/notes.txt", ""),
    ]);
    let (folder, out) = (folder.path(), "../game/data/out.ron");
    let args = ["eval", "../game/data/ann.ron", "--with", "../loose/tough.rules", "--format", "ron", "-o", out];
    let watcher = Watcher::start(&folder.join("here"), &args);
    watcher.expect(&[]);
    for (path, text, hp) in [
        ("game/data/bonus.ron", "2", 112),
        ("loose/tough.rules", "extends Hero  override hp = base + 200", 212),
        ("game/data/ann.ron", "Hero(level: 3)", 217),
    ] {
        save(folder, "game/data/log.txt", text);
        save(folder, path, text);
        let file = folder.join(path).canonicalize().unwrap();
        watcher.expect(&[&format!("note: `{}` changed", file.display())]);
        assert!(fs::read_to_string(folder.join("here").join(out)).unwrap().contains(&format!("hp: {hp},")));
    }
}

#[test]
fn check_and_lock_watch_the_project() {
    let book = |hp: i64| format!(r#"Expected(sheet: "Hero", cases: [(file: "ann.ron", printed: (hp: {hp}))])"#);
    let folder =
        project(&[("rules/hero.rules", RULES), ("data/ann.ron", "Hero(level: 2)"), ("expected/a.ron", &book(11))]);
    let lock = Watcher::start(folder.path(), &["lock"]);
    lock.expect(&["1 failed"]);
    save(folder.path(), "expected/a.ron", &book(10));
    lock.expect(&["0 failed"]);

    let check = Watcher::start(folder.path(), &["check"]);
    check.expect(&["1 data file"]);
    save(folder.path(), "data/new/bo.ron", "Hero(level: true)");
    check.expect(&["expected a whole number"]);
    save(folder.path(), "data/new/bo.ron", "Hero(level: 1)");
    check.expect(&["no errors", "2 data files"]);
}

#[cfg(unix)]
#[test]
fn whatever_a_run_read_is_watched() {
    let folder = project(&[
        (
            "rules/hero.rules",
            &format!("{RULES} + bonus + linked  let bonus: Int from \"k.json\"  let linked: Int from \"l.ron\""),
        ),
        ("data/k.json", "1"),
        ("elsewhere/l.txt", "100"),
        ("ann.ron", "Hero(level: 2)"),
    ]);
    let folder = folder.path();
    std::os::unix::fs::symlink("../elsewhere/l.txt", folder.join("data/l.ron")).unwrap();
    let watcher = Watcher::start(folder, &["eval", "ann.ron"]);
    watcher.expect(&["hp     111"]);
    save(folder, "data/k.json", "2");
    watcher.expect(&["`data/k.json` changed", "hp     112"]);
    save(folder, "elsewhere/l.txt", "200");
    watcher.expect(&["hp     212"]);
}

#[test]
fn it_follows_the_parent_of_a_member() {
    let folder = project(&[
        ("rules/hero.rules", RULES),
        ("rules/party.rules", "sheet Party  input heroes: List<Hero>  output hp = sum(hero.hp for hero in heroes)"),
        ("data/deep/base.ron", "Hero(level: 3)"),
        ("data/party.ron", r#"Party(heroes: [(extends: "base.ron"), (level: 1)])"#),
    ]);
    let watcher = Watcher::start(folder.path(), &["eval", "party.ron", "--only", "hp"]);
    watcher.expect(&["hp  20"]);
    save(folder.path(), "data/deep/base.ron", "Hero(level: 7)");
    watcher.expect(&["hp  40"]);
}
