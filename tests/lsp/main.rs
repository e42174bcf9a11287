//! The language server, driven over its standard streams as an editor would.

#![cfg(all(unix, feature = "lsp"))]

mod completion;
mod diagnostics;
mod editor;
mod named_files;
mod navigation;
mod positions;
mod protocol;
mod server;
mod values;
