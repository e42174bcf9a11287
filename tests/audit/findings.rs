//! What is a finding, what is not, and which figure takes the blame.

use serde_json::Value;

use crate::support::{NEWT, WARDEN, edited, fields, reports, summary};

#[track_caller]
fn check(block: &str, edits: &[(&str, &str)], expected: &[&str]) -> Value {
    let report = reports(edited(block, edits)).remove(0);
    assert_eq!(summary(&report), expected, "{edits:?}");
    assert_eq!(fields(&report, "unread"), [""; 0], "{edits:?}");
    report
}

#[test]
fn correct_blocks_have_every_figure_checked() {
    // 6 modifiers, AC, HP and its dice, a save, 2 skills, passive, XP, to hit, a DC, and 3 rolls of 2 figures.
    assert_eq!(check(WARDEN, &[], &[])["checked"], 22);
    // 6 modifiers, 6 saves, 2 of initiative, HP and its dice, 2 skills, passive, XP, PB, to hit, 2 DCs, 3 rolls.
    assert_eq!(check(NEWT, &[], &[])["checked"], 30);
}

#[test]
fn each_kind_of_figure_is_checked() {
    for (block, old, new, finding) in [
        (WARDEN, "9 (-1)", "9 (+0)", "modifiers.Int 0 -> -1"),
        (WARDEN, "Class** 16", "Class** 17", "ac 17 -> 16"),
        (WARDEN, "16 (chain shirt, shield)", "11 (15 with *mage armor*)", "ac_alt 15 -> 14"),
        (WARDEN, "39 (", "40 (", "hp 40 -> 39"),
        (WARDEN, "6d8 + 12", "6d8 + 6", "hit_dice 6d8 + 6 -> 6d8 + 12"),
        (WARDEN, "6d8 + 12", "7d8 + 12", "hit_dice 7d8 + 12 -> 6d8 + 12"),
        (WARDEN, "Con +4", "Con +5", "saves.Con 5 -> 4"),
        (WARDEN, "Athletics +5", "Athletics +4", "skills.Athletics 4 -> 5"),
        (WARDEN, "Perception 13", "Perception 11", "passive_perception 11 -> 13"),
        (WARDEN, "450 XP", "400 XP", "xp 400 -> 450"),
        (WARDEN, "+5 to hit", "+6 to hit", "attacks.Longsword.to_hit 6 -> 5"),
        (WARDEN, "7 (1d8", "8 (1d8", "attacks.Longsword.average 8 -> 7"),
        (WARDEN, "(1d8 + 3)", "(1d8 + 4)", "attacks.Longsword.damage 1d8 + 4 -> 1d8 + 3"),
        (WARDEN, "(1d10 + 3)", "(1d10 + 2)", "attacks.Longsword.versatile.damage 1d10 + 2 -> 1d10 + 3"),
        (WARDEN, "DC 13", "DC 15", "save_dcs.Drop the Bar 15 -> 13"),
        (WARDEN, "10 (3d6)", "11 (3d6)", "rolls.Drop the Bar.average 11 -> 10"),
        (NEWT, "+5 (15)", "+5 (14)", "initiative_score 14 -> 15"),
        (NEWT, "Cha 8 -1 -1", "Cha 8 -1 -2", "saves.Cha -2 -> -1"),
        (NEWT, "PB +3", "PB +2", "pb 2 -> 3"),
        (NEWT, "1,800;", "1,800, or 2,000 in lair;", "xp_lair 2000 -> 2300"),
        (NEWT, "3 (1d6)", "4 (1d6)", "attacks.Bite.plus[0].average 4 -> 3"),
        (NEWT, "escape DC 15", "escape DC 19", "escape_dcs.Bite 19 -> 17"),
        (NEWT, "Skills", "Gear Plate Armor Skills", "ac 15 -> 18"),
    ] {
        check(block, &[(old, new)], &[finding]);
    }
}

#[test]
fn a_bare_armor_class_is_a_finding_where_other_blocks_name_their_armor() {
    let bare = crate::support::edited(WARDEN, &[("16 (chain shirt, shield)", "13")]);
    let first = |text: &str| crate::support::summary(&crate::support::reports(text)[0]);
    assert_eq!(first(&format!("{bare}\n{WARDEN}")), ["ac 13 -> 11"]);
    assert!(first(&bare).is_empty());
}

