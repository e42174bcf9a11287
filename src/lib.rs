//! A rules language for tabletop games. Data files hold a creature's primitives, and formulas in `.rules` files derive the rest.
//!
//! ```
//! use rulec::Project;
//!
//! let sheet = Project::built_in().sheet("Creature")?;
//! let mut guard = sheet.instance_from_ron(r#"Creature(
//!     name: "Guard", race: Human, level: 2, cr: "1/8", armor: ChainShirt, shield: true,
//!     abilities: {Str: 13, Dex: 12, Con: 12, Int: 10, Wis: 11, Cha: 10},
//! )"#)?;
//!
//! // Names are resolved once, to typed handles.
//! let shield = sheet.input::<bool>("shield")?;
//! let mut evaluator = sheet.evaluator(["ac"])?;
//! let ac = evaluator.output::<i64>("ac")?;
//!
//! assert_eq!(evaluator.evaluate(&guard)?.get(&ac)?, 16);
//! guard.set(&shield, false)?;
//! assert_eq!(evaluator.evaluate(&guard)?.get(&ac)?, 14);
//! # Ok::<(), rulec::Error>(())
//! ```
//!
//! A [`Project`] gives a [`Sheet`]. A sheet reads an [`Instance`], and an [`Evaluator`] turns one, or a [`Batch`] of them, into
//! [`Results`]. The default features build the command line and the language server; a game turns them off.

#![cfg_attr(
    not(feature = "lsp"),
    allow(dead_code, unused_imports, reason = "the command line and the editor use more of each stage")
)]
#![cfg_attr(
    not(any(test, fuzzing)),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::disallowed_methods)
)]

// The pipeline, in order. Each stage imports only from the groups above it.
mod limits;
mod source;

mod diagnostic;

mod value;

mod syntax;

mod check;

mod graph;

mod tape;

mod data;

mod sheet;

#[allow(clippy::disallowed_methods, reason = "it loads a project from its folder")]
mod project;

#[cfg(feature = "cli")]
mod style;

#[cfg(feature = "cli")]
mod diff;
#[cfg(feature = "cli")]
mod explain;
mod lock;
#[cfg(feature = "cli")]
mod odds;

#[cfg(feature = "cli")]
mod render;

#[cfg(feature = "cli")]
mod statblock;

#[cfg(feature = "lsp")]
#[allow(clippy::disallowed_methods, reason = "it reads the editor's folders")]
mod lsp;

#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, reason = "it reads and writes the user's files")]
mod cli;

#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use diagnostic::{Diagnostic, Error, Location, Result};
pub use lock::LockReport;
pub use project::Project;
pub use sheet::{Batch, BatchResults, Evaluator, Input, Instance, Output, Results, Scalar, Sheet};
pub use value::{Dice, DiceGroup, Roller};

#[cfg(fuzzing)]
#[path = "../tests/fuzz/targets/entry.rs"]
pub mod fuzzing;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;

#[cfg(test)]
#[path = "../tests/internal/mod.rs"]
mod internal;
