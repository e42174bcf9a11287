//! Runs one thread's share of a batch, a group of lanes at a time.

use std::ops::Range;

use super::batch::LANES;
use super::columns::Columns;
use super::plan::Plan;
use super::{Batch, Instance};
use crate::language::tape::{Machine, Width};

/// A tape with more registers runs one lane at a time, since each lane needs its own.
const MOST_REGISTERS: usize = 16_384;

/// Kept between batches, so that they allocate nothing.
#[derive(Clone, Default)]
pub(super) struct Worker {
    pub(super) lanes_of_32: Option<Machine<LANES, i32>>,
    lanes_of_64: Option<Machine<LANES, i64>>,
    pub(super) single: Option<Machine<1>>,
    pub(super) columns: Columns,
}

impl Worker {
    pub(super) fn run(&mut self, plan: &Plan, batch: &Batch, groups: Range<usize>) {
        self.columns.reset(&plan.optimised);
        for group in groups {
            let succeeded = match &plan.optimised.tape {
                tape if tape.registers() > MOST_REGISTERS => false,
                tape if tape.needs_64_bits => run_group(&mut self.lanes_of_64, &mut self.columns, plan, batch, group),
                _ => run_group(&mut self.lanes_of_32, &mut self.columns, plan, batch, group),
            };
            if !succeeded {
                batch.instances()[batch.rows_of(group)].iter().for_each(|instance| self.run_row(plan, instance));
            }
        }
    }

    fn run_row(&mut self, plan: &Plan, instance: &Instance) {
        let machine = self.single.get_or_insert_with(|| Machine::new(&plan.optimised.tape));
        if !plan.run(machine, instance) {
            self.columns.plain.insert(self.columns.rows, instance.sheet.evaluate_plainly(instance, &plan.wanted));
        }
        self.columns.append(&plan.optimised, machine, 1);
    }
}

/// Adds a group's results to `columns`, unless the optimised tape gives up on one of its rows.
fn run_group<W: Width>(
    machine: &mut Option<Machine<LANES, W>>,
    columns: &mut Columns,
    Plan { optimised, .. }: &Plan,
    batch: &Batch,
    group: usize,
) -> bool {
    let machine = machine.get_or_insert_with(|| Machine::new(&optimised.tape));
    machine.reset();
    let (words, rows) = (batch.words_of(group), &batch.inputs[batch.rows_of(group)]);
    for &input in &optimised.input_words {
        load(&mut machine.words[input as usize], &words[input as usize]);
    }
    let succeeded = optimised.run(machine, batch.sheet.program(), rows);
    if succeeded {
        columns.append(optimised, machine, rows.len());
    }
    succeeded
}

/// Inlined, it is no longer known that the two do not overlap, and the loop is not vectorised.
#[inline(never)]
fn load<W: Width>(to: &mut [W; LANES], from: &[i64; LANES]) {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to = W::wrap(from));
}
