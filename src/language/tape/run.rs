//! One evaluation on the plain tape, in which a failure stops only the rules that depend on it.

use std::sync::Arc;

use super::machine::Context;
use super::trace::Recorder;
use super::{Inputs, Machine, Plain, StepId, Trace};
use crate::language::check::{Program, RuleId};
use crate::language::value::{Fault, Value};

pub(crate) struct Run<'a> {
    plain: &'a Plain,
    context: Context<'a>,
    machine: Machine<1>,
    recorder: Recorder<'a>,
}

pub(crate) struct Failure {
    pub(crate) root: RuleId,
    pub(crate) fault: Fault,
    /// The steps that were under way, outermost first.
    pub(crate) open: Vec<StepId>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(plain: &'a Plain, program: &'a Program, inputs: &'a Arc<Inputs>) -> Self {
        let mut machine = Machine::new(&plain.tape);
        machine.load(inputs);
        let context = Context { tape: &plain.tape, program, rows: std::slice::from_ref(inputs) };
        Self { plain, context, machine, recorder: Recorder::new(program) }
    }

    /// The value of a rule, or of a function for `arguments`.
    pub(crate) fn evaluate(&mut self, root: RuleId, arguments: Option<Vec<Value>>) -> Result<Value, Failure> {
        let routine = &self.plain.routines[root.0];
        self.recorder.begin(root);
        let outcome = match arguments {
            _ if self.recorder.has_failed(root) => Err(Fault::Consequence),
            Some(arguments) => {
                for (place, value) in routine.parameters.iter().zip(arguments) {
                    self.machine.write(place, 0, value);
                }
                self.machine.run(self.context, routine.id, Some(&mut self.recorder))
            }
            None => self.machine.force(self.context, routine.id, &mut self.recorder),
        };
        let result = outcome.and_then(|()| self.machine.result(self.context, routine.result));
        result.map_err(|fault| Failure { root, fault, open: self.recorder.unwind(root) })
    }

    pub(crate) fn trace(&self) -> &Trace {
        &self.recorder.trace
    }

    pub(crate) fn spent(&self) -> (u64, u64) {
        self.machine.spent()
    }

    pub(crate) fn into_trace(self) -> Trace {
        self.recorder.trace
    }
}
