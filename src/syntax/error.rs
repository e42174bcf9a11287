//! Words a parse failure for a rules author. pest says only where it stopped and which rules it tried.

use pest::error::{ErrorVariant, InputLocation};

use super::ast::Header;
use super::token::{self, DECLARATION_KEYWORDS, Kind, Token};
use super::{Rule, nesting};
use crate::diagnostic::{Diagnostic, wording};
use crate::source::{Source, Span};

/// The place where parsing stopped.
struct Stop<'a> {
    source: &'a Source,
    before: &'a [Token],
    found: Option<&'a Token>,
    span: Span,
    tried: &'a [Rule],
}

pub(super) fn explain(failure: &pest::error::Error<Rule>, source: &Source, tokens: &[Token]) -> Diagnostic {
    let extent = token::extent(tokens);
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = failure.location;
    let at = extent.start + at;
    let (before, rest) = tokens.split_at(tokens.partition_point(|token| token.range.end <= at));
    let span = source.span(rest.first().or(before.last()).map_or(extent, |token| token.range.clone()));
    let ErrorVariant::ParsingError { positives: tried, .. } = &failure.variant else { return nesting::too_deep(&span) };
    if tried.contains(&Rule::escape) {
        let error =
            Diagnostic::new("syntax", "text cannot hold this escape").label(&source.span(at..at + 2), "unknown escape");
        return error.help(r#"the escapes are `\"`, `\\`, `\{`, `\}`, `\n` and `\t`"#);
    }
    let stop = Stop { source, before, found: rest.first(), span, tried };
    stop.found.and_then(|_| wording::pasted_character(&stop.span)).unwrap_or_else(|| stop.advise(stop.unexpected()))
}

pub(super) fn second_header(first: &Header, second: &Header) -> Diagnostic {
    Diagnostic::new("second_header", "a file has one header at most")
        .label(&second.span, "a second header")
        .label(&first.span, "the first")
        .help("give each sheet or house rule a file of its own")
}

impl Stop<'_> {
    fn unexpected(&self) -> Diagnostic {
        let expected = self.expected();
        let error = match self.found {
            Some(_) => Diagnostic::new(
                "syntax",
                format!("expected {expected}, found `{}`", wording::brief(self.span.text(), 40)),
            )
            .label(&self.span, "unexpected"),
            None => Diagnostic::new("syntax", format!("expected {expected}, but the text ends"))
                .label(&self.span, "something must follow this"),
        };
        let closes =
            self.tried.iter().any(|rule| matches!(rule, Rule::close_paren | Rule::close_bracket | Rule::close_brace));
        match self.open_bracket().filter(|_| closes && self.found.is_none_or(|found| found.kind != Kind::Name)) {
            Some(open) => error.label(&open, "opened here"),
            None => error,
        }
    }

    fn expected(&self) -> String {
        let mut wanted: Vec<&str> = Vec::new();
        for phrase in self.tried.iter().filter_map(|&rule| phrase(rule)) {
            if !wanted.contains(&phrase) {
                wanted.push(phrase);
            }
        }
        match wanted.split_last() {
            None if self.tried.contains(&Rule::infix) => "an operator".to_owned(),
            None => "the next declaration".to_owned(),
            Some((only, [])) => (*only).to_owned(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
        }
    }

    fn open_bracket(&self) -> Option<Span> {
        let mut open = Vec::new();
        for token in self.before {
            match token.text(self.source.text()) {
                "(" | "[" | "{" => open.push(token),
                ")" | "]" | "}" => drop(open.pop()),
                _ => {}
            }
        }
        open.pop().map(|token| self.source.span(token.range.clone()))
    }

    fn advise(&self, error: Diagnostic) -> Diagnostic {
        let text = self.source.text();
        let found = self.found.map_or("", |token| token.text(text));
        let previous = self.before.last().map_or("", |token| token.text(text));
        let tried = |rule: Rule| self.tried.contains(&rule);
        if let Some(ours) = self.found.and_then(|_| self.spelling(found)) {
            return error.help(format!("write `{ours}`")).fix(&self.span, ours);
        }
        error.help(match (self.found.map(|token| token.kind), found) {
            (_, ";") => "declarations end by themselves: delete the `;`",
            (_, "#" | "/*" | "--") => "a comment starts with `//`",
            (_, "*") if previous == "/" => "a comment starts with `//`",
            (_, "'") => "text goes in double quotes",
            (_, "?") => "choose between two values with `if a then b else c`",
            (_, "..") => "a range includes its end, and is written `1..=20`",
            (Some(Kind::Number), _) if previous == ".." => "a range includes its end, and is written `1..=20`",
            (Some(Kind::Number), _) if tried(Rule::expr) || tried(Rule::operand) => {
                "write numbers as `12` or `0.5`, dice as `2d6`, and multiply with `*`"
            }
            (Some(Kind::Keyword), _) if tried(Rule::name) || tried(Rule::parameter) => {
                "this word is a keyword: choose another name"
            }
            (Some(Kind::Keyword), _) if DECLARATION_KEYWORDS.contains(&found) && !tried(Rule::semicolon) => {
                "this word is a keyword, and can only start a declaration or name a field"
            }
            (Some(Kind::Capitalised), _) if tried(Rule::name) || tried(Rule::field) || tried(Rule::parameter) => {
                "only types and cases are capitalised"
            }
            (Some(Kind::Name), _) if tried(Rule::capitalised) || tried(Rule::ty) || tried(Rule::case) => {
                "types and cases start with a capital letter"
            }
            _ if tried(Rule::kw_then) => "a choice is written `if a then b else c`",
            _ if tried(Rule::kw_else) && self.before[0].text(text) == "require" => {
                r#"a requirement is written `require level > 0 else "a message"`"#
            }
            _ if tried(Rule::kw_else) => "every `if` has an `else`, since it must give a value either way",
            _ if tried(Rule::semicolon) => "a block is written `{ let a = 1; a + 1 }`",
            _ if tried(Rule::arrow) || tried(Rule::arm) => "a match is written `match x { 1 => a, _ => b }`",
            _ if tried(Rule::comma) => "put a comma between items, and close every bracket",
            _ if tried(Rule::close_paren) || tried(Rule::close_bracket) || tried(Rule::close_brace) => {
                "close the bracket"
            }
            _ if tried(Rule::infix) && tried(Rule::EOI) => "an operator such as `+` or `*` may be missing before this",
            _ if tried(Rule::expr) || tried(Rule::operand) || tried(Rule::lone_expr) => {
                "a value is a number, dice, text, a name, a case or a bracketed formula"
            }
            _ => shape(self.before.first().map_or("", |token| token.text(text))),
        })
    }

    /// What this language writes for a symbol of another, or for a misspelt keyword.
    fn spelling(&self, found: &str) -> Option<&'static str> {
        let tried = |rule: Rule| self.tried.contains(&rule);
        let line_start = self.source.line_range(self.span.line() - 1).start == self.span.range().start;
        match found {
            "&&" | "&" => Some("and"),
            "||" | "|" if tried(Rule::infix) => Some("or"),
            "!" => Some("not "),
            "::" => Some("."),
            "=" | "->" | ":" if tried(Rule::arrow) => Some("=>"),
            "=" if tried(Rule::colon) && !tried(Rule::equals) => Some(":"),
            "=" if tried(Rule::infix) && !tried(Rule::EOI) => Some("=="),
            "**" => Some("^"),
            "elif" | "elseif" => Some("else if"),
            _ if tried(Rule::declaration) || (tried(Rule::EOI) && line_start) => {
                wording::closest(found, DECLARATION_KEYWORDS)
            }
            _ => None,
        }
    }
}

