//! Many instances laid out in groups of lanes, shared among threads, and their results.

use std::fmt;
use std::num::NonZero;
use std::ops::Range;
use std::sync::Arc;

use super::columns::{Columns, WordColumn};
use super::plan::Plan;
use super::results::Store;
use super::worker::Worker;
use super::{Evaluator, Instance, Output, Results, Scalar, Sheet, ownership};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::tape::Inputs;

pub(super) const LANES: usize = 64;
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
/// assert_eq!(Vec::from_iter(evaluator.evaluate_batch(&party)?.column(&hp)?), [8, 13, 18]);
/// # Ok::<(), rulec::Error>(())
/// ```
#[derive(Clone)]
pub struct Batch {
    pub(super) sheet: Sheet,
    instances: Vec<Instance>,
    pub(super) inputs: Vec<Arc<Inputs>>,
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

    /// Removes a row, and puts the last in its place. Fails if there is no such row.
    pub fn swap_remove(&mut self, row: usize) -> Result<Instance> {
        let (Some(removed), Some(last)) = (self.instances.get(row).cloned(), self.instances.last()) else {
            return Err(no_row(row, self.len()).into());
        };
        self.put(row, last.clone())?;
        self.instances.pop();
        self.inputs.pop();
        self.words.truncate(self.len().div_ceil(LANES) * self.sheet.0.layout.words);
        Ok(removed)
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

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.instances.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    pub(super) fn rows_of(&self, group: usize) -> Range<usize> {
        group * LANES..self.len().min((group + 1) * LANES)
    }

    pub(super) fn words_of(&self, group: usize) -> &[[i64; LANES]] {
        let count = self.sheet.0.layout.words;
        &self.words[group * count..][..count]
    }

    fn put(&mut self, row: usize, instance: Instance) -> Result<()> {
        if !instance.sheet.is(&self.sheet) {
            let is_variant = instance.sheet.is_variant_of(&self.sheet);
            return Err(if is_variant { ownership::has_own_sheet() } else { ownership::foreign("instance") }.into());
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
    Diagnostic::new(Code::MissingItem, format!("there is no row {row} in a batch of {rows}"))
        .help("rows are counted from 0")
}

impl Evaluator {
    /// Lets [`evaluate_batch`](Self::evaluate_batch) share a large batch among up to this many threads. The default is 1.
    pub fn set_threads(&mut self, threads: NonZero<usize>) {
        self.threads = threads;
    }

    /// Evaluates every row. A row that fails does not stop the others; this fails only if the batch is another sheet's.
    pub fn evaluate_batch(&mut self, batch: &Batch) -> Result<BatchResults<'_>> {
        if !batch.sheet.is(&self.sheet) {
            return Err(ownership::foreign("batch").into());
        }
        let threads = (batch.len() / THREAD_ROWS).clamp(1, self.threads.get());
        let (groups, plan) = (batch.len().div_ceil(LANES), &*self.plan);
        let share = |thread: usize| thread * groups / threads..(thread + 1) * groups / threads;
        self.workers.resize_with(threads, Worker::default);
        let (first, others) = self.workers.split_at_mut(1);
        if others.is_empty() {
            // Even an empty scope allocates.
            first[0].run(plan, batch, share(0));
        } else {
            std::thread::scope(|scope| {
                for (thread, worker) in (1..).zip(others.iter_mut()) {
                    scope.spawn(move || worker.run(plan, batch, share(thread)));
                }
                first[0].run(plan, batch, share(0));
            });
        }
        others.iter_mut().for_each(|other| first[0].columns.absorb(&mut other.columns));
        Ok(BatchResults { sheet: &self.sheet, plan: &self.plan, columns: &first[0].columns })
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

    /// One value of every row, which is the quickest way to read a batch. Fails with the error of the first row that has one.
    pub fn column<T: Scalar>(self, output: &Output<T>) -> Result<impl Iterator<Item = T> + use<'a, T>> {
        let is_whole = self.columns.plain.is_empty() && Arc::ptr_eq(self.plan, &output.plan);
        let words = output.word.filter(|_| is_whole).map(|(_, column)| &self.columns.words[column as usize]);
        let values: Vec<T> = match words {
            Some(_) => Vec::new(),
            None => self.rows().map(|row| row?.get(output)).collect::<Result<_>>()?,
        };
        Ok(words.into_iter().flat_map(WordColumn::iter).filter_map(T::from_word).chain(values))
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
