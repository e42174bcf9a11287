//! One instance's inputs, held both as values and as the words that start every tape's registers.

use super::Unboxed;
use crate::language::check::{ExprKind, Program};
use crate::language::value::{Type, Value};

/// A map keyed by more cases than this stays boxed.
const SPREAD_KEYS: usize = 32;

/// Which words each input fills.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(super) slots: Vec<Slot>,
    pub(crate) words: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    /// The word that says whether the input was given, if any rule asks.
    pub(super) given: Option<u32>,
    pub(super) form: Form,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Boxed,
    Word(u32, Unboxed),
    /// A map from plain cases: a word with a bit for each key present, then a word for each key's value.
    Spread {
        present: u32,
        keys: u32,
        value: Unboxed,
    },
}

impl Layout {
    pub(crate) fn new(program: &Program) -> Self {
        let mut asked = vec![false; program.inputs.all.len()];
        for expr in &program.exprs {
            if let ExprKind::Given(input) = expr.kind {
                asked[input] = true;
            }
        }
        let (types, mut words) = (&program.types, 0);
        let mut take = |count: u32| {
            words += count;
            words - count
        };
        let spread = |ty: &Type| {
            let Type::Map(key, value) = ty else { return None };
            types.plain_cases(key).filter(|&keys| keys <= SPREAD_KEYS).zip(Unboxed::of(value, types))
        };
        let slots = program.inputs.all.iter().zip(asked).map(|(input, asked)| {
            let form = match (Unboxed::of(&input.declared.ty, types), spread(&input.declared.ty)) {
                (Some(unboxed), _) => Form::Word(take(1), unboxed),
                (_, Some((keys, value))) => Form::Spread { present: take(1 + keys as u32), keys: keys as u32, value },
                _ => Form::Boxed,
            };
            Slot { given: asked.then(|| take(1)), form }
        });
        Self { slots: slots.collect(), words: words as usize }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Inputs {
    /// As given; else the literal default; else `none`, which no rule reads.
    pub(crate) values: Vec<Value>,
    pub(crate) given: Vec<bool>,
    pub(crate) words: Vec<i64>,
}

impl Inputs {
    /// With nothing given.
    pub(crate) fn blank(program: &Program, layout: &Layout) -> Self {
        let count = layout.slots.len();
        let mut inputs =
            Self { values: vec![Value::None; count], given: vec![false; count], words: vec![0; layout.words] };
        for (position, input) in program.inputs.all.iter().enumerate() {
            inputs.store(layout, position, input.default.clone().unwrap_or_default(), false);
        }
        inputs
    }

    pub(crate) fn store(&mut self, layout: &Layout, input: usize, value: Value, given: bool) {
        let slot = layout.slots[input];
        if let Some(word) = slot.given {
            self.words[word as usize] = given.into();
        }
        match slot.form {
            Form::Boxed => {}
            Form::Word(word, unboxed) => self.words[word as usize] = unboxed.encode(&value),
            Form::Spread { present, keys, value: unboxed } => {
                let words = &mut self.words[present as usize..][..=keys as usize];
                words.fill(0);
                for [key, value] in value.entries() {
                    let key = key.tag().unwrap_or(0) as usize;
                    words[0] |= 1 << key;
                    words[1 + key] = unboxed.encode(value);
                }
            }
        }
        (self.values[input], self.given[input]) = (value, given);
    }
}
