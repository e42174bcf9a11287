//! Calls: of the sheet's functions, of the library's, and of cases with payloads.

use super::{Checker, ExprId, ExprKind, Role, RuleId, Target, habits, library};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Span;
use crate::language::syntax::ast::{self, ExprKind as Syntax};
use crate::language::value::{Declared, Type};

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Expr],
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        match &callee.kind {
            Syntax::Name => self.call_by_name(&callee.span, arguments, hint, span),
            Syntax::Capitalised => self.case(None, &callee.span, Some(arguments), hint, span),
            Syntax::Member { owner, name, .. }
                if matches!(owner.kind, Syntax::Capitalised) && name.text().starts_with(char::is_uppercase) =>
            {
                self.case(Some(&owner.span), name, Some(arguments), None, span)
            }
            Syntax::Member { name, .. } => {
                let error = Diagnostic::new(Code::NotAFunction, format!("there is no method `{}`", name.text()))
                    .label(name, "values have no methods");
                let habit = habits::advice(name.text()).filter(|_| self.find_rule(name.text()).is_none());
                let plainly = || format!("call a function by its name alone: `{}(value)`", name.text());
                self.reject(error.help(habit.unwrap_or_else(plainly)), span)
            }
            _ => {
                let error =
                    Diagnostic::new(Code::NotAFunction, "this is not a function").label(&callee.span, "called here");
                self.reject(error.help("to multiply, write `*`"), span)
            }
        }
    }

    /// A value hides no function: a sheet may name an input `count` and still call `count(...)`.
    fn call_by_name(&mut self, name: &Span, arguments: &[ast::Expr], hint: Option<&Type>, span: &Span) -> ExprId {
        let rule = self.find_rule(name.text());
        if let Some(function) = rule.filter(|&rule| self.program[rule].role == Role::Function) {
            self.refer(name, Target::Rule(function));
            return self.call_function(function, arguments, span);
        }
        if let Some(function) = library::find(name.text()) {
            return self.call_library(function, arguments, hint, span);
        }
        if rule.is_some() || self.scope.get(name.text()).is_some() {
            let error = Diagnostic::new(Code::NotAFunction, format!("`{}` is a value, not a function", name.text()))
                .label(name, "called here");
            self.errors.push(error.help("read a map or a list with `[]`, and multiply with `*`"));
        } else {
            self.unknown_name(name, true, None);
        }
        self.abandon(arguments, span)
    }

    fn call_function(&mut self, function: RuleId, arguments: &[ast::Expr], span: &Span) -> ExprId {
        let rule = &self.program[function];
        if rule.parameters.len() != arguments.len() {
            // An override with the wrong parameters has its own error, and its callers are not to blame.
            if rule.base.is_some_and(|base| self.program[base].parameters.len() == arguments.len()) {
                return self.abandon(arguments, span);
            }
            let (program, types) = (&*self.program, &self.program.types);
            self.errors.push_with(|| {
                let locals = rule.parameters.iter().take(40).map(|parameter| &program[parameter.local]);
                let parameters: Vec<String> = locals
                    .map(|local| format!("{}: {}", local.name.as_ref().map_or("_", Span::text), types.show(&local.ty)))
                    .collect();
                let error = wrong_count(
                    rule.name.text(),
                    &wording::counted(rule.parameters.len(), "argument"),
                    arguments.len(),
                    span,
                );
                error.label(&rule.name, "declared here").help(format!(
                    "call it as `{}({})`",
                    rule.name.text(),
                    parameters.join(", ")
                ))
            });
            return self.abandon(arguments, span);
        }
        let mut values = Vec::new();
        for (argument, parameter) in arguments.iter().zip(rule.parameters.clone()) {
            values.push(self.check_declared(
                argument,
                &Declared { ty: self.program[parameter.local].ty.clone(), domain: parameter.domain },
            ));
        }
        self.reads.push(function);
        self.node(ExprKind::Call(function, values), self.program[function].ty.clone(), span)
    }
}

fn wrong_count(name: &str, wanted: &str, given: usize, span: &Span) -> Diagnostic {
    Diagnostic::new(Code::WrongArguments, format!("`{name}` takes {wanted}")).label(span, format!("given {given}"))
}
