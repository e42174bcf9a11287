//! The odds of a sum of independent rolls.

use std::sync::Arc;

use super::packed::Packing;
use super::tally::Tally;
use super::{Odds, cost};
use crate::language::value::ops::{NumberOp, arithmetic};
use crate::language::value::{Budget, Fault, Value};

impl Odds {
    pub(crate) fn add(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        let written = self.written().zip(other.written()).and_then(|(first, second)| first.add(second));
        Ok(Self { written: written.map(Arc::new), ..self.convolve(other, budget)? })
    }

    pub(crate) fn negate(&self, budget: &mut Budget) -> Result<Self, Fault> {
        cost::table(self.count() as u64, self.total(), budget)?;
        let negated = self.outcomes().iter().rev().map(|outcome| arithmetic(NumberOp::Neg, &[outcome], budget));
        let outcomes = negated.collect::<Result<_, _>>()?;
        let odds = Self::new(outcomes, self.weights().iter().rev().cloned().collect(), self.total().clone());
        Ok(Self { written: self.written().and_then(|written| written.negate()).map(Arc::new), ..odds })
    }

    /// The sum of many, in pairs, so that few of the additions are long. `zero` is the sum of none.
    pub(crate) fn sum(mut rolls: Vec<Self>, zero: &Value, budget: &mut Budget) -> Result<Self, Fault> {
        while rolls.len() > 1 {
            let pairs = rolls.chunks(2).map(|pair| match pair {
                [first, second] => first.add(second, budget),
                _ => Ok(pair[0].clone()),
            });
            rolls = pairs.collect::<Result<_, _>>()?;
        }
        rolls.pop().map_or_else(|| Self::of(zero, budget), Ok)
    }

    /// The sum of `count` rolls, by doubling.
    pub(crate) fn repeat(&self, count: u64, budget: &mut Budget) -> Result<Self, Fault> {
        if count == 0 {
            let zero = if self.whole_range().is_some() { Value::Int(0) } else { Value::Num(0.into()) };
            return Self::of(&zero, budget);
        }
        self.foresee_repeat(count, budget)?;
        let mut sum = self.clone();
        for bit in (0..count.ilog2()).rev() {
            sum = sum.convolve(&sum, budget)?;
            if count >> bit & 1 == 1 {
                sum = sum.convolve(self, budget)?;
            }
        }
        Ok(sum)
    }

    /// Refuses at once what the last doubling would be sure to refuse.
    fn foresee_repeat(&self, count: u64, budget: &mut Budget) -> Result<(), Fault> {
        let fewest = count.saturating_mul(self.count() as u64 - 1).saturating_add(1);
        cost::allow_outcomes(fewest)?;
        let total = cost::total_of(count, self.total(), budget)?;
        if count > 1 {
            let (mut spare, half) = (*budget, Packing::up_to(&total).words(fewest) / 3);
            cost::table(fewest, &total, &mut spare)?;
            spare.odds(cost::multiplying(half, half), 0)?;
        }
        Ok(())
    }

    /// Adds in whichever way is estimated to be quicker: packed, or pair by pair, which suits outcomes that lie far apart.
    fn convolve(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        cost::allow_outcomes((self.count() + other.count() - 1) as u64)?;
        let total = self.total() * other.total();
        cost::allow_total(&total)?;
        let pairs = self.count() as u64 * other.count() as u64;
        let by_pairs = Tally::estimate(pairs, cost::words(self.total()), cost::words(other.total()));

        if let (Some(first), Some(second)) = (self.whole_range(), other.whole_range()) {
            let lowest = first.0.checked_add(second.0).ok_or(Fault::Overflow)?;
            first.1.checked_add(second.1).ok_or(Fault::Overflow)?;
            let packing = Packing::up_to(&total);
            let [a, b] = [first, second].map(|(low, high)| high.abs_diff(low).saturating_add(1));
            let scanning = a.saturating_add(b).saturating_mul(cost::EACH + 4 * cost::words(&total));
            let packed = cost::multiplying(packing.words(a), packing.words(b)).saturating_add(scanning);
            if packed <= by_pairs.saturating_mul(2) {
                cost::table(a.saturating_add(b), &total, budget)?;
                budget.odds(packed, 0)?;
                let product = if Arc::ptr_eq(&self.table, &other.table) {
                    packing.pack(self)?.sqr()
                } else {
                    packing.pack(self)? * packing.pack(other)?
                };
                let (places, weights) = packing.unpack(&product)?;
                let outcomes = places.into_iter().map(|place| Value::Int(lowest.wrapping_add_unsigned(place)));
                // By Gauss's lemma, these weights have no common factor either.
                return Ok(Self::new(outcomes.collect(), weights, total));
            }
        }

        budget.afford_odds(by_pairs)?;
        let mut tally = Tally::new(total)?;
        for (a, ways_to_a) in self.iter() {
            for (b, ways_to_b) in other.iter() {
                // Adding two fractions takes longer than the rest of the turn.
                budget.work(if matches!(a, Value::Num(_)) { 2 } else { 0 })?;
                tally.add(&arithmetic(NumberOp::Add, &[a, b], budget)?, [ways_to_a, ways_to_b], budget)?;
            }
        }
        tally.unsettled(budget)
    }
}
