//! The functions that every sheet has, and their types. Anything that can be written as a `fn` stays out.

use super::{Checker, ExprId, ExprKind, Role, Target};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Span;
use crate::language::syntax::ast;
use crate::language::value::ops::{CollectionOp as Collection, NumberOp as Number, Op};
use crate::language::value::{Dice, Type, Value};

pub(crate) struct Function {
    pub(crate) name: &'static str,
    pub(crate) usage: &'static str,
    pub(crate) summary: &'static str,
}

const fn function(name: &'static str, usage: &'static str, summary: &'static str) -> Function {
    Function { name, usage, summary }
}

pub(crate) const FUNCTIONS: [Function; 25] = [
    function("abs", "abs(number)", "the number without its sign"),
    function("all", "all(truths)", "whether every one is true"),
    function("any", "any(truths)", "whether at least one is true"),
    function("avg", "avg(dice)", "the exact average"),
    function("ceil", "ceil(number)", "rounds up"),
    function("clamp", "clamp(number, low, high)", "the nearest number from `low` to `high`"),
    function("count", "count(collection)", "how many items, entries or dice"),
    function("dice", "dice(count, faces)", "that many dice"),
    function("faces", "faces(dice)", "the size of the first die"),
    function("first", "first(list)", "the first item, or `none`"),
    function("floor", "floor(number)", "rounds down"),
    function("get", "get(map, key)", "the value for a key or a position, or `none`"),
    function("given", "given(input)", "whether the data supplied the input"),
    function("highest", "highest(dice)", "the highest possible total"),
    function("join", "join(texts, separator)", "the texts as one"),
    function("keys", "keys(map)", "the keys, in order"),
    function("ln", "ln(number)", "the natural logarithm"),
    function("log2", "log2(number)", "the logarithm to base 2"),
    function("lowest", "lowest(dice)", "the lowest possible total"),
    function("max", "max(a, b, ...)", "the greatest of the arguments, or of one list"),
    function("min", "min(a, b, ...)", "the least of the arguments, or of one list"),
    function("round", "round(number)", "rounds to the nearest, ties up; `round(number, 5)` to a multiple"),
    function("sqrt", "sqrt(number)", "the square root"),
    function("sum", "sum(list)", "the total of numbers or of dice"),
    function("values", "values(map)", "the values, in the order of their keys"),
];

pub(crate) fn find(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.name == name)
}

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    FUNCTIONS.iter().map(|function| function.name)
}

/// An operation, its operands and its result.
type Application = (Op, Vec<ExprId>, Type);

