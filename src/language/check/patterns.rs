//! Types a pattern, and turns it into a test and some bindings.

use super::expression::literal_type;
use super::{Binding, Checker, ExprId, Form, LocalId, repeated};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Span;
use crate::language::syntax::ast::{self, PatternKind};
use crate::language::value::ops::{Comparison, Op};
use crate::language::value::{Bounds, Num, Type, TypeId, Value};

#[derive(Debug)]
pub(super) enum Pattern {
    Any,
    Bind(LocalId),
    None,
    /// An optional that is there, and matches.
    Present(Box<Pattern>),
    /// A truth, text or dice.
    Equal(Value),
    Numbers(Bounds),
    Case(u32, Vec<Pattern>),
    Either(Vec<Pattern>),
    /// A pattern with an error, and the names that it meant to bind.
    Unknown(Vec<LocalId>),
}

impl Pattern {
    pub(super) fn matches_anything(&self) -> bool {
        matches!(self, Self::Any | Self::Bind(_))
    }

    pub(super) fn is_unknown(&self) -> bool {
        match self {
            Self::Unknown(_) => true,
            Self::Present(inner) => inner.is_unknown(),
            Self::Case(_, parts) | Self::Either(parts) => parts.iter().any(Self::is_unknown),
            _ => false,
        }
    }
}

