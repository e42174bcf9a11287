//! Odds of whole numbers as one long number, with the weight of each outcome as one of its digits.
//!
//! In a base so large that no digit ever carries, multiplying two such numbers gives the weights of the sums of their
//! outcomes. This is Kronecker substitution: it leaves the work to fast multiplication, and not to a loop over every pair.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{Odds, cost};
use crate::language::value::{Fault, Value};

#[derive(Clone, Copy)]
pub(super) struct Packing {
    digit_bytes: usize,
}

impl Packing {
    /// With room in each digit for any weight up to `total`.
    pub(super) fn up_to(total: &UBig) -> Self {
        Self { digit_bytes: total.bit_len().div_ceil(8) }
    }

    pub(super) fn words(self, digits: u64) -> u64 {
        digits.saturating_mul(self.digit_bytes as u64) / 8 + 1
    }

    /// How far to shift a number to move its digits by this many places.
    pub(super) fn bits(self, digits: u64) -> usize {
        8 * self.digit_bytes * digits as usize
    }

    /// The lowest outcome is the lowest digit.
    pub(super) fn pack(self, odds: &Odds) -> Result<UBig, Fault> {
        let (lowest, highest) = odds.whole_range().ok_or(Fault::IllTyped)?;
        let mut bytes = vec![0; self.bits(highest.abs_diff(lowest) + 1) / 8];
        for (outcome, weight) in odds.iter() {
            let Value::Int(outcome) = outcome else { return Err(Fault::IllTyped) };
            let digit = weight.to_le_bytes();
            bytes[self.bits(outcome.abs_diff(lowest)) / 8..][..digit.len()].copy_from_slice(&digit);
        }
        Ok(UBig::from_le_bytes(&bytes))
    }

    /// The weight of each place that has one, lowest first.
    pub(super) fn unpack(self, packed: &UBig) -> Result<(Vec<u64>, Vec<UBig>), Fault> {
        let (mut places, mut weights) = (Vec::new(), Vec::new());
        for (place, digit) in (0..).zip(packed.to_le_bytes().chunks(self.digit_bytes)) {
            let weight = UBig::from_le_bytes(digit);
            if !weight.is_zero() {
                places.push(place);
                weights.push(weight);
                cost::allow_outcomes(places.len() as u64)?;
            }
        }
        Ok((places, weights))
    }
}
