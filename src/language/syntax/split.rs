//! Finds where each declaration starts, even after one that is broken.

use super::nesting::ends_operand;
use super::token::{self, DECLARATION_KEYWORDS, Kind, Token, UNRESERVED_KEYWORDS};
use crate::language::limits::DECLARATION_TOKENS;

/// The tokens of each declaration, without comments. None is empty.
pub(super) fn declarations(text: &str) -> impl Iterator<Item = Vec<Token>> {
    let mut tokens = token::scan(text).filter(|token| !token.is_comment()).peekable();
    let mut first = tokens.next();
    std::iter::from_fn(move || {
        let mut declaration = Unfinished::new(text, first.take()?);
        while let Some(token) = tokens.next() {
            if declaration.ends_before(&token, tokens.peek()) {
                first = Some(token);
                break;
            }
            declaration.push(token);
        }
        Some(declaration.tokens)
    })
}

/// A declaration as far as it has been read.
struct Unfinished<'a> {
    text: &'a str,
    /// Never empty.
    tokens: Vec<Token>,
    braces: usize,
    /// For each open bracket of any kind, whether a `for` stands in it.
    brackets: Vec<bool>,
    has_formula: bool,
}

impl<'a> Unfinished<'a> {
    fn new(text: &'a str, first: Token) -> Self {
        Self { text, tokens: vec![first], braces: 0, brackets: Vec::new(), has_formula: false }
    }

    fn push(&mut self, token: Token) {
        let word = token.text(self.text);
        match word {
            "(" | "[" | "{" => self.brackets.push(false),
            ")" | "]" | "}" => _ = self.brackets.pop(),
            "for" if let Some(has_for) = self.brackets.last_mut() => *has_for = true,
            "=" => self.has_formula = true,
            _ => {}
        }
        self.braces = (self.braces + usize::from(word == "{")).saturating_sub(usize::from(word == "}"));
        // Past the limit, only the end is of any use.
        self.tokens.truncate(DECLARATION_TOKENS);
        self.tokens.push(token);
    }

    /// The token this far from the end, where 1 is the last; or nothing.
    fn word_back(&self, distance: usize) -> &'a str {
        self.tokens.len().checked_sub(distance).map_or("", |index| self.tokens[index].text(self.text))
    }

    fn starts_line(&self, token: &Token) -> bool {
        self.text[..token.range.start].ends_with('\n')
    }

    fn ends_before(&self, token: &Token, next: Option<&Token>) -> bool {
        match token.kind {
            Kind::Keyword => self.ends_before_keyword(token, next),
            Kind::Name if opens_unreserved(self.text, token, next) => {
                self.could_end() && (self.brackets.is_empty() || self.starts_line(token))
            }
            _ => false,
        }
    }

    /// Whether the last token can end a declaration. No name can follow such a token.
    fn could_end(&self) -> bool {
        match self.word_back(1) {
            // The end of a type or its domain.
            "?" | ".." => true,
            ">" => self.tokens[0].text(self.text) == "input" && !self.has_formula,
            _ if self.tokens.len() == 1 => false,
            _ => {
                ends_operand(&self.tokens[self.tokens.len() - 1], self.text) || matches!(self.word_back(2), "." | "?.")
            }
        }
    }

    /// A keyword starts a declaration unless it is a field's name, the `let` of a block or a clause, or misused as a name.
    fn ends_before_keyword(&self, keyword: &Token, next: Option<&Token>) -> bool {
        let (text, before) = (self.text, &self.tokens);
        let (word, previous, starts_line) = (keyword.text(text), self.word_back(1), self.starts_line(keyword));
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
            "let" if self.braces > 0 && (matches!(previous, "{" | ";") || !starts_line) => false,
            "let" if self.brackets.last() == Some(&true) && !starts_line => false,
            _ => leads_on && DECLARATION_KEYWORDS.contains(&word),
        }
    }
}

/// Whether these could be the first tokens of a declaration whose keyword is not reserved.
pub(super) fn opens_unreserved(text: &str, first: &Token, next: Option<&Token>) -> bool {
    UNRESERVED_KEYWORDS.contains(&first.text(text)) && next.is_some_and(|next| !matches!(next.text(text), "=" | ":"))
}
