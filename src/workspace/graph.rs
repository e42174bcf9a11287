//! Chooses the sheet whose rules are drawn.

use std::cmp::Reverse;
use std::path::Path;

use super::Workspace;
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::project::Catalogue;
use crate::language::sheet::Sheet;

impl Workspace {
    /// The file's sheet; else the one chosen; else the project's main one.
    pub(crate) fn sheet_to_draw(&self, file: Option<&Path>) -> Result<Sheet> {
        let sheet = match (file, &self.options.sheet) {
            (Some(file), _) => self.load_one(file)?.instance.sheet().clone(),
            (None, Some(chosen)) => self.sheet(chosen)?,
            (None, None) => self.sheet(&self.main_sheet()?)?,
        };
        self.refuse_idle_house_rules()?;
        Ok(sheet)
    }

    /// Of the project's own sheets, or else of the built-in ones, the one that most files extend.
    fn main_sheet(&self) -> Result<String> {
        for Catalogue { files, errors, .. } in self.home.layers().map(Catalogue::new) {
            errors.or(())?;
            let mut sheets: Vec<&str> = files.iter().filter_map(|file| Some(file.sheet()?.text())).collect();
            let extensions = |sheet: &str| {
                files.iter().filter_map(|file| file.extends()).filter(|base| base.text() == sheet).count()
            };
            sheets.sort_by_cached_key(|sheet| Reverse(extensions(sheet)));
            let Some((main, others)) = sheets.split_first() else { continue };
            if !others.is_empty() {
                self.note(format!("this is `{main}`; `--sheet` draws {}", wording::list(others, "or")));
            }
            return Ok((*main).to_owned());
        }
        Err(Diagnostic::new(Code::UnknownSheet, "there is no sheet to draw")
            .help("start a rules file with `sheet Name`")
            .into())
    }
}
