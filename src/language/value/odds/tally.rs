//! Adds up the weights of outcomes that come in any order, and puts weights in lowest terms.

use std::collections::BTreeMap;

use dashu_base::Gcd;
use dashu_int::UBig;

use super::{Odds, cost};
use crate::language::value::{Budget, Fault, Value};

pub(super) struct Tally {
    weights: BTreeMap<Value, UBig>,
    total: UBig,
}

impl Tally {
    /// The weights will add up to no more than `total`.
    pub(super) fn new(total: UBig) -> Result<Self, Fault> {
        cost::allow_total(&total)?;
        Ok(Self { weights: BTreeMap::new(), total })
    }

    /// The least that adding `count` products of weights of these lengths will cost.
    pub(super) fn estimate(count: u64, a: u64, b: u64) -> u64 {
        count.saturating_mul(cost::multiplying(a, b) + cost::EACH + a + b)
    }

    /// Adds the product of two weights to an outcome's.
    pub(super) fn add(&mut self, outcome: &Value, [a, b]: [&UBig; 2], budget: &mut Budget) -> Result<(), Fault> {
        let comparisons = u64::from((self.weights.len() + 1).ilog2()) + 1;
        let searching = outcome.size().saturating_mul(8 * comparisons);
        budget.odds(Self::estimate(1, cost::words(a), cost::words(b)).saturating_add(searching), 0)?;
        if let Some(weight) = self.weights.get_mut(outcome) {
            *weight += a * b;
            return Ok(());
        }
        cost::allow_outcomes(self.weights.len() as u64 + 1)?;
        budget.odds(searching, 3 * Budget::VALUE_BYTES + 8 * (cost::words(a) + cost::words(b)))?;
        self.weights.insert(outcome.clone(), a * b);
        Ok(())
    }

    /// Odds that may fall short of their total.
    pub(super) fn unsettled(self, budget: &mut Budget) -> Result<Odds, Fault> {
        cost::table(0, &self.total, budget)?;
        let (outcomes, weights) = self.weights.into_iter().unzip();
        Ok(Odds::new(outcomes, weights, self.total))
    }

    /// The odds, given that one of the outcomes comes up.
    pub(super) fn settled(self, budget: &mut Budget) -> Result<Odds, Fault> {
        cost::table(0, &self.total, budget)?;
        let (outcomes, weights) = self.weights.into_iter().unzip();
        in_lowest_terms(outcomes, weights, budget)
    }
}

/// The outcomes ascend, and no weight is zero.
pub(super) fn in_lowest_terms(
    outcomes: Vec<Value>,
    mut weights: Vec<UBig>,
    budget: &mut Budget,
) -> Result<Odds, Fault> {
    // The least weight is often 1, which ends the search at once.
    let mut common = weights.iter().min().ok_or(Fault::NoOutcome)?.clone();
    for weight in &weights {
        if common.is_one() {
            break;
        }
        budget.odds(cost::reducing(cost::words(weight), cost::words(&common)), 0)?;
        common = (&common).gcd(weight);
    }
    if !common.is_one() {
        weights.iter_mut().for_each(|weight| *weight /= &common);
    }
    let total = weights.iter().sum();
    Ok(Odds::new(outcomes, weights, total))
}
