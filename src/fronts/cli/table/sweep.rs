//! Every combination of the varied inputs, evaluated a batch at a time.
//!
//! Invariant: a row that fails is still a row, and hides no other.

use std::collections::HashSet;

use super::axis::Axis;
use super::writer::{Column, Row};
use crate::language::check::{Program, RuleId};
use crate::language::data::path::{self, Path};
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors, Location, Result, wording};
use crate::language::limits::{TABLE_ROWS, grouped};
use crate::language::sheet::{Evaluator, Instance, Results};
use crate::language::source::Source;
use crate::language::value::{Kind, Value};

/// The executor's lanes. A longer batch is no quicker, and a row's values may be large.
const BATCH_ROWS: usize = 64;

type Setter = fn(&Axis, &mut Instance, &Value) -> Result<()>;

pub(super) struct Sweep<'a> {
    base: &'a Instance,
    axes: Vec<Axis>,
    /// Each root is a position in the evaluator's results.
    shown: Vec<Path<usize>>,
    evaluator: Evaluator,
    pub(super) columns: Vec<Column>,
    pub(super) rows: usize,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(base: &'a Instance, vary: &[String], show: &[String]) -> Result<Self> {
        let (sheet, program, mut errors) = (base.sheet(), base.sheet().program(), Errors::default());
        let axes: Vec<Axis> = vary.iter().filter_map(|text| errors.take(Axis::new(sheet, text))).collect();
        let column = |axis: &Axis| Column { title: axis.written.text().to_owned(), ty: axis.path.declared.ty.clone() };
        let mut columns: Vec<Column> = axes.iter().map(column).collect();

        let titles =
            if show.is_empty() { single_outputs(program) } else { show.iter().map(|title| title.trim()).collect() };
        let mut seen: HashSet<&str> = axes.iter().map(|axis| axis.written.text()).collect();
        let (mut wanted, mut shown): (Vec<RuleId>, _) = (Vec::new(), Vec::new());
        for title in titles.into_iter().filter(|title| seen.insert(title)) {
            let written = Source::new("--show", title).whole();
            let Some(Path { root, parts, declared }) = errors.take(path::to_value(program, sheet.name(), &written))
            else {
                continue;
            };
            let position = wanted.iter().position(|&rule| rule == root).unwrap_or(wanted.len());
            wanted.extend((position == wanted.len()).then_some(root));
            columns.push(Column { title: title.to_owned(), ty: declared.ty.clone() });
            shown.push(Path { root: position, parts, declared });
        }
        errors.or(())?;
        refuse_overlap(&axes)?;
        let rows = count_rows(&axes)?;
        let evaluator = sheet.evaluator(wanted.iter().map(|&rule| program[rule].name.text()))?;
        Ok(Self { base, axes, shown, evaluator, columns, rows })
    }

    /// Gives `take` each batch of rows in turn. The last input varies fastest.
    pub(super) fn run(&self, mut take: impl FnMut(Vec<Row>) -> Result<()>) -> Result<()> {
        let (mut evaluator, mut batch) = (self.evaluator.clone(), self.base.sheet().batch());
        let mut combinations = combinations(&self.axes).peekable();
        while combinations.peek().is_some() {
            batch.clear();
            let mut rows = Vec::with_capacity(BATCH_ROWS);
            for values in combinations.by_ref().take(BATCH_ROWS) {
                let failure = match self.instance(&values, Axis::set) {
                    Ok(instance) => batch.push(instance).map(|()| None)?,
                    Err((axis, error)) => Some(format!("`{}`: {}", axis.written.text(), reason(&error))),
                };
                rows.push(Row { values, failure });
            }
            let evaluated = rows.iter_mut().filter(|row| row.failure.is_none());
            for (row, results) in evaluated.zip(evaluator.evaluate_batch(&batch)?.rows()) {
                match results {
                    Ok(results) => self.fill(row, &results),
                    Err(error) => row.failure = Some(reason(&error)),
                }
            }
            take(rows)?;
        }
        Ok(())
    }

    /// Evaluates a row that failed again, for an error that points at its values.
    pub(super) fn diagnose(&self, row: &Row) -> Result<()> {
        let instance = self.instance(&row.values, Axis::set_as_text).map_err(|(_, error)| error)?;
        self.evaluator.clone().evaluate(&instance).map(drop)
    }

    fn instance(&self, values: &[Value], set: Setter) -> Result<Instance, (&Axis, Error)> {
        let mut instance = self.base.clone();
        self.axes
            .iter()
            .zip(values)
            .try_for_each(|(axis, value)| set(axis, &mut instance, value).map_err(|error| (axis, error)))?;
        Ok(instance)
    }

    /// A path that leads nowhere in this row, such as to a second item of one, shows `none`.
    fn fill(&self, row: &mut Row, results: &Results<'_>) {
        let values = results.values();
        row.values.extend(self.shown.iter().map(|path| values[path.root].at(&path.parts).cloned().unwrap_or_default()));
    }
}