impl Checker<'_> {
    pub(super) fn call_library(&mut self, function: &Function, arguments: &[ast::Expr], span: &Span) -> ExprId {
        let truths = Type::Bool.list();
        let (op, operands, ty) = match (function.name, arguments) {
            ("given", [input]) => return self.given(input, span),
            ("get", [collection, key]) => {
                return self.look_up(
                    collection,
                    key,
                    [Collection::GetItem, Collection::GetEntry],
                    Type::optional,
                    span,
                );
            }
            ("abs", [_]) => self.numeric(Number::Abs, arguments, None),
            ("clamp", [_, _, _]) => self.numeric(Number::Clamp, arguments, None),
            ("floor", [_]) => self.numeric(Number::Floor, arguments, Some(Type::Int)),
            ("ceil", [_]) => self.numeric(Number::Ceil, arguments, Some(Type::Int)),
            ("round", [_]) => self.numeric(Number::Round, arguments, Some(Type::Int)),
            ("round", [number, multiple]) => (
                Op::Number(Number::RoundTo),
                vec![self.numbers([number]).0[0], self.check(multiple, &Type::Int)],
                Type::Int,
            ),
            ("min", [_, ..]) => self.extreme(Number::Min, Collection::Least, arguments, span),
            ("max", [_, ..]) => self.extreme(Number::Max, Collection::Greatest, arguments, span),
            ("ln", [_]) => self.fixed(Op::Number(Number::Ln), arguments, &[Type::Real], Type::Real),
            ("log2", [_]) => self.fixed(Op::Number(Number::Log2), arguments, &[Type::Real], Type::Real),
            ("sqrt", [_]) => self.fixed(Op::Number(Number::Sqrt), arguments, &[Type::Real], Type::Real),
            ("dice", [_, _]) => self.fixed(Op::Dice, arguments, &[Type::Int, Type::Int], Type::Dice),
            ("avg", [_]) => self.fixed(Op::Average, arguments, &[Type::Dice], Type::Num),
            ("lowest", [_]) => self.fixed(Op::Lowest, arguments, &[Type::Dice], Type::Int),
            ("highest", [_]) => self.fixed(Op::Highest, arguments, &[Type::Dice], Type::Int),
            ("faces", [_]) => self.fixed(Op::Faces, arguments, &[Type::Dice], Type::Int),
            ("any", [_]) => self.fixed(Op::Collection(Collection::Any), arguments, &[truths], Type::Bool),
            ("all", [_]) => self.fixed(Op::Collection(Collection::All), arguments, &[truths], Type::Bool),
            ("join", [_, _]) => {
                self.fixed(Op::Collection(Collection::Join), arguments, &[Type::Text.list(), Type::Text], Type::Text)
            }
            ("sum", [list]) => self.sum(list, span),
            ("count", [collection]) => self.count(collection),
            ("first", [list]) => self.first(list, span),
            ("keys", [map]) => self.side_of_map(Collection::Keys, map),
            ("values", [map]) => self.side_of_map(Collection::Values, map),
            _ => {
                let given = wording::counted(arguments.len(), "argument");
                let error = Diagnostic::new(Code::WrongArguments, format!("`{}` cannot take {given}", function.name))
                    .label(span, "called here");
                self.errors.push(error.help(format!("call it as `{}`: {}", function.usage, function.summary)));
                return self.abandon(arguments, span);
            }
        };
        self.apply(op, operands, ty, span)
    }

    fn fixed(&mut self, op: Op, arguments: &[ast::Expr], parameters: &[Type], result: Type) -> Application {
        (op, arguments.iter().zip(parameters).map(|(argument, ty)| self.check(argument, ty)).collect(), result)
    }

    /// Takes numbers, and gives `result` or else their own type.
    fn numeric(&mut self, op: Number, arguments: &[ast::Expr], result: Option<Type>) -> Application {
        let (operands, ty) = self.numbers(arguments);
        (Op::Number(op), operands, result.unwrap_or(ty))
    }

    fn extreme(&mut self, of_two: Number, of_list: Collection, arguments: &[ast::Expr], span: &Span) -> Application {
        let operands: Vec<ExprId> = arguments.iter().map(|argument| self.infer(argument, None)).collect();
        let has_dice =
            |&operand: &ExprId| self.ty(operand) == Type::Dice || self.ty(operand).item() == Some(&Type::Dice);
        if let Some(dice) = operands.iter().copied().find(has_dice) {
            let end = if of_two == Number::Max { "highest" } else { "lowest" };
            let help = match operands.len() == 1 && self.ty(dice) == Type::Dice {
                true => format!("for the {end} total of dice, write `{end}(...)`"),
                false => format!(
                    "keeping the {end} of several rolls is not supported; compare their `avg`, `lowest` or `highest`"
                ),
            };
            return (Op::Retype, vec![self.refuse(dice, "numbers", &help)], Type::Unknown);
        }
        let (list, ty) = match operands[..] {
            [_, _] => {
                let (operands, ty) = self.as_numbers(operands);
                return (Op::Number(of_two), operands, ty);
            }
            [list] => self.list_of(list, "a list of numbers", Type::is_number),
            _ => {
                let (operands, ty) = self.as_numbers(operands);
                (self.apply(Op::Build(0), operands, ty.clone().list(), span), ty)
            }
        };
        (Op::Collection(of_list), vec![list], ty)
    }

    fn sum(&mut self, list: &ast::Expr, span: &Span) -> Application {
        let list = self.infer(list, None);
        let (list, ty) = self.list_of(list, "a list of numbers or dice", |ty| ty.is_number() || *ty == Type::Dice);
        let zero = match ty {
            Type::Num => Value::Num(0.into()),
            Type::Real => Value::Real(0.0),
            Type::Dice => Value::Dice(Dice::flat(0)),
            _ => Value::Int(0),
        };
        (Op::Collection(Collection::Sum), vec![list, self.constant(zero, ty.clone(), span)], ty)
    }

    /// A list or a set whose items `suit`, as a list, and the type of its items.
    fn list_of(&mut self, list: ExprId, wanted: &str, suit: fn(&Type) -> bool) -> (ExprId, Type) {
        match self.ty(list) {
            Type::List(item) if *item == Type::Never => (list, Type::Int),
            Type::List(item) | Type::Set(item) if suit(&item) => (self.as_list(list), Type::clone(&item)),
            Type::Map(..) => (self.refuse(list, wanted, "take a map's `values(...)` or `keys(...)`"), Type::Unknown),
            _ => (
                self.refuse(list, wanted, "make one with a comprehension, as in `[item.cost for item in items]`"),
                Type::Unknown,
            ),
        }
    }

    fn count(&mut self, collection: &ast::Expr) -> Application {
        let is_type = matches!(collection.kind, ast::ExprKind::Capitalised);
        let collection = if is_type { self.sequence(collection) } else { self.infer(collection, None) };
        match self.ty(collection) {
            Type::Dice => (Op::CountDice, vec![collection], Type::Int),
            Type::Map(..) => (Op::Collection(Collection::CountEntries), vec![collection], Type::Int),
            _ => (Op::Collection(Collection::Count), vec![self.as_list(collection)], Type::Int),
        }
    }

    fn first(&mut self, list: &ast::Expr, span: &Span) -> Application {
        let list = self.sequence(list);
        let ty = self.ty(list).item().cloned().unwrap_or(Type::Unknown).optional();
        (Op::Collection(Collection::GetItem), vec![list, self.constant(Value::Int(0), Type::Int, span)], ty)
    }

    fn side_of_map(&mut self, side: Collection, map: &ast::Expr) -> Application {
        let map = self.infer(map, None);
        match self.ty(map) {
            Type::Map(key, value) => {
                (Op::Collection(side), vec![map], Type::List(if side == Collection::Keys { key } else { value }))
            }
            _ => (Op::Retype, vec![self.refuse(map, "a map", "only a map has keys and values")], Type::Unknown),
        }
    }

    fn given(&mut self, input: &ast::Expr, span: &Span) -> ExprId {
        let name = &input.span;
        let is_global = matches!(input.kind, ast::ExprKind::Name) && self.scope.get(name.text()).is_none();
        match self.find_rule(name.text()).filter(|_| is_global).map(|rule| (rule, self.program[rule].role)) {
            Some((rule, Role::Input { position, .. })) => {
                self.refer(name, Target::Rule(rule));
                self.node(ExprKind::Given(position), Type::Bool, span)
            }
            None if is_global => self.unknown_name(name, false, None),
            _ => {
                let error =
                    Diagnostic::new(Code::NotAnInput, "`given` takes the name of an input").label(name, "not an input");
                self.reject(error.help("test an optional with `x != none`, and a map with `key in map`"), span)
            }
        }
    }
}
