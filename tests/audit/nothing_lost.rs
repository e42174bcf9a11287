//! Blocks as authors really write them: audit raises no false alarm, and import keeps every figure and every word.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use crate::support::{NEWT, Run, WARDEN, edited, fields, folder_with, run_in};

/// A file of `faults/`, the fields of its findings, and what the imported block must print, each once.
const CASES: &[(&str, &[&str], &[&str])] = &[
    ("ac-ability-trait.md", &[], &["Class** 16"]),
    ("ac-flat-trait.md", &[], &["14 (leather armor)"]),
    ("ac-form.md", &[], &["14 (studded leather in humanoid form)"]),
    ("ac-near-name.md", &[], &["15 (coin mail)"]),
    ("ac-scraps.md", &[], &["15 (armor scraps)"]),
    ("attack-named-like-weapon.txt", &["attacks.Maul.average"], &["Maul"]),
    ("colossal.txt", &[], &["Gargantuan elemental", "18 (stone hide)", "it rolls these openly"]),
    (
        "cr-last-villain.txt",
        &["rolls.Action 2: Briar Storm!.average"],
        &["### Villain Actions", "Close Ranks!", "3 (700 XP)", "Leader"],
    ),
    ("cr-point-five.md", &[], &["Challenge** 1/2"]),
    ("damage-choice.txt", &[], &["7 (2d6) cold or thunder damage (duelist's choice)"]),
    ("damage-trait.md", &[], &["9 (1d8 + 5)"]),
    ("dc-wordings.md", &["save_dcs.Flare", "save_dcs.Flash", "save_dcs.Fume"], &["Flare"]),
    ("expertise-die.md", &[], &["Perception +3", "+1d4", "passive Perception 15"]),
    ("five-etools.json", &["hp"], &["26 (4d8 + 8)", "+5 to hit"]),
    ("flat-damage-sum.md", &[], &["Hit:* 4 bludgeoning"]),
    ("flat-dc.md", &["save_dcs.Cursed Chime"], &["DC 12 Wisdom"]),
    ("habitat-gear.txt", &[], &["Daggers (6)", "Habitat: Urban; Treasure: Individual"]),
    ("import-ac-lowered.md", &[], &["17 (natural armor)"]),
    ("json-hover-dropped.json", &[], &["30 ft. (hover)"]),
    ("json-leading-plus.json", &[], &["+ 2 to its AC"]),
    ("json-no-armor-words.json", &[], &["17 (natural armor)", "15 (natural armor)", "14 (natural armor)"]),
    ("json-perception-is-wisdom.json", &["skills.Perception"], &["passive Perception 13"]),
    ("json-speed-dropped.json", &[], &["30 ft., beamwalking 60 ft."]),
    ("kind-in-sentence.md", &[], &["*Medium monstrosity, Unaligned*", "for my harbour game"]),
    ("lair-bullets-twice.md", &[], &["A wave strikes", "DC 14 Strength", "7 (2d6)"]),
    ("lair-dc.md", &[], &["DC 15 Dexterity"]),
    ("lose-armor-name.md", &[], &["15 (crab-shell coat)"]),
    ("lose-sense-note.md", &[], &["blindsight 30 ft. (blind beyond this radius)"]),
    ("magic-weapon-trait.md", &[], &["+7 to hit", "9 (1d8 + 5)"]),
    ("metres.txt", &[], &["40 ft., climb 25 ft.", "darkvision 60 ft."]),
    ("missed-save-dc.md", &["spellcasting.dc"], &["save DC 14"]),
    ("no-hit-dice.md", &[], &["Hit Points** 26\n"]),
    ("obsidian.md", &["hp"], &["26 (4d8 + 8)", "+5 to hit"]),
    ("own-save.md", &[], &["DC 18 Constitution"]),
    ("own-sense.md", &[], &["oresense 60 ft."]),
    ("own-skill.md", &[], &["Athletics +5, Engineering +2"]),
    ("pdf-attacks-line.txt", &[], &["from nonmagical attacks", "** Common"]),
    ("pdf-cr-last.txt", &[], &["1 (200 XP)", "Skirmisher"]),
    ("prose-marks.md", &[], &["heals 2*3 hit points. If HP <half and AC >12 it flees. Spells: light*, bless."]),
    ("race-for-size.txt", &[], &["## Odrin : Lay Brother", "Medium male hill dwarf, any alignment", "25 ft."]),
    ("range-as-average.md", &[], &["0-3 (1d4 - 1)"]),
    ("reach-units.md", &[], &["reach 1.5 m", "range 1 mile"]),
    ("regional-effects.md", &["rolls..average"], &["### Regional Effects", "A wave strikes", "10 (3d6) poison"]),
    ("scores-before-ac.txt", &["ac"], &["## Toll Reeve", "12 (leather armor)", "1/2 (100 XP)"]),
    ("size-unknown-loses-type.json", &[], &["Gargantuan elemental"]),
    ("skill-in-form.md", &[], &["Stealth +4", "+6 in eel form"]),
    ("speed-after-state.md", &[], &["25 ft., fly 30 ft.; 40 ft. in wolf form"]),
    ("speed-condition-haste.txt", &[], &["30 ft.; 60 ft. while quickened", "18 (breastplate, haste)"]),
    ("speed-keys.json", &[], &["25 ft., fly 30 ft."]),
    ("spell-blames-dex.md", &["attacks.Sleet Dart.to_hit"], &["Sleet Dart"]),
    ("squad.md", &[], &["*Large humanoid", "65 (10d8 + 20)", "32 (5d6 + 15)"]),
    ("tagline.txt", &[], &["owes money in three towns"]),
    ("tetracube-file.monster", &[], &["Class** 9", "22 (4d8 + 4)"]),
    ("value-on-next-line.txt", &["skills.Insight"], &["Pell mends clocks"]),
    ("variant-wrong-owner.md", &[], &["## Mud Calf"]),
];

