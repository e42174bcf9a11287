//! `--with`: switches house rules on in each project that a run uses, and sees that none is passed over in silence.

use std::path::Path;

use super::Workspace;
use crate::fronts::cli::find::{self, File};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::project::Project;
use crate::language::source::{Source, Span};
use crate::language::syntax;

impl Workspace {
    /// The home project, with its house rules on.
    pub(in crate::fronts::cli) fn project(&self) -> Project {
        self.with_house_rules(self.home.clone())
    }

    pub(super) fn with_house_rules(&self, project: Project) -> Project {
        self.house_rules.iter().fold(project, |project, (file, source)| {
            let root = file.path().and_then(Path::parent).and_then(find::root_above);
            // A project may lie inside another, and its house rules still read its own files.
            let is_nested =
                root.as_ref().and_then(|root| project.files().path_of(root)).is_some_and(|path| !path.is_empty());
            let path = match file {
                File::BuiltIn(path) => Some(path.clone()),
                _ => file.path().filter(|_| !is_nested).and_then(|path| project.files().path_of(path)),
            };
            // Either way it is named as its project names it, so that another house rule's `use` means the same file.
            if let Some(path) = path {
                return project.with_house_rule(&format!("../{path}"));
            }
            let home = root.and_then(|root| Project::open(root).ok());
            let name = home.as_ref().and_then(|home| Some(home.files().name(&home.files().path_of(file.path()?)?)));
            project.with_loose_house_rule(
                name.map_or_else(|| source.clone(), |name| Source::new(name, source.text())),
                home,
            )
        })
    }

    /// The names of the sheets that the house rules extend, each of which is checked with them switched on.
    pub(in crate::fronts::cli) fn extended_sheets(&self) -> Result<Vec<String>> {
        let extended = |(_, source): &(File, Source)| -> Option<Span> {
            syntax::parse_header(source).filter(|header| header.sheet.is_none())?.extends
        };
        let (project, mut errors) = (self.project(), Errors::default());
        let sheets = self.house_rules.iter().filter_map(extended).map(|name| project.sheet_named_at(&name));
        let names = sheets.filter_map(|sheet| Some(errors.take_new(sheet)?.name().to_owned())).collect();
        errors.or(names)
    }

    /// A house rule that changed none of the sheets used would otherwise do nothing, silently.
    pub(in crate::fronts::cli) fn refuse_idle_house_rules(&self) -> Result<()> {
        let compiled = self.compiled();
        let is_used = |rule: &Source| {
            compiled
                .iter()
                .flat_map(|compiled| &compiled.sheet.identity().sources)
                .any(|source| source.text() == rule.text())
        };
        let Some((_, idle)) = self.house_rules.iter().find(|(_, source)| !is_used(source)) else { return Ok(()) };
        let header = syntax::parse_header(idle).map_or_else(|| idle.span(0..0), |header| header.span);
        let error =
            Diagnostic::new(Code::IdleHouseRule, format!("`{}` changes no sheet that is used here", idle.name()))
                .label(&header, "it is for this sheet");
        Err(error.help("name data of that sheet, or leave the house rule out").into())
    }
}
