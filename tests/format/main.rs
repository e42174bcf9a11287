//! The tools that rewrite a file: the formatter, and the edit of one path.

#![cfg(feature = "cli")]

mod edit;
#[path = "../internal/generator/mod.rs"]
#[allow(dead_code, reason = "the differential tests use the rest")]
mod generator;
