//! Writes the operators and library calls that give each type.

use super::types::Type;
use super::{Generator, commas};

impl Generator {
    pub(super) fn operation(&mut self, ty: &Type, depth: usize) -> Option<String> {
        if !self.keeps_to_words
            && self.random.percent(if *ty == Type::Text { 60 } else { 12 })
            && let Some(call) = self.rarer_call(ty, depth)
        {
            return Some(call);
        }
        Some(match ty {
            Type::Int if self.random.percent(25) => self.idiom(depth),
            Type::Int if self.random.percent(40) => self.integer_of(depth),
            Type::Int | Type::Num | Type::Real => self.arithmetic(ty, depth),
            Type::Bool => self.truth(depth),
            Type::Text => self.text_of(depth),
            Type::Dice => self.dice(depth),
            Type::List(item) => self.list_of(item, depth),
            Type::Set(member) => {
                let members = self.list(member, depth, Self::fitting);
                self.annotated(ty, &members)
            }
            Type::Map(key, value) => self.map(key, value, depth),
            Type::Optional(inner) => match self.random.below(4) {
                0 => format!("first({})", self.exact(&inner.list(), depth)),
                1 => {
                    let key = self.key_type();
                    format!("get({}, {})", self.exact(&key.map_to(inner), depth), self.fitting(&key, depth))
                }
                _ => format!("(if {} then {} else none)", self.exact(&Type::Bool, depth), self.exact(inner, depth)),
            },
            Type::Named(id) => self.construction(*id, depth)?,
        })
    }

