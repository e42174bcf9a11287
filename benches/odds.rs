//! Hard dice questions, beside icepool in the same run. `.ci/odds` installs icepool.
//!
//! rulec's time is from a formula's text to its odds' exact mean, and icepool's is for the odds alone. The means must agree.

use std::process::{Command, Stdio};
use std::time::Instant;

use rulec::Project;

const RUNS: usize = 5;

/// In the order of `tests/icepool/timing.py`.
const QUESTIONS: [&str; 5] = [
    "100d10kh50",
    "60d20kl30",
    "repeat(20, explode(1d10, 9))",
    "keep_highest(10, explode(1d10, 9), 5)",
    "repeat(40, odds(if r == 20 then 8d6 + 5 else if r >= 8 then 4d6 + 5 else 0 for r in 1d20))",
];

/// The seconds, and the mean.
fn ours(question: &str) -> (f64, String) {
    let start = Instant::now();
    let rules = format!("sheet Question output mean = \"{{avg({question})}}\"");
    let sheet = Project::from_sources([("rules/question.rules", rules)]).sheet("Question").unwrap();
    let mut evaluator = sheet.evaluator(["mean"]).unwrap();
    let mean = evaluator.output::<String>("mean").unwrap();
    let mean = evaluator.evaluate(&sheet.instance_from_ron("Question()").unwrap()).unwrap().get(&mean).unwrap();
    (start.elapsed().as_secs_f64(), mean)
}

fn theirs(question: usize) -> (f64, String) {
    let python = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("../odds-venv/bin/python");
    let run = Command::new(python).args(["-B", "tests/icepool/timing.py", &question.to_string()]).output();
    let printed = String::from_utf8(run.expect("run .ci/odds first").stdout).unwrap();
    let (seconds, mean) = printed.trim().split_once(' ').unwrap();
    (seconds.parse().unwrap(), mean.to_owned())
}

/// The peak memory of `rulec odds`, as GNU `time` reports it.
fn mebibytes(question: &str) -> f64 {
    let arguments = ["-f", "%M", env!("CARGO_BIN_EXE_rulec"), "odds", question];
    let run = Command::new("time").args(arguments).stdout(Stdio::null()).output().expect("GNU time is needed");
    String::from_utf8(run.stderr).unwrap().trim().parse::<f64>().unwrap() / 1024.0
}

fn main() {
    println!("| Question | rulec, ms | icepool, ms | Ratio | rulec, MiB |\n|---|--:|--:|--:|--:|");
    let mut product = 1.0;
    for (position, question) in QUESTIONS.into_iter().enumerate() {
        let (mut our_best, mut their_best) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..RUNS {
            let (ours, theirs) = (ours(question), theirs(position));
            assert_eq!(ours.1, theirs.1, "the means of {question}");
            (our_best, their_best) = (our_best.min(ours.0), their_best.min(theirs.0));
        }
        let (ratio, memory) = (their_best / our_best, mebibytes(question));
        println!("| `{question}` | {:.1} | {:.0} | {ratio:.0} | {memory:.0} |", our_best * 1000.0, their_best * 1000.0);
        product *= ratio;
    }
    println!("\nThe geometric mean of the ratios is {:.0}.", product.powf(1.0 / QUESTIONS.len() as f64));
}
