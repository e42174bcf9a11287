//! The server's state, and when it checks what. It touches no stream: messages come in by a call, and leave by the outbox.
//!
//! After a change, the open files are checked as soon as no message is waiting. The project's other files wait for a pause
//! in the typing, and are checked a few at a time, so that a request never waits for a whole bestiary.

mod notifications;
mod requests;

use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, LogMessage, PublishDiagnostics, ShowMessage};
use lsp_types::{LogMessageParams, MessageType, ShowMessageParams};
use serde_json::Value;

use super::editor::Editor;
use super::findings;
use super::protocol::transport::{Malformed, Outgoing};
use super::reports::Reports;
use crate::workspace::Workspace;

/// The quiet after which closed files are checked, and how long they are checked before looking for a message.
const PAUSE: Duration = Duration::from_millis(200);
const STINT: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(super) struct Server {
    stage: Stage,
    editor: Editor,
    reports: Reports,
    task: Task,
    /// The open files that have changed since their diagnostics were sent.
    edited: BTreeSet<PathBuf>,
    outbox: Vec<Outgoing>,
    requests_sent: i32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Uninitialized,
    Running,
    ShutDown,
}

/// What to do when no message is waiting.
#[derive(Default)]
enum Task {
    #[default]
    Nothing,
    CheckOpenFiles,
    AwaitPause,
    CheckClosedFiles(BTreeSet<PathBuf>),
}

impl Server {
    pub(super) fn receive(&mut self, message: Result<Message, Malformed>) {
        match message {
            Ok(Message::Request(Request { id, method, params })) => {
                let fault = || (ErrorCode::InternalError, format!("`{method}` failed, which is a fault in rulec"));
                let response =
                    match self.survive(|server| server.answer(&method, params)).unwrap_or_else(|| Err(fault())) {
                        Ok(result) => Response { id, response_result: Ok(result) },
                        Err((code, reason)) => Response::new_err(id, code as i32, reason),
                    };
                self.outbox.push(Outgoing::Message(response.into()));
            }
            Ok(Message::Notification(Notification { method, params })) if self.stage == Stage::Running => {
                // A notification has no response to carry an error.
                if let Some(Err(error)) = self.survive(|server| server.note(&method, params)) {
                    let message = format!("`{method}` was ignored: {error}");
                    self.notify::<LogMessage>(LogMessageParams { typ: MessageType::ERROR, message });
                }
            }
            Ok(Message::Notification(_) | Message::Response(_)) => {}
            Err(malformed) => self.outbox.push(Outgoing::Refusal(malformed)),
        }
    }

    /// How long to wait for a message before [`Server::work`].
    pub(super) fn patience(&self) -> Duration {
        match self.task {
            Task::Nothing => Duration::MAX,
            Task::AwaitPause => PAUSE,
            Task::CheckOpenFiles | Task::CheckClosedFiles(_) => Duration::ZERO,
        }
    }

    pub(super) fn work(&mut self) {
        self.survive(|server| match std::mem::take(&mut server.task) {
            Task::Nothing => {}
            Task::CheckOpenFiles => server.check_open_files(),
            Task::AwaitPause => server.begin_closed_files(),
            Task::CheckClosedFiles(files) => server.check_closed_files(files),
        });
    }

    pub(super) fn outbox(&mut self) -> impl Iterator<Item = Outgoing> {
        self.outbox.drain(..)
    }

    pub(super) fn has_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    /// A fault in one answer must not cost the author the whole server. What was checked is rebuilt at the next change.
    fn survive<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> Option<T> {
        panic::catch_unwind(AssertUnwindSafe(|| job(self))).ok()
    }

    fn check_open_files(&mut self) {
        let open = self.editor.state().documents.keys();
        open.clone().for_each(|path| self.reports.clear(path));
        open.for_each(|path| self.reports.record(path, findings::check(&self.editor, path)));
        self.publish();
        self.task = Task::AwaitPause;
    }

    fn begin_closed_files(&mut self) {
        // The editor asks again by itself only about the buffer that was edited.
        let client = self.editor.state().client;
        if client.refreshes_hints {
            self.request("workspace/inlayHint/refresh", Value::Null);
        }
        if client.refreshes_tokens {
            self.request("workspace/semanticTokens/refresh", Value::Null);
        }
        let mut files = self.editor.workspace().map(Workspace::files_in_view).unwrap_or_default();
        self.reports.keep_checks_of(&files);
        files.retain(|path| !self.editor.state().documents.contains_key(path));
        self.task = Task::CheckClosedFiles(files);
    }

    fn check_closed_files(&mut self, mut files: BTreeSet<PathBuf>) {
        let start = Instant::now();
        while start.elapsed() < STINT
            && let Some(path) = files.pop_last()
        {
            self.reports.record(&path, findings::check(&self.editor, &path));
        }
        self.publish();
        if !files.is_empty() {
            self.task = Task::CheckClosedFiles(files);
        }
    }

    fn publish(&mut self) {
        for news in self.reports.news(&self.editor, &std::mem::take(&mut self.edited)) {
            self.notify::<PublishDiagnostics>(news);
        }
    }

    /// Shows a message to the user.
    fn warn(&mut self, message: String) {
        self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message });
    }

    fn notify<N: notification::Notification>(&mut self, params: N::Params) {
        self.outbox.push(Outgoing::Message(Notification::new(N::METHOD.to_owned(), params).into()));
    }

    /// Asks something of the editor. No answer is needed.
    fn request(&mut self, method: &str, params: Value) {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        self.outbox.push(Outgoing::Message(Request::new(self.requests_sent.into(), method.to_owned(), params).into()));
    }
}