    /// The library's functions on text, cases and the order of lists.
    fn rarer_call(&mut self, ty: &Type, depth: usize) -> Option<String> {
        Some(match (ty, self.random.below(4)) {
            (Type::Int, 3) | (Type::Num, 1 | 3) => self.read_from_odds(ty, depth),
            (Type::Int, 0) => format!("constant({})", self.fitting(&Type::Dice, depth)),
            (Type::Int, 1) => format!("position({})", self.exact(&Type::Named(0), depth)),
            (Type::Num, 0) if self.random.percent(25) => format!("({} ^ 20000)", self.exact(&Type::Int, 0)),
            (Type::Num, 0) => format!("round({}, {})", self.exact(ty, depth), self.constant(ty)),
            (Type::Int | Type::Num | Type::Real, 2) => format!("product({})", self.exact(&ty.list(), depth)),
            (Type::Named(0), _) => format!("shift({}, {})", self.exact(ty, depth), self.exact(&Type::Int, depth)),
            (Type::Bool, 0) => format!("contains({})", commas(self.pair(&Type::Text, depth))),
            (Type::Text, 0) if depth.is_multiple_of(2) => {
                format!(r#"(closest({}, ["wolves", "Orcs", "hill giant"]) ?? "far")"#, self.exact(ty, depth))
            }
            (Type::Text, 0) => format!("lower({})", self.exact(ty, depth)),
            (Type::Text, 1) => format!("signed({})", self.exact(&Type::Num, depth)),
            (Type::Text, _) if self.random.percent(70) => {
                let (function, number) = (self.random.pick(&["decimal", "percent"]), self.number_type());
                format!("{function}({}{})", self.exact(&number, depth), self.random.pick(&["", "", ", 0", ", 3"]))
            }
            (Type::Text, _) => {
                format!("join(split({}, {}), \"/\")", self.exact(ty, depth), self.random.pick(&["\" \"", "\"is\""]))
            }
            (Type::Optional(inner), _) => format!("last({})", self.exact(&inner.list(), depth)),
            (Type::List(_), 0) => format!("take({}, {})", self.exact(ty, depth), self.random.between(0, 3)),
            (Type::List(_), _) => format!("{}({})", self.random.pick(&["sort", "reverse"]), self.exact(ty, depth)),
            _ => return None,
        })
    }

    fn number_type(&mut self) -> Type {
        let rare = if self.keeps_to_words { Type::Num } else { Type::Real };
        self.random.pick(&[Type::Int, Type::Int, Type::Num, Type::Num, rare])
    }

    /// Two operands in either order: one of the type, and one that widens to it.
    fn pair(&mut self, ty: &Type, depth: usize) -> [String; 2] {
        let other = if self.random.percent(40) { self.narrower(ty) } else { ty.clone() };
        let other_depth = self.random.below(depth + 1);
        let mut pair = [self.exact(ty, depth), self.exact(&other, other_depth)];
        self.random.shuffle(&mut pair);
        pair
    }

    fn divisor(&mut self, depth: usize) -> String {
        match self.random.below(8) {
            _ if self.is_daring() => self.exact(&Type::Int, depth),
            0 => format!("max(1, {})", self.exact(&Type::Int, depth)),
            _ => self.random.pick(&["1", "2", "2", "3", "4", "5", "8", "10", "(-2)", "(-3)"]).to_owned(),
        }
    }

    pub(super) fn arithmetic(&mut self, ty: &Type, depth: usize) -> String {
        match (self.random.below(20), ty) {
            (0..=3, Type::Num) => {
                let dividend = self.random.pick(&[Type::Int, Type::Int, Type::Num]);
                format!("({} / {})", self.exact(&dividend, depth), self.divisor(depth))
            }
            (4, Type::Num) if !self.keeps_to_words => match self.random.below(3) {
                0 => format!("avg({})", self.fitting(&Type::Dice, depth)),
                _ if self.is_daring() => format!("({} ^ {})", self.exact(ty, depth), self.exact(&Type::Int, depth)),
                _ => format!(
                    "({} ^ {})",
                    self.exact(&Type::Int, depth),
                    self.random.pick(&["0", "2", "3", "(-1)", "70", "1100", "20000"])
                ),
            },
            (0..=4, Type::Real) => {
                let number = self.number_type();
                let number = self.exact(&number, depth);
                let number = if self.is_daring() { number } else { format!("(abs({number}) + 1)") };
                match self.random.pick(&["ln", "log2", "sqrt", "^"]) {
                    "^" => format!("({number} ^ {})", self.constant(&Type::Num)),
                    function => format!("{function}({number})"),
                }
            }
            // Few declarations are `Real`, so whole numbers lead to them too.
            (14, Type::Int) if !self.keeps_to_words => {
                format!("round({}({}))", self.random.pick(&["ln", "log2", "sqrt"]), self.exact(ty, depth))
            }
            (0..=1, Type::Int) => {
                format!("({} * {} + {})", self.exact(ty, depth), self.exact(ty, 0), self.exact(ty, 0))
            }
            (5 | 12, _) => format!("({} % {})", self.exact(ty, depth), self.divisor(depth)),
            (6, _) => format!("{}{})", self.random.pick(&["abs(", "(-"]), self.exact(ty, depth)),
            (7, _) => match self.random.below(3) {
                0 => format!("{}({}, {})", self.extreme(), commas(self.pair(ty, depth)), self.exact(ty, 0)),
                _ => format!("{}({})", self.extreme(), commas(self.pair(ty, depth))),
            },
            (13, _) => format!(
                "clamp({}, min({}, 3), max({}, 1))",
                self.exact(ty, depth),
                self.exact(ty, 0),
                self.exact(&Type::Int, 0)
            ),
            (8, _) => format!(
                "clamp({}, {}, {})",
                self.exact(ty, depth),
                self.random.between(-9, 2),
                self.random.between(2, 9)
            ),
            (9, _) if self.is_daring() => format!("{}({})", self.extreme(), self.exact(&ty.list(), depth)),
            (9, _) => format!("{}([{}] + {})", self.extreme(), self.exact(ty, 0), self.exact(&ty.list(), depth)),
            (10, _) => {
                let collection = self.random.pick(&[ty.list(), ty.list(), ty.set()]);
                format!("sum({})", self.exact(&collection, depth.max(1)))
            }
            (11, Type::Num | Type::Real) => {
                let [a, b] = self.pair(ty, depth);
                format!("({a} {} {b})", self.random.pick(&["/", "/", "%"]))
            }
            _ => {
                let [a, b] = self.pair(ty, depth);
                format!("({a} {} {b})", self.random.pick(&["+", "+", "-", "-", "*"]))
            }
        }
    }

    fn extreme(&mut self) -> &'static str {
        self.random.pick(&["min", "max"])
    }

    /// An integer from something that is not one.
    pub(super) fn integer_of(&mut self, depth: usize) -> String {
        let number = if self.random.percent(70) { Type::Num } else { self.number_type() };
        match self.random.below(10) {
            0 => format!("round({}, {})", self.exact(&number, depth), self.divisor(depth)),
            1 => match self.plain_type() {
                Type::Named(id) if self.random.percent(15) => format!("count({})", self.named[id].name),
                case => {
                    let item = self.some_type();
                    let collection = self.random.pick(&[item.list(), item.set(), case.set(), case.map_to(&item)]);
                    format!("count({})", self.exact(&collection, depth))
                }
            },
            2..=3 if !self.keeps_to_words => {
                format!(
                    "{}({})",
                    self.random.pick(&["lowest", "highest", "faces", "count"]),
                    self.exact(&Type::Dice, depth)
                )
            }
            _ => format!("{}({})", self.random.pick(&["floor", "ceil", "round"]), self.exact(&number, depth + 1)),
        }
    }

