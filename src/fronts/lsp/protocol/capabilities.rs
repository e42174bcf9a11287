//! What the editor can do, and what the server can.

use serde_json::{Value, json};

#[derive(Clone, Copy, Default)]
pub(crate) struct Client {
    pub(crate) shows_markdown: bool,
    pub(crate) nests_symbols: bool,
    pub(crate) knows_later_symbol_kinds: bool,
    pub(crate) knows_later_completion_kinds: bool,
    pub(crate) takes_code_actions: bool,
    pub(crate) takes_parameter_offsets: bool,
    pub(crate) prepares_renames: bool,
    pub(crate) watches_files: bool,
    pub(crate) refreshes_hints: bool,
    pub(crate) refreshes_tokens: bool,
}

impl Client {
    pub(crate) fn new(capabilities: &Value) -> Self {
        let has = |pointer: &str| capabilities.pointer(pointer) == Some(&Value::Bool(true));
        let gives = |pointer: &str| capabilities.pointer(pointer).is_some_and(|value| !value.is_null());
        let formats = capabilities.pointer("/textDocument/hover/contentFormat").and_then(Value::as_array);
        Self {
            shows_markdown: formats.is_some_and(|formats| formats.iter().any(|format| format == "markdown")),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            // An editor that lists any kinds promises to cope with those that it does not know.
            knows_later_symbol_kinds: gives("/textDocument/documentSymbol/symbolKind/valueSet"),
            knows_later_completion_kinds: gives("/textDocument/completion/completionItemKind/valueSet"),
            takes_code_actions: gives("/textDocument/codeAction/codeActionLiteralSupport"),
            takes_parameter_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            prepares_renames: has("/textDocument/rename/prepareSupport"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
        }
    }
}

/// The answer to `initialize`.
pub(crate) fn of_server(client: Client, legend: lsp_types::SemanticTokensLegend) -> Value {
    // The protocol allows these options only for an editor that has offered to take them.
    let code_actions = if client.takes_code_actions { json!({"codeActionKinds": ["quickfix"]}) } else { json!(false) };
    let renames = if client.prepares_renames { json!({"prepareProvider": true}) } else { json!(true) };
    json!({
        "serverInfo": {"name": "rulec", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true},
            "codeActionProvider": code_actions,
            "completionProvider": {"triggerCharacters": ["."]},
            "definitionProvider": true,
            "documentFormattingProvider": true,
            "documentSymbolProvider": true,
            "hoverProvider": true,
            "inlayHintProvider": true,
            "referencesProvider": true,
            "renameProvider": renames,
            "semanticTokensProvider": {"legend": legend, "full": true},
            "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
            "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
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
