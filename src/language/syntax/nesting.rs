//! Refuses, from tokens alone, what the parser should never be given: deep nesting, endless names, unclosed text, and
//! numbers that it would misread.

use std::ops::Range;

use super::token::{Kind, Token};
use crate::language::diagnostic::{self, Code, Diagnostic, pasted};
use crate::language::limits::{DECLARATION_TOKENS, NAME_BYTES, NESTING, grouped};
use crate::language::source::{Source, Span};

pub(super) fn check(source: &Source, tokens: &[Token]) -> Result<(), Diagnostic> {
    let text = source.text();
    let word = |index: usize| tokens.get(index).map_or("", |token| token.text(text));
    let capitalised = |index: usize| tokens.get(index).is_some_and(|token| token.kind == Kind::Capitalised);
    // What the grammar is inside of: brackets, a type's `<`, an `if` before its `else`, and a `match` before its arms.
    let mut open: Vec<&str> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        check_token(source, tokens, index)?;
        let (previous, innermost) = (index.wrapping_sub(1), open.last().copied());
        match word(index) {
            _ if matches!(word(previous), "." | "?.") => {}
            "{" if innermost == Some("match")
                && ends_operand(&tokens[previous], text)
                && !(capitalised(previous) && (word(index + 2) == ":" || matches!(word(index + 1), "}" | ".."))) =>
            {
                open.pop();
                open.push("{");
            }
            "(" | "[" | "{" => open.push(word(index)),
            "if" | "match" if word(index + 1) != ":" => open.push(word(index)),
            "<" if capitalised(previous) && capitalised(index + 1) => open.push("<"),
            ">" | ">=" if innermost == Some("<") => drop(open.pop()),
            "else" if innermost == Some("if") => drop(open.pop()),
            ")" | "]" | "}" => open.truncate(open.iter().rposition(|opener| "([{".contains(opener)).unwrap_or(0)),
            _ => {}
        }
        if open.len() > NESTING {
            return Err(too_deep(&source.span(token.range.clone())));
        }
    }
    let Some(last) = tokens.get(DECLARATION_TOKENS - 1).filter(|_| tokens.len() > DECLARATION_TOKENS) else {
        return Ok(());
    };
    let message = format!("this declaration is past the limit of {} words and symbols", grouped(DECLARATION_TOKENS));
    let error =
        Diagnostic::new(Code::Limit, message).label(&source.span(last.range.clone()), "the limit is reached here");
    Err(error.help("move long lists of facts into data files"))
}

pub(super) fn ends_operand(token: &Token, text: &str) -> bool {
    match token.kind {
        Kind::Symbol | Kind::Keyword => matches!(token.text(text), ")" | "]" | "}" | "true" | "false" | "none"),
        Kind::Text => token.text(text).ends_with('"'),
        _ => true,
    }
}

fn check_token(source: &Source, tokens: &[Token], index: usize) -> Result<(), Diagnostic> {
    let range = tokens[index].range.clone();
    match tokens[index].kind {
        Kind::Name | Kind::Capitalised if range.len() > NAME_BYTES => {
            let error = Diagnostic::new(Code::Limit, format!("this name is past the limit of {NAME_BYTES} bytes"));
            Err(error.label(&source.span(range), "too long").help("choose a shorter name"))
        }
        Kind::UnclosedText => {
            let line = source.line_range(source.line_of(range.start));
            let start = source.text()[line.clone()].find('"').map_or(range.start, |quote| line.start + quote);
            let curly = source.text()[start..line.end].find(['”', '“']).map(|at| source.span(start + at..start + at));
            Err(curly.and_then(|span| pasted::character(&span)).unwrap_or_else(|| {
                let error = Diagnostic::new(Code::Syntax, "this text is never closed")
                    .label(&source.span(start..line.end), "the line ends inside it");
                error.help(
                    "close each `{`, and end text with `\"` on the line where it starts; write `\\n` for a new line and `\\{` for a brace",
                )
            }))
        }
        Kind::Number => {
            let misread = pasted::thousands(Code::Syntax, source, &range).or_else(|| percentage(source, &range));
            misread.map_or(Ok(()), Err)
        }
        _ => Ok(()),
    }
}

/// The error for `50% - 1`, which would be the remainder of 50 by -1.
fn percentage(source: &Source, number: &Range<usize>) -> Option<Diagnostic> {
    source.text()[number.end..].starts_with("% - ").then(|| {
        Diagnostic::new(Code::Syntax, "there are no percentages")
            .label(&source.span(number.start..number.end + 1), "`%` is the remainder")
            .help("write 50% as `0.5`")
    })
}

pub(super) fn too_deep(span: &Span) -> Diagnostic {
    diagnostic::too_deep(span)
        .help("brackets, operators and `else if` each add a level; name a part with `let`, or use `sum` or `match`")
}
