//! The ways in which an operation can fail. Whoever knows the formula words them for the user.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Overflow,
    DivisionByZero,
    /// A fraction outgrew [`crate::language::limits::NUM_BITS`].
    HugeNumber,
    /// A result that is infinite or no number at all.
    NotReal,
    MissingKey,
    RepeatedKey,
    MissingItem,
    /// The least or greatest of nothing.
    EmptyList,
    /// `clamp` with its bounds the wrong way round.
    CrossedBounds,
    /// Rounding to a multiple of zero or less.
    BadMultiple,
    /// Fewer than no dice, or a die without faces.
    BadDice,
    /// The faces of a flat number.
    NoDice,
    /// Any other argument that a function of the library cannot take.
    BadArgument(&'static Complaint),
    OutOfDomain,
    /// `fail`, or a `require` that does not hold. A thin pointer keeps a `Result` of a value as small as the value.
    Failed(Arc<String>),
    /// Odds of nothing: every outcome was turned away, or had no weight.
    NoOutcome,
    /// Odds outgrew [`crate::language::limits::ODDS_OUTCOMES`].
    TooManyOutcomes,
    /// The total of odds outgrew [`crate::language::limits::NUM_BITS`].
    TooManyWays,
    /// Work on odds that the budget cannot pay for.
    OddsTooLarge,
    TooManySteps,
    TooMuchMemory,
    /// Reading a rule that has already failed, and been reported.
    Consequence,
    /// An optimised tape leaves the answer to the plain one.
    GaveUp,
    /// Operands that the checker should have refused.
    IllTyped,
}

/// What is wrong with an argument, in words that need no knowledge of the formula.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Complaint {
    pub(crate) problem: &'static str,
    pub(crate) help: &'static str,
}
