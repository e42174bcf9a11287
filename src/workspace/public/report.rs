//! What a tool found, in a form that can be kept for good: its text and its JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::tools::style;

/// What a [`Workspace`](crate::Workspace) found. It prints as the command's text, and serialises as the command's JSON. Where
/// a command prints an object a line, it serialises as a list of them.
///
/// The JSON's keys are stable. The text is for people, and may change.
#[derive(Clone, Debug)]
pub struct Report {
    text: String,
    json: serde_json::Value,
    warnings: Vec<Diagnostic>,
}

impl Report {
    pub(super) fn new(styled: &str, data: &impl Serialize) -> Result<Self> {
        Ok(Self { text: style::finish(styled, false).collect(), json: to_json(data)?, warnings: Vec::new() })
    }

    pub(super) fn warning_of(self, warnings: Vec<Diagnostic>) -> Self {
        Self { warnings, ..self }
    }

    /// For one file's values or form, what is allowed in it but may not be meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

pub(super) fn to_json(data: &impl Serialize) -> Result<serde_json::Value> {
    serde_json::to_value(data)
        .map_err(|error| Diagnostic::new(Code::Internal, format!("this has no JSON form: {error}")).into())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}
