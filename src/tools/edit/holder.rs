//! What each step of a path means, by the sheet's types. Where they say nothing, the text's own shape decides.

use super::SheetOf;
use crate::language::data::{Directive, Node, Reader, Shape, not_an_input, path};
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors, Result, wording};
use crate::language::sheet::Sheet;
use crate::language::source::{Source, Span};
use crate::language::value::mistakes::unknown_field;
use crate::language::value::{Domain, Fields, Kind, Type};

/// What is expected of the value that a step goes into.
pub(super) enum Holder {
    /// A whole file, or a member.
    Instance(Sheet),
    /// A value of one of the sheet's types.
    Typed(Sheet, Type),
    /// `with` or `without`.
    Mentions,
    /// A table, or data whose sheet has errors; with the reason why there is no type to go by.
    Unknown(Error),
}

/// Where a step leads.
pub(super) struct Part<'a> {
    /// Its position and its value, if the text has it.
    pub(super) written: Option<(usize, &'a Node)>,
    /// What a new one starts with, such as `Str: `; or why there can be none.
    pub(super) label: Result<String>,
    pub(super) holder: Holder,
}

impl Holder {
    pub(super) fn of_file(root: &Node, sheet_of: SheetOf<'_>) -> Self {
        sheet_of(root).map_or_else(Self::Unknown, Self::Instance)
    }

    fn of_type(sheet: &Sheet, ty: &Type) -> Self {
        let member = sheet.program().types.named(ty.present()).filter(|named| named.is_sheet);
        match member.and_then(|named| sheet.identity().held.iter().find(|held| held.name() == named.name.text())) {
            Some(held) => Self::Instance(held.clone()),
            None => Self::Typed(sheet.clone(), ty.present().clone()),
        }
    }

    /// A member may name a sheet and house rules of its own.
    pub(super) fn at(self, node: &Node, sheet_of: SheetOf<'_>) -> Self {
        match self {
            Self::Instance(held) => Self::Instance(sheet_of(node).unwrap_or(held)),
            other => other,
        }
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self, Self::Mentions | Self::Typed(_, Type::List(_) | Type::Set(_)))
    }

    /// The text of such a value with nothing in it yet, for `step` to go into.
    pub(super) fn empty(&self, file: &Source, step: &Span) -> Result<&'static str> {
        match self {
            Self::Unknown(reason) => Err(reason.clone()),
            _ if self.is_list() => Ok("[]"),
            Self::Typed(_, Type::Map(..)) => Ok("{}"),
            Self::Typed(sheet, ty) if record_fields(sheet, ty).is_none() => Err(no_part(step).into()),
            _ => Ok(if file.has_extension("json") { "{}" } else { "()" }),
        }
    }

    /// What to write for a value that has no brackets, so that `step` can go into it.
    pub(super) fn opened(&self, node: &Node, step: &Span) -> Result<String> {
        let (file, written) = (node.span.source(), node.span.text());
        match self {
            _ if written.eq_ignore_ascii_case("none") || written == "null" => Ok(self.empty(file, step)?.to_owned()),
            Self::Instance(_) if file.has_extension("json") => Ok(format!("{{\"extends\": {written}}}")),
            Self::Instance(_) => Ok(format!("(extends: {written})")),
            _ if self.is_list() => Ok(format!("[{written}]")),
            _ => Err(no_part(step).label(&node.span, "this has no parts").into()),
        }
    }

    pub(super) fn part<'a>(&self, node: &'a Node, step: &Span) -> Result<Part<'a>> {
        let untyped = || Self::Unknown(no_part(step).into());
        match (self, &node.shape) {
            (Self::Typed(sheet, Type::List(ty) | Type::Set(ty)), Shape::List(items) | Shape::Tuple(items)) => {
                item(items, step, Self::of_type(sheet, ty))
            }
            (_, Shape::List(items)) => item(items, step, untyped()),
            (_, Shape::Tuple(items)) if !items.is_empty() => item(items, step, untyped()),
            (Self::Typed(sheet, Type::Map(key, value)), _) => entry(node, step, sheet, key, value),
            (Self::Instance(sheet), _) => {
                let unknown = || not_an_input(sheet.program(), sheet.name(), step);
                match Directive::named(step.text()).filter(|directive| !directive.is_an_input_of(sheet.program())) {
                    Some(Directive::Extends) => Ok(named(node, step, untyped())),
                    Some(Directive::With | Directive::Without) => Ok(named(node, step, Self::Mentions)),
                    None => Ok(field(node, step, sheet, &sheet.program().inputs, unknown)),
                }
            }
            (Self::Typed(sheet, ty), _) if let Some(fields) = record_fields(sheet, ty) => {
                let owner = sheet.program().types.show(ty);
                Ok(field(node, step, sheet, fields, || unknown_field(&owner, step, fields.names())))
            }
            (Self::Unknown(reason), _) => Ok(named(node, step, Self::Unknown(reason.clone()))),
            (Self::Typed(..) | Self::Mentions, _) => Err(no_part(step).into()),
        }
    }
}

