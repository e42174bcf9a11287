//! Every operation of the language, on boxed values.
//!
//! This is what an operation means. The tape does the same to unboxed words, and constant folding calls it early.
//! Invariant: the checker has given an operation's operands the types that it expects, widened to agree.

#![allow(clippy::wildcard_enum_match_arm, reason = "an operation that a function does not know is `Fault::IllTyped`")]

mod collections;
mod numbers;
mod odds;
mod text;

use std::sync::Arc;

use super::{Budget, Dice, Domain, Fault, Odds, Type, Types, Value};
pub(super) use numbers::apply as arithmetic;
pub(crate) use odds::OddsOp;

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Number(NumberOp),
    Compare(Comparison),
    Collection(CollectionOp),
    Wording(TextOp),
    Odds(OddsOp),
    Not,
    /// `x in low..=high`.
    Within,
    /// Builds dice from a count and faces.
    Dice,
    Average,
    Lowest,
    Highest,
    Faces,
    CountDice,
    /// The number added to dice.
    Bonus,
    /// A plain case's place in its enum.
    Position,
    /// Moves a plain case along an enum of this many.
    Shift {
        cases: u32,
    },
    /// Builds a list, a record, or the case with this tag.
    Build(u32),
    /// A record's field, or a part of a case's payload.
    Field(usize),
    IsCase(u32),
    IsNone,
    /// A table's cell, from its column and its row.
    Cell,
    /// The same value under another type: `T` as `T?` or back, or a set as a list.
    Retype,
    Widen(Type),
    /// The bare text of a value of this type.
    Show(Type),
    /// Joins texts.
    Text,
    /// Passes on a value that lies in the domain.
    Check(Domain),
    /// Passes on a result, charging for what it will cost to print.
    Weigh,
    Fail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Neg,
    Abs,
    Min,
    Max,
    Clamp,
    Floor,
    Ceil,
    Round,
    RoundTo,
    Ln,
    Log2,
    Sqrt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// The collection is the first operand, except that `in` has it second, as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CollectionOp {
    Range,
    Concat,
    ToSet,
    /// From keys and values in turn.
    ToMap,
    /// A map, with the entries of a second in place of its own.
    Update,
    Keys,
    Values,
    Item,
    GetItem,
    Entry,
    GetEntry,
    InList,
    InSet,
    InMap,
    Count,
    CountEntries,
    /// The second operand is zero, of the items' type.
    Sum,
    Least,
    Greatest,
    Any,
    All,
    Join,
    /// The second operand is one, of the items' type.
    Product,
    Last,
    Take,
    Sort,
    Reverse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextOp {
    Closest,
    Contains,
    Lower,
    Split,
    Signed,
    /// These two may have a count of places as a second operand.
    Decimal,
    Percent,
}

#[inline(always)]
pub(crate) fn apply(op: &Op, args: &[&Value], types: &Types, budget: &mut Budget) -> Result<Value, Fault> {
    match (op, args) {
        // These two are the commonest, and do so little that a call would double their cost.
        (Op::Collection(CollectionOp::Concat), [a, b]) => collections::concat(a, b, budget),
        (Op::Weigh, [value]) => budget.allocate(types.printed_bytes(value.size())).map(|()| Value::clone(value)),
        (Op::Number(op), _) => numbers::apply(*op, args, budget),
        (Op::Collection(op), _) => collections::apply(*op, args, budget),
        (Op::Odds(op), _) => odds::apply(op, args, budget),
        (Op::Wording(op), _) => text::apply(*op, args, budget),
        _ => apply_other(op, args, types, budget),
    }
}

