//! Estimates of what work on odds takes. The unit is one multiplication of two 64-bit words, on every platform.

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::language::limits::{NUM_BITS, ODDS_OUTCOMES};
use crate::language::value::{Budget, Fault};

/// Making any number or value, however small.
pub(super) const EACH: u64 = 40;

pub(super) fn words(number: &UBig) -> u64 {
    number.bit_len() as u64 / 64 + 1
}

/// Multiplying numbers of these many words. Long ones take little more than their length.
pub(super) fn multiplying(a: u64, b: u64) -> u64 {
    let shorter = a.min(b).max(1);
    // The longest no longer fit the processor's cache.
    let for_each_doubling = if shorter < 1 << 16 { 8 } else { 20 };
    let for_each_word = (shorter / 2 + 1).min(for_each_doubling * u64::from(shorter.ilog2() + 1));
    a.saturating_add(b).saturating_mul(for_each_word).saturating_add(EACH)
}

/// Finding the greatest common factor of numbers of these many words.
pub(super) fn reducing(a: u64, b: u64) -> u64 {
    let shorter = a.min(b);
    3 * a * b + 300 * shorter
}

pub(super) fn allow_outcomes(count: u64) -> Result<(), Fault> {
    if count > ODDS_OUTCOMES { Err(Fault::TooManyOutcomes) } else { Ok(()) }
}

/// A total is no longer than a `Num` may be, so that every chance is one.
pub(super) fn allow_total(total: &UBig) -> Result<(), Fault> {
    if total.bit_len() > NUM_BITS { Err(Fault::TooManyWays) } else { Ok(()) }
}

/// The total of `rolls` rolls, each of which has the total `total`.
pub(super) fn total_of(rolls: u64, total: &UBig, budget: &mut Budget) -> Result<UBig, Fault> {
    if total.is_one() {
        return Ok(UBig::ONE);
    }
    if rolls.saturating_mul(total.bit_len() as u64 - 1) >= NUM_BITS as u64 {
        return Err(Fault::TooManyWays);
    }
    let half = rolls * total.bit_len() as u64 / 128;
    budget.odds(2 * multiplying(half, half), 0)?;
    let power = total.pow(rolls as usize);
    allow_total(&power)?;
    Ok(power)
}

/// Pays for holding this many outcomes, with weights as long as `total`.
pub(super) fn table(outcomes: u64, total: &UBig, budget: &mut Budget) -> Result<(), Fault> {
    allow_total(total)?;
    let words = words(total);
    let (work, bytes) = (EACH + 2 * words, 2 * Budget::VALUE_BYTES + 8 * words);
    budget.odds(outcomes.saturating_mul(work), outcomes.saturating_mul(bytes).saturating_add(256))
}
