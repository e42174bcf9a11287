//! Fights small enough to work out by hand, which must come out exactly.

use rulec::Project;
use serde_json::{Value, json};

use crate::support::{DUEL, ENCOUNTER, YARDSTICK, results};

/// An attack at +2, which hits a dummy on 11 or more.
const POKE: &str = r#"own_attacks: [(name: "Poke", dice: 1)]"#;
const CUT: &str = r#"own_attacks: [(name: "Cut", dice: "1d4", type: "slashing")]"#;

/// It has AC 13, and no modifiers.
fn dummy(hp: i64, more: &str) -> String {
    let scores = "{Str: 10, Dex: 10, Con: 10, Int: 10, Wis: 10, Cha: 10}";
    format!(r#"(name: "Dummy", size: Medium, cr: 1, abilities: {scores}, natural_armor: 13, fixed_hp: {hp}, {more})"#)
}

fn duel(attacker: &str, defender: &str) -> Value {
    results(&DUEL, &format!("attacker: {attacker}, defender: {defender}"))
}

fn damage(attacker: &str, defender: &str) -> Value {
    duel(&dummy(1, attacker), &dummy(1, defender))["attacker_damage"].take()
}

#[test]
fn the_first_to_toss_a_coin_wins_two_times_in_three() {
    // 1/2 + 1/8 + 1/32 ... for 20 rounds is 2/3 of 1 - 1/4^20.
    let duel = duel(&dummy(1, POKE), &dummy(1, POKE));
    let thirds = ((1_u64 << 40) - 1) / 3;
    assert_eq!(duel["attacker_wins"], format!("{thirds}/{}", 1_u64 << 39));
    assert_eq!(duel["defender_wins"], format!("{thirds}/{}", 1_u64 << 40));
    assert_eq!(duel["undecided"], format!("1/{}", 1_u64 << 40));
}

#[test]
fn each_side_has_its_own_advantage() {
    let both = dummy(1, POKE);
    let duel = duel(&both, &format!("{both}, attacker_vantage: Advantage, defender_vantage: Disadvantage"));
    assert_eq!(duel["attacker_damage"], json!({"0": "1/4", "1": "3/4"}));
    assert_eq!(duel["defender_damage"], json!({"0": "3/4", "1": "1/4"}));
}

#[test]
fn a_one_misses_and_a_twenty_hits() {
    let with_bonus = |magic: i64| {
        damage(&format!(r#"own_attacks: [(name: "Poke", dice: 1)], bonuses: [(name: "Fate", to_hit: {magic})]"#), "")
    };
    assert_eq!(with_bonus(50), json!({"0": "1/20", "1": "19/20"}));
    assert_eq!(with_bonus(-50), json!({"0": "19/20", "1": "1/20"}));
}

#[test]
fn resistance_halves_each_hit_of_its_type() {
    // 9 rolls in 20 deal 0, 1, 1 or 2. One deals half of 2d4: 1, 2, 3 or 4, in 3, 7, 5 and 1 of 16 ways.
    let halved = json!({"0": "49/80", "1": "15/64", "2": "43/320", "3": "1/64", "4": "1/320"});
    assert_eq!(damage(CUT, r#"resistances: "Slashing""#), halved);
    assert_eq!(damage(CUT, r#"immunities: "Slashing""#), json!({"0": "1"}));

    // 1 + 2 cold are halved together, and then 1 fire is doubled.
    let mixed = r#"own_attacks: [(name: "Mix", dice: 1, type: "cold", plus: [(dice: 1, type: "Cold"), (dice: 1, type: "fire")])]"#;
    assert_eq!(damage(mixed, r#"resistances: "Cold", vulnerabilities: "Fire""#), json!({"0": "1/2", "3": "1/2"}));
}

#[test]
fn damage_is_never_negative() {
    // 1d4 - 2 is nothing half the time, and 2d4 - 2 once in 16: 1/2 + 9/40 + 1/320.
    let odds = damage(&format!(r#"{CUT}, bonuses: [(name: "Blunt", damage: -2)]"#), "");
    assert_eq!((&odds["0"], &odds["-1"]), (&json!("233/320"), &Value::Null));
}

#[test]
fn a_spent_breath_comes_back_one_turn_in_three() {
    let breath = r#"features: [(name: "Puff", usage: "Recharge 5-6", save: Dex, fixed_dc: 30, rolls: [(dice: 1)])]"#;
    let drops = &duel(&dummy(1, breath), &dummy(2, ""))["attacker_drops_by_round"];
    assert_eq!([&drops[0], &drops[1], &drops[2]], ["0", "1/3", "5/9"]);
}

#[test]
fn a_save_halves_and_rounds_down() {
    // DC 10 is missed on 1 to 9.
    let blast = r#"features: [(name: "Blast", save: Dex, half: true, rolls: [(dice: 7, type: "fire")])]"#;
    assert_eq!(damage(blast, ""), json!({"3": "11/20", "7": "9/20"}));
    assert_eq!(damage(blast, r#"resistances: "Fire""#), json!({"1": "11/20", "3": "9/20"}));
}

#[test]
fn what_runs_out_or_needs_a_condition_is_named_and_not_used() {
    let more = r#"features: [
        (name: "Nova", usage: "1/Day", save: Dex, rolls: [(dice: 50)]),
        (name: "Stomp", target: "one Prone creature", save: Dex, rolls: [(dice: 50)]),
    ]"#;
    let duel = duel(&dummy(1, &format!("{POKE}, {more}")), &dummy(1, ""));
    assert_eq!(duel["attacker_damage"], json!({"0": "1/2", "1": "1/2"}));
    assert_eq!(duel["left_out"], json!([{"name": "Dummy", "things": ["Nova", "Stomp"]}]));
}

#[test]
fn two_harmless_creatures_never_finish() {
    let duel = duel(&dummy(1, ""), &dummy(1, ""));
    assert_eq!([&duel["attacker_wins"], &duel["defender_wins"], &duel["undecided"]], ["0", "0", "1"]);
}

#[test]
fn harder_criticals_help_the_ogre() {
    // It hits on 10 to 19, and 2d8 + 4 reaches 11 in 49 of 64 ways; 4d8 + 4 does in 4,081 of 4,096, and 2d8 + 20 always.
    let pair = r#"attacker: "ogre", defender: "guard""#;
    assert_eq!(results(&DUEL, pair)["attacker_drops_by_round"][0], "35441/81920");
    let harder = Project::built_in().with_house_rule("harder_criticals.rules").sheet("Duel").unwrap();
    assert_eq!(results(&harder, pair)["attacker_drops_by_round"][0], "277/640");
}

#[test]
fn a_character_brings_its_extra_attack() {
    // +7 misses AC 13 on 1 to 5, twice.
    assert_eq!(duel(r#""brand""#, &dummy(1, ""))["attacker_damage"]["0"], "1/16");
}

#[test]
fn an_encounter_adds_up_each_side() {
    // Each deals 1/2 a round. The party has 2 hit points, and the foes 12.
    let (member, foe) = (dummy(1, POKE), dummy(4, POKE));
    let fight = results(&ENCOUNTER, &format!("party: [{member}, {member}], foes: [(creature: {foe}, count: 3)]"));
    assert_eq!([&fight["party_damage"], &fight["rounds_to_win"]], ["1", "12"]);
    assert_eq!([&fight["foes_damage"], &fight["rounds_to_lose"]], ["3/2", "4/3"]);
    assert_eq!(fight["threats"][0][1]["drop_chance"], "1/2");
}

#[test]
fn a_player_in_one_line_stands_as_the_guard_would() {
    let party = r#"party: [Player(name: "Bo", level: 5, armor_class: 16, hit_points: 11)]"#;
    let fight = results(&ENCOUNTER, &format!(r#"{party}, foes: [(creature: "ogre")]"#));
    assert_eq!(fight["threats"][0][0]["drop_chance"], "35441/81920");
    assert_eq!((&fight["budgets"]["Low"], &fight["rounds_to_win"]), (&json!(500), &Value::Null));
}

#[test]
fn a_yardstick_holds_the_printed_figures_of_a_rating() {
    // The book's creatures of CR 6. The dragon's breath deals 40.5 and its three Rends 34.5, so later turns average 36.5.
    let dragon = &results(&YARDSTICK, r#"creature: "young_white_dragon""#)["comparisons"];
    assert_eq!(dragon["HitPoints"]["peers"], json!([81, 84, 97, 110, 114, 123, 123, 126, 127, 127, 152]));
    assert_eq!(dragon["DamagePerRound"]["figure"], 38);
    assert_eq!([&dragon["ToHit"]["figure"], &dragon["SaveDc"]["figure"]], [7, 15]);

    let standing = |hp: i64| {
        let fields = format!(r#"creature: (extends: "young_white_dragon", fixed_hp: {hp})"#);
        results(&YARDSTICK, &fields)["comparisons"]["HitPoints"]["standing"].take()
    };
    assert_eq!([80, 81, 123, 152, 153].map(standing), ["BelowAll", "Low", "Typical", "High", "AboveAll"]);
}
