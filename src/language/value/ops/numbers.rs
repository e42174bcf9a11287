//! Arithmetic on `Int`, `Num`, `Real` and `Dice`. Nothing wraps, and nothing is infinite.

use super::NumberOp::{self, *};
use crate::language::value::{Budget, Dice, Fault, Num, Value};

pub(crate) fn apply(op: NumberOp, args: &[&Value], budget: &mut Budget) -> Result<Value, Fault> {
    // Reducing a big fraction and merging dice both take time that grows as the square of their size.
    let size: u64 = args.iter().map(|arg| arg.size() - 1).sum();
    budget.work(size.saturating_mul(size) / 8)?;
    let result = match (op, args) {
        (Min, [a, b]) => Value::clone(a.min(b)),
        (Max, [a, b]) => Value::clone(a.max(b)),
        (Clamp, [_, low, high]) if low > high => return Err(Fault::CrossedBounds),
        (Clamp, [value, low, high]) => Value::clone(value.max(low).min(high)),
        (RoundTo, [value, Value::Int(multiple)]) => {
            Value::Int(multiples(value, &Num::from(*multiple))?.checked_mul(*multiple).ok_or(Fault::Overflow)?)
        }
        (RoundTo, [value, Value::Num(multiple)]) => Value::Num(multiple.mul(&multiples(value, multiple)?.into())?),
        (Pow, [Value::Num(base), Value::Int(exponent)]) => Value::Num(base.pow(*exponent)?),
        (Div, [Value::Int(a), Value::Int(b)]) => Value::Num(Num::ratio((*a).into(), (*b).into())?),
        (_, [Value::Int(a), Value::Int(b)]) => Value::Int(integers(op, *a, *b)?),
        (_, [Value::Num(a), Value::Num(b)]) => Value::Num(fractions(op, a, b)?),
        (_, [Value::Real(a), Value::Real(b)]) => real(reals(op, *a, *b)?)?,
        (Add, [Value::Dice(a), Value::Dice(b)]) => Value::Dice(a.add(b)?),
        (Add, [Value::Dice(a), Value::Int(b)]) => Value::Dice(a.add(&Dice::flat(*b))?),
        (Sub, [Value::Dice(a), Value::Dice(b)]) => Value::Dice(a.sub(b)?),
        (_, [value]) => unary(op, value)?,
        _ => return Err(Fault::IllTyped),
    };
    let grown = result.size() - 1;
    budget.allocate(8 * grown)?;
    budget.work(if op == Pow { grown * grown / 2 } else { grown })?;
    Ok(result)
}

fn integers(op: NumberOp, a: i64, b: i64) -> Result<i64, Fault> {
    let result = match op {
        Add => a.checked_add(b),
        Sub => a.checked_sub(b),
        Mul => a.checked_mul(b),
        Rem => return Num::from(a).rem(&b.into())?.floor(),
        _ => return Err(Fault::IllTyped),
    };
    result.ok_or(Fault::Overflow)
}

fn fractions(op: NumberOp, a: &Num, b: &Num) -> Result<Num, Fault> {
    match op {
        Add => a.add(b),
        Sub => a.sub(b),
        Mul => a.mul(b),
        Div => a.div(b),
        Rem => a.rem(b),
        _ => Err(Fault::IllTyped),
    }
}

fn reals(op: NumberOp, a: f64, b: f64) -> Result<f64, Fault> {
    Ok(match op {
        Div | Rem if b == 0.0 => return Err(Fault::DivisionByZero),
        Add => a + b,
        Sub => a - b,
        Mul => a * b,
        Div => a / b,
        Rem => match libm::fmod(a, b) {
            rest if rest != 0.0 && (rest < 0.0) != (b < 0.0) => rest + b,
            rest => rest,
        },
        Pow => libm::pow(a, b),
        _ => return Err(Fault::IllTyped),
    })
}

fn unary(op: NumberOp, value: &Value) -> Result<Value, Fault> {
    Ok(match (op, value) {
        (Neg, Value::Int(int)) => Value::Int(int.checked_neg().ok_or(Fault::Overflow)?),
        (Neg, Value::Num(num)) => Value::Num(Num::from(0).sub(num)?),
        (Neg, Value::Real(number)) => real(-number)?,
        (Neg, Value::Dice(dice)) => Value::Dice(Dice::flat(0).sub(dice)?),
        (Abs, _) => unary(Neg, value)?.max(value.clone()),
        (Floor | Ceil | Round, Value::Int(int)) => Value::Int(*int),
        (Floor, Value::Num(num)) => Value::Int(num.floor()?),
        (Ceil, Value::Num(num)) => Value::Int(num.ceil()?),
        (Round, Value::Num(num)) => Value::Int(num.round()?),
        (Floor, Value::Real(number)) => Value::Int(whole(libm::floor(*number))?),
        (Ceil, Value::Real(number)) => Value::Int(whole(libm::ceil(*number))?),
        (Round, Value::Real(number)) => Value::Int(nearest(*number)?),
        (Ln, Value::Real(number)) => real(libm::log(*number))?,
        (Log2, Value::Real(number)) => real(libm::log2(*number))?,
        (Sqrt, Value::Real(number)) => real(libm::sqrt(*number))?,
        _ => return Err(Fault::IllTyped),
    })
}

/// How many of `multiple` come nearest to the number.
fn multiples(number: &Value, multiple: &Num) -> Result<i64, Fault> {
    if *multiple <= Num::from(0) {
        return Err(Fault::BadMultiple);
    }
    if let Value::Real(real) = number {
        let quotient = real / multiple.to_f64();
        return if quotient.is_finite() { nearest(quotient) } else { Err(Fault::Overflow) };
    }
    number.to_num().ok_or(Fault::IllTyped)?.div(multiple)?.round()
}

/// A tie goes up. Adding a half first would be wrong just below one.
fn nearest(number: f64) -> Result<i64, Fault> {
    let below = libm::floor(number);
    whole(if number - below >= 0.5 { below + 1.0 } else { below })
}

fn whole(number: f64) -> Result<i64, Fault> {
    (number as i128).try_into().map_err(|_| Fault::Overflow)
}

pub(super) fn real(number: f64) -> Result<Value, Fault> {
    // Adding zero turns a negative zero positive.
    if number.is_finite() { Ok(Value::Real(number + 0.0)) } else { Err(Fault::NotReal) }
}
