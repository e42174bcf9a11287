//! Reads a data file as an instance of its sheet, and applies the settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::find::{File, Found, Shelf};
use super::sheets::Compiled;
use super::{Root, Workspace, house_rule_fields};
use crate::language::data::{self, Node, Shape};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::sheet::{Instance, Setting, argument};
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
        let loaded = self.load_named(argument)?;
        self.refuse_idle_house_rules()?;
        Ok(loaded)
    }

    pub(super) fn load_named(&self, argument: &Path) -> Result<Loaded> {
        let found = Found { file: self.host.find_file(&self.home, argument, Shelf::DATA)?, is_listed: false };
        Errors::default().or_some(self.load(&found)?)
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

    pub(super) fn load_node(&self, file: &File, node: &Node, errors: Errors) -> Result<Loaded> {
        self.load_in(&self.root_of(file), node, errors)
    }

    fn load_in(&self, root: &Root, node: &Node, errors: Errors) -> Result<Loaded> {
        let (store, chosen) = (self.store(root)?, self.options.sheet.as_ref().map(|name| argument("--sheet", name)));
        // Its notes may explain an error in the data, so they come first.
        let named = chosen.as_ref().or(node.name.as_ref()).map(|name| self.compiled(root, name)).transpose()?;
        let inherited = || self.compiled(root, &argument("sheet", store.sheet_of(node).ok()?.name())).ok();
        let instance = store.instance(node, chosen.as_ref(), &self.settings(), errors).map_err(|error| match named
            .or_else(inherited)
        {
            Some(compiled) => house_rule_fields::advise(&compiled, error),
            None => error,
        })?;
        let identity = instance.sheet().identity();
        let compiled = self.compiled(root, &argument("sheet", instance.sheet().name()))?;
        if !identity.with.is_empty() || !identity.held.is_empty() {
            for sheet in store.sheets() {
                self.note_once_on_sheet(&compiled.project, &sheet);
            }
        }
        self.note_on_instance(&instance);
        Ok(Loaded { instance, compiled })
    }

    /// An instance of the chosen sheet, with no file: the settings give all that it needs.
    pub(super) fn load_from_settings(&self) -> Result<Loaded> {
        let Some(name) = &self.options.sheet else { return Err(no_data_file().into()) };
        let nothing = data::parse_setting(&argument("no data file", "()"))?;
        let advise = |error: Diagnostic| match error.place() {
            Some(place) if error.kind() == Code::MissingField && place.source() == nothing.span.source() => {
                Diagnostic::new(Code::MissingField, error.message())
                    .help(format!("give each with `--set NAME=VALUE`, or name a data file of `{name}`"))
            }
            _ => error,
        };
        self.load_in(&self.home_root, &nothing, Errors::default()).map_err(|error| error.map(advise))
    }

    /// The file that an instance extends, read by itself. It was found in `child`'s project, and is read there.
    pub(super) fn load_parent(&self, child: &File, instance: &Instance) -> Result<Option<Loaded>> {
        let Some(parent) = instance.parent() else { return Ok(None) };
        self.load_node(child, &data::parse_setting(&parent.whole())?, Errors::default()).map(Some)
    }

    pub(super) fn apply_settings(&self, instance: Instance) -> Result<Instance> {
        let instance = instance.with_settings(&self.settings())?;
        self.note_on_instance(&instance);
        Ok(instance)
    }

    fn settings(&self) -> Vec<Setting> {
        let parse = |text: &String| Setting::parse(&Source::new("--set", text));
        let settings: Vec<Setting> = self.options.settings.iter().map(parse).collect();
        for note in settings.iter().filter_map(Setting::note) {
            self.note(note);
        }
        settings
    }

    fn note_on_instance(&self, instance: &Instance) {
        for note in instance.notes() {
            self.note(note);
        }
    }

    /// For a run that has no instance, in which a setting would otherwise do nothing, silently.
    pub(super) fn refuse_settings(&self) -> Result<()> {
        if self.options.settings.is_empty() {
            return Ok(());
        }
        Err(Diagnostic::new(Code::NeedsData, "`--set` has no input to change").help("name a data file").into())
    }
}

pub(super) fn no_data_file() -> Diagnostic {
    Diagnostic::new(Code::MissingFile, "there is no data file here")
        .help("a data file ends in `.ron`, and starts with its sheet's name")
}
