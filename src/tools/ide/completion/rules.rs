//! What could fill a gap in rules. In a formula the checker says, once the declaration has been finished for it.

use std::ops::Range;

use lsp_types::{CompletionItem, CompletionItemKind, Documentation};

use super::{Surroundings, cases, declared, keywords, plain, sheets};
use crate::language::check::{BUILT_IN_TYPES, GAP, Gap, Program, RuleId, Target, fits, library};
use crate::language::diagnostic::Errors;
use crate::language::source::Source;
use crate::language::syntax::{self, token};
use crate::language::value::{Kind, Type, TypeId};
use crate::tools::ide::context::{ANYTHING, Context, Open};
use crate::tools::ide::subject::Subject;

const JOINING_KEYWORDS: [&str; 8] = ["then", "else", "and", "or", "in", "for", "if", "from"];

pub(super) fn offers(
    surroundings: &impl Surroundings,
    subject: &Subject,
    gapped: &Source,
    at: usize,
) -> Option<Vec<CompletionItem>> {
    let (text, program) = (gapped.text(), subject.model()?.program());
    // In a comment or in quoted text, the gap is no token of its own.
    token::scan(text).find(|token| token.range.start == at && token.kind == token::Kind::Name)?;
    let declaration = syntax::declaration_at(gapped, at)?;
    let context = Context::new(&text[declaration.start..at]);
    let starts_line = text[gapped.line_range(gapped.line_of(at)).start..at].trim().is_empty();
    let declarations =
        || keywords(&[&token::DECLARATION_KEYWORDS[..], &token::UNRESERVED_KEYWORDS, &["extends"]].concat());
    let named = |name: &str| type_ids(program).find(|&id| program.types[id].name.text() == name);
    Some(match (context.word(0), context.open.last()) {
        ("", _) => declarations(),
        ("extends", _) => sheets(surroundings),
        ("extend", _) => program.feeds.iter().map(|feed| plain(feed.name.text(), CompletionItemKind::CLASS)).collect(),
        ("override", _) => overridable(program),
        ("sheet" | "enum" | "record" | "table" | "let" | "input" | "output" | "fn" | "for", _) => return None,
        _ if context.wants_type() => types(program),
        (_, None) if context.ends_value() && starts_line => [declarations(), keywords(&JOINING_KEYWORDS)].concat(),
        _ if context.ends_value() && context.word(1) == "sheet" => keywords(&["extends"]),
        _ if context.ends_value() => keywords(&JOINING_KEYWORDS),
        (".", _) if let Some(id) = named(context.word(1)).filter(|_| context.word(2) != ".") => {
            cases(program, &Type::Named(id), "none")
        }
        ("{" | ",", Some(Open::Bracket { symbol: "{", after, .. }))
            if context.in_formula
                && let Some(id) = named(after) =>
        {
            fields(program, id)
        }
        _ => at_gap(surroundings.model_with(&finish(text, declaration, at)?)?.program(), &context)?,
    })
}

/// The text, with the declaration around the gap made to parse. What follows the gap is kept if it can be, since a
/// comprehension names its items afterwards.
fn finish(text: &str, declaration: Range<usize>, at: usize) -> Option<String> {
    let (before, rest) = text[declaration.clone()].split_at(at + GAP.len() - declaration.start);
    let (arm, entry) = (format!(" => {ANYTHING}"), format!(": {ANYTHING}"));
    let joints = ["", ",", &arm, &format!("{arm},"), &entry, &format!("{entry},")].map(str::to_owned);
    let attempts =
        [rest, ""].into_iter().flat_map(|rest| joints.iter().map(move |joint| format!("{before}{joint}{rest}")));
    let parses =
        |attempt: &String| syntax::parse_file(&Source::new("", attempt), &mut Errors::default()).broken.is_empty();
    let finished = attempts.map(|attempt| format!("{attempt}{}", Context::new(&attempt).ending())).find(parses)?;
    Some(format!("{}{finished}{}", &text[..declaration.start], &text[declaration.end..]))
}

