//! Turns operations on integers, fractions, truths and sets of cases into word instructions.
//!
//! A fraction whose denominator is known is carried as its numerator alone, so `floor((a - 10) / 2)` is an add and a shift.
//! An integer is the fraction over 1. A numerator that overflows makes the tape give up, and the plain one is exact.

use dashu_base::Gcd;

use super::Lowerer;
use super::operand::{Operand, Word};
use crate::language::tape::Unboxed;
use crate::language::tape::instruction::Probe;
use crate::language::value::ops::{CollectionOp, Comparison, NumberOp, Op};
use crate::language::value::{Domain, Num, Type, Value};

/// A numerator and a positive denominator.
type Ratio = (Word, i64);

impl Lowerer<'_> {
    pub(super) fn on_words(&mut self, op: &Op, operands: &[Operand], from: &Type) -> Option<Operand> {
        let result = match (op, operands) {
            (Op::Collection(CollectionOp::Count), [Operand::Boxed(list)]) => {
                return Some(integer(self.probe(Probe::Count, *list)));
            }
            (Op::Number(op), _) if matches!(from, Type::Int | Type::Num) => self.arithmetic(*op, operands, from)?,
            (Op::Widen(ty), [int]) if *ty.present() == Type::Num && *from == Type::Int => {
                Operand::Ratio(self.word(int, Unboxed::Int), 1)
            }
            (Op::Check(Domain::Within(bounds)), [int @ Operand::Word(word, Unboxed::Int)]) => {
                let (low, high) = bounds.integers();
                (low <= word.low && word.high <= high && (low, high) != Unboxed::Int.range()).then(|| int.clone())?
            }
            _ => truth(self.test(op, operands, from)?),
        };
        // Comparing two sets is the dearest of these. Integers get their true cost, or a long sheet would give up for nothing.
        self.toll.add(if *from == Type::Int { 1 } else { 64 }, 0);
        Some(result)
    }

    fn test(&mut self, op: &Op, operands: &[Operand], from: &Type) -> Option<Word> {
        Some(match (op, operands) {
            (Op::Not, [truth]) => {
                let truth = self.word(truth, Unboxed::Bool);
                self.not(truth)
            }
            (Op::IsNone, [Operand::Word(_, unboxed)]) if !matches!(unboxed, Unboxed::OptionalCase(_)) => self.number(0),
            (Op::IsNone, [Operand::Ratio(..) | Operand::Parts(_)]) => self.number(0),
            (Op::IsNone, [Operand::Boxed(of)]) => self.probe(Probe::IsNone, *of),
            (
                Op::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)),
                [optional, Operand::Constant(Value::None)],
            ) if self.unboxed(from).is_none() => {
                let is_none = self.test(&Op::IsNone, std::slice::from_ref(optional), from)?;
                if *comparison == Comparison::Equal { is_none } else { self.not(is_none) }
            }
            (Op::Compare(comparison), [_, _]) => {
                let words = self.comparable(operands, from)?;
                self.compare(*comparison, words[0], words[1])
            }
            (Op::Within, [_, _, _]) => {
                let words = self.comparable(operands, from)?;
                let (above, below) = (
                    self.compare(Comparison::GreaterOrEqual, words[0], words[1]),
                    self.compare(Comparison::LessOrEqual, words[0], words[2]),
                );
                self.select(above, below, above)
            }
            (Op::Collection(CollectionOp::InSet), [case, set]) => {
                let bits = self.unboxed(&Type::Set(from.clone().into()))?;
                let (case, set) = (self.word(case, self.unboxed(from)?), self.word(set, bits));
                self.bit(set, case)
            }
            _ => return None,
        })
    }

    /// Words that compare as the operands do.
    fn comparable(&mut self, operands: &[Operand], ty: &Type) -> Option<Vec<Word>> {
        match self.unboxed(ty) {
            Some(unboxed) => Some(operands.iter().map(|operand| self.word(operand, unboxed)).collect()),
            None if *ty == Type::Num => self.common(operands, ty).map(|(numerators, _)| numerators),
            None => None,
        }
    }

    fn compare(&mut self, comparison: Comparison, a: Word, b: Word) -> Word {
        let holds = match comparison {
            Comparison::Equal | Comparison::NotEqual => self.equal(a, b),
            Comparison::Less | Comparison::GreaterOrEqual => self.less(a, b),
            Comparison::Greater | Comparison::LessOrEqual => self.less(b, a),
        };
        if matches!(comparison, Comparison::Equal | Comparison::Less | Comparison::Greater) {
            holds
        } else {
            self.not(holds)
        }
    }

    fn arithmetic(&mut self, op: NumberOp, operands: &[Operand], ty: &Type) -> Option<Operand> {
        let (numerator, denominator) = match (op, operands) {
            (NumberOp::Floor | NumberOp::Ceil | NumberOp::Round, [number]) => {
                let ratio = self.ratio(number, ty)?;
                return Some(integer(self.round(op, ratio)));
            }
            (NumberOp::Mul, [a, b]) => {
                self.ratio(a, ty).zip(self.ratio(b, ty)).and_then(|(a, b)| self.product(a, b))?
            }
            (NumberOp::Div, [a, Operand::Constant(Value::Num(divisor))]) => {
                let inverse = Operand::Constant(Value::Num(Num::from(1).div(divisor).ok()?));
                return self.arithmetic(NumberOp::Mul, &[a.clone(), inverse], ty);
            }
            (
                NumberOp::Add
                | NumberOp::Sub
                | NumberOp::Neg
                | NumberOp::Abs
                | NumberOp::Min
                | NumberOp::Max
                | NumberOp::Clamp
                | NumberOp::Rem,
                _,
            ) => {
                let (numerators, denominator) = self.common(operands, ty)?;
                (self.on_numerators(op, &numerators)?, denominator)
            }
            _ => return None,
        };
        Some(if *ty == Type::Int { integer(numerator) } else { Operand::Ratio(numerator, denominator) })
    }

    fn on_numerators(&mut self, op: NumberOp, numerators: &[Word]) -> Option<Word> {
        Some(match (op, numerators) {
            (NumberOp::Add, &[a, b]) => self.add(a, b),
            (NumberOp::Sub, &[a, b]) => self.sub(a, b),
            (NumberOp::Min, &[a, b]) => self.min(a, b),
            (NumberOp::Max, &[a, b]) => self.max(a, b),
            (NumberOp::Neg, &[a]) => self.negate(a),
            (NumberOp::Abs, &[a]) => {
                let negated = self.negate(a);
                self.max(a, negated)
            }
            (NumberOp::Clamp, &[a, low, high]) if low.high <= high.low => {
                let raised = self.max(a, low);
                self.min(raised, high)
            }
            (NumberOp::Rem, &[a, divisor]) => {
                let divisor = divisor.fixed().filter(|&divisor| divisor > 0)?;
                let quotient = self.floor_div(a, divisor);
                let whole = self.scale(quotient, divisor);
                Word { low: 0, high: divisor - 1, ..self.sub(a, whole) }
            }
            _ => return None,
        })
    }

    fn negate(&mut self, a: Word) -> Word {
        let zero = self.number(0);
        self.sub(zero, a)
    }

    fn product(&mut self, (a, b): Ratio, (c, d): Ratio) -> Option<Ratio> {
        let denominator = small(b * d)?;
        Some((self.mul(a, c), denominator))
    }

    fn round(&mut self, op: NumberOp, (numerator, denominator): Ratio) -> Word {
        // Half an odd denominator rounds down, and rightly: no numerator then falls on a tie.
        let nudge = self.number(match op {
            NumberOp::Floor => 0,
            NumberOp::Ceil => denominator - 1,
            _ => denominator / 2,
        });
        let nudged = self.add(numerator, nudge);
        self.floor_div(nudged, denominator)
    }

    /// The operands' numerators over one denominator.
    pub(super) fn common(&mut self, operands: &[Operand], ty: &Type) -> Option<(Vec<Word>, i64)> {
        let ratios: Vec<Ratio> = operands.iter().map(|operand| self.ratio(operand, ty)).collect::<Option<_>>()?;
        let denominator = least_multiple(ratios.iter().map(|&(_, denominator)| denominator))?;
        Some((
            ratios.into_iter().map(|(numerator, own)| self.scale(numerator, denominator / own)).collect(),
            denominator,
        ))
    }

    fn ratio(&mut self, operand: &Operand, ty: &Type) -> Option<Ratio> {
        let parts = |value: &Value| {
            if let Value::Num(Num::Small(numerator, denominator)) = value {
                Some((*numerator, small((*denominator).into())?))
            } else {
                None
            }
        };
        match operand {
            _ if *ty == Type::Int => Some((self.word(operand, Unboxed::Int), 1)),
            Operand::Ratio(numerator, denominator) => Some((*numerator, *denominator)),
            Operand::Constant(value) => {
                parts(value).map(|(numerator, denominator)| (self.number(numerator), denominator))
            }
            Operand::Row(case, column) => {
                let rows: Vec<Option<(i64, i64)>> = column
                    .iter()
                    .map(|value| value.as_ref().map_or(Some(None), |value| parts(value).map(Some)))
                    .collect::<Option<_>>()?;
                let denominator = least_multiple(rows.iter().flatten().map(|&(_, denominator)| denominator))?;
                let scaled = |row: Option<(i64, i64)>| {
                    row.map_or(Some(None), |(numerator, own)| numerator.checked_mul(denominator / own).map(Some))
                };
                let numerators = rows.into_iter().map(scaled).collect::<Option<_>>()?;
                Some((self.gather(*case, numerators), denominator))
            }
            _ => None,
        }
    }
}

/// A denominator, if two such can be multiplied.
fn small(denominator: i64) -> Option<i64> {
    (denominator <= i64::from(i32::MAX)).then_some(denominator)
}

fn least_multiple(mut denominators: impl Iterator<Item = i64>) -> Option<i64> {
    denominators.try_fold(1, |multiple: i64, next| {
        small(multiple / multiple.unsigned_abs().gcd(next.unsigned_abs()) as i64 * next)
    })
}

pub(super) fn integer(word: Word) -> Operand {
    Operand::Word(word, Unboxed::Int)
}

pub(super) fn truth(word: Word) -> Operand {
    word.fixed().map_or(Operand::Word(word, Unboxed::Bool), |truth| Operand::Constant(Value::Bool(truth != 0)))
}
