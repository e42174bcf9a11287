//! Types the calls of the library's functions on odds.
//!
//! `odds(body for x in a for y in b)` needs no form of its own. Each `for` becomes a plain comprehension over the outcomes,
//! whose values [`OddsOp::Mix`] then weighs, and the next `for` is that comprehension's value.

use super::Call;
use crate::language::check::coerce::MAY_BE_NONE;
use crate::language::check::{Checker, Clause, ExprId, ExprKind, LocalId};
use crate::language::source::Span;
use crate::language::syntax::ast;
use crate::language::value::Type;
use crate::language::value::odds::End;
use crate::language::value::ops::{CollectionOp, OddsOp, Op};

/// A `for` of an `odds(...)`, and the other clauses up to the next.
struct Draw {
    odds: ExprId,
    outcome: LocalId,
    clauses: Vec<Clause>,
}

impl Checker<'_> {
    pub(super) fn odds(&mut self, call: Call<'_>) -> ExprId {
        let hint = call.hint.and_then(|hint| hint.present().outcome());
        let (draws, body) = self.draws(&call.arguments[0], hint);
        self.mix(draws, body, call.span)
    }

    pub(super) fn chance(&mut self, call: Call<'_>) -> ExprId {
        let (draws, mut body) = self.draws(&call.arguments[0], Some(&Type::Bool));
        if !matches!(self.ty(body).outcome().unwrap_or(&self.ty(body)), Type::Bool | Type::Never | Type::Unknown) {
            body = self.refuse(body, "a truth", "compare the outcome, as in `chance(r >= 15 for r in 1d20)`");
        }
        let odds = self.mix(draws, body, call.span);
        self.apply(Op::Odds(OddsOp::Chance), [odds], Type::Num, call.span)
    }

    /// The draws of a comprehension, and its body. Any other argument is one draw, whose outcome is the body.
    fn draws(&mut self, argument: &ast::Expr, hint: Option<&Type>) -> (Vec<Draw>, ExprId) {
        let ast::ExprKind::List { items, clauses: written } = &argument.ungrouped().kind else {
            return self.lone_draw(argument);
        };
        if written.is_empty() {
            return self.lone_draw(argument);
        }
        let (mark, mut draws) = (self.scope.mark(), Vec::<Draw>::new());
        for clause in written {
            // A `let` is a `for` over one item, and so needs no weighing.
            let is_let = matches!(&clause.expr.kind, ast::ExprKind::List { items, clauses } if items.len() == 1 && clauses.is_empty());
            if let Some(draw) = draws.last_mut()
                && (is_let || clause.name.is_none())
            {
                draw.clauses.extend(self.clauses(std::slice::from_ref(clause)));
            } else if let Some(name) = &clause.name {
                let source = self.source_of_outcomes(&clause.expr);
                let draw = self.draw(source, Some(name));
                self.scope.bind(name.text(), draw.outcome);
                draws.push(draw);
            }
        }
        let body = self.infer(&items[0], hint);
        self.scope.leave(mark);
        (draws, body)
    }

    fn lone_draw(&mut self, argument: &ast::Expr) -> (Vec<Draw>, ExprId) {
        let errors = self.errors.count();
        let mut source = self.source_of_outcomes(argument);
        if self.errors.count() > errors {
            // The error in `chance(1d20 >= 15)` has said all that there is to say.
            source = self.unknown(&argument.span);
        }
        if let Type::Map(key, _) = self.ty(source) {
            let weights = self.coerce(source, &Type::Map(key.clone(), Type::Num.into()));
            source = self.wrap(Op::Odds(OddsOp::Weighted), weights, Type::Odds(key));
        }
        let draw = self.draw(source, None);
        let body = self.read_local(draw.outcome, &argument.span);
        (vec![draw], body)
    }

    /// The name of an enum or a table stands for its cases.
    fn source_of_outcomes(&mut self, written: &ast::Expr) -> ExprId {
        if matches!(written.kind, ast::ExprKind::Capitalised) {
            self.sequence(written)
        } else {
            self.infer(written, None)
        }
    }

    fn draw(&mut self, source: ExprId, name: Option<&Span>) -> Draw {
        const WANTED: &str = "dice, odds or a list";
        let odds = match self.ty(source) {
            Type::Odds(_) => source,
            Type::Dice => self.coerce(source, &Type::Int.odds()),
            Type::List(item) | Type::Set(item) => self.wrap(Op::Odds(OddsOp::Pick), source, Type::Odds(item)),
            Type::Map(..) => {
                self.refuse(source, WANTED, "write `odds(map)` to take its values as weights, or else `keys(map)`")
            }
            Type::Int => self.refuse(source, WANTED, "for a die with that many faces, write `dice(1, n)`"),
            Type::Num
            | Type::Real
            | Type::Bool
            | Type::Text
            | Type::Named(_)
            | Type::Optional(_)
            | Type::Never
            | Type::Unknown => self.refuse(
                source,
                WANTED,
                "name an outcome of a roll with `for`, as in `chance(r >= 15 for r in 1d20)`",
            ),
        };
        let outcome = self.add_local(name, self.ty(odds).outcome().cloned().unwrap_or(Type::Unknown));
        Draw { odds, outcome, clauses: Vec::new() }
    }

    fn mix(&mut self, draws: Vec<Draw>, body: ExprId, span: &Span) -> ExprId {
        let ty = self.ty(body);
        if ty.present() != &ty && ty.present().outcome().is_some() {
            return self.refuse(body, "an outcome, dice or odds", MAY_BE_NONE);
        }
        let odds = ty.outcome().unwrap_or(&ty).clone().odds();
        let mut result = body;
        for (position, Draw { odds: source, outcome, mut clauses }) in draws.into_iter().enumerate().rev() {
            let (at, list) = (self.program[source].span.clone(), self.program[outcome].ty.clone().list());
            result = self.with_temporary(source, span, |checker, source| {
                let again = checker.node(checker.program[source].kind.clone(), checker.ty(source), &at);
                let outcomes = checker.wrap(Op::Odds(OddsOp::Outcomes), again, list);
                clauses.insert(0, Clause { local: Some(outcome), expr: outcomes });
                let items = vec![checker.read_local(outcome, &at), result];
                // As in a map's comprehension, the list holds keys and values in turn, and no other type describes that.
                let pairs = Type::Map(checker.program[outcome].ty.clone().into(), checker.ty(result).into());
                let results = checker.node(ExprKind::Collect(clauses, items), pairs, span);
                checker.apply(Op::Odds(OddsOp::Mix { settle: position == 0 }), [source, results], odds.clone(), span)
            });
        }
        result
    }

    /// Odds, from an argument that is odds, dice or a whole number; and the type of their outcomes.
    fn roll(&mut self, argument: &ast::Expr) -> (ExprId, Type) {
        let roll = self.infer(argument, None);
        match self.ty(roll) {
            Type::Odds(outcome) => (roll, Type::clone(&outcome)),
            Type::Int | Type::Dice | Type::Never => (self.coerce(roll, &Type::Int.odds()), Type::Int),
            Type::List(_) | Type::Set(_) | Type::Map(..) => {
                (self.refuse(roll, "dice or odds", "make a die of your own with `odds([1, 1, 2, 3])`"), Type::Unknown)
            }
            Type::Num | Type::Real | Type::Bool | Type::Text | Type::Named(_) | Type::Optional(_) | Type::Unknown => {
                (self.refuse(roll, "dice or odds", "give dice, such as `1d6`"), Type::Unknown)
            }
        }
    }

    /// Odds whose outcomes can be added, or else `Unknown`.
    pub(crate) fn numeric_odds(&mut self, odds: ExprId) -> ExprId {
        let help = match self.ty(odds).outcome() {
            None | Some(Type::Int | Type::Num) => return odds,
            Some(Type::Never) => return self.coerce(odds, &Type::Int.odds()),
            Some(Type::Bool) => "to count truths, write `odds(if hit then 1 else 0 for hit in ...)`",
            Some(Type::List(_)) => "to add up a pool, write `odds(sum(faces) for faces in ...)`",
            Some(Type::Real | Type::Text | Type::Dice | Type::Named(_) | Type::Set(_) | Type::Map(..))
            | Some(Type::Optional(_) | Type::Odds(_) | Type::Unknown) => {
                "turn each outcome into an `Int` or a `Num`, with `odds(... for outcome in ...)`"
            }
        };
        self.refuse(odds, "odds of exact numbers", help)
    }

    /// `avg`, `lowest` or `highest`: of odds as `of_odds`, and of anything else as `of_dice`.
    pub(super) fn measure(&mut self, call: Call<'_>, of_dice: Op, of_odds: OddsOp) -> ExprId {
        let is_average = matches!(of_odds, OddsOp::Average);
        let roll = self.infer(&call.arguments[0], Some(&Type::Dice));
        let (op, roll) = if matches!(self.ty(roll), Type::Odds(_)) {
            (Op::Odds(of_odds), self.numeric_odds(roll))
        } else {
            (of_dice, self.coerce(roll, &Type::Dice))
        };
        let ty = if is_average { Type::Num } else { self.ty(roll).outcome().cloned().unwrap_or(Type::Int) };
        self.apply(op, [roll], ty, call.span)
    }

    pub(super) fn repeat(&mut self, call: Call<'_>) -> ExprId {
        let count = self.check(&call.arguments[0], &Type::Int);
        let (roll, _) = self.roll(&call.arguments[1]);
        let roll = self.numeric_odds(roll);
        self.apply(Op::Odds(OddsOp::Repeat), [count, roll], self.ty(roll), call.span)
    }

    pub(super) fn keep(&mut self, call: Call<'_>, end: End) -> ExprId {
        self.fixed(call, Op::Odds(OddsOp::Keep(end)), &[Type::Int, Type::Int.odds(), Type::Int], Type::Int.odds())
    }

    pub(super) fn pool(&mut self, call: Call<'_>) -> ExprId {
        let count = self.check(&call.arguments[0], &Type::Int);
        let (die, face) = self.roll(&call.arguments[1]);
        self.apply(Op::Odds(OddsOp::Pool), [count, die], face.list().odds(), call.span)
    }

    pub(super) fn reroll(&mut self, call: Call<'_>) -> ExprId {
        let (die, face) = self.roll(&call.arguments[0]);
        let faces = self.infer(&call.arguments[1], Some(&face.clone().list()));
        let faces = self.as_list(faces);
        let faces = self.coerce(faces, &face.clone().list());
        let faces = self.wrap(Op::Collection(CollectionOp::ToSet), faces, Type::Set(face.into()));
        self.apply(Op::Odds(OddsOp::Reroll), [die, faces], self.ty(die), call.span)
    }

    pub(super) fn chances(&mut self, call: Call<'_>) -> ExprId {
        let (odds, outcome) = self.roll(&call.arguments[0]);
        self.apply(Op::Odds(OddsOp::Chances), [odds], Type::Map(outcome.into(), Type::Num.into()), call.span)
    }
}
