//! `rulec diff`.

use serde_json::{Value, json};

use crate::folder::{Folder, GUARD, SHARP, assert_fits_a_screen, assert_has};

const HERO: &str = r#"sheet Hero
    table Kin { pace: Int } from "kin.ron"
    enum Mood { Calm, Wild }
    input level: Int in 1..=20
    input kin: Kin = Mole
    output hp = 10 * level
    output pace = kin.pace
    output mood = Calm
    output share = level / 8
    output blows = [level for _n in 1..=2]"#;

/// Heroes of levels 1, 2, 3 and 7, a table, and data of another sheet.
fn heroes(house_rule: &str, more: &[(&str, &str)]) -> Folder {
    let house_rule = format!("extends Hero\n{house_rule}");
    let files = [
        ("rules/hero.rules", HERO),
        ("rules/mine.rules", &house_rule),
        ("rules/cart.rules", "sheet Cart\ninput wheels: Int"),
        ("data/cart.ron", "Cart(wheels: 2)"),
        ("data/kin.ron", "{Mole: (pace: 25)}"),
        ("data/a.ron", "Hero(level: 1)"),
        ("data/b.ron", "Hero(level: 2)"),
        ("data/c.ron", "Hero(level: 3)"),
        ("data/d.ron", "Hero(level: 7)"),
    ];
    Folder::of(&[&files, more].concat())
}

#[test]
fn the_summary_has_the_least_the_median_and_the_greatest_change() {
    // The changes are 0, 1, 4 and 36.
    let rule = "override hp = base + (level - 1) * (level - 1)\noverride mood = if level > 2 then Wild else base";
    let text = heroes(rule, &[]).text("diff --with mine.rules --top 2");
    assert_has(&text, &["3 of 4 files moved (4 Hero)", "hp 3 +1 +4 +36 ██·········█\n", "mood 2 Calm → Wild"]);
    assert_has(&text, &["moved most, in data/\nd.ron hp 70 → 106, mood Calm → Wild\nc.ron "]);
    assert!(!text.contains("pace") && !text.contains("b.ron"), "{text}");
}

#[test]
fn the_median_of_an_even_number_lies_between_two() {
    let text = heroes("override hp = base - level", &[]).text("diff --with mine.rules");
    assert_has(&text, &["hp 4 -7 -2.5 -1 █···███\n"]);
}

#[test]
fn json_gives_every_change() {
    let folder = heroes("override share = base * 2\noverride blows = [base[0] + 1]\noutput luck = 1", &[]);
    let changes = [
        json!({"file": "data/a.ron", "path": "share", "output": "share", "before": "1/8", "after": "1/4", "change": 0.125}),
        json!({"file": "data/a.ron", "path": "blows[0]", "output": "blows[]", "before": 1, "after": 2, "change": 1}),
        json!({"file": "data/a.ron", "path": "blows[1]", "output": "blows[]", "before": 1}),
        json!({"file": "data/a.ron", "path": "luck", "output": "luck", "after": 1}),
    ];
    let all = folder.json_lines("diff --with mine.rules");
    assert_eq!((&all[..4], all.len()), (&changes[..], 16));
}

#[test]
fn one_file_lists_each_change_and_not_its_cause() {
    let text = Folder::of(&[("guard.ron", GUARD)]).text("diff guard.ron --set level=9");
    assert_has(&text, &["hit_dice 2d8 + 2 9d8 + 9 +38.5 (average)", "hp 11 49 +38", "attacks[0].to_hit 3 5 +2"]);
    assert!(!text.contains("level") && !text.contains("Stealth"), "{text}");
    assert_eq!(heroes("", &[]).text("diff --with mine.rules a.ron"), "nothing moved\n");
}

#[test]
fn a_new_row_renumbers_the_cases_and_moves_nothing() {
    let more = [("data/more.ron", "{Ant: (pace: 5)}"), ("data/ant.ron", "Hero(level: 1, kin: Ant)")];
    let text = heroes("extend Kin from \"more.ron\"", &more).text("diff --with mine.rules");
    assert_has(&text, &["0 of 4 files moved", "valid only with the change: data/ant.ron"]);
}

