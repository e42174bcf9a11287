//! How values came about: a graph of steps, from each value asked for down to the data.
//!
//! A step is something with a name: a rule, a call, a `let`, an input or a table's cell, or one part of it. All that a step
//! says is read from the trace of a real evaluation; nothing is worked out a second time.
//!
//! Invariants: a step exists once, however often it is read. Steps are opened breadth first from a queue, because the rules
//! choose how long a chain is, and so whatever a depth or a limit cuts off is what lies deepest.

mod formula;
mod lines;
mod members;
mod primitive;
mod reasons;
mod report;
mod sources;
mod subject;
mod sum;
mod terms;
mod tree;

use std::cell::Cell;
use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use crate::language::check::{Expr, ExprKind, LocalId, Program, Role, RuleId};
use crate::language::data::path;
use crate::language::diagnostic::{Result, wording};
use crate::language::limits::EXPLANATION_WORK;
use crate::language::sheet::Instance;
use crate::language::sheet::origin::{Focus, Places};
use crate::language::source::Span;
use crate::language::syntax::ast;
use crate::language::tape::{StepId, Trace};
use crate::language::value::{Part, Typed};
pub(crate) use report::Explained;
use subject::{Origin, Subject};
pub(crate) use sum::{Sum, Term};
use terms::SumReader;

/// A comment or a formula is cut to about this many bytes.
const TEXT_BYTES: usize = 1000;
/// A larger value is given only as short text, unless it was asked for.
const VALUE_SIZE: u64 = 1000;

#[derive(Debug, Serialize)]
pub(crate) struct Explanation {
    /// The step of each path asked for; `None` where the value has no such part.
    pub(crate) roots: Vec<Option<usize>>,
    /// For each path, its value as a plain sum, if it is an exact number or dice.
    #[serde(skip)]
    pub(crate) sums: Vec<Option<Sum>>,
    /// The nearest to a root come first, and those within members last.
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Step {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) value: Option<serde_json::Value>,
    /// The value as short text.
    pub(crate) shown: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) doc: Option<String>,
    /// As written, but with each choice replaced by the branch taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) formula: Option<String>,
    /// The formula with values for names, where that says more than the formula and the value do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) filled: Option<String>,
    /// Why those branches were taken.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) because: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) changed_by: Option<Change>,
    /// The steps that this one read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) from: Vec<usize>,
    /// Whether a depth or a limit has left any out of `from`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) cut: bool,
    /// Whether it is only a part of the named value, which its comment is about.
    #[serde(skip)]
    is_part: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    #[default]
    Formula,
    Input,
    /// An input that the data leaves out.
    Default,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Change {
    HouseRule,
    Set,
}

impl Explanation {
    /// Explains every path from one evaluation, to `depth` steps below each.
    pub(crate) fn new(instance: &Instance, paths: &[Span], depth: usize) -> Result<Self> {
        Self::for_work(instance, paths, depth, &Cell::new(EXPLANATION_WORK))
    }

    /// For a member, out of what is left of its holder's work.
    fn within(member: &Instance, paths: &[Span], depth: usize, work_left: &Cell<u64>) -> Option<Self> {
        if work_left.get() == 0 { None } else { Self::for_work(member, paths, depth, work_left).ok() }
    }