impl Checker<'_> {
    pub(super) fn pattern(&mut self, written: &ast::Pattern, ty: &Type) -> Pattern {
        let mut names = Vec::new();
        written.bound_names(&mut names);
        names.sort_by_key(|name| name.text());
        if let Some(pair) = names.windows(2).find(|pair| pair[0].text() == pair[1].text()) {
            self.errors.push(repeated("name", pair[1], pair[0]));
            return self.unknown_pattern(written);
        }
        self.typed_pattern(written, ty)
    }

    fn typed_pattern(&mut self, written: &ast::Pattern, ty: &Type) -> Pattern {
        self.note_pattern_gap(written, ty);
        match (&written.kind, ty) {
            (_, Type::Unknown) => self.unknown_pattern(written),
            (PatternKind::Name, _) if written.span.text() == "_" => Pattern::Any,
            (PatternKind::Either(parts), _) => self.either_pattern(written, parts, ty),
            (PatternKind::Literal(Value::None), Type::Optional(_)) => Pattern::None,
            (PatternKind::Case { name, .. }, Type::Optional(inner))
                if matches!(name.text(), "Some" | "None")
                    && self.program.types.named(inner).is_none_or(|named| named.tag(name.text()).is_none()) =>
            {
                let error = Diagnostic::new(Code::UnknownCase, format!("an optional has no case `{}`", name.text()));
                self.errors.push(error.label(name, "unknown case").help("write `match x { none => a, value => b }`"));
                self.unknown_pattern(written)
            }
            (_, Type::Optional(inner)) => Pattern::Present(Box::new(self.typed_pattern(written, inner))),
            (PatternKind::Name, _) => Pattern::Bind(self.add_local(Some(&written.span), ty.clone())),
            (PatternKind::Literal(value), _) if literal_type(value) == *ty => Pattern::Equal(value.clone()),
            (PatternKind::Numbers(bounds), Type::Num | Type::Real) => Pattern::Numbers(bounds.clone()),
            (PatternKind::Numbers(bounds), Type::Int)
                if [&bounds.low, &bounds.high].into_iter().flatten().all(|bound| bound.to_int().is_some()) =>
            {
                Pattern::Numbers(bounds.clone())
            }
            (PatternKind::Case { qualifier, name, payload }, Type::Named(_)) => {
                match self.find_case(qualifier.as_ref(), name, Some(ty)) {
                    Some((id, tag)) if Type::Named(id) == *ty => self.case_pattern(written, id, tag, payload),
                    Some(_) => self.unfit_pattern(written, ty),
                    None => self.unknown_pattern(written),
                }
            }
            _ => self.unfit_pattern(written, ty),
        }
    }

    fn case_pattern(&mut self, written: &ast::Pattern, id: TypeId, tag: u32, parts: &[ast::Pattern]) -> Pattern {
        let Some(payload) = self.payload(id, tag, parts.len(), &written.span) else {
            return self.unknown_pattern(written);
        };
        Pattern::Case(
            tag,
            parts.iter().zip(payload).map(|(part, declared)| self.typed_pattern(part, &declared.ty)).collect(),
        )
    }

    fn either_pattern(&mut self, written: &ast::Pattern, parts: &[ast::Pattern], ty: &Type) -> Pattern {
        let mut names = Vec::new();
        written.bound_names(&mut names);
        let Some(name) = names.first() else {
            return Pattern::Either(parts.iter().map(|part| self.typed_pattern(part, ty)).collect());
        };
        let error = Diagnostic::new(Code::BadPattern, "a pattern with `|` cannot bind a name")
            .label(name, "bound on one side only");
        self.errors.push(error.help("give each side an arm of its own"));
        self.unknown_pattern(written)
    }

    fn unfit_pattern(&mut self, written: &ast::Pattern, ty: &Type) -> Pattern {
        let ty = self.show(ty);
        let error = Diagnostic::new(Code::TypeMismatch, format!("this pattern cannot match a value of type `{ty}`"));
        self.errors
            .push(error.label(&written.span, "never matches").help(format!("write a pattern of type `{ty}`, or `_`")));
        self.unknown_pattern(written)
    }

    fn unknown_pattern(&mut self, written: &ast::Pattern) -> Pattern {
        let mut names = Vec::new();
        written.bound_names(&mut names);
        Pattern::Unknown(names.into_iter().map(|name| self.add_local(Some(name), Type::Unknown)).collect())
    }

    /// Whether `subject` matches.
    pub(super) fn test(&mut self, pattern: &Pattern, subject: ExprId, span: &Span) -> ExprId {
        let mut tests = Vec::new();
        match pattern {
            _ if self.gives_up(1, span) => return subject,
            Pattern::Any | Pattern::Bind(_) | Pattern::Unknown(_) => {}
            Pattern::None => tests.push(self.apply(Op::IsNone, [subject], Type::Bool, span)),
            Pattern::Present(inner) => {
                let (is_none, present) = (self.apply(Op::IsNone, [subject], Type::Bool, span), self.present(subject));
                tests.extend([self.apply(Op::Not, [is_none], Type::Bool, span), self.test(inner, present, span)]);
            }
            Pattern::Equal(value) => tests.push(self.compare_with(Comparison::Equal, subject, value.clone(), span)),
            Pattern::Numbers(Bounds { low: Some(low), high, .. }) if high.as_ref() == Some(low) => {
                tests.push(self.compare_with(Comparison::Equal, subject, number(low, &self.ty(subject)), span));
            }
            Pattern::Numbers(Bounds { low, high, .. }) => {
                for (comparison, bound) in [(Comparison::GreaterOrEqual, low), (Comparison::LessOrEqual, high)] {
                    tests.extend(
                        bound.as_ref().map(|bound| {
                            self.compare_with(comparison, subject, number(bound, &self.ty(subject)), span)
                        }),
                    );
                }
            }
            Pattern::Case(tag, parts) => {
                tests.push(self.apply(Op::IsCase(*tag), [subject], Type::Bool, span));
                for (position, part) in parts.iter().enumerate().filter(|(_, part)| !part.matches_anything()) {
                    let field = self.payload_part(subject, *tag, position);
                    tests.push(self.test(part, field, span));
                }
            }
            Pattern::Either(parts) => {
                let tests = parts.iter().map(|part| self.test(part, subject, span)).collect();
                return self.short_circuit(tests, true, span);
            }
        }
        self.short_circuit(tests, false, span)
    }

    /// `or` of the tests if `decider` is true, and `and` if it is false.
    fn short_circuit(&mut self, mut tests: Vec<ExprId>, decider: bool, span: &Span) -> ExprId {
        let Some(last) = tests.pop() else { return self.constant(Value::Bool(!decider), Type::Bool, span) };
        if tests.is_empty() {
            return last;
        }
        let mut values = vec![self.constant(Value::Bool(decider), Type::Bool, span); tests.len()];
        values.push(last);
        let conditions =
            tests.into_iter().map(|test| if decider { test } else { self.wrap(Op::Not, test, Type::Bool) }).collect();
        self.choose(conditions, values, Form::Implied, span)
    }

    fn compare_with(&mut self, comparison: Comparison, subject: ExprId, value: Value, span: &Span) -> ExprId {
        let value = self.constant(value, self.ty(subject), span);
        self.apply(Op::Compare(comparison), [subject, value], Type::Bool, span)
    }

    /// Brings the pattern's names into scope.
    pub(super) fn bind(&mut self, pattern: &Pattern, subject: ExprId, bindings: &mut Vec<Binding>) {
        match pattern {
            Pattern::Bind(local) => {
                self.program[*local].name.iter().for_each(|name| self.scope.bind(name.text(), *local));
                bindings.push(Binding { local: *local, value: subject, lazy: false });
            }
            Pattern::Unknown(locals) => {
                locals.iter().for_each(|&local| self.bind(&Pattern::Bind(local), subject, bindings))
            }
            Pattern::Present(inner) => {
                let present = self.present(subject);
                self.bind(inner, present, bindings);
            }
            Pattern::Case(tag, parts) => {
                for (position, part) in parts.iter().enumerate() {
                    let field = self.payload_part(subject, *tag, position);
                    self.bind(part, field, bindings);
                }
            }
            _ => {}
        }
    }

    pub(super) fn present(&mut self, optional: ExprId) -> ExprId {
        self.wrap(Op::Retype, optional, self.ty(optional).present().clone())
    }

    fn payload_part(&mut self, subject: ExprId, tag: u32, position: usize) -> ExprId {
        let named = self.program.types.named(&self.program[subject].ty);
        let ty = named.map_or(Type::Unknown, |named| named.cases()[tag as usize].payload[position].ty.clone());
        self.wrap(Op::Field(position), subject, ty)
    }
}

/// A pattern's number, as a value of the subject's type.
fn number(num: &Num, ty: &Type) -> Value {
    match (ty, num.to_int()) {
        (Type::Int, Some(int)) => Value::Int(int),
        (Type::Real, _) => Value::Real(num.to_f64()),
        _ => Value::Num(num.clone()),
    }
}
