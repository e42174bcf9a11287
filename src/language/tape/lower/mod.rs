//! Lowers a program to a tape.
//!
//! One walk serves both tapes. When optimising it is a partial evaluator: an expression gives an [`Operand`], which says
//! as much as is known about its value, and code is emitted only for what is not.

mod arithmetic;
mod choice;
mod code;
mod constant;
mod expression;
mod fold;
mod link;
mod loops;
mod operand;
mod parts;
mod results;
mod routines;
mod words;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::instruction::{Instruction, Place, Shape, Tape, WordInstruction};
use super::machine::Context;
use super::{Inputs, Layout, Machine, Width};
use crate::language::check::{Program, Role, RuleId};
use crate::language::graph::{Demand, Graph};

use crate::language::value::Budget;
use code::{Known, Toll};
use operand::Operand;
use routines::{Bound, Routine};

/// The expressions that inlining, unrolling and tabulating may add to one tape, in all.
const EXPANSION: usize = 200_000;

/// The whole program, step by step.
#[derive(Debug)]
pub(crate) struct Plain {
    pub(super) tape: Tape,
    /// By rule.
    pub(super) routines: Vec<Routine>,
}

/// The `require`s and some chosen rules, as fast as they can be made.
#[derive(Debug)]
pub(crate) struct Optimised {
    pub(crate) tape: Tape,
    /// One for each rule asked for.
    pub(crate) shapes: Vec<Shape>,
    /// The registers of the shapes' columns.
    pub(crate) result_words: Vec<u32>,
    pub(crate) result_boxes: Vec<u32>,
    /// The inputs' words that the tape reads.
    pub(crate) input_words: Vec<u32>,
}

impl Plain {
    pub(crate) fn new(program: &Program, layout: &Layout) -> Self {
        let mut lowerer = Lowerer::new(program, layout, None);
        let mut routines = vec![None; program.rules.len()];
        program.order.iter().for_each(|&rule| routines[rule.0] = Some(lowerer.plain_rule(rule)));
        Self { tape: lowerer.link(&[]).0, routines: routines.into_iter().flatten().collect() }
    }
}

impl Optimised {
    pub(crate) fn new(program: &Program, layout: &Layout, wanted: &[RuleId]) -> Self {
        let graph = Graph::new(program, program.requires.iter().chain(wanted).copied());
        let mut lowerer = Lowerer::new(program, layout, Some(&graph));
        for &rule in program
            .order
            .iter()
            .filter(|&&rule| graph.demand[rule.0] != Demand::Never && program[rule].role != Role::Function)
        {
            lowerer.optimised_rule(rule, graph.demand[rule.0]);
        }
        lowerer.finish(wanted)
    }

    /// One that leaves everything to the plain tape, and so takes no time to make.
    #[cfg(feature = "tools")]
    pub(crate) fn giving_up(program: &Program, layout: &Layout, wanted: &[RuleId]) -> Self {
        Lowerer::new(program, layout, None).giving_up(wanted)
    }

    /// Runs over as many lanes as there are rows, and says whether every one succeeded.
    #[inline]
    pub(crate) fn run<const LANES: usize, W: Width>(
        &self,
        machine: &mut Machine<LANES, W>,
        program: &Program,
        rows: &[Arc<Inputs>],
    ) -> bool {
        machine.run(Context { tape: &self.tape, program, rows }, 0, None).is_ok()
    }
}

struct Lowerer<'a> {
    program: &'a Program,
    layout: &'a Layout,
    /// Present when optimising.
    graph: Option<&'a Graph>,
    tape: Tape,
    /// The code being written, and that of each finished routine. Routine 0 is the main one.
    code: Vec<Instruction>,
    bodies: Vec<Vec<Instruction>>,
    emitted: usize,
    rules: Vec<Option<Bound>>,
    locals: Vec<Option<Bound>>,
    functions: HashMap<RuleId, Routine>,
    /// Functions that are called but not yet lowered.
    waiting: Vec<RuleId>,
    known: Known,
    /// By register.
    definitions: Vec<Option<WordInstruction>>,
    /// The registers that say whether a place holds `none`.
    none_tests: HashMap<u32, Place>,
    /// The result of the latest branch, and how much had been emitted when it ended.
    latest_branch: Option<(Place, usize)>,
    /// The results of branches that end an arm, and so have not been read.
    unread_results: HashSet<Place>,
    numbers: HashMap<i64, u32>,
    columns: HashMap<Vec<i64>, u32>,
    /// Whether the code being written runs on every evaluation.
    certain: bool,
    /// The bits that the inputs' words must have, which is checked once at the start.
    assumed: Vec<i64>,
    toll: Toll,
    expansion: usize,
    depth: usize,
    /// For folding constants.
    budget: Budget,
    /// How many loops have gone through a list that is a constant.
    loops_over_constants: usize,
    /// What is left for trying to work out such loops now.
    trials: Budget,
    /// Whether this tape is such a try, and so may read no input.
    is_trial: bool,
}

impl<'a> Lowerer<'a> {
    fn new(program: &'a Program, layout: &'a Layout, graph: Option<&'a Graph>) -> Self {
        Self {
            program,
            layout,
            graph,
            tape: Tape { words: vec![0; layout.words], ..Tape::default() },
            code: Vec::new(),
            bodies: vec![Vec::new()],
            emitted: 0,
            rules: vec![None; program.rules.len()],
            locals: vec![None; program.locals.len()],
            functions: HashMap::new(),
            waiting: Vec::new(),
            known: Known::default(),
            definitions: vec![None; layout.words],
            none_tests: HashMap::new(),
            latest_branch: None,
            unread_results: HashSet::new(),
            numbers: HashMap::new(),
            columns: HashMap::new(),
            certain: true,
            assumed: vec![0; layout.words],
            toll: Toll::default(),
            expansion: if graph.is_some() { EXPANSION } else { 0 },
            depth: 0,
            budget: Budget::FULL,
            loops_over_constants: 0,
            trials: Budget::FULL,
            is_trial: false,
        }
    }

    fn optimising(&self) -> bool {
        self.graph.is_some()
    }

    /// Whether there is room to grow the tape by about `size`, which it then takes.
    fn expand(&mut self, size: usize) -> bool {
        let room = self.optimising() && size <= self.expansion;
        self.expansion -= if room { size } else { 0 };
        room
    }

    /// How much of the room to grow has been taken.
    fn expanded(&self) -> usize {
        EXPANSION - self.expansion
    }

    /// An operand for a value that code has put in `place`.
    fn held(place: Place) -> Operand {
        match place {
            Place::Word(register, unboxed) => Operand::Word(operand::Word::any(register, unboxed), unboxed),
            _ => Operand::Boxed(place),
        }
    }
}
