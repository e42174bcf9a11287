//! Writes the expressions that can have any type: names, choices, blocks, calls and look-ups.
//!
//! Invariant: `exact` gives text whose type is inferred as the one asked for, and `fitting` text that is accepted where that
//! type is expected. Either may stand as an operand.

use super::literal::Notation;
use super::types::{ANY, Type};
use super::{Generator, commas};

impl Generator {
    pub(super) fn exact(&mut self, ty: &Type, depth: usize) -> String {
        if self.slips > 0 && self.random.percent(3) {
            self.slips -= 1;
            return self.slip(ty, depth);
        }
        let forms = if matches!(ty, Type::Int | Type::Num) { self.arithmetic_bias } else { 20 };
        let written = match self.random.below(forms) {
            _ if depth == 0 => None,
            _ if self.random.percent(4) => Some(self.fold(ty, depth - 1)),
            _ if self.random.percent(3) => Some(format!("({} as {})", self.exact(ty, depth - 1), self.label())),
            _ if self.random.percent(15)
                && let Some(update) = self.update(ty, depth - 1) =>
            {
                Some(update)
            }
            0..=1 => Some(self.conditional(ty, depth - 1, Self::exact)),
            2 => Some(self.match_on(ty, depth - 1)),
            3 => Some(self.block(ty, depth - 1)),
            4..=5 => self.call(ty, depth - 1),
            6..=7 => self.field_of(ty, depth - 1),
            8..=9 => Some(self.look_up(ty, depth - 1)),
            10 => Some(format!("({} ?? {})", self.exact(&ty.optional(), depth - 1), self.exact(ty, depth - 1))),
            _ => self.operation(ty, depth - 1),
        };
        written.or_else(|| self.operation(ty, depth.checked_sub(1)?)).unwrap_or_else(|| self.leaf(ty))
    }

    pub(super) fn fitting(&mut self, ty: &Type, depth: usize) -> String {
        match (self.random.below(10), ty) {
            (0, _) => self.literal(ty, ANY, Notation::Rules),
            (1, _) if depth > 0 => self.conditional(ty, depth - 1, Self::fitting),
            (2..=4, Type::Set(member)) if depth > 0 => self.list(member, depth - 1, Self::fitting),
            (2..=3, Type::List(item)) if depth > 0 => self.list(item, depth - 1, Self::fitting),
            (2..=5, _) => {
                let narrower = self.narrower(ty);
                self.exact(&narrower, depth)
            }
            _ => self.exact(ty, depth),
        }
    }

    /// A type that widens to `ty`.
    pub(super) fn narrower(&mut self, ty: &Type) -> Type {
        match ty {
            Type::Num | Type::Dice => Type::Int,
            Type::Real => self.random.pick(&[Type::Int, Type::Num]),
            Type::Optional(inner) if self.random.percent(70) => *inner.clone(),
            Type::Optional(inner) => self.narrower(inner).optional(),
            Type::List(item) => self.narrower(item).list(),
            Type::Map(key, value) => key.map_to(&self.narrower(value)),
            _ => ty.clone(),
        }
    }

    /// What an author might write by mistake. The checker may refuse it; if it does not, it must run like anything else.
    fn slip(&mut self, ty: &Type, depth: usize) -> String {
        match self.random.below(5) {
            0 => self.random.pick(&["none", "[]", "{}", "first([])", "[none]", "[][0]", "sum([])"]).to_owned(),
            1 => self.failure(),
            2 => self.fitting(ty, depth),
            3 => self.literal(ty, ANY, Notation::Rules),
            _ => {
                let other = self.some_type();
                self.exact(&other, depth)
            }
        }
    }

    fn leaf(&mut self, ty: &Type) -> String {
        match (self.some_name(|other| other == ty), self.random.below(20), ty) {
            (_, 0..=3, _) => self.constant(ty),
            (_, 4..=11, Type::Bool) => format!("({} < {})", self.leaf(&Type::Int), self.random.between(-2, 6)),
            (_, 4..=9, Type::Num) => format!("({} / {})", self.leaf(&Type::Int), self.random.between(1, 5)),
            (Some((name, _)), ..) => name,
            (None, 4..=16, _) if self.inputs.len() < 12 => self.new_input(ty.clone(), false),
            _ => self.constant(ty),
        }
    }

    pub(super) fn constant(&mut self, ty: &Type) -> String {
        let literal = self.literal(ty, ANY, Notation::Rules);
        match ty {
            Type::Int | Type::Bool | Type::Text => literal,
            Type::Num if literal.contains('/') => literal,
            Type::Num => self.random.pick(&["0.5", "0.7", "2.0", "1.25", "(-1.5)", "0.0"]).to_owned(),
            Type::Named(id) if self.named[*id].cases.is_empty() => literal,
            Type::Named(id) => format!("{}.{literal}", self.named[*id].name),
            _ => self.annotated(ty, &literal),
        }
    }

