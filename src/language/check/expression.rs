//! Infers the type of an expression, by its form.
//!
//! A hint is the type expected, if one is known. It picks between cases of one name, and between a list and a set; it is
//! the caller who insists on it.

use super::names::Viewer;
use super::{Binding, Checker, ExprId, ExprKind, LocalId, Program, Role, Target, habits, library};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Span;
use crate::language::syntax::ast::{self, ExprKind as Syntax};
use crate::language::value::odds::Notation;
use crate::language::value::ops::Op;
use crate::language::value::{Type, Value};

impl Checker<'_> {
    pub(super) fn infer(&mut self, expr: &ast::Expr, hint: Option<&Type>) -> ExprId {
        let span = &expr.span;
        match &expr.kind {
            _ if self.gives_up(1, span) => self.unknown(span),
            Syntax::Literal(value) => self.constant(value.clone(), literal_type(value), span),
            Syntax::Notation => self.notation(span),
            Syntax::Text(parts) => self.text(parts, span),
            Syntax::Name => self.name(span, hint),
            Syntax::Capitalised => self.case(None, span, None, hint, span),
            Syntax::Group(inner) => self.infer(inner, hint),
            Syntax::Negate(operand) => self.negate(operand, span),
            Syntax::Not(operand) => self.not(operand, span),
            Syntax::Binary { operator, at, operands } => self.binary(*operator, at, operands, hint, span),
            Syntax::If(_) => self.if_chain(expr, hint),
            Syntax::Match { subject, arms } => self.match_on(subject, arms, hint, span),
            Syntax::Block { bindings, body } => self.block(bindings, body, hint, span),
            Syntax::Call { callee, .. } if self.is_fold_without_start(callee) => self.refuse_fold_without_start(span),
            Syntax::Call { callee, arguments } => self.call(callee, arguments, hint, span),
            Syntax::Member { owner, name, safe } => self.member(owner, name, *safe, span),
            Syntax::Index(operands) => self.index(operands, span),
            Syntax::List { items, clauses } => self.list(items, clauses, hint, span),
            Syntax::Map { items, clauses } => self.map(items, clauses, hint, span),
            Syntax::Record { name, original, fields } => self.record(name, original.as_deref(), fields, span),
            Syntax::MapUpdate(operands) => self.map_update(operands, hint, span),
            Syntax::Fold { start, step, clauses } => self.fold(start, step, clauses, hint, span),
            Syntax::Labelled { value, text } => self.labelled(value, text, hint, span),
            Syntax::Fail(message) => self.fail(message, span),
        }
    }

    fn not(&mut self, operand: &ast::Expr, span: &Span) -> ExprId {
        let operand = self.check(operand, &Type::Bool);
        self.apply(Op::Not, [operand], Type::Bool, span)
    }

    fn fail(&mut self, message: &ast::Expr, span: &Span) -> ExprId {
        let message = self.check(message, &Type::Text);
        self.apply(Op::Fail, [message], Type::Never, span)
    }

    fn text(&mut self, parts: &[ast::Expr], span: &Span) -> ExprId {
        let mut pieces = Vec::new();
        for part in parts {
            let part = self.infer(part, None);
            let ty = self.ty(part);
            pieces.push(if ty == Type::Text { part } else { self.wrap(Op::Show(ty), part, Type::Text) });
        }
        self.apply(Op::Text, pieces, Type::Text, span)
    }

    fn name(&mut self, name: &Span, hint: Option<&Type>) -> ExprId {
        if let Some(local) = self.scope.get(name.text()) {
            self.refer(name, Target::Local(local));
            return self.read_local(local, name);
        }
        match self.find_rule(name.text()) {
            Some(rule) if self.program[rule].role == Role::Function => {
                let error = Diagnostic::new(Code::NotAValue, format!("`{}` is a function", name.text()))
                    .label(name, "used as a value");
                self.reject(
                    error
                        .label(&self.program[rule].name, "declared here")
                        .help(format!("call it: `{}(...)`", name.text())),
                    name,
                )
            }
            Some(rule) => {
                self.refer(name, Target::Rule(rule));
                self.reads.push(rule);
                self.node(ExprKind::Rule(rule), self.program[rule].ty.clone(), name)
            }
            None => {
                self.note_value_gap(name, hint);
                self.unknown_name(name, false, hint)
            }
        }
    }

    pub(super) fn unknown_name(&mut self, name: &Span, called: bool, hint: Option<&Type>) -> ExprId {
        let (viewer, text) = (self.viewer, name.text());
        self.report_unknown(name, |program, scope| {
            if let Some(rule) = program.names.any_rule(text) {
                return hidden(name, &program[rule].name);
            }
            let error = Diagnostic::new(
                Code::UnknownName,
                format!("there is no {} `{text}`", if called { "function" } else { "value" }),
            );
            let error = error.label(name, "not declared");
            let is_called =
                |other: &&str| program.names.any_rule(other).is_some_and(|rule| program[rule].role == Role::Function);
            let rules = program.names_seen_by(viewer).filter(|other| is_called(other) == called);
            match text {
                _ if called && let Some(help) = habits::advice(text) => error.help(help),
                _ if called => error.help("declare it with `fn`").suggest(name, rules.chain(library::names())),
                "base" => error.help("`base` is the inherited value, and only an `override` has one"),
                "null" | "nil" | "undefined" => error.help("write `none`").fix(name, "none"),
                _ if Notation::parse(text).is_ok() => {
                    error.help(format!("dice need a count: write `1{text}`")).fix(name, format!("1{text}"))
                }
                _ if library::names().any(|function| function == text) => {
                    error.help(format!("`{text}` is a function: call it as `{text}(...)`"))
                }
                _ => {
                    let mut cases = program.types.all.iter().flat_map(|named| named.case_names());
                    let case = cases.find(|case| case.eq_ignore_ascii_case(text));
                    let entries = case.map(|case| entries_for(program, viewer, case, hint)).unwrap_or_default();
                    match entries[..] {
                        [] => error
                            .help("declare it with `let` or `input`")
                            .suggest(name, scope.names().chain(rules).chain(case)),
                        _ => error.help(format!("did you mean {}?", wording::list(entries, "or"))),
                    }
                }
            }
        });
        self.unknown(name)
    }

    pub(super) fn read_local(&mut self, local: LocalId, span: &Span) -> ExprId {
        self.node(ExprKind::Local(local), self.program[local].ty.clone(), span)
    }

    /// Evaluates `value` once, and lets `body` read it as often as it likes.
    pub(super) fn with_temporary(
        &mut self,
        value: ExprId,
        span: &Span,
        body: impl FnOnce(&mut Self, ExprId) -> ExprId,
    ) -> ExprId {
        let local = self.add_local(None, self.ty(value));
        let read = self.read_local(local, &self.program[value].span.clone());
        let body = body(self, read);
        self.node(ExprKind::Block(vec![Binding { local, value, lazy: false }], body), self.ty(body), span)
    }

    fn block(&mut self, written: &[ast::Binding], body: &ast::Expr, hint: Option<&Type>, span: &Span) -> ExprId {
        let mark = self.scope.mark();
        let mut bindings = Vec::new();
        for binding in written {
            let declared = binding.ty.as_ref().map(|ty| self.declared(ty));
            let first_inner = LocalId(self.program.locals.len() as u32);
            let value = self.annotated(&binding.value, declared.as_ref());
            let local = self.add_local(Some(&binding.name), self.ty(value));
            self.labels.note_let(local, value, first_inner);
            self.scope.bind(binding.name.text(), local);
            bindings.push(Binding { local, value, lazy: true });
        }
        let body = self.infer(body, hint);
        self.scope.leave(mark);
        self.node(ExprKind::Block(bindings, body), self.ty(body), span)
    }
}

