//! The ways in which real editors differ: their addresses, their folders, and what they offer to take.

use serde_json::{Value, json};

use crate::editor::{Editor, ODO, RULES};
use crate::server::{Server, uri};

const NONE: [&str; 0] = [];

fn open(server: &mut Server, address: &str, text: &str) {
    let document = json!({"uri": address, "languageId": "rulec", "version": 1, "text": text});
    server.notify("textDocument/didOpen", json!({"textDocument": document}));
}

/// Starts the server again, in the same folder.
fn restart(editor: &mut Editor, mut params: Value) {
    editor.server = Server::start();
    params["capabilities"] = json!({});
    editor.request("initialize", params);
    editor.server.notify("initialized", json!({}));
}

#[test]
fn an_address_may_hold_raw_brackets_as_helix_sends_them() {
    let mut editor = Editor::lantern();
    let raw = uri(&editor.root).replace("%5B", "[").replace("%5D", "]").replace("%25", "%").replace("%20", " ");
    assert!(raw.contains("[100%]"));
    restart(&mut editor, json!({"rootUri": raw, "workspaceFolders": [{"uri": raw, "name": "game"}]}));
    let text = editor.text(RULES).replace("rank", "level");
    open(&mut editor.server, &format!("{raw}/{RULES}"), &text);
    editor.await_errors(ODO, &["unknown_field: rank"]);
}

#[test]
fn the_editors_process_may_be_named() {
    for arguments in [&["--clientProcessId=7"][..], &["--stdio", "--clientProcessId", "7"]] {
        let mut server = Server::start_with(arguments);
        server.ask("initialize", json!({"capabilities": {}}));
        assert_eq!(server.receive()["result"]["serverInfo"]["name"], "rulec");
    }
}

#[test]
fn every_folder_is_checked_as_it_comes_and_goes() {
    let broken = ["a/rules/a.rules", "b/rules/b.rules", "c/rules/c.rules"];
    let mut editor = Editor::new(&broken.map(|path| (path, "sheet A\nlet x = y")));
    let [a, b, c] = ["a", "b", "c"].map(|name| json!({"uri": editor.uri(name), "name": name}));
    restart(&mut editor, json!({"workspaceFolders": [a, b]}));
    editor.await_errors(broken[0], &["unknown_name: y"]);
    editor.await_errors(broken[1], &["unknown_name: y"]);
    editor.server.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": [c], "removed": [a]}}));
    editor.await_errors(broken[2], &["unknown_name: y"]);
    editor.await_errors(broken[0], &NONE);
}

#[test]
fn a_buffer_without_a_file_may_declare_a_sheet() {
    for mut editor in [Editor::new(&[]), Editor::lantern()] {
        editor.open_with("untitled:Untitled-1", "sheet Draft\ninput level: Int = 1\noutput hp = 5 * level");
        assert_eq!(editor.errors("untitled:Untitled-1"), NONE);
        editor.replace("untitled:Untitled-1", "5 * level", "5 * levl");
        assert_eq!(editor.errors("untitled:Untitled-1"), ["unknown_name: levl"]);
    }
}

#[cfg(unix)]
#[test]
fn under_a_linked_root_closed_files_keep_the_editors_path() {
    let mut editor = Editor::lantern();
    let link = editor.root.with_file_name("link");
    std::os::unix::fs::symlink(&editor.root, &link).unwrap();
    editor.save(ODO, "Delver(");
    for params in [json!({"rootUri": uri(&link)}), json!({})] {
        restart(&mut editor, params);
        editor.published.clear();
        let text = editor.text(RULES);
        open(&mut editor.server, &uri(&link.join(RULES)), &text);
        while !editor.published.contains_key(&uri(&link.join(ODO))) {
            editor.listen();
        }
        assert!(!editor.published.contains_key(&editor.uri(ODO)));
    }
}

#[test]
fn a_line_feed_typed_after_a_lone_return_joins_it() {
    let mut editor = Editor::new(&[]);
    let address = editor.uri("a.rules");
    open(&mut editor.server, &address, "sheet A\rlet x = y");
    let at = |line: u32, character: u32| json!({"line": line, "character": character});
    // The first edit makes no new line, so `y` is still on the second.
    for (start, end, text) in [(at(1, 0), at(1, 0), "\n"), (at(1, 8), at(1, 9), "1")] {
        let change = json!({"range": {"start": start, "end": end}, "text": text});
        let params = json!({"textDocument": {"uri": address, "version": 2}, "contentChanges": [change]});
        editor.server.notify("textDocument/didChange", params);
        let lines: Vec<Value> =
            editor.diagnostics("a.rules").iter().map(|error| error["range"]["start"]["line"].clone()).collect();
        assert_eq!(lines, if text == "1" { vec![] } else { vec![1] });
    }
}

#[test]
fn an_editor_gets_only_the_actions_and_kinds_that_it_offered_to_take() {
    let mut editor = Editor::lantern_with(json!({"capabilities": {}}));
    assert_eq!(editor.capabilities["codeActionProvider"], false);
    assert_eq!(editor.capabilities["renameProvider"], true);

    // The protocol's first version had the kinds from 1 to 18.
    let symbols = editor.about("documentSymbol", RULES, json!({}));
    let completions = editor.at("completion", ODO, "kin: |Mole")["items"].take();
    for all in [symbols, completions] {
        let kinds: Vec<u64> = all.as_array().unwrap().iter().map(|one| one["kind"].as_u64().unwrap()).collect();
        assert!(!kinds.is_empty() && kinds.iter().all(|kind| (1..=18).contains(kind)), "{kinds:?}");
    }

    editor.open_with(ODO, &editor.text(ODO).replace("Mole", "Molle"));
    assert_eq!(editor.errors(ODO), ["unknown_case: Molle"]);
    let params = json!({"range": editor.whole(ODO), "context": {"diagnostics": []}});
    assert_eq!(editor.about("codeAction", ODO, params), Value::Null);
}
