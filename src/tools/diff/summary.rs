//! How one output moved over many files.

use std::collections::HashMap;

use super::Change;

/// The most bars in a histogram.
const BARS: usize = 16;
const HEIGHTS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

#[derive(Default)]
pub(super) struct Summary<'a> {
    pub(super) output: &'a str,
    pub(super) unit: &'a str,
    /// How many files it moved in.
    pub(super) files: usize,
    last_file: Option<usize>,
    /// Ascending. A list or a map may give several for one file.
    amounts: Vec<f64>,
    /// The changes that have no amount.
    others: Vec<&'a Change>,
}

/// A summary for each output, in the order first met.
pub(super) fn summarise<'a>(files: impl Iterator<Item = &'a [Change]>) -> Vec<Summary<'a>> {
    let (mut summaries, mut positions) = (Vec::new(), HashMap::new());
    for (file, change) in files.enumerate().flat_map(|(file, changes)| changes.iter().map(move |change| (file, change)))
    {
        let position = *positions.entry(&change.output).or_insert_with(|| {
            summaries.push(Summary { output: &change.output, unit: change.unit(), ..Summary::default() });
            summaries.len() - 1
        });
        let summary = &mut summaries[position];
        summary.files += usize::from(summary.last_file.replace(file) != Some(file));
        match change.amount {
            Some(amount) => summary.amounts.push(amount.to_f64()),
            None => summary.others.push(change),
        }
    }
    summaries.iter_mut().for_each(|summary| summary.amounts.sort_by(f64::total_cmp));
    summaries
}

impl Summary<'_> {
    /// The least, the median and the greatest amount.
    pub(super) fn spread(&self) -> Option<[f64; 3]> {
        let (amounts, count) = (&self.amounts, self.amounts.len());
        let (least, greatest) = (*amounts.first()?, *amounts.last()?);
        Some([least, amounts[(count - 1) / 2].midpoint(amounts[count / 2]), greatest])
    }

    /// How far a change of this output goes, from 0 to 1, beside the one that goes furthest.
    pub(super) fn weight(&self, change: &Change) -> f64 {
        let furthest = self.spread().map_or(0.0, |[least, _, greatest]| least.abs().max(greatest.abs()));
        change.amount.filter(|_| furthest > 0.0).map_or(1.0, |amount| amount.to_f64().abs() / furthest)
    }

    /// Bars of equal width from the least amount to the greatest. Whole amounts share a bar only if they must.
    pub(super) fn histogram(&self) -> String {
        let Some([least, _, greatest]) = self.spread() else { return String::new() };
        let span = greatest - least;
        let is_whole = self.amounts.iter().all(|amount| (amount - least).fract() == 0.0);
        let width = if is_whole { ((span + 1.0) / BARS as f64).ceil() } else { span / BARS as f64 };
        let bar = |amount: f64| (((amount - least) / width) as usize).min(BARS - 1);
        let mut counts = vec![0usize; bar(greatest) + 1];
        self.amounts.iter().for_each(|&amount| counts[bar(amount)] += 1);
        let tallest = counts.iter().copied().max().unwrap_or(1);
        let height = |count: usize| (count * HEIGHTS.len()).div_ceil(tallest).checked_sub(1);
        counts.into_iter().map(|count| height(count).map_or('·', |height| HEIGHTS[height])).collect()
    }

    /// The commonest of the changes that have no amount, and whether there are others unlike it.
    pub(super) fn commonest_other(&self) -> Option<(String, bool)> {
        let mut counts: HashMap<String, usize> = HashMap::new();
        self.others.iter().for_each(|change| *counts.entry(change.in_words()).or_default() += 1);
        let is_mixed = counts.len() > 1;
        counts.into_iter().max_by(|a, b| a.1.cmp(&b.1).then(b.0.cmp(&a.0))).map(|(words, _)| (words, is_mixed))
    }
}