fn at_gap(program: &Program, context: &Context<'_>) -> Option<Vec<CompletionItem>> {
    let argument = argument_type(program, context);
    Some(match (&program.gap, argument) {
        (Some(Gap::Member(owner)), _) => match owner.present() {
            Type::Named(id) => fields(program, *id),
            Type::Map(key, _) => cases(program, key, "none"),
            Type::Int
            | Type::Num
            | Type::Real
            | Type::Bool
            | Type::Text
            | Type::Dice
            | Type::List(_)
            | Type::Set(_)
            | Type::Odds(_)
            | Type::Optional(_)
            | Type::Never
            | Type::Unknown => return None,
        },
        (Some(Gap::Pattern(ty)), _) | (None, Some(ty)) => [cases(program, ty, "none"), keywords(&["_"])].concat(),
        (Some(Gap::Value { expected, locals, rules, base }), _) => {
            let expected = expected.as_ref().filter(|ty| !ty.has_unknown()).or(argument);
            let mut rules: Vec<RuleId> =
                rules.iter().copied().filter(|&rule| !program[rule].span.text().contains(GAP)).collect();
            rules.sort_by_key(|&rule| program[rule].name.text());
            let base = base.map(|base| {
                (
                    CompletionItem { label: "base".to_owned(), ..declared(program, Target::Rule(base)) },
                    &program[base].ty,
                )
            });
            let locals =
                locals.iter().rev().map(|&local| (declared(program, Target::Local(local)), &program[local].ty));
            let rules = rules.into_iter().map(|rule| (declared(program, Target::Rule(rule)), &program[rule].ty));
            values(program, expected, locals.chain(base).chain(rules).collect())
        }
        (None, None) => return None,
    })
}

/// The expected type's cases, then the names that fit it, then those from which a value might be worked out.
fn values(program: &Program, expected: Option<&Type>, mut names: Vec<(CompletionItem, &Type)>) -> Vec<CompletionItem> {
    names.sort_by_key(|(_, ty)| expected.is_some_and(|expected| ty.has_unknown() || !fits(ty, expected)));
    let mut offers = expected.map(|ty| cases(program, ty, "none")).unwrap_or_default();
    offers.extend(names.into_iter().map(|(offer, _)| offer));
    offers.extend(library::FUNCTIONS.iter().map(|function| CompletionItem {
        detail: Some(function.usage.to_owned()),
        documentation: Some(Documentation::String(function.documentation())),
        ..plain(function.name, CompletionItemKind::FUNCTION)
    }));
    offers.extend(keywords(&["if", "match", "not", "fail"]));
    offers.extend(type_ids(program).map(|id| declared(program, Target::Type(id))));
    if expected.is_none() {
        offers.extend(cases(program, &Type::Bool.optional(), "none"));
        offers.extend(type_ids(program).flat_map(|id| cases(program, &Type::Named(id), "none")));
    }
    offers
}

/// The type of the argument or payload being written. The checker gives none while there are too few of them.
fn argument_type<'a>(program: &'a Program, context: &Context<'_>) -> Option<&'a Type> {
    let ("(" | ",", &Open::Bracket { symbol: "(", after, commas }) = (context.word(0), context.open.last()?) else {
        return None;
    };
    let parameter = program.find(after).and_then(|function| program[function].parameters.get(commas));
    parameter.map(|parameter| &program[parameter.local].ty).or_else(|| {
        let part =
            |named: &'a crate::language::value::Named| named.cases()[named.tag(after)? as usize].payload.get(commas);
        program.types.all.iter().find_map(part).map(|part| &part.ty)
    })
}

fn fields(program: &Program, id: TypeId) -> Vec<CompletionItem> {
    (0..program.types[id].fields.all.len()).map(|position| declared(program, Target::Field(id, position))).collect()
}

fn types(program: &Program) -> Vec<CompletionItem> {
    let built_in = BUILT_IN_TYPES.iter().map(|name| plain(name, CompletionItemKind::CLASS));
    built_in.chain(type_ids(program).map(|id| declared(program, Target::Type(id)))).collect()
}

fn overridable(program: &Program) -> Vec<CompletionItem> {
    let rules = program.public_names().filter_map(|name| program.find(name));
    let tables = type_ids(program).filter(|&id| program.types[id].kind == Kind::Table);
    rules.map(Target::Rule).chain(tables.map(Target::Type)).map(|target| declared(program, target)).collect()
}

fn type_ids(program: &Program) -> impl Iterator<Item = TypeId> {
    (0..program.types.all.len()).map(TypeId)
}
