//! The exact distribution of a sum of dice.
//!
//! Invariant: ways are counted in whole numbers, so nothing is rounded until it is printed.

mod chart;
mod report;

use std::ops::Range;

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::limits::grouped;
use crate::language::value::{Dice, Num};
pub(crate) use chart::chart;
pub(crate) use report::OddsReport;

const ODDS_DICE: u64 = 1000;
const ODDS_OUTCOMES: u64 = 10_000;

/// An outcome is known by its position, counted from the lowest total.
pub(crate) struct Odds {
    pub(crate) mean: Num,
    lowest: i64,
    /// The ways to roll less than each outcome, and last, all the ways.
    below: Vec<UBig>,
}

impl Odds {
    pub(crate) fn new(dice: &Dice) -> Result<Self> {
        let past = |limit: u64, what: &str| {
            Diagnostic::new(Code::Limit, format!("`{dice}` is past the limit of {} {what} for odds", grouped(limit)))
                .help("use fewer or smaller dice; `avg`, `lowest` and `highest` work on any")
        };
        if !dice.count().is_ok_and(|count| count as u64 <= ODDS_DICE) {
            return Err(past(ODDS_DICE, "dice").into());
        }
        let (Ok(lowest), Ok(highest), Ok(mean)) = (dice.lowest(), dice.highest(), dice.average()) else {
            return Err(dice.overflowing().into());
        };
        if highest.abs_diff(lowest) >= ODDS_OUTCOMES {
            return Err(past(ODDS_OUTCOMES, "outcomes").into());
        }
        // A subtracted die has the same shape as an added one. Small dice go first, to keep the list short for longest.
        let mut faces: Vec<usize> =
            dice.groups().flat_map(|group| vec![group.faces as usize; group.count.unsigned_abs() as usize]).collect();
        faces.sort_unstable();
        let mut ways = vec![UBig::ONE];
        faces.into_iter().for_each(|faces| add_die(&mut ways, faces));
        ways.insert(0, UBig::ZERO);
        accumulate(&mut ways);
        Ok(Self { mean, lowest, below: ways })
    }

    pub(crate) fn outcomes(&self) -> usize {
        self.below.len() - 1
    }

    pub(crate) fn total(&self, outcome: usize) -> i64 {
        self.lowest + outcome as i64
    }

    /// The ways to roll any of `outcomes`.
    pub(crate) fn ways(&self, outcomes: Range<usize>) -> UBig {
        &self.below[outcomes.end] - &self.below[outcomes.start]
    }

    pub(crate) fn all_ways(&self) -> &UBig {
        &self.below[self.outcomes()]
    }

    /// The chance of rolling any of `outcomes`, in lowest terms.
    pub(crate) fn chance(&self, outcomes: Range<usize>) -> RBig {
        RBig::from_parts(self.ways(outcomes).into(), self.all_ways().clone())
    }
}

/// Each new count is the sum of a window of `faces` old ones, which is the difference of two running sums.
fn add_die(ways: &mut Vec<UBig>, faces: usize) {
    ways.resize(ways.len() + faces - 1, UBig::ZERO);
    accumulate(ways);
    for outcome in (faces..ways.len()).rev() {
        let (earlier, later) = ways.split_at_mut(outcome);
        later[0] -= &earlier[outcome - faces];
    }
}

fn accumulate(counts: &mut [UBig]) {
    for position in 1..counts.len() {
        let (earlier, later) = counts.split_at_mut(position);
        later[0] += &earlier[position - 1];
    }
}
