//! What every command shares: help, exit statuses, `--set`, `--with` and completions.

use crate::project;
use crate::run::{GUARD, refusal, rulec, stdout};

#[test]
fn every_command_has_help_with_examples() {
    let help = stdout(&mut rulec(&["--help"]));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<&str> =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"table"));
    for name in names.into_iter().filter(|name| !["help", "lsp"].contains(name)) {
        let help = stdout(&mut rulec(&[name, "--help"]));
        assert!(
            help.split_once("Examples:").is_some_and(|(_, examples)| examples.contains(&format!("rulec {name}"))),
            "{name}"
        );
    }
}

#[test]
fn a_wrong_call_is_status_2() {
    for args in [
        &["table"][..],
        &["table", GUARD, "--vary", "level", "--format", "xml"],
        &["roll", "1d6", "--seed", "x"],
        &["odds"],
        &["calc", "--verbose"],
        &["roll", "--quiet", "2d6"],
        &["init"],
        &["completions", "dos"],
        &["eval", "-", "--watch"],
        &["lock", "--set", "level"],
    ] {
        rulec(args).assert().code(2).stdout("");
    }
}

#[test]
fn set_and_with_reach_every_command_that_evaluates() {
    let folder = project(&[
        (
            "rules/hero.rules",
            "sheet Hero  input level: Int in 1..=9  input luck: Int = 0  output hp = 5 * level + luck",
        ),
        ("rules/tough.rules", "extends Hero  override hp = base + 100"),
        ("data/ann.ron", "Hero(level: 1)"),
        ("expected/book.ron", r#"Expected(sheet: "Hero", cases: [(file: "ann.ron", printed: (hp: 110))])"#),
    ]);
    let call = |args: &[&str], set: &str| {
        let mut command = rulec(args);
        command.current_dir(&folder).args(["--with", "tough.rules", "--set", set]);
        command
    };
    for args in [
        &["eval", "ann.ron"][..],
        &["calc", "hp", "ann.ron"],
        &["roll", "hp", "ann.ron"],
        &["odds", "hp", "ann.ron"],
        &["table", "ann.ron", "--vary", "luck=0"],
    ] {
        assert!(stdout(&mut call(args, "level=2")).contains("110"), "{args:?}");
    }
    call(&["lock"], "level=2").assert().success();
    assert!(refusal(&mut call(&["lock"], "level=3")).contains("115"));
    call(&["check"], "level=9").assert().success();
    assert!(refusal(&mut call(&["check"], "level=10")).contains("from 1 to 9"));
}

#[test]
fn a_flag_that_no_file_needs_is_still_checked() {
    let folder = project(&[
        ("rules/hero.rules", "sheet Hero  output hp = 5"),
        ("rules/cart.rules", "sheet Cart  output wheels = 2"),
        ("broken.rules", "extends Cart  override wheels = spokes"),
        ("data/ann.ron", "Hero()"),
        ("expected/book.ron", r#"Expected(sheet: "Hero", cases: [(file: "ann.ron", printed: (hp: 5))])"#),
    ]);
    for (args, code) in [
        (&["check", "ann.ron", "--with", "broken.rules"][..], "unknown_name"),
        (&["check", "--with", "broken.rules"], "unknown_name"),
        (&["lock", "--with", "broken.rules"], "unknown_name"),
        (&["check", "rules", "--sheet", "Wagon"], "unknown_sheet"),
        (&["check", "rules", "--set", "hp=1"], "needs_data"),
    ] {
        assert_eq!(refusal(rulec(args).current_dir(&folder)).matches(code).count(), 1, "{args:?}");
    }
}

#[test]
fn each_file_that_names_an_unknown_sheet_is_reported() {
    let folder = project(&[("a.ron", "Wagon()"), ("b.ron", "Wagon()")]);
    let errors = refusal(rulec(&["check", "."]).current_dir(&folder));
    assert!(errors.contains("a.ron:1:1") && errors.contains("b.ron:1:1"), "{errors}");
}

#[test]
fn every_shell_completes_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = stdout(&mut rulec(&["completions", shell]));
        assert!(["table", "vary", "watch"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn a_built_in_file_is_found_by_a_path_with_backslashes() {
    let folder = project(&[]);
    let name = stdout(rulec(&["calc", "name", r"data\monsters\ape.ron"]).current_dir(folder.path()));
    assert_eq!(name.trim(), "Ape");
}

/// Elsewhere the shell does this.
#[cfg(windows)]
#[test]
fn a_star_in_an_argument_is_expanded() {
    let hero = "sheet Hero  input level: Int";
    let folder = project(&[("rules/a.rules", hero), ("x/a.ron", "Hero(level: 1)"), ("x/b.ron", "Hero(level: 2)")]);
    let printed = stdout(rulec(&["eval", r"x\*.ron", "--format", "json"]).current_dir(folder.path()));
    assert_eq!(printed, "{\"level\":1}\n{\"level\":2}\n");
}
