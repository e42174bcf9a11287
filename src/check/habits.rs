//! Advice for the names that Python, JavaScript, Rust and spreadsheets give to things that this language writes another way.

use super::library;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// `error`, with what to write in place of the function, method or property `name`. `Err` if there is nothing to say.
pub(super) fn advise(error: Diagnostic, name: &Span) -> Result<Diagnostic, Diagnostic> {
    let plain = name.text().to_lowercase();
    let ours = match plain.as_str() {
        "len" | "length" | "size" | "counta" => "count",
        "int" | "trunc" | "rounddown" | "parseint" => "floor",
        "roundup" | "ceiling" => "ceil",
        "mround" => "round",
        "average" | "mean" => "avg",
        "log" => "ln",
        other => other,
    };
    if let Some(function) = library::find(ours) {
        return Ok(error.help(format!("write `{}`: {}", function.usage, function.summary)));
    }
    Ok(match plain.as_str() {
        "range" => error.help("count with a range, which includes its end: `1..=n`"),
        "str" | "string" | "text" | "format" | "tostring" | "to_string" | "concat" | "concatenate" => {
            error.help("put values in text with braces: `\"level {level}\"`")
        }
        "mod" | "rem" => error.help("the remainder is written `a % b`"),
        "pow" | "power" => error.help("a power is written `a ^ b`"),
        "if" | "ifs" | "iif" => error.help("a choice is written `if a then b else c`"),
        "and" | "or" | "not" => error.help("`and`, `or` and `not` are operators: `a and not b`"),
        "vlookup" | "xlookup" | "lookup" => error.help("read a map with `map[key]`, and a table with `row.field`"),
        "includes" | "contains" | "has" | "contains_key" => error.help("ask with `in`: `item in list`"),
        "map" | "filter" | "iter" => error.help("go through a list with `[f(x) for x in list if p(x)]`"),
        "append" | "push" => error.help("a value never changes: `list + [item]` is a longer one"),
        "unwrap" | "unwrap_or" | "iferror" => error.help("give an optional a fallback with `x ?? 0`"),
        "is_some" | "is_none" => error.help("compare with `none`: `x != none`"),
        "some" => error.help("write the value alone: it is an optional wherever one is wanted"),
        "roll" | "random" | "rand" | "randint" | "randbetween" => {
            error.help("rules never roll: give dice such as `1d20` as a value, and roll them with `rulec roll`")
        }
        _ => return Err(error),
    })
}
