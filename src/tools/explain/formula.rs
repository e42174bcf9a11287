//! Writes a formula as it ran: its own text, with each choice replaced by the branch taken, and again with values for names.
//!
//! The recursion here follows one expression, and so is bounded by the nesting limit.

use std::ops::Range;

use super::subject::written_path;
use super::{Run, Step, TEXT_BYTES};
use crate::language::check::{ExprKind, Form};
use crate::language::diagnostic::wording;
use crate::language::sheet::origin::Focus;
use crate::language::source::Span;
use crate::language::syntax::token::is_word_character;
use crate::language::tape::StepId;
use crate::language::value::ops::{CollectionOp, OddsOp, Op};

/// A name is not replaced by a longer value than this.
const FILLED_BYTES: usize = 32;

/// An expression as written, and with its values filled in.
pub(super) struct Phrase {
    pub(super) written: String,
    pub(super) filled: String,
}

/// Collects the reasons for the branches that it passes.
pub(super) struct Writer<'r, 'a> {
    pub(super) run: &'r Run<'a>,
    pub(super) because: Vec<String>,
}

impl Run<'_> {
    /// Gives the expression of this formula that made the part wanted.
    pub(super) fn describe_formula(&self, start: Focus, step: &mut Step) -> Focus {
        let mut writer = Writer { run: self, because: Vec::new() };
        let maker = writer.settle(start);
        let Phrase { written, filled } = if self.builds(maker.step) || !maker.path.is_empty() {
            // Each part has a step of its own.
            let path = self.value(maker.step).map(|whole| written_path(whole, maker.path.iter().rev()));
            let text = self.expr(maker.step).span.text();
            let record = text.split_once('{').filter(|(name, _)| {
                self.builds(maker.step) && name.starts_with(char::is_uppercase) && !name.contains('(')
            });
            let written = record.map_or_else(|| one_line(text), |(name, _)| one_line(name) + " { … }")
                + &path.unwrap_or_default();
            Phrase { filled: written.clone(), written }
        } else {
            writer.phrase(maker.step)
        };
        self.spend((written.len() + filled.len() + writer.because.iter().map(String::len).sum::<usize>()) as u64);
        step.filled = Some(filled).filter(|filled| *filled != written && *filled != step.shown);
        step.formula = Some(written);
        step.because = writer.because;
        maker
    }
}

impl Writer<'_, '_> {
    /// Moves into the branches taken, and the parts wanted, without leaving the formula.
    pub(super) fn settle(&mut self, mut focus: Focus) -> Focus {
        while let Some(inner) = self.inward(&focus) {
            focus = inner;
        }
        focus
    }

    fn inward(&mut self, focus: &Focus) -> Option<Focus> {
        let (run, expr) = (self.run, self.run.expr(focus.step));
        let children = run.children(focus.step);
        let step = match (&expr.kind, &children[..]) {
            (ExprKind::Apply(Op::Retype | Op::Widen(_) | Op::Check(_), _), &[inner]) => inner,
            (ExprKind::Choose(choice), [conditions @ .., branch]) if matches!(choice.form, Form::If) => {
                conditions.iter().for_each(|&condition| self.condition(condition));
                *branch
            }
            (ExprKind::Block(bindings, _), &[subject, choice])
                if run.program[bindings[0].local].name.is_none() && !run.builds(choice) =>
            {
                self.branch_on(subject, choice)?
            }
            (ExprKind::Block(..) | ExprKind::Labelled(_), &[.., body]) => body,
            _ if run.builds(focus.step) && !focus.path.is_empty() => {
                let part = run.back(focus)?;
                run.filters(focus.step, part.step).into_iter().for_each(|filter| self.condition(filter));
                return Some(part);
            }
            _ => return None,
        };
        Some(Focus { step, path: focus.path.clone() })
    }

    /// The branch that a `match` or a `??` took. A `?.` reads as one name, and has none.
    fn branch_on(&mut self, subject: StepId, step: StepId) -> Option<StepId> {
        let (run, expr) = (self.run, self.run.expr(step));
        let ExprKind::Choose(choice) = &expr.kind else { return None };
        let branch = run.last_child(step)?;
        let arm = choice.arms.iter().position(|arm| arm.value == run.trace[branch].expr);
        match (&choice.form, arm) {
            (Form::Match(patterns), _) => self.matched(subject, patterns.get(arm.unwrap_or(choice.arms.len()))),
            _ if run.program[choice.arms.first()?.value].span == expr.span => return None,
            (_, Some(_)) => self.matched(subject, None),
            (_, None) => return Some(subject),
        }
        Some(branch)
    }

    pub(super) fn phrase(&mut self, step: StepId) -> Phrase {
        let (run, step) = (self.run, self.settle(Focus::new(step, &[])).step);
        let (expr, value) = (run.expr(step), || run.value(step).map(|value| run.show(value)));
        if self.is_read(step) {
            let written = one_line(expr.span.text());
            let filled = value().filter(|value| value.len() <= FILLED_BYTES).unwrap_or_else(|| written.clone());
            return Phrase { written, filled };
        }
        // A field that a record leaves out is placed at its declaration, which says nothing of its value.
        let is_default = matches!(expr.kind, ExprKind::Constant(_)) && self.is_field_name(&expr.span);
        match value().filter(|_| is_default) {
            Some(value) => Phrase { written: value.clone(), filled: value },
            None => self.splice(step),
        }
    }

