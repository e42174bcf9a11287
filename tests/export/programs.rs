//! What other programs need of an export, and the finished sentences as data.

use std::fs;

use serde_json::{Value, json};

use crate::{EXPORTS, Folder, assert_has};

const CHOSEN: (&str, &str) = ("chosen.ron", include_str!("chosen.ron"));

fn json_of(arguments: &str) -> Value {
    serde_json::from_str(&Folder::with(&[CHOSEN]).prints(&format!("eval {arguments}"))).unwrap()
}

#[test]
fn every_export_credits_the_books_with_their_links() {
    for template in EXPORTS {
        let printed = Folder::with(&[]).prints(&format!("eval guard.ron --template {template}"));
        assert_has(&printed, "by Wizards of the Coast LLC");
        assert_has(&printed, "https://www.dndbeyond.com/srd");
        assert_has(&printed, "https://dnd.wizards.com/resources/systems-reference-document");
        assert_has(&printed, "https://creativecommons.org/licenses/by/4.0/legalcode");
    }
}

#[test]
fn a_character_has_a_level_and_no_rating() {
    let export = |template| Folder::with(&[]).prints(&format!("eval ilse.ron --template {template}"));
    for template in ["markdown", "homebrewery", "html"] {
        assert!(!export(template).contains("XP 0") && !export(template).contains("data-cr=\"0\""), "{template}");
    }
    assert!(export("obsidian").contains("\nlevel: 5\n") && !export("obsidian").contains("\ncr:"));
    let monster = &json_of("ilse.ron --template 5etools")["monster"][0];
    assert_eq!((monster.get("cr"), &monster["level"], &monster["pbNote"]), (None, &json!(5), &json!("+3")));
    assert_eq!(json_of("ilse.ron --template foundry")["system"]["details"].get("cr"), Some(&Value::Null));
    let player = &json_of("ilse.ron --template improved-initiative")["Creatures.rulec-2024-ilse"];
    assert_eq!((&player["Player"], &player["Challenge"]), (&json!("player"), &json!("5")));
}

