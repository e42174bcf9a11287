//! Names resolved once, so that a game's loop does no look-ups and meets no misspelling.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::plan::Plan;
use super::{Evaluator, Sheet, argument};
use crate::language::data::path::{self, Path};
use crate::language::data::{Node, Reader};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::source::Span;
use crate::language::tape::{Shape, Unboxed};
use crate::language::value::{Dice, Num, Part, Type, Types, Value};

/// A Rust type that a handle can carry. Anything else goes through serde.
///
/// | Rust | Rules |
/// |---|---|
/// | `i64` | `Int` |
/// | `f64` | `Real`, `Num`, `Int` (read to the nearest; set as the shortest decimal) |
/// | `bool` | `Bool` |
/// | [`Dice`] | `Dice` |
/// | `String` | `Text`, a plain case by name, `Num` exactly |
/// | `Option<T>` | `T?` |
#[expect(private_bounds, reason = "sealed: only this crate implements it")]
pub trait Scalar: Convert {}

pub(super) trait Convert: Sized {
    fn suits(ty: &Type, types: &Types) -> bool;
    fn from_value(value: &Value, ty: &Type, types: &Types) -> Option<Self>;
    /// The value, or else text to read it from.
    fn into_value(self, ty: &Type) -> std::result::Result<Value, String>;
    /// Skips the value, if it is an `Int` or a `Bool`.
    #[inline]
    fn from_word(_: i64) -> Option<Self> {
        None
    }
}

impl Scalar for i64 {}
impl Convert for i64 {
    fn suits(ty: &Type, _: &Types) -> bool {
        *ty == Type::Int
    }

    fn from_value(value: &Value, _: &Type, _: &Types) -> Option<Self> {
        value.to_num()?.to_int()
    }

    fn into_value(self, _: &Type) -> std::result::Result<Value, String> {
        Ok(Value::Int(self))
    }

    #[inline]
    fn from_word(word: i64) -> Option<Self> {
        Some(word)
    }
}

impl Scalar for bool {}
impl Convert for bool {
    fn suits(ty: &Type, _: &Types) -> bool {
        *ty == Type::Bool
    }

    fn from_value(value: &Value, _: &Type, _: &Types) -> Option<Self> {
        Some(*value == Value::Bool(true))
    }

    fn into_value(self, _: &Type) -> std::result::Result<Value, String> {
        Ok(Value::Bool(self))
    }

    #[inline]
    fn from_word(word: i64) -> Option<Self> {
        Some(word != 0)
    }
}

impl Scalar for f64 {}
impl Convert for f64 {
    fn suits(ty: &Type, _: &Types) -> bool {
        matches!(ty, Type::Int | Type::Num | Type::Real)
    }

    fn from_value(value: &Value, _: &Type, _: &Types) -> Option<Self> {
        if let Value::Real(real) = value { Some(*real) } else { value.to_num().as_ref().map(Num::to_f64) }
    }

    fn into_value(self, _: &Type) -> std::result::Result<Value, String> {
        Err(self.to_string())
    }
}

impl Scalar for Dice {}
impl Convert for Dice {
    fn suits(ty: &Type, _: &Types) -> bool {
        *ty == Type::Dice
    }

    fn from_value(value: &Value, _: &Type, _: &Types) -> Option<Self> {
        if let Value::Dice(dice) = value { Some(dice.clone()) } else { None }
    }

    fn into_value(self, _: &Type) -> std::result::Result<Value, String> {
        Ok(Value::Dice(self))
    }
}

impl Scalar for String {}
impl Convert for String {
    fn suits(ty: &Type, types: &Types) -> bool {
        matches!(ty, Type::Text | Type::Num) || types.plain_cases(ty).is_some()
    }

    fn from_value(value: &Value, ty: &Type, types: &Types) -> Option<Self> {
        Some(types.typed(ty, value).to_string())
    }

    fn into_value(self, ty: &Type) -> std::result::Result<Value, String> {
        if *ty == Type::Text { Ok(Value::Text(self.into())) } else { Err(self) }
    }
}

impl<T: Scalar> Scalar for Option<T> {}
impl<T: Scalar> Convert for Option<T> {
    fn suits(ty: &Type, types: &Types) -> bool {
        matches!(ty, Type::Optional(inner) if T::suits(inner, types))
    }

    fn from_value(value: &Value, ty: &Type, types: &Types) -> Option<Self> {
        if value.is_none() { Some(None) } else { T::from_value(value, ty.present(), types).map(Some) }
    }