    fn for_work(instance: &Instance, paths: &[Span], depth: usize, work_left: &Cell<u64>) -> Result<Self> {
        let (sheet, program) = (instance.sheet(), instance.sheet().program());
        let paths: Vec<_> =
            paths.iter().map(|written| path::to_value(program, sheet.name(), written)).collect::<Result<_>>()?;
        let mut seen = HashSet::new();
        let wanted: Vec<RuleId> = paths.iter().map(|path| path.root).filter(|&rule| seen.insert(rule)).collect();
        let traced = sheet.trace(instance, &wanted)?;
        let run = Run::new(instance, &traced.trace, work_left);

        let mut graph = Graph::default();
        let roots = paths.iter().map(|path| {
            let value = &traced.values[wanted.iter().position(|&rule| rule == path.root)?];
            let whole = program.types.typed(&program[path.root].ty, value);
            let subject = Subject::new(Origin::Rule(path.root.0), whole, &path.parts);
            (subject.path == path.parts).then(|| graph.add(&run, subject, 0))
        });
        let roots: Vec<Option<usize>> = roots.collect();
        let mut reader = SumReader::new(&run);
        let sums = paths.iter().zip(&roots).map(|(path, root)| {
            reader.read(Focus::new(traced.trace.formula(path.root)?, &path.parts), &graph.steps[(*root)?].name)
        });
        let mut sums: Vec<Option<Sum>> = sums.collect();
        graph.open_all(&run, depth);
        let mut of_members = graph.open_members(&run, depth);
        for (sum, root) in sums.iter_mut().zip(&roots) {
            *sum = root.and_then(|root| of_members.remove(&root)).or(sum.take());
        }
        Ok(Self { roots, sums, steps: graph.steps })
    }

    /// The plain sum of one of the roots.
    pub(crate) fn sum(&self, root: usize) -> Option<&Sum> {
        self.sums[self.roots.iter().position(|&other| other == Some(root))?].as_ref()
    }
}

/// A rule's value as a plain sum, if the rules label any of it.
#[cfg_attr(not(feature = "ide"), allow(dead_code))]
pub(crate) fn labelled_sum(instance: &Instance, rule: RuleId) -> Option<Sum> {
    let traced = instance.sheet().trace(instance, &[rule]).ok()?;
    let work_left = Cell::new(EXPLANATION_WORK);
    let run = Run::new(instance, &traced.trace, &work_left);
    let sum = SumReader::new(&run).read(Focus::new(traced.trace.formula(rule)?, &[]), run.program[rule].name.text());
    sum.filter(|sum| sum.is_labelled)
}

/// The steps so far, and for each, what it is about and how far it lies from a root.
#[derive(Default)]
struct Graph<'a> {
    steps: Vec<Step>,
    subjects: Vec<(Subject<'a>, usize)>,
    indices: BTreeMap<(Origin, Vec<Part>), usize>,
}

impl<'a> Graph<'a> {
    fn add(&mut self, run: &Run<'a>, subject: Subject<'a>, depth: usize) -> usize {
        *self.indices.entry(subject.key()).or_insert_with(|| {
            let value = Some(subject.part).filter(|part| depth == 0 || part.value.size() <= VALUE_SIZE);
            run.spend(100 + 20 * value.map_or(0, |part| part.value.size()));
            self.steps.push(Step {
                name: run.name(&subject),
                value: value.and_then(|part| serde_json::to_value(part).ok()),
                shown: run.show(subject.part),
                is_part: !subject.path.is_empty(),
                ..Step::default()
            });
            self.subjects.push((subject, depth));
            self.steps.len() - 1
        })
    }

    fn open_all(&mut self, run: &Run<'a>, deepest: usize) {
        let mut next = 0;
        while let Some((subject, depth)) = self.subjects.get(next).cloned() {
            let mut step = std::mem::take(&mut self.steps[next]);
            let mut listed = HashSet::new();
            for source in run.open(&subject, &mut step) {
                let is_known = self.indices.contains_key(&source.key());
                if !is_known && (depth >= deepest || run.is_spent()) {
                    step.cut = true;
                } else {
                    step.from.extend(Some(self.add(run, source, depth + 1)).filter(|&index| listed.insert(index)));
                }
            }
            self.steps[next] = step;
            next += 1;
        }
    }
}

/// One traced evaluation, and the work that may still go into explaining it.
struct Run<'a> {
    instance: &'a Instance,
    program: &'a Program,
    trace: &'a Trace,
    places: Places<'a>,
    /// The locals that a written `let` declares.
    lets: HashSet<LocalId>,
    work_left: &'a Cell<u64>,
}

