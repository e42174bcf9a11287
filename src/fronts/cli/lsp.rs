//! `rulec lsp`: the language server, on the standard streams.

use crate::language::diagnostic::Result;

const EXAMPLES: &str = "\
Examples:
  rulec lsp    the command to give your editor, for .rules and .ron files

docs/editors.md has the set-up for VS Code, Neovim and Helix.";

/// Serve an editor, by the Language Server Protocol
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Use the standard streams, as it always does; some editors pass this
    #[arg(long)]
    stdio: bool,
    /// The editor's process, which some editors pass; the server ends when its input does
    #[arg(long = "clientProcessId", value_name = "ID")]
    client_process_id: Option<String>,
}

pub(super) fn run(_: &Arguments) -> Result<()> {
    crate::fronts::lsp::serve()
}
