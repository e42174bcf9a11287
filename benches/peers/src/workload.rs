//! The facts and the 1,000 creatures that every contender is given.

pub const ABILITIES: [&str; 6] = ["Str", "Dex", "Con", "Int", "Wis", "Cha"];
/// Each with its ability.
#[rustfmt::skip]
pub const SKILLS: [(&str, usize); 18] = [
    ("Acrobatics", 1), ("AnimalHandling", 4), ("Arcana", 3), ("Athletics", 0), ("Deception", 5), ("History", 3),
    ("Insight", 4), ("Intimidation", 5), ("Investigation", 3), ("Medicine", 4), ("Nature", 3), ("Perception", 4),
    ("Performance", 5), ("Persuasion", 5), ("Religion", 3), ("SleightOfHand", 1), ("Stealth", 1), ("Survival", 4),
];
pub const PERCEPTION: usize = 11;
pub const HIT_DICE: [i64; 6] = [4, 6, 8, 10, 12, 20];
pub const SPEEDS: [i64; 9] = [25, 30, 25, 30, 30, 25, 30, 30, 30];
/// The base, and the least and most that Dexterity adds. The first is no armor.
#[rustfmt::skip]
pub const ARMOR: [(i64, i64, i64); 13] = [
    (10, -5, 10), (11, -5, 10), (11, -5, 10), (12, -5, 10), (12, -5, 2), (13, -5, 2), (14, -5, 2), (14, -5, 2),
    (15, -5, 2), (14, 0, 0), (16, 0, 0), (17, 0, 0), (18, 0, 0),
];
#[rustfmt::skip]
pub const WEAPONS: [Weapon; 10] = [
    weapon(1, 4, false, false), weapon(1, 4, false, true), weapon(1, 6, false, false), weapon(1, 8, false, true),
    weapon(1, 8, false, false), weapon(2, 6, false, false), weapon(1, 12, false, false), weapon(1, 4, true, true),
    weapon(1, 8, true, false), weapon(1, 10, true, false),
];
#[rustfmt::skip]
pub const XP: [i64; 34] = [
    10, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000, 15000,
    18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000,
];

#[derive(Clone, Copy)]
pub struct Weapon {
    pub count: i64,
    pub faces: i64,
    pub ranged: bool,
    pub finesse: bool,
}

const fn weapon(count: i64, faces: i64, ranged: bool, finesse: bool) -> Weapon {
    Weapon { count, faces, ranged, finesse }
}

/// Rows of the tables are given by position.
#[derive(Clone, Copy)]
pub struct Creature {
    pub scores: [i64; 6],
    pub level: i64,
    pub size: usize,
    pub race: usize,
    pub armor: usize,
    pub shield: bool,
    pub weapons: [usize; 2],
    pub saves: u32,
    pub skills: u32,
    pub cr: usize,
}

pub fn creatures() -> Result<Vec<Creature>, rulec::Error> {
    let mut roller = rulec::Roller::new(1);
    let mut below = |bound: usize| Ok::<_, rulec::Error>(roller.roll(&format!("1d{bound} - 1").parse()?)? as usize);
    let mut creatures = Vec::new();
    for _ in 0..1000 {
        let mut scores = [0; 6];
        for score in &mut scores {
            *score = 1 + below(30)? as i64;
        }
        creatures.push(Creature {
            scores,
            level: 1 + below(20)? as i64,
            size: below(HIT_DICE.len())?,
            race: below(SPEEDS.len())?,
            armor: below(ARMOR.len())?,
            shield: below(2)? == 1,
            weapons: [below(WEAPONS.len())?, below(WEAPONS.len())?],
            saves: below(1 << 6)? as u32,
            skills: below(1 << 18)? as u32,
            cr: below(XP.len())?,
        });
    }
    Ok(creatures)
}
