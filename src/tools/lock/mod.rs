//! The lock: compares what the rules derive with what a book prints, as `expected/*.ron` records it.
//!
//! Invariant: every expected value is either compared or reported. None is passed over.

mod cases;
mod compare;
mod form;

use std::collections::HashMap;
use std::fmt;

use crate::language::data;
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors, Result, wording};
use crate::language::limits::grouped;
use crate::language::project::{Files, IgnoredCopies, Project};
use crate::language::sheet::{Instance, Sheet};
use crate::language::source::{Source, Span};

/// What [`Project::lock`] found. The counts are of values. It prints and serialises as `rulec lock` prints it.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
#[must_use = "the lock has failed if `error` is set"]
pub struct LockReport {
    /// All that the expected files list.
    pub checked: usize,
    /// Those that differ just as an erratum says.
    pub errata: usize,
    /// Those that differ otherwise, or could not be derived.
    pub failed: usize,
    /// Why the lock fails, if it does. Mismatches of one formula are shown once.
    #[serde(skip)]
    pub error: Option<Error>,
}

impl LockReport {
    /// For `?`. An expected file that cannot be read is an error too, though none of its values has failed.
    pub fn into_result(mut self) -> Result<Self> {
        self.error.take().map_or(Ok(self), Err)
    }
}

impl fmt::Display for LockReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let checked = wording::counted(self.checked, "value");
        write!(f, "{checked} checked: {} failed, {} listed as errata", grouped(self.failed), grouped(self.errata))
    }
}

impl Project {
    /// Compares the rules with every file in `expected/`.
    ///
    /// ```
    /// let report = rulec::Project::from_sources([
    ///     ("rules/hero.rules", "sheet Hero  input level: Int  output hp = 8 + 5 * (level - 1)"),
    ///     ("data/ann.ron", "Hero(level: 3)"),
    ///     ("expected/book.ron", r#"Expected(sheet: "Hero", cases: [(file: "ann.ron", printed: (hp: 18))])"#),
    /// ]).lock().into_result()?;
    /// assert_eq!((report.checked, report.failed), (1, 0));
    /// # Ok::<(), rulec::Error>(())
    /// ```
    pub fn lock(&self) -> LockReport {
        let hooks = Hooks { sheet: &|name| self.sheet_named_at(name), prepare: &Ok, passed: &|_| {} };
        self.lock_sources(self.expected_sources(), hooks)
    }

    pub(crate) fn lock_sources(&self, sources: Vec<Result<Source>>, hooks: Hooks<'_>) -> LockReport {
        let mut lock = Lock::new(self, hooks);
        for source in sources {
            lock.errors.take(source).into_iter().for_each(|source| lock.file(&source));
        }
        lock.finish()
    }

    pub(crate) fn expected_sources(&self) -> Vec<Result<Source>> {
        let files = self.expected_files();
        match files.list_ending("expected", true, ".ron") {
            Ok(paths) => paths.iter().map(|path| Ok(files.read(path)?)).collect(),
            Err(error) => vec![Err(error.into())],
        }
    }

    /// A project that only changes the built-in rules is held to the built-in books.
    pub(crate) fn expected_files(&self) -> &Files {
        let has_expected =
            self.files().exists("expected") || self.files().list("expected", true).is_ok_and(|paths| !paths.is_empty());
        if !has_expected && self.only_changes_the_built_in_rules() { Files::BUILT_IN } else { self.files() }
    }
}

/// What a workspace adds to a lock.
pub(crate) struct Hooks<'a> {
    /// Compiles the sheet that an expected file names.
    pub(crate) sheet: &'a dyn Fn(&Span) -> Result<Sheet>,
    /// Has the last word on each case's inputs.
    pub(crate) prepare: &'a dyn Fn(Instance) -> Result<Instance>,
    /// Is told of each case once it has been compared.
    pub(crate) passed: &'a dyn Fn(&Span),
}

struct Lock<'a> {
    project: &'a Project,
    hooks: Hooks<'a>,
    /// `None` for one whose errors have been reported.
    sheets: HashMap<String, Option<Sheet>>,
    /// The values listed. Those that neither agree nor are errata have failed, however that came about.
    checked: usize,
    agreed: usize,
    errata: usize,
    errors: Errors,
    /// The first mismatch of each formula, and how many others it has.
    mismatches: Vec<(Span, Diagnostic, usize)>,
    /// The errata that no longer differ.
    stale: Errors,
}

impl<'a> Lock<'a> {
    fn new(project: &'a Project, hooks: Hooks<'a>) -> Self {
        Self {
            project,
            hooks,
            sheets: HashMap::new(),
            checked: 0,
            agreed: 0,
            errata: 0,
            errors: Errors::default(),
            mismatches: Vec::new(),
            stale: Errors::default(),
        }
    }

    fn file(&mut self, source: &Source) {
        if let Some(node) = data::parse(source, &mut self.errors) {
            let outcome = self.expected(&node);
            self.errors.take(outcome);
        }
    }

    fn sheet(&mut self, name: &Span) -> Option<Sheet> {
        let compile = || -> Result<Sheet> {
            let sheet = (self.hooks.sheet)(name)?;
            // To pass on the built-in rules would say nothing of the project's own.
            match IgnoredCopies::find(self.project.files(), &sheet) {
                Some(copies) if copies.holds_rules() => Err(copies.to_diagnostic().into()),
                _ => Ok(sheet),
            }
        };
        self.sheets.entry(name.text().to_owned()).or_insert_with(|| self.errors.take_new(compile())).clone()
    }

    fn finish(mut self) -> LockReport {
        // A wrong formula meets some misprints by chance, and advice to strike those out would mislead.
        if self.mismatches.is_empty() {
            self.errors.take(self.stale.or(()));
        }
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
                Diagnostic::new(Code::NothingLocked, "there are no expected values to compare")
                    .help("list a book's printed values in `expected/*.ron`"),
            );
        }
        let failed = self.checked - self.agreed - self.errata;
        LockReport { checked: self.checked, errata: self.errata, failed, error: self.errors.or(()).err() }
    }
}
