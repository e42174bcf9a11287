//! The files of 5etools, Obsidian's Fantasy Statblocks and Tetra-cube. Expected figures are worked by hand.

use crate::nothing_lost::Imported;
use crate::support::{audit, edited, fields, reports, summary};

const FIVE_E_TOOLS: &str = include_str!("../fuzz/seeds/five_e_tools.json");
const OBSIDIAN: &str = include_str!("../fuzz/seeds/obsidian.md");
const TETRA_CUBE: &str = include_str!("../fuzz/seeds/tetra_cube.json");

/// The three files hold one creature: Str +4, Dex +1, Con +3, Wis +2, and proficiency +3.
const PRINTED: [&str; 14] = [
    "*Large monstrosity (eel), lawful evil*",
    "15 (natural armor)",
    "85 (10d10 + 30)",
    "20 ft., fly 40 ft. (hover)",
    "Con +6",
    "Perception +8",
    "cold; piercing from nonmagical attacks",
    "darkvision 60 ft., passive Perception 18",
    "5 (1,800 XP)",
    "+7 to hit, reach 10 ft., one target. *Hit:* 13 (2d8 + 4) piercing damage",
    "Jolt (Recharge 5–6)",
    "DC 14 Dexterity saving throw or takes 14 (4d6) lightning damage",
    "The eel may act twice.",
    "Wriggle",
];

#[test]
fn each_format_gives_the_same_block() {
    for file in [FIVE_E_TOOLS, OBSIDIAN, TETRA_CUBE] {
        for file in [file.to_owned(), format!("\u{feff}{}", file.replace('\n', "\r\n"))] {
            let run = audit(&file, &[]);
            assert_eq!(run.status, 0, "{}", run.err);
        }
        let printed = Imported::new(file, &[]).printed();
        for words in PRINTED {
            assert!(printed.contains(words), "no `{words}` in\n{printed}");
        }
    }
}

#[test]
fn a_finding_points_at_its_figure() {
    for (file, right, wrong) in
        [(FIVE_E_TOOLS, "{@dc 14}", "{@dc 29}"), (OBSIDIAN, "DC 14", "DC 29"), (TETRA_CUBE, "[CON SAVE]", "29")]
    {
        let file = edited(file, &[(right, wrong)]);
        let report = &reports(&file)[0];
        assert_eq!(summary(report), ["save_dcs.Jolt 29 -> 15"]);
        let place = |key: &str| report["findings"][0][key].as_u64().unwrap() as usize - 1;
        let there: String = file.lines().nth(place("line")).unwrap().chars().skip(place("column")).take(2).collect();
        assert_eq!(there, "29");
    }
}

#[test]
fn five_e_tools_spell_lists_are_kept() {
    let printed = Imported::new(FIVE_E_TOOLS, &[]).printed();
    assert!(
        ["spell save DC 13", "At will: light", "2/day each: fog cloud, a gust"]
            .iter()
            .all(|words| printed.contains(words)),
        "{printed}"
    );
}

#[test]
fn a_block_that_cannot_be_followed_is_reported() {
    let unread = [
        edited(FIVE_E_TOOLS, &[("\"size\"", "\"_copy\": {\"name\": \"Eel\"}, \"size\"")]),
        edited(OBSIDIAN, &[("size:", "extends: Eel\nsize:")]),
        edited(OBSIDIAN, &[("size: Large", "size: [Large")]),
        edited(OBSIDIAN, &[("size: Large", "size: &a Large\nother: *a")]),
    ];
    for file in unread {
        assert_eq!(fields(&reports(&file)[0], "unread"), ["block"], "{file}");
    }
}

#[test]
fn frontmatter_and_text_blocks_are_read_beside_fences() {
    let yaml = OBSIDIAN.split("```").nth(1).unwrap().trim_start_matches("statblock");
    let note = format!("---\nstatblock: true{yaml}---\n{OBSIDIAN}\n{}", crate::support::WARDEN);
    let names: Vec<_> = reports(note).iter().map(|report| report["name"].clone()).collect();
    assert_eq!(names, ["Storm Eel", "Storm Eel", "Toll Warden"]);
}

#[test]
fn yaml_may_nest_32_levels() {
    let is_read = |lists: usize| {
        let nested = format!("cr: 5\ncolumns: {}{}", "[ ".repeat(lists), " ]".repeat(lists));
        reports(edited(OBSIDIAN, &[("cr: 5", &nested)]))[0]["read"] == true
    };
    // The block itself is a level.
    assert!(is_read(31) && !is_read(32));
}

#[test]
fn entries_and_tags_that_nest_past_the_limit_keep_their_words() {
    let entries = format!("{}\"innermost\"{}", r#"{"name": "Level", "entries": ["#.repeat(12), "]}".repeat(12));
    let tags = format!("\"{}deepest{}\"", "{@i ".repeat(12), "}".repeat(12));
    let file = edited(FIVE_E_TOOLS, &[("\"It moves.\"", &format!("{entries}, {tags}"))]);
    let printed = Imported::new(&file, &[]).printed();
    assert!(printed.contains("innermost") && printed.contains("deepest"), "{printed}");
}

#[test]
fn json_in_a_code_fence_is_told_to_stand_alone() {
    for file in [FIVE_E_TOOLS, TETRA_CUBE] {
        let run = audit(format!("```json\n{file}```\n"), &[]);
        assert!(run.err.contains("JSON must stand alone"), "{}", run.err);
    }
}
