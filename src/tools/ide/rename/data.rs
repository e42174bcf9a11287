//! Finds the names in parsed data, by following the sheet's types as the reader does.
//!
//! Unlike `data_words`, it needs sound RON and a sound sheet. For that it reaches members of other sheets, paths and prose.

use std::sync::Arc;

use super::{Symbol, Usage};
use crate::language::check::{Feed, Fills, Target};
use crate::language::data::{self, Directive, Node, Shape};
use crate::language::project::{Project, SheetStore};
use crate::language::sheet::Sheet;
use crate::language::source::Span;
use crate::language::value::{Kind, Type, TypeId};

pub(crate) struct DataWalk<'a> {
    pub(super) project: &'a Project,
    pub(super) store: &'a Arc<SheetStore>,
    pub(crate) usages: Vec<Usage>,
    /// What stands between braces in each text. Besides placeholders, a game's rules may read names there.
    pub(crate) marks: Vec<Span>,
    /// The members and the cases whose sheet could not be found.
    pub(crate) unread: Vec<Span>,
}

/// Whether a value is given to the rules, or is what an expected file says that they derive.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flow {
    Given,
    Printed,
}

impl<'a> DataWalk<'a> {
    pub(crate) fn new(project: &'a Project, store: &'a Arc<SheetStore>) -> Self {
        Self { project, store, usages: Vec::new(), marks: Vec::new(), unread: Vec::new() }
    }

    /// A file that says for itself what it is: an instance, or an expected file. Gives whether it is either.
    pub(crate) fn file(&mut self, node: &Node) -> bool {
        match self.store.sheet_of(node) {
            Ok(sheet) => self.instance(&sheet, node),
            Err(_) => return self.expected_file(node).is_some(),
        }
        true
    }

    /// One of the files that fill a table or a constant.
    pub(crate) fn table(&mut self, sheet: &Sheet, feed: &Feed, node: &Node) {
        match &feed.fills {
            Fills::Constant(declared) => self.value(sheet, &declared.ty, node, Flow::Given),
            Fills::Table(id) => {
                for (key, row) in node.entries().unwrap_or_default() {
                    self.case_name(sheet, *id, &name_in(key.node()));
                    self.record(sheet, *id, row, Flow::Given);
                }
            }
        }
    }

    fn instance(&mut self, sheet: &Sheet, node: &Node) {
        for (key, _, value) in node.fields().unwrap_or_default() {
            if let Some(ty) = self.input_name(sheet, &between_quotes(key)) {
                self.value(sheet, ty, value, Flow::Given);
            }
        }
        self.prose(sheet, node);
        if !Directive::Without.is_an_input_of(sheet.program()) {
            for path in Directive::Without.mentions(node).unwrap_or_default() {
                self.dropped_path(sheet, &between_quotes(&path.span));
            }
        }
    }

    pub(super) fn value(&mut self, sheet: &Sheet, ty: &Type, node: &Node, flow: Flow) {
        if flow == Flow::Printed && self.erratum(sheet, ty, node) {
            return;
        }
        // JSON's keys are strings, so a list or a case with a payload comes spelt out in one.
        if let Shape::Text(text) = &node.shape
            && text.ends_with([')', ']'])
            && *ty.present() != Type::Text
            && let Ok(spelt) = data::parse_setting(&between_quotes(&node.span))
        {
            return self.value(sheet, ty, &spelt, flow);
        }
        match (ty.present(), &node.shape) {
            (Type::List(item) | Type::Set(item) | Type::Odds(item), Shape::List(items) | Shape::Tuple(items))
                if node.name.is_none() =>
            {
                for node in items {
                    self.value(sheet, item, node, flow);
                }
            }
            (Type::Odds(outcome), Shape::Map(weights)) => {
                for (key, _) in weights {
                    self.value(sheet, outcome, key, flow);
                }
            }
            // One certain outcome, or one file of a folder of members.
            (Type::List(item) | Type::Set(item) | Type::Odds(item), _) => self.value(sheet, item, node, flow),
            (Type::Map(key_type, item), _) => {
                for (key, value) in node.entries().unwrap_or_default() {
                    self.value(sheet, key_type, key.node(), flow);
                    self.value(sheet, item, value, flow);
                }
            }
            (Type::Named(id), _) => match &sheet.program().types[*id] {
                named if named.is_sheet && flow == Flow::Given => self.member(sheet, named.name.text(), node),
                named if named.kind == Kind::Record => self.record(sheet, *id, node, flow),
                _ => self.case(sheet, *id, node, flow),
            },
            (Type::Text, _) => self.marks.extend(between_braces(&node.span)),
            (Type::Int | Type::Num | Type::Real | Type::Bool | Type::Dice, _)
            | (Type::Optional(_) | Type::Never | Type::Unknown, _) => {}
        }
    }

