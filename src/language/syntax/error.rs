//! Words a parse failure for a rules author. pest says only where it stopped and which rules it tried.

use pest::error::{ErrorVariant, InputLocation};

use super::ast::Header;
use super::token::{self, Token};
use super::{Rule, nesting, stray};
use crate::language::diagnostic::{Code, Diagnostic, pasted, wording};
use crate::language::source::{Source, Span};

/// The place where parsing stopped.
pub(super) struct Stop<'a> {
    pub(super) source: &'a Source,
    tokens: &'a [Token],
    pub(super) before: &'a [Token],
    pub(super) found: Option<&'a Token>,
    /// Of the token found, or else of the last.
    pub(super) span: Span,
    open: Option<usize>,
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
        let error = Diagnostic::new(Code::Syntax, "text cannot hold this escape")
            .label(&source.span(at..at + 2), "unknown escape");
        return error.help(r#"the escapes are `\"`, `\\`, `\{`, `\}`, `\n` and `\t`"#);
    }
    let stop =
        Stop { source, tokens, before, found: rest.first(), span, open: open_bracket(before, source.text()), tried };
    stop.found
        .and_then(|found| pasted::character(&stop.span).or_else(|| stray::foreign_comment(source, found)))
        .unwrap_or_else(|| stop.advise(stop.unexpected()))
}

pub(super) fn second_header(first: &Header, second: &Header) -> Diagnostic {
    Diagnostic::new(Code::SecondHeader, "a file has one header at most")
        .label(&second.span, "a second header")
        .label(&first.span, "the first")
        .help("give each sheet or house rule a file of its own")
}

impl Stop<'_> {
    pub(super) fn tried(&self, rule: Rule) -> bool {
        self.tried.contains(&rule)
    }

    /// The token at a distance from the one found, or nothing.
    pub(super) fn word(&self, distance: isize) -> &str {
        let token = self.before.len().checked_add_signed(distance).and_then(|index| self.tokens.get(index));
        token.map_or("", |token| token.text(self.source.text()))
    }

    /// The bracket that is open, or nothing.
    pub(super) fn innermost(&self) -> &str {
        self.open.map_or("", |index| self.tokens[index].text(self.source.text()))
    }

    pub(super) fn open_bracket(&self) -> Option<&Token> {
        self.open.map(|index| &self.tokens[index])
    }

    /// Whether the open bracket stands within quotes.
    pub(super) fn bracket_follows_text(&self) -> bool {
        let before = self.open.and_then(|index| index.checked_sub(1)).map(|index| &self.tokens[index]);
        before.is_some_and(|token| {
            token.kind == token::Kind::Text
                && (token.range.len() == 1 || !token.text(self.source.text()).ends_with('"'))
        })
    }

    pub(super) fn before_bracket(&self) -> &str {
        self.open.and_then(|index| index.checked_sub(1)).map_or("", |index| self.tokens[index].text(self.source.text()))
    }

    pub(super) fn wants_closer(&self) -> bool {
        [Rule::close_paren, Rule::close_bracket, Rule::close_brace].into_iter().any(|rule| self.tried(rule))
    }

    fn unexpected(&self) -> Diagnostic {
        let open = self.open.filter(|_| self.wants_closer()).map(|index| &self.tokens[index]);
        let open = open.map(|token| self.source.span(token.range.clone()));
        let (expected, shown) = (self.expected(), wording::brief(self.span.text(), 40));
        let syntax = |message: String| Diagnostic::new(Code::Syntax, message);
        match (self.found, open) {
            (None, Some(open)) => syntax(format!("this `{}` is never closed", open.text()))
                .label(&open, "opened here")
                .label(&self.span, "the formula ends here"),
            (None, None) if self.tokens.is_empty() => syntax("there is no formula here".to_owned()),
            (None, None) => {
                syntax(format!("expected {expected} after `{shown}`")).label(&self.span, "nothing follows this")
            }
            (Some(_), open) => {
                let found = if shown == "`" { "a backtick".to_owned() } else { format!("`{shown}`") };
                let error = syntax(format!("expected {expected}, found {found}")).label(&self.span, "unexpected");
                open.filter(|_| matches!(&*shown, ")" | "]" | "}"))
                    .iter()
                    .fold(error, |error, open| error.label(open, "opened here"))
            }
        }
    }

    fn expected(&self) -> String {
        if self.wants_type() {
            return "a type".to_owned();
        }
        let mut wanted: Vec<&str> = Vec::new();
        for phrase in self.tried.iter().filter_map(|&rule| phrase(rule)) {
            if !wanted.contains(&phrase) {
                wanted.push(phrase);
            }
        }
        // Most rules have no `from`, and most types no default.
        wanted.retain(|&phrase| match phrase {
            "`from`" => !self.tried(Rule::equals),
            "`=`" => !self.tried(Rule::optional) || !(self.tried(Rule::EOI) || self.tried(Rule::comma)),
            _ => true,
        });
        match wanted.split_last() {
            None if self.before_bracket() == "fold" => "`for`".to_owned(),
            None if self.tried(Rule::infix) => "an operator".to_owned(),
            None => "the end of the declaration".to_owned(),
            Some((only, [])) => (*only).to_owned(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
        }
    }
}

/// The position of the innermost bracket that `tokens` leave open.
fn open_bracket(tokens: &[Token], text: &str) -> Option<usize> {
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.text(text) {
            "(" | "[" | "{" => open.push(index),
            ")" | "]" | "}" => drop(open.pop()),
            _ => {}
        }
    }
    open.pop()
}

fn phrase(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::declaration => "a declaration",
        Rule::lone_expr | Rule::expr | Rule::operand | Rule::entry | Rule::literal | Rule::number => "a value",
        Rule::name | Rule::parameter => "a name",
        Rule::field | Rule::field_name | Rule::guess | Rule::setting => "a field",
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
