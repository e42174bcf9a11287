//! The executor: runs a tape over `LANES` instances at once. One evaluation is one lane.
//!
//! A mask says which lanes are active, and a branch splits it. The first fault in any lane stops them all.
//! Invariant: it never recurses. Calls and lazy rules go on its own stack, however long their chain.

use std::borrow::Cow;
use std::sync::Arc;

use super::instruction::{Application, Instruction, Place, Tape};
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
    /// For each open branch or loop: the mask to restore, then the lanes of the `else` or the loop's position.
    saved: Vec<(u64, u64)>,
    /// All lanes share one, so it runs out no later than any lane's own would.
    budget: Budget,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    back: usize,
    mask: u64,
}

/// What a run reads.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) tape: &'a Tape,
    pub(super) program: &'a Program,
    /// One for each lane in use.
    pub(super) rows: &'a [Arc<Inputs>],
}

/// The lanes of a mask, in order.
pub(super) fn lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

impl<const LANES: usize, W: Width> Machine<LANES, W> {
    pub(crate) fn new(tape: &Tape) -> Self {
        Self {
            words: tape.words.iter().map(|&word| [W::wrap(word); LANES]).collect(),
            boxes: vec![[const { Value::None }; LANES]; tape.boxes],
            forced: vec![0; tape.entries.len()],
            frames: Vec::new(),
            saved: Vec::new(),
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
        let mut next = tape.entries[routine as usize] as usize;
        let mut mask = u64::MAX >> (64 - context.rows.len());
        self.frames.clear();
        self.saved.clear();
        loop {
            // Word instructions are most of any tape, so their loop is kept free of all else.
            let registers = self.words.as_mut_slice();
            let mut code = tape.code[next..].iter();
            let instruction = loop {
                match code.next() {
                    Some(Instruction::Word(word)) if words::run(word, registers, &tape.columns) => {}
                    Some(other) => break *other,
                    None => return Ok(()),
                }
            };
            next = tape.code.len() - code.len();
            match instruction {
                Instruction::Word(_) => return Err(Fault::Overflow),
                Instruction::Move { to, from } => {
                    lanes(mask).for_each(|lane| registers[to as usize][lane] = registers[from as usize][lane])
                }
                Instruction::Apply(application) => {
                    self.apply(context, &tape.applications[application as usize], mask)?
                }
                Instruction::Copy(application) => {
                    let Application { operands, result, .. } = &tape.applications[application as usize];
                    self.copy(context, *result, operands[0], mask);
                }
                Instruction::IsNone { to, of } => {
                    lanes(mask).for_each(|lane| {
                        self.words[to as usize][lane] = W::wrap(self.read(context, of, lane).is_none().into())
                    });
                }
                Instruction::Push(application) => self.push(context, &tape.applications[application as usize], mask)?,
                Instruction::If { condition, jump } => {
                    let holds = self.lanes_where(condition, |word| word != 0);
                    self.saved.push((mask, mask & !holds));
                    mask &= holds;
                    next = if mask == 0 { jump as usize } else { next };
                }
                Instruction::Else { jump } => {
                    mask = self.saved.last().map_or(0, |&(_, others)| others);
                    next = if mask == 0 { jump as usize } else { next };
                }
                Instruction::End => mask = self.saved.pop().map_or(0, |(outer, _)| outer),
                Instruction::Loop => self.saved.push((mask, 0)),
                Instruction::Next { application, jump } => {
                    mask = self.next_item(context, &tape.applications[application as usize], mask);
                    next = if mask == 0 { jump as usize } else { next };
                }
                Instruction::Repeat { jump } => next = jump as usize,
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
                Instruction::Charge { steps, bytes } => {
                    self.budget.work(steps.into())?;
                    self.budget.allocate(bytes.into())?;
                }
                Instruction::Guard { word, bits } => self.guard(word, self.words[bits as usize][0].into(), mask)?,
                Instruction::GiveUp => return Err(Fault::GaveUp),
                Instruction::Enter(expr) => recorder.as_mut().map_or(Ok(()), |recorder| recorder.enter(expr))?,
                Instruction::Leave(place) => {
                    recorder.iter_mut().for_each(|recorder| recorder.leave(self.read(context, place, 0).into_owned()));
                }
            }
        }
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

    #[inline(never)]
    fn apply(&mut self, context: Context<'_>, application: &Application, mask: u64) -> Result<(), Fault> {
        let mut budget = self.budget;
        let outcome = lanes(mask).try_for_each(|lane| {
            let read = |place: &Place| self.read(context, *place, lane);
            let mut apply =
                |operands: &[&Value]| ops::apply(&application.op, operands, &context.program.types, &mut budget);
            let value = match &*application.operands {
                [a] => apply(&[&read(a)]),
                [a, b] => apply(&[&read(a), &read(b)]),
                [a, b, c] => apply(&[&read(a), &read(b), &read(c)]),
                many => {
                    apply(&many.iter().map(read).collect::<Vec<_>>().iter().map(|value| &**value).collect::<Vec<_>>())
                }
            };
            value.map(|value| self.write(application.result, lane, value))
        });
        self.budget = budget;
        outcome
    }

    #[inline(never)]
    fn copy(&mut self, context: Context<'_>, to: Place, from: Place, mask: u64) {
        for lane in lanes(mask) {
            let value = self.read(context, from, lane);
            match to {
                Place::Word(register, unboxed) => self.words[register as usize][lane] = W::wrap(unboxed.encode(&value)),
                _ => self.write(to, lane, value.into_owned()),
            }
        }
    }

    #[inline(never)]
    fn push(&mut self, context: Context<'_>, application: &Application, mask: u64) -> Result<(), Fault> {
        let Place::Boxed(list) = application.result else { return Err(Fault::IllTyped) };
        for lane in lanes(mask) {
            self.budget.allocate(application.operands.len() as u64 * Budget::VALUE_BYTES)?;
            for &operand in &application.operands {
                let item = self.read(context, operand, lane).into_owned();
                self.boxes[list as usize][lane].push(item);
            }
        }
        Ok(())
    }

    /// Gives the lanes whose list has another item.
    #[inline(never)]
    fn next_item(&mut self, context: Context<'_>, application: &Application, mut mask: u64) -> u64 {
        let Some((_, turns)) = self.saved.last_mut() else { return 0 };
        let position = std::mem::replace(turns, *turns + 1) as usize;
        for lane in lanes(mask) {
            let item = self.read(context, application.operands[0], lane).items().get(position).cloned();
            match item {
                Some(item) => self.write(application.result, lane, item),
                None => mask &= !(1 << lane),
            }
        }
        mask
    }

    #[inline(always)]
    pub(super) fn read<'a>(&'a self, context: Context<'a>, place: Place, lane: usize) -> Cow<'a, Value> {
        match place {
            Place::Word(register, unboxed) => Cow::Owned(unboxed.decode(self.words[register as usize][lane].into())),
            Place::Boxed(register) => Cow::Borrowed(&self.boxes[register as usize][lane]),
            Place::Constant(index) => Cow::Borrowed(&context.tape.constants[index as usize]),
            Place::Field(register, position) => Cow::Borrowed(
                self.boxes[register as usize][lane].items().get(position as usize).unwrap_or(&Value::None),
            ),
            Place::Input(input) => Cow::Borrowed(&context.rows[lane].values[input as usize]),
        }
    }

    #[inline(always)]
    pub(super) fn write(&mut self, place: Place, lane: usize, value: Value) {
        match place {
            Place::Word(register, unboxed) => self.words[register as usize][lane] = W::wrap(unboxed.encode(&value)),
            Place::Boxed(register) => self.boxes[register as usize][lane] = value,
            Place::Constant(_) | Place::Input(_) | Place::Field(..) => {}
        }
    }
}

impl Machine<1> {
    /// Takes a value out, charging for what it will cost to print.
    pub(super) fn result(&mut self, context: Context<'_>, place: Place) -> Result<Value, Fault> {
        let value = self.read(context, place, 0).into_owned();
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
