//! Signature help.

use serde_json::{Value, json};

use crate::editor::{Editor, ODO, RULES, position};

/// The signature, with the parameter at the cursor in `<>`.
fn help_in(editor: &mut Editor, path: &str, text: &str) -> String {
    let (before, after) = text.split_once('|').unwrap();
    editor.open_with(path, &format!("{before}{after}"));
    let help = editor.about("signatureHelp", path, json!({"position": position(before, before.len())}));
    let Some(label) = help["signatures"][0]["label"].as_str() else { return String::new() };
    let active = &help["signatures"][0]["parameters"][help["activeParameter"].as_u64().unwrap() as usize]["label"];
    let mut units: Vec<u16> = label.encode_utf16().collect();
    for (end, mark) in [(1, b'>'), (0, b'<')] {
        units.insert(active[end].as_u64().unwrap() as usize, mark.into());
    }
    String::from_utf16(&units).unwrap()
}

fn with_offsets() -> Value {
    let help = json!({"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}});
    json!({"capabilities": {"textDocument": {"signatureHelp": help}}})
}

#[test]
fn the_parameter_at_the_cursor_is_shown_as_a_call_is_typed() {
    let mut editor = Editor::lantern_with(with_offsets());
    let rules = editor.text(RULES) + "fn _épée(a: Map<Stat, Int>, é: Int) -> Int = é\n";
    for (typed, expected) in [
        ("let x = edge(|", "fn edge(<score: Int>) -> Int"),
        ("let x = edge(|)\nlet y = 1", "fn edge(<score: Int>) -> Int"),
        ("let x = _épée({Might: 1, Wits: 2}, |", "fn _épée(a: Map<Stat, Int>, <é: Int>) -> Int"),
        ("let x = _épée({Might: 1, |", "fn _épée(<a: Map<Stat, Int>>, é: Int) -> Int"),
        ("let x = clamp(edge(1), (2 + |", "clamp(number, <low>, high)"),
        ("let x = clamp(1, edge(|", "fn edge(<score: Int>) -> Int"),
        ("let x = clamp(count([\"a, (\"]),\n    2, |", "clamp(number, low, <high>)"),
        ("let x = max(1, 2, 3, 4, |", "max(a, b, <...>)"),
        ("let x = \"{floor(|", "floor(<number>)"),
        ("let x = Nimble(8, |", "Guard.Nimble(Int, <Stat>)"),
        ("let x = edge(1)|", ""),
        ("let x = edge(1\nlet y = |", ""),
        ("let x = unknown(|", ""),
        ("fn edge(|", ""),
    ] {
        assert_eq!(help_in(&mut editor, RULES, &format!("{rules}{typed}")), expected, "{typed}");
    }
    editor.close(RULES);
    let house_rule = "extends Delver\noverride edge(score) = base(|";
    assert_eq!(help_in(&mut editor, "rules/hardy.rules", house_rule), "fn edge(<score: Int>) -> Int");
    assert_eq!(help_in(&mut editor, ODO, "Delver(rank: 1, guard: Nimble(8, |"), "Guard.Nimble(Int, <Stat>)");
    assert_eq!(help_in(&mut editor, ODO, "Delver(rank: 1, |"), "");
}

#[test]
fn an_editor_that_takes_no_offsets_gets_the_parameters_as_text() {
    let help = Editor::lantern().at("signatureHelp", RULES, "edge(|stats");
    assert_eq!(help["signatures"][0]["parameters"], json!([{"label": "score: Int"}]));
    assert_eq!(help["signatures"][0]["documentation"], "A third of the distance from 10, rounded down.");
}
