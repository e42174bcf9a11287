//! Every combination of the varied inputs, evaluated a batch at a time.
//!
//! Invariant: a row that fails is still a row, and hides no other.

use std::sync::Arc;

use super::axis::Axis;
use super::row::{Column, Heading, Row};
use crate::language::check::RuleId;
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors, Location, Result, wording};
use crate::language::limits::{TABLE_ROWS, grouped};
use crate::language::sheet::{Evaluator, Instance, Sheet};
use crate::language::source::Source;
use crate::language::value::{Kind, Type, Value};
use crate::tools::selection::{self, Selection};

/// The executor's lanes. A longer batch is no quicker, and a row's values may be large.
const BATCH_ROWS: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Request {
    /// Each an input, with or without its values.
    pub(crate) vary: Vec<String>,
    /// Each a list of paths and expressions.
    pub(crate) show: Vec<String>,
    /// The condition on which a row is kept.
    pub(crate) filter: Option<String>,
    /// Whether the first column is the data file's name.
    pub(crate) names_files: bool,
}

/// A table's work for one sheet.
pub(crate) struct Sweep {
    pub(crate) heading: Arc<Heading>,
    /// Over all the files, before any is filtered out.
    pub(crate) rows: usize,
    axes: Vec<Axis>,
    /// The columns after the axes, and then the filter.
    selection: Selection,
    evaluator: Evaluator,
    /// Works out the filter alone, for a row in which a column has failed.
    filter: Option<Evaluator>,
    names_files: bool,
}

type Setter = fn(&Axis, &mut Instance, &Value) -> Result<()>;

impl Sweep {
    /// `sample` is one of the `files` instances that it will run on.
    pub(crate) fn new(sample: &Instance, request: &Request, files: usize) -> Result<Self> {
        let (sheet, mut errors) = (sample.sheet(), Errors::default());
        let axes: Vec<Axis> = request.vary.iter().filter_map(|text| errors.take(Axis::new(sheet, text))).collect();
        let mut texts = selection::items("--show", &request.show);
        texts.retain(|text| axes.iter().all(|axis| axis.written.text() != text.text()));
        let shown = texts.len();
        texts.extend(request.filter.iter().map(|filter| Source::new("--where", filter)));

        let is_supplied = |input: usize| sample.is_given(input) || axes.iter().any(|axis| axis.path.root == input);
        let program = sheet.program();
        let is_whole = (0..program.inputs.all.len()).all(|input| is_supplied(input) || !program.is_required(input));
        let selection = errors.take(Selection::new(sheet, &texts, is_whole));
        let selection = errors.or_some(selection)?;
        refuse_overlap(&axes)?;

        let column = |title: &str, ty: &Type| Column { title: title.to_owned(), ty: ty.clone() };
        let mut columns = Vec::from_iter(request.names_files.then(|| column("file", &Type::Text)));
        columns.extend(axes.iter().map(|axis| column(axis.written.text(), &axis.path.declared.ty)));
        columns.extend(selection.picks[..shown].iter().map(|pick| column(pick.written.text(), &pick.ty)));
        let sweep = Self {
            heading: Arc::new(Heading { sheet: selection.sheet().clone(), columns }),
            rows: count_rows(&axes, files)?,
            evaluator: selection.evaluator(),
            filter: selection.picks.get(shown).map(|filter| filter_evaluator(&selection, filter)).transpose()?,
            names_files: request.names_files,
            axes,
            selection,
        };
        if !is_whole {
            sweep.refuse_missing_inputs(sample)?;
        }
        Ok(sweep)
    }

    fn refuse_missing_inputs(&self, sample: &Instance) -> Result<()> {
        let base = self.selection.adapt(sample);
        let mut instances =
            combinations(&self.axes).take(BATCH_ROWS).map(|values| self.instance(&base, &values, Axis::set));
        let Some(instance) = instances.find_map(Result::ok) else { return Ok(()) };
        self.selection.picks.iter().try_for_each(|pick| instance.refuse_missing_inputs(pick.rule, &pick.written))
    }

