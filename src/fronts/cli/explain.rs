//! `rulec explain`: shows how a value came about.

use std::path::PathBuf;

use super::options::Options;
use super::output::TextOrJson;
use super::reads::Reads;
use crate::language::diagnostic::Result;

const EXAMPLES: &str = "\
Examples:
  rulec explain guard.ron ac
  rulec explain guard.ron 'attacks[0].to_hit' --depth all
  rulec explain guard.ron skill_bonuses.Stealth --set abilities.Dex=16";

/// Show how a value came about, from its formula down to the data
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_missing_positional = true)]
pub(super) struct Arguments {
    /// A data file; `-` is standard input. A bare name is also looked for under data/
    #[arg(required_unless_present = "sheet")]
    file: Option<PathBuf>,
    /// An output, a `let` or an input, or a part of one such as `modifiers.Dex`
    name: String,
    /// How many steps to go down, or `all` [default: what fits a screen; all for JSON]
    #[arg(long, value_name = "N", value_parser = depth)]
    depth: Option<usize>,
    /// `json` is one object, with a list of the steps
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    options: Options,
}

fn depth(text: &str) -> Result<usize, &'static str> {
    if text == "all" { Ok(usize::MAX) } else { text.parse().map_err(|_| "write a whole number, or `all`") }
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let workspace = arguments.options.workspace(&Reads::default(), arguments.file.as_deref())?;
    let depth = match arguments.format {
        // The text marks a change that lies deeper than it shows, so it needs every step.
        TextOrJson::Text => usize::MAX,
        TextOrJson::Json => arguments.depth.unwrap_or(usize::MAX),
    };
    let explained = workspace.explain_value(arguments.file.as_deref(), &arguments.name, depth)?;
    arguments.format.print(&explained, |explained| explained.text(arguments.depth))
}
