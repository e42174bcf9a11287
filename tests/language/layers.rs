//! Parents, members and settings on the command line.

use serde_json::{Value, json};

use crate::folder::Folder;

const BAND: &str = "sheet Band  input members: List<Creature> = []  input chief: Creature
    output hp = chief.hp + sum(member.hp for member in members)";

/// The guard has 2d8 + 2 hit points, and the ogre 68.
fn band() -> Folder {
    Folder::empty()
        .with("rules/band.rules", BAND)
        .with("rules/stout.rules", "extends Creature  override hp = base + 100")
        .with("data/sergeant.ron", r#"Creature(extends: "guard.ron", name: "Sergeant", level: 5)"#)
        .with(
            "data/band.ron",
            r#"Band(chief: "ogre.ron", members: ["sergeant.ron", (extends: "guard.ron", with: ["stout.rules"])])"#,
        )
}

#[test]
fn a_variant_takes_three_lines_in_an_empty_folder_and_follows_its_parent() {
    let folder = Folder::empty()
        .with("sergeant.ron", "Creature(\n    extends: \"guard.ron\", name: \"Sergeant\", level: 5,\n)\n")
        .with("lucky.rules", "extends Creature  override ac = base + 1")
        .with("sub/veteran.ron", r#"(extends: "../sergeant.ron", with: ["lucky.rules"], shield: false)"#);
    assert!(folder.run("eval sergeant.ron").text().starts_with("Sergeant"));
    assert_eq!(
        folder.run("eval sub/veteran.ron --only hp,ac --format json").json(),
        json!({"hp": 22 + 5, "ac": 14 + 1})
    );
    let folder = folder.edit("sergeant.ron", "level: 5", "level: 6");
    assert_eq!(folder.run("calc hp sub/veteran.ron").text(), (27 + 6).to_string());
    assert!(folder.run("check sub").text().starts_with("no errors"));
    folder.run_in("sub", "eval veteran.ron").fails(&["outside_project"], &["veteran.ron:1:11"]);
}

#[test]
fn a_setting_supplies_what_the_file_lacks() {
    let folder = Folder::empty()
        .with("rules/s.rules", "sheet S input a: Int input b: Int output o = a + b")
        .with("x.ron", "S(a: 1)");
    assert_eq!(folder.run("calc o x.ron --set b=2").text(), "3");
    folder.run("calc o x.ron --set a=2").fails(&["missing_field"], &["needs `b`"]);
    folder.run("calc o x.ron --set b+=2").fails(&["missing_field"], &["needs `b`"]);
}

#[test]
fn a_plus_sign_sets_with_a_note_and_plus_equals_adds() {
    let calc =
        |formula: &str, setting: &str| Folder::lantern().run_with(&["calc", formula, "odo.ron", "--set", setting]);
    let set = calc("stats.Might", "stats.Might=+14");
    assert!(set.text() == "14" && set.stderr.contains("write `stats.Might+=14`"), "{set:?}");
    for (formula, setting, value) in [
        ("stats.Might", "stats.Might+=4", "20"),
        ("rank", "rank-=2", "3"),
        ("pack", "pack+=1/2", "201/2"),
        ("arms", "arms+=pick", "[Pick, Sling, Pick]"),
        ("arms", "arms+=[Sling, Sling]", "[Pick, Sling, Sling, Sling]"),
        ("arms", "arms-=Pick", "[Sling]"),
        ("trained", "trained+=Might", "[Might, Wits]"),
        ("stats", "stats+={Grace: 9}", "{Might: 16, Grace: 9, Wits: 12}"),
    ] {
        let run = calc(formula, setting);
        assert!(run.text() == value && run.stderr.is_empty(), "{setting}: {run:?}");
    }
    calc("rank", "rank+=16").fails(&["out_of_domain"], &["from 1 to 20"]);
    calc("name", "name+=x").fails(&["type_mismatch"], &["`Text`"]);
    calc("guard", "guard+=1").fails(&["bad_path"], &["nothing at `guard`"]);
}

#[test]
fn setting_an_input_that_an_override_has_replaced_gets_a_note() {
    let folder = Folder::lantern().with("rules/fixed.rules", "extends Delver  override rank = 3");
    let run = folder.run("calc rank odo.ron --with fixed.rules --set rank=9");
    assert!(run.text() == "3" && run.stderr.contains("setting `rank` changes nothing"), "{run:?}");
    let run = folder.with("ulm.ron", "(extends: odo, with: [fixed], rank: 9)").run("calc rank ulm.ron");
    assert!(run.text() == "3" && run.stderr.contains("setting `rank` changes nothing"), "{run:?}");
}

#[test]
fn settings_name_members_and_reach_into_them() {
    let (folder, total) = (band(), 68 + 27 + 111);
    let hp = |more: &str| folder.run(&format!("eval --only hp --format json {more}")).json()["hp"].clone();
    assert_eq!(hp("band"), total);
    assert_eq!(hp("band --set members[0].level=6"), total + 6);
    assert_eq!(hp("band --set members+=guard --set chief=guard.ron"), total - 68 + 11 + 11);
    assert_eq!(hp("band --with stout.rules"), total + 200);
    assert_eq!(hp("--sheet Band --set chief=ogre --set members=[sergeant]"), 68 + 27);
    folder.run("eval --sheet Band").fails(&["missing_field"], &["`Band` needs `chief`", "--set"]);
    folder.run("eval band --set chief=ogr").fails(&["missing_file"], &["did you mean `ogre.ron`?"]);
}

#[test]
fn a_table_varies_members() {
    let table =
        |vary: &str| band().run(&format!("table band --show hp --format csv --vary {vary}")).text().replace('\r', "");
    assert_eq!(table("chief=ogre,guard"), "chief,hp\nogre,206\nguard,149");
    assert_eq!(table("members[0].level=5..=6"), "members[0].level,hp\n5,206\n6,212");
    let stout = band()
        .with("a.ron", "(extends: guard, with: [stout])")
        .run("table a.ron --vary n=1..=2 --show hp+n --format csv");
    assert_eq!(stout.text().replace('\r', ""), "n,hp+n\n1,112\n2,113");
}

#[test]
fn saved_inputs_are_flat_and_load_again() {
    let folder = band();
    folder.run("eval band --format inputs -o saved.ron").text();
    let folder = folder.with("data/sergeant.ron", "");
    assert_eq!(folder.run("calc hp saved.ron").text(), "206");
}

#[test]
fn diff_compares_a_file_with_its_parent_or_with_another() {
    let folder = band();
    let moved = |line: &str| -> Vec<Value> {
        let run = folder.run(&format!("diff {line} --show hp --format json"));
        let line = |line: &str| serde_json::from_str::<Value>(line).unwrap();
        run.text().lines().map(line).map(|change| json!([change["file"], change["before"], change["after"]])).collect()
    };
    assert_eq!(moved("--parent data"), [json!(["data/sergeant.ron", 11, 27])]);
    assert_eq!(moved("--against ogre sergeant.ron"), [json!(["data/sergeant.ron", 68, 27])]);
    assert_eq!(moved("--with stout.rules band.ron"), [json!(["data/band.ron", 206, 406])]);
    folder.run("diff --parent band.ron").fails(&["missing_file"], &["extends no file", "--against"]);
}

#[test]
fn an_error_in_a_member_points_into_its_file() {
    let folder = band().edit("data/sergeant.ron", "level: 5", "levl: 5");
    folder.run("eval band").fails(&["unknown_field"], &["data/sergeant.ron:1:50", "held here", "data/band.ron"]);
    folder.run("check").fails(&["unknown_field"], &["data/sergeant.ron:1:50"]);
}

#[test]
fn no_file_that_was_read_is_written_over() {
    band().run("eval band --format json -o data/sergeant.ron").fails(&["overwrites_input"], &[]);
}

#[test]
fn explain_goes_down_into_each_members_file() {
    let folder = band().with("data/old.ron", r#"Creature51(extends: "guard.ron", level: 4)"#);
    let explained = folder.run("explain band hp --set members+=old --format json").json();
    let steps = explained["steps"].as_array().unwrap();
    let step = |name: &str| steps.iter().find(|step| step["name"] == name).unwrap_or_else(|| panic!("no {name}"));
    assert_eq!(step("hp")["value"], 68 + 27 + 111 + 22);
    for (name, value, place) in [
        ("chief.level", 8, "<built-in>/data/monsters/ogre.ron:"),
        ("members[0].level", 5, "data/sergeant.ron:1"),
        ("members[0].abilities[Con]", 12, "<built-in>/data/archetypes/guard.ron:"),
        ("members[1].hp", 111, "rules/stout.rules:1"),
        ("members[2].level", 4, "data/old.ron:1"),
    ] {
        assert!(
            step(name)["value"] == value && step(name)["place"].as_str().unwrap().starts_with(place),
            "{}",
            step(name)
        );
    }
}
