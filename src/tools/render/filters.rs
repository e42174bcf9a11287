//! The filters that templates have beyond minijinja's own.

use minijinja::value::{Rest, Serde, StringInput};
use minijinja::{Environment, Error, ErrorKind, State, Value};

use super::escape::{self, Kind};
use super::numbers;
use crate::language::diagnostic::wording;
use crate::language::limits::grouped;
use crate::tools::style::{self, Style};

/// No padding or indent is wider.
const WIDEST: usize = 1000;

pub(super) fn add(environment: &mut Environment<'_>) {
    let with_sign = |number: StringInput<'_>| number.preserve_safety(signed(number.as_str()));
    add_of_text(environment, "signed", Value::from_function(with_sign));
    add_of_text(environment, "string", Value::from_function(minijinja::filters::string));
    environment.add_filter("words", |name: StringInput<'_>| name.preserve_safety(wording::words(name.as_str())));
    environment.add_filter("thousands", |number: i64| grouped(number));
    add_of_text(environment, "pad", Value::from_function(pad));
    add_of_text(environment, "wrap", Value::from_function(wrap));
    add_of_text(environment, "quoted", Value::from_function(quoted));
    environment.add_filter("from_json", from_json);
    for (name, style) in EMPHASES {
        let filter = move |state: &mut State, text: StringInput<'_>| emphasise(state, text, style);
        add_of_text(environment, name, Value::from_function(filter));
    }
    environment.add_function("fail", |why: String| Err::<Value, _>(Error::new(ErrorKind::InvalidOperation, why)));
}

/// Adds a filter that reads a fraction as it is printed.
fn add_of_text(environment: &mut Environment<'_>, name: &'static str, filter: Value) {
    environment.add_filter(name, move |state: &mut State, Rest(mut arguments): Rest<Value>| {
        if let Some(fraction) = arguments.first().and_then(|value| numbers::as_fraction(state, value)) {
            arguments[0] = fraction;
        }
        filter.call(state, &arguments)
    });
}

const EMPHASES: [(&str, Style); 4] =
    [("bold", Style::Bold), ("italic", Style::Italic), ("dim", Style::Dim), ("accent", Style::Accent)];

/// Emphasis in the template's own markup, where it has one for this style.
fn emphasise(state: &mut State, text: StringInput<'_>, style: Style) -> Result<Value, Error> {
    let (open, close) = match (Kind::in_mode(state.auto_escape()), style) {
        (Some(Kind::Text), _) => return Ok(Value::from_safe_string(style.apply(&text.format(state)?))),
        (Some(Kind::Markdown), Style::Bold) => ("**", "**"),
        (Some(Kind::Markdown), Style::Italic) => ("*", "*"),
        (Some(Kind::Html), Style::Bold) => ("<b>", "</b>"),
        (Some(Kind::Html), Style::Italic) => ("<i>", "</i>"),
        (Some(Kind::TaggedJson), Style::Bold) => ("{@b ", "}"),
        (Some(Kind::TaggedJson), Style::Italic) => ("{@i ", "}"),
        _ => return Ok(text.preserve_safety(text.as_str().to_owned())),
    };
    Ok(Value::from_safe_string(format!("{open}{}{close}", text.format(state)?)))
}

/// Escaped text as a JSON or YAML string, for markup that is kept inside such data.
fn quoted(state: &mut State, text: StringInput<'_>) -> Result<Value, Error> {
    let is_json = Kind::in_mode(state.auto_escape()) == Some(Kind::Json);
    let text = if is_json { text.as_str().into() } else { text.format(state)? };
    escape::json(&text).map(Value::from_safe_string)
}

/// A macro can only print, so one that has a list or a map to give prints it as JSON.
fn from_json(text: &str) -> Result<Value, Error> {
    match serde_json::from_str::<serde_json::Value>(text) {
        Ok(value) => Ok(Serde(value).into()),
        Err(error) => Err(Error::new(ErrorKind::InvalidOperation, format!("`from_json` was given no JSON: {error}"))),
    }
}

/// `+3`, `-1`, `+1/2`.
pub(super) fn signed(number: &str) -> String {
    if number.starts_with('-') { number.to_owned() } else { format!("+{number}") }
}

/// Pads on the right, or for a negative width, on the left.
fn pad(text: StringInput<'_>, width: i64) -> Value {
    let columns = (width.unsigned_abs() as usize).min(WIDEST);
    let pad = if width < 0 { style::pad_left } else { style::pad };
    text.preserve_safety(pad(text.as_str(), columns))
}

fn wrap(state: &mut State, text: StringInput<'_>, width: usize, indent: Option<usize>) -> Result<Value, Error> {
    let escaped = text.as_str().lines().map(|line| state.format(text.preserve_safety(line.to_owned())));
    let lines: Vec<String> = escaped.collect::<Result<_, _>>()?;
    Ok(Value::from_safe_string(style::wrap(&lines, width, indent.unwrap_or(0).min(WIDEST))))
}
