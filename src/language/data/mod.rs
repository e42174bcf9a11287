//! Reads RON into typed values. The sheet's types direct the reading, and every error points into the data.

mod build;
mod feeds;
mod instance;
mod node;
pub(crate) mod path;
mod pieces;
mod read;
mod scalar;
mod syntax_error;

pub(crate) use feeds::{Filling, fill, table_rows};
pub(crate) use instance::{locate, names_no_sheet, read_inputs};
pub(crate) use node::{Node, Shape, parse, parse_setting};
pub(crate) use pieces::tokens;
pub(crate) use read::{Reader, Room};
