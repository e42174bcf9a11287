//! Evaluates one expression: alone, against a sheet, or against a data file.

use std::path::Path;

use super::Workspace;
use crate::language::diagnostic::{Code, Diagnostic, Error, Result};
use crate::language::sheet::{Expression, Instance};
use crate::language::source::Source;
use crate::language::syntax::token;
use crate::language::value::{Dice, Typed, Value};

/// How messages name the expression.
const SOURCE: &str = "<expression>";

pub(crate) struct Calculated {
    expression: Expression,
    value: Value,
}

impl Calculated {
    pub(crate) fn typed(&self) -> Typed<'_> {
        self.expression.typed(&self.value)
    }
}

impl Workspace {
    pub(crate) fn calculate(&self, formula: &str, file: Option<&Path>) -> Result<Calculated> {
        let advise = |error| if formula.ends_with(".ron") { advise_the_order(error) } else { error };
        self.calculate_as_given(formula, file).map_err(|error| error.map(advise))
    }

    fn calculate_as_given(&self, formula: &str, file: Option<&Path>) -> Result<Calculated> {
        let (instance, source) = (self.instance_or_blank(file)?, Source::new(SOURCE, formula));
        // No one comments a formula on a command line.
        if let Some(comment) = token::scan(source.text()).find(token::Token::is_comment) {
            self.note_no_division(&source.span(comment.range));
        }
        let expression = match &instance {
            Some(instance) => Expression::new(Some(instance.sheet()), &source)?,
            None => Expression::new(None, &source).map_err(|error| error.map(advise_a_sheet))?,
        };
        self.note_warnings(expression.warnings());
        Ok(Calculated { value: expression.evaluate(instance.as_ref())?, expression })
    }

    /// The expression's value, which must be dice or a whole number.
    pub(crate) fn calculate_dice(&self, formula: &str, file: Option<&Path>) -> Result<Dice> {
        let calculated = match self.calculate(formula, file) {
            // A formula needs `1d20`, but at the table everyone says `d20`.
            Err(error)
                if is_in_expression(&error)
                    && let Some(dice) = Dice::parse(formula) =>
            {
                return Ok(dice);
            }
            outcome => outcome?,
        };
        if let Value::Dice(dice) = &calculated.value {
            return Ok(dice.clone());
        }
        if let Value::Int(number) = calculated.value {
            self.note(format!("`{formula}` holds no dice; to add it to a roll, write `1d20 + {formula}`"));
            return Ok(Dice::flat(number));
        }
        Err(Diagnostic::new(Code::TypeMismatch, format!("expected dice, found `{}`", calculated.typed().brief()))
            .label(&Source::new(SOURCE, formula).whole(), "not dice")
            .help("give dice, such as `2d6 + 1`, or a value of the sheet that is dice")
            .into())
    }

    /// The data file's instance, or else a blank one of the chosen sheet.
    pub(super) fn instance_or_blank(&self, file: Option<&Path>) -> Result<Option<Instance>> {
        if let Some(file) = file {
            return Ok(Some(self.load_one(file)?.instance));
        }
        let sheet = self.chosen_sheet()?;
        self.refuse_idle_house_rules()?;
        match sheet {
            Some(sheet) => self.apply_settings(sheet.blank_instance()).map(Some),
            None => self.refuse_settings().map(|()| None),
        }
    }
}

fn is_in_expression(error: &Error) -> bool {
    error.diagnostics().iter().all(|error| error.place().is_some_and(|span| span.source().name() == SOURCE))
}

fn advise_the_order(error: Diagnostic) -> Diagnostic {
    error.help("the expression comes first, and then the data file")
}

fn advise_a_sheet(error: Diagnostic) -> Diagnostic {
    let is_unknown =
        matches!(error.kind(), Code::UnknownName | Code::UnknownType | Code::UnknownCase | Code::UnknownField);
    if is_unknown && error.quick_fix().is_none() {
        error.help("to use a sheet's names, give a data file or `--sheet NAME`")
    } else {
        error
    }
}
