//! Mistakes with a declared type that rules and data can both make, worded once.

use std::fmt;

use super::{Case, Fault, Field, Kind, Named, Types};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::limits::{NUM_BITS, ODDS_BYTES, ODDS_OUTCOMES, grouped};
use crate::language::source::Span;

impl Named {
    pub(crate) fn unknown_case(&self, written: &Span) -> Diagnostic {
        let noun = if self.kind == Kind::Table { "row" } else { "case" };
        let name = wording::brief(written.text().trim_matches('"'), 60);
        let error = Diagnostic::new(Code::UnknownCase, format!("`{}` has no {noun} `{name}`", self.name.text()));
        let error = error.label(written, format!("unknown {noun}"));
        let error = error.suggest(written, self.case_names());
        if self.kind != Kind::Table || error.quick_fix().is_some() {
            return error;
        }
        let rows = error.advice().unwrap_or("the table is empty").to_owned();
        let new_row =
            "a new row goes in a file that the table's `from` matches, or in a house rule, which `--with` switches on";
        error.label(&self.name, "the table").help(format!("{rows}\n{new_row}"))
    }
}

impl Types {
    pub(crate) fn wrong_payload(&self, case: &Case, given: usize, span: &Span) -> Diagnostic {
        let parts: Vec<String> = case.payload.iter().take(40).map(|part| self.show(&part.ty)).collect();
        let form =
            if parts.is_empty() { case.name.to_string() } else { format!("{}({})", case.name, parts.join(", ")) };
        Diagnostic::new(
            Code::WrongArguments,
            format!("`{}` holds {}", case.name, wording::counted(case.payload.len(), "value")),
        )
        .label(span, format!("given {given}"))
        .help(format!("write it as `{form}`"))
    }

    pub(crate) fn missing_fields(&self, owner: &str, missing: &[&Field], span: &Span) -> Diagnostic {
        let names = wording::list(missing.iter().map(|field| field.name.text()), "and");
        let forms = missing
            .iter()
            .map(|field| fmt::from_fn(|f| write!(f, "{}: {}", field.name.text(), self.show(&field.declared.ty))));
        Diagnostic::new(Code::MissingField, format!("`{owner}` needs {names}"))
            .label(span, format!("{} missing", wording::counted(missing.len(), "field")))
            .help(format!("add {}", wording::list(forms, "and")))
    }
}

pub(crate) fn unknown_field<'a>(owner: &str, written: &Span, fields: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    let name = wording::brief(written.text().trim_matches('"'), 60);
    Diagnostic::new(Code::UnknownField, format!("`{owner}` has no field `{name}`"))
        .label(written, "unknown field")
        .suggest(written, fields)
}

/// The error for a `what`, such as a field, that is written twice.
pub(crate) fn repeated(what: &str, second: &Span, first: &Span) -> Diagnostic {
    Diagnostic::new(Code::RepeatedName, format!("the {what} `{}` is given twice", wording::brief(second.text(), 60)))
        .label(second, "given again here")
        .label(first, "first given here")
        .help("remove one, or rename it")
}

/// The error for odds that could not be worked out, without its place.
pub(crate) fn bad_odds(fault: &Fault) -> Diagnostic {
    const FEWER: &str = "use fewer or smaller dice; `avg`, `lowest` and `highest` work on plain dice of any size";
    const POOLS: &str =
        "in place of a large `pool`, count successes with `repeat`, or add the best with `keep_highest`";
    let past = |limit: String| Diagnostic::new(Code::Limit, format!("these odds are past the limit of {limit}"));
    if let Fault::BadArgument(complaint) = fault {
        Diagnostic::new(Code::BadArgument, complaint.problem).help(complaint.help)
    } else if *fault == Fault::NoOutcome {
        Diagnostic::new(Code::NoOutcome, "these odds have no outcome")
            .help("at least one outcome must pass every `if`, and have a weight above 0")
    } else if *fault == Fault::Overflow {
        Diagnostic::new(Code::Overflow, "an outcome of these odds may not fit an `Int`").help("use smaller dice")
    } else if *fault == Fault::TooManyOutcomes {
        past(format!("{} outcomes", grouped(ODDS_OUTCOMES))).help(format!("{FEWER}\n{POOLS}"))
    } else if *fault == Fault::TooManyWays {
        past(format!("{} bits for the ways that the dice can fall", grouped(NUM_BITS))).help(FEWER)
    } else {
        past(format!("one evaluation's work, or of {} MiB", ODDS_BYTES >> 20))
            .help(format!("{FEWER}\nname odds that are used twice with `let`"))
    }
}