    pub(super) fn annotated(&self, ty: &Type, fitting: &str) -> String {
        format!("({{ let typed: {} = {fitting}; typed }})", self.show(ty, ANY))
    }

    fn failure(&mut self) -> String {
        format!("(fail {})", self.message())
    }

    pub(super) fn message(&mut self) -> String {
        let ty = self.random.pick(&[Type::Int, Type::Bool]);
        format!("\"refusal {} of {{ {} }}\"", self.random.below(100), self.leaf(&ty))
    }

    /// A branch other than the one that fixes the type.
    pub(super) fn other_branch(&mut self, ty: &Type, depth: usize) -> String {
        match self.random.below(6) {
            0 if self.is_daring() => self.failure(),
            1 if !matches!(ty, Type::Optional(_)) => {
                let narrower = self.narrower(ty);
                self.exact(&narrower, depth)
            }
            1..=2 if matches!(ty, Type::Optional(_)) => "none".to_owned(),
            _ => self.exact(ty, depth),
        }
    }

    fn conditional(&mut self, ty: &Type, depth: usize, branch: fn(&mut Self, &Type, usize) -> String) -> String {
        let mut branches = vec![branch(self, ty, depth)];
        branches
            .extend((0..self.random.pick(&[1, 1, 1, 2, 3])).map(|_| self.other_branch(ty, depth.saturating_sub(1))));
        self.random.shuffle(&mut branches);
        let last = branches.pop().unwrap();
        let arms: String =
            branches.iter().map(|value| format!("if {} then {value} else ", self.exact(&Type::Bool, depth))).collect();
        format!("({arms}{last})")
    }

    pub(super) fn block(&mut self, ty: &Type, depth: usize) -> String {
        let (mark, mut bindings) = (self.names.len(), String::new());
        for _ in 0..=self.random.below(2) {
            let bound = if self.random.percent(50) { ty.clone() } else { self.some_type() };
            let definition = self.definition(&bound, depth, ":");
            bindings += &format!("let {}{definition}; ", self.bind(bound));
        }
        // A name that only a branch reads stays lazy.
        let body = match self.names.last().cloned().filter(|(_, bound)| bound == ty && self.random.percent(60)) {
            Some((name, _)) => format!("if {} then {name} else {}", self.exact(&Type::Bool, 0), self.exact(ty, depth)),
            None => self.exact(ty, depth.max(1)),
        };
        self.names.truncate(mark);
        format!("({{ {bindings}{body} }})")
    }

    /// What follows a name or its parameters: perhaps `separator` and a type, then `=` and a formula.
    pub(super) fn definition(&mut self, ty: &Type, depth: usize, separator: &str) -> String {
        if self.random.percent(60) {
            return format!(" = {}", self.exact(ty, depth));
        }
        let domain = self.loose_domain();
        format!("{separator} {} = {}", self.show(ty, domain), self.fitting(ty, depth))
    }

    fn fold(&mut self, ty: &Type, depth: usize) -> String {
        let (mark, start) = (self.names.len(), self.definition(ty, depth / 2, ":"));
        let name = self.bind(ty.clone());
        let clauses: String = (0..self.random.pick(&[1, 1, 2])).map(|_| self.clauses(None, depth / 2).1).collect();
        let mut step = self.exact(ty, depth.max(1));
        // A later clause may have hidden the name.
        let is_in_reach = self.names[mark + 1..].iter().all(|(other, _)| *other != name);
        if is_in_reach
            && matches!(ty, Type::Int | Type::Num | Type::Dice | Type::Text | Type::List(_))
            && self.random.percent(70)
        {
            step = format!("{name} + {step}");
        }
        self.names.truncate(mark);
        format!("fold({name}{start}, {step}{clauses})")
    }

    /// It would fail if it were ever worked out.
    fn label(&mut self) -> String {
        format!("\"{{ {} / 0 }}\"", self.leaf(&Type::Int))
    }

    fn update(&mut self, ty: &Type, depth: usize) -> Option<String> {
        match ty {
            Type::Map(key, value) => {
                let original = self.exact(ty, depth);
                Some(format!("({{ ..{original}, {}: {} }})", self.exact(key, depth / 2), self.exact(value, depth / 2)))
            }
            Type::Named(id) if self.named[*id].cases.is_empty() => {
                let field = self.random.pick_any(self.named[*id].fields.clone())?;
                let (original, value) = (self.exact(ty, depth), self.fitting(&field.ty, depth / 2));
                Some(format!("({} {{ ..{original}, {}: {value} }})", self.named[*id].name, field.name))
            }
            _ => None,
        }
    }

