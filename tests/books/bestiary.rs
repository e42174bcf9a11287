//! The two whole bestiaries: the lock holds, and their values derive rather than being stored.

use serde_json::Value;

use crate::run::{BESTIARY, eval_all, rulec, stdout};

fn with_every_score(score: u8) -> Vec<Value> {
    let scores = ["Str", "Dex", "Con", "Int", "Wis", "Cha"].map(|ability| format!("{ability}: {score}"));
    eval_all(&BESTIARY, &[&format!("abilities={{{}}}", scores.join(", "))])
}

#[test]
fn the_lock_holds() {
    let counts: Value = serde_json::from_str(&stdout(&mut rulec(&["lock", "--format", "json"]))).unwrap();
    assert_eq!(counts["failed"], 0);
    assert!(counts["checked"].as_u64().unwrap() >= 15_000, "{counts}");
    assert!(counts["errata"].as_u64().unwrap() < 100, "{counts}");
}

#[test]
fn every_creature_follows_its_scores() {
    let (weak, strong) = (with_every_score(12), with_every_score(20));
    assert_eq!((weak.len(), strong.len()), (647, 647));
    for (weak, strong) in weak.iter().zip(&strong) {
        let name = &weak["name"];
        let gain = |path: &str| {
            let [before, after] = [weak, strong].map(|creature| creature.pointer(path).unwrap().as_i64().unwrap());
            after - before
        };
        assert_eq!(gain("/hp"), 4 * weak["level"].as_i64().unwrap(), "{name}");
        assert_eq!(gain("/passive_perception"), 4, "{name}");
        for (list, field) in [("attacks", "to_hit"), ("spellcasting_stats", "dc")] {
            for index in 0..weak[list].as_array().unwrap().len() {
                assert_eq!(gain(&format!("/{list}/{index}/{field}")), 4, "{name}: {list}[{index}]");
            }
        }
    }
}

#[test]
fn every_creature_prints_within_eighty_columns() {
    let text = stdout(rulec(&["eval"]).args(BESTIARY));
    assert_eq!(text.lines().filter(|line| line.starts_with("HP ")).count(), 647);
    for line in text.lines() {
        assert!(line.chars().count() <= 80 && !line.ends_with(' '), "{line:?}");
    }
}

#[test]
fn no_creature_has_a_chosen_figure() {
    for creature in eval_all(&BESTIARY, &[]) {
        let owners = ["features", "spellcasting"].map(|list| creature[list].as_array().unwrap().clone()).concat();
        let has_chosen_dc = owners.iter().any(|owner| !owner.get("fixed_dc").unwrap().is_null());
        let has_chosen_hp = !creature.get("fixed_hp").unwrap().is_null();
        let has_bonuses = !creature["bonuses"].as_array().unwrap().is_empty();
        assert!(!has_chosen_dc && !has_chosen_hp && !has_bonuses, "{}", creature["name"]);
    }
}

#[test]
fn no_creature_is_warned_of() {
    rulec(&["check"]).args(BESTIARY).arg("tests/books/monsters").assert().success().stderr("");
}
