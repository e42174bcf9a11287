//! Types, and the enums, records and tables that a sheet declares.
//!
//! Invariant: once checked, no type contains itself or nests past the limit, so walking a value is safe.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::{Domain, Value};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::folded;
use crate::language::source::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Int,
    Num,
    Real,
    Bool,
    Text,
    Dice,
    Named(TypeId),
    List(Arc<Type>),
    Set(Arc<Type>),
    Map(Arc<Type>, Arc<Type>),
    /// Never of dice or of other odds.
    Odds(Arc<Type>),
    /// Never of another optional.
    Optional(Arc<Type>),
    /// Has no values, and so fits anywhere: the type of `fail`, and of the items of `[]`.
    Never,
    /// Stands where an error has been reported, and silences those that would follow.
    Unknown,
}

impl Type {
    pub(crate) fn list(self) -> Self {
        Self::List(self.into())
    }

    pub(crate) fn odds(self) -> Self {
        if self == Self::Unknown { self } else { Self::Odds(self.into()) }
    }

    /// What a roll of dice or of odds gives.
    pub(crate) fn outcome(&self) -> Option<&Self> {
        if let Self::Odds(outcome) = self { Some(outcome) } else { (*self == Self::Dice).then_some(&Self::Int) }
    }

    pub(crate) fn optional(self) -> Self {
        if matches!(self, Self::Optional(_) | Self::Unknown) { self } else { Self::Optional(self.into()) }
    }

    /// The type without its `?`.
    pub(crate) fn present(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    /// The type of a collection's items, or of a map's values.
    pub(crate) fn item(&self) -> Option<&Self> {
        match self {
            Self::List(item) | Self::Set(item) | Self::Map(_, item) => Some(item),
            Self::Int
            | Self::Num
            | Self::Real
            | Self::Bool
            | Self::Text
            | Self::Dice
            | Self::Named(_)
            | Self::Odds(_)
            | Self::Optional(_)
            | Self::Never
            | Self::Unknown => None,
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Num | Self::Real)
    }

    /// Calls `visit` on the innermost types, with how deep each lies.
    pub(crate) fn for_each_leaf(&self, depth: usize, visit: &mut impl FnMut(&Type, usize)) {
        match self {
            Self::List(inner) | Self::Set(inner) | Self::Odds(inner) => inner.for_each_leaf(depth + 1, visit),
            Self::Optional(inner) => inner.for_each_leaf(depth, visit),
            Self::Map(key, value) => [key, value].iter().for_each(|inner| inner.for_each_leaf(depth + 1, visit)),
            Self::Int
            | Self::Num
            | Self::Real
            | Self::Bool
            | Self::Text
            | Self::Dice
            | Self::Named(_)
            | Self::Never
            | Self::Unknown => visit(self, depth),
        }
    }

    pub(crate) fn has_unknown(&self) -> bool {
        let mut found = false;
        self.for_each_leaf(0, &mut |leaf, _| found |= *leaf == Self::Unknown);
        found
    }
}

/// A type as written in a declaration, with its domain.
#[derive(Clone, Debug)]
pub(crate) struct Declared {
    pub(crate) ty: Type,
    pub(crate) domain: Domain,
}

impl From<Type> for Declared {
    fn from(ty: Type) -> Self {
        Self { ty, domain: Domain::Any }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(pub(crate) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Enum,
    Record,
    Table,
}

/// An enum has cases, a record has fields, and a table has both.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub(crate) kind: Kind,
    pub(crate) name: Span,
    pub(crate) doc: Option<Span>,
    pub(crate) fields: Fields,
    /// Whether it is a record of another sheet's inputs and outputs.
    pub(crate) is_sheet: bool,
    /// How many levels a value of this type has.
    pub(crate) depth: usize,
    /// Shared, as `tags` is: a table may have a million rows, and each added expression copies its program.
    cases: Arc<Vec<Case>>,
    plain: bool,
    tags: Arc<HashMap<Arc<str>, u32>>,
    spellings: Spellings,
}

/// Positions by [`folded`] name, built when first needed. `None` where two names fold alike.
#[derive(Clone, Debug, Default)]
struct Spellings(OnceLock<HashMap<String, Option<usize>>>);

impl Spellings {
    fn find<'a, I: Iterator<Item = &'a str>>(&self, name: &str, names: impl FnOnce() -> I) -> Option<usize> {
        let index = || {
            let mut positions = HashMap::new();
            for (position, name) in names().enumerate() {
                positions.entry(folded(name)).and_modify(|shared| *shared = None).or_insert(Some(position));
            }
            positions
        };
        *self.0.get_or_init(index).get(&folded(name))?
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// Shared with the indexes by name, since a table may have a million rows.
    pub(crate) name: Arc<str>,
    /// In the rules for an enum, and in the data for a table.
    pub(crate) span: Span,
    #[cfg_attr(not(feature = "ide"), allow(dead_code))]
    pub(crate) doc: Option<Span>,
    pub(crate) payload: Box<[Declared]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: Span,
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) doc: Option<Span>,
    pub(crate) declared: Declared,
    pub(crate) default: Option<Value>,
}

/// Fields in the order declared, which can also be found by name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    pub(crate) all: Vec<Field>,
    positions: HashMap<String, usize>,
    spellings: Spellings,
    /// The rules' advice on fields that authors guess, by [`folded`] name.
    hints: HashMap<String, Arc<str>>,
}

impl Fields {
    pub(crate) fn add_hint(&mut self, guess: &str, advice: Arc<str>) {
        self.hints.insert(folded(guess), advice);
    }

