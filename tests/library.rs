//! What a game meets in the library when its rules, its values or its calls are wrong.

use rulec::{Error, Instance, Project, Roller, Sheet};
use serde::{Deserialize, Serialize};
use serde_json::json;

const RULES: &str = "sheet Hero
    enum Stance { VeryWary, Braced(Int) }
    record Pet { legs: Int = 4 }
    input level: Int in 1..=9 = 1
    input name: Text? = none
    input pet: Pet? = Pet { legs: 2 }
    input stance: Stance = VeryWary
    input luck: Int = 2 * level
    output hp = 100 * level";

fn project(rules: &str) -> Project {
    Project::from_sources([("rules/hero.rules", rules)])
}

fn hero() -> (Sheet, Instance) {
    let sheet = project(RULES).sheet("Hero").unwrap();
    let hero = sheet.instance_from_ron("Hero(level: 3)").unwrap();
    (sheet, hero)
}

fn results(hero: &Instance) -> serde_json::Value {
    json!(hero.sheet().evaluate(hero).unwrap())
}

fn code<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().diagnostics()[0].code().to_owned()
}

#[test]
fn the_built_in_sheet_never_stands_in_for_a_broken_one() {
    let own = project("sheet Creature input x: Int").sheet("Creature").unwrap();
    assert_eq!(code(project("").reload(&own)), "unknown_sheet");
    assert_eq!(code(project("shet Creature input x: Int").sheet("Creature")), "syntax");
}

#[test]
fn a_lock_does_not_pass_on_the_books_of_another_game() {
    let misplaced = Project::from_sources([("hero.rules", RULES)]);
    assert_eq!(code(misplaced.lock().into_result()), "nothing_locked");
}

#[test]
fn a_case_with_nothing_printed_locks_nothing() {
    let expected = r#"Expected(sheet: "Hero", cases: [(file: "a.ron", printed: ())])"#;
    let project = project(RULES).with_source("data/a.ron", "Hero()").with_source("expected/e.ron", expected);
    assert_eq!(code(project.lock().into_result()), "nothing_locked");
}

#[test]
fn only_text_sets_a_text() {
    let (_, mut hero) = hero();
    for value in [json!([1, 2]), json!(3), json!({"a": 1})] {
        assert_eq!(code(hero.set_value("name", &value)), "type_mismatch");
    }
    hero.set_value("name", "None").unwrap();
    assert_eq!(results(&hero)["name"], "None");
    hero.set_value("name", &json!(null)).unwrap();
    assert_eq!(results(&hero)["name"], json!(null));
}

#[test]
fn json_reads_as_inputs() {
    let (sheet, _) = hero();
    for stance in [json!({"Braced": 3}), json!({"Braced": [3]})] {
        let results = results(&sheet.instance(&json!({"pet": null, "stance": stance})).unwrap());
        assert_eq!((&results["pet"], &results["stance"]), (&json!(null), &json!({"Braced": [3]})));
    }
}

#[test]
fn a_renamed_variant_goes_both_ways() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Stance {
        VeryWary,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Hero {
        stance: Stance,
    }
    let (sheet, wary) = (hero().0, Hero { stance: Stance::VeryWary });
    assert_eq!(sheet.evaluate(&sheet.instance(&wary).unwrap()).unwrap().deserialize::<Hero>().unwrap(), wary);
}

#[test]
fn an_error_names_the_field_and_invents_no_place() {
    #[derive(Debug, Deserialize)]
    struct Small {
        #[serde(rename = "hp")]
        _hp: u8,
    }
    let (sheet, mut hero) = hero();
    let narrower = project(&RULES.replace("1..=9", "1..=2")).sheet("Hero").unwrap();
    for (error, words) in [
        (sheet.evaluate(&hero).unwrap().deserialize::<Small>().unwrap_err(), "hp: "),
        (narrower.adopt(&hero).unwrap_err(), "in `level: 3`: "),
        (sheet.instance(&json!({"luck": 1, "level": 10})).unwrap_err(), "in `\"level\": 10`: "),
        (hero.set(&sheet.input("level").unwrap(), 10).unwrap_err(), "in `level=10`: "),
    ] {
        assert!(error.to_string().contains(words) && error.diagnostics()[0].location().is_none(), "{error}");
    }
    assert!(format!("{:?}", sheet.input::<i64>("levle").unwrap_err()).ends_with("help: did you mean `level`?"));
}

#[test]
fn an_unset_input_has_its_default_again() {
    let (_, mut hero) = hero();
    hero.set_ron("luck", "0").unwrap();
    hero.unset("luck").unwrap();
    assert_eq!(results(&hero)["luck"], 2 * 3);
    hero.unset("level").unwrap();
    assert_eq!((&results(&hero)["hp"], hero.to_ron().contains("level")), (&json!(100), false));
    let strict = project("sheet Hero input level: Int").sheet("Hero").unwrap();
    assert_eq!(code(strict.instance_from_ron("Hero(level: 1)").unwrap().unset("level")), "missing_field");
}

#[test]
fn rows_come_and_go_across_groups_of_lanes() {
    let (sheet, _) = hero();
    let (mut batch, mut levels) = (sheet.batch(), Vec::new());
    let mut evaluator = sheet.evaluator(["hp"]).unwrap();
    let hp = evaluator.output::<i64>("hp").unwrap();
    for turn in 0..400 {
        if turn % 200 < 130 {
            levels.push(1 + turn % 9);
            batch.push(sheet.instance(&json!({"level": 1 + turn % 9})).unwrap()).unwrap();
        } else {
            let row = turn as usize * 7 % levels.len();
            levels.swap_remove(row);
            batch.swap_remove(row).unwrap();
        }
        let column = evaluator.evaluate_batch(&batch).unwrap().column(&hp).unwrap();
        assert!(column.eq(levels.iter().map(|level| 100 * level)), "turn {turn}");
    }
    assert_eq!(code(batch.swap_remove(levels.len())), "missing_item");
}

#[test]
fn a_handle_serves_its_own_evaluator() {
    let (sheet, hero) = hero();
    let hp = sheet.evaluator(["hp"]).unwrap().output::<i64>("hp").unwrap();
    assert_eq!(code(sheet.evaluate(&hero).unwrap().get(&hp)), "wrong_evaluator");
}

#[test]
fn a_saved_roller_goes_on_where_it_was() {
    let (dice, mut roller) = ("1d1000000".parse().unwrap(), Roller::new(1));
    roller.roll(&dice).unwrap();
    let mut loaded: Roller = serde_json::from_value(json!(roller)).unwrap();
    assert_eq!(loaded.roll(&dice).unwrap(), roller.roll(&dice).unwrap());
}
