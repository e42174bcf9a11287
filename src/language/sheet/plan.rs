//! What an evaluator runs: the optimised tape for some of a sheet's values.

use super::{Instance, Sheet};
use crate::language::check::RuleId;
use crate::language::tape::{Machine, Optimised};

/// The values asked for, and the tape that gives them.
pub(super) struct Plan {
    pub(super) wanted: Vec<RuleId>,
    pub(super) optimised: Optimised,
}

impl Plan {
    pub(super) fn new(sheet: &Sheet, wanted: Vec<RuleId>) -> Self {
        Self { optimised: Optimised::new(sheet.program(), &sheet.0.layout, &wanted), wanted }
    }

    /// Whether the optimised tape succeeds on an instance of its sheet.
    pub(super) fn run(&self, machine: &mut Machine<1>, instance: &Instance) -> bool {
        machine.load(&instance.inputs);
        self.optimised.run(machine, instance.sheet.program(), std::slice::from_ref(&instance.inputs))
    }
}
