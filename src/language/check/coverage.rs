//! Proves that a match covers every value, or finds values that it misses.
//!
//! The patterns form a matrix with a column for each part of the value. Each way in which the first column's value can
//! start keeps some rows; if none is left, that is a miss. This can take exponential time, so it runs on fuel.

use super::patterns::Pattern;
use crate::language::limits::NESTING;
use crate::language::value::{Kind, Num, Type, Types, Value};

/// The patterns that all of a sheet's proofs may visit.
pub(super) const FUEL: usize = 20_000_000;

/// What it costs to list one way in which a value can start.
const START: usize = 16;

pub(super) enum Coverage {
    Complete,
    Misses(Vec<String>),
    TooIntricate,
}

/// The patterns still to match, the next one last.
type Row<'a> = Vec<&'a Pattern>;

/// One way in which a value can start.
struct Start<'a> {
    /// How a pattern writes it; `None` for a present optional, which is written as its value.
    name: Option<String>,
    parts: Vec<&'a Type>,
    rows: Vec<Row<'a>>,
}

struct Prover<'a> {
    types: &'a Types,
    fuel: &'a mut usize,
}

pub(super) fn check(patterns: &[Pattern], ty: &Type, types: &Types, fuel: &mut usize) -> Coverage {
    if patterns.iter().any(Pattern::matches_anything) {
        return Coverage::Complete;
    }
    match (Prover { types, fuel }).misses(patterns.iter().map(|pattern| vec![pattern]).collect(), &[ty], 0) {
        None => Coverage::TooIntricate,
        Some(misses) if misses.is_empty() => Coverage::Complete,
        Some(misses) => Coverage::Misses(misses.into_iter().flatten().collect()),
    }
}

impl<'a> Prover<'a> {
    /// Values that no row matches, a pattern for each column. Below the top it stops at the first.
    fn misses(&mut self, rows: Vec<Row<'a>>, columns: &[&'a Type], depth: usize) -> Option<Vec<Vec<String>>> {
        self.burn((rows.len() + 1) * columns.len())?;
        if rows.iter().any(|row| row.iter().all(|pattern| pattern.matches_anything()))
            || columns.last() == Some(&&Type::Never)
        {
            return Some(Vec::new());
        }
        let (Some((ty, rest)), false) = (columns.split_last(), rows.is_empty()) else {
            return Some(vec![vec!["_".to_owned(); columns.len()]]);
        };
        let mut misses = Vec::new();
        for Start { name, parts, rows } in self.starts(rows, ty).filter(|_| depth <= 2 * NESTING)? {
            let columns: Vec<&Type> = rest.iter().chain(parts.iter().rev()).copied().collect();
            let Some(mut miss) = self.misses(rows, &columns, depth + 1)?.into_iter().next() else { continue };
            let payload: Vec<String> = miss.drain(rest.len()..).rev().collect();
            miss.push(match name {
                Some(name) if payload.is_empty() => name,
                Some(name) => format!("{name}({})", payload.join(", ")),
                None => payload.concat(),
            });
            misses.push(miss);
            if depth > 0 {
                break;
            }
        }
        Some(misses)
    }

    /// Sorts the rows by the starts that their next pattern allows.
    fn starts(&mut self, mut rows: Vec<Row<'a>>, ty: &'a Type) -> Option<Vec<Start<'a>>> {
        let mut heads = Vec::new();
        while let Some(mut row) = rows.pop() {
            match row.pop()? {
                Pattern::Either(parts) => {
                    self.burn(parts.len() * row.len())?;
                    rows.extend(parts.iter().map(|part| [&row[..], &[part]].concat()));
                }
                head => heads.push((head, row)),
            }
        }
        let samples = samples(heads.iter().map(|(head, _)| *head), ty);
        let mut starts = self.empty_starts(ty, &samples, heads.iter().all(|(head, _)| head.matches_anything()));
        self.burn(START * starts.len())?;
        for (head, rest) in heads {
            let (allowed, parts): (_, Vec<&Pattern>) = match head {
                Pattern::None | Pattern::Equal(Value::Bool(false)) => (0..1, Vec::new()),
                Pattern::Equal(Value::Bool(true)) => (1..2, Vec::new()),
                Pattern::Present(inner) => (1..2, vec![inner]),
                Pattern::Case(tag, parts) if self.is_enum(ty) => {
                    (*tag as usize..*tag as usize + 1, parts.iter().rev().collect())
                }
                Pattern::Numbers(bounds) => {
                    let start = samples.partition_point(|sample| bounds.low.as_ref().is_some_and(|low| sample < low));
                    (
                        start..samples.partition_point(|sample| bounds.high.as_ref().is_none_or(|high| sample <= high)),
                        Vec::new(),
                    )
                }
                _ if head.matches_anything() => (0..starts.len(), Vec::new()),
                _ => continue,
            };
            for start in starts.get_mut(allowed)? {
                self.burn(rest.len() + start.parts.len() + 4)?;
                let padding = std::iter::repeat_n(&Pattern::Any, start.parts.len() - parts.len());
                start.rows.push(rest.iter().chain(&parts).copied().chain(padding).collect());
            }
        }
        Some(starts)
    }

    fn empty_starts(&self, ty: &'a Type, samples: &[Num], untested: bool) -> Vec<Start<'a>> {
        let plain = |name: String| Start { name: Some(name), parts: Vec::new(), rows: Vec::new() };
        match (ty, self.types.named(ty)) {
            _ if untested => vec![plain("_".to_owned())],
            (Type::Bool, _) => ["false", "true"].map(|name| plain(name.to_owned())).into(),
            (Type::Optional(inner), _) => {
                vec![plain("none".to_owned()), Start { name: None, parts: vec![inner], rows: Vec::new() }]
            }
            (Type::Int | Type::Num | Type::Real, _) => samples.iter().map(|sample| plain(sample.to_string())).collect(),
            (_, Some(named)) if named.kind == Kind::Enum => named
                .cases()
                .iter()
                .map(|case| Start {
                    parts: case.payload.iter().map(|part| &part.ty).collect(),
                    ..plain(case.name.to_string())
                })
                .collect(),
            // Text, dice and tables always have one more value.
            _ => vec![plain("_".to_owned())],
        }
    }

    fn is_enum(&self, ty: &Type) -> bool {
        self.types.named(ty).is_some_and(|named| named.kind == Kind::Enum)
    }

    fn burn(&mut self, fuel: usize) -> Option<()> {
        *self.fuel = self.fuel.saturating_sub(fuel);
        (*self.fuel > 0).then_some(())
    }
}

/// Ascending numbers, one at least from each stretch that the patterns' bounds mark off.
fn samples<'a>(patterns: impl Iterator<Item = &'a Pattern>, ty: &Type) -> Vec<Num> {
    let ends = |pattern: &'a Pattern| {
        if let Pattern::Numbers(bounds) = pattern { [bounds.low.clone(), bounds.high.clone()] } else { [None, None] }
    };
    let mut bounds: Vec<Num> = patterns.flat_map(ends).flatten().collect();
    bounds.sort();
    let one = Num::from(1);
    let between =
        |pair: &[Num]| if *ty == Type::Int { pair[0].add(&one) } else { pair[0].add(&pair[1])?.div(&2.into()) };
    let outside = [bounds.first().map(|first| first.sub(&one)), bounds.last().map(|last| last.add(&one))];
    let mut samples: Vec<Num> = bounds.windows(2).map(between).chain(outside.into_iter().flatten()).flatten().collect();
    samples.extend(bounds);
    samples.sort();
    samples.dedup();
    samples
}
