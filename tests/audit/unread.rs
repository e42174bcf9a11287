//! What cannot be read is reported, never dropped or guessed, and no text stops the reader.

use proptest::prelude::{Strategy, prop};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{NEWT, WARDEN, audit, edited, fields, reports, summary};

#[test]
fn an_unreadable_field_is_named_and_the_rest_is_checked() {
    let mut wrong = Vec::new();
    for (old, new, field) in [
        ("39 (6d8 + 12)", "five times its level", "hp"),
        ("39 (6d8 + 12)", "1950 (300d8 + 600)", "hp"),
        ("16 (chain shirt, shield)", "13 + PB", "ac"),
        ("**Armor Class** 16 (chain shirt, shield)\n", "", "ac"),
        ("Con +4", "Con +2 plus PB", "saves"),
        ("2 (450 XP)", "—", "cr"),
        ("2 (450 XP)", "45 (450 XP)", "cr"),
        ("+5 to hit", "your spell attack modifier to hit", "Longsword"),
        ("(1d8 + 3)", "(1d8 \u{fffd} 3)", "Longsword"),
        ("7 (1d8 + 3) slashing", "7 + PB slashing", "Longsword"),
        ("DC 13", "DC 99999999999999999999", "Drop the Bar (Recharge 5-6)"),
        ("*Medium humanoid (human), lawful neutral*", "", "size"),
        ("### Actions", "# Elsewhere", "Longsword"),
        ("passive", "darkvision, passive", "senses"),
        ("Perception 13", "Perception", "senses"),
        ("30 ft.", "30 ft., flyy 60 ft.", "speed"),
    ] {
        let report = reports(edited(WARDEN, &[(old, new), ("9 (-1)", "9 (+1)")])).remove(0);
        if fields(&report, "unread") != [field] || summary(&report) != ["modifiers.Int 1 -> -1"] {
            wrong.push(format!("{new}: unread {:?}, findings {:?}", fields(&report, "unread"), summary(&report)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_slip_in_a_known_word_is_unread_with_the_word_meant() {
    let plain = WARDEN.replace('*', "");
    let cases = [
        (WARDEN, "chain shirt", "studded lether", "ac", "Studded Leather Armor"),
        (WARDEN, "chain shirt", "hide armr", "ac", "Hide Armor"),
        (WARDEN, "shield", "sheild", "ac", "Shield"),
        (WARDEN, "chain shirt", "natrual armor", "ac", "natural armor"),
        (WARDEN, "shield)", "shield), 18 with barkskn", "ac", "Barkskin"),
        (NEWT, "Immunities", "Gear Brestplate Immunities", "ac", "Breastplate"),
        (WARDEN, "passive", "darkvison 60 ft., passive", "senses", "darkvision"),
        (WARDEN, "Skills", "Skils", "skills", "Skills"),
        (WARDEN, "Challenge", "Challange", "cr", "Challenge"),
        (&plain, "Skills", "Skils", "skills", "Skills"),
        (&plain, "Saving Throws", "Savng Throws", "saves", "Saving Throws"),
        (&plain, "Damage Resistances", "Damge Resistances", "resistances", "Damage Resistances"),
    ];
    let all = reports(cases.map(|(block, old, new, ..)| edited(block, &[(old, new)])).join("\n"));
    assert_eq!(all.len(), cases.len());
    for (report, (_, _, new, field, meant)) in all.iter().zip(cases) {
        assert_eq!((fields(report, "unread"), summary(report)), (vec![field], vec![]), "{new}");
        assert!(report["unread"][0]["reason"].as_str().unwrap().contains(&format!("(is it `{meant}`?)")), "{report}");
    }
}

#[test]
fn an_authors_own_word_or_a_wrapped_field_is_no_slip() {
    let plain = WARDEN.replace('*', "");
    let edits = [
        ("chain shirt", "bone armor"),
        ("chain shirt", "magic armor"),
        ("chain shirt", "leather scraps"),
        ("Senses", "Gear Mace, Pike, Heavy Crossbow, Light\nHammer (2), Rope\nSenses"),
        ("Senses", "Gear Mace, Pike, Heavy Crossbow, Iron\nBands of Binding\nSenses"),
        ("Athletics +5, ", "Athletics +5\nAnimal Handling +3\n"),
        ("30 ft.", "30 ft.\nFly 60 ft. (hover)"),
        (
            "passive",
            "blindsight 30 ft. or 10 ft. while deafened (blind beyond this radius)\nDarkvision 60 ft., passive",
        ),
        ("cold", "cold;\nBludgeoning from Nonmagical\nAttacks that aren't Silvered"),
        ("Dwarvish", "Dwarvish\nTelepathy 30 ft."),
        ("never gives change", "gives change on a 6 (d6)"),
    ];
    let all = reports(edits.map(|edit| edited(&plain, &[edit])).join("\n"));
    assert_eq!(all.len(), edits.len());
    for (report, (_, new)) in all.iter().zip(edits) {
        assert_eq!((fields(report, "unread"), summary(report)), (vec![], vec![]), "{new}");
    }
}

#[test]
fn a_lost_score_is_unread_and_its_modifier_stands_in() {
    let report = reports(edited(NEWT, &[("Str 18", "Str"), ("+7, reach", "+9, reach")])).remove(0);
    assert_eq!(fields(&report, "unread"), ["abilities.Str"]);
    assert_eq!(summary(&report), ["attacks.Bite.to_hit 9 -> 7"]);
}

#[test]
fn an_unreadable_block_is_counted_and_spoils_no_other() {
    for (old, new) in [("| 10 (+0) |", "|"), ("16 (+3)", "99 (+44)"), ("12 (+1)", "12")] {
        let text = format!("{}\n{NEWT}", edited(WARDEN, &[(old, new)]));
        let run = audit(&text, &["--format", "json"]);
        let reports = run.lines();
        assert_eq!((&reports[0]["read"], &reports[1]["read"]), (&false.into(), &true.into()), "{new}");
        assert_eq!(fields(&reports[0], "unread"), ["abilities"], "{new}");
        assert_eq!(run.status, 1);
        assert!(audit(&text, &[]).out.starts_with("1 of 2 blocks read"));
    }
}

#[test]
fn a_file_without_blocks_is_an_error_that_names_the_cause() {
    for (text, cause) in [
        ("", "no stat block"),
        ("Dear diary,\nAC 12 is low.", "no stat block"),
        ("[{\"name\": \"Rat\",}]", "not valid JSON"),
        ("```json\n{\"hit_points\": 3}\n```", "code fence"),
        ("%PDF-1.7\n", "this is a PDF"),
        ("{\"name\": \"Rat\", \"system\": {}}", "unknown shape"),
        ("A\x00C\x00 \x001\x00", "UTF-16"),
    ] {
        let run = audit(text, &[]);
        assert_eq!(run.status, 1, "{text}");
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn bytes_that_are_not_text_are_reported_and_the_figures_still_checked() {
    let (before, after) = WARDEN.split_once("never").unwrap();
    let run = audit([before.as_bytes(), b"n\xe9ver", after.as_bytes()].concat(), &[]);
    assert!(run.err.contains("not valid UTF-8"), "{}", run.err);
    assert!(run.out.contains("22 values checked"), "{}", run.out);
}

#[test]
fn hostile_text_ends_with_a_report() {
    let long = |unit: &str| unit.repeat(5_000);
    let entry = |unit: &str| format!("{WARDEN}{}", unit.repeat(200));
    for text in [
        format!("[{{\"name\": {}{}}}]", long("["), long("]")),
        long("AC 1\n"),
        long("<"),
        long("["),
        long("<!--"),
        long("{{a "),
        long("> "),
        long("*"),
        long("STR DEX CON\n"),
        long("Hit\n"),
        edited(WARDEN, &[("39 (", &format!("40 {} (", long(" ")))]),
        entry("Melee Attack Roll: +1 "),
        entry("9 (1d4) "),
        entry("DC 30 Wisdom save "),
    ] {
        let run = audit(&text, &[]);
        assert!(run.status <= 1 && !run.err.contains("panicked"), "{}", &text[..40]);
    }
}

#[test]
fn a_block_may_hold_256_kibibytes_and_no_more() {
    let creature = |size: usize| {
        let scores =
            r#""strength": 9, "dexterity": 9, "constitution": 9, "intelligence": 9, "wisdom": 9, "charisma": 9"#;
        format!("{{{scores}{}}}", " ".repeat(size - scores.len() - 2))
    };
    let both = reports(format!("[{}, {}]", creature(256 << 10), creature((256 << 10) + 1)));
    assert_eq!((&both[0]["read"], fields(&both[1], "unread")), (&true.into(), vec!["block"]));
    // In text, what fits is still checked.
    let report = reports(format!("{}\n{}", edited(WARDEN, &[("39 (", "40 (")]), "x".repeat(256 << 10))).remove(0);
    assert_eq!((summary(&report), fields(&report, "unread")), (vec!["hp 40 -> 39".to_owned()], vec!["block"]));
}

#[test]
fn a_file_may_hold_eight_million_pieces_and_no_more() {
    let pieces = |count: usize| audit(format!(r#"[{{"strength": "{}"}}]"#, ",".repeat(count - 2)), &[]);
    assert!(pieces(8_000_000).out.starts_with("0 of 1 block"));
    assert!(pieces(8_000_001).err.contains("limit of 8,000,000 pieces"));
}

#[test]
fn a_file_may_hold_a_hundred_thousand_blocks_and_no_more() {
    let json = |count: usize| format!(r#"[{{"strength": 9}}{}]"#, ",{}".repeat(count - 1));
    assert!(audit(json(100_000), &[]).out.starts_with("0 of 100,000 blocks"));
    assert!(audit(json(100_001), &[]).err.contains("limit of 100,000 blocks"));
    // Lines that could open a block are counted before any is looked at.
    assert!(audit("AC 1\n".repeat(100_000), &[]).err.contains("no stat block"));
    assert!(audit("AC 1\n".repeat(100_001), &[]).err.contains("limit of 100,000 blocks"));
}

#[test]
fn damaged_blocks_never_crash_the_audit() {
    let scrap = prop::sample::select(vec![
        "",
        "\n",
        "é",
        "−",
        "(",
        ")",
        "0",
        "999999999",
        "**",
        "|",
        "<tr>",
        "}}",
        "d",
        "+",
        "Hit:",
        "AC 1",
        "\x0c",
    ]);
    let damage = prop::collection::vec((0..900usize, 0..12usize, scrap), 1..6);
    let mut runner = TestRunner::deterministic();
    let mut text = String::new();
    for block in [WARDEN, NEWT].repeat(200) {
        let mut block = block.to_owned();
        for (at, length, scrap) in damage.new_tree(&mut runner).unwrap().current() {
            block.replace_range(block.floor_char_boundary(at)..block.floor_char_boundary(at + length), scrap);
        }
        text += &format!("{block}\n");
    }
    let run = audit(&text, &["--format", "json"]);
    assert_eq!(run.status, 1, "{}", run.err);
    // Damage that takes both a label and a line end can run two blocks together.
    assert!(run.lines().len() > 380, "{}", run.lines().len());
}
