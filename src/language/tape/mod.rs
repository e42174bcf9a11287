//! The register tape, and the one machine that runs it.
//!
//! A program is lowered in one of two ways. The *plain* tape follows the formulas step by step and notes each, so it knows
//! exactly what went wrong, and how each value came about. An *optimised* tape serves one request, and answers only
//! "here are the values" or "ask the plain tape".
//!
//! Invariant: an optimised tape that succeeds gives the plain tape's values, and never succeeds where the plain one fails.
//! It may give up where the plain one succeeds. That freedom lets it reorder rules, run both sides of a branch and do
//! fractions in machine integers, without any error depending on it.

mod inputs;
mod instruction;
mod lanes;
mod length;
mod lower;
mod machine;
mod run;
mod trace;
mod unboxed;
mod words;

pub(crate) use inputs::{Inputs, Layout};
pub(crate) use instruction::Shape;
pub(crate) use length::overflowing_rule;
pub(crate) use lower::{Optimised, Plain};
pub(crate) use machine::Machine;
pub(crate) use run::{Failure, Run};
pub(crate) use trace::{StepId, Trace};
pub(crate) use unboxed::Unboxed;
pub(crate) use words::Width;
