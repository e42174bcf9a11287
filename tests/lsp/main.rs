//! The language server, driven over its standard streams as an editor would.

#![cfg(feature = "lsp")]

mod clients;
mod completion;
mod diagnostics;
mod editor;
mod formatting;
mod named_files;
mod navigation;
mod positions;
mod protocol;
mod rename;
mod server;
mod signatures;
mod values;
