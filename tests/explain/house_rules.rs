//! House rules, as a game master uses them.

use serde_json::{Value, json};

use crate::folder::{Folder, GUARD, SHARP, assert_has};

/// The guard, and house rules of `Creature` by their names. Other files are given by their paths.
fn table(files: &[(&str, &str)]) -> Folder {
    let file = |&(name, text): &(&str, &str)| match name.contains('.') {
        true => (name.to_owned(), text.to_owned()),
        false => (format!("rules/{name}.rules"), format!("extends Creature\n{text}")),
    };
    let files: Vec<(String, String)> = files.iter().chain(&[("guard.ron", GUARD)]).map(file).collect();
    Folder::of(&files.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>())
}

#[track_caller]
fn assert_gives(results: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(results[name], *value, "{name}");
    }
}

#[test]
fn lanterns_house_rules_give_its_readmes_values() {
    let hardy = json!({
        "edges": {"Might": 4, "Grace": -2, "Wits": 0}, "checks": {"Might": 4, "Grace": -2, "Wits": 2},
        "vigor_dice": "5d10 + 20", "vigor": 52, "defence": 6, "burden": "5/8", "stride": 20, "best_average": 8,
        "strikes": [
            {"name": "Pick", "damage": "1d8 + 4", "average": 8},
            {"name": "Sling", "damage": "1d4 + 1d6 - 2", "average": 4},
        ],
    });
    let lantern = Folder::lantern();
    assert_gives(&lantern.json("eval odo.ron --with hardy.rules"), hardy);
    for with in ["newts.rules", "newts.rules --with hardy.rules", "hardy.rules --with rules/newts.rules"] {
        let newt = lantern.json(&format!("eval odo.ron --set kin=Newt --with {with}"));
        assert_gives(&newt, json!({"vigor_dice": "5d4 + 20", "vigor": 74}));
    }
}

#[test]
fn a_folder_with_only_a_house_rule_works_over_the_built_in_rules() {
    let folder = Folder::of(&[("guard.ron", GUARD), ("rules/sharp.rules", SHARP)]);
    for (with, to_hit, passive) in [("", 3, 12), (" --with sharp.rules", 4, 13)] {
        let guard = folder.json(&format!("eval guard.ron{with}"));
        assert_eq!([&guard["attacks"][0]["to_hit"], &guard["passive_perception"]], [to_hit, passive]);
    }
}

#[test]
fn every_command_that_evaluates_takes_one() {
    let folder = table(&[("sharp", "override pb = base + 1")]);
    for (call, piece) in [
        ("calc pb guard.ron", "3"),
        ("explain guard.ron pb", "pb = 2 + 1 = 3 [house rule]"),
        ("diff guard.ron", "pb 2 3 +1"),
        ("table guard.ron --vary level=5 --show pb --format csv", "5,4"),
        ("odds dice(1,pb) guard.ron", "1/3"),
        ("roll dice(pb,1) guard.ron", "3d1"),
        ("check guard.ron", "no errors"),
    ] {
        assert_has(&folder.text(&format!("{call} --with sharp.rules")), &[piece]);
    }
}

#[test]
fn two_overrides_of_one_name_give_one_error_with_both_places() {
    let folder = table(&[("sharp", "override pb = base + 1"), ("keen", "\noverride pb = base * 2")]);
    for with in ["sharp.rules --with keen.rules", "keen.rules --with sharp.rules"] {
        let error = folder.refusal(&format!("eval guard.ron --with {with}"), "override_conflict");
        assert_has(&error, &["rules/sharp.rules:2:10", "rules/keen.rules:3:10"]);
    }
}

#[test]
fn use_settles_the_order() {
    let folder = table(&[
        ("sharp", "override pb = base + 1"),
        ("keen", "use \"sharp.rules\"\noverride pb = base * 2"),
        ("dull", "use \"sharp.rules\"\noverride pb = base - 3"),
        ("swift", "use \"sharp.rules\"\noverride speed = base + pb"),
        ("ping", "use \"pong.rules\"\noverride pb = 1"),
        ("pong", "use \"ping.rules\"\noverride pb = 2"),
    ]);
    // The rule that both use applies once.
    assert_gives(&folder.json("eval guard.ron --with swift.rules --with keen.rules"), json!({"pb": 6, "speed": 36}));
    folder.refusal("eval guard.ron --with keen.rules --with dull.rules", "override_conflict");
    folder.refusal("eval guard.ron --with ping.rules", "override_conflict");
}

#[test]
fn every_reader_sees_an_overridden_function_or_input() {
    let folder = table(&[("strong", "override mod(score) = base(score) + 1"), ("old", "override level = base + 3")]);
    assert_gives(&folder.json("eval guard.ron --with strong.rules"), json!({"ac": 17, "hp": 13, "initiative": 2}));
    // On an input, `base` is what the data or `--set` gives.
    assert_gives(&folder.json("eval guard.ron --with old.rules"), json!({"level": 5, "pb": 3, "hp": 27}));
    assert_gives(&folder.json("eval guard.ron --with old.rules --set level=6"), json!({"level": 9, "hp": 49}));
}

#[test]
fn a_house_rule_adds_declarations() {
    let rule = "input luck: Int in 0..=3 = 1\nfn twice(n: Int) = 2 * n\noutput fate = twice(luck) + pb
        require luck <= level else \"too lucky\"";
    let folder = table(&[("luck", rule)]);
    assert_gives(&folder.json("eval guard.ron --with luck.rules --set luck=2"), json!({"fate": 6}));
    folder.refusal("eval guard.ron --with luck.rules --set luck=3", "requirement");
}

