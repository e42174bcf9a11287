//! Runs requests on the oracle, on each tape alone and in batches, and panics at the first difference.

use std::collections::BTreeMap;

use super::oracle::{Failure, Forms, Oracle, TOO_LONG, Value};
use crate::Diagnostic;
use crate::Evaluator;
use crate::Instance;
use crate::Project;
use crate::Results;
use crate::Sheet;
use crate::language::check::Module;
use crate::language::data;
use crate::language::diagnostic::{Errors, Result};
use crate::language::source::Source;

/// What has been compared, so that a test can show that it was not idle.
#[derive(Default)]
pub(super) struct Tally {
    /// A case is a program and an input.
    pub(super) cases: usize,
    pub(super) abandoned: usize,
    /// The requests that have values, and those of them that the optimised tape answered, alone and in lanes.
    pub(super) answered: usize,
    pub(super) optimised: usize,
    pub(super) in_lanes: usize,
    /// The evaluators whose batches ran on 32-bit words.
    pub(super) on_32_bits: usize,
    /// The requests that fail, by the code of their first error.
    pub(super) errors: BTreeMap<&'static str, usize>,
    pub(super) forms: Forms,
}

/// A sheet, and the syntax that the oracle walks.
pub(super) struct Subject {
    pub(super) sheet: Sheet,
    modules: Vec<Module>,
}

/// What the oracle makes of a request.
struct Expected {
    outcome: Result<Vec<Value>, Vec<Failure>>,
    /// Whether the language leaves it open which error comes first.
    any_error: bool,
}

impl Subject {
    pub(super) fn new(project: &Project, sheet: &str) -> Result<Self> {
        let analysis = project.analyse(&crate::language::sheet::argument("sheet", sheet))?;
        Ok(Self { modules: analysis.modules.clone(), sheet: analysis.into_sheet()? })
    }

    pub(super) fn oracle(&self) -> Oracle<'_> {
        Oracle::new(&self.modules, self.sheet.program())
    }

    /// A data file, for the engine and for the oracle.
    pub(super) fn read(&self, text: &str) -> Result<(Instance, Vec<Option<Value>>)> {
        let (program, mut errors) = (self.sheet.program(), Errors::default());
        let source = Source::new("<data>", text);
        let instance = self.sheet.instance_from_source(&source)?;
        let given = data::parse(&source, &mut errors).and_then(|node| {
            let mut reader = data::Reader::new(&program.types, &mut errors);
            data::read_layers(program, self.sheet.name(), &[&node], &[], &mut reader)
        });
        let given = errors.or_some(given)?;
        let typed = given.into_iter().zip(&program.inputs.all);
        let given = typed.map(|(value, input)| Some(Value::import(&value?, &input.declared.ty, &program.types)));
        Ok((instance, given.collect()))
    }

    /// Fails only if a data file or a request cannot be read.
    pub(super) fn compare(&self, files: &[String], requests: &[Vec<String>], tally: &mut Tally) -> Result<()> {
        let oracle = self.oracle();
        let mut evaluators: Vec<Evaluator> =
            requests.iter().map(|names| self.sheet.evaluator(names)).collect::<Result<_>>()?;
        let mut rows: Vec<(Instance, Vec<Expected>)> = Vec::new();
        for file in files {
            let (instance, given) = self.read(file)?;
            let mut evaluation = oracle.evaluation(given, &mut tally.forms);
            let expect = |names: &Vec<String>| Expected {
                outcome: evaluation.request(names),
                any_error: evaluation.met_huge_number,
            };
            let expected: Vec<Expected> = requests.iter().map(expect).collect();
            let failures = expected.iter().filter_map(|expected| expected.outcome.as_ref().err());
            if failures.flatten().any(|failure| failure.code == TOO_LONG) {
                tally.abandoned += 1;
            } else {
                tally.cases += 1;
                rows.push((instance, expected));
            }
        }
        for (request, (names, evaluator)) in requests.iter().zip(&mut evaluators).enumerate() {
            let rows: Vec<_> = rows.iter().map(|(instance, expected)| (instance, &expected[request])).collect();
            let request = Request { sheet: &self.sheet, names, is_first: request == 0 };
            request.compare(evaluator, &rows, tally);
            tally.on_32_bits += usize::from(evaluator.has_used_32_bits());
        }
        Ok(())
    }
}

struct Request<'a> {
    sheet: &'a Sheet,
    names: &'a [String],
    is_first: bool,
}

