//! Rolling dice from a seed.
//!
//! Invariant: a seed gives the same rolls on every platform and in every release, so a game can replay them.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::odds::{End, Notation, Term};
use super::{Dice, Odds, Value};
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

/// One die of a roll.
pub(crate) struct Thrown {
    pub(crate) face: i64,
    pub(crate) is_dropped: bool,
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) has_exploded: bool,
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
        let (total, terms) = self.roll_notation(&Notation::from(dice))?;
        for die in terms.iter().flatten() {
            each(die.face);
        }
        Ok(total)
    }

    /// The total, and the dice of each term.
    pub(crate) fn roll_notation(&mut self, dice: &Notation) -> Result<(i64, Vec<Vec<Thrown>>)> {
        if dice.terms.iter().fold(0u64, |count, term| count.saturating_add(term.count)) > ROLLED_DICE {
            let message = format!("`{dice}` is past the limit of {} dice in a roll", grouped(ROLLED_DICE));
            return Err(Diagnostic::new(Code::Limit, message).help("roll fewer dice").into());
        }
        if !dice.fits_an_int() {
            let message = format!("a roll of `{dice}` may not fit an `Int`");
            return Err(Diagnostic::new(Code::Overflow, message).help("use smaller dice").into());
        }
        let (mut total, mut terms) = (dice.bonus, Vec::new());
        for term in &dice.terms {
            let thrown = self.throw(term);
            for die in thrown.iter().filter(|die| !die.is_dropped) {
                // The final total fits, even where a partial one does not.
                total = if term.is_subtracted { total.wrapping_sub(die.face) } else { total.wrapping_add(die.face) };
            }
            terms.push(thrown);
        }
        Ok((total, terms))
    }

    fn throw(&mut self, term: &Term) -> Vec<Thrown> {
        let ((lowest, highest), mut thrown) = (term.die.range(), Vec::new());
        for _ in 0..term.count {
            for explosions_left in (0..=term.most_explosions()).rev() {
                let face = lowest + self.below(highest.abs_diff(lowest) + 1) as i64;
                let has_exploded = face == highest && explosions_left > 0;
                thrown.push(Thrown { face, is_dropped: false, has_exploded });
                if !has_exploded {
                    break;
                }
            }
        }
        let (end, kept) = term.kept();
        if kept < term.count {
            let mut best_first: Vec<&mut Thrown> = thrown.iter_mut().collect();
            best_first.sort_by_key(|die| if end == End::Highest { -die.face } else { die.face });
            for die in &mut best_first[kept as usize..] {
                die.is_dropped = true;
            }
        }
        thrown
    }

    /// One outcome, each as often as its weight says.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn draw<'a>(&mut self, odds: &'a Odds) -> &'a Value {
        let bits = odds.total().bit_len();
        loop {
            let mut ticket = (0..bits.div_ceil(64)).fold(UBig::ZERO, |ticket, _| (ticket << 64) + self.next());
            ticket.clear_high_bits(bits);
            for (outcome, weight) in odds.iter() {
                if ticket < *weight {
                    return outcome;
                }
                ticket -= weight;
            }
            // The ticket was past the total, as fewer than half are.
        }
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
