//! RON, and JSON with it, as a tree that keeps names and places. Nothing here knows a sheet or a type.
//!
//! The `ron` crate drops names and places, which every message needs, so it serves only to test this reader.

mod host;
mod literal;
mod node;
mod parser;
mod syntax_error;
pub(crate) mod token;

pub(crate) use host::{host_inputs, host_setting};
pub(crate) use literal::decimal;
pub(crate) use node::{Node, Shape};
pub(crate) use parser::{parse, parse_setting};
#[cfg(feature = "ide")]
pub(crate) use token::tokens;