impl<'a> Run<'a> {
    fn new(instance: &'a Instance, trace: &'a Trace, work_left: &'a Cell<u64>) -> Self {
        let program = instance.sheet().program();
        let bindings = program.exprs.iter().flat_map(|expr| match &expr.kind {
            ExprKind::Block(bindings, _) => &bindings[..],
            _ => &[],
        });
        let lets = bindings.filter(|binding| binding.lazy).map(|binding| binding.local).collect();
        Self { instance, program, trace, places: Places::new(instance), lets, work_left }
    }

    /// Fills in what a step says, and gives what it read.
    fn open(&self, subject: &Subject<'a>, step: &mut Step) -> Vec<Subject<'a>> {
        let body = match subject.origin {
            _ if self.is_spent() => None,
            Origin::Cell { column, row } => {
                self.describe_cell(column, row, step);
                return Vec::new();
            }
            Origin::Let(local, value) => {
                step.place = self.program[LocalId(local)].name.as_ref().map(Span::to_string);
                Some(value)
            }
            Origin::Call(function, call) => {
                self.describe_rule(RuleId(function), step);
                self.last_child(call).filter(|&body| self.trace[body].expr == self.program.rules[function].body)
            }
            Origin::Rule(rule) => {
                let (id, rule) = (RuleId(rule), &self.program.rules[rule]);
                self.describe_rule(id, step);
                match (rule.role, rule.base, &self.program[rule.body].kind) {
                    (Role::Input { position, .. }, None, body) => {
                        self.describe_input(position, subject, step);
                        if self.instance.is_given(position) || matches!(body, ExprKind::Input(_)) {
                            return Vec::new();
                        }
                        self.trace.formula(id).and_then(|choice| self.last_child(choice))
                    }
                    (Role::Constant, None, ExprKind::Data(data)) => {
                        self.describe_constant(*data, &subject.path, step);
                        return Vec::new();
                    }
                    _ => self.trace.formula(id),
                }
            }
        };
        let Some(body) = body else {
            step.cut = true;
            return Vec::new();
        };
        let start = Focus::new(body, &subject.path);
        let maker = self.describe_formula(start.clone(), step);
        self.sources(subject, start, &maker, &mut step.cut)
    }

    fn describe_rule(&self, rule: RuleId, step: &mut Step) {
        let rule = &self.program[rule];
        step.doc = self.doc(rule.doc.as_ref());
        step.place = Some(rule.name.to_string());
        step.changed_by = rule.in_house_rule.then_some(Change::HouseRule);
    }

    fn doc(&self, comment: Option<&Span>) -> Option<String> {
        self.spend(comment?.text().len() as u64);
        let words = ast::doc_text(comment?).split_whitespace().collect::<Vec<_>>().join(" ");
        Some(wording::brief(&words, TEXT_BYTES)).filter(|doc| !doc.is_empty())
    }

    fn show(&self, value: Typed<'_>) -> String {
        // Even a short text is cut from a list of all the items.
        self.spend(value.value.size().min(1_000_000));
        value.brief()
    }

    fn expr(&self, step: StepId) -> &'a Expr {
        &self.program[self.trace[step].expr]
    }

    fn value(&self, step: StepId) -> Option<Typed<'a>> {
        Some(self.program.types.typed(&self.expr(step).ty, self.trace[step].value.as_ref()?))
    }

    fn children(&self, step: StepId) -> Vec<StepId> {
        let children: Vec<StepId> = self.trace.children(step).collect();
        self.spend(10 + children.len() as u64);
        children
    }

    fn last_child(&self, step: StepId) -> Option<StepId> {
        self.children(step).pop()
    }

    fn spend(&self, work: u64) {
        self.work_left.update(|left| left.saturating_sub(work));
    }

    fn is_spent(&self) -> bool {
        self.work_left.get() == 0
    }
}
