//! Reads RON into typed values. The sheet's types direct the reading, and every error points into the data.

mod directives;
mod feeds;
mod layers;
mod locate;
mod merge;
mod odds;
pub(crate) mod path;
mod read;
pub(crate) mod ron;
mod scalar;
mod unknown_input;
mod without;

pub(crate) use directives::{Directive, Mention};
pub(crate) use feeds::{Filling, fill, table_rows};
#[cfg(feature = "tools")]
pub(crate) use layers::read_inherited;
pub(crate) use layers::read_layers;
pub(crate) use locate::{Located, locate};
pub(crate) use merge::merge;
#[cfg(feature = "tools")]
pub(crate) use merge::name_field;
pub(crate) use read::{MemberReader, Reader, Room};
#[cfg(feature = "ide")]
pub(crate) use ron::tokens;
pub(crate) use ron::{Node, Shape, parse, parse_setting};
pub(crate) use unknown_input::names_no_sheet;
#[cfg(feature = "tools")]
pub(crate) use unknown_input::not_an_input;
pub(crate) use without::not_inherited;
