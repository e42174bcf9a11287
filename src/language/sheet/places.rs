//! Finds the places in an instance's layers where its inputs were written.

use super::{Instance, setting};
use crate::language::data::{self, Located, Node};
use crate::language::source::Span;
use crate::language::value::Part;

pub(crate) struct Places<'a> {
    instance: &'a Instance,
    /// Its own text, then each parent's.
    pub(super) files: Vec<Node>,
}

impl<'a> Places<'a> {
    pub(crate) fn new(instance: &'a Instance) -> Self {
        let files = instance.layers.files.iter().filter_map(|file| data::parse_setting(file).ok());
        Self { instance, files: files.collect() }
    }

    /// The place of the part at `path`, or else of the smallest thing that holds it.
    pub(crate) fn find(&self, input: usize, path: &[Part]) -> Option<Span> {
        (0..=path.len()).rev().find_map(|length| self.find_exactly(input, &path[..length]))
    }

    pub(crate) fn find_exactly(&self, input: usize, path: &[Part]) -> Option<Span> {
        self.instance.inputs.values[input].at(path)?;
        self.in_settings(input, path).or_else(|| self.in_files(input, path))
    }

    fn in_settings(&self, input: usize, path: &[Part]) -> Option<Span> {
        let (sheet, whole) = (&self.instance.sheet, &self.instance.inputs.values[input]);
        self.instance.settings().iter().rev().filter(|(set, _)| set.root == input).find_map(|(set, text)| {
            let Some(rest) = path.strip_prefix(&set.parts[..]) else {
                return set.parts.starts_with(path).then(|| text.clone());
            };
            let node = setting(sheet, text, &set.declared.ty).ok()?;
            let value = sheet.program().types.typed(&set.declared.ty, whole.at(&set.parts)?);
            match data::locate(&node, value, rest, false) {
                Located::Here(node) => Some(node.span.clone()),
                Located::Inherited | Located::Nowhere => rest.is_empty().then(|| text.clone()),
            }
        })
    }

    fn in_files(&self, input: usize, path: &[Part]) -> Option<Span> {
        let program = self.instance.sheet.program();
        let whole = program.types.typed(&program.inputs.all[input].declared.ty, &self.instance.inputs.values[input]);
        for file in &self.files {
            let spellings = program.input_spellings(file.span.source());
            let is_it = |name: &str| {
                spellings.iter().any(|inputs| inputs.find_as_typed(name).is_some_and(|(found, _)| found == input))
            };
            let Some((.., node)) = file.fields()?.into_iter().find(|(_, name, _)| is_it(name)) else { continue };
            match data::locate(node, whole, path, self.files.len() > 1) {
                Located::Here(node) => return Some(node.span.clone()),
                Located::Inherited => {}
                Located::Nowhere => return None,
            }
        }
        None
    }
}
