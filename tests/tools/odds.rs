//! `odds` and `roll` on more than plain dice, and odds in the other commands.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use rulec::{Project, Workspace};
use serde_json::{Value, json};

use crate::json;
use crate::run::{GUARD, calc, refusal, rulec, stdout};

#[test]
fn several_expressions_are_compared() {
    let both = json(&["odds", "2d6", "d12"]);
    assert_eq!([&both[0]["mean"], &both[1]["mean"], &both[1]["dice"]], ["7", "13/2", "1d12"]);
    // One die's variance is (faces ^ 2 - 1) / 12. Of 36 rolls of 2d6, 3 are below 4, and 6 below 5.
    assert!((both[0]["spread"].as_f64().unwrap() - (35.0f64 / 6.0).sqrt()).abs() < 1e-6);
    assert_eq!(both[0]["percentiles"], json!({"5": 3, "10": 4, "25": 5, "50": 7, "75": 9, "90": 10, "95": 11}));

    let chart = stdout(&mut rulec(&["odds", "2d6", "1d12"]));
    let rows: Vec<String> = chart.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert!(rows.contains(&"1d12 6.50 3.45 1 2 3 6 9 11 12".to_owned()), "{chart}");
    assert!(rows.iter().any(|row| row.starts_with("1 - 100.00% 8.33% 100.00% █")), "{chart}");
    assert!(refusal(&mut rulec(&["odds", "2d6", "pool(2, 1d6)"])).contains("cannot be compared"));
}

#[test]
fn the_last_argument_may_be_a_file() {
    for file in [GUARD, "guard.ron", "guard"] {
        let both = json(&["odds", "hit_dice", "attacks[0].damage", file]);
        assert_eq!([&both[0]["dice"], &both[1]["dice"]], ["2d8 + 2", "1d6 + 1"]);
    }
}

#[test]
fn outcomes_of_any_type_are_drawn() {
    assert_eq!(
        json(&["odds", "pool(2, 1d2)"])["outcomes"][1],
        json!({"outcome": [2, 1], "probability": "1/2", "at_least": "3/4"})
    );
    assert_eq!(json(&["odds", "hit_chance(3, 15)", GUARD])["chance"], "9/20");
    for many in ["pool(5, 1d6)", "odds(r / 7 for r in 20d6)", "3d6!", "odds(r * r * r for r in 1d100)"] {
        let chart = stdout(&mut rulec(&["odds", many]));
        assert!((20..=42).contains(&chart.lines().count()), "{chart}");
    }
}

#[test]
fn a_roll_shows_dropped_and_exploded_dice() {
    // The generator's published first draws end in 7, 3, 3, 1 and 1. Their remainders by 3 are 0, 1, 0, 1 and 2.
    let roll = |dice: &str| stdout(&mut rulec(&["roll", dice, "--seed", "1234567"]));
    assert_eq!(roll("4d10kh3"), "4d10kh3: [8, 4, 4, (2)] = 16\n");
    assert_eq!(roll("1 - 3d10dh1"), "-3d10dh1 + 1: -[(8), 4, 4] + 1 = -7\n");
    assert_eq!(roll("4dF"), "4dF: [-1, 0, -1, 0] = -2\n");
    assert_eq!(roll("d%+5"), "1d% + 5: [18] + 5 = 23\n");
    assert_eq!(roll("1d1!"), format!("1d1!: [{}1] = 10\n", "1!, ".repeat(9)));
    let group = json!({"count": 2, "faces": 10, "dice": "2d10kl1", "rolls": [8, 4], "dropped": [0]});
    assert_eq!(json(&["roll", "2d10kl1", "--seed", "1234567"])["groups"], json!([group]));
    // Its odds are past the limits.
    assert_eq!(json(&["roll", "100000d1000kh1", "--seed", "1"])["total"], 1000);
}

