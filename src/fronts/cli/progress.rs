//! A bar on standard error for long work.
//!
//! Invariant: it is drawn only on a terminal, and is erased before anything else is printed there.

use std::ffi::OsStr;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Quicker work shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
const BAR_COLUMNS: usize = 20;

/// Whether a bar is on the screen. There is one screen, however many threads work.
static IS_DRAWN: Mutex<bool> = Mutex::new(false);

pub(super) struct Progress {
    what: String,
    total: usize,
    done: AtomicUsize,
    /// When to draw next. `None` without a terminal.
    due: Option<Mutex<Instant>>,
}

impl Progress {
    /// `what` is short, such as `300 files`.
    pub(super) fn new(what: String, total: usize) -> Self {
        let is_watched = is_screen(&io::stderr());
        Self { what, total, done: AtomicUsize::new(0), due: is_watched.then(|| Mutex::new(Instant::now() + PATIENCE)) }
    }

    pub(super) fn advance(&self, steps: usize) {
        let Some(due) = &self.due else { return };
        let done = self.done.fetch_add(steps, Ordering::Relaxed) + steps;
        let Some(mut due) = due.try_lock().ok().filter(|due| **due <= Instant::now()) else { return };
        *due = Instant::now() + REDRAW;
        let share = |whole: usize| (done as u64 * whole as u64 / self.total.max(1) as u64).min(whole as u64) as usize;
        let line = format!("\r[{:BAR_COLUMNS$}] {:3}% of {}", "=".repeat(share(BAR_COLUMNS)), share(100), self.what);
        let mut is_drawn = screen();
        *is_drawn = io::stderr().write_all(line.as_bytes()).is_ok();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        erased(|| {});
    }
}

/// Whether a stream goes to a terminal that obeys escapes.
pub(super) fn is_screen(stream: &impl IsTerminal) -> bool {
    static SWITCHED_ON: LazyLock<Option<bool>> = LazyLock::new(anstyle_query::windows::enable_ansi_colors);
    stream.is_terminal() && obeys_escapes(std::env::var_os("TERM").as_deref(), *SWITCHED_ON)
}

/// A Windows console obeys them once it has been asked to, which `switched_on` tells of. Git Bash cannot be asked, and
/// sets `TERM` as a Unix terminal does.
pub(crate) fn obeys_escapes(term: Option<&OsStr>, switched_on: Option<bool>) -> bool {
    match term {
        Some(term) => term != "dumb",
        None => switched_on.unwrap_or(true),
    }
}

fn screen() -> MutexGuard<'static, bool> {
    IS_DRAWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `print` with no bar on the screen.
pub(super) fn erased<T>(print: impl FnOnce() -> T) -> T {
    let mut is_drawn = screen();
    if std::mem::take(&mut *is_drawn) {
        _ = io::stderr().write_all(b"\r\x1b[K");
    }
    print()
}

/// Standard output, which makes way for itself if it shares the terminal.
pub(super) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = || io::stdout().write_all(bytes).map(|()| bytes.len());
        if io::stdout().is_terminal() { erased(write) } else { write() }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
