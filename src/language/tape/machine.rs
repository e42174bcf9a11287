//! The executor: runs a tape over `LANES` instances at once. One evaluation is one lane.
//!
//! A mask says which lanes are active, and a branch splits it; a single lane just jumps. The first fault in any lane stops them all.
//! Invariant: it never recurses. Calls and lazy rules go on its own stack, however long their chain.

use std::sync::Arc;

use super::instruction::{Charge, Instruction, Place, Tape};
use super::lanes::lanes;
use super::trace::Recorder;
use super::{Inputs, Width, words};
use crate::language::check::Program;
use crate::language::value::{Budget, Fault, Value, ops};

/// After a run that allocated more than this, its values are let go.
const KEPT_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Machine<const LANES: usize, W = i64> {
    pub(crate) words: Vec<[W; LANES]>,
    pub(crate) boxes: Vec<[Value; LANES]>,
    /// For each routine, the lanes that have forced it.
    forced: Vec<u64>,
    frames: Vec<Frame>,
    /// For each open branch or loop, when there are several lanes.
    splits: Vec<Split>,
    /// For each loop, the position of its next item.
    pub(super) positions: Vec<usize>,
    /// All lanes share one, so it runs out no later than any lane's own would.
    pub(super) budget: Budget,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    back: usize,
    mask: u64,
}

#[derive(Clone, Copy, Debug)]
struct Split {
    /// The lanes that were active before it, and those of them that have not gone in.
    outer: u64,
    others: u64,
}

/// What a run reads.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) tape: &'a Tape,
    pub(super) program: &'a Program,
    /// One for each lane in use.
    pub(super) rows: &'a [Arc<Inputs>],
}

impl<const LANES: usize, W: Width> Machine<LANES, W> {
    pub(crate) fn new(tape: &Tape) -> Self {
        let mut words: Vec<_> = tape.words.iter().map(|&word| [W::wrap(word); LANES]).collect();
        if LANES == 1 {
            words.resize(words.len().next_power_of_two(), [W::wrap(0); LANES]);
        }
        Self {
            words,
            boxes: vec![[const { Value::None }; LANES]; tape.boxes],
            forced: vec![0; tape.entries.len()],
            frames: Vec::new(),
            splits: Vec::new(),
            positions: vec![0; tape.loops.len()],
            budget: Budget::FULL,
        }
    }

    /// Starts an evaluation. The caller then fills the inputs' words.
    #[inline]
    pub(crate) fn reset(&mut self) {
        if self.budget.spent_since(&Budget::FULL).1 > KEPT_BYTES {
            self.boxes.as_flattened_mut().fill(Value::None);
        }
        if self.forced.len() > 1 {
            self.forced.fill(0);
        }
        self.budget = Budget::FULL;
    }

