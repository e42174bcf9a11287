//! What a game master reads: the reports in each form, and the messages for bad input.

#![cfg(feature = "cli")]

use rulec::Workspace;

use crate::support::{ENCOUNTER, YARDSTICK};

fn render(data: &str, template: &str) -> String {
    Workspace::from_sources([("data/fight.ron", data)]).unwrap().render(&["data/fight.ron"], template).unwrap()
}

/// It has prose with a placeholder, and a name that is markup.
const IMP: &str =
    r#"(extends: "guard.ron", name: "<b>*Imp*|", entries: [(name: "Taunt", text: "It has {hp} lives.")])"#;

#[test]
fn an_encounters_page_holds_each_foes_block_once() {
    let data =
        format!(r#"Encounter(party: ["ilse"], foes: [(creature: "ogre"), (creature: {IMP}), (creature: "ogre")])"#);
    for (template, ogre) in [("html", "<h2>Ogre</h2>"), ("markdown", "## Ogre\n")] {
        let page = render(&data, template);
        assert!(page.contains("High difficulty for 1 character of level 5: 925 XP"), "{page}");
        assert_eq!(page.matches(ogre).count(), 1, "{page}");
        assert!(page.contains("Greatclub.") && page.contains(" lives.") && !page.contains("{hp}"), "{page}");
        assert!(!page.contains("<b>*Imp"), "{page}");
    }
}

#[test]
fn a_duel_and_a_yardstick_have_charts_in_each_form() {
    let duel = format!(r#"Duel(attacker: "ogre", defender: {IMP})"#);
    let yardstick = format!("Yardstick(creature: {IMP})");
    for (template, bar, mark) in [("html", "<rect class=\"bar\"", "<circle"), ("markdown", "█", "◆")] {
        // The ogre drops a guard in 35,441 turns of 81,920.
        let page = render(&duel, template);
        assert!(page.contains("in one turn 43.3% of the time") && page.contains(bar), "{page}");
        assert!(!page.contains("<b>*Imp"), "{page}");
        assert_eq!(page.contains("|--:|--:|:--|"), template == "markdown", "{page}");
        let page = render(&yardstick, template);
        assert!(page.contains("of CR 1/8 in SRD 5.2.1") && page.contains(mark), "{page}");
        assert!(!page.contains("<b>*Imp"), "{page}");
    }
}

#[test]
fn a_character_prints_its_level_and_no_rating() {
    for template in ["creature", "markdown", "html", "homebrewery"] {
        let block = render(r#"Character(extends: "brand.ron")"#, template);
        assert!(block.contains("Level") && !block.contains("XP 0") && !block.contains("0 XP"), "{block}");
    }
}

#[test]
fn diff_shows_a_long_fraction_as_a_decimal() {
    let folder = tempfile::tempdir().unwrap();
    let duel = r#"Duel(attacker: "guard", defender: (extends: "guard.ron", fixed_hp: 1))"#;
    std::fs::write(folder.path().join("duel.ron"), duel).unwrap();
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("rulec");
    let output =
        command.current_dir(folder.path()).args(["diff", "duel.ron", "--set", "attacker_vantage=Advantage"]).unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    // It hits on 13 or more, so it fails for 20 rounds with chance 0.6^20, or with advantage 0.36^20.
    let line = text.lines().find(|line| line.starts_with("attacker_drops_by_round[19]")).unwrap();
    assert!(line.split_whitespace().skip(1).eq(["≈0.999963", "≈1.000000", "+3.66e-5"]), "{text}");
}

#[test]
fn bad_input_is_told_what_to_write() {
    let refusal = |sheet: &rulec::Sheet, fields: &str| {
        let outcome = sheet.instance_from_ron(&format!("({fields})")).and_then(|instance| sheet.evaluate(&instance));
        outcome.err().unwrap_or_else(|| panic!("{fields} was accepted")).to_string()
    };
    let against_ogre = |fields: &str| refusal(&ENCOUNTER, &format!(r#"{fields} foes: [(creature: "ogre")]"#));
    let brand_with = |fields: &str| against_ogre(&format!(r#"party: [(extends: "brand", {fields})],"#));
    let bo = r#"name: "Bo", armor_class: 12, hit_points: 9"#;
    let scores = "{Str: 9, Dex: 9, Con: 9, Int: 9, Wis: 9, Cha: 9}";
    for (message, words) in [
        (refusal(&ENCOUNTER, "levels: [5], foes: []"), "needs a foe"),
        (against_ogre(""), "needs `levels`"),
        (against_ogre("levels: [21],"), "21"),
        (against_ogre(r#"levels: [5], party: ["ilse"],"#), "remove `levels` or `party`"),
        (against_ogre(&format!("party: [Player({bo})],")), "needs a `level`"),
        (against_ogre(&format!("party: [Player({bo}, level: 1, abilities: {scores})],")), "has no scores"),
        (brand_with("classes: []"), "needs a class"),
        (brand_with("classes: [(class: Bard, level: 20), (class: Monk)]"), "add up to level 21"),
        (brand_with("classes: [(class: Bard), (class: Bard)]"), "Bard twice"),
        (brand_with("hp_rolls: [1, 11]"), "the d10 of level 3 cannot roll 11"),
        (brand_with("hp_rolls: [1, 1, 1, 1, 1]"), "the first level is not rolled"),
        (refusal(&YARDSTICK, r#"creature: "ilse""#), "Ilse has no challenge rating"),
    ] {
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_projects_own_character_sheet_wins() {
    let workspace = Workspace::from_sources([
        ("rules/mine.rules", "sheet Character  input luck: Int  output fate = 2 * luck"),
        ("data/ann.ron", "Character(luck: 21)"),
        ("data/fate.txt.j2", "{{ fate }}"),
    ]);
    assert_eq!(workspace.unwrap().render(&["data/ann.ron"], "data/fate.txt.j2").unwrap(), "42");
}
