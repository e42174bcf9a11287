//! Cuts any text into tokens, without ever failing. The parser recovers by them, and an editor colours by them.

use std::ops::Range;

use pest::unicode::{XID_CONTINUE, XID_START};

pub(crate) const DECLARATION_KEYWORDS: [&str; 12] =
    ["sheet", "use", "enum", "record", "table", "let", "input", "output", "fn", "require", "override", "extend"];
/// These start a declaration only where no name could stand, so they are not reserved.
pub(crate) const UNRESERVED_KEYWORDS: [&str; 3] = ["warn", "test", "hint"];
pub(crate) const OTHER_KEYWORDS: [&str; 14] =
    ["extends", "if", "then", "else", "match", "for", "in", "and", "or", "not", "true", "false", "none", "fail"];

const PAIRS: [&str; 14] = ["..=", "..", "==", "!=", "<=", ">=", "=>", "->", "??", "?.", "&&", "||", "**", "::"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Capitalised,
    Keyword,
    /// Numbers and dice.
    Number,
    /// Quoted text, up to its end or its next hole.
    Text,
    /// Quoted text that its line ends in.
    UnclosedText,
    Comment,
    Doc,
    Symbol,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) range: Range<usize>,
    /// The `///` lines before it.
    pub(crate) doc: Option<Range<usize>>,
}

impl Token {
    pub(crate) fn text<'a>(&self, text: &'a str) -> &'a str {
        &text[self.range.clone()]
    }

    pub(crate) fn is_comment(&self) -> bool {
        matches!(self.kind, Kind::Comment | Kind::Doc)
    }
}

/// From the first token to the last.
pub(super) fn extent(tokens: &[Token]) -> Range<usize> {
    tokens.first().map_or(0, |first| first.range.start)..tokens.last().map_or(0, |last| last.range.end)
}

pub(crate) fn scan(text: &str) -> impl Iterator<Item = Token> {
    Scanner { text, at: 0, braces: Vec::new(), holes: 0, in_text: false, doc: None }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// For each open brace, whether it is a hole in quoted text.
    braces: Vec<bool>,
    holes: usize,
    in_text: bool,
    doc: Option<Range<usize>>,
}

impl Iterator for Scanner<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        if !self.in_text {
            let in_hole = self.holes > 0;
            self.skip(|c| c == ' ' || c == '\t' || (is_line_end(c) && !in_hole));
        }
        let start = self.at;
        let kind = self.kind()?;
        let range = start..self.at;
        let doc = match kind {
            Kind::Doc => {
                self.doc = Some(self.doc.take().map_or(start, |doc| doc.start)..self.at);
                None
            }
            Kind::Comment => None,
            _ => self.doc.take(),
        };
        Some(Token { kind, range, doc })
    }
}

impl Scanner<'_> {
    fn kind(&mut self) -> Option<Kind> {
        let rest = &self.text[self.at..];
        let first = rest.chars().next();
        if self.in_text && first != Some('{') {
            return Some(self.quoted());
        }
        if self.holes > 0 && first.is_none_or(is_line_end) {
            return Some(self.unclosed());
        }
        Some(match first? {
            '"' => {
                self.at += 1;
                self.quoted()
            }
            '/' if rest.starts_with("//") => {
                self.skip(|c| !is_line_end(c));
                if rest.starts_with("///") { Kind::Doc } else { Kind::Comment }
            }
            // Another language's comment is one token, so that its words start no declarations.
            '#' if self.holes == 0 => {
                self.skip(|c| !is_line_end(c));
                Kind::Symbol
            }
            '/' if self.holes == 0 && rest.starts_with("/*") => {
                self.at += rest.find("*/").map_or(rest.len(), |end| end + "*/".len());
                Kind::Symbol
            }
            '0'..='9' => self.number(),
            first if first.is_ascii_alphabetic() || first == '_' || (!first.is_ascii() && XID_START(first)) => {
                self.word(first)
            }
            first => self.symbol(first),
        })
    }

    fn word(&mut self, first: char) -> Kind {
        let start = self.at;
        self.skip(is_word_character);
        let word = &self.text[start..self.at];
        match first.is_uppercase() {
            true => Kind::Capitalised,
            false if DECLARATION_KEYWORDS.contains(&word) || OTHER_KEYWORDS.contains(&word) => Kind::Keyword,
            false => Kind::Name,
        }
    }

    fn number(&mut self) -> Kind {
        let start = self.at;
        self.skip(is_word_character);
        if self.text[start..self.at].contains(['d', 'D']) {
            self.dice_marks();
        }
        if let [b'.', b'0'..=b'9', ..] = self.text.as_bytes()[self.at..] {
            self.at += 1;
            self.skip(is_word_character);
        }
        Kind::Number
    }

    /// The `%` of `2d%` and the `!` of `1d6!`, and what is written against them.
    fn dice_marks(&mut self) {
        loop {
            let (before, rest) = self.text.split_at(self.at);
            let explodes = rest.starts_with('!') && (!rest.starts_with("!=") || rest.starts_with("!=="));
            let is_percentile = rest.starts_with('%') && before.ends_with(['d', 'D']);
            if !explodes && !is_percentile {
                return;
            }
            self.at += 1;
            self.skip(is_word_character);
        }
    }

    fn symbol(&mut self, first: char) -> Kind {
        let rest = &self.text[self.at..];
        self.at += PAIRS.iter().find(|pair| rest.starts_with(**pair)).map_or(first.len_utf8(), |pair| pair.len());
        if first == '{' {
            self.holes += usize::from(self.in_text);
            self.braces.push(std::mem::take(&mut self.in_text));
        } else if first == '}' && self.braces.pop() == Some(true) {
            self.holes -= 1;
            self.in_text = true;
        }
        Kind::Symbol
    }

    fn quoted(&mut self) -> Kind {
        let mut escaped = false;
        self.skip(|c| {
            let goes_on = !is_line_end(c) && (escaped || (c != '"' && c != '{'));
            escaped = !escaped && c == '\\';
            goes_on
        });
        match self.text.as_bytes().get(self.at) {
            Some(b'{') => self.in_text = true,
            Some(b'"') => (self.at, self.in_text) = (self.at + 1, false),
            _ => return self.unclosed(),
        }
        Kind::Text
    }

    /// Text ends with its line, so a lost quote spoils no other.
    fn unclosed(&mut self) -> Kind {
        self.in_text = false;
        while self.holes > 0 {
            self.holes -= usize::from(self.braces.pop() != Some(false));
        }
        Kind::UnclosedText
    }

    fn skip(&mut self, mut goes_on: impl FnMut(char) -> bool) {
        let rest = &self.text[self.at..];
        self.at += rest.find(|c| !goes_on(c)).unwrap_or(rest.len());
    }
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

pub(crate) fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || (!character.is_ascii() && XID_CONTINUE(character))
}