#[test]
fn spellcasting_is_held_to_the_ability_that_it_names() {
    let casting =
        |figures| format!("Its spellcasting ability is Wisdom (spell save DC {figures} to hit with spell attacks).");
    check(WARDEN, &[("The warden never gives change.", &casting("11, +3"))], &[]);
    check(WARDEN, &[("The warden never gives change.", &casting("13, +5"))], &["spellcasting.dc 13 -> 11"]);
    check(WARDEN, &[("The warden never gives change.", &casting("11, +4"))], &["spellcasting.to_hit 4 -> 3"]);
}

#[test]
fn a_skill_is_named_as_the_books_write_it() {
    // Dex +1 and proficiency +2 give +3, and expertise +5.
    let report = check(WARDEN, &[("Athletics +5", "Sleight of Hand +2")], &["skills.SleightOfHand 2 -> 3"]);
    let reason = report["findings"][0]["reason"].as_str().unwrap();
    assert!(reason.starts_with("the Sleight of Hand bonus is printed +2"), "{reason}");
}

#[test]
fn a_cause_is_reported_once() {
    let consequences = |report: Value| fields(&report["findings"][0], "consequences").join(" ");
    let skill = check(
        WARDEN,
        &[("Perception +3", "Perception +2"), ("Perception 13", "Perception 12")],
        &["skills.Perception 2 -> 3"],
    );
    assert_eq!(consequences(skill), "passive_perception");
    assert_eq!(
        consequences(check(WARDEN, &[("39 (6d8 + 12)", "33 (6d8 + 6)")], &["hit_dice 6d8 + 6 -> 6d8 + 12"])),
        "hp"
    );
    check(WARDEN, &[("16 (+3)", "12 (+3)")], &["abilities.Str 12 -> 16"]);
    check(NEWT, &[("Perception +4", "Perception +8")], &["skills.Perception 8 -> 4"]);
    check(NEWT, &[("+5 (15)", "+7 (15)")], &["initiative 7 -> 5"]);
    check(NEWT, &[("Str 18 +4 +4", "Str 18 +3 +3")], &["modifiers.Str 3 -> 4"]);
    check(NEWT, &[("+5 (15)", "+6 (16)")], &["initiative 6 -> 5"]);
    check(NEWT, &[("CR 5", "CR 9")], &["cr 9 -> 5"]);
    check(NEWT, &[("CR 5 (XP 1,800", "CR 4 (XP 1,100")], &["pb 3 -> 2"]);
    check(NEWT, &[("+7, reach", "+8, reach"), ("13 (2d8 + 4)", "14 (2d8 + 5)")], &["attacks.Bite.to_hit 8 -> 7"]);
}

#[test]
fn the_likely_slip_is_named() {
    let hint = |edits: &[(&str, &str)]| reports(edited(WARDEN, edits))[0]["findings"][0]["hint"].clone();
    assert_eq!(hint(&[("2 (450 XP)", "5 (1,800 XP)"), ("humanoid", "giant")]), "fits proficiency +2, but CR 5 has +3");
    assert_eq!(hint(&[("450 XP", "700 XP")]), "fits CR 3");
    assert_eq!(hint(&[("Class** 16", "Class** 14")]), "fits without the shield");
    assert_eq!(hint(&[("39 (6d8", "45 (6d10")]), "fits a Large creature, but this one is Medium");
    assert_eq!(hint(&[(", Perception +3", "")]), "fits proficiency in Perception, but the skills do not list it");
}

