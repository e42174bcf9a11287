//! Writes an instance as a data file that is flat and whole: it extends nothing, and its members are written in place.
//!
//! So a saved game does not change when a parent's file does. House rules are rules, and are named, as the sheet is.

use super::Instance;
use crate::language::value::{self, Contents, Typed, Value};

const INDENT: &str = "    ";

impl Instance {
    /// The inputs that were given, as a data file. It is flat and whole: it needs no parent's or member's file.
    pub fn to_ron(&self) -> String {
        self.to_ron_as(self.sheet.name(), |_| 0)
    }

    /// As a file of `sheet`, with its fields in the order of their names' `rank`, and then as declared. Members come last.
    pub(crate) fn to_ron_as(&self, sheet: &str, rank: impl Fn(&str) -> usize) -> String {
        let program = self.sheet.program();
        let inputs = program.inputs.all.iter().zip(&self.inputs.values).zip(&self.inputs.given);
        let mut fields: Vec<(&str, Typed<'_>)> = inputs
            .filter(|(_, given)| **given)
            .map(|((input, value), _)| (input.name.text(), program.types.typed(&input.declared.ty, value)))
            .collect();
        fields.sort_by_key(|(name, _)| rank(name));
        let (holding, plain): (Vec<_>, Vec<_>) = fields.into_iter().partition(|(_, value)| self.holds_members(*value));

        let mut text = value::write_ron_inputs(sheet, plain.into_iter());
        text.truncate(text.len() - ")\n".len());
        let house_rules = &self.sheet.identity().with;
        if !house_rules.is_empty() {
            let names: Vec<String> = house_rules.iter().map(|rule| format!("{:?}", rule.saved_name)).collect();
            text += &format!("{INDENT}with: [{}],\n", names.join(", "));
        }
        for (name, value) in holding {
            text += &format!("{INDENT}{name}: {},\n", indented(&self.spell(value)));
        }
        text + ")\n"
    }

    fn holds_members(&self, value: Typed<'_>) -> bool {
        if self.sheet.identity().held.is_empty() || value.value.is_none() {
            return false;
        }
        value.types.is_sheet(value.ty) || value.parts().into_iter().any(|part| self.holds_members(part))
    }

    fn spell(&self, value: Typed<'_>) -> String {
        if value.types.is_sheet(value.ty)
            && let Some(member) = self.member(value.value)
        {
            return member.to_ron().trim_end().to_owned();
        }
        let lines =
            |items: Vec<String>| items.iter().map(|item| format!("\n{INDENT}{},", indented(item))).collect::<String>();
        match value.contents().filter(|_| self.holds_members(value)) {
            None => format!("{value:#}"),
            Some(Contents::Items(items)) => {
                format!("[{}\n]", lines(items.into_iter().map(|item| self.spell(item)).collect()))
            }
            Some(Contents::Entries(entries)) => {
                let entry = |(key, item)| format!("{}: {}", self.spell(key), self.spell(item));
                format!("{{{}\n}}", lines(entries.into_iter().map(entry).collect()))
            }
            Some(Contents::Fields(fields)) => {
                let declared = value.types.named(value.ty.present()).into_iter().flat_map(|record| &record.fields.all);
                let defaults: Vec<Option<&Value>> = declared.map(|field| field.default.as_ref()).collect();
                let given =
                    fields.into_iter().zip(defaults).filter(|((_, part), default)| *default != Some(part.value));
                let fields: Vec<String> =
                    given.map(|((name, part), _)| format!("{name}: {}", self.spell(part))).collect();
                format!("({})", fields.join(", "))
            }
            Some(Contents::Case(name, payload)) => {
                let parts: Vec<String> = payload.into_iter().map(|part| self.spell(part)).collect();
                format!("{name}({})", parts.join(", "))
            }
        }
    }
}

/// A line ends only between values, since a text's own line ends are escaped.
fn indented(text: &str) -> String {
    text.replace('\n', &format!("\n{INDENT}"))
}
