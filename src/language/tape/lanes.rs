//! The machine's work that goes lane by lane: all that touches a boxed value.

use super::instruction::{Accumulation, Application, Place, Probe};
use super::machine::Context;
use super::{Machine, Width};
use crate::language::value::ops::{self, Op};
use crate::language::value::{Budget, Fault, Value};

/// The bits that are set, lowest first.
#[inline(always)]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The active lanes. A single lane is always active, and saying so here removes each loop over them.
#[inline(always)]
pub(super) fn lanes<const LANES: usize>(mask: u64) -> impl Iterator<Item = usize> {
    bits(if LANES == 1 { 1 } else { mask })
}

impl<const LANES: usize, W: Width> Machine<LANES, W> {
    #[inline(always)]
    pub(super) fn accumulate(&mut self, how: Accumulation, to: u32, from: u32, mask: u64) -> Result<(), Fault> {
        for lane in lanes::<LANES>(mask) {
            let item: i64 = self.words[from as usize][lane].into();
            let word = &mut self.words[to as usize][lane];
            let so_far: i64 = (*word).into();
            *word = W::wrap(match how {
                Accumulation::Sum => so_far.checked_add(item).ok_or(Fault::Overflow)?,
                Accumulation::Any => so_far | item,
                Accumulation::All => so_far & item,
            });
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn probe(&mut self, context: &Context<'_>, to: u32, probe: Probe, of: &Place, mask: u64) {
        for lane in lanes::<LANES>(mask) {
            let value = self.boxed(context, of, lane);
            let word = match probe {
                Probe::IsNone => value.is_none().into(),
                Probe::Count => value.items().len() as i64,
                Probe::Unbox(unboxed) => unboxed.encode(value),
            };
            self.words[to as usize][lane] = W::wrap(word);
        }
    }

    #[inline(always)]
    pub(super) fn lanes_with_none(&self, context: &Context<'_>, of: &Place, mask: u64) -> u64 {
        let mut found = 0;
        for lane in lanes::<LANES>(mask) {
            found |= u64::from(self.boxed(context, of, lane).is_none()) << lane;
        }
        found
    }

    #[inline(always)]
    pub(super) fn copy(&mut self, context: &Context<'_>, to: u32, from: &Place, mask: u64) {
        for lane in lanes::<LANES>(mask) {
            let value = self.value(context, from, lane);
            self.boxes[to as usize][lane].replace_with(value);
        }
    }

    #[inline(always)]
    pub(super) fn set_tag(&mut self, to: u32, tag: Option<u32>, mask: u64) {
        for lane in lanes::<LANES>(mask) {
            self.boxes[to as usize][lane].replace_with(tag.map_or(Value::None, Value::Case));
        }
    }

    #[inline(never)]
    pub(super) fn apply(&mut self, context: &Context<'_>, application: &Application, mask: u64) -> Result<(), Fault> {
        if LANES == 1 {
            return self.apply_in_lane(context, application, 0);
        }
        bits(mask).try_for_each(|lane| self.apply_in_lane(context, application, lane))
    }

    #[inline(always)]
    fn apply_in_lane(&mut self, context: &Context<'_>, application: &Application, lane: usize) -> Result<(), Fault> {
        let (Application { op, operands, result }, types) = (application, &context.program.types);
        let (words, boxes, budget) = (&self.words, &self.boxes, &mut self.budget);
        let value = match &**operands {
            [a] => ops::apply(op, &[boxed(words, boxes, context, a, lane)], types, budget),
            [a, b] => {
                let both = [boxed(words, boxes, context, a, lane), boxed(words, boxes, context, b, lane)];
                ops::apply(op, &both, types, budget)
            }
            many => {
                let all: Vec<&Value> = many.iter().map(|place| boxed(words, boxes, context, place, lane)).collect();
                ops::apply(op, &all, types, budget)
            }
        };
        self.write(result, lane, value?);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn build(&mut self, context: &Context<'_>, application: &Application, mask: u64) -> Result<(), Fault> {
        let Application { op: Op::Build(tag), operands, result } = application else { return Err(Fault::IllTyped) };
        for lane in lanes::<LANES>(mask) {
            self.budget.collect(operands.len())?;
            let value = if let [only] = &**operands {
                Value::tagged_one(*tag, self.value(context, only, lane))
            } else {
                let mut items = Vec::with_capacity(operands.len());
                for place in operands {
                    items.push(self.value(context, place, lane));
                }
                Value::tagged(*tag, items)
            };
            self.write(result, lane, value);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn push(&mut self, context: &Context<'_>, to: u32, from: &Place, mask: u64) -> Result<(), Fault> {
        for lane in lanes::<LANES>(mask) {
            self.budget.allocate(Budget::VALUE_BYTES)?;
            let item = self.value(context, from, lane);
            self.boxes[to as usize][lane].push(item);
        }
        Ok(())
    }

    /// Starts a loop's next turn, and gives the lanes whose list has an item for it.
    #[inline(always)]
    pub(super) fn take_item(
        &mut self,
        context: &Context<'_>,
        list: &Place,
        id: u32,
        position: usize,
        mask: u64,
    ) -> Result<u64, Fault> {
        let mut going_on = 0;
        for lane in lanes::<LANES>(mask) {
            if let Some(item) = self.boxed(context, list, lane).items().get(position) {
                self.write(&context.tape.loops[id as usize].item, lane, item.clone());
                going_on |= 1 << lane;
            }
        }
        if going_on != 0 {
            self.positions[id as usize] = position + 1;
            self.pay(context.tape.loops[id as usize].each_turn)?;
        }
        Ok(going_on)
    }

    #[inline(always)]
    fn boxed<'a>(&'a self, context: &Context<'a>, place: &Place, lane: usize) -> &'a Value {
        boxed(&self.words, &self.boxes, context, place, lane)
    }

    #[inline(always)]
    pub(super) fn value(&self, context: &Context<'_>, place: &Place, lane: usize) -> Value {
        match *place {
            Place::Word(register, unboxed) => unboxed.decode(self.words[register as usize][lane].into()),
            _ => self.boxed(context, place, lane).clone(),
        }
    }

    #[inline(always)]
    pub(super) fn write(&mut self, place: &Place, lane: usize, value: Value) {
        match *place {
            Place::Word(register, unboxed) => {
                self.words[register as usize][lane] = W::wrap(unboxed.encode(&value));
                value.discard();
            }
            Place::Boxed(register) => self.boxes[register as usize][lane].replace_with(value),
            Place::Constant(_) | Place::Input(_) | Place::Field(..) | Place::Cell(..) => {}
        }
    }
}

/// The value at any place but a word.
#[inline(always)]
fn boxed<'a, const LANES: usize, W: Width>(
    words: &[[W; LANES]],
    boxes: &'a [[Value; LANES]],
    context: &Context<'a>,
    place: &Place,
    lane: usize,
) -> &'a Value {
    let item = |list: &'a Value, position: usize| list.items().get(position).unwrap_or(&Value::None);
    match *place {
        Place::Boxed(register) => &boxes[register as usize][lane],
        Place::Field(register, position) => item(&boxes[register as usize][lane], position as usize),
        Place::Input(input) => &context.rows[lane].values[input as usize],
        Place::Constant(index) => &context.tape.constants[index as usize],
        Place::Cell(index, register) => {
            let row: i64 = words[register as usize][lane].into();
            item(&context.tape.constants[index as usize], row as usize)
        }
        Place::Word(..) => &Value::None,
    }
}
