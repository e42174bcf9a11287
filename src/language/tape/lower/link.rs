//! Lays the routines end to end, drops word instructions that nothing reads, and points each jump at its partner.

use super::Lowerer;
use crate::language::tape::instruction::{Instruction, Place, Tape};

impl Lowerer<'_> {
    /// The tape, and whether each word register is read.
    pub(super) fn link(mut self, results: &[u32]) -> (Tape, Vec<bool>) {
        let live = self.live_words(results);
        for body in self.bodies {
            self.tape.entries.push(self.tape.code.len() as u32);
            self.tape.code.extend(
                body.into_iter()
                    .filter(|instruction| !matches!(instruction, Instruction::Word(word) if !live[word.to as usize])),
            );
            self.tape.code.push(Instruction::Return);
        }
        resolve_jumps(&mut self.tape.code);
        (self.tape, live)
    }

    fn live_words(&self, results: &[u32]) -> Vec<bool> {
        let mut live = vec![false; self.tape.words.len()];
        let mut read = |register: u32| live[register as usize] = true;
        results.iter().copied().for_each(&mut read);
        for place in self.tape.applications.iter().flat_map(|application| &application.operands) {
            if let Place::Word(register, _) = *place {
                read(register);
            }
        }
        for instruction in self.bodies.iter().flatten() {
            match *instruction {
                Instruction::Move { from: register, .. }
                | Instruction::If { condition: register, .. }
                | Instruction::Guard { word: register, .. } => read(register),
                // Its overflow must be seen, even if its value is not.
                Instruction::Word(word) if word.can_fail() => read(word.to),
                _ => {}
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

fn resolve_jumps(code: &mut [Instruction]) {
    // The instructions whose jumps are not yet known, innermost last.
    let mut open: Vec<usize> = Vec::new();
    for at in 0..code.len() {
        if matches!(code[at], Instruction::Else { .. } | Instruction::End)
            && let Some(Instruction::If { jump, .. } | Instruction::Else { jump } | Instruction::Next { jump, .. }) =
                open.pop().map(|from| &mut code[from])
        {
            *jump = at as u32;
        }
        match &mut code[at] {
            Instruction::If { .. } | Instruction::Else { .. } | Instruction::Next { .. } => open.push(at),
            Instruction::Repeat { jump } => *jump = open.last().map_or(0, |&next| next as u32),
            _ => {}
        }
    }
}
