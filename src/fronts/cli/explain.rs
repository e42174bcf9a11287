//! `rulec explain`: shows how a value came about.

use std::path::PathBuf;

use serde::Serialize;

use super::output::{self, Output, TextOrJson};
use super::workspace::{Options, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::sheet::argument;
use crate::tools::explain::{Explanation, Step};
use crate::tools::render;

const EXAMPLES: &str = "\
Examples:
  rulec explain guard.ron ac
  rulec explain guard.ron 'attacks[0].to_hit' --depth all
  rulec explain guard.ron skill_bonuses.Stealth --set abilities.Dex=16";

/// Show how a value came about, from its formula down to the data
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A data file; `-` is standard input. A bare name is also looked for under data/
    file: PathBuf,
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

#[derive(Serialize)]
struct Json<'a> {
    name: &'a str,
    value: &'a Option<serde_json::Value>,
    steps: &'a [Step],
}

fn depth(text: &str) -> Result<usize, &'static str> {
    if text == "all" { Ok(usize::MAX) } else { text.parse().map_err(|_| "write a whole number, or `all`") }
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let advise_the_order = |error: Diagnostic| match error.kind() {
        Code::MissingFile if arguments.name.ends_with(".ron") => {
            error.help("the data file comes first, and then the name")
        }
        _ => error,
    };
    let workspace = Workspace::new(&arguments.options, Some(&arguments.file))?;
    let loaded = workspace.load_one(&arguments.file).map_err(|error| error.map(advise_the_order))?;
    let name = argument("name", &arguments.name);
    // The text marks a change that lies deeper than it shows, so it needs every step.
    let depth = arguments.depth.filter(|_| matches!(arguments.format, TextOrJson::Json)).unwrap_or(usize::MAX);
    let explanation = Explanation::new(&loaded.instance, std::slice::from_ref(&name), depth)?;
    let [Some(root)] = explanation.roots[..] else {
        let whole = name.text().split(['.', '[']).next().unwrap_or_default();
        let error = Diagnostic::new(Code::MissingKey, format!("this data has nothing at `{}`", name.text()));
        let help = format!("explain `{whole}` to see what it holds; a list's items are counted from 0");
        return Err(error.label(&name, "not there").help(help).into());
    };
    if matches!(arguments.format, TextOrJson::Text) {
        return output::print(&explanation.tree(root, arguments.depth));
    }
    let (Step { name, value, .. }, mut output) = (&explanation.steps[root], Output::stdout());
    output.exact(&render::json(&Json { name, value, steps: &explanation.steps })?)?;
    output.finish()
}
