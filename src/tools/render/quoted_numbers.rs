//! Lets a template compare a number with the text that it prints as: `cr == "1/8"`, and `cr in ["1/8", "1/4"]`.
//!
//! minijinja's `==` cannot be changed, and to it a number is never text. So before a template is compiled, each such text
//! is given its number as an alternative: `cr == "1/8"` becomes `cr in ["1/8", 1/8]`.

use std::ops::Range;

use minijinja::value::ValueKind;
use minijinja::{Environment, Value};

/// A stretch of the template as written, and what is compiled in its place.
struct Edit(Range<usize>, String);

pub(super) struct Rewritten {
    pub(super) text: String,
    edits: Vec<Edit>,
}

impl Rewritten {
    pub(super) fn new(written: &str) -> Self {
        let edits = edits(written);
        let (mut text, mut done) = (String::new(), 0);
        for Edit(range, replacement) in &edits {
            text += &written[done..range.start];
            text += replacement;
            done = range.end;
        }
        Self { text: text + &written[done..], edits }
    }

    /// Where a byte of the rewritten text lies in the template as written.
    pub(super) fn written_offset(&self, mut offset: usize) -> usize {
        for Edit(range, replacement) in &self.edits {
            if offset <= range.start {
                break;
            }
            offset = offset.saturating_sub(replacement.len() - range.len()).max(range.start);
        }
        offset
    }
}

/// The same for the tests that `select` and `selectattr` name.
pub(super) fn add(environment: &mut Environment<'_>) {
    let are_equal = |a: &Value, b: &Value| a == b || spells(a, b) || spells(b, a);
    for name in ["eq", "equalto", "=="] {
        environment.add_test(name, are_equal);
    }
    for name in ["ne", "!="] {
        environment.add_test(name, move |a: &Value, b: &Value| !are_equal(a, b));
    }
}

fn spells(text: &Value, number: &Value) -> bool {
    number.kind() == ValueKind::Number && text.as_str().and_then(number_in).is_some_and(|spelt| *number == spelt.into())
}

/// The value of `2`, `-1` or `1/8`, written as a number prints.
fn number_in(text: &str) -> Option<f64> {
    let whole = |part: &str| part.parse::<i32>().ok().filter(|number| number.to_string() == part).map(f64::from);
    match text.split_once('/') {
        Some((numerator, denominator)) => Some(whole(numerator)? / whole(denominator).filter(|&below| below > 0.0)?),
        None => whole(text),
    }
}

fn edits(text: &str) -> Vec<Edit> {
    let (mut edits, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find('{').map(|length| at + length) {
        let skip_past =
            |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |length| from + length + end.len());
        at = match text[start + 1..].chars().next() {
            Some('#') => skip_past(start + 2, "#}"),
            Some('{' | '%') => {
                let tokens = tag_tokens(text, start + 2);
                let end = tokens.last().map_or(text.len(), |last| last.end);
                edits.extend(tag_edits(text, &tokens));
                let is_raw =
                    tokens.iter().take(2).any(|token| &text[token.clone()] == "raw") && text[start..].starts_with("{%");
                if is_raw { skip_past(end, "endraw") } else { end }
            }
            _ => start + 1,
        };
    }
    edits
}

/// The strings, words and symbols of a tag, up to and with its end.
fn tag_tokens(text: &str, mut at: usize) -> Vec<Range<usize>> {
    let (mut tokens, mut braces) = (Vec::new(), 0);
    loop {
        at = text.len() - text[at..].trim_start().len();
        let rest = &text[at..];
        let Some(first) = rest.chars().next() else { return tokens };
        let is_end = rest.starts_with("%}") || (braces == 0 && rest.starts_with("}}"));
        let length = match first {
            '"' | '\'' => string_length(rest, first),
            _ if is_end || rest.starts_with("==") || rest.starts_with("!=") => 2,
            _ if is_word_character(first) => rest.find(|other| !is_word_character(other)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        tokens.push(at..at + length);
        if is_end {
            return tokens;
        }
        braces += i32::from(first == '{') - i32::from(first == '}');
        at += length;
    }
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn string_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let closes = |character: char| {
        let closes = character == quote && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        closes
    };
    text[1..].find(closes).map_or(text.len(), |length| length + 2)
}

fn tag_edits(text: &str, tokens: &[Range<usize>]) -> Vec<Edit> {
    let word = |index: usize| tokens.get(index).map_or("", |token| &text[token.clone()]);
    let number = |index: usize| {
        let inside = word(index).strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
        number_in(inside).map(|_| inside)
    };
    let ends_operand = |index: usize| {
        let end = index + usize::from(matches!(word(index), "-" | "+"));
        matches!(word(index), ")" | "]" | "}" | "," | ":" | "and" | "or" | "if" | "else")
            || matches!(word(end), "%}" | "}}")
    };
    // The first `in` of a loop asks nothing.
    let mut is_loop = word(0) == "for" || (matches!(word(0), "-" | "+") && word(1) == "for");
    let mut edits = Vec::new();
    for index in 0..tokens.len() {
        match word(index) {
            "==" | "!="
                if let Some(number) = number(index + 1)
                    && ends_operand(index + 2) =>
            {
                // What lies between stays, so that no line is lost.
                let (operator, literal) = (&tokens[index], &tokens[index + 1]);
                edits.push(Edit(operator.clone(), if word(index) == "==" { " in [" } else { " not in [" }.to_owned()));
                edits.push(Edit(literal.end..literal.end, format!(", {number}]")));
            }
            "in" if is_loop => is_loop = false,
            "in" if word(index + 1) == "[" => {
                let items: Vec<usize> = (index + 2..)
                    .step_by(2)
                    .take_while(|&item| word(item).starts_with(['"', '\'']) && matches!(word(item + 1), "," | "]"))
                    .collect();
                let is_whole_list = items.last().is_some_and(|&last| word(last + 1) == "]" && ends_operand(last + 2));
                for item in items.into_iter().filter(|_| is_whole_list) {
                    edits.extend(
                        number(item).map(|number| Edit(tokens[item].end..tokens[item].end, format!(", {number}"))),
                    );
                }
            }
            _ => {}
        }
    }
    edits
}
