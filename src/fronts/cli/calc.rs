//! `rulec calc`: evaluates one expression.

use std::path::PathBuf;

use super::options::Options;
use super::output;
use super::reads::Reads;
use crate::language::diagnostic::Result;
use crate::tools::roll::Roll;
use crate::workspace::Workspace;

const EXAMPLES: &str = "\
Examples:
  rulec calc 'floor(avg(2d8 + 2))'
  rulec calc 'hp / ac' guard.ron
  rulec calc 'cross_class_max(4)' --sheet D20";

/// Evaluate an expression, and print its bare value
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    calculation: Calculation,
}

/// An expression, and what it is evaluated against.
#[derive(clap::Args)]
pub(super) struct Calculation {
    /// A formula in the rules language
    #[arg(value_name = "EXPR", allow_hyphen_values = true, value_parser = formula)]
    expression: String,
    /// A data file, whose sheet's names the formula may read
    file: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(Arguments { calculation }: &Arguments) -> Result<()> {
    let calculated = calculation.workspace()?.calculate(&calculation.expression, calculation.file.as_deref())?;
    output::print(&format!("{}\n", calculated.typed()))
}

impl Calculation {
    pub(super) fn roll(&self, seed: u64) -> Result<Roll> {
        self.workspace()?.roll_report(&self.expression, self.file.as_deref(), seed)
    }

    fn workspace(&self) -> Result<Workspace> {
        self.options.workspace(&Reads::default(), self.file.as_deref())
    }
}

/// A formula may start with a minus sign, so clap would take a misspelt flag for one.
pub(super) fn formula(text: &str) -> Result<String, &'static str> {
    match text.strip_prefix("--") {
        Some(name) if name.starts_with(char::is_alphabetic) => Err("there is no such flag"),
        _ => Ok(text.to_owned()),
    }
}
