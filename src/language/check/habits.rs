//! Advice for the names that Python, JavaScript, Rust and spreadsheets give to things that this language writes another way.

use super::library;

/// What to write in place of the function, method or property `name`.
pub(super) fn advice(name: &str) -> Option<String> {
    let plain = name.to_lowercase();
    let ours = match plain.as_str() {
        "len" | "length" | "size" | "counta" => "count",
        "int" | "trunc" | "rounddown" | "parseint" => "floor",
        "roundup" | "ceiling" => "ceil",
        "mround" => "round",
        "average" | "mean" => "avg",
        "log" => "ln",
        "probability" | "prob" => "chance",
        "sorted" => "sort",
        "reversed" | "rev" => "reverse",
        "tolowercase" | "to_lowercase" | "lowercase" => "lower",
        other => other,
    };
    if ours != "contains"
        && let Some(function) = library::find(ours)
    {
        return Some(format!("write `{}`: {}", function.usage, function.summary));
    }
    let help = match plain.as_str() {
        "range" => "count with a range, which includes its end: `1..=n`",
        "str" | "string" | "text" | "format" | "tostring" | "to_string" | "concat" | "concatenate" => {
            "put values in text with braces: `\"level {level}\"`"
        }
        "mod" | "rem" => "the remainder is written `a % b`",
        "pow" | "power" => "a power is written `a ^ b`",
        "if" | "ifs" | "iif" => "a choice is written `if a then b else c`",
        "and" | "or" | "not" => "`and`, `or` and `not` are operators: `a and not b`",
        "vlookup" | "xlookup" | "lookup" => "read a map with `map[key]`, and a table with `row.field`",
        "includes" | "contains" | "has" | "contains_key" => {
            "ask with `in`: `item in list`; or of text, `contains(text, part)`"
        }
        "map" | "filter" | "iter" => "go through a list with `[f(x) for x in list if p(x)]`",
        "append" | "push" => "a value never changes: `list + [item]` is a longer one",
        "unwrap" | "unwrap_or" | "iferror" => "give an optional a fallback with `x ?? 0`",
        "is_some" | "is_none" => "compare with `none`: `x != none`",
        "some" => "write the value alone: it is an optional wherever one is wanted",
        "roll" | "random" | "rand" | "randint" | "randbetween" => {
            "rules never roll: give dice such as `1d20` as a value, and roll them with `rulec roll`"
        }
        "advantage" | "adv" | "disadvantage" => "advantage is `2d20kh1`, and disadvantage `2d20kl1`",
        _ => return None,
    };
    Some(help.to_owned())
}
