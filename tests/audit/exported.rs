//! What rulec exports, it audits without a finding, and imports again with the same figures.

use std::path::Path;

use serde_json::{Value, json};

use crate::planted::{bestiary, folders};
use crate::printer::{Layout, items};
use crate::support::{NEWT, WARDEN, fields, folder_with, reports, run_in, summary};

#[test]
fn an_imported_creature_has_none_after_its_scores_change() {
    let folder = folder_with(format!("{WARDEN}\n{NEWT}"));
    assert_eq!(run_in(folder.path(), &["import", "blocks.md", "-o", "out"]).status, 0);
    for template in ["markdown", "homebrewery"] {
        let exported = run_in(folder.path(), &["eval", "out", "--template", template, "--set", "abilities.Str=22"]).out;
        // Str +6, with proficiency +3 and +2.
        assert!(exported.contains("+9, reach") && exported.contains("+8 to hit"), "{exported}");
        let reports = reports(exported);
        assert_eq!(reports.len(), 2);
        for report in reports {
            assert!(summary(&report).is_empty() && fields(&report, "unread").is_empty(), "{template}: {report}");
        }
    }
}

/// The figures that every format prints, in an order that does not depend on the format.
fn figures(creature: &Value) -> Value {
    let sorted = |list: &str, keys: &[&str]| {
        let figures = |item: &Value| Value::from_iter(keys.iter().map(|key| item[key].clone())).to_string();
        let mut all: Vec<String> =
            items(&creature[list]).iter().filter(|item| !item[keys[0]].is_null()).map(figures).collect();
        all.sort();
        all.dedup();
        all
    };
    let mut figures = json!({
        "attacks": sorted("attacks", &["to_hit", "damage", "average", "type", "reach", "range", "long_range"]),
        "saves": sorted("feature_stats", &["dc", "save"]),
        "spells": sorted("spellcasting_stats", &["dc", "ability"]),
    });
    let same =
        "name size abilities ac hp hit_dice all_speeds senses save_bonuses skill_bonuses passive_perception cr xp pb";
    for key in same.split(' ') {
        figures[key] = creature[key].clone();
    }
    figures
}

fn imports_again(template: &str) {
    let mut wrong = Vec::new();
    for layout in [Layout::Html2024, Layout::Quoted2014] {
        let arguments = [&["eval", "--template", template], &folders(layout)[..]].concat();
        let folder = folder_with(run_in(Path::new(env!("CARGO_MANIFEST_DIR")), &arguments).out);
        // Import audits as it goes, and says no more than its counts if it finds nothing.
        let imported = run_in(folder.path(), &["import", "blocks.md", "-o", "out"]);
        let counts = imported.out.lines().next().unwrap_or_default();
        if imported.status != 0 || !counts.ends_with(", 0 findings") {
            wrong.push(imported.err + counts);
        }
        let again = run_in(folder.path(), &["eval", "out", "--format", "json"]).lines();
        let creatures = bestiary(layout);
        assert_eq!(again.len(), creatures.len());
        // At the least, each one's hit points, their dice, passive Perception and attacks were checked.
        let least: usize = creatures.iter().map(|creature| 3 + items(&creature["attacks"]).len()).sum();
        let checked = counts.split(' ').nth(3).unwrap().replace(',', "");
        assert!(checked.parse::<usize>().unwrap() >= least, "{counts}");
        for creature in &creatures {
            let imported = again.iter().find(|other| other["name"] == creature["name"]).unwrap();
            let (mut before, again) = (figures(creature), figures(imported));
            // A save that the creature itself rolls is no feature to import, and its DC stays in the words.
            let words = imported["entries"].to_string();
            let is_in_words = |save: &Value| {
                let dc = save.as_str().unwrap().split(['[', ',']).nth(1).unwrap();
                !items(&again["saves"]).contains(save) && words.contains(&format!("DC {dc} "))
            };
            before["saves"].as_array_mut().unwrap().retain(|save| !is_in_words(save));
            let moved = before.as_object().unwrap().iter().filter(|(key, value)| again[key] != **value);
            wrong.extend(
                moved.map(|(key, value)| format!("{}: {key} was {value}, and is {}", creature["name"], again[key])),
            );
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_bestiary_comes_back_from_markdown() {
    imports_again("markdown");
}

#[test]
fn the_bestiary_comes_back_from_homebrewery() {
    imports_again("homebrewery");
}

#[test]
fn the_bestiary_comes_back_from_obsidian() {
    imports_again("obsidian");
}

#[test]
fn the_bestiary_comes_back_from_5etools() {
    imports_again("5etools");
}