fn apply_other(op: &Op, args: &[&Value], types: &Types, budget: &mut Budget) -> Result<Value, Fault> {
    Ok(match (op, args) {
        (Op::Compare(comparison), [a, b]) => {
            budget.work(a.size().min(b.size()))?;
            Value::Bool(comparison.holds(a.cmp(b)))
        }
        (Op::Within, [value, low, high]) => {
            budget.work(value.size())?;
            Value::Bool((low..=high).contains(&value))
        }
        (Op::Not, [Value::Bool(truth)]) => Value::Bool(!truth),
        (Op::Dice, [Value::Int(count), Value::Int(faces)]) => {
            budget.collect(0)?;
            Value::Dice(Dice::new(*count, *faces)?)
        }
        (Op::Average | Op::Lowest | Op::Highest | Op::Faces | Op::CountDice, [Value::Dice(dice)]) => {
            measure(op, dice, budget)?
        }
        (Op::Bonus, [Value::Dice(dice)]) => Value::Int(dice.bonus()),
        (Op::Position, [Value::Case(tag)]) => Value::Int(i64::from(*tag)),
        (Op::Shift { cases }, [Value::Case(tag), Value::Int(steps)]) => {
            Value::Case(steps.saturating_add(i64::from(*tag)).min(i64::from(*cases) - 1).max(0) as u32)
        }
        (Op::Build(tag), _) => {
            budget.collect(args.len())?;
            Value::tagged(*tag, args.iter().copied().cloned().collect())
        }
        (Op::Field(position), [value]) => value.items().get(*position).ok_or(Fault::IllTyped)?.clone(),
        (Op::IsCase(tag), [value]) => Value::Bool(value.tag() == Some(*tag)),
        (Op::IsNone, [value]) => Value::Bool(value.is_none()),
        (Op::Cell, [column, Value::Case(row)]) => column.items().get(*row as usize).ok_or(Fault::IllTyped)?.clone(),
        (Op::Retype, [value]) => Value::clone(value),
        (Op::Widen(ty), [value]) => widen(value, ty, budget)?,
        (Op::Show(ty), [value]) => {
            budget.work(value.size())?;
            let shown = types.typed(ty, value).bare_within(budget.bytes_left() as usize);
            text(&[&shown.ok_or(Fault::TooMuchMemory)?], "", budget)?
        }
        (Op::Text, _) => text(&texts(args.iter().copied())?, "", budget)?,
        (Op::Check(domain), [value]) => {
            budget.work(value.size())?;
            domain.breach(value).map_or_else(|| Ok(Value::clone(value)), |_| Err(Fault::OutOfDomain))?
        }
        (Op::Fail, [Value::Text(message)]) => return Err(Fault::Failed(Arc::new(message.to_string()))),
        _ => return Err(Fault::IllTyped),
    })
}

impl Comparison {
    fn holds(self, ordering: std::cmp::Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::LessOrEqual => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::GreaterOrEqual => ordering.is_ge(),
        }
    }
}

fn measure(op: &Op, dice: &Dice, budget: &mut Budget) -> Result<Value, Fault> {
    budget.work(dice.terms().len() as u64)?;
    match op {
        Op::Average => dice.average().map(Value::Num),
        Op::Lowest => dice.lowest().map(Value::Int),
        Op::Highest => dice.highest().map(Value::Int),
        Op::Faces => dice.terms().first().map(|term| Value::Int(term.faces)).ok_or(Fault::NoDice),
        _ => dice.count().map(Value::Int),
    }
}

pub(super) fn widen(value: &Value, ty: &Type, budget: &mut Budget) -> Result<Value, Fault> {
    Ok(match (value, ty.present()) {
        (Value::None, _) if matches!(ty, Type::Optional(_)) => Value::None,
        (_, Type::Odds(outcome)) => Value::Odds(Odds::of(value, budget)?.widen(outcome, budget)?),
        (Value::Int(int), Type::Num) => Value::Num((*int).into()),
        (Value::Int(int), Type::Real) => Value::Real(*int as f64),
        (Value::Int(int), Type::Dice) => Value::Dice(Dice::flat(*int)),
        (Value::Num(num), Type::Real) => {
            budget.work(value.size())?;
            numbers::real(num.to_f64())?
        }
        (Value::Items(_), Type::List(item)) => {
            budget.collect(value.items().len())?;
            Value::list(value.items().iter().map(|value| widen(value, item, budget)).collect::<Result<_, _>>()?)
        }
        (Value::Items(_), Type::Map(_, item)) => {
            budget.collect(value.items().len())?;
            let entries = value.entries().iter().map(|[key, value]| Ok((key.clone(), widen(value, item, budget)?)));
            Value::map(entries.collect::<Result<Vec<_>, _>>()?)
        }
        // Each of these already has the form of the wider type.
        (Value::None | Value::Bool(_) | Value::Int(_) | Value::Num(_) | Value::Real(_), _)
        | (Value::Text(_) | Value::Dice(_) | Value::Odds(_) | Value::Case(_) | Value::Items(_), _) => value.clone(),
    })
}

fn texts<'a>(values: impl Iterator<Item = &'a Value>) -> Result<Vec<&'a str>, Fault> {
    values.map(|value| if let Value::Text(text) = value { Ok(&**text) } else { Err(Fault::IllTyped) }).collect()
}

fn text(pieces: &[&str], separator: &str, budget: &mut Budget) -> Result<Value, Fault> {
    budget.allocate(pieces.iter().map(|piece| (piece.len() + separator.len()) as u64).sum::<u64>() + 16)?;
    budget.work(pieces.len() as u64)?;
    Ok(Value::Text(if let [only] = *pieces { only.into() } else { pieces.join(separator).into() }))
}
