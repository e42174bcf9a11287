//! Reads odds: as dice notation, as a map of weights, as a list of equally likely outcomes, or as one certain outcome.

use super::Reader;
use super::ron::{Node, Shape};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::value::odds::Notation;
use crate::language::value::{Domain, Fault, Odds, Type, Value, mistakes};

impl Reader<'_> {
    pub(super) fn odds(&mut self, node: &Node, outcome: &Type, domain: &Domain) -> Option<Value> {
        let may_be_dice = matches!(node.shape, Shape::Text(_) | Shape::Number | Shape::Bare) && outcome.is_number();
        let written = if let Shape::Text(text) = &node.shape { &**text } else { node.span.text() };
        let worked = if may_be_dice && (*outcome == Type::Int || written.contains(['d', 'D'])) {
            let notation = match Notation::parse(written) {
                Ok(notation) => notation,
                Err(complaint) => {
                    let error = Diagnostic::new(Code::BadDice, complaint.problem).label(&node.span, "here");
                    return self.refuse(error.help(complaint.help));
                }
            };
            if notation.terms.is_empty() && written.trim().chars().skip(1).any(|sign| sign == '+' || sign == '-') {
                let error =
                    Diagnostic::new(Code::BadDice, "these odds have no dice, so they could be a range or a sum");
                return self
                    .refuse(error.label(&node.span, "here").help("write dice, a list of outcomes, or one number"));
            }
            let budget = &mut self.room.odds;
            notation.odds(budget).and_then(|odds| odds.widen(outcome, budget))
        } else if matches!(node.shape, Shape::Map(_)) {
            let weights = self.value(node, &Type::Map(outcome.clone().into(), Type::Num.into()), &Domain::Any)?;
            Odds::weighted(weights.entries(), &mut self.room.odds)
        } else if matches!(node.shape, Shape::List(_)) {
            let items = self.value(node, &outcome.clone().list(), &Domain::Any)?;
            if items.items().is_empty() {
                Err(Fault::NoOutcome)
            } else {
                Odds::pick(items.items(), &mut self.room.odds)
            }
        } else {
            Odds::of(&self.value(node, outcome, &Domain::Any)?, &mut self.room.odds)
        };
        let odds = match worked {
            Ok(odds) => Value::Odds(odds),
            Err(fault) => return self.refuse(mistakes::bad_odds(&fault).label(&node.span, "these odds")),
        };
        if let Some((_, bounds)) = domain.breach(&odds) {
            let error = Diagnostic::new(Code::OutOfDomain, format!("each outcome must be {}", bounds.in_words()));
            let error = error.label(&node.span, "can fall outside the domain").label(&bounds.span, "the domain");
            return self.refuse(error.help("correct the odds, or widen the domain in the rules"));
        }
        self.grow(odds.size() - 1, node)?;
        Some(odds)
    }
}