#[test]
fn rolls_follow_their_odds() {
    const ROLLS: u64 = 1500;
    let workspace = Workspace::from_sources([("rules/empty.rules", "sheet Empty")]).unwrap();
    let parsed = |report: rulec::Result<rulec::Report>| serde_json::to_value(report.unwrap()).unwrap();
    for dice in ["4d6kh3", "2d20kl1", "5d6dl2", "5d6dh2", "1d4!", "1d%", "4dF", "2d4kh1 - 1d3!", "reroll(1d6, [1, 2])"]
    {
        let mut counts = BTreeMap::<i64, u64>::new();
        for seed in 0..ROLLS {
            *counts.entry(parsed(workspace.roll(dice, None, seed))["total"].as_i64().unwrap()).or_default() += 1;
        }
        let mut at_least = ROLLS;
        for outcome in parsed(workspace.odds(dice, None))["outcomes"].as_array().unwrap() {
            let exact = outcome["at_least"].as_str().unwrap().parse::<RBig>().unwrap().to_f64().value();
            // Kolmogorov's bound, which fair rolls pass 999 times in 1,000.
            assert!((at_least as f64 / ROLLS as f64 - exact).abs() < 1.95 / (ROLLS as f64).sqrt(), "{dice}: {outcome}");
            at_least -= counts.remove(&outcome["total"].as_i64().unwrap()).unwrap_or(0);
        }
        assert!(counts.is_empty(), "{dice} cannot roll {counts:?}");
    }
}

#[test]
fn a_newcomers_mistake_gets_advice_that_works() {
    for (mistake, advice, key, value) in [
        ("1d20 >= 15", "chance(r >= 15 for r in 1d20)", "chance", "3/10"),
        ("(1d20 + 5) >= 15", "chance(r >= 15 for r in 1d20 + 5)", "chance", "11/20"),
        ("1d20 > 1d20", "chance(a > b for a in 1d20 for b in 1d20)", "chance", "19/40"),
        ("2d20kh1 == 20", "chance(r == 20 for r in 2d20kh1)", "chance", "39/400"),
        ("1d20 == 20", "chance(r == 20 for r in 1d20)", "chance", "1/20"),
        ("1d20 in 1..=5", "chance(r in 1..=5 for r in 1d20)", "chance", "1/4"),
        ("max(1d20, 1d20)", "odds(max(a, b) for a in 1d20 for b in 1d20)", "mean", "553/40"),
        ("max(1, 1d4 - 2)", "odds(max(1, r) for r in 1d4 - 2)", "mean", "5/4"),
        ("chance(1d20 >= 15)", "chance(r >= 15 for r in 1d20)", "chance", "3/10"),
        ("floor(1d6 / 2)", "odds(floor(r / 2) for r in 1d6)", "mean", "3/2"),
        ("1d6 * 10", "odds(r * 10 for r in 1d6)", "mean", "35"),
        ("2d6r<2", "repeat(2, reroll(1d6, [1, 2]))", "mean", "25/3"),
        ("2d6r<=2", "repeat(2, reroll(1d6, [1, 2]))", "mean", "25/3"),
        ("avg(d20kh1)", "1d20kh1", "mean", "21/2"),
    ] {
        let errors = refusal(&mut rulec(&["odds", mistake]));
        assert!(errors.contains(&format!("`{advice}`")) && !errors.contains("2 errors"), "{errors}");
        assert_eq!(json(&["odds", advice])[key], value, "{advice}");
    }
    assert_eq!(json(&["odds", "d20kh1"])["mean"], "21/2");
    assert!(refusal(&mut rulec(&["calc", "d%+5"])).contains("`1d%`"));
}

#[test]
fn a_question_past_a_limit_is_refused_before_the_work() {
    for (question, limit) in [
        ("pool(11, 1d10)", "100,000 outcomes"),
        ("1000d1000kh500", "100,000 outcomes"),
        ("100000d6kh3", "16,384 bits"),
        ("explode(1d6, 1000000)", "16,384 bits"),
        ("2000d50kh1000", "one evaluation's work"),
        ("repeat(2500, 1d40)", "one evaluation's work"),
        ("1d50000 + odds(r * 1000000000 for r in 1d40000)", "one evaluation's work"),
    ] {
        let errors = refusal(&mut rulec(&["odds", question]));
        assert!(errors.contains(limit) && errors.contains("help: use fewer"), "{question}: {errors}");
    }
}

