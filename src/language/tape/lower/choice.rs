//! Lowers a choice: to nothing if its conditions are known, to a look-up or a select if its arms are cheap, else to branches.

use std::mem::discriminant;

use super::Lowerer;
use super::code::is_speculable;
use super::fold::Table;
use super::operand::Operand;
use crate::language::check::{Arm, Choice, ExprId};
use crate::language::tape::Unboxed;
use crate::language::tape::instruction::{Instruction, Place};
use crate::language::value::{Type, Value};

/// Code that has been set aside, and the value that it gives.
type Piece = (Vec<Instruction>, Operand);

/// The arms left undecided, as their conditions and values, and the value if none holds.
struct Lowered {
    arms: Vec<(Piece, Piece)>,
    otherwise: Piece,
}

fn place_of(value: &Operand) -> Option<Place> {
    match *value {
        Operand::Word(word, unboxed) => Some(Place::Word(word.register, unboxed)),
        Operand::Boxed(place) => Some(place),
        _ => None,
    }
}

impl Lowerer<'_> {
    pub(super) fn choose(&mut self, choice: &Choice, ty: &Type) -> Operand {
        // Conditions up to the first unknown one are sure to run.
        for (index, arm) in choice.arms.iter().enumerate() {
            match self.lower(arm.condition) {
                Operand::Constant(Value::Bool(true)) => return self.lower(arm.value),
                Operand::Constant(_) => {}
                condition => {
                    let lowered =
                        self.conditionally(|lowerer| lowerer.arms(condition, &choice.arms[index..], choice.otherwise));
                    return self.join(lowered, ty);
                }
            }
        }
        self.lower(choice.otherwise)
    }

    fn arms(&mut self, first: Operand, written: &[Arm], mut otherwise: ExprId) -> Lowered {
        let mut arms = vec![((Vec::new(), first), self.piece(written[0].value))];
        // The code of conditions that turn out to be constants still has to run, for it may fail.
        let mut lead_in = Vec::new();
        for arm in &written[1..] {
            let (code, condition) = self.aside(|lowerer| lowerer.lower(arm.condition));
            lead_in.extend(code);
            match condition {
                Operand::Constant(Value::Bool(true)) => {
                    otherwise = arm.value;
                    break;
                }
                Operand::Constant(_) => {}
                condition => arms.push(((std::mem::take(&mut lead_in), condition), self.piece(arm.value))),
            }
        }
        let (code, value) = self.piece(otherwise);
        lead_in.extend(code);
        Lowered { arms, otherwise: (lead_in, value) }
    }

    fn piece(&mut self, expr: ExprId) -> Piece {
        let piece = self.conditionally_aside(|lowerer| lowerer.lower(expr));
        if let Some((result, emitted)) = self.latest_branch
            && emitted == self.emitted
            && !piece.0.is_empty()
            && place_of(&piece.1) == Some(result)
        {
            self.unread_results.insert(result);
        }
        piece
    }

    fn join(&mut self, mut lowered: Lowered, ty: &Type) -> Operand {
        // The form of every `require`.
        if let ([((_, condition), (code, value))], [Instruction::GiveUp]) =
            (&mut lowered.arms[..], &lowered.otherwise.0[..])
        {
            let condition = self.word(condition, Unboxed::Bool);
            self.guard(condition.register, 1);
            self.code.append(code);
            // The arm's value is now the whole choice's, which anything may read.
            if let Some(place) = place_of(value) {
                self.unread_results.remove(&place);
            }
            return value.clone();
        }
        let pieces =
            lowered.arms.iter().flat_map(|(condition, value)| [&condition.0, &value.0]).chain([&lowered.otherwise.0]);
        if !is_speculable(pieces) || !self.optimising() {
            return self.conditionally(|lowerer| lowerer.branch(lowered, ty));
        }
        let mut arms = Vec::new();
        for ((condition_code, condition), (value_code, value)) in lowered.arms {
            self.speculate([condition_code, value_code].concat());
            arms.push([condition, value]);
        }
        self.speculate(lowered.otherwise.0);
        let mut result = lowered.otherwise.1;
        while let Some(merged) = arms
            .last()
            .and_then(|[condition, value]| self.merge([condition.clone(), value.clone(), result.clone()], ty))
        {
            arms.pop();
            result = merged;
        }
        if arms.is_empty() {
            return result;
        }
        let arms = arms.into_iter().map(|[condition, value]| ((Vec::new(), condition), (Vec::new(), value))).collect();
        self.conditionally(|lowerer| lowerer.branch(Lowered { arms, otherwise: (Vec::new(), result) }, ty))
    }

    /// `if condition then yes else no`, without a branch.
    fn merge(&mut self, operands: [Operand; 3], ty: &Type) -> Option<Operand> {
        if let Some(table) = Table::of(&operands).filter(|table| self.expand(table.rows / 4)) {
            let pick = |row: usize| table.cell(if table.cell(0, row)? == Value::Bool(true) { 1 } else { 2 }, row);
            return Some(table.operand((0..table.rows).map(pick).collect()));
        }
        let [condition, values @ ..] = &operands;
        let (words, wrap) = match self.unboxed(ty) {
            Some(unboxed) => (values.iter().map(|value| self.word(value, unboxed)).collect(), Ok(unboxed)),
            None if *ty == Type::Num => {
                self.common(values, ty).map(|(numerators, denominator)| (numerators, Err(denominator)))?
            }
            None => return None,
        };
        let condition = self.word(condition, Unboxed::Bool);
        let word = self.select(condition, words[0], words[1]);
        Some(wrap.map_or_else(|denominator| Operand::Ratio(word, denominator), |unboxed| Operand::Word(word, unboxed)))
    }

    fn branch(&mut self, Lowered { arms, otherwise }: Lowered, ty: &Type) -> Operand {
        let (result, depth) = (self.register(ty), arms.len());
        for ((code, condition), value) in arms {
            self.code.extend(code);
            self.emit_if(&condition, true);
            self.give(value, result);
            self.emit(Instruction::Else { jump: 0 });
        }
        self.give(otherwise, result);
        (0..depth).for_each(|_| self.emit(Instruction::End));
        self.latest_branch = Some((result, self.emitted));
        Self::held(result)
    }

    /// Writes an arm. If it ends in a branch that gives its value, that branch writes straight to `result`.
    fn give(&mut self, (mut code, value): Piece, result: Place) {
        let movable = place_of(&value).filter(|own| discriminant(own) == discriminant(&result));
        match movable.filter(|own| self.unread_results.remove(own)) {
            Some(own) => {
                code.iter_mut().for_each(|instruction| self.redirect(instruction, own, result));
                self.code.extend(code);
            }
            None => {
                self.code.extend(code);
                self.conditionally(|lowerer| lowerer.assign(result, &value));
            }
        }
    }

    /// These are the instructions that [`assign`](Self::assign) writes.
    fn redirect(&mut self, instruction: &mut Instruction, old: Place, new: Place) {
        match (instruction, old, new) {
            (Instruction::Move { to, .. }, Place::Word(old, _), Place::Word(new, _))
            | (Instruction::Copy { to, .. } | Instruction::SetTag { to, .. }, Place::Boxed(old), Place::Boxed(new))
                if *to == old =>
            {
                *to = new;
            }
            (&mut Instruction::Build(id), ..) if self.tape.applications[id as usize].result == old => {
                self.tape.applications[id as usize].result = new;
            }
            _ => {}
        }
    }
}
