//! Spreads many files over the cores, keeping their order.

use std::num::NonZero;

use super::progress::Progress;
use crate::diagnostic::{Result, wording};

/// Results wait in memory for no more than this many others.
const ROUND: usize = 256;
/// Fewer items are not worth a thread.
const SHARE: usize = 16;

/// Calls `work` on each item, on any thread, and `take` on each outcome in order. A terminal is shown the progress.
pub(super) fn for_each<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> U + Sync,
    mut take: impl FnMut(U) -> Result<()>,
) -> Result<()> {
    let progress = Progress::new(wording::counted(items.len(), "file"), items.len());
    let work = |item: &T| {
        let outcome = work(item);
        progress.advance(1);
        outcome
    };
    if items.len() <= SHARE {
        return items.iter().map(work).try_for_each(take);
    }
    let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
    for round in items.chunks(ROUND) {
        std::thread::scope(|scope| {
            let shares = round.chunks(round.len().div_ceil(threads).max(SHARE));
            let workers: Vec<_> =
                shares.map(|share| scope.spawn(|| share.iter().map(&work).collect::<Vec<U>>())).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .try_for_each(&mut take)
        })?;
    }
    Ok(())
}