    /// The error for a field that is not here, with the rules' own advice if they have any.
    pub(crate) fn advise(&self, guess: &Span, error: Diagnostic) -> Diagnostic {
        match self.hints.get(&folded(guess.text().trim_matches('"'))) {
            Some(advice) => error.without_fix().help(advice),
            None => error,
        }
    }

    /// The error for a row that a table lacks, with the advice of `hint Table.row` unless the row is only misspelt.
    pub(crate) fn advise_on_row(&self, error: Diagnostic) -> Diagnostic {
        match self.hints.get("row") {
            Some(advice) if error.quick_fix().is_none() => error.help(advice),
            _ => error,
        }
    }

    pub(crate) fn push(&mut self, field: Field) {
        self.positions.insert(field.name.text().to_owned(), self.all.len());
        self.all.push(field);
    }

    pub(crate) fn find(&self, name: &str) -> Option<(usize, &Field)> {
        self.positions.get(name).map(|&position| (position, &self.all[position]))
    }

    /// Finds a field however data spells it: `hit_die` or `HitDie`.
    pub(crate) fn find_as_typed(&self, name: &str) -> Option<(usize, &Field)> {
        let position = self.positions.get(name).copied().or_else(|| self.spellings.find(name, || self.names()))?;
        Some((position, &self.all[position]))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|field| field.name.text())
    }
}

impl Named {
    pub(crate) fn new(kind: Kind, name: Span, doc: Option<Span>) -> Self {
        let (fields, plain) = (Fields::default(), kind != Kind::Record);
        Self {
            kind,
            name,
            doc,
            fields,
            is_sheet: false,
            depth: 0,
            cases: Arc::default(),
            plain,
            tags: Arc::default(),
            spellings: Spellings::default(),
        }
    }

    pub(crate) fn push_case(&mut self, case: Case) {
        self.plain &= case.payload.is_empty();
        Arc::make_mut(&mut self.tags).insert(case.name.clone(), self.cases.len() as u32);
        Arc::make_mut(&mut self.cases).push(case);
    }

    pub(crate) fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub(crate) fn case_names(&self) -> impl Iterator<Item = &str> {
        self.cases.iter().map(|case| &*case.name)
    }

    pub(crate) fn tag(&self, name: &str) -> Option<u32> {
        self.tags.get(name).copied()
    }

    /// Finds a case however data spells it: `ChainShirt`, `chain_shirt` or `chain shirt`.
    pub(crate) fn tag_as_typed(&self, name: &str) -> Option<u32> {
        self.tag(name).or_else(|| self.spellings.find(name, || self.case_names()).map(|tag| tag as u32))
    }

    /// Whether every value is a case without a payload.
    pub(crate) fn is_plain(&self) -> bool {
        self.plain
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Types {
    pub(crate) all: Vec<Named>,
    /// The longest name of a type, case or field, which bounds the cost of printing a value.
    pub(crate) longest_name: usize,
}

impl Types {
    /// The declaration of an enum, record or table.
    pub(crate) fn named(&self, ty: &Type) -> Option<&Named> {
        if let Type::Named(id) = ty { Some(&self[*id]) } else { None }
    }

    /// Whether a value of this type is a member, if it is present.
    pub(crate) fn is_sheet(&self, ty: &Type) -> bool {
        self.named(ty.present()).is_some_and(|named| named.is_sheet)
    }

    /// The number of cases, if `ty` has only plain ones.
    pub(crate) fn plain_cases(&self, ty: &Type) -> Option<usize> {
        self.named(ty).filter(|named| named.is_plain()).map(|named| named.cases.len())
    }

    pub(crate) fn depth(&self, ty: &Type) -> usize {
        let mut deepest = 0;
        ty.for_each_leaf(0, &mut |leaf, depth| {
            deepest = deepest.max(depth + self.named(leaf).map_or(0, |named| named.depth))
        });
        deepest
    }

    /// About the most that printing a value of this size takes.
    pub(crate) fn printed_bytes(&self, size: u64) -> u64 {
        size.saturating_mul(8 + self.longest_name as u64)
    }

    /// The type as rules write it.
    pub(crate) fn show(&self, ty: &Type) -> String {
        match ty {
            Type::Named(id) => self[*id].name.text().to_owned(),
            Type::List(item) => format!("List<{}>", self.show(item)),
            Type::Set(item) => format!("Set<{}>", self.show(item)),
            Type::Odds(outcome) => format!("Odds<{}>", self.show(outcome)),
            Type::Map(key, value) => format!("Map<{}, {}>", self.show(key), self.show(value)),
            Type::Optional(inner) if **inner == Type::Never => "none".to_owned(),
            Type::Optional(inner) => format!("{}?", self.show(inner)),
            Type::Never | Type::Unknown => "_".to_owned(),
            Type::Int | Type::Num | Type::Real | Type::Bool | Type::Text | Type::Dice => format!("{ty:?}"),
        }
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Named;

    fn index(&self, id: TypeId) -> &Named {
        &self.all[id.0]
    }
}
