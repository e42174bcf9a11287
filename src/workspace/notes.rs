//! What the user should know of a run, though it stops nothing.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::language::diagnostic::Diagnostic;

#[derive(Clone)]
pub(crate) enum Note {
    Remark(String),
    /// It has a place, or advice.
    Warning(Diagnostic),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Remark(text) => f.write_str(text),
            Self::Warning(warning) => match warning.location() {
                Some(location) => write!(f, "{location}: {warning}"),
                None => write!(f, "{warning}"),
            },
        }
    }
}

/// Gives each note once, however many sheets or files cause it.
#[derive(Default)]
pub(crate) struct Notes {
    told: Mutex<Told>,
    /// For a front that shows each as it comes.
    listener: Option<fn(&Note)>,
}

#[derive(Default)]
struct Told {
    in_order: Vec<String>,
    seen: HashSet<String>,
}

impl Notes {
    #[cfg(feature = "cli")]
    pub(crate) fn heard_by(listener: fn(&Note)) -> Self {
        Self { told: Mutex::default(), listener: Some(listener) }
    }

    pub(super) fn add(&self, note: Note) {
        let (text, mut told) = (note.to_string(), self.told.lock().unwrap_or_else(PoisonError::into_inner));
        if !told.seen.insert(text.clone()) {
            return;
        }
        match self.listener {
            Some(listener) => listener(&note),
            None => told.in_order.push(text),
        }
    }

    /// Those that no listener has had.
    pub(super) fn all(&self) -> Vec<String> {
        self.told.lock().unwrap_or_else(PoisonError::into_inner).in_order.clone()
    }
}
