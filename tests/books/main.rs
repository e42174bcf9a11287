//! Proves the shipped rules and data against the books, through the binary, as a user would run it.
//!
//! Expected values come from the books or from arithmetic, never from rulec's own output.

mod bestiary;
mod d20;
mod guard;
mod house_rules;
mod manual;
mod mutants;
mod run;
mod slips;
mod stat_block;
mod sums;
