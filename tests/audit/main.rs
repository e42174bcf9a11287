//! `rulec audit` and `rulec import`, run as a user runs them. Expected figures are worked by hand.

#![cfg(feature = "cli")]

mod command;
mod exported;
mod fields;
mod findings;
mod formats;
mod import;
mod layouts;
mod nothing_lost;
mod planted;
mod printer;
mod support;
mod unread;
