//! Points a diagnostic at the data that some steps of an evaluation read.

use std::cell::Cell;

use super::Instance;
use super::origin::{self, Places};
use crate::language::diagnostic::Diagnostic;
use crate::language::limits;
use crate::language::source::Span;
use crate::language::tape::{StepId, Trace};
use crate::language::value::Part;

/// The most places in the data that one diagnostic points at.
const DATA_LABELS: usize = 4;
/// Finding a place may take a pass over the data file. All the diagnostics of an evaluation pass over no more than this.
const SEARCHED_BYTES: usize = 4 * limits::FILE_BYTES;

pub(super) struct DataFinder<'a> {
    instance: &'a Instance,
    places: Places<'a>,
    /// How many more places may be looked for.
    searches: Cell<usize>,
}

impl<'a> DataFinder<'a> {
    pub(super) fn new(instance: &'a Instance) -> Self {
        let bytes: usize = instance.layers.files.iter().map(|file| file.text().len()).sum();
        let searches = Cell::new(SEARCHED_BYTES / bytes.max(1));
        Self { instance, places: Places::new(instance), searches }
    }

    pub(super) fn place(&self, input: usize, path: &[Part]) -> Option<Span> {
        self.searches.set(self.searches.get().checked_sub(1)?);
        self.places.find(input, path)
    }

    pub(super) fn label_data_behind(&self, trace: &Trace, causes: Vec<StepId>, error: Diagnostic) -> Diagnostic {
        let behind = origin::data_behind(self.instance, trace, causes);
        let name = |input: usize| self.instance.sheet.program().inputs.all[input].name.text();
        let is_part_of_another = |(input, path): &&(usize, Vec<Part>)| {
            behind.iter().any(|(other, whole)| other == input && whole.len() < path.len() && path.starts_with(whole))
        };
        let labels: Vec<(Span, &str)> = behind
            .iter()
            .filter(|part| !is_part_of_another(part))
            .filter_map(|(input, path)| Some((self.place(*input, path)?, name(*input))))
            .take(DATA_LABELS)
            .collect();
        match self.places.files.first() {
            Some(file) if labels.is_empty() => error.label(&file.head(), "while evaluating this"),
            _ => labels.iter().fold(error, |error, (span, name)| error.label(span, format!("reads this `{name}`"))),
        }
    }
}