fn record_fields<'a>(sheet: &'a Sheet, ty: &Type) -> Option<&'a Fields> {
    Some(&sheet.program().types.named(ty).filter(|named| named.kind == Kind::Record)?.fields)
}

/// An empty step means the position after the last.
fn item<'a>(items: &'a [Node], step: &Span, holder: Holder) -> Result<Part<'a>> {
    let position = if step.text().is_empty() { items.len() } else { step.text().parse().map_err(|_| no_part(step))? };
    let label = if position > items.len() {
        let error = Diagnostic::new(Code::BadPath, format!("this list has {}", wording::counted(items.len(), "item")));
        Err(error.label(step, "past its end").help("positions start at 0, and `[]` adds an item").into())
    } else {
        Ok(String::new())
    };
    Ok(Part { written: items.get(position).map(|item| (position, item)), label, holder })
}

fn entry<'a>(node: &'a Node, step: &Span, sheet: &Sheet, key_type: &Type, value_type: &Type) -> Result<Part<'a>> {
    let types = &sheet.program().types;
    let read = |key: &Node| {
        let mut errors = Errors::default();
        let key = Reader::new(types, &mut errors).value(key, key_type, &Domain::Any);
        errors.or_some(key)
    };
    let holder = Holder::of_type(sheet, value_type);
    Ok(match read(&path::key_node(step)?) {
        Ok(key) => Part {
            written: find(node, |other| read(other).is_ok_and(|other| other == key)),
            label: Ok(label(node, &format!("{:#}", types.typed(key_type, &key)))),
            holder,
        },
        // A wrong key can still be removed.
        Err(error) => Part { label: Err(error), ..named(node, step, holder) },
    })
}

fn field<'a>(
    node: &'a Node,
    step: &Span,
    sheet: &Sheet,
    fields: &Fields,
    unknown: impl Fn() -> Diagnostic,
) -> Part<'a> {
    let Some((position, field)) = fields.find_as_typed(step.text()) else {
        return Part { label: Err(unknown().into()), ..named(node, step, Holder::Unknown(unknown().into())) };
    };
    let position_of = |name: &Node| Some(fields.find_as_typed(name.word()?)?.0);
    Part {
        written: find(node, |name| position_of(name) == Some(position)),
        label: Ok(label(node, field.name.text())),
        holder: Holder::of_type(sheet, &field.declared.ty),
    }
}

/// A field or a key that goes by its spelling alone.
fn named<'a>(node: &'a Node, step: &Span, holder: Holder) -> Part<'a> {
    let name = step.text();
    let is_it = |key: &Node| key.word().unwrap_or(key.span.text()).eq_ignore_ascii_case(name);
    let is_word = name.chars().all(unicode_ident::is_xid_continue) && !name.is_empty();
    let key = if is_word { name.to_owned() } else { format!("\"{name}\"") };
    Part { written: find(node, is_it), label: Ok(label(node, &key)), holder }
}

fn find(node: &Node, is_it: impl Fn(&Node) -> bool) -> Option<(usize, &Node)> {
    let mut entries = node.entries()?.into_iter().enumerate();
    entries.find(|(_, (key, _))| is_it(key.node())).map(|(position, (_, value))| (position, value))
}

/// Round brackets take no quotes around a name, and JSON needs them.
fn label(node: &Node, key: &str) -> String {
    match node.shape {
        Shape::Map(_) if node.span.source().has_extension("json") && !key.starts_with('"') => format!("{key:?}: "),
        Shape::Map(_) => format!("{key}: "),
        _ => format!("{}: ", key.trim_matches('"')),
    }
}

fn no_part(step: &Span) -> Diagnostic {
    Diagnostic::new(Code::BadPath, format!("there is no part `{}` here", step.text()))
        .label(step, "no such part")
        .help("a path goes into records by field, maps by key, and lists by position from 0")
}
