//! Lines that stand between declarations and are none: a title, another language's comment, a formula without its keyword.
//!
//! They arrive as the tail of the declaration before them, which is not to blame.

use super::split::opens_unreserved;
use super::token::{DECLARATION_KEYWORDS, Kind, Token};
use crate::language::diagnostic::{Code, Diagnostic, pasted, wording};
use crate::language::source::Source;

/// Where the stray lines would start, if they are why `tokens` failed with `error`.
pub(super) fn start(source: &Source, tokens: &[Token], error: &Diagnostic) -> Option<usize> {
    if !is_keyword(tokens[0].text(source.text())) && !opens_unreserved(source.text(), &tokens[0], tokens.get(1)) {
        return Some(0).filter(|_| error.kind() != Code::Limit);
    }
    let at = error.labels().first()?.span.range().start;
    let index = tokens.partition_point(|token| token.range.start < at);
    let found = tokens.get(index).filter(|_| index > 0)?;
    (is_comment(source, found) || is_outdented(source, tokens, index)).then_some(index)
}

/// Cuts stray lines into one piece for each mistake. Prose, or a run of comments, is one.
pub(super) fn pieces<'a>(source: &Source, tokens: &'a [Token]) -> Vec<&'a [Token]> {
    let word = |index: usize| tokens.get(index).map_or("", |token| token.text(source.text()));
    let starts_piece = |&index: &usize| {
        let declares = || {
            foreign_keyword(word(index)).is_some()
                || (1..=2).any(|ahead| matches!(word(index + ahead), "=" | ":"))
                || (is_comment(source, &tokens[index]) && !is_comment(source, &tokens[index - 1]))
        };
        declares() && is_outdented(source, tokens, index)
    };
    let cuts: Vec<usize> =
        [0].into_iter().chain((1..tokens.len()).filter(starts_piece)).chain([tokens.len()]).collect();
    cuts.windows(2).map(|cut| &tokens[cut[0]..cut[1]]).collect()
}

pub(super) fn explain(source: &Source, tokens: &[Token]) -> Diagnostic {
    let zero_byte = tokens.iter().find(|token| token.text(source.text()) == "\0");
    let span = source.span(zero_byte.unwrap_or(&tokens[0]).range.clone());
    if let Some(error) = pasted::character(&span).or_else(|| foreign_comment(source, &tokens[0])) {
        return error;
    }
    let first = wording::brief(span.text(), 40);
    let second = tokens.get(1).map_or("", |token| token.text(source.text()));
    let error = Diagnostic::new(Code::Syntax, format!("expected a declaration, found `{first}`"));
    let error = error.label(&span, "not a keyword");
    let names_something = second.starts_with(|c: char| c.is_alphabetic() || c == '"' || c == '_');
    let ours = foreign_keyword(&first)
        .or_else(|| wording::closest(&first, DECLARATION_KEYWORDS.into_iter().chain(["extends"])));
    match (ours.filter(|ours| names_something || ours.is_empty()), second) {
        (Some(""), _) => error.help("delete it: every name is public, unless it starts with `_`").fix(&span, ""),
        (Some(ours), _) => error.help(format!("did you mean `{ours}`? {}", shape(ours))).fix(&span, ours),
        (_, "=") if is_keyword(&first) => error.help(format!("`{first}` needs a name: {}", shape(&first))),
        (_, "=") if super::parse_header(source).is_some_and(|header| header.extends.is_some()) => error.help(format!(
            "write `override {first} = ...` to replace an inherited value, or `output {first} = ...` to add one"
        )),
        (_, "=") => error
            .help(format!("write `output {first} = ...` for a result, or `let {first} = ...` for a step towards one"))
            .fix(&span, format!("output {first}")),
        (_, "+" | "-" | "*") if tokens.get(2).is_some_and(|third| third.text(source.text()) == "=") => {
            error.help("a value never changes: write all of it in one formula, or name the new value with `let`")
        }
        (_, ":") if tokens[0].kind == Kind::Name => error.help(format!("for a primitive, write `input {first}: ...`")),
        _ => error.help(shape("")),
    }
}

/// The error for `# ...` or `/* ... */`.
pub(super) fn foreign_comment(source: &Source, token: &Token) -> Option<Diagnostic> {
    let mark = ["#", "/*"].into_iter().find(|mark| token.text(source.text()).starts_with(mark))?;
    let span = source.span(token.range.start..token.range.start + mark.len());
    let error = Diagnostic::new(Code::Syntax, format!("`{mark}` does not start a comment")).label(&span, "unexpected");
    let error = error.help("start each line of a comment with `//`");
    Some(if mark == "#" { error.fix(&span, "//") } else { error })
}

fn is_comment(source: &Source, token: &Token) -> bool {
    let text = token.text(source.text());
    text.starts_with('#') || text.starts_with("/*")
}

fn is_keyword(word: &str) -> bool {
    word == "extends" || DECLARATION_KEYWORDS.contains(&word)
}

/// Whether a token starts its line, no further in than the first token is.
fn is_outdented(source: &Source, tokens: &[Token], index: usize) -> bool {
    let line_start = |token: &Token| source.line_range(source.line_of(token.range.start)).start;
    let indent = |token: &Token| token.range.start - line_start(token);
    line_start(&tokens[index]) >= tokens[index - 1].range.end && indent(&tokens[index]) <= indent(&tokens[0])
}

/// Our keyword for another language's, which is empty where we need none.
fn foreign_keyword(word: &str) -> Option<&'static str> {
    Some(match word {
        "def" | "function" | "func" | "fun" => "fn",
        "const" | "var" | "val" | "local" | "static" => "let",
        "struct" | "class" | "interface" | "type" => "record",
        "import" | "include" => "use",
        "assert" => "require",
        "pub" | "export" | "public" => "",
        _ => return None,
    })
}

/// An example of the declaration that starts with `keyword`.
pub(super) fn shape(keyword: &str) -> &'static str {
    match keyword {
        "sheet" | "extends" => "a header is written `sheet Hero`, `sheet Veteran extends Hero` or `extends Hero`",
        "use" => r#"another file is added with `use "other.rules"`"#,
        "enum" => "an enum is written `enum Mood { Calm, Angry(Int) }`",
        "record" => "a record is written `record Point { x: Int, y: Int = 0 }`",
        "table" => r#"a table is written `table Item { cost: Int } from "items.ron"`"#,
        "input" => {
            "an input is written `input level: Int`, or with a domain and a default, `input level: Int in 1..=20 = 1`"
        }
        "let" => "a value is written `let total = a + b`",
        "output" => "an output is written `output total = a + b`",
        "fn" => "a function is written `fn double(x: Int) -> Int = 2 * x`",
        "require" => r#"a requirement is written `require level > 0 else "a message"`"#,
        "warn" => r#"a warning is written `warn level < 21 else "a message"`"#,
        "test" => r#"a test is written `test "doubling" = double(21) == 42`"#,
        "hint" => r#"a hint is written `hint guess, other_guess = "what to write instead"`"#,
        "override" => {
            r#"write `override total = base + 1`, `override double(x) = base(x) + 1` or `override Item from "items.ron"`"#
        }
        "extend" => r#"rows are added with `extend Item from "items.ron"`"#,
        _ => {
            "start a note with `//`, and a declaration with `input`, `let`, `output`, `fn`, `enum`, `record`, `table`, `require` or `use`"
        }
    }
}
