//! A naive evaluator, which walks the syntax tree and follows the language reference word for word.
//!
//! It has its own values, arithmetic, name resolution, overrides and pattern matching, so it can disagree with the checker
//! and with both tapes. It shares the parser and the reader of data. From the checker it takes only types, and only
//! where a value cannot show its own: that of a branch not taken, of an empty list, of a case, and of a rule.

mod arithmetic;
mod expression;
mod library;
mod odds;
mod value;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use expression::Scope;
pub(crate) use value::Value;

use crate::language::check::{ExprKind, Module, Program};
use crate::language::source::Span;
use crate::language::syntax::ast::{Expr, Formula, Item, Keyword, TypeName};
use crate::language::value::Type;
use crate::language::value::ops::{CollectionOp, Op};

/// The code of an evaluation that the oracle has abandoned, since it does not count steps as the engine does.
pub(crate) const TOO_LONG: &str = "too long for the oracle";

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) code: &'static str,
    /// That of a `fail` or a `require`.
    pub(crate) message: Option<String>,
    pub(crate) at: Span,
}

type Outcome<T = Value> = Result<T, Failure>;

/// A form of the language, and the kind of value that it gave.
pub(crate) type Forms = BTreeSet<(&'static str, &'static str)>;

/// The file, and the start and end in it.
type Place = (usize, usize, usize);

fn place(span: &Span) -> Place {
    (span.source().text().as_ptr().addr(), span.range().start, span.range().end)
}

/// A declaration of a name, or an override of one.
struct Definition<'a> {
    name: &'a Span,
    item: &'a Item,
    module: &'a Module,
    base: Option<Rc<Definition<'a>>>,
}

impl<'a> Definition<'a> {
    /// This definition, then each that it overrides.
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |definition| definition.base.as_deref())
    }

    fn original(&self) -> &Self {
        self.lineage().last().unwrap()
    }

    fn formula(&self) -> Option<&'a Formula> {
        if let Item::Formula(formula) = self.item { Some(formula) } else { None }
    }

    /// The type that bounds an override, or a formula's own. An input's bounds only the data.
    fn written_type(&self) -> Option<&'a TypeName> {
        let written = self.lineage().find_map(|definition| match definition.item {
            Item::Constant { ty, .. } => Some(ty),
            _ => definition.formula()?.ty.as_ref(),
        });
        written.filter(|_| !matches!(self.original().item, Item::Input { .. }))
    }
}

pub(crate) struct Oracle<'a> {
    program: &'a Program,
    types: HashMap<Place, &'a Type>,
    /// The expressions that are asked whether they are `none`.
    optionals: BTreeSet<Place>,
    /// The last definition of each name, and for a private one, the sheet that owns it.
    names: HashMap<(&'a str, Option<usize>), Rc<Definition<'a>>>,
    /// The declaration of each enum and record.
    shapes: HashMap<&'a str, &'a Item>,
    requires: Vec<(&'a Module, &'a Expr, &'a Expr)>,
}

fn key<'a>(name: &'a str, module: &Module) -> (&'a str, Option<usize>) {
    (name, name.starts_with('_').then_some(module.viewer.unit))
}

impl<'a> Oracle<'a> {
    pub(crate) fn new(modules: &'a [Module], program: &'a Program) -> Self {
        let mut types = HashMap::new();
        // Of the expressions that share a place, the first is the one written; a set starts as a list.
        for expr in &program.exprs {
            let ty = types.entry(place(&expr.span)).or_insert(&expr.ty);
            if let ExprKind::Apply(Op::Collection(CollectionOp::ToSet), _) = expr.kind {
                *ty = &expr.ty;
            }
        }
        let rules = program.rules.iter().filter(|rule| rule.role.is_named());
        types.extend(rules.map(|rule| (place(&rule.name), &rule.ty)));

        let optionals = program.exprs.iter().filter(|expr| matches!(expr.kind, ExprKind::Apply(Op::IsNone, _)));
        let optionals = optionals.map(|expr| place(&expr.span)).collect();
        let mut oracle =
            Self { program, types, optionals, names: HashMap::new(), shapes: HashMap::new(), requires: Vec::new() };
        let mut ordered = Vec::new();
        (0..modules.len()).for_each(|module| after_its_uses(module, modules, &mut Vec::new(), &mut ordered));
        for module in ordered.into_iter().map(|module| &modules[module]) {
            module.file.declarations.iter().for_each(|declaration| oracle.declare(&declaration.item, module));
        }
        oracle
    }

    fn declare(&mut self, item: &'a Item, module: &'a Module) {
        match item {
            Item::Enum { name, .. } | Item::Record { name, .. } => _ = self.shapes.insert(name.text(), item),
            Item::Require { condition, message } => self.requires.push((module, condition, message)),
            Item::Input { name, .. } | Item::Constant { name, .. } | Item::Formula(Formula { name, .. }) => {
                let base = self.names.remove(&key(name.text(), module));
                self.names.insert(key(name.text(), module), Rc::new(Definition { name, item, module, base }));
            }
            _ => {}
        }
    }

