//! `first_release/` is release 0.1's rules and templates, with a sample of its data. `house_rules/` was written against it.
//!
//! The figures are the books', or are worked from the formulas in `house_rules/`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{assert_keeps, frozen};

const EXPORTS: [&str; 5] = ["markdown", "homebrewery", "obsidian", "5etools", "html"];

/// Each creature's file, name, AC and HP, and one of its attacks.
const SAMPLE: [(&str, &str, i64, i64, &str); 9] = [
    ("archetypes/guard", "Guard", 16, 11, "Spear"),
    ("archetypes/mage", "Mage", 15, 81, "Arcane Burst"),
    ("archetypes/knight", "Knight", 18, 52, "Greatsword"),
    ("monsters/adult_red_dragon", "Adult Red Dragon", 19, 256, "Rend"),
    ("monsters/troll", "Troll", 15, 94, "Rend"),
    ("monsters/werewolf", "Werewolf", 15, 71, "Scratch"),
    ("monsters/swarm_of_bats", "Swarm of Bats", 12, 11, "Bites"),
    ("srd51/monsters/ogre", "Ogre", 11, 59, "Greatclub"),
    ("srd51/archetypes/archmage", "Archmage", 12, 99, "Dagger"),
];

/// A project made of frozen folders. What it lacks is today's built-in one.
struct Folder(TempDir);

impl Folder {
    fn of(frozen_folders: &[&str]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for name in frozen_folders {
            copy(&frozen(name), folder.0.path());
        }
        fs::create_dir_all(folder.0.path().join("rules")).unwrap();
        folder
    }

    fn without(self, folder: &str) -> Self {
        fs::remove_dir_all(self.0.path().join(folder)).unwrap();
        self
    }

