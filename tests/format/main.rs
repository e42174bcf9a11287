//! The tools that rewrite a file: the formatter, and the edit of one path.

#![cfg(feature = "cli")]

mod command;
mod edit;
mod generated;
#[path = "../internal/generator/mod.rs"]
#[allow(dead_code, reason = "the differential tests use the rest")]
mod generator;
mod layout;
#[path = "../books/run.rs"]
#[allow(dead_code, reason = "the books' tests use the rest")]
mod run;
