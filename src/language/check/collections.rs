//! Lists, sets and maps: literals, comprehensions and indexing.

use super::coerce::fits;
use super::gap::GAP;
use super::{Checker, Clause, ExprId, ExprKind};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Span;
use crate::language::syntax::ast;
use crate::language::value::ops::{CollectionOp, Op};
use crate::language::value::{Kind, Type, Value};

impl Checker<'_> {
    pub(super) fn list(
        &mut self,
        items: &[ast::Expr],
        clauses: &[ast::Clause],
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        let hint = hint.map(Type::present);
        let mark = self.scope.mark();
        let clauses = self.clauses(clauses);
        let (items, item) = self.items(
            &items.iter().collect::<Vec<_>>(),
            hint.and_then(|hint| hint.item().or(Some(hint).filter(|hint| **hint == Type::Unknown))),
        );
        self.scope.leave(mark);
        let list = self.gather(clauses, items, item.clone().list(), span);
        match hint {
            Some(Type::Set(_)) => self.wrap(Op::Collection(CollectionOp::ToSet), list, Type::Set(item.into())),
            _ => list,
        }
    }

    pub(super) fn map(
        &mut self,
        items: &[ast::Expr],
        clauses: &[ast::Clause],
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        if clauses.is_empty()
            && let Some(error) = self.nameless_record(items, hint, span)
        {
            return self.reject(error, span);
        }
        let hints = match hint.map(Type::present) {
            Some(Type::Map(key, value)) => [Some(&**key), Some(&**value)],
            other => [other.filter(|hint| **hint == Type::Unknown); 2],
        };
        let mark = self.scope.mark();
        let clauses = self.clauses(clauses);
        let [(keys, key), (values, value)] =
            [0, 1].map(|side| self.items(&items.iter().skip(side).step_by(2).collect::<Vec<_>>(), hints[side]));
        self.scope.leave(mark);
        let ty = self.map_type(key, value, items.first().map_or(span, |key| &key.span));
        let entries = keys.into_iter().zip(values).flat_map(<[ExprId; 2]>::from).collect();
        // Until it is sorted this is only keys and values in turn, but no other type describes that.
        let unsorted = self.gather(clauses, entries, ty.clone(), span);
        self.wrap(Op::Collection(CollectionOp::ToMap), unsorted, ty)
    }

    /// The error for `{ field: value }`, which other languages read as a record.
    fn nameless_record(&self, items: &[ast::Expr], hint: Option<&Type>, span: &Span) -> Option<Diagnostic> {
        let keys = || items.iter().step_by(2);
        let is_unknown = |key: &ast::Expr| {
            let name = key.span.text();
            self.scope.get(name).is_none()
                && self.find_rule(name).is_none()
                && !self.excused.contains(name)
                && name != GAP
        };
        let record =
            hint.and_then(|hint| self.program.types.named(hint.present())).filter(|named| named.kind == Kind::Record);
        let names_fields = !items.is_empty() && keys().all(|key| matches!(key.kind, ast::ExprKind::Name));
        let is_no_map = || {
            !self.excuse_all_names
                && !matches!(hint.map(Type::present), Some(Type::Map(..) | Type::Unknown))
                && keys().filter(|key| is_unknown(key)).count() > 1
        };
        if !names_fields || (record.is_none() && !is_no_map()) {
            return None;
        }
        let brace = span.source().span(span.range().start..span.range().start + 1);
        let error = Diagnostic::new(Code::TypeMismatch, "braces alone make a map, not a record")
            .label(&brace, "no name before this");
        Some(match record.map(|named| named.name.text()) {
            Some(name) => error.help(format!("write `{name} {{ field: value }}`")).fix(&brace, format!("{name} {{")),
            None => error.help("declare a `record` and write `Name { field: value }`, or put a map's keys in quotes"),
        })
    }

    /// Items of one type: the expected one, if they all fit it.
    fn items(&mut self, items: &[&ast::Expr], hint: Option<&Type>) -> (Vec<ExprId>, Type) {
        let hint = hint.filter(|hint| **hint != Type::Never);
        let (items, common) = self.unify_all(items, hint);
        match hint.filter(|hint| fits(&common, hint)) {
            Some(hint) => (items.into_iter().map(|item| self.coerce(item, hint)).collect(), hint.clone()),
            None => (items, common),
        }
    }

    fn gather(&mut self, clauses: Vec<Clause>, items: Vec<ExprId>, ty: Type, span: &Span) -> ExprId {
        self.node(
            if clauses.is_empty() { ExprKind::Apply(Op::Build(0), items) } else { ExprKind::Collect(clauses, items) },
            ty,
            span,
        )
    }

    /// Checks clauses, and leaves their names in scope.
    pub(super) fn clauses(&mut self, written: &[ast::Clause]) -> Vec<Clause> {
        let mut clauses = Vec::new();
        for ast::Clause { name, expr } in written {
            let Some(name) = name else {
                clauses.push(Clause { local: None, expr: self.check(expr, &Type::Bool) });
                continue;
            };
            let expr = self.turns(expr);
            let local = self.add_local(Some(name), self.ty(expr).item().cloned().unwrap_or(Type::Unknown));
            self.scope.bind(name.text(), local);
            clauses.push(Clause { local: Some(local), expr });
        }
        clauses
    }

    /// What a `for` goes through: a sequence, or an optional as a list of one item or none.
    fn turns(&mut self, expr: &ast::Expr) -> ExprId {
        if matches!(expr.kind, ast::ExprKind::Capitalised) {
            return self.sequence(expr);
        }
        let source = self.infer(expr, None);
        let Type::Optional(item) = self.ty(source) else { return self.as_list(source) };
        let (ty, span) = (Type::List(item), &expr.span);
        self.unless_none(source, span, |checker, present| {
            [
                checker.constant(Value::list(Vec::new()), ty.clone(), span),
                checker.apply(Op::Build(0), [present], ty, span),
            ]
        })
    }

    /// The list that going through `expr` gives: a collection's items, a map's keys, or an enum's cases.
    pub(super) fn sequence(&mut self, expr: &ast::Expr) -> ExprId {
        let span = &expr.span;
        if !matches!(expr.kind, ast::ExprKind::Capitalised) {
            let collection = self.infer(expr, None);
            return self.as_list(collection);
        }
        let ty = self.simple_type(span);
        match self.program.types.plain_cases(&ty) {
            Some(count) => {
                let cases = self
                    .program
                    .case_lists
                    .entry(ty.clone())
                    .or_insert_with(|| Value::list((0..count as u32).map(Value::Case).collect()))
                    .clone();
                self.constant(cases, ty.list(), span)
            }
            None if ty == Type::Unknown => self.unknown(span),
            None => {
                let error =
                    Diagnostic::new(Code::NotASequence, format!("the values of `{}` cannot be listed", span.text()))
                        .label(span, "has no fixed list of values");
                self.reject(error.help("only a table, or an enum without payloads, can be gone through"), span)
            }
        }
    }

    pub(super) fn as_list(&mut self, collection: ExprId) -> ExprId {
        match self.ty(collection) {
            Type::List(_) => collection,
            Type::Set(item) => self.wrap(Op::Retype, collection, Type::List(item)),
            Type::Map(key, _) => self.wrap(Op::Collection(CollectionOp::Keys), collection, Type::List(key)),
            Type::Dice | Type::Odds(_) => self.refuse(collection, "a list, a set or a map", "only `odds(... for ...)` and `chance(... for ...)` go through a roll; `chances(...)` makes a map of one"),
            Type::Int => self.refuse(collection, "a list, a set or a map", "to count up to a number, write `1..=n`"),
            Type::Num
            | Type::Real
            | Type::Bool
            | Type::Text
            | Type::Named(_)
            | Type::Optional(_)
            | Type::Never
            | Type::Unknown => self.refuse(collection, "a list, a set or a map", "put a single value in `[]`"),
        }
    }

    pub(super) fn index(&mut self, [collection, index]: &[ast::Expr; 2], span: &Span) -> ExprId {
        self.look_up(collection, index, [CollectionOp::Item, CollectionOp::Entry], |ty| ty, span)
    }

    /// Reads from a list by position or from a map by key, with the first or the second of `ops`.
    pub(super) fn look_up(
        &mut self,
        collection: &ast::Expr,
        index: &ast::Expr,
        ops: [CollectionOp; 2],
        result: fn(Type) -> Type,
        span: &Span,
    ) -> ExprId {
        let is_word = matches!(index.kind, ast::ExprKind::Capitalised) || index.span.text().starts_with('"');
        let list = wording::brief(collection.span.text(), 40);
        let collection = self.infer(collection, None);
        let (op, key, item) = match self.ty(collection) {
            Type::List(_) if is_word => {
                let error = Diagnostic::new(Code::TypeMismatch, "a list is read by position, not by name")
                    .label(&index.span, "not a position");
                return self.reject(error.help(format!("count from 0: the first item is `{list}[0]`")), span);
            }
            Type::List(item) => (ops[0], Type::Int, item),
            Type::Map(key, item) => (ops[1], Type::clone(&key), item),
            ty @ (Type::Int
            | Type::Num
            | Type::Real
            | Type::Bool
            | Type::Text
            | Type::Dice
            | Type::Named(_)
            | Type::Set(_)
            | Type::Odds(_)
            | Type::Optional(_)
            | Type::Never
            | Type::Unknown) => {
                let help = if matches!(ty, Type::Set(_)) {
                    "ask whether a set has a value with `in`"
                } else {
                    "only lists and maps can be indexed"
                };
                self.refuse(collection, "a list or a map", help);
                return self.abandon(std::slice::from_ref(index), span);
            }
        };
        let index = if key == Type::Never { self.infer(index, None) } else { self.check(index, &key) };
        self.apply(Op::Collection(op), [collection, index], result(Type::clone(&item)), span)
    }
}
