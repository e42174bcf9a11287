//! Rename: what a name means wherever it is written, what it may become, and whether it still means the same afterwards.
//!
//! Invariant: a rename is whole or refused. What cannot be followed for certain, such as a template, is listed and left.

mod data;
mod expected;
mod leftovers;
mod new_name;
mod outcome;
mod paths;
mod symbol;

pub(crate) use data::DataWalk;
pub(crate) use leftovers::{use_in_template, use_of_word};
pub(crate) use new_name::{refuse_clash, refuse_spelling};
pub(crate) use outcome::{Refusal, Renaming};
pub(crate) use symbol::{Symbol, Usage, usage_at};
