//! What a builder asks of a workspace: lists, forms, and a live view of a file that is being edited.

#![cfg(feature = "ide")]

use rulec::{Report, Workspace};
use serde_json::{Value, json};

const RULES: &str = "// Heroes, and what they carry.
sheet Hero
enum Stance { Wary, BracedFor(Int in 1..=3, Text) }
record Item {
    name: Text,
    weight: Num in 0.. = 1, // of all `pieces`
    pieces: Int = 1,
}
/// From 1 to 20.
input level: Int in 1..=20
input stance: Stance? = none
input pack: List<Item> = []
input scores: Map<Text, Int> = {}
input motto: Text = \"{level}!\"
/// Five a level.
output hp = 5 * level

//! # Story
//! + motto (long): Battle cry. Shouted. Often.
//! # Basics
//! - stance
//! + level: Rank
//! # `Item`
//! - weight
//! # `Stance`
//! - BracedFor: Braced (Rounds, Against)
";

fn workspace(data: &str) -> Workspace {
    Workspace::from_sources([
        ("rules/hero.rules", RULES),
        ("rules/good_luck.rules", "extends Hero  input luck: Bool = false  override hp = base + 1"),
        ("rules/fixed.rules", "extends Hero  override level = 4"),
        ("rules/band.rules", "sheet Band  input heroes: List<Hero>  output hp = sum(hero.hp for hero in heroes)"),
        (
            "rules/guild.rules",
            r#"sheet Guild  let all: List<Hero> from "guild/*.ron"  output hp = sum(one.hp for one in all)"#,
        ),
        (
            "data/ann.ron",
            r#"Hero(level: 3, pack: [(name: "Rope"), (name: "Oil", pieces: 2)], scores: {"a": 1, "b": 2})"#,
        ),
        ("data/guild/cy.ron", "Hero(level: 1)"),
        ("data/x.ron", data),
        ("data/templates/card.txt.j2", "{{ hp }} from {{ explain_path(instance, 'hp') }}"),
    ])
    .unwrap()
}

fn data(report: rulec::Result<Report>) -> Value {
    json!(report.unwrap())
}

#[test]
fn a_form_follows_the_outline_and_has_a_group_for_each_file_that_it_leaves_out() {
    let form = workspace("").with_house_rule("good_luck").unwrap().blank_form("Hero").unwrap();
    let expected = "Story\n  motto: Battle cry\nBasics\n  stance: Stance\n  level: Rank\n\
        Hero\n  pack: Pack\n  scores: Scores\nGood luck\n  luck: Luck\n";
    assert_eq!(form.to_string(), expected);
    assert!(form.warnings().is_empty());
}

#[test]
fn a_form_gives_types_domains_defaults_and_comments() {
    let form = data(workspace("").blank_form("Hero"));
    assert_eq!(form["doc"], "Heroes, and what they carry.");
    let motto = json!({"name": "motto", "title": "Battle cry", "doc": "Shouted. Often.", "type": {"kind": "text"},
        "required": false, "rare": true, "long": true});
    assert_eq!(form["groups"][0]["fields"][0], motto);
    // What is required is never rare.
    let level = json!({"name": "level", "title": "Rank", "doc": "From 1 to 20.",
        "type": {"kind": "int", "min": "1", "max": "20"}, "required": true, "rare": false, "long": false});
    assert_eq!(form["groups"][1]["fields"][1], level);

    let item = form["records"]["Item"].as_array().unwrap();
    let brief: Vec<Value> = item.iter().map(|field| json!([field["name"], field["rare"], field["default"]])).collect();
    assert_eq!(json!(brief), json!([["weight", false, "1"], ["name", false, null], ["pieces", true, 1]]));
    assert_eq!(item[0]["doc"], "of all “Pieces”");
    let braced = &form["choices"]["Stance"][1];
    assert_eq!((&braced["title"], &braced["labels"]), (&json!("Braced"), &json!(["Rounds", "Against"])));
    assert_eq!(form["outputs"][0]["doc"], "Five a level.");
}

