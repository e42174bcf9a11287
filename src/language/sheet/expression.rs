//! An expression from outside a sheet, such as a command line's, checked and run as one more rule of it.

use super::{Identity, Instance, Sheet};
use crate::language::check::{self, Program, Role, RuleId};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::graph::{Demand, Graph};
use crate::language::source::{Source, Span};
use crate::language::syntax;
use crate::language::value::{Typed, Value};

pub(crate) struct Expression {
    /// A copy of the sheet, with the rule added.
    sheet: Sheet,
    rule: RuleId,
}

impl Expression {
    /// Without a sheet, it may use only the library.
    pub(crate) fn new(sheet: Option<&Sheet>, source: &Source) -> Result<Self> {
        let (sheet, rules) = Sheet::with_expressions(sheet, std::slice::from_ref(source), true)?;
        Ok(Self { sheet, rule: rules[0] })
    }

    /// `instance` is of the sheet that the expression was checked against. With a data file, the `require`s run first.
    pub(crate) fn evaluate(&self, instance: Option<&Instance>) -> Result<Value> {
        let ours = instance.map_or_else(|| self.sheet.blank_instance(), |theirs| self.sheet.carry_over(theirs));
        if ours.source().is_some() {
            return Ok(self.sheet.evaluate_plainly(&ours, &[self.rule])?.pop().unwrap_or_default());
        }
        ours.refuse_missing_inputs(self.rule, &self.sheet.program()[self.rule].span)?;
        self.sheet.call(&ours, self.rule, None)
    }

    /// About the expression itself.
    pub(crate) fn warnings(&self) -> &[Diagnostic] {
        self.sheet.warnings()
    }

    pub(crate) fn typed<'a>(&'a self, value: &'a Value) -> Typed<'a> {
        let program = self.sheet.program();
        program.types.typed(&program[self.rule].ty, value)
    }
}

impl Sheet {
    /// A copy of `sheet` with one more rule for each expression, and those rules.
    pub(crate) fn with_expressions(
        sheet: Option<&Self>,
        sources: &[Source],
        keeps_requires: bool,
    ) -> Result<(Self, Vec<RuleId>)> {
        let (mut program, identity) = match sheet {
            Some(sheet) => (sheet.program().clone(), sheet.identity().clone()),
            None => (Program::default(), Identity::default()),
        };
        program.warnings.clear();
        if !keeps_requires {
            program.requires.clear();
        }
        let (mut errors, mut rules) = (Errors::default(), Vec::new());
        for source in sources {
            if let Some(expr) = errors.take(syntax::parse_expression(source)) {
                rules.push(check::add_expression(&mut program, &expr, &mut errors));
            }
        }
        Ok((Self::new(errors.or(program)?, identity)?, rules))
    }

    /// `theirs` is of a sheet that this one only adds to, so that its inputs and cases keep their positions.
    pub(crate) fn carry_over(&self, theirs: &Instance) -> Instance {
        let mut ours = self.blank_instance();
        // The expression may ask `given`, which moves the inputs' words.
        let inputs = std::sync::Arc::make_mut(&mut ours.inputs);
        for (input, value) in theirs.inputs.values.iter().enumerate() {
            inputs.store(&self.0.layout, input, value.clone(), theirs.inputs.given[input]);
        }
        ours.layers = theirs.layers.clone();
        ours
    }
}

impl Instance {
    /// For an instance without a data file: fails if `rule` may read an input that it lacks.
    pub(crate) fn refuse_missing_inputs(&self, rule: RuleId, at: &Span) -> Result<()> {
        let program = self.sheet.program();
        let graph = Graph::new(program, [rule]);
        let is_missing = |input: &&RuleId| {
            graph.demand[input.0] != Demand::Never
                && matches!(program[**input].role, Role::Input { position, required: true } if !self.is_given(position))
        };
        let missing: Vec<&str> =
            program.input_rules.iter().filter(is_missing).map(|&input| program[input].name.text()).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let error = Diagnostic::new(
            Code::NeedsData,
            format!("this needs a data file, since it reads {}", wording::list(&missing, "and")),
        );
        Err(error.label(at, "reads the sheet's inputs").help("name a data file as well").into())
    }
}
