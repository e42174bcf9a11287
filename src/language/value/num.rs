//! Exact fractions.
//!
//! Invariant: a fraction is in lowest terms, and is `Small` whenever it fits, so game-sized numbers never allocate.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Fault;
use crate::language::limits::NUM_BITS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Num {
    Small(i64, u32),
    Big(Arc<RBig>),
}

impl From<i64> for Num {
    fn from(int: i64) -> Self {
        Self::Small(int, 1)
    }
}

impl Num {
    pub(crate) fn ratio(numerator: i128, denominator: i128) -> Result<Self, Fault> {
        if denominator == 0 {
            return Err(Fault::DivisionByZero);
        }
        // Averages of dice are halves, and need no search for a common factor.
        if let (Ok(halves), 2) = (i64::try_from(numerator), denominator) {
            return Ok(if halves % 2 == 0 { Self::Small(halves / 2, 1) } else { Self::Small(halves, 2) });
        }
        let common = numerator.unsigned_abs().gcd(denominator.unsigned_abs()) as i128 * denominator.signum();
        let (numerator, denominator) =
            if common == 1 { (numerator, denominator) } else { (numerator / common, denominator / common) };
        match (i64::try_from(numerator), u32::try_from(denominator)) {
            (Ok(numerator), Ok(denominator)) => Ok(Self::Small(numerator, denominator)),
            _ => Self::from_big(RBig::from_parts_signed(numerator.into(), denominator.into())),
        }
    }

    /// Reads `2`, `-0.125`, `1e3` or `1/8`. `None` is text that is no number.
    pub(crate) fn parse(text: &str) -> Option<Result<Self, Fault>> {
        let Some((numerator, denominator)) = text.split_once('/') else { return Self::parse_decimal(text) };
        let (numerator, denominator) = (Self::parse_decimal(numerator)?, Self::parse_decimal(denominator)?);
        Some(numerator.and_then(|numerator| numerator.div(&denominator?)))
    }

