//! Dice as players write them: `4d6kh3`, `1d6! + 2`, `2d%`, `4dF`.

use std::fmt;
use std::sync::Arc;

use dashu_int::UBig;

use super::{End, Odds, cost};
use crate::language::limits::NESTING;
use crate::language::value::{Budget, Complaint, Dice, Fault, Value};

/// A sum of terms and a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notation {
    pub(crate) terms: Vec<Term>,
    pub(crate) bonus: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub(crate) is_subtracted: bool,
    pub(crate) count: u64,
    pub(crate) die: Die,
    pub(crate) modifier: Modifier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Die {
    Faces(i64),
    /// `d%`, which has a hundred faces.
    Percentile,
    /// `dF`, which shows -1, 0 or 1.
    Fudge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Modifier {
    Plain,
    Keep(End, u64),
    Drop(End, u64),
    Explode,
}

static NOT_DICE: Complaint = Complaint {
    problem: "these are not dice",
    help: "write dice as in `2d6 + 1`, `4d6kh3`, `2d20kl1`, `5d6dl2`, `5d6dh2`, `1d6!`, `1d%` or `4dF`",
};
static BAD_NUMBER: Complaint = Complaint {
    problem: "these are not dice",
    help: "a die has at least one face, and both numbers must fit an `Int`",
};
static REROLL: Complaint = Complaint {
    problem: "`r` is not in the notation, since dice tools disagree on what it means",
    help: "list the faces to roll once more, as in `repeat(2, reroll(1d6, [1, 2]))`",
};
static COMBINED: Complaint = Complaint {
    problem: "dice take one of `kh`, `kl`, `dh`, `dl` and `!`, since dice tools disagree on what two mean",
    help: "to explode each die and then keep some, write `keep_highest(4, 1d6!, 3)`",
};
static TOO_FEW: Complaint = Complaint {
    problem: "this keeps or drops more dice than it rolls",
    help: "the dice rolled come first: `4d6kh3` rolls four and keeps three",
};

impl Notation {
    pub(crate) fn flat(bonus: i64) -> Self {
        Self { terms: Vec::new(), bonus }
    }

    /// Reads a sum, in any letter case. A count of 1 may be left out, as in `d20` and `2d20kh`. Alone, `k` is `kh`
    /// and `d` is `dl`.
    pub(crate) fn parse(text: &str) -> Result<Self, &'static Complaint> {
        let text = text.trim().replace(['−', '–'], "-").to_ascii_lowercase();
        let mut is_subtracted = text.starts_with('-');
        let rest = text.strip_prefix(['-', '+']).unwrap_or(&text);
        if rest.is_empty() || rest.ends_with(['+', '-']) {
            return Err(&NOT_DICE);
        }
        let mut sum = Self::flat(0);
        for piece in rest.split_inclusive(['+', '-']) {
            let written = piece.trim_end_matches(['+', '-']).trim();
            let term = match written.parse() {
                Ok(number) => Self::flat(number),
                Err(_) => Self { terms: vec![Term::parse(written)?], bonus: 0 },
            };
            let term = if is_subtracted { term.negate() } else { Some(term) };
            sum = term.and_then(|term| sum.add(&term)).ok_or(&NOT_DICE)?;
            is_subtracted = piece.ends_with('-');
        }
        Ok(sum)
    }

    /// `None` if the sum is too long to be worth writing, or its number too large.
    pub(super) fn add(&self, other: &Self) -> Option<Self> {
        if self.terms.len() + other.terms.len() > NESTING + 1 {
            return None;
        }
        Some(Self { terms: [&self.terms[..], &other.terms].concat(), bonus: self.bonus.checked_add(other.bonus)? })
    }

    pub(super) fn negate(&self) -> Option<Self> {
        let terms = self.terms.iter().map(|term| Term { is_subtracted: !term.is_subtracted, ..*term });
        Some(Self { terms: terms.collect(), bonus: self.bonus.checked_neg()? })
    }

    /// Whether every total is sure to.
    pub(crate) fn fits_an_int(&self) -> bool {
        let (mut lowest, mut highest) = (i128::from(self.bonus), i128::from(self.bonus));
        for term in &self.terms {
            let (kept, (low, high)) = (i128::from(term.kept().1), term.die.range());
            let least = kept * i128::from(low);
            let most = (kept * i128::from(high)).saturating_mul(1 + i128::from(term.most_explosions()));
            let (least, most) = if term.is_subtracted { (-most, -least) } else { (least, most) };
            (lowest, highest) = (lowest.saturating_add(least), highest.saturating_add(most));
        }
        i64::try_from(lowest).is_ok() && i64::try_from(highest).is_ok()
    }

    pub(crate) fn odds(&self, budget: &mut Budget) -> Result<Odds, Fault> {
        let mut parts = Vec::new();
        for term in &self.terms {
            parts.push(term.odds(budget)?);
        }
        if self.bonus != 0 || parts.is_empty() {
            cost::table(1, &UBig::ONE, budget)?;
            parts.push(Odds::certain(Value::Int(self.bonus)));
        }
        Ok(Odds { written: Some(Arc::new(self.clone())), ..Odds::sum(parts, &Value::Int(0), budget)? })
    }
}

impl From<&Dice> for Notation {
    fn from(dice: &Dice) -> Self {
        let terms = dice.groups().map(|group| Term {
            is_subtracted: group.count < 0,
            count: group.count.unsigned_abs(),
            die: Die::Faces(group.faces),
            modifier: Modifier::Plain,
        });
        Self { terms: terms.collect(), bonus: dice.bonus() }
    }
}

