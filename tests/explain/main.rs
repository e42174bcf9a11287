//! `rulec explain`, `rulec diff` and house rules, used through the binary. Every number is worked out from the formulas.

#![cfg(feature = "cli")]

mod diff;
mod folder;
mod house_rules;
mod own_names;
mod steps;
mod sums;
mod tree;
