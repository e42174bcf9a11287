//! Every shipped creature can fight and be measured within the limits.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::support::{DUEL, ROOT, YARDSTICK, number, results};

fn creatures() -> Vec<String> {
    let mut files = Vec::new();
    for folder in ["archetypes", "monsters", "srd51/archetypes", "srd51/monsters"] {
        for entry in fs::read_dir(format!("{ROOT}/data/{folder}")).unwrap() {
            files.push(format!("{folder}/{}", entry.unwrap().file_name().display()));
        }
    }
    assert!(files.len() >= 330 + 317);
    files
}

#[test]
fn every_creature_can_duel_the_guard() {
    for file in creatures() {
        let duel = DUEL.instance_from_ron(&format!(r#"(attacker: "{file}", defender: "guard")"#)).unwrap();
        DUEL.evaluate(&duel).unwrap_or_else(|error| panic!("{file}: {error}"));
    }
}

#[test]
fn every_creature_has_a_yardstick_and_the_stored_peers_are_those_of_the_book() {
    // By rating and measure: the creatures' own figures, and the table's row.
    let mut rows: BTreeMap<String, (Vec<i64>, Value)> = BTreeMap::new();
    for file in creatures() {
        let yardstick = YARDSTICK.instance_from_ron(&format!(r#"(creature: "{file}")"#)).unwrap();
        let yardstick = json!(YARDSTICK.evaluate(&yardstick).unwrap_or_else(|error| panic!("{file}: {error}")));
        if file.starts_with("srd51") {
            continue;
        }
        for (measure, comparison) in yardstick["comparisons"].as_object().unwrap() {
            let row = format!("CR {}, {measure}", yardstick["creature"]["cr"]);
            let (figures, _) = rows.entry(row).or_insert((Vec::new(), comparison["peers"].clone()));
            figures.push(comparison["figure"].as_i64().unwrap());
        }
    }
    for (row, (mut figures, stored)) in rows {
        figures.sort();
        assert_eq!(stored, json!(figures), "{row} in data/tables/yardstick.srd52.ron should be {figures:?}");
    }
}

#[test]
fn the_tarrasque_beats_the_ancient_red_dragon() {
    // It is immune to the breath and resists the claws, and deals over 100 a turn to 507 hit points.
    let duel = results(&DUEL, r#"attacker: "ancient_red_dragon", defender: "tarrasque", attacker_vantage: Advantage"#);
    assert!(number(&duel["defender_wins"]) > 0.999);
}
