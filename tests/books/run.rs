//! Runs the binary on the repository's own project. Arguments are slices, so no shell is involved.

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

pub(crate) const GUARD: &str = "data/archetypes/guard.ron";
pub(crate) const BESTIARY: [&str; 4] =
    ["data/archetypes", "data/monsters", "data/srd51/archetypes", "data/srd51/monsters"];

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn rulec(args: &[&str]) -> Command {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("rulec");
    command.current_dir(root()).env("NO_COLOR", "1").args(args);
    command
}

/// The standard output of a run that succeeds.
pub(crate) fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// The diagnostics of a run that is refused, with line wrapping undone.
pub(crate) fn refusal(command: &mut Command) -> String {
    let stderr = String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap();
    stderr.split_whitespace().filter(|word| *word != "│").collect::<Vec<_>>().join(" ")
}

pub(crate) fn with_sets(args: &[&str], sets: &[&str]) -> Command {
    let mut command = rulec(args);
    for set in sets {
        command.args(["--set", set]);
    }
    command
}

/// One result for each data file that `args` names.
pub(crate) fn eval_all(args: &[&str], sets: &[&str]) -> Vec<Value> {
    let lines = stdout(with_sets(&["eval", "--format", "json"], sets).args(args));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub(crate) fn eval(args: &[&str], sets: &[&str]) -> Value {
    eval_all(args, sets).remove(0)
}

pub(crate) fn calc(expression: &str, args: &[&str]) -> String {
    stdout(rulec(&["calc", expression]).args(args)).trim_end().to_owned()
}
