//! Types the calls of the library's functions on numbers.

use super::Call;
use crate::language::check::{Checker, ExprId};
use crate::language::value::Type;
use crate::language::value::ops::{CollectionOp, NumberOp, Op, TextOp};

impl Checker<'_> {
    /// Takes numbers, and gives one of their common type.
    pub(super) fn numeric(&mut self, call: Call<'_>, op: NumberOp) -> ExprId {
        let (operands, ty) = self.numbers(call.arguments, "odds", call.span);
        self.apply(Op::Number(op), operands, ty, call.span)
    }

    pub(super) fn rounded(&mut self, call: Call<'_>, op: NumberOp) -> ExprId {
        let (operands, _) = self.numbers(call.arguments, "odds", call.span);
        self.apply(Op::Number(op), operands, Type::Int, call.span)
    }

    /// The result has the type of the multiple.
    pub(super) fn round(&mut self, call: Call<'_>) -> ExprId {
        let [number, multiple] = call.arguments else { return self.rounded(call, NumberOp::Round) };
        let number = self.numbers([number], "odds", call.span).0[0];
        let multiple = self.infer(multiple, Some(&Type::Int));
        let ty = if matches!(self.ty(multiple), Type::Num | Type::Real) { Type::Num } else { Type::Int };
        let multiple = self.coerce(multiple, &ty);
        self.apply(Op::Number(NumberOp::RoundTo), [number, multiple], ty, call.span)
    }

    pub(super) fn extreme(&mut self, call: Call<'_>, of_two: NumberOp, of_list: CollectionOp) -> ExprId {
        let operands: Vec<ExprId> = call.arguments.iter().map(|argument| self.infer(argument, None)).collect();
        let end = if of_two == NumberOp::Max { "highest" } else { "lowest" };
        if let [only] = operands[..]
            && self.is_roll(only)
        {
            return self.refuse(only, "numbers", &format!("for the {end} total of dice, write `{end}(...)`"));
        }
        if let [list] = operands[..]
            && self.ty(list).item().is_some_and(|item| item.outcome().is_some())
        {
            let help = format!(
                "for the {end} of several like dice, write `keep_{end}(count, die, 1)`; or compare their `avg`"
            );
            return self.refuse(list, "numbers", &help);
        }
        let operands = self.refuse_rolls(operands, "odds", call.span);
        let (list, ty) = match operands[..] {
            [_, _] => {
                let (operands, ty) = self.as_numbers(operands);
                return self.apply(Op::Number(of_two), operands, ty, call.span);
            }
            [list] => self.list_of(list, "a list of numbers", Type::is_number),
            _ => {
                let (operands, ty) = self.as_numbers(operands);
                (self.apply(Op::Build(0), operands, ty.clone().list(), call.span), ty)
            }
        };
        self.apply(Op::Collection(of_list), [list], ty, call.span)
    }

    /// Takes a number and perhaps a count of decimal places, and gives text.
    pub(super) fn number_as_text(&mut self, call: Call<'_>, op: TextOp) -> ExprId {
        let (mut operands, _) = self.numbers(&call.arguments[..1], "odds", call.span);
        if let Some(places) = call.arguments.get(1) {
            operands.push(self.check(places, &Type::Int));
        }
        self.apply(Op::Wording(op), operands, Type::Text, call.span)
    }
}
