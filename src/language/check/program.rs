//! A checked sheet: every name resolved, every expression typed, and the language reduced to a few forms.
//!
//! `match`, `and`, `or`, `??` and `?.` have become [`Choice`]s and blocks; widening is written out; and operators, the
//! library and constructors are all [`Op`]s. Nodes are indices into arenas, and each keeps the span that it came from.

use std::collections::{BTreeMap, HashMap};
use std::ops::Index;
use std::sync::Arc;

use super::hiding::Hidden;
use super::names::Names;
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Span;
use crate::language::value::ops::Op;
use crate::language::value::{Declared, Domain, Fields, Type, TypeId, Types, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RuleId(pub(crate) usize);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ExprId(pub(crate) u32);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LocalId(pub(crate) u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub(crate) types: Types,
    pub(crate) rules: Vec<Rule>,
    /// Each rule after all that it reads.
    pub(crate) order: Vec<RuleId>,
    /// An input is known by its position here. `default` is set only where it is a literal.
    pub(crate) inputs: Fields,
    /// The rule that first declares each input.
    pub(crate) input_rules: Vec<RuleId>,
    /// These and the inputs' rules may have been overridden: see [`Program::current`].
    /// An output whose name is hidden is not among them.
    pub(crate) outputs: Vec<RuleId>,
    pub(crate) requires: Vec<RuleId>,
    /// Each `warn`, whose value is a list of messages.
    pub(crate) warns: Vec<RuleId>,
    /// The tests of the last sheet or house rule. Those before it were not written for its overrides.
    pub(crate) tests: Vec<RuleId>,
    pub(crate) exprs: Vec<Expr>,
    pub(crate) locals: Vec<Local>,
    /// What must be read from data files, and the values once they are.
    pub(crate) feeds: Vec<Feed>,
    pub(crate) data: Vec<Value>,
    /// Each use of a name, for an editor.
    pub(crate) references: Vec<(Span, Target)>,
    pub(crate) gap: Option<super::Gap>,
    /// What is allowed but may not be meant, of which the first hundred are kept.
    pub(crate) warnings: Vec<Diagnostic>,
    pub(super) names: Names,
    pub(super) hidden: Hidden,
    /// The cases of each enum that some rule goes through, shared by all that do.
    pub(super) case_lists: HashMap<Type, Value>,
}

/// An input, a `let`, an output, a function, an override of one, or a formula without a name.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) role: Role,
    /// For a `require` or a `warn`, its condition; for a test or a label, its text.
    pub(crate) name: Span,
    pub(crate) span: Span,
    pub(crate) doc: Option<Span>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) ty: Type,
    pub(crate) body: ExprId,
    pub(crate) reads: Vec<RuleId>,
    /// The rule that this one overrides.
    pub(crate) base: Option<RuleId>,
    /// The last override of this name, or the rule itself.
    pub(crate) current: RuleId,
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) in_house_rule: bool,
}

/// An override has the role of its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Input {
        position: usize,
        required: bool,
    },
    Constant,
    Let,
    Output,
    Function,
    Require,
    Warn,
    Test,
    /// A function that gives a label's text. No formula calls it.
    Label,
}

impl Role {
    /// Whether formulas can read it.
    #[cfg_attr(not(feature = "ide"), allow(dead_code))]
    pub(crate) fn is_named(self) -> bool {
        !matches!(self, Self::Require | Self::Warn | Self::Test | Self::Label)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) local: LocalId,
    pub(crate) domain: Domain,
}

#[derive(Clone, Debug)]
pub(crate) struct Local {
    /// `None` for a temporary.
    pub(crate) name: Option<Span>,
    pub(crate) ty: Type,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) ty: Type,
    pub(crate) span: Span,
    /// The nodes in this tree, which is the steps that running it once is charged.
    pub(crate) weight: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Constant(Value),
    /// An entry of [`Program::data`].
    Data(usize),
    /// An input as supplied, or its literal default.
    Input(usize),
    Given(usize),
    Rule(RuleId),
    Local(LocalId),
    Apply(Op, Vec<ExprId>),
    Call(RuleId, Vec<ExprId>),
    Choose(Box<Choice>),
    Block(Vec<Binding>, ExprId),
    /// A list of the items' values, for each turn of the clauses.
    Collect(Vec<Clause>, Vec<ExprId>),
    Fold(Box<Fold>),
    Labelled(Box<Labelled>),
}

/// `carried` begins as `start`, and becomes `step` at each turn of the clauses. The last is the value.
#[derive(Clone, Debug)]
pub(crate) struct Fold {
    pub(crate) carried: LocalId,
    pub(crate) start: ExprId,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) step: ExprId,
}

/// A value, with a name for explanations. Only an explanation calls `text`, so it cannot fail or slow an evaluation.
#[derive(Clone, Debug)]
pub(crate) struct Labelled {
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) text: RuleId,
    /// Reads of the locals that `text` needs, which the plain tape notes. They cannot fail.
    pub(crate) arguments: Vec<ExprId>,
    pub(crate) value: ExprId,
}

/// The value of the first arm whose condition holds.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) arms: Vec<Arm>,
    pub(crate) otherwise: ExprId,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    pub(crate) condition: ExprId,
    pub(crate) value: ExprId,
}

