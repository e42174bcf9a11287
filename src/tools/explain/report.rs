//! The explanation of one value, as it is handed to a front.

use serde::{Serialize, Serializer};

use super::{Explanation, Step, Term};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::sheet::Instance;
use crate::language::source::Span;

pub(crate) struct Explained {
    explanation: Explanation,
    root: usize,
}

#[derive(Serialize)]
struct Json<'a> {
    name: &'a str,
    value: &'a Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<&'a [Term]>,
    /// The plain sum as one line, if it has labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<String>,
    steps: &'a [Step],
}

impl Explained {
    pub(crate) fn new(instance: &Instance, name: &Span, depth: usize) -> Result<Self> {
        let explanation = Explanation::new(instance, std::slice::from_ref(name), depth)?;
        let [Some(root)] = explanation.roots[..] else {
            let whole = name.text().split(['.', '[']).next().unwrap_or_default();
            let error = Diagnostic::new(Code::MissingKey, format!("this data has nothing at `{}`", name.text()));
            let help = format!("explain `{whole}` to see what it holds; a list's items are counted from 0");
            return Err(error.label(name, "not there").help(help).into());
        };
        Ok(Self { explanation, root })
    }

    /// Without a depth, as much as fits a screen.
    pub(crate) fn text(&self, depth: Option<usize>) -> String {
        self.explanation.tree(self.root, depth)
    }
}

impl Serialize for Explained {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Step { name, value, .. } = &self.explanation.steps[self.root];
        let terms = self.explanation.sum(self.root).map(|sum| &sum.terms[..]);
        let sum = self.explanation.sum(self.root).filter(|sum| sum.is_labelled).map(ToString::to_string);
        Json { name, value, terms, sum, steps: &self.explanation.steps }.serialize(serializer)
    }
}
