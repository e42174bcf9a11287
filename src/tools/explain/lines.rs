//! The lines of one step in a tree.
//!
//! The first lines alone tell the story in numbers: `total = 14 + 2 = 16`. Under each are the comment, the reasons and the
//! formula as written. A step is named as its reader knows it, and described by the `maker` of its value.

use super::{Change, Kind, Step};
use crate::language::diagnostic::wording;
use crate::tools::style::{self, SCREEN_COLUMNS, Style};

/// Deeper steps give their depth as a number.
const INDENTED_LEVELS: usize = 16;
/// The most lines of a formula, and of a comment.
const WRAPPED_LINES: usize = 4;
/// A value keeps this many columns, however little room is left.
const VALUE_COLUMNS: usize = 24;

/// What stands left of a step's first line, and of those after it.
#[derive(Default)]
pub(super) struct Margin {
    pub(super) depth: usize,
    branch: String,
    trunk: String,
}

impl Margin {
    pub(super) fn below(&self, is_last: bool) -> Self {
        let (branch, trunk) = match (self.depth < INDENTED_LEVELS, is_last) {
            (true, true) => ("└─ ".to_owned(), "   "),
            (true, false) => ("├─ ".to_owned(), "│  "),
            (false, _) => (format!("({}) ", self.depth + 1), ""),
        };
        let [branch, trunk] = [&branch, trunk].map(|end| format!("{}{end}", self.trunk));
        Self { depth: self.depth + 1, branch, trunk }
    }
}

/// A step that has nothing behind it, or is opened elsewhere.
pub(super) fn brief(margin: &Margin, step: &Step, place: Option<&str>) -> String {
    head(margin, step, &[], &marks(step, step), place).0
}

/// A step that lies too deep to open. A change at or `below` it is still marked.
pub(super) fn closed(margin: &Margin, step: &Step, maker: &Step, below: Option<Change>) -> String {
    let within = below.filter(|_| maker.changed_by.is_none()).map(|change| change.mark(" within"));
    let marks = format!("{} …{}", marks(step, maker), within.unwrap_or_default());
    let working = maker.filled.as_ref().filter(|filled| filled.len() <= VALUE_COLUMNS);
    head(margin, step, &[&[working.map(String::as_str)]], &marks, maker.place.as_deref()).0
}

pub(super) fn opened(
    margin: &Margin,
    step: &Step,
    maker: &Step,
    comment: Option<&str>,
    has_sources: bool,
) -> Vec<String> {
    let (call, filled) = (Some(&*maker.name).filter(|name| !step.name.ends_with(name)), maker.filled.as_deref());
    let (first, left_out) =
        head(margin, step, &[&[call, filled], &[call]], &marks(step, maker), maker.place.as_deref());
    let trunk = format!("{}{}", margin.trunk, if has_sources { "│ " } else { "  " });
    let room = SCREEN_COLUMNS.saturating_sub(style::width(&trunk)).max(40);

    let mut details: Vec<String> = wrapped(comment, room).map(|line| Style::Dim.apply(&line)).collect();
    let call = call.filter(|_| left_out > 1);
    let formula = maker.formula.as_deref().filter(|formula| *formula != step.shown);
    let forms: Vec<String> = [call, formula, filled.filter(|_| left_out > 0)]
        .into_iter()
        .flatten()
        .map(|form| format!("= {form}"))
        .collect();
    let reasons = (!maker.because.is_empty()).then(|| format!("since {}", maker.because.join("; ")));
    let together = [forms.join(" ")].into_iter().filter(|forms| !forms.is_empty()).chain(reasons.clone());
    match together.collect::<Vec<_>>().join(", ") {
        line if style::width(&line) <= room => details.extend(wrapped(Some(&line), room)),
        _ => details.extend(forms.iter().chain(&reasons).flat_map(|line| wrapped(Some(line), room))),
    }
    details.extend(maker.cut.then(|| Style::Dim.apply("(there is too much behind this to show it all)")));
    [first].into_iter().chain(details.iter().map(|line| Style::Dim.apply(&trunk) + line)).collect()
}

/// `name = working = value` with the first of the `workings` that fits, and how many did not. A long value gives way.
fn head(
    margin: &Margin,
    step: &Step,
    workings: &[&[Option<&str>]],
    marks: &str,
    place: Option<&str>,
) -> (String, usize) {
    let place = wording::harmless(place.unwrap_or_default());
    let name = format!("{}{} = ", Style::Dim.apply(&margin.branch), Style::Bold.apply(&step.name));
    let edge = SCREEN_COLUMNS.saturating_sub(style::width(&place) + 2);
    let room = edge.saturating_sub(style::width(&name) + style::width(marks));
    let workings: Vec<String> =
        workings.iter().map(|forms| forms.iter().flatten().map(|form| format!("{form} = ")).collect()).collect();
    let fits = |working: &String| working.is_empty() || style::width(working) + style::width(&step.shown) <= room;
    let left_out = workings.iter().position(fits).unwrap_or(workings.len());
    let value = match room.max(VALUE_COLUMNS) {
        room if (margin.depth > 0 || !step.from.is_empty()) && style::width(&step.shown) > room => {
            wording::brief(&step.shown, room - 1)
        }
        _ => step.shown.clone(),
    };
    let line =
        format!("{name}{}{}{marks}", workings.get(left_out).map_or("", String::as_str), Style::Good.apply(&value));
    (
        if place.is_empty() { line } else { format!("{}  {}", style::pad(&line, edge), Style::Dim.apply(&place)) },
        left_out,
    )
}

fn marks(step: &Step, maker: &Step) -> String {
    let default = if step.kind == Kind::Default { " (default)" } else { "" };
    format!("{default}{}", maker.changed_by.map(|change| change.mark("")).unwrap_or_default())
}

impl Change {
    fn mark(self, suffix: &str) -> String {
        let cause = if self == Self::Set { "--set" } else { "house rule" };
        Style::Accent.apply(&format!(" [{cause}{suffix}]"))
    }
}

fn wrapped(text: Option<&str>, room: usize) -> impl Iterator<Item = String> + use<> {
    let mut lines: Vec<String> = style::wrap(text.as_slice(), room, 2).lines().map(str::to_owned).collect();
    if lines.len() > WRAPPED_LINES {
        lines.truncate(WRAPPED_LINES);
        lines[WRAPPED_LINES - 1].push('…');
    }
    lines.into_iter()
}
