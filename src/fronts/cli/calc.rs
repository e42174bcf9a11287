//! `rulec calc`: evaluates one expression.

use std::path::PathBuf;

use super::workspace::{Options, Workspace};
use super::{output, report};
use crate::language::diagnostic::{Code, Diagnostic, Error, Result};
use crate::language::sheet::{Expression, Instance};
use crate::language::source::Source;
use crate::language::syntax::token;
use crate::language::value::{Dice, Value};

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
    #[arg(value_name = "EXPR", allow_hyphen_values = true, value_parser = formula)]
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
                if is_in_expression(&error)
                    && let Some(dice) = Dice::parse(&self.expression) =>
            {
                return Ok(dice);
            }
            outcome => outcome?,
        };
        match value {
            Value::Dice(dice) => Ok(dice),
            Value::Int(number) => {
                let formula = &self.expression;
                report::note(&format!("`{formula}` holds no dice; to add it to a roll, write `1d20 + {formula}`"));
                Ok(Dice::flat(number))
            }
            _ => Err(Diagnostic::new(
                Code::TypeMismatch,
                format!("expected dice, found `{}`", expression.typed(&value).brief()),
            )
            .label(&Source::new(SOURCE, &self.expression).whole(), "not dice")
            .help("give dice, such as `2d6 + 1`, or a value of the sheet that is dice")
            .into()),
        }
    }

    fn evaluate(&self) -> Result<(Expression, Value)> {
        let advise = |error| if self.expression.ends_with(".ron") { advise_the_order(error) } else { error };
        self.evaluate_as_given().map_err(|error| error.map(advise))
    }

    fn evaluate_as_given(&self) -> Result<(Expression, Value)> {
        let (instance, source) = (self.instance()?, Source::new(SOURCE, &self.expression));
        // No one comments a formula on a command line.
        if let Some(comment) = token::scan(source.text()).find(token::Token::is_comment) {
            report::no_division(&source.span(comment.range));
        }
        let expression = match &instance {
            Some(instance) => Expression::new(Some(instance.sheet()), &source)?,
            None => Expression::new(None, &source).map_err(|error| error.map(advise_a_sheet))?,
        };
        let value = expression.evaluate(instance.as_ref())?;
        Ok((expression, value))
    }

    /// The data file's instance, or else a blank one of `--sheet`.
    fn instance(&self) -> Result<Option<Instance>> {
        let workspace = Workspace::new(&self.options, self.file.as_deref())?;
        if let Some(file) = &self.file {
            return Ok(Some(workspace.load_one(file)?.instance));
        }
        let compiled = workspace.chosen_sheet()?;
        workspace.refuse_idle_house_rules()?;
        match compiled {
            Some(compiled) => workspace.apply_settings(compiled.sheet.blank_instance()).map(Some),
            None => workspace.refuse_settings().map(|()| None),
        }
    }
}

/// A formula may start with a minus sign, so clap would take a misspelt flag for one.
fn formula(text: &str) -> Result<String, &'static str> {
    match text.strip_prefix("--") {
        Some(name) if name.starts_with(char::is_alphabetic) => Err("there is no such flag"),
        _ => Ok(text.to_owned()),
    }
}

fn is_in_expression(error: &Error) -> bool {
    error.diagnostics().iter().all(|error| error.place().is_some_and(|span| span.source().name() == SOURCE))
}

fn advise_the_order(error: Diagnostic) -> Diagnostic {
    error.help("the expression comes first, and then the data file")
}

fn advise_a_sheet(error: Diagnostic) -> Diagnostic {
    if error.code().starts_with("unknown_") && error.quick_fix().is_none() {
        error.help("to use a sheet's names, give a data file or `--sheet NAME`")
    } else {
        error
    }
}
