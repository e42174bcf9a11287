//! Reads values into a host's own types, through serde.
//!
//! The shapes are those of JSON, and where the host asks for more it gets it: a `Num` as a float, a case as an enum.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::{Contents, Typed, Value};
use crate::language::diagnostic::wording;

/// Why a value does not fit the host's type.
type Mismatch = de::value::Error;

/// Reads named values as the fields of a struct.
pub(crate) fn deserialize_fields<'a, T: Deserialize<'a>>(
    fields: &[(&'a str, Typed<'a>)],
) -> Result<T, serde_path_to_error::Error<Mismatch>> {
    let map = || MapDeserializer::new(fields.iter().copied());
    // Keeping track of the path doubles the cost, so it is done only to word an error.
    T::deserialize(map()).or_else(|_| serde_path_to_error::deserialize(map()))
}

impl<'de> IntoDeserializer<'de, Mismatch> for Typed<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Typed<'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match (self.contents(), self.value) {
            (Some(Contents::Items(items)), _) => SeqDeserializer::new(items.into_iter()).deserialize_any(visitor),
            (Some(Contents::Entries(entries)), _) => visitor.visit_map(MapDeserializer::new(entries.into_iter())),
            (Some(Contents::Fields(fields)), _) => visitor.visit_map(MapDeserializer::new(fields.into_iter())),
            (Some(Contents::Case(name, payload)), _) if payload.is_empty() => visitor.visit_str(name),
            (Some(Contents::Case(name, payload)), _) => {
                visitor.visit_map(MapDeserializer::new([(name, payload)].into_iter()))
            }
            (None, Value::None) => visitor.visit_none(),
            (None, Value::Bool(truth)) => visitor.visit_bool(*truth),
            (None, Value::Int(int)) => visitor.visit_i64(*int),
            (None, Value::Real(real)) => visitor.visit_f64(*real),
            (
                None,
                Value::Num(_) | Value::Text(_) | Value::Dice(_) | Value::Odds(_) | Value::Case(_) | Value::Items(_),
            ) => visitor.visit_string(self.to_string()),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.value.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if let Value::Num(num) = self.value { visitor.visit_f64(num.to_f64()) } else { self.deserialize_any(visitor) }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.value.is_none() { visitor.visit_none() } else { visitor.visit_string(self.to_string()) }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_str(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match self.contents() {
            Some(Contents::Case(name, payload)) if variants.contains(&name) => {
                visitor.visit_enum(Variant(name, payload))
            }
            // As in data, `chain_shirt` is `ChainShirt`.
            Some(Contents::Case(name, payload)) => {
                let renamed = variants.iter().find(|variant| wording::folded(variant) == wording::folded(name));
                visitor.visit_enum(Variant(renamed.map_or(name, |variant| variant), payload))
            }
            _ => visitor.visit_enum(self.to_string().into_deserializer()),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 char bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier
    }
}

/// A case's name and payload.
struct Variant<'de>(&'de str, Vec<Typed<'de>>);

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Mismatch;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Mismatch> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'de> {
    type Error = Mismatch;

    fn unit_variant(self) -> Result<(), Mismatch> {
        if self.1.is_empty() { Ok(()) } else { Err(de::Error::invalid_length(self.1.len(), &"no payload")) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mismatch> {
        match self.1[..] {
            [only] => seed.deserialize(only),
            _ => Err(de::Error::invalid_length(self.1.len(), &"a payload of one value")),
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mismatch> {
        SeqDeserializer::new(self.1.into_iter()).deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.tuple_variant(fields.len(), visitor)
    }
}
