//! Runs one word instruction over all lanes. Each loop has a fixed length and no branch, so the compiler vectorises it.

use super::instruction::{WordInstruction, WordOp};

/// Gives whether it went without overflow. An idle lane holds stale numbers, so nothing here may panic on any.
#[inline(always)]
pub(super) fn run<const LANES: usize>(
    instruction: &WordInstruction,
    registers: &mut [[i64; LANES]],
    columns: &[i64],
) -> bool {
    let &WordInstruction { op, bit, to, operands: [a, b, c] } = instruction;
    let (bit, a, b, c) = (bit % 64, a as usize, b as usize, c as usize);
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
        WordOp::Shift => map(to, [&lower[a]], |[a]| a >> bit),
        WordOp::Min => map(to, [&lower[a], &lower[b]], |[a, b]| a.min(b)),
        WordOp::Max => map(to, [&lower[a], &lower[b]], |[a, b]| a.max(b)),
        WordOp::Equal => map(to, [&lower[a], &lower[b]], |[a, b]| (a == b).into()),
        WordOp::Less => map(to, [&lower[a], &lower[b]], |[a, b]| (a < b).into()),
        WordOp::Xor => map(to, [&lower[a], &lower[b]], |[a, b]| a ^ b),
        WordOp::Select => map(to, [&lower[a], &lower[b], &lower[c]], |[a, b, c]| c ^ ((b ^ c) & a.wrapping_neg())),
        WordOp::Bit => map(to, [&lower[a]], |[a]| bit_of(a, bit)),
        WordOp::BitAt => map(to, [&lower[a], &lower[b]], |[a, b]| bit_of(a, b as u8 % 64)),
        WordOp::Gather => {
            let column = &columns[b..][..=c];
            map(to, [&lower[a]], |[row]| column[(row as usize).min(c)]);
        }
        WordOp::AddShift => map(to, [&lower[a], &lower[b]], |[a, b]| a.wrapping_add(b) >> bit),
        WordOp::MulAdd => map(to, [&lower[a], &lower[b], &lower[c]], |[a, b, c]| a.wrapping_mul(b).wrapping_add(c)),
        WordOp::AddIfBit => {
            map(to, [&lower[a], &lower[b], &lower[c]], |[a, b, c]| a.wrapping_add(c & spread_bit(b, bit)))
        }
    }
    true
}

#[inline(always)]
fn bit_of(word: i64, bit: u8) -> i64 {
    (word as u64 >> bit & 1) as i64
}

/// All ones if the bit is set. Written as a negated bit, it compiles to a branch that data makes unpredictable.
#[inline(always)]
fn spread_bit(word: i64, bit: u8) -> i64 {
    word << (63 - bit) >> 63
}

#[inline(always)]
fn map<const LANES: usize, const ARITY: usize>(
    to: &mut [i64; LANES],
    operands: [&[i64; LANES]; ARITY],
    compute: impl Fn([i64; ARITY]) -> i64,
) {
    for (lane, to) in to.iter_mut().enumerate() {
        *to = compute(std::array::from_fn(|operand| operands[operand][lane]));
    }
}

/// `compute` gives the result, and a word that is negative if it overflowed.
#[inline(always)]
fn checked<const LANES: usize>(
    to: &mut [i64; LANES],
    [a, b]: [&[i64; LANES]; 2],
    compute: impl Fn(i64, i64) -> (i64, i64),
) -> bool {
    let mut overflows = 0;
    for (lane, to) in to.iter_mut().enumerate() {
        let (result, overflow) = compute(a[lane], b[lane]);
        (*to, overflows) = (result, overflows | overflow);
    }
    overflows >= 0
}
