//! Resolves names, infers types and refuses cycles, turning a sheet's files into a [`Program`].
//!
//! It goes on after an error, giving the faulty part the type `Unknown`, which silences whatever depends on it.
//! Nothing here reads a file: the rows of tables come from a callback.

mod calls;
mod cases;
mod choices;
mod coerce;
mod collections;
mod coverage;
mod declare;
mod expression;
mod fold;
mod gap;
mod habits;
mod held;
mod hiding;
mod hints;
mod labels;
pub(crate) mod library;
mod literal;
mod names;
mod operators;
mod order;
mod overrides;
mod patterns;
mod precedence;
mod program;
mod ranges;
mod reads;
mod records;
mod rolls;
mod rules;
mod signatures;
mod translate;
mod type_names;
mod types;
mod updates;

use std::collections::HashSet;
use std::sync::Arc;

#[cfg(feature = "ide")]
pub(crate) use coerce::fits;
#[cfg(feature = "ide")]
pub(crate) use gap::GAP;
pub(crate) use gap::Gap;
pub(crate) use held::{HeldSheet, undeclared_types};
pub(crate) use names::Viewer;
pub(crate) use overrides::unordered;
pub(crate) use program::*;
pub(crate) use translate::{NewRows, NewRowsKey};
pub(crate) use type_names::BUILT_IN as BUILT_IN_TYPES;

use crate::language::diagnostic::{Code, Diagnostic, Errors};
use crate::language::source::Span;
use crate::language::syntax::{ast, token};
use crate::language::value::mistakes::repeated;
use crate::language::value::ops::Op;
use crate::language::value::{Budget, Case, Type, Value};
use names::Scope;

/// One file of a sheet.
#[derive(Clone, Debug)]
pub(crate) struct Module {
    pub(crate) file: Arc<ast::File>,
    pub(crate) viewer: Viewer,
    /// The modules that it `use`s.
    pub(crate) uses: Vec<usize>,
    /// Whether a file that it `use`s could not be read.
    pub(crate) incomplete: bool,
}

/// Gives a table's rows, sorted by name and each with its layer; `None` if its files could not all be read, which it reports.
pub(crate) type RowReader<'a> = dyn FnMut(&Feed, &mut Errors) -> Option<Vec<(usize, Case)>> + 'a;

/// Checks a sheet. If there are errors, the program is still good for an editor, but not to run.
#[cfg_attr(not(feature = "ide"), allow(dead_code))]
pub(crate) fn check(modules: &[Module], rows: &mut RowReader<'_>, errors: &mut Errors) -> Program {
    check_holder(modules, &[], rows, errors)
}

/// As [`check`], for a sheet that names other sheets as types.
pub(crate) fn check_holder(
    modules: &[Module],
    held: &[HeldSheet<'_>],
    rows: &mut RowReader<'_>,
    errors: &mut Errors,
) -> Program {
    let mut program = Program::default();
    let mut checker = Checker::new(&mut program, errors);
    checker.excuse_broken(modules);
    let mut declarations = checker.declare(modules);
    checker.apply_overrides(modules, &mut declarations);
    let copied = checker.hold(held);
    checker.define_types(&declarations.types, rows);
    checker.translate_held_defaults(&copied);
    checker.define_rules(&declarations.rules);
    checker.define_labels();
    checker.rename_hidden();
    checker.define_hints(&declarations.hints);
    program
}

/// Adds a rule whose formula is `expr`, as a caller outside the sheet would write it.
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(crate) fn add_expression(program: &mut Program, expr: &ast::Expr, errors: &mut Errors) -> RuleId {
    let mut checker = Checker::new(program, errors);
    let rule = checker.add_rule(Role::Let, &expr.span, &expr.span, None);
    let body = checker.infer(expr, None);
    checker.finish_rule(rule, body);
    checker.program.order.push(rule);
    checker.define_labels();
    rule
}

struct Checker<'a> {
    program: &'a mut Program,
    errors: &'a mut Errors,
    viewer: Viewer,
    /// What `base` means in the rule being checked.
    base: Option<RuleId>,
    scope: Scope<LocalId>,
    /// The rules that the rule being checked has read.
    reads: Vec<RuleId>,
    /// Names that a declaration which did not parse may have meant to declare.
    excused: HashSet<String>,
    excuse_all_names: bool,
    excuse_all_cases: bool,
    /// For working out literal defaults.
    budget: Budget,
    /// For proving matches exhaustive.
    fuel: usize,
    too_long: bool,
    /// Each rule that has the name of an inherited one, and that one.
    hiding: Vec<(RuleId, RuleId)>,
    labels: labels::Labels,
}

