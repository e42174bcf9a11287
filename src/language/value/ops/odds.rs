//! Operations on odds: which operands each takes. `value::odds` does the work.

use std::sync::Arc;

use crate::language::value::odds::{End, Notation};
use crate::language::value::{Budget, Complaint, Fault, Odds, Value};

#[derive(Clone, Debug)]
pub(crate) enum OddsOp {
    /// Dice with a modifier. Their odds take work, so they are no constant.
    Written(Arc<Notation>),
    /// From a list of equally likely items.
    Pick,
    /// From a map of weights.
    Weighted,
    /// The list of outcomes.
    Outcomes,
    /// From odds, and a list of its outcomes and the values that they led to, in turn.
    Mix {
        settle: bool,
    },
    Chance,
    Chances,
    Add,
    Sub,
    Neg,
    /// Of a list. The second operand is zero, of the outcomes' type.
    Sum,
    Average,
    Lowest,
    Highest,
    Repeat,
    Keep(End),
    Pool,
    Explode,
    Reroll,
}

static NEGATIVE_COUNT: Complaint = Complaint {
    problem: "a count of dice, or of explosions, cannot be below 0",
    help: "to take a negative count as none, write `max(0, count)`",
};

pub(super) fn apply(op: &OddsOp, args: &[&Value], budget: &mut Budget) -> Result<Value, Fault> {
    let count = |count: &i64| u64::try_from(*count).map_err(|_| Fault::BadArgument(&NEGATIVE_COUNT));
    let odds = match (op, args) {
        (OddsOp::Outcomes, [Value::Odds(odds)]) => return Ok(odds.outcome_list().clone()),
        (OddsOp::Chance, [Value::Odds(odds)]) => return odds.chance_of(&Value::Bool(true), budget).map(Value::Num),
        (OddsOp::Chances, [Value::Odds(odds)]) => return odds.paid_chances(budget),
        (OddsOp::Average, [Value::Odds(odds)]) => return odds.average(budget).map(Value::Num),
        (OddsOp::Lowest, [Value::Odds(odds)]) => return odds.outcomes().first().cloned().ok_or(Fault::IllTyped),
        (OddsOp::Highest, [Value::Odds(odds)]) => return odds.outcomes().last().cloned().ok_or(Fault::IllTyped),

        (OddsOp::Written(notation), []) => notation.odds(budget)?,
        (OddsOp::Pick, [list]) => Odds::pick(list.items(), budget)?,
        (OddsOp::Weighted, [map]) => Odds::weighted(map.entries(), budget)?,
        (OddsOp::Mix { settle }, [Value::Odds(odds), results]) => odds.mix(results.entries(), *settle, budget)?,
        (OddsOp::Add, [Value::Odds(a), Value::Odds(b)]) => a.add(b, budget)?,
        (OddsOp::Sub, [Value::Odds(a), Value::Odds(b)]) => a.add(&b.negate(budget)?, budget)?,
        (OddsOp::Neg, [Value::Odds(odds)]) => odds.negate(budget)?,
        (OddsOp::Sum, [list, zero]) => {
            let rolls = list.items().iter().map(|roll| Odds::of(roll, budget)).collect::<Result<_, _>>()?;
            Odds::sum(rolls, zero, budget)?
        }
        (OddsOp::Repeat, [Value::Int(rolls), Value::Odds(odds)]) => odds.repeat(count(rolls)?, budget)?,
        (OddsOp::Keep(end), [Value::Int(dice), Value::Odds(die), Value::Int(keep)]) => {
            die.keep(*end, count(dice)?, count(keep)?, budget)?
        }
        (OddsOp::Pool, [Value::Int(dice), Value::Odds(die)]) => die.pool(count(dice)?, budget)?,
        (OddsOp::Explode, [Value::Odds(die), Value::Int(depth)]) => die.explode(count(depth)?, budget)?,
        (OddsOp::Reroll, [Value::Odds(die), faces]) => die.reroll(faces.items(), budget)?,
        _ => return Err(Fault::IllTyped),
    };
    Ok(Value::Odds(odds))
}
