//! What a run of the command costs. Memory is the peak that GNU `time` reports.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub(crate) const RULEC: &str = env!("CARGO_BIN_EXE_rulec");

pub(crate) struct Cost {
    milliseconds: f64,
    mebibytes: f64,
}

/// The best time of `runs` for each command. They take turns, so that a busy moment does not fall on one alone.
pub(crate) fn measure<const N: usize>(commands: [(&Path, &[&str]); N], runs: usize) -> [Cost; N] {
    let mut costs = commands.map(|(folder, arguments)| {
        let timed = Command::new("time")
            .args(["-f", "%M", RULEC])
            .args(arguments)
            .current_dir(folder)
            .stdout(Stdio::null())
            .output();
        let printed = String::from_utf8(timed.expect("GNU time is needed").stderr).unwrap();
        Cost {
            milliseconds: f64::INFINITY,
            mebibytes: printed.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0,
        }
    });
    for _ in 0..runs {
        for ((folder, arguments), cost) in commands.iter().zip(&mut costs) {
            let start = Instant::now();
            let status =
                Command::new(RULEC).args(*arguments).current_dir(folder).stdout(Stdio::null()).status().unwrap();
            cost.milliseconds = cost.milliseconds.min(start.elapsed().as_secs_f64() * 1000.0);
            assert!(status.success());
        }
    }
    costs
}

pub(crate) fn report(name: &str, [small, large]: [Cost; 2]) {
    let cell = |a: f64, b: f64| format!("{a:.1} to {b:.1} ({:.1}x)", b / a);
    println!(
        "| {name} | {} | {} |",
        cell(small.milliseconds, large.milliseconds),
        cell(small.mebibytes, large.mebibytes)
    );
}