    /// Runs a routine, unless it has been forced already.
    pub(super) fn force(
        &mut self,
        context: Context<'_>,
        routine: u32,
        recorder: &mut Recorder<'_>,
    ) -> Result<(), Fault> {
        match std::mem::replace(&mut self.forced[routine as usize], 1) {
            0 => self.run(context, routine, Some(recorder)),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn run(
        &mut self,
        context: Context<'_>,
        routine: u32,
        mut recorder: Option<&mut Recorder<'_>>,
    ) -> Result<(), Fault> {
        let tape = context.tape;
        let (code, mut next) = (&tape.code[..], tape.entries[routine as usize] as usize);
        let mut mask = if LANES == 1 { 1 } else { u64::MAX >> (64 - context.rows.len()) };
        self.frames.clear();
        self.splits.clear();
        while let Some(instruction) = code.get(next) {
            next += 1;
            match *instruction {
                Instruction::Word(ref word) => {
                    if !words::run(word.op, std::slice::from_ref(word), &mut self.words, &tape.columns) {
                        return Err(Fault::Overflow);
                    }
                }
                Instruction::Words { op, start, end } => {
                    let group = &tape.grouped[start as usize..end as usize];
                    if !words::run_group(op, group, &mut self.words, &tape.columns) {
                        return Err(Fault::Overflow);
                    }
                }
                Instruction::Move { to, from } => {
                    for lane in lanes::<LANES>(mask) {
                        self.words[to as usize][lane] = self.words[from as usize][lane];
                    }
                }
                Instruction::Accumulate { how, to, from } => self.accumulate(how, to, from, mask)?,
                Instruction::Probe { to, probe, ref of } => self.probe(&context, to, probe, of, mask),
                Instruction::Copy { to, ref from } => self.copy(&context, to, from, mask),
                Instruction::SetTag { to, tag } => self.set_tag(to, tag, mask),
                Instruction::Apply(id) => self.apply(&context, &tape.applications[id as usize], mask)?,
                Instruction::Build(id) => self.build(&context, &tape.applications[id as usize], mask)?,
                Instruction::Push { to, ref from } => self.push(&context, to, from, mask)?,
                Instruction::If { condition, truth, jump } => {
                    let going_in = self.lanes_where(condition, |word| (word != 0) == truth);
                    if !self.enter_branch(&mut mask, going_in) {
                        next = Self::past_branch(jump);
                    }
                }
                Instruction::IfNone { ref of, truth, jump } => {
                    let absent = self.lanes_with_none(&context, of, mask);
                    if !self.enter_branch(&mut mask, if truth { absent } else { !absent }) {
                        next = Self::past_branch(jump);
                    }
                }
                Instruction::Else { jump } if LANES == 1 => next = jump as usize + 1,
                Instruction::Else { jump } => {
                    mask = self.splits.last().map_or(0, |split| split.others);
                    if mask == 0 {
                        next = Self::past_branch(jump);
                    }
                }
                Instruction::End => self.rejoin(&mut mask),
                Instruction::Loop { ref list, id, jump } => {
                    let going_in = self.take_item(&context, list, id, 0, mask)?;
                    if !self.enter_branch(&mut mask, going_in) {
                        self.rejoin(&mut mask);
                        next = jump as usize + 1;
                    }
                }
                Instruction::Repeat { ref list, id, jump } => {
                    match self.take_item(&context, list, id, self.positions[id as usize], mask)? {
                        0 => self.rejoin(&mut mask),
                        going_on => (next, mask) = (jump as usize + 1, going_on),
                    }
                }
                Instruction::Call(routine) => {
                    self.frames.push(Frame { back: next, mask });
                    next = tape.entries[routine as usize] as usize;
                }
                Instruction::Force(routine) => {
                    let fresh = mask & !self.forced[routine as usize];
                    if fresh != 0 {
                        self.forced[routine as usize] |= fresh;
                        self.frames.push(Frame { back: next, mask });
                        (next, mask) = (tape.entries[routine as usize] as usize, fresh);
                    }
                }
                Instruction::Reset(routine) => self.forced[routine as usize] &= !mask,
                Instruction::Return => match self.frames.pop() {
                    Some(frame) => (next, mask) = (frame.back, frame.mask),
                    None => return Ok(()),
                },
                Instruction::Charge(charge) => self.pay(charge)?,
                Instruction::Guard { word, bits } => self.guard(word, self.words[bits as usize][0].into(), mask)?,
                Instruction::GiveUp => return Err(Fault::GaveUp),
                Instruction::Enter(expr) => {
                    if let Some(recorder) = &mut recorder {
                        recorder.enter(expr)?;
                    }
                }
                Instruction::Leave(ref place) => {
                    if let Some(recorder) = &mut recorder {
                        recorder.leave(self.value(&context, place, 0));
                    }
                }
            }
        }
        Ok(())
    }

    /// Narrows the mask to the lanes that go in, and says whether there are any.
    #[inline(always)]
    fn enter_branch(&mut self, mask: &mut u64, going_in: u64) -> bool {
        if LANES == 1 {
            return going_in & 1 != 0;
        }
        self.splits.push(Split { outer: *mask, others: *mask & !going_in });
        *mask &= going_in;
        *mask != 0
    }

    /// An `Else` or an `End` only changes the mask, so a single lane that jumps there goes past it.
    #[inline(always)]
    fn past_branch(jump: u32) -> usize {
        jump as usize + usize::from(LANES == 1)
    }

    #[inline(always)]
    fn rejoin(&mut self, mask: &mut u64) {
        if LANES > 1 {
            *mask = self.splits.pop().map_or(0, |split| split.outer);
        }
    }

    #[inline(always)]
    pub(super) fn pay(&mut self, Charge { steps, bytes }: Charge) -> Result<(), Fault> {
        self.budget.work(steps.into())?;
        self.budget.allocate(bytes.into())
    }

    #[inline]
    fn lanes_where(&self, register: u32, holds: impl Fn(i64) -> bool) -> u64 {
        self.words[register as usize]
            .iter()
            .enumerate()
            .fold(0, |mask, (lane, &word)| mask | u64::from(holds(word.into())) << lane)
    }

    #[inline]
    fn guard(&self, register: u32, bits: i64, mask: u64) -> Result<(), Fault> {
        // Nearly always every lane passes, and that is quicker to see than which do.
        let all_pass =
            self.words[register as usize].iter().fold(bits, |common, &word| common & Into::<i64>::into(word)) == bits;
        if all_pass || self.lanes_where(register, |word| word & bits != bits) & mask == 0 {
            Ok(())
        } else {
            Err(Fault::GaveUp)
        }
    }
}

impl Machine<1> {
    /// Takes a value out, charging for what it will cost to print.
    pub(super) fn result(&mut self, context: Context<'_>, place: Place) -> Result<Value, Fault> {
        let value = self.value(&context, &place, 0);
        ops::apply(&ops::Op::Weigh, &[&value], &context.program.types, &mut self.budget)
    }

    /// Starts an evaluation of one instance.
    #[inline]
    pub(crate) fn load(&mut self, inputs: &Inputs) {
        self.reset();
        self.words.as_flattened_mut()[..inputs.words.len()].copy_from_slice(&inputs.words);
    }

    /// The steps and bytes of the last evaluation.
    pub(crate) fn spent(&self) -> (u64, u64) {
        self.budget.spent_since(&Budget::FULL)
    }
}
