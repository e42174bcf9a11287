//! Defines the enums, records and tables, each after the types that it holds.

use super::declare::Written;
use super::names::CaseOwner;
use super::order::{self, Edge};
use super::{Checker, RowReader, repeated};
use crate::language::diagnostic::Code;
use crate::language::syntax::ast::{self, Item, TypeName};
use crate::language::value::{Case, Declared, Field, Kind, Type, TypeId};

impl Checker<'_> {
    pub(super) fn define_types(&mut self, written: &[Written<'_>], rows: &mut RowReader<'_>) {
        let edges: Vec<Vec<Edge<'_>>> = written.iter().map(|written| self.held_types(written)).collect();
        let (order, cycles) = order::sort(&edges);
        for cycle in &cycles {
            let error =
                order::cycle_error(Code::RecursiveType, cycle, "holds", |id| self.program.types.all[id].name.text());
            self.errors.push(error.help("no type may hold itself; refer to the other value by a name instead"));
        }
        for id in order {
            self.viewer = written[id].viewer;
            self.define_type(TypeId(id), &written[id], rows);
        }
        let names = self.program.types.all.iter().flat_map(|named| named.case_names().chain(named.fields.names()));
        self.program.types.longest_name = names.map(str::len).max().unwrap_or(0);
    }

    fn held_types<'m>(&self, written: &Written<'m>) -> Vec<Edge<'m>> {
        let mut waiting: Vec<&TypeName> = match &written.declaration.item {
            Item::Enum { cases, .. } => cases.iter().flat_map(|case| &case.payload).collect(),
            Item::Record { fields, .. } | Item::Table { fields, .. } => fields.iter().map(|field| &field.ty).collect(),
            _ => Vec::new(),
        };
        let mut edges = Vec::new();
        while let Some(TypeName { name, arguments, .. }) = waiting.pop() {
            let own = self.program.names.own_type(name.text(), written.viewer);
            edges.extend(own.map(|id| Edge { to: id.0, at: name }));
            waiting.extend(arguments);
        }
        edges
    }

    fn define_type(&mut self, id: TypeId, written: &Written<'_>, rows: &mut RowReader<'_>) {
        match &written.declaration.item {
            Item::Enum { cases, .. } => cases.iter().for_each(|case| self.define_case(id, case)),
            Item::Record { fields, .. } | Item::Table { fields, .. } => {
                fields.iter().for_each(|field| self.define_field(id, field))
            }
            _ => {}
        }
        if let Some(feed) = written.feed {
            let cases = rows(&self.program.feeds[feed], self.errors);
            self.excuse_all_cases |= cases.is_none();
            for (layer, case) in cases.into_iter().flatten() {
                self.add_case(id, case, self.program.feeds[feed].layers[layer].rank);
            }
        }
    }

    fn define_case(&mut self, id: TypeId, case: &ast::Case) {
        let payload = case.payload.iter().map(|part| self.part(id, part)).collect();
        let named = &self.program.types[id];
        match named.tag(case.name.text()) {
            Some(first) => self.errors.push(repeated("case", &case.name, &named.cases()[first as usize].span)),
            None => self.add_case(
                id,
                Case { name: case.name.text().into(), span: case.name.clone(), doc: case.doc.clone(), payload },
                self.viewer.rank,
            ),
        }
    }

    fn add_case(&mut self, id: TypeId, case: Case, case_rank: usize) {
        self.program.names.add_case(&case.name, CaseOwner { id, type_rank: self.viewer.rank, case_rank });
        self.program.types.all[id.0].push_case(case);
    }

    fn define_field(&mut self, id: TypeId, field: &ast::Field) {
        let declared = self.part(id, &field.ty);
        let default = field.default.as_ref().map(|default| self.field_default(default, &declared));
        let fields = &mut self.program.types.all[id.0].fields;
        match fields.find(field.name.text()) {
            Some((_, first)) => self.errors.push(repeated("field", &field.name, &first.name)),
            None => fields.push(Field { name: field.name.clone(), doc: field.doc.clone(), declared, default }),
        }
    }

    /// The type of a field or a payload, which deepens its owner.
    fn part(&mut self, owner: TypeId, written: &TypeName) -> Declared {
        let declared = self.declared(written);
        if self.shallow(declared.ty.clone().list(), &written.span) == Type::Unknown {
            return Type::Unknown.into();
        }
        let depth = self.program.types.depth(&declared.ty) + 1;
        let named = &mut self.program.types.all[owner.0];
        // A table's value is only the number of its row.
        if named.kind != Kind::Table {
            named.depth = named.depth.max(depth);
        }
        declared
    }
}
