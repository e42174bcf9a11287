//! The fronts: each turns its user's requests into calls of the workspace, and draws the reports.

#[cfg(feature = "lsp")]
#[allow(clippy::disallowed_methods, reason = "it reads the editor's folders")]
mod lsp;

#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, reason = "it reads and writes the user's files")]
pub(crate) mod cli;
