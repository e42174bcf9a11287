//! The file that an editor asks about, and the data file whose values it shows.

use std::cell::OnceCell;
use std::sync::Arc;

use super::model::Model;
use super::positions::Positions;
use crate::language::check::Fills;
use crate::language::diagnostic::Error;
use crate::language::project::look_up::file_name;
use crate::language::sheet::Instance;
use crate::language::source::Source;

pub(crate) struct Subject {
    pub(crate) source: Source,
    pub(crate) role: FileRole,
    /// Whether the editor's text starts with a byte-order mark, which `source` has lost.
    has_mark: bool,
    positions: OnceCell<Positions>,
}

pub(crate) enum FileRole {
    Rules(Arc<Model>),
    /// The inputs of one creature or thing.
    Instance(Arc<Model>),
    /// The rows of a table, or a constant.
    Table(Arc<Model>, Fills),
    /// RON that no sheet reads, and why not if it names one.
    Stray(Option<Error>),
}

impl Subject {
    pub(crate) fn new(source: Source, role: FileRole, has_mark: bool) -> Self {
        Self { source, role, has_mark, positions: OnceCell::new() }
    }

    pub(crate) fn model(&self) -> Option<&Arc<Model>> {
        match &self.role {
            FileRole::Rules(model) | FileRole::Instance(model) | FileRole::Table(model, _) => Some(model),
            FileRole::Stray(_) => None,
        }
    }

    pub(crate) fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| Positions::new(&self.source, self.has_mark))
    }
}

pub(crate) struct Sample {
    pub(crate) source: Source,
    /// The subject's own model, unless the data is of a sheet that extends it.
    pub(crate) model: Arc<Model>,
}

impl Sample {
    pub(super) fn name(&self) -> &str {
        file_name(self.source.name())
    }

    /// `None` while the rules or the data have errors, or if the data has house rules that the model lacks.
    pub(super) fn instance(&self) -> Option<Instance> {
        let sheet = self.model.sheet()?;
        let instance = sheet.instance_from_source(&self.source).ok()?;
        (instance.sheet().identity().with.len() == sheet.identity().with.len()).then_some(instance)
    }
}
