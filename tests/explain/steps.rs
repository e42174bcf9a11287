//! What the steps of an explanation say.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::folder::{Folder, GUARD, assert_has};

fn steps(folder: &Folder, call: &str) -> Vec<Value> {
    folder.json(&format!("explain {call}"))["steps"].as_array().unwrap().clone()
}

fn names(steps: &[Value]) -> Vec<&str> {
    steps.iter().map(|step| step["name"].as_str().unwrap()).collect()
}

fn named<'a>(steps: &'a [Value], name: &str) -> &'a Value {
    steps.iter().find(|step| step["name"] == name).unwrap_or_else(|| panic!("no `{name}` in {:?}", names(steps)))
}

const INPUTS: &str = "
    enum Ward { Base(Int), Bare }
    input two: Int = 2  input minus: Int = -3  input half: Num = 1/2  input roll: Dice = 1d6 + 1  input yes: Bool = true
    input nothing: Int? = none  input five: Int? = 5  input list: List<Int> = [2, 7]  input ward: Ward = Base(13)
";

/// Explains each formula over [`INPUTS`], as one output of a sheet.
fn first_steps(formulas: &[&str]) -> Vec<Value> {
    let outputs: String =
        formulas.iter().enumerate().map(|(n, formula)| format!("output x{n} = {formula}\n")).collect();
    let folder = Folder::sheet(&format!("{INPUTS}{outputs}"), "");
    (0..formulas.len()).map(|n| steps(&folder, &format!("s.ron x{n}")).remove(0)).collect()
}

#[test]
fn a_formula_is_the_branch_taken_and_keeps_its_meaning_when_filled_in() {
    let cases = [
        ("two * (minus + 1)", "two * (minus + 1)", "2 * ((-3) + 1)"),
        ("minus ^ two", "minus ^ two", "(-3) ^ 2"),
        ("1 / half", "1 / half", "1 / (1/2)"),
        ("2d4 - roll", "2d4 - roll", "2d4 - (1d6 + 1)"),
        ("max(minus, half) + avg(roll)", "max(minus, half) + avg(roll)", "max(-3, 1/2) + avg(1d6 + 1)"),
        ("max(two, minus, 1)", "max(two, minus, 1)", "max(2, -3, 1)"),
        ("1 + (if yes then two else 9)", "1 + two", "1 + 2"),
        ("3 * (if yes then two + 1 else 9)", "3 * (two + 1)", "3 * (2 + 1)"),
        ("3 * match ward { Base(n) => n - two, Bare => 0 }", "3 * (n - two)", "3 * (13 - 2)"),
        ("(nothing ?? 10) + (five ?? 20)", "10 + five", "10 + 5"),
        ("two + // why\n   list[1]", "two + list[1]", "2 + 7"),
        ("sum([n * two for n in list])", "sum([n * two for n in list])", "sum([4, 14])"),
    ];
    let steps = first_steps(&cases.map(|case| case.0));
    for ((_, formula, filled), step) in cases.iter().zip(&steps) {
        assert_eq!((&step["formula"], &step["filled"]), (&json!(formula), &json!(filled)));
    }
    // What is filled in is itself a formula, with the same value.
    for (again, step) in first_steps(&cases.map(|case| case.2)).iter().zip(&steps) {
        assert_eq!(again["value"], step["value"], "{step}");
    }
}

#[test]
fn reasons_are_worded_as_what_is_true() {
    let cases = [
        ("if two > 5 then 1 else 0", json!(["two <= 5 (2 <= 5)"])),
        ("if two == 5 then 1 else if not yes then 2 else 0", json!(["two is 2, not 5", "yes is true"])),
        ("if yes and two < minus then 1 else 0", json!(["two >= minus (2 >= -3)"])),
        ("if yes or two < minus then 1 else 0", json!(["yes is true"])),
        ("if yes and two in list then 1 else 0", json!(["yes is true", "2 is in list"])),
        ("if minus in list or nothing != none then 1 else 0", json!(["-3 is not in list", "nothing is none"])),
        ("match two { ..=1 => 0, 2..=4 => 1, _ => 2 }", json!(["two is 2, matching 2..=4"])),
        ("match ward { Bare => 0, Base(n) => n }", json!(["ward is Base(13), matching Base(n)"])),
        ("match five { none => 0, n => n }", json!(["five is 5, here called n"])),
        ("nothing ?? 1", json!(["nothing is none"])),
        ("five ?? 1", Value::Null),
    ];
    for ((formula, because), step) in cases.iter().zip(first_steps(&cases.each_ref().map(|case| case.0))) {
        assert_eq!(step["because"], *because, "{formula}");
    }
}

