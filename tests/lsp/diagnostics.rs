//! Errors as one types, in rules and in data, and their quick fixes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::json;

use crate::editor::{Editor, ODO, RULES};

const NONE: [&str; 0] = [];

#[test]
fn an_unsaved_slip_is_shown_and_fixed() {
    let mut editor = Editor::lantern();
    for (path, right, wrong, error) in [
        (RULES, "avg(vigor_dice)", "avg(vigor_dise)", "unknown_name: vigor_dise"),
        (RULES, "kin.die", "kin.dye", "unknown_field: dye"),
        (RULES, "10 * stats", "10 × stats", "pasted_character: ×"),
        ("rules/hardy.rules", "override vigor", "override vigour", "missing_target: vigour"),
        ("rules/hardy.rules", "extends Delver", "extends Delvor", "unknown_sheet: Delvor"),
        ("rules/newts.rules", "hardy.rules", "hardi.rules", "missing_file: hardi.rules"),
        (ODO, "Mole", "Mule", "unknown_case: Mule"),
        (ODO, "rank", "rnak", "unknown_field: rnak"),
        (ODO, "Delver", "Delvor", "unknown_sheet: Delvor"),
        ("data/tables/arms.ron", "\"1d8\"", "1d8", "needs_quotes: 1d8"),
        ("data/tables/newts.ron", "stride", "strid", "unknown_field: strid"),
    ] {
        let saved = editor.text(path);
        editor.open(path);
        assert_eq!(editor.errors(path), NONE);
        editor.replace(path, right, wrong);
        assert_eq!(editor.errors(path), [error]);
        editor.fix(path);
        assert_eq!(editor.text(path), saved);
        assert_eq!(editor.errors(path), NONE);
    }
}

#[test]
fn a_diagnostic_has_its_version_advice_and_other_places() {
    let mut editor = Editor::lantern();
    editor.open(ODO);
    editor.replace(ODO, "rank: 5", "vigor: 5");
    let [error] = &editor.diagnostics(ODO)[..] else { panic!() };
    assert_eq!(editor.published[&editor.uri(ODO)]["version"], 1);
    assert_eq!((&error["severity"], &error["source"]), (&json!(1), &json!("rulec")));
    assert!(error["message"].as_str().unwrap().contains("\nhelp: remove it"), "{error}");
    assert_eq!(editor.places(&json!([error["relatedInformation"][0]["location"]])), ["rules/lantern.rules:36: vigor"]);
}

#[test]
fn a_fix_is_offered_only_on_its_line_and_when_its_kind_is_wanted() {
    let mut editor = Editor::new(&[]);
    editor.open_with("a.rules", "sheet A\nlet level = 1\nlet x = levl\n");
    for (line, only, count) in [(2, "quickfix", 1), (1, "quickfix", 0), (2, "refactor", 0)] {
        let at = json!({"line": line, "character": 0});
        let params = json!({"range": {"start": at, "end": at}, "context": {"diagnostics": [], "only": [only]}});
        assert_eq!(editor.about("codeAction", "a.rules", params).as_array().unwrap().len(), count);
    }
    assert_eq!(editor.fix("a.rules"), "Change `levl` to `level`");
}

#[test]
fn an_edit_updates_open_files_at_once_and_closed_ones_after() {
    let mut editor = Editor::lantern();
    editor.open(RULES);
    editor.open("rules/hardy.rules");
    editor.replace(RULES, "output vigor =", "output health =");
    assert_eq!(editor.errors("rules/hardy.rules"), ["missing_target: vigor"]);
    editor.await_errors("rules/newts.rules", &["missing_target: vigor"]);
    editor.replace(RULES, "output health =", "output vigor =");
    assert_eq!(editor.errors("rules/hardy.rules"), NONE);
    editor.await_errors("rules/newts.rules", &[]);

    editor.open("data/tables/kin.ron");
    editor.replace("data/tables/kin.ron", "Mole", "Vole");
    editor.await_errors(ODO, &["unknown_case: Mole"]);
    editor.close("data/tables/kin.ron");
    editor.await_errors(ODO, &[]);
}

#[test]
fn an_error_that_three_sheets_share_is_shown_once_and_goes_at_once() {
    let mut editor = Editor::lantern();
    editor.open(RULES);
    editor.replace(RULES, "max(1,", "max(nothing,");
    // The closed house rules are checked before the data is.
    editor.save("data/a.ron", "(a: 1)");
    editor.server.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    editor.await_errors("data/a.ron", &["unknown_sheet: ("]);
    assert_eq!(editor.errors(RULES), ["unknown_name: nothing"]);
    editor.replace(RULES, "max(nothing,", "max(1,");
    assert_eq!(editor.errors(RULES), NONE);
}

