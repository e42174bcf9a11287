//! Words a failed evaluation: what went wrong, in which formula, and because of which data.

use std::collections::HashSet;

use super::Instance;
use super::data_finder::DataFinder;
use super::origin::Focus;
use crate::language::check::{Expr, ExprKind, Program, Role};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::limits::{self, grouped};
use crate::language::source::Span;
use crate::language::tape::{Failure, StepId, Trace};
use crate::language::value::ops::{OddsOp, Op};
use crate::language::value::{Fault, Type, Typed, mistakes};

pub(super) fn report(instance: &Instance, trace: &Trace, failures: &[Failure]) -> Result<()> {
    if failures.is_empty() {
        return Ok(());
    }
    let (finder, mut errors, mut seen) = (DataFinder::new(instance), Errors::default(), HashSet::new());
    for (count, failure) in failures.iter().enumerate() {
        let scene = Scene { program: instance.sheet.program(), trace, finder: &finder, failure };
        if count >= limits::REPORTED_ERRORS {
            errors.push_with(|| scene.diagnostic());
            continue;
        }
        // Two formulas may trip over the same data.
        let error = scene.diagnostic();
        if seen.insert((
            error.message().to_owned(),
            error.place().map(|span| (span.source().name().to_owned(), span.range().start)),
        )) {
            errors.push(error);
        }
    }
    errors.or(())
}

struct Scene<'a> {
    program: &'a Program,
    trace: &'a Trace,
    finder: &'a DataFinder<'a>,
    failure: &'a Failure,
}

