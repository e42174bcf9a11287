//! Lays an explanation out as a tree, for a terminal.
//!
//! A step is opened once, where it lies nearest the root, and an input or a cell is listed once. Indentation stops growing
//! at some depth, so the text is no longer than the steps are many.

use super::{Change, Explanation, Kind, Step};
use crate::diagnostic::wording;
use crate::render::style::{self, Style};

/// The screen that a tree without a given depth must fit.
const SCREEN_LINES: usize = 40;
const SCREEN_COLUMNS: usize = 100;
/// Deeper steps give their depth as a number.
const INDENTED_LEVELS: usize = 16;
/// The most lines of a formula, and of a comment.
const WRAPPED_LINES: usize = 3;

struct Tree<'a> {
    steps: &'a [Step],
    root: usize,
    /// For each step, the reader nearest the root.
    openers: Vec<Option<usize>>,
    /// For each step, a change that lies at or below it.
    changes: Vec<Option<Change>>,
}

/// A step's turn to be printed.
struct Visit {
    step: usize,
    reader: Option<usize>,
    depth: usize,
    /// What stands left of its first line, and of those after.
    branch: String,
    trunk: String,
}

struct Drawing {
    lines: Vec<String>,
    /// Whether a greater depth would show more.
    has_more: bool,
}

impl Explanation {
    /// The tree of one root: down to `depth`, or else as deep as fits a screen.
    pub(crate) fn tree(&self, root: usize, depth: Option<usize>) -> String {
        let tree = Tree::new(&self.steps, root);
        let deeper = |depth: usize| Some((depth, tree.draw(depth, SCREEN_LINES)));
        let fitting = std::iter::successors(deeper(1), |(depth, drawing)| {
            drawing.has_more.then(|| deeper(depth + 1))?.filter(|(_, next)| next.lines.len() < SCREEN_LINES)
        });
        let (depth, Drawing { mut lines, has_more }) = match (depth, fitting.last()) {
            (None, Some((depth, mut drawing))) if drawing.lines.len() >= SCREEN_LINES => {
                drawing.lines.truncate(SCREEN_LINES - 2);
                drawing.lines.push("⋮".to_owned());
                (depth - 1, Drawing { has_more: true, ..drawing })
            }
            (None, Some(fitting)) => fitting,
            (depth, _) => (depth.unwrap_or(0), tree.draw(depth.unwrap_or(0), usize::MAX)),
        };
        if has_more {
            lines.push(
                Style::Dim.apply(&format!("… has more behind it: try `--depth {}`, or `--depth all`", depth + 1)),
            );
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }
}

impl<'a> Tree<'a> {
    fn new(steps: &'a [Step], root: usize) -> Self {
        let (mut openers, mut readers) = (vec![None; steps.len()], vec![Vec::new(); steps.len()]);
        for (reader, step) in steps.iter().enumerate() {
            for &source in &step.from {
                openers[source].get_or_insert(reader);
                readers[source].push(reader);
            }
        }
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
        Self { steps, root, openers, changes }
    }

    /// Stops soon after it has `most` lines.
    fn draw(&self, deepest: usize, most: usize) -> Drawing {
        let mut drawing = Drawing { lines: Vec::new(), has_more: false };
        let (mut listed, mut opened) = (vec![false; self.steps.len()], vec![false; self.steps.len()]);
        let mut waiting =
            vec![Visit { step: self.root, reader: None, depth: 0, branch: String::new(), trunk: String::new() }];
        while drawing.lines.len() < most
            && let Some(visit) = waiting.pop()
        {
            let step = &self.steps[visit.step];
            let is_its_turn = visit.reader.is_none() || self.openers[visit.step] == visit.reader;
            if visit.reader.is_some() && is_primitive(step) {
                drawing.lines.push(head(&visit, step, &step.shown, &marks(step), step.place.as_deref()));
            } else if !is_its_turn {
                let other = if opened[visit.step] { "see above" } else { "see below" };
                drawing.lines.push(head(&visit, step, &step.shown, &marks(step), Some(other)));
            } else if visit.depth >= deepest && !step.from.is_empty() {
                drawing.has_more = true;
                drawing.lines.push(self.closed(&visit));
            } else {
                let is_new = |source: &usize| {
                    !is_primitive(&self.steps[*source]) || !std::mem::replace(&mut listed[*source], true)
                };
                let sources: Vec<usize> = step.from.iter().copied().filter(is_new).collect();
                drawing.lines.push(head(&visit, step, &step.shown, &marks(step), step.place.as_deref()));
                drawing
                    .lines
                    .extend(details(step, &format!("{}{}", visit.trunk, if sources.is_empty() { "  " } else { "│ " })));
                waiting
                    .extend(sources.iter().rev().enumerate().map(|(later, &source)| visit.below(source, later == 0)));
            }
            opened[visit.step] |= is_its_turn;
        }
        drawing
    }