#[test]
fn a_used_file_is_checked_in_its_sheet() {
    let mut editor = Editor::new(&[
        ("rules/aside.rules", "sheet Aside"),
        ("rules/hero.rules", "sheet Hero\nuse \"body.rules\"\ninput level: Int\noutput twice = 2 * hp"),
        ("rules/body.rules", "use \"deep/blood.rules\""),
        ("rules/deep/blood.rules", "let hp = 8 * level"),
    ]);
    editor.open("rules/deep/blood.rules");
    assert_eq!(editor.errors("rules/deep/blood.rules"), NONE);
    editor.replace("rules/deep/blood.rules", "hp = 8 * level", "life = 8 * levl");
    assert_eq!(editor.errors("rules/deep/blood.rules"), ["unknown_name: levl"]);
    assert_eq!(editor.errors("rules/hero.rules"), ["unknown_name: hp"]);
}

#[test]
fn a_file_in_no_sheet_says_so_and_one_not_yet_saved_can_be_used() {
    let mut editor = Editor::lantern();
    editor.open_with("rules/new.rules", "let x = rank +");
    assert!(matches!(&editor.errors("rules/new.rules")[..], [error] if error.contains("syntax")));
    editor.replace("rules/new.rules", "+", "+ 1");
    assert_eq!(editor.errors("rules/new.rules"), ["unused_file: "]);
    editor.open(RULES);
    editor.replace(RULES, "enum Stat", "use \"new.rules\"\nenum Stat");
    assert_eq!([editor.errors("rules/new.rules"), editor.errors(RULES)], [NONE, NONE]);
}

#[test]
fn data_is_evaluated_and_a_failure_is_shown_in_both_files() {
    let mut editor = Editor::lantern();
    editor.open(ODO);
    editor.replace(ODO, "pack: 100", "pack: 161");
    assert!(editor.diagnostics(ODO)[0]["message"].as_str().unwrap().starts_with("Odo cannot lift a pack of 161"));
    editor.replace(ODO, "pack: 161", "pack: 160");
    assert_eq!(editor.errors(ODO), NONE);
    editor.open(RULES);
    editor.replace(RULES, "output edges", "output odd = 1 / (rank - 5)\noutput edges");
    assert_eq!(editor.errors(RULES), ["division_by_zero: 1 / (rank - 5)"]);
    assert_eq!(editor.errors(ODO), ["division_by_zero: 5"]);
}

#[test]
fn the_built_in_rules_serve_loose_files_and_buffers_without_a_file() {
    let mut editor = Editor::new(&[]);
    editor.open_with("guard.ron", &include_str!("../../data/archetypes/guard.ron").replace("Spear", "Speer"));
    editor.open_with("untitled:Untitled-1", "extends Creature\noverride hp = base + levl");
    assert_eq!(editor.errors("guard.ron"), ["unknown_case: Speer"]);
    assert_eq!(editor.errors("untitled:Untitled-1"), ["unknown_name: levl"]);
    editor.close("untitled:Untitled-1");
    assert_eq!(editor.errors("untitled:Untitled-1"), NONE);
}

#[test]
fn another_programs_ron_is_left_alone_outside_data() {
    let mut editor = Editor::lantern();
    for text in ["Scene(lights: 3)", "(width: 640)", "[1, 2", "{Rope: (cost: 1)}"] {
        editor.open_with("assets/scene.ron", text);
        editor.open_with("data/scene.ron", text);
        assert_eq!((editor.errors("assets/scene.ron").len(), editor.errors("data/scene.ron").len()), (0, 1), "{text}");
    }
}

#[test]
fn the_setting_with_switches_house_rules_on() {
    let mut editor = Editor::lantern();
    editor.open_with(ODO, &editor.text(ODO).replace("Mole", "Newt"));
    assert_eq!(editor.errors(ODO), ["unknown_case: Newt"]);
    editor.server.notify("workspace/didChangeConfiguration", json!({"settings": {"rulec": {"with": ["newts.rules"]}}}));
    assert_eq!(editor.errors(ODO), NONE);
}

#[test]
fn a_comment_that_looks_like_a_division_is_a_warning() {
    let mut editor = Editor::new(&[]);
    editor.open_with("a.rules", "sheet A\ninput n: Int\nlet half = n // 2");
    assert_eq!(editor.errors("a.rules"), ["division_comment: // 2"]);
    assert_eq!(editor.diagnostics("a.rules")[0]["severity"], 2);
}

