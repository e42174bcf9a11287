//! Hover and inlay hints, and the choice of the sample whose values they show.

use serde_json::{Value, json};

use crate::editor::{Editor, ODO, RULES, bytes};

fn hover(editor: &mut Editor, path: &str, place: &str) -> String {
    editor.at("hover", path, place)["contents"]["value"].as_str().unwrap_or("nothing").to_owned()
}

/// Each hint after the line that it ends.
fn hints(editor: &mut Editor, path: &str) -> Vec<String> {
    let (hints, text) = (editor.about("inlayHint", path, json!({"range": editor.whole(path)})), editor.text(path));
    let show = |hint: &Value| {
        let line = json!({"start": {"line": hint["position"]["line"], "character": 0}, "end": hint["position"]});
        format!("{} ⟨{}⟩", &text[bytes(&text, &line)], hint["label"].as_str().unwrap())
    };
    hints.as_array().unwrap().iter().map(show).collect()
}

fn hint(editor: &mut Editor, path: &str, start: &str) -> String {
    let line = hints(editor, path).into_iter().find(|line| line.starts_with(start)).unwrap_or_default();
    line.split(['⟨', '⟩']).nth(1).unwrap_or("nothing").to_owned()
}

#[test]
fn hover_gives_the_type_the_comment_and_the_value() {
    let mut editor = Editor::lantern();
    for (path, place, expected) in [
        (
            RULES,
            "if bur|den",
            "output burden: Num\n\nThe share of the carrying limit that is in use.\n\nFor `odo.ron`:\n\nburden = 5/8",
        ),
        (RULES, "dice(rank|", "input rank: Int in 1..=20\n\nFor `odo.ron`:\n\nrank = 5"),
        (RULES, "|edge(stats", "fn edge(score: Int) -> Int\n\nA third of the distance from 10, rounded down."),
        (RULES, "in |arms]", "input arms: List<Arm>\n\nFor `odo.ron`:\n\narms = [Pick, Sling]"),
        (RULES, "avg(|damage)", "damage: Dice"),
        (RULES, "kin.|die", "Kin.die: Int"),
        (RULES, "?? |Nimble", "Guard.Nimble(Int, Stat)"),
        (RULES, "Set<|Stat>", "enum Stat\n\nStat.Might\nStat.Grace\nStat.Wits"),
        (RULES, "|avg(", "avg(dice)\n\nthe exact average\n\n`avg(1d6)` is `7/2`"),
        (RULES, "// A |made-up", "nothing"),
        (ODO, "|Mole", "Kin.Mole\n\nstride = 25\ndie = 10"),
        (
            ODO,
            "|stats",
            "input stats: Map<Stat, Int in 1..=30>\n\nFor `odo.ron`:\n\nstats = {Might: 16, Grace: 8, Wits: 12}",
        ),
        ("rules/hardy.rules", "override |vigor", "output vigor: Int\n\nFor `odo.ron`:\n\nvigor = 52"),
        ("rules/hardy.rules", "|base + rank", "output vigor: Int\n\nFor `odo.ron`:\n\nvigor = 47"),
    ] {
        assert_eq!(hover(&mut editor, path, place), expected);
    }
    assert!(hover(&mut editor, ODO, "|Delver").contains("\nvigor = 37\ndefence = 7\n"));
}

#[test]
fn hover_works_in_broken_rules_and_says_why_it_has_no_value() {
    let mut editor = Editor::lantern();
    editor.open(RULES);
    editor.replace(RULES, "output edges", "let odd = 1 / (rank - 5)\noutput edges");
    assert_eq!(hover(&mut editor, RULES, "|odd"), "let odd: Num\n\nFor `odo.ron` it fails: this divides by zero.");
    editor.replace(RULES, "(rank - 5)", "(vigor -");
    assert_eq!(hover(&mut editor, RULES, "(|vigor -"), "output vigor: Int\n\nNo value, since the sheet has errors.");
}

#[test]
fn in_markdown_a_comment_stays_text() {
    let mut editor = Editor::with_options(
        &[],
        json!({"capabilities": {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}}),
    );
    editor.open_with("a.rules", "sheet A\n/// `a[0]` ![x](y) <b>\n/// ```\nlet x = 1");
    let expected = "```rulec\nlet x: Int\n```\n\n`a[0]` !\\[x](y) \\<b>\n\\`\\`\\`";
    assert_eq!(hover(&mut editor, "a.rules", "let |x"), expected);
}