    fn is_field_name(&self, span: &Span) -> bool {
        span.text().starts_with(|first: char| first.is_lowercase() || first == '_')
            && !matches!(span.text(), "true" | "false" | "none")
    }

    /// Whether a settled step is shown as one value, and not worked through.
    fn is_read(&self, step: StepId) -> bool {
        use CollectionOp::{Concat, Entry, GetEntry, GetItem, Item, Sum};
        match &self.run.expr(step).kind {
            ExprKind::Constant(_) | ExprKind::Choose(_) => false,
            ExprKind::Apply(Op::Odds(OddsOp::Chance), _) => true,
            // The sum of nothing reads better as 0.
            ExprKind::Apply(Op::Collection(Sum), _) => {
                let list = self.run.trace.children(step).next().and_then(|list| self.run.value(list));
                list.is_some_and(|list| list.value.items().is_empty())
            }
            ExprKind::Apply(op, _) => {
                matches!(
                    op,
                    Op::Field(_) | Op::Cell | Op::Text | Op::Collection(Concat | Entry | GetEntry | Item | GetItem)
                )
            }
            _ => true,
        }
    }

    /// The step's own text, with each child's phrase in the child's place.
    fn splice(&mut self, step: StepId) -> Phrase {
        let (run, span) = (self.run, &self.run.expr(step).span);
        let (text, whole) = (span.source().text(), span.range());
        let mut children = run.children(step);
        children.retain(|&child| !matches!(run.expr(child).kind, ExprKind::Constant(_)));
        children.sort_by_key(|&child| run.expr(child).span.range().start);
        let (mut lines, mut done) = ([String::new(), String::new()], whole.start);
        for child in children {
            let place = &run.expr(child).span;
            if place.source() != span.source() || place.range().start < done || place.range().end > whole.end {
                continue;
            }
            if lines[0].len() > 2 * TEXT_BYTES {
                break;
            }
            let settled = self.settle(Focus::new(child, &[])).step;
            let Phrase { written, filled } = self.phrase(settled);
            let is_replaced = *place != *span && (self.is_read(settled) || run.expr(settled).span != *place);
            let (range, is_enclosed) = match is_replaced {
                true => surroundings(text, done..whole.end, place.range()),
                false => (place.range(), true),
            };
            for (line, piece) in lines.iter_mut().zip([written, filled]) {
                line.push_str(clipped(&text[done..range.start]));
                line.push_str(&if is_enclosed || !is_loose(&piece) { piece } else { format!("({piece})") });
            }
            done = range.end;
        }
        let [written, filled] = lines.map(|line| one_line(&(line + clipped(&text[done..whole.end]))));
        Phrase { written, filled }
    }
}

/// The text to replace for `place`, which takes in parentheses that only group it, and whether brackets or commas enclose it.
fn surroundings(text: &str, within: Range<usize>, place: Range<usize>) -> (Range<usize>, bool) {
    let (before, after) = (text[within.start..place.start].trim_end(), text[place.end..within.end].trim_start());
    match (before.strip_suffix('('), after.strip_prefix(')')) {
        (Some(before), Some(after)) if !before.ends_with(is_word_character) => {
            (within.start + before.len()..within.end - after.len(), false)
        }
        _ => (place, before.ends_with(['(', '[', ',', ':']) && after.starts_with([')', ']', ',', '}'])),
    }
}

/// Whether text needs parentheses beside an operator, as `2d6 + 1`, `1/8` and `-1` do.
fn is_loose(text: &str) -> bool {
    let mut depth = 0;
    let mut is_operator = |character: char| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        depth == 0 && " /-".contains(character)
    };
    !text.starts_with('"') && text.chars().any(&mut is_operator)
}

/// Enough of a source's text to fill a formula.
fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(8 * TEXT_BYTES)]
}

/// Source text without its comments, line breaks and indentation.
pub(super) fn one_line(source: &str) -> String {
    let (mut line, mut in_text, mut spaced) = (String::new(), false, false);
    let mut characters = clipped(source).chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' if in_text => line.extend([character].into_iter().chain(characters.next())),
            '/' if !in_text && characters.peek() == Some(&'/') => {
                spaced = characters.any(|character| matches!(character, '\n' | '\r'));
            }
            _ if !in_text && character.is_whitespace() => spaced = true,
            _ => {
                if !in_text && ")]}".contains(character) && line.ends_with(',') {
                    line.pop();
                }
                if std::mem::take(&mut spaced) && !line.ends_with(['(', '[']) && !")]".contains(character) {
                    line.push(' ');
                }
                in_text ^= character == '"';
                line.push(character);
            }
        }
    }
    wording::brief(line.trim(), TEXT_BYTES)
}
