//! The lock: compares what the rules derive with what a book prints, as `expected/*.ron` records it.
//!
//! Invariant: every expected value is either compared or reported. None is passed over.

mod cases;
mod compare;

use std::collections::HashMap;

use crate::data;
use crate::diagnostic::{Diagnostic, Error, Errors, wording};
use crate::project::{Files, Project};
use crate::sheet::Sheet;
use crate::source::{Source, Span};

/// What [`Project::lock`] found. The counts are of values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LockReport {
    /// All that the expected files list.
    pub checked: usize,
    /// Those that differ just as an erratum says.
    pub errata: usize,
    /// Those that differ otherwise, or could not be derived.
    pub failed: usize,
    /// Why the lock fails, if it does. Mismatches of one formula are shown once.
    pub error: Option<Error>,
}

impl Project {
    /// Compares the rules with every file in `expected/`.
    ///
    /// ```
    /// let report = rulec::Project::from_sources([
    ///     ("rules/hero.rules", "sheet Hero  input level: Int  output hp = 8 + 5 * (level - 1)"),
    ///     ("data/ann.ron", "Hero(level: 3)"),
    ///     ("expected/book.ron", r#"Expected(sheet: "Hero", cases: [(file: "ann.ron", printed: (hp: 18))])"#),
    /// ]).lock();
    /// assert_eq!((report.checked, report.failed), (1, 0));
    /// ```
    pub fn lock(&self) -> LockReport {
        let (mut lock, files) = (Lock::new(self), self.expected_files());
        let sources =
            files.list("expected", true).into_iter().filter(|path| path.to_ascii_lowercase().ends_with(".ron"));
        for source in sources.map(|path| files.read(&path)) {
            lock.errors.take(source).into_iter().for_each(|source| lock.file(&source));
        }
        lock.finish()
    }

    pub(crate) fn lock_sources(&self, sources: &[Source]) -> LockReport {
        let mut lock = Lock::new(self);
        sources.iter().for_each(|source| lock.file(source));
        lock.finish()
    }

    /// A project with no sheet of its own is held to the built-in books.
    pub(crate) fn expected_files(&self) -> &Files {
        let has_sheet = || crate::project::Catalogue::new(self.files()).files.iter().any(|file| file.sheet().is_some());
        if self.files().exists("expected") || !self.files().list("expected", true).is_empty() || has_sheet() {
            self.files()
        } else {
            Files::BUILT_IN
        }
    }
}

struct Lock<'a> {
    project: &'a Project,
    /// `None` for one whose errors have been reported.
    sheets: HashMap<String, Option<Sheet>>,
    checked: usize,
    errata: usize,
    failed: usize,
    errors: Errors,
    /// The first mismatch of each formula, and how many others it has.
    mismatches: Vec<(Span, Diagnostic, usize)>,
}

impl<'a> Lock<'a> {
    fn new(project: &'a Project) -> Self {
        Self {
            project,
            sheets: HashMap::new(),
            checked: 0,
            errata: 0,
            failed: 0,
            errors: Errors::default(),
            mismatches: Vec::new(),
        }
    }

    fn file(&mut self, source: &Source) {
        if let Some(node) = data::parse(source, &mut self.errors) {
            let outcome = self.expected(&node);
            self.errors.take(outcome);
        }
    }

    fn sheet(&mut self, name: &Span) -> Option<Sheet> {
        self.sheets
            .entry(name.text().to_owned())
            .or_insert_with(|| self.errors.take(self.project.sheet_named_at(name)))
            .clone()
    }

    fn finish(mut self) -> LockReport {
        for (_, error, others) in self.mismatches {
            let help = "mend the formula or the data; if the book is wrong, record `Erratum(printed: ..., derived: ..., reason: \"...\")`";
            self.errors.push(error.help(if others == 0 {
                help.to_owned()
            } else {
                format!("this formula also misses {}\n{help}", wording::counted(others, "other value"))
            }));
        }
        if self.checked == 0 && self.errors.count() == 0 {
            self.errors.push(
                Diagnostic::new("nothing_locked", "there are no expected values to compare")
                    .help("list a book's printed values in `expected/*.ron`"),
            );
        }
        LockReport { checked: self.checked, errata: self.errata, failed: self.failed, error: self.errors.or(()).err() }
    }
}
