//! Gives precedence to the grammar's flat sequence of operators and operands.
//!
//! It keeps its own stacks, because the file chooses how long a sequence is.

use super::Rule;
use super::ast::{Expr, ExprKind, Operator};
use super::build::{Builder, Built, Pair, Parts};
use super::expression::node;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Span;
use crate::language::value::ops::{Comparison, NumberOp};

/// Loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    If,
    Or,
    And,
    Not,
    Compare,
    Range,
    Otherwise,
    Sum,
    Product,
    Negate,
    Power,
}

/// An operator that waits for its last operand.
enum Pending {
    If(Span, Box<[Expr; 2]>),
    Not(Span),
    Negate(Span),
    Binary(Box<Expr>, Operator, Span),
}

impl Builder<'_> {
    pub(super) fn expr(&self, pair: Pair<'_>) -> Built<Expr> {
        let mut pending: Vec<(Level, Pending)> = Vec::new();
        let mut last = None;
        for pair in pair.into_inner() {
            match last.take() {
                None => last = Some(self.operand(pair, &mut pending)?),
                Some(left) => push_infix(left, self.span(&pair), &mut pending)?,
            }
        }
        reduce(last.ok_or_else(|| self.malformed())?, &mut pending, |_| true)
    }

    fn operand(&self, pair: Pair<'_>, pending: &mut Vec<(Level, Pending)>) -> Built<Expr> {
        let mut operand = None;
        for pair in pair.into_inner() {
            match (pair.as_rule(), operand.take()) {
                (Rule::negate | Rule::kw_not | Rule::if_head, _) => pending.push(self.prefix(pair)?),
                (_, None) => operand = Some(self.primary(pair)?),
                // A label names a whole term of a sum.
                (Rule::label, Some(last)) => {
                    operand = Some(self.postfix(reduce(last, pending, |level| level > Level::Sum)?, pair)?)
                }
                (_, Some(owner)) => operand = Some(self.postfix(owner, pair)?),
            }
        }
        operand.ok_or_else(|| self.malformed())
    }

    fn prefix(&self, pair: Pair<'_>) -> Built<(Level, Pending)> {
        let span = self.span(&pair);
        Ok(match pair.as_rule() {
            Rule::negate => (Level::Negate, Pending::Negate(span)),
            Rule::kw_not => (Level::Not, Pending::Not(span)),
            _ => {
                let parts = &mut Parts::of(pair);
                (Level::If, Pending::If(span, [self.next_expr(parts)?, self.next_expr(parts)?].into()))
            }
        })
    }
}

fn push_infix(left: Expr, at: Span, pending: &mut Vec<(Level, Pending)>) -> Built<()> {
    let (operator, level) = infix(at.text());
    let to_the_right = matches!(level, Level::Power | Level::Otherwise);
    let left = reduce(left, pending, |earlier| earlier > level || (earlier == level && !to_the_right))?;
    pending.push((level, Pending::Binary(left.into(), operator, at)));
    Ok(())
}

/// Orders the infix operators, loosest first.
#[cfg(feature = "tools")]
pub(crate) fn precedence(operator: &str) -> u8 {
    infix(operator).1 as u8
}

fn infix(text: &str) -> (Operator, Level) {
    let compare = |comparison: Comparison| (Operator::Compare(comparison), Level::Compare);
    match text {
        "or" => (Operator::Or, Level::Or),
        "and" => (Operator::And, Level::And),
        "==" => compare(Comparison::Equal),
        "!=" => compare(Comparison::NotEqual),
        "<" => compare(Comparison::Less),
        "<=" => compare(Comparison::LessOrEqual),
        ">" => compare(Comparison::Greater),
        ">=" => compare(Comparison::GreaterOrEqual),
        "in" => (Operator::In, Level::Compare),
        "..=" => (Operator::Range, Level::Range),
        "??" => (Operator::Otherwise, Level::Otherwise),
        "+" => (Operator::Arithmetic(NumberOp::Add), Level::Sum),
        "-" => (Operator::Arithmetic(NumberOp::Sub), Level::Sum),
        "*" => (Operator::Arithmetic(NumberOp::Mul), Level::Product),
        "/" => (Operator::Arithmetic(NumberOp::Div), Level::Product),
        "%" => (Operator::Arithmetic(NumberOp::Rem), Level::Product),
        _ => (Operator::Arithmetic(NumberOp::Pow), Level::Power),
    }
}

/// Hands `last` to the pending operators, for as long as they `bind`.
fn reduce(mut last: Expr, pending: &mut Vec<(Level, Pending)>, binds: impl Fn(Level) -> bool) -> Built<Expr> {
    while let Some((_, operator)) = pending.pop_if(|(level, _)| binds(*level)) {
        last = match operator {
            Pending::Not(at) => node(at.to(&last.span), ExprKind::Not(last.into())),
            Pending::Negate(at) => node(at.to(&last.span), ExprKind::Negate(last.into())),
            Pending::If(at, head) => {
                let [condition, then] = *head;
                node(at.to(&last.span), ExprKind::If([condition, then, last].into()))
            }
            Pending::Binary(left, operator, at) => {
                [&*left, &last].into_iter().try_for_each(|operand| refuse_mixture(operator, &at, operand))?;
                node(left.span.to(&last.span), ExprKind::Binary { operator, at, operands: [*left, last].into() })
            }
        }?;
    }
    Ok(last)
}

/// Refuses the pairs of operators that readers would group in different ways.
fn refuse_mixture(outer: Operator, at: &Span, operand: &Expr) -> Built<()> {
    let ExprKind::Binary { operator: inner, at: inner_at, .. } = &operand.kind else { return Ok(()) };
    let (code, message, help) = match (outer, inner) {
        (Operator::Compare(_) | Operator::In, Operator::Compare(_) | Operator::In) => {
            (Code::ChainedComparison, "comparisons cannot be chained", "join them with `and`, as in `a < b and b < c`")
        }
        (Operator::Otherwise, Operator::Arithmetic(_)) => (
            Code::AmbiguousOperators,
            "`??` needs parentheses to mix with arithmetic",
            "write `(a ?? b) + c` or `a ?? (b + c)`",
        ),
        _ => return Ok(()),
    };
    let (first, second) = if at.range().start < inner_at.range().start { (at, inner_at) } else { (inner_at, at) };
    Err(Diagnostic::new(code, message).label(second, "meets this one").label(first, "this operator").help(help))
}
