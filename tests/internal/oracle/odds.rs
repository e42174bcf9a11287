//! Odds by plain enumeration: every way that every die can fall, each with its chance as a fraction.

use dashu_ratio::RBig;

use super::TOO_LONG;
use super::arithmetic::{Worked, binary};
use super::value::Value;

/// Outcomes in any order, perhaps repeated.
pub(super) type Ways = Vec<(Value, RBig)>;

const MOST_WAYS: usize = 8000;

/// The odds, given that one of the ways comes up.
pub(super) fn settle(mut ways: Ways) -> Worked {
    ways.retain(|(_, chance)| !chance.is_zero());
    ways.sort_by(|a, b| a.0.order(&b.0));
    let whole = ways.iter().fold(RBig::ZERO, |sum, (_, chance)| sum + chance);
    let like = ways.chunk_by(|a, b| a.0.order(&b.0).is_eq());
    let merged = like.map(|like| (like[0].0.clone(), like.iter().fold(RBig::ZERO, |sum, way| sum + &way.1) / &whole));
    if ways.is_empty() { Err("no_outcome") } else { Ok(Value::Odds(merged.collect())) }
}

pub(super) fn evenly(items: Vec<Value>) -> Ways {
    let share = RBig::ONE / RBig::from(items.len().max(1));
    items.into_iter().map(|item| (item, share.clone())).collect()
}

/// Dice and odds are rolled, and anything else is certain.
pub(super) fn roll(value: &Value) -> Worked<Ways> {
    match value {
        Value::Odds(ways) => Ok(ways.clone()),
        Value::Dice(groups, bonus) => {
            let mut sum = Value::Int(*bonus);
            for &(faces, count) in groups {
                if count.unsigned_abs() > 12 || faces > 100 || bonus.unsigned_abs() > 1 << 40 {
                    return Err(TOO_LONG);
                }
                for _ in 0..count.abs() {
                    sum = combine(if count < 0 { "-" } else { "+" }, &sum, &die(1, faces))?;
                }
            }
            roll(&sum)
        }
        certain => Ok(vec![(certain.clone(), RBig::ONE)]),
    }
}

fn die(lowest: i64, highest: i64) -> Value {
    Value::Odds(evenly((lowest..=highest).map(Value::Int).collect()))
}

pub(super) fn combine(operator: &str, a: &Value, b: &Value) -> Worked {
    let pairs = fall(&[roll(a)?, roll(b)?])?.into_iter();
    let ways = pairs.map(|(pair, chance)| Ok((binary(operator, pair[0].clone(), pair[1].clone())?, chance)));
    settle(ways.collect::<Worked<_>>()?)
}

/// Every way that the dice can fall, in order.
fn fall(dice: &[Ways]) -> Worked<Vec<(Vec<Value>, RBig)>> {
    let mut ways = vec![(Vec::new(), RBig::ONE)];
    for die in dice {
        if ways.len() * die.len() > MOST_WAYS {
            return Err(TOO_LONG);
        }
        let extend = |(faces, chance): &(Vec<Value>, RBig)| -> Vec<_> {
            die.iter().map(|(face, share)| ([faces.clone(), vec![face.clone()]].concat(), chance * share)).collect()
        };
        ways = ways.iter().flat_map(extend).collect();
    }
    Ok(ways)
}

/// The odds of what `read` makes of the faces of `count` dice, highest first.
fn of_faces(count: &Value, die: &Value, read: impl Fn(Vec<Value>) -> Worked) -> Worked {
    let mut ways = Vec::new();
    for (mut faces, chance) in fall(&vec![roll(die)?; small(count)?])? {
        faces.sort_by(|a, b| b.order(a));
        ways.push((read(faces)?, chance));
    }
    settle(ways)
}

fn small(count: &Value) -> Worked<usize> {
    match count.int() {
        ..0 => Err("bad_argument"),
        13.. => Err(TOO_LONG),
        count => Ok(count as usize),
    }
}

fn total(faces: impl IntoIterator<Item = Value>, die: &Value) -> Worked {
    let zero = binary("*", roll(die)?[0].0.clone(), Value::Int(0))?;
    faces.into_iter().try_fold(zero, |sum, face| binary("+", sum, face))
}

/// Rolls again wherever `again` says what to make of the second roll.
fn then(die: &Value, again: impl Fn(&Value) -> Worked<Option<Value>>) -> Worked {
    let mut ways = Vec::new();
    for (face, chance) in roll(die)? {
        let next = again(&face)?.unwrap_or(face);
        ways.extend(roll(&next)?.into_iter().map(|(outcome, share)| (outcome, share * &chance)));
    }
    settle(ways)
}

fn explode(die: &Value, depth: usize) -> Worked {
    let top = roll(die)?.pop().unwrap().0;
    then(die, |face| {
        if *face == top && depth > 0 { combine("+", face, &explode(die, depth - 1)?).map(Some) } else { Ok(None) }
    })
}

/// `None` if this is no call on odds.
pub(super) fn call(name: &str, arguments: &[Value]) -> Option<Worked> {
    Some(match (name, arguments) {
        ("repeat", [count, die]) => of_faces(count, die, |faces| total(faces, die)),
        ("pool", [count, die]) => of_faces(count, die, |faces| Ok(Value::List(faces))),
        ("keep_highest", [count, die, keep]) => {
            of_faces(count, die, |faces| total(faces.into_iter().take(small(keep)?), die))
        }
        ("keep_lowest", [count, die, keep]) => {
            of_faces(count, die, |faces| total(faces.into_iter().rev().take(small(keep)?), die))
        }
        ("explode", [die, depth]) => small(depth).and_then(|depth| explode(die, depth)),
        ("reroll", [die, faces]) => {
            let faces = faces.clone().into_items();
            then(die, |face| Ok(faces.iter().any(|other| other.order(face).is_eq()).then(|| die.clone())))
        }
        ("chances", [odds]) => roll(odds)
            .map(|ways| Value::Map(ways.into_iter().map(|(outcome, chance)| (outcome, Value::Num(chance))).collect())),
        ("avg", [Value::Odds(ways)]) => {
            Ok(Value::Num(ways.iter().fold(RBig::ZERO, |sum, (outcome, chance)| sum + outcome.fraction() * chance)))
        }
        ("lowest", [Value::Odds(ways)]) => Ok(ways[0].0.clone()),
        ("highest", [Value::Odds(ways)]) => Ok(ways[ways.len() - 1].0.clone()),
        _ => return None,
    })
}

/// Reads one term, such as `4d6kh3`, as the manual describes it.
pub(super) fn notation(text: &str) -> Worked {
    let (count, rest) = text.split_once('d').unwrap();
    let (faces, modifier) = rest.split_at(rest.find(['k', 'd', '!']).unwrap_or(rest.len()));
    let (count, die) = match (count.parse::<i64>().unwrap(), faces) {
        (count, "F") => (count, die(-1, 1)),
        (count, "%") => (count, die(1, 100)),
        (count, faces) => (count, die(1, faces.parse().unwrap())),
    };
    let some = || modifier[2..].parse::<i64>().unwrap();
    let (function, die, keep) = match modifier.get(..2) {
        Some("kh") => ("keep_highest", die, some()),
        Some("kl") => ("keep_lowest", die, some()),
        Some("dl") => ("keep_highest", die, count - some()),
        Some("dh") => ("keep_lowest", die, count - some()),
        _ if modifier == "!" => ("keep_highest", explode(&die, 9)?, count),
        _ => ("keep_highest", die, count),
    };
    call(function, &[Value::Int(count), die, Value::Int(keep)]).unwrap()
}
