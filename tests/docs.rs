//! Runs the examples of the README and of every page in `docs/`, each page in an empty folder of its own.
//!
//! A block whose info string has `file=PATH` is written to that path. In a `console` block, each `$` line is run by the shell,
//! and must print the lines after it, on either stream; a line `...` stands for any lines.

#![cfg(all(unix, feature = "cli"))]

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn every_example_prints_what_its_page_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages =
        fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    let only = std::env::var("DOCS_PAGE").unwrap_or_default();
    let (mut commands, mut failures) = (0, Vec::new());
    for page in
        pages.filter(|page| page.extension().is_some_and(|end| end == "md") && page.to_string_lossy().contains(&only))
    {
        let folder = tempfile::tempdir().unwrap();
        for (info, body) in blocks(&fs::read_to_string(&page).unwrap()) {
            if let Some(path) = info.split_whitespace().find_map(|word| word.strip_prefix("file=")) {
                fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
                fs::write(folder.path().join(path), body).unwrap();
            } else if info == "console" {
                for example in format!("\n{body}").split("\n$ ").skip(1) {
                    commands += 1;
                    failures.extend(
                        run(example, folder.path()).err().map(|failure| format!("{}\n{failure}", page.display())),
                    );
                }
            }
        }
    }
    assert!(commands > 0, "no example was found");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The info string and the body of each fenced block.
fn blocks(page: &str) -> Vec<(String, String)> {
    let (mut lines, mut blocks) = (page.lines(), Vec::new());
    while let Some(opening) = lines.find(|line| line.starts_with("```")) {
        let info = opening.trim_start_matches('`');
        let fence = &opening[..opening.len() - info.len()];
        blocks.push((
            info.to_owned(),
            lines.by_ref().take_while(|line| *line != fence).map(|line| format!("{line}\n")).collect(),
        ));
    }
    blocks
}

fn run(example: &str, folder: &Path) -> Result<(), String> {
    let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
    let binaries = Path::new(env!("CARGO_BIN_EXE_rulec")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {command}")])
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let [wanted, got] = [expected, &printed].map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    if matches(&wanted, &got) {
        Ok(())
    } else {
        Err(format!("$ {command}\n--- the page says\n{expected}\n--- it prints\n{printed}"))
    }
}

fn matches(wanted: &[&str], got: &[&str]) -> bool {
    match wanted.split_first() {
        None => got.is_empty(),
        Some((&"...", rest)) => (0..=got.len()).any(|skipped| matches(rest, &got[skipped..])),
        Some((line, rest)) => got.first() == Some(line) && matches(rest, &got[1..]),
    }
}
