//! Plays duels out with real dice, and compares the counts with `Duel`'s exact chances.
//!
//! It shares nothing with the rules: its creatures are typed in from the printed blocks, and it has its own dice. It finds
//! the best turn by trying each, and keeps track of a spent breath where the rules use a fixed chance.

use crate::support::{DUEL, number, results};

const FIGHTS: usize = 6000;
const TRIES_OF_A_TURN: usize = 3000;

/// So many dice, their faces, the modifier, and the type.
type Damage = (i64, i64, i64, &'static str);

#[derive(Clone, Copy)]
enum Ability {
    Str,
    Dex,
    Con,
}

/// What the target rolls, the DC, the damage, and whether a success takes half.
type Save = (Ability, i64, Damage, bool);

#[derive(Clone, Copy)]
enum Move {
    Attack(i64, &'static [Damage]),
    AttackThenSave(i64, &'static [Damage], Save),
    Force(Save),
    /// Recharge 5-6.
    Breath(Save),
}

#[derive(Clone, Copy, Debug)]
enum Rolls {
    Straight,
    Advantage,
    Disadvantage,
}

use Ability::{Con, Dex, Str};
use Move::{Attack, AttackThenSave, Breath, Force};
use Rolls::{Advantage, Disadvantage, Straight};

#[derive(Default)]
struct Block {
    ac: i64,
    hp: i64,
    /// By `Ability`.
    saves: [i64; 3],
    turns: Vec<Vec<Move>>,
    resists: &'static str,
    immune: &'static str,
    vulnerable: &'static str,
}

fn block(file: &str) -> Block {
    let plain = |ac, hp, saves, turns| Block { ac, hp, saves, turns, ..Block::default() };
    match file {
        "guard" => plain(16, 11, [1, 1, 1], vec![vec![Attack(3, &[(1, 6, 1, "piercing")])]]),
        "wolf" => plain(12, 11, [2, 2, 1], vec![vec![Attack(4, &[(1, 6, 2, "piercing")])]]),
        "owlbear" => plain(13, 59, [5, 1, 3], vec![vec![Attack(7, &[(2, 8, 5, "slashing")]); 2]]),
        "troll" => plain(15, 94, [4, 1, 5], vec![vec![Attack(7, &[(2, 6, 4, "slashing")]); 3]]),
        "ogre" => {
            let (club, javelin) = (Attack(6, &[(2, 8, 4, "bludgeoning")]), Attack(6, &[(2, 6, 4, "piercing")]));
            plain(11, 68, [4, -1, 3], vec![vec![javelin], vec![club]])
        }
        "knight" => {
            let sword = Attack(5, &[(2, 6, 3, "slashing"), (1, 8, 0, "radiant")]);
            let crossbow = Attack(2, &[(2, 10, 0, "piercing"), (1, 8, 0, "radiant")]);
            plain(18, 52, [3, 0, 4], vec![vec![crossbow; 2], vec![sword; 2]])
        }
        "skeleton" => Block {
            immune: "poison",
            vulnerable: "bludgeoning",
            ..plain(14, 13, [0, 3, 2], vec![vec![Attack(5, &[(1, 6, 3, "piercing")])]])
        },
        "specter" => Block {
            resists: "acid bludgeoning cold fire lightning piercing slashing thunder",
            immune: "necrotic poison",
            ..plain(12, 22, [-5, 2, 0], vec![vec![Attack(4, &[(2, 6, 0, "necrotic")])]])
        },
        "awakened_tree" => Block {
            resists: "bludgeoning piercing",
            vulnerable: "fire",
            ..plain(13, 59, [4, -2, 2], vec![vec![Attack(6, &[(3, 6, 4, "bludgeoning")])]])
        },
        "fire_elemental" => Block {
            resists: "bludgeoning piercing slashing",
            immune: "fire poison",
            ..plain(13, 93, [0, 3, 3], vec![vec![Attack(6, &[(2, 6, 3, "fire")]); 2]])
        },
        "hell_hound" => {
            let bite = Attack(5, &[(1, 8, 3, "piercing"), (1, 6, 0, "fire")]);
            let breath = Breath((Dex, 12, (5, 6, 0, "fire"), true));
            Block { immune: "fire", ..plain(15, 58, [3, 1, 2], vec![vec![bite; 2], vec![breath]]) }
        }
        "young_white_dragon" => {
            let rend = Attack(7, &[(2, 4, 4, "slashing"), (1, 4, 0, "cold")]);
            let breath = Breath((Con, 15, (9, 8, 0, "cold"), true));
            Block { immune: "cold", ..plain(17, 123, [4, 3, 4], vec![vec![rend; 3], vec![breath]]) }
        }
        "chimera" => {
            let (ram, bite) = (Attack(7, &[(1, 12, 4, "bludgeoning")]), Attack(7, &[(2, 6, 4, "piercing")]));
            let (claw, breath) = (Attack(7, &[(1, 6, 4, "slashing")]), Breath((Dex, 15, (7, 8, 0, "fire"), true)));
            plain(14, 114, [4, 0, 4], vec![vec![ram, bite, claw], vec![ram, bite, breath]])
        }
        "behir" => {
            let bite = Attack(10, &[(2, 12, 6, "piercing"), (2, 10, 0, "lightning")]);
            let constrict = Force((Str, 18, (5, 8, 6, "bludgeoning"), false));
            let breath = Breath((Dex, 16, (12, 10, 0, "lightning"), true));
            Block { immune: "lightning", ..plain(17, 168, [6, 3, 4], vec![vec![bite, constrict], vec![breath]]) }
        }
        "srd51/monsters/giant_scorpion" => {
            let claw = Attack(4, &[(1, 8, 2, "bludgeoning")]);
            let sting = AttackThenSave(4, &[(1, 10, 2, "piercing")], (Con, 12, (4, 10, 0, "poison"), true));
            plain(15, 52, [2, 1, 2], vec![vec![claw, claw, sting]])
        }
        _ => panic!("no block for {file}"),
    }
}

/// Knuth's linear congruential generator, of which only the high bits are used.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, count: i64, faces: i64) -> i64 {
        let mut total = 0;
        for _ in 0..count {
            self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            total += (self.0 >> 33) as i64 % faces + 1;
        }
        total
    }

    fn d20(&mut self, rolls: Rolls) -> i64 {
        let (one, other) = (self.roll(1, 20), self.roll(1, 20));
        match rolls {
            Straight => one,
            Advantage => one.max(other),
            Disadvantage => one.min(other),
        }
    }
}

impl Block {
    fn takes(&self, amount: i64, kind: &str) -> i64 {
        let is_in = |list: &str| !list.is_empty() && list.contains(kind);
        let resisted = if is_in(self.resists) { amount / 2 } else { amount };
        let doubled = if is_in(self.vulnerable) { 2 * resisted } else { resisted };
        if is_in(self.immune) { 0 } else { doubled }
    }

    fn saves_against(&self, (ability, dc, (count, faces, modifier, kind), half): Save, dice: &mut Dice) -> i64 {
        let amount = dice.roll(count, faces) + modifier;
        let saved = dice.roll(1, 20) + self.saves[ability as usize] >= dc;
        match (saved, half) {
            (false, _) => self.takes(amount, kind),
            (true, true) => self.takes(amount / 2, kind),
            (true, false) => 0,
        }
    }

    /// `None` is a miss.
    fn is_attacked(&self, to_hit: i64, parts: &[Damage], rolls: Rolls, dice: &mut Dice) -> Option<i64> {
        let roll = dice.d20(rolls);
        if roll == 1 || (roll < 20 && roll + to_hit < self.ac) {
            return None;
        }
        let times = if roll == 20 { 2 } else { 1 };
        let taken =
            |&(count, faces, modifier, kind): &Damage| self.takes(dice.roll(times * count, faces) + modifier, kind);
        Some(parts.iter().map(taken).sum())
    }

    fn suffers(&self, turn: &[Move], rolls: Rolls, dice: &mut Dice) -> i64 {
        let taken = |one: &Move| match *one {
            Attack(to_hit, parts) => self.is_attacked(to_hit, parts, rolls, dice).unwrap_or(0),
            AttackThenSave(to_hit, parts, save) => {
                self.is_attacked(to_hit, parts, rolls, dice).map_or(0, |hit| hit + self.saves_against(save, dice))
            }
            Force(save) | Breath(save) => self.saves_against(save, dice),
        };
        turn.iter().map(taken).sum()
    }
}

fn breathes(turn: &[Move]) -> bool {
    turn.iter().any(|one| matches!(one, Breath(_)))
}

/// For each fight, the round in which `creature` drops `target`; 21 if it never does.
fn rounds_to_drop(creature: &Block, target: &Block, rolls: Rolls, dice: &mut Dice) -> Vec<usize> {
    let mut best_first = creature.turns.clone();
    best_first.sort_by_cached_key(|turn| -(0..TRIES_OF_A_TURN).map(|_| target.suffers(turn, rolls, dice)).sum::<i64>());
    let fight = |_| {
        let (mut hp, mut has_breath) = (target.hp, true);
        for round in 1..=20 {
            has_breath = has_breath || dice.roll(1, 6) >= 5;
            let turn = best_first.iter().find(|turn| has_breath || !breathes(turn)).unwrap();
            has_breath = has_breath && !breathes(turn);
            hp -= target.suffers(turn, rolls, dice);
            if hp <= 0 {
                return round;
            }
        }
        21
    };
    (0..FIGHTS).map(fight).collect()
}

/// Allows four standard errors, and two fights more, since a rare event's count is not normal.
fn assert_agrees(what: &str, exact: &serde_json::Value, count: usize) {
    let expected = number(exact) * FIGHTS as f64;
    let allowed = 4.0 * (expected * (1.0 - number(exact))).max(0.0).sqrt() + 2.0;
    assert!((count as f64 - expected).abs() <= allowed, "{what}: {count} of {FIGHTS} fights, not about {expected:.1}");
}

const PAIRS: [(&str, Rolls, &str, Rolls); 24] = [
    ("guard", Straight, "guard", Straight),
    ("guard", Straight, "wolf", Straight),
    ("ogre", Straight, "guard", Straight),
    ("ogre", Straight, "knight", Straight),
    ("owlbear", Straight, "knight", Straight),
    ("troll", Straight, "owlbear", Straight),
    ("guard", Advantage, "skeleton", Straight),
    ("wolf", Advantage, "guard", Disadvantage),
    ("ogre", Advantage, "owlbear", Disadvantage),
    ("knight", Advantage, "troll", Disadvantage),
    // Resistance, vulnerability and immunity.
    ("guard", Advantage, "specter", Disadvantage),
    ("ogre", Disadvantage, "skeleton", Advantage),
    ("ogre", Straight, "awakened_tree", Straight),
    ("knight", Straight, "fire_elemental", Straight),
    ("troll", Straight, "fire_elemental", Straight),
    ("fire_elemental", Straight, "hell_hound", Straight),
    // Breath that recharges.
    ("hell_hound", Straight, "knight", Straight),
    ("hell_hound", Disadvantage, "awakened_tree", Advantage),
    ("young_white_dragon", Straight, "troll", Advantage),
    ("young_white_dragon", Straight, "chimera", Straight),
    ("chimera", Straight, "fire_elemental", Straight),
    ("young_white_dragon", Advantage, "behir", Disadvantage),
    // A save after a hit.
    ("srd51/monsters/giant_scorpion", Straight, "owlbear", Straight),
    ("srd51/monsters/giant_scorpion", Disadvantage, "specter", Straight),
];

#[test]
fn rolled_fights_agree_with_the_exact_chances() {
    let mut dice = Dice(5);
    for (attacker, attacker_vantage, defender, defender_vantage) in PAIRS {
        let fields = format!(
            r#"attacker: "{attacker}", attacker_vantage: {attacker_vantage:?}, defender: "{defender}", defender_vantage: {defender_vantage:?}"#
        );
        let duel = results(&DUEL, &fields);
        let first = rounds_to_drop(&block(attacker), &block(defender), attacker_vantage, &mut dice);
        let second = rounds_to_drop(&block(defender), &block(attacker), defender_vantage, &mut dice);

        let fights = || first.iter().zip(&second);
        assert_agrees(&fields, &duel["attacker_wins"], fights().filter(|(a, b)| a <= b && **a <= 20).count());
        assert_agrees(&fields, &duel["defender_wins"], fights().filter(|(a, b)| b < a).count());
        for (output, rounds) in [("attacker_drops_by_round", &first), ("defender_drops_by_round", &second)] {
            for by in [1, 2, 3, 5, 8, 20] {
                let count = rounds.iter().filter(|&&round| round <= by).count();
                assert_agrees(&format!("{fields}: {output} {by}"), &duel[output][by - 1], count);
            }
        }
    }
}
