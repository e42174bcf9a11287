//! The kinds of text that a template can write, and how a value stays mere text in each.
//!
//! Invariant: whatever it holds, an escaped value is one line with no control character, and opens or closes no markup.

use std::borrow::Cow;
use std::fmt::Write;

use minijinja::{AutoEscape, Error, ErrorKind, Value, value::ValueKind};

use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::source::Source;
use crate::tools::style;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Text,
    Markdown,
    Html,
    /// A whole value, quotes included. YAML reads it too.
    Json,
    /// The inside of a JSON string that its reader shows as HTML with `{@tags}`.
    TaggedJson,
    /// One cell.
    Csv,
}

/// Each kind's name, and the file extensions that choose it.
const KINDS: [(Kind, &str, &[&str]); 6] = [
    (Kind::Text, "text", &["txt"]),
    (Kind::Markdown, "markdown", &["md", "markdown"]),
    (Kind::Html, "html", &["html", "htm", "xhtml", "xml", "svg"]),
    (Kind::Json, "json", &["json", "jsonl", "yaml", "yml"]),
    (Kind::TaggedJson, "tagged-json", &[]),
    (Kind::Csv, "csv", &["csv", "tsv"]),
];

impl Kind {
    /// The kind that an opening `{# escape: html #}` names, so that a copy keeps it; else that of the file's extension.
    pub(super) fn of(source: &Source) -> Result<Self> {
        let Some(name) = declared_name(source.text()) else {
            let file = source.name().to_lowercase();
            let mut extensions = file.rsplit(['/', '\\']).take(1).flat_map(|name| name.rsplit('.').take(2));
            let known = extensions.find_map(|extension| KINDS.iter().find(|(.., all)| all.contains(&extension)));
            return Ok(known.map_or(Self::Text, |(kind, ..)| *kind));
        };
        let lower = name.to_lowercase();
        let known = KINDS.iter().find(|(_, own, extensions)| *own == lower || extensions.contains(&&*lower));
        known.map(|(kind, ..)| *kind).ok_or_else(|| {
            let start = name.as_ptr().addr() - source.text().as_ptr().addr();
            let span = source.span(start..start + name.len());
            let error = Diagnostic::new(Code::Template, format!("there is no way of escaping called `{name}`"));
            error.label(&span, "unknown").suggest(&span, KINDS.map(|(_, name, _)| name)).into()
        })
    }

    pub(super) fn mode(self) -> AutoEscape {
        AutoEscape::Custom(KINDS[self as usize].1.into())
    }

    /// `None` inside `{% autoescape false %}`.
    pub(super) fn in_mode(mode: &AutoEscape) -> Option<Self> {
        match mode {
            AutoEscape::Custom(name) => KINDS.iter().find(|(_, own, _)| own == name).map(|(kind, ..)| *kind),
            AutoEscape::Html => Some(Self::Html),
            AutoEscape::Json => Some(Self::Json),
            _ => None,
        }
    }

    pub(super) fn escape(self, value: &Value) -> Result<String, Error> {
        let text = as_text(value);
        Ok(match self {
            Self::Json => json(value)?,
            Self::Csv if value.is_none() => String::new(),
            _ if value.kind() == ValueKind::Number => text.into_owned(),
            Self::Text => one_line(&text).into_owned(),
            Self::Markdown => with_entities(&one_line(&text), is_markdown),
            Self::Html => with_entities(&one_line(&text), |_, character, _| "&<>\"'`\\".contains(character)),
            Self::TaggedJson => with_entities(&one_line(&text), is_tagged).replace('\\', "\\\\").replace('"', "\\\""),
            Self::Csv if is_signed_number(&text) => text.into_owned(),
            Self::Csv => csv_text(&one_line(&text)),
        })
    }
}

/// Truths and `none` are spelt as in the rules, and not as in Python.
pub(super) fn as_text(value: &Value) -> Cow<'_, str> {
    match value.kind() {
        ValueKind::Bool => value.is_true().to_string().into(),
        ValueKind::None => "none".into(),
        _ => value.as_str().map_or_else(|| value.to_string().into(), Cow::Borrowed),
    }
}

