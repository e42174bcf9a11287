//! Files as people save and type them give the clean result, or a message that names the cause.

use crate::cases::outcome;
use crate::folder::{Folder, GUARD, Run};

const FILES: [&str; 4] = ["rules/lantern.rules", "data/odo.ron", "data/tables/arms.ron", "expected/book.ron"];

const BOOK: &str = r#"Expected(
    sheet: "Delver",
    cases: [(file: "odo.ron", printed: (name: "Odo", vigor: 37, burden: "5/8", best_average: 6))],
)
"#;

/// Locks the lantern project, with a comment on top of `file`, saved by `save`.
fn lock_saved(file: &str, save: impl Fn(&str) -> Vec<u8>) -> Run {
    let project = Folder::lantern().with("expected/book.ron", BOOK);
    let text = format!("// Café notes\n{}", project.read(file));
    project.with(file, save(&text)).run("lock --format json")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let ways: [fn(&str) -> Vec<u8>; 10] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replacen('\n', "\r", 1).into(),
        |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        |text| text.replace("    ", "\t").into(),
        |text| format!("\n\n{}", text.replace('\n', "  \n\n  ")).into(),
        |text| text.trim_end().into(),
        |text| format!("{}// “the end”", text.replace(",\n", ", // it's (1/8\n")).into(),
    ];
    for file in FILES {
        for (way, save) in ways.iter().enumerate() {
            let run = lock_saved(file, save);
            assert_eq!(run.stdout, "{\"checked\":4,\"errata\":0,\"failed\":0}\n", "{file}, way {way}: {}", run.stderr);
            assert_eq!(run.status, 0);
        }
    }
}

#[test]
fn a_comma_for_thousands_is_never_read_as_two_numbers() {
    let files = [("rules/hero.rules", "sheet Hero  input costs: List<Int> = []")];
    for (list, total) in [
        ("[1,000]", None),
        ("[100,000]", None),
        ("[900, 2,700]", None),
        ("[\n  2,700,\n  6,500\n]", None),
        ("[5,100,200]", Some("305")),
        ("[100,200,\n300,400]", Some("1000")),
        ("[2, 700]", Some("702")),
    ] {
        let in_data = outcome(&files, &format!("Hero(costs: {list})"), "sum(costs)");
        assert_eq!(in_data, total.unwrap_or("error data_syntax"), "{list}");
        assert_eq!(outcome(&files, "Hero()", &format!("sum({list})")), total.unwrap_or("error syntax"), "{list}");
    }
    assert_eq!(outcome(&files, "Hero(costs: [1.000])", "costs"), "error type_mismatch");
}

#[test]
fn inf_is_a_name_like_any_other() {
    let files = [("rules/hero.rules", "sheet Hero  enum Stat { Inf }  input inf: Int  input stats: Map<Stat, Int>")];
    assert_eq!(outcome(&files, "Hero(inf: 3, stats: {inf: 4})", "inf + stats[Inf]"), "7");
}

#[test]
fn what_is_not_text_is_named() {
    for file in FILES {
        let latin_1 = |text: &str| text.chars().map(|character| character as u8).collect();
        lock_saved(file, latin_1).fails(&["not_text"], &[&format!("{file}:1:7"), "save the file as UTF-8"]);
        lock_saved(file, |text| utf16(&text.replace('é', "e"), u16::to_le_bytes))
            .fails(&["not_text"], &[file, "UTF-16"]);
        lock_saved(file, |text| format!("\x1b[1m{text}").into()).fails(&["pasted_character"], &[file, "colour code"]);
    }
}

#[test]
fn a_line_is_counted_the_same_whatever_ends_it() {
    for ending in ["\n", "\r\n", "\r"] {
        let project = Folder::lantern().edit("data/odo.ron", "rank: 5", "rank: 0").edit("data/odo.ron", "\n", ending);
        project.run("eval odo.ron").fails(&["out_of_domain"], &["odo.ron:4:11"]);
        let project =
            project.edit("rules/lantern.rules", "kin.die", "kin.dye").edit("rules/lantern.rules", "\n", ending);
        project.run("eval odo.ron").fails(&["unknown_field"], &["lantern.rules:35:36"]);
    }
}

