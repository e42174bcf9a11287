//! What the sheet expects at each word of a data file. It follows only the brackets, so it reads half-written RON too.

use std::ops::Range;

use super::subject::{FileRole, Subject};
use crate::language::check::{Fills, Program, Target};
use crate::language::data::{self, Directive};
use crate::language::project::named_files::FileKind;
use crate::language::source::{Source, Span};
use crate::language::value::{self, Fields, Type, TypeId};

/// What belongs at a place.
#[derive(Clone, Debug)]
pub(crate) enum Slot {
    /// A whole instance, which starts with its sheet's name.
    Instance,
    Table(TypeId),
    RowName(TypeId),
    Row(TypeId),
    /// The name of a field of this type, or else of an input.
    Field(Option<TypeId>),
    Value(Type),
    /// The value of `extends` or of `with`.
    File(FileKind),
    Unknown,
}

/// A name, or a string, which may spell one.
pub(crate) struct Word {
    pub(crate) span: Span,
    pub(crate) slot: Slot,
    /// The start of the brackets around it, if it is a key there.
    pub(crate) key_in: Option<usize>,
}

impl Word {
    pub(crate) fn text(&self) -> &str {
        self.span.text().trim_start_matches("r#").trim_matches('"')
    }
}

enum Contents {
    Items(Slot),
    Payload(Vec<Type>),
    /// The slots of a key and of its value; for a field, the value's depends on the key.
    Entries(Slot, Slot),
}

/// An open bracket.
struct Level {
    contents: Contents,
    start: usize,
    commas: usize,
    after_colon: bool,
    /// The last word or number since the last `,` or `:`.
    last: Option<Span>,
    key: String,
}

/// The name that a file starts with.
pub(crate) fn head(source: &Source) -> Option<Span> {
    let first = source.span(tokens(source.text()).next()?);
    first.text().starts_with(|first: char| first.is_alphabetic() || first == '_').then_some(first)
}

pub(crate) fn fields(program: &Program, owner: Option<TypeId>) -> &Fields {
    owner.map_or(&program.inputs, |id| &program.types[id].fields)
}

/// Whether these are the fields of a whole instance or of a member, which may extend a file.
pub(super) fn is_instance(program: &Program, owner: Option<TypeId>) -> bool {
    owner.is_none_or(|id| program.types[id].is_sheet)
}

/// The field or the input at a position of [`fields`].
pub(crate) fn field_target(program: &Program, owner: Option<TypeId>, position: usize) -> Target {
    owner.map_or_else(|| Target::Rule(program.input_rules[position]), |id| Target::Field(id, position))
}

/// The words of `source`, which is the subject's text or one like it.
pub(crate) fn words(subject: &Subject, source: &Source) -> Vec<Word> {
    let (program, whole) = match &subject.role {
        FileRole::Instance(model) => (model.program(), Slot::Instance),
        FileRole::Table(model, Fills::Table(id)) => (model.program(), Slot::Table(*id)),
        FileRole::Table(model, Fills::Constant(declared)) => (model.program(), Slot::Value(declared.ty.clone())),
        FileRole::Rules(_) | FileRole::Stray(_) => return Vec::new(),
    };
    let (mut level, mut outer, mut words) = (Level::new(Contents::Items(whole), 0), Vec::new(), Vec::new());
    let mut tokens = tokens(source.text()).map(|range| source.span(range)).peekable();
    while let Some(token) = tokens.next() {
        match token.text() {
            "(" | "[" | "{" => {
                let inner = Level::new(level.inside(program), token.range().start);
                level.last = Some(token);
                outer.push(std::mem::replace(&mut level, inner));
            }
            ")" | "]" | "}" => level = outer.pop().unwrap_or(level),
            "," => (level.commas, level.after_colon, level.last) = (level.commas + 1, false, None),
            ":" => (level.after_colon, level.last) = (true, None),
            text => {
                let is_word = text.starts_with(|first: char| first.is_alphabetic() || matches!(first, '_' | '"'));
                // A key may follow a value that lacks its comma, or that is not written yet.
                let is_key = (is_word && level.last.is_some()) || tokens.peek().is_some_and(|next| next.text() == ":");
                level.after_colon &= !is_key;
                let key_in =
                    (!level.after_colon && matches!(level.contents, Contents::Entries(..))).then_some(level.start);
                let word = Word { span: token.clone(), slot: level.slot(program), key_in };
                if key_in.is_some() {
                    word.text().clone_into(&mut level.key);
                }
                words.extend(is_word.then_some(word));
                level.last = Some(token);
            }
        }
    }
    words
}

impl Level {
    fn new(contents: Contents, start: usize) -> Self {
        Self { contents, start, commas: 0, after_colon: false, last: None, key: String::new() }
    }

    fn slot(&self, program: &Program) -> Slot {
        let of_type = |ty: Option<&Type>| ty.cloned().map_or(Slot::Unknown, Slot::Value);
        match &self.contents {
            Contents::Items(slot) => slot.clone(),
            Contents::Payload(parts) => of_type(parts.get(self.commas)),
            Contents::Entries(key, _) if !self.after_colon => key.clone(),
            Contents::Entries(Slot::Field(owner), _) => {
                let field = fields(program, *owner).find_as_typed(&self.key);
                match Directive::named(&self.key).filter(|_| field.is_none() && is_instance(program, *owner)) {
                    Some(Directive::Extends) => Slot::File(FileKind::Data),
                    Some(Directive::With) => Slot::File(FileKind::HouseRule),
                    Some(Directive::Without) | None => of_type(field.map(|(_, field)| &field.declared.ty)),
                }
            }
            Contents::Entries(_, value) => value.clone(),
        }
    }

    /// What a bracket that opens now will hold.
    fn inside(&self, program: &Program) -> Contents {
        let name = self.last.as_ref().map_or("", Span::text);
        let record = |owner: Option<TypeId>| Contents::Entries(Slot::Field(owner), Slot::Unknown);
        let value = |ty: &Type| Slot::Value(ty.clone());
        match self.slot(program) {
            slot if name == "Some" => Contents::Items(slot),
            Slot::Instance => record(None),
            Slot::File(kind) => Contents::Items(Slot::File(kind)),
            Slot::Table(id) => Contents::Entries(Slot::RowName(id), Slot::Row(id)),
            Slot::Row(id) => record(Some(id)),
            Slot::Value(ty) => match ty.present() {
                Type::List(item) | Type::Set(item) => Contents::Items(value(item)),
                Type::Map(key, item) => Contents::Entries(value(key), value(item)),
                Type::Named(id) if program.types[*id].kind == value::Kind::Record => record(Some(*id)),
                Type::Named(id) => {
                    let named = &program.types[*id];
                    let parts =
                        named.tag_as_typed(name).into_iter().flat_map(|tag| &named.cases()[tag as usize].payload);
                    Contents::Payload(parts.map(|part| part.ty.clone()).collect())
                }
                Type::Int
                | Type::Num
                | Type::Real
                | Type::Bool
                | Type::Text
                | Type::Dice
                | Type::Odds(_)
                | Type::Optional(_)
                | Type::Never
                | Type::Unknown => Contents::Items(Slot::Unknown),
            },
            _ => Contents::Items(Slot::Unknown),
        }
    }
}

/// The tokens after any attributes, such as `#![enable(implicit_some)]`.
fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut in_attribute = false;
    data::tokens(text, 0..text.len()).skip_while(move |range| {
        let is_part = in_attribute || &text[range.clone()] == "#";
        in_attribute = is_part && &text[range.clone()] != "]";
        is_part
    })
}
