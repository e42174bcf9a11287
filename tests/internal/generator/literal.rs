//! Writes values, for rules and for data.

use super::types::{ANY, Domain, Field, Type};
use super::{Generator, commas};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    /// For a place where the type is known.
    Rules,
    Data,
}

impl Generator {
    /// A number beside one at which a sum, a product, a denominator or a float stops fitting.
    pub(super) fn edge(&mut self) -> i64 {
        let edge =
            self.random.pick(&[i64::MAX, i64::MAX, 1 << 62, i64::MAX / 3, 1 << 53, 1 << 32, 3_037_000_500, 1 << 31]);
        let edge = if self.random.percent(40) { -edge } else { edge };
        edge.saturating_add(self.random.between(-2, 2))
    }

    pub(super) fn integer(&mut self, (low, high): Domain) -> i64 {
        let number = match self.random.below(4) {
            0..=1 if self.is_daring() => self.edge(),
            0 if (low, high) != ANY => {
                self.random.pick(&[low, high].map(|end| if end == ANY.0 || end == ANY.1 { 0 } else { end }))
            }
            1 => self.random.between(0, 3),
            2 => self.random.between(-6, 9),
            _ => self.random.between(-12, 24),
        };
        number.clamp(low, high)
    }

    /// In lowest terms, so that two texts are two numbers.
    fn fraction(&mut self, domain: Domain) -> (i64, i64) {
        let whole = self.integer(domain);
        let denominator = if self.is_daring() {
            self.random.pick(&[46_341, 2_147_483_647, 4_294_967_297])
        } else {
            self.random.pick(&[1, 2, 2, 3, 4, 8, 10])
        };
        if whole < domain.1 && whole.unsigned_abs() < 1000 && denominator > 1 {
            (whole * denominator + self.random.pick(&[1, denominator - 1]), denominator)
        } else {
            (whole, 1)
        }
    }

    pub(super) fn text(&mut self) -> String {
        format!("\"{}\"", self.random.pick(&["", "a", "b", "a b", "é", "say \\\"no\\\"", "two\\nlines", "None"]))
    }

    pub(super) fn literal(&mut self, ty: &Type, domain: Domain, notation: Notation) -> String {
        let in_data = notation == Notation::Data;
        let quoted = |text: String| if in_data { format!("\"{text}\"") } else { format!("({text})") };
        let whole = |int: i64| match int {
            i64::MIN if !in_data => format!("({} - 1)", int + 1),
            ..0 if !in_data => format!("({int})"),
            _ => int.to_string(),
        };
        match ty {
            Type::Int => whole(self.integer(domain)),
            Type::Num | Type::Real => match self.fraction(domain) {
                (int, 1) => whole(int),
                (numerator, denominator) => quoted(format!("{numerator}/{denominator}")),
            },
            Type::Bool => self.random.percent(50).to_string(),
            Type::Text => self.text(),
            Type::Dice => {
                let sums = ["1d6", "2d8 + 2", "1d4 - 1", "-1d4", "1d6 + 1d4", "1d4 + 1d6", "3d6 - 1d6", "3", "1d1"];
                quoted(self.random.pick(&sums).to_owned())
            }
            Type::Optional(_) if self.random.percent(35) => if in_data { "None" } else { "none" }.to_owned(),
            Type::Optional(inner) => self.literal(inner, domain, notation),
            Type::List(item) => {
                format!("[{}]", commas((0..self.length()).map(|_| self.literal(item, domain, notation))))
            }
            Type::Set(member) => format!("[{}]", commas(self.distinct(member, domain, notation))),
            Type::Map(key, value) => {
                let keys = self.distinct(key, ANY, notation).into_iter();
                format!("{{{}}}", commas(keys.map(|key| format!("{key}: {}", self.literal(value, domain, notation)))))
            }
            Type::Named(id) => {
                let (name, fields) = (self.named[*id].name.clone(), self.named[*id].fields.clone());
                match self.some_case(*id) {
                    None if in_data => format!("({})", self.settings(&fields, notation)),
                    None => format!("{name} {{ {} }}", self.settings(&fields, notation)),
                    Some((case, payload)) if payload.is_empty() => case,
                    Some((case, payload)) => {
                        format!(
                            "{case}({})",
                            commas(payload.iter().map(|part| self.literal(&part.ty, part.domain, notation)))
                        )
                    }
                }
            }
        }
    }

    /// Often the first or the last, which are the ends of a word's bits.
    pub(super) fn some_case(&mut self, id: usize) -> Option<(String, Vec<Field>)> {
        let cases = &self.named[id].cases;
        let (last, any) = (cases.len().checked_sub(1)?, self.random.below(cases.len()));
        Some(cases[self.random.pick(&[0, last, any, any, any, any])].clone())
    }

    pub(super) fn length(&mut self) -> usize {
        if self.is_daring() { 0 } else { self.random.pick(&[0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5]) }
    }

    /// The members of a set or the keys of a map: often every case, as a formula that indexes would want.
    fn distinct(&mut self, ty: &Type, domain: Domain, notation: Notation) -> Vec<String> {
        let mut members: Vec<String> = match ty {
            Type::Named(id) if self.named[*id].is_plain() => {
                let share = self.random.pick(&[0, 30, 60, 100, 100, 100]);
                self.named[*id]
                    .cases
                    .iter()
                    .filter(|_| self.random.percent(share))
                    .map(|(case, _)| case.clone())
                    .collect()
            }
            Type::Int | Type::Num | Type::Text | Type::Bool => {
                (0..self.length()).map(|_| self.literal(ty, domain, notation)).collect()
            }
            // Two texts may be one value.
            _ => (0..self.length().min(1)).map(|_| self.literal(ty, domain, notation)).collect(),
        };
        members.sort();
        members.dedup();
        self.random.shuffle(&mut members);
        members
    }

    /// The fields that must be given, and some that need not, in any order.
    pub(super) fn some_fields<'f>(&mut self, fields: &'f [Field]) -> Vec<&'f Field> {
        let is_set =
            |&(position, field): &(usize, &Field)| position == 0 || !field.has_default || self.random.percent(60);
        let mut chosen: Vec<&Field> = fields.iter().enumerate().filter(is_set).map(|(_, field)| field).collect();
        self.random.shuffle(&mut chosen);
        chosen
    }

    pub(super) fn settings(&mut self, fields: &[Field], notation: Notation) -> String {
        let fields = self.some_fields(fields).into_iter();
        commas(fields.map(|field| format!("{}: {}", field.name, self.literal(&field.ty, field.domain, notation))))
    }
}
