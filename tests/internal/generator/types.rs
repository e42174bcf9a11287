//! Chooses types and domains, and declares enums, records and tables.

use super::literal::Notation;
use super::{Generator, commas};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Type {
    Int,
    Num,
    Real,
    Bool,
    Text,
    Dice,
    Named(usize),
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>, Box<Type>),
    Optional(Box<Type>),
}

impl Type {
    pub(super) fn list(&self) -> Self {
        Self::List(self.clone().into())
    }

    pub(super) fn set(&self) -> Self {
        Self::Set(self.clone().into())
    }

    pub(super) fn map_to(&self, value: &Self) -> Self {
        Self::Map(self.clone().into(), value.clone().into())
    }

    pub(super) fn optional(&self) -> Self {
        if let Self::Optional(_) = self { self.clone() } else { Self::Optional(self.clone().into()) }
    }
}

/// The bounds of every number in a value, other than its keys. The extremes of an `Int` stand for no bound.
pub(super) type Domain = (i64, i64);
pub(super) const ANY: Domain = (i64::MIN, i64::MAX);

#[derive(Clone)]
pub(super) struct Field {
    pub(super) name: String,
    pub(super) ty: Type,
    pub(super) domain: Domain,
    pub(super) has_default: bool,
}

/// An enum has cases, a record has fields, and a table has both.
#[derive(Clone, Default)]
pub(super) struct Named {
    pub(super) name: String,
    pub(super) cases: Vec<(String, Vec<Field>)>,
    pub(super) fields: Vec<Field>,
}

impl Named {
    pub(super) fn is_plain(&self) -> bool {
        !self.cases.is_empty() && self.cases.iter().all(|(_, payload)| payload.is_empty())
    }

    pub(super) fn is_table(&self) -> bool {
        !self.cases.is_empty() && !self.fields.is_empty()
    }
}

/// Every enum has a case of this name, so only its expected type or a qualifier can resolve it.
pub(super) const SHARED_CASE: &str = "Shared";

impl Generator {
    pub(super) fn show(&self, ty: &Type, domain: Domain) -> String {
        match (ty, domain) {
            (Type::Int | Type::Num | Type::Real, (low, high)) if domain != ANY => match domain {
                (i64::MIN, _) => format!("{ty:?} in ..={high}"),
                (_, i64::MAX) => format!("{ty:?} in {low}.."),
                _ => format!("{ty:?} in {low}..={high}"),
            },
            (Type::Named(id), _) => self.named[*id].name.clone(),
            (Type::List(item), _) => format!("List<{}>", self.show(item, domain)),
            (Type::Set(item), _) => format!("Set<{}>", self.show(item, domain)),
            (Type::Map(key, value), _) => format!("Map<{}, {}>", self.show(key, ANY), self.show(value, domain)),
            (Type::Optional(inner), _) => format!("{}?", self.show(inner, domain)),
            _ => format!("{ty:?}"),
        }
    }

    /// Mostly a type that some name already has, so that formulas find things to read.
    pub(super) fn some_type(&mut self) -> Type {
        match self.random.percent(60).then(|| self.some_name(|_| true)).flatten() {
            Some((_, ty)) => ty,
            None => self.new_type(2),
        }
    }

    pub(super) fn new_type(&mut self, depth: usize) -> Type {
        let below = depth.saturating_sub(1);
        match self.random.below(if depth == 0 { 12 } else { 20 }) {
            0..=3 => Type::Int,
            4 => Type::Bool,
            5..=6 => self.plain_type(),
            7 => Type::Num,
            8 if !self.named.is_empty() => Type::Named(self.random.below(self.named.len())),
            8..=11 if self.keeps_to_words => Type::Int,
            8..=11 => self.random.pick(&[Type::Num, Type::Real, Type::Text, Type::Dice]),
            12 => self.plain_type().set(),
            13 => self.plain_type().optional(),
            14 => self.plain_type().map_to(&Type::Int),
            15..=16 => self.new_type(below).list(),
            17 => self.new_type(below).set(),
            18 => self.key_type().map_to(&self.new_type(below)),
            _ => self.new_type(below).optional(),
        }
    }

    /// A table, or an enum without payloads. The first type declared is always one.
    pub(super) fn plain_type(&mut self) -> Type {
        let plain = (0..self.named.len()).filter(|&id| self.named[id].is_plain()).collect();
        Type::Named(self.random.pick_any(plain).unwrap())
    }

