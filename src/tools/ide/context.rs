//! What the start of a half-written declaration has left open, and the text that would finish it.

use crate::language::syntax::token::{self, Kind, Token};

/// A formula that fits any type.
pub(super) const ANYTHING: &str = "fail \"\"";

/// Something begun and not yet ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Open<'a> {
    /// A bracket, with the token before it and the commas so far inside it.
    Bracket {
        symbol: &'a str,
        after: &'a str,
        commas: usize,
    },
    /// The `{` of a hole in quoted text.
    Hole,
    TypeArguments,
    Condition,
    ThenBranch,
    Subject,
    Arms,
    Pattern,
    Binding,
    Requirement,
}

pub(super) struct Context<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// The innermost last.
    pub(super) open: Vec<Open<'a>>,
    /// Whether the declaration's own `=` has come.
    pub(super) in_formula: bool,
}

impl<'a> Context<'a> {
    /// `text` runs from the start of a declaration.
    pub(super) fn new(text: &'a str) -> Self {
        let mut context = Self { text, tokens: Vec::new(), open: Vec::new(), in_formula: false };
        for token in token::scan(text).filter(|token| !token.is_comment() && !token.range.is_empty()) {
            context.follow(&token);
            context.tokens.push(token);
        }
        context
    }

    /// The text of the last token, or of one `back` from it.
    pub(super) fn word(&self, back: usize) -> &'a str {
        self.tokens.iter().rev().nth(back).map_or("", |token| token.text(self.text))
    }

    pub(super) fn word_from_start(&self, position: usize) -> &'a str {
        self.tokens.get(position).map_or("", |token| token.text(self.text))
    }

    /// Whether the last token completes a value, so that another cannot follow.
    pub(super) fn ends_value(&self) -> bool {
        self.tokens.last().is_some_and(|last| match last.kind {
            Kind::Keyword => matches!(self.word(0), "true" | "false" | "none") || matches!(self.word(1), "." | "?."),
            Kind::Symbol => {
                matches!(self.word(0), ")" | "]" | "}" | "?" | "..") || (self.word(0) == ">" && !self.in_formula)
            }
            _ => true,
        })
    }

    pub(super) fn wants_type(&self) -> bool {
        match (self.word(0), &self.open[..]) {
            ("->", _) | ("<" | ",", [.., Open::TypeArguments]) => true,
            (":", open) => (!self.in_formula && open.len() <= 1) || self.word(2) == "let",
            ("(" | ",", [_, _]) => self.word_from_start(0) == "enum",
            _ => false,
        }
    }

    fn follow(&mut self, token: &Token) {
        let (word, previous) = (token.text(self.text), self.word(0));
        let in_text = self.tokens.last().is_some_and(|last| last.kind == Kind::Text)
            && (previous == "\"" || !previous.ends_with('"') || previous.ends_with("\\\""));
        let top = self.open.last().copied();
        match (word, top) {
            _ if matches!(previous, "." | "?.") || token.kind == Kind::Text => {}
            ("{", _) if in_text => self.open.push(Open::Hole),
            ("{", Some(Open::Subject)) if self.ends_value() => self.replace(&[Open::Arms, Open::Pattern]),
            ("(" | "[" | "{", _) => self.open.push(Open::Bracket { symbol: word, after: previous, commas: 0 }),
            (")" | "]" | "}", _) => {
                while self
                    .open
                    .pop()
                    .is_some_and(|open| !matches!(open, Open::Bracket { .. } | Open::Hole | Open::Arms))
                {
                }
            }
            (",", Some(Open::Bracket { symbol, after, commas })) => {
                self.replace(&[Open::Bracket { symbol, after, commas: commas + 1 }]);
            }
            (",", Some(Open::Arms)) => self.open.push(Open::Pattern),
            ("<", _) if matches!(previous, "List" | "Set" | "Map") => self.open.push(Open::TypeArguments),
            // After a value, `if` filters a comprehension, and has no `then`.
            ("if", _) if !self.ends_value() => self.open.push(Open::Condition),
            ("then", Some(Open::Condition)) => self.replace(&[Open::ThenBranch]),
            ("match", _) => self.open.push(Open::Subject),
            ("let", Some(_)) => self.open.push(Open::Binding),
            ("require", None) => self.open.push(Open::Requirement),
            (">", Some(Open::TypeArguments))
            | ("else", Some(Open::ThenBranch | Open::Requirement))
            | ("=>", Some(Open::Pattern))
            | (";", Some(Open::Binding)) => self.replace(&[]),
            _ => {}
        }
        self.in_formula |= top.is_none() && matches!(word, "=" | "require");
    }

    fn replace(&mut self, innermost: &[Open<'a>]) {
        self.open.pop();
        self.open.extend(innermost);
    }

    /// The text that ends all that is open.
    pub(super) fn ending(&self) -> String {
        let end = |open: &Open<'_>| match open {
            Open::Bracket { symbol: "(", .. } => ")".to_owned(),
            Open::Bracket { symbol: "[", .. } => "]".to_owned(),
            Open::Bracket { .. } | Open::Arms => "}".to_owned(),
            Open::Hole => "}\"".to_owned(),
            Open::TypeArguments => ">".to_owned(),
            Open::Condition => format!(" then {ANYTHING} else {ANYTHING}"),
            Open::ThenBranch => format!(" else {ANYTHING}"),
            Open::Subject => format!(" {{ _ => {ANYTHING} }}"),
            Open::Pattern => format!(" => {ANYTHING}"),
            Open::Binding => format!("; {ANYTHING}"),
            Open::Requirement => " else \"\"".to_owned(),
        };
        self.open.iter().rev().map(end).collect()
    }
}
