//! The types whose values fit a machine word, and how.

use crate::language::value::{Type, Types, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Unboxed {
    Int,
    /// 0 or 1.
    Bool,
    /// The position among this many plain cases.
    Case(u32),
    /// The same, with `none` one past the last. Wrapping a case and unwrapping it so cost nothing.
    OptionalCase(u32),
    /// A bit for each of this many cases.
    CaseSet(u32),
}

impl Unboxed {
    pub(crate) fn of(ty: &Type, types: &Types) -> Option<Self> {
        match ty {
            Type::Int => Some(Self::Int),
            Type::Bool => Some(Self::Bool),
            Type::Optional(inner) => types.plain_cases(inner).map(|count| Self::OptionalCase(count as u32)),
            Type::Set(member) => {
                types.plain_cases(member).filter(|&count| count < 64).map(|count| Self::CaseSet(count as u32))
            }
            Type::Named(_) => types.plain_cases(ty).map(|count| Self::Case(count as u32)),
            Type::Num
            | Type::Real
            | Type::Text
            | Type::Dice
            | Type::List(_)
            | Type::Map(..)
            | Type::Odds(_)
            | Type::Never
            | Type::Unknown => None,
        }
    }

    /// A value of another type gives 0. That happens only on a branch whose result is thrown away.
    #[inline(always)]
    pub(crate) fn encode(self, value: &Value) -> i64 {
        match (self, value) {
            (Self::Int, Value::Int(int)) => *int,
            (Self::Bool, Value::Bool(truth)) => (*truth).into(),
            (Self::Case(count) | Self::OptionalCase(count), Value::Case(tag)) if *tag < count => (*tag).into(),
            (Self::OptionalCase(count), Value::None) => count.into(),
            (Self::CaseSet(_), set) => bits_of_set(set),
            (Self::Int | Self::Bool | Self::Case(_) | Self::OptionalCase(_), _) => 0,
        }
    }

    #[inline(always)]
    pub(crate) fn decode(self, word: i64) -> Value {
        match self {
            Self::Int => Value::Int(word),
            Self::Bool => Value::Bool(word != 0),
            Self::OptionalCase(count) if word == i64::from(count) => Value::None,
            Self::Case(_) | Self::OptionalCase(_) => Value::Case(word as u32),
            Self::CaseSet(_) => set_of_bits(word),
        }
    }

    /// The least and greatest words.
    pub(super) fn range(self) -> (i64, i64) {
        match self {
            Self::Int => (i64::MIN, i64::MAX),
            Self::Bool => (0, 1),
            Self::Case(count) | Self::OptionalCase(count) => (0, count.into()),
            Self::CaseSet(count) => (0, i64::MAX >> (63 - count)),
        }
    }
}

#[inline(never)]
fn bits_of_set(set: &Value) -> i64 {
    set.items().iter().filter_map(Value::tag).fold(0, |bits, tag| bits | 1 << (tag % 63))
}

#[inline(never)]
fn set_of_bits(word: i64) -> Value {
    Value::list(super::lanes::bits(word as u64).map(|bit| Value::Case(bit as u32)).collect())
}