#[test]
fn a_deleted_files_errors_go() {
    let mut editor = Editor::new(&[("rules/a.rules", "sheet A\nlet x = y")]);
    editor.await_errors("rules/a.rules", &["unknown_name: y"]);
    fs::remove_file(editor.root.join("rules/a.rules")).unwrap();
    editor.server.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    while !editor.diagnostics("rules/a.rules").is_empty() {
        editor.listen();
    }
}

#[test]
fn a_buffer_past_the_limit_is_refused() {
    let mut editor = Editor::new(&[]);
    editor.open_with("big.rules", &" ".repeat((8 << 20) + 1));
    assert_eq!(editor.diagnostics("big.rules")[0]["code"], "limit");
}

/// The snapshots in `tests/rejected` are what the command line prints.
#[test]
fn every_rejected_file_gets_the_command_lines_errors() {
    let (rules, data, table) = ("rules/hero.rules", "data/hero.ron", "data/tables/arms.ron");
    let of_rules = ["syntax", "habits", "pasted", "names", "types", "matches", "evaluation"].map(|kind| (kind, rules));
    let mut compared = 0;
    for (kind, place) in of_rules.into_iter().chain([("data", data), ("tables", table)]) {
        let mut editor = Editor::lantern();
        editor.open(ODO);
        let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rejected").join(kind).read_dir().unwrap();
        for file in
            files.map(|entry| entry.unwrap().path()).filter(|file| file.extension() == Path::new(place).extension())
        {
            // A buffer is always text.
            let Ok(text) = fs::read_to_string(&file) else { continue };
            editor.open_with(place, &text);
            if kind == "evaluation" {
                editor.open_with(data, &fs::read_to_string(file.with_extension("ron")).unwrap());
            }
            let printed = fs::read_to_string(file.with_extension("snap")).unwrap();
            let expected: BTreeSet<&str> = printed.lines().filter_map(|line| line.strip_prefix("rulec::")).collect();
            let all = [rules, data, table, RULES, ODO].map(|path| editor.diagnostics(path)).concat();
            let found = all.iter().filter(|error| error["severity"] == 1).map(|error| error["code"].as_str().unwrap());
            assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{}", file.display());
            compared += 1;
        }
    }
    assert!(compared > 100);
}

#[test]
fn tests_are_run_and_warnings_are_shown() {
    let mut editor = Editor::lantern();
    let added = "\ntest \"even\" = edge(10) == 1\nwarn rank < 5 else \"a veteran\"\n";
    editor.open_with(RULES, &(editor.text(RULES) + added));
    editor.open(ODO);
    assert_eq!(editor.errors(RULES), ["failed_test: edge(10)"]);
    let [warning] = &editor.diagnostics(ODO)[..] else { panic!("{:?}", editor.diagnostics(ODO)) };
    assert_eq!((&warning["severity"], &warning["code"]), (&json!(2), &json!("warning")));
}

#[test]
fn a_failing_test_is_shown_at_its_line_in_whichever_file_has_it() {
    let mut editor = Editor::new(&[
        ("rules/a.rules", "sheet A\nuse \"part.rules\"\nfn share(n: Int) = 6 / n\ntest \"own\" = share(2) == 2"),
        ("rules/part.rules", "\ntest \"wrong\" = share(3) == 1\ntest \"stops\" = share(0) == 1"),
        ("rules/house.rules", "extends A\noverride share(n) = 1\n\ntest \"house\" = share(1) == 6"),
    ]);
    // The test that stops is also shown at the division.
    for (path, lines) in [("rules/part.rules", &[1, 2][..]), ("rules/house.rules", &[3]), ("rules/a.rules", &[2, 3])] {
        editor.open(path);
        let found = editor.diagnostics(path);
        let found: Vec<u64> = found.iter().map(|error| error["range"]["start"]["line"].as_u64().unwrap()).collect();
        assert_eq!(found, lines, "{path}");
    }
    let message = editor.diagnostics("rules/a.rules")[1]["message"].take();
    assert!(message.as_str().unwrap().starts_with("the test \"own\" fails\n`share(2)` is 3\nhelp: "), "{message}");
}

#[test]
fn a_house_rule_in_a_folder_gives_its_table_a_meaning() {
    let mut editor = Editor::lantern();
    editor.save("rules/variants/bats.rules", "extends Delver\nextend Kin from \"bats.ron\"");
    editor.open_with("data/bats.ron", "{ Bat: (stride: 5, dye: 4) }");
    assert_eq!(editor.errors("data/bats.ron"), ["unknown_field: dye"]);
}
