//! `rulec calc`: evaluates one expression.

use std::path::PathBuf;

use super::output;
use super::workspace::{Options, Workspace};
use crate::diagnostic::{Diagnostic, Result};
use crate::sheet::Expression;
use crate::source::Source;
use crate::value::{Dice, Value};

const EXAMPLES: &str = "\
Examples:
  rulec calc 'floor(avg(2d8 + 2))'
  rulec calc 'hp / ac' guard.ron
  rulec calc 'cross_class_max(4)' --sheet D20";

/// How messages name the expression.
const SOURCE: &str = "<expression>";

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
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// A data file, whose sheet's names the formula may read
    file: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let (expression, value) = arguments.calculation.evaluate()?;
    output::print(&format!("{}\n", expression.typed(&value)))
}

impl Calculation {
    /// The expression's value, which must be dice or a whole number.
    pub(super) fn dice(&self) -> Result<Dice> {
        let (expression, value) = match self.evaluate() {
            // A formula needs `1d20`, but at the table everyone says `d20`.
            Err(error)
                if error
                    .diagnostics()
                    .iter()
                    .all(|error| error.location().is_some_and(|(file, ..)| file == SOURCE))
                    && let Some(dice) = Dice::parse(&self.expression) =>
            {
                return Ok(dice);
            }
            outcome => outcome?,
        };
        match value {
            Value::Dice(dice) => Ok(dice),
            Value::Int(number) => Ok(Dice::flat(number)),
            _ => Err(Diagnostic::new(
                "type_mismatch",
                format!("expected dice, found `{}`", expression.typed(&value).brief()),
            )
            .label(&Source::new(SOURCE, &self.expression).whole(), "not dice")
            .help("give dice, such as `2d6 + 1`, or a value of the sheet that is dice")
            .into()),
        }
    }

    pub(super) fn evaluate(&self) -> Result<(Expression, Value)> {
        let workspace = Workspace::new(&self.options, self.file.as_deref())?;
        let instance = match &self.file {
            Some(file) => Some(workspace.load_one(file)?.instance),
            None => workspace
                .chosen_sheet()?
                .map(|compiled| workspace.apply_settings(compiled.sheet.blank_instance()))
                .transpose()?,
        };
        workspace.refuse_idle_house_rules()?;
        if instance.is_none() && !self.options.set.is_empty() {
            return Err(Diagnostic::new("needs_data", "`--set` has no input to change")
                .help("name a data file, or a sheet with `--sheet`")
                .into());
        }
        let expression =
            Expression::new(instance.as_ref().map(|instance| instance.sheet()), &Source::new(SOURCE, &self.expression))
                .map_err(|error| {
                    let lacks_sheet = |error: &Diagnostic| {
                        instance.is_none() && error.code().starts_with("unknown_") && error.quick_fix().is_none()
                    };
                    error.map(|error| {
                        if lacks_sheet(&error) {
                            error.help("to use a sheet's names, give a data file or `--sheet NAME`")
                        } else {
                            error
                        }
                    })
                })?;
        let value = expression.evaluate(instance.as_ref())?;
        Ok((expression, value))
    }
}
