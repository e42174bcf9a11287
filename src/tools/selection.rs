//! The values that a user asks to see: each a path such as `attacks[0].to_hit`, or any expression.

use crate::language::check::RuleId;
use crate::language::data::path;
use crate::language::diagnostic::{Errors, Result};
use crate::language::sheet::{Evaluator, Instance, Results, Sheet};
use crate::language::source::{Source, Span};
use crate::language::syntax::token;
use crate::language::value::{Part, Type, Value};

#[derive(Clone)]
pub(crate) struct Selection {
    /// The sheet that was asked about, or a copy with a rule for each expression.
    sheet: Sheet,
    is_copy: bool,
    wanted: Vec<RuleId>,
    evaluator: Evaluator,
    pub(crate) picks: Vec<Pick>,
}

#[derive(Clone)]
pub(crate) struct Pick {
    pub(crate) written: Span,
    pub(crate) ty: Type,
    pub(crate) rule: RuleId,
    parts: Vec<Part>,
}

impl Selection {
    /// Without `keeps_requires`, it serves an instance that lacks some of its inputs.
    pub(crate) fn new(sheet: &Sheet, texts: &[Source], keeps_requires: bool) -> Result<Self> {
        let paths: Vec<_> =
            texts.iter().map(|text| path::to_value(sheet.program(), sheet.name(), &text.whole())).collect();
        let (mut errors, mut expressions) = (Errors::default(), Vec::new());
        for (text, path) in texts.iter().zip(&paths) {
            match path {
                Ok(_) => {}
                Err(error) if is_only_a_path(text.text()) => errors.extend(error.clone()),
                Err(_) => expressions.push(text.clone()),
            }
        }
        let is_copy = !expressions.is_empty() || !keeps_requires;
        let extended = match is_copy {
            true => errors.take(Sheet::with_expressions(Some(sheet), &expressions, keeps_requires)),
            false => Some((sheet.clone(), Vec::new())),
        };
        let (sheet, added) = errors.or_some(extended)?;

        let (mut added, mut picks, mut wanted) = (added.into_iter(), Vec::new(), Vec::new());
        for (text, path) in texts.iter().zip(paths) {
            let written = text.whole();
            let pick = match path {
                Ok(path) => Pick { written, ty: path.declared.ty, rule: path.root, parts: path.parts },
                Err(_) => {
                    let Some(rule) = added.next() else { continue };
                    Pick { written, ty: sheet.program()[rule].ty.clone(), rule, parts: Vec::new() }
                }
            };
            if !wanted.contains(&pick.rule) {
                wanted.push(pick.rule);
            }
            picks.push(pick);
        }
        Ok(Self { evaluator: sheet.evaluator_of_rules(wanted.clone()), sheet, is_copy, wanted, picks })
    }

    pub(crate) fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub(crate) fn evaluator(&self) -> Evaluator {
        self.evaluator.clone()
    }

    /// An instance of the sheet that was asked about, as one that the evaluator takes.
    pub(crate) fn adapt(&self, instance: &Instance) -> Instance {
        if self.is_copy { self.sheet.carry_over(instance) } else { instance.clone() }
    }

    /// A value for each pick. A path that leads nowhere, such as to a second item of one, gives `none`.
    pub(crate) fn values(&self, results: &Results<'_>) -> Vec<Value> {
        let wholes = results.values();
        let value = |pick: &Pick| {
            let position = self.wanted.iter().position(|&rule| rule == pick.rule)?;
            wholes[position].at(&pick.parts).cloned()
        };
        self.picks.iter().map(|pick| value(pick).unwrap_or_default()).collect()
    }
}

/// A mistake in a name with fields and fixed keys is best told as one in a path.
fn is_only_a_path(text: &str) -> bool {
    let mut previous = "";
    token::scan(text).all(|token| {
        let word = token.text(text);
        let fits = match token.kind {
            token::Kind::Name => previous != "[",
            token::Kind::Symbol => matches!(word, "." | "[" | "]") && !previous.is_empty(),
            _ => matches!(previous, "." | "["),
        };
        previous = word;
        fits
    })
}

/// Each item of lists such as `hp,opposed(a, 50)`, once. Messages name them by `flag`.
pub(crate) fn items(flag: &str, lists: &[String]) -> Vec<Source> {
    let mut items: Vec<Source> = Vec::new();
    for item in lists.iter().flat_map(|list| split(&Source::new(flag, list).whole())) {
        if items.iter().all(|earlier| earlier.text() != item.text()) {
            items.push(Source::new(flag, item.text()));
        }
    }
    items
}

/// Cuts at each comma that is outside brackets and quotes.
pub(super) fn split(list: &Span) -> Vec<Span> {
    let (mut items, mut start) = (Vec::new(), list.range().start);
    let (mut depth, mut is_quoted, mut is_escaped) = (0usize, false, false);
    for (at, byte) in list.range().zip(list.text().bytes()) {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' if is_quoted => is_escaped = true,
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b',' if depth == 0 => items.push(std::mem::replace(&mut start, at + 1)..at),
            _ => {}
        }
    }
    items.push(start..list.range().end);
    items.into_iter().map(|range| trimmed(&list.source().span(range))).filter(|item| !item.text().is_empty()).collect()
}

pub(super) fn trimmed(span: &Span) -> Span {
    let start = span.range().end - span.text().trim_start().len();
    span.source().span(start..start + span.text().trim().len())
}