type Row<'a> = (&'a Instance, &'a Expected);

impl Request<'_> {
    fn compare(&self, evaluator: &mut Evaluator, rows: &[Row<'_>], tally: &mut Tally) {
        let mut optimised: Vec<Row<'_>> = Vec::new();
        for &row @ (instance, expected) in rows {
            let plain = evaluator.on_plain_tape(instance).map(|traced| (traced.values, traced.spent));
            let plain_spent = plain.as_ref().map_or((0, 0), |&(_, spent)| spent);
            self.agree("the plain tape", row, plain.map(|(values, _)| values));
            if let Some((results, spent)) = evaluator.on_optimised_tape(instance) {
                self.agree("the optimised tape", row, Ok(results.values()));
                // Were it ever cheaper, a long enough loop would pass on it and reach a limit on the plain tape.
                assert!(
                    spent.0 >= plain_spent.0 && spent.1 >= plain_spent.1,
                    "the optimised tape pays {spent:?} for {:?}, and the plain one {plain_spent:?}, on {instance:?}",
                    self.names
                );
                optimised.push(row);
            }
            match &expected.outcome {
                Ok(_) => tally.answered += 1,
                Err(failures) => *tally.errors.entry(failures[0].code).or_default() += 1,
            }
        }
        tally.optimised += optimised.len();
        // One row that gives up takes its whole group out of the lanes, so those that do not are run by themselves.
        // Their second batch meets the registers that the first has left.
        for reversed in [false, true] {
            self.batch(evaluator, &optimised);
            tally.in_lanes += if reversed && evaluator.has_stayed_in_lanes() { optimised.len() } else { 0 };
            optimised.reverse();
        }
        if self.is_first && optimised.len() < rows.len() {
            self.batch(evaluator, rows);
        }
    }

    fn batch(&self, evaluator: &mut Evaluator, rows: &[Row<'_>]) {
        let mut batch = self.sheet.batch();
        rows.iter().for_each(|&(instance, _)| batch.push(instance.clone()).unwrap());
        let results = evaluator.evaluate_batch(&batch).unwrap().rows();
        assert_eq!(results.len(), rows.len());
        for (&row, results) in rows.iter().zip(results) {
            self.agree("a batch", row, results.as_ref().map(Results::values).map_err(Clone::clone));
        }
    }

    fn agree(&self, path: &str, (instance, expected): Row<'_>, found: Result<Vec<crate::language::value::Value>>) {
        let program = self.sheet.program();
        let import = |(value, name): (&crate::language::value::Value, &String)| {
            Value::import(value, &program[program.find(name).unwrap()].ty, &program.types)
        };
        let found: Result<Vec<Value>> = found.map(|values| values.iter().zip(self.names).map(import).collect());
        let agrees = match (&expected.outcome, &found) {
            (Ok(expected), Ok(found)) => expected == found,
            (Err(_), Err(error)) if expected.any_error => {
                error.diagnostics().iter().all(|error| error.code() != "internal")
            }
            // The engine reports a failure once, however many rules it stops, and merges those that read alike.
            (Err(failures), Err(error)) => {
                let errors = error.diagnostics();
                failures.iter().all(|failure| errors.iter().any(|error| says(error, failure)))
                    && errors
                        .iter()
                        .all(|error| failures.iter().any(|failure| says(error, failure) && shows(error, failure)))
            }
            _ => false,
        };
        let describe = |failure: &Failure| format!("{} {:?} at `{}`", failure.code, failure.message, failure.at.text());
        let report = |error: &Diagnostic| {
            let places: Vec<&str> = error.labels().iter().map(|label| label.span.text()).collect();
            format!("{} {:?} at {places:?}", error.code(), error.message())
        };
        assert!(
            agrees,
            "{path} differs on {:?} of {instance:?}  oracle: {:?}\n  engine: {:?}",
            self.names,
            expected.outcome.as_ref().map_err(|failures| failures.iter().map(describe).collect::<Vec<_>>()),
            found.map_err(|error| error.diagnostics().iter().map(report).collect::<Vec<_>>()),
        );
    }
}

fn says(error: &Diagnostic, failure: &Failure) -> bool {
    error.code() == failure.code && failure.message.as_ref().is_none_or(|message| message == error.message())
}

fn shows(error: &Diagnostic, failure: &Failure) -> bool {
    error
        .labels()
        .iter()
        .any(|label| label.span.source() == failure.at.source() && label.span.range() == failure.at.range())
}
