//! Finds where each declaration starts, even after one that is broken.

use super::token::{self, DECLARATION_KEYWORDS, Kind, Token};
use crate::language::limits::DECLARATION_TOKENS;

/// The tokens of each declaration, without comments. None is empty.
pub(super) fn declarations(text: &str) -> impl Iterator<Item = Vec<Token>> {
    let mut tokens = token::scan(text).filter(|token| !token.is_comment()).peekable();
    let mut first = tokens.next();
    std::iter::from_fn(move || {
        let mut declaration = vec![first.take()?];
        let mut braces = 0usize;
        while let Some(token) = tokens.next() {
            if token.kind == Kind::Keyword && starts_declaration(text, &declaration, braces, &token, tokens.peek()) {
                first = Some(token);
                break;
            }
            match token.text(text) {
                "{" => braces += 1,
                "}" => braces = braces.saturating_sub(1),
                _ => {}
            }
            // Past the limit, only the end is of any use.
            declaration.truncate(DECLARATION_TOKENS);
            declaration.push(token);
        }
        Some(declaration)
    })
}

/// A keyword starts a declaration unless it is a field's name, a block's `let`, or misused as a name.
fn starts_declaration(text: &str, before: &[Token], braces: usize, keyword: &Token, next: Option<&Token>) -> bool {
    let word = keyword.text(text);
    let previous = before.last().map_or("", |token| token.text(text));
    let starts_line = text[..keyword.range.start].ends_with('\n');
    let leads_on = next.is_none_or(|next| match next.kind {
        Kind::Symbol => word == "require" && matches!(next.text(text), "(" | "-" | "[" | "{"),
        Kind::Keyword => word == "require" || starts_line,
        _ => true,
    });
    match word {
        _ if matches!(previous, "." | "?.") && keyword.range.start == before[before.len() - 1].range.end => false,
        "extends" => leads_on && !(before.len() == 2 && before[0].text(text) == "sheet"),
        // `override fn f(x)` is one slip, not two declarations.
        _ if previous == "override" && before.len() == 1 && !starts_line => false,
        // An indented `let` in a block may follow a forgotten `;`.
        "let" if braces > 0 && (matches!(previous, "{" | ";") || !starts_line) => false,
        _ => leads_on && DECLARATION_KEYWORDS.contains(&word),
    }
}
