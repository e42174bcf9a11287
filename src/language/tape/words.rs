//! Runs word instructions over all lanes. Each loop has a fixed length and no branch, so the compiler vectorises it.

use super::instruction::{WordInstruction, WordOp};

/// How many bits a word register has. The arithmetic below is written once, on `i64`, and the compiler narrows it.
pub(crate) trait Width: Copy + Into<i64> {
    const BITS: u8;

    /// Keeps the low bits.
    fn wrap(number: i64) -> Self;

    /// Shifts the low bits to the right. The compiler does not narrow this by itself.
    fn shift(number: i64, bits: u8) -> i64;
}

impl Width for i64 {
    const BITS: u8 = 64;

    fn wrap(number: i64) -> Self {
        number
    }

    fn shift(number: i64, bits: u8) -> i64 {
        number >> bits
    }
}

impl Width for i32 {
    const BITS: u8 = 32;

    fn wrap(number: i64) -> Self {
        number as Self
    }

    fn shift(number: i64, bits: u8) -> i64 {
        (number as Self >> bits).into()
    }
}

/// Runs instructions that all have the operation `op`, and gives whether they went without overflow.
///
/// An idle lane holds stale numbers, so nothing here may panic on any.
#[inline(always)]
pub(super) fn run<const LANES: usize, W: Width>(
    op: WordOp,
    group: &[WordInstruction],
    registers: &mut [[W; LANES]],
    columns: &[i64],
) -> bool {
    let group = Group { group, registers };
    match op {
        WordOp::Add => group.map(|_, [a, b]| a.wrapping_add(b)),
        WordOp::Sub => group.map(|_, [a, b]| a.wrapping_sub(b)),
        WordOp::Mul => group.map(|_, [a, b]| a.wrapping_mul(b)),
        WordOp::CheckedAdd => group.checked(|_, [a, b]| {
            let sum = a.wrapping_add(b);
            (sum, (a ^ sum) & (b ^ sum))
        }),
        WordOp::CheckedSub => group.checked(|_, [a, b]| (a.wrapping_sub(b), (a ^ b) & (a ^ a.wrapping_sub(b)))),
        WordOp::CheckedMul => group.checked(|_, [a, b]| (a.wrapping_mul(b), -i64::from(a.overflowing_mul(b).1))),
        WordOp::FloorDiv => group.map(|_, [a, b]| a.div_euclid(b.max(1))),
        WordOp::Shift => group.map(|word, [a]| W::shift(a, word.bit % W::BITS)),
        WordOp::Min => group.map(|_, [a, b]| a.min(b)),
        WordOp::Max => group.map(|_, [a, b]| a.max(b)),
        WordOp::Equal => group.map(|_, [a, b]| (a == b).into()),
        WordOp::Less => group.map(|_, [a, b]| (a < b).into()),
        WordOp::Xor => group.map(|_, [a, b]| a ^ b),
        WordOp::Select => group.map(|_, [a, b, c]| c ^ ((b ^ c) & a.wrapping_neg())),
        WordOp::Bit => group.map(|word, [a]| W::shift(a, word.bit % W::BITS) & 1),
        WordOp::BitAt => group.map(|_, [a, b]| W::shift(a, b as u8 % W::BITS) & 1),
        WordOp::Gather => group.gather(columns),
        WordOp::AddShift => group.map(|word, [a, b]| W::shift(a.wrapping_add(b), word.bit % W::BITS)),
        WordOp::MulAdd => group.map(|_, [a, b, c]| a.wrapping_mul(b).wrapping_add(c)),
        WordOp::AddIfBit => group.map(|word, [a, b, c]| a.wrapping_add(c & spread_bit::<W>(b, word.bit % W::BITS))),
    }
}

/// Apart from the machine's loop, so that it has the processor's registers to itself.
#[inline(never)]
pub(super) fn run_group<const LANES: usize, W: Width>(
    op: WordOp,
    group: &[WordInstruction],
    registers: &mut [[W; LANES]],
    columns: &[i64],
) -> bool {
    run(op, group, registers, columns)
}

/// All ones if the bit is set. Written as a negated bit, it compiles to a branch that data makes unpredictable.
#[inline(always)]
fn spread_bit<W: Width>(word: i64, bit: u8) -> i64 {
    W::shift(word << (W::BITS - 1 - bit), W::BITS - 1)
}

struct Group<'a, const LANES: usize, W> {
    group: &'a [WordInstruction],
    registers: &'a mut [[W; LANES]],
}

impl<const LANES: usize, W: Width> Group<'_, LANES, W> {
    #[inline(always)]
    fn map<const ARITY: usize>(self, compute: impl Fn(WordInstruction, [i64; ARITY]) -> i64) -> bool {
        self.checked(|word, operands| (compute(word, operands), 0))
    }

    /// `compute` gives the result, and a word that is negative if it overflowed. A tape that can overflow has 64 bits.
    #[inline(always)]
    fn checked<const ARITY: usize>(self, compute: impl Fn(WordInstruction, [i64; ARITY]) -> (i64, i64)) -> bool {
        let mut overflows = 0;
        if LANES == 1 {
            // The count of registers is a power of two, so this mask changes nothing, and spares each bounds check.
            let Some(last) = self.registers.len().checked_sub(1) else { return false };
            let registers = &mut self.registers[..=last];
            for &word in self.group {
                let operands =
                    std::array::from_fn(|operand| registers[word.operands[operand] as usize & last][0].into());
                let (result, overflow) = compute(word, operands);
                (registers[word.to as usize & last][0], overflows) = (W::wrap(result), overflows | overflow);
            }
            return overflows >= 0;
        }
        for &word in self.group {
            let Some((to, lower)) = self.registers[..=word.to as usize].split_last_mut() else { return false };
            let operands = std::array::from_fn(|operand| &lower[word.operands[operand] as usize]);
            overflows |= over_lanes(to, operands, |operands| compute(word, operands));
        }
        overflows >= 0
    }

    #[inline(always)]
    fn gather(self, columns: &[i64]) -> bool {
        for &WordInstruction { to, operands: [row, start, last], .. } in self.group {
            let Some((to, lower)) = self.registers[..=to as usize].split_last_mut() else { return false };
            let column = &columns[start as usize..][..=last as usize];
            over_lanes(to, [&lower[row as usize]], |[row]| (column[(row as usize).min(last as usize)], 0));
        }
        true
    }
}

#[inline(always)]
fn over_lanes<const LANES: usize, const ARITY: usize, W: Width>(
    to: &mut [W; LANES],
    operands: [&[W; LANES]; ARITY],
    compute: impl Fn([i64; ARITY]) -> (i64, i64),
) -> i64 {
    let mut overflows = 0;
    for (lane, to) in to.iter_mut().enumerate() {
        let (result, overflow) = compute(std::array::from_fn(|operand| operands[operand][lane].into()));
        (*to, overflows) = (W::wrap(result), overflows | overflow);
    }
    overflows
}
