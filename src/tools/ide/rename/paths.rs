//! The names in paths such as `attacks[Bite].to_hit`: after `without`, in an expected file's `set`, and in placeholders.

use super::data::{DataWalk, between_braces, field, items};
use crate::language::check::Target;
use crate::language::data::{Node, path};
use crate::language::diagnostic::wording::folded;
use crate::language::sheet::Sheet;
use crate::language::source::Span;
use crate::language::value::{Kind, Type};

impl DataWalk<'_> {
    /// Gives the type at its end.
    pub(super) fn input_path<'s>(&mut self, sheet: &'s Sheet, written: &Span) -> Option<&'s Type> {
        let (name, steps) = path::split(written).ok()?;
        let ty = self.input_name(sheet, &name)?;
        steps.iter().try_fold(ty, |ty, step| self.step(sheet, ty, step))
    }

    /// There a record that is given no `name` goes by a row of a table that it gives.
    pub(super) fn dropped_path(&mut self, sheet: &Sheet, written: &Span) -> Option<()> {
        let (types, (name, steps)) = (&sheet.program().types, path::split(written).ok()?);
        let mut ty = self.input_name(sheet, &name)?;
        for step in &steps {
            if let Some(record) = ty.present().item().and_then(|item| types.named(item))
                && record.fields.find("name").is_some_and(|(_, name)| matches!(name.declared.ty, Type::Optional(_)))
            {
                for field in &record.fields.all {
                    if let Type::Named(id) = *field.declared.ty.present()
                        && types[id].kind == Kind::Table
                    {
                        self.case_name(sheet, id, step);
                    }
                }
            }
            ty = self.step(sheet, ty, step)?;
        }
        Some(())
    }

    /// The placeholders in the `text` of each of an instance's `entries`.
    pub(super) fn prose(&mut self, sheet: &Sheet, instance: &Node) {
        let entries = field(instance, "entries").map_or(&[][..], items);
        for text in entries.iter().filter_map(|entry| field(entry, "text")) {
            for placeholder in between_braces(&text.span) {
                self.placeholder(sheet, &placeholder);
            }
        }
    }

    fn placeholder(&mut self, sheet: &Sheet, written: &Span) -> Option<()> {
        let (program, text, start) = (sheet.program(), written.text(), written.range().start);
        let past_brackets = text.rfind(']').unwrap_or(0);
        let length = text[past_brackets..].find('|').map_or(text.len(), |bar| past_brackets + bar);
        let (name, steps) = path::split(&written.source().span(start..start + text[..length].trim_end().len())).ok()?;
        let in_any_spelling =
            || program.results().find(|&rule| folded(program[rule].name.text()) == folded(name.text()));
        let rule = program.results().find(|&rule| program[rule].name.text() == name.text()).or_else(in_any_spelling)?;
        self.note(sheet, &name, Target::Rule(rule));
        steps.iter().try_fold(&program[rule].ty, |ty, step| self.step(sheet, ty, step))?;
        Some(())
    }

    /// Notes what one step names, and gives the type of the part that it leads to.
    fn step<'s>(&mut self, sheet: &'s Sheet, ty: &'s Type, step: &Span) -> Option<&'s Type> {
        let types = &sheet.program().types;
        let (key, part) = match ty.present() {
            Type::Named(id) => return self.field_name(sheet, *id, step),
            Type::Map(key, item) => (&**key, &**item),
            // An item goes by its `name`, or else by itself.
            Type::List(item) | Type::Set(item) | Type::Odds(item) => {
                let record = types.named(item).filter(|named| named.kind == Kind::Record);
                let name = record.and_then(|record| record.fields.find("name"));
                (name.map_or(&**item, |(_, name)| &name.declared.ty), &**item)
            }
            Type::Int | Type::Num | Type::Real | Type::Bool | Type::Text | Type::Dice => return None,
            Type::Optional(_) | Type::Never | Type::Unknown => return None,
        };
        if let Type::Named(id) = *key.present() {
            self.case_name(sheet, id, step);
        }
        Some(part)
    }
}
