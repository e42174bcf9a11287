//! Completion in half-written rules and data. `¦` is the cursor.

use serde_json::{Value, json};

use crate::editor::{Editor, ODO, RULES, position};

fn items(editor: &mut Editor, path: &str, text: &str) -> Vec<Value> {
    editor.open_with(path, &text.replace('¦', ""));
    let mut list = editor.about("completion", path, json!({"position": position(text, text.find('¦').unwrap())}));
    let mut items: Vec<Value> = serde_json::from_value(list["items"].take()).unwrap();
    items.sort_by_key(|item| item["sortText"].as_str().unwrap().to_owned());
    items
}

/// `expected` is every label in order; or the first ones, if it ends in `…`.
fn check(editor: &mut Editor, path: &str, text: &str, expected: &str) -> Option<String> {
    let items = items(editor, path, text);
    let labels = items.iter().map(|item| item["label"].as_str().unwrap()).collect::<Vec<_>>().join(" ");
    let is_right = expected.strip_suffix('…').map_or(labels == expected, |start| labels.starts_with(start));
    (!is_right).then(|| {
        format!("{}\n  wanted {expected}\n  got {labels}", text.lines().find(|line| line.contains('¦')).unwrap())
    })
}

#[test]
fn rules_are_completed_by_the_expected_type() {
    let mut editor = Editor::lantern();
    let rules = editor.text(RULES);
    let stats = "Might Grace Wits …";
    let cases = [
        ("let x = stats[¦", stats),
        ("let x = stats[Gr¦] + 1", stats),
        ("let x: Stat = ¦", stats),
        ("let x = if kin == ¦", "Mole Moth kin …"),
        ("let x = if rank > 1 then Might else ¦", stats),
        ("let x = if ¦", "true false …"),
        ("let x: Guard? = ¦", "Fixed Nimble none guard …"),
        ("let x = Nimble(3, ¦", stats),
        ("let x = strike(¦", "Pick Sling …"),
        ("fn two(a: Stat, b: Int) = b\nlet x = two(¦)", stats),
        ("let x: Set<Stat> = [Might, ¦", stats),
        ("let x: Map<Stat, Int> = {Might: 1, ¦}", stats),
        ("let x: Dice = ¦", "best_average defence edge rank stride training vigor vigor_dice arms …"),
        ("require kin != ¦", "Mole Moth …"),
        ("let x = \"a {stats[¦", stats),
        ("let x = \"a {kin.¦} b\"", "stride die"),
        ("let x = kin.¦", "stride die"),
        ("let x = kin.st¦ + 1", "stride die"),
        ("let x = first(arms)?.¦", "name damage stat"),
        ("let x = Kin.Mole.¦", "stride die"),
        ("let x = Stat.¦", "Might Grace Wits"),
        ("let x = stats.¦", "Might Grace Wits"),
        ("let x = [s.¦ for s in strikes]", "name damage average"),
        ("let x = sum([s.¦ for s in strikes", "name damage average"),
        ("let x = [s for s in strikes if s.¦", "name damage average"),
        ("let x = { let a = kin; let b = a.¦", "stride die"),
        ("fn f(own: Int) = { let mine = 1; ¦", "mine own arms …"),
        ("let x = Strike { name: \"a\", ¦", "name damage average"),
        ("let x = match kin { ¦", "Mole Moth _"),
        ("let x = match guard { none => 0, ¦\n Fixed(n) => n }", "Fixed Nimble none _"),
        ("let x = match guard { Nimble(_, ¦", "Might Grace Wits _"),
        ("let x = match kin { Mole | ¦", "Mole Moth _"),
        ("let x = match guard { Nimble(n, which) => stats[¦", "Might Grace Wits which …"),
        ("input x: ¦", "Int Num Real Bool Text Dice List Set Map Odds Stat Guard Strike Kin Arm"),
        ("input x: Map<Stat, ¦", "Int Num …"),
        ("fn f(a: Int, b: ¦", "Int Num …"),
        ("fn f(a: Int) -> ¦", "Int Num …"),
        ("record R { a: Int = 1, b: ¦", "Int Num …"),
        ("enum E { A(¦", "Int Num …"),
        ("out¦", "sheet use enum …"),
        ("let x = if true ¦", "then else …"),
        ("let ¦", ""),
        ("fn f(¦", ""),
        ("// stats[¦", ""),
        ("let x = \"sta¦\"", ""),
        ("let x = 1¦", ""),
    ];
    let mut failures = Vec::new();
    for (line, expected) in cases {
        // At the end of the file, and with declarations after it.
        for text in [format!("{rules}{line}"), rules.replace("output edges", &format!("{line}\n\noutput edges"))] {
            failures.extend(check(&mut editor, RULES, &text, expected));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_house_rule_sees_its_base_and_no_private_name() {
    let mut editor = Editor::new(&[("rules/a.rules", "sheet A\nlet _hidden = 1\nlet shown = 2\nlet word = \"a\"")]);
    for (text, expected) in [
        ("extends A\noverride shown = ¦", "base word floor …"),
        ("extends A\noverride ¦", "shown word"),
        ("extends ¦", "A …"),
    ] {
        assert_eq!(check(&mut editor, "rules/b.rules", text, expected), None);
    }
}

#[test]
fn data_is_completed_by_the_expected_type() {
    let mut editor = Editor::lantern();
    let cases = [
        (ODO, "Del¦", "Delver …"),
        (ODO, "Delver(¦", "name kin stats rank guard arms trained pack extends with without"),
        (
            ODO,
            "Delver(name: \"a, (b\", /* kin: */ ¦\n stats: {}, pack: 1/2)",
            "kin rank guard arms trained extends with without",
        ),
        (ODO, "Delver(name: \"Odo\"\n ra¦", "kin stats rank …"),
        (ODO, "Delver(kin: ¦", "Mole Moth"),
        (ODO, "Delver(kin: M¦\n rank: 1)", "Mole Moth"),
        (ODO, "Delver(stats: {Might: 16, ¦}, rank: 1)", "Grace Wits"),
        (ODO, "Delver(arms: [Pick, ¦", "Pick Sling"),
        (ODO, "Delver(guard: ¦)", "Fixed Nimble None"),
        (ODO, "Delver(guard: Some(Nimble(8, ¦", "Might Grace Wits"),
        (ODO, "Delver(rank: ¦", ""),
        (ODO, "Delver(kin: \"M¦\")", ""),
        (ODO, "Delver( // ¦", ""),
        ("data/tables/arms.ron", "{ Axe: (name: \"Axe\", ¦", "damage stat"),
        ("data/tables/arms.ron", "{ Axe: (stat: ¦) }", "Might Grace Wits"),
    ];
    let failures: Vec<String> =
        cases.iter().filter_map(|(path, text, expected)| check(&mut editor, path, text, expected)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn an_offer_replaces_what_was_typed_and_explains_itself() {
    let mut editor = Editor::lantern();
    for (text, expected) in [
        ("Delver(name: \"😀\", ki¦)", "Delver(name: \"😀\", kin: )"),
        ("Delver(name: \"\", k¦: Mole)", "Delver(name: \"\", kin: Mole)"),
    ] {
        let offer = items(&mut editor, ODO, text).remove(0);
        editor.apply(ODO, &offer["textEdit"]);
        assert_eq!((editor.text(ODO), &offer["detail"]), (expected.to_owned(), &json!("input kin: Kin")));
    }
}

#[test]
fn a_long_list_is_narrowed_by_what_was_typed() {
    let rules: String = (0..1500).map(|n| format!("let r{n} = 1\n")).collect();
    let offers = items(&mut Editor::new(&[]), "a.rules", &format!("sheet A\n{rules}let x = r999¦"));
    assert_eq!(offers.iter().map(|offer| &offer["label"]).collect::<Vec<_>>(), ["r999"]);
}
