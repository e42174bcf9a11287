//! Mistakes that other tools have shipped, each tried on the guard: level 2, Str 13, Dex 12, Con 12,
//! with a chain shirt, a shield and a spear.

use serde_json::{Value, json};

use crate::run::{GUARD, calc, eval, refusal, with_sets};

fn guard(sets: &[&str]) -> Value {
    eval(&[GUARD], sets)
}

fn ac(sets: &[&str]) -> Value {
    guard(sets)["ac"].clone()
}

fn only_attack(sets: &[&str]) -> Value {
    let attack = &guard(sets)["attacks"][0];
    json!([attack["to_hit"], attack["damage"], attack["average"]])
}

#[test]
fn one_primitive_moves_what_follows_from_it() {
    assert_eq!(ac(&["shield=false"]), 14);
    assert_eq!(guard(&["race=Dwarf"])["speed"], 25);
    let veteran = guard(&["level=9"]);
    assert_eq!(json!([veteran["pb"], veteran["hp"]]), json!([4, 49]));
    assert_eq!(guard(&["level=9", "proficiency_by=Cr"])["pb"], 2);
}

#[test]
fn modifiers_round_down() {
    let guard = guard(&["abilities={Str: 9, Dex: 7, Con: 1, Int: 17, Wis: 10, Cha: 30}"]);
    assert_eq!(guard["modifiers"], json!({"Str": -1, "Dex": -2, "Con": -5, "Int": 3, "Wis": 0, "Cha": 10}));
}

#[test]
fn averages_round_down_once() {
    for (dice, average) in [("3d8 + 9", "22"), ("4d12 + 10", "36"), ("1d6 + 1d8", "8")] {
        assert_eq!(calc(&format!("floor(avg({dice}))"), &[]), average);
        assert_eq!(calc(&format!("average({dice})"), &[GUARD]), average);
    }
}

#[test]
fn a_negative_constant_is_subtracted() {
    let halfling = guard(&["race=Halfling", "abilities.Con=9"]);
    assert_eq!(json!([halfling["hp"], halfling["hit_dice"]]), json!([5, "2d6 - 2"]));
}

#[test]
fn hit_points_are_at_least_one() {
    assert_eq!(guard(&["race=Halfling", "level=1", "abilities.Con=1"])["hp"], 1);
}

#[test]
fn heavy_armor_ignores_dexterity() {
    assert_eq!(ac(&["armor=Plate", "shield=false", "abilities.Dex=8"]), 18);
    assert_eq!(ac(&["armor=RingMail", "shield=false", "abilities.Dex=20"]), 14);
}

#[test]
fn medium_armor_caps_a_bonus_and_keeps_a_penalty() {
    assert_eq!(ac(&["armor=ScaleMail", "shield=false", "abilities.Dex=18"]), 16);
    assert_eq!(ac(&["armor=ScaleMail", "shield=false", "abilities.Dex=8"]), 13);
}

#[test]
fn the_better_of_two_bases_counts() {
    let warded = |other| ac(&["armor=None", "shield=false", "effects=[MageArmor]", other]);
    assert_eq!(warded("natural_armor=12"), 14);
    assert_eq!(warded("natural_armor=15"), 16);
    assert_eq!(warded("unarmored_defense=Con"), 14);
}

#[test]
fn mage_armor_needs_an_unarmored_body() {
    assert_eq!(ac(&["armor=Leather", "shield=false", "effects=[MageArmor]"]), 12);
}

#[test]
fn barkskin_is_a_bound() {
    for (file, bound) in [(GUARD, 17), ("data/srd51/archetypes/guard.ron", 16)] {
        let barked = |armor| eval(&[file], &[armor, "shield=false", "effects=[Barkskin]"])["ac"].clone();
        assert_eq!(barked("armor=Leather"), bound);
        assert_eq!(barked("armor=Plate"), 18);
    }
}

#[test]
fn additions_come_before_bounds_in_any_order() {
    assert_eq!(ac(&["armor=None", "effects=[Barkskin, ShieldOfFaith]"]), 17);
    assert_eq!(ac(&["armor=None", "effects=[ShieldOfFaith, Barkskin]"]), 17);
}

#[test]
fn finesse_is_tested_before_range() {
    assert_eq!(only_attack(&["weapons=[Dart]", "abilities.Str=16", "abilities.Dex=10"]), json!([5, "1d4 + 3", 5]));
}

#[test]
fn a_thrown_melee_weapon_keeps_strength() {
    assert_eq!(only_attack(&["weapons=[Javelin]", "abilities.Dex=18"]), json!([3, "1d6 + 1", 4]));
}

#[test]
fn a_spell_attack_uses_the_casting_ability() {
    let bolt = r#"own_attacks=[(name: "Bolt", dice: "1d10", range: 60, spell: true)]"#;
    assert_eq!(only_attack(&[bolt, "spellcasting=[(ability: Cha)]", "abilities.Cha=18"]), json!([6, "1d10 + 4", 9]));
}

#[test]
fn a_net_deals_no_damage() {
    let net = &eval(&["data/srd51/archetypes/guard.ron"], &["weapons=[Net]"])["attacks"][0];
    assert_eq!(json!([net["to_hit"], net["damage"], net["average"]]), json!([3, null, null]));
}

#[test]
fn expertise_doubles_proficiency_once() {
    for skills in ["skills=[]", "skills=[Stealth]"] {
        assert_eq!(guard(&["abilities.Dex=14", "expertise=[Stealth]", skills])["skill_bonuses"]["Stealth"], 6);
    }
}

#[test]
fn cr_zero_is_worth_xp_only_with_an_attack() {
    assert_eq!(guard(&["cr=0"])["xp"], 10);
    assert_eq!(guard(&["cr=0", "weapons=[]"])["xp"], 0);
}

#[test]
fn a_fractional_cr_is_one_key_however_it_is_written() {
    for cr in ["cr=0.125", "cr=\"1/8\"", "cr=1/8"] {
        let guard = guard(&[cr]);
        assert_eq!(json!([guard["cr"], guard["xp"]]), json!(["1/8", 25]));
    }
}

#[test]
fn contradictory_primitives_are_refused_with_advice() {
    for (set, advice) in [
        ("size=Large", "the race sets the size"),
        ("speeds={Walk: 40}", "the race sets the walking speed"),
        ("race=None", "or its own `size`"),
        ("cr=1/3", "there is no challenge rating 1/3"),
        ("armor=Shield", "write `shield: true`"),
        (r#"own_attacks=[(dice: "1d6")]"#, "needs a `name` or a `weapon`"),
        (r#"own_attacks=[(name: "Bite", dice: "1d6 + 1")]"#, "write the dice alone"),
        (r#"own_attacks=[(weapon: Club, plus: [(dice: "1d6 + 1", ability: Str)])]"#, "write the dice alone"),
        (r#"features=[(name: "Slam", rolls: [(dice: "1d6 + 1", ability: Str)])]"#, "write the dice alone"),
        ("own_attacks=[(weapon: Blowgun, extra_dice: 1)]", "needs a die"),
        (r#"own_attacks=[(name: "Rock", long_range: 60)]"#, "needs a `range`"),
        ("natural_armor=3", "the whole AC before Dexterity"),
    ] {
        let said = refusal(&mut with_sets(&["eval", GUARD], &[set]));
        assert!(said.contains(advice), "{set}: {said}");
    }
}
