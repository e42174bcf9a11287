//! Across every command: users' text stays text, and nothing is lost. Each format's own escaping is tested beside it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::pack::Pack;

/// Every command that prints, in each of its formats.
const COMMANDS: [&str; 32] = [
    "eval s.ron",
    "eval s.ron --format json",
    "eval s.ron --format ron",
    "eval hero.ron",
    "eval hero.ron --template markdown",
    "eval hero.ron --template homebrewery",
    "eval hero.ron --template obsidian",
    "eval hero.ron --template 5etools",
    "eval hero.ron --template html",
    "check",
    "lock",
    "lock --format json",
    "calc x s.ron",
    "explain s.ron x",
    "explain s.ron x --format json",
    "table s.ron --vary n=1..=2 --show x,names",
    "table s.ron --vary n=1..=2 --show x,names --format csv",
    "table s.ron --vary n=1..=2 --show x,names --format json",
    "diff --with house.rules data/s.ron",
    "diff --with house.rules data/s.ron --format json",
    "roll blow s.ron",
    "roll blow s.ron --format json",
    "odds blow s.ron",
    "odds blow s.ron --format json",
    "graph --sheet S",
    "graph --sheet S --format mermaid",
    "audit block.md",
    "audit block.md --format json",
    "import block.md -o imported --force",
    "init \"$(mktemp -d -p ..)\"",
    "completions bash",
    "--help",
];

/// An escape sequence in its long and its short form, a bell, a backspace, and a change of writing direction.
const CONTROLS: &str = "\u{1b}[2J\u{9b}2J\u{7}\u{8}\u{202e}\u{2066}";

/// A project that has `text` wherever a file can hold any.
fn project(text: &str) -> Pack {
    let rules = format!(
        "/// {text}\ninput name: Text /// {text}\ninput n: Int = 1 output blow = dice(n, 6) output names = {{name: [name]}}
        /// {text}\noutput x = if name != \"{text}.\" then \"{text}{{name}}\" else name"
    );
    let hero = format!(
        "Creature(name: \"{text}\", race: Human, level: 1, cr: 0, own_attacks: [(name: \"{text}\", dice: \"1d4\", type: \"{text}\")],
        abilities: {{Str: 10, Dex: 10, Con: 10, Int: 10, Wis: 10, Cha: 10}})"
    );
    let block = format!(
        "Hero{text}\nMedium humanoid, neutral\nArmor Class 10\nHit Points 4 (1d8)\nSpeed 30 ft.\nSTR DEX CON INT WIS CHA\n{}\n{}",
        "10 (+0) ".repeat(6),
        "Senses passive Perception 10\nChallenge 0 (0 XP)\n"
    );
    Pack::new(&rules)
        .data(&format!("name: \"{text}\""))
        .file("rules/house.rules", format!("extends S override x = base + \"{text}\""))
        .file("data/hero.ron", hero)
        .file("block.md", block)
        .file("expected/e.ron", "Expected(sheet: \"S\", cases: [(file: \"s.ron\", printed: (n: 1))])")
}

#[track_caller]
fn assert_harmless(command: &str, printed: &str) {
    let drives = |character: char| {
        (character.is_control() && character != '\n') || CONTROLS.contains(character) && !character.is_ascii()
    };
    // CSV ends its rows as its standard says.
    assert!(!printed.replace("\r\n", "\n").contains(drives), "{command}: {printed:?}");
}

#[test]
fn no_command_passes_on_a_control_character() {
    let pack = project(CONTROLS);
    for command in COMMANDS {
        let outcome = pack.run(&format!("rulec {command}"));
        assert_harmless(command, &(outcome.succeeds().replace('\t', " ") + &outcome.stderr));
    }
    assert_harmless("import", pack.run("ls imported; cat imported/*").succeeds());
}

#[test]
fn json_and_ron_keep_the_text_that_they_escape() {
    let name = format!("{CONTROLS}\n\"}}}}|=<b>\\");
    let pack = Pack::new("input name: Text").data(&format!("name: {name:?}"));
    for command in ["eval s.ron --format json", "eval s.ron --format ron | rulec eval - --format json"] {
        let printed: serde_json::Value =
            serde_json::from_str(pack.run(&format!("rulec {command}")).succeeds()).unwrap();
        assert_eq!(printed["name"], name);
    }
}

