//! The language: from the text of rules and data to values. Each stage imports only from those above it.

pub(crate) mod limits;

pub(crate) mod source;

pub(crate) mod diagnostic;

pub(crate) mod value;

pub(crate) mod syntax;

pub(crate) mod check;

pub(crate) mod graph;

pub(crate) mod tape;

pub(crate) mod data;

pub(crate) mod sheet;

pub(crate) mod project;
