//! The fronts: each turns its user's requests into calls of the workspace, and draws the reports.

#![allow(clippy::disallowed_methods, reason = "a front reads and writes the user's files")]

mod built_in_copy;

#[cfg(feature = "lsp")]
pub(crate) mod lsp;

pub(crate) mod cli;
