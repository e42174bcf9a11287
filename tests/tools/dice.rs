//! `roll` and `odds`, and the odds of an attack.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::json;
use crate::run::{GUARD, calc, refusal, rulec, stdout};

/// The first outputs of Sebastiano Vigna's `splitmix64.c` from the state 1234567.
const REFERENCE: [u64; 5] =
    [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431, 16408922859458223821];

fn fraction(text: &Value) -> RBig {
    text.as_str().unwrap().parse().unwrap()
}

#[test]
fn a_seed_rolls_the_published_sequence() {
    for faces in [6, 20, 1_000_000_000_000_000_003] {
        let roll = json(&["roll", &format!("5d{faces}"), "--seed", "1234567"]);
        let rolls = REFERENCE.map(|draw| draw % faces + 1);
        assert_eq!(roll["groups"], json!([{ "count": 5, "faces": faces, "rolls": rolls }]));
        assert_eq!(roll["total"], rolls.iter().sum::<u64>());
    }
}

#[test]
fn a_roll_shows_each_die() {
    // With ten faces, each die is the last digit of a reference value, plus one.
    let roll = |dice: &str| stdout(&mut rulec(&["roll", dice, "--seed", "1234567"]));
    assert_eq!(roll("2d10 + 3 - 1d10"), "2d10 - 1d10 + 3: [8, 4] - [4] + 3 = 11\n");
    assert_eq!(roll("-1d10 - 1"), "-1d10 - 1: -[8] - 1 = -9\n");
    assert_eq!(roll("d10"), "1d10: [8] = 8\n");
    assert_eq!(roll("0"), "0: 0 = 0\n");
}

#[test]
fn a_roll_without_a_seed_is_fresh_and_can_be_replayed() {
    let [first, second] = [(); 2].map(|()| json(&["roll", "40d20"]));
    assert_ne!(first["groups"], second["groups"]);
    assert_eq!(json(&["roll", "40d20", "--seed", &first["seed"].to_string()]), first);
}

#[test]
fn two_dice_make_six_in_five_ways() {
    let odds = json(&["odds", "2d6"]);
    assert_eq!(odds["outcomes"][4], json!({ "total": 6, "probability": "5/36", "at_least": "13/18" }));
    let chart = stdout(&mut rulec(&["odds", "2d6"]));
    assert!(chart.contains(&format!("\n    6     5/36  13.89%    72.22%  {}\n", "█".repeat(25))), "{chart}");
    assert!(stdout(&mut rulec(&["odds", "1d2 - 2"])).contains("mean -1/2 = -0.5"));
}

#[test]
fn many_outcomes_fit_a_screen_and_none_is_lost() {
    for (args, lowest, highest) in [
        (&["hit_dice", "tarrasque.ron"][..], 374, 1020),
        (&["1d41"], 1, 41),
        (&["1d10000"], 1, 10_000),
        (&["3d50 - 200"], -197, -50),
        (&["60d2"], 60, 120),
    ] {
        let chart = stdout(rulec(&["odds"]).args(args));
        assert!(chart.lines().count() <= 42, "{chart}");
        let mut next = lowest;
        for row in chart.lines().skip(2) {
            let words: Vec<&str> = row.split_whitespace().collect();
            assert_eq!(words[0].parse(), Ok(next), "{chart}");
            next = words[if words[1] == "to" { 2 } else { 0 }].parse::<i64>().unwrap() + 1;
        }
        assert_eq!(next, highest + 1);
    }
    let chart = stdout(&mut rulec(&["odds", "60d2", "--all"]));
    assert_eq!(chart.lines().count(), 2 + 61);
    assert!(chart.contains("61  <0.01%   >99.99%"), "{chart}");
}

#[test]
fn limits_hold_at_their_edges() {
    for (command, within, past, limit) in [
        ("odds", "16383d2kh1", "16384d2kh1", "16,384 bits"),
        ("odds", "1d100000", "1d100001", "100,000 outcomes"),
        ("odds", "1d50000 - 1d50001", "1000d1000", "100,000 outcomes"),
        ("roll", "1000000d1", "1000001d1", "1,000,000 dice"),
        ("odds", "1d2 + 9223372036854775805", "1d2 + 9223372036854775806", "may not fit"),
    ] {
        rulec(&[command, within]).assert().success();
        assert!(refusal(&mut rulec(&[command, past])).contains(limit), "{past}");
    }
}

#[test]
fn the_largest_plain_dice_are_within_the_limits() {
    let many_kinds: Vec<String> = (3..=120).map(|faces| format!("1d{faces}")).collect();
    for dice in ["999d11".to_owned(), "1000d20".to_owned(), format!("882d4 + {}", many_kinds.join(" + "))] {
        rulec(&["odds", &dice]).assert().success();
    }
}

#[test]
fn what_is_not_dice_is_refused() {
    assert!(refusal(&mut rulec(&["odds", "7 / 2"])).contains("expected dice, found `7/2`"));
    assert!(refusal(&mut rulec(&["roll", "xp_lair", GUARD])).contains("expected dice, found `none`"));
    assert!(refusal(&mut rulec(&["roll", "d20", "nobody.ron"])).contains("no file `nobody.ron`"));
}

#[test]
fn an_attack_has_the_odds_of_its_twenty_rolls() {
    for (to_hit, armor) in [(3, 15), (0, 21), (0, 20), (9, 10), (9, 12), (-2, 5)] {
        let hits = (2..20).filter(|roll| roll + to_hit >= armor).count();
        let twentieths = |count: usize| (RBig::from(count) / RBig::from(20)).to_string();
        assert_eq!(calc(&format!("hit_chance({to_hit}, {armor})"), &[GUARD]), twentieths(hits + 1));
        // 2d6 + 3 averages 10, and 17 on a critical hit.
        assert_eq!(calc(&format!("expected_damage({to_hit}, 2d6 + 3, {armor})"), &[GUARD]), twentieths(10 * hits + 17));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn odds_match_a_die_by_die_count(groups in prop::collection::vec((-14i64..=14, 1i64..=12), 0..4), bonus in -20i64..20) {
        let terms = groups.iter().map(|(count, faces)| format!(" {} {}d{faces}", if *count < 0 { '-' } else { '+' }, count.abs()));
        let dice = format!("0d1 + {bonus}{}", terms.collect::<String>());
        let mut chances = BTreeMap::from([(bonus, RBig::ONE)]);
        for &(count, faces) in groups.iter().flat_map(|group| std::iter::repeat_n(group, group.0.unsigned_abs() as usize)) {
            for (total, chance) in std::mem::take(&mut chances) {
                let share = chance / RBig::from(faces);
                (1..=faces).for_each(|face| *chances.entry(total + face * count.signum()).or_default() += &share);
            }
        }

        let odds = json(&["odds", &dice]);
        let (mut left, mut mean) = (RBig::ONE, RBig::ZERO);
        for outcome in odds["outcomes"].as_array().unwrap() {
            let (total, chance) = (outcome["total"].as_i64().unwrap(), fraction(&outcome["probability"]));
            prop_assert_eq!(&chance, &chances[&total]);
            prop_assert_eq!(&fraction(&outcome["at_least"]), &left);
            left -= &chance;
            mean += chance * RBig::from(total);
        }
        prop_assert_eq!(left, RBig::ZERO);
        prop_assert_eq!(mean.to_string(), calc(&format!("avg({dice})"), &[]));
        prop_assert_eq!(mean, fraction(&odds["mean"]));
    }
}
