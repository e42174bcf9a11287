//! A game's other crates may let numbers be compared with their own types, as wasm-bindgen does. `number <= other.into()` then
//! no longer compiles, in rulec too. With these in the build, such a line fails here first.

use std::cmp::Ordering;

enum Stranger {}

macro_rules! comparable_with_a_stranger {
    ($($ty:ty)*) => {$(
        impl PartialEq<Stranger> for $ty {
            fn eq(&self, stranger: &Stranger) -> bool {
                match *stranger {}
            }
        }

        impl PartialOrd<Stranger> for $ty {
            fn partial_cmp(&self, stranger: &Stranger) -> Option<Ordering> {
                match *stranger {}
            }
        }
    )*};
}

comparable_with_a_stranger!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool str String);
