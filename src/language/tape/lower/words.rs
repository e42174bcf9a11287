//! Emits word instructions: tracking ranges to drop overflow checks, sharing repeated work, and fusing common pairs.

use super::Lowerer;
use super::code::Fact;
use super::operand::Word;
use crate::language::tape::instruction::{Instruction, WordInstruction, WordOp};

impl Lowerer<'_> {
    pub(super) fn number(&mut self, number: i64) -> Word {
        let register = self.numbers.get(&number).copied().unwrap_or_else(|| self.new_word(number, (number, number)));
        self.numbers.insert(number, register);
        Word { register, low: number, high: number }
    }

    fn compute_word(&mut self, op: WordOp, bit: u32, operands: [u32; 3], (low, high): (i64, i64)) -> Word {
        let instruction = WordInstruction { op, bit: bit as u8, to: 0, operands };
        if low == high && !instruction.can_fail() {
            return self.number(low);
        }
        let register = self.known.get(Fact::Computed(instruction)).unwrap_or_else(|| {
            let to = self.new_word(0, (low, high));
            self.definitions[to as usize] = Some(WordInstruction { to, ..instruction });
            self.emit(Instruction::Word(WordInstruction { to, ..instruction }));
            self.known.learn(Fact::Computed(instruction), to);
            to
        });
        Word { register, low, high }
    }

    fn binary(&mut self, op: WordOp, a: Word, b: Word, range: (i64, i64)) -> Word {
        self.compute_word(op, 0, [a.register, b.register, 0], range)
    }

    /// The instruction that gave a register its value, if that is an `op`.
    fn defined_by(&self, register: u32, op: WordOp) -> Option<WordInstruction> {
        self.definitions[register as usize].filter(|definition| definition.op == op)
    }

    /// The truth that a register is the opposite of.
    pub(super) fn negated_by(&self, register: u32) -> Option<u32> {
        self.defined_by(register, WordOp::Xor).map(|negation| negation.operands[0])
    }

    pub(super) fn add(&mut self, a: Word, b: Word) -> Word {
        let Some(range) = extremes(a, b, i64::checked_add) else { return self.binary(WordOp::CheckedAdd, a, b, ANY) };
        for (a, b) in [(a, b), (b, a)] {
            if b.fixed() == Some(0) {
                return a;
            }
            if let Some((set, bit, bonus)) = self.bonus_if_bit(b.register) {
                return self.compute_word(WordOp::AddIfBit, bit.into(), [a.register, set, bonus], range);
            }
            if let Some(WordInstruction { operands: [x, y, _], .. }) = self.defined_by(b.register, WordOp::Mul) {
                return self.compute_word(WordOp::MulAdd, 0, [x, y, a.register], range);
            }
        }
        self.binary(WordOp::Add, a, b, range)
    }

    /// Recognises `if case in set then bonus else 0`.
    fn bonus_if_bit(&self, register: u32) -> Option<(u32, u8, u32)> {
        let [condition, bonus, otherwise] = self.defined_by(register, WordOp::Select)?.operands;
        let test = self.defined_by(condition, WordOp::Bit).filter(|_| self.numbers.get(&0) == Some(&otherwise))?;
        Some((test.operands[0], test.bit, bonus))
    }

    pub(super) fn sub(&mut self, a: Word, b: Word) -> Word {
        match (b.fixed().and_then(i64::checked_neg), extremes(a, b, i64::checked_sub)) {
            (Some(negated), _) => {
                let negated = self.number(negated);
                self.add(a, negated)
            }
            (_, Some(range)) => self.binary(WordOp::Sub, a, b, range),
            _ => self.binary(WordOp::CheckedSub, a, b, ANY),
        }
    }

    pub(super) fn mul(&mut self, a: Word, b: Word) -> Word {
        match (a.fixed(), b.fixed(), extremes(a, b, i64::checked_mul)) {
            (Some(1), ..) => b,
            (_, Some(1), _) => a,
            (Some(2), ..) => self.add(b, b),
            (_, Some(2), _) => self.add(a, a),
            (.., Some(range)) => self.binary(WordOp::Mul, a, b, range),
            _ => self.binary(WordOp::CheckedMul, a, b, ANY),
        }
    }

    pub(super) fn scale(&mut self, a: Word, factor: i64) -> Word {
        let factor = self.number(factor);
        self.mul(a, factor)
    }

    /// Divides by a positive number, rounding down.
    pub(super) fn floor_div(&mut self, a: Word, divisor: i64) -> Word {
        let range = (a.low.div_euclid(divisor), a.high.div_euclid(divisor));
        self.make_room_for((0, divisor));
        match self.defined_by(a.register, WordOp::Add) {
            _ if divisor == 1 => a,
            _ if divisor.count_ones() > 1 => {
                let divisor = self.number(divisor);
                self.binary(WordOp::FloorDiv, a, divisor, range)
            }
            Some(sum) => self.compute_word(WordOp::AddShift, divisor.ilog2(), sum.operands, range),
            None => self.compute_word(WordOp::Shift, divisor.ilog2(), [a.register, 0, 0], range),
        }
    }

    pub(super) fn min(&mut self, a: Word, b: Word) -> Word {
        match () {
            () if a.high <= b.low => a,
            () if b.high <= a.low => b,
            () => self.binary(WordOp::Min, a, b, (a.low.min(b.low), a.high.min(b.high))),
        }
    }

    pub(super) fn max(&mut self, a: Word, b: Word) -> Word {
        match () {
            () if a.low >= b.high => a,
            () if b.low >= a.high => b,
            () => self.binary(WordOp::Max, a, b, (a.low.max(b.low), a.high.max(b.high))),
        }
    }

    pub(super) fn equal(&mut self, a: Word, b: Word) -> Word {
        let may_be = a.low <= b.high && b.low <= a.high;
        self.binary(WordOp::Equal, a, b, (0, may_be.into()))
    }

    pub(super) fn less(&mut self, a: Word, b: Word) -> Word {
        self.binary(WordOp::Less, a, b, ((a.high < b.low).into(), (a.low < b.high).into()))
    }

    pub(super) fn not(&mut self, truth: Word) -> Word {
        let one = self.number(1);
        self.binary(WordOp::Xor, truth, one, (1 - truth.high, 1 - truth.low))
    }

    pub(super) fn select(&mut self, condition: Word, yes: Word, no: Word) -> Word {
        let range = (yes.low.min(no.low), yes.high.max(no.high));
        match (condition.fixed(), self.defined_by(condition.register, WordOp::Xor)) {
            (Some(truth), _) => [no, yes][usize::from(truth != 0)],
            _ if yes == no => yes,
            _ if (yes.fixed(), no.fixed()) == (Some(1), Some(0)) => condition,
            (_, Some(negation)) => {
                self.compute_word(WordOp::Select, 0, [negation.operands[0], no.register, yes.register], range)
            }
            _ => self.compute_word(WordOp::Select, 0, [condition.register, yes.register, no.register], range),
        }
    }

    pub(super) fn bit(&mut self, set: Word, bit: Word) -> Word {
        self.make_room_for((0, 1 << bit.high.clamp(0, 62)));
        match bit.fixed() {
            Some(bit) => self.compute_word(WordOp::Bit, bit as u32, [set.register, 0, 0], (0, 1)),
            None => self.binary(WordOp::BitAt, set, bit, (0, 1)),
        }
    }

    /// The number in row `case`. Rows that cannot be reached repeat another.
    pub(super) fn gather(&mut self, case: Word, column: Vec<Option<i64>>) -> Word {
        let mut nonzero = (0..).zip(&column).filter(|(_, number)| number.is_some_and(|number| number != 0));
        if let (Some((row, Some(1))), None) = (nonzero.next(), nonzero.next())
            && column.contains(&Some(0))
        {
            let row = self.number(row);
            return self.equal(case, row);
        }
        let filler = column.iter().flatten().next().copied().unwrap_or(0);
        let column: Vec<i64> = column.into_iter().map(|number| number.unwrap_or(filler)).collect();
        let range = column.iter().fold((filler, filler), |(low, high), &number| (low.min(number), high.max(number)));
        let last = column.len().saturating_sub(1) as u32;
        self.emitted += column.len() / 8;
        let start = *self.columns.entry(column).or_insert_with_key(|column| {
            self.tape.columns.extend(column);
            (self.tape.columns.len() - column.len()) as u32
        });
        self.compute_word(WordOp::Gather, 0, [case.register, start, last], range)
    }
}

const ANY: (i64, i64) = (i64::MIN, i64::MAX);

/// The range of `op` over two ranges, unless it can overflow.
fn extremes(a: Word, b: Word, op: fn(i64, i64) -> Option<i64>) -> Option<(i64, i64)> {
    let corners = [op(a.low, b.low)?, op(a.low, b.high)?, op(a.high, b.low)?, op(a.high, b.high)?];
    corners.into_iter().min().zip(corners.into_iter().max())
}
