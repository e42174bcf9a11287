//! Every tool on a project in memory, with no file system and no command line. Expected values are worked by hand.

#![cfg(all(feature = "statblocks", feature = "ide"))]

use rulec::{Report, Result, Workspace};
use serde_json::{Value, json};

const RULES: &str = "sheet Hero
input level: Int in 1..=20
/// Eight, and five for each later level.
output hp = 8 + 5 * (level - 1)
output blow = 1d6 + level
";

const BLOCK: &str = "## Mud Ox
*Large beast, unaligned*

**Armor Class** 10
**Hit Points** 20 (2d10 + 4)
**Speed** 30 ft.

|STR|DEX|CON|INT|WIS|CHA|
|---|---|---|---|---|---|
|18 (+4)|10 (+0)|14 (+2)|2 (-4)|10 (+0)|4 (-3)|

**Senses** passive Perception 10
**Challenge** 1/4 (50 XP)
";

fn workspace() -> Workspace {
    Workspace::from_sources([
        ("rules/hero.rules", RULES),
        ("rules/hardy.rules", "extends Hero  override hp = base + level"),
        ("data/ann.ron", "Hero(level: 3)"),
        ("data/npc/bo.ron", "Hero(level: 1)"),
        ("data/templates/card.txt.j2", "{{ hp }} hit points\n"),
        ("expected/book.ron", r#"Expected(sheet: "Hero", cases: [(file: "ann.ron", printed: (hp: 18))])"#),
        ("ox.md", BLOCK),
    ])
    .unwrap()
}

#[track_caller]
fn json_of(report: Result<Report>) -> Value {
    serde_json::to_value(report.unwrap()).unwrap()
}

#[test]
fn eval_calc_and_a_template() {
    let workspace = workspace();
    assert_eq!(json_of(workspace.eval("ann")), json!({"level": 3, "hp": 18, "blow": "1d6 + 3"}));
    assert_eq!(json_of(workspace.with_setting("level=5").unwrap().calc("hp / 8", Some("bo.ron"))), json!("7/2"));
    assert_eq!(workspace.render(&["ann.ron", "data/npc"], "card").unwrap(), "18 hit points\n8 hit points\n");
    assert_eq!(workspace.notes(), [""; 0]);
}

#[test]
fn the_built_in_project_stands_behind() {
    let workspace = Workspace::from_sources([("", ""); 0]).unwrap();
    assert_eq!(json_of(workspace.eval("guard.ron"))["ac"], 16);
    assert!(workspace.notes()[0].contains("the built-in `data/archetypes/guard.ron` is used"));
}

#[test]
fn check_and_lock() {
    let workspace = workspace();
    assert_eq!(json_of(workspace.check(&[])), json!({"rules_files": 2, "data_files": 2, "tests": 0}));
    let error = workspace.with_source("data/cy.ron", "Hero(level: 21)").unwrap().check(&[]).unwrap_err();
    assert_eq!(error.diagnostics()[0].location().unwrap().to_string(), "data/cy.ron:1:13");
    assert_eq!(workspace.lock(&[]).unwrap().failed, 0);
    assert_eq!(workspace.with_house_rule("hardy").unwrap().lock(&[]).unwrap().failed, 1);
}

#[test]
fn explain_and_diff() {
    let workspace = workspace();
    assert_eq!(json_of(workspace.explain("ann.ron", "hp"))["value"], 18);
    assert!(workspace.explain("ann.ron", "hp").unwrap().to_string().contains("8 + 5 * (3 - 1)"));
    let moved = json_of(workspace.with_house_rule("hardy.rules").unwrap().diff(&[], &[]));
    assert_eq!(
        [&moved[0]["file"], &moved[0]["change"], &moved[1]["change"]],
        [&json!("data/ann.ron"), &json!(3), &json!(1)]
    );
}

#[test]
fn table_odds_and_roll() {
    let workspace = workspace();
    let rows = json_of(workspace.table(&["ann.ron"], &["level=1..=3"], &["hp"], Some("hp > 8")));
    assert_eq!(rows, json!([{"level": 2, "hp": 13}, {"level": 3, "hp": 18}]));
    let odds = json_of(workspace.odds("blow", Some("ann.ron")));
    assert_eq!([&odds["mean"], &odds["outcomes"][0]["probability"]], ["13/2", "1/6"]);
    assert_eq!(json_of(workspace.roll("3d1 + 2", None, 7))["total"], 5);
}

#[test]
fn audit_and_import() {
    let workspace = workspace();
    // 2d10 + 4 averages 15.
    let findings = &json_of(workspace.audit(&["ox.md"]))[0]["findings"];
    assert_eq!(findings.as_array().unwrap().len(), 1, "{findings}");
    let imported = &json_of(workspace.import(&["ox.md"], false))[0];
    assert_eq!(imported["file"], "mud_ox.ron");
    let with_ox = workspace.with_source("data/mud_ox.ron", imported["text"].as_str().unwrap()).unwrap();
    assert_eq!(json_of(with_ox.eval("mud_ox"))["hp"], 15);
}

#[test]
fn an_editors_questions() {
    let workspace = workspace();
    let hover = workspace.hover("rules/hero.rules", 3, 8).unwrap().to_string();
    assert!(hover.contains("five for each later level") && hover.contains("hp = 18"), "{hover}");
    assert_eq!(
        json_of(workspace.definition("data/ann.ron", 0, 6))[0]["range"]["start"],
        json!({"line": 1, "character": 6})
    );
    // It is declared once, read three times, and given twice.
    assert_eq!(workspace.references("data/ann.ron", 0, 6).unwrap().to_string().lines().count(), 6);

    let typing = workspace.with_source("rules/hero.rules", &format!("{RULES}output twice = 2 * lev")).unwrap();
    assert!(typing.complete("rules/hero.rules", 5, 22).unwrap().to_string().lines().any(|offer| offer == "level"));
    assert_eq!(typing.diagnose("rules/hero.rules")[0].code(), "unknown_name");
}

#[test]
fn a_field_of_a_house_rule_that_is_off_names_the_house_rule() {
    let lucky = workspace().with_source("rules/lucky.rules", "extends Hero  input luck: Int = 0").unwrap();
    for data in ["Hero(level: 1, luck: 3)", "(extends: ann, luck: 3)"] {
        let error = lucky.with_source("data/cy.ron", data).unwrap().eval("cy.ron").unwrap_err();
        assert!(error.diagnostics()[0].advice().unwrap().contains("--with lucky.rules"), "{error:#}");
    }
}

#[test]
fn dice_dropped_in_words_get_the_notation() {
    let error = workspace().odds("4d6 drop lowest", None).unwrap_err();
    assert!(error.diagnostics()[0].advice().unwrap().contains("`4d6dl1`"), "{error:#}");
}
