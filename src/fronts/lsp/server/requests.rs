//! Routes each request to its answer, or refuses it with the protocol's code for the reason.

use lsp_server::ErrorCode;
use lsp_types::{RenameParams, Uri, WorkspaceEdit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Server, Stage, Task};
use crate::fronts::lsp::protocol::capabilities::{self, Client};
use crate::language::diagnostic::wording;
use crate::tools::ide::highlight;
use crate::tools::ide::rename::Refusal;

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
            "textDocument/codeAction" if !editor.state().client.takes_code_actions => Ok(Value::Null),
            "textDocument/codeAction" => call(params, |params| self.reports.quick_fixes(params)),
            "textDocument/completion" => call(params, |params| editor.complete(params)),
            "textDocument/definition" => call(params, |params| editor.definition(params)),
            "textDocument/documentSymbol" => call(params, |params| editor.symbols(params)),
            "textDocument/formatting" => call(params, |params| editor.format(params)),
            "textDocument/hover" => call(params, |params| editor.hover(params)),
            "textDocument/inlayHint" => call(params, |params| editor.hints(params).unwrap_or_default()),
            "textDocument/prepareRename" => call_or_refuse(params, |params| editor.prepare_rename(params)),
            "textDocument/references" => call(params, |params| editor.references(params)),
            "textDocument/rename" => call_or_refuse(params, |params| self.rename(params)),
            "textDocument/semanticTokens/full" => call(params, |params| editor.tokens(params)),
            "textDocument/signatureHelp" => call(params, |params| editor.signature(params)),
            "shutdown" => {
                (self.stage, self.task) = (Stage::ShutDown, Task::Nothing);
                Ok(Value::Null)
            }
            _ => Err((ErrorCode::MethodNotFound, format!("there is no method `{}`", wording::brief(method, 80)))),
        }
    }

    fn rename(&mut self, params: RenameParams) -> Result<WorkspaceEdit, Refusal> {
        let (edit, notes) = self.editor.rename(params)?;
        for note in notes {
            self.warn(note);
        }
        Ok(edit)
    }

    fn initialize(&mut self, params: Initialize) -> Value {
        let mut folders: Vec<Uri> = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri).collect();
        if folders.is_empty() {
            folders.extend(params.root_uri);
        }
        let client = Client::new(&params.capabilities.into());
        self.editor.change().client = client;
        self.change_folders(&folders, &[]);
        self.configure(params.initialization_options);
        self.stage = Stage::Running;
        capabilities::of_server(client, highlight::legend())
    }
}

fn call<P: DeserializeOwned, R: Serialize>(params: Value, answer: impl FnOnce(P) -> R) -> Answer {
    call_or_refuse(params, |params| Ok(answer(params)))
}

fn call_or_refuse<P: DeserializeOwned, R: Serialize>(
    params: Value,
    answer: impl FnOnce(P) -> Result<R, Refusal>,
) -> Answer {
    let params = serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    let answer = answer(params).map_err(|Refusal(reason)| (ErrorCode::RequestFailed, reason))?;
    serde_json::to_value(answer).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}