    fn into_value(self, ty: &Type) -> std::result::Result<Value, String> {
        self.map_or(Ok(Value::None), |value| value.into_value(ty.present()))
    }
}

/// An input of one sheet, or a part of one. From [`Sheet::input`], for [`Instance::set`](crate::Instance::set).
#[derive(Clone)]
pub struct Input<T> {
    pub(super) sheet: Sheet,
    pub(super) path: Path<usize>,
    pub(super) written: Span,
    scalar: PhantomData<fn(T)>,
}

/// A result of one evaluator and its clones, or a part of one. From [`Evaluator::output`], for [`Results::get`](crate::Results::get).
#[derive(Clone)]
pub struct Output<T> {
    pub(super) plan: Arc<Plan>,
    /// Its register and its column, if it is unboxed and `T` can be made from the word.
    pub(super) word: Option<(u32, u32)>,
    /// Rooted at its position among the evaluator's results.
    pub(super) path: Box<Path<usize>>,
    pub(super) written: Span,
    scalar: PhantomData<fn() -> T>,
}

impl Sheet {
    /// Resolves an input, or a path into one such as `map.Key`. Fails if there is none, or if `T` cannot carry it.
    pub fn input<T: Scalar>(&self, path: &str) -> Result<Input<T>> {
        let written = argument("input", path);
        let path = path::to_input(self.program(), self.name(), &written)?;
        refuse_unsuited::<T>(self, &path.declared.ty, &written)?;
        Ok(Input { sheet: self.clone(), path, written, scalar: PhantomData })
    }
}

impl<T: Scalar> Input<T> {
    pub(super) fn convert(&self, value: T) -> Result<Value> {
        let (types, declared) = (&self.sheet.program().types, &self.path.declared);
        let text = match value.into_value(&declared.ty) {
            Ok(value) if declared.domain.breach(&value).is_none() => return Ok(value),
            Ok(value) => types.typed(&declared.ty, &value).to_string(),
            Err(text) => text,
        };
        let mut errors = Errors::default();
        let written = super::assignment(self.written.text(), &text)?.1;
        let value = Reader::new(types, &mut errors).declared(&Node::unquoted(&written), declared);
        errors.or_some(value)
    }
}

impl Evaluator {
    /// Resolves one of its results, or a path into one such as `list[0].field`. Fails if there is none, or if `T` cannot carry it.
    pub fn output<T: Scalar>(&self, path: &str) -> Result<Output<T>> {
        let (written, plan) = (argument("output", path), self.plan.clone());
        let Path { root, parts, declared } = path::to_value(self.sheet.program(), self.sheet.name(), &written)?;
        refuse_unsuited::<T>(&self.sheet, &declared.ty, &written)?;
        let root = plan.wanted.iter().position(|&wanted| wanted == root).ok_or_else(|| {
            let error = Diagnostic::new(Code::NotRequested, format!("this evaluator does not work out `{path}`"))
                .label(&written, "not asked for");
            error.help("name it when making the evaluator")
        })?;
        let word = match parts.iter().try_fold(&plan.optimised.shapes[root], part_of) {
            Some(&Shape::Word { register, column, unboxed: Unboxed::Int | Unboxed::Bool })
                if T::from_word(0).is_some() =>
            {
                Some((register, column))
            }
            _ => None,
        };
        Ok(Output { plan, word, path: Box::new(Path { root, parts, declared }), written, scalar: PhantomData })
    }
}

fn part_of<'a>(shape: &'a Shape, part: &Part) -> Option<&'a Shape> {
    let Shape::Parts { parts, .. } = shape else { return None };
    match part {
        Part::At(position) => parts.get(*position),
        Part::Key(key) => parts
            .as_chunks()
            .0
            .iter()
            .find(|[other, _]| matches!(other, Shape::Constant(other) if other == key))
            .map(|[_, value]| value),
    }
}

fn refuse_unsuited<T: Scalar>(sheet: &Sheet, ty: &Type, written: &Span) -> Result<()> {
    let types = &sheet.program().types;
    if T::suits(ty, types) {
        return Ok(());
    }
    let message =
        format!("`{}` is `{}`, which `{}` cannot carry", written.text(), types.show(ty), std::any::type_name::<T>());
    Err(Diagnostic::new(Code::HostType, message)
        .label(written, "asked for here")
        .help("see `Scalar` for the types that match, or go through serde")
        .into())
}

impl<T> fmt::Debug for Input<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.written.text()).finish()
    }
}

impl<T> fmt::Debug for Output<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Output").field(&self.written.text()).finish()
    }
}
