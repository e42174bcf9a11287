//! Sheets as types. A holder gets a copy of a held sheet's types, and a record of that sheet's inputs and outputs.
//!
//! No formula is copied: a member is evaluated before its holder, by its own sheet. A type is known by the place of its
//! declaration, so one that two held sheets share is one type. The holder's own names win over all of these.

use std::collections::{HashMap, HashSet};

use super::translate::{NewRows, place_of};
use super::{BUILT_IN_TYPES, Checker, Feed, Fills, Module, Program};
use crate::language::source::Span;
use crate::language::syntax::ast::{Item, TypeName};
use crate::language::value::{Case, Declared, Field, Kind, Named, Type, TypeId, Value};

#[derive(Clone, Copy)]
pub(crate) struct HeldSheet<'a> {
    /// In its header.
    pub(crate) name: &'a Span,
    pub(crate) program: &'a Program,
}

/// The first use of each type that the files name and do not declare. It may be a sheet.
pub(crate) fn undeclared_types(modules: &[Module]) -> Vec<&Span> {
    let (mut declared, mut undeclared) = (HashSet::from(BUILT_IN_TYPES), Vec::new());
    for same_rank in modules.chunk_by(|a, b| a.viewer.rank == b.viewer.rank) {
        let items = || same_rank.iter().flat_map(|module| &module.file.declarations).map(|written| &written.item);
        for item in items() {
            if let Item::Enum { name, .. } | Item::Record { name, .. } | Item::Table { name, .. } = item {
                declared.insert(name.text());
            }
        }
        let mut waiting: Vec<&TypeName> = items().flat_map(written_types).rev().collect();
        while let Some(TypeName { name, arguments, .. }) = waiting.pop() {
            if declared.insert(name.text()) {
                undeclared.push(name);
            }
            waiting.extend(arguments);
        }
    }
    undeclared
}

fn written_types(item: &Item) -> Vec<&TypeName> {
    match item {
        Item::Enum { cases, .. } => cases.iter().flat_map(|case| &case.payload).collect(),
        Item::Record { fields, .. } | Item::Table { fields, .. } => fields.iter().map(|field| &field.ty).collect(),
        Item::Constant { ty, .. } | Item::Input { ty, .. } => vec![ty],
        Item::Formula(formula) => {
            let parameters = formula.parameters.iter().flatten().filter_map(|parameter| parameter.ty.as_ref());
            parameters.chain(&formula.ty).collect()
        }
        _ => Vec::new(),
    }
}

/// A type that was copied from a held sheet.
pub(super) struct Copied<'a> {
    program: &'a Program,
    original: &'a Named,
    copy: TypeId,
}

