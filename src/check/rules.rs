//! Checks each rule: first every signature, then every formula, each after those that it reads.

use super::declare::Written;
use super::order::{self, Edge};
use super::{Checker, ExprId, ExprKind, Fills, Parameter, Role, RuleId, Scope, reads, repeated};
use crate::diagnostic::{Diagnostic, wording};
use crate::source::Span;
use crate::syntax::ast::{self, Formula, Item};
use crate::value::ops::Op;
use crate::value::{Declared, Field, Type, Value};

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
    }

    /// Resolves the parameters, and gives the type if one is written.
    fn signature(&mut self, id: RuleId, written: &Written<'_>) -> Option<Declared> {
        match &written.declaration.item {
            Item::Input { name, ty, .. } => {
                let declared = self.declared(ty);
                let doc = written.declaration.doc.clone();
                self.program.inputs.push(Field { name: name.clone(), doc, declared: declared.clone(), default: None });
                Some(declared)
            }
            Item::Constant { ty, .. } => {
                let declared = self.declared(ty);
                self.program.feeds[written.feed?].fills = Fills::Constant(declared.clone());
                Some(declared)
            }
            Item::Formula(formula) => {
                self.program.rules[id.0].parameters = self.parameters(id, formula);
                formula.ty.as_ref().map(|ty| self.declared(ty))
            }
            _ => None,
        }
    }

    fn parameters(&mut self, id: RuleId, formula: &Formula) -> Vec<Parameter> {
        let inherited = self.program[id].base.map(|base| self.inherited_parameters(base, formula));
        let mut parameters = Vec::new();
        for (position, ast::Parameter { name, ty }) in formula.parameters.iter().flatten().enumerate() {
            let written = ty.as_ref().map(|ty| (self.declared(ty), &ty.span));
            let declared = match (written, &inherited) {
                (written, Some(inherited)) => {
                    let (declared, base) =
                        inherited.get(position).cloned().unwrap_or((Type::Unknown.into(), name.clone()));
                    written
                        .iter()
                        .for_each(|(written, span)| self.refuse_changed_type(&written.ty, span, &declared.ty, &base));
                    declared
                }
                (Some((declared, _)), None) => declared,
                (None, None) => {
                    let error =
                        Diagnostic::new("missing_type", format!("the parameter `{}` needs a type", name.text()))
                            .label(name, "no type");
                    self.errors.push(error.help(format!("write `{}: Int`, or whichever type it takes", name.text())));
                    Type::Unknown.into()
                }
            };
            let local = self.add_local(Some(name), declared.ty);
            if let Some(first) = self.scope.get(name.text()).and_then(|first| self.program[first].name.clone()) {
                self.errors.push(repeated("parameter", name, &first));
            }
            self.scope.bind(name.text(), local);
            parameters.push(Parameter { local, domain: declared.domain });
        }
        self.scope.leave(0);
        parameters
    }

    /// The type of each of the base's parameters, and where it is declared.
    fn inherited_parameters(&mut self, base: RuleId, formula: &Formula) -> Vec<(Declared, Span)> {
        let (program, base) = (&*self.program, &self.program[base]);
        let wanted = (base.role == Role::Function).then_some(base.parameters.len());
        let inherit = |Parameter { local, domain }: &Parameter| {
            (
                Declared { ty: program[*local].ty.clone(), domain: domain.clone() },
                program[*local].name.clone().unwrap_or(base.name.clone()),
            )
        };
        let inherited: Vec<(Declared, Span)> = base.parameters.iter().map(inherit).collect();
        if wanted != formula.parameters.as_ref().map(Vec::len) {
            let names: Vec<&str> = inherited.iter().map(|(_, name)| name.text()).collect();
            let (is, head) = match wanted {
                Some(count) => (
                    format!("a function of {}", wording::counted(count, "parameter")),
                    format!("({})", names.join(", ")),
                ),
                None => ("a value".to_owned(), String::new()),
            };
            let error =
                Diagnostic::new("changed_type", format!("`{}` is {is}, and an override must be too", base.name.text()));
            let error = error.label(&formula.name, "overridden here").label(&base.name, "declared here");
            self.errors.push(error.help(format!("write `override {}{head} = ...`", base.name.text())));
        }
        inherited
    }

    fn refuse_changed_type(&mut self, new: &Type, at: &Span, old: &Type, base: &Span) {
        if new != old && !new.has_unknown() && !old.has_unknown() {
            self.errors.push(self.changed_type(new, at, old, base));
        }
    }

    fn changed_type(&self, new: &Type, at: &Span, old: &Type, base: &Span) -> Diagnostic {
        let (new, old) = (self.show(new), self.show(old));
        Diagnostic::new("changed_type", format!("an override cannot change `{}` from `{old}` to `{new}`", base.text()))
            .label(at, format!("this is `{new}`"))
            .label(base, format!("declared as `{old}`"))
            .help("other rules rely on the type; add an output of your own instead")
    }

    fn order_rules(&mut self, written: &[Written<'_>]) -> Vec<usize> {
        let mut scope = Scope::new();
        let edges: Vec<Vec<Edge<'_>>> =
            written.iter().enumerate().map(|(id, written)| self.edges(RuleId(id), written, &mut scope)).collect();
        let (order, cycles) = order::sort(&edges);
        for cycle in &cycles {
            let error = order::cycle_error("cycle", cycle, "reads", |id| self.program.rules[id].name.text());
            self.errors.push(error.help(match &self.program.rules[cycle[0].0] {
                rule if rule.base.is_some() && cycle.len() == 1 => "an override reads the inherited value as `base`",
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
        let mut edges = Vec::new();
        let formulas = match &written.declaration.item {
            Item::Input { default, .. } => [default.as_ref(), None],
            Item::Require { condition, message } => [Some(condition), Some(message)],
            Item::Formula(formula) => {
                formula.parameters.iter().flatten().for_each(|parameter| scope.bind(parameter.name.text(), ()));
                // An override needs its base's type, even if it never reads it.
                let inferred = self.base.filter(|&base| self.program[base].ty == Type::Unknown);
                edges.extend(inferred.map(|base| Edge { to: base.0, at: &formula.name }));
                [Some(&formula.body), None]
            }
            _ => [None, None],
        };
        for formula in formulas.into_iter().flatten() {
            reads::free_names(formula, scope, &mut |name, called| {
                let rule =
                    self.find_rule(name.text()).filter(|&rule| called == (self.program[rule].role == Role::Function));
                edges.extend(rule.map(|rule| Edge { to: rule.0, at: name }));
                rule.is_some()
            });
        }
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
            _ => self.unknown(span),
        }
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
        let (ty, name) = (self.program[base].ty.clone(), self.program[base].name.clone());
        if let (Some(written), Some(declared)) = (&formula.ty, &declared) {
            self.refuse_changed_type(&declared.ty, &written.span, &ty, &name);
        }
        let body = self.infer(&formula.body, Some(&ty));
        let body = self.widen(body, &ty).unwrap_or_else(|| {
            let error = self.changed_type(&self.ty(body), &formula.body.span, &ty, &name);
            self.errors.push(self.advise_conversion(error, body, &ty));
            self.constant(Value::None, ty, &formula.body.span)
        });
        match declared {
            // An input's domain bounds what data may say, not what a house rule makes of it.
            Some(declared) if !matches!(self.program[base].role, Role::Input { .. }) => {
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