#[test]
fn files_that_the_change_breaks_are_named_and_hide_no_others() {
    let folder = heroes("require level > 2 else \"too green\"\noverride hp = base + 1", &[]);
    let (status, text, errors) = folder.run("diff --with mine.rules");
    assert_has(&text, &["2 of 2 files moved", "no longer valid: data/a.ron, data/b.ron"]);
    assert_eq!((status, errors.matches("× too green").count()), (1, 1));
    let (status, lines, errors) = folder.run("diff --with mine.rules --format json");
    assert_eq!((status, lines.lines().count(), errors.matches("× too green").count()), (1, 2, 2));
}

#[test]
fn a_file_that_is_wrong_either_way_is_an_error() {
    let (status, text, errors) =
        heroes("override hp = 0", &[("data/e.ron", "Hero(level: 99)")]).run("diff --with mine.rules");
    assert_eq!(status, 1);
    assert_has(&(text + &errors), &["4 of 4 files moved", "data/e.ron:1"]);
}

#[test]
fn a_setting_applies_to_the_sheets_that_have_its_input() {
    let folder = heroes("", &[]);
    assert_has(&folder.text("diff --set level=3"), &["3 of 4 files moved (4 Hero)", "hp 3 -40 +10 +20"]);
    assert_has(&folder.refusal("diff --set levl=3", "unknown_field"), &["did you mean `level`"]);
    folder.refusal("diff --set level=99", "out_of_domain");
}

#[test]
fn mistakes_are_told_once() {
    let folder = heroes("override hp = base + levl", &[]);
    folder.refusal("diff --with mine.rules", "unknown_name");
    folder.refusal("diff --with hero.rules", "not_a_house_rule");
    heroes("", &[]).refusal("diff --with mine.rules cart.ron", "idle_house_rule");
    assert_eq!(folder.run("diff").0, 2);
}

#[test]
fn the_whole_bestiary_fits_one_screen() {
    let text = Folder::repository().text("diff --with max_first_hit_die.rules");
    // The highest face is 1.5 above the average of a d4, and 9.5 above that of a d20.
    assert_has(
        &text,
        &["653 of 653 files moved (4 Character, 330 Creature, 317 Creature51, 2 Encounter)", "hp 647 +1 +4 +10"],
    );
    assert!(text.lines().count() <= 24);
    assert_fits_a_screen(&text);
}

#[test]
fn a_folder_of_house_rules_is_compared_over_the_built_in_data() {
    let changes = Folder::of(&[("rules/sharp.rules", SHARP)]).json_lines("diff --with sharp.rules --sheet Creature");
    let of_pb: Vec<&Value> = changes.iter().filter(|change| change["path"] == "pb").collect();
    assert!(of_pb.len() == 330 && of_pb.iter().all(|change| change["change"] == 1));
}

#[test]
fn a_path_that_is_printed_can_be_read_whatever_its_key_holds() {
    let rules =
        "input n: Int = 1\ninput prices: Map<Text, Int>\noutput costs = { key: n * prices[key] for key in prices }";
    let folder = Folder::sheet(rules, r#"prices: {"a]b": 1, "c\"]\\": 2, "d=e": 3, "f\n": 4, "g.h": 5}"#);
    let changes = folder.json_lines("diff s.ron --set n=2");
    assert_eq!(changes.len(), 5);
    for (change, cost) in changes.iter().zip(1..) {
        let explained = folder.json(&format!("explain s.ron {}", change["path"].as_str().unwrap()));
        assert_eq!(explained["value"], cost);
        assert_eq!(folder.json(&format!("explain s.ron {}", explained["name"].as_str().unwrap()))["value"], cost);
    }
    assert_eq!(folder.json(r#"explain s.ron costs["d=e"] --set prices["d=e"]=9"#)["value"], 9);
}
