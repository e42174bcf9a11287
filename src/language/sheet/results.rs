//! The values of one evaluation, read from wherever it left them.

use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::ser::{Serialize, Serializer};

use super::columns::Columns;
use super::plan::Plan;
use super::{Output, Scalar, Sheet};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::tape::{Machine, Shape};
use crate::language::value::{self, Typed, Value};

/// The values of one evaluation. Read them by handle or into a struct; as a serde value, it is the JSON that `rulec eval` prints.
#[derive(Clone)]
pub struct Results<'a>(Ownership<'a>);

#[derive(Clone)]
enum Ownership<'a> {
    Borrowed(View<'a>),
    Owned(Box<(Sheet, Arc<Plan>, Vec<Value>)>),
}

#[derive(Clone, Copy)]
struct View<'a> {
    sheet: &'a Sheet,
    plan: &'a Arc<Plan>,
    store: Store<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Store<'a> {
    Registers(&'a Machine<1>),
    Row(&'a Columns, usize),
    Values(&'a [Value]),
}

impl<'a> Results<'a> {
    #[inline]
    pub(super) fn borrowed(sheet: &'a Sheet, plan: &'a Arc<Plan>, store: Store<'a>) -> Self {
        Self(Ownership::Borrowed(View { sheet, plan, store }))
    }

    #[inline]
    fn view(&self) -> View<'_> {
        match &self.0 {
            Ownership::Borrowed(view) => *view,
            Ownership::Owned(owned) => View { sheet: &owned.0, plan: &owned.1, store: Store::Values(&owned.2) },
        }
    }

    /// One value. Fails if the handle is another evaluator's, or if its path leads to an entry or an item that is not there.
    #[inline]
    pub fn get<T: Scalar>(&self, output: &Output<T>) -> Result<T> {
        let View { plan, store, .. } = self.view();
        let word = match (output.word.filter(|_| Arc::ptr_eq(plan, &output.plan)), store) {
            (Some((register, _)), Store::Registers(machine)) => {
                machine.words.get(register as usize).map(|[word]| *word)
            }
            (Some((_, column)), Store::Row(columns, row)) => Some(columns.words[column as usize].get(row)),
            _ => None,
        };
        word.and_then(T::from_word).map_or_else(|| self.get_boxed(output), Ok)
    }

    #[inline(never)]
    fn get_boxed<T: Scalar>(&self, output: &Output<T>) -> Result<T> {
        let view = self.view();
        if !Arc::ptr_eq(view.plan, &output.plan) {
            let error = Diagnostic::new(Code::WrongEvaluator, "this handle belongs to another evaluator");
            return Err(error
                .help("get it from the evaluator that gave these results, or from a clone of that")
                .into());
        }
        let (whole, path) = (view.value(output.path.root), &output.path);
        whole
            .at(&path.parts)
            .and_then(|value| T::from_value(value, &path.declared.ty, &view.sheet.program().types))
            .ok_or_else(|| {
                let error = Diagnostic::new(
                    Code::MissingKey,
                    format!("this result has nothing at `{}`", output.written.text()),
                );
                error.label(&output.written, "not there").help("read the whole value, with `deserialize`").into()
            })
    }

    /// Fills a struct or a map of the host's, by name. Values that it has no field for are passed over.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        let unfit = |error| {
            let message = format!("the results do not fit `{}`: {error}", std::any::type_name::<T>());
            Diagnostic::new(Code::HostType, message).help("an `Int` fills an integer, a `Num` a float or a string, a case an enum or a string, and `T?` an `Option`")
        };
        Ok(self.with_named(|named| value::deserialize_fields(&named)).map_err(unfit)?)
    }

    /// A copy that no longer borrows its evaluator.
    pub fn into_owned(self) -> Results<'static> {
        let view = self.view();
        Results(Ownership::Owned(Box::new((view.sheet.clone(), view.plan.clone(), self.values()))))
    }

    pub(crate) fn sheet(&self) -> &Sheet {
        self.view().sheet
    }

    /// In the order asked for.
    pub(crate) fn values(&self) -> Vec<Value> {
        let view = self.view();
        (0..view.plan.wanted.len()).map(|position| view.value(position)).collect()
    }

    /// Lends each value with its name and type.
    pub(crate) fn with_named<T>(&self, read: impl FnOnce(Vec<(&str, Typed<'_>)>) -> T) -> T {
        let (view, values) = (self.view(), self.values());
        let program = view.sheet.program();
        read(
            view.plan
                .wanted
                .iter()
                .zip(&values)
                .map(|(&rule, value)| (program.outer_name(rule), program.types.typed(&program[rule].ty, value)))
                .collect(),
        )
    }
}

impl View<'_> {
    fn value(&self, position: usize) -> Value {
        match self.store {
            Store::Values(values) => values[position].clone(),
            _ => self.assemble(&self.plan.optimised.shapes[position]),
        }
    }

    fn assemble(&self, shape: &Shape) -> Value {
        match (shape, self.store) {
            (Shape::Constant(value), _) => value.clone(),
            (Shape::Parts { tag, parts }, _) => {
                Value::tagged(*tag, parts.iter().map(|part| self.assemble(part)).collect())
            }
            (Shape::Word { register, unboxed, .. }, Store::Registers(machine)) => {
                unboxed.decode(machine.words[*register as usize][0])
            }
            (Shape::Word { column, unboxed, .. }, Store::Row(columns, row)) => {
                unboxed.decode(columns.words[*column as usize].get(row))
            }
            (Shape::Boxed { register, .. }, Store::Registers(machine)) => machine.boxes[*register as usize][0].clone(),
            (Shape::Boxed { column, .. }, Store::Row(columns, row)) => columns.boxes[*column as usize][row].clone(),
            (_, Store::Values(_)) => Value::None,
        }
    }
}

impl Serialize for Results<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.with_named(|named| serializer.collect_map(named))
    }
}

impl fmt::Debug for Results<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_named(|named| f.write_str(&value::write_ron_fields(self.sheet().name(), named.into_iter())))
    }
}
