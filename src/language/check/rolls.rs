//! Dice notation in a formula, and advice for a formula that uses a roll as if it were the number rolled.

use std::ops::Range;

use super::{Checker, ExprId};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Span;
use crate::language::syntax::token::is_word_character;
use crate::language::value::Type;
use crate::language::value::odds::Notation;
use crate::language::value::ops::{OddsOp, Op};

/// A longer formula is not repeated in advice.
const QUOTED_BYTES: usize = 200;

impl Checker<'_> {
    pub(super) fn notation(&mut self, span: &Span) -> ExprId {
        match Notation::parse(span.text()) {
            Ok(notation) => self.apply(Op::Odds(OddsOp::Written(notation.into())), [], Type::Int.odds(), span),
            Err(complaint) => {
                let error = Diagnostic::new(Code::BadDice, complaint.problem).label(span, "here");
                self.reject(error.help(complaint.help), span)
            }
        }
    }

    pub(super) fn is_roll(&self, expr: ExprId) -> bool {
        self.program[expr].ty.outcome().is_some()
    }

    /// The operands, or if any is a roll, stand-ins for them after one error.
    pub(super) fn refuse_rolls(&mut self, operands: Vec<ExprId>, function: &str, whole: &Span) -> Vec<ExprId> {
        let Some(&roll) = operands.iter().find(|&&operand| self.is_roll(operand)) else { return operands };
        self.errors.push(self.advise_naming_rolls(self.unsuitable(roll, "a number"), function, &operands, whole));
        operands.iter().map(|_| self.unknown(whole)).collect()
    }

    /// Advises writing the formula at `whole` inside `function`, which is `odds` or `chance`, with a `for` for each roll.
    pub(super) fn advise_naming_rolls(
        &self,
        error: Diagnostic,
        function: &str,
        operands: &[ExprId],
        whole: &Span,
    ) -> Diagnostic {
        let whole = &enclosing_calls(whole, &["floor", "ceil", "round", "abs"]);
        let (text, mut done) = (whole.source().text(), whole.range().start);
        let rolls: Vec<&Span> =
            operands.iter().filter(|&&operand| self.is_roll(operand)).map(|&roll| &self.program[roll].span).collect();
        let mut names = self.unused_names(if rolls.len() == 1 { "rxyzn" } else { "abcefghijk" }, whole);
        let (mut body, mut clauses) = (String::new(), String::new());
        for roll in rolls {
            let place = with_parentheses(text, roll.range(), done..whole.range().end);
            let Some(name) = names.next().filter(|_| whole.text().len() <= QUOTED_BYTES && done <= place.start) else {
                return error
                    .help(format!("name each roll's outcome with `for`, as in `{function}(... for r in 1d20)`"));
            };
            body += &format!("{}{name}", &text[done..place.start]);
            clauses += &format!(" for {name} in {}", roll.text());
            done = place.end;
        }
        let formula = format!("{function}({body}{}{clauses})", &text[done..whole.range().end]);
        let aim = if function == "chance" { "the chance that it holds" } else { "the odds of the result" };
        let on_one_line = formula.split_whitespace().collect::<Vec<_>>().join(" ");
        let help = format!(
            "for {aim}, write `{on_one_line}`\nfor one number from a roll, take its `avg`, `lowest` or `highest`"
        );
        // In `chance(1d20 >= 15)` the function is there already.
        error.help(help).fix(&enclosing_calls(whole, &[function]), formula)
    }

    /// Those of `letters` that the formula does not use as names.
    fn unused_names(&self, letters: &'static str, formula: &Span) -> impl Iterator<Item = char> {
        let text = &formula.text()[..formula.text().floor_char_boundary(QUOTED_BYTES)];
        letters
            .chars()
            .filter(move |&letter| !text.split(|c| !is_word_character(c)).any(|word| word.chars().eq([letter])))
    }
}

/// The formula, with each call of one of `functions` that has it for its only argument.
fn enclosing_calls(formula: &Span, functions: &[&str]) -> Span {
    let (text, mut place) = (formula.source().text(), formula.range());
    while let Some(before) = text[..place.start].trim_end().strip_suffix('(')
        && let Some(after) = text[place.end..].trim_start().strip_prefix(')')
    {
        let start = before.trim_end_matches(is_word_character).len();
        if !functions.contains(&&before[start..]) {
            break;
        }
        place = start..text.len() - after.len();
    }
    formula.source().span(place)
}

/// The place, with any parentheses that only group it.
fn with_parentheses(text: &str, place: Range<usize>, within: Range<usize>) -> Range<usize> {
    let (Some(before), Some(after)) = (text.get(within.start..place.start), text.get(place.end..within.end)) else {
        return place;
    };
    match (before.trim_end().strip_suffix('('), after.trim_start().strip_prefix(')')) {
        (Some(before), Some(after)) if !before.ends_with(is_word_character) => {
            within.start + before.len()..within.end - after.len()
        }
        _ => place,
    }
}
