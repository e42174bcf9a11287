//! The language server. It checks nothing itself: it lays the editor's buffers over the disk, and asks a workspace.
//!
//! `protocol` is the wire, `editor` keeps the buffers, `reports` keeps the diagnostics on show, and `server` drives them all.

mod answers;
mod document;
mod editor;
mod edits;
mod findings;
mod locations;
pub(crate) mod protocol;
mod reports;
mod server;

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use crate::language::diagnostic::{Code, Diagnostic, Result};
use protocol::transport;
use server::Server;

/// Serves one editor until it leaves. As the protocol asks, it is an error to leave without a `shutdown`.
pub(crate) fn serve() -> Result<()> {
    // A thread reads, so that the server can tell when no message is waiting, and check a burst of edits only once.
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| transport::read(&mut input)).try_for_each(|message| sender.send(message).ok())
    });
    let mut server = Server::default();
    loop {
        match messages.recv_timeout(server.patience()) {
            Ok(Ok(lsp_server::Message::Notification(notice))) if notice.method == "exit" => break,
            Ok(message) => server.receive(message),
            Err(RecvTimeoutError::Timeout) => server.work(),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if server.outbox().try_for_each(|message| transport::write(&mut io::stdout().lock(), &message)).is_err() {
            break;
        }
    }
    if server.has_shut_down() {
        return Ok(());
    }
    let error = Diagnostic::new(Code::NoShutdown, "the editor left without asking the server to shut down");
    Err(error.help("`rulec lsp` is for an editor to start; in a terminal, use `rulec check`").into())
}
