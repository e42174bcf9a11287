//! Gives a template each member as an instance of its own, so that its prose is filled and its numbers can be explained.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use minijinja::Value;

use super::numbers::Fractions;
use super::sheet_view::SheetView;
use super::subject::Subject;
use crate::language::diagnostic::Result;
use crate::language::sheet::Instance;
use crate::language::value::Typed;

/// The members among one instance's results, each made once for each sheet that it is held as.
pub(super) struct Members<'a> {
    holder: &'a Instance,
    views: HashMap<(usize, String), Value>,
}

impl<'a> Members<'a> {
    /// `fractions` takes in those of the members.
    pub(super) fn among(
        holder: &'a Instance,
        results: &[(&str, Typed<'_>)],
        fractions: &mut Fractions,
    ) -> Result<Self> {
        let mut members = Self { holder, views: HashMap::new() };
        if holder.sheet().identity().held.is_empty() {
            return Ok(members);
        }
        let mut waiting: Vec<Typed<'_>> = results.iter().rev().map(|(_, value)| *value).collect();
        while let Some(value) = waiting.pop() {
            let Some((member, held)) = members.member(value) else {
                waiting.extend(value.parts().into_iter().rev());
                continue;
            };
            if let Entry::Vacant(entry) = members.views.entry(key(member, held)) {
                let subject = Subject::new(member, &member.sheet().evaluate(member)?)?;
                fractions.take_in(&subject.fractions);
                entry.insert(Value::from_object(SheetView::new(subject, held)));
            }
        }
        Ok(members)
    }

    /// A member with the names of the sheet that it is held as. A record that a formula built is none.
    pub(super) fn view(&self, value: Typed<'_>) -> Option<Value> {
        let (member, held) = self.member(value)?;
        self.views.get(&key(member, held)).cloned()
    }

    fn member<'v>(&self, value: Typed<'v>) -> Option<(&'a Instance, &'v str)> {
        let held = value.types.named(value.ty.present()).filter(|named| named.is_sheet)?;
        Some((self.holder.member(value.value)?, held.name.text()))
    }
}

fn key(member: &Instance, held: &str) -> (usize, String) {
    (std::ptr::from_ref(member).addr(), held.to_owned())
}
