//! One `--vary`: an input, and the values that it takes.
//!
//! Invariant: a range is kept as its ends, so its length costs no memory.

use crate::language::data::Reader;
use crate::language::data::path::{self, Path};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::sheet::{Instance, Sheet, setting};
use crate::language::source::{Source, Span};
use crate::language::value::{Domain, Type, Value};
use crate::tools::selection::{split, trimmed};

const FORMS: &str = "give a range, as in `1..=20`, or a list, as in `1,5,11`";

pub(super) struct Axis {
    pub(super) written: Span,
    pub(super) path: Path<usize>,
    runs: Vec<Run>,
}

enum Run {
    One(Value),
    /// Never empty, and holds both ends.
    Integers(i64, i64),
}

impl Axis {
    /// Values of the wrong type are refused here. One outside the domain fails only its own rows.
    pub(super) fn new(sheet: &Sheet, text: &str) -> Result<Self> {
        let source = Source::new("--vary", text);
        let equals = path::equals_sign(text);
        let written = trimmed(&source.span(0..equals.unwrap_or(text.len())));
        let mut axis =
            Self { path: path::to_input(sheet.program(), sheet.name(), &written)?, written, runs: Vec::new() };
        // A member is tried by its file's name, which is also what its column shows.
        if sheet.program().types.is_sheet(&axis.path.declared.ty) {
            axis.path.declared = Type::Text.into();
        }
        let Some(equals) = equals else {
            axis.runs = axis.every_value(sheet)?;
            return Ok(axis);
        };
        let (values, mut errors) = (trimmed(&source.span(equals + 1..text.len())), Errors::default());
        let items = items(&values, &axis.path.declared.ty);
        if items.is_empty() {
            return Err(bad_values("this gives no value to try", &source.whole()).into());
        }
        axis.runs = items.iter().filter_map(|item| errors.take(axis.run(sheet, item))).collect();
        errors.or(axis)
    }

    pub(super) fn count(&self) -> u128 {
        let count =
            |run: &Run| if let Run::Integers(low, high) = run { u128::from(high.abs_diff(*low)) + 1 } else { 1 };
        self.runs.iter().map(count).sum()
    }

    pub(super) fn values(&self) -> impl Iterator<Item = Value> {
        self.runs.iter().flat_map(move |run| {
            let (low, high) = if let Run::Integers(low, high) = run { (*low, *high) } else { (0, 0) };
            (low..=high).map(move |int| match (run, self.path.declared.ty.present()) {
                (Run::One(value), _) => value.clone(),
                (_, Type::Num) => Value::Num(int.into()),
                (_, Type::Real) => Value::Real(int as f64),
                _ => Value::Int(int),
            })
        })
    }

    pub(super) fn set(&self, instance: &mut Instance, value: &Value) -> Result<()> {
        match self.path.declared.domain.breach(value) {
            None => instance.store(&self.path, value.clone(), &self.written),
            Some(_) => self.set_as_text(instance, value),
        }
    }

    /// Slower than [`set`](Self::set), but an error can then point at the value.
    pub(super) fn set_as_text(&self, instance: &mut Instance, value: &Value) -> Result<()> {
        let (name, types) = (self.written.text(), &instance.sheet().program().types);
        let source = Source::new("--vary", format!("{name}={:#}", types.typed(&self.path.declared.ty, value)));
        instance.set_text(&source.span(0..name.len()), &source.span(name.len() + 1..source.text().len()))
    }

    fn every_value(&self, sheet: &Sheet) -> Result<Vec<Run>> {
        let (ty, types) = (&self.path.declared.ty, &sheet.program().types);
        let mut runs = Vec::from_iter((ty.present() != ty).then_some(Run::One(Value::None)));
        match (ty.present(), types.plain_cases(ty.present()), self.domain_ends()) {
            (Type::Bool, ..) => runs.extend([false, true].map(|truth| Run::One(Value::Bool(truth)))),
            (Type::Int, _, [Some(low), Some(high)]) if low <= high => runs.push(Run::Integers(low, high)),
            (_, Some(cases @ 1..), _) => runs.extend((0..cases as u32).map(|tag| Run::One(Value::Case(tag)))),
            _ => {
                let message = format!("the values of `{}` cannot all be listed", self.written.text());
                return Err(bad_values(&message, &self.written).into());
            }
        }
        Ok(runs)
    }

    fn domain_ends(&self) -> [Option<i64>; 2] {
        let Domain::Within(bounds) = &self.path.declared.domain else { return [None, None] };
        let (low, high) = bounds.integers();
        [bounds.low.as_ref().map(|_| low), bounds.high.as_ref().map(|_| high)]
    }

    fn run(&self, sheet: &Sheet, item: &Span) -> Result<Run> {
        let ty = &self.path.declared.ty;
        if let Some((low, high)) = item.text().split_once("..").filter(|_| ty.present().is_number()) {
            return Ok(self.range(item, low, high)?);
        }
        let (node, mut errors) = (setting(sheet, item, ty), Errors::default());
        if node.is_err() && ty.present().is_number() {
            return Err(bad_values("this is neither a number nor a range", item).into());
        }
        let value = Reader::new(&sheet.program().types, &mut errors).value(&node?, ty, &Domain::Any);
        errors.or_some(value).map(Run::One)
    }

    /// An end that is left out is the domain's.
    fn range(&self, item: &Span, low: &str, high: &str) -> Result<Run, Diagnostic> {
        let end = |text: &str, domains: Option<i64>| match text.trim() {
            "" => domains.ok_or_else(|| bad_values("this range needs both its ends", item)),
            digits => {
                digits.replace('_', "").parse().map_err(|_| bad_values("a range's ends must be whole numbers", item))
            }
        };
        let [least, greatest] = self.domain_ends();
        let leaves_out_end = !high.is_empty() && !high.starts_with('=');
        let (low, high) = (end(low, least)?, end(high.strip_prefix('=').unwrap_or(high), greatest)?);
        let high = high.checked_sub(leaves_out_end.into()).filter(|&high| low <= high).ok_or_else(|| {
            Diagnostic::new(Code::EmptyRange, "this range holds no number")
                .label(item, "empty")
                .help("put the lower end first, and write `..=` to include the upper one")
        })?;
        Ok(Run::Integers(low, high))
    }
}

fn bad_values(message: &str, at: &Span) -> Diagnostic {
    Diagnostic::new(Code::BadSweep, message).label(at, "here").help(FORMS)
}

/// The items of `a, b` or `[a, b]`. Brackets that the type needs belong to an item.
fn items(list: &Span, ty: &Type) -> Vec<Span> {
    let items = split(list);
    let opening = list.text().chars().filter(|character| !character.is_whitespace()).take_while(|&c| c == '[').count();
    let levels = std::iter::successors(Some(ty.present()), |ty| Some(ty.item()?.present()));
    let needed = levels.take_while(|ty| matches!(ty, Type::List(_) | Type::Set(_))).count();
    match &items[..] {
        [only] if opening > needed && only.text().ends_with(']') => {
            split(&only.source().span(only.range().start + 1..only.range().end - 1))
        }
        _ => items,
    }
}
