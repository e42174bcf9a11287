//! One expression's odds, and the figures that sum them up.

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::source::Span;
use crate::language::value::{Budget, Kind, Num, Odds, Type, Typed, Types, Value, mistakes};

pub(crate) struct Question {
    /// The dice, or else the formula.
    pub(crate) title: String,
    pub(crate) odds: Odds,
    pub(super) types: Types,
    pub(super) outcome: Type,
}

/// What numeric odds come to.
pub(super) struct Summary {
    pub(super) mean: Num,
    /// The standard deviation.
    pub(super) spread: f64,
}

impl Question {
    /// Takes odds, dice, a whole number, or a chance, which stands for the odds of true and false.
    pub(crate) fn new(formula: &Span, result: Typed<'_>) -> Result<Self> {
        let budget = &mut { Budget::FULL };
        let (odds, outcome) = match result.value {
            Value::Odds(_) | Value::Dice(_) | Value::Int(_) => {
                (Odds::of(result.value, budget), result.ty.present().outcome().unwrap_or(&Type::Int).clone())
            }
            Value::Num(chance) if (Num::from(0)..=Num::from(1)).contains(chance) => {
                let odds = Num::from(1).sub(chance).and_then(|against| {
                    let weights =
                        [[Value::Bool(false), Value::Num(against)], [Value::Bool(true), result.value.clone()]];
                    Odds::weighted(&weights, budget)
                });
                (odds, Type::Bool)
            }
            Value::Bool(_) => {
                let help = "`==` and `in` compare the dice themselves; name the outcome, as in `chance(r == 20 for r in 1d20)`";
                return Err(not_dice(formula, result).help(help).into());
            }
            Value::None | Value::Num(_) | Value::Real(_) | Value::Text(_) | Value::Case(_) | Value::Items(_) => {
                let help = "give dice such as `2d6 + 1` or `4d6kh3`, odds, or a value of the sheet that is either";
                return Err(not_dice(formula, result).help(help).into());
            }
        };
        let odds = odds.map_err(|fault| mistakes::bad_odds(&fault).label(formula, "these odds"))?;
        let title = match odds.written() {
            Some(dice) => dice.to_string(),
            None => formula.text().split_whitespace().collect::<Vec<_>>().join(" "),
        };
        Ok(Self { title, odds, types: result.types.clone(), outcome })
    }

    pub(crate) fn typed<'a>(&'a self, outcome: &'a Value) -> Typed<'a> {
        self.types.typed(&self.outcome, outcome)
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self.outcome, Type::Int | Type::Num)
    }

    /// Whether "at least" means anything.
    pub(super) fn is_ordered(&self) -> bool {
        self.outcome.is_number()
            || self.types.named(&self.outcome).is_some_and(|named| named.kind == Kind::Enum && named.is_plain())
    }

    /// For odds of truths, the chance of `true`.
    pub(super) fn chance(&self) -> Option<Num> {
        if self.outcome != Type::Bool {
            return None;
        }
        self.odds.chance_of(&Value::Bool(true), &mut { Budget::FULL }).ok()
    }

    /// `None` unless the outcomes are exact numbers, with a mean that is within the limits.
    pub(super) fn summary(&self) -> Option<Summary> {
        let mean = self.odds.average(&mut { Budget::FULL }).ok()?;
        // Measured from the lowest, so that a huge bonus does not swallow the differences.
        let lowest = self.odds.outcomes().first()?.to_num()?.to_big();
        let centre = (mean.to_big() - &lowest).to_f64().value();
        let mut variance = 0.0;
        for (outcome, ways) in self.odds.iter() {
            let distance = (outcome.to_num()?.to_big() - &lowest).to_f64().value() - centre;
            let share = dashu_ratio::Relaxed::from_parts(ways.clone().into(), self.odds.total().clone());
            variance += distance * distance * share.to_f64_fast();
        }
        Some(Summary { mean, spread: libm::sqrt(variance) })
    }

    /// The least outcome that at least this many rolls in a hundred do not pass.
    pub(super) fn percentile(&self, percent: u8) -> Typed<'_> {
        let (needed, mut so_far) = (self.odds.total() * percent, UBig::ZERO);
        let reached = self.odds.iter().find(|(_, ways)| {
            so_far += *ways * 100u8;
            so_far >= needed
        });
        self.typed(reached.map_or(&Value::None, |(outcome, _)| outcome))
    }

    pub(super) fn fraction(&self, ways: &UBig) -> RBig {
        RBig::from_parts(ways.clone().into(), self.odds.total().clone())
    }
}

fn not_dice(formula: &Span, result: Typed<'_>) -> Diagnostic {
    Diagnostic::new(Code::TypeMismatch, format!("expected dice, found `{}`", result.brief())).label(formula, "not dice")
}
