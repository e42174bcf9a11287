//! `rulec completions`: a shell's script for completing this command.

use clap::CommandFactory;

use super::output;
use crate::language::diagnostic::Result;

const EXAMPLES: &str = "\
Examples:
  source <(rulec completions bash)
  rulec completions fish > ~/.config/fish/completions/rulec.fish";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The shell that will run it
    shell: clap_complete::Shell,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    // In memory, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Arguments::command(), "rulec", &mut script);
    output::print(&String::from_utf8_lossy(&script))
}
