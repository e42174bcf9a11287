//! How the time and memory of `rulec audit` grow with the blocks, and its time beside the first release's. Prints ratios.

mod cost;
mod first_release;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use cost::{RULEC, measure, report};

const DAMAGE: &str = "Hit:* ";
/// What stands before each kind of figure that is spoilt.
const LABELS: [&str; 4] = ["**HP** ", "assive Perception ", "Attack Roll:* +", DAMAGE];

/// The 330 creatures of SRD 5.2.1.
fn book(rulec: &Path, template: &str, folder: &Path) -> String {
    let export = ["eval", "data/archetypes", "data/monsters", "--template", template];
    String::from_utf8(Command::new(rulec).args(export).current_dir(folder).output().unwrap().stdout).unwrap()
}

fn growth(folder: &Path) {
    println!("| From, to | Time, ms | Memory, MiB |\n|---|---|---|");
    for template in ["markdown", "homebrewery"] {
        let book = book(Path::new(RULEC), template, folder);
        fs::write(folder.join("one.md"), &book).unwrap();
        fs::write(folder.join("ten.md"), book.repeat(10)).unwrap();
        let runs = [["audit", "one.md"], ["audit", "ten.md"]];
        report(&format!("330 blocks, 3,300 ({template})"), measure(runs.each_ref().map(|run| (folder, &run[..])), 5));
    }
}

/// Makes one figure wrong by putting a digit before it. Blocks take turns among the kinds of figure, since some cost more to explain.
fn spoil(block: &str, turn: usize) -> String {
    let start_of_figure = |label: &str| {
        let start = block.find(label)? + label.len();
        let (_, after) = block[start..].split_once(' ')?;
        // Damage without dice is the author's choice, so no figure for it is wrong.
        (label != DAMAGE || after.starts_with('(')).then_some(start)
    };
    let start = LABELS.into_iter().cycle().skip(turn % LABELS.len()).find_map(start_of_figure).unwrap();
    format!("\n## {}3{}", &block[..start], &block[start..])
}

/// The blocks are the first release's own, so that both read them whole.
fn findings(folder: &Path) {
    const BLOCKS: usize = 10_000;
    let first = first_release::program("rulec");
    let book = book(&first, "markdown", folder);
    let blocks = book.split("\n## ").skip(1).cycle().take(BLOCKS);
    fs::write(folder.join("wrong.md"), String::from_iter(blocks.zip(0..).map(|(block, turn)| spoil(block, turn))))
        .unwrap();

    let seconds = |rulec: &Path| {
        let start = Instant::now();
        let run = Command::new(rulec).args(["audit", "wrong.md"]).current_dir(folder).stderr(Stdio::null()).output();
        let counts = String::from_utf8(run.unwrap().stdout).unwrap().replace(',', "");
        assert!(counts.starts_with(&format!("{BLOCKS} blocks read")), "{counts}");
        assert!(counts.trim_end().ends_with(&format!(" {BLOCKS} findings")), "{counts}");
        start.elapsed().as_secs_f64()
    };
    let (mut then, mut now) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..3 {
        then = then.min(seconds(&first));
        now = now.min(seconds(Path::new(RULEC)));
    }
    println!("\n10,000 blocks with a finding each: {now:.1} s, and {then:.1} s in 0.1 ({:.1}x)", then / now);
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    growth(folder.path());
    findings(folder.path());
}
