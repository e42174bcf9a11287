//! Reads numbers, truths, text and dice, in each way that people write them.

use std::borrow::Cow;

use super::ron::{self, Node, Shape};
use crate::language::diagnostic::{Code, Diagnostic, too_many_digits, wording};
use crate::language::value::{Dice, Fault, Num, Type, Types, Value};

/// `None` if the node is no value of this type.
pub(super) fn read(node: &Node, ty: &Type) -> Result<Option<Value>, Diagnostic> {
    let written: Cow<'_, str> = match &node.shape {
        Shape::Text(text) => Cow::Borrowed(text),
        Shape::Bare => node.span.text().into(),
        Shape::Number => ron::decimal(node.span.text()),
        Shape::List(_) | Shape::Tuple(_) | Shape::Map(_) | Shape::Fields(_) => return Ok(None),
    };
    Ok(match (ty, &node.shape) {
        (Type::Text, Shape::Text(text)) => Some(Value::Text((**text).into())),
        (Type::Bool, _) => written.to_ascii_lowercase().parse().ok().map(Value::Bool),
        (Type::Dice, _) => Dice::parse(&written).map(Value::Dice),
        (Type::Int, _) if let Ok(int) = written.parse() => Some(Value::Int(int)),
        (Type::Real, _) if let Ok(real) = written.parse::<f64>() => real.is_finite().then_some(Value::Real(real + 0.0)),
        // Much of the world writes a thousand as `1.000`.
        (Type::Int, _) if written.ends_with(".000") => None,
        (Type::Int | Type::Num | Type::Real, _) => match Num::parse(&written.replace('−', "-")) {
            Some(Ok(num)) => number(num, ty),
            Some(Err(Fault::HugeNumber)) => return Err(too_many_digits(&node.span)),
            _ => None,
        },
        (Type::Text | Type::Named(_) | Type::List(_) | Type::Set(_) | Type::Map(..), _)
        | (Type::Odds(_) | Type::Optional(_) | Type::Never | Type::Unknown, _) => None,
    })
}

/// The error for a node that is no value of this type.
pub(super) fn mismatch(types: &Types, node: &Node, ty: &Type) -> Diagnostic {
    let written = wording::brief(node.span.text(), 40);
    let (wanted, help) = match ty {
        Type::Int if written.parse::<f64>().is_ok_and(|number| number.abs() >= i64::MAX as f64) => {
            ("a whole number".to_owned(), format!("an `Int` is no larger than {}", i64::MAX))
        }
        Type::Int => ("a whole number".to_owned(), "write one such as `3`, `-1` or `1000`".to_owned()),
        Type::Num | Type::Real => ("a number".to_owned(), "write it as `2`, `0.125` or `\"1/8\"`".to_owned()),
        Type::Bool => ("`true` or `false`".to_owned(), "write `true` or `false`".to_owned()),
        Type::Text if !matches!(node.shape, Shape::Bare | Shape::Number) => {
            ("text".to_owned(), "write one text in quotes, as in `\"first, second\"`".to_owned())
        }
        Type::Text => ("text".to_owned(), format!("put it in quotes: `\"{written}\"`")),
        Type::Dice => ("dice".to_owned(), "write them as `\"2d6\"` or `\"1d8 + 2\"`".to_owned()),
        Type::List(_) | Type::Set(_) => {
            (format!("a list, `{}`", types.show(ty)), "write a list in square brackets: `[a, b]`".to_owned())
        }
        Type::Map(..) => (format!("a map, `{}`", types.show(ty)), "write a map in braces: `{key: value}`".to_owned()),
        Type::Odds(_) => ("odds".to_owned(), "write them as `\"4d6kh3\"` or `{1: 3, 2: 1}`".to_owned()),
        Type::Named(_) | Type::Optional(_) | Type::Never | Type::Unknown => (
            format!("a case of `{}`", types.show(ty)),
            format!("choose from {}", wording::list(types.named(ty).iter().flat_map(|named| named.case_names()), "or")),
        ),
    };
    let error = Diagnostic::new(Code::TypeMismatch, format!("expected {wanted}, found {}", node.describe()))
        .label(&node.span, format!("not `{}`", types.show(ty)));
    error.help(if matches!(node.shape, Shape::Bare) && node.word() == Some("None") {
        "this is not optional: give a value, or leave it out if it has a default".to_owned()
    } else {
        help
    })
}

fn number(num: Num, ty: &Type) -> Option<Value> {
    if *ty == Type::Int {
        return num.to_int().map(Value::Int);
    }
    if *ty == Type::Real {
        let real = num.to_f64();
        return real.is_finite().then_some(Value::Real(real + 0.0));
    }
    Some(Value::Num(num))
}
