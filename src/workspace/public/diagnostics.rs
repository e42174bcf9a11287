//! Diagnostics as data, for a front that marks them in a text or in a form.

use std::collections::HashMap;

use lsp_types::Range;
use serde::Serialize;

use super::builder::lines;
use super::report::Report;
use crate::language::data::{self, Node};
use crate::language::diagnostic::{Diagnostic, Error, Errors, Label, Result};
use crate::language::source::Source;
use crate::tools::form::path_at;
use crate::tools::ide::Positions;
use crate::workspace::editor::has_extension;

#[derive(Serialize)]
struct Described<'a> {
    code: &'a str,
    severity: &'static str,
    message: &'a str,
    help: Option<&'a str>,
    places: Vec<Place<'a>>,
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    range: Range,
    label: &'a str,
    path: Option<Vec<serde_json::Value>>,
}

/// A file that diagnostics point into, gone through once for all of them.
struct Indexed {
    positions: Positions,
    data: Option<Node>,
}

impl Indexed {
    fn new(source: &Source) -> Self {
        let is_data = has_extension(source.name().as_ref(), "ron");
        let data = if is_data { data::parse(source, &mut Errors::default()) } else { None };
        Self { positions: Positions::new(source, false), data }
    }
}

impl Report {
    /// A list with each one's `code`, `severity`, `message`, `help` and `places`. It needs the feature `ide`.
    ///
    /// A place has a `file`, an editor's `range` and a `label`. In a data file it also has the `path` of the value that is
    /// written there, such as `["attacks", 0, "dice"]`.
    pub fn of_diagnostics(diagnostics: &[Diagnostic]) -> Result<Self> {
        let (mut files, mut described) = (HashMap::new(), Vec::new());
        for diagnostic in diagnostics {
            let mut places = Vec::new();
            for Label { span, text } in diagnostic.labels() {
                let source = span.source();
                let file = files.entry(source.text().as_ptr()).or_insert_with(|| Indexed::new(source));
                let path = file.data.as_ref().map(|data| path_at(data, &span.range()));
                places.push(Place {
                    file: source.name(),
                    range: file.positions.range(span.range()),
                    label: text,
                    path,
                });
            }
            let severity = if diagnostic.is_warning() { "warning" } else { "error" };
            let (code, message, help) = (diagnostic.code(), diagnostic.message(), diagnostic.advice());
            described.push(Described { code, severity, message, help, places });
        }
        Self::new(&lines(diagnostics.iter().map(|diagnostic| Error::from(diagnostic.clone()))), &described)
    }
}