#[test]
fn every_way_of_typing_the_guard_reads_the_same() {
    let sheet = rulec::Project::built_in().sheet("Creature").unwrap();
    let read = |text: &str| sheet.instance_from_ron(text).unwrap().to_ron();
    let clean = read(GUARD);
    for (old, new) in [
        ("Creature(", "#![enable(implicit_some)]\nCreature("),
        ("Creature(", "/* A /* town */ guard */ Creature ("),
        ("Creature(", "// Title\n#![enable(implicit_some, unwrap_newtypes)]\ncreature\n("),
        ("Cha: 10}", "Cha: 10,}"),
        ("[Spear],", "[Spear,]"),
        ("ChainShirt", "Some(ChainShirt)"),
        ("ChainShirt", "chain_shirt"),
        ("ChainShirt", "\"chain shirt\""),
        ("ChainShirt", "Some(\"Chain Shirt\")"),
        ("Str:", "STR:"),
        ("Str:", "\"str\":"),
        ("level:", "Level:"),
        ("level: 2", "level: +2"),
        ("level: 2", "level: 2.0"),
        ("level: 2", "level: \"2\""),
        ("\"1/8\"", "0.125"),
        ("\"1/8\"", "\"1 / 8\""),
        ("\"1/8\"", "\"2/16\""),
        ("true", "True"),
        ("\"Guard\"", "r#\"Guard\"#"),
        ("[Perception]", "[Perception, perception]"),
        (
            "{Str: 13, Dex: 12, Con: 12, Int: 10, Wis: 11, Cha: 10}",
            "(cha: 10, str: 13, dex: 12, con: 12, int: 10, wis: 11)",
        ),
    ] {
        assert!(GUARD.contains(old));
        assert_eq!(read(&GUARD.replace(old, new)), clean, "{new}");
    }
}

#[test]
fn a_table_may_be_typed_as_the_book_prints_it() {
    let arms = r#"{
        "pick": Arm(Name: "Pick", damage: "D8", stat: MIGHT),
        sling: {"name": "Sling", "damage": "1d4+1d6 − 0", "stat": "grace"},
        "miner's war-pick": (name: "Miner’s “war” pick × 2", damage: 3, stat: Might),
    }"#;
    let project = Folder::lantern().with("data/tables/arms.ron", arms);
    assert_eq!(
        project.run_with(&["calc", "[s.damage for s in strikes]", "odo.ron"]).text(),
        "[1d8 + 2, 1d4 + 1d6 - 1]"
    );
    assert_eq!(project.run("calc MinersWarPick.name odo.ron").text(), "Miner’s “war” pick × 2");
}

#[test]
fn accents_and_other_scripts_serve_in_names_and_paths() {
    let rules = r#"sheet Héros  use "règles/сила.rules"
        table Épée { dégâts: Dice } from "武器/*.ron"
        input nom: Text  input épée: Épée
        output 伤害 = épée.dégâts + сила"#;
    let project = Folder::empty()
        .with("ma partie/rules/héros.rules", rules)
        .with("ma partie/rules/règles/сила.rules", "let сила = 2")
        .with(
            "ma partie/data/武器/épées.ron",
            r#"{Flamberge: (dégâts: "2d6"), "épée courte": (dégâts: "1d6"), 刀: (dégâts: "1d8")}"#,
        )
        .with("ma partie/data/Zoë Ωmega.RON", r#"Héros(nom: "Zoë 🗡", épée: ÉPÉE_COURTE)"#);
    let run = project.run_with(&["eval", "ma partie/data", "--format", "json"]);
    assert_eq!(run.text(), r#"{"nom":"Zoë 🗡","épée":"ÉpéeCourte","伤害":"1d6 + 2"}"#);
    let run = project.run_with(&["calc", "伤害", "Zoë Ωmega.RON", "--root", "ma partie", "--set", "épée=刀"]);
    assert_eq!(run.text(), "1d8 + 2");
}

#[test]
fn a_windows_path_in_the_rules_is_followed() {
    let project = Folder::lantern().edit("rules/lantern.rules", "tables/kin.ron", r"tables\kin.ron");
    assert_eq!(project.run("calc vigor odo.ron").text(), "37");
}
