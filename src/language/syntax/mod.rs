//! Turns the text of a rules file into declarations.
//!
//! A token scan cuts the file into declarations and bounds their depth; pest then parses each alone. So one mistake
//! hides no other, and the tree that comes out is never deeper than the nesting limit.

mod advice;
pub(crate) mod ast;
mod build;
#[cfg(feature = "tools")]
mod concrete;
mod error;
mod expression;
mod nesting;
mod operators;
mod split;
mod stray;
pub(crate) mod token;

use pest::Parser;

use crate::language::diagnostic::{Diagnostic, Errors, Result};
use crate::language::source::{Source, Span};
pub(crate) use advice::FOLD as FOLD_ADVICE;
use ast::{Declaration, Expr, File, Header, Item};
use build::Builder;
#[cfg(feature = "tools")]
pub(crate) use concrete::{Tree, concrete_trees};
use grammar::Grammar;
pub(crate) use grammar::Rule;
#[cfg(feature = "tools")]
pub(crate) use operators::precedence;
use token::Token;

mod grammar {
    #![allow(unreachable_pub, missing_docs, reason = "pest generates `pub enum Rule`")]

    #[derive(pest_derive::Parser)]
    #[grammar = "language/syntax/grammar.pest"]
    pub(super) struct Grammar;
}

/// Parses all that it can, and reports the rest.
pub(crate) fn parse_file(source: &Source, errors: &mut Errors) -> File {
    let mut file = File { source: source.clone(), header: None, declarations: Vec::new(), broken: Vec::new() };
    let mut stray_line = None;
    for tokens in split::declarations(source.text()) {
        // A keyword in a title or a note declares nothing.
        if stray_line.is_some_and(|line| line == source.line_of(tokens[0].range.start)) {
            file.broken.push(source.span(token::extent(&tokens)));
            continue;
        }
        let (declaration, strays) = recover(source, &tokens);
        match declaration {
            Some(Ok(Declaration { item: Item::Header(header), doc, .. })) => match &file.header {
                Some(first) => errors.push(error::second_header(first, &header)),
                None => file.header = Some(Header { doc, ..header }),
            },
            Some(Ok(declaration)) => file.declarations.push(declaration),
            Some(Err(error)) => {
                errors.push(error);
                file.broken.push(source.span(token::extent(&tokens)));
            }
            None => {}
        }
        stray_line = strays.last().map(|last| source.line_of(last.range.start));
        for piece in stray_line.map_or_else(Vec::new, |_| stray::pieces(source, strays)) {
            errors.push_with(|| stray::explain(source, piece));
            file.broken.push(source.span(token::extent(piece)));
        }
        if errors.is_hopeless() {
            break;
        }
    }
    file
}

/// The declaration that starts `tokens`, if one does, and the stray lines after it.
fn recover<'a>(source: &Source, tokens: &'a [Token]) -> (Option<Result<Declaration, Diagnostic>>, &'a [Token]) {
    let whole = parse_declaration(source, tokens);
    match whole.as_ref().err().and_then(|error| stray::start(source, tokens, error)) {
        Some(0) => (None, tokens),
        Some(start) if let Ok(head) = parse_declaration(source, &tokens[..start]) => (Some(Ok(head)), &tokens[start..]),
        _ => (Some(whole), &[]),
    }
}

/// Finds a file's header without parsing the rest. A header with a mistake after it still counts, so that the mistake is
/// reported rather than the sheet missed.
pub(crate) fn parse_header(source: &Source) -> Option<Header> {
    let text = source.text();
    if !text.contains("sheet") && !text.contains("extends") {
        return None;
    }
    let tokens = split::declarations(text).find(|tokens| matches!(tokens[0].text(text), "sheet" | "extends"))?;
    (2..=tokens.len().min(4)).rev().find_map(|count| match parse_declaration(source, &tokens[..count]).ok()?.item {
        Item::Header(header) => Some(header),
        _ => None,
    })
}

/// The comments that may be meant as Python's division, as in `(score - 10) // 2`.
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(crate) fn comments_like_division(source: &Source) -> impl Iterator<Item = Span> {
    let text = source.text();
    let is_divisor = |comment: &str| comment["//".len()..].trim().parse::<u8>().is_ok_and(|number| number > 1);
    let follows_value =
        |at: usize| text[..at].trim_end_matches(' ').ends_with(|c: char| c == ')' || c == ']' || c.is_alphabetic());
    token::scan(text)
        .filter(move |token| token.is_comment() && is_divisor(token.text(text)) && follows_value(token.range.start))
        .map(|token| source.span(token.range))
}

/// The extent of the declaration that holds a byte, whether or not it parses.
#[cfg_attr(not(feature = "ide"), allow(dead_code))]
pub(crate) fn declaration_at(source: &Source, offset: usize) -> Option<std::ops::Range<usize>> {
    split::declarations(source.text()).map(|tokens| token::extent(&tokens)).find(|range| range.contains(&offset))
}

/// Parses a source that is one expression.
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(crate) fn parse_expression(source: &Source) -> Result<Expr> {
    let tokens: Vec<Token> = token::scan(source.text()).filter(|token| !token.is_comment()).collect();
    Ok(parse(Rule::lone_expr, source, &tokens, |builder, pair| builder.expr(pair))?)
}

fn parse_declaration(source: &Source, tokens: &[Token]) -> Result<Declaration, Diagnostic> {
    parse(Rule::declaration, source, tokens, |builder, pair| builder.declaration(pair))
}

fn parse<T>(
    rule: Rule,
    source: &Source,
    tokens: &[Token],
    build: impl Fn(&Builder<'_>, build::Pair<'_>) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    nesting::check(source, tokens)?;
    let range = token::extent(tokens);
    let mut pairs = Grammar::parse(rule, &source.text()[range.clone()])
        .map_err(|failure| error::explain(&failure, source, tokens))?;
    let builder = Builder { source, tokens, offset: range.start };
    let whole = pairs.next().and_then(|pair| pair.into_inner().next());
    build(&builder, whole.ok_or_else(|| builder.malformed())?)
}
