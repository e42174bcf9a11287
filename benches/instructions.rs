//! Today's instructions and times beside the first release's, on that release's data. Needs valgrind. Prints ratios.
//!
//! `BLOCKS=book.md` names the Markdown to audit. Without it, that is the first release's export of its bestiary.

#[path = "first_release/creatures.rs"]
mod creatures;
mod first_release;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// A program and the folder to run it in.
#[derive(Clone, Copy)]
struct Release<'a> {
    program: &'a Path,
    folder: &'a Path,
}

/// What is measured is `whole` less `setup`, for each of `units`.
struct Work<'a> {
    whole: &'a [&'a str],
    setup: Option<&'a [&'a str]>,
    units: f64,
}

impl Release<'_> {
    fn instructions(self, arguments: &[&str]) -> f64 {
        let counts = Path::new(env!("CARGO_TARGET_TMPDIR")).join("callgrind.out");
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--tool=callgrind", &format!("--callgrind-out-file={}", counts.display())]).arg(self.program);
        self.run(valgrind.args(arguments));
        let counts = std::fs::read_to_string(counts).unwrap();
        counts.lines().find_map(|line| line.strip_prefix("summary: ")).unwrap().parse().unwrap()
    }

    fn seconds(self, arguments: &[&str]) -> f64 {
        let start = Instant::now();
        self.run(Command::new(self.program).args(arguments));
        start.elapsed().as_secs_f64()
    }

    fn run(self, command: &mut Command) {
        let run = command.current_dir(self.folder).stdout(Stdio::null()).output().expect("valgrind is needed");
        let told = String::from_utf8_lossy(&run.stderr);
        assert!(run.status.success() || told.contains("rulec::finding"), "{told}");
    }
}

fn compare(name: &str, releases: [Release<'_>; 2], Work { whole, setup, units }: Work<'_>) {
    let [then, now] = releases
        .map(|release| (release.instructions(whole) - setup.map_or(0.0, |setup| release.instructions(setup))) / units);
    // They take turns, so that a busy moment does not fall on one alone.
    let mut best = [[f64::INFINITY; 2]; 2];
    for _ in 0..15 {
        for (release, [whole_time, setup_time]) in releases.iter().zip(&mut best) {
            *whole_time = whole_time.min(release.seconds(whole));
            *setup_time = setup_time.min(setup.map_or(0.0, |setup| release.seconds(setup)));
        }
    }
    let [time_then, time_now] = best.map(|[whole, setup]| whole - setup);
    println!("| {name} | {then:.0} | {now:.0} | {:.2} | {:.2} |", then / now, time_then / time_now);
}

fn main() {
    // This program is also today's build of `creatures`.
    if std::env::args().count() == 4 {
        return creatures::main();
    }
    let (first, today) = (&first_release::folder(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let release = |program, folder| Release { program, folder };
    println!("| Work | Instructions in 0.1 | Now | Times fewer | Times as fast |\n|---|--:|--:|--:|--:|");

    let (then, now) = (&first_release::program("creatures"), &std::env::current_exe().unwrap());
    let data = first.join("data");
    let [whole, setup] = ["10", "0"].map(|rounds| [".", data.to_str().unwrap(), rounds]);
    for (name, rules) in [("A `Creature`, under today's rules", today), ("The same, under the rules of 0.1", first)] {
        let work = Work { whole: &whole, setup: Some(&setup), units: 10.0 * 330.0 };
        compare(name, [release(then, first), release(now, rules)], work);
    }

    // Outside a project, each uses its built-in rules.
    let (then, now) = (&first_release::program("rulec"), Path::new(env!("CARGO_BIN_EXE_rulec")));
    let empty = tempfile::tempdir().unwrap();
    let built_in = [release(then, empty.path()), release(now, empty.path())];
    std::fs::copy(data.join("monsters/adult_red_dragon.ron"), empty.path().join("dragon.ron")).unwrap();
    let shown = "ac,hp,pb,initiative,passive_perception,attacks[0].to_hit,attacks[0].average,equipment[0]";
    let table = ["table", "dragon.ron", "--format", "csv", "--show", shown, "--vary", "level=1..=100", "--vary"];
    let [whole, setup] =
        ["abilities.Con=1..=30", "abilities.Con=1..=10"].map(|scores| [&table[..], &[scores]].concat());
    compare("A row of `table`", built_in, Work { whole: &whole, setup: Some(&setup), units: 2000.0 });

    let work = Work { whole: &["eval", "data/monsters", "--format", "json"], setup: None, units: 1.0 };
    compare(
        "`eval data/monsters --format json`, in the project of 0.1",
        [release(then, first), release(now, first)],
        work,
    );

    let blocks = std::env::var_os("BLOCKS").map(PathBuf::from).unwrap_or_else(|| {
        let export = ["eval", "data/archetypes", "data/monsters", "--template", "markdown", "-o", "book.md"];
        built_in[0].run(Command::new(then).args(export));
        "book.md".into()
    });
    compare("`audit`", built_in, Work { whole: &["audit", blocks.to_str().unwrap()], setup: None, units: 1.0 });
}
