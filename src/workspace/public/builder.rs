//! What a program needs in order to let people build data without writing it: lists, forms and a live view.

use std::path::Path;

use super::report::Report;
use crate::language::diagnostic::{Errors, Result};
use crate::language::source::Source;
use crate::tools::diff::{self, FileDiff, Outcome, Snapshot};
use crate::tools::form::{FilledForm, Form};
use crate::workspace::Workspace;
use crate::workspace::find::{Found, Shelf};

/// For a builder. A built-in file is named as messages name it: `<built-in>/data/monsters/ape.ron`.
impl Workspace {
    /// The `rules`, `data` and `templates` of the project, and then the built-in ones. Each rules file comes with its `file`,
    /// the `sheet` that it declares, the one that it `extends`, and its opening comment as `doc`.
    pub fn contents(&self) -> Result<Report> {
        let contents = self.list_contents()?;
        Report::new(&lines(contents.names()), &contents)
    }

    /// The text of a file.
    pub fn source(&self, file: &str) -> Result<String> {
        Ok(self.host.read(&self.host.find_file(&self.home, file.as_ref(), Shelf::DATA)?)?.text().to_owned())
    }

    /// A row for each data file that is no table: its `file`, its sheet and those that it extends as `sheets`, the `values` of
    /// such `names` as the sheet has, and whether it is `broken`.
    pub fn summarise(&self, files: &[&str], names: &[&str]) -> Result<Report> {
        let summaries = self.summarise_files(files, names);
        Report::new(&lines(summaries.iter().map(|summary| &summary.file)), &summaries)
    }

    /// A sheet's inputs, with their types, domains, defaults, titles and groups.
    pub fn blank_form(&self, sheet: &str) -> Result<Report> {
        let form = Form::new(&self.sheet(sheet)?);
        Ok(Report::new(&form.text(), &form)?.warning_of(form.warnings))
    }

    /// A data file's [`form`](Self::blank_form), with the inputs that are `given`, those `inherited`, and both merged as
    /// `values`. They are as written, so a file with wrong values still has its form.
    pub fn form(&self, file: &str) -> Result<Report> {
        let found = Found { file: self.host.find_file(&self.home, file.as_ref(), Shelf::DATA)?, is_listed: false };
        let (node, _) = Errors::default().or_some(self.parse(&found)?)?;
        let (sheet, parents) = self.store(&self.root_of(&found.file))?.sheet_and_parents(&node)?;
        let filled = FilledForm::new(&sheet, &node, &parents.iter().map(|parent| &**parent).collect::<Vec<_>>());
        Ok(Report::new(&filled.form.text(), &filled)?.warning_of(filled.form.warnings))
    }

    /// As [`eval`](Self::eval), but its text is a template's.
    pub fn eval_through(&self, file: &str, template: &str) -> Result<Report> {
        let loaded = self.load_one(file.as_ref())?;
        let evaluated = loaded.evaluate()?;
        let text = self.template(Path::new(template))?.render(&[evaluated.subject()?])?;
        Ok(Report::new(&text, &evaluated.results)?.warning_of(loaded.instance.warnings()))
    }

    /// What has moved in one file since `before`, as [`diff`](Self::diff) gives it. Nothing has, if it was invalid there.
    pub fn diff_from(&self, before: &Self, file: &str) -> Result<Report> {
        let snapshot = |workspace: &Self| Snapshot::of_results(&workspace.load_named(file.as_ref())?.instance);
        let after = snapshot(self)?;
        let outcome = match snapshot(before) {
            Ok(before) => {
                Outcome::Compared { sheet: after.sheet.name().to_owned(), changes: diff::changes(&before, &after) }
            }
            Err(_) => Outcome::Mended,
        };
        super::diff_report(|take| take(FileDiff { file: file.to_owned(), outcome }).map(|()| Errors::default()))
    }

    /// Every file that goes into a data file's values: itself, its parents, its members, and their rules and tables.
    pub fn dependencies(&self, file: &str) -> Result<Report> {
        let loaded = self.load_named(file.as_ref())?;
        let mut names: Vec<&str> = Vec::new();
        for name in loaded.instance.every_source().into_iter().map(Source::name) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Report::new(&lines(names.iter()), &names)
    }
}

pub(super) fn lines(items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    items.map(|item| format!("{item}\n")).collect()
}
