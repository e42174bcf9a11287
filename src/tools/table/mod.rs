//! Tables: a row for each combination of some inputs, and a column for each value or expression asked for.

mod axis;
mod layout;
mod row;
mod sweep;
pub(crate) mod variables;

pub(crate) use layout::Aligned;
pub(crate) use row::{Heading, Row};
pub(crate) use sweep::{Request, Sweep, usual_columns};
