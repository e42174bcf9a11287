//! The edits of a rename, and the proof that the rules mean the same after them.

use std::collections::{BTreeMap, BTreeSet};

use super::Symbol;
use super::symbol::SymbolKind;
use crate::language::diagnostic::{Diagnostic, Error};
use crate::language::source::{Source, Span};
use crate::tools::ide::Model;

/// Why nothing was renamed, in a line.
pub(crate) struct Refusal(pub(crate) String);

impl Refusal {
    pub(crate) fn built_in(name: &str) -> Self {
        Self(format!("`{name}` is in the built-in rules; `rulec init` makes a copy of them that you can change"))
    }

    /// Where rules have errors, not every use can be found.
    pub(crate) fn unsound(error: &Error) -> Self {
        Self(format!("mend this error first: {}", Self::from(error.clone()).0))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error.diagnostics().first().map(in_a_line).unwrap_or_default())
    }
}

fn in_a_line(problem: &Diagnostic) -> String {
    match problem.place() {
        Some(place) => format!("{}, at {place}", problem.message()),
        None => problem.message().to_owned(),
    }
}

pub(crate) struct Renaming {
    old: Symbol,
    pub(crate) new: String,
    /// By each file's name, and then by where they start.
    places: BTreeMap<String, BTreeMap<usize, Span>>,
    /// By each file's name, the first place in it that may still mean the old name.
    leftovers: BTreeMap<String, Span>,
}

impl Renaming {
    pub(crate) fn new(old: Symbol, new: &str) -> Self {
        Self { old, new: new.to_owned(), places: BTreeMap::new(), leftovers: BTreeMap::new() }
    }

    pub(crate) fn add(&mut self, places: impl IntoIterator<Item = Span>) -> Result<(), Refusal> {
        for place in places {
            if place.source().is_built_in() {
                return Err(Refusal::built_in(&self.old.name));
            }
            self.places.entry(place.source().name().to_owned()).or_default().insert(place.range().start, place);
        }
        Ok(())
    }

    /// Lists places that are not renamed, unless they have been added already.
    pub(crate) fn leave(&mut self, places: impl IntoIterator<Item = Span>) {
        for place in places {
            let file = place.source().name();
            if !self.places.get(file).is_some_and(|renamed| renamed.contains_key(&place.range().start)) {
                self.leftovers.entry(file.to_owned()).or_insert(place);
            }
        }
    }

    #[cfg_attr(not(feature = "lsp"), allow(dead_code))]
    pub(crate) fn places(&self) -> impl Iterator<Item = &Span> {
        self.places.values().flat_map(BTreeMap::values)
    }

    /// Each changed file, as it will be.
    pub(crate) fn new_sources(&self) -> impl Iterator<Item = Source> {
        self.places.iter().filter_map(|(name, places)| {
            let mut text = places.values().next()?.source().text().to_owned();
            for place in places.values().rev() {
                text.replace_range(place.range(), &self.new);
            }
            Some(Source::new(name, text))
        })
    }

    /// Refuses if a sheet would gain an error or a warning, or if any name in it would come to mean something else.
    pub(crate) fn compare(&self, before: &Model, after: &Model) -> Result<(), Refusal> {
        let known = |code| before.program().warnings.iter().filter(|warning| warning.kind() == code).count();
        let now = |code| after.program().warnings.iter().filter(|warning| warning.kind() == code).count();
        let new_warning = after.program().warnings.iter().rfind(|warning| now(warning.kind()) > known(warning.kind()));
        if let Some(problem) = after.error.as_ref().and_then(|error| error.diagnostics().first()).or(new_warning) {
            return Err(Refusal(format!("`{}` would break the rules: {}", self.new, in_a_line(problem))));
        }

        let start = self.new_start(&self.old.file, self.old.start);
        let renamed = Symbol { name: self.new.clone(), start, ..self.old.clone() };
        let key = |place: &Span, start: usize| (place.source().name().to_owned(), start, place.line());
        let (expected, found) = (self.old.places_in_rules(before.program()), renamed.places_in_rules(after.program()));
        let expected: BTreeSet<_> =
            expected.iter().map(|place| key(place, self.new_start(place.source(), place.range().start))).collect();
        let found: BTreeSet<_> = found.iter().map(|place| key(place, place.range().start)).collect();
        match expected.symmetric_difference(&found).next() {
            Some((file, _, line)) => {
                Err(Refusal(format!("`{}` already means something else at {file}:{line}", self.new)))
            }
            None => Ok(()),
        }
    }

    /// Where a place will start once the edits before it are made.
    fn new_start(&self, file: &Source, start: usize) -> usize {
        let earlier = self.places.get(file.name()).into_iter().flat_map(|places| places.range(..start));
        earlier.fold(start, |start, (_, edit)| start + self.new.len() - edit.range().len())
    }

    /// What the user should know once the edits are made.
    #[cfg_attr(not(feature = "lsp"), allow(dead_code))]
    pub(crate) fn notes(&self, show: impl Fn(&Span) -> String) -> Vec<String> {
        let (old, mut notes) = (&self.old.name, Vec::new());
        if !self.leftovers.is_empty() {
            let places: Vec<String> = self.leftovers.values().map(show).collect();
            notes.push(format!("`{old}` is left as it is in these, so see to them yourself: {}", places.join(", ")));
        }
        for name in [old, &self.new] {
            let meaning = match (self.old.kind, name.as_str()) {
                (SymbolKind::Field, "name") => "`extends` merges a list of records by it",
                (SymbolKind::Value, "entries") => "placeholders are filled only in an input of that name",
                (SymbolKind::Field, "text") => "in `entries`, placeholders are filled only in a field of that name",
                _ => continue,
            };
            notes.push(format!("`{name}` has a meaning of its own: {meaning}"));
        }
        notes
    }
}
