//! Words the RON parser's errors for someone who has never heard of RON.
//!
//! The parser stops where the text first makes no sense, which can be lines after a lost quote or bracket. So this looks back.

use std::ops::Range;

use super::token::tokens;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::limits::NESTING;
use crate::language::source::{Source, Span};

const FORM: &str = "a data file is written `Sheet(field: value, other: [a, b], table: {key: value})`";

/// What the parser wanted where it stopped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expected {
    Value,
    Field,
    Colon,
    /// Or a closing bracket.
    Comma,
    End,
}

/// A mistake whose meaning is plain, so that reading can go on after it is reported.
pub(super) enum Slip {
    /// A fraction or dice.
    Unquoted(Range<usize>),
    /// After a value that ends its line.
    MissingComma(usize),
}

fn syntax(message: &str, span: &Span, label: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::DataSyntax, message).label(span, label).help(help)
}

pub(super) fn empty(span: &Span) -> Diagnostic {
    syntax("there is no data here", span, "empty", FORM)
}

/// Advice about a file does not suit a value on a command line, unless it points inside a bracket or a quote.
pub(super) fn in_setting(error: Diagnostic, value: &Span) -> Diagnostic {
    let opened = value.text().find(['(', '[', '{', '"']).map(|at| value.range().start + at);
    let is_inside =
        error.labels().first().zip(opened).is_some_and(|(label, opened)| label.span.range().start >= opened);
    if is_inside || error.kind() != Code::DataSyntax {
        return error;
    }
    let message = if value.text().trim().is_empty() { "a value is missing" } else { "this is not one value" };
    syntax(
        message,
        value,
        "expected a value",
        "write it as in a data file: `3`, `true`, `Small`, `[a, b]`, `Fixed(3)` or `None`",
    )
}

fn unreadable(span: &Span) -> Diagnostic {
    syntax("this cannot be read as data", span, "unexpected", FORM)
}

pub(super) fn not_one_in_some(some: &Span) -> Diagnostic {
    syntax("`Some` holds exactly one value", some, "here", "write the value alone, or `None`")
}

pub(super) fn unknown_escape(span: &Span) -> Diagnostic {
    syntax("this text holds an unknown escape", span, "in here", "write a backslash as `\\\\`")
}

pub(super) fn bytes(span: &Span) -> Diagnostic {
    syntax("no input holds bytes", span, "bytes", "remove the `b`")
}

pub(super) fn slip(source: &Source, slip: Slip) -> Diagnostic {
    match slip {
        Slip::MissingComma(at) => missing_comma(&source.span(at - 1..at)),
        Slip::Unquoted(range) => {
            let span = source.span(range);
            let what = if span.text().contains('/') { "a fraction needs" } else { "dice need" };
            let quoted = format!("\"{}\"", span.text());
            let error = Diagnostic::new(Code::NeedsQuotes, format!("{what} quotes in a data file"));
            error.label(&span, "no quotes").help(format!("write `{quoted}`")).fix(&span, quoted)
        }
    }
}

fn missing_comma(after: &Span) -> Diagnostic {
    syntax("a comma is missing", after, "after this", "put a comma between values")
        .fix(after, format!("{},", after.text()))
}

/// The error for text whose parsing stopped at `span`.
pub(super) fn explain(expected: Expected, span: &Span) -> Diagnostic {
    let scene = Scene::survey(span);
    match &scene.runaway_text {
        Some(start) => syntax("this text is never closed", start, "starts here", "end it with `\"`"),
        _ if scene.found.text().starts_with("/*") => {
            let start = span.source().span(span.range().start..span.range().start + "/*".len());
            syntax("this comment is never closed", &start, "starts here", "end it with `*/`")
        }
        _ => scene
            .foreign_sign()
            .or_else(|| scene.outside())
            .or_else(|| scene.unclosed())
            .unwrap_or_else(|| scene.inside(expected)),
    }
}

