//! A small editor. Tests name a place by the text around it, with `|` for the cursor, and read ranges back as their text.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::server::{Server, uri};

pub(crate) const RULES: &str = "rules/lantern.rules";
pub(crate) const ODO: &str = "data/odo.ron";

pub(crate) struct Editor {
    pub(crate) server: Server,
    pub(crate) root: PathBuf,
    pub(crate) capabilities: Value,
    /// The latest diagnostics of each file, and the server's other messages.
    pub(crate) published: HashMap<String, Value>,
    pub(crate) others: Vec<Value>,
    buffers: HashMap<String, String>,
    version: i32,
    _folder: tempfile::TempDir,
}

impl Editor {
    /// In a project of these files. Its folder's name has a space, accents and signs, so every test has them in its paths.
    pub(crate) fn with_options(files: &[(&str, &str)], options: Value) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("règles d'été [100%] #1");
        fs::create_dir(&root).unwrap();
        let (published, others, buffers) = Default::default();
        let (server, capabilities) = (Server::start(), Value::Null);
        let mut editor = Self { server, root, capabilities, published, others, buffers, version: 0, _folder: folder };
        files.iter().for_each(|(path, text)| editor.save(path, text));
        let actions = json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}});
        let offered = json!({"codeAction": actions, "completion": {"completionItemKind": {"valueSet": []}}});
        let mut params = json!({"rootUri": uri(&editor.root), "capabilities": {"textDocument": offered}});
        params.as_object_mut().unwrap().extend(options.as_object().cloned().unwrap_or_default());
        editor.capabilities = editor.request("initialize", params)["capabilities"].take();
        editor.server.notify("initialized", json!({}));
        editor
    }

    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        Self::with_options(files, Value::Null)
    }

    /// In a copy of `tests/lantern`, whose README has the values.
    pub(crate) fn lantern_with(options: Value) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lantern");
        let tables = ["data/tables/arms.ron", "data/tables/kin.ron", "data/tables/newts.ron"];
        let paths = [[RULES, "rules/hardy.rules", "rules/newts.rules", ODO].as_slice(), &tables].concat();
        let texts: Vec<String> = paths.iter().map(|path| fs::read_to_string(root.join(path)).unwrap()).collect();
        Self::with_options(&paths.into_iter().zip(texts.iter().map(String::as_str)).collect::<Vec<_>>(), options)
    }

    pub(crate) fn lantern() -> Self {
        Self::lantern_with(Value::Null)
    }

    pub(crate) fn uri(&self, path: &str) -> String {
        if path.starts_with("untitled:") { path.to_owned() } else { uri(&self.root.join(path)) }
    }

    pub(crate) fn save(&self, path: &str, text: &str) {
        fs::create_dir_all(self.root.join(path).parent().unwrap()).unwrap();
        fs::write(self.root.join(path), text).unwrap();
    }

    pub(crate) fn text(&self, path: &str) -> String {
        self.buffers.get(path).cloned().unwrap_or_else(|| fs::read_to_string(self.root.join(path)).unwrap())
    }

    pub(crate) fn open(&mut self, path: &str) {
        self.open_with(path, &self.text(path));
    }

    /// Opens a buffer, or replaces all its text.
    pub(crate) fn open_with(&mut self, path: &str, text: &str) {
        if self.buffers.insert(path.to_owned(), text.to_owned()).is_some() {
            return self.send_change(path, json!({"text": text}));
        }
        let language = if path.ends_with(".ron") { "ron" } else { "rulec" };
        let document = json!({"uri": self.uri(path), "languageId": language, "version": self.version, "text": text});
        self.server.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub(crate) fn close(&mut self, path: &str) {
        self.buffers.remove(path);
        self.server.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(path)}}));
    }

    /// Types `new` over the first `old`.
    pub(crate) fn replace(&mut self, path: &str, old: &str, new: &str) {
        let text = self.text(path);
        let start = text.find(old).unwrap_or_else(|| panic!("no `{old}` in {path}"));
        let range = json!({"start": position(&text, start), "end": position(&text, start + old.len())});
        self.apply(path, &json!({"range": range, "newText": new}));
    }

    pub(crate) fn apply(&mut self, path: &str, edit: &Value) {
        let text = self.buffers.get_mut(path).unwrap();
        text.replace_range(bytes(text, &edit["range"]), edit["newText"].as_str().unwrap());
        self.send_change(path, json!({"range": edit["range"], "text": edit["newText"]}));
    }

    fn send_change(&mut self, path: &str, change: Value) {
        self.version += 1;
        let document = json!({"uri": self.uri(path), "version": self.version});
        self.server.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [change]}));
    }

    /// Takes one message, and gives it back if it is a response.
    pub(crate) fn listen(&mut self) -> Option<Value> {
        let mut message = self.server.receive();
        match message["method"].as_str() {
            None => return Some(message),
            Some("textDocument/publishDiagnostics") => {
                self.published.insert(message["params"]["uri"].as_str().unwrap().to_owned(), message["params"].take());
            }
            Some(_) => self.others.push(message),
        }
        None
    }

    pub(crate) fn response(&mut self) -> Value {
        loop {
            if let Some(response) = self.listen() {
                return response;
            }
        }
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        self.server.ask(method, params);
        let mut response = self.response();
        assert_eq!(response.get("error"), None, "{method}");
        response["result"].take()
    }

    /// A request about a file, which is `params` apart from that.
    pub(crate) fn about(&mut self, method: &str, path: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri(path)});
        self.request(&format!("textDocument/{method}"), params)
    }

    pub(crate) fn cursor(&self, path: &str, place: &str) -> Value {
        let text = self.text(path);
        let start = text.find(&place.replace('|', "")).unwrap_or_else(|| panic!("no `{place}` in {path}"));
        position(&text, start + place.rfind('|').unwrap())
    }

    pub(crate) fn at(&mut self, method: &str, path: &str, place: &str) -> Value {
        let position = self.cursor(path, place);
        let context = json!({"includeDeclaration": true, "triggerKind": 1, "isRetrigger": false});
        self.about(method, path, json!({"position": position, "context": context}))
    }

    /// The diagnostics of a file, once the server has caught up with the open ones.
    pub(crate) fn diagnostics(&mut self, path: &str) -> Vec<Value> {
        self.server.ask("rulec/nothing", Value::Null);
        self.response();
        self.published.get(&self.uri(path)).map_or(Vec::new(), |all| all["diagnostics"].as_array().unwrap().clone())
    }

    /// Each diagnostic as its code and the text that it underlines.
    pub(crate) fn errors(&mut self, path: &str) -> Vec<String> {
        let show = |error: &Value, text: &str| {
            format!("{}: {}", error["code"].as_str().unwrap(), &text[bytes(text, &error["range"])])
        };
        self.diagnostics(path).iter().map(|error| show(error, &self.text(path))).collect()
    }

    /// For a closed file, which the server checks in its own time.
    pub(crate) fn await_errors(&mut self, path: &str, expected: &[&str]) {
        while self.errors(path) != expected {
            self.listen();
        }
    }

    pub(crate) fn whole(&self, path: &str) -> Value {
        json!({"start": position("", 0), "end": position(&self.text(path), self.text(path).len())})
    }

    /// Applies the one fix that a file has, and gives its title.
    pub(crate) fn fix(&mut self, path: &str) -> String {
        let actions =
            self.about("codeAction", path, json!({"range": self.whole(path), "context": {"diagnostics": []}}));
        let [action] = &actions.as_array().unwrap()[..] else { panic!("not one fix: {actions}") };
        self.apply(path, &action["edit"]["changes"][self.uri(path)][0]);
        action["title"].as_str().unwrap().to_owned()
    }

    /// The path of an address: in the project, or else in full.
    pub(crate) fn path(&self, address: &Value) -> String {
        let address = address.as_str().unwrap();
        let in_full = address.strip_prefix(if cfg!(windows) { "file:///" } else { "file://" });
        let path = address.strip_prefix(&format!("{}/", uri(&self.root))).or(in_full).unwrap();
        percent_encoding::percent_decode_str(path).decode_utf8().unwrap().into_owned()
    }

    /// Each location as `path:line: text`.
    pub(crate) fn places(&self, locations: &Value) -> Vec<String> {
        let show = |location: &Value| {
            let path = self.path(&location["uri"]);
            let (text, line) = (self.text(&path), location["range"]["start"]["line"].as_u64().unwrap() + 1);
            format!("{path}:{line}: {}", &text[bytes(&text, &location["range"])])
        };
        locations.as_array().into_iter().flatten().map(show).collect()
    }
}

pub(crate) fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

pub(crate) fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |at: &Value| {
        let start: usize = text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize).map(str::len).sum();
        let units: Vec<u16> = text[start..].encode_utf16().take(at["character"].as_u64().unwrap() as usize).collect();
        start + String::from_utf16(&units).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}
