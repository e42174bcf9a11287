//! `eval`, `check` and `calc`: their formats, their arguments and their statuses.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::folder::{Folder, GUARD, Run};

const IDA: &str = r#"Delver(name: "Ida", kin: Moth, stats: {Might: 10, Grace: 10, Wits: 10})"#;

#[test]
fn the_guard_has_its_results_under_their_fixed_names() {
    let guard = Folder::empty().with("mine.ron", GUARD).run("eval mine.ron --format json").json();
    let fixed = json!({
        "/name": "Guard", "/size": "Medium", "/cr": "1/8", "/xp": 25, "/pb": 2, "/ac": 16, "/hp": 11,
        "/hit_dice": "2d8 + 2", "/speed": 30, "/initiative": 1, "/passive_perception": 12,
        "/modifiers": {"Str": 1, "Dex": 1, "Con": 1, "Int": 0, "Wis": 0, "Cha": 0},
        "/save_bonuses": {"Str": 1, "Dex": 1, "Con": 1, "Int": 0, "Wis": 0, "Cha": 0},
        "/skill_bonuses/Perception": 2, "/skill_bonuses/Stealth": 1, "/skill_bonuses/SleightOfHand": 1,
        "/attacks/0/name": "Spear", "/attacks/0/to_hit": 3, "/attacks/0/damage": "1d6 + 1", "/attacks/0/average": 4,
    });
    for (path, value) in fixed.as_object().unwrap() {
        assert_eq!(guard.pointer(path), Some(value), "{path}");
    }
    assert_eq!(guard["skill_bonuses"].as_object().unwrap().len(), 18);
}

#[test]
fn each_type_has_its_form_in_each_format() {
    let rules = r#"sheet Hero  enum Dex { Max2 }  enum Armor { Base(Int, Dex) }  record Arm { dice: Dice }
        output int = -2  output whole = 4 / 2  output part = 1 / 8  output real = sqrt(6.25)  output truth = true
        output text = "a \"b\""  output case = Max2  output payload = Base(13, Max2)  output absent: Int? = none
        output set: Set<Int> = [2, 1]  output map = { 1 / 2: Arm { dice: 2d6 - 1 } }"#;
    let project = Folder::empty().with("rules/hero.rules", rules).with("hero.ron", "Hero()");
    let expected = json!({
        "int": -2, "whole": "2", "part": "1/8", "real": 2.5, "truth": true, "text": "a \"b\"", "case": "Max2",
        "payload": {"Base": [13, "Max2"]}, "absent": null, "set": [1, 2], "map": {"1/2": {"dice": "2d6 - 1"}},
    });
    assert_eq!(project.run("eval hero.ron --format json").json(), expected);

    let ron = project.run("eval hero.ron --format ron");
    assert!(ron.text().starts_with("Hero(") && ron::from_str::<ron::Value>(ron.text()).is_ok(), "{ron:?}");
    for field in [r#"part: "1/8","#, "payload: Base(13, Max2),", "absent: None,", r#"text: "a \"b\"","#] {
        assert!(ron.stdout.contains(field), "{ron:?}");
    }
    assert_eq!(project.run("eval hero.ron --only part,payload").text(), "part     1/8\npayload  Base(13, Max2)");
}

#[test]
fn json_of_the_inputs_reads_back_as_data() {
    let project = Folder::lantern();
    let inputs = project.run("eval odo.ron --only name,kin,stats,guard,pack --set guard=Nimble(9,Might) --format json");
    assert_eq!(project.with("odo.json", inputs.text()).run("calc defence odo.json --sheet Delver").text(), "11");
}

#[test]
fn a_folder_gives_its_data_in_order_and_passes_over_the_rest() {
    let project =
        Folder::lantern().with("data/more/ida.ron", IDA).with("data/notes.txt", "?").with("data/.odo.ron", "?");
    let run = project.run("eval data --only name --format json");
    assert_eq!(run.text(), "{\"name\":\"Ida\"}\n{\"name\":\"Odo\"}");
    project.run("eval data/tables").fails(&["missing_file"], &["no data file"]);
}

#[test]
fn a_bad_file_hides_neither_the_good_ones_nor_the_other_bad_ones() {
    let project = Folder::lantern().with("data/a.ron", IDA.replace("Moth", "Mth")).with("data/z.ron", "Delver(");
    let run = project.run("eval data lost.ron --only vigor --format json");
    run.fails(&["missing_file", "unknown_case", "data_syntax"], &["3 errors"]);
    assert_eq!(run.stdout, "{\"vigor\":37}\n");
}

