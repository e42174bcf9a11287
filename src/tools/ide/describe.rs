//! A declaration in a line, and its `///` comment, as hovers, completions and outlines show them.

use crate::language::check::{Program, Role, RuleId, Target};
use crate::language::source::Span;
use crate::language::syntax::ast::doc_text;
use crate::language::value::{Declared, Domain, Kind, Type};

/// The declaration as rules would write it, with its type and without its formula.
pub(super) fn signature(program: &Program, target: Target) -> String {
    let types = &program.types;
    match target {
        Target::Rule(rule) => rule_signature(program, rule),
        Target::Local(local) => {
            format!("{}: {}", program[local].name.as_ref().map_or("_", Span::text), types.show(&program[local].ty))
        }
        Target::Type(id) => {
            let keyword = match types[id].kind {
                Kind::Enum => "enum",
                Kind::Record => "record",
                Kind::Table => "table",
            };
            format!("{keyword} {}", types[id].name.text())
        }
        Target::Case(id, tag) => {
            let case = &types[id].cases()[tag as usize];
            let parts = parameters(program, target);
            let payload = if parts.is_empty() { String::new() } else { format!("({})", parts.join(", ")) };
            format!("{}.{}{payload}", types[id].name.text(), case.name)
        }
        Target::Field(id, position) => {
            let field = &types[id].fields.all[position];
            format!("{}.{}: {}", types[id].name.text(), field.name.text(), declared(program, &field.declared))
        }
    }
}

/// Those of a function, or the parts of a case's payload, as its signature shows them.
pub(super) fn parameters(program: &Program, target: Target) -> Vec<String> {
    match target {
        Target::Rule(rule) => program[rule]
            .parameters
            .iter()
            .map(|parameter| signature(program, Target::Local(parameter.local)))
            .collect(),
        Target::Case(id, tag) => {
            program.types[id].cases()[tag as usize].payload.iter().map(|part| declared(program, part)).collect()
        }
        Target::Local(_) | Target::Type(_) | Target::Field(..) => Vec::new(),
    }
}

fn rule_signature(program: &Program, id: RuleId) -> String {
    let rule = &program[id];
    let (name, ty) = (rule.name.text(), program.types.show(&rule.ty));
    match rule.role {
        Role::Input { position, .. } => {
            format!("input {name}: {}", declared(program, &program.inputs.all[position].declared))
        }
        Role::Function => format!("fn {name}({}) -> {ty}", parameters(program, Target::Rule(id)).join(", ")),
        Role::Output => format!("output {name}: {ty}"),
        Role::Constant | Role::Let | Role::Require | Role::Warn | Role::Test | Role::Label => {
            format!("let {name}: {ty}")
        }
    }
}

/// A type with its domain.
fn declared(program: &Program, Declared { ty, domain }: &Declared) -> String {
    let part = |ty: &Type, domain: Domain| declared(program, &Declared { ty: ty.clone(), domain });
    let mark = if ty.present() == ty { "" } else { "?" };
    match (ty.present(), domain) {
        (_, Domain::Within(bounds)) => format!("{} in {}", program.types.show(ty), bounds.span.text().trim()),
        (Type::List(item), Domain::Items(_)) => format!("List<{}>{mark}", part(item, domain.item())),
        (Type::Set(item), Domain::Items(_)) => format!("Set<{}>{mark}", part(item, domain.item())),
        (Type::Odds(item), Domain::Items(_)) => format!("Odds<{}>{mark}", part(item, domain.item())),
        (Type::Map(key, item), Domain::Entries(_)) => {
            format!("Map<{}, {}>{mark}", part(key, domain.key()), part(item, domain.item()))
        }
        _ => program.types.show(ty),
    }
}

/// An override without a comment has its base's, and a row has its table's.
pub(super) fn documentation(program: &Program, target: Target) -> Option<String> {
    let types = &program.types;
    let doc = match target {
        Target::Rule(rule) => {
            std::iter::successors(Some(rule), |&rule| program[rule].base).find_map(|rule| program[rule].doc.as_ref())
        }
        Target::Local(_) => None,
        Target::Type(id) => types[id].doc.as_ref(),
        Target::Case(id, tag) => types[id].cases()[tag as usize].doc.as_ref().or(types[id].doc.as_ref()),
        Target::Field(id, position) => types[id].fields.all[position].doc.as_ref(),
    };
    doc.map(doc_text)
}