/// The text around the place where parsing stopped.
struct Scene {
    /// The token there, which is empty at the end of the text.
    found: Span,
    previous: Span,
    first: Span,
    /// The innermost bracket that is open there.
    open: Option<Span>,
    has_opened: bool,
    /// A bracket, opened before there, that meets the wrong closer; and that closer.
    mismatch: Option<[Span; 2]>,
    /// The opening quote of text, there or before, that took the next opening quote for its end.
    runaway_text: Option<Span>,
}

impl Scene {
    fn survey(stop: &Span) -> Self {
        let (source, at) = (stop.source(), stop.range().start);
        let (text, end) = (source.text(), source.text().len());
        let nothing = source.span(end..end);
        let [found, previous, first] = [(); 3].map(|()| nothing.clone());
        let mut scene =
            Self { found, previous, first, open: None, has_opened: false, mismatch: None, runaway_text: None };
        let mut open: Vec<Span> = Vec::new();
        for token in tokens(text, 0..end).map(|range| source.span(range)) {
            if scene.found == nothing {
                scene.pass(&token, at, open.last());
            }
            match token.text() {
                "(" | "[" | "{" if open.len() > NESTING => return scene,
                "(" | "[" | "{" => open.push(token),
                ")" | "]" | "}"
                    if let Some(opener) = open.pop()
                        && closer(opener.text()) != token.text()
                        && opener.range().start < at =>
                {
                    scene.mismatch.get_or_insert([opener, token]);
                }
                _ => {}
            }
        }
        if scene.found == nothing {
            scene.open = open.pop();
        }
        scene
    }

    /// Takes note of a token before the place `at`, or there.
    fn pass(&mut self, token: &Span, at: usize, open: Option<&Span>) {
        let (source, range, text) = (token.source(), token.range(), token.text());
        let is_cut_short =
            source.text()[range.end..].starts_with(|c: char| !c.is_whitespace() && !",:)]}/".contains(c));
        if let Some(body) = text.strip_prefix('"')
            && (!body.ends_with('"') || (is_cut_short && body.contains('\n')))
        {
            self.runaway_text.get_or_insert(source.span(range.start..range.start + 1));
        }
        if self.first.text().is_empty() {
            self.first = token.clone();
        }
        if range.end > at {
            (self.found, self.open) = (token.clone(), open.cloned());
        } else {
            self.has_opened |= matches!(text, "(" | "[" | "{");
            self.previous = token.clone();
        }
    }

    /// A sign that other formats use.
    fn foreign_sign(&self) -> Option<Diagnostic> {
        let Self { found, previous, .. } = self;
        let after = &found.source().text()[found.range().end..];
        let follows_name = previous.text().starts_with(char::is_uppercase);
        let unexpected = |message: &str, help: &str| syntax(message, found, "unexpected", help);
        Some(match found.text() {
            "=" => unexpected("a field takes its value after `:`, not `=`", "write `field: value`").fix(found, ":"),
            ";" => unexpected("data holds no `;`", "put commas between values, and nothing after the last bracket"),
            "#" => unexpected("`#` does not start a comment", "start a comment with `//`").fix(found, "//"),
            "{" if follows_name && self.open.as_ref().is_none_or(|open| open.text() != "{") => {
                unexpected("fields go in round brackets", &format!("write `{}(field: value)`", previous.text()))
            }
            ":" | "." if follows_name && self.has_opened && (found.text() == "." || after.starts_with(':')) => syntax(
                "data does not name the type of a case",
                previous,
                "a type",
                "delete it, and write the case alone",
            ),
            sign if sign.starts_with('\'') && self.has_opened => {
                unexpected("text goes in double quotes", "write `\"text\"`")
            }
            _ => return None,
        })
    }

