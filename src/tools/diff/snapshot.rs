//! One side of a comparison: some named values of one instance.

use crate::language::diagnostic::Result;
use crate::language::graph::{Demand, Graph};
use crate::language::sheet::{Instance, Sheet};
use crate::language::value::{Type, Typed, Value};
use crate::tools::selection::Selection;

pub(crate) struct Snapshot {
    pub(crate) sheet: Sheet,
    values: Vec<NamedValue>,
}

struct NamedValue {
    name: String,
    ty: Type,
    value: Value,
}

impl Snapshot {
    /// Every input and output, but for the inputs that were set, which are no news.
    pub(crate) fn of_results(instance: &Instance) -> Result<Self> {
        let sheet = instance.sheet().clone();
        let name = |input: usize| sheet.program().inputs.all[input].name.text();
        let set: Vec<&str> = instance.settings().iter().map(|(path, _)| name(path.root)).collect();
        let values = sheet.evaluate(instance)?.with_named(|named| {
            let news = named.into_iter().filter(|(name, _)| !set.contains(name));
            news.map(|(name, typed)| NamedValue {
                name: name.to_owned(),
                ty: typed.ty.clone(),
                value: typed.value.clone(),
            })
            .collect()
        });
        Ok(Self { sheet, values })
    }

    pub(crate) fn of_selection(selection: &Selection, instance: &Instance) -> Result<Self> {
        let values = selection.values(&selection.evaluator().evaluate(&selection.adapt(instance))?);
        let values = selection.picks.iter().zip(values);
        let values =
            values.map(|(pick, value)| NamedValue { name: pick.written.text().to_owned(), ty: pick.ty.clone(), value });
        Ok(Self { sheet: selection.sheet().clone(), values: values.collect() })
    }

    pub(super) fn named(&self) -> impl Iterator<Item = (&str, Typed<'_>)> {
        self.values.iter().map(|named| (&*named.name, self.sheet.program().types.typed(&named.ty, &named.value)))
    }
}

/// The names that a house rule overrides, and that no result or `require` depends on.
pub(crate) fn unread_overrides(sheet: &Sheet) -> Vec<&str> {
    let program = sheet.program();
    let graph = Graph::new(program, program.results().chain(program.requires.iter().copied()));
    let overrides = program.rules.iter().filter(|rule| rule.in_house_rule && rule.base.is_some());
    overrides.filter(|rule| graph.demand[rule.current.0] == Demand::Never).map(|rule| rule.name.text()).collect()
}
