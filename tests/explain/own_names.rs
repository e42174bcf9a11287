//! A name that a house rule or an extending sheet declares wins over an inherited one.

use rulec::{Project, Sheet};
use serde_json::{Value, json};

use crate::folder::{Folder, assert_has};

const HERO: &str = r#"
    sheet Hero
    enum Element { Fire, Frost }
    enum Order { March, Fire }
    record Gift { worth: Int = 1 }
    table Kin { stride: Int } from "kin.ron"
    input rank: Int = 2
    input gift: Gift = Gift {}
    fn double(amount: Int) -> Int = 2 * amount
    output vigor = double(rank)
    output guard = vigor + gift.worth
    output cold = "{Frost}"
"#;

fn sheet(house_rule: &str) -> rulec::Result<Sheet> {
    let files = [
        ("rules/hero.rules", HERO),
        ("rules/mine.rules", &format!("extends Hero\n{house_rule}")),
        ("data/kin.ron", "{ Mole: (stride: 25) }"),
        ("data/mine.ron", "{ Frost: (stride: 5) }"),
    ];
    Project::from_sources(files).with_house_rule("mine.rules").sheet("Hero")
}

fn results(house_rule: &str, data: &str) -> Value {
    let sheet = sheet(house_rule).unwrap();
    serde_json::to_value(sheet.evaluate(&sheet.instance_from_ron(data).unwrap()).unwrap()).unwrap()
}

#[test]
fn each_side_keeps_its_own_rule() {
    let mine = r#"input rank: Text  fn double(text: Text) = text + text  output vigor = double(rank)"#;
    let expected =
        json!({ "gift": { "worth": 1 }, "rank": "ab", "guard": 2 * 2 + 1, "cold": "Frost", "vigor": "abab" });
    assert_eq!(results(mine, r#"Hero(rank: "ab")"#), expected);
    let sheet = sheet(mine).unwrap();
    assert_eq!(sheet.inputs().collect::<Vec<_>>(), ["gift", "rank"]);
    assert_eq!(sheet.outputs().collect::<Vec<_>>(), ["guard", "cold", "vigor"]);
}

#[test]
fn data_sets_the_inherited_input_when_it_cannot_mean_the_later_name() {
    assert_eq!(results("let rank = 9", "Hero(rank: 5)")["vigor"], 10);
    let both = results(r#"input rank: Text = "low""#, "Hero(rank: 5)");
    assert_eq!((&both["rank"], &both["vigor"]), (&json!("low"), &json!(10)));
    let both = results("input rank: Int = 0", "Hero(rank: 5)");
    assert_eq!((&both["rank"], &both["vigor"]), (&json!(5), &json!(4)));
}

#[test]
fn an_instance_that_gives_both_inputs_is_saved_whole() {
    let sheet = sheet("input rank: Int = 0").unwrap();
    let hero = sheet.instance_from_ron("Hero(rank: 5, inherited_rank: 7)").unwrap();
    assert_eq!(sheet.instance_from_ron(&hero.to_ron()).unwrap(), hero);
    let results = serde_json::to_value(sheet.evaluate(&hero).unwrap()).unwrap();
    assert_eq!((&results["rank"], &results["vigor"]), (&json!(5), &json!(14)));
}

#[test]
fn own_types_and_cases_win() {
    let mine = r#"
        enum Gift { Frost, Gold }
        table Kin { stride: Int } from "kin.ron"
        output mine = { let bare = Frost; bare < Gold }
        output expected_wins = Frost == Element.Frost
        output stride = sum([kin.stride for kin in Kin])
    "#;
    let results = results(mine, "Hero()");
    assert_eq!(
        [&results["mine"], &results["expected_wins"], &results["stride"]],
        [&json!(true), &json!(true), &json!(25)]
    );
    let error = sheet("record Gift { weight: Int }  output mine: Gift = gift").unwrap_err();
    assert_has(&error.to_string(), &["expected `Gift`, found `Gift (inherited)`"]);
}

#[test]
fn an_added_row_wins_without_troubling_the_inherited_rules() {
    let results = results(r#"extend Kin from "mine.ron"  output stride = Frost.stride"#, "Hero()");
    assert_eq!((&results["stride"], &results["cold"]), (&json!(5), &json!("Frost")));
}

#[test]
fn whoever_meant_something_else_is_warned() {
    for (mine, code, advice) in [
        ("let vigor = 3", "hidden_name", "write `override vigor = ...`"),
        ("fn double(score: Int) = 3", "hidden_name", "write `override double(score) = ...`"),
        (r#"table Kin { stride: Int } from "mine.ron""#, "hidden_name", "write `extend Kin from"),
        ("let bare = Fire  let kept: Element = bare", "ambiguous_case", "write `Element.Fire` or `Order.Fire`"),
    ] {
        let sheet = sheet(mine).unwrap();
        let [warning] = sheet.warnings() else { panic!("{mine}: {:?}", sheet.warnings()) };
        assert_eq!((warning.code(), warning.is_warning()), (code, true));
        assert_eq!(miette::Diagnostic::severity(warning), Some(miette::Severity::Warning));
        assert_has(warning.advice().unwrap(), &[advice]);
    }
    assert!(sheet("override vigor = 3  let _rank = 1").unwrap().warnings().is_empty());
}

#[test]
fn the_shipped_templates_see_past_a_house_rule_that_hides_every_output() {
    let creature = Project::built_in().sheet("Creature").unwrap();
    assert!(creature.warnings().is_empty());
    let names = creature.inputs().chain(creature.outputs());
    let hider: String = names.map(|name| format!("output {name} = \"mine\"\n")).collect();
    let folder = Folder::of(&[("rules/hider.rules", &format!("extends Creature\n{hider}"))]);
    assert_eq!(folder.json("eval troll.ron --with hider.rules")["hp"], "mine");
    for template in ["creature", "markdown", "homebrewery", "obsidian", "5etools", "html"] {
        let call = format!("eval adult_red_dragon.ron mage.ron werewolf.ron --template {template}");
        let [hidden, plain] = [format!("{call} --with hider.rules"), call].map(|call| folder.text(&call));
        assert!(without_steps(&hidden) == without_steps(&plain), "{template}");
    }
}

/// A page's derivations call the hidden values by their aliases.
fn without_steps(page: &str) -> &str {
    page.split("id=\"derivations\"").next().unwrap()
}
