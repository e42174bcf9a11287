//! The tools: values in, reports out. None reads a file, a clock or a terminal.

#[cfg(feature = "cli")]
pub(crate) mod diff;
#[cfg(feature = "cli")]
pub(crate) mod explain;
pub(crate) mod lock;
#[cfg(feature = "cli")]
pub(crate) mod odds;
#[cfg(feature = "cli")]
pub(crate) mod render;
#[cfg(feature = "cli")]
pub(crate) mod statblock;
#[cfg(feature = "cli")]
pub(crate) mod style;
