//! Turns a host's serde value straight into a tree.
//!
//! A node needs a place for errors to quote, so the value is spelt out on the way. No one parses that text to read the value.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::ser::{self, Serialize, Serializer};

use super::literal::quoted;
use super::node::{Node, Shape};
use crate::language::diagnostic::{Code, Diagnostic, file_too_large};
use crate::language::limits::{FILE_BYTES, NESTING};
use crate::language::source::{Source, Span};

/// A struct or a map of inputs. Each is spelt on a line of its own, so that an error quotes only the one at fault.
pub(crate) fn host_inputs(inputs: &(impl Serialize + ?Sized)) -> Result<Node, Diagnostic> {
    let mut builder = Builder { text: String::with_capacity(512), depth: 0, breaks_lines: true };
    let draft = builder.draft(inputs).map_err(|unfit| unfit.0)?;
    Ok(draft.into_node(&Source::made_up("data", builder.text)))
}

/// The place of `path`, and the value to set there.
pub(crate) fn host_setting(path: &str, value: &(impl Serialize + ?Sized)) -> Result<(Span, Node), Diagnostic> {
    // A source mends line endings, which would move the places that follow.
    let path = Source::made_up("set", path);
    let mut builder = Builder { text: format!("{}=", path.text()), depth: 0, breaks_lines: false };
    let draft = builder.draft(value).map_err(|unfit| unfit.0)?;
    let source = Source::made_up("set", builder.text);
    Ok((source.span(path.whole().range()), draft.into_node(&source)))
}

/// A node whose text is not finished yet.
struct Draft {
    range: Range<usize>,
    name: Option<Range<usize>>,
    form: Form,
    /// Of a map or of fields, the keys and the values in turn.
    parts: Vec<Draft>,
}

enum Form {
    Bare,
    Number,
    Text(Box<str>),
    List,
    Tuple,
    Map,
    Fields,
}

impl Draft {
    fn into_node(self, source: &Source) -> Node {
        let mut parts = self.parts.into_iter().map(|part| part.into_node(source));
        let shape = match self.form {
            Form::Bare => Shape::Bare,
            Form::Number => Shape::Number,
            Form::Text(text) => Shape::Text(text),
            Form::List => Shape::List(parts.collect()),
            Form::Tuple => Shape::Tuple(parts.collect()),
            Form::Map => Shape::Map(std::iter::from_fn(|| parts.next().zip(parts.next())).collect()),
            Form::Fields => Shape::Fields(std::iter::from_fn(|| Some((parts.next()?.span, parts.next()?))).collect()),
        };
        Node { span: source.span(self.range), name: self.name.map(|name| source.span(name)), shape }
    }
}

#[derive(Debug)]
struct Unfit(Diagnostic);

impl Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Unfit {}

impl ser::Error for Unfit {
    fn custom<T: Display>(reason: T) -> Self {
        let error = Diagnostic::new(Code::HostType, format!("this value cannot be read as data: {reason}"));
        Self(error.help("pass structs, maps, lists, enums, numbers and strings"))
    }
}

type Built<T = Draft> = Result<T, Unfit>;

struct Builder {
    text: String,
    depth: usize,
    breaks_lines: bool,
}

impl Builder {
    fn draft(&mut self, value: &(impl Serialize + ?Sized)) -> Built {
        let draft = value.serialize(&mut *self)?;
        if self.text.len() > FILE_BYTES { Err(Unfit(file_too_large("<data>", FILE_BYTES))) } else { Ok(draft) }
    }

    fn leaf(&mut self, spelling: &str, form: Form) -> Draft {
        let start = self.text.len();
        self.text.push_str(spelling);
        let range = start..self.text.len();
        Draft { name: matches!(form, Form::Bare).then(|| range.clone()), range, form, parts: Vec::new() }
    }

    /// `variant` is empty for brackets without a name.
    fn open(&mut self, variant: &str, form: Form, [opener, closer]: [char; 2]) -> Built<Brackets<'_>> {
        if self.depth == NESTING {
            return Err(ser::Error::custom(format!("it is nested past the limit of {NESTING} levels")));
        }
        let name = self.leaf(variant, form);
        let draft = Draft { name: (!variant.is_empty()).then(|| name.range.clone()), ..name };
        self.text.push(opener);
        self.depth += 1;
        Ok(Brackets { builder: self, draft, closer })
    }
}

/// Brackets that are being filled.
struct Brackets<'a> {
    builder: &'a mut Builder,
    draft: Draft,
    closer: char,
}

