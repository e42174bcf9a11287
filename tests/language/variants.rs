//! The shipped variants. The ogre has 8d10 + 24 hit points, AC 11, Strength 19, and a greatclub at +6 for 2d8 + 4.

use rulec::Project;
use serde_json::{Value, json};

use crate::extending::results;
use crate::folder::repository;

const VARIANTS: [&str; 5] = ["giant_sized", "undead", "elite", "weak", "minion"];

fn variant(parent: &str, with: &str, more: &str) -> Value {
    let sheet = Project::built_in().sheet("Creature").unwrap();
    results(&sheet.instance_from_ron(&format!("(extends: \"{parent}\", with: [{with}], {more})")).unwrap())
}

#[test]
fn each_changes_the_figures_that_it_says() {
    for (with, hit_dice, hp, ac, to_hit, damage) in [
        ("elite", "12d10 + 36", 66 + 36, 12, 8, "2d8 + 6"),
        ("weak", "5d10 + 15", 27 + 15, 10, 4, "2d8 + 2"),
        ("minion", "2d10 + 6", 11 + 6, 11, 6, "2d8 + 4"),
        ("undead", "8d10 + 32", 44 + 32, 10, 6, "2d8 + 4"),
        ("giant_sized", "8d12 + 32", 52 + 32, 10, 8, "3d8 + 6"),
        ("elite, weak", "8d10 + 24", 68, 11, 6, "2d8 + 4"),
        ("giant_sized, undead, elite", "12d12 + 60", 78 + 60, 10, 10, "3d8 + 8"),
    ] {
        let ogre = variant("ogre", with, "");
        let club = &ogre["attacks"][0];
        let figures = json!([ogre["hit_dice"], ogre["hp"], ogre["ac"], club["to_hit"], club["damage"], ogre["cr"]]);
        assert_eq!(figures, json!([hit_dice, hp, ac, to_hit, damage, "2"]), "{with}");
    }
    assert_eq!(variant("ogre", "elite", "fixed_hp: 100")["hp"], 150);
}

#[test]
fn they_change_a_characters_hit_dice_too() {
    // Odo is a paladin of level 5, who rolled 7, 3, 9 and 5. Each level adds 2 for Constitution, and 1 as he is a dwarf.
    let sheet = Project::built_in().sheet("Character").unwrap();
    for (with, hit_dice, hp) in [("elite", "8d10 + 16", 34 + 3 * 6 + 8 * 3), ("weak", "3d10 + 6", 20 + 3 * 3)] {
        let odo = results(&sheet.instance_from_ron(&format!("(extends: odo, with: [{with}])")).unwrap());
        assert_eq!(json!([odo["hit_dice"], odo["hp"]]), json!([hit_dice, hp]), "{with}");
    }
}

#[test]
fn they_add_to_what_the_creature_has() {
    let more = r#"resistances: "Cold", immunities: "Slashing from nonmagical attacks", condition_immunities: "Poisoned",
        senses: {Darkvision: 120}, entries: [(name: "Stench", text: "It reeks.")]"#;
    let ogre = variant("ogre", "undead, minion", more);
    let rows = [&ogre["resistances"], &ogre["immunities"], &ogre["condition_immunities"]];
    assert_eq!(rows, ["Necrotic, Cold", "Poison; Slashing from nonmagical attacks", "Exhaustion, Poisoned"]);
    assert_eq!(ogre["senses"]["Darkvision"], 120);
    assert_eq!([&ogre["entries"][0]["name"], &ogre["entries"][1]["name"]], ["Stench", "One of Many"]);
}

#[test]
fn they_stack_on_every_monster_of_both_books() {
    let project = Project::built_in();
    for (sheet, folder) in [("Creature", "monsters"), ("Creature51", "srd51/monsters")] {
        let sheet = project.sheet(sheet).unwrap();
        for file in repository(&format!("data/{folder}")).read_dir().unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let monster = sheet.instance_from_ron(&format!("(extends: \"{folder}/{name}\", with: {VARIANTS:?})"));
            let monster = results(&monster.unwrap());
            let dice: rulec::Dice = monster["hit_dice"].as_str().unwrap().parse().unwrap();
            let twice_the_mean =
                dice.groups().map(|group| group.count * (group.faces + 1)).sum::<i64>() + 2 * dice.bonus();
            assert_eq!(monster["hp"], twice_the_mean.div_euclid(2).max(1), "{name}");
        }
    }
}
