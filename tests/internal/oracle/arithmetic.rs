//! Arithmetic the slow way: every exact result is worked out as a big fraction, and only then made to fit.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::odds;
use super::value::{Value, exact};
use crate::language::syntax::ast::TypeName;
use crate::language::value::{Bounds, Type};

/// A value, or the code of an error.
pub(super) type Worked<T = Value> = Result<T, &'static str>;

pub(super) fn bits(num: &RBig) -> usize {
    num.numerator().unsigned_abs().bit_len().max(num.denominator().bit_len())
}

pub(super) fn narrow(int: IBig) -> Worked<i64> {
    int.try_into().map_err(|_| "overflow")
}

fn num(num: RBig) -> Worked {
    if bits(&num) > 16_384 { Err("limit") } else { Ok(Value::Num(num)) }
}

pub(super) fn real(real: f64) -> Worked {
    if real.is_finite() { Ok(Value::Real(if real == 0.0 { 0.0 } else { real })) } else { Err("not_real") }
}

pub(super) fn widen(value: Value, ty: &Type) -> Worked {
    Ok(match (value, ty.present()) {
        (Value::None, _) => Value::None,
        (value, Type::Odds(ty)) => {
            let ways = odds::roll(&value)?.into_iter().map(|(outcome, chance)| Ok((widen(outcome, ty)?, chance)));
            odds::settle(ways.collect::<Worked<_>>()?)?
        }
        (Value::Int(int), Type::Num) => Value::Num(int.into()),
        (Value::Int(int), Type::Dice) => Value::Dice(Vec::new(), int),
        (number @ (Value::Int(_) | Value::Num(_)), Type::Real) => real(number.float())?,
        (Value::List(items), Type::List(ty)) => Value::List(widen_all(items, ty)?),
        (Value::List(items) | Value::Set(items), Type::Set(ty)) => Value::set(widen_all(items, ty)?),
        (Value::Map(entries), Type::Map(key, item)) => {
            Value::Map(entries.into_iter().map(|(k, v)| Ok((widen(k, key)?, widen(v, item)?))).collect::<Worked<_>>()?)
        }
        (value, _) => value,
    })
}

fn widen_all(values: Vec<Value>, ty: &Type) -> Worked<Vec<Value>> {
    values.into_iter().map(|value| widen(value, ty)).collect()
}

/// The numbers, all as the widest kind among them.
pub(super) fn agree(numbers: Vec<Value>) -> Worked<Vec<Value>> {
    let has = |kind: &str| numbers.iter().any(|number| number.kind() == kind);
    let widest =
        [("Dice", Type::Dice), ("Real", Type::Real), ("Num", Type::Num)].into_iter().find(|(kind, _)| has(kind));
    widen_all(numbers, &widest.map_or(Type::Int, |(_, ty)| ty))
}

/// Widens a value to a type as it is written, and holds it to that type's domains.
pub(super) fn conform(value: Value, written: &TypeName) -> Worked {
    let all =
        |items: Vec<Value>| items.into_iter().map(|item| conform(item, &written.arguments[0])).collect::<Worked<_>>();
    let value = match (value, written.name.text()) {
        (Value::None, _) => return Ok(Value::None),
        (value, "Num") => widen(value, &Type::Num)?,
        (value, "Real") => widen(value, &Type::Real)?,
        (value, "Dice") => widen(value, &Type::Dice)?,
        (Value::List(items), _) => Value::List(all(items)?),
        (Value::Set(items), _) => Value::Set(all(items)?),
        (Value::Map(entries), _) => {
            let entry =
                |(key, value)| Ok((conform(key, &written.arguments[0])?, conform(value, &written.arguments[1])?));
            Value::Map(entries.into_iter().map(entry).collect::<Worked<_>>()?)
        }
        (value, _) => value,
    };
    if written.bounds.as_ref().is_none_or(|bounds| is_within(&value, bounds)) {
        Ok(value)
    } else {
        Err("out_of_domain")
    }
}

pub(super) fn is_within(number: &Value, bounds: &Bounds) -> bool {
    let [low, high] =
        [&bounds.low, &bounds.high].map(|end| end.as_ref().map(|end| number.order(&Value::Num(exact(end)))));
    low.is_none_or(|order| order.is_ge()) && high.is_none_or(|order| order.is_le())
}

pub(super) fn binary(operator: &str, left: Value, right: Value) -> Worked {
    if let ("^", Value::Int(_) | Value::Num(_), Value::Int(exponent)) = (operator, &left, &right) {
        return power(left.fraction(), *exponent);
    }
    if left.kind() == "Odds" || right.kind() == "Odds" {
        return odds::combine(operator, &left, &right);
    }
    let operands = agree(vec![left, right])?;
    let (a, b) = (&operands[0], &operands[1]);
    if matches!(operator, "/" | "%") && b.fraction().is_zero() {
        return Err("division_by_zero");
    }
    match (operator, a) {
        (_, Value::Dice(..)) => add_dice(a, b, if operator == "+" { 1 } else { -1 }),
        ("^", _) => real(libm::pow(real(a.float())?.float(), real(b.float())?.float())),
        (_, Value::Real(_)) => real(on_floats(operator, a.float(), b.float())),
        ("/", _) | (_, Value::Num(_)) => num(on_fractions(operator, a.fraction(), b.fraction())),
        _ => narrow(on_fractions(operator, a.fraction(), b.fraction()).floor()).map(Value::Int),
    }
}

fn on_fractions(operator: &str, a: RBig, b: RBig) -> RBig {
    match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        _ => &a - &b * (&a / &b).floor(),
    }
}

fn on_floats(operator: &str, a: f64, b: f64) -> f64 {
    match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        _ => on_fractions(operator, a.try_into().unwrap(), b.try_into().unwrap()).to_f64().value(),
    }
}

fn power(base: RBig, exponent: i64) -> Worked {
    let base = if exponent < 0 { binary("/", Value::Int(1), Value::Num(base))?.fraction() } else { base };
    // Past this, a power has either broken the limit or is 0, 1 or -1.
    let turns = exponent.unsigned_abs().min(16_386 + exponent.unsigned_abs() % 2);
    if bits(&base) <= 8 {
        return num(base.pow(turns as _));
    }
    (0..turns).try_fold(Value::Num(RBig::ONE), |product, _| num(product.fraction() * &base))
}

fn add_dice(a: &Value, b: &Value, sign: i64) -> Worked {
    let ((mut groups, bonus), (others, other_bonus)) = (a.dice(), b.dice());
    for (faces, count) in others {
        let count = narrow(IBig::from(count) * sign)?;
        match groups.iter().position(|group| group.0 == faces && (group.1 < 0) == (count < 0)) {
            Some(like) => groups[like].1 = narrow(IBig::from(groups[like].1) + count)?,
            None => groups.push((faces, count)),
        }
    }
    Ok(Value::Dice(groups, narrow(IBig::from(other_bonus) * sign + bonus)?))
}

pub(super) fn negate(value: Value) -> Worked {
    binary("-", Value::Int(0), value)
}
