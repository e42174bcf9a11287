//! Results as text: JSON, RON, a plain list, or a template's own layout; and the rules themselves as a drawing.

mod derivation;
#[cfg(feature = "cli")]
mod drawing;
mod escape;
mod filters;
mod find;
mod members;
mod numbers;
mod placeholder;
mod prose;
mod quoted_numbers;
mod sheet_view;
mod subject;
mod template;

#[cfg(feature = "cli")]
pub(crate) use drawing::Drawing;
#[cfg(feature = "cli")]
pub(crate) use escape::csv_text;
pub(crate) use find::{named_template, text_template};
pub(crate) use subject::{Subject, validate};
pub(crate) use template::Template;

use std::fmt::Write;

use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::sheet::Results;
use crate::language::value::{self, Contents};
use crate::tools::style::{self, Style};

/// A longer name pushes its own value along, and no other.
const NAME_COLUMNS: usize = 32;

/// One line of JSON.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn json(value: &impl serde::Serialize) -> Result<String> {
    let line = serde_json::to_string(value)
        .map_err(|error| Diagnostic::new(Code::Internal, format!("this has no JSON form: {error}")))?;
    Ok(escape::controls_as_json(line) + "\n")
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn ron(results: &Results<'_>) -> String {
    results.with_named(|named| value::write_ron_fields(results.sheet().name(), named.into_iter()))
}

/// A value to a line, after its name. A list of records takes a line for each.
pub(crate) fn plain_list(results: &Results<'_>) -> String {
    results.with_named(|named| {
        let width = named.iter().map(|(name, _)| style::width(name)).max().unwrap_or(0).min(NAME_COLUMNS);
        let mut list = String::new();
        for (name, value) in named {
            let lines = match value.contents() {
                Some(Contents::Items(items))
                    if items.first().is_some_and(|item| matches!(item.contents(), Some(Contents::Fields(_)))) =>
                {
                    items
                }
                _ => vec![value],
            };
            let mut margin = Style::Bold.apply(&style::pad(name, width));
            for line in lines {
                _ = writeln!(list, "{margin}  {}", wording::harmless_display(line));
                margin = " ".repeat(width);
            }
        }
        list
    })
}