fn declared_name(template: &str) -> Option<&str> {
    let (comment, _) = template.trim_start().strip_prefix("{#")?.split_once("#}")?;
    let (key, rest) = comment.trim_matches('-').split_once(':')?;
    key.trim().eq_ignore_ascii_case("escape").then(|| rest.split_whitespace().next().unwrap_or(rest))
}

fn is_hazard(character: char) -> bool {
    wording::is_control(character) || style::is_mark(character)
}

/// Line ends and tabs become spaces, and other controls are spelt out.
fn one_line(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hazard) {
        return text.into();
    }
    let spell = |character: char| match character {
        '\n' | '\t' => " ".to_owned(),
        _ if is_hazard(character) => character.escape_default().to_string(),
        _ => character.to_string(),
    };
    text.replace("\r\n", "\n").chars().map(spell).collect()
}

/// Entities, not backslashes: dialects of Markdown look for their own marks before they read a backslash.
fn with_entities(text: &str, is_markup: impl Fn(&str, char, &str) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        match character {
            _ if character.is_alphanumeric()
                || !is_markup(&text[..at], character, &text[at + character.len_utf8()..]) =>
            {
                escaped.push(character)
            }
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            _ => _ = write!(escaped, "&#{};", character as u32),
        }
    }
    escaped
}

/// Whether a character may mean something to CommonMark, GitHub, Obsidian or Homebrewery. A value may open a line.
fn is_markdown(before: &str, character: char, after: &str) -> bool {
    // Past this, the value has either begun or had its first space escaped.
    const OPENING: usize = 12;
    let opens = |is_allowed: fn(char) -> bool| before.len() <= OPENING && before.trim_start().chars().all(is_allowed);
    let ends_word = after.is_empty() || after.starts_with(' ');
    match character {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '{' | '}' | '|' | '~' | '^' | '$' | '#' | '@' => true,
        '&' => !after.starts_with(' '),
        ':' => !ends_word || !before.ends_with(|last: char| last.is_alphanumeric() || last == ')'),
        '=' | '%' => opens(|_| false) || before.ends_with(character) || after.starts_with(character),
        '-' | '+' => opens(|_| false) && !after.starts_with(char::is_alphanumeric),
        '.' | ')' if ends_word && !before.trim_end_matches(' ').is_empty() => opens(|digit| digit.is_ascii_digit()),
        '.' => before.get(before.len().saturating_sub(3)..).is_some_and(|end| end.eq_ignore_ascii_case("www")),
        ' ' => before.is_empty() && after.starts_with("   "),
        _ => false,
    }
}

/// Apostrophes and a lone `&` are left, because such readers also search and link by name.
fn is_tagged(_: &str, character: char, after: &str) -> bool {
    "<>{}|".contains(character) || (character == '&' && !after.starts_with(' '))
}

/// A spreadsheet runs a cell that opens like a formula, unless an apostrophe comes first. Some cut at `;` or a tab.
pub(crate) fn csv_text(text: &str) -> String {
    let text = String::from_iter(style::finish(text, false));
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_formula { format!("'{text}") } else { text };
    if text.contains([',', ';', '"', '\n', '\t']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// `+3`, `-0.5` or `-1/2`. A fraction, and what `signed` gives, come here as text.
fn is_signed_number(text: &str) -> bool {
    let is_plain = |part: &str| part.starts_with(|first: char| first.is_ascii_digit()) && part.parse::<f64>().is_ok();
    text.strip_prefix(['+', '-']).is_some_and(|number| number.splitn(2, '/').all(is_plain))
}

pub(super) fn json(value: &impl serde::Serialize) -> Result<String, Error> {
    let text = serde_json::to_string(value);
    text.map(controls_as_json).map_err(|error| Error::new(ErrorKind::BadSerialization, error.to_string()))
}

/// JSON may hold C1 and bidirectional controls as they are, and a terminal would obey them.
pub(super) fn controls_as_json(text: String) -> String {
    let needs_escape = |character: char| character > '~' && is_hazard(character);
    if !text.contains(needs_escape) {
        return text;
    }
    let spell = |character: char| match character {
        _ if !needs_escape(character) => character.to_string(),
        _ => character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
    };
    text.chars().map(spell).collect()
}
