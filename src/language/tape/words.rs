//! Runs one word instruction over all lanes. Each loop has a fixed length and no branch, so the compiler vectorises it.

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

/// Gives whether it went without overflow. An idle lane holds stale numbers, so nothing here may panic on any.
#[inline(always)]
pub(super) fn run<const LANES: usize, W: Width>(
    instruction: &WordInstruction,
    registers: &mut [[W; LANES]],
    columns: &[i64],
) -> bool {
    let &WordInstruction { op, bit, to, operands: [a, b, c] } = instruction;
    let (bit, a, b, c) = (bit % W::BITS, a as usize, b as usize, c as usize);
    let Some((to, lower)) = registers[..=to as usize].split_last_mut() else { return false };
    match op {
        WordOp::Add => map(to, [&lower[a], &lower[b]], |[a, b]| a.wrapping_add(b)),
        WordOp::Sub => map(to, [&lower[a], &lower[b]], |[a, b]| a.wrapping_sub(b)),
        WordOp::Mul => map(to, [&lower[a], &lower[b]], |[a, b]| a.wrapping_mul(b)),
        WordOp::CheckedAdd => {
            return checked(to, [&lower[a], &lower[b]], |a, b| {
                (a.wrapping_add(b), (a ^ a.wrapping_add(b)) & (b ^ a.wrapping_add(b)))
            });
        }
        WordOp::CheckedSub => {
            return checked(to, [&lower[a], &lower[b]], |a, b| (a.wrapping_sub(b), (a ^ b) & (a ^ a.wrapping_sub(b))));
        }
        WordOp::CheckedMul => {
            return checked(to, [&lower[a], &lower[b]], |a, b| (a.wrapping_mul(b), -i64::from(a.overflowing_mul(b).1)));
        }
        WordOp::FloorDiv => map(to, [&lower[a], &lower[b]], |[a, b]| a.div_euclid(b.max(1))),
        WordOp::Shift => map(to, [&lower[a]], |[a]| W::shift(a, bit)),
        WordOp::Min => map(to, [&lower[a], &lower[b]], |[a, b]| a.min(b)),
        WordOp::Max => map(to, [&lower[a], &lower[b]], |[a, b]| a.max(b)),
        WordOp::Equal => map(to, [&lower[a], &lower[b]], |[a, b]| (a == b).into()),
        WordOp::Less => map(to, [&lower[a], &lower[b]], |[a, b]| (a < b).into()),
        WordOp::Xor => map(to, [&lower[a], &lower[b]], |[a, b]| a ^ b),
        WordOp::Select => map(to, [&lower[a], &lower[b], &lower[c]], |[a, b, c]| c ^ ((b ^ c) & a.wrapping_neg())),
        WordOp::Bit => map(to, [&lower[a]], |[a]| W::shift(a, bit) & 1),
        WordOp::BitAt => map(to, [&lower[a], &lower[b]], |[a, b]| W::shift(a, b as u8 % W::BITS) & 1),
        WordOp::Gather => {
            let column = &columns[b..][..=c];
            map(to, [&lower[a]], |[row]| column[(row as usize).min(c)]);
        }
        WordOp::AddShift => map(to, [&lower[a], &lower[b]], |[a, b]| W::shift(a.wrapping_add(b), bit)),
        WordOp::MulAdd => map(to, [&lower[a], &lower[b], &lower[c]], |[a, b, c]| a.wrapping_mul(b).wrapping_add(c)),
        WordOp::AddIfBit => {
            map(to, [&lower[a], &lower[b], &lower[c]], |[a, b, c]| a.wrapping_add(c & spread_bit::<W>(b, bit)))
        }
    }
    true
}

/// All ones if the bit is set. Written as a negated bit, it compiles to a branch that data makes unpredictable.
#[inline(always)]
fn spread_bit<W: Width>(word: i64, bit: u8) -> i64 {
    W::shift(word << (W::BITS - 1 - bit), W::BITS - 1)
}

#[inline(always)]
fn map<const LANES: usize, const ARITY: usize, W: Width>(
    to: &mut [W; LANES],
    operands: [&[W; LANES]; ARITY],
    compute: impl Fn([i64; ARITY]) -> i64,
) {
    for (lane, to) in to.iter_mut().enumerate() {
        *to = W::wrap(compute(std::array::from_fn(|operand| operands[operand][lane].into())));
    }
}

/// `compute` gives the result, and a word that is negative if it overflowed. A tape with such an instruction has 64 bits.
#[inline(always)]
fn checked<const LANES: usize, W: Width>(
    to: &mut [W; LANES],
    [a, b]: [&[W; LANES]; 2],
    compute: impl Fn(i64, i64) -> (i64, i64),
) -> bool {
    let mut overflows = 0;
    for (lane, to) in to.iter_mut().enumerate() {
        let (result, overflow) = compute(a[lane].into(), b[lane].into());
        (*to, overflows) = (W::wrap(result), overflows | overflow);
    }
    overflows >= 0
}
