//! How long work is gone through. Threads and progress bars are a front's to add.

use crate::language::diagnostic::Result;

pub(crate) trait Runner {
    /// Calls `work` on each file, and `take` on each outcome in order, until `take` fails.
    fn for_each<T: Sync, U: Send>(
        &self,
        files: &[T],
        work: impl Fn(&T) -> U + Sync,
        take: impl FnMut(U) -> Result<()>,
    ) -> Result<()> {
        files.iter().map(work).try_for_each(take)
    }

    /// Starts a job of `total` steps, named briefly by `what`. The function given is told of steps as they are done.
    fn progress(&self, _what: String, _total: usize) -> impl Fn(usize) {
        |_| {}
    }
}

/// One thing after another, on the caller's thread.
pub(super) struct InOrder;

impl Runner for InOrder {}
