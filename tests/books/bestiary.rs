//! The two whole bestiaries: the lock holds, and their values derive rather than being stored.

use serde_json::Value;

use crate::run::{eval_all, rulec, stdout};

const FOLDERS: [&str; 4] = ["data/archetypes", "data/monsters", "data/srd51/archetypes", "data/srd51/monsters"];

fn with_every_score(score: u8) -> Vec<Value> {
    let scores = ["Str", "Dex", "Con", "Int", "Wis", "Cha"].map(|ability| format!("{ability}: {score}"));
    eval_all(&FOLDERS, &[&format!("abilities={{{}}}", scores.join(", "))])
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
    let text = stdout(rulec(&["eval"]).args(FOLDERS));
    assert_eq!(text.lines().filter(|line| line.starts_with("HP ")).count(), 647);
    for line in text.lines() {
        assert!(line.chars().count() <= 80 && !line.ends_with(' '), "{line:?}");
    }
}
