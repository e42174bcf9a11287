//! What the lock cannot say of the D20 sheet: how values print, and what lies outside each formula's domain.

use serde_json::json;

use crate::run::{calc, eval, refusal, rulec, stdout};

const SHEET: [&str; 2] = ["--sheet", "D20"];

#[test]
fn fractions_and_missing_awards_print_bare() {
    assert_eq!(calc("cross_class_max(4)", &SHEET), "7/2");
    assert_eq!(calc("xp_award(20, 5)", &SHEET), "none");
}

#[test]
fn loads_quadruple_every_ten_points_without_end() {
    let holds = "all([max_load(strength + 10) == 4 * max_load(strength) for strength in 11..=200])";
    assert_eq!(calc(holds, &SHEET), "true");
}

#[test]
fn an_argument_outside_its_domain_is_named() {
    for (call, named) in [
        ("ability_modifier(-1)", "`score`"),
        ("bonus_spells(-1, 1)", "`ability`"),
        ("bonus_spells(18, 10)", "`spell_level`"),
        ("can_cast(18, -1)", "`spell_level`"),
        ("good_attack(0)", "`level`"),
        ("average_attack(0)", "`level`"),
        ("poor_attack(0)", "`level`"),
        ("good_save(0)", "`level`"),
        ("poor_save(0)", "`level`"),
        ("class_skill_max(0)", "`level`"),
        ("cross_class_max(0)", "`level`"),
        ("spell_cost(10, 20)", "`spell_level`"),
        ("spell_cost(1, 0)", "`caster_level`"),
        ("encumbered_speed(0)", "`speed`"),
        ("max_load(0)", "`strength`"),
        ("light_load(0)", "`strength`"),
        ("medium_load(0)", "`strength`"),
        ("miles_per_hour(0)", "`speed`"),
        ("miles_per_day(0)", "`speed`"),
        ("required_xp(0)", "`level`"),
        ("integral_cr(1/5)", "no challenge rating 1/5"),
        ("encounter_level(3/2, 2)", "no challenge rating 3/2"),
        ("encounter_level(1, 0)", "`number`"),
        ("xp_award(1, 0)", "`party_level`"),
    ] {
        let said = refusal(rulec(&["calc", call]).args(SHEET));
        assert!(said.contains(named), "{call}: {said}");
    }
}

#[test]
fn past_level_twenty_only_the_epic_bonuses_grow() {
    // Level 20 gives +20, and saves of 12 and 6. Levels 21, 23 and 25 add to the first, and 22, 24 and 26 to the others.
    let champion = eval(&["tests/books/faults/epic-d20.ron"], &[]);
    assert_eq!(champion["base_attack"], 23);
    assert_eq!(champion["save_bonuses"], json!({ "Fortitude": 15, "Reflex": 9, "Will": 9 }));
}

#[test]
fn a_missing_score_adds_nothing() {
    let sentry = "tests/books/faults/no-constitution.ron";
    assert_eq!(eval(&[sentry], &[])["save_bonuses"]["Fortitude"], 2);
    let block = stdout(&mut rulec(&["eval", sentry]));
    assert!(block.contains("16      10       —      10"), "{block}");
    let no_wisdom = "abilities={Str: 16, Dex: 10, Con: 10, Int: 10, Wis: None, Cha: 1}";
    assert!(refusal(&mut rulec(&["eval", sentry, "--set", no_wisdom])).contains("no entry for `Wis`"));
}
