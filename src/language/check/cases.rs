//! Finds which enum a case belongs to: the one named, else the one expected, else the nearest that has it.

use super::{Checker, ExprId, Target, Viewer, habits};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Span;
use crate::language::syntax::ast;
use crate::language::value::ops::Op;
use crate::language::value::{Declared, Kind, Type, TypeId, Value};

impl Checker<'_> {
    pub(super) fn case(
        &mut self,
        qualifier: Option<&Span>,
        name: &Span,
        arguments: Option<&[ast::Expr]>,
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        let arguments = arguments.unwrap_or_default();
        let Some((id, tag)) = self.find_case(qualifier, name, hint) else { return self.abandon(arguments, span) };
        let Some(payload) = self.payload(id, tag, arguments.len(), span) else { return self.abandon(arguments, span) };
        if payload.is_empty() {
            return self.constant(Value::Case(tag), Type::Named(id), span);
        }
        let parts: Vec<ExprId> = arguments
            .iter()
            .zip(&payload)
            .map(|(argument, declared)| self.check_declared(argument, declared))
            .collect();
        self.apply(Op::Build(tag), parts, Type::Named(id), span)
    }

    /// Gives up on a call, after looking for errors in its arguments.
    pub(super) fn abandon(&mut self, arguments: &[ast::Expr], span: &Span) -> ExprId {
        arguments.iter().for_each(|argument| _ = self.infer(argument, Some(&Type::Unknown)));
        self.unknown(span)
    }

    /// The types of a case's payload, if it has `given` parts.
    pub(super) fn payload(&mut self, id: TypeId, tag: u32, given: usize, span: &Span) -> Option<Vec<Declared>> {
        let case = &self.program.types[id].cases()[tag as usize];
        if case.payload.len() == given {
            return Some(case.payload.to_vec());
        }
        self.errors.push_with(|| self.program.types.wrong_payload(case, given, span));
        None
    }

    pub(super) fn find_case(
        &mut self,
        qualifier: Option<&Span>,
        name: &Span,
        hint: Option<&Type>,
    ) -> Option<(TypeId, u32)> {
        let named = qualifier.map(|qualifier| self.simple_type(qualifier));
        let expected = match named.as_ref().or(hint).map(Type::present) {
            Some(&Type::Named(id)) => Some(id),
            _ => None,
        };
        let in_expected = expected.filter(|&id| self.program.types[id].tag(name.text()).is_some());
        let owners: Vec<TypeId> = match in_expected {
            None if named.is_none() => self.owners_of_bare_case(name),
            found => found.into_iter().collect(),
        };
        match owners[..] {
            [id] => {
                let tag = self.program.types[id].tag(name.text())?;
                self.refer(name, Target::Case(id, tag));
                return Some((id, tag));
            }
            _ if named.as_ref().or(hint).is_some_and(Type::has_unknown) => {}
            [_, _, ..] if expected.is_none() => self.errors.push(self.ambiguous_case(name, &owners, Diagnostic::new)),
            _ => self.unknown_case(name, expected),
        }
        None
    }

    /// A sheet may gain a type that repeats a case. What extends the sheet keeps the earlier type, and is warned.
    fn owners_of_bare_case(&mut self, name: &Span) -> Vec<TypeId> {
        let owners = self.program.names.case_owners(name.text(), self.viewer);
        let are_inherited =
            self.viewer != Viewer::OUTSIDE && owners.iter().all(|owner| owner.case_rank < self.viewer.rank);
        let mut owners: Vec<TypeId> = owners.iter().map(|owner| owner.id).collect();
        if owners.len() > 1 && are_inherited {
            owners.sort_by_key(|id| id.0);
            let taken = format!("taken as a case of `{}`", self.program.types[owners[0]].name.text());
            let warning = |code, message| Diagnostic::warning(code, message).label(name, taken);
            self.warn(self.ambiguous_case(name, &owners, warning));
            owners.truncate(1);
        }
        owners
    }

    fn ambiguous_case(
        &self,
        name: &Span,
        owners: &[TypeId],
        start: impl FnOnce(Code, String) -> Diagnostic,
    ) -> Diagnostic {
        let owners: Vec<&str> = owners.iter().map(|&id| self.program.types[id].name.text()).collect();
        let qualified: Vec<String> = owners.iter().map(|owner| format!("{owner}.{}", name.text())).collect();
        start(Code::AmbiguousCase, format!("`{}` is a case of {}", name.text(), wording::list(&owners, "and")))
            .label(name, "which one?")
            .help(format!("write {}", wording::list(&qualified, "or")))
            .fix(name, &qualified[0])
    }

    fn unknown_case(&mut self, name: &Span, expected: Option<TypeId>) {
        if self.excuse_all_cases && expected.is_none_or(|id| self.program.types[id].kind == Kind::Table) {
            return;
        }
        let (viewer, text) = (self.viewer, name.text());
        self.report_unknown(name, |program, scope| {
            let types = &program.types;
            let error =
                Diagnostic::new(Code::UnknownCase, format!("there is no case `{text}`")).label(name, "unknown case");
            match (program.names.named_type(text, viewer).map(|id| &types[id]), expected, text) {
                (Some(named), ..) => Diagnostic::new(Code::NotAValue, format!("`{text}` is a type, not a value"))
                    .label(name, "a type")
                    .help(match named.kind {
                        Kind::Record => format!("make one with `{text} {{ field: value }}`"),
                        _ => format!("name one of its cases, or go through them with `for x in {text}`"),
                    }),
                (_, _, "None" | "True" | "False" | "NONE" | "TRUE" | "FALSE") => {
                    error.help(format!("write `{}`", text.to_lowercase())).fix(name, text.to_lowercase())
                }
                (_, Some(id), _) if types[id].kind != Kind::Record && text != "Some" => types[id].unknown_case(name),
                _ if name.source().text()[name.range().end..].starts_with('(')
                    && let Some(help) = habits::advice(text) =>
                {
                    let error = Diagnostic::new(Code::UnknownName, format!("there is no function `{text}`"));
                    error.label(name, "not declared").help(help)
                }
                _ => {
                    let values = scope
                        .names()
                        .chain(program.names_seen_by(viewer))
                        .filter(|value| value.eq_ignore_ascii_case(text));
                    error
                        .help("declare it in an `enum`, or as a row of a table")
                        .suggest(name, types.all.iter().flat_map(|named| named.case_names()).chain(values))
                }
            }
        });
    }
}