fn phrase(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::declaration => "a declaration",
        Rule::lone_expr | Rule::expr | Rule::operand | Rule::entry | Rule::literal | Rule::number => "a value",
        Rule::name | Rule::parameter => "a name",
        Rule::field | Rule::field_name | Rule::setting => "a field",
        Rule::capitalised => "a capitalised name",
        Rule::ty => "a type",
        Rule::case => "a case",
        Rule::arm | Rule::pattern => "a pattern",
        Rule::bounds | Rule::bound => "a number or a range",
        Rule::text | Rule::path => "text in quotes",
        Rule::arrow => "`=>`",
        Rule::close_angle => "`>`",
        Rule::close_brace => "`}`",
        Rule::close_bracket => "`]`",
        Rule::close_paren => "`)`",
        Rule::colon => "`:`",
        Rule::comma => "`,`",
        Rule::equals => "`=`",
        Rule::open_brace | Rule::fields => "`{`",
        Rule::open_paren | Rule::parameters => "`(`",
        Rule::semicolon => "`;`",
        Rule::kw_else => "`else`",
        Rule::kw_from => "`from`",
        Rule::kw_in => "`in`",
        Rule::kw_then => "`then`",
        _ => return None,
    })
}

/// An example of the declaration that starts with `keyword`.
fn shape(keyword: &str) -> &'static str {
    match keyword {
        "sheet" | "extends" => "a header is written `sheet Hero`, `sheet Veteran extends Hero` or `extends Hero`",
        "use" => r#"write `use "other.rules"`"#,
        "enum" => "an enum is written `enum Mood { Calm, Angry(Int) }`",
        "record" => "a record is written `record Point { x: Int, y: Int = 0 }`",
        "table" => r#"a table is written `table Item { cost: Int } from "items.ron"`"#,
        "input" => {
            "an input is written `input level: Int in 1..=20 = 1`, where the domain and the default are optional"
        }
        "let" | "output" => "a rule is written `output total = a + b`",
        "fn" => "a function is written `fn double(x: Int) -> Int = 2 * x`",
        "require" => r#"a requirement is written `require level > 0 else "a message"`"#,
        "override" => {
            r#"write `override total = base + 1`, `override double(x) = base(x) + 1` or `override Item from "items.ron"`"#
        }
        "extend" => r#"write `extend Item from "items.ron"`"#,
        _ => {
            "a declaration starts with `sheet`, `use`, `enum`, `record`, `table`, `input`, `let`, `output`, `fn` or `require`; a comment with `//`"
        }
    }
}
