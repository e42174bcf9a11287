//! The errors for a handle or an instance that is used with the wrong sheet.

use crate::language::diagnostic::{Code, Diagnostic};

/// The error for a handle or an instance used with the wrong owner.
#[cold]
pub(super) fn foreign(what: &str) -> Diagnostic {
    Diagnostic::new(Code::WrongSheet, format!("this {what} belongs to another sheet"))
        .help("`Project::sheet` and `reload` each make a new one: resolve handles again, and carry instances over with `Sheet::adopt`")
}

/// The error for an instance whose data has brought house rules or rows, where only the plain sheet will do.
pub(super) fn has_own_sheet() -> Diagnostic {
    Diagnostic::new(Code::WrongSheet, "this instance has house rules or rows that this sheet lacks")
        .help("use the sheet that `Instance::sheet` gives")
}
