//! What each shipped template prints.

use serde_json::{Value, json};

use crate::{EXPORTS, Folder, assert_has};

const REGENT: (&str, &str) = ("regent.ron", include_str!("ash_regent.ron"));

#[test]
fn a_block_is_laid_out_in_each_format() {
    let folder = Folder::with(&[REGENT]);
    insta::assert_snapshot!("text", folder.prints("eval regent.ron"));
    for template in ["markdown", "homebrewery", "obsidian"] {
        insta::assert_snapshot!(
            template,
            folder.prints(&format!("eval regent.ron srd51/archetypes/mage.ron --template {template}"))
        );
    }
}

#[test]
fn the_guard_has_the_books_figures_in_5etools() {
    let printed = Folder::with(&[]).prints("eval srd51/archetypes/guard.ron guard.ron guard.ron --template 5etools");
    let file: Value = serde_json::from_str(&printed).unwrap();
    // The same creature twice would be refused by the schema.
    let [old, new] = &file["monster"].as_array().unwrap()[..] else { panic!("{printed}") };
    assert_ne!(old["source"], new["source"]);
    assert_eq!(new["ac"], json!([{"ac": 16, "from": ["chain shirt", "shield"]}]));
    assert_eq!(new["hp"], json!({"average": 11, "formula": "2d8 + 2"}));
    assert_eq!(new["skill"], json!({"perception": "+2"}));
    assert_eq!(new["cr"], json!({"cr": "1/8", "xp": 25}));
    assert_has(&old["action"].to_string(), "{@atk mw,rw} {@hit 3} to hit");
    assert_has(&new["action"].to_string(), "{@h}4 ({@damage 1d6 + 1}) Piercing damage.");
}

#[test]
fn a_recharge_is_tagged_for_5etools() {
    assert_has(&Folder::with(&[REGENT]).prints("eval regent.ron --template 5etools"), "Cinder Storm {@recharge 5}");
}

#[test]
fn advantage_on_initiative_is_stated_where_no_trait_explains_it() {
    let folder = Folder::with(&[]);
    let guard = "eval guard.ron --template markdown --set initiative_advantage=true";
    assert_has(&folder.prints(guard), "It has advantage on initiative rolls.");
    let alert = r#"--set entries=[(name:"Alert",section:Trait,text:"Initiative!")]"#;
    assert!(!folder.prints(&format!("{guard} {alert}")).contains("advantage"));
}

#[test]
fn no_format_drops_the_authors_words() {
    let folder = Folder::with(&[REGENT]);
    let words = [
        "The ash regent sheds dim light.",
        "Water hisses on it.",
        "the target is branded.",
        "Flare (1/Day)",
        "The regent can take 2 legendary actions.",
        "It burns again.",
        "ash falls.",
        "It rules what is left.",
        "Ignan",
        "in cinder form",
        "bludgeoning from nonmagical attacks",
    ];
    for template in EXPORTS {
        let printed = folder.prints(&format!("eval regent.ron --template {template}"));
        for words in words {
            // Foundry has fields and keys for these.
            let wanted = match (template, words) {
                ("foundry", "Flare (1/Day)") => "\"Flare\"",
                ("foundry", "Ignan") => "\"ignan\"",
                ("foundry", "bludgeoning from nonmagical attacks") => r#"["bludgeoning"],"bypasses":["mgc"]"#,
                _ => words,
            };
            assert_has(&printed, wanted);
        }
    }
}

