//! Reads RON into typed values. The sheet's types direct the reading, and every error points into the data.

mod feeds;
mod instance;
pub(crate) mod path;
mod read;
pub(crate) mod ron;
mod scalar;

pub(crate) use feeds::{Filling, fill, table_rows};
pub(crate) use instance::{locate, names_no_sheet, read_inputs};
pub(crate) use read::{Reader, Room};
pub(crate) use ron::{Node, Shape, parse, parse_setting, tokens};
