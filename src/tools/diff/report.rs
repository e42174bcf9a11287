//! A diff as text: every change of one file, or for many, a summary by output and the files that moved most.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::summary::{Summary, summarise};
use super::{Amount, Change, FileDiff, Outcome};
use crate::language::diagnostic::wording::{self, counted};
use crate::language::limits::grouped;
use crate::tools::style::{self, SCREEN_COLUMNS, Style, columns};

/// How many of the files that moved most are listed, unless the user says.
pub(crate) const USUAL_TOP: usize = 10;

#[derive(Default)]
pub(crate) struct Report {
    /// How many files of each sheet were compared.
    compared: BTreeMap<String, usize>,
    moved: Vec<(String, Vec<Change>)>,
    /// The results that only the house rule has, as the first file to have each gave it.
    new: Vec<Change>,
    /// Files that can be evaluated only with the change, and only without it.
    mended: Vec<String>,
    broken: Vec<String>,
}

impl Report {
    pub(crate) fn add(&mut self, FileDiff { file, outcome }: FileDiff) {
        match outcome {
            Outcome::Compared { sheet, changes } => self.add_changes(file, &sheet, changes),
            Outcome::Mended => self.mended.push(file),
            Outcome::Broken(_) => self.broken.push(file),
        }
    }

    fn add_changes(&mut self, file: String, sheet: &str, changes: Vec<Change>) {
        let count = self.compared.entry(sheet.to_owned()).or_default();
        let (new, moved): (Vec<Change>, Vec<Change>) = changes.into_iter().partition(|change| change.is_new);
        if *count == 0 {
            let known: HashSet<String> = self.new.iter().map(|change| change.path.clone()).collect();
            self.new.extend(new.into_iter().filter(|change| !known.contains(&change.path)));
        }
        *count += 1;
        if !moved.is_empty() {
            self.moved.push((file, moved));
        }
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn is_empty(&self) -> bool {
        self.compared.is_empty() && self.mended.is_empty()
    }

    /// Lists the `top` files that moved most.
    pub(crate) fn text(&self, top: usize) -> String {
        let compared: usize = self.compared.values().sum();
        let is_alone = compared + self.mended.len() + self.broken.len() == 1;
        let mut parts = match (&self.moved[..], compared) {
            (_, 0) => Vec::new(),
            (moved, _) if is_alone => {
                vec![every_change(moved.first().map_or(&[], |(_, changes)| changes), &self.new)]
            }
            _ => self.overview(compared, top),
        };
        let new = self.new.iter().map(|change| &change.path).filter(|_| !is_alone).cloned().collect();
        let lists = [("new:", &new), ("valid only with the change:", &self.mended), ("no longer valid:", &self.broken)];
        parts.push(
            lists.iter().filter(|(_, names)| !names.is_empty()).map(|(title, names)| listing(title, names)).collect(),
        );
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    fn overview(&self, compared: usize, top: usize) -> Vec<String> {
        let sheets: Vec<String> =
            self.compared.iter().map(|(sheet, count)| format!("{} {sheet}", grouped(count))).collect();
        let moved = format!("{} of {} moved", grouped(self.moved.len()), counted(compared, "file"));
        let headline = format!("{} ({})\n", Style::Bold.apply(&moved), sheets.join(", "));
        if self.moved.is_empty() {
            return vec![headline];
        }
        let summaries = summarise(self.moved.iter().map(|(_, changes)| &changes[..]));
        vec![headline, by_output(&summaries), self.moved_most(&summaries, top)]
    }

    /// A file's score is the sum over outputs of its heaviest change, so an output with large numbers outweighs no other.
    fn moved_most(&self, summaries: &[Summary<'_>], top: usize) -> String {
        let summaries: HashMap<&str, &Summary<'_>> =
            summaries.iter().map(|summary| (summary.output, summary)).collect();
        let mut scored: Vec<_> = self
            .moved
            .iter()
            .map(|(file, changes)| {
                let mut weighed: Vec<(f64, &Change)> =
                    changes.iter().map(|change| (summaries[&*change.output].weight(change), change)).collect();
                weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
                let mut outputs = BTreeSet::new();
                weighed.retain(|(_, change)| outputs.insert(&change.output));
                (weighed.iter().map(|(weight, _)| weight).sum::<f64>(), file, weighed, changes.len())
            })
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.truncate(top);
        if scored.is_empty() {
            return String::new();
        }
        let folder = shared_folder(self.moved.iter().map(|(file, _)| file));
        let name = |file: &str| wording::harmless(&file[folder.len()..]).into_owned();
        let width = scored.iter().map(|(_, file, ..)| style::width(&name(file))).max().unwrap_or(0);
        let within = if folder.is_empty() { String::new() } else { format!(", in {}", wording::harmless(folder)) };
        let lines = scored.iter().map(|(_, file, weighed, count)| {
            let mut changes: Vec<String> =
                weighed.iter().map(|(_, change)| format!("{} {}", change.path, change.in_words())).collect();
            // The short ones are the plain numbers.
            changes.sort_by_key(|change| style::width(change) / 24);
            let room = SCREEN_COLUMNS.saturating_sub(width + 2);
            format!("{}  {}\n", style::pad(&name(file), width), fitted(&changes, *count, room))
        });
        format!("{}\n{}", Style::Bold.apply(&format!("moved most{within}")), lines.collect::<String>())
    }
}

fn every_change(moved: &[Change], new: &[Change]) -> String {
    let row = |change: &Change| {
        let [before, after] = [&change.before, &change.after].map(|side| side.as_ref().map(|side| side.shown.clone()));
        let absent = || if change.is_new { "(new)" } else { "(absent)" }.to_owned();
        let amount = change.amount.map(|amount| format!("{amount}{}", change.unit())).unwrap_or_default();
        vec![change.path.clone(), before.unwrap_or_else(absent), after.unwrap_or_else(absent), amount]
    };
    match moved.iter().chain(new).map(row).collect::<Vec<_>>() {
        rows if rows.is_empty() => "nothing moved\n".to_owned(),
        rows => columns(&["output", "before", "after", "change"], rows, 0..0),
    }
}

fn by_output(summaries: &[Summary<'_>]) -> String {
    let row = |summary: &Summary<'_>| {
        let show = |amount: f64| Amount::near(amount).map(|amount| amount.to_string()).unwrap_or_default();
        let spread = summary.spread().map(|spread| spread.map(show)).unwrap_or_default();
        let other = summary.commonest_other().map(|(words, is_mixed)| {
            format!("{}{}", wording::brief(&words, 40), if is_mixed { ", and others" } else { "" })
        });
        let shape = format!("{} {}", Style::Good.apply(&summary.histogram()), other.clone().unwrap_or_default());
        let shape = other.filter(|_| summary.spread().is_none()).unwrap_or(shape);
        [format!("{}{}", summary.output, summary.unit), grouped(summary.files)]
            .into_iter()
            .chain(spread)
            .chain([shape])
            .collect()
    };
    columns(&["output", "moved", "least", "median", "greatest", "spread"], summaries.iter().map(row).collect(), 1..5)
}

fn listing(title: &str, names: &[String]) -> String {
    format!("{} {}\n", Style::Bold.apply(title), fitted(names, names.len(), SCREEN_COLUMNS - title.len() - 1))
}

/// As many of `items` as fit in `room`, but at least one, and how many of `count` that leaves.
fn fitted(items: &[String], count: usize, room: usize) -> String {
    let line = |shown: usize| {
        let more = if shown < count { format!(" and {} more", grouped(count - shown)) } else { String::new() };
        wording::harmless(&items[..shown].join(", ")).into_owned() + &more
    };
    line((2..=items.len().min(room)).rfind(|&shown| style::width(&line(shown)) <= room).unwrap_or(1))
}

/// The folder that holds all the files, with its last slash.
fn shared_folder<'a>(mut files: impl Iterator<Item = &'a String>) -> &'a str {
    let folder = |path: &'a str| &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    let first = files.next().map_or("", |file| folder(file));
    files.fold(first, |mut shared, file| {
        while !file.starts_with(shared) {
            shared = folder(&shared[..shared.len() - 1]);
        }
        shared
    })
}
