//! Lays an explanation out as a tree, for a terminal.
//!
//! A step is opened once, where it lies nearest the root, and an input, a cell or a comment is shown once. Indentation stops growing
//! at some depth, so the text is no longer than the steps are many.

use std::collections::{HashSet, VecDeque};

use super::lines::{self, Margin};
use super::{Change, Explanation, Step};
use crate::tools::style::{self, SCREEN_COLUMNS, Style};

/// The screen that a tree without a given depth must fit.
const SCREEN_LINES: usize = 40;

struct Tree<'a> {
    steps: &'a [Step],
    root: usize,
    /// For each step, the one whose formula is shown for it: itself, unless it only passes on that one's value.
    makers: Vec<usize>,
    /// For each step, the reader nearest the root.
    openers: Vec<Option<usize>>,
    /// For each step, a change that lies at or below it.
    changes: Vec<Option<Change>>,
}

struct Drawing {
    lines: Vec<String>,
    /// Whether a greater depth would show more.
    has_more: bool,
}

impl Explanation {
    /// The plain sum of one root if it has labels, and then its tree: down to `depth`, or else as deep as fits a screen.
    pub(crate) fn tree(&self, root: usize, depth: Option<usize>) -> String {
        let tree = Tree::new(&self.steps, root);
        let mut opening = Vec::new();
        if let Some(sum) = self.sum(root).filter(|sum| sum.is_labelled) {
            opening
                .extend(style::wrap(&[sum.to_string()], SCREEN_COLUMNS, 2).lines().map(|line| Style::Bold.apply(line)));
            opening.push(String::new());
        }
        let room = SCREEN_LINES.saturating_sub(opening.len()).max(SCREEN_LINES / 2);
        let (depth, Drawing { mut lines, has_more }) =
            depth.map_or_else(|| tree.screenful(room), |depth| (depth, tree.draw(depth, usize::MAX)));
        if has_more {
            lines
                .push(Style::Dim.apply(&format!("… has more behind it: try `--depth {}` or `--depth all`", depth + 1)));
        }
        opening.into_iter().chain(lines).map(|line| line + "\n").collect()
    }
}

impl<'a> Tree<'a> {
    fn new(steps: &'a [Step], root: usize) -> Self {
        let mut readers = vec![Vec::new(); steps.len()];
        for (reader, step) in steps.iter().enumerate() {
            step.from.iter().for_each(|&source| readers[source].push(reader));
        }
        // A step with one reader comes after it, so its own maker is known by then.
        let mut makers: Vec<usize> = (0..steps.len()).collect();
        for index in (0..steps.len()).rev().filter(|&index| index != root) {
            if let [source] = steps[index].from[..]
                && readers[source].len() == 1
                && steps[index].passes_on(&steps[source])
            {
                makers[index] = makers[source];
            }
        }
        let (mut openers, mut waiting) = (vec![None; steps.len()], VecDeque::from([root]));
        while let Some(reader) = waiting.pop_front() {
            for &source in &steps[makers[reader]].from {
                openers[source].get_or_insert_with(|| {
                    waiting.push_back(source);
                    reader
                });
            }
        }
        Self { steps, root, makers, openers, changes: changes_below(steps, &readers) }
    }

    /// The greatest depth that fits in `room` lines, and its drawing.
    fn screenful(&self, room: usize) -> (usize, Drawing) {
        let (mut depth, mut drawing) = (1, self.draw(1, room + 1));
        let fits = |drawing: &Drawing| drawing.lines.len() + usize::from(drawing.has_more) <= room;
        if !fits(&drawing) {
            drawing.lines.truncate(room - 2);
            drawing.lines.push("…".to_owned());
            return (0, Drawing { has_more: true, ..drawing });
        }
        while drawing.has_more
            && let Some(deeper) = Some(self.draw(depth + 1, room + 1)).filter(fits)
        {
            (depth, drawing) = (depth + 1, deeper);
        }
        (depth, drawing)
    }

    /// Stops soon after it has `most` lines.
    fn draw(&self, deepest: usize, most: usize) -> Drawing {
        let (mut text, mut has_more) = (Vec::new(), false);
        let (mut is_shown, mut comments) = (vec![false; self.steps.len()], HashSet::new());
        let mut waiting = vec![(self.root, None, Margin::default())];
        while text.len() < most
            && let Some((index, reader, margin)) = waiting.pop()
        {
            let (step, maker) = (&self.steps[index], &self.steps[self.makers[index]]);
            if reader.is_some() && step.is_primitive() {
                text.push(lines::brief(&margin, step, step.place.as_deref()));
            } else if self.openers[index] != reader {
                text.push(lines::brief(&margin, step, Some(if is_shown[index] { "see above" } else { "see below" })));
                continue;
            } else if margin.depth >= deepest && !maker.from.is_empty() {
                has_more = true;
                text.push(lines::closed(&margin, step, maker, self.changes[index]));
            } else {
                let is_news = |source: &usize| {
                    !self.steps[*source].is_primitive() || !std::mem::replace(&mut is_shown[*source], true)
                };
                let sources: Vec<usize> = maker.from.iter().copied().filter(is_news).collect();
                let comment = maker.doc.as_deref().filter(|comment| comments.insert(*comment));
                text.extend(lines::opened(&margin, step, maker, comment, !sources.is_empty()));
                let below = |(later, &source): (usize, &usize)| (source, Some(index), margin.below(later == 0));
                waiting.extend(sources.iter().rev().enumerate().map(below));
            }
            is_shown[index] = true;
        }
        Drawing { lines: text, has_more }
    }
}

impl Step {
    fn is_primitive(&self) -> bool {
        self.formula.is_none() && !self.cut
    }

    /// Whether this is a part of a value that is no more than `source`, as an entry of a map is often just one call.
    fn passes_on(&self, source: &Step) -> bool {
        let adds_nothing = self.filled.is_none() && self.because.is_empty() && self.changed_by.is_none() && !self.cut;
        self.is_part && adds_nothing && self.shown == source.shown && !source.is_primitive()
    }
}

fn changes_below(steps: &[Step], readers: &[Vec<usize>]) -> Vec<Option<Change>> {
    let mut changes: Vec<Option<Change>> = steps.iter().map(|step| step.changed_by).collect();
    let mut waiting: Vec<usize> = (0..steps.len()).filter(|&step| changes[step].is_some()).collect();
    while let Some(step) = waiting.pop() {
        for &reader in &readers[step] {
            if changes[reader].is_none() {
                changes[reader] = changes[step];
                waiting.push(reader);
            }
        }
    }
    changes
}
