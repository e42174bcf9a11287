//! Formatting a buffer. `tests/format/` has the layouts.

use serde_json::{Value, json};

use crate::editor::Editor;

fn edits(editor: &mut Editor, path: &str, text: &str) -> Value {
    editor.open_with(path, text);
    editor.about("formatting", path, json!({"options": {"tabSize": 2, "insertSpaces": false}}))
}

#[test]
fn unsaved_rules_and_data_are_formatted_and_keep_their_marks_and_line_ends() {
    let mut editor = Editor::new(&[]);
    assert_eq!(editor.capabilities["documentFormattingProvider"], true);
    for (path, before, after) in [
        ("rules/a.rules", "sheet A\ninput é:Int // kept", "sheet A\ninput é: Int // kept\n"),
        ("rules/b.rules", "\u{feff}sheet B\r\nlet x=1+2\r\n\r\n", "\u{feff}sheet B\r\nlet x = 1 + 2\r\n"),
        ("data/a.ron", "A( é:1 )", "A(é: 1)\n"),
        ("untitled:1", "let y=2", "let y = 2\n"),
    ] {
        let edit = edits(&mut editor, path, before)[0].take();
        editor.apply(path, &edit);
        assert_eq!(editor.text(path), after);
        assert_eq!(edits(&mut editor, path, after), json!([]), "{path}");
    }
}

#[test]
fn a_buffer_with_a_syntax_error_is_left_alone_with_the_error() {
    let mut editor = Editor::new(&[]);
    assert_eq!(edits(&mut editor, "rules/a.rules", "sheet A\nlet x=(1+"), Value::Null);
    assert_eq!(editor.errors("rules/a.rules").len(), 1);
}
