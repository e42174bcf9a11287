//! The oracle's own values. Each knows its kind, so nothing here needs a type to compare or print.

use std::cmp::Ordering;

use dashu_base::Gcd;
use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::language::value::{self as engine, Kind, Type, TypeId, Types};

/// `==` is stricter than the language's: it tells `1` from `1.0`, and `1d4 + 1d6` from `1d6 + 1d4`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    None,
    Bool(bool),
    Int(i64),
    Num(RBig),
    Real(f64),
    Text(String),
    /// The faces and signed count of each group, and the bonus.
    Dice(Vec<(i64, i64)>, i64),
    /// Each outcome with its chance, in order.
    Odds(Vec<(Value, RBig)>),
    Case(TypeId, u32, Vec<Value>),
    Record(TypeId, Vec<Value>),
    List(Vec<Value>),
    Set(Vec<Value>),
    Map(Vec<(Value, Value)>),
}

pub(super) fn exact(num: &engine::Num) -> RBig {
    num.to_string().parse().unwrap()
}

impl Value {
    /// Translates one of the engine's values, and panics unless it is a well-formed value of the type.
    pub(crate) fn import(value: &engine::Value, ty: &Type, types: &Types) -> Self {
        let all = |ty: &Type| value.items().iter().map(|item| Self::import(item, ty, types)).collect();
        let each = |parts: Vec<&Type>| {
            assert_eq!(parts.len(), value.items().len(), "{value:?} is no {}", types.show(ty));
            value.items().iter().zip(parts).map(|(item, ty)| Self::import(item, ty, types)).collect()
        };
        match (value, ty, value.tag()) {
            (engine::Value::None, Type::Optional(_), _) => Self::None,
            (_, Type::Optional(inner), _) => Self::import(value, inner, types),
            (engine::Value::Bool(truth), Type::Bool, _) => Self::Bool(*truth),
            (engine::Value::Int(int), Type::Int, _) => Self::Int(*int),
            (engine::Value::Num(num), Type::Num, _) => Self::Num(exact(num)),
            (engine::Value::Real(real), Type::Real, _) => Self::Real(*real),
            (engine::Value::Text(text), Type::Text, _) => Self::Text(text.to_string()),
            (engine::Value::Dice(dice), Type::Dice, _) => {
                Self::Dice(dice.groups().map(|group| (group.faces, group.count)).collect(), dice.bonus())
            }
            (engine::Value::Odds(odds), Type::Odds(ty), _) => {
                let common = odds.weights().iter().fold(odds.total().clone(), |common, weight| common.gcd(weight));
                assert!(common.is_one(), "{odds:?} are not in lowest terms");
                let chance = |weight: &UBig| RBig::from_parts(weight.clone().into(), odds.total().clone());
                Self::Odds(
                    odds.iter().map(|(outcome, weight)| (Self::import(outcome, ty, types), chance(weight))).collect(),
                )
            }
            (_, Type::List(item), Some(0)) => Self::List(all(item)),
            (_, Type::Set(item), Some(0)) => Self::Set(all(item)),
            (_, Type::Map(key, item), Some(0)) => {
                let entry = |[k, v]: &[_; 2]| (Self::import(k, key, types), Self::import(v, item, types));
                Self::Map(value.entries().iter().map(entry).collect())
            }
            (_, &Type::Named(id), Some(0)) if types[id].kind == Kind::Record => {
                Self::Record(id, each(types[id].fields.all.iter().map(|field| &field.declared.ty).collect()))
            }
            (_, &Type::Named(id), Some(tag)) => {
                Self::Case(id, tag, each(types[id].cases()[tag as usize].payload.iter().map(|part| &part.ty).collect()))
            }
            _ => panic!("{value:?} is no {}", types.show(ty)),
        }
    }

    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Bool(_) => "Bool",
            Self::Int(_) => "Int",
            Self::Num(_) => "Num",
            Self::Real(_) => "Real",
            Self::Text(_) => "Text",
            Self::Dice(..) => "Dice",
            Self::Odds(_) => "Odds",
            Self::Case(..) => "case",
            Self::Record(..) => "record",
            Self::List(_) => "List",
            Self::Set(_) => "Set",
            Self::Map(_) => "Map",
        }
    }

    pub(super) fn set(members: Vec<Self>) -> Self {
        let mut distinct: Vec<Self> = Vec::new();
        for member in members {
            if !distinct.iter().any(|other| other.order(&member).is_eq()) {
                distinct.push(member);
            }
        }
        distinct.sort_by(Self::order);
        Self::Set(distinct)
    }

    pub(super) fn is_true(&self) -> bool {
        let Self::Bool(truth) = self else { panic!("{self:?} is no truth") };
        *truth
    }

    pub(super) fn int(&self) -> i64 {
        let Self::Int(int) = self else { panic!("{self:?} is no integer") };
        *int
    }

    pub(super) fn fraction(&self) -> RBig {
        match self {
            Self::Int(int) => (*int).into(),
            Self::Num(num) => num.clone(),
            Self::Real(real) => (*real).try_into().unwrap(),
            _ => panic!("{self:?} is no number"),
        }
    }

    pub(super) fn float(&self) -> f64 {
        if let Self::Real(real) = self { *real } else { self.fraction().to_f64().value() }
    }

    pub(super) fn dice(&self) -> (Vec<(i64, i64)>, i64) {
        if let Self::Dice(groups, bonus) = self { (groups.clone(), *bonus) } else { (Vec::new(), self.int()) }
    }

    /// What `for` goes through.
    pub(super) fn into_items(self) -> Vec<Self> {
        match self {
            Self::List(items) | Self::Set(items) => items,
            Self::Map(entries) => entries.into_iter().map(|(key, _)| key).collect(),
            _ => panic!("{self:?} is no collection"),
        }
    }

    /// The language's order, under which numbers of two kinds compare as the wider.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let in_turn = |a: &[Self], b: &[Self]| {
            a.iter().zip(b).map(|(a, b)| a.order(b)).find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
        };
        match (self, other) {
            (Self::None, _) | (_, Self::None) => (*self != Self::None).cmp(&(*other != Self::None)),
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Real(_), _) | (_, Self::Real(_)) => self.float().partial_cmp(&other.float()).unwrap(),
            (Self::Dice(..), _) | (_, Self::Dice(..)) => {
                let [mut a, mut b] = [self.dice(), other.dice()];
                a.0.sort_unstable();
                b.0.sort_unstable();
                a.cmp(&b)
            }
            (Self::Case(_, a, first), Self::Case(_, b, second)) => a.cmp(b).then_with(|| in_turn(first, second)),
            (Self::Record(_, a), Self::Record(_, b))
            | (Self::List(a), Self::List(b))
            | (Self::Set(a), Self::Set(b)) => in_turn(a, b),
            (Self::Map(a), Self::Map(b)) => {
                let [a, b]: [Vec<Self>; 2] = [a, b].map(|map| map.iter().cloned().flat_map(<[_; 2]>::from).collect());
                in_turn(&a, &b)
            }
            _ => self.fraction().cmp(&other.fraction()),
        }
    }

    /// As a hole in a text prints it.
    pub(crate) fn show(&self, types: &Types) -> String {
        let inner = |value: &Self| if let Self::Text(text) = value { format!("{text:?}") } else { value.show(types) };
        let all = |values: &[Self]| values.iter().map(inner).collect::<Vec<_>>().join(", ");
        match self {
            Self::None => "none".to_owned(),
            Self::Bool(truth) => truth.to_string(),
            Self::Int(int) => int.to_string(),
            Self::Num(num) => num.to_string(),
            Self::Real(real) => format!("{real:?}"),
            Self::Text(text) => text.clone(),
            Self::Dice(groups, bonus) => {
                let mut terms: Vec<String> = groups.iter().map(|(faces, count)| format!("{count}d{faces}")).collect();
                terms.extend((*bonus != 0 || groups.is_empty()).then(|| bonus.to_string()));
                terms.join(" + ").replace("+ -", "- ")
            }
            Self::Odds(_) => panic!("the oracle does not know how odds were written"),
            Self::Case(id, tag, payload) => {
                let name = &types[*id].cases()[*tag as usize].name;
                if payload.is_empty() { name.to_string() } else { format!("{name}({})", all(payload)) }
            }
            Self::Record(id, values) => {
                let fields =
                    types[*id].fields.names().zip(values).map(|(name, value)| format!("{name}: {}", inner(value)));
                format!("({})", fields.collect::<Vec<_>>().join(", "))
            }
            Self::List(items) | Self::Set(items) => format!("[{}]", all(items)),
            Self::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| format!("{}: {}", inner(key), inner(value)));
                format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
            }
        }
    }
}
