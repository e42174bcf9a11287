//! Checks each rule: first every signature, then every formula, each after those that it reads.

use super::declare::Written;
use super::order::{self, Edge};
use super::{Checker, Clause, ExprId, ExprKind, Role, Rule, RuleId, Scope, reads};
use crate::language::diagnostic::Code;
use crate::language::source::Span;
use crate::language::syntax::ast::{self, Formula, Item};
use crate::language::value::ops::Op;
use crate::language::value::{Declared, Type, Value};

impl Checker<'_> {
    pub(super) fn define_rules(&mut self, written: &[Written<'_>]) {
        let mut signatures: Vec<Option<Declared>> = Vec::with_capacity(written.len());
        for (id, written) in written.iter().enumerate() {
            self.viewer = written.viewer;
            let inherited = self.program.rules[id].base.and_then(|base| signatures[base.0].clone());
            let declared = self.signature(RuleId(id), written).or(inherited);
            self.program.rules[id].ty = declared.as_ref().map_or(Type::Unknown, |declared| declared.ty.clone());
            signatures.push(declared);
        }
        for id in self.order_rules(written) {
            (self.viewer, self.base) = (written[id].viewer, self.program.rules[id].base);
            let body = self.body(RuleId(id), &written[id], signatures[id].take());
            self.finish_rule(RuleId(id), body);
            self.program.order.push(RuleId(id));
        }
        // Last, since an override that writes its type may come before the base whose type is inferred.
        for (id, written) in written.iter().enumerate() {
            if let Item::Formula(Formula { ty: Some(ty), .. }) = &written.declaration.item
                && let Rule { base: Some(base), ty: new, .. } = self.program.rules[id].clone()
            {
                let Rule { name, ty: old, .. } = self.program[base].clone();
                self.refuse_changed_type(&new, &ty.span, &old, &name);
            }
        }
    }

    fn order_rules(&mut self, written: &[Written<'_>]) -> Vec<usize> {
        let mut scope = Scope::new();
        let edges: Vec<Vec<Edge<'_>>> =
            written.iter().enumerate().map(|(id, written)| self.edges(RuleId(id), written, &mut scope)).collect();
        let (order, cycles) = order::sort(&edges);
        for cycle in &cycles {
            let error = order::cycle_error(Code::Cycle, cycle, "reads", |id| self.program.rules[id].name.text());
            let needs_type = cycle.iter().any(|&(id, at)| self.program.rules[id].name == *at);
            self.errors.push(error.help(match &self.program.rules[cycle[0].0] {
                _ if needs_type => {
                    "the override's type is inferred by way of itself: write it, as in `override total: Int = ...`"
                }
                rule if rule.base.is_some() && cycle.len() == 1 => "an override reads the inherited value as `base`",
                _ if cycle.len() == 1 && self.hides_a_rule(RuleId(cycle[0].0)) => {
                    "this hides the inherited rule of its name; to build on that, write `override` and read it as `base`"
                }
                rule if rule.role == Role::Function => {
                    "functions cannot recurse; repeat with a comprehension, as in `sum([f(i) for i in 1..=n])`"
                }
                _ => "one of these must be an input, or be worked out from something else",
            }));
        }
        order
    }

    fn edges<'m>(&mut self, id: RuleId, written: &Written<'m>, scope: &mut Scope<()>) -> Vec<Edge<'m>> {
        (self.viewer, self.base) = (written.viewer, self.program[id].base);
        let (mut edges, mut clauses) = (Vec::new(), &[][..]);
        let formulas = match &written.declaration.item {
            Item::Input { default, .. } => [default.as_ref(), None],
            Item::Require { condition, message } => [Some(condition), Some(message)],
            Item::Warn { condition, message, clauses: written } => {
                clauses = written;
                [Some(condition), Some(message)]
            }
            Item::Test { condition, .. } => [Some(condition), None],
            Item::Formula(formula) => {
                formula.parameters.iter().flatten().for_each(|parameter| scope.bind(parameter.name.text(), ()));
                // An override that has no type yet needs its base's, even if it never reads it.
                let inferred = self.base.filter(|_| self.program[id].ty == Type::Unknown);
                edges.extend(inferred.map(|base| Edge { to: base.0, at: &formula.name }));
                [Some(&formula.body), None]
            }
            _ => [None, None],
        };
        reads::within_clauses(clauses, formulas.into_iter().flatten(), scope, &mut |name, called| {
            let rule =
                self.find_rule(name.text()).filter(|&rule| called == (self.program[rule].role == Role::Function));
            edges.extend(rule.map(|rule| Edge { to: rule.0, at: name }));
            rule.is_some()
        });
        scope.leave(0);
        edges
    }

    /// The rule that a name means in the formula being checked.
    pub(super) fn find_rule(&self, name: &str) -> Option<RuleId> {
        let declared = || self.program.names.rule(name, self.viewer).map(|rule| self.program.current(rule));
        self.base.filter(|_| name == "base").or_else(declared)
    }

    fn body(&mut self, id: RuleId, written: &Written<'_>, declared: Option<Declared>) -> ExprId {
        let span = &written.declaration.span;
        match (&written.declaration.item, self.program[id].role, written.feed) {
            (Item::Formula(formula), ..) => self.formula(id, formula, declared),
            (Item::Input { name, default, .. }, Role::Input { position, .. }, _) => {
                self.input(position, name, default.as_ref())
            }
            (Item::Constant { name, .. }, _, Some(feed)) => {
                self.node(ExprKind::Data(self.program.feeds[feed].data), self.program[id].ty.clone(), name)
            }
            (Item::Require { condition, message }, ..) => {
                let holds = self.check(condition, &Type::Bool);
                let message = self.check(message, &Type::Text);
                let (yes, no) = (
                    self.constant(Value::Bool(true), Type::Bool, span),
                    self.apply(Op::Fail, [message], Type::Bool, &condition.span),
                );
                self.either(holds, yes, no, span)
            }
            (Item::Warn { condition, message, clauses }, ..) => self.messages(condition, message, clauses, span),
            (Item::Test { condition, .. }, ..) => self.check(condition, &Type::Bool),
            _ => self.unknown(span),
        }
    }

    /// A `warn`, as `[message for ... if not condition]`.
    fn messages(&mut self, condition: &ast::Expr, message: &ast::Expr, clauses: &[ast::Clause], span: &Span) -> ExprId {
        let mut clauses = self.clauses(clauses);
        let holds = self.check(condition, &Type::Bool);
        clauses.push(Clause { local: None, expr: self.wrap(Op::Not, holds, Type::Bool) });
        let message = self.check(message, &Type::Text);
        self.scope.leave(0);
        self.node(ExprKind::Collect(clauses, vec![message]), Type::Text.list(), span)
    }

    fn formula(&mut self, id: RuleId, formula: &Formula, declared: Option<Declared>) -> ExprId {
        for (written, parameter) in formula.parameters.iter().flatten().zip(&self.program.rules[id.0].parameters) {
            self.scope.bind(written.name.text(), parameter.local);
        }
        let body = match self.base {
            Some(base) => self.overriding(formula, declared, base),
            None => self.annotated(&formula.body, declared.as_ref()),
        };
        self.scope.leave(0);
        body
    }

    fn overriding(&mut self, formula: &Formula, declared: Option<Declared>, base: RuleId) -> ExprId {
        let Rule { name, ty: inherited, .. } = self.program[base].clone();
        // Where a written type is not the base's, that is the error, and the formula is not to blame.
        let ty = declared.as_ref().map_or(inherited, |declared| declared.ty.clone());
        let body = self.infer(&formula.body, Some(&ty));
        let body = self.widen(body, &ty).unwrap_or_else(|| {
            let error = self.changed_type(&self.ty(body), &formula.body.span, &ty, &name);
            self.errors.push(self.advise_conversion(error, body, &ty));
            self.constant(Value::None, ty, &formula.body.span)
        });
        match declared {
            // An input's own domain bounds what data may say, not what a house rule makes of it.
            Some(declared) if formula.ty.is_some() || !matches!(self.program[base].role, Role::Input { .. }) => {
                self.within(body, &declared.domain)
            }
            _ => body,
        }
    }

    fn input(&mut self, position: usize, name: &Span, default: Option<&ast::Expr>) -> ExprId {
        let declared = self.program.inputs.all[position].declared.clone();
        let supplied = self.node(ExprKind::Input(position), declared.ty.clone(), name);
        let Some(written) = default else { return supplied };
        let default = self.check(written, &declared.ty);
        if let Some(value) = self.default(default, &declared) {
            self.program.inputs.all[position].default = Some(value);
            return supplied;
        }
        let (given, default) =
            (self.node(ExprKind::Given(position), Type::Bool, name), self.within(default, &declared.domain));
        self.either(given, supplied, default, &written.span)
    }

    pub(super) fn finish_rule(&mut self, id: RuleId, body: ExprId) {
        let mut reads = std::mem::take(&mut self.reads);
        reads.sort_unstable_by_key(|rule| rule.0);
        reads.dedup();
        let ty = self.ty(body);
        let rule = &mut self.program.rules[id.0];
        (rule.body, rule.reads) = (body, reads);
        if rule.ty == Type::Unknown {
            rule.ty = ty;
        }
    }
}
