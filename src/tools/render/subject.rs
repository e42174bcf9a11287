//! What a template is given: each instance's results with its prose filled, under their own names.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use minijinja::Value;
use minijinja::value::{Enumerator, Object, Serde};

use super::members::Members;
use super::numbers::{FRACTIONS, Fractions};
use super::prose;
use crate::language::diagnostic::Result;
use crate::language::sheet::{Instance, Results};
use crate::language::source::Source;

/// One instance, as a template sees it.
#[derive(Debug)]
pub(crate) struct Subject {
    pub(super) instance: Instance,
    values: Value,
    pub(super) fractions: Fractions,
}

impl Subject {
    /// Fails on each wrong placeholder.
    pub(crate) fn new(instance: &Instance, results: &Results<'_>) -> Result<Arc<Self>> {
        let mut fractions = Fractions::default();
        let (sheet, program) = (instance.sheet(), instance.sheet().program());
        let hidden = match program.hidden_results() {
            [] => Vec::new(),
            hidden => hidden.iter().copied().zip(sheet.evaluate_plainly(instance, hidden)?).collect(),
        };
        let hidden = || hidden.iter().map(|(rule, value)| (*rule, program.types.typed(&program[*rule].ty, value)));
        let values = results.with_named(|named| {
            let by_alias = hidden().map(|(rule, value)| (program.outer_name(rule), value));
            let named: Vec<_> = named.into_iter().chain(by_alias).collect();
            Members::among(instance, &named, &mut fractions).map(|members| fractions.convert_named(named, &members))
        })?;
        // Prose does no arithmetic, so it reads each number as it is written. Built-in prose means the inherited names.
        let written = || {
            let is_built_in = instance.source().is_some_and(Source::is_built_in);
            let inherited = hidden().rev().filter(|_| is_built_in);
            let inherited = inherited.map(|(rule, value)| (program[rule].name.text(), Value::from(Serde(value))));
            prose::replaced(&Value::from(Serde(results)), Value::from_pairs(inherited))
        };
        let values = prose::fill(instance, written, values)?;
        Ok(Arc::new(Self { instance: instance.clone(), values, fractions }))
    }

    /// Without the aliases of hidden values.
    pub(super) fn names(&self) -> Vec<Value> {
        let program = self.instance.sheet().program();
        let is_alias = |name: &Value| {
            name.as_str().and_then(|name| program.find(name)).is_some_and(|rule| program.is_hidden(rule))
        };
        self.values.try_iter().into_iter().flatten().filter(|name| !is_alias(name)).collect()
    }
}

/// Reports all that would stop an instance from being printed: a formula that fails, or a wrong placeholder.
pub(crate) fn validate(instance: &Instance) -> Result<()> {
    let mut evaluator = instance.sheet().evaluator_of_all();
    let results = evaluator.evaluate(instance)?;
    if prose::prose_fields(instance).any(|(input, _)| instance.is_given(input)) {
        Subject::new(instance, &results)?;
    }
    Ok(())
}

impl Object for Subject {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.values.as_object()?.get_value(key)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.names())
    }
}

/// The variables of one rendering: a subject's values, `instance` for all of them at once, and `instances` for every subject.
#[derive(Debug)]
pub(super) struct Variables {
    subject: Arc<Subject>,
    all: Value,
    fractions: Value,
    has_read_all: AtomicBool,
}

impl Variables {
    pub(super) fn new(subject: &Arc<Subject>, all: &Value, fractions: &Value) -> Arc<Self> {
        let (all, fractions) = (all.clone(), fractions.clone());
        Arc::new(Self { subject: subject.clone(), all, fractions, has_read_all: AtomicBool::new(false) })
    }

    /// Whether the template read `instances`, and so wrote the whole document.
    pub(super) fn has_read_all(&self) -> bool {
        self.has_read_all.load(Ordering::Relaxed)
    }
}

impl Object for Variables {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.subject.get_value(key).or_else(|| match key.as_str()? {
            "instance" => Some(Value::from_dyn_object(self.subject.clone())),
            "instances" => {
                self.has_read_all.store(true, Ordering::Relaxed);
                Some(self.all.clone())
            }
            FRACTIONS => Some(self.fractions.clone()),
            _ => None,
        })
    }
}
