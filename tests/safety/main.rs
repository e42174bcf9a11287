//! What a stranger's files cannot do. `docs/limits.md` states the promises.
//!
//! Every command runs under a cap of 1 GiB. Tests of the largest inputs run only with `--release`.

#![cfg(all(target_os = "linux", feature = "cli"))]

mod commands;
mod hostile_data;
mod hostile_rules;
mod limits;
mod pack;
mod paths;
mod stack;
