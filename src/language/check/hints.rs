//! `hint guess = "advice"`: what to tell an author whose data gives a field that is not there.

use super::Checker;
use super::declare::Written;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::ast::{Guess, Item};
use crate::language::value::Type;

impl Checker<'_> {
    pub(super) fn define_hints(&mut self, hints: &[Written<'_>]) {
        for written in hints {
            self.viewer = written.viewer;
            if let Item::Hint { guesses, advice } = &written.declaration.item {
                let advice = advice.as_str().into();
                for guess in guesses {
                    self.define_hint(guess, &advice);
                }
            }
        }
    }

    fn define_hint(&mut self, Guess { record, field }: &Guess, advice: &std::sync::Arc<str>) {
        let fields = match record.as_ref().map(|name| (name, self.simple_type(name))) {
            None => &mut self.program.inputs,
            Some((_, Type::Named(id))) if !self.program.types[id].fields.all.is_empty() => {
                &mut self.program.types.all[id.0].fields
            }
            Some((_, Type::Unknown)) => return,
            Some((name, _)) => {
                let error = Diagnostic::new(Code::NotARecord, format!("`{}` has no fields", name.text()));
                let help = "name a record or a table, or for the sheet's own inputs, only the field";
                return self.errors.push(error.label(name, "given a hint").help(help));
            }
        };
        fields.add_hint(field.text(), advice.clone());
    }
}
