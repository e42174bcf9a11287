//! Evaluates each form of expression.

use std::cell::OnceCell;
use std::rc::Rc;

use dashu_ratio::RBig;

use super::arithmetic::{self, Worked, agree, conform, is_within, widen};
use super::{Definition, Evaluation, Failure, Outcome, TOO_LONG, Value, library, odds};
use crate::language::check::Module;
use crate::language::source::Span;
use crate::language::syntax::ast::{Binding, Clause, Expr, ExprKind, Item, Operator, Pattern, PatternKind, TypeName};
use crate::language::value::{self as engine, Type, Types};

const STEPS: usize = 50_000;
const OPERATORS: [&str; 17] =
    ["or", "and", "==", "!=", "<", "<=", ">", ">=", "in", "..=", "??", "+", "-", "*", "/", "%", "^"];

#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub(super) module: &'a Module,
    pub(super) base: Option<Rc<Definition<'a>>>,
    innermost: Option<Rc<Local<'a>>>,
}

struct Local<'a> {
    name: &'a str,
    value: OnceCell<Value>,
    /// What gives a `let` its value, when it is first read.
    binding: Option<&'a Binding>,
    outer: Scope<'a>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(module: &'a Module, base: Option<Rc<Definition<'a>>>) -> Self {
        Self { module, base, innermost: None }
    }

    pub(super) fn with(&self, name: &'a str, value: Value) -> Self {
        self.bind(name, value.into(), None)
    }

    fn bind(&self, name: &'a str, value: OnceCell<Value>, binding: Option<&'a Binding>) -> Self {
        Self { innermost: Some(Rc::new(Local { name, value, binding, outer: self.clone() })), ..self.clone() }
    }

    fn local(&self, name: &str) -> Option<&Local<'a>> {
        let local = self.innermost.as_ref()?;
        if local.name == name { Some(local) } else { local.outer.local(name) }
    }
}

/// Extra steps for a large value. A loop over such values reaches the engine's limits, which the oracle does not have.
fn bulk(value: &Value) -> usize {
    match value {
        Value::List(items) => items.len(),
        Value::Set(items) => items.len() / 16,
        Value::Map(entries) => entries.len() / 16,
        Value::Text(text) => text.len() / 64,
        // Exact arithmetic takes time in the square of a number's length.
        Value::Num(num) => (arithmetic::bits(num) / 256).pow(2),
        _ => 0,
    }
}

