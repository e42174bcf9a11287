//! Resolves a type as written, with its domain.

use std::sync::Arc;

use super::{Checker, Target};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::limits::NESTING;
use crate::language::source::Span;
use crate::language::syntax::ast::TypeName;
use crate::language::value::{Declared, Domain, Type};

/// The built-in types whose names a sheet may not take. Never add to them: any later one gives way to a sheet's own.
pub(super) const RESERVED: [&str; 9] = ["Int", "Num", "Real", "Bool", "Text", "Dice", "List", "Set", "Map"];

pub(crate) const BUILT_IN: [&str; 10] = ["Int", "Num", "Real", "Bool", "Text", "Dice", "List", "Set", "Map", "Odds"];

impl Checker<'_> {
    pub(super) fn declared(&mut self, written: &TypeName) -> Declared {
        let arguments: Vec<Declared> = written.arguments.iter().map(|argument| self.declared(argument)).collect();
        let mut declared = self.constructed(written, &arguments);
        match &written.bounds {
            Some(bounds) if declared.ty.is_number() => declared.domain = Domain::Within(Arc::new(bounds.clone())),
            Some(bounds) if !declared.ty.has_unknown() => {
                let error =
                    Diagnostic::new(Code::BadDomain, format!("`{}` cannot have a range", self.show(&declared.ty)))
                        .label(&bounds.span, "a range");
                self.errors.push(error.help("a range goes on a number, as in `List<Int in 1..=6>`"));
            }
            _ => {}
        }
        if written.optional {
            self.refuse_optional_none(&declared.ty, &written.span);
            declared.ty = declared.ty.optional();
        }
        declared
    }

    fn constructed(&mut self, written: &TypeName, arguments: &[Declared]) -> Declared {
        let domain = |parts: &[Declared]| match parts {
            _ if parts.iter().all(|part| part.domain.is_any()) => Domain::Any,
            [key, value] => Domain::Entries(Arc::new([key.domain.clone(), value.domain.clone()])),
            _ => Domain::Items(Arc::new(parts[0].domain.clone())),
        };
        let is_declared = self.program.names.named_type(written.name.text(), self.viewer).is_some();
        let built_in = if is_declared { "" } else { written.name.text() };
        let ty = match (built_in, arguments) {
            ("List", [item]) => item.ty.clone().list(),
            ("Set", [item]) => Type::Set(item.ty.clone().into()),
            ("Map", [key, value]) => self.map_type(key.ty.clone(), value.ty.clone(), &written.arguments[0].span),
            ("Odds", [outcome]) => self.odds_type(outcome.ty.clone(), &written.arguments[0].span),
            ("List" | "Set" | "Odds", _) => return self.wrong_type_arguments(written, 1, "<Int>"),
            ("Map", _) => return self.wrong_type_arguments(written, 2, "<Text, Int>"),
            _ => match self.simple_type(&written.name) {
                ty if arguments.is_empty() || ty == Type::Unknown => return ty.into(),
                _ => return self.wrong_type_arguments(written, 0, ""),
            },
        };
        Declared { ty, domain: domain(arguments) }
    }

    fn wrong_type_arguments(&mut self, written: &TypeName, wanted: usize, example: &str) -> Declared {
        let name = written.name.text();
        let wanted = if wanted == 0 { "nothing".to_owned() } else { wording::counted(wanted, "type") };
        let error = Diagnostic::new(Code::WrongArguments, format!("`{name}` takes {wanted} in `<>`"));
        self.errors.push(
            error
                .label(&written.span, format!("given {}", written.arguments.len()))
                .help(format!("write it as `{name}{example}`")),
        );
        Type::Unknown.into()
    }

    pub(super) fn simple_type(&mut self, name: &Span) -> Type {
        match (name.text(), self.program.names.named_type(name.text(), self.viewer)) {
            ("Int", _) => Type::Int,
            ("Num", _) => Type::Num,
            ("Real", _) => Type::Real,
            ("Bool", _) => Type::Bool,
            ("Text", _) => Type::Text,
            ("Dice", _) => Type::Dice,
            (_, Some(id)) => {
                self.refer(name, Target::Type(id));
                Type::Named(id)
            }
            (written, None) => {
                self.report_unknown(name, |program, _| {
                    let error = Diagnostic::new(Code::UnknownType, format!("there is no type `{written}`"))
                        .label(name, "unknown type");
                    match wording::foreign_type(written).filter(|ours| *ours != written) {
                        _ if matches!(written, "Option" | "Optional") => {
                            error.help("an optional type ends in `?`, as in `Int?`")
                        }
                        Some(ours) => error.help(format!("did you mean `{ours}`?")).fix(name, ours),
                        None => error.suggest(
                            name,
                            BUILT_IN.into_iter().chain(program.types.all.iter().map(|named| named.name.text())),
                        ),
                    }
                });
                Type::Unknown
            }
        }
    }

    /// Keys are single values, so that every map has a JSON form.
    pub(super) fn map_type(&mut self, key: Type, value: Type, key_span: &Span) -> Type {
        if key.item().is_some() || matches!(key, Type::Optional(_) | Type::Real | Type::Odds(_)) {
            let error = Diagnostic::new(Code::BadKey, format!("`{}` cannot be the key of a map", self.show(&key)))
                .label(key_span, "the key");
            self.errors.push(error.help("key a map by a case, an exact number or text"));
            return Type::Unknown;
        }
        Type::Map(key.into(), value.into())
    }

    /// Odds are flat: an outcome that is itself a roll has been rolled.
    fn odds_type(&mut self, outcome: Type, span: &Span) -> Type {
        let Some(rolled) = outcome.present().outcome() else { return outcome.odds() };
        let error = Diagnostic::new(Code::TypeMismatch, format!("`{}` cannot be an outcome", self.show(&outcome)));
        self.errors.push(error.label(span, "a roll").help(format!("write `Odds<{}>`", self.show(rolled))));
        Type::Unknown
    }

    /// In data, `None` must mean one thing.
    fn refuse_optional_none(&mut self, ty: &Type, span: &Span) {
        let Some(named) = self.program.types.named(ty) else { return };
        if let Some(tag) = named.tag("None") {
            let error = Diagnostic::new(
                Code::OptionalNone,
                format!("`{}` has a case `None`, so it cannot be optional", named.name.text()),
            );
            let error = error
                .label(span, "made optional here")
                .label(&named.cases()[tag as usize].span, "data could mean this, or no value");
            self.errors.push(error.help("drop the `?`, or rename the case"));
        }
    }

    /// The type, unless it nests too deeply. A chain of rules can build one that no one wrote.
    pub(super) fn shallow(&mut self, ty: Type, span: &Span) -> Type {
        if self.program.types.depth(&ty) <= NESTING {
            return ty;
        }
        let error = Diagnostic::new(Code::Limit, format!("this type is nested past the limit of {NESTING} levels"));
        self.errors.push(error.label(span, "one level too many").help("flatten the value"));
        Type::Unknown
    }
}