/// Each `map[Case]` that gives a number, unless the case itself is what is expected.
fn entries_for(program: &Program, viewer: Viewer, case: &str, hint: Option<&Type>) -> Vec<String> {
    let has_case = |ty: &Type| program.types.named(ty.present()).is_some_and(|named| named.tag(case).is_some());
    let gives_number = |name: &&str| {
        let ty = program.names.rule(name, viewer).map(|rule| &program[rule].ty);
        matches!(ty, Some(Type::Map(key, value)) if has_case(key) && value.is_number())
    };
    let maps = program.names_seen_by(viewer).filter(|_| !hint.is_some_and(has_case)).filter(gives_number);
    let mut entries: Vec<String> = maps.map(|map| format!("{map}[{case}]")).collect();
    entries.sort();
    entries
}

pub(super) fn literal_type(value: &Value) -> Type {
    match value {
        Value::Bool(_) => Type::Bool,
        Value::Int(_) => Type::Int,
        Value::Num(_) => Type::Num,
        Value::Text(_) => Type::Text,
        Value::Dice(_) => Type::Dice,
        Value::Real(_) => Type::Real,
        // No literal is odds, a case or a collection.
        Value::None | Value::Odds(_) | Value::Case(_) | Value::Items(_) => Type::Never.optional(),
    }
}

/// The error for a name that exists, but not for this reader.
pub(super) fn hidden(name: &Span, declared: &Span) -> Diagnostic {
    let (why, help) = match name.text().starts_with('_') {
        true => ("is private to its sheet", "use a public name, or declare your own"),
        false => ("belongs to a file that extends this one", "move its declaration into this sheet"),
    };
    Diagnostic::new(Code::PrivateName, format!("`{}` {why}", name.text()))
        .label(name, "used here")
        .label(declared, "declared here")
        .help(help)
}