impl Scene<'_> {
    fn diagnostic(&self) -> Diagnostic {
        let error = if self.is_about_odds() {
            mistakes::bad_odds(&self.failure.fault)
        } else {
            let (code, message, help) = self.words();
            Diagnostic::new(code, message).help(help)
        };
        // Where the rules are right to refuse, the data is the place to look first.
        let blames_data = matches!(self.failure.fault, Fault::Failed(_) | Fault::MissingKey | Fault::OutOfDomain);
        if blames_data {
            let error = self.label_formula(self.label_data(error));
            super::overrides_behind::label(self.program, self.trace, self.causes(), error)
        } else {
            self.label_data(self.label_formula(error))
        }
    }

    fn is_about_odds(&self) -> bool {
        let gives_odds = self.failure.open.last().is_some_and(|&step| matches!(self.expr(step).ty, Type::Odds(_)));
        let fault = &self.failure.fault;
        matches!(fault, Fault::NoOutcome | Fault::TooManyOutcomes | Fault::TooManyWays | Fault::OddsTooLarge)
            || (gives_odds && *fault == Fault::Overflow)
    }

    fn is_inside_odds(&self) -> bool {
        self.failure
            .open
            .iter()
            .any(|&step| matches!(self.expr(step).kind, ExprKind::Apply(Op::Odds(OddsOp::Mix { .. }), _)))
    }

    fn words(&self) -> (Code, String, String) {
        let [a, b, c] = [0, 1, 2].map(|position| self.operand(position).map_or_else(|| "?".to_owned(), Typed::brief));
        let say = |code: Code, message: String, help: &str| (code, message, help.to_owned());
        match &self.failure.fault {
            Fault::Overflow => say(
                Code::Overflow,
                "this result does not fit an `Int`".to_owned(),
                "an `Int` has 64 bits; give the inputs domains, or work in `Num`",
            ),
            Fault::DivisionByZero => say(
                Code::DivisionByZero,
                "this divides by zero".to_owned(),
                "test the divisor with `if`, or rule it out with a domain or a `require`",
            ),
            Fault::NotReal => say(
                Code::NotReal,
                "this has no finite value".to_owned(),
                "a logarithm needs a number above 0, a root one of at least 0, and a `Real` stays below 1e308",
            ),
            Fault::MissingKey => self.missing_key(&b),
            Fault::RepeatedKey => say(
                Code::RepeatedKey,
                format!("this map gives a key twice: {}", self.repeated_key()),
                "give each key once",
            ),
            Fault::MissingItem => {
                let items = wording::counted(self.operand(0).map_or(0, |list| list.value.items().len()), "item");
                say(
                    Code::MissingItem,
                    format!("there is no item {b} in a list of {items}"),
                    "items are counted from 0; `get(list, position)` gives `none` instead",
                )
            }
            Fault::EmptyList => say(
                Code::EmptyList,
                "an empty list has no least or greatest".to_owned(),
                "add a fallback to it, as in `max([0] + list)`",
            ),
            Fault::CrossedBounds => say(
                Code::BadArgument,
                format!("`clamp` is given a lower bound of {b}, above its upper bound of {c}"),
                "write `clamp(number, low, high)`",
            ),
            Fault::BadMultiple => say(
                Code::BadArgument,
                format!("nothing can be rounded to a multiple of {b}"),
                "the multiple must be above 0",
            ),
            Fault::BadDice => say(
                Code::BadDice,
                format!("there cannot be {a} dice of {b} faces"),
                "the count must be at least 0, and the faces at least 1",
            ),
            Fault::NoDice => say(
                Code::BadDice,
                format!("{a} holds no die to count the faces of"),
                "test it first with `count(dice) > 0`",
            ),
            Fault::BadArgument(complaint) => say(Code::BadArgument, complaint.problem.to_owned(), complaint.help),
            Fault::OutOfDomain => {
                let (value, bounds) = self.breach().unwrap_or_default();
                say(
                    Code::OutOfDomain,
                    format!("{} must be {bounds}, but is {value}", self.bounded()),
                    "correct the number, or widen the domain in the rules",
                )
            }
            Fault::Failed(message) if self.in_require() => {
                say(Code::Requirement, message.to_string(), "change the data so that the requirement holds")
            }
            Fault::Failed(message) => say(
                Code::Failed,
                message.to_string(),
                "the rules refuse this case: change the data, or give them a value for it",
            ),
            Fault::HugeNumber => say(
                Code::Limit,
                format!("this number is past the limit of {} bits", grouped(limits::NUM_BITS)),
                "round it on the way, or use a smaller power",
            ),
            Fault::TooManySteps | Fault::TooMuchMemory if self.is_inside_odds() => say(
                Code::Limit,
                format!(
                    "these odds go through too many outcomes for the limits of {} steps and {} MiB",
                    grouped(limits::STEPS),
                    limits::EVALUATION_BYTES >> 20
                ),
                "each `for` multiplies the outcomes: add rolls with `+` or `repeat` first, and name only their sum",
            ),
            Fault::TooManySteps => say(
                Code::Limit,
                format!("this evaluation is past the limit of {} steps", grouped(limits::STEPS)),
                "go through shorter lists, or name repeated work with `let`",
            ),
            Fault::TooMuchMemory => say(
                Code::Limit,
                format!("this evaluation is past the limit of {} MiB", limits::EVALUATION_BYTES >> 20),
                "build smaller lists and texts",
            ),
            Fault::NoOutcome
            | Fault::TooManyOutcomes
            | Fault::TooManyWays
            | Fault::OddsTooLarge
            | Fault::Consequence
            | Fault::GaveUp
            | Fault::IllTyped => say(
                Code::Internal,
                "this could not be evaluated, which is a fault in rulec".to_owned(),
                "please report it, with these files",
            ),
        }
    }

    fn missing_key(&self, key: &str) -> (Code, String, String) {
        let (Some(map), Some(step)) = (self.operand(0), self.child(0)) else {
            return (Code::MissingKey, "this map lacks the key".to_owned(), String::new());
        };
        let name = wording::brief(self.expr(step).span.text(), 40);
        let mut keys = Vec::new();
        if let Type::Map(key, _) = map.ty {
            keys.extend(map.value.entries().iter().map(|[other, _]| map.types.typed(key, other).brief()).take(100));
        }
        let help = match self.map_from_data() {
            Some(_) => format!("add an entry for `{key}`"),
            None if keys.is_empty() => "it is empty; `get(map, key)` gives `none` instead".to_owned(),
            None => format!("it has {}", wording::list(keys, "and")),
        };
        (Code::MissingKey, format!("`{name}` has no entry for `{key}`"), help)
    }

    fn repeated_key(&self) -> String {
        let Some(Typed { types, ty: Type::Map(key, _), value }) = self.operand(0) else { return String::new() };
        let mut keys: Vec<_> = value.entries().iter().map(|[key, _]| key).collect();
        keys.sort();
        keys.windows(2)
            .find(|pair| pair[0] == pair[1])
            .map_or_else(String::new, |pair| types.typed(key, pair[0]).brief())
    }

    /// The number outside a domain, and the domain in words.
    fn breach(&self) -> Option<(String, String)> {
        let (value, bounds) = self.domain()?.breach(self.operand(0)?.value)?;
        Some((self.program.types.typed(&Type::Num, value).brief(), bounds.in_words()))
    }

    /// What has the domain: a parameter by name, since its caller wrote only a number.
    fn bounded(&self) -> String {
        let parameter = || {
            let &[.., call, check] = self.failure.open.as_slice() else { return None };
            let ExprKind::Call(function, arguments) = &self.expr(call).kind else { return None };
            let position = arguments.iter().position(|&argument| argument == self.trace[check].expr)?;
            self.program[self.program[*function].parameters[position].local].name.as_ref()
        };
        parameter().map_or_else(|| "this".to_owned(), |name| format!("`{}`", name.text()))
    }

    fn domain(&self) -> Option<&crate::language::value::Domain> {
        if let ExprKind::Apply(Op::Check(domain), _) = &self.expr(*self.failure.open.last()?).kind {
            Some(domain)
        } else {
            None
        }
    }

    fn label_formula(&self, mut error: Diagnostic) -> Diagnostic {
        let root = &self.program[self.failure.root];
        let Some((&failed, outer)) = self.failure.open.split_last() else {
            return error.label(&root.name, "while working this out");
        };
        let operands: Vec<String> = (0..3).filter_map(|position| self.operand(position)).map(Typed::brief).collect();
        let note = match self.failure.fault {
            Fault::Failed(_) if self.in_require() => "required here".to_owned(),
            Fault::Failed(_) => "refused here".to_owned(),
            Fault::MissingKey => "looked up here".to_owned(),
            Fault::TooManySteps | Fault::TooMuchMemory => "the limit is reached here".to_owned(),
            _ if self.is_about_odds() => "these odds".to_owned(),
            _ => match &operands[..] {
                [] => "here".to_owned(),
                [a, b, c] => format!("with {a}, {b} and {c}"),
                _ => format!("with {}", operands.join(" and ")),
            },
        };
        error = error.label(&self.expr(failed).span, note);
        if let Some((_, bounds)) =
            self.domain().zip(self.operand(0)).and_then(|(domain, operand)| domain.breach(operand.value))
        {
            error = error.label(&bounds.span, "the domain");
        }
        // The innermost call whose body was running, unless a rule was entered since.
        let is_in_body = |&(&step, &child): &(&StepId, &StepId)| match self.expr(step).kind {
            ExprKind::Call(function, _) => self.program[function].body == self.trace[child].expr,
            ref kind => matches!(kind, ExprKind::Rule(_)),
        };
        match outer.iter().zip(&self.failure.open[1..]).rfind(is_in_body).map(|(&step, _)| self.expr(step)) {
            Some(call @ Expr { kind: ExprKind::Call(..), .. }) => error.label(&call.span, "called from here"),
            _ => error,
        }
    }

    fn label_data(&self, error: Diagnostic) -> Diagnostic {
        if let Some(map) = self.map_from_data() {
            return error.label(&map, "an entry is missing from this");
        }
        self.finder.label_data_behind(self.trace, self.causes(), error)
    }

    /// The steps whose values led to the failure: its operands, or for a refusal, the conditions that chose it.
    fn causes(&self) -> Vec<StepId> {
        let finished = |step: &StepId| self.trace.children(*step).filter(|&child| self.trace[child].value.is_some());
        let open = self.failure.open.iter().rev();
        match self.failure.fault {
            Fault::Failed(_) => {
                let in_this_rule = open.take_while(|&&step| !matches!(self.expr(step).kind, ExprKind::Rule(_)));
                in_this_rule
                    .filter(|&&step| matches!(self.expr(step).kind, ExprKind::Choose(_)))
                    .flat_map(finished)
                    .collect()
            }
            _ => open.take(1).flat_map(finished).collect(),
        }
    }

    /// Where the data wrote the map that lacks a key.
    fn map_from_data(&self) -> Option<Span> {
        let map = self.child(0).filter(|_| self.failure.fault == Fault::MissingKey)?;
        let (input, path) = Focus::new(map, &[]).maker(self.program, self.trace).input(self.program, self.trace)?;
        self.finder.place(input, &path)
    }

    fn in_require(&self) -> bool {
        self.program[self.failure.root].role == Role::Require && self.failure.open.len() == 2
    }

    fn expr(&self, step: StepId) -> &Expr {
        &self.program[self.trace[step].expr]
    }

    fn child(&self, position: usize) -> Option<StepId> {
        self.trace.children(*self.failure.open.last()?).nth(position)
    }

    fn operand(&self, position: usize) -> Option<Typed<'_>> {
        let step = self.child(position)?;
        Some(self.program.types.typed(&self.expr(step).ty, self.trace[step].value.as_ref()?))
    }
}
