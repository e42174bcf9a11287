//! Notices when a built-in sheet stands in for a project's own, so that the project's files are not read.

use super::Files;
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::sheet::Sheet;
use crate::language::syntax;

/// A project's copies of built-in files, where a sheet was built from the originals.
pub(crate) struct IgnoredCopies {
    /// The built-in sheet that reads the originals.
    sheet: String,
    names: Vec<String>,
}

impl IgnoredCopies {
    pub(crate) fn find(own: &Files, sheet: &Sheet) -> Option<Self> {
        if own.is_built_in() {
            return None;
        }
        let sources = &sheet.identity().sources;
        let (mut built_in_sheet, mut names) = (None, Vec::new());
        for source in sources {
            let Some(path) = Files::built_in_path(source) else { continue };
            if built_in_sheet.is_none() && path.starts_with("rules/") {
                built_in_sheet = syntax::parse_header(source).and_then(|header| header.sheet);
            }
            let name = own.name(path);
            if own.exists(path) && sources.iter().all(|read| read.name() != name) && !names.contains(&name) {
                names.push(name);
            }
        }
        let sheet = built_in_sheet?.text().to_owned();
        (!names.is_empty()).then_some(Self { sheet, names })
    }

    /// Whether formulas are among them, and not only tables.
    pub(crate) fn holds_rules(&self) -> bool {
        self.names.iter().any(|name| name.ends_with(".rules"))
    }

    pub(crate) fn to_diagnostic(&self) -> Diagnostic {
        let (sheet, first) = (&self.sheet, &self.names[0]);
        let others = match self.names.len() - 1 {
            0 => String::new(),
            others => format!(" or {}", wording::counted(others, "other file")),
        };
        let message = format!(
            "no file in `rules/` starts with `sheet {sheet}`, so the built-in `{sheet}` is used, and no rule reads `{first}`{others}"
        );
        Diagnostic::new(Code::UnknownSheet, message).help(if self.holds_rules() {
            format!("start the sheet's main file with `sheet {sheet}`")
        } else {
            format!("to change a built-in table, name your file in a house rule that starts with `extends {sheet}`")
        })
    }
}