    /// One that is written in place may be of a sheet that extends the held one, or have house rules.
    fn member(&mut self, holder: &Sheet, held: &str, node: &Node) {
        if node.fields().is_none() {
            return;
        }
        let held = holder.identity().held.iter().find(|sheet| sheet.name() == held);
        match held.and_then(|held| self.store.sheet_of_member(node, held).ok()) {
            Some(sheet) => self.instance(&sheet, node),
            None => self.unread.push(node.span.clone()),
        }
    }

    fn record(&mut self, sheet: &Sheet, id: TypeId, node: &Node, flow: Flow) {
        let Some(fields) = node.fields() else { return };
        if let Some(name) = &node.name {
            self.note(sheet, name, Target::Type(id));
        }
        for (key, _, value) in fields {
            if let Some(ty) = self.field_name(sheet, id, &between_quotes(key)) {
                self.value(sheet, ty, value, flow);
            }
        }
    }

    fn case(&mut self, sheet: &Sheet, id: TypeId, node: &Node, flow: Flow) {
        let (name, parts): (&Node, &[Node]) = match &node.shape {
            Shape::Tuple(parts) => (node, parts),
            Shape::Map(entries) if let [(name, Node { shape: Shape::List(parts), .. })] = &entries[..] => (name, parts),
            Shape::Map(entries) if let [(name, only)] = &entries[..] => (name, std::slice::from_ref(only)),
            _ => (node, &[]),
        };
        let Some(tag) = self.case_name(sheet, id, &name_in(name)) else { return };
        for (part, declared) in parts.iter().zip(&sheet.program().types[id].cases()[tag as usize].payload) {
            self.value(sheet, &declared.ty, part, flow);
        }
    }

    pub(super) fn input_name<'s>(&mut self, sheet: &'s Sheet, name: &Span) -> Option<&'s Type> {
        let (position, input) = sheet.program().inputs.find_as_typed(name.text())?;
        self.note(sheet, name, Target::Rule(sheet.program().input_rules[position]));
        Some(&input.declared.ty)
    }

    pub(super) fn field_name<'s>(&mut self, sheet: &'s Sheet, id: TypeId, name: &Span) -> Option<&'s Type> {
        let (position, field) = sheet.program().types[id].fields.find_as_typed(name.text())?;
        self.note(sheet, name, Target::Field(id, position));
        Some(&field.declared.ty)
    }

    pub(super) fn case_name(&mut self, sheet: &Sheet, id: TypeId, name: &Span) -> Option<u32> {
        let tag = sheet.program().types[id].tag_as_typed(name.text())?;
        self.note(sheet, name, Target::Case(id, tag));
        Some(tag)
    }

    pub(super) fn note(&mut self, sheet: &Sheet, span: &Span, target: Target) {
        self.usages.extend(Symbol::of(sheet.program(), target).map(|symbol| Usage { span: span.clone(), symbol }));
    }
}

/// The value of a field, in any letter case.
pub(super) fn field<'n>(node: &'n Node, name: &str) -> Option<&'n Node> {
    let mut fields = node.fields()?.into_iter();
    fields.find(|(_, written, _)| written.eq_ignore_ascii_case(name)).map(|(.., value)| value)
}

pub(super) fn items(node: &Node) -> &[Node] {
    if let Shape::List(items) | Shape::Tuple(items) = &node.shape { items } else { &[] }
}

/// The word that a name or a text spells.
pub(super) fn name_in(node: &Node) -> Span {
    node.name.clone().unwrap_or_else(|| between_quotes(&node.span))
}

/// All of it, if it has no quotes.
pub(super) fn between_quotes(span: &Span) -> Span {
    match (span.text().find('"'), span.text().rfind('"')) {
        (Some(first), Some(last)) if first < last => {
            span.source().span(span.range().start + first + 1..span.range().start + last)
        }
        _ => span.clone(),
    }
}

/// The inside of each pair of braces in a text. A doubled brace is a plain one.
pub(super) fn between_braces(text: &Span) -> Vec<Span> {
    let (mut found, mut rest) = (Vec::new(), text.text());
    while let Some((_, after)) = rest.split_once('{') {
        rest = after.strip_prefix('{').unwrap_or(after);
        if let Some(length) = after.find(['{', '}']).filter(|&length| after[length..].starts_with('}')) {
            let start = text.range().end - after.len();
            found.push(text.source().span(start..start + length));
        }
    }
    found
}
