//! Differential tests, which hold every way of evaluating to a naive oracle. They are compiled into the library's unit
//! tests, since they look at each tape by itself: `cargo test --lib internal`.

mod branches;
mod compare;
mod constants;
mod generated;
mod generator;
mod library;
mod neighbours;
mod odds;
mod oracle;
mod shipped;
mod shrink;
mod width;
mod windows;