impl Term {
    /// How many times `!` lets one die explode.
    const EXPLOSIONS: u64 = 9;

    fn parse(text: &str) -> Result<Self, &'static Complaint> {
        let (count, rest) = leading_number(text)?;
        let rest = rest.strip_prefix('d').ok_or(&NOT_DICE)?;
        let (die, rest) = match leading_number(rest)? {
            (Some(0), _) => return Err(&BAD_NUMBER),
            (Some(faces), rest) => (Die::Faces(faces as i64), rest),
            (None, rest) if let Some(rest) = rest.strip_prefix('%') => (Die::Percentile, rest),
            (None, rest) => (Die::Fudge, rest.strip_prefix('f').ok_or(&NOT_DICE)?),
        };
        let (count, modifier) = (count.unwrap_or(1), Modifier::parse(rest)?);
        if matches!(modifier, Modifier::Keep(_, some) | Modifier::Drop(_, some) if some > count) {
            return Err(&TOO_FEW);
        }
        Ok(Self { is_subtracted: false, count, die, modifier })
    }

    pub(crate) fn most_explosions(&self) -> u64 {
        if self.modifier == Modifier::Explode { Self::EXPLOSIONS } else { 0 }
    }

    /// Which dice count, and how many of them.
    pub(crate) fn kept(&self) -> (End, u64) {
        match self.modifier {
            Modifier::Plain | Modifier::Explode => (End::Highest, self.count),
            Modifier::Keep(end, kept) => (end, kept),
            Modifier::Drop(End::Lowest, dropped) => (End::Highest, self.count - dropped),
            Modifier::Drop(End::Highest, dropped) => (End::Lowest, self.count - dropped),
        }
    }

    fn odds(&self, budget: &mut Budget) -> Result<Odds, Fault> {
        let (lowest, highest) = self.die.range();
        let faces = highest.abs_diff(lowest) + 1;
        cost::allow_outcomes(faces)?;
        cost::table(faces, &faces.into(), budget)?;
        let mut die =
            Odds::new((lowest..=highest).map(Value::Int).collect(), vec![UBig::ONE; faces as usize], faces.into());
        if self.modifier == Modifier::Explode {
            die = die.explode(Self::EXPLOSIONS, budget)?;
        }
        let (end, kept) = self.kept();
        let sum = die.keep(end, self.count, kept, budget)?;
        if self.is_subtracted { sum.negate(budget) } else { Ok(sum) }
    }
}

impl Die {
    /// The lowest and the highest face.
    pub(crate) fn range(self) -> (i64, i64) {
        match self {
            Self::Faces(faces) => (1, faces),
            Self::Percentile => (1, 100),
            Self::Fudge => (-1, 1),
        }
    }
}

impl Modifier {
    fn parse(text: &str) -> Result<Self, &'static Complaint> {
        let letters = text.find(|character: char| !character.is_ascii_alphabetic()).unwrap_or(text.len());
        let (number, rest) = leading_number(&text[letters..])?;
        let some = number.unwrap_or(1);
        let (modifier, rest) = match &text[..letters] {
            "" if text.is_empty() => return Ok(Self::Plain),
            "" if let Some(rest) = text.strip_prefix('!') => (Self::Explode, rest),
            "kh" | "k" => (Self::Keep(End::Highest, some), rest),
            "kl" => (Self::Keep(End::Lowest, some), rest),
            "dh" => (Self::Drop(End::Highest, some), rest),
            "dl" | "d" => (Self::Drop(End::Lowest, some), rest),
            "r" | "ro" | "rr" => return Err(&REROLL),
            _ => return Err(&NOT_DICE),
        };
        match rest.chars().next() {
            None => Ok(modifier),
            Some('r') => Err(&REROLL),
            Some('k' | 'd' | '!') => Err(&COMBINED),
            Some(_) => Err(&NOT_DICE),
        }
    }
}

/// The number that the text starts with, which fits an `Int`, and the text after it.
fn leading_number(text: &str) -> Result<(Option<u64>, &str), &'static Complaint> {
    let (digits, rest) = text.split_at(text.find(|character: char| !character.is_ascii_digit()).unwrap_or(text.len()));
    if digits.is_empty() {
        return Ok((None, rest));
    }
    let number: i64 = digits.parse().map_err(|_| &BAD_NUMBER)?;
    Ok((Some(number.unsigned_abs()), rest))
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.terms.split_first() else { return write!(f, "{}", self.bonus) };
        let sign = |is_subtracted: bool| if is_subtracted { '-' } else { '+' };
        write!(f, "{}{first}", if first.is_subtracted { "-" } else { "" })?;
        for term in rest {
            write!(f, " {} {term}", sign(term.is_subtracted))?;
        }
        if self.bonus != 0 {
            write!(f, " {} {}", sign(self.bonus < 0), self.bonus.unsigned_abs())?;
        }
        Ok(())
    }
}

/// Without its sign.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.die {
            Die::Faces(faces) => write!(f, "{}d{faces}", self.count)?,
            Die::Percentile => write!(f, "{}d%", self.count)?,
            Die::Fudge => write!(f, "{}dF", self.count)?,
        }
        let letter = |end: End| if end == End::Highest { 'h' } else { 'l' };
        match self.modifier {
            Modifier::Plain => Ok(()),
            Modifier::Keep(end, kept) => write!(f, "k{}{kept}", letter(end)),
            Modifier::Drop(end, dropped) => write!(f, "d{}{dropped}", letter(end)),
            Modifier::Explode => f.write_str("!"),
        }
    }
}