#[test]
fn no_diagnostic_passes_on_a_control_character() {
    let hostile = format!("{CONTROLS}\\nforged");
    let named = format!("data/{CONTROLS}\nforged.ron");
    for pack in [
        Pack::new(&format!("let x = fail \"{hostile}\" output y = x")),
        Pack::new(&format!("require false else \"{hostile}\"")),
        Pack::new(&format!("let x = {CONTROLS}")),
        Pack::new(&format!("use \"{CONTROLS}\"")),
        Pack::new(&format!("let x: Int = \"{CONTROLS}\" // {CONTROLS}")),
        Pack::new(&format!("output x = {{\"{hostile}\": 1}}[\"{CONTROLS}\"]")),
        Pack::new("enum E { A } input x: E").data(&format!("x: \"{hostile}\"")),
        Pack::new("input x: Int").file("data/s.ron", format!("{{\"{hostile}\": 1}}")).file("data/t.ron", "S(x: a)"),
        Pack::new("input x: Text").data(&format!("x: [\"{CONTROLS}\",\nforged]")),
        Pack::new("").file(&named, "S(x: 1)"),
        Pack::new("").link(&named, "/"),
    ] {
        let outcome = pack.run("rulec check");
        assert_harmless("check", &outcome.refuses("rulec::").stderr);
        assert!(!outcome.stderr.lines().any(|line| line.trim_start().starts_with("forged")), "{}", outcome.stderr);
    }
}

#[test]
fn a_name_cannot_forge_a_line() {
    let pack = project("a\\nforged");
    // `calc` prints the bare value, and CSV keeps a line break inside its quotes.
    for command in COMMANDS.iter().filter(|command| !command.starts_with("calc") && !command.ends_with("csv")) {
        let outcome = pack.run(&format!("rulec {command}"));
        assert!(!outcome.succeeds().lines().any(|line| line.starts_with("forged")), "{command}: {}", outcome.stdout);
    }
}

#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    let pack = project("a");
    pack.run("mkfifo ../pipe").succeeds();
    for command in COMMANDS {
        pack.run(&format!("rulec {command} >/dev/full")).refuses("rulec::unwritable_file");
        let closed = pack.run(&format!("exec 3<>../pipe 4>../pipe 3<&-; rulec {command} >&4"));
        assert!(closed.succeeds().is_empty() && !closed.stderr.contains("rulec::"), "{command}: {}", closed.stderr);
    }
    assert_eq!(pack.run("rulec eval missing.ron 2>/dev/full").status, Some(1));
}

/// Every file under a folder.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() })
        .collect()
}

#[test]
fn a_failed_run_changes_no_file() {
    let pack = project("a").file("out", "old").file("imported/heroa.ron", "old").file("broken.ron", "S(name: 1)");
    let before = files(&pack.path(""));
    // A limit on the size of files stands in for a full disk.
    let full = "trap '' XFSZ; ulimit -f 0;";
    for (command, words) in [
        (format!("{full} rulec eval s.ron -o out"), "unwritable_file"),
        (format!("{full} rulec eval hero.ron --template html -o new"), "unwritable_file"),
        (format!("{full} rulec table s.ron --vary n=1..=5000 --show x -o out"), "unwritable_file"),
        (format!("{full} rulec import block.md -o imported --force"), "unwritable_file"),
        (format!("{full} rulec init copy"), "unwritable_file"),
        ("rulec eval s.ron broken.ron -o out".to_owned(), "type_mismatch"),
        ("rulec table s.ron --vary n=-1..=1 --show blow -o out".to_owned(), "bad_dice"),
        ("rulec import block.md missing.md -o imported --force".to_owned(), "missing_file"),
        ("rulec eval s.ron -o missing/out".to_owned(), "unwritable_file"),
    ] {
        pack.run(&command).refuses(words);
        assert!(files(&pack.path("")) == before, "{command}");
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    let pack = Pack::new("use \"part.rules\" input n: Int = 1 let m: Int from \"t.ron\" output x = n + m")
        .file("rules/part.rules", "")
        .file("house.rules", "extends S")
        .file("data/t.ron", "1")
        .file("data/templates/s.txt.j2", "{% include \"part.j2\" %}")
        .file("data/templates/part.j2", "{{ x }}")
        .file("mine.j2", "{{ x }}")
        .link("alias.ron", "data/s.ron");
    let before = files(&pack.path(""));
    let refuses = |command: &str, input: &str| {
        pack.run(&format!("rulec {command} --with house.rules -o {input}")).refuses("rulec::overwrites_input");
        assert!(files(&pack.path("")) == before, "{command} -o {input}");
    };
    for input in [
        "data/s.ron",
        "rules/../data/s.ron",
        "alias.ron",
        "rules/s.rules",
        "rules/part.rules",
        "data/t.ron",
        "house.rules",
    ] {
        refuses("eval s.ron", input);
        refuses("table s.ron --vary n=1..=2 --show x", input);
    }
    refuses("eval data", "data/s.ron");
    refuses("eval s.ron", "data/templates/s.txt.j2");
    refuses("eval s.ron", "data/templates/part.j2");
    refuses("eval s.ron --template mine.j2", "mine.j2");
}
