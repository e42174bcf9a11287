//! The functions that every sheet has. [`FUNCTIONS`] declares each one, and the other files here type their calls.

mod collections;
mod numbers;
mod odds;
mod table;

use std::ops::RangeInclusive;

use super::{Checker, ExprId, ExprKind, Role, Target};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Span;
use crate::language::syntax::ast;
use crate::language::value::ops::{Op, TextOp};
use crate::language::value::{Kind, Type};
pub(crate) use table::FUNCTIONS;

pub(crate) struct Function {
    pub(crate) name: &'static str,
    /// How it is called.
    pub(crate) usage: &'static str,
    /// What it gives.
    pub(crate) summary: &'static str,
    /// A formula, and how its value prints.
    #[cfg_attr(not(feature = "ide"), allow(dead_code))]
    pub(crate) example: (&'static str, &'static str),
    arguments: RangeInclusive<usize>,
    /// Types a call that has a right number of arguments.
    check: fn(&mut Checker<'_>, Call<'_>) -> ExprId,
}

impl Function {
    /// The summary and the example, for an editor.
    #[cfg_attr(not(feature = "ide"), allow(dead_code))]
    pub(crate) fn documentation(&self) -> String {
        let (formula, value) = self.example;
        format!("{}\n\n`{formula}` is `{value}`", self.summary)
    }
}

#[derive(Clone, Copy)]
struct Call<'a> {
    arguments: &'a [ast::Expr],
    /// The type that is expected of the result, if one is known.
    hint: Option<&'a Type>,
    span: &'a Span,
}

pub(crate) fn find(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.name == name)
}

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    FUNCTIONS.iter().map(|function| function.name)
}

impl Checker<'_> {
    pub(super) fn call_library(
        &mut self,
        function: &Function,
        arguments: &[ast::Expr],
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        if function.arguments.contains(&arguments.len()) {
            return (function.check)(self, Call { arguments, hint, span });
        }
        let given = wording::counted(arguments.len(), "argument");
        let error = Diagnostic::new(Code::WrongArguments, format!("`{}` cannot take {given}", function.name))
            .label(span, "called here");
        self.errors.push(error.help(format!("call it as `{}`: {}", function.usage, function.summary)));
        self.abandon(arguments, span)
    }

    /// A call whose arguments and result always have the same types.
    fn fixed(&mut self, call: Call<'_>, op: Op, parameters: &[Type], result: Type) -> ExprId {
        let operands: Vec<ExprId> =
            call.arguments.iter().zip(parameters).map(|(argument, ty)| self.check(argument, ty)).collect();
        self.apply(op, operands, result, call.span)
    }

    fn position(&mut self, call: Call<'_>) -> ExprId {
        let case = self.ordered_case(&call.arguments[0], None);
        self.apply(Op::Position, [case], Type::Int, call.span)
    }

    fn shift(&mut self, call: Call<'_>) -> ExprId {
        let case = self.ordered_case(&call.arguments[0], call.hint);
        let steps = self.check(&call.arguments[1], &Type::Int);
        let cases = self.program.types.plain_cases(&self.ty(case)).unwrap_or(1) as u32;
        self.apply(Op::Shift { cases }, [case, steps], self.ty(case), call.span)
    }

    /// A table's rows are left out: they go by name, so each new row would move the others.
    fn ordered_case(&mut self, written: &ast::Expr, hint: Option<&Type>) -> ExprId {
        let case = self.infer(written, hint);
        if self.program.types.named(&self.ty(case)).is_some_and(|named| named.kind == Kind::Enum && named.is_plain()) {
            return case;
        }
        self.refuse(case, "a case of an enum without payloads", "only such cases have an order")
    }

    fn contains_text(&mut self, call: Call<'_>) -> ExprId {
        let text = self.infer(&call.arguments[0], None);
        if self.ty(text).item().is_some() {
            return self.refuse(text, "`Text`", "to look among a collection's items, write `item in list`");
        }
        let operands = [self.coerce(text, &Type::Text), self.check(&call.arguments[1], &Type::Text)];
        self.apply(Op::Wording(TextOp::Contains), operands, Type::Bool, call.span)
    }

    fn given(&mut self, call: Call<'_>) -> ExprId {
        let (input, span) = (&call.arguments[0], call.span);
        let name = &input.span;
        let is_global = matches!(input.kind, ast::ExprKind::Name) && self.scope.get(name.text()).is_none();
        match self.find_rule(name.text()).filter(|_| is_global).map(|rule| (rule, self.program[rule].role)) {
            Some((rule, Role::Input { position, .. })) => {
                self.refer(name, Target::Rule(rule));
                self.node(ExprKind::Given(position), Type::Bool, span)
            }
            None if is_global => self.unknown_name(name, false, None),
            _ => {
                let error =
                    Diagnostic::new(Code::NotAnInput, "`given` takes the name of an input").label(name, "not an input");
                self.reject(error.help("test an optional with `x != none`, and a map with `key in map`"), span)
            }
        }
    }
}
