//! The library's functions, and look-ups.

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::arithmetic::{Worked, agree, binary, narrow, negate, real};
use super::value::Value;

pub(super) fn call(name: &str, arguments: Vec<Value>) -> Worked {
    let int = |int: IBig| narrow(int).map(Value::Int);
    let nearest = |number: &Value| (number.fraction() + RBig::ONE / RBig::from(2)).floor();
    let of_real = |function: fn(f64) -> f64| real(function(real(arguments[0].float())?.float()));
    let items = || arguments[0].clone().into_items().into_iter();
    Ok(match (name, &arguments[..]) {
        ("abs", [number]) if number.order(&Value::Int(0)).is_lt() => negate(number.clone())?,
        ("abs", [number]) => number.clone(),
        ("floor", [number]) => int(number.fraction().floor())?,
        ("ceil", [number]) => int(-(-number.fraction()).floor())?,
        ("round", [number]) => int(nearest(number))?,
        ("round", [_, multiple]) if multiple.int() < 1 => return Err("bad_argument"),
        ("round", [number, multiple]) => {
            int(nearest(&binary("/", number.clone(), multiple.clone())?) * multiple.int())?
        }
        ("ln", _) => of_real(libm::log)?,
        ("log2", _) => of_real(libm::log2)?,
        ("sqrt", _) => of_real(f64::sqrt)?,
        ("min" | "max", _) => {
            let mut numbers = if arguments.len() == 1 { items().collect() } else { agree(arguments)? };
            numbers.sort_by(Value::order);
            if name == "min" { numbers.first() } else { numbers.last() }.ok_or("empty_list")?.clone()
        }
        ("clamp", _) => {
            let mut numbers = agree(arguments)?;
            if numbers[1].order(&numbers[2]).is_gt() {
                return Err("bad_argument");
            }
            numbers.sort_by(Value::order);
            numbers.remove(1)
        }
        ("dice", [count, faces]) => match (count.int(), faces.int()) {
            (..0, _) | (_, ..1) => return Err("bad_dice"),
            (0, _) => Value::Dice(Vec::new(), 0),
            (count, faces) => Value::Dice(vec![(faces, count)], 0),
        },
        ("lowest", [dice]) => int(extreme(dice, IBig::min))?,
        ("highest", [dice]) => int(extreme(dice, IBig::max))?,
        ("avg", [dice]) => Value::Num(RBig::from(extreme(dice, IBig::min) + extreme(dice, IBig::max)) / RBig::from(2)),
        ("faces", [dice]) => Value::Int(dice.dice().0.first().ok_or("bad_dice")?.0),
        ("count", [Value::Dice(groups, _)]) => {
            int(groups.iter().map(|group| IBig::from(group.1.unsigned_abs())).sum())?
        }
        ("count", _) => Value::Int(items().len() as i64),
        ("sum", _) => items().try_fold(Value::Int(0), |sum, item| binary("+", sum, item))?,
        ("any", _) => Value::Bool(items().any(|item| item.is_true())),
        ("all", _) => Value::Bool(items().all(|item| item.is_true())),
        ("first", _) => items().next().unwrap_or(Value::None),
        ("get", [collection, key]) => look_up(collection, key).unwrap_or(Value::None),
        ("keys", _) => Value::List(items().collect()),
        ("values", [Value::Map(entries)]) => Value::List(entries.iter().map(|(_, value)| value.clone()).collect()),
        ("join", [_, Value::Text(separator)]) => {
            let text = |item| if let Value::Text(text) = item { text } else { panic!("{item:?} is no text") };
            Value::Text(items().map(text).collect::<Vec<_>>().join(separator))
        }
        _ => panic!("the oracle does not know `{name}` of {arguments:?}"),
    })
}

/// The total when each group shows all ones or all its top faces, whichever `pick` prefers.
fn extreme(dice: &Value, pick: fn(IBig, IBig) -> IBig) -> IBig {
    let (groups, bonus) = dice.dice();
    groups.into_iter().map(|(faces, count)| pick(count.into(), IBig::from(count) * faces)).sum::<IBig>() + bonus
}

pub(super) fn look_up(collection: &Value, key: &Value) -> Worked {
    match collection {
        Value::Map(entries) => {
            entries.iter().find(|(other, _)| other.order(key).is_eq()).map(|(_, value)| value).ok_or("missing_key")
        }
        Value::List(items) => {
            (0..).zip(items).find(|(at, _)| *at == key.int()).map(|(_, item)| item).ok_or("missing_item")
        }
        _ => panic!("{collection:?} has no entries"),
    }
    .cloned()
}
