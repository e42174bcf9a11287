//! What is left of an evaluation's steps and memory. Work is charged before it is done.

use super::Fault;
use crate::language::limits;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    steps: u64,
    bytes: u64,
}

impl Budget {
    pub(crate) const FULL: Self = Self { steps: limits::STEPS, bytes: limits::EVALUATION_BYTES };
    pub(crate) const EMPTY: Self = Self { steps: 0, bytes: 0 };

    /// What each item of a collection is charged. It is fixed, so that a limit is the same on every platform and in every
    /// release, whatever a value really takes.
    pub(crate) const VALUE_BYTES: u64 = 24;

    #[inline]
    pub(crate) fn work(&mut self, steps: u64) -> Result<(), Fault> {
        self.steps = self.steps.checked_sub(steps).ok_or(Fault::TooManySteps)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn allocate(&mut self, bytes: u64) -> Result<(), Fault> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Fault::TooMuchMemory)?;
        Ok(())
    }

    /// Charges for building a collection of `count` values.
    #[inline]
    pub(crate) fn collect(&mut self, count: usize) -> Result<(), Fault> {
        self.allocate((count as u64).saturating_add(3).saturating_mul(Self::VALUE_BYTES))?;
        self.work(count as u64)
    }

    /// Charges for work on odds, counted in multiplications of words, and for the bytes of their weights.
    pub(crate) fn odds(&mut self, work: u64, bytes: u64) -> Result<(), Fault> {
        let steps = self.steps.checked_sub(work.div_ceil(limits::ODDS_WORK_PER_STEP));
        let bytes = self.bytes.checked_sub(bytes.div_ceil(limits::ODDS_BYTES / limits::EVALUATION_BYTES));
        (self.steps, self.bytes) = steps.zip(bytes).ok_or(Fault::OddsTooLarge)?;
        Ok(())
    }

    /// Refuses now, and charges nothing, if that much work on odds could not be paid for as it is done.
    pub(crate) fn afford_odds(mut self, work: u64) -> Result<(), Fault> {
        self.odds(work, 0)
    }

    /// The steps and bytes spent since the budget stood at `earlier`.
    pub(crate) fn spent_since(&self, earlier: &Self) -> (u64, u64) {
        (earlier.steps - self.steps, earlier.bytes - self.bytes)
    }

    pub(crate) fn bytes_left(&self) -> u64 {
        self.bytes
    }
}
