//! Keeps small collections and records as their parts, so that building one and reading it back costs nothing.

use std::rc::Rc;

use super::Lowerer;
use super::arithmetic::truth;
use super::fold::Table;
use super::operand::{Operand, Parts, Word};
use crate::language::tape::Unboxed;
use crate::language::tape::inputs::Form;
use crate::language::tape::instruction::{Instruction, Place};
use crate::language::value::ops::{CollectionOp, NumberOp, Op};
use crate::language::value::{Budget, Type, Value};

/// A larger value is assembled.
const MOST_PARTS: usize = 128;
/// A key that may be any of more cases is looked up in the assembled map.
const MOST_KEYS: usize = 8;

impl Lowerer<'_> {
    pub(super) fn on_parts(&mut self, op: &Op, operands: &[Operand], to: &Type) -> Option<Operand> {
        let result = match (op, operands) {
            (Op::Build(tag), _) => self.assemble_later(*tag, operands.to_vec())?,
            (Op::Field(position), [Operand::Parts(parts)]) => return parts.items.get(*position).cloned(),
            (Op::Field(position), [Operand::Boxed(Place::Boxed(record))]) => {
                let field = Operand::Boxed(Place::Field(*record, *position as u32));
                return Some(match self.unboxed(to) {
                    Some(unboxed) => Operand::Word(self.word(&field, unboxed), unboxed),
                    None => field,
                });
            }
            // A place past the end reads as `none`, as `get` must.
            (
                Op::Collection(CollectionOp::GetItem),
                [Operand::Boxed(Place::Boxed(list)), Operand::Constant(Value::Int(position))],
            ) if self.unboxed(to).is_none() => {
                return Some(Operand::Boxed(Place::Field(*list, u32::try_from(*position).ok()?)));
            }
            (Op::IsCase(tag), [Operand::Parts(parts)]) => {
                return Some(Operand::Constant(Value::Bool(parts.tag == *tag)));
            }
            (Op::Collection(CollectionOp::Concat), [a, b]) => {
                self.assemble_later(0, [items(a)?, items(b)?].concat())?
            }
            (Op::Collection(op), [Operand::Parts(parts), rest @ ..]) => {
                self.on_collection(*op, &parts.items, rest, to)?
            }
            (Op::Collection(CollectionOp::Entry), [Operand::Boxed(Place::Input(input)), key]) => {
                self.input_entry(*input as usize, key, to)?
            }
            (
                Op::Collection(CollectionOp::InMap),
                [Operand::Constant(Value::Case(key)), Operand::Boxed(Place::Input(input))],
            ) => {
                let Form::Spread { present, keys, .. } = self.layout.slots[*input as usize].form else { return None };
                let key = self.number((*key).into());
                truth(self.bit(Word::any(present, Unboxed::CaseSet(keys)), key))
            }
            _ => return None,
        };
        // The plain tape would build these parts, and perhaps sort them.
        let count = (operands
            .iter()
            .map(|operand| {
                count(operand).max(operand.constant().map_or(0, |value| value.items().len().min(MOST_PARTS)))
            })
            .sum::<usize>()
            + 3) as u64;
        self.toll.add(10 * count, count * Budget::VALUE_BYTES);
        Some(result)
    }

    pub(super) fn assemble_later(&mut self, tag: u32, items: Vec<Operand>) -> Option<Operand> {
        let count = 1 + items.iter().map(count).sum::<usize>();
        (count <= MOST_PARTS && self.expand(items.len() / 2))
            .then(|| Operand::Parts(Rc::new(Parts { tag, items, count })))
    }

    fn on_collection(&mut self, op: CollectionOp, items: &[Operand], rest: &[Operand], to: &Type) -> Option<Operand> {
        let side = |side: usize| items.iter().skip(side).step_by(2).cloned().collect();
        match (op, rest) {
            (CollectionOp::ToMap, []) => {
                let mut entries: Vec<(&Value, &[Operand; 2])> = items
                    .as_chunks()
                    .0
                    .iter()
                    .map(|entry| Some((small_key(&entry[0])?, entry)))
                    .collect::<Option<_>>()?;
                entries.sort_by_key(|&(key, _)| key);
                let distinct = entries.windows(2).all(|pair| pair[0].0 != pair[1].0);
                self.assemble_later(0, entries.into_iter().flat_map(|(_, entry)| entry.clone()).collect())
                    .filter(|_| distinct)
            }
            (CollectionOp::Keys, []) => self.assemble_later(0, side(0)),
            (CollectionOp::Values, []) => self.assemble_later(0, side(1)),
            (CollectionOp::Count, []) => Some(Operand::Constant(Value::Int(items.len() as i64))),
            (CollectionOp::Item | CollectionOp::GetItem, [Operand::Constant(Value::Int(position))]) => {
                items.get(usize::try_from(*position).ok()?).cloned()
            }
            (CollectionOp::Entry | CollectionOp::GetEntry, [key]) => self.entry(key, to, |_, key| {
                items
                    .as_chunks()
                    .0
                    .iter()
                    .find(|[other, _]| small_key(other) == Some(key))
                    .map(|[_, value]| value.clone())
            }),
            (CollectionOp::Sum, [_]) => self.reduce(NumberOp::Add, items, to),
            (CollectionOp::Least, []) => self.reduce(NumberOp::Min, items, to),
            (CollectionOp::Greatest, []) => self.reduce(NumberOp::Max, items, to),
            (CollectionOp::Any | CollectionOp::All, []) => {
                let words: Vec<Word> = items.iter().map(|item| self.word(item, Unboxed::Bool)).collect();
                words
                    .into_iter()
                    .reduce(|a, b| if op == CollectionOp::Any { self.select(a, a, b) } else { self.select(a, b, a) })
                    .map(truth)
            }
            _ => None,
        }
    }

    fn reduce(&mut self, op: NumberOp, items: &[Operand], ty: &Type) -> Option<Operand> {
        let is_small = |item: &Operand| *ty == Type::Int || (*ty == Type::Num && item.size() == Some(1));
        let items = Some(items).filter(|items| items.iter().all(is_small))?;
        items.iter().cloned().reduce(|a, b| self.apply(&Op::Number(op), &[a, b], ty, ty))
    }

    /// The entry for a key that is a constant, or one of a few. `find` gives the entry for a constant, if there is one.
    fn entry(
        &mut self,
        key: &Operand,
        ty: &Type,
        mut find: impl FnMut(&mut Self, &Value) -> Option<Operand>,
    ) -> Option<Operand> {
        if let Operand::Constant(key) = key {
            return find(self, key);
        }
        let (table, unboxed) =
            Table::of(std::slice::from_ref(key)).filter(|table| self.expand(table.rows / 8)).zip(self.unboxed(ty))?;
        let mut tags: Vec<u32> = (0..table.rows)
            .filter_map(|row| table.cell(0, row))
            .map(|key| if let Value::Case(tag) = key { Some(tag) } else { None })
            .collect::<Option<_>>()?;
        tags.sort_unstable();
        tags.dedup();
        let entries: Vec<Operand> = Some(&tags)
            .filter(|tags| tags.len() <= MOST_KEYS)?
            .iter()
            .map(|&tag| find(self, &Value::Case(tag)))
            .collect::<Option<_>>()?;
        let (key, mut result) = (self.word(key, Unboxed::Case(u32::MAX)), self.word(entries.first()?, unboxed));
        for (&tag, entry) in tags.iter().zip(&entries).skip(1) {
            let (tag, entry) = (self.number(tag.into()), self.word(entry, unboxed));
            let chosen = self.equal(key, tag);
            result = self.select(chosen, entry, result);
        }
        Some(Operand::Word(result, unboxed))
    }

    /// An entry of an input that is spread over words.
    fn input_entry(&mut self, input: usize, key: &Operand, ty: &Type) -> Option<Operand> {
        let Form::Spread { present, keys, value } = self.layout.slots[input].form else { return None };
        let (domain, is_fixed) = (self.program.inputs.all[input].declared.domain.item(), key.constant().is_some());
        self.entry(key, ty, |lowerer, key| {
            let key = key.tag().filter(|&key| key < keys)?;
            match lowerer.assumed[present as usize] >> key & 1 {
                1 => {}
                // Insisting on a key that may not be asked for would give up on every partial map.
                _ if !is_fixed => return None,
                _ if lowerer.certain => lowerer.assumed[present as usize] |= 1 << key,
                _ => lowerer.guard(present, 1 << key),
            }
            Some(lowerer.input_word(present + 1 + key, value, &domain))
        })
    }

    pub(super) fn guard(&mut self, word: u32, bits: i64) {
        let bits = self.number(bits).register;
        self.emit(Instruction::Guard { word, bits });
    }
}

fn count(operand: &Operand) -> usize {
    if let Operand::Parts(parts) = operand { parts.count } else { 1 }
}

/// A constant key that is cheap to compare.
fn small_key(operand: &Operand) -> Option<&Value> {
    operand.constant().filter(|key| key.size() == 1)
}

/// The items of a short list of known length.
pub(super) fn items(list: &Operand) -> Option<Vec<Operand>> {
    match list {
        Operand::Parts(parts) => Some(parts.items.clone()),
        Operand::Constant(list) if list.items().len() <= MOST_PARTS => {
            Some(list.items().iter().cloned().map(Operand::Constant).collect())
        }
        _ => None,
    }
}