    pub(super) fn call(&mut self, ty: &Type, depth: usize) -> Option<String> {
        let suitable = self.functions.iter().filter(|function| function.result == *ty).cloned().collect();
        let function = self.random.pick_any(suitable)?;
        let is_twice = self.random.percent(40);
        let mut call =
            || format!("{}({})", function.name, commas(function.parameters.iter().map(|ty| self.fitting(ty, depth))));
        // The second call must not disturb the first one's result.
        Some(if is_twice { format!("[{}, {}][{}]", call(), call(), self.random.below(2)) } else { call() })
    }

    fn field_of(&mut self, ty: &Type, depth: usize) -> Option<String> {
        let fields =
            self.named.iter().enumerate().flat_map(|(id, named)| named.fields.iter().map(move |field| (id, field)));
        let suitable = fields.filter(|(_, field)| field.ty == *ty || field.ty.optional() == *ty);
        let (id, field) = self.random.pick_any(suitable.map(|(id, field)| (id, field.clone())).collect())?;
        Some(if field.ty == *ty {
            format!("{}.{}", self.exact(&Type::Named(id), depth), field.name)
        } else {
            format!("{}?.{}", self.exact(&Type::Named(id).optional(), depth), field.name)
        })
    }

    fn look_up(&mut self, ty: &Type, depth: usize) -> String {
        let holds = |other: &Type| matches!(other, Type::List(item) | Type::Map(_, item) if **item == *ty);
        let collection = match self.some_name(holds) {
            Some((_, collection)) if self.random.percent(80) => collection,
            _ if self.random.percent(50) => ty.list(),
            _ => self.key_type().map_to(ty),
        };
        let owner_depth = self.random.below(depth + 1);
        let owner = self.exact(&collection, owner_depth);
        let (key, is_likely_there) = match &collection {
            Type::Map(key, _) => match **key {
                Type::Named(id) if self.random.percent(15) => {
                    return format!("{owner}.{}", self.some_case(id).unwrap().0);
                }
                Type::Named(_) => (self.fitting(key, depth), true),
                _ => (self.fitting(key, depth), false),
            },
            _ if self.random.percent(60) => {
                (self.random.pick(&["0", "0", "1", "2"]).to_owned(), self.random.percent(40))
            }
            _ => (self.exact(&Type::Int, depth), false),
        };
        if (is_likely_there && self.random.percent(60)) || self.is_daring() {
            format!("{owner}[{key}]")
        } else {
            format!("(get({owner}, {key}) ?? {})", self.exact(ty, 0))
        }
    }

    /// A list's text: its items, or a comprehension.
    pub(super) fn list(&mut self, item: &Type, depth: usize, write: fn(&mut Self, &Type, usize) -> String) -> String {
        if self.random.percent(45) {
            return format!("[{}]", commas((0..=self.random.below(4)).map(|_| write(self, item, depth / 2))));
        }
        let mark = self.names.len();
        let clauses: String = (0..self.random.pick(&[1, 1, 1, 2])).map(|_| self.clauses(None, depth / 2).1).collect();
        let item = if self.random.percent(25) { self.block(item, depth) } else { write(self, item, depth.max(1)) };
        self.names.truncate(mark);
        format!("[{item}{clauses}]")
    }

    /// A `for` and perhaps an `if`, and the name that they leave in scope. If its type is given, it never repeats a value.
    pub(super) fn clauses(&mut self, key: Option<&Type>, depth: usize) -> (String, String) {
        let is_collection = |ty: &Type| matches!(ty, Type::List(_) | Type::Set(_) | Type::Map(..));
        let collection = match (key, self.some_name(is_collection), self.random.below(6)) {
            (Some(key), ..) => key.set(),
            (_, Some((_, collection)), 0..=1) => collection,
            (_, _, 0..=3) => self.plain_type().list(),
            (_, _, 4) => Type::Int.list(),
            _ => self.some_type().list(),
        };
        let (Type::List(item) | Type::Set(item) | Type::Map(item, _)) = &collection else { unreachable!() };
        let source = match **item {
            Type::Named(id) if self.named[id].is_plain() && self.random.percent(65) => self.named[id].name.clone(),
            _ if !matches!(**item, Type::Optional(_)) && self.random.percent(8) => self.exact(&item.optional(), depth),
            _ => self.exact(&collection, depth),
        };
        let name = self.bind(*item.clone());
        let filter = self.random.percent(30).then(|| format!(" if {}", self.exact(&Type::Bool, depth + 1)));
        let mut clauses = format!(" for {name} in {source}{}", filter.unwrap_or_default());
        if key.is_none() && self.random.percent(15) {
            let ty = self.some_type();
            let value = self.exact(&ty, depth);
            clauses += &format!(" let {} = {value}", self.bind(ty));
        }
        (name, clauses)
    }
}
