//! The sum of the best few of many dice, without going through the ways that they can fall.
//!
//! Take each face in turn as the *cut*: the face of the last die kept. Some number of dice, fewer than are kept, beat the
//! cut, and the other kept dice equal it. So the sum is `keep` times the cut, plus what those dice beat it by. With the
//! margins of one such die packed as a number, the margins of several are a power of it, and all the cases a polynomial.

use dashu_int::UBig;

use super::packed::Packing;
use super::tally::in_lowest_terms;
use super::{Odds, cost};
use crate::language::value::{Budget, Fault, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Highest,
    Lowest,
}

/// A die's face, by how far it lies from the worst face.
struct Face<'a> {
    place: u64,
    weight: &'a UBig,
}

impl Odds {
    /// The sum of the `keep` dice at one end, of `count` rolled.
    pub(crate) fn keep(&self, end: End, count: u64, keep: u64, budget: &mut Budget) -> Result<Self, Fault> {
        if keep == 0 || keep >= count || self.count() == 1 {
            return self.repeat(keep.min(count), budget);
        }
        cost::allow_outcomes(keep.saturating_mul(self.count() as u64 - 1).saturating_add(1))?;
        let total = cost::total_of(count, self.total(), budget)?;
        let (lowest, highest) = self.whole_range().ok_or(Fault::IllTyped)?;
        let kept = |face: i64| face.checked_mul(keep as i64).ok_or(Fault::Overflow);
        let (least, greatest) = (kept(lowest)?, kept(highest)?);

        let mut faces = Vec::with_capacity(self.count());
        for (outcome, weight) in self.iter() {
            let Value::Int(face) = outcome else { return Err(Fault::IllTyped) };
            faces.push(Face { place: face.abs_diff(if end == End::Highest { lowest } else { highest }), weight });
        }
        faces.sort_by_key(|face| face.place);
        let (mut places, mut weights) = if keep == 1 {
            best_one(&faces, count, &total, budget)?
        } else {
            best(&faces, count, keep, &total, budget)?
        };

        if end == End::Lowest {
            places.reverse();
            weights.reverse();
        }
        let outcome = |place: u64| match end {
            End::Highest => Value::Int(least.wrapping_add_unsigned(place)),
            End::Lowest => Value::Int(greatest.wrapping_sub_unsigned(place)),
        };
        in_lowest_terms(places.into_iter().map(outcome).collect(), weights, budget)
    }
}

/// The best die shows a face when none beats it, and not all fall short of it.
fn best_one(faces: &[Face<'_>], count: u64, total: &UBig, budget: &mut Budget) -> Result<(Vec<u64>, Vec<UBig>), Fault> {
    cost::table(faces.len() as u64, total, budget)?;
    budget.odds(faces.len() as u64 * cost::multiplying(cost::words(total), cost::words(total)), 0)?;
    let (mut up_to, mut all_short, mut weights) = (UBig::ZERO, UBig::ZERO, Vec::new());
    for face in faces {
        up_to += face.weight;
        let none_better = up_to.pow(count as usize);
        weights.push(&none_better - all_short);
        all_short = none_better;
    }
    Ok((faces.iter().map(|face| face.place).collect(), weights))
}

fn best(
    faces: &[Face<'_>],
    count: u64,
    keep: u64,
    total: &UBig,
    budget: &mut Budget,
) -> Result<(Vec<u64>, Vec<UBig>), Fault> {
    let (packing, top) = (Packing::up_to(total), faces.last().map_or(0, |face| face.place));
    cost::table(keep.saturating_mul(top).saturating_add(1), total, budget)?;
    let for_each_cut = (keep + 2) * 4 * cost::multiplying(cost::words(total), cost::words(total));
    let work = faces.iter().fold(0u64, |work, cut| {
        let half = packing.words(keep * (top - cut.place)) / 2;
        work.saturating_add(3 * cost::multiplying(half, half) + for_each_cut)
    });
    budget.odds(work, 0)?;

    // From the best face down. Both packed numbers count from the cut, and so move up as it moves down.
    let (mut sums, mut margins, mut above) = (UBig::ZERO, UBig::ZERO, top);
    let mut worse: UBig = faces.iter().map(|face| face.weight).sum();
    for cut in faces.iter().rev() {
        worse -= cut.weight;
        margins <<= packing.bits(above - cut.place);
        sums <<= packing.bits(keep * (above - cut.place));
        sums += polynomial(ways_for_the_rest(count, keep, cut.weight, &worse), &margins);
        margins += cut.weight;
        above = cut.place;
    }
    packing.unpack(&sums)
}

/// For each number of dice that beat the cut, from 0 to `keep - 1`: the ways to choose them, and for the rest to fall so that
/// none beats the cut and no more than are dropped fall short of it. `equal` and `worse` are the ways for one die.
fn ways_for_the_rest(count: u64, keep: u64, equal: &UBig, worse: &UBig) -> Vec<UBig> {
    let (dropped, not_better) = (count - keep, equal + worse);
    // `fitting` counts the ways for `rest` dice, and `full` those of them in which exactly `dropped` fall short.
    let (mut fitting, mut full) = (not_better.pow(dropped as usize), worse.pow(dropped as usize));
    let mut ways = Vec::with_capacity(keep as usize);
    for rest in dropped + 1..=count {
        fitting = fitting * &not_better - &full * worse;
        full = full * equal * rest / (rest - dropped);
        ways.push(fitting.clone());
    }
    ways.reverse();
    let mut choices = UBig::ONE;
    for (better, ways) in (0..).zip(&mut ways) {
        *ways *= &choices;
        choices = choices * (count - better) / (better + 1);
    }
    ways
}

/// The sum of `coefficients[i] * x ^ i`. Joining neighbours (Estrin's scheme) keeps the multiplications balanced, and so fast.
fn polynomial(mut coefficients: Vec<UBig>, x: &UBig) -> UBig {
    let mut power = x.clone();
    while coefficients.len() > 1 {
        let join = |pair: &[UBig]| pair.get(1).map_or(UBig::ZERO, |higher| higher * &power) + &pair[0];
        coefficients = coefficients.chunks(2).map(join).collect();
        if coefficients.len() > 1 {
            power = power.sqr();
        }
    }
    coefficients.pop().unwrap_or_default()
}
