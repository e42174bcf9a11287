//! Imported files give the block back, keep its words, and harm no other file.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::planted::bestiary;
use crate::printer::{self, Layout, items};
use crate::support::{NEWT, Run, WARDEN, edited, folder_with, run_in};

fn import(folder: &Path, flags: &[&str]) -> Run {
    run_in(folder, &[&["import", "blocks.md", "-o", "out"], flags].concat())
}

fn files(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder.join("out")).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn evaluate(folder: &Path, path: &str) -> Vec<Value> {
    let run = run_in(folder, &["eval", path, "--format", "json"]);
    assert_eq!(run.status, 0, "{}", run.err);
    run.lines()
}

#[test]
fn the_file_holds_primitives_and_the_authors_words() {
    let folder = folder_with(WARDEN);
    assert_eq!(import(folder.path(), &[]).status, 0);
    insta::assert_snapshot!(fs::read_to_string(folder.path().join("out/toll_warden.ron")).unwrap());
    let warden = evaluate(folder.path(), "out/toll_warden.ron").remove(0);
    let results = ["ac", "hp", "passive_perception", "xp", "alignment", "languages", "resistances"]
        .map(|key| warden[key].clone());
    assert_eq!(json!(results), json!([16, 39, 13, 450, "lawful neutral", "Common, Dwarvish", "cold"]));
}

#[test]
fn both_bestiaries_come_back_as_they_were_printed() {
    for layout in [Layout::Quoted2014, Layout::Pasted2024] {
        let creatures = bestiary(layout);
        let folder = folder_with(printer::file(&creatures, layout));
        assert_eq!(import(folder.path(), &[]).status, 0);
        let imported = evaluate(folder.path(), "out");
        assert_eq!(imported.len(), creatures.len());
        for creature in &creatures {
            let copy = imported.iter().find(|copy| copy["name"] == creature["name"]).unwrap();
            let figures = |creature: &Value| {
                let keys = [
                    "edition",
                    "size",
                    "ac",
                    "hp",
                    "hit_dice",
                    "speed",
                    "modifiers",
                    "save_bonuses",
                    "skill_bonuses",
                    "passive_perception",
                    "xp",
                    "pb",
                    "initiative_score",
                ];
                let attacks = items(&creature["attacks"])
                    .iter()
                    .map(|attack| json!([attack["name"], attack["to_hit"], attack["damage"], attack["average"]]));
                let dcs =
                    items(&creature["feature_stats"]).iter().map(|feature| feature["dc"].clone()).filter(Value::is_i64);
                keys.iter().map(|key| creature[key].clone()).chain(attacks).chain(dcs).collect::<Vec<_>>()
            };
            assert_eq!(figures(copy), figures(creature), "{}", creature["name"]);
        }
    }
}

#[test]
fn the_authors_words_survive_line_breaks_and_rows_of_their_own() {
    let edits = [
        ("never gives change.", "nev-\ner gives {small} change to a 10-\nton cart."),
        ("**Languages", "**Habitat** Roads\n**Languages"),
    ];
    let folder = folder_with(edited(WARDEN, &edits));
    assert_eq!(import(folder.path(), &[]).status, 0);
    let printed = run_in(folder.path(), &["eval", "out", "--set", "abilities.Str=18"]).out;
    let printed = printed.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [
        "never gives {small} change to a 10-ton cart.",
        "Habitat. Roads",
        "+6 to hit",
        "9 (1d10 + 4)",
        "DC 14 Strength",
    ] {
        assert!(printed.contains(words), "{words}: {printed}");
    }
}

