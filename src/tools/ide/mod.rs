//! Answers for an editor, one kind to a file. Each is given a file with the sheet that gives it its meaning.
//!
//! The answers are in the Language Server Protocol's own types, which are plain data. Nothing here knows of messages.

pub(crate) mod completion;
mod context;
pub(crate) mod data_words;
mod describe;
pub(crate) mod file_names;
pub(crate) mod highlight;
pub(crate) mod hints;
pub(crate) mod hover;
mod model;
pub(crate) mod navigation;
mod occurrences;
pub(crate) mod outline;
mod positions;
pub(crate) mod rename;
pub(crate) mod signature_help;
mod subject;

pub(crate) use model::Model;
pub(crate) use positions::Positions;
pub(crate) use subject::{FileRole, Sample, Subject};