#[test]
fn only_what_ran_is_listed() {
    let rules = "input a: Int  input b: Int  input c: Bool\nfn first_of(x: Int, y: Int) = x
        output x = if c then first_of(a, b) else b";
    assert_eq!(
        names(&steps(&Folder::sheet(rules, "a: 1, b: 2, c: true"), "s.ron x")),
        ["x", "first_of(x: 1, y: 2)", "c", "a"]
    );
}

#[test]
fn a_path_shows_only_its_own_part() {
    let guard = Folder::of(&[("guard.ron", GUARD)]);
    let stealth = steps(&guard, "guard.ron skill_bonuses.Stealth");
    assert_eq!((&stealth[0]["value"], &stealth[0]["filled"]), (&json!(1), &json!("1 + 0 + 0 + 0")));
    assert_eq!(named(&stealth, "abilities[Dex]")["place"], "guard.ron:7");
    assert!(!names(&stealth).iter().any(|name| name.contains("Wis") || *name == "pb"));

    let to_hit = steps(&guard, "guard.ron attacks[0].to_hit");
    assert_eq!(
        [&to_hit[0]["value"], &named(&to_hit, "modifiers[Str]")["value"], &named(&to_hit, "pb")["value"]],
        [3, 1, 2]
    );
    assert!(!names(&to_hit).iter().any(|name| name.contains("damage")));
    guard.refusal("explain guard.ron attacks[1].to_hit", "missing_key");
    assert_has(&guard.refusal("explain guard.ron AC", "unknown_name"), &["did you mean `ac`"]);
}

#[test]
fn equal_items_are_not_mistaken_for_one_another() {
    let rules = "input a: Int = 4  input b: Int = 4  input low: Int = 0
        output doubled = [n * 2 for n in [a, b] if n > low]
        output pairs = [m + n for m in [a, 1] for n in [2, b]]";
    let folder = Folder::sheet(rules, "");
    assert_eq!(names(&steps(&folder, "s.ron doubled[1]")), ["doubled[1]", "b", "low"]);
    assert_eq!(names(&steps(&folder, "s.ron pairs[3]")), ["pairs[3]", "b"]);
    assert_eq!(names(&steps(&folder, "s.ron pairs[0]")), ["pairs[0]", "a"]);
}

#[test]
fn steps_have_their_comments_kinds_and_places() {
    let steps = steps(&Folder::lantern(), "odo.ron stride");
    let burden = json!({
        "name": "burden", "kind": "formula", "value": "5/8", "shown": "5/8",
        "doc": "The share of the carrying limit that is in use.",
        "formula": "pack / (10 * stats[Might])", "filled": "100 / (10 * 16)", "place": "rules/lantern.rules:44", "from": [4, 5],
    });
    assert_eq!(names(&steps), ["stride", "Mole.stride", "kin", "burden", "pack", "stats[Might]"]);
    assert_eq!(steps[3], burden);
    assert_eq!([&steps[1]["kind"], &steps[1]["place"]], ["table", "data/tables/kin.ron:3"]);
    assert_eq!([&steps[4]["kind"], &steps[4]["place"]], ["input", "data/odo.ron:8"]);
}

#[test]
fn house_rules_and_settings_are_marked_and_nothing_else() {
    let steps = steps(&Folder::lantern(), "odo.ron vigor --with newts.rules --set kin=Newt --set stats.Wits=3");
    let changed = |by: &str| -> Vec<Value> { steps.iter().filter(|step| step["changed_by"] == by).cloned().collect() };
    assert_eq!(names(&changed("house_rule")), ["vigor", "base vigor", "Newt.die", "edge(16)"]);
    assert_eq!(names(&changed("set")), ["kin"]);
    assert_eq!(steps[0]["filled"], "37 * 2");
}