    fn truth(&mut self, depth: usize) -> String {
        match self.random.below(16) {
            0 => format!("(not {})", self.exact(&Type::Bool, depth)),
            1..=3 => format!("({})", self.pair(&Type::Bool, depth).join(self.random.pick(&[" and ", " or "]))),
            4..=5 => {
                let ty = self.some_type();
                let operator = self.random.pick(&[" == ", " != "]);
                match ty {
                    Type::Optional(_) if self.random.percent(50) => {
                        format!("({}{operator}none)", self.exact(&ty, depth))
                    }
                    _ => format!("({})", self.pair(&ty, depth).join(operator)),
                }
            }
            6..=8 => {
                let member = if self.random.percent(60) { self.plain_type() } else { self.some_type() };
                let holds = |ty: &Type| matches!(ty, Type::List(item) | Type::Set(item) | Type::Map(item, _) if **item == member);
                let collection = match self.some_name(holds) {
                    Some((_, collection)) => collection,
                    None => self.random.pick(&[member.list(), member.set()]),
                };
                let member = if self.random.percent(25) { self.narrower(&member) } else { member };
                format!("({} in {})", self.exact(&member, depth), self.exact(&collection, depth))
            }
            9 => {
                let number = self.number_type();
                format!("({} in {})", self.exact(&number, depth), self.pair(&Type::Int, depth / 2).join("..="))
            }
            10 => format!("{}({})", self.random.pick(&["any", "all"]), self.exact(&Type::Bool.list(), depth.max(1))),
            11 if !self.inputs.is_empty() => format!("given({})", self.random.pick(&self.inputs).name),
            _ => {
                let ty = if self.random.percent(15) { Type::Named(0) } else { self.number_type() };
                format!("({})", self.pair(&ty, depth).join(self.random.pick(&[" < ", " <= ", " > ", " >= ", " == "])))
            }
        }
    }

    fn text_of(&mut self, depth: usize) -> String {
        match self.random.below(4) {
            0 => format!("({})", self.pair(&Type::Text, depth).join(" + ")),
            1 => format!("join({}, {})", self.exact(&Type::Text.list(), depth), self.exact(&Type::Text, 0)),
            _ => {
                let ty = self.some_type();
                format!("\"is {{ {} }}.\"", self.exact(&ty, depth))
            }
        }
    }

    fn dice(&mut self, depth: usize) -> String {
        match self.random.below(7) {
            0..=1 if self.is_daring() => format!("dice({})", commas(self.pair(&Type::Int, depth))),
            0..=1 => format!("dice(abs({}), {})", self.exact(&Type::Int, depth), self.random.pick(&[4, 6, 8])),
            2 => format!("(-{})", self.exact(&Type::Dice, depth)),
            3 => format!("sum({})", self.exact(&Type::Dice.list(), depth)),
            _ => format!("({})", self.pair(&Type::Dice, depth).join(self.random.pick(&[" + ", " - "]))),
        }
    }

    fn list_of(&mut self, item: &Type, depth: usize) -> String {
        match (self.random.below(10), item) {
            (0..=1, _) => format!("({})", self.pair(&item.list(), depth).join(" + ")),
            (2, _) => {
                let map = self.key_type().map_to(item);
                format!("values({})", self.exact(&map, depth))
            }
            (3, Type::Named(id)) if !self.named[*id].is_plain() => self.list(item, depth, Self::exact),
            (3, Type::Int | Type::Num | Type::Text | Type::Named(_)) => {
                format!("keys({})", self.exact(&item.map_to(&Type::Int), depth))
            }
            (4..=5, Type::Int) => format!("({}..=min({}, 6))", self.random.between(-2, 2), self.exact(item, depth)),
            _ => self.list(item, depth, Self::exact),
        }
    }

    fn map(&mut self, key: &Type, value: &Type, depth: usize) -> String {
        if self.random.percent(35) {
            let entries = if self.is_daring() { 3 } else { self.random.pick(&[1, 1, 2]) };
            let entry = |_| format!("{}: {}", self.exact(key, depth / 2), self.exact(value, depth));
            return format!("({{ {} }})", commas((0..entries).map(entry)));
        }
        let mark = self.names.len();
        let (name, clauses) = self.clauses(Some(key), depth / 2);
        let key = if self.is_daring() { self.exact(key, depth) } else { name };
        let value = self.exact(value, depth.max(1));
        self.names.truncate(mark);
        format!("({{ {key}: {value}{clauses} }})")
    }

    /// A record, or a case with its payload.
    fn construction(&mut self, id: usize, depth: usize) -> Option<String> {
        let (name, fields) = (self.named[id].name.clone(), self.named[id].fields.clone());
        match self.some_case(id) {
            Some((_, payload)) if payload.is_empty() => None,
            Some((case, payload)) => {
                Some(format!("{name}.{case}({})", commas(payload.iter().map(|part| self.fitting(&part.ty, depth)))))
            }
            None => {
                let fields = self.some_fields(&fields).into_iter();
                let settings =
                    commas(fields.map(|field| format!("{}: {}", field.name, self.fitting(&field.ty, depth))));
                Some(format!("({name} {{ {settings} }})"))
            }
        }
    }
}
