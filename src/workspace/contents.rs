//! What a project holds, for a front that lists it.

use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::Workspace;
use super::cache::Cache;
use super::find::{Found, Shelf};
use crate::language::diagnostic::Result;
use crate::language::project::Files;
use crate::language::sheet::Evaluator;
use crate::language::source::Span;
use crate::language::syntax;
use crate::tools::form::opening_comment;

/// The project's own files come first, and then the built-in ones.
#[derive(Default, Serialize)]
pub(super) struct Contents {
    rules: Vec<RulesFile>,
    data: Vec<String>,
    templates: Vec<String>,
}

#[derive(Serialize)]
struct RulesFile {
    file: String,
    sheet: Option<String>,
    extends: Option<String>,
    doc: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Summary {
    pub(super) file: String,
    /// Its sheet, and then each that the sheet extends.
    sheets: Vec<String>,
    values: Map<String, Json>,
    broken: bool,
}

impl Contents {
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.rules.iter().map(|rules| &rules.file).chain(&self.data).chain(&self.templates)
    }
}

impl RulesFile {
    fn new(files: &Files, path: &str) -> Self {
        let source = files.read(path).ok();
        let header = source.as_ref().and_then(syntax::parse_header);
        let text = |name: Option<&Span>| name.map(|name| name.text().to_owned());
        Self {
            file: files.name(path),
            sheet: text(header.as_ref().and_then(|header| header.sheet.as_ref())),
            extends: text(header.as_ref().and_then(|header| header.extends.as_ref())),
            doc: source.and_then(|source| opening_comment(source.text())),
        }
    }
}

impl Workspace {
    pub(super) fn list_contents(&self) -> Result<Contents> {
        let mut contents = Contents::default();
        for files in self.home.layers() {
            let list = |shelf: Shelf, deep| files.list_ending(shelf.folder, deep, shelf.extension);
            contents.rules.extend(list(Shelf::RULES, true)?.iter().map(|path| RulesFile::new(files, path)));
            contents.data.extend(list(Shelf::DATA, true)?.iter().map(|path| files.name(path)));
            contents.templates.extend(list(Shelf::TEMPLATES, false)?.iter().map(|path| files.name(path)));
        }
        Ok(contents)
    }

    /// A file that is no instance, such as a table, has no summary.
    pub(super) fn summarise_files(&self, files: &[&str], names: &[&str]) -> Vec<Summary> {
        let (evaluators, mut summaries) = (Cache::default(), Vec::new());
        for &file in files {
            let mut summary = Summary { file: file.to_owned(), sheets: Vec::new(), values: Map::new(), broken: false };
            match self.fill_summary(&mut summary, names, &evaluators) {
                Ok(true) => summaries.push(summary),
                Ok(false) => {}
                Err(_) => summaries.push(Summary { broken: true, ..summary }),
            }
        }
        summaries
    }

    /// Gives whether the file is an instance. `evaluators` are by the sheet's address.
    fn fill_summary(
        &self,
        summary: &mut Summary,
        names: &[&str],
        evaluators: &Cache<usize, Result<Evaluator>>,
    ) -> Result<bool> {
        let file = self.host.find_file(&self.home, Path::new(&summary.file), Shelf::DATA)?;
        let found = Found { file, is_listed: true };
        let Some((node, errors)) = self.parse(&found)? else { return Ok(false) };
        let (sheet, _) = self.store(&self.root_of(&found.file))?.sheet_and_parents(&node)?;
        summary.sheets.clone_from(&sheet.identity().lineage);

        let instance = self.load_node(&found.file, &node, errors)?.instance;
        let sheet = instance.sheet();
        let known = names.iter().filter(|name| sheet.inputs().chain(sheet.outputs()).any(|own| own == **name));
        let mut evaluator = evaluators.get(sheet.address(), || sheet.evaluator(known))?;
        if let Ok(Json::Object(values)) = serde_json::to_value(evaluator.evaluate(&instance)?) {
            summary.values = values;
        }
        Ok(true)
    }
}