    /// Gives `take` the rows of one instance, and `advance` their count before filtering. The last input varies fastest.
    pub(crate) fn run(
        &mut self,
        base: &Instance,
        advance: impl Fn(usize),
        mut take: impl FnMut(&Self, Row) -> Result<()>,
    ) -> Result<()> {
        let (base, mut batch) = (self.selection.adapt(base), self.selection.sheet().batch());
        let file = base.source().filter(|_| self.names_files).map(|source| Value::Text(source.name().into()));
        let mut combinations = combinations(&self.axes).peekable();
        while combinations.peek().is_some() {
            batch.clear();
            let mut rows = Vec::with_capacity(BATCH_ROWS);
            for values in combinations.by_ref().take(BATCH_ROWS) {
                let failure = match self.instance(&base, &values, Axis::set) {
                    Ok(instance) => batch.push(instance).map(|()| None)?,
                    Err((axis, error)) => Some(format!("`{}`: {}", axis.written.text(), reason(&error))),
                };
                let values = file.iter().cloned().chain(values).collect();
                rows.push(Some(Row { heading: self.heading.clone(), values, failure }));
            }
            advance(rows.len());

            let evaluated = rows.iter_mut().filter(|row| row.as_ref().is_some_and(|row| row.failure.is_none()));
            let outcomes = self.evaluator.evaluate_batch(&batch)?.rows().zip(batch.instances());
            for (slot, (results, instance)) in evaluated.zip(outcomes) {
                let Some(row) = slot else { continue };
                let is_kept = match results {
                    Ok(results) => {
                        row.values.extend(self.selection.values(&results));
                        self.filter.is_none() || row.values.pop() == Some(Value::Bool(true))
                    }
                    Err(error) => {
                        row.failure = Some(reason(&error));
                        let verdict =
                            self.filter.as_mut().and_then(|filter| Some(filter.evaluate(instance).ok()?.values()));
                        verdict.is_none_or(|verdict| verdict != [Value::Bool(false)])
                    }
                };
                if !is_kept {
                    *slot = None;
                }
            }
            rows.into_iter().flatten().try_for_each(|row| take(self, row))?;
        }
        Ok(())
    }

    /// Evaluates a row that failed again, for an error that points at its values.
    pub(crate) fn diagnose(&self, base: &Instance, row: &Row) -> Result<()> {
        let (base, values) = (self.selection.adapt(base), &row.values[usize::from(self.names_files)..]);
        let instance = self.instance(&base, values, Axis::set_as_text).map_err(|(_, error)| error)?;
        self.evaluator.clone().evaluate(&instance).map(drop)
    }

    fn instance(&self, base: &Instance, values: &[Value], set: Setter) -> Result<Instance, (&Axis, Error)> {
        let mut instance = base.clone();
        for (axis, value) in self.axes.iter().zip(values) {
            set(axis, &mut instance, value).map_err(|error| (axis, error))?;
        }
        Ok(instance)
    }
}

fn filter_evaluator(selection: &Selection, filter: &selection::Pick) -> Result<Evaluator, Diagnostic> {
    if filter.ty == Type::Bool {
        return Ok(selection.sheet().evaluator_of_rules(vec![filter.rule]));
    }
    let found = selection.sheet().program().types.show(&filter.ty);
    Err(Diagnostic::new(Code::TypeMismatch, format!("expected `Bool`, found `{found}`"))
        .label(&filter.written, "neither true nor false")
        .help("write a condition, such as `level >= 3`"))
}

/// The outputs that fit a cell; failing any, all of them.
pub(crate) fn usual_columns(sheet: &Sheet) -> Vec<String> {
    let program = sheet.program();
    let is_single = |rule: RuleId| {
        let ty = program[rule].ty.present();
        ty.item().is_none() && program.types.named(ty).is_none_or(|named| named.kind != Kind::Record)
    };
    let has_single = program.outputs.iter().any(|&rule| is_single(rule));
    program
        .outputs
        .iter()
        .filter(|&&rule| is_single(rule) || !has_single)
        .map(|&rule| program[rule].name.text().to_owned())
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

fn count_rows(axes: &[Axis], files: usize) -> Result<usize, Diagnostic> {
    let rows = axes.iter().map(Axis::count).fold(files as u128, u128::saturating_mul);
    usize::try_from(rows).ok().filter(|&rows| rows <= TABLE_ROWS).ok_or_else(|| {
        let files = (files > 1).then_some(files as u128);
        let counts: Vec<String> = files.into_iter().chain(axes.iter().map(Axis::count)).map(grouped).collect();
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
