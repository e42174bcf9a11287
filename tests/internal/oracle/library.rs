//! The library's functions, and look-ups.

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::arithmetic::{Worked, agree, binary, narrow, negate, real};
use super::value::Value;
use crate::language::value::Types;

pub(super) fn call(name: &str, arguments: Vec<Value>, types: &Types) -> Worked {
    if let Some(worked) = super::odds::call(name, &arguments) {
        return worked;
    }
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
        ("round", [_, multiple]) if multiple.fraction() <= RBig::ZERO => return Err("bad_argument"),
        ("round", [number, multiple @ Value::Num(_)]) => {
            binary("*", int(nearest(&binary("/", number.clone(), multiple.clone())?))?, multiple.clone())?
        }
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
        ("constant", [dice]) => Value::Int(dice.dice().1),
        ("product", _) => items().try_fold(Value::Int(1), |product, item| binary("*", product, item))?,
        ("last", _) => items().next_back().unwrap_or(Value::None),
        ("take", [_, count]) => {
            Value::List(items().take(count.int().try_into().map_err(|_| "bad_argument")?).collect())
        }
        ("reverse", _) => Value::List(items().rev().collect()),
        ("sort", _) => {
            let mut sorted: Vec<Value> = items().collect();
            sorted.sort_by(Value::order);
            Value::List(sorted)
        }
        ("position", [Value::Case(_, tag, _)]) => Value::Int(i64::from(*tag)),
        ("shift", [Value::Case(id, tag, _), steps]) => {
            let wanted = i128::from(*tag) + i128::from(steps.int());
            let nearest = (0..types[*id].cases().len() as u32).min_by_key(|&case| wanted.abs_diff(case.into()));
            Value::Case(*id, nearest.unwrap(), Vec::new())
        }
        ("contains", [Value::Text(text), Value::Text(part)]) => Value::Bool(text.contains(part)),
        ("closest", [Value::Text(text), Value::List(texts)]) => closest(text, texts),
        ("lower", [Value::Text(text)]) => Value::Text(text.to_lowercase()),
        ("split", [Value::Text(text), Value::Text(separator)]) => {
            Value::List(text.split(separator).map(|piece| Value::Text(piece.to_owned())).collect())
        }
        ("signed", [number]) => Value::Text(format!("+{}", number.show(types)).replace("+-", "-")),
        ("decimal", [number, places @ ..]) => Value::Text(decimal(number.fraction(), places.first().map(Value::int))),
        ("percent", [share, places @ ..]) => Value::Text(percent(share.fraction(), places.first().map(Value::int))),
        _ => panic!("the oracle does not know `{name}` of {arguments:?}"),
    })
}

fn decimal(number: RBig, places: Option<i64>) -> String {
    let mut units = (number * IBig::from(10).pow(places.unwrap_or(2) as usize) + RBig::ONE / RBig::from(2)).floor();
    let sign = if units < IBig::ZERO { "-" } else { "" };
    let mut decimals = String::new();
    for _ in 0..places.unwrap_or(2) {
        let digit = (&units % IBig::from(10)).to_string().replace('-', "");
        if places.is_some() || digit != "0" || !decimals.is_empty() {
            decimals.insert_str(0, &digit);
        }
        units /= IBig::from(10);
    }
    format!("{sign}{}.{decimals}", units.to_string().replace('-', "")).trim_end_matches('.').to_owned()
}

pub(super) fn percent(share: RBig, places: Option<i64>) -> String {
    let (hundredths, hundred) = (share * RBig::from(100), RBig::from(100));
    let least = RBig::ONE / IBig::from(10).pow(places.unwrap_or(2) as usize);
    let half = &least / RBig::from(2);
    if RBig::ZERO < hundredths && hundredths < half {
        format!("<{}%", decimal(least, places))
    } else if &hundred - half <= hundredths && hundredths < hundred {
        format!(">{}%", decimal(hundred - least, places))
    } else {
        format!("{}%", decimal(hundredths, places))
    }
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

/// A slip is at most one edit in three letters, and four in all. A shortened word comes after any slip.
fn closest(written: &str, texts: &[Value]) -> Value {
    let plain = |text: &str| text.to_lowercase().replace(['_', '-', ' ', '\'', '’'], "");
    let word = plain(written);
    let allowed = (word.chars().count() / 3).clamp(1, 4);
    let ranked = texts.iter().filter_map(|text| {
        let Value::Text(text) = text else { unreachable!() };
        let (other, edits) = (plain(text), strsim::osa_distance(&word, &plain(text)));
        let is_shortened = word.len().min(other.len()) >= 3 && (word.starts_with(&other) || other.starts_with(&word));
        let is_slip = edits <= allowed && edits < word.len();
        (is_slip || is_shortened).then_some((text != written, if is_slip { edits } else { allowed + 1 }, text))
    });
    ranked.min().map_or(Value::None, |(.., text)| Value::Text(text.clone()))
}
