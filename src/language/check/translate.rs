//! Carries rules and values between programs that were built from some of the same files.
//!
//! Each program numbers its rules and its tables' rows for itself. So a rule is known by the place of its declaration,
//! and a row by its name. A row that only the other program has comes along, with its cells.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Feed, Fills, Program, RuleId};
use crate::language::source::Span;
use crate::language::value::{Case, Contents, Type, TypeId, Typed, Types, Value};

/// The same for every reading of a file, as a span is not.
pub(super) fn place_of(name: &Span) -> (String, usize) {
    (name.source().name().to_owned(), name.range().start)
}

/// The rows that translated values name, and that their new program lacks. They go last, so no other row's number moves.
#[derive(Clone, Default)]
pub(crate) struct NewRows {
    rows: Vec<NewRow>,
    tags: HashMap<TypeId, HashMap<String, u32>>,
}

/// Each row's table and place.
pub(crate) type NewRowsKey = Vec<(TypeId, (String, usize))>;

#[derive(Clone)]
struct NewRow {
    table: TypeId,
    case: Case,
    cells: Vec<Value>,
}

impl NewRows {
    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Equal for two sets of rows that would make the same program.
    pub(crate) fn key(&self) -> NewRowsKey {
        self.rows.iter().map(|row| (row.table, place_of(&row.case.span))).collect()
    }

    /// A value of the program `from`, as one of type `ty` among `types`.
    pub(crate) fn translate(&mut self, from: &Program, value: Typed<'_>, types: &Types, ty: &Type) -> Value {
        if let (Value::Odds(odds), Type::Odds(theirs), Type::Odds(ours)) =
            (value.value, value.ty.present(), ty.present())
        {
            let rename = |outcome: &Value| self.translate(from, value.types.typed(theirs, outcome), types, ours);
            return Value::Odds(if ours.is_number() { odds.clone() } else { odds.renamed(rename) });
        }
        match (value.contents(), ty.present()) {
            (Some(Contents::Items(items)), Type::List(item)) => {
                Value::list(items.into_iter().map(|part| self.translate(from, part, types, item)).collect())
            }
            (Some(Contents::Items(members)), Type::Set(member)) => {
                Value::set(members.into_iter().map(|part| self.translate(from, part, types, member)).collect())
            }
            (Some(Contents::Entries(entries)), Type::Map(key_type, item_type)) => {
                let mut entry = |(key, item)| {
                    (self.translate(from, key, types, key_type), self.translate(from, item, types, item_type))
                };
                let mut entries: Vec<(Value, Value)> = entries.into_iter().map(&mut entry).collect();
                entries.sort_by(|(a, _), (b, _)| a.cmp(b));
                Value::map(entries)
            }
            (Some(Contents::Fields(fields)), Type::Named(id)) => {
                let fields = fields.into_iter().zip(&types[*id].fields.all);
                Value::list(fields.map(|((_, part), to)| self.translate(from, part, types, &to.declared.ty)).collect())
            }
            (Some(Contents::Case(name, payload)), Type::Named(id)) => {
                let Some(tag) = types[*id].tag(name) else {
                    return self.row(from, value, types, *id).unwrap_or_default();
                };
                let parts = payload.into_iter().zip(&types[*id].cases()[tag as usize].payload);
                Value::tagged(tag, parts.map(|(part, to)| self.translate(from, part, types, &to.ty)).collect())
            }
            _ => value.value.clone(),
        }
    }

    /// Takes in a row that `table` lacks.
    fn row(&mut self, from: &Program, row: Typed<'_>, types: &Types, table: TypeId) -> Option<Value> {
        let &Type::Named(original) = row.ty.present() else { return None };
        let position = row.value.tag()? as usize;
        let case = &from.types[original].cases()[position];
        let tags = self.tags.entry(table).or_default();
        if let Some(&tag) = tags.get(&*case.name) {
            return Some(Value::Case(tag));
        }
        let tag = (types[table].cases().len() + tags.len()) as u32;
        tags.insert(case.name.to_string(), tag);
        let columns = &from.data[from.feeds[from.feed_of(original)?].data..];
        let mut cells = Vec::new();
        for ((theirs, ours), column) in
            from.types[original].fields.all.iter().zip(&types[table].fields.all).zip(columns)
        {
            let cell = from.types.typed(&theirs.declared.ty, column.items().get(position)?);
            cells.push(self.translate(from, cell, types, &ours.declared.ty));
        }
        self.rows.push(NewRow { table, case: case.clone(), cells });
        Some(Value::Case(tag))
    }
}

impl Program {
    pub(crate) fn add_rows(&mut self, rows: NewRows) {
        for NewRow { table, case, cells } in rows.rows {
            let Some(feed) = self.feed_of(table) else { continue };
            let Feed { data, origins, .. } = &mut self.feeds[feed];
            Arc::make_mut(origins).rows.push(0);
            for (column, cell) in self.data[*data..].iter_mut().zip(cells) {
                column.push(cell);
            }
            self.types.longest_name = self.types.longest_name.max(case.name.len());
            self.types.all[table.0].push_case(case);
        }
    }

    pub(super) fn feed_of(&self, table: TypeId) -> Option<usize> {
        self.feeds.iter().position(|feed| matches!(feed.fills, Fills::Table(id) if id == table))
    }

    /// The rule that `rule` overrides, directly or not; or else itself.
    pub(super) fn first_declaration(&self, rule: RuleId) -> RuleId {
        std::iter::successors(Some(rule), |&rule| self[rule].base).last().unwrap_or(rule)
    }

    /// What each of another program's `rules` has become in this one, whatever else has taken its name.
    pub(crate) fn counterparts(&self, other: &Program, rules: &[RuleId]) -> Option<Vec<RuleId>> {
        let declarations = self.rules.iter().filter(|rule| rule.base.is_none());
        let ours: HashMap<_, _> =
            declarations.map(|rule| ((rule.name.text(), rule.name.source().name()), rule.current)).collect();
        let counterpart = |&rule: &RuleId| {
            let name = &other[other.first_declaration(rule)].name;
            ours.get(&(name.text(), name.source().name())).copied()
        };
        rules.iter().map(counterpart).collect()
    }

    /// The override that takes an input's place, since it never reads `base`.
    pub(crate) fn replacement_of(&self, input: usize) -> Option<RuleId> {
        let mut overrides = std::iter::successors(Some(self.current(self.input_rules[input])), |&rule| self[rule].base);
        overrides.find(|&rule| self[rule].base.is_some_and(|base| !self[rule].reads.contains(&base)))
    }
}
