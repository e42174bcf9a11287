//! The `rulec` command. Each subcommand is a file with its arguments and a `run`.
//!
//! Results go to standard output and diagnostics to standard error. The status is 0 for success, 1 for errors in the user's
//! files or values, and 2 for a wrong call.

mod audit;
mod calc;
mod check;
mod completions;
mod diff;
mod eval;
mod explain;
mod fmt;
mod graph;
mod import;
mod init;
mod lock;
#[cfg(feature = "lsp")]
mod lsp;
mod odds;
mod options;
mod output;
mod parallel;
pub(crate) mod progress;
mod reads;
mod report;
mod roll;
mod table;
mod watch;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

use crate::language::diagnostic::Result;
use crate::language::project::Project;
use crate::tools::render;

const EXAMPLES: &str = "\
Examples:
  rulec eval guard.ron                     print the guard's stat block
  rulec eval guard.ron --set shield=false  the same guard without his shield
  rulec explain guard.ron ac               show where his armor class comes from
  rulec calc 'floor(avg(2d8 + 2))'         work out an expression
  rulec odds hit_dice guard.ron            chart the chance of each total
  rulec check                              find every error in rules/ and data/
  rulec lock                               compare the rules with the printed books

`rulec help COMMAND` tells more.";

/// A rules language for tabletop games: store the primitives, derive the rest.
#[derive(Parser)]
#[command(name = "rulec", version, after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Eval(eval::Arguments),
    Check(check::Arguments),
    Fmt(fmt::Arguments),
    Lock(lock::Arguments),
    Calc(calc::Arguments),
    Explain(explain::Arguments),
    Diff(diff::Arguments),
    Table(table::Arguments),
    Roll(roll::Arguments),
    Odds(odds::Arguments),
    Audit(audit::Arguments),
    Import(import::Arguments),
    Init(init::Arguments),
    Graph(graph::Arguments),
    #[cfg(feature = "lsp")]
    Lsp(lsp::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    fn run(&self) -> Result<()> {
        match self {
            Self::Eval(arguments) => eval::run(arguments),
            Self::Check(arguments) => check::run(arguments),
            Self::Fmt(arguments) => fmt::run(arguments),
            Self::Lock(arguments) => lock::run(arguments),
            Self::Calc(arguments) => calc::run(arguments),
            Self::Explain(arguments) => explain::run(arguments),
            Self::Diff(arguments) => diff::run(arguments),
            Self::Table(arguments) => table::run(arguments),
            Self::Roll(arguments) => roll::run(arguments),
            Self::Odds(arguments) => odds::run(arguments),
            Self::Audit(arguments) => audit::run(arguments),
            Self::Import(arguments) => import::run(arguments),
            Self::Init(arguments) => init::run(arguments),
            Self::Graph(arguments) => graph::run(arguments),
            #[cfg(feature = "lsp")]
            Self::Lsp(arguments) => lsp::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}

/// Adds a tip where `--format` is given the name of a built-in template.
fn point_to_templates(mut wrong_call: clap::Error) -> clap::Error {
    let told = |kind| wrong_call.get(kind).map(ToString::to_string).unwrap_or_default();
    let name = told(ContextKind::InvalidValue);
    if told(ContextKind::InvalidArg).starts_with("--format")
        && render::named_template(&Project::built_in(), &name).is_ok()
    {
        let tip = format!("that is a template: write `rulec eval --template {name}`");
        wrong_call.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    wrong_call
}

/// The body of the `rulec` binary. It is no part of the library's interface.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    // Windows' shells leave `monsters/*.ron` for the program to expand.
    let outcome = match Arguments::try_parse_from(wild::args_os()) {
        Ok(arguments) => arguments.command.run(),
        Err(wrong_call) if wrong_call.use_stderr() => point_to_templates(wrong_call).exit(),
        Err(help) => help.print().map_err(|error| output::unwritable("the output", &error)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report::error(&error);
            ExitCode::FAILURE
        }
    }
}
