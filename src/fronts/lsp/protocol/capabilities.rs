//! What the editor can do, and what the server can.

use serde_json::{Value, json};

#[derive(Clone, Copy, Default)]
pub(crate) struct Client {
    pub(crate) shows_markdown: bool,
    pub(crate) nests_symbols: bool,
    pub(crate) watches_files: bool,
    pub(crate) refreshes_hints: bool,
    pub(crate) refreshes_tokens: bool,
}

impl Client {
    pub(crate) fn new(capabilities: &Value) -> Self {
        let has = |pointer: &str| capabilities.pointer(pointer) == Some(&Value::Bool(true));
        let formats = capabilities.pointer("/textDocument/hover/contentFormat").and_then(Value::as_array);
        Self {
            shows_markdown: formats.is_some_and(|formats| formats.iter().any(|format| format == "markdown")),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
        }
    }
}

/// The answer to `initialize`.
pub(crate) fn of_server(legend: lsp_types::SemanticTokensLegend) -> Value {
    json!({
        "serverInfo": {"name": "rulec", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true},
            "codeActionProvider": {"codeActionKinds": ["quickfix"]},
            "completionProvider": {"triggerCharacters": ["."]},
            "definitionProvider": true,
            "documentSymbolProvider": true,
            "hoverProvider": true,
            "inlayHintProvider": true,
            "referencesProvider": true,
            "semanticTokensProvider": {"legend": legend, "full": true},
        },
    })
}

/// Asks the editor to say when a file changes on disk.
pub(crate) fn file_watching() -> Value {
    json!({"registrations": [{
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": {"watchers": [{"globPattern": "**/*.{rules,ron}"}]},
    }]})
}
