//! The lifecycle and the error codes, as the protocol's specification (3.17) and JSON-RPC 2.0 give them.

use serde_json::{Value, json};

use crate::editor::{Editor, RULES};
use crate::server::Server;

fn code(server: &mut Server, method: &str) -> Value {
    server.ask(method, json!({"capabilities": {}}));
    server.receive()["error"]["code"].take()
}

fn exit(mut server: Server) -> Option<i32> {
    server.notify("exit", Value::Null);
    // Its input stays open: `exit` alone must end it.
    let _input = server.process.stdin.take();
    server.process.wait().unwrap().code()
}

#[test]
fn before_initialize_requests_are_refused_and_notifications_dropped() {
    let mut server = Server::start();
    let document = json!({"uri": "untitled:1", "languageId": "rulec", "version": 1, "text": "let"});
    server.notify("textDocument/didOpen", json!({"textDocument": document}));
    assert_eq!(code(&mut server, "textDocument/hover"), -32002);
    assert_eq!(code(&mut server, "shutdown"), -32002);
    server.ask("initialize", json!({"capabilities": 7}));
    assert_eq!(server.receive()["error"]["code"], -32602);
    assert_eq!(code(&mut server, "initialize"), Value::Null);
    server.notify("initialized", json!({}));
    // Had the file been opened, its diagnostics would come first.
    assert_eq!(code(&mut server, "no/such"), -32601);
    assert_eq!(code(&mut server, "initialize"), -32600);
}

#[test]
fn after_shutdown_requests_are_invalid_and_exit_succeeds() {
    let mut server = Server::start();
    code(&mut server, "initialize");
    server.ask("shutdown", Value::Null);
    assert_eq!(server.receive(), json!({"jsonrpc": "2.0", "id": 1, "result": null}));
    assert_eq!(code(&mut server, "textDocument/hover"), -32600);
    assert_eq!(code(&mut server, "shutdown"), -32600);
    assert_eq!(exit(server), Some(0));
}

#[test]
fn leaving_without_shutdown_fails() {
    assert_eq!(exit(Server::start()), Some(1));
    let mut server = Server::start();
    code(&mut server, "initialize");
    assert_eq!(exit(server), Some(1));
    let mut server = Server::start();
    server.write(b"Content-Length: 99999999999999\r\n\r\n{");
    assert_eq!(server.process.wait().unwrap().code(), Some(1));
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_goes_on() {
    let deep = "[".repeat(100_000);
    let cases: [(&[u8], Value, i32); 13] = [
        (b"{\"id\": 5, \"method\"", Value::Null, -32700),
        (b"", Value::Null, -32700),
        (b"\"\xff\"", Value::Null, -32700),
        (deep.as_bytes(), Value::Null, -32700),
        (b"[]", Value::Null, -32600),
        (b"7", Value::Null, -32600),
        (br#"{"jsonrpc": "2.0", "id": 5}"#, json!(5), -32600),
        (br#"{"jsonrpc": "2.0", "id": 5, "method": 1}"#, json!(5), -32600),
        (br#"{"jsonrpc": "2.0", "id": [], "method": "shutdown"}"#, Value::Null, -32600),
        (br#"{"jsonrpc": "2.0", "id": "five", "method": "textDocument/moniker"}"#, json!("five"), -32601),
        (br#"{"jsonrpc": "2.0", "id": 5, "method": "$/anything"}"#, json!(5), -32601),
        (br#"{"jsonrpc": "2.0", "id": 5, "method": "textDocument/hover"}"#, json!(5), -32602),
        (
            br#"{"jsonrpc": "2.0", "id": 5, "method": "textDocument/hover", "params": {"position": -1}}"#,
            json!(5),
            -32602,
        ),
    ];
    let mut editor = Editor::lantern();
    for (body, id, code) in cases {
        editor.server.send_body(body);
        let response = editor.response();
        assert_eq!(
            (response.get("id"), &response["error"]["code"], response.get("result")),
            (Some(&id), &json!(code), None)
        );
    }
    assert!(editor.at("hover", RULES, "output |vigor ").is_object());
}

#[test]
fn a_malformed_header_spoils_no_later_message() {
    let mut editor = Editor::lantern();
    for broken in
        ["Content-Length: many\r\n\r\n{}", "Content-Type: text\r\n\r\n{}", "Content-Length: 1\r\n\r\n{\"id\": 1}"]
    {
        editor.server.write(broken.as_bytes());
        assert_eq!(editor.response()["error"]["code"], -32700, "{broken}");
        assert!(editor.at("hover", RULES, "output |vigor ").is_object());
    }
    let body = r#"{"jsonrpc": "2.0", "id": 9, "method": "shutdown"}"#;
    let headers = format!("content-length: {}\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8", body.len());
    editor.server.write(format!("{headers}\r\n\r\n{body}").as_bytes());
    assert_eq!(editor.response()["id"], 9);
}

#[test]
fn a_message_is_read_up_to_its_limit_and_refused_past_it() {
    let mut server = Server::start();
    for (length, code) in [((64 << 20) + 1, -32700), (64 << 20, -32002)] {
        let mut body = br#"{"jsonrpc": "2.0", "id": 1, "method": "shutdown"}"#.to_vec();
        body.resize(length, b' ');
        server.send_body(&body);
        assert_eq!(server.receive()["error"]["code"], code);
    }
}

#[test]
fn a_notification_never_gets_a_response() {
    let mut editor = Editor::lantern();
    editor.server.notify("$/cancelRequest", json!({"id": 4}));
    editor.server.notify("no/such", Value::Null);
    editor.server.notify("textDocument/didOpen", json!({"textDocument": 1}));
    let unopened = json!({"uri": editor.uri(RULES), "version": 2});
    editor.server.notify("textDocument/didChange", json!({"textDocument": unopened, "contentChanges": [{"text": ""}]}));
    editor.server.send_body(br#"{"jsonrpc": "2.0", "id": 77, "result": null}"#);
    assert!(editor.at("hover", RULES, "output |vigor ").is_object());
    assert_eq!(editor.others.iter().map(|other| &other["method"]).collect::<Vec<_>>(), ["window/logMessage"]);
}

#[test]
fn a_request_about_no_file_has_no_answer() {
    let mut editor = Editor::lantern();
    for path in ["rules/missing.rules", "rules"] {
        assert_eq!(editor.about("hover", path, json!({"position": {"line": 0, "character": 0}})), Value::Null);
    }
}

#[test]
fn the_server_asks_only_for_what_the_editor_offers() {
    let workspace =
        json!({"didChangeWatchedFiles": {"dynamicRegistration": true}, "inlayHint": {"refreshSupport": true}});
    let mut editor = Editor::lantern_with(json!({"capabilities": {"workspace": workspace}}));
    editor.open_with("data/bad.ron", "Delver()");
    editor.save("data/worse.ron", "Delver(");
    editor.server.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    while editor.errors("data/worse.ron").is_empty() {
        editor.listen();
    }
    let mut asked: Vec<&Value> = editor.others.iter().map(|other| &other["method"]).collect();
    asked.dedup();
    assert_eq!(asked, ["client/registerCapability", "workspace/inlayHint/refresh"]);
}
