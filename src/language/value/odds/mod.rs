//! Exact odds: a finite set of outcomes, each with a whole weight, over one total.
//!
//! Invariant: outcomes ascend, no weight is zero, and the weights have no common factor and add up to the total, so equal
//! odds have one form. Only the odds inside an unfinished `odds(...)` may fall short of their total: see [`Odds::mix`].
//! Every operation estimates its work, and pays for it, before doing it.

mod cost;
mod keep;
mod mix;
mod notation;
mod packed;
mod pool;
mod sum;
mod tally;

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Budget, Fault, Num, Value};
pub(crate) use keep::End;
#[cfg(feature = "tools")]
pub(crate) use notation::{Die, Modifier};
pub(crate) use notation::{Notation, Term};

#[derive(Clone, Debug)]
pub(crate) struct Odds {
    table: Arc<Table>,
    /// The dice that these are the odds of, if the notation can say so. It changes how they print and roll, and nothing else.
    written: Option<Arc<Notation>>,
}

#[derive(Debug)]
struct Table {
    /// A list, so that a comprehension can go through it as it is.
    outcomes: Value,
    weights: Vec<UBig>,
    total: UBig,
    /// The map from outcome to chance. Putting long fractions in lowest terms is slow, so it is made when first needed.
    chances: OnceLock<Value>,
}

impl Odds {
    fn new(outcomes: Vec<Value>, weights: Vec<UBig>, total: UBig) -> Self {
        let table = Table { outcomes: Value::list(outcomes), weights, total, chances: OnceLock::new() };
        Self { table: Arc::new(table), written: None }
    }

    pub(crate) fn certain(outcome: Value) -> Self {
        Self::new(vec![outcome], vec![UBig::ONE], UBig::ONE)
    }

    /// Any value as odds. Dice are rolled, and whatever else is not odds is certain.
    pub(crate) fn of(value: &Value, budget: &mut Budget) -> Result<Self, Fault> {
        match value {
            Value::Odds(odds) => Ok(odds.clone()),
            Value::Dice(dice) => Notation::from(dice).odds(budget),
            Value::Int(number) => Notation::flat(*number).odds(budget),
            Value::None
            | Value::Bool(_)
            | Value::Num(_)
            | Value::Real(_)
            | Value::Text(_)
            | Value::Case(_)
            | Value::Items(_) => {
                cost::table(1, &UBig::ONE, budget)?;
                Ok(Self::certain(value.clone()))
            }
        }
    }

    /// The same odds of other outcomes. `rename` must keep them apart.
    pub(crate) fn renamed(&self, mut rename: impl FnMut(&Value) -> Value) -> Self {
        let mut pairs: Vec<(Value, UBig)> =
            self.iter().map(|(outcome, weight)| (rename(outcome), weight.clone())).collect();
        pairs.sort();
        let (outcomes, weights) = pairs.into_iter().unzip();
        Self::new(outcomes, weights, self.total().clone())
    }

    pub(crate) fn outcome_list(&self) -> &Value {
        &self.table.outcomes
    }

    pub(crate) fn outcomes(&self) -> &[Value] {
        self.table.outcomes.items()
    }

    pub(crate) fn weights(&self) -> &[UBig] {
        &self.table.weights
    }

    pub(crate) fn total(&self) -> &UBig {
        &self.table.total
    }

    pub(crate) fn written(&self) -> Option<&Notation> {
        self.written.as_deref()
    }

    /// Each outcome with its weight.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (&Value, &UBig)> + ExactSizeIterator {
        self.outcomes().iter().zip(self.weights())
    }

    pub(crate) fn count(&self) -> usize {
        self.weights().len()
    }

    /// As [`Value::size`].
    pub(super) fn size(&self) -> u64 {
        let written = self.written().map_or(0, |written| written.terms.len() as u64);
        self.table.outcomes.size().saturating_add(self.count() as u64 * cost::words(self.total()) + written)
    }

    /// A map from each outcome to its chance, for printing. A formula pays for it with [`Odds::paid_chances`].
    pub(crate) fn chances(&self) -> &Value {
        let entry =
            |(outcome, weight): (&Value, &UBig)| (outcome.clone(), Value::Num(Num::share(weight, self.total())));
        self.table.chances.get_or_init(|| Value::map(self.iter().map(entry)))
    }

    pub(crate) fn paid_chances(&self, budget: &mut Budget) -> Result<Value, Fault> {
        let (count, words) = (self.count() as u64, cost::words(self.total()));
        budget.odds(count * cost::reducing(words, words), count * (128 + 16 * words))?;
        Ok(self.chances().clone())
    }

    pub(crate) fn chance_of(&self, outcome: &Value, budget: &mut Budget) -> Result<Num, Fault> {
        let words = cost::words(self.total());
        budget.odds(cost::reducing(words, words), 16 * words)?;
        Ok(match self.outcomes().binary_search(outcome) {
            Ok(position) => Num::share(&self.weights()[position], self.total()),
            Err(_) => Num::from(0),
        })
    }

    pub(crate) fn average(&self, budget: &mut Budget) -> Result<Num, Fault> {
        let words = cost::words(self.total());
        budget.odds(self.count() as u64 * cost::multiplying(1, words) + cost::reducing(words, words), 16 * words)?;
        let (mut whole, mut fractions) = (IBig::ZERO, RBig::ZERO);
        for (outcome, weight) in self.iter() {
            if let Value::Int(int) = outcome {
                whole += IBig::from(*int) * weight;
            } else {
                let length = words + outcome.size() + cost::words(fractions.denominator());
                budget.odds(cost::reducing(length, length), 0)?;
                fractions += outcome.to_num().ok_or(Fault::IllTyped)?.to_big() * weight;
            }
        }
        Num::from_big((fractions + whole) / self.total())
    }

    /// The lowest and the highest outcome, if they are whole numbers.
    pub(crate) fn whole_range(&self) -> Option<(i64, i64)> {
        if let (Value::Int(lowest), Value::Int(highest)) = (self.outcomes().first()?, self.outcomes().last()?) {
            Some((*lowest, *highest))
        } else {
            None
        }
    }

    pub(super) fn order(&self, other: &Self) -> Ordering {
        self.iter().cmp(other.iter())
    }
}
