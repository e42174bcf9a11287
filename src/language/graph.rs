//! The DAG of rules: which ones a request can reach, and which it is sure to.
//!
//! Rules are evaluated on demand, but most are demanded whatever the data says. Knowing which lets the tape run them in a
//! straight line. Walks over rules keep their own stack; only those inside one formula recurse.

use crate::language::check::{Clause, ExprId, ExprKind, Program, RuleId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Demand {
    Never,
    /// On some branch.
    Maybe,
    /// On every evaluation that succeeds.
    Always,
}

pub(crate) struct Graph {
    /// By rule.
    pub(crate) demand: Vec<Demand>,
    /// By local: whether its block is sure to read it.
    pub(crate) always_read: Vec<bool>,
}

impl Graph {
    pub(crate) fn new(program: &Program, roots: impl IntoIterator<Item = RuleId>) -> Self {
        let graph =
            Self { demand: vec![Demand::Never; program.rules.len()], always_read: vec![false; program.locals.len()] };
        let mut walk =
            Walk { program, graph, demand: Demand::Always, homes: vec![0; program.locals.len()], regions: 0 };
        roots.into_iter().for_each(|root| walk.graph.demand[root.0] = Demand::Always);
        // Readers come later in the order, so going backwards settles each rule before it is walked.
        for &rule in program.order.iter().rev() {
            walk.demand = walk.graph.demand[rule.0];
            if walk.demand != Demand::Never {
                walk.visit(program[rule].body, 0);
            }
        }
        walk.graph
    }
}

/// A region is a part of a formula that runs whole or not at all. Region 0 runs whenever its rule does.
struct Walk<'a> {
    program: &'a Program,
    graph: Graph,
    demand: Demand,
    /// The region in which each local is bound.
    homes: Vec<usize>,
    regions: usize,
}

impl Walk<'_> {
    fn visit(&mut self, expr: ExprId, mut region: usize) {
        let program = self.program;
        match &program[expr].kind {
            ExprKind::Local(local) => {
                self.graph.always_read[local.0 as usize] |= self.homes[local.0 as usize] == region
            }
            kind @ (ExprKind::Rule(rule) | ExprKind::Call(rule, _)) => {
                let demand = if region == 0 { self.demand } else { Demand::Maybe };
                self.graph.demand[rule.0] = self.graph.demand[rule.0].max(demand);
                kind.for_each_child(|argument| self.visit(argument, region));
            }
            // Only the first condition is sure to run.
            kind @ ExprKind::Choose(_) => kind.for_each_child(|part| {
                self.visit(part, region);
                region = self.new_region();
            }),
            ExprKind::Block(bindings, body) => {
                bindings.iter().for_each(|binding| self.homes[binding.local.0 as usize] = region);
                self.visit(*body, region);
                for binding in bindings.iter().rev() {
                    let inner = if !binding.lazy || self.graph.always_read[binding.local.0 as usize] {
                        region
                    } else {
                        self.new_region()
                    };
                    self.visit(binding.value, inner);
                }
            }
            ExprKind::Collect(clauses, items) => self.visit_turns(clauses, items, region),
            ExprKind::Fold(fold) => {
                self.visit(fold.start, region);
                self.visit_turns(&fold.clauses, &[fold.step], region);
            }
            kind => kind.for_each_child(|child| self.visit(child, region)),
        }
    }

    fn visit_turns(&mut self, clauses: &[Clause], items: &[ExprId], mut region: usize) {
        for clause in clauses {
            self.visit(clause.expr, region);
            if !matches!(&self.program[clause.expr].kind, ExprKind::Constant(list) if !list.items().is_empty()) {
                region = self.new_region();
            }
        }
        items.iter().for_each(|&item| self.visit(item, region));
    }

    fn new_region(&mut self) -> usize {
        self.regions += 1;
        self.regions
    }
}
