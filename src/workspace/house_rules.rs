//! Switches house rules on in each project that a run uses, and sees that none is passed over in silence.

use std::path::Path;

use super::find::{File, Shelf};
use super::{Host, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::project::Project;
use crate::language::source::Source;
use crate::language::syntax;

pub(super) struct HouseRule {
    file: File,
    source: Source,
}

impl Host {
    pub(super) fn house_rule(&self, home: &Project, argument: &Path) -> Result<HouseRule> {
        let file = self.find_file(home, argument, Shelf::RULES)?;
        Ok(HouseRule { source: self.read(&file)?, file })
    }
}

impl Workspace {
    pub(super) fn switch_house_rules_on(&self, mut project: Project) -> Project {
        for house_rule in &self.house_rules {
            project = self.switch_on(house_rule, project);
        }
        #[cfg(feature = "ide")]
        for path in self.options.editing.iter().flat_map(|editing| &editing.house_rules) {
            project = project.with_house_rule(path);
        }
        project
    }

    /// The file is named as its own project names it, so that another house rule's `use` means the same file.
    fn switch_on(&self, HouseRule { file, source }: &HouseRule, project: Project) -> Project {
        let path = match file {
            File::BuiltIn(path) => return project.with_house_rule(&format!("../{path}")),
            File::Piped => return project.with_loose_house_rule(source.clone(), None),
            File::Saved(path) => path,
        };
        let root = path.parent().and_then(|folder| self.host.root_above(folder));
        // A project may lie inside another, and its house rules still read its own files.
        let is_nested = root.as_ref().and_then(|root| project.path_of(root)).is_some_and(|inner| !inner.is_empty());
        if !is_nested && let Some(inside) = project.path_of(path) {
            return project.with_house_rule(&format!("../{inside}"));
        }
        let home = root.and_then(|root| self.host.open_folder(&root).ok());
        let source = match home.as_ref().and_then(|home| Some(home.files().name(&home.path_of(path)?))) {
            Some(name) => Source::new(name, source.text()),
            None => source.clone(),
        };
        project.with_loose_house_rule(source, home)
    }

    /// The names of the sheets that the house rules extend, each of which is checked with them switched on.
    pub(super) fn extended_sheets(&self) -> Result<Vec<String>> {
        let (project, mut errors, mut names) = (self.home_project()?, Errors::default(), Vec::new());
        for house_rule in &self.house_rules {
            let Some(header) = syntax::parse_header(&house_rule.source) else { continue };
            if let (None, Some(extended)) = (header.sheet, header.extends)
                && let Some(sheet) = errors.take_new(project.sheet_named_at(&extended))
            {
                names.push(sheet.name().to_owned());
            }
        }
        errors.or(names)
    }

    /// A house rule that changed none of the sheets used would otherwise do nothing, silently.
    pub(super) fn refuse_idle_house_rules(&self) -> Result<()> {
        if self.options.allows_idle_house_rules {
            return Ok(());
        }
        let sheets = self.sheets_so_far();
        for HouseRule { source: rule, .. } in &self.house_rules {
            let mut sources = sheets.iter().flat_map(|sheet| &sheet.identity().sources);
            if sources.any(|source| source.text() == rule.text()) {
                continue;
            }
            let header = syntax::parse_header(rule).map_or_else(|| rule.span(0..0), |header| header.span);
            let message = format!("`{}` changes no sheet that is used here", rule.name());
            return Err(Diagnostic::new(Code::IdleHouseRule, message)
                .label(&header, "it is for this sheet")
                .help("name data of that sheet, or leave the house rule out")
                .into());
        }
        Ok(())
    }
}
