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
//! [`Results`]. The default features build the command line and the language server; a game turns them off. With
//! the feature `tools`, a `Workspace` gives a program all that the command line can do.

#![cfg_attr(
    not(any(test, fuzzing)),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::disallowed_methods)
)]

// The layers, in order. Each imports only from those above it.
mod language;

mod tools;

#[cfg(feature = "tools")]
mod workspace;

#[cfg(feature = "cli")]
mod fronts;

#[cfg(feature = "cli")]
pub use fronts::cli::run_command_line;
pub use language::diagnostic::{Diagnostic, Error, Location, Result};
pub use language::project::Project;
pub use language::sheet::{Batch, BatchResults, Evaluator, Input, Instance, Output, Results, Scalar, Sheet};
pub use language::value::{Dice, DiceGroup, Roller};
pub use tools::lock::LockReport;
#[cfg(feature = "tools")]
pub use workspace::{Report, Workspace};

#[cfg(fuzzing)]
#[path = "../tests/fuzz/targets/entry.rs"]
pub mod fuzzing;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;

#[cfg(test)]
#[path = "../tests/internal/mod.rs"]
mod internal;
