//! Points out `a // 2`, which is valid and divides nothing, in whatever rules a command uses.

use super::Workspace;
use crate::fronts::cli::report;
use crate::language::limits::REPORTED_ERRORS;
use crate::language::source::Source;
use crate::language::syntax;

impl Workspace {
    /// Once for each file, however many sheets are built from it.
    pub(in crate::fronts::cli) fn note_divisions(&self, rules: &Source) {
        self.noted.get(rules.text().to_owned(), || {
            syntax::comments_like_division(rules)
                .take(REPORTED_ERRORS)
                .for_each(|comment| report::no_division(&comment));
        });
    }
}
