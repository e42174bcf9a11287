//! Operations on text, and numbers as people read them.

use dashu_ratio::RBig;

use super::{TextOp, text};
use crate::language::diagnostic::wording;
use crate::language::value::{Budget, Complaint, Fault, Num, Value, decimals};

const MOST_PLACES: usize = 100;

static BAD_PLACES: Complaint =
    Complaint { problem: "a number cannot be written to this many places", help: "ask for 0 to 100 places" };
static EMPTY_SEPARATOR: Complaint =
    Complaint { problem: "text cannot be split at an empty separator", help: "give a separator, such as `\", \"`" };

pub(super) fn apply(op: TextOp, args: &[&Value], budget: &mut Budget) -> Result<Value, Fault> {
    budget.work(args.iter().map(|arg| arg.size()).sum())?;
    let written = match (op, args) {
        (TextOp::Contains, [Value::Text(whole), Value::Text(part)]) => return Ok(Value::Bool(whole.contains(&**part))),
        (TextOp::Split, [Value::Text(whole), Value::Text(separator)]) => return split(whole, separator, budget),
        (TextOp::Closest, [Value::Text(written), texts]) => return closest(written, texts.items(), budget),
        (TextOp::Lower, [Value::Text(whole)]) => whole.to_lowercase(),
        (TextOp::Signed, [Value::Int(int)]) => format!("{int:+}"),
        (TextOp::Signed, [Value::Real(real)]) => format!("{real:+?}"),
        (TextOp::Signed, [Value::Num(num)]) => format!("{}{num}", if *num < Num::from(0) { "" } else { "+" }),
        (TextOp::Decimal, [number, rest @ ..]) => decimals::decimal(&exact(number, budget)?, places(rest)?),
        (TextOp::Percent, [share, rest @ ..]) => decimals::percent(&exact(share, budget)?, places(rest)?),
        _ => return Err(Fault::IllTyped),
    };
    text(&[&written], "", budget)
}

fn split(whole: &str, separator: &str, budget: &mut Budget) -> Result<Value, Fault> {
    if separator.is_empty() {
        return Err(Fault::BadArgument(&EMPTY_SEPARATOR));
    }
    // A search for one character needs no setting up.
    match separator.parse::<char>() {
        Ok(character) => list_of_texts(whole.split(character), budget),
        Err(_) => list_of_texts(whole.split(separator), budget),
    }
}

fn list_of_texts<'a>(pieces: impl Iterator<Item = &'a str> + Clone, budget: &mut Budget) -> Result<Value, Fault> {
    let count = pieces.clone().count();
    budget.collect(count)?;
    let mut texts = Vec::with_capacity(count);
    for piece in pieces {
        texts.push(text(&[piece], "", budget)?);
    }
    Ok(Value::list(texts))
}

fn closest(written: &str, texts: &[Value], budget: &mut Budget) -> Result<Value, Fault> {
    let texts: Vec<&str> =
        texts.iter().filter_map(|item| if let Value::Text(text) = item { Some(&**text) } else { None }).collect();
    // Each letter may be compared with every other.
    let letters: usize = texts.iter().map(|text| text.len() + 1).sum();
    budget.work((letters as u64).saturating_mul(written.len() as u64 + 8) / 8)?;
    let meant = if texts.contains(&written) { Some(written) } else { wording::closest(written, texts) };
    meant.map_or(Ok(Value::None), |meant| text(&[meant], "", budget))
}

fn exact(number: &Value, budget: &mut Budget) -> Result<RBig, Fault> {
    // Dividing to a hundred places takes about this long.
    budget.work(20)?;
    if let Value::Real(real) = number {
        return RBig::try_from(*real).map_err(|_| Fault::NotReal);
    }
    number.to_num().map(|num| num.to_big()).ok_or(Fault::IllTyped)
}

fn places(optional: &[&Value]) -> Result<Option<usize>, Fault> {
    let [Value::Int(places)] = optional else { return Ok(None) };
    match usize::try_from(*places) {
        Ok(places) if places <= MOST_PLACES => Ok(Some(places)),
        _ => Err(Fault::BadArgument(&BAD_PLACES)),
    }
}
