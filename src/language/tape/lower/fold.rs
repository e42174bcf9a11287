//! Does an operation now: once if its operands are constants, or once for each case if they all follow from one.

use super::Lowerer;
use super::operand::{Column, Operand, Word};
use crate::language::tape::Unboxed;
use crate::language::value::ops::{self, Op};
use crate::language::value::{Fault, Type, Value};

/// A case with more values than this is looked up as it runs.
const TABULATED_ROWS: usize = 1024;

/// Operands that all follow from one case.
pub(super) struct Table<'a> {
    pub(super) case: Word,
    pub(super) rows: usize,
    operands: &'a [Operand],
}

impl<'a> Table<'a> {
    pub(super) fn of(operands: &'a [Operand]) -> Option<Self> {
        let mut table: Option<Self> = None;
        for operand in operands {
            let (case, rows) = match operand {
                Operand::Constant(_) => continue,
                Operand::Row(case, column) => (*case, column.len()),
                Operand::Word(case, Unboxed::Case(count)) => (*case, *count as usize),
                Operand::Word(case, Unboxed::OptionalCase(count)) => (*case, *count as usize + 1),
                _ => return None,
            };
            let table = table.get_or_insert(Self { case, rows, operands });
            table.rows = table.rows.max(rows);
            if table.case.register != case.register {
                return None;
            }
        }
        table.filter(|table| table.rows <= TABULATED_ROWS)
    }

    /// An operand's value in a row, if the code can be reached with it.
    pub(super) fn cell(&self, operand: usize, row: usize) -> Option<Value> {
        match &self.operands[operand] {
            Operand::Row(_, column) => column.get(row)?.clone(),
            Operand::Word(_, Unboxed::Case(count)) if row >= *count as usize => None,
            Operand::Word(_, unboxed) => Some(unboxed.decode(row as i64)),
            other => other.constant().cloned(),
        }
    }

    pub(super) fn operand(&self, column: Column) -> Operand {
        let mut values = column.iter().flatten();
        match values.next() {
            // Equal dice may still print differently, so only the simplest values are merged.
            Some(first @ (Value::Bool(_) | Value::Int(_) | Value::Case(_)))
                if values
                    .all(|value| std::mem::discriminant(value) == std::mem::discriminant(first) && value == first) =>
            {
                Operand::Constant(first.clone())
            }
            _ => Operand::Row(self.case, column),
        }
    }
}

impl Lowerer<'_> {
    /// `None` if too little is known, or if the operation fails: it must then fail as it runs, and only if it is reached.
    pub(super) fn fold(&mut self, op: &Op, operands: &[Operand], from: &Type, to: &Type) -> Option<Operand> {
        if let (Op::Retype, [operand]) = (op, operands) {
            let unwraps = matches!(from, Type::Optional(_)) && !matches!(to, Type::Optional(_));
            return Some(if unwraps { self.present(operand) } else { operand.clone() });
        }
        if let Some(values) = operands.iter().map(Operand::constant).collect::<Option<Vec<_>>>() {
            let (result, (steps, bytes)) = self.compute(op, &values);
            self.toll.add(steps, bytes);
            return result.ok().map(Operand::Constant);
        }
        let table = Table::of(operands).filter(|table| self.expand(table.rows * operands.len() / 8))?;
        let (mut column, mut dearest) = (Vec::with_capacity(table.rows), (0, 0));
        let mut values = Vec::with_capacity(operands.len());
        for row in 0..table.rows {
            values.clear();
            values.extend((0..operands.len()).map_while(|operand| table.cell(operand, row)));
            let (result, (steps, bytes)) = match &values[..] {
                _ if values.len() < operands.len() => (Err(Fault::IllTyped), (0, 0)),
                [a] => self.compute(op, &[a]),
                [a, b] => self.compute(op, &[a, b]),
                many => self.compute(op, &many.iter().collect::<Vec<_>>()),
            };
            dearest = (steps.max(dearest.0), bytes.max(dearest.1));
            column.push(match result {
                Ok(value) => Some(value),
                // Such as the payload of another case: a test has already turned this row away.
                Err(Fault::IllTyped) => None,
                Err(_) => return None,
            });
        }
        self.toll.add(dearest.0, dearest.1);
        Some(table.operand(column.into()))
    }

    /// The outcome, and the steps and bytes that it took.
    fn compute(&mut self, op: &Op, values: &[&Value]) -> (Result<Value, Fault>, (u64, u64)) {
        let before = self.budget;
        let result = ops::apply(op, values, &self.program.types, &mut self.budget);
        (result, self.budget.spent_since(&before))
    }

    /// An optional that is known to be there.
    fn present(&mut self, operand: &Operand) -> Operand {
        match operand {
            Operand::Word(word, Unboxed::OptionalCase(count)) => Operand::Word(*word, Unboxed::Case(*count)),
            Operand::Row(case, column) if self.expand(column.len() / 8) => {
                Operand::Row(*case, column.iter().map(|value| value.clone().filter(|value| !value.is_none())).collect())
            }
            _ => operand.clone(),
        }
    }
}
