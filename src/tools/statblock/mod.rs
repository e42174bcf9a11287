//! Printed 5e stat blocks: reading them, auditing their figures and turning them into primitives.
//!
//! This is the one part of the crate that names a game, and it still holds no formula: [`infer`] offers
//! candidate primitives to the rules and compares what comes back. It touches no files.
//!
//! `read` (text to `block`) -> `infer` (through `rules`, to a `creature` and `finding`s) -> `report`, `import`

mod block;
mod creature;
mod finding;
mod import;
mod infer;
mod page;
mod read;
mod report;
mod rules;
mod spelling;

pub(crate) use import::FileNames;
pub(crate) use page::Page;
pub(crate) use report::{Auditor, Counts, Report};
