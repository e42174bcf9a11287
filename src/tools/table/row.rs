//! One row of a table.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::language::sheet::Sheet;
use crate::language::value::{Type, Typed, Value};

/// What the rows of one sheet have in common.
pub(crate) struct Heading {
    pub(super) sheet: Sheet,
    pub(crate) columns: Vec<Column>,
}

pub(crate) struct Column {
    pub(crate) title: String,
    pub(super) ty: Type,
}

/// A value for each column; or for the varied inputs alone, and why the rest are missing.
pub(crate) struct Row {
    pub(crate) heading: Arc<Heading>,
    pub(super) values: Vec<Value>,
    pub(crate) failure: Option<String>,
}

impl Row {
    pub(crate) fn cells(&self) -> impl Iterator<Item = Typed<'_>> {
        let types = &self.heading.sheet.program().types;
        self.heading.columns.iter().zip(&self.values).map(|(column, value)| types.typed(&column.ty, value))
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (columns, mut object) = (&self.heading.columns, serializer.serialize_map(None)?);
        for (column, cell) in columns.iter().zip(self.cells()) {
            object.serialize_entry(&column.title, &cell)?;
        }
        if let Some(why) = &self.failure {
            // A name that starts with `_` is private, so no column has it.
            let key = if columns.iter().any(|column| column.title == "error") { "_error" } else { "error" };
            object.serialize_entry(key, why)?;
        }
        object.end()
    }
}
