//! Rolling dice from a seed.
//!
//! Invariant: a seed gives the same rolls on every platform and in every release, so a game can replay them.

use super::{Dice, DiceGroup};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::limits::{ROLLED_DICE, grouped};

/// Rolls [`Dice`] with the SplitMix64 generator. A seed always gives the same rolls, and a saved roller goes on where it was.
///
/// ```
/// let dice: rulec::Dice = "2d6 + 1".parse()?;
/// let total = rulec::Roller::new(7).roll(&dice)?;
/// assert!((3..=13).contains(&total));
/// assert_eq!(rulec::Roller::new(7).roll(&dice)?, total);
/// # Ok::<(), rulec::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Roller {
    state: u64,
}

impl Roller {
    /// Starts the sequence of rolls that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// Rolls, and gives the total. Fails on more than a million dice, or if the total could overflow.
    pub fn roll(&mut self, dice: &Dice) -> Result<i64> {
        self.roll_each(dice, |_| {})
    }

    /// Like [`roll`](Self::roll), and shows `each` the face of every die, in the order of [`Dice::groups`].
    pub fn roll_each(&mut self, dice: &Dice, mut each: impl FnMut(i64)) -> Result<i64> {
        if !dice.count().is_ok_and(|count| count as u64 <= ROLLED_DICE) {
            let message = format!("`{dice}` is past the limit of {} dice in a roll", grouped(ROLLED_DICE));
            return Err(Diagnostic::new(Code::Limit, message).help("roll fewer dice").into());
        }
        if dice.lowest().and(dice.highest()).is_err() {
            return Err(dice.overflowing().into());
        }
        let mut total = dice.bonus();
        for DiceGroup { count, faces } in dice.groups() {
            for _ in 0..count.unsigned_abs() {
                let face = self.below(faces as u64) as i64 + 1;
                each(face);
                // The final total fits, even where a partial one does not.
                total = total.wrapping_add(face * count.signum());
            }
        }
        Ok(total)
    }

    fn below(&mut self, bound: u64) -> u64 {
        // Draws from the last, partial run of `bound` numbers would favour low faces.
        let fair = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.next();
            if draw < fair {
                return draw % bound;
            }
        }
    }

    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}
