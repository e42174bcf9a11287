//! Dice as values: sums that can be added, averaged and printed without being rolled.
//!
//! Invariant: terms keep the order first written, none has a count of zero, and no two share both faces and sign.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::{Fault, Num};
use crate::language::diagnostic::{Code, Diagnostic, Error, wording};
use crate::language::limits::NESTING;

/// A sum of dice and a number, such as `2d8 + 2`. Rules never roll it; a [`Roller`](crate::Roller) does.
///
/// ```
/// let dice: rulec::Dice = "2d8+2".parse()?;
/// assert_eq!(dice.to_string(), "2d8 + 2");
/// assert_eq!(dice.bonus(), 2);
/// assert_eq!(Vec::from_iter(dice.groups().map(|group| (group.count, group.faces))), [(2, 8)]);
/// # Ok::<(), rulec::Error>(())
/// ```
#[derive(Clone)]
pub struct Dice {
    // A thin pointer keeps every value at three words.
    terms: Option<Arc<Terms>>,
    bonus: i64,
}

struct Terms {
    written: Vec<DiceGroup>,
    /// Kept, so that a comparison costs no more than its shorter side, which is what it is charged.
    sorted: OnceLock<Vec<DiceGroup>>,
}

fn shared(written: Vec<DiceGroup>) -> Option<Arc<Terms>> {
    (!written.is_empty()).then(|| Arc::new(Terms { written, sorted: OnceLock::new() }))
}

/// Like dice within [`Dice`], such as the `2d8` of `2d8 + 1d4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct DiceGroup {
    /// At least 1.
    pub faces: i64,
    /// Negative for dice that are subtracted.
    pub count: i64,
}

impl Dice {
    /// Each group of like dice, in the order written.
    pub fn groups(&self) -> impl Iterator<Item = DiceGroup> {
        self.terms().iter().copied()
    }

    /// The number added to the dice.
    pub fn bonus(&self) -> i64 {
        self.bonus
    }

    pub(crate) fn flat(bonus: i64) -> Self {
        Self { terms: None, bonus }
    }

    pub(crate) fn new(count: i64, faces: i64) -> Result<Self, Fault> {
        if count < 0 || faces < 1 {
            return Err(Fault::BadDice);
        }
        Ok(Self { terms: if count > 0 { shared(vec![DiceGroup { faces, count }]) } else { None }, bonus: 0 })
    }

    pub(crate) fn terms(&self) -> &[DiceGroup] {
        self.terms.as_deref().map_or(&[], |terms| &terms.written)
    }

    /// A form in which the order of writing does not matter.
    pub(super) fn canonical(&self) -> (&[DiceGroup], i64) {
        let Some(Terms { written, sorted }) = self.terms.as_deref().filter(|terms| terms.written.len() > 1) else {
            return (self.terms(), self.bonus);
        };
        let sort = || {
            let mut terms = written.to_vec();
            terms.sort_unstable();
            terms
        };
        (sorted.get_or_init(sort), self.bonus)
    }

    pub(crate) fn add(&self, other: &Self) -> Result<Self, Fault> {
        let bonus = self.bonus.checked_add(other.bonus).ok_or(Fault::Overflow)?;
        if self.terms.is_none() || other.terms.is_none() {
            return Ok(Self { terms: self.terms.as_ref().or(other.terms.as_ref()).cloned(), bonus });
        }
        let mut terms = self.terms().to_vec();
        for term in other.terms() {
            match terms.iter_mut().find(|like| like.faces == term.faces && like.count.signum() == term.count.signum()) {
                Some(like) => like.count = like.count.checked_add(term.count).ok_or(Fault::Overflow)?,
                None => terms.push(*term),
            }
        }
        Ok(Self { terms: shared(terms), bonus })
    }

    pub(crate) fn sub(&self, other: &Self) -> Result<Self, Fault> {
        let negate = |term: &DiceGroup| Some(DiceGroup { count: term.count.checked_neg()?, ..*term });
        let terms: Vec<DiceGroup> = other.terms().iter().map(negate).collect::<Option<_>>().ok_or(Fault::Overflow)?;
        let bonus = self.bonus.checked_sub(other.bonus).ok_or(Fault::Overflow)?;
        Self { bonus, ..self.clone() }.add(&Self { terms: shared(terms), bonus: 0 })
    }

    pub(crate) fn average(&self) -> Result<Num, Fault> {
        Num::ratio(self.total(2, |term| i128::from(term.faces) + 1)?, 2)
    }

    pub(crate) fn lowest(&self) -> Result<i64, Fault> {
        narrow(self.total(1, |term| if term.count > 0 { 1 } else { term.faces.into() })?)
    }

    pub(crate) fn highest(&self) -> Result<i64, Fault> {
        narrow(self.total(1, |term| if term.count > 0 { term.faces.into() } else { 1 })?)
    }

    /// How many dice are rolled.
    pub(crate) fn count(&self) -> Result<i64, Fault> {
        narrow(self.total(0, |term| term.count.signum().into())?)
    }

    /// The sum when each die is worth `die`, and the bonus counts `scale` times.
    fn total(&self, scale: i128, die: impl Fn(&DiceGroup) -> i128) -> Result<i128, Fault> {
        let add = |sum: i128, term: &DiceGroup| sum.checked_add(i128::from(term.count) * die(term));
        self.terms().iter().try_fold(scale * i128::from(self.bonus), add).ok_or(Fault::Overflow)
    }

    /// Reads dice as a book prints them: `2d8 + 2`, `d6`, `-1d4`, `3`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().replace(['−', '–'], "-");
        let (mut subtract, rest) = match text.strip_prefix('-') {
            Some(rest) => (true, rest),
            None => (false, text.strip_prefix('+').unwrap_or(&text)),
        };
        let mut sum = Self::flat(0);
        for (index, piece) in rest.split_inclusive(['+', '-']).enumerate() {
            let term = Self::parse_term(piece.trim_end_matches(['+', '-']).trim()).filter(|_| index <= NESTING)?;
            sum = if subtract { sum.sub(&term) } else { sum.add(&term) }.ok()?;
            subtract = piece.ends_with('-');
        }
        (!rest.is_empty() && !rest.ends_with(['+', '-'])).then_some(sum)
    }

    fn parse_term(text: &str) -> Option<Self> {
        match text.split_once(['d', 'D']) {
            Some(("", faces)) => Self::new(1, faces.parse().ok()?).ok(),
            Some((count, faces)) => Self::new(count.parse().ok()?, faces.parse().ok()?).ok(),
            None => text.parse().ok().map(Self::flat),
        }
    }
}

fn narrow(total: i128) -> Result<i64, Fault> {
    total.try_into().map_err(|_| Fault::Overflow)
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        self.canonical() == other.canonical()
    }
}

impl Eq for Dice {}

impl Hash for Dice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.canonical().hash(state);
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dice({self})")
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let error = || Diagnostic::new(Code::BadDice, format!("`{}` is not a sum of dice", wording::brief(text, 60)));
        Self::parse(text).ok_or_else(|| error().help("write dice as in `2d6 + 1`").into())
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.terms().split_first() else { return write!(f, "{}", self.bonus) };
        let sign = |number: i64| if number < 0 { '-' } else { '+' };
        write!(f, "{}d{}", first.count, first.faces)?;
        for term in rest {
            write!(f, " {} {}d{}", sign(term.count), term.count.unsigned_abs(), term.faces)?;
        }
        if self.bonus != 0 {
            write!(f, " {} {}", sign(self.bonus), self.bonus.unsigned_abs())?;
        }
        Ok(())
    }
}

impl serde::Serialize for Dice {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Dice {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
