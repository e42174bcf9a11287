//! What a tape is made of.
//!
//! There are two files of registers: words, and boxed values. Each register holds one value for each lane.
//! No function recurses, so every routine has registers of its own and there are no frames to save.
//! The enums that the machine matches on are `repr(u8)`, since a plain tag is quicker to read than one packed into a field.

use super::Unboxed;
use crate::language::check::ExprId;
use crate::language::value::Value;
use crate::language::value::ops::Op;

#[derive(Debug, Default)]
pub(crate) struct Tape {
    pub(super) code: Vec<Instruction>,
    /// Where each routine starts.
    pub(super) entries: Vec<u32>,
    pub(super) grouped: Vec<WordInstruction>,
    pub(super) applications: Vec<Application>,
    pub(super) loops: Vec<Loop>,
    pub(super) constants: Vec<Value>,
    /// The word registers as they start: room for the inputs, then constants and temporaries.
    pub(super) words: Vec<i64>,
    pub(super) boxes: usize,
    /// The columns that [`WordOp::Gather`] reads.
    pub(super) columns: Vec<i64>,
    /// Otherwise every word is known to fit 32 bits, and a batch can work on twice as many lanes at once.
    pub(crate) needs_64_bits: bool,
}

impl Tape {
    pub(crate) fn registers(&self) -> usize {
        self.words.len() + self.boxes
    }

    #[cfg(test)]
    pub(crate) fn length(&self) -> usize {
        self.code.len() + self.grouped.len()
    }
}

/// Where a value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Place {
    Word(u32, Unboxed),
    Boxed(u32),
    Constant(u32),
    Input(u32),
    /// A field of the value in a boxed register, read where it lies.
    Field(u32, u32),
    /// The item of a constant that a word register picks.
    Cell(u32, u32),
}

impl Place {
    /// The word register that reading it needs.
    pub(super) fn word(self) -> Option<u32> {
        match self {
            Self::Word(register, _) | Self::Cell(_, register) => Some(register),
            Self::Boxed(_) | Self::Constant(_) | Self::Input(_) | Self::Field(..) => None,
        }
    }
}

/// Everything but `Word` and `Words` acts on the active lanes only.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Instruction {
    Word(WordInstruction),
    /// A stretch of [`Tape::grouped`], all with one operation, which is chosen once for them all.
    Words {
        op: WordOp,
        start: u32,
        end: u32,
    },
    Move {
        to: u32,
        from: u32,
    },
    /// Adds a word to a running total, or joins a truth to the earlier ones.
    Accumulate {
        how: Accumulation,
        to: u32,
        from: u32,
    },
    /// Puts a fact about a boxed value in a word. It cannot fail, and costs no budget.
    Probe {
        to: u32,
        probe: Probe,
        of: Place,
    },
    /// Copies a value to a boxed register.
    Copy {
        to: u32,
        from: Place,
    },
    /// The same for the commonest constants: `none`, a plain case, and the empty list.
    SetTag {
        to: u32,
        tag: Option<u32>,
    },
    /// Runs an application, none of whose operands is a word.
    Apply(u32),
    /// The same for an application of [`Op::Build`], which moves its operands into place.
    Build(u32),
    /// Appends a value to the list in a boxed register.
    Push {
        to: u32,
        from: Place,
    },
    /// Narrows the active lanes to those where `condition` is `truth`, and jumps to the `Else` if there are none.
    If {
        condition: u32,
        truth: bool,
        jump: u32,
    },
    /// The same, where the condition is that a value is `none`.
    IfNone {
        of: Place,
        truth: bool,
        jump: u32,
    },
    /// Turns to the other lanes, and jumps to the `End` if there are none.
    Else {
        jump: u32,
    },
    End,
    /// Takes a loop's first item, or jumps to its `Repeat` if no lane has one.
    Loop {
        list: Place,
        id: u32,
        jump: u32,
    },
    /// Takes the next item and jumps back, unless no lane has one.
    Repeat {
        list: Place,
        id: u32,
        jump: u32,
    },
    Call(u32),
    /// Calls a routine for the lanes that have not yet run it: this is what makes a `let` lazy.
    Force(u32),
    /// Lets a routine be forced afresh.
    Reset(u32),
    Return,
    Charge(Charge),
    /// Gives up unless `word` has all the bits of the word `bits`.
    Guard {
        word: u32,
        bits: u32,
    },
    GiveUp,
    /// The plain tape's notes around each expression. `Leave` says where its value is.
    Enter(ExprId),
    Leave(Place),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Accumulation {
    Sum,
    Any,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Probe {
    IsNone,
    Count,
    Unbox(Unboxed),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Charge {
    pub(super) steps: u32,
    pub(super) bytes: u32,
}

#[derive(Debug)]
pub(super) struct Loop {
    pub(super) item: Place,
    pub(super) each_turn: Charge,
}

/// Integer arithmetic on every lane, active or not, so that it vectorises.
///
/// Invariant: it is the only writer of `to`, and its operands are lower registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WordInstruction {
    pub(super) op: WordOp,
    /// A bit's number, or a shift.
    pub(super) bit: u8,
    pub(super) to: u32,
    pub(super) operands: [u32; 3],
}

/// With operands `a`, `b` and `c`. The unchecked ones are used only where ranges prove that nothing overflows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum WordOp {
    Add,
    Sub,
    Mul,
    CheckedAdd,
    CheckedSub,
    CheckedMul,
    /// By a positive `b`.
    FloorDiv,
    Shift,
    Min,
    Max,
    Equal,
    Less,
    Xor,
    /// `if a then b else c`.
    Select,
    Bit,
    /// Bit `b` of `a`.
    BitAt,
    /// Row `a` of the column that starts at the number `b` and whose last row is the number `c`.
    Gather,
    /// `(a + b) >> bit`.
    AddShift,
    /// `a * b + c`.
    MulAdd,
    /// `a`, plus `c` if `b` has the bit.
    AddIfBit,
}

impl WordInstruction {
    /// The registers that it reads.
    pub(super) fn reads(&self) -> &[u32] {
        let count = match self.op {
            WordOp::Shift | WordOp::Bit | WordOp::Gather => 1,
            WordOp::Select | WordOp::MulAdd | WordOp::AddIfBit => 3,
            _ => 2,
        };
        &self.operands[..count]
    }

    pub(super) fn can_fail(&self) -> bool {
        matches!(self.op, WordOp::CheckedAdd | WordOp::CheckedSub | WordOp::CheckedMul)
    }
}

#[derive(Debug)]
pub(super) struct Application {
    pub(super) op: Op,
    pub(super) operands: Box<[Place]>,
    pub(super) result: Place,
}

/// Where an optimised tape leaves a result. A small collection of fixed form is never assembled: its parts stay in registers.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Constant(Value),
    /// `column` numbers the words among the results; likewise the boxed ones.
    Word {
        register: u32,
        column: u32,
        unboxed: Unboxed,
    },
    Boxed {
        register: u32,
        column: u32,
    },
    Parts {
        tag: u32,
        parts: Vec<Shape>,
    },
}