#[test]
fn every_number_of_a_page_has_its_own_derivation() {
    let page = Folder::with(&[REGENT]).prints("eval regent.ron guard.ron srd51/monsters/werewolf.ron --template html");
    let (_, data) = page.split_once(r#"id="derivations">"#).unwrap();
    let book: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    let position = |value: &Value| value.as_u64().unwrap() as usize;
    let figures: Vec<&str> = page.split(r#"<span data-why=""#).skip(1).collect();
    assert!(figures.len() > 60);
    for figure in figures {
        let (number, shown) = figure.split_once("</span>").unwrap().0.split_once("\">").unwrap();
        let step = &book["steps"][position(&book["roots"][number.parse::<usize>().unwrap()])];
        assert_eq!(book["texts"][position(&step[1])], shown.trim_start_matches('+').replace('−', "-").replace(',', ""));
    }
    assert!(!page.contains("regent.ron") && !page.contains("rules/"), "a page names no folder or data file");
}

#[test]
fn creatures_share_their_derivations() {
    let folder = Folder::with(&[]);
    let [one, two] =
        ["guard.ron", "guard.ron guard.ron"].map(|files| folder.prints(&format!("eval {files} --template html")));
    let steps = |page: &str| page.split_once(r#""steps":"#).unwrap().1.to_owned();
    assert_eq!(steps(&one), steps(&two));
}

#[test]
fn every_opening_phrase_of_one_entry_is_set_off_once() {
    let text =
        "Melee or Ranged Weapon Attack: a. Ranged Weapon Attack: b. Failure or Success: c. Success: d. Hit: e. Hit: f.";
    let entries = format!("entries: [(name: \"All\", text: \"{text}\"),");
    let folder = Folder::with(&[("a.ron", &REGENT.1.replace("entries: [", &entries))]);
    assert_has(
        &folder.prints("eval a.ron --template markdown"),
        "*Melee or Ranged Weapon Attack:* a. *Ranged Weapon Attack:* b. *Failure or Success:* c. *Success:* d. *Hit:* e. *Hit:* f.",
    );
}

#[test]
fn a_stat_block_needs_a_creature() {
    for template in EXPORTS {
        assert_has(&Folder::with(&[]).refuses(&format!("eval cleric.ron --template {template}")), "needs a `Creature`");
    }
}

/// The export of a creature with a bite and these fields. Strength 14 and proficiency give +4 to hit.
fn biter(fields: &str, template: &str) -> String {
    let creature = format!(
        r#"Creature(name: "Biter", size: Medium, level: 2, cr: 1, own_attacks: [(name: "Bite", dice: "1d6")],
        abilities: {{Str: 14, Dex: 10, Con: 10, Int: 10, Wis: 10, Cha: 10}}, {fields})"#
    );
    Folder::with(&[("a.ron", &creature)]).prints(&format!("eval a.ron --template {template}"))
}

#[test]
fn an_entry_takes_the_place_of_what_it_names() {
    let parry = r#"features: [(name: "Parry", section: Reaction, usage: "1/Day", save: Dex)]"#;
    for (entry, wanted) in [
        (r#"name: "Parry""#, "### Reactions\n\n***Parry (1/Day).*** chomp"),
        (r#"name: "parry", usage: "2/Day""#, "### Reactions\n\n***parry (2/Day).*** chomp"),
        (r#"name: "Parry", section: Action"#, "*Hit:* 5 (1d6 + 2).\n\n***Parry"),
    ] {
        let printed = biter(&format!(r#"{parry}, entries: [({entry}, text: "chomp")]"#), "markdown");
        assert_has(&printed, wanted);
        assert!(!printed.contains("Saving Throw"), "{printed}");
    }
    let printed = biter(r#"entries: [(name: "bite", text: "chomp")]"#, "markdown");
    assert!(printed.contains("### Actions\n\n***bite.*** chomp\n\n## Credits"), "{printed}");
}

#[test]
fn mentioning_an_attack_does_not_lose_it() {
    for entry in [
        r#"name: "Lunge", section: Reaction, text: "Attacks at {attacks[Bite].to_hit|signed}.""#,
        r#"name: "Lunge", text: "{attacks[Bite].to_hit} for {attacks[Bite].damage}.""#,
        r#"name: "Bite", section: Legendary, text: "It bites once.""#,
    ] {
        assert_has(&biter(&format!("entries: [({entry})]"), "markdown"), "***Bite.*** *Melee Attack Roll:* +4");
    }
}

#[test]
fn an_attack_has_the_usage_and_the_save_of_its_feature() {
    let printed = biter(r#"features: [(name: "bite", usage: "1/Day", save: Con)]"#, "markdown");
    assert_has(&printed, "***Bite (1/Day).*** *Melee");
    assert_eq!(printed.matches("DC 10").count(), 1);
}

#[test]
fn healing_is_not_damage() {
    let mend = r#"features: [(name: "Mend", rolls: [(dice: "2d8", type: "healing"), (dice: "1d4", type: "fire")])]"#;
    assert_has(&biter(mend, "markdown"), "9 (2d8) healing; 2 (1d4) Fire damage.");
    assert_has(&biter(mend, "5etools"), "9 ({@dice 2d8}) healing; 2 ({@damage 1d4}) Fire damage.");
}
