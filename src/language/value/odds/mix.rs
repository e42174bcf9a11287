//! Makes odds from a formula's values, from a list, or from a map of weights.

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::UBig;

use super::tally::Tally;
use super::{Odds, cost};
use crate::language::value::{Budget, Complaint, Fault, Num, Type, Value, ops};

static NEGATIVE_WEIGHT: Complaint =
    Complaint { problem: "an outcome cannot have a weight below 0", help: "give each outcome a weight of 0 or more" };

impl Odds {
    /// One `for` of an `odds(...)`. Each of `results` is an outcome of these odds, in order, and the value that it led to;
    /// a value that is dice or odds is rolled.
    ///
    /// An outcome that an `if` turned away is missing. Its weight is lost, and only the outermost `for` may `settle` the odds
    /// on what is left, since the inner ones each lose a different share.
    pub(crate) fn mix(&self, results: &[[Value; 2]], settle: bool, budget: &mut Budget) -> Result<Self, Fault> {
        budget.work(self.outcome_list().size())?;
        let mut rolled: Vec<Option<Self>> = Vec::with_capacity(results.len());
        let mut common = UBig::ONE;
        for [_, result] in results {
            let is_roll = matches!(result, Value::Dice(_) | Value::Odds(_));
            let roll = if is_roll { Some(Self::of(result, budget)?) } else { None };
            if let Some(roll) = &roll {
                common = least_multiple(&common, roll.total(), budget)?;
            }
            rolled.push(roll);
        }
        let outcomes = rolled.iter().flatten().map(|roll| roll.count() as u64).sum();
        budget.afford_odds(Tally::estimate(outcomes, cost::words(self.total()), cost::words(&common)))?;

        let (mut tally, mut drawn) = (Tally::new(self.total() * &common)?, self.iter());
        for ([outcome, result], roll) in results.iter().zip(rolled) {
            let (_, ways) = drawn.find(|(other, _)| *other == outcome).ok_or(Fault::IllTyped)?;
            let Some(roll) = roll else {
                tally.add(result, [ways, &common], budget)?;
                continue;
            };
            let scale = &common / roll.total() * ways;
            for (result, ways_to_result) in roll.iter() {
                tally.add(result, [&scale, ways_to_result], budget)?;
            }
        }
        if settle { tally.settled(budget) } else { tally.unsettled(budget) }
    }

    /// One of the items, each as likely as the others. Of no items there are no outcomes, which [`Odds::mix`] allows.
    pub(crate) fn pick(items: &[Value], budget: &mut Budget) -> Result<Self, Fault> {
        let mut tally = Tally::new(UBig::from(items.len().max(1)))?;
        for item in items {
            tally.add(item, [&UBig::ONE; 2], budget)?;
        }
        if items.is_empty() { tally.unsettled(budget) } else { tally.settled(budget) }
    }

    /// From outcomes and their weights, which are exact numbers.
    pub(crate) fn weighted(entries: &[[Value; 2]], budget: &mut Budget) -> Result<Self, Fault> {
        let (mut weights, mut common) = (Vec::new(), UBig::ONE);
        for [outcome, weight] in entries {
            let weight = weight.to_num().ok_or(Fault::IllTyped)?;
            if weight < Num::from(0) {
                return Err(Fault::BadArgument(&NEGATIVE_WEIGHT));
            }
            let (numerator, denominator) = weight.to_big().into_parts();
            common = least_multiple(&common, &denominator, budget)?;
            if !numerator.is_zero() {
                weights.push((outcome, numerator.unsigned_abs(), denominator));
            }
        }
        let mut tally = Tally::new(UBig::ONE)?;
        for (outcome, numerator, denominator) in weights {
            tally.add(outcome, [&numerator, &(&common / denominator)], budget)?;
        }
        let odds = tally.settled(budget)?;
        cost::allow_total(odds.total())?;
        Ok(odds)
    }

    /// The odds with each outcome widened to `ty`.
    pub(crate) fn widen(&self, ty: &Type, budget: &mut Budget) -> Result<Self, Fault> {
        if *ty == Type::Int {
            return Ok(self.clone());
        }
        let mut tally = Tally::new(self.total().clone())?;
        for (outcome, weight) in self.iter() {
            tally.add(&ops::widen(outcome, ty, budget)?, [weight, &UBig::ONE], budget)?;
        }
        tally.settled(budget)
    }
}

fn least_multiple(a: &UBig, b: &UBig, budget: &mut Budget) -> Result<UBig, Fault> {
    budget.odds(cost::reducing(cost::words(a), cost::words(b)), 0)?;
    let multiple = a / a.gcd(b) * b;
    cost::allow_total(&multiple)?;
    Ok(multiple)
}
