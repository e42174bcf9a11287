//! Writes small odds, and the formulas that read a number from them.

use super::Generator;
use super::types::Type;

impl Generator {
    /// An `Int` or a `Num`.
    pub(super) fn read_from_odds(&mut self, ty: &Type, depth: usize) -> String {
        let roll = self.roll(depth.min(2));
        match (ty, self.random.below(4)) {
            (Type::Int, _) => format!("{}({roll})", self.random.pick(&["lowest", "highest"])),
            (_, 0) => format!("avg({roll})"),
            (_, 1) => format!("(get(chances({roll}), {}) ?? 0.0)", self.random.between(1, 4)),
            _ => format!("chance([drawn > {} for drawn in {roll}])", self.small_number()),
        }
    }

    /// From 0 to 3, and most often read from the sheet, so that the tape has to work it out.
    fn small_number(&mut self) -> String {
        format!("({} % 4)", self.exact(&Type::Int, 0))
    }

    fn small_die(&mut self) -> String {
        match self.random.below(4) {
            0 => format!("dice(1, 1 + {})", self.small_number()),
            1 => format!("odds([0, 1, {}])", self.small_number()),
            _ => self.random.pick(&["1d2", "1d3", "1dF"]).to_owned(),
        }
    }

    /// An `Odds<Int>`.
    fn roll(&mut self, depth: usize) -> String {
        let (count, die) = (self.small_number(), self.small_die());
        match self.random.below(if depth == 0 { 9 } else { 15 }) {
            0 => self.random.pick(&["3d3kh2", "2d4kl1", "3d2dl1", "3d3dh2", "1d2!", "2dF"]).to_owned(),
            1 => format!("repeat({count}, {die})"),
            2 => format!("keep_highest({count}, {die}, {})", self.random.between(0, 3)),
            3 => format!("keep_lowest({count}, {die}, {})", self.random.between(0, 3)),
            4 => format!("explode({die}, {count})"),
            5 => format!("reroll({die}, [1, {count}])"),
            6 => format!("odds([first(shown) ?? 0 for shown in pool({count}, {die})])"),
            7 => format!("odds({{ 0: 0.5, 2: {count} }})"),
            8 => format!("odds([drawn for drawn in {die} if drawn >= {count}])"),
            9 => format!("({} {} {die})", self.roll(depth - 1), self.random.pick(&["+", "-"])),
            10 => format!("(-{})", self.roll(depth - 1)),
            11 => format!("(if {} then {} else {die})", self.exact(&Type::Bool, 0), self.roll(depth - 1)),
            12 => format!("sum([{}, {die}])", self.roll(depth - 1)),
            13 => format!("odds([if drawn > {count} then {die} else drawn for drawn in {}])", self.roll(depth - 1)),
            _ => format!(
                "odds(drawn * other for drawn in {} let sides = 1 + drawn % 3 for other in dice(1, sides) if other >= {count})",
                self.roll(depth - 1)
            ),
        }
    }
}
