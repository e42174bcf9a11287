//! Lays the routines end to end, drops the words that nothing reads, groups the rest, and points each jump at its partner.

use super::Lowerer;
use crate::language::tape::instruction::{Instruction, Place, Tape, WordInstruction};

impl Lowerer<'_> {
    /// The tape, and whether each word register is read.
    pub(super) fn link(mut self, results: &[u32]) -> (Tape, Vec<bool>) {
        let live = self.live_words(results);
        let is_needed = |instruction: &Instruction| match *instruction {
            Instruction::Word(WordInstruction { to, .. }) | Instruction::Probe { to, .. } => live[to as usize],
            _ => true,
        };
        let mut depths = vec![0; self.tape.words.len()];
        for mut body in self.bodies {
            self.tape.entries.push(self.tape.code.len() as u32);
            body.retain(is_needed);
            for stretch in body.chunk_by(|a, b| matches!((a, b), (Instruction::Word(_), Instruction::Word(_)))) {
                match stretch {
                    [only] => self.tape.code.push(*only),
                    words => append_grouped(&mut self.tape, words, &mut depths),
                }
            }
            self.tape.code.push(Instruction::Return);
        }
        resolve_jumps(&mut self.tape.code);
        (self.tape, live)
    }

    fn live_words(&self, results: &[u32]) -> Vec<bool> {
        let mut live = vec![false; self.tape.words.len()];
        let mut read = |register: u32| live[register as usize] = true;
        results.iter().copied().for_each(&mut read);
        let operands = self.tape.applications.iter().flat_map(|application| application.operands.iter().copied());
        operands.filter_map(Place::word).for_each(&mut read);
        for instruction in self.bodies.iter().flatten() {
            let register = match *instruction {
                Instruction::Move { from: register, .. }
                | Instruction::Accumulate { from: register, .. }
                | Instruction::If { condition: register, .. }
                | Instruction::Guard { word: register, .. } => Some(register),
                Instruction::Probe { of: place, .. }
                | Instruction::Copy { from: place, .. }
                | Instruction::Push { from: place, .. }
                | Instruction::IfNone { of: place, .. }
                | Instruction::Loop { list: place, .. }
                | Instruction::Leave(place) => place.word(),
                // Its overflow must be seen, even if its value is not.
                Instruction::Word(word) if word.can_fail() => Some(word.to),
                _ => None,
            };
            if let Some(register) = register {
                read(register);
            }
        }
        for definition in self.definitions.iter().rev().flatten() {
            if live[definition.to as usize] {
                definition.reads().iter().for_each(|&register| live[register as usize] = true);
            }
        }
        live
    }
}

/// Reorders word instructions so that like ones come together, each still after those that it reads.
///
/// `depths` has for each register the length of the chain in this stretch that leads to it, and is left as zeros.
fn append_grouped(tape: &mut Tape, stretch: &[Instruction], depths: &mut [u32]) {
    let mut words = Vec::with_capacity(stretch.len());
    for instruction in stretch {
        let Instruction::Word(word) = *instruction else { continue };
        let depth = 1 + word.reads().iter().map(|&register| depths[register as usize]).max().unwrap_or(0);
        depths[word.to as usize] = depth;
        words.push((depth, word));
    }
    words.sort_by_key(|&(depth, word)| (depth, word.op));
    for group in words.chunk_by(|(_, a), (_, b)| a.op == b.op) {
        let (first, start) = (group[0].1, tape.grouped.len() as u32);
        if group.len() == 1 {
            tape.code.push(Instruction::Word(first));
        } else {
            tape.grouped.extend(group.iter().map(|&(_, word)| word));
            tape.code.push(Instruction::Words { op: first.op, start, end: tape.grouped.len() as u32 });
        }
    }
    for (_, word) in words {
        depths[word.to as usize] = 0;
    }
}

fn resolve_jumps(code: &mut [Instruction]) {
    // The instructions whose jumps are not yet known, innermost last.
    let mut open: Vec<usize> = Vec::new();
    for at in 0..code.len() {
        if matches!(code[at], Instruction::Else { .. } | Instruction::End | Instruction::Repeat { .. })
            && let Some(opening) = open.pop()
        {
            if let Instruction::If { jump, .. }
            | Instruction::IfNone { jump, .. }
            | Instruction::Else { jump }
            | Instruction::Loop { jump, .. } = &mut code[opening]
            {
                *jump = at as u32;
            }
            if let Instruction::Repeat { jump, .. } = &mut code[at] {
                *jump = opening as u32;
            }
        }
        if let Instruction::If { .. }
        | Instruction::IfNone { .. }
        | Instruction::Else { .. }
        | Instruction::Loop { .. } = code[at]
        {
            open.push(at);
        }
    }
}