#[test]
fn unmarked_rows_and_lore_are_kept_and_join_nothing_else() {
    let rows = "Dwarvish\nWeaknesses radiant, and\nrunning water\nToll rate: 2 cp\nDamage Threshold 5";
    for gap in ["", "\n"] {
        let block = edited(&WARDEN.replace('*', ""), &[("Dwarvish", rows)]);
        let folder = folder_with(format!("{block}{gap}Description\nWardens live in huts.\n"));
        let run = import(folder.path(), &[]);
        assert!(run.out.contains("3 fields unread") && run.err.contains("`Weaknesses` is unread"), "{}", run.err);
        let warden = evaluate(folder.path(), "out").remove(0);
        assert_eq!(warden["languages"], "Common, Dwarvish");
        let traits = items(&warden["entries"]).iter().filter(|entry| entry["section"] != "Action");
        let expected = json!([
            ["Weaknesses", "radiant, and running water"],
            ["Toll rate", "2 cp"],
            ["Damage Threshold", "5"],
            ["Stubborn", "The warden never gives change."],
            ["Description", "Wardens live in huts."],
        ]);
        assert_eq!(Value::from_iter(traits.map(|entry| json!([entry["name"], entry["text"]]))), expected);
    }
}

#[test]
fn words_that_no_primitive_holds_are_kept() {
    for (old, new, words) in [
        ("chain shirt", "bone armor", "bone armor"),
        ("chain shirt", "+1 leather armor", "+1 leather armor"),
        ("shield)", "shield, luck)", "luck"),
        ("chain shirt", "studded lether", "lether"),
        ("passive", "blindsight 10 ft. (deaf), passive", "(deaf)"),
    ] {
        let folder = folder_with(edited(WARDEN, &[(old, new)]));
        import(folder.path(), &[]);
        let file = fs::read_to_string(folder.path().join("out/toll_warden.ron")).unwrap();
        assert!(file.contains(words), "{words}: {file}");
        assert_eq!(evaluate(folder.path(), "out")[0]["ac"], 16, "{new}");
    }
}

#[test]
fn actions_are_told_from_traits_without_their_heading() {
    let folder = folder_with(edited(WARDEN, &[("### Actions", "")]));
    import(folder.path(), &[]);
    let warden = evaluate(folder.path(), "out").remove(0);
    let sections: Vec<_> = items(&warden["entries"]).iter().map(|entry| &entry["section"]).collect();
    assert_eq!(sections, ["Trait", "Action", "Action"]);
}

#[test]
fn a_finding_becomes_a_comment_and_the_figure_is_derived() {
    let folder = folder_with(edited(WARDEN, &[("39 (", "22 (")]));
    import(folder.path(), &[]);
    let file = fs::read_to_string(folder.path().join("out/toll_warden.ron")).unwrap();
    assert!(file.contains("// HP is printed 22, but 6d8 + 12 averages 39"), "{file}");
    assert_eq!(evaluate(folder.path(), "out")[0]["hp"], 39);
}

#[test]
fn nothing_is_written_over_without_force() {
    let folder = folder_with(format!("{NEWT}\n{WARDEN}"));
    let mine = folder.path().join("out/toll_warden.ron");
    fs::create_dir(folder.path().join("out")).unwrap();
    fs::write(&mine, "mine").unwrap();
    let refused = import(folder.path(), &[]);
    assert!(refused.status == 1 && refused.err.contains("--force"), "{}", refused.err);
    assert_eq!(
        (files(folder.path()), fs::read_to_string(&mine).unwrap()),
        (vec!["toll_warden.ron".to_owned()], "mine".to_owned())
    );
    assert_eq!(import(folder.path(), &["--force"]).status, 0);
    assert_eq!(evaluate(folder.path(), "out").len(), 2);
}

#[test]
fn an_input_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("toll_warden.ron"), WARDEN).unwrap();
    assert_eq!(run_in(folder.path(), &["import", "toll_warden.ron", "-o", ".", "--force"]).status, 1);
    assert_eq!(fs::read_to_string(folder.path().join("toll_warden.ron")).unwrap(), WARDEN);
}