/// The outputs that fit a cell; failing any, all of them.
fn single_outputs(program: &Program) -> Vec<&str> {
    let is_single = |rule: RuleId| {
        let ty = program[rule].ty.present();
        ty.item().is_none() && program.types.named(ty).is_none_or(|named| named.kind != Kind::Record)
    };
    let has_single = program.outputs.iter().any(|&rule| is_single(rule));
    program
        .outputs
        .iter()
        .filter(|&&rule| is_single(rule) || !has_single)
        .map(|&rule| program[rule].name.text())
        .collect()
}

/// A column would otherwise show values that a later one had replaced.
fn refuse_overlap(axes: &[Axis]) -> Result<(), Diagnostic> {
    for (position, later) in axes.iter().enumerate() {
        let is_replaced =
            |axis: &&Axis| axis.path.root == later.path.root && axis.path.parts.starts_with(&later.path.parts);
        if let Some(earlier) = axes[..position].iter().find(is_replaced) {
            return Err(Diagnostic::new(Code::BadSweep, format!("`{}` is varied twice", earlier.written.text()))
                .label(&later.written, "again here")
                .help("give all its values in one `--vary`, as in `1..=4,10,20`"));
        }
    }
    Ok(())
}

fn count_rows(axes: &[Axis]) -> Result<usize, Diagnostic> {
    let rows = axes.iter().map(Axis::count).fold(1, u128::saturating_mul);
    usize::try_from(rows).ok().filter(|&rows| rows <= TABLE_ROWS).ok_or_else(|| {
        let counts: Vec<String> = axes.iter().map(|axis| grouped(axis.count())).collect();
        let message =
            format!("{} rows are past the limit of {} rows for a table", counts.join(" × "), grouped(TABLE_ROWS));
        Diagnostic::new(Code::Limit, message).help("vary fewer inputs, or over shorter ranges")
    })
}

/// Turns like an odometer.
fn combinations(axes: &[Axis]) -> impl Iterator<Item = Vec<Value>> {
    let mut wheels: Vec<_> = axes.iter().map(Axis::values).collect();
    let first: Vec<Value> = wheels.iter_mut().filter_map(Iterator::next).collect();
    std::iter::successors(Some(first), move |values| {
        let mut values = values.clone();
        for ((wheel, axis), value) in wheels.iter_mut().zip(axes).zip(&mut values).rev() {
            if let Some(next) = wheel.next() {
                *value = next;
                return Some(values);
            }
            *wheel = axis.values();
            *value = wheel.next()?;
        }
        None
    })
}

/// An error on one line. A message about a formula says "this", so it is given the formula's place.
fn reason(error: &Error) -> String {
    let line = |diagnostic: &Diagnostic| match diagnostic.location() {
        Some(Location { file, line, .. }) if file.ends_with(".rules") => {
            format!("{diagnostic} ({}:{line})", wording::harmless(file))
        }
        _ => diagnostic.to_string(),
    };
    error.diagnostics().iter().map(line).collect::<Vec<_>>().join("; ")
}