    pub(super) fn key_type(&mut self) -> Type {
        let others = [Type::Int, Type::Num, Type::Text, Type::Bool, Type::Dice];
        if self.random.percent(65) { self.plain_type() } else { self.random.pick(&others) }
    }

    /// The domain of an input or of data, which is always met.
    pub(super) fn tight_domain(&mut self) -> Domain {
        let (low, high) = (self.random.between(-9, 2), self.random.between(2, 12));
        match self.random.below(12) {
            0..=1 => ANY,
            2 => self.random.pick(&[(low, i64::MAX), (i64::MIN, high), (high, high), (0, 1), (low - 9, low)]),
            3..=7 if self.is_daring() => {
                let [a, b] = [self.edge(), self.edge()].map(|edge| edge.clamp(i64::MIN + 1, i64::MAX - 1));
                self.random.pick(&[(a.min(b), a.max(b)), (a.min(0), a.max(0)), (a.min(1), a.max(1))])
            }
            _ => (low, high),
        }
    }

    /// The domain of what formulas work out, which they sometimes break.
    pub(super) fn loose_domain(&mut self) -> Domain {
        match self.random.below(6) {
            0 => self.random.pick(&[(-1000, 1000), (-100, i64::MAX), (i64::MIN, 500)]),
            1..=2 if self.is_daring() => self.tight_domain(),
            _ => ANY,
        }
    }

    pub(super) fn declare_type(&mut self) {
        let (letter, is_first) = (char::from(b'A' + self.named.len() as u8), self.named.is_empty());
        let name = format!("Type{letter}");
        // The sizes at which sets stop being words, maps stop being spread, and lists stop being unrolled.
        let sizes: &[usize] =
            if self.random.percent(85) { &[1, 2, 3, 3, 4, 6] } else { &[8, 9, 32, 33, 63, 64, 64, 65, 130] };
        let mut cases: Vec<(String, Vec<Field>)> =
            (0..self.random.pick(sizes)).map(|case| (format!("{letter}{case}"), Vec::new())).collect();
        let mut named = Named { name: name.clone(), ..Named::default() };
        let declaration = match if is_first { 0 } else { self.random.below(6) } {
            kind @ 0..=2 => {
                cases[0].0 = SHARED_CASE.to_owned();
                for (_, payload) in cases.iter_mut().take(4).filter(|_| kind > 0) {
                    *payload = (0..self.random.below(3)).map(|part| self.field(part)).collect();
                }
                let written = commas(cases.iter().map(|(case, payload)| match &payload[..] {
                    [] => case.clone(),
                    parts => format!("{case}({})", commas(parts.iter().map(|part| self.show(&part.ty, part.domain)))),
                }));
                named.cases = cases;
                format!("enum {name} {{ {written} }}")
            }
            3 => format!("record {name} {}", self.fields(&mut named)),
            _ => {
                let fields = self.fields(&mut named);
                let rows = self.rows(&named, cases.iter().map(|(row, _)| row.clone()).collect());
                self.data.push((format!("data/{name}.ron"), rows));
                named.cases = cases;
                format!("table {name} {fields} from \"{name}.ron\"")
            }
        };
        self.named.push(named);
        self.declarations.push(declaration);
    }

    fn field(&mut self, position: usize) -> Field {
        let (ty, domain) = (self.new_type(1), self.loose_domain());
        Field { name: format!("field{position}"), ty, domain, has_default: self.random.percent(25) }
    }

    fn fields(&mut self, named: &mut Named) -> String {
        named.fields = (0..=self.random.below(4)).map(|position| self.field(position)).collect();
        let written = commas(named.fields.iter().map(|Field { name, ty, domain, has_default }| {
            let default = has_default.then(|| format!(" = {}", self.literal(ty, *domain, Notation::Rules)));
            format!("{name}: {}{}", self.show(ty, *domain), default.unwrap_or_default())
        }));
        format!("{{ {written} }}")
    }

    pub(super) fn rows(&mut self, table: &Named, rows: Vec<String>) -> String {
        let row = |row: String| format!("{row}: ({})", self.settings(&table.fields, Notation::Data));
        format!("{{{}}}", commas(rows.into_iter().map(row)))
    }
}
