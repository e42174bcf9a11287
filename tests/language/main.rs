//! The language, its diagnostics and its first four commands, as a user meets them.

#![cfg(feature = "cli")]

mod cases;
mod declarations;
mod folder;
mod lantern;
mod rejected;
