//! Rules, `let`s and functions: run in line where that is safe and small, and as routines where it is not.

use super::Lowerer;
use super::code::{Fact, is_speculable};
use super::operand::Operand;
use crate::language::check::{Binding, ExprId, Role, RuleId};
use crate::language::graph::Demand;
use crate::language::tape::instruction::{Instruction, Place};

/// A larger function is called, not inlined.
const INLINED_WEIGHT: u32 = 300;
/// Inlining recurses, so it stops at this depth of expressions.
const INLINING_DEPTH: usize = 48;

#[derive(Clone, Debug)]
pub(crate) struct Routine {
    pub(crate) id: u32,
    pub(crate) parameters: Vec<Place>,
    pub(crate) result: Place,
}

/// The value of a name, and the routine to force first if it is lazy.
#[derive(Clone, Debug)]
pub(super) struct Bound {
    value: Operand,
    lazy: Option<u32>,
}

impl Bound {
    /// A copy, if no code has to run for the value.
    pub(super) fn constant(&self) -> Option<Self> {
        (self.lazy.is_none() && self.value.constant().is_some()).then(|| self.clone())
    }
}

impl From<Operand> for Bound {
    fn from(value: Operand) -> Self {
        Self { value, lazy: None }
    }
}

impl Lowerer<'_> {
    pub(super) fn plain_rule(&mut self, rule: RuleId) -> Routine {
        if matches!(self.program[rule].role, Role::Function | Role::Label) {
            let routine = self.function(rule);
            self.lower_waiting();
            return routine;
        }
        let Bound { value, lazy } = self.lazily(self.program[rule].body);
        let routine = Routine { id: lazy.unwrap_or_default(), parameters: Vec::new(), result: self.place(&value) };
        self.rules[rule.0] = Some(Bound { value, lazy });
        routine
    }

    pub(super) fn optimised_rule(&mut self, rule: RuleId, demand: Demand) {
        let body = self.program[rule].body;
        self.rules[rule.0] = Some(if demand == Demand::Always { self.lower(body).into() } else { self.lazily(body) });
    }

    fn lazily(&mut self, expr: ExprId) -> Bound {
        let (code, value) = self.conditionally_aside(|lowerer| lowerer.lower(expr));
        if self.optimising() && is_speculable([&code]) {
            self.speculate(code);
            return value.into();
        }
        self.bodies.push(code);
        Bound { value, lazy: Some(self.bodies.len() as u32 - 1) }
    }

    pub(super) fn bind(&mut self, binding: &Binding) {
        let local = binding.local.0 as usize;
        let eager = !binding.lazy || self.graph.is_some_and(|graph| graph.always_read[local]);
        let bound = if eager { self.lower(binding.value).into() } else { self.lazily(binding.value) };
        bound.lazy.into_iter().for_each(|routine| self.emit(Instruction::Reset(routine)));
        self.locals[local] = Some(bound);
    }

    pub(super) fn read(&mut self, bound: Option<Bound>) -> Operand {
        let Some(Bound { value, lazy }) = bound else { return self.give_up() };
        if let Some(routine) = lazy.filter(|&routine| self.known.get(Fact::Forced(routine)).is_none()) {
            self.emit(Instruction::Force(routine));
            self.known.learn(Fact::Forced(routine), 0);
        }
        value
    }

    pub(super) fn call(&mut self, function: RuleId, arguments: Vec<Operand>) -> Operand {
        let (program, rule) = (self.program, &self.program[function]);
        let weight = program[rule.body].weight;
        if weight <= INLINED_WEIGHT && self.depth < INLINING_DEPTH && self.expand(weight as usize) {
            self.toll.add(weight.into(), 0);
            return self.body(function, arguments);
        }
        let routine = self.function(function);
        routine.parameters.iter().zip(&arguments).for_each(|(&parameter, argument)| self.assign(parameter, argument));
        self.emit(Instruction::Call(routine.id));
        // The next call overwrites the routine's own result.
        let result = self.register(&rule.ty);
        self.assign(result, &Self::held(routine.result));
        Self::held(result)
    }

    fn body(&mut self, function: RuleId, arguments: Vec<Operand>) -> Operand {
        let rule = &self.program[function];
        for (parameter, argument) in rule.parameters.iter().zip(arguments) {
            self.locals[parameter.local.0 as usize] = Some(argument.into());
        }
        self.lower(rule.body)
    }

    /// The function's routine. Its body is lowered later, so that a long chain of calls is no recursion here.
    fn function(&mut self, function: RuleId) -> Routine {
        if let Some(routine) = self.functions.get(&function) {
            return routine.clone();
        }
        let (program, rule) = (self.program, &self.program[function]);
        let parameters = rule.parameters.iter().map(|parameter| self.register(&program[parameter.local].ty)).collect();
        let routine = Routine { id: self.bodies.len() as u32, parameters, result: self.register(&rule.ty) };
        self.bodies.push(Vec::new());
        self.functions.insert(function, routine.clone());
        self.waiting.push(function);
        routine
    }

    pub(super) fn lower_waiting(&mut self) {
        // A function may be called before any of the main routine has run.
        self.known.forget_after(0);
        while let Some(function) = self.waiting.pop() {
            let Routine { id, parameters, result } = self.function(function);
            let write = |lowerer: &mut Self| {
                let value = lowerer.body(function, parameters.into_iter().map(Self::held).collect());
                lowerer.assign(result, &value);
            };
            let weight = self.program[self.program[function].body].weight;
            self.bodies[id as usize] = self.paying_routine(weight, write);
        }
    }
}