#[test]
fn hints_follow_each_declaration_and_the_typing() {
    let mut editor = Editor::lantern();
    editor.open(RULES);
    let all = hints(&mut editor, RULES);
    assert_eq!(all.len(), 18, "8 inputs, a `let` and 9 outputs: {all:#?}");
    for expected in ["input name: Text ⟨→ \"Odo\"⟩", "output vigor = max(1, floor(avg(vigor_dice))) ⟨→ 37⟩", "} ⟨→ 7⟩"]
    {
        assert!(all.iter().any(|hint| hint == expected), "{all:#?}");
    }
    editor.replace(RULES, "max(1,", "max(40,");
    assert_eq!(hint(&mut editor, RULES, "output vigor ="), "→ 40");
    let one_line = json!({"start": {"line": 35, "character": 0}, "end": {"line": 36, "character": 0}});
    assert_eq!(editor.about("inlayHint", RULES, json!({"range": one_line})).as_array().unwrap().len(), 1);
    editor.replace(RULES, "max(40,", "max(1 / (rank - 5),");
    assert_eq!(
        [hint(&mut editor, RULES, "output vigor ="), hint(&mut editor, RULES, "output burden")],
        ["nothing", "→ 5/8"]
    );
    editor.replace(RULES, "- 5),", "-");
    assert_eq!(hints(&mut editor, RULES).len(), 0);
}

#[test]
fn the_sample_is_the_setting_else_the_last_opened_else_the_first() {
    let files = [
        ("rules/a.rules", "sheet A\ninput n: Int"),
        ("rules/b.rules", "sheet B\ninput n: Int"),
        ("rules/c.rules", "sheet C extends A\noverride n = base + 10"),
        ("data/0.ron", "B(n: 0)"),
        ("data/1.ron", "// The first.\n#![enable(implicit_some)]\nA(n: 1)"),
        ("data/2.ron", "A(n: 2)"),
        ("data/more/3.ron", "A(n: 3)"),
        ("data/more/4.ron", "C(n: 4)"),
    ];
    let n = |editor: &mut Editor| hint(editor, "rules/a.rules", "input n");
    let mut editor = Editor::new(&files);
    assert_eq!(n(&mut editor), "→ 1");
    assert_eq!(hint(&mut editor, "rules/c.rules", "override n"), "→ 14");
    editor.open_with("data/2.ron", "A(n: 22)");
    editor.open("data/0.ron");
    assert_eq!(n(&mut editor), "→ 22");
    editor.close("data/2.ron");
    assert_eq!(n(&mut editor), "→ 2");
    editor.open("data/more/4.ron");
    assert_eq!(n(&mut editor), "→ 4");
    for sample in ["3.ron", "more/3.ron", "data/more/3.ron", editor.root.join("data/more/3.ron").to_str().unwrap()] {
        editor.server.notify("workspace/didChangeConfiguration", json!({"settings": {"rulec": {"sample": sample}}}));
        assert_eq!(n(&mut editor), "→ 3");
    }
    let mut editor = Editor::with_options(&files, json!({"initializationOptions": {"sample": "2.ron"}}));
    for no_news in [json!(null), json!({}), json!({"another_server": {"lint": true}})] {
        editor.server.notify("workspace/didChangeConfiguration", json!({"settings": no_news}));
        assert_eq!(n(&mut editor), "→ 2");
    }
}

#[test]
fn a_wrong_setting_is_reported() {
    let mut editor = Editor::lantern_with(json!({"initializationOptions": {"sample": "oddo.ron"}}));
    editor.open(RULES);
    assert_eq!(editor.errors(RULES), ["missing_file: "]);
    editor.server.notify("workspace/didChangeConfiguration", json!({"settings": {"rulec": {"sample": 3}}}));
    editor.errors(RULES);
    assert_eq!(editor.others[0]["method"], "window/showMessage");
}

#[test]
fn the_guards_armor_class_changes_with_a_house_rule_as_it_is_typed() {
    let path = "rules/mine.rules";
    let options = json!({"initializationOptions": {"sample": "guard.ron"}});
    let mut editor = Editor::with_options(&[(path, "extends Creature\noverride ac = base")], options);
    editor.open(path);
    assert_eq!(hint(&mut editor, path, "override ac"), "→ 16");
    editor.replace(path, "base", "base + level");
    assert_eq!(hint(&mut editor, path, "override ac"), "→ 18");
}

#[test]
fn hover_opens_with_the_plain_sum() {
    let mut editor = Editor::lantern();
    let text = editor.text(RULES) + "\noutput poise = 10 + rank as \"rank\"\n";
    editor.open_with(RULES, &text);
    assert!(hover(&mut editor, RULES, "output |poise").starts_with("Poise 15 = 10 + 5 rank\n\noutput poise: Int"));
}
