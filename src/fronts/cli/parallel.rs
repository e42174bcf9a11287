//! Spreads many files over the cores, keeping their order.

use std::num::NonZero;
use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};

use super::progress::Progress;
use crate::language::diagnostic::{Result, wording};
use crate::workspace::Runner;

/// The threads take turns at this many items. Fewer are not worth a thread.
const SHARE: usize = 16;
/// A large outcome takes long to make, so a thread that sends all that it has this often, and then waits, holds few.
const PARCEL_TIME: Duration = Duration::from_millis(20);
const WAITING_PARCELS: usize = 2;

/// Uses every core, and shows a terminal the progress.
pub(super) struct Threads;

impl Runner for Threads {
    fn for_each<T: Sync, U: Send>(
        &self,
        files: &[T],
        work: impl Fn(&T) -> U + Sync,
        take: impl FnMut(U) -> Result<()>,
    ) -> Result<()> {
        spread(files, work, take)
    }

    fn progress(&self, what: String, total: usize) -> impl Fn(usize) {
        let progress = Progress::new(what, total);
        move |steps| progress.advance(steps)
    }
}

fn spread<T: Sync, U: Send>(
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
    let threads = std::thread::available_parallelism().map_or(1, NonZero::get).min(items.len().div_ceil(SHARE));
    std::thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, receiver) = mpsc::sync_channel(WAITING_PARCELS);
            let (shares, work) = (items.chunks(SHARE).skip(first).step_by(threads), &work);
            scope.spawn(move || shares.into_iter().try_for_each(|share| send(share, work, &sender)));
            receiver.into_iter().flatten()
        };
        let mut outcomes: Vec<_> = (0..threads).map(start).collect();
        (0..items.len()).map_while(|item| outcomes[item / SHARE % threads].next()).try_for_each(&mut take)
    })
}

/// `None` once the outcomes are no longer wanted.
fn send<T, U>(mut share: &[T], work: impl Fn(&T) -> U, sender: &SyncSender<Vec<U>>) -> Option<()> {
    while !share.is_empty() {
        let (start, mut parcel) = (Instant::now(), Vec::new());
        while start.elapsed() < PARCEL_TIME
            && let Some(item) = share.split_off_first()
        {
            parcel.push(work(item));
        }
        sender.send(parcel).ok()?;
    }
    Some(())
}
