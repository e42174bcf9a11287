//! Reads a data file as an instance of its sheet, and applies the settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Workspace;
use super::find::{File, Found, Shelf};
use super::sheets::Compiled;
use crate::language::data::{self, Node, Shape};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::sheet::{Instance, argument};
use crate::language::source::Source;

/// A data file, read and with the settings applied.
pub(crate) struct Loaded {
    pub(super) compiled: Arc<Compiled>,
    pub(crate) instance: Instance,
}

impl Workspace {
    /// The data files that arguments name. A folder gives all that are under it.
    pub(super) fn data_files(&self, arguments: &[PathBuf], errors: &mut Errors) -> Vec<Found> {
        let find = |argument: &PathBuf| errors.take(self.host.find_files(&self.home, argument, Shelf::DATA));
        arguments.iter().filter_map(find).flatten().collect()
    }

    /// The one data file that an argument names.
    pub(crate) fn load_one(&self, argument: &Path) -> Result<Loaded> {
        let found = Found { file: self.host.find_file(&self.home, argument, Shelf::DATA)?, is_listed: false };
        let loaded = Errors::default().or_some(self.load(&found)?)?;
        self.refuse_idle_house_rules()?;
        Ok(loaded)
    }

    /// `None` for a file in a folder that is no instance, such as a table.
    pub(super) fn load(&self, found: &Found) -> Result<Option<Loaded>> {
        match self.parse(found)? {
            Some((node, errors)) => self.load_node(&found.file, &node, errors).map(Some),
            None => Ok(None),
        }
    }

    /// A file's tree, with the errors that did not stop the parsing.
    pub(super) fn parse(&self, found: &Found) -> Result<Option<(Node, Errors)>> {
        let mut errors = Errors::default();
        let Some(node) = data::parse(&self.host.read(&found.file)?, &mut errors) else { return errors.or(None) };
        if found.is_listed && node.name.is_none() && !matches!(node.shape, Shape::Fields(_)) {
            return Ok(None);
        }
        Ok(Some((node, errors)))
    }

    pub(super) fn load_node(&self, file: &File, node: &Node, mut errors: Errors) -> Result<Loaded> {
        let name = match (&self.options.sheet, &node.name) {
            (Some(chosen), _) => argument("--sheet", chosen),
            (None, Some(name)) => name.clone(),
            (None, None) => return Err(data::names_no_sheet(node).into()),
        };
        let compiled = self.compiled(&self.root_of(file), &name)?;
        let instance = compiled.sheet.clone()?.instance_from_node(node, &mut errors);
        errors.sort();
        Ok(Loaded { instance: self.apply_settings(errors.or_some(instance)?)?, compiled })
    }

    pub(super) fn apply_settings(&self, mut instance: Instance) -> Result<Instance> {
        let mut errors = Errors::default();
        for text in &self.options.settings {
            let (source, equals) = (Source::new("--set", text), data::path::equals_sign(text).unwrap_or(0));
            errors.take(instance.set_text(&source.span(0..equals), &source.span(equals + 1..text.len())));
        }
        errors.or(instance)
    }

    /// For a run that has no instance, in which a setting would otherwise do nothing, silently.
    pub(super) fn refuse_settings(&self) -> Result<()> {
        if self.options.settings.is_empty() {
            return Ok(());
        }
        Err(Diagnostic::new(Code::NeedsData, "`--set` has no input to change").help("name a data file").into())
    }
}