impl<'a> Checker<'a> {
    fn new(program: &'a mut Program, errors: &'a mut Errors) -> Self {
        Self {
            program,
            errors,
            viewer: Viewer::OUTSIDE,
            base: None,
            scope: Scope::new(),
            reads: Vec::new(),
            excused: HashSet::new(),
            excuse_all_names: false,
            excuse_all_cases: false,
            budget: Budget::FULL,
            fuel: coverage::FUEL,
            too_long: false,
            hiding: Vec::new(),
            labels: labels::Labels::default(),
        }
    }

    fn excuse_broken(&mut self, modules: &[Module]) {
        self.excuse_all_names = modules.iter().any(|module| module.incomplete);
        for text in modules.iter().flat_map(|module| &module.file.broken).map(Span::text) {
            self.excuse_all_names |= text.starts_with("use");
            self.excuse_all_cases |= text.starts_with("table") || text.starts_with("extend");
            self.excused.extend(token::scan(text).map(|token| token.text(text).to_owned()));
        }
    }

    /// Reports an unknown name, unless an earlier error explains it.
    fn report_unknown(&mut self, name: &Span, error: impl FnOnce(&Program, &Scope<LocalId>) -> Diagnostic) {
        if !self.excuse_all_names && !self.excused.contains(name.text()) {
            self.errors.push_with(|| error(self.program, &self.scope));
        }
    }

    fn warn(&mut self, warning: Diagnostic) {
        if self.program.warnings.len() < crate::language::limits::REPORTED_ERRORS {
            self.program.warnings.push(warning);
        }
    }

    /// Whether to leave the rest unchecked, rather than add `expressions`: the sheet is too long, or has errors enough.
    fn gives_up(&mut self, expressions: usize, span: &Span) -> bool {
        if !self.too_long && self.program.exprs.len() + expressions > crate::language::limits::EXPRESSIONS {
            self.errors.push(too_long(span));
            self.too_long = true;
        }
        self.too_long || self.errors.is_hopeless()
    }

    fn ty(&self, expr: ExprId) -> Type {
        self.program[expr].ty.clone()
    }

    fn show(&self, ty: &Type) -> String {
        let shown = self.program.types.show(ty);
        if self.holds_hidden_type(ty) { format!("{shown} (inherited)") } else { shown }
    }

    fn node(&mut self, kind: ExprKind, ty: Type, span: &Span) -> ExprId {
        let mut weight = 1u32;
        match &kind {
            ExprKind::Labelled(labelled) => weight = self.program[labelled.value].weight,
            _ => kind.for_each_child(|child| weight = weight.saturating_add(self.program[child].weight)),
        }
        let ty = self.shallow(ty, span);
        self.program.exprs.push(Expr { kind, ty, span: span.clone(), weight });
        ExprId(self.program.exprs.len() as u32 - 1)
    }

    fn constant(&mut self, value: Value, ty: Type, span: &Span) -> ExprId {
        self.node(ExprKind::Constant(value), ty, span)
    }

    fn apply(&mut self, op: Op, arguments: impl Into<Vec<ExprId>>, ty: Type, span: &Span) -> ExprId {
        self.node(ExprKind::Apply(op, arguments.into()), ty, span)
    }

    /// Stands for an expression whose error has been reported.
    fn unknown(&mut self, span: &Span) -> ExprId {
        self.constant(Value::None, Type::Unknown, span)
    }

    fn reject(&mut self, error: Diagnostic, span: &Span) -> ExprId {
        self.errors.push(error);
        self.unknown(span)
    }

    fn add_local(&mut self, name: Option<&Span>, ty: Type) -> LocalId {
        self.program.locals.push(Local { name: name.cloned(), ty });
        LocalId(self.program.locals.len() as u32 - 1)
    }

    fn refer(&mut self, name: &Span, target: Target) {
        self.program.references.push((name.clone(), target));
    }
}

/// The error for a sheet that outgrows the tape at `span`.
pub(crate) fn too_long(span: &Span) -> Diagnostic {
    let limit = crate::language::limits::grouped(crate::language::limits::INSTRUCTIONS);
    Diagnostic::new(Code::Limit, format!("this sheet is past the limit of {limit} instructions"))
        .label(span, "the limit is reached here")
        .help("move long lists of facts into data files, or split the sheet")
}
