//! Evaluates many instances together, a group of lanes at a time, with inputs and results in columns.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZero;
use std::ops::Range;
use std::sync::Arc;

use super::evaluator::Plan;
use super::results::Store;
use super::{Evaluator, Instance, Output, Results, Sheet, handle};
use crate::diagnostic::{Diagnostic, Result};
use crate::tape::{Inputs, Machine, Width};
use crate::value::Value;

const LANES: usize = 64;
/// A tape with more registers runs one lane at a time, since each lane needs its own.
const WIDE_REGISTERS: usize = 16_384;
/// Fewer rows are not worth a thread.
const THREAD_ROWS: usize = 2048;

/// Instances of one sheet, laid out for [`Evaluator::evaluate_batch`].
///
/// ```
/// let sheet = rulec::Project::from_sources([("rules/hero.rules", "
///     sheet Hero
///     input level: Int in 1..=20
///     output hp = 8 + 5 * (level - 1)
/// ")]).sheet("Hero")?;
/// let mut party = sheet.batch();
/// for level in 1..=3 {
///     party.push(sheet.instance_from_ron(&format!("Hero(level: {level})"))?)?;
/// }
///
/// let mut evaluator = sheet.evaluator(["hp"])?;
/// let hp = evaluator.output::<i64>("hp")?;
/// assert_eq!(*evaluator.evaluate_batch(&party)?.column(&hp)?, [8, 13, 18]);
/// # Ok::<(), rulec::Error>(())
/// ```
#[derive(Clone)]
pub struct Batch {
    sheet: Sheet,
    instances: Vec<Instance>,
    inputs: Vec<Arc<Inputs>>,
    /// For each group of lanes, each of the inputs' words.
    words: Vec<[i64; LANES]>,
}

impl Sheet {
    /// An empty batch.
    pub fn batch(&self) -> Batch {
        Batch { sheet: self.clone(), instances: Vec::new(), inputs: Vec::new(), words: Vec::new() }
    }
}

impl Batch {
    /// Adds an instance as the last row. Fails if it is another sheet's.
    pub fn push(&mut self, instance: Instance) -> Result<()> {
        self.put(self.len(), instance)
    }

    /// Replaces a row. Fails if there is no such row, or if the instance is another sheet's.
    pub fn replace(&mut self, row: usize, instance: Instance) -> Result<()> {
        if row < self.len() { self.put(row, instance) } else { Err(no_row(row, self.len()).into()) }
    }

    /// Removes every row, and keeps the memory.
    pub fn clear(&mut self) {
        self.instances.clear();
        self.inputs.clear();
        self.words.clear();
    }

    /// The rows, in order.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    fn len(&self) -> usize {
        self.instances.len()
    }

    fn put(&mut self, row: usize, instance: Instance) -> Result<()> {
        if !instance.sheet.is(&self.sheet) {
            return Err(handle::foreign("instance").into());
        }
        let words = &instance.inputs.words;
        if row == self.len() {
            // Idle lanes copy the first, so that they hold numbers which the rules allow.
            self.words.extend(words.iter().filter(|_| row.is_multiple_of(LANES)).map(|&word| [word; LANES]));
            self.inputs.push(instance.inputs.clone());
            self.instances.push(instance.clone());
        }
        self.words[row / LANES * words.len()..]
            .iter_mut()
            .zip(words)
            .for_each(|(lanes, &word)| lanes[row % LANES] = word);
        (self.inputs[row], self.instances[row]) = (instance.inputs.clone(), instance);
        Ok(())
    }
}

fn no_row(row: usize, rows: usize) -> Diagnostic {
    Diagnostic::new("missing_item", format!("there is no row {row} in a batch of {rows}"))
        .help("rows are counted from 0")
}

#[derive(Clone, Default)]
pub(super) struct Columns {
    pub(super) words: Vec<Vec<i64>>,
    pub(super) boxes: Vec<Vec<Value>>,
    /// The rows that the optimised tape gave up on, and what the plain one made of them.
    plain: BTreeMap<usize, Result<Vec<Value>>>,
    rows: usize,
}

impl Columns {
    fn reset(&mut self, plan: &Plan) {
        self.words.resize(plan.optimised.result_words.len(), Vec::new());
        self.boxes.resize(plan.optimised.result_boxes.len(), Vec::new());
        self.words.iter_mut().for_each(Vec::clear);
        self.boxes.iter_mut().for_each(Vec::clear);
        self.plain.clear();
        self.rows = 0;
    }

    /// Moves in the rows that follow these.
    fn absorb(&mut self, later: &mut Self) {
        self.words.iter_mut().zip(&mut later.words).for_each(|(column, later)| column.append(later));
        self.boxes.iter_mut().zip(&mut later.boxes).for_each(|(column, later)| column.append(later));
        self.plain.extend(std::mem::take(&mut later.plain).into_iter().map(|(row, values)| (self.rows + row, values)));
        self.rows += later.rows;
    }

    /// Adds a group of rows, unless the optimised tape gives up on one of them.
    fn run_group<W: Width>(
        &mut self,
        machine: &mut Option<Machine<LANES, W>>,
        plan: &Plan,
        batch: &Batch,
        rows: Range<usize>,
    ) -> bool {
        let optimised = &plan.optimised;
        let machine = machine.get_or_insert_with(|| Machine::new(&optimised.tape));
        machine.reset();
        let words = &batch.words[rows.start / LANES * batch.sheet.0.layout.words..];
        for &input in &optimised.input_words {
            narrow(&mut machine.words[input as usize], &words[input as usize]);
        }
        let succeeded = optimised.run(machine, batch.sheet.program(), &batch.inputs[rows.clone()]);
        if succeeded {
            self.append(plan, machine, rows.len());
        }
        succeeded
    }

