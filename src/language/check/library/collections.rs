//! Types the calls of the library's functions on lists, sets and maps.

use super::Call;
use crate::language::check::{Checker, ExprId};
use crate::language::syntax::ast;
use crate::language::value::ops::{CollectionOp, OddsOp, Op};
use crate::language::value::{Dice, Type, Value};

impl Checker<'_> {
    pub(super) fn sum(&mut self, call: Call<'_>) -> ExprId {
        let list = self.infer(&call.arguments[0], None);
        let can_be_added = |ty: &Type| ty.is_number() || matches!(ty.outcome(), Some(Type::Int | Type::Num));
        let (list, ty) = self.list_of(list, "a list of numbers or dice", can_be_added);
        if let Type::Odds(outcome) = &ty {
            let zero = self.constant(whole_number(0, outcome), Type::clone(outcome), call.span);
            return self.apply(Op::Odds(OddsOp::Sum), [list, zero], ty, call.span);
        }
        let zero = self.constant(whole_number(0, &ty), ty.clone(), call.span);
        self.apply(Op::Collection(CollectionOp::Sum), [list, zero], ty, call.span)
    }

    pub(super) fn product(&mut self, call: Call<'_>) -> ExprId {
        let list = self.infer(&call.arguments[0], None);
        let (list, ty) = self.list_of(list, "a list of numbers", Type::is_number);
        let one = self.constant(whole_number(1, &ty), ty.clone(), call.span);
        self.apply(Op::Collection(CollectionOp::Product), [list, one], ty, call.span)
    }

    /// A list or a set whose items `suit`, as a list, and the type of its items.
    pub(super) fn list_of(&mut self, list: ExprId, wanted: &str, suit: fn(&Type) -> bool) -> (ExprId, Type) {
        let ty = self.ty(list);
        if ty == Type::Never.list() {
            return (list, Type::Int);
        }
        if let Type::List(item) | Type::Set(item) = &ty
            && suit(item)
        {
            return (self.as_list(list), Type::clone(item));
        }
        let help = if matches!(ty, Type::Map(..)) {
            "take a map's `values(...)` or `keys(...)`"
        } else {
            "make one with a comprehension, as in `[item.cost for item in items]`"
        };
        (self.refuse(list, wanted, help), Type::Unknown)
    }

    pub(super) fn count(&mut self, call: Call<'_>) -> ExprId {
        let written = &call.arguments[0];
        let is_type = matches!(written.kind, ast::ExprKind::Capitalised);
        let collection = if is_type { self.sequence(written) } else { self.infer(written, None) };
        let ty = self.ty(collection);
        let (op, operand) = if ty == Type::Dice {
            (Op::CountDice, collection)
        } else if matches!(ty, Type::Map(..)) {
            (Op::Collection(CollectionOp::CountEntries), collection)
        } else {
            (Op::Collection(CollectionOp::Count), self.as_list(collection))
        };
        self.apply(op, [operand], Type::Int, call.span)
    }

    pub(super) fn first(&mut self, call: Call<'_>) -> ExprId {
        let list = self.sequence(&call.arguments[0]);
        let position = self.constant(Value::Int(0), Type::Int, call.span);
        self.apply(Op::Collection(CollectionOp::GetItem), [list, position], self.optional_item(list), call.span)
    }

    pub(super) fn last(&mut self, call: Call<'_>) -> ExprId {
        let list = self.sequence(&call.arguments[0]);
        self.apply(Op::Collection(CollectionOp::Last), [list], self.optional_item(list), call.span)
    }

    fn optional_item(&self, list: ExprId) -> Type {
        self.ty(list).item().cloned().unwrap_or(Type::Unknown).optional()
    }

    pub(super) fn get(&mut self, call: Call<'_>) -> ExprId {
        let ops = [CollectionOp::GetItem, CollectionOp::GetEntry];
        self.look_up(&call.arguments[0], &call.arguments[1], ops, Type::optional, call.span)
    }

    /// Takes a list and perhaps a count, and gives a list of the same type.
    pub(super) fn rearranged(&mut self, call: Call<'_>, op: CollectionOp) -> ExprId {
        let list = self.sequence(&call.arguments[0]);
        let mut operands = vec![list];
        if let Some(count) = call.arguments.get(1) {
            operands.push(self.check(count, &Type::Int));
        }
        self.apply(Op::Collection(op), operands, self.ty(list), call.span)
    }

    pub(super) fn side_of_map(&mut self, call: Call<'_>, side: CollectionOp) -> ExprId {
        let map = self.infer(&call.arguments[0], None);
        let Type::Map(key, value) = self.ty(map) else {
            return self.refuse(map, "a map", "only a map has keys and values");
        };
        let item = if side == CollectionOp::Keys { key } else { value };
        self.apply(Op::Collection(side), [map], Type::List(item), call.span)
    }
}

/// A number as a value of `ty`, which is a type of numbers or `Dice`.
fn whole_number(number: i64, ty: &Type) -> Value {
    match ty {
        Type::Num => Value::Num(number.into()),
        Type::Real => Value::Real(number as f64),
        Type::Dice => Value::Dice(Dice::flat(number)),
        Type::Int | Type::Never | Type::Unknown => Value::Int(number),
        Type::Bool
        | Type::Text
        | Type::Named(_)
        | Type::List(_)
        | Type::Set(_)
        | Type::Map(..)
        | Type::Odds(_)
        | Type::Optional(_) => Value::None,
    }
}