/// How a choice was written.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    If,
    /// With the pattern of each arm, and last of `otherwise`.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    Match(Vec<Span>),
    /// An operator, a default, a `require`, or the test of a pattern.
    Implied,
}

/// A written `let` is lazy; a temporary or a pattern's name is not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    pub(crate) local: LocalId,
    pub(crate) value: ExprId,
    pub(crate) lazy: bool,
}

/// `for local in expr` over a list, or without a local, `if expr`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clause {
    pub(crate) local: Option<LocalId>,
    pub(crate) expr: ExprId,
}

/// A table or a constant, and the files that fill it.
#[derive(Clone, Debug)]
pub(crate) struct Feed {
    pub(crate) name: Span,
    pub(crate) fills: Fills,
    pub(crate) layers: Vec<Layer>,
    /// Its place in [`Program::data`]. A table has a column there for each field.
    pub(crate) data: usize,
    /// Empty until it is filled.
    pub(crate) origins: Arc<Origins>,
}

/// Which of a feed's layers gave each of its parts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origins {
    /// The layer of each row of a table. The row's place is that of its case.
    pub(crate) rows: Vec<usize>,
    /// The layer and the place of each key of a constant. One that is no map is under `none`.
    pub(crate) keys: BTreeMap<Value, (usize, Span)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Fills {
    Table(TypeId),
    Constant(Declared),
}

/// One `from "path"`.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) module: usize,
    pub(crate) path: Span,
    /// The earlier layers whose rows this one may replace.
    pub(crate) after: Vec<usize>,
    /// The [rank](super::Viewer::rank) of the file that names it.
    pub(crate) rank: usize,
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) in_house_rule: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Rule(RuleId),
    Local(LocalId),
    Type(TypeId),
    Case(TypeId, u32),
    Field(TypeId, usize),
}

impl Program {
    /// The rule that readers of a public name get.
    pub(crate) fn find(&self, name: &str) -> Option<RuleId> {
        self.names.rule(name, super::names::Viewer::OUTSIDE).map(|rule| self.current(rule))
    }

    pub(crate) fn current(&self, rule: RuleId) -> RuleId {
        self[rule].current
    }

    /// Every public name of a value or a function.
    pub(crate) fn public_names(&self) -> impl Iterator<Item = &str> {
        self.names_seen_by(super::Viewer::OUTSIDE)
    }

    /// In the order declared.
    pub(super) fn names_seen_by(&self, viewer: super::Viewer) -> impl Iterator<Item = &str> {
        let is_seen = move |&id: &RuleId| self.names.rule(self[id].name.text(), viewer) == Some(id);
        (0..self.rules.len()).map(RuleId).filter(is_seen).map(|id| self[id].name.text())
    }

    /// The inputs, then the outputs: what a whole result holds.
    pub(crate) fn results(&self) -> impl Iterator<Item = RuleId> {
        self.input_rules
            .iter()
            .chain(&self.outputs)
            .map(|&rule| self.current(rule))
            .filter(|&rule| !self.is_hidden(rule))
    }

    pub(crate) fn is_required(&self, input: usize) -> bool {
        matches!(self[self.input_rules[input]].role, Role::Input { required: true, .. })
            && self.replacement_of(input).is_none()
    }
}

impl ExprKind {
    /// In the order of evaluation.
    pub(crate) fn for_each_child(&self, mut visit: impl FnMut(ExprId)) {
        match self {
            Self::Constant(_) | Self::Data(_) | Self::Input(_) | Self::Given(_) | Self::Rule(_) | Self::Local(_) => {}
            Self::Apply(_, arguments) | Self::Call(_, arguments) => arguments.iter().copied().for_each(visit),
            Self::Choose(choice) => {
                choice.arms.iter().flat_map(|arm| [arm.condition, arm.value]).chain([choice.otherwise]).for_each(visit)
            }
            Self::Block(bindings, body) => bindings.iter().map(|binding| binding.value).chain([*body]).for_each(visit),
            Self::Collect(clauses, items) => {
                clauses.iter().for_each(|clause| visit(clause.expr));
                items.iter().copied().for_each(visit);
            }
            Self::Fold(fold) => {
                let clauses = fold.clauses.iter().map(|clause| clause.expr);
                [fold.start].into_iter().chain(clauses).chain([fold.step]).for_each(visit)
            }
            Self::Labelled(labelled) => labelled.arguments.iter().copied().chain([labelled.value]).for_each(visit),
        }
    }

    /// The clauses of a comprehension or a fold, and what is worked out at each of their turns.
    pub(crate) fn turns(&self) -> Option<(&[Clause], &[ExprId])> {
        match self {
            Self::Collect(clauses, items) => Some((clauses, items)),
            Self::Fold(fold) => Some((&fold.clauses, std::slice::from_ref(&fold.step))),
            _ => None,
        }
    }
}

impl Index<RuleId> for Program {
    type Output = Rule;

    fn index(&self, id: RuleId) -> &Rule {
        &self.rules[id.0]
    }
}

impl Index<ExprId> for Program {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id.0 as usize]
    }
}

impl Index<LocalId> for Program {
    type Output = Local;

    fn index(&self, id: LocalId) -> &Local {
        &self.locals[id.0 as usize]
    }
}
