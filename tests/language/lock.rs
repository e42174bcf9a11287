//! What the lock counts, and each way in which it fails.

use serde_json::{Value, json};

use crate::folder::Folder;

fn lantern_with(cases: &str) -> Folder {
    Folder::lantern().with("expected/book.ron", format!(r#"Expected(sheet: "Delver", cases: [{cases}])"#))
}

fn counts(project: &Folder, line: &str) -> (i32, Value) {
    let run = project.run(&format!("{line} --format json"));
    (run.status, serde_json::from_str(&run.stdout).unwrap())
}

#[test]
fn values_are_counted_one_by_one() {
    let project = lantern_with(
        r#"(file: "odo.ron", printed: (vigor: 37, burden: 0.625, edges: {Might: 2, Wits: 0}, strikes: [(average: 6), (average: 5)])),
        (file: "odo.ron", set: {"guard": Fixed(12), "stats.Might": 19}, printed: (defence: 12, vigor_dice: "5d10 + 15")),
        (file: "odo.ron", printed: (stride: Erratum(printed: 15, derived: 20, reason: "17.5 rounds up"))),
        (function: "edge", rows: [([16], 2), ([9], -1)])"#,
    );
    assert_eq!(counts(&project, "lock"), (0, json!({"checked": 11, "errata": 1, "failed": 0})));
}

#[test]
fn each_kind_of_failure_counts_and_hides_no_other_value() {
    for (printed, code) in [
        ("vigor: 38", "mismatch"),
        (r#"vigor_dice: "5d10 + 11""#, "mismatch"),
        ("guard: Fixed(1)", "mismatch"),
        ("strikes: [(average: 6)]", "mismatch"),
        ("strikes: []", "mismatch"),
        ("trained: []", "mismatch"),
        ("luck: 1", "unanswered"),
        ("training: 2", "unanswered"),
        (r#"vigor: "many""#, "type_mismatch"),
        (r#"vigor: Erratum(printed: 37, derived: 36, reason: "?")"#, "stale_erratum"),
        (r#"vigor: Erratum(printed: 38, derived: 36, reason: "?")"#, "mismatch"),
        (r#"vigor: Erratum(printed: 38, derived: 37, reason: " ")"#, "bad_expected"),
    ] {
        let project = lantern_with(&format!(r#"(file: "odo.ron", printed: ({printed}, defence: 7))"#));
        project.run("lock").fails(&[code], &["expected/book.ron:1:"]);
        assert_eq!(counts(&project, "lock"), (1, json!({"checked": 2, "errata": 0, "failed": 1})), "{printed}");
    }
}

#[test]
fn parts_may_be_left_out_however_a_map_or_a_record_is_written() {
    let project =
        lantern_with(r#"(file: "odo.ron", printed: (edges: (might: 2), strikes: [{"average": 6}, {"average": 5}]))"#);
    assert_eq!(counts(&project, "lock"), (0, json!({"checked": 3, "errata": 0, "failed": 0})));
}

#[test]
fn values_that_cannot_be_derived_have_failed() {
    let project = lantern_with(r#"(file: "odo.ron", set: {"pack": 999}, printed: (vigor: 37, defence: 7))"#);
    assert_eq!(counts(&project, "lock"), (1, json!({"checked": 2, "errata": 0, "failed": 2})));
}

#[test]
fn a_lock_on_nothing_fails() {
    Folder::lantern().run("lock").fails(&["nothing_locked"], &[]);
}

#[test]
fn a_file_named_is_locked_alone() {
    let project = lantern_with(r#"(function: "edge", rows: [([16], 2)])"#)
        .with("expected/wrong.ron", r#"Expected(sheet: "Delver", cases: [(function: "edge", rows: [([16], 3)])])"#);
    assert_eq!(counts(&project, "lock book.ron"), (0, json!({"checked": 1, "errata": 0, "failed": 0})));
    assert_eq!(counts(&project, "lock"), (1, json!({"checked": 2, "errata": 0, "failed": 1})));
}

#[test]
fn an_edited_formula_counts_at_once_and_breaks_the_lock() {
    let book =
        r#"Expected(sheet: "Creature", cases: [(file: "archetypes/guard.ron", printed: (modifiers: {Str: 1}))])"#;
    let project = Folder::empty().with_copy("rules", "rules").with_copy("data", "data").with("expected/book.ron", book);
    project.run("lock").text();
    let project = project.edit("rules/srd.rules", "floor((score - 10) / 2)", "floor((score - 8) / 2)");
    assert_eq!(project.run("calc ac guard.ron").text(), "17");
    project.run("lock").fails(&["mismatch"], &["printed 1, but derived 2", "floor((score - 8) / 2)"]);
}

#[test]
fn a_stale_erratum_waits_until_the_mismatches_are_mended() {
    let printed = r#"vigor: Erratum(printed: 37, derived: 36, reason: "?"), defence: 8"#;
    let project = lantern_with(&format!(r#"(file: "odo.ron", printed: ({printed}))"#));
    project.run("lock").fails(&["mismatch"], &["`defence`"]);
    assert_eq!(counts(&project, "lock"), (1, json!({"checked": 2, "errata": 0, "failed": 2})));
}
