//! What the SRD rules tell an author who slips, and the facts that they read out of text.

use std::fs;

use serde_json::{Value, json};

use crate::run::{GUARD, eval, refusal, root, rulec, stdout, with_sets};

/// What a run that succeeds warns of, with line wrapping undone.
fn warnings(sets: &[&str]) -> String {
    let stderr = with_sets(&["check", GUARD], sets).assert().success().get_output().stderr.clone();
    String::from_utf8(stderr).unwrap().split_whitespace().filter(|word| *word != "│").collect::<Vec<_>>().join(" ")
}

#[test]
fn a_monks_defense_allows_no_shield() {
    // 10, +2 for Dexterity and +2 for the shield. A barbarian's keeps its +1 for Constitution.
    let monk = "tests/books/faults/monk-shield.ron";
    assert_eq!(eval(&[monk], &[])["ac"], 14);
    assert_eq!(eval(&[monk], &["unarmored_defense=Con"])["ac"], 15);
}

#[test]
fn damage_is_never_negative() {
    let block = stdout(&mut rulec(&["eval", "tests/books/faults/negative-damage.ron"]));
    assert!(block.contains("Hit: 0 (1d4 - 4)"), "{block}");
}

#[test]
fn a_misspelt_damage_type_gets_a_suggestion() {
    for (set, meant) in [
        (r#"own_attacks=[(name: "Bite", dice: "1d6", type: "pierceing")]"#, "piercing"),
        (r#"own_attacks=[(name: "Bite", dice: "1d6", plus: [(dice: "1d6", type: "Lighting")])]"#, "lightning"),
        (r#"features=[(name: "Burn", rolls: [(dice: "1d6", type: "fier")])]"#, "fire"),
        ("resistances=cold; bludgeoning and slashng from nonmagical attacks", "slashing"),
    ] {
        let said = warnings(&[set]);
        assert!(said.contains(&format!("did you mean `{meant}`?")), "{said}");
    }
    assert_eq!(
        warnings(&["resistances=Void", "immunities=Poison; Poisoned", "vulnerabilities=damage from spells"]),
        ""
    );
}

#[test]
fn an_entry_that_hides_an_attacks_figures_is_warned_of() {
    let said = warnings(&[r#"entries=[(name: "spear", text: "The target is pushed 5 feet.")]"#]);
    assert!(said.contains("to-hit and damage are lost") && said.contains("`effect`"), "{said}");
    assert_eq!(warnings(&[r#"entries=[(name: "Spear", text: "A jab at {attacks[0].to_hit}.")]"#]), "");
    assert_eq!(warnings(&[r#"entries=[(name: "Spear", section: Lore, text: "An heirloom.")]"#]), "");
}

#[test]
fn check_finds_a_wrong_mark() {
    let feature = |text: &str| format!(r#"features=[(name: "Glare", rolls: [(dice: "1d6")], text: "{text}")]"#);
    for mark in ["{dc}", "{roll 2}", "{2d6 + Strength}", "{2d}", "{rider}", "{}"] {
        let said = refusal(&mut with_sets(&["check", GUARD], &[&feature(mark)]));
        assert!(said.contains(&format!("`Glare` has the mark `{mark}`")), "{said}");
    }
    assert!(refusal(&mut with_sets(&["check", GUARD], &[&feature("a {b")])).contains("never closed"));
    let bite = r#"own_attacks=[(name: "Bite", effect: "DC {escape}")]"#;
    assert!(refusal(&mut with_sets(&["check", GUARD], &[bite])).contains("`Bite` has the mark"));

    let block = stdout(&mut with_sets(&["eval", GUARD], &[&feature("{{a}} {roll 1} { 2d6 - 1 + Str }")]));
    assert!(block.contains("Glare. {a} 3 (1d6) 7 (2d6)"), "{block}");
}

#[test]
fn a_field_of_other_tools_is_told_its_place() {
    for (set, field) in [
        ("spells=[]", "`spellcasting`"),
        ("actions=[]", "`features`"),
        ("hit_dice=2d8", "`level`"),
        (r#"traits=["Keen Mind"]"#, "`features`"),
        (r#"traits=[(name: "Keen Mind", text: "It forgets nothing.")]"#, "`features`"),
        (r#"own_attacks=[(name: "Bite", damage: "1d6")]"#, "`dice`"),
    ] {
        let said = refusal(&mut with_sets(&["eval", GUARD], &[set]));
        assert!(said.rsplit_once("help:").unwrap().1.contains(field), "{said}");
    }
}

/// What `eval` says of a guard with these further fields, in a project with this house rule.
fn refusal_beside(house_rule: &str, fields: &str, flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("rules")).unwrap();
    fs::write(folder.path().join("rules/ours.rules"), house_rule).unwrap();
    let guard = fs::read_to_string(root().join(GUARD)).unwrap().replace("Creature(", &format!("Creature({fields}"));
    fs::write(folder.path().join("ours.ron"), guard).unwrap();
    refusal(rulec(&["eval", "ours.ron"]).args(flags).current_dir(folder.path()))
}

#[test]
fn a_field_of_a_house_rule_that_is_off_names_it() {
    let rule = "extends Creature\ninput morale: Int = 7\nlet nerve = 1";
    assert!(refusal_beside(rule, "morale: 3,", &[]).contains("--with ours.rules"));
    assert!(refusal_beside(rule, "", &["--set", "morale=3"]).contains("--with ours.rules"));
    assert!(!refusal_beside(rule, "nerve: 3,", &[]).contains("ours.rules"));
    assert!(!refusal_beside("extends D20\ninput morale: Int = 7", "morale: 3,", &[]).contains("ours.rules"));
}

#[test]
fn a_requirement_that_an_override_breaks_points_at_it() {
    let rule = "extends Creature\noverride pb = 9\noverride hp = 3\nrequire passive_perception < 15 else \"too alert\"";
    let said = refusal_beside(rule, "", &["--with", "ours.rules"]);
    assert!(said.contains("override pb = 9 · ─┬ · ╰── reads this override"), "{said}");
    assert_eq!(said.matches("reads this override").count(), 1, "{said}");
}

#[test]
fn damage_types_are_read_out_of_text() {
    for (text, types, conditional) in [
        ("Fire", json!(["fire"]), 0),
        ("None", json!([]), 0),
        (" Cold,FIRE , and poison damage.", json!(["cold", "fire", "poison"]), 0),
        ("void/acid", json!(["acid", "void"]), 0),
        ("cold; bludgeoning, piercing, and slashing from nonmagical attacks", json!(["cold"]), 1),
        ("damage from spells; nonmagical bludgeoning, piercing", json!([]), 2),
    ] {
        let creature = eval(&[GUARD], &[&format!("resistances=\"{text}\"")]);
        assert_eq!(creature["resistant_to"], types, "{text}");
        assert_eq!(creature["conditional_defenses"].as_array().unwrap().len(), conditional, "{text}");
    }
}

#[test]
fn a_recharge_is_read_however_it_is_spelt() {
    let usages = [
        ("Recharge 5-6", json!(5)),
        ("recharge 4 – 6", json!(4)),
        ("(Recharge 6)", json!(6)),
        ("Recharges on a 5 or 6", json!(5)),
        ("Wolf Form Only; Recharge: 5+", json!(5)),
        ("Recharges after a Short or Long Rest", Value::Null),
        ("Recharge 2d4 rounds", Value::Null),
        ("3/Day", Value::Null),
    ];
    let features: String = usages.iter().map(|(usage, _)| format!(r#"(name: "Roar", usage: "{usage}"),"#)).collect();
    let creature = eval(&[GUARD], &[&format!("features=[{features}]")]);
    for (position, (usage, least)) in usages.iter().enumerate() {
        assert_eq!(&creature["feature_stats"][position]["recharge"], least, "{usage}");
    }
}