impl<'a> Evaluation<'_, 'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Outcome {
        let expr = expr.ungrouped();
        self.steps += 1;
        if self.steps > STEPS {
            return self.at(expr, Err(TOO_LONG));
        }
        let (form, value) = self.form(expr, scope)?;
        self.met_huge_number |= matches!(&value, Value::Num(num) if arithmetic::bits(num) > 1000);
        self.steps += bulk(&value);
        Ok(self.note(form, value))
    }

    fn form(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Outcome<(&'static str, Value)> {
        let types = self.types();
        Ok(match &expr.kind {
            ExprKind::Group(inner) => return self.form(inner, scope),
            ExprKind::Literal(value) => ("literal", literal(value, types)),
            ExprKind::Notation => ("notation", self.at(expr, odds::notation(expr.span.text()))?),
            ExprKind::Text(parts) => {
                ("hole", Value::Text(self.all(parts, scope)?.iter().map(|part| part.show(types)).collect()))
            }
            ExprKind::Name => ("name", self.name(expr.span.text(), scope)?),
            ExprKind::Capitalised => ("case", self.case(expr, &expr.span, &[], scope)?),
            ExprKind::Negate(operand) => {
                let operand = self.expr(operand, scope)?;
                let negated = match operand {
                    Value::Odds(_) => odds::combine("-", &Value::Int(0), &operand),
                    _ => arithmetic::negate(operand),
                };
                ("negate", self.at(expr, negated)?)
            }
            ExprKind::Not(operand) => ("not", Value::Bool(!self.expr(operand, scope)?.is_true())),
            ExprKind::Binary { at, operands, .. } => {
                let operator = OPERATORS.into_iter().find(|operator| *operator == at.text()).unwrap();
                (operator, self.binary(expr, operator, operands, scope)?)
            }
            ExprKind::If(_) => {
                let mut chosen = expr;
                while let ExprKind::If(parts) = &chosen.kind {
                    if self.expr(&parts[0], scope)?.is_true() {
                        return Ok(("if", self.as_type_of(expr, &parts[1], scope)?));
                    }
                    chosen = &parts[2];
                }
                ("if", self.as_type_of(expr, chosen, scope)?)
            }
            ExprKind::Match { subject, arms } => {
                let subject = self.expr(subject, scope)?;
                let matched = arms.iter().find_map(|arm| Some((arm, self.matches(&arm.pattern, &subject, scope)?)));
                let (arm, scope) = matched.expect("a match that checks covers every value");
                ("match", self.as_type_of(expr, &arm.body, &scope)?)
            }
            ExprKind::Block { bindings, body } => {
                let bind = |scope: Scope<'a>, binding: &'a Binding| {
                    scope.bind(binding.name.text(), OnceCell::new(), Some(binding))
                };
                ("block", self.expr(body, &bindings.iter().fold(scope.clone(), bind))?)
            }
            ExprKind::Call { callee, arguments } => match &callee.kind {
                ExprKind::Name => self.call(expr, callee.span.text(), arguments, scope)?,
                ExprKind::Member { name, .. } => ("payload", self.case(expr, name, arguments, scope)?),
                _ => ("payload", self.case(expr, &callee.span, arguments, scope)?),
            },
            ExprKind::Member { owner, name, .. }
                if matches!(owner.kind, ExprKind::Capitalised) && name.text().starts_with(char::is_uppercase) =>
            {
                ("qualified", self.case(expr, name, &[], scope)?)
            }
            ExprKind::Member { owner, name, safe } => {
                let owner = self.expr(owner, scope)?;
                (if *safe { "?." } else { "." }, self.at(expr, self.member(owner, name.text()))?)
            }
            ExprKind::Index(operands) => {
                let operands = self.all(&operands[..], scope)?;
                ("index", self.at(expr, library::look_up(&operands[0], &operands[1]))?)
            }
            ExprKind::List { items, clauses } => {
                let list = Value::List(self.gather(clauses, items, scope)?);
                (if clauses.is_empty() { "items" } else { "for" }, self.typed(expr, list)?)
            }
            ExprKind::Map { items, clauses } => {
                let entries = self.gather(clauses, items, scope)?;
                (if clauses.is_empty() { "items" } else { "for" }, self.map(expr, &entries)?)
            }
            ExprKind::Record { name, original: None, fields } => {
                ("record", self.record(expr, name, None, fields, scope)?)
            }
            ExprKind::Record { name, original: Some(original), fields } => {
                let Value::Record(_, original) = self.expr(original, scope)? else { panic!("no record is copied") };
                ("record update", self.record(expr, name, Some(original), fields, scope)?)
            }
            ExprKind::MapUpdate(operands) => ("map update", self.map_update(operands, scope)?),
            ExprKind::Fold { start, step, clauses } => {
                let first = self.declared(&start.value, start.ty.as_ref(), scope)?;
                let first = self.typed(expr, first)?;
                ("fold", self.fold(expr, (start, step), clauses, first, scope)?)
            }
            ExprKind::Labelled { value, .. } => ("as", self.expr(value, scope)?),
            ExprKind::Fail(message) => {
                let message = Some(self.expr(message, scope)?.show(types));
                return Err(Failure { code: "failed", message, at: expr.span.clone() });
            }
        })
    }

    fn types(&self) -> &'a Types {
        &self.oracle.program.types
    }

    /// Puts an operation's error at the expression.
    pub(super) fn at<T>(&self, expr: &Expr, worked: Worked<T>) -> Outcome<T> {
        worked.map_err(|code| Failure { code, message: None, at: expr.ungrouped().span.clone() })
    }

    fn all(&mut self, exprs: &'a [Expr], scope: &Scope<'a>) -> Outcome<Vec<Value>> {
        exprs.iter().map(|expr| self.expr(expr, scope)).collect()
    }

    fn typed(&self, expr: &Expr, value: Value) -> Outcome {
        self.at(expr, widen(value, self.oracle.type_at(&expr.span)))
    }

    fn as_type_of(&mut self, whole: &Expr, branch: &'a Expr, scope: &Scope<'a>) -> Outcome {
        let value = self.expr(branch, scope)?;
        self.typed(whole, value)
    }

    pub(super) fn declared(&mut self, expr: &'a Expr, ty: Option<&TypeName>, scope: &Scope<'a>) -> Outcome {
        let value = self.expr(expr, scope)?;
        self.at(expr, ty.into_iter().try_fold(value, conform))
    }

    fn name(&mut self, name: &'a str, scope: &Scope<'a>) -> Outcome {
        let Some(local) = scope.local(name) else { return self.rule(&self.oracle.find(name, scope).unwrap()) };
        if let (None, Some(binding)) = (local.value.get(), local.binding) {
            _ = local.value.set(self.declared(&binding.value, binding.ty.as_ref(), &local.outer)?);
        }
        Ok(local.value.get().unwrap().clone())
    }

    fn binary(&mut self, expr: &Expr, operator: &str, [left, right]: &'a [Expr; 2], scope: &Scope<'a>) -> Outcome {
        let a = self.expr(left, scope)?;
        match (operator, &right.ungrouped().kind) {
            ("and" | "or", _) if a.is_true() == (operator == "or") => return Ok(a),
            ("and" | "or", _) => return self.expr(right, scope),
            ("??", _) if a == Value::None => return self.as_type_of(expr, right, scope),
            ("??", _) => return self.typed(expr, a),
            ("in", ExprKind::Binary { operator: Operator::Range, operands, .. }) => {
                let numbers = [vec![a], self.all(&operands[..], scope)?].concat();
                let numbers = self.at(expr, agree(numbers))?;
                let is_between = numbers[1].order(&numbers[0]).is_le() && numbers[0].order(&numbers[2]).is_le();
                return Ok(self.note("in a range", Value::Bool(is_between)));
            }
            _ => {}
        }
        let b = self.expr(right, scope)?;
        let compare = |holds: fn(std::cmp::Ordering) -> bool| {
            agree(vec![a.clone(), b.clone()]).map(|both| Value::Bool(holds(both[0].order(&both[1]))))
        };
        let worked = match (operator, &a, &b) {
            ("==", ..) => compare(|order| order.is_eq()),
            ("!=", ..) => compare(|order| order.is_ne()),
            ("<", ..) => compare(|order| order.is_lt()),
            ("<=", ..) => compare(|order| order.is_le()),
            (">", ..) => compare(|order| order.is_gt()),
            (">=", ..) => compare(|order| order.is_ge()),
            ("in", ..) => agree([vec![a], b.into_items()].concat())
                .map(|all| Value::Bool(all[1..].iter().any(|member| member.order(&all[0]).is_eq()))),
            ("..=", ..) if i128::from(b.int()) - i128::from(a.int()) > STEPS as i128 => Err(TOO_LONG),
            ("..=", ..) => Ok(Value::List((a.int()..=b.int()).map(Value::Int).collect())),
            ("+", Value::Text(a), Value::Text(b)) => Ok(Value::Text(format!("{a}{b}"))),
            ("+", Value::List(a), Value::List(b)) => return self.typed(expr, Value::List([&a[..], b].concat())),
            _ => arithmetic::binary(operator, a, b),
        };
        self.at(expr, worked)
    }

    fn call(
        &mut self,
        expr: &Expr,
        name: &'a str,
        arguments: &'a [Expr],
        scope: &Scope<'a>,
    ) -> Outcome<(&'static str, Value)> {
        if let Some(function) = self.oracle.find(name, scope)
            && let Some(parameters) = function.original().formula().and_then(|formula| formula.parameters.as_ref())
        {
            let typed = arguments.iter().zip(parameters);
            let values = typed.map(|(argument, parameter)| self.declared(argument, parameter.ty.as_ref(), scope));
            let values = values.collect::<Outcome<_>>()?;
            return Ok(("call", self.apply(&function, values)?));
        }
        let name = crate::language::check::library::find(name).unwrap().name;
        let values = match name {
            "given" => return Ok((name, Value::Bool(self.given(arguments[0].span.text()).is_some()))),
            "odds" => return Ok((name, self.odds(expr, &arguments[0], scope)?)),
            "chance" => {
                let ways = odds::roll(&self.odds(expr, &arguments[0], scope)?).unwrap();
                let chance = ways.into_iter().find(|(truth, _)| truth.is_true()).map_or(RBig::ZERO, |way| way.1);
                return Ok((name, Value::Num(chance)));
            }
            "count" | "first" => vec![self.collection(&arguments[0], scope)?],
            _ => self.all(arguments, scope)?,
        };
        let value = self.at(expr, library::call(name, values, self.types()))?;
        Ok((name, if matches!(name, "sum" | "product") { self.typed(expr, value)? } else { value }))
    }

    fn odds(&mut self, expr: &Expr, argument: &'a Expr, scope: &Scope<'a>) -> Outcome {
        let ways = match &argument.kind {
            ExprKind::List { items, clauses } if !clauses.is_empty() => self.ways(clauses, &items[0], scope)?,
            _ => self.draw(argument, scope)?,
        };
        let mut rolled = Vec::new();
        for (result, chance) in ways {
            let outcomes = self.at(expr, odds::roll(&result))?;
            rolled.extend(outcomes.into_iter().map(|(outcome, share)| (outcome, share * &chance)));
        }
        self.at(expr, odds::settle(rolled))
    }

    fn draw(&mut self, source: &'a Expr, scope: &Scope<'a>) -> Outcome<odds::Ways> {
        match self.collection(source, scope)? {
            Value::List(items) | Value::Set(items) => Ok(odds::evenly(items)),
            Value::Map(weights) => Ok(weights.into_iter().map(|(key, weight)| (key, weight.fraction())).collect()),
            roll => self.at(source, odds::roll(&roll)),
        }
    }

    /// The body's value for each way through the clauses, with the chance of that way.
    fn ways(&mut self, clauses: &'a [Clause], body: &'a Expr, scope: &Scope<'a>) -> Outcome<odds::Ways> {
        let Some((clause, rest)) = clauses.split_first() else { return Ok(vec![(self.expr(body, scope)?, RBig::ONE)]) };
        let Some(name) = &clause.name else {
            return if self.expr(&clause.expr, scope)?.is_true() {
                self.ways(rest, body, scope)
            } else {
                Ok(Vec::new())
            };
        };
        let mut ways = Vec::new();
        for (outcome, chance) in self.draw(&clause.expr, scope)? {
            let later = self.ways(rest, body, &scope.with(name.text(), outcome))?;
            ways.extend(later.into_iter().map(|(value, share)| (value, share * &chance)));
        }
        Ok(ways)
    }

    /// Where a collection may stand, so may the name of an enum or a table.
    fn collection(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Outcome {
        let ExprKind::Capitalised = expr.kind else { return self.expr(expr, scope) };
        let id =
            engine::TypeId(self.types().all.iter().position(|named| named.name.text() == expr.span.text()).unwrap());
        let cases = (0..self.types()[id].cases().len() as u32).map(|tag| Value::Case(id, tag, Vec::new()));
        Ok(self.note("every case", Value::List(cases.collect())))
    }

    fn gather(&mut self, clauses: &'a [Clause], items: &'a [Expr], scope: &Scope<'a>) -> Outcome<Vec<Value>> {
        let Some((clause, rest)) = clauses.split_first() else { return self.all(items, scope) };
        let scopes = match &clause.name {
            Some(name) => {
                let members = self.members(&clause.expr, scope)?;
                members.into_iter().map(|member| scope.with(name.text(), member)).collect()
            }
            None if self.expr(&clause.expr, scope)?.is_true() => vec![scope.clone()],
            None => Vec::new(),
        };
        Ok(scopes.iter().map(|scope| self.gather(rest, items, scope)).collect::<Outcome<Vec<_>>>()?.concat())
    }

    /// What a `for` goes through.
    fn members(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Outcome<Vec<Value>> {
        let source = self.collection(expr, scope)?;
        if !self.oracle.optionals.contains(&super::place(&expr.ungrouped().span)) {
            return Ok(source.into_items());
        }
        let source = self.note("for an optional", source);
        Ok(if source == Value::None { Vec::new() } else { vec![source] })
    }

    fn fold(
        &mut self,
        whole: &Expr,
        (start, step): (&'a Binding, &'a Expr),
        clauses: &'a [Clause],
        mut value: Value,
        outer: &Scope<'a>,
    ) -> Outcome {
        // A clause's name hides the fold's, which is given anew beneath it at each turn.
        let ExprKind::Fold { clauses: all, .. } = &whole.kind else { panic!("no fold") };
        let passed = &all[..all.len() - clauses.len()];
        let is_hidden = passed.iter().flat_map(|clause| &clause.name).any(|name| name.text() == start.name.text());
        let scope = if is_hidden { outer.clone() } else { outer.with(start.name.text(), value.clone()) };
        let Some((clause, rest)) = clauses.split_first() else {
            let next = self.declared(step, start.ty.as_ref(), &scope)?;
            return self.typed(whole, next);
        };
        let turns = match &clause.name {
            Some(name) => {
                self.members(&clause.expr, &scope)?.into_iter().map(|member| scope.with(name.text(), member)).collect()
            }
            None if self.expr(&clause.expr, &scope)?.is_true() => vec![scope],
            None => Vec::new(),
        };
        for turn in turns {
            value = self.fold(whole, (start, step), rest, value, &turn)?;
        }
        Ok(value)
    }

    fn map_update(&mut self, operands: &'a [Expr; 2], scope: &Scope<'a>) -> Outcome {
        let both = self.all(operands, scope)?;
        let [Value::Map(original), Value::Map(changes)] = &both[..] else { panic!("no map is copied") };
        let is_kept = |(key, _): &&(Value, Value)| changes.iter().all(|(changed, _)| changed.order(key).is_ne());
        let mut entries: Vec<_> = original.iter().filter(is_kept).chain(changes).cloned().collect();
        entries.sort_by(|a, b| a.0.order(&b.0));
        Ok(Value::Map(entries))
    }

    fn map(&self, expr: &Expr, in_turn: &[Value]) -> Outcome {
        let mut entries: Vec<(Value, Value)> =
            in_turn.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect();
        entries.sort_by(|a, b| a.0.order(&b.0));
        if entries.windows(2).any(|pair| pair[0].0.order(&pair[1].0).is_eq()) {
            return self.at(expr, Err("repeated_key"));
        }
        self.typed(expr, Value::Map(entries))
    }

    fn case(&mut self, expr: &Expr, name: &Span, arguments: &'a [Expr], scope: &Scope<'a>) -> Outcome {
        let &Type::Named(id) = self.oracle.type_at(&expr.span) else { panic!("`{}` is no case", name.text()) };
        let named = &self.types()[id];
        let tag = named.case_names().position(|case| case == name.text()).unwrap();
        let mut payload = Vec::new();
        if let Some(Item::Enum { cases, .. }) = self.oracle.shapes.get(named.name.text()) {
            for (argument, ty) in arguments.iter().zip(&cases[tag].payload) {
                payload.push(self.declared(argument, Some(ty), scope)?);
            }
        }
        Ok(Value::Case(id, tag as u32, payload))
    }

    /// Fields are worked out in the order declared.
    fn record(
        &mut self,
        expr: &Expr,
        name: &Span,
        original: Option<Vec<Value>>,
        settings: &'a [(Span, Expr)],
        scope: &Scope<'a>,
    ) -> Outcome {
        let (&Type::Named(id), Item::Record { fields, .. }) =
            (self.oracle.type_at(&expr.span), self.oracle.shapes[name.text()])
        else {
            panic!("`{}` is no record", name.text())
        };
        let values = fields.iter().enumerate().map(|(position, field)| {
            let set = settings.iter().find(|(name, _)| name.text() == field.name.text()).map(|(_, value)| value);
            if let (None, Some(original)) = (set, &original) {
                return Ok(original[position].clone());
            }
            self.declared(set.or(field.default.as_ref()).unwrap(), Some(&field.ty), scope)
        });
        Ok(Value::Record(id, values.collect::<Outcome<_>>()?))
    }

    fn member(&self, owner: Value, name: &str) -> Worked {
        let types = self.types();
        Ok(match owner {
            Value::None => Value::None,
            Value::Record(id, mut fields) => fields.remove(types[id].fields.find(name).unwrap().0),
            Value::Case(id, row, _) => {
                let (column, field) = types[id].fields.find(name).unwrap();
                self.data(types[id].name.text(), column, &field.declared.ty.clone().list())
                    .into_items()
                    .remove(row as usize)
            }
            Value::Map(entries) => entries.into_iter().find(|(key, _)| key.show(types) == name).ok_or("missing_key")?.1,
            _ => panic!("{owner:?} has no `{name}`"),
        })
    }

    /// The scope with the pattern's names bound, if it matches.
    fn matches(&mut self, pattern: &'a Pattern, value: &Value, scope: &Scope<'a>) -> Option<Scope<'a>> {
        let only_if = |holds: bool| holds.then(|| scope.clone());
        let (form, scope) = match (&pattern.kind, value) {
            (PatternKind::Name, _) if pattern.span.text() == "_" => ("pattern _", scope.clone()),
            (PatternKind::Either(parts), _) => {
                ("pattern |", parts.iter().find_map(|part| self.matches(part, value, scope))?)
            }
            (PatternKind::Literal(written), _) => {
                ("pattern literal", only_if(literal(written, self.types()).order(value).is_eq())?)
            }
            (_, Value::None) => return None,
            (PatternKind::Name, _) => ("pattern name", scope.with(pattern.span.text(), value.clone())),
            (PatternKind::Numbers(bounds), _) => ("pattern range", only_if(is_within(value, bounds))?),
            (PatternKind::Case { name, payload, .. }, Value::Case(id, tag, values)) => {
                let scope = only_if(&*self.types()[*id].cases()[*tag as usize].name == name.text())?;
                let mut parts = payload.iter().zip(values);
                let form = if payload.is_empty() { "pattern case" } else { "pattern payload" };
                (form, parts.try_fold(scope, |scope, (part, value)| self.matches(part, value, &scope))?)
            }
            _ => panic!("`{}` cannot match {value:?}", pattern.span.text()),
        };
        self.forms.insert((form, value.kind()));
        Some(scope)
    }
}

fn literal(value: &engine::Value, types: &Types) -> Value {
    let ty = match value {
        engine::Value::Bool(_) => Type::Bool,
        engine::Value::Int(_) => Type::Int,
        engine::Value::Num(_) => Type::Num,
        engine::Value::Text(_) => Type::Text,
        engine::Value::Dice(_) => Type::Dice,
        _ => return Value::None,
    };
    Value::import(value, &ty, types)
}