    /// Moves the results of the first `rows` lanes out of a machine.
    fn append<const N: usize, W: Width>(&mut self, plan: &Plan, machine: &mut Machine<N, W>, rows: usize) {
        for (column, &register) in self.words.iter_mut().zip(&plan.optimised.result_words) {
            column.extend_from_slice(&machine.words[register as usize].map(W::into)[..rows]);
        }
        for (column, &register) in self.boxes.iter_mut().zip(&plan.optimised.result_boxes) {
            column.extend(machine.boxes[register as usize][..rows].iter_mut().map(std::mem::take));
        }
        self.rows += rows;
    }
}

/// As a function of its own, it is known that the two do not overlap, and the loop is vectorised.
#[inline(never)]
fn narrow<W: Width>(to: &mut [W; LANES], from: &[i64; LANES]) {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to = W::wrap(from));
}

/// One thread's room for batches, kept between them.
#[derive(Clone, Default)]
pub(super) struct Worker {
    lanes_of_32: Option<Machine<LANES, i32>>,
    lanes_of_64: Option<Machine<LANES, i64>>,
    single: Option<Machine<1>>,
    columns: Columns,
}

impl Evaluator {
    /// Lets [`evaluate_batch`](Self::evaluate_batch) share a large batch among up to this many threads. The default is 1.
    pub fn set_threads(&mut self, threads: NonZero<usize>) {
        self.threads = threads;
    }

    /// Evaluates every row. A row that fails does not stop the others; this fails only if the batch is another sheet's.
    pub fn evaluate_batch(&mut self, batch: &Batch) -> Result<BatchResults<'_>> {
        if !batch.sheet.is(&self.sheet) {
            return Err(handle::foreign("batch").into());
        }
        let threads = (batch.len() / THREAD_ROWS).clamp(1, self.threads.get());
        let (groups, plan) = (batch.len().div_ceil(LANES), &*self.plan);
        let share = |thread: usize| thread * groups / threads..(thread + 1) * groups / threads;
        self.workers.resize_with(threads, Worker::default);
        let (first, others) = self.workers.split_at_mut(1);
        std::thread::scope(|scope| {
            for (thread, worker) in (1..).zip(others.iter_mut()) {
                scope.spawn(move || worker.run(plan, batch, share(thread)));
            }
            first[0].run(plan, batch, share(0));
        });
        others.iter_mut().for_each(|other| first[0].columns.absorb(&mut other.columns));
        Ok(BatchResults { sheet: &self.sheet, plan: &self.plan, columns: &first[0].columns })
    }
}

impl Worker {
    fn run(&mut self, plan: &Plan, batch: &Batch, groups: Range<usize>) {
        self.columns.reset(plan);
        for group in groups {
            let rows = group * LANES..batch.len().min((group + 1) * LANES);
            let succeeded = match &plan.optimised.tape {
                tape if tape.registers() > WIDE_REGISTERS => false,
                tape if tape.needs_64_bits => self.columns.run_group(&mut self.lanes_of_64, plan, batch, rows.clone()),
                _ => self.columns.run_group(&mut self.lanes_of_32, plan, batch, rows.clone()),
            };
            if !succeeded {
                batch.instances[rows].iter().for_each(|instance| self.run_row(plan, instance));
            }
        }
    }

    fn run_row(&mut self, plan: &Plan, instance: &Instance) {
        let machine = self.single.get_or_insert_with(|| Machine::new(&plan.optimised.tape));
        if !plan.run(machine, instance) {
            self.columns.plain.insert(self.columns.rows, instance.sheet.evaluate_plainly(instance, &plan.wanted));
        }
        self.columns.append(plan, machine, 1);
    }
}

/// The results of a [`Batch`], by row or by column.
#[derive(Clone, Copy)]
pub struct BatchResults<'a> {
    sheet: &'a Sheet,
    plan: &'a Arc<Plan>,
    columns: &'a Columns,
}

impl<'a> BatchResults<'a> {
    /// Each row's results, or its error.
    pub fn rows(self) -> impl ExactSizeIterator<Item = Result<Results<'a>>> {
        (0..self.columns.rows).map(move |row| self.row(row))
    }

    /// One row's results, or its error.
    #[inline]
    pub fn row(self, row: usize) -> Result<Results<'a>> {
        let store = match self.columns.plain.get(&row) {
            Some(values) => Store::Values(values.as_ref().map_err(Clone::clone)?),
            None if row < self.columns.rows => Store::Row(self.columns, row),
            None => return Err(no_row(row, self.columns.rows).into()),
        };
        Ok(Results::borrowed(self.sheet, self.plan, store))
    }

    /// An integer of every row, without a copy where it can be. Fails with the error of the first row that has one.
    pub fn column(self, output: &Output<i64>) -> Result<Cow<'a, [i64]>> {
        match output.word {
            Some((_, column)) if self.columns.plain.is_empty() && Arc::ptr_eq(self.plan, &output.plan) => {
                Ok(Cow::Borrowed(&self.columns.words[column as usize]))
            }
            _ => self.rows().map(|row| row?.get(output)).collect(),
        }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.instances).finish()
    }
}

impl fmt::Debug for BatchResults<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}

#[cfg(test)]
impl Evaluator {
    /// Whether every batch so far has run in lanes, with no row left to run alone.
    pub(crate) fn has_stayed_in_lanes(&self) -> bool {
        self.workers.iter().all(|worker| worker.single.is_none())
    }

    pub(crate) fn has_used_32_bits(&self) -> bool {
        self.workers.iter().any(|worker| worker.lanes_of_32.is_some())
    }
}