#[test]
fn file_names_are_safe_and_distinct() {
    let long = "Long ".repeat(100);
    let names = [
        "../../Escape",
        "Rat",
        "RAT!",
        "Rat 2",
        "Con",
        "???",
        "Élan Vital",
        "龍",
        "Say \"hi\"\n\u{1b}[31m {x}",
        long.trim(),
    ];
    let creature = |name| {
        json!({"name": name, "size": "Tiny", "type": "beast", "armor_class": 10, "hit_points": 3, "hit_dice": "1d4", "challenge_rating": 0,
            "strength": 10, "dexterity": 10, "constitution": 10, "intelligence": 10, "wisdom": 10, "charisma": 10})
    };
    let folder = folder_with(json!(names.map(creature)).to_string());
    import(folder.path(), &[]);
    let cut = format!("{}.ron", ["long"; 16].join("_"));
    let expected = [
        "con_.ron",
        "creature.ron",
        "escape.ron",
        &cut,
        "rat.ron",
        "rat_2.ron",
        "rat_2_2.ron",
        "say_hi_31m_x.ron",
        "élan_vital.ron",
        "龍.ron",
    ];
    assert_eq!(files(folder.path()), expected);
    assert_eq!(evaluate(folder.path(), "out").len(), names.len());
}

#[test]
fn a_block_whose_primitives_would_be_a_guess_is_left_out() {
    for (old, new) in [("2 (450 XP)", "—"), ("39 (6d8 + 12)", "many"), ("| 10 (+0) |", "|")] {
        let folder = folder_with(format!("{}\n{NEWT}", edited(WARDEN, &[(old, new)])));
        let run = import(folder.path(), &[]);
        assert!(run.status == 1 && run.err.contains("`Toll Warden` is not imported"), "{}", run.err);
        assert_eq!(files(folder.path()), ["kiln_newt.ron"]);
    }
}

#[test]
fn distances_and_averages_may_have_commas_or_lack_units() {
    let edits = [
        ("30 ft.", "25, fly 1,000 ft."),
        ("passive", "truesight 1,500 ft., darkvision 60, passive"),
        ("Perception 13", "Perception 13, 10 ft. blindsight"),
        ("reach 5 ft.", "10-foot reach or range 300/1,200 ft."),
        ("Melee", "Melee or Ranged"),
        ("10 (3d6)", "1,050 (100d20)"),
    ];
    let folder = folder_with(edited(WARDEN, &edits));
    assert_eq!(import(folder.path(), &[]).err, "");
    let warden = evaluate(folder.path(), "out").remove(0);
    assert_eq!(warden["speeds"], json!({"Walk": 25, "Fly": 1000}));
    assert_eq!(warden["senses"], json!({"Blindsight": 10, "Darkvision": 60, "Truesight": 1500}));
    assert_eq!(json!([warden["attacks"][0]["reach"], warden["attacks"][0]["long_range"]]), json!([10, 1200]));
}

#[test]
fn magic_gear_keeps_its_printed_figures_and_words() {
    let edits = [
        ("16 (chain shirt,", "17 (+1 chain shirt,"),
        ("Longsword.", "Longsword +1."),
        ("+5 to hit", "+6 to hit"),
        ("7 (1d8 + 3)", "8 (1d8 + 4)"),
        ("8 (1d10 + 3)", "9 (1d10 + 4)"),
    ];
    let folder = folder_with(edited(WARDEN, &edits));
    import(folder.path(), &[]);
    let file = crate::support::run_in(folder.path(), &["eval", "out", "--template", "markdown"]).out;
    let file = file.replace('\\', "");
    for words in ["+1 chain shirt", "+6 to hit", "8 (1d8 + 4)", "9 (1d10 + 4)"] {
        assert!(file.contains(words), "{words}: {file}");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_part_way_leaves_the_old_file_whole() {
    let folder = folder_with(format!("{NEWT}\n{WARDEN}{}", "It waits. ".repeat(2_000)));
    let mine = folder.path().join("out/toll_warden.ron");
    fs::create_dir(folder.path().join("out")).unwrap();
    fs::write(&mine, "mine").unwrap();
    // There is room for the newt, but not for the warden.
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" import blocks.md -o out --force";
    let mut shell = assert_cmd::Command::new("sh");
    let run = shell.current_dir(folder.path()).args(["-c", script, env!("CARGO_BIN_EXE_rulec")]).assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("1 of 2 files written"));
    assert_eq!(files(folder.path()), ["kiln_newt.ron", "toll_warden.ron"]);
    assert_eq!(fs::read_to_string(&mine).unwrap(), "mine");
}
