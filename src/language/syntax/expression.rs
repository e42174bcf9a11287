//! Builds operands and patterns from pest's pairs.

use super::ast::{Arm, Binding, Clause, Expr, ExprKind, Pattern, PatternKind};
use super::build::{Builder, Built, Pair, Parts};
use super::{Rule, nesting};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::limits::NESTING;
use crate::language::source::Span;
use crate::language::value::{Dice, Value};

/// The one way to make an expression, so that none is deeper than the limit.
pub(super) fn node(span: Span, kind: ExprKind) -> Built<Expr> {
    let levels = match &kind {
        // Each clause of a comprehension holds the next.
        ExprKind::List { clauses, .. } | ExprKind::Map { clauses, .. } | ExprKind::Fold { clauses, .. } => {
            clauses.len().max(1)
        }
        _ => 1,
    };
    let mut depth = 0;
    kind.for_each_child(|child| depth = depth.max(child.depth + levels));
    if depth > NESTING {
        return Err(nesting::too_deep(if let ExprKind::Binary { at, .. } = &kind { at } else { &span }));
    }
    Ok(Expr { span, kind, depth })
}

impl Builder<'_> {
    pub(super) fn primary(&self, pair: Pair<'_>) -> Built<Expr> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::name => Ok(ExprKind::Name),
            Rule::capitalised => Ok(ExprKind::Capitalised),
            Rule::number | Rule::dice | Rule::literal => self.literal(pair.as_rule(), &span).map(ExprKind::Literal),
            Rule::notation => Ok(ExprKind::Notation),
            Rule::text => self.text(pair),
            Rule::group => self.next_expr(&mut Parts::of(pair)).map(|inner| ExprKind::Group(inner.into())),
            Rule::list => self.list(&mut Parts::of(pair)),
            Rule::braces => self.braces(&mut Parts::of(pair), &span),
            Rule::fold => self.fold(&mut Parts::of(pair)),
            Rule::record => self.record(&mut Parts::of(pair)),
            Rule::match_expr => self.match_expr(&mut Parts::of(pair)),
            _ => {
                self.primary(self.need(&mut Parts::of(pair), Rule::text)?).map(|message| ExprKind::Fail(message.into()))
            }
        };
        node(span, kind?)
    }

    pub(super) fn postfix(&self, operand: Expr, pair: Pair<'_>) -> Built<Expr> {
        let (span, rule) = (operand.span.to(&self.span(&pair)), pair.as_rule());
        let parts = &mut Parts::of(pair);
        let kind = match rule {
            Rule::call => ExprKind::Call { callee: operand.into(), arguments: self.arguments(parts)? },
            Rule::label => {
                ExprKind::Labelled { value: operand.into(), text: self.primary(self.need(parts, Rule::text)?)?.into() }
            }
            Rule::index => ExprKind::Index([operand, self.next_expr(parts)?].into()),
            _ => {
                let name = parts
                    .take(Rule::field_name)
                    .or_else(|| parts.take(Rule::capitalised))
                    .ok_or_else(|| self.malformed())?;
                ExprKind::Member { owner: operand.into(), name: self.span(&name), safe: rule == Rule::safe_member }
            }
        };
        node(span, kind)
    }

    /// A comprehension needs no brackets as the only argument.
    fn arguments(&self, parts: &mut Parts<'_>) -> Built<Vec<Expr>> {
        let (items, clauses) = (parts.all(Rule::expr, |pair| self.expr(pair))?, self.clauses(parts)?);
        let Some((first, last)) = items.first().zip(clauses.last()) else { return Ok(items) };
        Ok(vec![node(first.span.to(&last.expr.span), ExprKind::List { items, clauses })?])
    }

    fn literal(&self, rule: Rule, span: &Span) -> Built<Value> {
        let text = span.text();
        match rule {
            Rule::literal => Ok(text.parse().map_or(Value::None, Value::Bool)),
            Rule::dice => Dice::parse(text).map(Value::Dice).ok_or_else(|| {
                Diagnostic::new(Code::BadDice, format!("`{text}` are not dice"))
                    .label(span, "here")
                    .help("a die has at least one face, and both numbers must fit an `Int`")
            }),
            _ if text.contains('.') => self.number(span).map(Value::Num),
            _ => self.number(span)?.to_int().map(Value::Int).ok_or_else(|| {
                let error = Diagnostic::new(Code::Overflow, "this number is too large for an `Int`")
                    .label(span, format!("above {}", i64::MAX));
                error.help("end it with `.0` to make it a `Num`")
            }),
        }
    }

    fn text(&self, pair: Pair<'_>) -> Built<ExprKind> {
        let piece = |text: String| ExprKind::Literal(Value::Text(text.into()));
        let (mut parts, mut literal) = (Vec::new(), String::new());
        let span = self.span(&pair);
        for pair in pair.into_inner() {
            match (pair.as_rule(), pair.as_str()) {
                (Rule::characters, characters) => literal.push_str(characters),
                (Rule::escape, "\\n") => literal.push('\n'),
                (Rule::escape, "\\t") => literal.push('\t'),
                (Rule::escape, escape) => literal.push_str(&escape[1..]),
                _ => {
                    if !literal.is_empty() {
                        parts.push(node(span.clone(), piece(std::mem::take(&mut literal)))?);
                    }
                    parts.push(self.next_expr(&mut Parts::of(pair))?);
                }
            }
        }
        if parts.is_empty() {
            return Ok(piece(literal));
        }
        if !literal.is_empty() {
            parts.push(node(span, piece(literal))?);
        }
        Ok(ExprKind::Text(parts))
    }

    fn list(&self, parts: &mut Parts<'_>) -> Built<ExprKind> {
        Ok(ExprKind::List { items: parts.all(Rule::expr, |pair| self.expr(pair))?, clauses: self.clauses(parts)? })
    }

    fn binding(&self, parts: &mut Parts<'_>) -> Built<Binding> {
        Ok(Binding {
            name: self.word(parts, Rule::name)?,
            ty: self.optional_type(parts)?,
            value: self.next_expr(parts)?,
        })
    }

    fn fold(&self, parts: &mut Parts<'_>) -> Built<ExprKind> {
        let (start, step) = (self.binding(parts)?.into(), self.next_expr(parts)?.into());
        Ok(ExprKind::Fold { start, step, clauses: self.clauses(parts)? })
    }

    /// `..original`, as a group that takes in the dots.
    fn original(&self, parts: &mut Parts<'_>) -> Built<Option<Expr>> {
        let Some(pair) = parts.take(Rule::original) else { return Ok(None) };
        node(self.span(&pair), ExprKind::Group(self.next_expr(&mut Parts::of(pair))?.into())).map(Some)
    }

    fn braces(&self, parts: &mut Parts<'_>, span: &Span) -> Built<ExprKind> {
        let bindings = parts.all(Rule::binding, |pair| self.binding(&mut Parts::of(pair)))?;
        if !bindings.is_empty() {
            return Ok(ExprKind::Block { bindings, body: self.next_expr(parts)?.into() });
        }
        let original = self.original(parts)?;
        let entries = parts.all(Rule::entry, |pair| Parts::of(pair).all(Rule::expr, |pair| self.expr(pair)))?;
        let map = ExprKind::Map { items: entries.into_iter().flatten().collect(), clauses: self.clauses(parts)? };
        Ok(match original {
            Some(original) => ExprKind::MapUpdate([original, node(span.clone(), map)?].into()),
            None => map,
        })
    }

    pub(super) fn clauses(&self, parts: &mut Parts<'_>) -> Built<Vec<Clause>> {
        let mut clauses = Vec::new();
        while let Some(pair) =
            [Rule::for_clause, Rule::if_clause, Rule::let_clause].into_iter().find_map(|rule| parts.take(rule))
        {
            let (span, is_let) = (self.span(&pair), pair.as_rule() == Rule::let_clause);
            let parts = &mut Parts::of(pair);
            let name = parts.take(Rule::name).map(|name| self.span(&name));
            let mut expr = self.next_expr(parts)?;
            if is_let {
                expr = node(span, ExprKind::List { items: vec![expr], clauses: Vec::new() })?;
            }
            clauses.push(Clause { name, expr });
        }
        Ok(clauses)
    }

    fn record(&self, parts: &mut Parts<'_>) -> Built<ExprKind> {
        let name = self.word(parts, Rule::capitalised)?;
        let original = self.original(parts)?.map(Box::new);
        let fields = parts.all(Rule::setting, |pair| {
            let parts = &mut Parts::of(pair);
            Ok((self.word(parts, Rule::field_name)?, self.next_expr(parts)?))
        })?;
        Ok(ExprKind::Record { name, original, fields })
    }

    fn match_expr(&self, parts: &mut Parts<'_>) -> Built<ExprKind> {
        let subject = self.next_expr(parts)?.into();
        let arms = parts.all(Rule::arm, |pair| {
            let parts = &mut Parts::of(pair);
            Ok(Arm { pattern: self.pattern(self.need(parts, Rule::pattern)?)?, body: self.next_expr(parts)? })
        })?;
        Ok(ExprKind::Match { subject, arms })
    }

    fn pattern(&self, pair: Pair<'_>) -> Built<Pattern> {
        let span = self.span(&pair);
        let alternatives: Vec<Pattern> = pair.into_inner().map(|pair| self.alternative(pair)).collect::<Built<_>>()?;
        Ok(match <[Pattern; 1]>::try_from(alternatives) {
            Ok([only]) => only,
            Err(several) => Pattern { span, kind: PatternKind::Either(several) },
        })
    }

    fn alternative(&self, pair: Pair<'_>) -> Built<Pattern> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::name => PatternKind::Name,
            Rule::bounds => PatternKind::Numbers(self.bounds(pair)?),
            Rule::case_pattern => {
                let parts = &mut Parts::of(pair);
                let first = self.word(parts, Rule::capitalised)?;
                let (qualifier, name) = match parts.take(Rule::capitalised) {
                    Some(second) => (Some(first), self.span(&second)),
                    None => (None, first),
                };
                PatternKind::Case { qualifier, name, payload: parts.all(Rule::pattern, |pair| self.pattern(pair))? }
            }
            _ => match self.primary(pair)?.kind {
                ExprKind::Literal(value) => PatternKind::Literal(value),
                _ => {
                    return Err(Diagnostic::new(Code::Syntax, "a pattern cannot have a hole in its text")
                        .label(&span, "here")
                        .help("compare with `==` instead"));
                }
            },
        };
        Ok(Pattern { span, kind })
    }
}
