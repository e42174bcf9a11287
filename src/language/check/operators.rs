//! The types of operators.

use super::coerce::{CASE_IN_QUOTES, MAY_BE_NONE, fits, join, needs_hint};
use super::{Checker, ExprId};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Span;
use crate::language::syntax::ast::{self, Operator};
use crate::language::value::ops::{CollectionOp, Comparison, NumberOp, OddsOp, Op};
use crate::language::value::{Kind, Type, Value};

impl Checker<'_> {
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        at: &Span,
        [left, right]: &[ast::Expr; 2],
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        match operator {
            Operator::And | Operator::Or => {
                let (left, right) = (self.check(left, &Type::Bool), self.check(right, &Type::Bool));
                let decided = self.constant(Value::Bool(operator == Operator::Or), Type::Bool, at);
                if operator == Operator::Or {
                    self.either(left, decided, right, span)
                } else {
                    self.either(left, right, decided, span)
                }
            }
            Operator::Compare(comparison) => self.compare(comparison, at, [left, right], span),
            Operator::In => self.membership(left, right, span),
            Operator::Range => {
                let bounds = [self.check(left, &Type::Int), self.check(right, &Type::Int)];
                self.apply(Op::Collection(CollectionOp::Range), bounds, Type::Int.list(), span)
            }
            Operator::Otherwise => self.otherwise(left, right, hint, span),
            Operator::Arithmetic(op) => self.arithmetic(op, at, [left, right], hint, span),
        }
    }

    /// Infers two operands, each able to tell the other which enum is meant.
    fn pair(&mut self, [left, right]: [&ast::Expr; 2], hint: Option<&Type>) -> [ExprId; 2] {
        let swap = needs_hint(left) && !needs_hint(right);
        let first = self.infer(if swap { right } else { left }, hint);
        let second = self.infer(if swap { left } else { right }, Some(hint.unwrap_or(&self.ty(first))));
        if swap { [second, first] } else { [first, second] }
    }

    fn arithmetic(
        &mut self,
        op: NumberOp,
        at: &Span,
        operands: [&ast::Expr; 2],
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        let operands @ [left, right] = self.pair(operands, hint.filter(|hint| matches!(hint.present(), Type::List(_))));
        let common = join(&self.ty(left), &self.ty(right)).map(|ty| if ty == Type::Never { Type::Int } else { ty });
        let (op, ty) = match (op, common) {
            (NumberOp::Pow, Some(Type::Int | Type::Num)) if self.ty(right) == Type::Int => {
                let base = self.coerce(left, &Type::Num);
                return self.apply(Op::Number(op), [base, right], Type::Num, span);
            }
            (NumberOp::Pow, Some(ty)) if ty.is_number() => (Op::Number(op), Type::Real),
            (NumberOp::Div, Some(Type::Int)) => (Op::Number(op), Type::Num),
            (_, Some(ty)) if ty.is_number() => (Op::Number(op), ty),
            (NumberOp::Add | NumberOp::Sub, Some(Type::Dice)) => (Op::Number(op), Type::Dice),
            (NumberOp::Add | NumberOp::Sub, Some(Type::Odds(outcome))) if matches!(*outcome, Type::Int | Type::Num) => {
                (Op::Odds(if op == NumberOp::Add { OddsOp::Add } else { OddsOp::Sub }), Type::Odds(outcome))
            }
            (NumberOp::Add, Some(Type::Text)) => (Op::Text, Type::Text),
            (NumberOp::Add, Some(ty @ Type::List(_))) => (Op::Collection(CollectionOp::Concat), ty),
            _ => return self.misapplied(at, operands, span),
        };
        let operands = operands.map(|operand| self.coerce(operand, &ty));
        self.apply(op, operands, ty, span)
    }

    pub(super) fn negate(&mut self, operand: &ast::Expr, span: &Span) -> ExprId {
        let operand = self.infer(operand, None);
        let ty = self.ty(operand);
        if ty == Type::Never {
            return operand;
        }
        if matches!(ty, Type::Odds(_)) {
            let odds = self.numeric_odds(operand);
            return self.apply(Op::Odds(OddsOp::Neg), [odds], self.ty(odds), span);
        }
        if !ty.is_number() && ty != Type::Dice {
            return self.refuse(operand, "a number or dice after `-`", "the opposite of a truth is `not x`");
        }
        self.apply(Op::Number(NumberOp::Neg), [operand], ty, span)
    }

    fn compare(&mut self, comparison: Comparison, at: &Span, operands: [&ast::Expr; 2], span: &Span) -> ExprId {
        let operands @ [left, right] = self.pair(operands, None);
        let has_order = |ty: &Type| {
            ty.is_number()
                || self.program.types.named(ty).is_some_and(|named| named.kind == Kind::Enum && named.is_plain())
        };
        let tests_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual)
            && !is_roll_and_outcome(&self.ty(left), &self.ty(right))
            && !is_roll_and_outcome(&self.ty(right), &self.ty(left));
        let Some(ty) = join(&self.ty(left), &self.ty(right)).filter(|ty| tests_equality || has_order(ty)) else {
            self.misapplied(at, operands, span);
            return self.constant(Value::None, Type::Bool, span);
        };
        let operands = operands.map(|operand| self.coerce(operand, &ty));
        self.apply(Op::Compare(comparison), operands, Type::Bool, span)
    }

    fn misapplied(&mut self, at: &Span, operands: [ExprId; 2], span: &Span) -> ExprId {
        let types = operands.map(|operand| self.ty(operand));
        if types.iter().any(Type::has_unknown) {
            return self.unknown(span);
        }
        let [a, b] = [&types[0], &types[1]].map(|ty| self.show(ty));
        let either = |test: fn(&Type) -> bool| types.iter().any(test);
        let help = match at.text() {
            _ if either(|ty| matches!(ty, Type::Optional(_))) && join(&types[0], &types[1]).is_some() => MAY_BE_NONE,
            "+" if either(|ty| *ty == Type::Text) => "to put a value in text, write it in braces: `\"speed {speed}\"`",
            _ if either(|ty| matches!(ty, Type::Odds(_))) => {
                "turn each outcome into a number first, with `odds(... for outcome in ...)`"
            }
            "+" if either(|ty| matches!(ty, Type::List(_))) => {
                "`+` joins two lists of one type; put a single item in `[]`"
            }
            "==" | "!=" if either(|ty| *ty == Type::Text) && either(|ty| matches!(ty.present(), Type::Named(_))) => {
                CASE_IN_QUOTES
            }
            "==" | "!=" => "compare values of one type",
            "<" | "<=" | ">" | ">=" => "only numbers, and the plain cases of one enum, have an order",
            _ if either(|ty| *ty == Type::Bool) => "to count a truth, write `if x then 1 else 0`",
            _ if either(|ty| matches!(ty, Type::Named(_))) => {
                "arithmetic takes numbers: read one from a map with `map[Case]`, or with `value.field`"
            }
            _ => "arithmetic takes numbers",
        };
        let error =
            Diagnostic::new(Code::TypeMismatch, format!("`{}` cannot be applied to `{a}` and `{b}`", at.text()));
        let error = error
            .label(&self.program[operands[0]].span, format!("`{a}`"))
            .label(&self.program[operands[1]].span, format!("`{b}`"));
        let [first, second] = [&types[0], &types[1]].map(|ty| ty.outcome().unwrap_or(ty));
        let compares = matches!(at.text(), "==" | "!=" | "<" | "<=" | ">" | ">=");
        let suits_outcomes = join(first, second).is_some_and(|ty| compares || ty.is_number());
        if suits_outcomes && either(|ty| ty.outcome().is_some()) {
            let error = self.advise_naming_rolls(error, if compares { "chance" } else { "odds" }, &operands, span);
            let more_dice = format!(
                "for more dice, write `dice(count, faces)` or `repeat(count, roll)`\n{}",
                error.advice().unwrap_or_default()
            );
            return self.reject(if at.text() == "*" { error.help(more_dice) } else { error }, span);
        }
        self.reject(error.help(help), span)
    }

    fn membership(&mut self, left: &ast::Expr, right: &ast::Expr, span: &Span) -> ExprId {
        if let ast::ExprKind::Binary { operator: Operator::Range, operands, .. } = &right.ungrouped().kind {
            let operands = self.numbers([left, &operands[0], &operands[1]], "chance", span).0;
            return self.apply(Op::Within, operands, Type::Bool, span);
        }
        let (member, collection) = if self.waits(left) || (needs_hint(left) && !needs_hint(right)) {
            let collection = self.infer(right, None);
            (self.infer(left, member_type(&self.ty(collection))), collection)
        } else {
            let member = self.infer(left, None);
            // Odds are no hint, or the numbers of `odds in [1, 2]` would become odds too.
            let hint =
                if let Type::Odds(outcome) = self.ty(member) { Type::List(outcome) } else { self.ty(member).list() };
            (member, self.infer(right, Some(&hint)))
        };
        self.warn_of_fraction_in_range(member, collection);
        self.contains(member, collection, span)
    }

    fn contains(&mut self, member: ExprId, collection: ExprId, span: &Span) -> ExprId {
        let ty = self.ty(collection);
        let Some(wanted) = member_type(&ty) else {
            self.refuse(collection, "a list, a set, a map or a range after `in`", "to compare two values, use `==`");
            return self.constant(Value::None, Type::Bool, span);
        };
        if is_roll_and_outcome(&self.ty(member), wanted) {
            let error = self.unsuitable(member, &format!("`{}`", self.show(wanted)));
            return self.reject(self.advise_naming_rolls(error, "chance", &[member], span), span);
        }
        let (op, collection, wanted) = match (&ty, join(&self.ty(member), wanted)) {
            (Type::Set(_), _) if fits(&self.ty(member), wanted) => (CollectionOp::InSet, collection, wanted.clone()),
            (Type::Map(..), _) if fits(&self.ty(member), wanted) => (CollectionOp::InMap, collection, wanted.clone()),
            (_, common) => {
                let (list, common) = (self.as_list(collection), common.unwrap_or(wanted.clone()));
                (CollectionOp::InList, self.coerce(list, &common.clone().list()), common)
            }
        };
        let member = self.coerce(member, &wanted);
        self.apply(Op::Collection(op), [member, collection], Type::Bool, span)
    }

    /// Infers the numbers of the formula at `whole`, and widens them to one type. If any is a roll, the advice is to put the
    /// formula in `function`.
    pub(super) fn numbers<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e ast::Expr>,
        function: &str,
        whole: &Span,
    ) -> (Vec<ExprId>, Type) {
        let operands = exprs.into_iter().map(|expr| self.infer(expr, None)).collect();
        let operands = self.refuse_rolls(operands, function, whole);
        self.as_numbers(operands)
    }

    pub(super) fn as_numbers(&mut self, operands: Vec<ExprId>) -> (Vec<ExprId>, Type) {
        let numbers: Vec<ExprId> = operands.into_iter().map(|operand| self.as_number(operand)).collect();
        let ty = numbers.iter().try_fold(Type::Int, |ty, &number| join(&ty, &self.ty(number))).unwrap_or(Type::Unknown);
        (numbers.into_iter().map(|number| self.coerce(number, &ty)).collect(), ty)
    }

    fn as_number(&mut self, number: ExprId) -> ExprId {
        match self.ty(number) {
            Type::Int | Type::Num | Type::Real | Type::Never => number,
            Type::Dice
            | Type::Odds(_)
            | Type::Bool
            | Type::Text
            | Type::Named(_)
            | Type::List(_)
            | Type::Set(_)
            | Type::Map(..)
            | Type::Optional(_)
            | Type::Unknown => self.refuse(number, "a number", "give an `Int`, a `Num` or a `Real`"),
        }
    }
}

/// Whether odds are set beside a single value. That would ask if they are certain to be it, which no one means.
fn is_roll_and_outcome(roll: &Type, other: &Type) -> bool {
    matches!(roll.present(), Type::Odds(_))
        && other.present().outcome().is_none()
        && !matches!(other.present(), Type::Never | Type::Unknown)
}

/// What `in` looks for: a collection's items, or a map's keys.
fn member_type(collection: &Type) -> Option<&Type> {
    match collection {
        Type::List(member) | Type::Set(member) | Type::Map(member, _) => Some(member),
        Type::Int
        | Type::Num
        | Type::Real
        | Type::Bool
        | Type::Text
        | Type::Dice
        | Type::Named(_)
        | Type::Odds(_)
        | Type::Optional(_)
        | Type::Never
        | Type::Unknown => None,
    }
}
