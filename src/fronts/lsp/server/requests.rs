//! Routes each request to its answer, or refuses it with the protocol's code for the reason.

use lsp_server::ErrorCode;
use lsp_types::Uri;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Server, Stage, Task};
use crate::fronts::lsp::protocol::capabilities::{self, Client};
use crate::fronts::lsp::protocol::uri;
use crate::language::diagnostic::wording;
use crate::tools::ide::highlight;

type Answer = Result<Value, (ErrorCode, String)>;

/// The parts of `initialize` that are used. `lsp_types` would refuse the whole for one capability that it does not know.
#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Initialize {
    capabilities: Map<String, Value>,
    root_uri: Option<Uri>,
    workspace_folders: Option<Vec<Folder>>,
    #[serde(default)]
    initialization_options: Value,
}

#[derive(serde::Deserialize)]
struct Folder {
    uri: Uri,
}

impl Server {
    pub(super) fn answer(&mut self, method: &str, params: Value) -> Answer {
        let refuse = |code: ErrorCode, reason: &str| Err((code, reason.to_owned()));
        match (self.stage, method) {
            (Stage::Uninitialized, "initialize") => call(params, |params| self.initialize(params)),
            (Stage::Uninitialized, _) => refuse(ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            (Stage::Running, "initialize") => refuse(ErrorCode::InvalidRequest, "`initialize` may be sent only once"),
            (Stage::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "only `exit` may follow `shutdown`"),
            (Stage::Running, _) => {
                // An answer never overtakes the diagnostics of the edits before it.
                if matches!(self.task, Task::CheckOpenFiles) {
                    self.work();
                }
                self.route(method, params)
            }
        }
    }

    fn route(&mut self, method: &str, params: Value) -> Answer {
        let editor = &self.editor;
        match method {
            "textDocument/codeAction" => call(params, |params| self.reports.quick_fixes(params)),
            "textDocument/completion" => call(params, |params| editor.complete(params)),
            "textDocument/definition" => call(params, |params| editor.definition(params)),
            "textDocument/documentSymbol" => call(params, |params| editor.symbols(params)),
            "textDocument/hover" => call(params, |params| editor.hover(params)),
            "textDocument/inlayHint" => call(params, |params| editor.hints(params).unwrap_or_default()),
            "textDocument/references" => call(params, |params| editor.references(params)),
            "textDocument/semanticTokens/full" => call(params, |params| editor.tokens(params)),
            "shutdown" => {
                (self.stage, self.task) = (Stage::ShutDown, Task::Nothing);
                Ok(Value::Null)
            }
            _ => Err((ErrorCode::MethodNotFound, format!("there is no method `{}`", wording::brief(method, 80)))),
        }
    }

    fn initialize(&mut self, params: Initialize) -> Value {
        let folder =
            params.workspace_folders.into_iter().flatten().map(|folder| folder.uri).chain(params.root_uri).next();
        let folder = folder.and_then(|folder| uri::to_path(&folder).canonicalize().ok());
        let editor = self.editor.change();
        editor.client = Client::new(&params.capabilities.into());
        editor.folder = folder;
        self.configure(params.initialization_options);
        self.stage = Stage::Running;
        capabilities::of_server(highlight::legend())
    }
}

fn call<P: DeserializeOwned, R: Serialize>(params: Value, answer: impl FnOnce(P) -> R) -> Answer {
    let params = serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    serde_json::to_value(answer(params)).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}