#[test]
fn an_input_that_an_override_replaces_is_not_asked_for() {
    let form = workspace(r#"Hero(with: ["fixed"])"#).form("x.ron").unwrap();
    assert!(!form.to_string().contains("level"), "{form}");
}

#[test]
fn a_misspelt_line_of_the_outline_gets_a_warning_and_refuses_nothing() {
    let text = RULES.replace("- stance", "- stnce").replace('\n', "\r\n");
    let workspace = workspace("").with_source("rules/hero.rules", &text).unwrap();
    for found in [workspace.blank_form("Hero").unwrap().warnings(), &workspace.diagnose("rules/hero.rules")] {
        let [warning] = found else { panic!("{found:?}") };
        assert!(warning.is_warning());
        assert_eq!((warning.advice(), warning.location().unwrap().line), (Some("did you mean `stance`?"), 21));
    }
    assert_eq!(data(workspace.eval("ann.ron"))["hp"], 15);
}

#[test]
fn a_file_with_wrong_values_has_its_form_in_the_rules_spelling() {
    let text = r#"Hero(Level: 99, stance: braced_for(2, "bears"), pack: [(Weight: 0.5, pieces: "many")])"#;
    let expected =
        json!({"level": 99, "stance": {"BracedFor": [2, "bears"]}, "pack": [{"weight": "1/2", "pieces": "many"}]});
    assert_eq!(data(workspace(text).form("x.ron"))["given"], expected);
}

#[test]
fn a_variant_shows_its_values_merged_with_those_that_it_inherits() {
    let text = r#"(extends: "ann", without: ["scores.a"], scores: {"c": 3}, pack: [(name: "Map"), (name: "rope", pieces: 5)])"#;
    let form = data(workspace(text).form("x.ron"));
    assert_eq!(form["inherited"]["scores"], json!({"b": 2}));
    let pack = json!([{"name": "rope", "pieces": 5}, {"name": "Oil", "pieces": 2}, {"name": "Map"}]);
    assert_eq!(form["values"], json!({"level": 3, "pack": pack, "scores": {"b": 2, "c": 3}}));
    assert_eq!((&form["extends"], &form["without"]), (&json!("ann"), &json!(["scores.a"])));
}

#[test]
fn a_member_is_shown_as_it_is_written_and_is_a_dependency() {
    let workspace = workspace(r#"Band(heroes: ["ann.ron", Hero(level: 2, with: ["good_luck"])])"#);
    let workspace = workspace.with_source("data/y.ron", r#"(extends: "x")"#).unwrap();
    let heroes = json!(["ann.ron", {"level": 2, "with": ["good_luck"], "$sheet": "Hero"}]);
    assert_eq!(data(workspace.form("y.ron"))["values"]["heroes"], heroes);

    let needed = workspace.dependencies("y.ron").unwrap().to_string();
    let mut needed: Vec<&str> = needed.lines().collect();
    assert_eq!(needed.remove(0), "data/y.ron");
    needed.sort();
    assert_eq!(needed, ["data/ann.ron", "data/x.ron", "rules/band.rules", "rules/good_luck.rules", "rules/hero.rules"]);
}

#[test]
fn a_diagnostic_gives_the_path_of_its_value_and_an_editors_range() {
    let error =
        workspace("Hero(level: 1,\n pack: [(name: \"𝔸\"), (name: \"𝔹\", weight: -1)])").eval("x.ron").unwrap_err();
    let place = &data(Report::of_diagnostics(error.diagnostics()))[0]["places"][0];
    assert_eq!((&place["file"], &place["path"]), (&json!("data/x.ron"), &json!(["pack", 1, "weight"])));
    // 41 characters come before it, of which two take two units.
    assert_eq!(place["range"]["start"], json!({"line": 1, "character": 43}));
}

#[test]
fn an_edit_in_place_shows_in_all_that_reads_the_file_and_in_no_other_workspace() {
    let mut workspace = workspace(r#"(extends: "ann")"#).with_source("data/guild.ron", "Guild()").unwrap();
    let other = workspace.with_house_rule("good_luck").unwrap();
    let hp = |workspace: &Workspace, file| data(workspace.eval(file))["hp"].clone();
    assert_eq!((hp(&workspace, "x.ron"), hp(&workspace, "guild.ron")), (json!(15), json!(5)));

    workspace.set_source("data/ann.ron", "Hero(level: 4)").unwrap();
    assert_eq!((hp(&workspace, "x.ron"), hp(&other, "x.ron")), (json!(20), json!(16)));
    // The rules read this file, and then a new one.
    workspace.set_source("data/guild/cy.ron", "Hero(level: 2)").unwrap();
    assert_eq!(hp(&workspace, "guild.ron"), 10);
    workspace.set_source("data/guild/di.ron", "Hero(level: 0)").unwrap();
    assert!(workspace.eval("guild.ron").is_err());
    workspace.set_source("data/guild/di.ron", "Hero(level: 1)").unwrap();
    assert_eq!(hp(&workspace, "guild.ron"), 15);
    workspace.set_source("rules/hero.rules", &RULES.replace("5 * level", "6 * level")).unwrap();
    assert_eq!(workspace.eval_through("x.ron", "card").unwrap().to_string(), "24 from hp");
}

#[test]
fn house_rules_are_compared_a_file_at_a_time_and_may_be_idle() {
    let before = workspace("");
    let after = before.with_house_rule("good_luck").unwrap();
    let moved = data(after.diff_from(&before, "ann.ron"));
    let hp = moved.as_array().unwrap().iter().find(|change| change["path"] == "hp").unwrap();
    assert_eq!((&hp["before"], &hp["after"]), (&json!(15), &json!(16)));

    let idle = before.with_house_rule("elite").unwrap();
    assert!(idle.eval("ann.ron").is_err());
    assert_eq!(data(idle.with_idle_house_rules_allowed().unwrap().eval("ann.ron"))["hp"], 15);
}

#[test]
fn the_library_lists_own_and_built_in_files_and_tells_the_broken_from_the_tables() {
    let workspace = workspace("Hero(level: 0)");
    let contents = data(workspace.contents());
    let ogre = "<built-in>/data/srd51/monsters/ogre.ron";
    assert_eq!(contents["data"][0], "data/ann.ron");
    assert!(contents["data"].as_array().unwrap().contains(&json!(ogre)));
    assert!(workspace.source(ogre).unwrap().contains("Ogre"));

    let files = ["data/ann.ron", "data/x.ron", "<built-in>/data/tables/armor.srd.ron", ogre];
    let expected = json!([
        {"file": "data/ann.ron", "sheets": ["Hero"], "values": {"hp": 15}, "broken": false},
        {"file": "data/x.ron", "sheets": ["Hero"], "values": {}, "broken": true},
        {"file": ogre, "sheets": ["Creature51", "Creature"], "values": {"hp": 59, "cr": "2"}, "broken": false},
    ]);
    assert_eq!(data(workspace.summarise(&files, &["hp", "cr"])), expected);
}

#[test]
fn the_shipped_forms_show_no_identifier() {
    let workspace = workspace("");
    for sheet in ["Creature", "Creature51", "Character", "Player", "Encounter", "Duel", "Yardstick", "D20"] {
        let report = workspace.blank_form(sheet).unwrap();
        assert!(report.warnings().is_empty(), "{:?}", report.warnings());
        let form = json!(report);
        let groups = form["groups"].as_array().unwrap().iter().map(|group| &group["fields"]);
        let mut waiting: Vec<&Value> = groups.flat_map(|fields| fields.as_array().unwrap()).collect();
        while let Some(field) = waiting.pop() {
            let words = format!("{} {}", field["title"], field["doc"]);
            assert!(!words.contains(['`', '_']), "{sheet}: {words}");
            let mut ty = &field["type"];
            while !ty["item"].is_null() {
                ty = &ty["item"];
            }
            waiting.extend(form["records"][ty["name"].as_str().unwrap_or("")].as_array().into_iter().flatten());
        }
    }
}