#[test]
fn obsidian_loses_no_entry_to_a_namesake() {
    let folder = Folder::with(&[CHOSEN]);
    let behir = folder.prints("eval monsters/behir.ron --template obsidian");
    assert_eq!(behir.matches("- name: \"Swallow\"").count(), 1);
    assert!(behir.contains("The target is swallowed") && behir.contains("it spits the creature out"), "{behir}");
    let note = folder.prints("eval chosen.ron --template obsidian");
    assert_has(&note, "- name: \"Chain\"\n");
    assert_has(&note, "- name: \"Chain (2)\"\n");
    assert_has(&note, r#"desc: "The gate drops.\n\nThe bridge sways.""#);
}

#[test]
fn obsidian_gets_a_plain_name_a_modifier_and_a_place_in_its_bestiary() {
    let guard =
        r#"Creature(extends: "guard.ron", name: "Guard #2", alignment: "[[a]] & b", initiative_training: Expert)"#;
    let note = Folder::with(&[("a.ron", guard)]).prints("eval a.ron --template obsidian");
    assert!(note.starts_with("---\nstatblock: inline\n---\n"), "{note}");
    assert_has(&note, "\nname: \"Guard #2\"\n");
    assert_has(&note, r#"alignment: "\u005b\u005ba\u005d\u005d & b""#);
    // Dexterity +1, and twice a proficiency bonus of 2.
    assert_has(&note, "\nmodifier: 5\n");
}

#[test]
fn spells_are_lists_in_5etools() {
    let dragon = &json_of("monsters/adult_red_dragon.ron --template 5etools")["monster"][0];
    let casting = &dragon["spellcasting"][0];
    assert_eq!(casting["will"][0], "{@spell Command|XPHB} (level 2)");
    assert_eq!(casting["daily"], json!({"1": ["{@spell Fireball|XPHB}"]}));
    assert_eq!((&casting["ability"], &casting["displayAs"]), (&json!("cha"), &json!("action")));
    assert_has(&casting["headerEntries"].to_string(), "spell save {@dc 20}");
    assert!(!casting["headerEntries"].to_string().contains("Fireball"));
    assert!(!dragon["action"].to_string().contains("Spellcasting"));
    assert_eq!((&dragon["legendaryActions"], &dragon["legendaryActionsLair"]), (&json!(3), &json!(4)));

    let mage = &json_of("srd51/archetypes/mage.ron --template 5etools")["monster"][0];
    assert_eq!(mage["spellcasting"][0]["spells"]["5"]["slots"], 1);
    assert_eq!(mage["spellcasting"][0]["displayAs"], "trait");
}

#[test]
fn dcs_and_conditions_are_tagged_for_5etools() {
    let printed = json_of("monsters/behir.ron chosen.ron --template 5etools").to_string();
    assert_has(&printed, "{@condition Grappled|XPHB} (escape {@dc 16})");
    assert_has(
        &printed,
        "A {@condition Frightened|XPHB} target that fails a {@dc 9} check falls {@condition Prone|XPHB}.",
    );
    assert!(!printed.contains("DC ") && !printed.contains("{@condition {"), "{printed}");
}

#[test]
fn no_gear_is_a_dead_link_in_5etools() {
    let file = json_of("chosen.ron --template 5etools");
    let gear = json!([
        "half plate armor|xphb",
        "shield|xphb",
        "longsword|xphb",
        {"item": "toll bell|rulechomebrew2024", "displayName": "Toll Bell"},
        {"item": "dagger|xphb", "quantity": 2, "displayName": "Daggers"},
    ]);
    assert_eq!(file["monster"][0]["gear"], gear);
    assert_eq!(file["item"], json!([{"name": "Toll Bell", "source": "RulecHomebrew2024", "rarity": "none"}]));
}

#[test]
fn namesakes_are_told_apart() {
    let folder = Folder::with(&[
        ("a.ron", r#"Creature(extends: "guard.ron", name: "Guard (2)")"#),
        ("b.ron", r#"Creature(extends: "guard.ron", name: "GUARD", level: 9)"#),
    ]);
    let export = |template| -> Value {
        serde_json::from_str(&folder.prints(&format!("eval guard.ron a.ron b.ron --template {template}"))).unwrap()
    };
    let names: Vec<Value> =
        export("5etools")["monster"].as_array().unwrap().iter().map(|one| one["name"].clone()).collect();
    assert_eq!(names, ["Guard", "Guard (2)", "GUARD (3)"]);
    assert_eq!(export("improved-initiative").as_object().unwrap().len(), 4);
}

const SPEAR: &str = "Melee or Ranged Attack Roll: +3, reach 5 ft. or range 20/60 ft. Hit: 4 (1d6 + 1) Piercing damage.";

#[test]
fn json_has_the_finished_sentences() {
    let guard = json_of("guard.ron --template json");
    let actions =
        json!({"key": "Action", "heading": "Actions", "entries": [{"title": "Spear", "paragraphs": [SPEAR]}]});
    assert_eq!(guard["sections"], json!([actions]));
    assert_eq!(guard["rows"][0], json!({"label": "AC", "text": "16 (chain shirt, shield)"}));
    assert_eq!(guard["values"]["attacks"][0]["to_hit"], 3);
}

#[test]
fn a_template_of_any_kind_can_have_the_finished_sentences() {
    let template = "{% import 'parts/sections.j2' as sections %}\
        {{ (sections.plain(instance) | from_json)[0].entries[0].paragraphs[0] }}";
    for (file, wanted) in
        [("a.txt.j2", SPEAR.to_owned()), ("a.json.j2", format!("\"{SPEAR}\"")), ("a.csv.j2", format!("\"{SPEAR}\""))]
    {
        assert_eq!(Folder::with(&[(file, template)]).prints(&format!("eval guard.ron --template {file}")), wanted);
    }
    let errors = Folder::with(&[("a.j2", "{{ name | from_json }}")]).refuses("eval guard.ron --template a.j2");
    assert_has(&errors, "`from_json` was given no JSON");
}

#[test]
fn a_folder_gets_a_file_for_each_data_file() {
    let folder = Folder::with(&[("card.j2", "{{ ac }}")]);
    let files = "guard.ron srd51/archetypes/guard.ron troll.ron";
    assert_has(&folder.refuses(&format!("eval {files} --template foundry -o actors")), "`-o FOLDER/`");
    assert_eq!(folder.prints(&format!("eval {files} --template foundry -o actors/")), "3 files written to `actors/`\n");
    let read = |path: &str| fs::read_to_string(folder.0.path().join(path)).unwrap();
    assert_eq!(read("actors/troll.json"), folder.prints("eval troll.ron --template foundry"));
    assert_has(&read("actors/guard.json"), r#""rules":"2024""#);
    assert_has(&read("actors/guard-2.json"), r#""rules":"2014""#);

    // A folder that exists needs no slash.
    folder.prints("eval guard.ron --template card.j2 -o actors");
    assert_eq!(read("actors/guard.txt"), "16");
}

#[test]
fn a_folder_is_left_alone_when_a_file_fails_or_would_be_overwritten() {
    let guard = r#"Creature(extends: "guard.ron")"#;
    let folder = Folder::with(&[("bad.ron", "Creature("), ("mine/a.ron", guard), ("copy.ron.j2", "{{ ac }}")]);
    folder.refuses("eval guard.ron bad.ron --template foundry -o actors/");
    assert!(!folder.0.path().join("actors").exists());
    assert_has(&folder.refuses("eval troll.ron mine --template copy.ron.j2 -o mine"), "is read by this run");
    assert_eq!(fs::read_dir(folder.0.path().join("mine")).unwrap().count(), 1);
}