#[test]
fn a_dash_is_standard_input() {
    let project = Folder::lantern();
    let piped = |line: &str, text: &str| Run::of(project.command().args(line.split(' ')).write_stdin(text));
    assert_eq!(piped("eval - --only vigor --format json", IDA).text(), r#"{"vigor":3}"#);
    assert_eq!(piped("calc stride -", IDA).text(), "35");
    assert!(piped("check -", IDA).text().starts_with("no errors"));
    piped("check -", "{}").fails(&["unknown_sheet"], &["<stdin>:1:1"]);
}

#[test]
fn set_takes_each_form_of_path_and_value() {
    let project = Folder::lantern();
    for (setting, formula, value) in [
        ("rank=9", "vigor_dice", "9d10 + 18"),
        ("kin=Moth", "kin.die", "6"),
        ("kin=moth", "kin.die", "6"),
        ("stats.Grace=16", "defence", "10"),
        ("stats[grace]=16", "defence", "10"),
        ("stats={Might: 10, Grace: 1, Wits: 1}", "defence", "5"),
        ("guard=Fixed(12)", "defence", "12"),
        ("guard=Some(Fixed(-2))", "defence", "-2"),
        ("guard=None", "given(guard)", "true"),
        ("arms=[]", "best_average", "0"),
        ("arms[0]=Sling", "best_average", "5"),
        ("pack=1/8", "pack", "1/8"),
        ("pack=\"1/8\"", "pack", "1/8"),
        ("pack=0.125", "pack", "1/8"),
        ("name=Odo, the Bold = 1", "name", "Odo, the Bold = 1"),
        ("name=\"Odo II\"", "name", "Odo II"),
        ("name=7", "name", "7"),
    ] {
        assert_eq!(project.run_with(&["calc", formula, "odo.ron", "--set", setting]).text(), value, "{setting}");
    }
    assert_eq!(project.run("calc rank odo.ron --set rank=2 --set rank=3").text(), "3");
}

#[test]
fn a_default_is_worked_out_afresh_after_set() {
    let rules = "sheet Hero  input rank: Int  input allies: Int = rank - 1";
    let project = Folder::empty()
        .with("rules/hero.rules", rules)
        .with("a.ron", "Hero(rank: 2)")
        .with("b.ron", "Hero(rank: 2, allies: 1)");
    let run = project.run("eval a.ron b.ron --set rank=9 --only allies --format json");
    assert_eq!(run.text(), "{\"allies\":8}\n{\"allies\":1}");
}

#[test]
fn a_bad_setting_is_shown_with_its_cause() {
    let project = Folder::lantern();
    for (setting, code, words) in [
        ("rnak=3", "unknown_field", "did you mean `rank`?"),
        ("vigor=3", "derived_field", "`vigor` is derived"),
        ("rank=21", "out_of_domain", "from 1 to 20"),
        ("rank=high", "type_mismatch", "a whole number"),
        ("rank=", "data_syntax", "a value is missing"),
        ("rank=1-20", "data_syntax", "not one value"),
        ("arms=Pick,Sling", "data_syntax", "`[a, b]`"),
        ("arms=[Pick", "data_syntax", "never closed"),
        ("arms[2]=Pick", "bad_path", "nothing at `arms[2]`"),
        ("stats.Luck=1", "unknown_case", "no case `Luck`"),
        ("pack=999", "requirement", "cannot lift a pack of 999"),
    ] {
        project.run_with(&["eval", "odo.ron", "--set", setting]).fails(&[code], &[setting, words]);
    }
    project.run("eval odo.ron --set rank=0 --set kin=Elf").fails(&["out_of_domain", "unknown_case"], &[]);
}

#[test]
fn only_gives_the_values_named_in_their_order() {
    let project = Folder::lantern();
    let run = project.run("eval odo.ron --only vigor,rank --only training --format json");
    assert_eq!(run.text(), r#"{"vigor":37,"rank":5,"training":2}"#);
    project.run("eval odo.ron --only vigour").fails(&["unknown_name"], &["did you mean `vigor`?"]);
}

#[test]
fn output_goes_to_the_file_named() {
    let project = Folder::lantern();
    assert_eq!(project.run("eval odo.ron --only vigor --format json -o out.json").text(), "");
    assert_eq!(project.read("out.json"), "{\"vigor\":37}\n");
    project.run("eval odo.ron -o lost/out.json").fails(&["unwritable_file"], &["no such folder"]);
}

#[test]
fn calc_prints_a_bare_value_with_or_without_data() {
    let project = Folder::lantern();
    for (line, value) in [
        ("calc 7/2", "7/2"),
        ("calc -1d4", "-1d4"),
        ("calc \"text\"", "text"),
        ("calc vigor/2 odo.ron", "37/2"),
        ("calc edge(7) --sheet Delver", "-1"),
        ("calc training --sheet Delver --set rank=11", "3"),
    ] {
        assert_eq!(project.run(line).text(), value);
    }
    project.run("calc vigor").fails(&["unknown_name"], &["--sheet"]);
    project.run("calc vigor --sheet Delver").fails(&["needs_data"], &["`kin` and `stats`"]);
    project.run("calc 1+").fails(&["syntax"], &["<expression>:1:2"]);
    project.run_with(&["calc", ""]).fails(&["syntax"], &["no formula"]);
}

#[test]
fn check_reports_rules_tables_and_data_in_one_run() {
    let project = Folder::lantern()
        .with("rules/hero.rules", "sheet Hero  output a = b  output c: Int = 0.5")
        .with("data/ida.ron", IDA.replace("Grace: 10,", ""))
        .edit("data/tables/newts.ron", "die: 4", "die: four");
    project.run("check").fails(&["unknown_name", "type_mismatch", "type_mismatch", "missing_key"], &["4 errors"]);
    assert!(project.run("check odo.ron rules/lantern.rules").text().starts_with("no errors"));
}

#[test]
fn an_error_in_the_rules_is_told_once_for_many_files() {
    let project = Folder::lantern().with("data/ida.ron", IDA).edit("rules/lantern.rules", "kin.die", "kin.dye");
    project.run("check").fails(&["unknown_field"], &[]);
    project.run("eval data").fails(&["unknown_field"], &[]);
}

#[test]
fn a_table_is_checked_by_the_sheets_that_read_it() {
    let project = Folder::lantern();
    assert!(project.run("check data/tables/kin.ron").text().starts_with("no errors"));
    let project = project.edit("data/tables/kin.ron", "die: 6", "dye: 6").with("loose.ron", "{}");
    for line in ["check data/tables/kin.ron", "check data/tables", "check kin.ron"] {
        project.run(line).fails(&["unknown_field"], &["did you mean `die`?"]);
    }
    project.run("check loose.ron").fails(&["unknown_sheet"], &[]);
}

#[test]
fn check_notes_a_comment_that_looks_like_division() {
    let rules = "sheet Hero\ninput score: Int // 3 to 18\noutput edge = (score - 10) // 2\nlet reach = 5 // 10";
    let run = Folder::empty().with("rules/hero.rules", rules).run("check");
    assert!(run.text().starts_with("no errors"));
    assert!(run.stderr.lines().count() == 1 && run.stderr.contains("hero.rules:3: `// 2` is a comment"), "{run:?}");
}

#[test]
fn a_file_of_another_kind_is_named_for_what_it_is() {
    let project = Folder::lantern().with("book.ron", r#"Expected(sheet: "Delver", cases: [])"#);
    project.run("eval rules/hardy.rules").fails(&["data_syntax"], &["rules, not data", "--with"]);
    project.run("eval book.ron").fails(&["unknown_sheet"], &["rulec lock"]);
}

#[test]
fn a_wrong_call_is_status_2_and_the_version_is_0() {
    let project = Folder::lantern();
    for line in ["", "evil", "eval", "eval odo.ron --format xml", "eval odo.ron --set rank", "calc", "check --fast"] {
        let run = project.run(line);
        assert!(run.status == 2 && run.stdout.is_empty() && !run.stderr.is_empty(), "{line}: {run:?}");
    }
    assert_eq!(project.run("--version").text(), concat!("rulec ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let rules = "sheet Hero  output long = [n for n in 1..=30000]";
    let project = Folder::empty().with("rules/hero.rules", rules).with("hero.ron", "Hero()");
    let mut child = Command::new(env!("CARGO_BIN_EXE_rulec"))
        .args(["eval", "--format", "json"])
        .args(["hero.ron"; 8])
        .current_dir(project.path(""))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap() > 100_000);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

/// util-linux's `script` lends the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn colour_is_for_terminals_unless_no_color_is_set() {
    let project = Folder::empty().with("mine.ron", GUARD);
    for line in ["eval mine.ron", "calc 1+"] {
        let piped = project.run(line);
        assert!(!(piped.stdout + &piped.stderr).contains('\x1b'));
        for (no_color, is_coloured) in [("", true), ("1", false)] {
            let mut script = Command::new("script");
            script.args(["-qc", &format!("\"$RULEC\" {line}"), "/dev/null"]).current_dir(project.path(""));
            script.envs([("RULEC", env!("CARGO_BIN_EXE_rulec")), ("TERM", "xterm"), ("NO_COLOR", no_color)]);
            let Ok(output) = script.output() else { return eprintln!("skipped: `script` is not installed") };
            let screen = String::from_utf8(output.stdout).unwrap();
            assert!(screen.contains("Guard") || screen.contains("rulec::syntax"), "{screen}");
            assert_eq!(screen.contains("\x1b[31m"), is_coloured, "{screen:?}");
        }
    }
}