#[test]
fn an_attack_has_the_odds_of_its_four_hundred_rolls() {
    // 1d4 - 2 deals 0, 0, 1 or 2. Rolled twice, less 2, its sixteen rolls deal 48 in all.
    for (vantage, pick) in
        [("Advantage", i64::max as fn(i64, i64) -> i64), ("Disadvantage", i64::min), ("Straight", |a, _| a)]
    {
        let rolls: Vec<i64> = (1..=20).flat_map(|a| (1..=20).map(move |b| pick(a, b))).collect();
        let share =
            |holds: fn(i64) -> bool| RBig::from(rolls.iter().filter(|&&roll| holds(roll)).count()) / RBig::from(400);
        let (hits, criticals) = (share(|roll| roll >= 12), share(|roll| roll == 20));
        let mean = (&hits - &criticals) * RBig::from(3) / RBig::from(4) + criticals * RBig::from(3);
        let formula = format!(
            "[hit_chance_with(3, 15, {vantage}), expected_damage_with(3, 1d4 - 2, 15, {vantage}), avg(attack_damage(3, 1d4 - 2, 15, {vantage}))]"
        );
        assert_eq!(calc(&formula, &[GUARD]), format!("[{hits}, {mean}, {mean}]"));
    }
    assert_eq!(calc("[constant_of(1d8 - 1d4), constant_of(2d6 - 3)]", &[GUARD]), "[0, -3]");
    assert_eq!(calc("critical_dice(1d8 - 1d4 + 3)", &[GUARD]), "2d8 - 2d4 + 3");
}

const RULES: &str = "sheet Hero input score: Odds<Int> = 4d6kh3 input mark: Int = 2
output pair = pool(2, 1d2)
output best = odds(max(r, mark) for r in 1d4)
output likely = chance(r > mark for r in best)";

#[test]
fn odds_are_results_like_any_other() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("rules/hero.rules", RULES),
        ("rules/harder.rules", "extends Hero override mark = 3"),
        ("hero.ron", "Hero(score: \"2d2kh1\")"),
        ("card.j2", "{{ score }} {{ best[2] }}"),
    ] {
        std::fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    let run = |args: &[&str]| stdout(rulec(args).current_dir(folder.path()));
    let results: Value = serde_json::from_str(&run(&["eval", "hero.ron", "--format", "json"])).unwrap();
    assert_eq!(results["score"], json!({"1": "1/4", "2": "3/4"}));
    assert_eq!(results["pair"], json!({"[1, 1]": "1/4", "[2, 1]": "1/2", "[2, 2]": "1/4"}));
    assert!(run(&["eval", "hero.ron", "--format", "ron"]).contains("score: \"2d2kh1\""));
    assert_eq!(run(&["eval", "hero.ron", "--template", "card.j2"]).trim(), "2d2kh1 1/2");

    let explained = run(&["explain", "hero.ron", "likely"]);
    assert!(explained.contains("likely = 1/2"), "{explained}");
    assert!(explained.contains("best = {2: 50%, 3: 25%, 4: 25%}") && explained.contains("mark = 2"), "{explained}");
    // The mean goes from 11/4 to 13/4.
    let moved = run(&["diff", "hero.ron", "--with", "harder.rules"]);
    assert!(moved.contains("{2: 50%, 3: 25%, 4: 25%}  {3: 75%, 4: 25%}  +0.5 (average)"), "{moved}");
}

#[test]
fn a_game_gives_and_reads_odds() {
    #[derive(serde::Deserialize)]
    struct Hero {
        score: String,
        best: BTreeMap<i64, f64>,
    }
    let sheet = Project::from_sources([("rules/hero.rules", RULES)]).sheet("Hero").unwrap();
    let (instance, mut evaluator) = (sheet.instance(&json!({"score": "1d6!"})).unwrap(), sheet.evaluator_of_all());
    let hero: Hero = evaluator.evaluate(&instance).unwrap().deserialize().unwrap();
    assert_eq!((&*hero.score, hero.best), ("1d6!", BTreeMap::from([(2, 0.5), (3, 0.25), (4, 0.25)])));
}

#[test]
fn a_sheets_own_odds_type_wins() {
    let rules = "sheet Bet enum Odds { Long, Short } input odds: Odds = Long output pool = chance(r > 3 for r in 1d6)";
    assert!(Project::from_sources([("rules/bet.rules", rules)]).sheet("Bet").is_ok());
}
