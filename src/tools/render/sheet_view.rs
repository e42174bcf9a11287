//! The filter `as_sheet`: an instance with only the names that one of its sheets knows.
//!
//! A template that is written for a sheet reads through this, so that a house rule's namesake cannot mislead it.

use std::sync::Arc;

use minijinja::value::{Enumerator, Object};
use minijinja::{Environment, Error, ErrorKind, Value};

use super::subject::Subject;
use crate::language::check::Program;

/// Starts a path whose name hides an inherited one, so that it means the same through any view.
const OWN: &str = "own ";

#[derive(Debug)]
pub(super) struct SheetView {
    pub(super) subject: Arc<Subject>,
    /// How many sheets lie above the one that is looking. `None` sees the house rules' names too.
    rank: Option<usize>,
}

pub(super) fn add(environment: &mut Environment<'_>) {
    environment.add_filter("as_sheet", as_sheet);
}

/// If the instance has no sheet of that name, its root sheet stands in: it may be a renamed copy.
fn as_sheet(instance: &Value, sheet: &str) -> Result<Value, Error> {
    let Some(SheetView { subject, .. }) = SheetView::of(instance) else {
        // A template may pass the shared macros a map of its own making.
        return match instance.as_object() {
            Some(_) => Ok(instance.clone()),
            None => Err(Error::new(ErrorKind::InvalidOperation, "`as_sheet` takes an instance")),
        };
    };
    Ok(Value::from_object(SheetView::new(subject, sheet)))
}

/// A caller's path, in a form that no view takes for the inherited value's.
pub(super) fn own_path(program: &Program, path: String) -> String {
    let (name, _) = split_name(&path);
    let hides = program.hidden_results().iter().any(|&hidden| program[hidden].name.text() == name);
    if hides { format!("{OWN}{path}") } else { path }
}

fn split_name(path: &str) -> (&str, &str) {
    path.split_at(path.find(['.', '[']).unwrap_or(path.len()))
}

impl SheetView {
    pub(super) fn new(subject: Arc<Subject>, sheet: &str) -> Self {
        let lineage = &subject.instance.sheet().identity().lineage;
        let rank = lineage.iter().rev().position(|name| name == sheet).unwrap_or(0);
        Self { subject, rank: Some(rank) }
    }

    /// `None` if the value is no instance.
    pub(super) fn of(value: &Value) -> Option<Self> {
        match value.downcast_object_ref::<Self>() {
            Some(view) => Some(Self { subject: view.subject.clone(), rank: view.rank }),
            None => Some(Self { subject: value.downcast_object()?, rank: None }),
        }
    }

    fn program(&self) -> &Program {
        self.subject.instance.sheet().program()
    }

    /// The path that callers have for what this sheet calls `path`.
    pub(super) fn outer_path(&self, path: &str) -> String {
        if let Some(own) = path.strip_prefix(OWN) {
            return own.to_owned();
        }
        let (name, parts) = split_name(path);
        format!("{}{parts}", self.outer_name(name).unwrap_or(name))
    }

    /// The name that callers have for what this sheet calls `name`. `None` if only a later file declares it.
    fn outer_name<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let (program, Some(rank)) = (self.program(), self.rank) else { return Some(name) };
        match program.find_for_sheet(name, rank) {
            Some(rule) => Some(program.outer_name(rule)),
            None => program.find(name).is_none().then_some(name),
        }
    }
}

impl Object for SheetView {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = key.as_str()?;
        match self.outer_name(name)? {
            same if same == name => self.subject.get_value(key),
            alias => self.subject.get_value(&alias.into()),
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let program = self.program();
        let mut names = self.subject.names();
        for &hidden in program.hidden_results() {
            let name = Value::from(program[hidden].name.text());
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names.retain(|name| self.get_value(name).is_some());
        Enumerator::Values(names)
    }
}
