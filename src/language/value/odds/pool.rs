//! Rolling one die several times: as a pool, until it stops exploding, or once more.

use dashu_int::UBig;

use super::tally::Tally;
use super::{Odds, cost};
use crate::language::value::{Budget, Fault, Value};

impl Odds {
    /// The odds of the faces of `count` dice, highest first.
    pub(crate) fn pool(&self, count: u64, budget: &mut Budget) -> Result<Self, Fault> {
        // There are `count + faces - 1` choose `count` such lists.
        let mut lists = 1u64;
        for face in 1..self.count() as u64 {
            lists = lists.saturating_mul(count.saturating_add(face)) / face;
            cost::allow_outcomes(lists)?;
        }
        let total = cost::total_of(count, self.total(), budget)?;
        cost::table(lists, &total, budget)?;
        let for_each_die = cost::multiplying(cost::words(self.total()), cost::words(&total)) + 4 * cost::words(&total);
        let dice = lists.saturating_mul(count.saturating_add(3));
        budget.odds(dice.saturating_mul(for_each_die), dice.saturating_mul(Budget::VALUE_BYTES))?;

        let (mut outcomes, mut weights) = (Vec::new(), Vec::new());
        let mut faces = vec![0; count as usize];
        loop {
            outcomes.push(Value::list(faces.iter().map(|&face| self.outcomes()[face].clone()).collect()));
            weights.push(self.ways_to_roll(&faces));
            // The next list raises the last face that can rise, and starts those after it afresh.
            let can_rise = |&die: &usize| faces[die] < if die == 0 { self.count() - 1 } else { faces[die - 1] };
            let Some(die) = (0..faces.len()).rfind(can_rise) else { return Ok(Self::new(outcomes, weights, total)) };
            faces[die] += 1;
            faces[die + 1..].fill(0);
        }
    }

    /// In any order. Like faces stand together.
    fn ways_to_roll(&self, faces: &[usize]) -> UBig {
        let (mut ways, mut alike) = (UBig::ONE, 0);
        for (die, &face) in faces.iter().enumerate() {
            alike = if die > 0 && faces[die - 1] == face { alike + 1 } else { 1usize };
            ways = ways * (die + 1) / alike * &self.weights()[face];
        }
        ways
    }

    /// Rolls again and adds on the highest face, at most `depth` times.
    pub(crate) fn explode(&self, depth: u64, budget: &mut Budget) -> Result<Self, Fault> {
        let Some((&Value::Int(top), ways_to_top)) = self.iter().next_back() else { return Err(Fault::IllTyped) };
        let total = cost::total_of(depth + 1, self.total(), budget)?;
        let (words, die_words) = (cost::words(&total), cost::words(self.total()));
        budget.afford_odds(Tally::estimate((depth + 1).saturating_mul(self.count() as u64), words, die_words))?;
        // The ways to explode so far, and for the rolls that are then never made.
        let mut ways = &total / self.total();
        let mut tally = Tally::new(total)?;
        for explosions in 0..=depth {
            budget.odds(4 * cost::multiplying(words, die_words), 0)?;
            let standing = if explosions == depth { self.count() } else { self.count() - 1 };
            for (face, ways_to_face) in self.iter().take(standing) {
                let Value::Int(face) = face else { return Err(Fault::IllTyped) };
                let sum = i128::from(top) * i128::from(explosions) + i128::from(*face);
                let sum = Value::Int(sum.try_into().map_err(|_| Fault::Overflow)?);
                tally.add(&sum, [&ways, ways_to_face], budget)?;
            }
            ways = ways / self.total() * ways_to_top;
        }
        tally.settled(budget)
    }

    /// Rolls once more on any of `faces`, which are sorted. The second roll stands.
    pub(crate) fn reroll(&self, faces: &[Value], budget: &mut Budget) -> Result<Self, Fault> {
        budget.work(self.size().saturating_mul(u64::from((faces.len() + 1).ilog2()) + 1))?;
        let is_rerolled = |face: &Value| faces.binary_search(face).is_ok();
        let again: UBig = self.iter().filter(|(face, _)| is_rerolled(face)).map(|(_, weight)| weight).sum();
        let first_or_again = self.total() + &again;
        let mut tally = Tally::new(self.total().sqr())?;
        for (face, weight) in self.iter() {
            tally.add(face, [weight, if is_rerolled(face) { &again } else { &first_or_again }], budget)?;
        }
        tally.settled(budget)
    }
}