    fn find(&self, name: &'a str, scope: &Scope<'a>) -> Option<Rc<Definition<'a>>> {
        let is_visible = |found: &&Rc<Definition<'_>>| found.original().module.viewer.rank <= scope.module.viewer.rank;
        let base = scope.base.as_ref().filter(|_| name == "base");
        base.or(self.names.get(&key(name, scope.module)).filter(is_visible)).cloned()
    }

    fn type_at(&self, span: &Span) -> &'a Type {
        self.types[&place(span)]
    }

    /// Starts an evaluation, with the value given for each input.
    pub(crate) fn evaluation<'o>(&'o self, given: Vec<Option<Value>>, forms: &'o mut Forms) -> Evaluation<'o, 'a> {
        Evaluation { oracle: self, given, values: HashMap::new(), steps: 0, met_huge_number: false, forms }
    }
}

fn after_its_uses(module: usize, modules: &[Module], open: &mut Vec<usize>, ordered: &mut Vec<usize>) {
    if !ordered.contains(&module) && !open.contains(&module) {
        open.push(module);
        modules[module].uses.iter().for_each(|&used| after_its_uses(used, modules, open, ordered));
        ordered.push(module);
    }
}

/// One instance, and the rules that have been worked out for it.
pub(crate) struct Evaluation<'o, 'a> {
    oracle: &'o Oracle<'a>,
    given: Vec<Option<Value>>,
    values: HashMap<Place, (&'a str, Outcome)>,
    steps: usize,
    /// A number too large for a `Real` fails as it is widened, and the language does not say when that is.
    pub(crate) met_huge_number: bool,
    forms: &'o mut Forms,
}

impl<'a> Evaluation<'_, 'a> {
    /// Runs every `require` and, if they all hold, the rules named.
    pub(crate) fn request(&mut self, names: &[String]) -> Result<Vec<Value>, Vec<Failure>> {
        let oracle = self.oracle;
        all_or_failures(oracle.requires.iter().map(|&(module, condition, message)| {
            let scope = Scope::new(module, None);
            if self.expr(condition, &scope)?.is_true() {
                return Ok(Value::None);
            }
            let message = Some(self.expr(message, &scope)?.show(&oracle.program.types));
            Err(Failure { code: "requirement", message, at: condition.span.clone() })
        }))?;
        let definition = |name: &String| oracle.names.iter().find(|(key, _)| key.0 == name).unwrap().1;
        all_or_failures(names.iter().map(|name| self.rule(definition(name))))
    }

    /// Calls a function, without running the `require`s.
    pub(crate) fn function(&mut self, name: &'a str, arguments: Vec<Value>) -> Outcome {
        self.apply(&self.oracle.names[&(name, None)], arguments)
    }

    /// The names of the values that it has had to work out.
    pub(crate) fn demanded(&self) -> BTreeSet<&'a str> {
        self.values.values().map(|&(name, _)| name).collect()
    }

    fn given(&self, input: &str) -> Option<Value> {
        self.given[self.oracle.program.inputs.find(input).unwrap().0].clone()
    }

    fn rule(&mut self, definition: &Definition<'a>) -> Outcome {
        if let Some((_, outcome)) = self.values.get(&place(definition.name)) {
            return outcome.clone();
        }
        let outcome = match definition.item {
            Item::Input { name, ty, default } => self.given(name.text()).map(Ok).unwrap_or_else(|| {
                let value = self.declared(default.as_ref().unwrap(), Some(ty), &Scope::new(definition.module, None))?;
                Ok(self.note("default", value))
            }),
            Item::Constant { name, .. } => {
                let value = self.data(name.text(), 0, self.oracle.type_at(name));
                Ok(self.note("from", value))
            }
            _ => self.apply(definition, Vec::new()),
        };
        self.values.insert(place(definition.name), (definition.name.text(), outcome.clone()));
        outcome
    }

    fn apply(&mut self, definition: &Definition<'a>, arguments: Vec<Value>) -> Outcome {
        let formula = definition.formula().unwrap();
        let mut scope = Scope::new(definition.module, definition.base.clone());
        for (parameter, argument) in formula.parameters.iter().flatten().zip(arguments) {
            scope = scope.with(parameter.name.text(), argument);
        }
        let value = self.declared(&formula.body, definition.written_type(), &scope)?;
        let value = self.at(&formula.body, arithmetic::widen(value, self.oracle.type_at(definition.name)))?;
        Ok(if formula.keyword == Keyword::Override { self.note("override", value) } else { value })
    }

    /// A constant, or a column of a table, as the engine has read it.
    fn data(&self, name: &str, column: usize, ty: &Type) -> Value {
        let program = self.oracle.program;
        let feed = program.feeds.iter().find(|feed| feed.name.text() == name).unwrap();
        Value::import(&program.data[feed.data + column], ty, &program.types)
    }

    fn note(&mut self, form: &'static str, value: Value) -> Value {
        self.forms.insert((form, value.kind()));
        value
    }
}

fn all_or_failures(outcomes: impl Iterator<Item = Outcome>) -> Result<Vec<Value>, Vec<Failure>> {
    let (values, failures): (Vec<Outcome>, Vec<Outcome>) = outcomes.partition(Result::is_ok);
    if failures.is_empty() {
        Ok(values.into_iter().flatten().collect())
    } else {
        Err(failures.into_iter().filter_map(Result::err).collect())
    }
}
