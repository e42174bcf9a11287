//! Making records, and reading the fields of records and of tables' rows.

use super::{Checker, ExprId, ExprKind, Feed, Fills, Target, habits};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Span;
use crate::language::syntax::ast;
use crate::language::value::mistakes::{repeated, unknown_field};
use crate::language::value::ops::{CollectionOp, Op};
use crate::language::value::{Kind, Type, TypeId, Value};

impl Checker<'_> {
    pub(super) fn record(
        &mut self,
        name: &Span,
        original: Option<&ast::Expr>,
        settings: &[(Span, ast::Expr)],
        span: &Span,
    ) -> ExprId {
        let id = match self.simple_type(name) {
            Type::Named(id) if self.program.types[id].kind == Kind::Record => id,
            Type::Unknown => return self.unknown(span),
            Type::Int
            | Type::Num
            | Type::Real
            | Type::Bool
            | Type::Text
            | Type::Dice
            | Type::Named(_)
            | Type::List(_)
            | Type::Set(_)
            | Type::Map(..)
            | Type::Odds(_)
            | Type::Optional(_)
            | Type::Never => {
                let error = Diagnostic::new(Code::NotARecord, format!("`{}` is not a record", name.text()))
                    .label(name, "given fields");
                return self.reject(error.help("only a `record` is made with `Name { field: value }`"), span);
            }
        };
        let before = self.errors.count();
        let original = original.map(|original| (self.check(original, &Type::Named(id)), &original.span));
        let mut given: Vec<Option<(&Span, ExprId)>> = vec![None; self.program.types[id].fields.all.len()];
        for (field, value) in settings {
            let Some(position) = self.find_field(id, field) else { continue };
            let value = self.check_declared(value, &self.program.types[id].fields.all[position].declared.clone());
            if let Some((first, _)) = given[position].replace((field, value)) {
                self.errors.push(repeated("field", field, first));
            }
        }
        let fields = &self.program.types[id].fields.all;
        let missing: Vec<_> = fields
            .iter()
            .zip(&given)
            .filter(|(field, given)| given.is_none() && field.default.is_none())
            .map(|(field, _)| field)
            .collect();
        if !missing.is_empty() && original.is_none() && self.errors.count() == before {
            self.errors.push_with(|| self.program.types.missing_fields(name.text(), &missing, name));
        }
        if self.gives_up(given.len(), span) {
            return self.unknown(span);
        }
        if let Some((original, at)) = original {
            let changes = given.into_iter().map(|given| given.map(|(_, value)| value)).collect();
            return self.record_update(id, original, at, changes, span);
        }
        let values: Vec<ExprId> = given
            .into_iter()
            .enumerate()
            .map(|(position, given)| given.map_or_else(|| self.default_of(id, position), |(_, value)| value))
            .collect();
        self.apply(Op::Build(0), values, Type::Named(id), span)
    }

    fn default_of(&mut self, id: TypeId, position: usize) -> ExprId {
        let field = self.program.types[id].fields.all[position].clone();
        self.constant(field.default.unwrap_or_default(), field.declared.ty, &field.name)
    }

    fn find_field(&mut self, id: TypeId, name: &Span) -> Option<usize> {
        let named = &self.program.types[id];
        let Some((position, _)) = named.fields.find(name.text()) else {
            self.errors.push_with(|| unknown_field(named.name.text(), name, named.fields.names()));
            return None;
        };
        self.refer(name, Target::Field(id, position));
        Some(position)
    }

    pub(super) fn member(&mut self, owner: &ast::Expr, name: &Span, safe: bool, span: &Span) -> ExprId {
        if matches!(owner.kind, ast::ExprKind::Capitalised) && name.text().starts_with(char::is_uppercase) {
            return self.case(Some(&owner.span), name, None, None, span);
        }
        let owner = self.infer(owner, None);
        self.note_member_gap(name, owner);
        match (self.ty(owner), safe) {
            (Type::Optional(_), true) => self.unless_none(owner, span, |checker, present| {
                let field = checker.field(present, name, span);
                let ty = checker.ty(field).optional();
                [checker.constant(Value::None, ty.clone(), span), checker.coerce(field, &ty)]
            }),
            (Type::Optional(_), false) => {
                let (before, dot) =
                    (&self.program[owner].span, name.source().span(name.range().start - 1..name.range().start));
                let error =
                    Diagnostic::new(Code::MayBeNone, format!("this may be `none`, which has no `{}`", name.text()));
                let error = error.label(before, format!("this is `{}`", self.show(&self.ty(owner))));
                self.reject(
                    error.help(format!("write `?.{}`, and give a fallback with `??`", name.text())).fix(&dot, "?."),
                    span,
                )
            }
            (_, true) => self.refuse(owner, "an optional before `?.`", "it is never `none`, so write `.`"),
            (_, false) => self.field(owner, name, span),
        }
    }

    fn field(&mut self, owner: ExprId, name: &Span, span: &Span) -> ExprId {
        match self.ty(owner) {
            Type::Named(id) if self.program.types[id].kind != Kind::Enum => {
                let Some(position) = self.find_field(id, name) else { return self.unknown(span) };
                let ty = self.program.types[id].fields.all[position].declared.ty.clone();
                if self.program.types[id].kind == Kind::Record {
                    return self.apply(Op::Field(position), [owner], ty, span);
                }
                let fills_it = |feed: &&Feed| matches!(feed.fills, Fills::Table(table) if table == id);
                let Some(feed) = self.program.feeds.iter().find(fills_it) else { return self.unknown(span) };
                let column = self.node(ExprKind::Data(feed.data + position), ty.clone().list(), name);
                self.apply(Op::Cell, [column, owner], ty, span)
            }
            // As in the paths that commands take.
            Type::Map(key, value) if name.text().starts_with(char::is_uppercase) => {
                let case = self.case(None, name, None, Some(&key), name);
                let case = self.coerce(case, &key);
                self.apply(Op::Collection(CollectionOp::Entry), [owner, case], Type::clone(&value), span)
            }
            ty if ty.has_unknown() => self.unknown(span),
            Type::Int
            | Type::Num
            | Type::Real
            | Type::Bool
            | Type::Text
            | Type::Dice
            | Type::Named(_)
            | Type::List(_)
            | Type::Set(_)
            | Type::Map(..)
            | Type::Odds(_)
            | Type::Optional(_)
            | Type::Never
            | Type::Unknown => {
                let error = self.unsuitable(owner, &format!("a record or a table's row before `.{}`", name.text()));
                let plainly = "read a map or a list with `[]`, and a case's payload with `match`";
                self.reject(error.help(habits::advice(name.text()).as_deref().unwrap_or(plainly)), span)
            }
        }
    }
}