    /// A mistake before the first bracket, or after the last.
    fn outside(&self) -> Option<Diagnostic> {
        let found = &self.found;
        Some(match (self.has_opened, found.text()) {
            _ if self.open.is_some() => return None,
            _ if found.source().name().ends_with(".rules") => syntax(
                "these are rules, not data",
                &self.first,
                "this is not data",
                "name a `.ron` file; `--with` switches on a house rule",
            ),
            (false, ":") if self.previous == self.first && self.first.text().starts_with(char::is_lowercase) => {
                syntax("these fields have no brackets around them", &self.first, "a field", FORM)
            }
            (false, _) => syntax(
                "the data must come first in its file",
                &self.first,
                "this is not data",
                "start a title or a note with `//`",
            ),
            (true, ")" | "]" | "}") => syntax("this bracket closes nothing", found, "unexpected", "delete it"),
            (true, _) => syntax(
                "something follows the end of the data",
                found,
                "after the end",
                "a file holds one value: give each its own, and start a note with `//`",
            )
            .label(&self.previous, "the data ends here"),
        })
    }

    fn unclosed(&self) -> Option<Diagnostic> {
        let (open, end, label) = match &self.mismatch {
            Some([open, closer]) => (open, closer, "this does not close it"),
            None => {
                (self.open.as_ref().filter(|_| self.found.text().is_empty())?, &self.previous, "the data ends here")
            }
        };
        let help = format!("close it with `{}`", closer(open.text()));
        Some(syntax(&format!("this `{}` is never closed", open.text()), open, "opened here", &help).label(end, label))
    }

    /// A mistake between the brackets.
    fn inside(&self, expected: Expected) -> Diagnostic {
        let Self { found, previous, .. } = self;
        let before = found.source().text()[..previous.range().start].trim_end();
        let after = &found.source().text()[found.range().end..];
        let touches = previous.range().end == found.range().start;
        let [is_number, follows_number] =
            [found, previous].map(|span| span.text().starts_with(|c: char| c.is_ascii_digit()));
        let [is_word, follows_word] = [found, previous].map(|span| span.text().starts_with(char::is_alphabetic));
        let unexpected = |message: &str, help: &str| syntax(message, found, "unexpected", help);
        let missing_colon = || syntax("a `:` is missing", previous, "after this", "write `name: value`");
        match (previous.text(), found.text()) {
            (":", "," | ")" | "}") => syntax("a value is missing", previous, "after this", "write `name: value`"),
            ("," | "(" | "[" | "{", ",") => unexpected("there is a comma too many", "delete it").fix(found, ""),
            (_, ".") if follows_number => {
                unexpected("this point is no part of a number", "write a number as `0.5` or `5`, and a list in full")
            }
            (",", _) if is_number && touches && before.ends_with(|c: char| c.is_ascii_digit()) => syntax(
                "a number holds no comma",
                previous,
                "unexpected",
                "write `1000` for a thousand, and `0.5` for a half",
            ),
            (_, "," | "}") if expected == Expected::Colon && before.ends_with('{') => unexpected(
                "this map has a key without a value",
                "write a map as `{key: value}`, and a list or a set as `[a, b]`",
            ),
            (_, "+" | "-" | "*" | "/") if follows_number => {
                unexpected("data holds values, not formulas", "work it out, or move the formula into the rules")
            }
            _ if follows_number && (is_word || found.text() == "%") && !after.starts_with(':') => {
                unexpected("something follows this number", "write the number alone, without a unit")
            }
            (text, _) if text.starts_with('"') && touches && is_word => {
                syntax("this text ends too early", previous, "a quote ends it", "write a quote inside text as `\\\"`")
            }
            _ if expected == Expected::Colon => missing_colon(),
            (word, _) if word.starts_with(char::is_lowercase) && before.ends_with('(') => missing_colon(),
            (_, sign) if follows_word && (is_word || sign == "-") && !after.starts_with(':') => syntax(
                "a name of several words needs quotes",
                &previous.to(found),
                "no quotes",
                "put it in quotes; or, if these are two values, put a comma between them",
            ),
            (_, ":") => unexpected("this `:` follows no field's name", "check for a bracket that is still open"),
            _ if expected == Expected::Comma => missing_comma(previous),
            (",", _) if is_number || found.text().starts_with('"') => {
                unexpected("this value has no name", "write `name: value`, and put several values in `[]`")
            }
            _ => unreadable(found),
        }
    }
}

fn closer(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}
