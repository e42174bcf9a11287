//! How the time and memory of `rulec audit` grow with the blocks. Prints ratios.
//!
//! The blocks are the 330 shipped creatures as Markdown, then the same ten times over.

mod cost;

use std::fs;
use std::process::Command;

use cost::{RULEC, measure, report};

fn main() {
    println!("| From, to | Time, ms | Memory, MiB |\n|---|---|---|");
    let folder = tempfile::tempdir().unwrap();
    for template in ["markdown", "homebrewery"] {
        let export = ["eval", "data/archetypes", "data/monsters", "--template", template];
        let book = Command::new(RULEC).args(export).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap().stdout;
        fs::write(folder.path().join("one.md"), &book).unwrap();
        fs::write(folder.path().join("ten.md"), book.repeat(10)).unwrap();
        let runs = [["audit", "one.md"], ["audit", "ten.md"]];
        report(
            &format!("330 blocks, 3,300 ({template})"),
            measure(runs.each_ref().map(|run| (folder.path(), &run[..])), 5),
        );
    }
}