#[test]
fn rows_are_added_replaced_or_all_replaced() {
    let folder = table(&[
        ("more", "extend Race from \"races/mine.ron\""),
        ("only", "override Race from \"races/mine.ron\""),
        ("also", "extend Race from \"races/other.ron\""),
        ("again", "extend Race from \"races/mine.ron\""),
        ("data/races/mine.ron", "{Human: (size: Small, speed: 20), Centaur: (size: Large, speed: 40)}"),
        ("data/races/other.ron", "{Sprite: (size: Tiny, speed: 10)}"),
    ]);
    let speed = |call: &str| folder.json(&format!("eval guard.ron --with {call}"))["speed"].clone();
    assert_eq!(["more.rules", "more.rules --set race=Centaur", "more.rules --set race=Dwarf"].map(speed), [20, 40, 25]);
    assert_eq!(["only.rules", "more.rules --with also.rules --set race=Sprite"].map(speed), [20, 10]);
    folder.refusal("eval guard.ron --with only.rules --set race=Dwarf", "unknown_case");
    folder.refusal("eval guard.ron --with only.rules --with also.rules", "override_conflict");
    assert_has(&folder.run("eval guard.ron --with more.rules --with again.rules").2, &["`Human` is set in two places"]);
}

#[test]
fn a_path_is_the_house_rules_own_projects() {
    let folder = table(&[
        ("friend/rules/fast.rules", "extends Creature\nextend Race from \"races.ron\""),
        ("friend/data/races.ron", "{Human: (size: Medium, speed: 45)}"),
        ("data/races.ron", "{Human: (size: Medium, speed: 5)}"),
        ("idle", ""),
    ]);
    assert_eq!(folder.json("eval guard.ron --with friend/rules/fast.rules")["speed"], 45);
}

#[test]
fn another_projects_house_rule_applies_once_however_it_is_named() {
    let folder = table(&[
        ("idle", ""),
        ("friend/rules/sharp.rules", SHARP),
        ("friend/rules/keen.rules", "extends Creature\nuse \"sharp.rules\"\noverride pb = base * 2"),
    ]);
    let with = "--with ./friend/rules/../rules/sharp.rules --with friend/rules/keen.rules";
    assert_eq!(folder.json(&format!("eval guard.ron {with}"))["pb"], 6);
}

#[test]
fn a_house_rule_applies_to_every_sheet_that_extends_its_own() {
    let folder = table(&[
        ("rules/veteran.rules", "sheet Veteran extends Creature\ninput scars: Int\noverride pb = base + scars"),
        ("veteran.ron", &GUARD.replace("Creature(", "Veteran(scars: 2,")),
        ("keen", "override pb = base * 2"),
        ("rules/scarred.rules", "extends Veteran\noverride scars = 0"),
    ]);
    assert_eq!(folder.json("eval veteran.ron")["pb"], 4);
    assert_eq!(folder.json("eval veteran.ron --with keen.rules")["pb"], 8);
    folder.refusal("eval guard.ron --with scarred.rules", "idle_house_rule");
}

#[test]
fn private_names_stay_with_their_files() {
    let folder = table(&[
        ("a", "let _bonus = 1\noverride hp = base + _bonus"),
        ("b", "let _bonus = 10\noverride ac = base + _bonus"),
        ("c", "use \"a.rules\"\noutput peek = _bonus"),
    ]);
    assert_gives(&folder.json("eval guard.ron --with a.rules --with b.rules"), json!({"hp": 12, "ac": 26}));
    folder.refusal("eval guard.ron --with c.rules", "private_name");
}

#[test]
fn mistakes_are_one_error_with_advice() {
    for (rule, code, advice) in [
        ("input cr: Num = 3", "repeated_name", "write `override cr = ...`"),
        ("let pb = pb + 1", "cycle", "write `override`"),
        ("override hpp = 3", "missing_target", "did you mean `hp`"),
        ("extend Races from \"x.ron\"", "missing_target", "did you mean `Race`"),
        ("override hp = base / 2", "changed_type", "`floor(base / 2)`"),
        ("override mod = 1", "changed_type", "write `override mod(score) = ...`"),
        ("override pb = pb + 1", "cycle", "as `base`"),
        ("override output ac = 3", "syntax", "delete the `output`"),
        ("override fn mod(score) = 3", "syntax", "delete the `fn`"),
        ("pb = 3", "syntax", "`override"),
    ] {
        assert_has(&table(&[("mine", rule)]).refusal("eval guard.ron --with mine.rules", code), &[advice]);
    }
    let headless = table(&[("rules/mine.rules", "override pb = 3")]);
    assert_has(&headless.refusal("eval guard.ron --with mine.rules", "not_a_house_rule"), &["`extends Creature`"]);
}

#[test]
fn a_house_rule_saved_by_a_windows_editor_works() {
    let folder = table(&[(
        "rules/sharp.rules",
        "\u{feff}// Mine\r\n\r\nextends Creature\r\n/// Why\r\noverride pb = base + 1\r\n",
    )]);
    let step = &folder.json("explain guard.ron pb --with sharp.rules")["steps"][0];
    assert_gives(step, json!({"value": 3, "doc": "Why", "place": "rules/sharp.rules:5"}));
}

#[test]
fn files_that_use_each_other_come_after_what_either_uses() {
    let files = [
        ("a", "use \"b.rules\"  use \"c.rules\""),
        ("b", "use \"a.rules\"  override pb = base * 10"),
        ("c", "override pb = base + 1"),
    ];
    assert_gives(&table(&files).json("eval guard.ron --with a.rules"), json!({"pb": (2 + 1) * 10}));
}
