//! Evaluates one expression: alone, against a sheet, or against a data file.

use std::path::Path;

use super::Workspace;
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::sheet::{Expression, Instance};
use crate::language::source::Source;
use crate::language::syntax::token;
use crate::language::value::{Typed, Value};

/// How messages name the expression.
pub(super) const SOURCE: &str = "<expression>";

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
