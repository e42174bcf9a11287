//! The tools: values in, reports out. None has a clock, a thread or a terminal.

pub(crate) mod lock;

#[cfg(feature = "tools")]
pub(crate) mod diff;
#[cfg(feature = "tools")]
pub(crate) mod edit;
#[cfg(feature = "tools")]
pub(crate) mod explain;
#[cfg(feature = "tools")]
pub(crate) mod form;
#[cfg(feature = "tools")]
pub(crate) mod format;
#[cfg(feature = "tools")]
pub(crate) mod odds;
#[cfg(feature = "tools")]
pub(crate) mod render;
#[cfg(feature = "tools")]
pub(crate) mod roll;
#[cfg(feature = "tools")]
pub(crate) mod selection;
#[cfg(feature = "tools")]
pub(crate) mod style;
#[cfg(feature = "tools")]
pub(crate) mod table;

#[cfg(feature = "statblocks")]
pub(crate) mod statblock;

#[cfg(feature = "ide")]
pub(crate) mod ide;