    fn append(self, file: &str, text: &str) -> Self {
        let path = self.0.path().join(file);
        fs::write(&path, fs::read_to_string(&path).unwrap_or_default() + text).unwrap();
        self
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_rulec"));
        let run = command.current_dir(self.0.path()).args(arguments.split(' ')).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("eval {arguments} --format json"))).unwrap()
    }

    /// The text form and each export of the sample hold every creature's figures.
    #[track_caller]
    fn assert_prints_the_sample(&self, flags: &str) {
        let files = SAMPLE.map(|(file, ..)| format!("data/{file}.ron")).join(" ");
        for form in EXPORTS.map(|name| format!(" --template {name}")).into_iter().chain([String::new()]) {
            let printed = self.run(&format!("eval {files}{form}{flags}"));
            for (_, name, _, hp, attack) in SAMPLE {
                for part in [name, &hp.to_string(), attack] {
                    assert!(printed.contains(part), "`{form}` lacks {part} of {name}");
                }
            }
        }
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

#[test]
fn its_project_works_whole() {
    let project = Folder::of(&["first_release"]);
    project.run("check");
    project.assert_prints_the_sample("");
    assert!(project.run("eval cleric.ron").contains("Base attack"));
}

#[test]
fn its_data_gives_the_same_values_under_todays_rules() {
    let (then, now) = (Folder::of(&["first_release"]), Folder::of(&["first_release"]).without("rules"));
    for (file, name, ac, hp, _) in SAMPLE {
        let file = format!("data/{file}.ron");
        assert_keeps(&then.json(&file), &json!({ "name": name, "ac": ac, "hp": hp }));
        assert_keeps(&now.json(&format!("{file} --root .")), &then.json(&file));
    }
    assert_keeps(&now.json("data/d20/cleric.ron --root ."), &then.json("cleric.ron"));
}

#[test]
fn its_templates_print_todays_rules() {
    Folder::of(&["first_release"]).without("rules").assert_prints_the_sample(" --root .");
}

#[test]
fn todays_templates_print_its_rules() {
    let project = Folder::of(&["first_release", "house_rules"]).without("data/templates");
    project.assert_prints_the_sample("");
    project.assert_prints_the_sample(" --with taken.rules");

    // A sheet of the project's own gets no built-in text form unless it asks for one.
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/templates");
    copy(&shipped, &project.0.path().join("data/templates"));
    project.assert_prints_the_sample(" --with taken.rules");
    assert!(project.run("eval cleric.ron").contains("Base attack"));
}

#[test]
fn its_sample_house_rules_work_over_todays_rules() {
    let project = Folder::of(&["first_release"]);
    for entry in fs::read_dir(project.0.path().join("rules")).unwrap().map(Result::unwrap) {
        if entry.file_name().to_string_lossy().starts_with("srd") {
            fs::remove_file(entry.path()).unwrap();
        }
    }
    let rules = "--with max_first_hit_die.rules --with proficiency_die.rules --with species_2024.rules";
    let guard = project.json(&format!("guard.ron {rules} --set race=Dwarf"));
    assert_keeps(&guard, &json!({ "hp": 8 + 4 + 2, "speed": 30, "attack_rolls": ["1d20 + 1d4 + 1"] }));
}

#[test]
fn each_released_name_keeps_its_type() {
    let project = Folder::of(&["house_rules"]);
    for (file, rules) in [("adult_red_dragon.ron", "every_name.rules"), ("cleric.ron", "every_d20_name.rules")] {
        assert_eq!(project.json(&format!("{file} --with {rules}")), project.json(file));
    }
    assert_keeps(&project.json("guard.ron --with old_tables.rules"), &json!({ "cone": "Pine Cone", "ac": 16 }));
}

#[track_caller]
fn assert_own_names_win(project: &Folder) {
    let brawler = json!({
        "multiattack": 3, "swings": 3 * 2, "traits": [{ "name": "Stout", "weight": 4 }, { "name": "Loud", "weight": 1 }],
        "burden": 5, "mana": 2 + 9, "odds": "1/4", "folded": 7 + 2 + 100, "is_burning": true, "fixed_hp": true,
        "party": { "player": "Ilse" }, "words": 5 + 6 + 7 + 8 + 40 + 30, "trailing": 7, "also_trailing": 0,
        "legendary_uses": "many", "hp": 11, "ac": 14,
    });
    assert_keeps(&project.json("brawler.ron --with taken.rules"), &brawler);
    assert_keeps(&project.json("brawler.ron --with taken.rules --set multiattack=5"), &json!({ "swings": 10 }));
    let porter = json!({ "traits": ["Loyal", "Greedy"], "classes": 3, "spell_slots": 30, "hp": 11 + 2 });
    assert_keeps(&project.json("porter.ron"), &porter);

    let mine = project.run("eval brawler.ron --with taken.rules --template mine");
    assert!(mine.starts_with("Brawler has 3 and many; AC 14") && mine.contains("It swings 3 times."), "{mine}");
    assert!(!mine.contains("Multiattack"), "{mine}");
}

#[test]
fn own_names_win_over_any_that_are_added() {
    assert_own_names_win(&Folder::of(&["first_release", "house_rules"]));
    assert_own_names_win(&Folder::of(&["house_rules"]));
}

#[test]
fn built_in_creatures_print_the_same_beside_own_names() {
    let project = Folder::of(&["house_rules"]);
    let files = SAMPLE.map(|(file, ..)| format!("data/{file}.ron")).join(" ");
    for form in ["", " --template markdown", " --template 5etools", " --template obsidian"] {
        let line = format!("eval {files}{form}");
        assert_eq!(project.run(&format!("{line} --with taken.rules")), project.run(&line));
    }
    assert_keeps(&project.json("troll.ron --with taken.rules"), &json!({ "multiattack": 2, "traits": [], "hp": 94 }));
}

#[test]
fn a_sheet_can_gain_an_input_a_function_a_type_and_a_case() {
    let gains = r#"
        enum Element { Fire, Half, Fly }
        record Trait { title: Text }
        table Spell { ability: Ability } from "tables/skills.srd.ron"
        input multiattack: List<Text> = ["made up"]
        input traits: List<Trait> = []
        fn fold(text: Text) -> Text = text
        output mana = fold(multiattack[0])
        let words = Fire
        require mana == "made up" and words == Element.Fire and count(traits) == 0 else "a later name was seen"
    "#;
    let project = || Folder::of(&["first_release", "house_rules"]).without("data/templates/parts");
    let before = project();
    let after = project().append("rules/srd_odds.rules", gains).append("data/templates/creature.txt.j2", MADE_UP_LINE);
    assert_own_names_win(&after);
    after.run("eval guard.ron --with every_name.rules");
    assert_eq!(after.json("brawler.ron --with taken.rules"), before.json("brawler.ron --with taken.rules"));
    for form in EXPORTS {
        let line = format!("eval brawler.ron --with taken.rules --template {form}");
        assert_eq!(after.run(&line), before.run(&line));
    }
    let line = "eval brawler.ron --with taken.rules";
    assert_eq!(after.run(line), before.run(line) + "made up\n");
}

const MADE_UP_LINE: &str = "{{ (instance | as_sheet('Creature')).multiattack[0] }}\n";