fn sample(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/audit/faults").join(name)).unwrap()
}

pub(crate) struct Imported {
    folder: tempfile::TempDir,
    pub(crate) run: Run,
}

impl Imported {
    pub(crate) fn new(blocks: &str, flags: &[&str]) -> Self {
        let folder = folder_with(blocks);
        let run = run_in(folder.path(), &[&["import", "blocks.md", "-o", "out"], flags].concat());
        assert_eq!(run.status, 0, "{}", run.err);
        Self { folder, run }
    }

    pub(crate) fn eval(&self, flags: &[&str]) -> Run {
        let run = run_in(self.folder.path(), &[&["eval", "out"], flags].concat());
        assert_eq!(run.status, 0, "{}", run.err);
        run
    }

    /// As Markdown, with what that escapes put back.
    pub(crate) fn printed(&self) -> String {
        let text =
            self.eval(&["--template", "markdown"]).out.replace('\\', "").replace("&lt;", "<").replace("&gt;", ">");
        (33..127u8).fold(text, |text, code| text.replace(&format!("&#{code};"), &char::from(code).to_string()))
    }
}

fn check(cases: &[(&str, &[&str], &[&str])]) {
    let mut wrong = Vec::new();
    for (name, findings, words) in cases {
        let reports = crate::support::reports(sample(name));
        let all = |key| reports.iter().flat_map(|report| fields(report, key)).collect::<Vec<_>>();
        if all("findings") != *findings || !all("unread").is_empty() {
            wrong.push(format!("{name}: findings {:?}, unread {:?}", all("findings"), all("unread")));
        }
        let printed = Imported::new(&sample(name), &[]).printed();
        for words in words.iter().filter(|words| printed.matches(**words).count() != 1) {
            wrong.push(format!("{name}: `{words}` is not once in\n{printed}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_first_half_of_the_samples_are_read_whole() {
    check(&CASES[..CASES.len() / 2]);
}

#[test]
fn the_second_half_of_the_samples_are_read_whole() {
    check(&CASES[CASES.len() / 2..]);
}

#[test]
fn what_cannot_be_read_is_reported_and_kept() {
    let report = &crate::support::reports(sample("column-break-bare-speed.md"))[0];
    assert_eq!((fields(report, "findings"), fields(report, "unread")), (vec!["attacks.Prow.average"], vec!["speed"]));
    assert!(Imported::new(&sample("column-break-bare-speed.md"), &[]).printed().contains("50 ft. (hover)"));

    let printed = Imported::new(&sample("hp-without-dice.txt"), &[]).printed();
    for words in ["20 (+ 10 for each spell level above 2)", "11 + the spell's level", "1d8 + 3 + the spell's level"] {
        assert!(printed.contains(words), "{printed}");
    }
    assert!(crate::support::audit(sample("critterdb.json"), &[]).err.contains("CritterDB, which is not read"));
    let fraction = edited(&sample("json-speed-dropped.json"), &[("\"walk\": 30", "\"walk\": 30, \"fly\": 7.5")]);
    assert_eq!(fields(&crate::support::reports(fraction)[0], "unread"), ["speed"]);
}

#[test]
fn numbers_are_read_whole_with_their_units() {
    let attacks =
        Imported::new(&sample("reach-units.md"), &[]).eval(&["--format", "json"]).lines()[0]["attacks"].clone();
    let distances = [
        &attacks[0]["reach"],
        &attacks[1]["reach"],
        &attacks[2]["range"],
        &attacks[3]["range"],
        &attacks[3]["long_range"],
    ];
    assert_eq!(distances, [5, 10, 5280, 30, 120]);
    let comma = edited(&sample("cr-point-five.md"), &[(".5", "0,5")]);
    assert_eq!(Imported::new(&comma, &[]).eval(&["--format", "json"]).lines()[0]["cr"], "1/2");
}

#[test]
fn what_import_had_to_decide_is_noted_once() {
    for (name, note) in [("json-no-armor-words.json", "names no armor at all"), ("colossal.txt", "no size `Colossal`")]
    {
        assert_eq!(Imported::new(&sample(name), &[]).run.err.matches(note).count(), 1, "{name}");
    }
    assert!(crate::support::audit(sample("spell-blames-dex.md"), &[]).err.contains("Cha +3"));
}

#[test]
fn keep_gives_back_each_disputed_figure() {
    let wrong = [
        ("16 (chain shirt, shield)", "19 (chain shirt, shield)"),
        ("39 (6d8 + 12)", "50 (6d8 + 14)"),
        ("Con +4", "Con +9"),
        ("Athletics +5", "Athletics +11"),
        ("passive Perception 13", "passive Perception 18"),
        ("+5 to hit", "+8 to hit"),
        ("7 (1d8 + 3)", "11 (1d8 + 7)"),
        ("DC 13", "DC 19"),
        ("10 (3d6)", "12 (3d6)"),
    ];
    let block = edited(WARDEN, &wrong);
    let (kept, mended) = (Imported::new(&block, &["--keep"]), Imported::new(&block, &[]).printed());
    let printed = kept.printed();
    for (right, wrong) in wrong {
        assert!(printed.contains(wrong), "no `{wrong}` in\n{printed}");
        assert!(!mended.contains(wrong), "`{wrong}` did not give way to `{right}` in\n{mended}");
    }
    assert!(printed.contains("8 (1d10 + 3)"));
    // They are figures, and not only words.
    let values = &kept.eval(&["--format", "json"]).lines()[0];
    assert_eq!(
        [&values["attacks"][0]["to_hit"], &values["attacks"][0]["average"], &values["feature_stats"][0]["dc"]],
        [8, 11, 19]
    );
    assert!(Imported::new(&sample("flat-dc.md"), &["--keep"]).printed().contains("DC 16 Wisdom"));
}

#[test]
fn a_plain_attack_follows_its_fields() {
    let imported = Imported::new(&sample("no-hit-dice.md"), &[]);
    let settings =
        ["own_attacks[0].reach=15", "own_attacks[0].type=cold", r#"own_attacks[0].plus=[(dice: "1d4", type: "fire")]"#];
    let flags: Vec<&str> =
        settings.iter().flat_map(|setting| ["--set", setting]).chain(["--template", "markdown"]).collect();
    let printed = imported.eval(&flags).out;
    assert!(printed.contains("reach 15 ft.") && printed.contains("cold damage plus 2 (1d4) fire damage"), "{printed}");
}

#[test]
fn a_plain_multiattack_and_a_save_for_half_become_fields() {
    let bite =
        "***Bite.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 5 (1d4 + 3) piercing damage.";
    let routines = [
        (
            "makes three attacks: one with its bite and two with its longsword",
            json!([["Bite", 1, 1], ["Longsword", 2, 1]]),
        ),
        ("makes two Longsword attacks or three Bite attacks", json!([["Longsword", 2, 1], ["Bite", 3, 2]])),
        ("attacks once with its bite and twice with its longswords", json!([["Bite", 1, 1], ["Longsword", 2, 1]])),
        ("makes two melee attacks", json!([["Bite", 2, 1]])),
        ("makes as many bite attacks as it has heads", json!([])),
        ("makes four attacks: one with its bite and two with its longsword", json!([])),
    ];
    let block = |(words, _): &(&str, _)| {
        let actions = format!("### Actions\n***Multiattack.*** The warden {words}.\n\n{bite}\n\n");
        edited(
            WARDEN,
            &[
                ("### Actions\n", &actions),
                ("10 (3d6) bludgeoning damage", "10 (3d6) bludgeoning damage, or half as much on a success"),
            ],
        )
    };
    let creatures = Imported::new(&routines.iter().map(block).collect::<Vec<_>>().join("\n"), &[])
        .eval(&["--format", "json"])
        .lines();
    for (creature, (words, wanted)) in creatures.iter().zip(routines) {
        let parts = creature["multiattack"].as_array().unwrap().iter();
        let parts: Vec<_> = parts.map(|part| json!([part["attack"], part["count"], part["routine"]])).collect();
        assert_eq!(json!(parts), wanted, "{words}");
        assert_eq!(
            [&creature["feature_stats"][0]["half"], &creature["feature_stats"][0]["recharge"]],
            [&json!(true), &json!(5)]
        );
    }
}

#[test]
fn words_that_the_rules_would_put_otherwise_are_kept() {
    let rock = "***Rock.*** *Melee Weapon Attack:* +5 to hit, range 20/60 ft., one target. *Hit:* 6 (1d6 + 3) bludgeoning damage.";
    let armor = "11 in human form, 14 (natural armor) in bear form";
    let block =
        edited(WARDEN, &[("16 (chain shirt, shield)", armor), ("### Actions", &format!("### Actions\n{rock}\n"))]);
    let printed = Imported::new(&block, &[]).printed();
    assert!(printed.contains(rock) && printed.contains("14 (natural armor) in bear form"), "{printed}");

    let grouped = sample("json-hover-dropped.json").replacen("\"name\"", "\"group\": \"Lamps\", \"name\"", 1);
    assert!(Imported::new(&grouped, &[]).printed().contains("***Group.*** Lamps"));
}

#[test]
fn it_is_the_creature_itself_until_a_trait_speaks_of_another() {
    let traits = [
        ("Whenever the warden takes cold damage, it must succeed on a DC 19 Wisdom saving throw or sulk.", 0),
        ("When a creature touches the warden, it must succeed on a DC 19 Wisdom saving throw or sulk.", 1),
        ("After a heavy blow, the warden must succeed on a DC 19 Wisdom saving throw or sulk.", 0),
        ("Each creature within 10 feet of the warden must succeed on a DC 19 Wisdom saving throw.", 1),
        ("A creature that hits the warden must make a DC 19 Wisdom saving throw.", 1),
        ("If a horse sees the warden, it must make a DC 19 Wisdom saving throw.", 1),
    ];
    for (words, findings) in traits {
        let report = &crate::support::reports(edited(WARDEN, &[("The warden never gives change.", words)]))[0];
        assert_eq!(fields(report, "findings").len(), findings, "{words}");
    }
}

#[test]
fn a_speed_may_be_named_after_its_figure() {
    let block = edited(WARDEN, &[("30 ft.", "30 ft., 60 ft. fly, 20 ft. (swimming)")]);
    let speeds = &Imported::new(&block, &[]).eval(&["--format", "json"]).lines()[0]["speeds"];
    assert_eq!(*speeds, json!({"Walk": 30, "Fly": 60, "Swim": 20}));
}

#[test]
fn a_table_of_modifiers_gives_the_least_scores() {
    let block = edited(
        WARDEN,
        &[("| 16 (+3) | 12 (+1) | 14 (+2) | 9 (-1) | 13 (+1) | 10 (+0) |", "| +3 | +1 | +2 | -1 | +1 | +0 |")],
    );
    assert_eq!(crate::support::audit(&block, &[]).status, 0);
    let abilities = &Imported::new(&block, &[]).eval(&["--format", "json"]).lines()[0]["abilities"];
    assert_eq!(*abilities, json!({"Str": 16, "Dex": 12, "Con": 14, "Int": 8, "Wis": 12, "Cha": 10}));
}

#[test]
fn a_folder_is_read() {
    let folder = folder_with(WARDEN);
    std::fs::write(folder.path().join("newt.txt"), NEWT).unwrap();
    std::fs::write(folder.path().join("README.md"), "Two creatures.").unwrap();
    let run = run_in(folder.path(), &["audit", "."]);
    assert!(run.status == 0 && run.out.starts_with("2 blocks read") && run.err.contains("README.md"), "{}", run.err);
}

/// Made-up words go at the ends of random lines and on lines of their own. Each must be printed or be reported,
/// unless its whole block is. Headings are spared, since one with more words ends the block.
#[test]
fn no_word_of_a_block_is_lost() {
    const BLOCKS: usize = 80;
    let shape = prop::sample::select(vec![" ({})", ", {}", " {}", "; {} 30 ft.", "\n**{}** yes", "\n{}."]);
    let block = (any::<bool>(), prop::collection::vec((any::<prop::sample::Index>(), shape), 1..3));
    let config = Config {
        cases: 1,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..Config::default()
    };
    let test = |blocks: Vec<(bool, Vec<(prop::sample::Index, &str)>)>| {
        let (mut text, mut words) = (String::new(), Vec::new());
        for (number, (is_modern, additions)) in blocks.into_iter().enumerate() {
            let name = format!("Beast {number:02}");
            let block = if is_modern { NEWT.replace("Kiln Newt", &name) } else { WARDEN.replace("Toll Warden", &name) };
            let mut lines: Vec<String> = block.lines().map(str::to_owned).collect();
            let worded: Vec<usize> = (0..lines.len())
                .filter(|&line| lines[line].contains(char::is_alphabetic) && !lines[line].ends_with("Actions"))
                .collect();
            for (line, shape) in additions {
                let letter = |place: usize| char::from(b'a' + (words.len() / place % 26) as u8);
                let word = format!("zorq{}{}", letter(26), letter(1));
                lines[*line.get(&worded)] += &shape.replace("{}", &word);
                words.push((name.clone(), word));
            }
            text += &(lines.join("\n") + "\n\n");
        }
        let folder = folder_with(&text);
        let said = run_in(folder.path(), &["import", "blocks.md", "-o", "out", "--keep"]).err;
        let printed = run_in(folder.path(), &["eval", "out", "--template", "markdown"]).out;
        let is_refused = |name: &str| said.lines().any(|line| line.contains(name) && line.contains("is not imported"));
        let all = format!("{said}{printed}").to_lowercase();
        let lost = words.iter().filter(|(name, word)| !all.contains(word) && !is_refused(name));
        let lost: Vec<_> = lost.filter_map(|(_, word)| text.lines().find(|line| line.contains(word))).collect();
        assert!(lost.is_empty(), "{lost:#?}");
        assert!(printed.matches("\n## ").count() > BLOCKS / 2, "most blocks are imported");
        Ok(())
    };
    TestRunner::new(config)
        .run(&prop::collection::vec(block, BLOCKS), test)
        .map_err(|error| error.to_string().chars().take(4000).collect::<String>())
        .unwrap();
}
