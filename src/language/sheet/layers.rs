//! An instance is a stack of layers: the files that it extends, its own, and then its settings.

use std::any::Any;
use std::sync::Arc;

use super::member::{Gathering, MemberFinder, Members};
use super::{Instance, Setting, Sheet};
use crate::language::data::path::Path;
use crate::language::data::{self, Node, Room};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::source::{Source, Span};

/// What an instance was read from, for errors and explanations to point into.
#[derive(Clone, Default)]
pub(super) struct Layers {
    /// Its own text, then that of each file that it extends.
    pub(super) files: Vec<Span>,
    /// The latest text for each path set.
    pub(super) settings: Vec<(Path<usize>, Span)>,
    pub(super) members: Members,
}

/// A sheet's way back to its project, in which its data may name other files.
pub(crate) trait ProjectLink: Any + Send + Sync {
    /// `errors` are those that did not stop the parsing.
    fn instance(&self, sheet: &Sheet, node: &Node, errors: Errors) -> Result<Instance>;
    fn member_finder(&self) -> Box<dyn MemberFinder>;
    /// Equal for sheets that one reading of a project gave.
    fn family(&self) -> usize;
}

/// Data that is ready to be read: every file in it has been found, but for its members'.
pub(crate) struct Stack<'a> {
    /// The data itself, then each file that it extends.
    pub(crate) files: &'a [&'a Node],
    pub(crate) settings: &'a [Setting],
}

impl Sheet {
    /// Only an expression with no sheet has none.
    pub(super) fn link(&self) -> Result<&dyn ProjectLink> {
        let lacking = || Diagnostic::new(Code::Internal, "this sheet has no project, which is a fault in rulec");
        Ok(self.identity().link.as_deref().ok_or_else(lacking)?)
    }

    /// `room` is left as what the values did not take.
    pub(crate) fn instance_from_stack(
        &self,
        stack: &Stack<'_>,
        finder: &dyn MemberFinder,
        room: &mut Room,
        mut errors: Errors,
    ) -> Result<Instance> {
        let supplied: Vec<usize> = stack.settings.iter().filter_map(|setting| setting.supplied_input(self)).collect();
        let mut gathering = Gathering::new(&self.identity().held, finder);
        let values = errors.take(self.refuse_other_sheets(stack.files)).and_then(|()| {
            let mut reader = data::Reader::new(&self.program().types, &mut errors).holding(&mut gathering);
            let values = data::read_layers(self.program(), self.name(), stack.files, &supplied, &mut reader);
            *room = reader.room;
            values
        });
        errors.sort();
        let values = errors.or_some(values)?;

        let mut instance = self.with_rows(gathering.rows)?.blank_instance();
        let inputs = Arc::make_mut(&mut instance.inputs);
        for (input, value) in values.into_iter().enumerate() {
            if let Some(value) = value {
                inputs.store(&instance.sheet.0.layout, input, value, true);
            }
        }
        Arc::make_mut(&mut instance.layers).files = stack.files.iter().map(|file| file.span.clone()).collect();
        instance.count_members(&gathering.members, &stack.files[0].head())?;
        instance.with_settings(stack.settings)
    }

    fn is_named(&self, name: &Span) -> bool {
        self.identity().lineage.iter().any(|ours| wording::folded(ours) == wording::folded(name.text()))
    }

    /// Each file may name this sheet, one that it extends, or none.
    fn refuse_other_sheets(&self, files: &[&Node]) -> Result<(), Diagnostic> {
        for (level, file) in files.iter().enumerate() {
            let Some(name) = file.name.as_ref().filter(|name| !self.is_named(name)) else { continue };
            let other = wording::brief(name.text(), 60);
            let error = Diagnostic::new(Code::WrongSheet, format!("this is a `{other}`, not a `{}`", self.name()))
                .label(name, "another sheet");
            return Err(if level == 0 {
                error.help(format!("start the data with `{}(`", self.name()))
            } else {
                error.label(&files[0].head(), "this extends it").help(format!("start the variant with `{other}(` too"))
            });
        }
        Ok(())
    }
}

impl Instance {
    pub(crate) fn with_settings(mut self, settings: &[Setting]) -> Result<Self> {
        let mut errors = Errors::default();
        for setting in settings {
            errors.take(self.apply(setting));
        }
        errors.or(self)
    }

    /// The file that it was read from.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn source(&self) -> Option<&Source> {
        self.layers.files.first().map(Span::source)
    }

    /// The file that it extends.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn parent(&self) -> Option<&Source> {
        self.layers.files.get(1).map(Span::source)
    }

    /// Each path that has been set from text, and that text.
    pub(crate) fn settings(&self) -> &[(Path<usize>, Span)] {
        &self.layers.settings
    }

    /// A note for each input that a setting gives in vain, since an override has taken its place.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn notes(&self) -> Vec<String> {
        let program = self.sheet.program();
        let own_fields = || {
            let own = self.layers.files.first().filter(|_| !self.sheet.identity().with.is_empty());
            let own = own.and_then(|own| data::parse_setting(own).ok());
            let fields = own.iter().flat_map(Node::fields).flatten();
            fields.filter_map(|(_, name, _)| Some(program.inputs.find_as_typed(name)?.0)).collect::<Vec<usize>>()
        };
        let own_fields = std::cell::LazyCell::new(own_fields);
        let note = |input: usize| {
            let replacement = &program[program.replacement_of(input)?].name;
            let is_set = self.settings().iter().any(|(path, _)| path.root == input) || own_fields.contains(&input);
            let name = replacement.text();
            is_set
                .then(|| format!("setting `{name}` changes nothing: the override at {replacement} never reads `base`"))
        };
        (0..program.inputs.all.len()).filter(|&input| self.is_given(input)).filter_map(note).collect()
    }
}
