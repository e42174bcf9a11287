//! The sample house rules, and what a house rule can rely on in the SRD sheet.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::{GUARD, eval, refusal, root, rulec, stdout};

fn guard_with(house_rule: &str, sets: &[&str]) -> Value {
    eval(&[GUARD, "--with", house_rule], sets)
}

/// A folder that holds only the guard and these house rules.
fn table_with(house_rules: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("rules")).unwrap();
    std::fs::copy(root().join(GUARD), folder.path().join("guard.ron")).unwrap();
    for (name, rule) in house_rules {
        std::fs::write(folder.path().join("rules").join(name), format!("extends Creature\n{rule}\n")).unwrap();
    }
    folder
}

#[test]
fn the_2024_species_walk_faster() {
    for (race, size, speed) in [("Dwarf", "Medium", 30), ("Halfling", "Small", 30), ("Goliath", "Medium", 35)] {
        let guard = guard_with("species_2024.rules", &[&format!("race={race}")]);
        assert_eq!(json!([guard["size"], guard["speed"]]), json!([size, speed]), "{race}");
    }
}

#[test]
fn the_first_hit_die_is_at_its_maximum() {
    for (level, hit_dice, hp) in [("level=1", "9", 9), ("level=2", "1d8 + 10", 14), ("level=9", "8d8 + 17", 53)] {
        let guard = guard_with("max_first_hit_die.rules", &[level]);
        assert_eq!(json!([guard["hit_dice"], guard["hp"]]), json!([hit_dice, hp]), "{level}");
    }
}

#[test]
fn a_house_rule_reaches_the_older_edition() {
    assert_eq!(eval(&["data/srd51/archetypes/guard.ron", "--with", "max_first_hit_die.rules"], &[])["hp"], 14);
}

#[test]
fn a_die_stands_in_for_the_proficiency_bonus() {
    let guard = guard_with("proficiency_die.rules", &["level=5", "saves=[Con]", "expertise=[Stealth]"]);
    assert_eq!(guard["attack_rolls"], json!(["1d20 + 1d6 + 1"]));
    assert_eq!(guard["save_rolls"]["Con"], "1d20 + 1d6 + 1");
    assert_eq!(guard["save_rolls"]["Str"], "1d20 + 1");
    assert_eq!(guard["skill_rolls"]["Perception"], "1d20 + 1d6");
    assert_eq!(guard["skill_rolls"]["Stealth"], "1d20 + 2d6 + 1");
    assert_eq!(guard["passive_perception"], 13);
}

#[test]
fn every_reader_of_the_proficiency_bonus_sees_an_override() {
    let folder = table_with(&[("sharp.rules", "override pb = base + 1")]);
    let mut command = rulec(&["eval", "guard.ron", "--with", "sharp.rules", "--format", "json"]);
    command.args(["--set", "saves=[Con]", "--set", "spellcasting=[(ability: Wis)]"]).current_dir(folder.path());
    let guard: Value = serde_json::from_str(&stdout(&mut command)).unwrap();
    assert_eq!(guard["attacks"][0]["to_hit"], 4);
    assert_eq!(guard["passive_perception"], 13);
    assert_eq!(guard["save_bonuses"]["Con"], 4);
    assert_eq!(guard["spellcasting_stats"][0]["dc"], 11);
}

#[test]
fn a_tie_between_overrides_shows_both() {
    let folder = table_with(&[("a.rules", "override hp = base + 1"), ("b.rules", "override hp = base * 2")]);
    let said = refusal(rulec(&["eval", "guard.ron", "--with", "a.rules", "--with", "b.rules"]).current_dir(&folder));
    assert!(said.contains("base + 1") && said.contains("base * 2"), "{said}");
}

#[test]
fn a_house_rule_on_ac_counts_in_every_state() {
    let folder = table_with(&[("tough.rules", "override ac = base + 5")]);
    let state = r#"states=[(when: "warded", effects: [ShieldOfFaith])]"#;
    let mut command = rulec(&["calc", "state_stats[0].ac", "guard.ron", "--with", "tough.rules", "--set", state]);
    assert_eq!(stdout(command.current_dir(folder.path())), format!("{}\n", 16 + 5 + 2));
}

#[test]
fn new_armor_without_a_base_cannot_be_worn() {
    let folder = table_with(&[("armory.rules", r#"extend Armor from "armory.ron""#)]);
    let rows = r#"{Tower: (name: "Tower", category: Shield, protection: Bonus(3)),
        Cape: (name: "Cape", category: Light, protection: Bonus(1))}"#;
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::write(folder.path().join("data/armory.ron"), rows).unwrap();
    for (armor, advice) in [("armor=Tower", "carried, not worn"), ("armor=Cape", "needs a base")] {
        let mut command = rulec(&["calc", "ac", "guard.ron", "--with", "armory.rules", "--set", armor]);
        let said = refusal(command.current_dir(folder.path()));
        assert!(said.contains(advice), "{said}");
    }
}
