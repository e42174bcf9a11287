//! The language, its diagnostics and its first four commands, as a user meets them.

#![cfg(feature = "cli")]

mod cases;
mod checks;
mod commands;
mod declarations;
mod extending;
mod files;
mod finding;
mod folder;
mod holding;
mod lantern;
mod layers;
mod lock;
mod manual;
mod rejected;
mod silence;
mod spellings;
mod variants;