#[test]
fn honest_primitives_are_no_finding_and_the_rare_ones_are_listed() {
    let sword = "+5 to hit, reach 5 ft., one target. *Hit:* 7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) slashing damage if used with two hands";
    let attack = "attacks.Longsword.to_hit";
    for (old, new, unusual) in [
        ("Athletics +5", "Athletics +7", None),
        ("16 (chain shirt, shield)", "19 (natural armor, shield)", None),
        ("16 (chain shirt, shield)", "20 (Plate Mail and Shield)", None),
        ("16 (chain shirt, shield)", "17 (turtle shell)", Some("ac")),
        ("16 (chain shirt, shield)", "13 (Unarmored Defense)", Some("ac")),
        ("Medium", "Small or Medium", None),
        ("DC 13", "DC 12", None),
        ("DC 13 Strength saving throw", "DC 25 Strength check", None),
        ("DC 13 Strength saving throw", "Strength saving throw (DC 5 + the toll)", None),
        (
            "DC 13 Strength saving throw",
            "DC 19 Constitution saving throw against poison",
            Some("save_dcs.Drop the Bar"),
        ),
        (sword, "+3 to hit, reach 5 ft., one target. *Hit:* 5 (1d8 + 1) slashing damage", None),
        (sword, "+5 to hit, reach 5 ft., one target. *Hit:* 1 slashing damage", None),
        (sword, "+3 to hit, reach 5 ft., one target. *Hit:* 7 (1d8 + 3) slashing damage", Some(attack)),
        (sword, "+4 to hit, reach 5 ft., one target. *Hit:* 6 (1d8 + 2) slashing damage", Some(attack)),
        (sword, "+5 to hit, reach 5 ft., one target. *Hit:* 4 (1d8) slashing damage", Some(attack)),
        (sword, "+5 to hit, reach 5 ft., one target. *Hit:* 5 (1d8 + 1) slashing damage", Some(attack)),
        ("2 (450 XP)", "1/2 (100 XP)", None),
    ] {
        let report = check(WARDEN, &[(old, new)], &[]);
        assert_eq!(fields(&report, "unusual"), Vec::from_iter(unusual), "{new}");
    }
}

#[test]
fn a_person_may_take_proficiency_from_its_level() {
    // Level 6 has +3, where CR 2 has +2.
    let edits = [
        ("Con +4", "Con +5"),
        ("+5", "+6"),
        ("Con +6", "Con +5"),
        ("Perception +3", "Perception +4"),
        ("Perception 13", "Perception 14"),
    ];
    assert_eq!(fields(&check(WARDEN, &edits, &[]), "unusual"), ["pb"]);
}

#[test]
fn a_dc_alone_does_not_show_that_proficiency_follows_level() {
    check(WARDEN, &[("DC 13", "DC 14")], &["save_dcs.Drop the Bar 14 -> 13"]);
}

#[test]
fn a_weapon_is_not_put_down_to_a_worse_ability_on_its_roll_alone() {
    // Only Cha +0 would give +2 to hit.
    let flat =
        ("7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) slashing damage if used with two hands", "1 slashing damage");
    check(WARDEN, &[flat, ("+5 to hit", "+2 to hit")], &["attacks.Longsword.to_hit 2 -> 3"]);
}

#[test]
fn one_departure_is_allowed_but_not_two() {
    // Con would give +4 to hit, but the damage is still that of Strength.
    check(WARDEN, &[("+5 to hit", "+4 to hit")], &["attacks.Longsword.to_hit 4 -> 5"]);
}

#[test]
fn the_same_dice_may_be_repeated_with_a_bonus_of_their_own() {
    let raging = ("8 (1d10 + 3) slashing damage if used with two hands", "9 (1d8 + 5) slashing damage while raging");
    check(WARDEN, &[raging], &[]);
    check(WARDEN, &[raging, ("9 (1d8", "10 (1d8")], &["attacks.Longsword.instead[0].average 10 -> 9"]);
}

#[test]
fn spellcasting_is_checked_however_it_is_worded() {
    // Wis +1 and proficiency +2 give DC 11 and +3.
    for figures in [
        "(save DC 13, +4 to hit)",
        "(spell DC 13; spell attack bonus +4)",
        "and its spell save DC is 13. Its spell attack modifier is +4",
    ] {
        let casting = format!("Its spellcasting ability is Wisdom {figures}");
        let edit = ("The warden never gives change", casting.as_str());
        check(WARDEN, &[edit], &["spellcasting.dc 13 -> 11", "spellcasting.to_hit 4 -> 3"]);
    }
}

#[test]
fn the_end_of_one_roll_is_not_the_average_of_the_next() {
    let dice_alone = [
        ("7 (1d8 + 3) slashing damage", "1d8 + 3 slashing damage (1d10 + 3)"),
        ("10 (3d6) bludgeoning damage", "3d6 bludgeoning damage (4d6 if prone)"),
    ];
    check(WARDEN, &dice_alone, &[]);
}
