//! What `rulec audit` prints, and its flags.

use crate::support::{NEWT, WARDEN, audit, edited, fields, folder_with, rulec, run_in, summary};

#[test]
fn a_correct_file_prints_only_the_counts() {
    let run = audit(format!("{WARDEN}\n{NEWT}"), &[]);
    assert_eq!(
        (run.status, run.out.as_str(), run.err.as_str()),
        (0, "2 blocks read, 52 values checked, 0 findings\n", "")
    );
}

#[test]
fn findings_point_at_the_authors_text() {
    let edits = [
        ("39 (", "22 ("),
        ("Perception +3", "Perception +2"),
        ("Perception 13", "Perception 12"),
        ("Athletics", "Atheltics"),
    ];
    let run = audit(edited(WARDEN, &edits), &[]);
    assert_eq!(run.status, 1);
    insta::assert_snapshot!(run.err + &run.out);
}

#[test]
fn a_figure_in_json_nested_in_a_string_keeps_its_place() {
    let text = r#"[{"fields": {"name": "Gnat", "size": "Tiny", "type": "beast", "armor_class": 10, "hit_points": 2, "hit_dice": "1d4", "cr": 0.125,
"strength": 10, "dexterity": 10, "constitution": 10, "intelligence": 10, "wisdom": 10, "charisma": 10,
"actions_json": "[{\"name\": \"Whine\", \"desc\": \"\\u00e9\\n77 (1d4) damage\"}]"}}]"#;
    let finding = &audit(text, &["--format", "json"]).lines()[0]["findings"][0];
    let column = text.lines().nth(2).unwrap().find("77").unwrap() + 1;
    assert_eq!((&finding["line"], &finding["column"]), (&3.into(), &column.into()));
}

#[test]
fn unusual_explanations_are_listed_only_with_strict() {
    let text = edited(WARDEN, &[("+5 to hit", "+3 to hit")]);
    let (lenient, strict) = (audit(&text, &[]), audit(&text, &["--strict"]));
    assert_eq!((lenient.status, lenient.err.as_str(), strict.status), (0, "", 0));
    assert!(strict.err.contains("Str +3 without proficiency"), "{}", strict.err);
    assert!(fields(&audit(&text, &["--format", "json"]).lines()[0], "unusual").is_empty());
}

#[test]
fn a_house_rule_changes_what_is_right() {
    let folder = folder_with(WARDEN);
    std::fs::write(folder.path().join("hardy.rules"), "extends Creature\noverride hp = base + level").unwrap();
    let run = run_in(folder.path(), &["audit", "blocks.md", "--with", "hardy.rules", "--format", "json"]);
    assert_eq!(summary(&run.lines()[0]), ["hp 39 -> 45"]);
    // With the first of six dice at its highest: 5 × 4.5 + 8 + 12.
    let text = edited(WARDEN, &[("39 (6d8 + 12)", "42 (5d8 + 20)")]);
    assert_eq!((audit(&text, &[]).status, audit(&text, &["--with", "max_first_hit_die.rules"]).status), (1, 0));
}

#[test]
fn the_sheet_can_be_chosen() {
    // Barkskin gives 16 in SRD 5.1, and 17 in 5.2.1.
    let text = edited(WARDEN, &[("16 (chain shirt, shield)", "11 (16 with barkskin)")]);
    assert_eq!(audit(&text, &[]).status, 0);
    assert_eq!(summary(&audit(&text, &["--sheet", "Creature", "--format", "json"]).lines()[0]), ["ac_alt 16 -> 17"]);
    let run = audit(&text, &["--sheet", "D20"]);
    assert!(run.status == 1 && run.err.contains("`D20` cannot"), "{}", run.err);
}

#[test]
fn standard_input_is_read_and_a_missing_file_stops_no_other() {
    let folder = folder_with(NEWT);
    let output =
        rulec(folder.path()).args(["audit", "absent.md", "-", "blocks.md"]).write_stdin(WARDEN).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stdout).unwrap().starts_with("2 blocks read"));
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let run = audit(
        edited(WARDEN, &[("Toll Warden", "Toll\u{1b}[2J"), ("Longsword", "Sword\u{1b}[0m"), ("+5 to", "+9 to")]),
        &[],
    );
    assert!(run.status == 1 && !run.err.contains('\u{1b}'), "{}", run.err);
}

#[test]
fn a_file_may_hold_64_mebibytes_and_no_more() {
    let padded = |size: usize| format!(r#"[{{"strength": 9}}]{}"#, " ".repeat(size - 17));
    assert!(audit(padded(64 << 20), &[]).out.starts_with("0 of 1 block"));
    assert!(audit(padded((64 << 20) + 1), &[]).err.contains("64 MiB"));
}

#[test]
fn a_thousand_diagnostics_are_drawn_and_no_more() {
    for (count, cut) in [(1_000, false), (1_001, true)] {
        let run = audit("{\"strength\": 9}\n".repeat(count), &[]);
        assert_eq!((run.err.matches("rulec::unread").count(), run.err.contains("only the first")), (1_000, cut));
    }
}
