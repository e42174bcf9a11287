//! Positions in UTF-16, whatever the line endings, and answers whatever the text.

use serde_json::json;

use crate::editor::{Editor, ODO, RULES, position};
use crate::navigation::tokens;

#[test]
fn columns_count_utf16_units_with_any_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let mut editor = Editor::new(&[]);
        editor.open_with("a.rules", &["sheet A", "let épée = \"a\"", "let x = \"é😀\" + épé", ""].join(ending));
        // `let x = "` is 9 units, `é` 1, the face 2, and `" + ` 4.
        let range = json!({"start": {"line": 2, "character": 16}, "end": {"line": 2, "character": 19}});
        assert_eq!(editor.diagnostics("a.rules")[0]["range"], range, "{ending:?}");
        let document = json!({"uri": editor.uri("a.rules"), "version": 1});
        let changes = json!([{"range": range, "text": "épée"}]);
        editor.server.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
        assert_eq!(editor.diagnostics("a.rules").len(), 0);
        let found = editor.about("definition", "a.rules", json!({"position": {"line": 2, "character": 16}}));
        assert_eq!(
            found[0]["range"],
            json!({"start": {"line": 1, "character": 4}, "end": {"line": 1, "character": 8}})
        );
        assert!(editor.about("definition", "a.rules", json!({"position": {"line": 2, "character": 15}})).is_null());
    }
}

#[test]
fn a_byte_order_mark_counts_only_if_the_editor_sent_it() {
    let text = "sheet A let level = 1 let x = levl";
    let mut editor = Editor::new(&[("rules/a.rules", &format!("\u{feff}{text}"))]);
    while editor.diagnostics("rules/a.rules").is_empty() {
        editor.listen();
    }
    assert_eq!(editor.diagnostics("rules/a.rules")[0]["range"]["start"]["character"], 30);
    for (mark, column) in [("", 30), ("\u{feff}", 31)] {
        editor.open_with("rules/a.rules", &format!("{mark}{text}"));
        assert_eq!(editor.diagnostics("rules/a.rules")[0]["range"]["start"]["character"], column);
        editor.fix("rules/a.rules");
        assert_eq!(editor.errors("rules/a.rules").len(), 0);
    }
    editor.replace("rules/a.rules", "\u{feff}sheet A let level", "sheet A let levels");
    assert_eq!(editor.errors("rules/a.rules"), ["unknown_name: level"]);
}

#[test]
fn crlf_gives_the_same_answers() {
    let answers = |ending: &str| {
        let mut editor = Editor::lantern();
        [RULES, ODO].into_iter().for_each(|path| editor.open_with(path, &editor.text(path).replace('\n', ending)));
        let hints = editor.about("inlayHint", RULES, json!({"range": editor.whole(RULES)}));
        (hints, editor.at("hover", RULES, "if |burden"), tokens(&mut editor, RULES), tokens(&mut editor, ODO))
    };
    assert_eq!(answers("\r\n"), answers("\n"));
}

#[test]
fn a_position_past_its_line_is_the_end_of_that_line() {
    let mut editor = Editor::new(&[]);
    editor.open_with("a.rules", "sheet A\r\nlet a = b\r\nlet b = 1\r\n");
    let hover = editor.about("hover", "a.rules", json!({"position": {"line": 1, "character": 2147483647}}));
    assert_eq!(hover["contents"]["value"], "let b: Int");
    assert!(editor.about("hover", "a.rules", json!({"position": {"line": 2147483647, "character": 0}})).is_null());
}

#[cfg(unix)]
#[test]
fn one_file_may_be_spelt_in_two_ways_or_reached_by_a_link() {
    let mut editor = Editor::lantern();
    std::os::unix::fs::symlink(&editor.root, editor.root.join("link")).unwrap();
    let spelt = editor.uri("link/rules/lantern.rules").replace("%C3%A8", "%c3%a8").replace("%27", "'");
    let text =
        editor.text(RULES).replace("input rank", "input level").replace("(rank", "(level").replace(" rank", " level");
    editor.server.notify(
        "textDocument/didOpen",
        json!({"textDocument": {"uri": spelt, "languageId": "rulec", "version": 1, "text": text}}),
    );
    editor.await_errors(ODO, &["unknown_field: rank"]);
    assert_eq!(editor.at("definition", ODO, "|pack")[0]["uri"], spelt);
}

/// `request` fails on an error, which is what a panic becomes.
#[test]
fn every_request_is_answered_as_a_file_is_typed() {
    let mut editor = Editor::lantern();
    for path in [RULES, "rules/newts.rules", ODO, "data/tables/arms.ron"] {
        let text = editor.text(path).replace("Odo", "Ödo 😀");
        for (end, _) in text.char_indices().step_by(if path == RULES { 23 } else { 7 }) {
            editor.open_with(path, &text[..end]);
            let at = json!({"position": position(&text, end), "range": editor.whole(path), "context": {"includeDeclaration": true, "triggerKind": 1, "isRetrigger": false}});
            let of_file = ["documentSymbol", "inlayHint", "semanticTokens/full"];
            for method in ["completion", "hover", "definition", "signatureHelp"].into_iter().chain(of_file) {
                editor.about(method, path, at.clone());
            }
            assert!(editor.published.remove(&editor.uri(path)).is_some(), "no diagnostics for {:?}", &text[..end]);
        }
        editor.close(path);
    }
}
