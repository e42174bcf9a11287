//! Where a batch's results are kept: a column for each register that holds one.

use std::collections::BTreeMap;

use crate::language::diagnostic::Result;
use crate::language::tape::{Machine, Optimised, Width};
use crate::language::value::Value;

#[derive(Clone, Default)]
pub(super) struct Columns {
    pub(super) words: Vec<WordColumn>,
    pub(super) boxes: Vec<Vec<Value>>,
    /// The rows that the optimised tape gave up on, and what the plain one made of them.
    pub(super) plain: BTreeMap<usize, Result<Vec<Value>>>,
    pub(super) rows: usize,
}

/// Words as narrow as the tape's, since storing them is much of a batch's time. One of the two is empty.
#[derive(Clone, Default)]
pub(super) struct WordColumn {
    of_32_bits: Vec<i32>,
    of_64_bits: Vec<i64>,
}

impl WordColumn {
    #[inline]
    pub(super) fn get(&self, row: usize) -> i64 {
        self.of_32_bits.get(row).map_or_else(|| self.of_64_bits[row], |&word| word.into())
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = i64> {
        self.of_32_bits.iter().map(|&word| word.into()).chain(self.of_64_bits.iter().copied())
    }
}

impl Columns {
    /// Removes every row, and keeps the memory.
    pub(super) fn reset(&mut self, optimised: &Optimised) {
        self.words.resize_with(optimised.result_words.len(), WordColumn::default);
        self.boxes.resize_with(optimised.result_boxes.len(), Vec::new);
        for column in &mut self.words {
            column.of_32_bits.clear();
            column.of_64_bits.clear();
        }
        self.boxes.iter_mut().for_each(Vec::clear);
        self.plain.clear();
        self.rows = 0;
    }

    /// Moves in the results of a machine's first `rows` lanes.
    pub(super) fn append<const LANES: usize, W: Width>(
        &mut self,
        optimised: &Optimised,
        machine: &mut Machine<LANES, W>,
        rows: usize,
    ) {
        for (column, &register) in self.words.iter_mut().zip(&optimised.result_words) {
            let words = machine.words[register as usize][..rows].iter().map(|&word| word.into());
            if optimised.tape.needs_64_bits {
                column.of_64_bits.extend(words);
            } else {
                column.of_32_bits.extend(words.map(i32::wrap));
            }
        }
        for (column, &register) in self.boxes.iter_mut().zip(&optimised.result_boxes) {
            column.extend(machine.boxes[register as usize][..rows].iter_mut().map(std::mem::take));
        }
        self.rows += rows;
    }

    /// Moves in the rows that follow these.
    pub(super) fn absorb(&mut self, later: &mut Self) {
        for (column, later) in self.words.iter_mut().zip(&mut later.words) {
            column.of_32_bits.append(&mut later.of_32_bits);
            column.of_64_bits.append(&mut later.of_64_bits);
        }
        self.boxes.iter_mut().zip(&mut later.boxes).for_each(|(column, later)| column.append(later));
        self.plain.extend(std::mem::take(&mut later.plain).into_iter().map(|(row, values)| (self.rows + row, values)));
        self.rows += later.rows;
    }
}