#[test]
fn a_row_is_marked_only_if_the_house_rule_gave_it() {
    let folder = Folder::of(&[
        ("guard.ron", GUARD),
        ("rules/rich.rules", "extends Creature\nextend cr_xp from \"xp.ron\""),
        ("data/xp.ron", "{\n\"1/8\": 40}"),
    ]);
    let ours = steps(&folder, "guard.ron xp --with rich.rules");
    let row = named(&ours, "cr_xp[1/8]");
    assert_eq!([&row["shown"], &row["changed_by"], &row["place"]], ["40", "house_rule", "data/xp.ron:2"]);
    let theirs = steps(&folder, "guard.ron xp --with rich.rules --set cr=1");
    assert_eq!(named(&theirs, "cr_xp[1]")["changed_by"], Value::Null);
}

#[test]
fn a_depth_cuts_the_json_and_says_where() {
    let steps = steps(&Folder::lantern(), "odo.ron stride --depth 1");
    assert_eq!(steps.iter().map(|step| step["cut"] == true).collect::<Vec<_>>(), [false, false, false, true]);
}

#[test]
fn every_output_is_explained_as_eval_gives_it() {
    let repository = Folder::repository();
    for file in ["data/monsters/adult_red_dragon.ron", "data/d20/cleric.ron"] {
        let results = repository.json(&format!("eval {file}"));
        for (name, value) in results.as_object().unwrap().iter().rev().take(12) {
            let explained = repository.json(&format!("explain {file} {name}"));
            assert_eq!(explained["value"], *value);
            assert!(explained["steps"].as_array().unwrap().iter().all(|step| step["cut"].is_null()), "{name}");
        }
    }
}

#[test]
fn a_failure_is_reported_as_eval_would() {
    let folder = Folder::sheet("input a: Int\noutput x = 1 / a\noutput y = a + 1", "a: 0");
    folder.refusal("explain s.ron x", "division_by_zero");
    assert_eq!(folder.json("explain s.ron y")["value"], 1);
}

#[test]
fn a_long_chain_needs_no_stack_and_its_text_grows_no_faster_than_it() {
    const LINKS: usize = 20_000;
    let mut rules = "input x0: Int\n".to_owned();
    (1..=LINKS).for_each(|n| writeln!(rules, "let x{n} = x{} + 1", n - 1).unwrap());
    let text = Folder::sheet(&rules, "x0: 5").text(&format!("explain s.ron x{LINKS} --depth all"));
    assert_has(&text, &["x20000 = 20004 + 1 = 20005", "(20000) x0 = 5"]);
    assert!(text.len() < 400 * LINKS);
}

#[test]
fn a_rule_that_is_read_many_times_is_one_step() {
    let mut rules = "input a0: Int  let b0 = a0\n".to_owned();
    for n in 1..=60 {
        writeln!(rules, "let a{n} = a{m} + b{m}  let b{n} = b{m} + a{m}", m = n - 1).unwrap();
    }
    let folder = Folder::sheet(&rules, "a0: 1");
    let steps = steps(&folder, "s.ron a60");
    assert_eq!((steps.len(), &steps[0]["value"]), (121, &json!(1u64 << 60)));
    assert!(folder.text("explain s.ron a60 --depth all").lines().count() < 400);
}

#[test]
fn what_is_too_large_is_cut_and_says_so() {
    let rules = "fn square(n: Int) = n * n
        output wide = sum([square(n) for n in 1..=1500])
        let long = sum([n + 1 for n in 1..=400000])
        output after = long + square(3)";
    let folder = Folder::sheet(rules, "");
    let wide = steps(&folder, "s.ron wide");
    assert_eq!((wide.len(), &wide[0]["cut"]), (1001, &json!(true)));
    // The trace forgets, but the values are still right.
    let after = steps(&folder, "s.ron after");
    assert_eq!(after[0]["value"], 400_000u64 * 400_003 / 2 + 9);
    assert!(after.iter().any(|step| step["cut"] == true));
}