    /// The one line of a step that is not opened.
    fn closed(&self, visit: &Visit) -> String {
        let step = &self.steps[visit.step];
        let value = match &step.filled {
            Some(filled) if filled.len() + step.shown.len() <= 32 => format!("{filled} = {}", step.shown),
            _ => step.shown.clone(),
        };
        let within = match self.changes[visit.step].filter(|_| step.changed_by.is_none()) {
            Some(change) => Style::Accent.apply(&format!(" [{} within]", change.in_words())),
            None => marks(step),
        };
        head(visit, step, &value, &format!(" …{within}"), step.place.as_deref())
    }
}

impl Visit {
    fn below(&self, step: usize, is_last: bool) -> Self {
        let (branch, trunk) = match (self.depth < INDENTED_LEVELS, is_last) {
            (true, true) => ("└─ ".to_owned(), "   "),
            (true, false) => ("├─ ".to_owned(), "│  "),
            (false, _) => (format!("({}) ", self.depth + 1), ""),
        };
        let [branch, trunk] = [&branch, trunk].map(|end| format!("{}{end}", self.trunk));
        Self { step, reader: Some(self.step), depth: self.depth + 1, branch, trunk }
    }
}

impl Change {
    fn in_words(self) -> &'static str {
        match self {
            Self::HouseRule => "house rule",
            Self::Set => "--set",
        }
    }
}

fn is_primitive(step: &Step) -> bool {
    step.formula.is_none() && !step.cut
}

fn marks(step: &Step) -> String {
    let default = if step.kind == Kind::Default { " (default)" } else { "" };
    let change = step.changed_by.map(|change| Style::Accent.apply(&format!(" [{}]", change.in_words())));
    format!("{default}{}", change.unwrap_or_default())
}

/// `name = value`, and at the right margin the place. A long value gives way.
fn head(visit: &Visit, step: &Step, value: &str, marks: &str, place: Option<&str>) -> String {
    let place = wording::harmless(place.unwrap_or_default());
    let name = format!("{}{} = ", Style::Dim.apply(&visit.branch), Style::Bold.apply(&step.name));
    let room = SCREEN_COLUMNS.saturating_sub(style::width(&name) + style::width(marks) + style::width(&place) + 3);
    let value = if style::width(value) > room.max(24) { wording::brief(value, room.max(24)) } else { value.to_owned() };
    let left = format!("{name}{}{marks}", Style::Good.apply(&value));
    if place.is_empty() {
        return left;
    }
    let margin = SCREEN_COLUMNS.saturating_sub(style::width(&place) + 2);
    format!("{}  {}", style::pad(&left, margin), Style::Dim.apply(&place))
}

/// The comment, the reasons and the formula, each line after `trunk`.
fn details(step: &Step, trunk: &str) -> Vec<String> {
    let room = SCREEN_COLUMNS.saturating_sub(style::width(trunk)).max(40);
    let comment = wrap(step.doc.as_deref().unwrap_or_default(), room);
    let mut lines: Vec<String> = comment.iter().map(|line| Style::Dim.apply(line)).collect();
    if !step.because.is_empty() {
        lines.extend(wrap(&format!("since {}:", step.because.join("; ")), room));
    }
    let forms = [&step.formula, &step.filled].into_iter().flatten().filter(|form| **form != step.shown);
    let forms: Vec<String> = forms.map(|form| format!("= {form}")).collect();
    match (forms.join(" "), lines.last_mut().filter(|_| !step.because.is_empty())) {
        (both, Some(reason)) if both.is_empty() => _ = reason.pop(),
        (both, _) if style::width(&both) <= room => lines.extend(wrap(&both, room)),
        _ => lines.extend(forms.iter().flat_map(|form| wrap(form, room))),
    }
    if step.cut {
        lines.push(Style::Dim.apply("(there is too much behind this to show it all)"));
    }
    lines.into_iter().map(|line| Style::Dim.apply(trunk) + &line).collect()
}

fn wrap(text: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_terminator(' ') {
        let count = lines.len();
        match lines.last_mut() {
            Some(line) if style::width(line) + style::width(word) + 1 < room => *line += &format!(" {word}"),
            Some(line) if count == WRAPPED_LINES => {
                line.push('…');
                break;
            }
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
