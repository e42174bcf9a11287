//! Turns the text of a rules file into declarations.
//!
//! A token scan cuts the file into declarations and bounds their depth; pest then parses each alone. So one mistake
//! hides no other, and the tree that comes out is never deeper than the nesting limit.

pub(crate) mod ast;
mod build;
mod error;
mod expression;
mod nesting;
mod operators;
mod split;
pub(crate) mod token;

use pest::Parser;

use crate::diagnostic::{Diagnostic, Errors, Result};
use crate::source::Source;
use ast::{Declaration, Expr, File, Header, Item};
use build::Builder;
use grammar::{Grammar, Rule};
use token::Token;

mod grammar {
    #![allow(unreachable_pub, missing_docs, reason = "pest generates `pub enum Rule`")]

    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(super) struct Grammar;
}

/// Parses all that it can, and reports the rest.
pub(crate) fn parse_file(source: &Source, errors: &mut Errors) -> File {
    let mut file = File { source: source.clone(), header: None, declarations: Vec::new(), broken: Vec::new() };
    for tokens in split::declarations(source.text()) {
        match parse_declaration(source, &tokens) {
            Ok(Declaration { item: Item::Header(header), doc, .. }) => match &file.header {
                Some(first) => errors.push(error::second_header(first, &header)),
                None => file.header = Some(Header { doc, ..header }),
            },
            Ok(declaration) => file.declarations.push(declaration),
            Err(error) => {
                errors.push(error);
                file.broken.push(source.span(token::extent(&tokens)));
            }
        }
        if errors.is_hopeless() {
            break;
        }
    }
    file
}

/// Finds a file's header without parsing the rest. A header with a mistake after it still counts, so that the mistake is
/// reported rather than the sheet missed.
pub(crate) fn parse_header(source: &Source) -> Option<Header> {
    let text = source.text();
    let tokens = split::declarations(text).find(|tokens| matches!(tokens[0].text(text), "sheet" | "extends"))?;
    (2..=tokens.len().min(4)).rev().find_map(|count| match parse_declaration(source, &tokens[..count]).ok()?.item {
        Item::Header(header) => Some(header),
        _ => None,
    })
}

/// Parses a source that is one expression.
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
