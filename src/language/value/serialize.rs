//! Values in serde's data model, which is also their JSON form.

use serde::ser::{Serialize, Serializer};

use super::{Contents, Typed, Value};

impl Serialize for Typed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.contents(), self.value) {
            (Some(Contents::Items(items)), _) => serializer.collect_seq(items),
            // JSON's keys are strings.
            (Some(Contents::Entries(entries)), _) => {
                serializer.collect_map(entries.into_iter().map(|(key, value)| (key.to_string(), value)))
            }
            (Some(Contents::Fields(fields)), _) => serializer.collect_map(fields),
            (Some(Contents::Case(name, payload)), _) if payload.is_empty() => serializer.serialize_str(name),
            (Some(Contents::Case(name, payload)), _) => serializer.collect_map([(name, payload)]),
            (None, Value::None) => serializer.serialize_none(),
            (None, Value::Bool(truth)) => serializer.serialize_bool(*truth),
            (None, Value::Int(int)) => serializer.serialize_i64(*int),
            (None, Value::Real(real)) => serializer.serialize_f64(*real),
            (
                None,
                Value::Num(_) | Value::Text(_) | Value::Dice(_) | Value::Odds(_) | Value::Case(_) | Value::Items(_),
            ) => serializer.collect_str(self),
        }
    }
}
