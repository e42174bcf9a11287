//! A type as a form sees it. Each record and each choice is described once, however many fields have it.

use serde::Serialize;

use super::{Builder, Case, comment_after, title};
use crate::language::syntax::ast::doc_text;
use crate::language::value::{Domain, Kind, Type, TypeId};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum FieldType {
    Int(Limits),
    Num(Limits),
    Real(Limits),
    Bool,
    Text,
    Dice,
    Odds,
    Optional { item: Box<Self> },
    List { item: Box<Self> },
    Set { item: Box<Self> },
    Map { key: Box<Self>, item: Box<Self> },
    Choice { name: String },
    Record { name: String },
    Member { sheet: String },
}

/// As text, since either may be a fraction.
#[derive(Serialize)]
pub(super) struct Limits {
    min: Option<String>,
    max: Option<String>,
}

impl Limits {
    fn of(domain: &Domain) -> Self {
        let Domain::Within(bounds) = domain else { return Self { min: None, max: None } };
        Self { min: bounds.low.as_ref().map(ToString::to_string), max: bounds.high.as_ref().map(ToString::to_string) }
    }
}

impl Builder<'_> {
    pub(super) fn field_type(&mut self, ty: &Type, domain: &Domain) -> FieldType {
        match ty {
            Type::Int => FieldType::Int(Limits::of(domain)),
            Type::Num => FieldType::Num(Limits::of(domain)),
            Type::Real => FieldType::Real(Limits::of(domain)),
            Type::Bool => FieldType::Bool,
            // The last two have no values: they are the items of an output that is always `[]`.
            Type::Text | Type::Never | Type::Unknown => FieldType::Text,
            Type::Dice => FieldType::Dice,
            Type::Odds(_) => FieldType::Odds,
            Type::Optional(item) => FieldType::Optional { item: self.field_type(item, domain).into() },
            Type::List(item) => FieldType::List { item: self.field_type(item, &domain.item()).into() },
            Type::Set(item) => FieldType::Set { item: self.field_type(item, &domain.item()).into() },
            Type::Map(key, item) => FieldType::Map {
                key: self.field_type(key, &domain.key()).into(),
                item: self.field_type(item, &domain.item()).into(),
            },
            Type::Named(id) => {
                let named = &self.sheet.program().types[*id];
                match named.kind {
                    _ if named.is_sheet => FieldType::Member { sheet: named.name.text().to_owned() },
                    Kind::Record => FieldType::Record { name: self.key_of(*id) },
                    Kind::Enum | Kind::Table => FieldType::Choice { name: self.key_of(*id) },
                }
            }
        }
    }

    /// Describes the type, if it is new.
    fn key_of(&mut self, id: TypeId) -> String {
        if let Some(key) = self.keys.get(&id) {
            return key.clone();
        }
        let named = &self.sheet.program().types[id];
        let mut key = named.name.text().to_owned();
        if self.records.contains_key(&key) || self.choices.contains_key(&key) {
            key = format!("{key} {}", id.0);
        }
        self.keys.insert(id, key.clone());
        // The key is taken before the types inside this one choose theirs.
        if named.kind == Kind::Record {
            self.records.insert(key.clone(), Vec::new());
            let mut fields: Vec<_> =
                named.fields.all.iter().map(|field| self.field(field, Some(id), field.default.is_none())).collect();
            fields.sort_by_key(|field| {
                self.outline.line(Some(named.name.text()), &field.name).map_or(usize::MAX, |line| line.order)
            });
            self.records.insert(key.clone(), fields);
        } else {
            self.choices.insert(key.clone(), Vec::new());
            let cases = self.cases(id);
            self.choices.insert(key.clone(), cases);
        }
        key
    }

    fn cases(&mut self, id: TypeId) -> Vec<Case> {
        let named = &self.sheet.program().types[id];
        let mut cases = Vec::new();
        for case in named.cases() {
            let line = self.outline.line(Some(named.name.text()), &case.name);
            let (title, labels) = split_labels(title(&case.name, line), case.payload.len());
            let comment = || (named.kind == Kind::Enum).then(|| comment_after(&case.span)).flatten();
            cases.push(Case {
                name: case.name.to_string(),
                title,
                doc: line
                    .and_then(|line| line.help.clone())
                    .or_else(|| case.doc.as_ref().map(doc_text))
                    .or_else(comment),
                payload: case.payload.iter().map(|part| self.field_type(&part.ty, &part.domain)).collect(),
                labels,
            });
        }
        cases
    }
}

/// "Line (Length, Width)" names the case and the two parts of its payload.
fn split_labels(title: String, parts: usize) -> (String, Vec<String>) {
    match title.strip_suffix(')').and_then(|title| title.split_once(" (")) {
        Some((name, labels)) if labels.split(',').count() == parts => {
            (name.to_owned(), labels.split(',').map(|label| label.trim().to_owned()).collect())
        }
        _ => (title, Vec::new()),
    }
}
