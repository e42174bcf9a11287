//! Writes integers in the shapes that the optimiser treats specially, which chance alone would seldom make.

use super::Generator;
use super::types::Type;

impl Generator {
    pub(super) fn idiom(&mut self, depth: usize) -> String {
        match self.random.below(8) {
            0..=2 => self.range_probe(depth),
            3..=4 => self.bonus_for_member(depth),
            5 => self.discarded_work(depth),
            _ => self.lazy_name_in_loop(depth),
        }
    }

    /// Shows whether the optimiser is right about the least and the greatest that an integer can be.
    fn range_probe(&mut self, depth: usize) -> String {
        let (low, high) = (self.random.between(-9, 2), self.random.between(2, 9));
        let probed = if self.random.percent(50) { self.arithmetic(&Type::Int, depth) } else { self.integer_of(depth) };
        if self.random.percent(25) {
            let [from, to] = [low - self.random.pick(&[0, 0, 1]), high + self.random.pick(&[0, 0, 1])];
            return format!("({{ let bounded: Int in {low}..={high} = clamp({probed}, {from}, {to}); bounded }})");
        }
        let test = self.random.pick(&["<", "<=", ">", ">=", "=="]);
        format!("({{ let probed = {probed}; sum([if probed {test} bound then 1 else 0 for bound in -9..=12]) }})")
    }

    /// One instruction, if the bonus is otherwise 0.
    fn bonus_for_member(&mut self, depth: usize) -> String {
        let case = self.plain_type();
        let member = if self.random.percent(80) { self.constant(&case) } else { self.exact(&case, 0) };
        let (set, bonus) = (self.exact(&case.set(), 0), self.exact(&Type::Int, 0));
        let (base, otherwise) = (self.exact(&Type::Int, depth / 2), self.random.below(2));
        format!("({base} + (if {member} in {set} then {bonus} else {otherwise}))")
    }

    /// The result is known without the work, but the work may fail.
    fn discarded_work(&mut self, depth: usize) -> String {
        let operand = self.exact(&Type::Int, depth / 2);
        let work = match self.random.below(3) {
            0 => format!("floor(6 / {operand})"),
            _ => {
                format!("({operand} {} {})", self.random.pick(&["*", "+", "-"]), self.random.pick(&[i64::MAX, 1 << 62]))
            }
        };
        match self.random.below(4) {
            0 => format!("[{work}, 1][1]"),
            1 => format!("({work} * 0)"),
            _ => format!("(if {} then 1 else if count([{work}]) > 1 then 2 else 3)", self.exact(&Type::Bool, 0)),
        }
    }

    /// The loop is not unrolled, and the name is worked out afresh on some turns, in some lanes.
    fn lazy_name_in_loop(&mut self, depth: usize) -> String {
        let (mark, last) = (self.names.len(), self.exact(&Type::Int, 0));
        let turn = self.bind_new(Type::Int);
        let (value, is_read) = (self.exact(&Type::Int, depth / 2), self.exact(&Type::Bool, 0));
        self.names.truncate(mark);
        let item = format!("{{ let lazy = floor({value} / {turn}) + {turn}; if {is_read} then lazy else 0 }}");
        format!("sum([{item} for {turn} in 1..=min({last}, 4)])")
    }
}