impl Brackets<'_> {
    fn breaks_lines(&self) -> bool {
        self.builder.breaks_lines && self.builder.depth == 1
    }

    fn start_item(&mut self) {
        let separator = match (self.draft.parts.is_empty(), self.breaks_lines()) {
            (true, true) => "\n    ",
            (true, false) => "",
            (false, true) => ",\n    ",
            (false, false) => ", ",
        };
        self.builder.text.push_str(separator);
    }

    fn item(&mut self, item: &(impl Serialize + ?Sized)) -> Built<()> {
        self.start_item();
        self.draft.parts.push(self.builder.draft(item)?);
        Ok(())
    }

    fn value(&mut self, value: &(impl Serialize + ?Sized)) -> Built<()> {
        self.builder.text.push_str(": ");
        self.draft.parts.push(self.builder.draft(value)?);
        Ok(())
    }

    fn field(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> Built<()> {
        self.start_item();
        self.draft.parts.push(self.builder.leaf(name, Form::Bare));
        self.value(value)
    }

    fn close(mut self) -> Built {
        if self.breaks_lines() {
            self.builder.text.push('\n');
        }
        self.builder.text.push(self.closer);
        self.builder.depth -= 1;
        self.draft.range.end = self.builder.text.len();
        Ok(self.draft)
    }
}

macro_rules! numbers {
    ($($method:ident: $number:ty),*) => {$(
        fn $method(self, number: $number) -> Built {
            Ok(self.leaf(&format!("{number:?}"), Form::Number))
        }
    )*};
}

const ROUND: [char; 2] = ['(', ')'];

impl<'a> Serializer for &'a mut Builder {
    type Ok = Draft;
    type Error = Unfit;
    type SerializeSeq = Brackets<'a>;
    type SerializeTuple = Brackets<'a>;
    type SerializeTupleStruct = Brackets<'a>;
    type SerializeTupleVariant = Brackets<'a>;
    type SerializeMap = Brackets<'a>;
    type SerializeStruct = Brackets<'a>;
    type SerializeStructVariant = Brackets<'a>;

    numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);
    numbers!(serialize_f32: f32, serialize_f64: f64);

    fn serialize_bool(self, truth: bool) -> Built {
        Ok(self.leaf(if truth { "true" } else { "false" }, Form::Bare))
    }

    fn serialize_char(self, character: char) -> Built {
        self.serialize_str(&character.to_string())
    }

    fn serialize_str(self, text: &str) -> Built {
        Ok(self.leaf(&quoted(text), Form::Text(text.into())))
    }

    fn serialize_bytes(self, _: &[u8]) -> Built {
        Err(ser::Error::custom("no input holds bytes"))
    }

    fn serialize_none(self) -> Built {
        Ok(self.leaf("None", Form::Bare))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Built {
        value.serialize(self)
    }

    /// JSON's null arrives so. Where all the inputs are wanted, it gives none of them.
    fn serialize_unit(self) -> Built {
        if self.breaks_lines && self.depth == 0 { Ok(self.leaf("()", Form::Tuple)) } else { self.serialize_none() }
    }

    fn serialize_unit_struct(self, _: &str) -> Built {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Built {
        Ok(self.leaf(variant, Form::Bare))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Built {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Built {
        let mut payload = self.open(variant, Form::Tuple, ROUND)?;
        payload.item(value)?;
        payload.close()
    }

    fn serialize_seq(self, _: Option<usize>) -> Built<Brackets<'a>> {
        self.open("", Form::List, ['[', ']'])
    }

    fn serialize_tuple(self, _: usize) -> Built<Brackets<'a>> {
        self.open("", Form::Tuple, ROUND)
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Built<Brackets<'a>> {
        self.serialize_tuple(length)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Built<Brackets<'a>> {
        self.open(variant, Form::Tuple, ROUND)
    }

    fn serialize_map(self, _: Option<usize>) -> Built<Brackets<'a>> {
        self.open("", Form::Map, ['{', '}'])
    }

    fn serialize_struct(self, _: &str, _: usize) -> Built<Brackets<'a>> {
        self.open("", Form::Fields, ROUND)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Built<Brackets<'a>> {
        self.open(variant, Form::Fields, ROUND)
    }
}

/// Serde has a trait for each kind of brackets, and they differ only in their methods' names.
macro_rules! brackets {
    ($kind:ident: $($method:ident($($name:ident)?) = $step:ident),*) => {
        impl ser::$kind for Brackets<'_> {
            type Ok = Draft;
            type Error = Unfit;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? part: &T) -> Built<()> {
                self.$step($($name,)? part)
            })*

            fn end(self) -> Built {
                self.close()
            }
        }
    };
}

brackets!(SerializeSeq: serialize_element() = item);
brackets!(SerializeTuple: serialize_element() = item);
brackets!(SerializeTupleStruct: serialize_field() = item);
brackets!(SerializeTupleVariant: serialize_field() = item);
brackets!(SerializeMap: serialize_key() = item, serialize_value() = value);
brackets!(SerializeStruct: serialize_field(name) = field);
brackets!(SerializeStructVariant: serialize_field(name) = field);