    fn parse_decimal(text: &str) -> Option<Result<Self, Fault>> {
        let text = text.trim().replace('_', "");
        if let Ok(int) = text.parse::<i64>() {
            return Some(Ok(int.into()));
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = i64::from(exponent.parse::<i32>().ok()?) - decimals.len() as i64;
        if !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        if mantissa.len() > NUM_BITS {
            return Some(Err(Fault::HugeNumber));
        }
        let digits: IBig = format!("{whole}{decimals}").parse().ok()?;
        Some(Self::from(10).pow(exponent).and_then(|scale| Self::from_big(scale.to_big() * digits)))
    }

    /// A part of a whole that is within the limit of bits.
    pub(crate) fn share(part: &UBig, whole: &UBig) -> Self {
        Self::reduced(RBig::from_parts(part.clone().into(), whole.clone()))
    }

    pub(super) fn from_big(big: RBig) -> Result<Self, Fault> {
        if bits(&big) > NUM_BITS { Err(Fault::HugeNumber) } else { Ok(Self::reduced(big)) }
    }

    fn reduced(big: RBig) -> Self {
        match (i64::try_from(big.numerator()), u32::try_from(big.denominator())) {
            (Ok(numerator), Ok(denominator)) => Self::Small(numerator, denominator),
            _ => Self::Big(Arc::new(big)),
        }
    }

    pub(crate) fn to_big(&self) -> RBig {
        match self {
            Self::Small(numerator, denominator) => RBig::from_parts((*numerator).into(), (*denominator).into()),
            Self::Big(big) => RBig::clone(big),
        }
    }

    /// Applies `small` to `a/b` and `c/d`, whose cross products cannot overflow, or else `big`.
    fn combine(
        &self,
        other: &Self,
        small: impl Fn([i128; 4]) -> (i128, i128),
        big: impl Fn(RBig, RBig) -> RBig,
    ) -> Result<Self, Fault> {
        match (self, other) {
            (&Self::Small(a, b), &Self::Small(c, d)) => {
                let (numerator, denominator) = small([a.into(), b.into(), c.into(), d.into()]);
                Self::ratio(numerator, denominator)
            }
            _ => Self::from_big(big(self.to_big(), other.to_big())),
        }
    }

    pub(crate) fn add(&self, other: &Self) -> Result<Self, Fault> {
        self.combine(other, |[a, b, c, d]| (a * d + c * b, b * d), |x, y| x + y)
    }

    pub(crate) fn sub(&self, other: &Self) -> Result<Self, Fault> {
        self.combine(other, |[a, b, c, d]| (a * d - c * b, b * d), |x, y| x - y)
    }

    pub(crate) fn mul(&self, other: &Self) -> Result<Self, Fault> {
        self.combine(other, |[a, b, c, d]| (a * c, b * d), |x, y| x * y)
    }

    pub(crate) fn div(&self, other: &Self) -> Result<Self, Fault> {
        other.nonzero()?;
        self.combine(other, |[a, b, c, d]| (a * d, b * c), |x, y| x / y)
    }

    /// The remainder, with the sign of the divisor.
    pub(crate) fn rem(&self, other: &Self) -> Result<Self, Fault> {
        other.nonzero()?;
        let small = |[a, b, c, d]: [i128; 4]| ((a * d % (c * b) + c * b) % (c * b), b * d);
        self.combine(other, small, |x, y| &x - (&x / &y).floor() * y)
    }

    pub(crate) fn pow(&self, exponent: i64) -> Result<Self, Fault> {
        let base = if exponent < 0 { Self::from(1).div(self)?.to_big() } else { self.to_big() };
        let exponent = match (bits(&base) as u64 - 1, exponent.unsigned_abs()) {
            // The powers of 0, 1 and -1 repeat.
            (0, exponent) => exponent.min(2 + exponent % 2),
            (bits, exponent) if bits.saturating_mul(exponent) >= NUM_BITS as u64 => return Err(Fault::HugeNumber),
            (_, exponent) => exponent,
        };
        let (numerator, denominator) = base.into_parts();
        Self::from_big(RBig::from_parts(numerator.pow(exponent as usize), denominator.pow(exponent as usize)))
    }

    pub(crate) fn floor(&self) -> Result<i64, Fault> {
        match self {
            Self::Small(numerator, denominator) => Ok(numerator.div_euclid((*denominator).into())),
            Self::Big(big) => big.floor().try_into().map_err(|_| Fault::Overflow),
        }
    }

    pub(crate) fn ceil(&self) -> Result<i64, Fault> {
        self.to_int().map_or_else(|| self.to_big().ceil().try_into().map_err(|_| Fault::Overflow), Ok)
    }

    /// The nearest integer; a tie goes up.
    pub(crate) fn round(&self) -> Result<i64, Fault> {
        self.add(&Self::Small(1, 2))?.floor()
    }

    pub(crate) fn to_int(&self) -> Option<i64> {
        match self {
            Self::Small(int, 1) => Some(*int),
            Self::Small(..) | Self::Big(_) => None,
        }
    }

    pub(crate) fn to_f64(&self) -> f64 {
        self.to_big().to_f64().value()
    }

    /// The machine words that it takes beyond a small fraction.
    pub(crate) fn extra_words(&self) -> u64 {
        match self {
            Self::Small(..) => 0,
            Self::Big(big) => 8 + bits(big) as u64 / 32,
        }
    }

    fn nonzero(&self) -> Result<(), Fault> {
        if self.to_int() == Some(0) { Err(Fault::DivisionByZero) } else { Ok(()) }
    }
}

fn bits(big: &RBig) -> usize {
    big.numerator().unsigned_abs().bit_len().max(big.denominator().bit_len())
}

impl Ord for Num {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (&Self::Small(a, b), &Self::Small(c, d)) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => compare_big(self, other),
        }
    }
}

#[cold]
fn compare_big(a: &Num, b: &Num) -> Ordering {
    a.to_big().cmp(&b.to_big())
}

impl PartialOrd for Num {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Num {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(int, 1) => write!(f, "{int}"),
            Self::Small(numerator, denominator) => write!(f, "{numerator}/{denominator}"),
            Self::Big(big) => write!(f, "{big}"),
        }
    }
}