impl Checker<'_> {
    /// Comes after the holder's own types are declared, and before they are defined.
    pub(super) fn hold<'h>(&mut self, sheets: &[HeldSheet<'h>]) -> Vec<Copied<'h>> {
        let (mut copied, mut names) = (Vec::new(), Vec::new());
        for sheet in sheets {
            let known = self.program.types.all.iter().enumerate();
            let known: HashMap<_, _> = known.map(|(id, named)| (place_of(&named.name), TypeId(id))).collect();
            let first_copy = copied.len();
            let mut ids = Vec::new();
            for original in &sheet.program.types.all {
                ids.push(known.get(&place_of(&original.name)).copied().unwrap_or_else(|| {
                    let copy = self.add_held_type(original.kind, &original.name, original.doc.clone());
                    copied.push(Copied { program: sheet.program, original, copy });
                    copy
                }));
            }
            for copied in &copied[first_copy..] {
                self.copy_type(copied, &ids);
            }
            self.copy_feeds(sheet.program, &ids);
            let record = known.get(&place_of(sheet.name)).copied().unwrap_or_else(|| self.add_record_of(sheet, &ids));
            self.program.names.add_held_type(sheet.name.text(), record);
            // Of two namesakes in one sheet, the later hides the earlier.
            names.extend(sheet.program.types.all.iter().zip(ids).rev());
        }
        for (named, id) in names {
            self.program.names.add_held_type(named.name.text(), id);
        }
        copied
    }

    fn add_held_type(&mut self, kind: Kind, name: &Span, doc: Option<Span>) -> TypeId {
        self.program.types.all.push(Named::new(kind, name.clone(), doc));
        TypeId(self.program.types.all.len() - 1)
    }

    fn copy_type(&mut self, Copied { original, copy, .. }: &Copied<'_>, ids: &[TypeId]) {
        let declared = |declared: &Declared| Declared { ty: renumbered(&declared.ty, ids), ..declared.clone() };
        let named = &mut self.program.types.all[copy.0];
        (named.depth, named.is_sheet) = (original.depth, original.is_sheet);
        for field in &original.fields.all {
            named.fields.push(Field { declared: declared(&field.declared), ..field.clone() });
        }
        for case in original.cases() {
            named.push_case(Case { payload: case.payload.iter().map(declared).collect(), ..case.clone() });
            self.program.names.add_held_case(&case.name, *copy);
        }
    }

    /// Gives each copied table its columns, which [`Program::fill_held_tables`] fills.
    fn copy_feeds(&mut self, held: &Program, ids: &[TypeId]) {
        for feed in &held.feeds {
            let Fills::Table(table) = feed.fills else { continue };
            if self.program.feed_of(ids[table.0]).is_none() {
                let data = self.program.data.len();
                self.program.data.resize(data + held.types[table].fields.all.len(), Value::None);
                self.program.feeds.push(Feed { fills: Fills::Table(ids[table.0]), data, ..feed.clone() });
            }
        }
    }

    fn add_record_of(&mut self, HeldSheet { name, program }: &HeldSheet<'_>, ids: &[TypeId]) -> TypeId {
        let id = self.add_held_type(Kind::Record, name, None);
        let record = &mut self.program.types.all[id.0];
        record.is_sheet = true;
        for rule in program.results() {
            let rule = &program[program.first_declaration(rule)];
            let declared = renumbered(&rule.ty, ids).into();
            record.fields.push(Field { name: rule.name.clone(), doc: rule.doc.clone(), declared, default: None });
            record.depth = record.depth.max(program.types.depth(&rule.ty) + 1);
        }
        id
    }

    /// A default may name a row of a table that the holder has too, and numbers otherwise.
    pub(super) fn translate_held_defaults(&mut self, copied: &[Copied<'_>]) {
        for Copied { program, original, copy } in copied {
            for (position, field) in original.fields.all.iter().enumerate() {
                let Some(default) = &field.default else { continue };
                let (types, mut rows) = (&self.program.types, NewRows::default());
                let ours = &types[*copy].fields.all[position].declared.ty;
                let default = rows.translate(program, program.types.typed(&field.declared.ty, default), types, ours);
                self.program.types.all[copy.0].fields.all[position].default = rows.is_empty().then_some(default);
            }
        }
    }
}

impl Program {
    /// Comes after the holder's own tables are filled, since a held table's cells may add rows to those.
    pub(crate) fn fill_held_tables(&mut self, sheets: &[HeldSheet<'_>]) {
        let mut rows = NewRows::default();
        for HeldSheet { program: held, .. } in sheets {
            for theirs in &held.feeds {
                let ours = self.feeds.iter().find(|ours| place_of(&ours.name) == place_of(&theirs.name));
                let (Some(&Feed { fills: Fills::Table(table), data, .. }), Fills::Table(original)) =
                    (ours, &theirs.fills)
                else {
                    continue;
                };
                let fields = held.types[*original].fields.all.iter().zip(&self.types[table].fields.all);
                for (column, (from, to)) in fields.enumerate() {
                    if self.data[data + column].is_none() {
                        let [from, to] = [from, to].map(|field| field.declared.ty.clone().list());
                        let cells = held.types.typed(&from, &held.data[theirs.data + column]);
                        self.data[data + column] = rows.translate(held, cells, &self.types, &to);
                    }
                }
            }
        }
        self.add_rows(rows);
    }
}

fn renumbered(ty: &Type, ids: &[TypeId]) -> Type {
    let inner = |inner: &Type| renumbered(inner, ids).into();
    match ty {
        Type::Named(id) => Type::Named(ids[id.0]),
        Type::List(item) => Type::List(inner(item)),
        Type::Set(member) => Type::Set(inner(member)),
        Type::Odds(outcome) => Type::Odds(inner(outcome)),
        Type::Map(key, value) => Type::Map(inner(key), inner(value)),
        Type::Optional(present) => Type::Optional(inner(present)),
        Type::Int | Type::Num | Type::Real | Type::Bool | Type::Text | Type::Dice | Type::Never | Type::Unknown => {
            ty.clone()
        }
    }
}
