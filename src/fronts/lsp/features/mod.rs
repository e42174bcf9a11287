//! The answers to the editor's questions, one kind to a file. Each reads the workspace, and changes nothing.

pub(super) mod completion;
mod describe;
pub(super) mod findings;
pub(super) mod highlight;
pub(super) mod hints;
pub(super) mod hover;
pub(super) mod navigation;
pub(super) mod outline;

use lsp_types::{TextDocumentIdentifier, TextDocumentPositionParams};

use super::protocol::uri;
use super::workspace::{Subject, Workspace};

fn subject(workspace: &Workspace, document: &TextDocumentIdentifier) -> Option<Subject> {
    workspace.subject(&uri::to_path(&document.uri)).ok()
}

/// The file asked about, and the cursor's offset in it.
fn cursor(workspace: &Workspace, at: &TextDocumentPositionParams) -> Option<(Subject, usize)> {
    let subject = subject(workspace, &at.text_document)?;
    let offset = workspace.positions(&subject.source).offset(at.position);
    Some((subject, offset))
}
