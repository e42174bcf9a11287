//! Changes each SRD and d20 formula in turn and sees the lock fail, so that no formula goes unproven.
//!
//! A change counts only if the rules still compile and the lock then reports failed values. To stay quick, the
//! bestiary is cut to a few witnesses: a lock that fails on some of its cases fails on all of them together.

use std::fs;
use std::ops::Range;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::run::{root, rulec};

/// Between them, these use every SRD formula that a printed block can prove.
const WITNESSES: [&str; 9] = [
    "archetypes/guard.ron",
    "archetypes/mage.ron",
    "archetypes/pirate_captain.ron",
    "monsters/aboleth.ron",
    "monsters/adult_red_dragon.ron",
    "monsters/werewolf.ron",
    "srd51/archetypes/druid.ron",
    "srd51/archetypes/guard.ron",
    "srd51/monsters/wolf.ron",
];

/// These derive nothing that a book prints. `slips.rs` tests them.
const ONLY_MESSAGES: [&str; 2] = ["srd_marks.rules", "srd_slips.rules"];

/// Slips that an author might make, tried on formulas whose type has no `+ 1`.
const SLIPS: [(&str, &str); 16] = [
    (" + ", " - "),
    (" * ", " / "),
    (" == ", " != "),
    (" != ", " == "),
    (" <= ", " < "),
    (" >= ", " < "),
    (" > ", " <= "),
    ("[ability]", "[Str]"),
    ("(level)", "(level + 1)"),
    ("then Expert", "then Proficient"),
    ("=> Con", "=> Cha"),
    ("(own)", "(OwnAttack { weapon: Club })"),
    ("(roll, ", "(Roll { dice: 1 }, "),
    ("(state)", "(State { when: \"\" })"),
    ("\"5.", "\"4."),
    (" true", " false"),
];

struct Formula {
    name: String,
    body: Range<usize>,
}

/// Every declaration that computes something. The shipped rules end each at a blank line.
fn formulas(rules: &str) -> Vec<Formula> {
    let mut found = Vec::new();
    let mut start = 0;
    for line in rules.split_inclusive('\n') {
        let mut words = line.split([' ', '(', ':']);
        let is_fact = line.contains(" from \"") || line.starts_with("let _ability_names");
        let computes = matches!(words.next(), Some("fn" | "let" | "output" | "override")) && !is_fact;
        if computes || line.starts_with("input ") && line.contains("race") && !line.starts_with("input race") {
            let end = rules[start..].find("\n\n").map_or(rules.len(), |length| start + length);
            let body = start + rules[start..end].find(" =").unwrap() + 2..end;
            found.push(Formula { name: words.next().unwrap().to_owned(), body });
        }
        start += line.len();
    }
    found
}

fn changes(body: &str) -> impl Iterator<Item = String> {
    let slips = SLIPS.iter().filter(move |(from, _)| body.contains(from));
    std::iter::once(format!(" ({body}) + 1")).chain(slips.map(|(from, to)| body.replace(from, to)))
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        for entry in fs::read_dir(from).unwrap() {
            let name = entry.unwrap().file_name();
            copy(&from.join(&name), &to.join(&name));
        }
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}

/// An expected file without the creatures that are not witnesses.
fn only_witnesses(expected: &str) -> String {
    const CASE: &str = "        (file: \"";
    let mut keep = true;
    let lines = expected.split_inclusive('\n').filter(|line| {
        if let Some(file) = line.strip_prefix(CASE) {
            keep = WITNESSES.iter().any(|witness| file.starts_with(witness));
        }
        keep || !line.starts_with("        ")
    });
    lines.collect()
}

/// A copy of the project whose lock is the given expected files.
fn project(expected: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for part in ["rules", "data"] {
        copy(&root().join(part), &folder.path().join(part));
    }
    fs::create_dir(folder.path().join("expected")).unwrap();
    for name in expected {
        let text = fs::read_to_string(root().join("expected").join(name)).unwrap();
        let text = if name.starts_with("npc_blocks") { only_witnesses(&text) } else { text };
        fs::write(folder.path().join("expected").join(name), text).unwrap();
    }
    folder
}

/// How many values fail, or `None` if the lock could not run.
fn failed(project: &Path) -> Option<u64> {
    let output = rulec(&["lock", "--format", "json"]).current_dir(project).output().unwrap();
    serde_json::from_slice::<Value>(&output.stdout).ok()?["failed"].as_u64()
}

fn every_formula_is_proven(prefix: &str, expected: &[&str], at_least: usize) {
    let project = project(expected);
    assert_eq!(failed(project.path()), Some(0));
    let (mut tried, mut unproven) = (0, Vec::new());
    for entry in fs::read_dir(project.path().join("rules")).unwrap() {
        let path = entry.unwrap().path();
        let file = path.file_name().unwrap().to_string_lossy();
        if !file.starts_with(prefix) || ONLY_MESSAGES.contains(&&*file) {
            continue;
        }
        let rules = fs::read_to_string(&path).unwrap();
        for Formula { name, body } in formulas(&rules) {
            tried += 1;
            let caught = changes(&rules[body.clone()]).any(|change| {
                fs::write(&path, [&rules[..body.start], &change, &rules[body.end..]].concat()).unwrap();
                failed(project.path()).is_some_and(|count| count > 0)
            });
            if !caught {
                unproven.push(name);
            }
        }
        fs::write(&path, rules).unwrap();
    }
    assert!(tried >= at_least, "found only {tried} formulas");
    assert!(unproven.is_empty(), "no change to these made the lock fail; add a case or a slip: {unproven:?}");
}

#[test]
fn the_lock_proves_every_srd_formula() {
    let expected = ["npc_blocks.srd.ron", "npc_blocks.srd51.ron", "worked.srd.ron", "worked.srd51.ron"];
    every_formula_is_proven("srd", &expected, 60);
}

#[test]
fn the_lock_proves_every_d20_formula() {
    every_formula_is_proven("d20", &["d20_tables.srd35.ron"], 40);
}
