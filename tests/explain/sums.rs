//! Plain sums. Each is worked by hand from the formulas here.

use serde_json::json;

use crate::folder::Folder;

const RULES: &str = r#"
enum Stat { Might, Grace }
enum Guard { Base(Int, Stat), Bonus(Int) }
record Charm { name: Text, bonus: Int }

input stats: Map<Stat, Int> = { Might: 3, Grace: -1 }
input shield: Bool = true
input ward: Int? = none
input charms: List<Charm> = [Charm { name: "ring", bonus: 1 }, Charm { name: "dud", bonus: 0 }, Charm { name: "cloak", bonus: 2 }]

let edges = { stat: stats[stat] as "{stat}" for stat in Stat }
let training = 2 as "training"

fn with_edge(guard: Guard) -> Int = match guard { Base(value, stat) => value + edges[stat], Bonus(value) => value }

output ac = max(
    with_edge(Base(13, Grace) as "mail") + (if shield then 2 as "shield" else 0) + sum(c.bonus as "{c.name}" for c in charms),
    (ward ?? 0) as "ward",
)
output save_dc = (8 + training + edges[Might]) as "DC"
output saves = { stat: edges[stat] + training for stat in Stat }
output vigor_dice = dice(3, 8) as "hit dice" + 3 * edges[Might] as "Might"
output vigor = max(1, floor(avg(vigor_dice)))
output halves = floor(1 / 2 as "a" + 3 / 4 as "b") + training
output rest = 10 - (edges[Might] - training) - -training
output folded = fold(total = 5 as "start", total + c.bonus as "{c.name}" for c in charms)
output changed = { ..saves, Grace: saves[Grace] + 1 as "luck" }
output lazy = { let unread = "la{1 + 1}"; let failing = 1 / 0; 1 as "{unread}" + (2 as "inner") as "{failing}" + 4 as "" }
output bare = 1 + stats[Might]
output words = "no number"
"#;

fn opening(folder: &Folder, call: &str) -> String {
    folder.text(&format!("explain s.ron {call}")).lines().next().unwrap().to_owned()
}

#[test]
fn an_explanation_opens_with_its_sum() {
    let folder = Folder::sheet(RULES, "");
    for (call, sum) in [
        ("ac", "AC 17 = 13 mail - 1 Grace + 2 shield + 1 ring + 2 cloak"),
        ("ac --set shield=false --set charms=[]", "AC 12 = 13 mail - 1 Grace"),
        ("ac --set ward=20", "AC 20 = 20 ward"),
        ("save_dc", "DC 13 = 8 + 2 training + 3 Might"),
        ("saves.Grace", "Saves, Grace 1 = -1 Grace + 2 training"),
        ("training", "Training 2 = 2 training"),
        ("vigor_dice", "Vigor dice 3d8 + 9 = 3d8 hit dice + 9 Might"),
        ("vigor", "Vigor 22 = 13 hit dice + 9 Might"),
        ("halves", "Halves 3 = 1 + 2 training"),
        ("rest", "Rest 11 = 10 - 3 Might + 4 training"),
        ("folded", "Folded 8 = 5 start + 1 ring + 2 cloak"),
        ("changed.Grace", "Changed, Grace 2 = -1 Grace + 2 training + 1 luck"),
        ("changed.Might", "Changed, Might 5 = 3 Might + 2 training"),
        ("lazy", "Lazy 7 = 1 la2 + 2 inner + 4"),
    ] {
        assert_eq!(opening(&folder, call), sum);
    }
    assert!(opening(&folder, "bare").starts_with("bare = 1 + 3 = 4"));
}

#[test]
fn json_has_the_terms_of_any_number() {
    let folder = Folder::sheet(RULES, "");
    let terms = |name: &str| folder.json(&format!("explain s.ron {name} --depth 0"))["terms"].clone();
    assert_eq!(terms("vigor_dice"), json!([{ "label": "hit dice", "value": "3d8" }, { "label": "Might", "value": 9 }]));
    assert_eq!(terms("bare"), json!([{ "label": null, "value": 1 }, { "label": null, "value": 3 }]));
    assert_eq!(terms("words"), json!(null));
}

#[test]
fn a_house_rules_term_takes_its_name() {
    let house_rule = r#"extends S
        override save_dc = base + stats[Might] + 1 as "omen"
        override training = base + 1"#;
    let rules = format!("sheet S\n{RULES}");
    let folder = Folder::of(&[("rules/s.rules", &rules), ("rules/hard_mode.rules", house_rule), ("s.ron", "S()")]);
    for (name, sum) in [
        ("save_dc", "DC 18 = 8 + 2 training + 4 hard mode + 3 Might + 1 omen"),
        ("saves.Might", "Saves, Might 6 = 3 Might + 2 training + 1 hard mode"),
        ("halves", "Halves 4 = 1 + 2 training + 1 hard mode"),
    ] {
        assert_eq!(opening(&folder, &format!("{name} --with hard_mode.rules")), sum);
    }
}

#[test]
fn a_sum_of_very_many_terms_is_short_and_still_adds_up() {
    let doublings: String = (1..=40).map(|n| format!("let a{n} = a{0} + a{0}\n", n - 1)).collect();
    let rules = format!("let a0 = 1 as \"one\"\n{doublings}output each = sum(n as \"n{{n}}\" for n in 1..=100)");
    let folder = Folder::sheet(&rules, "");
    for (name, total) in [("a40", 1i64 << 40), ("each", 5050)] {
        let explained = folder.json(&format!("explain s.ron {name} --depth 0"));
        let terms = explained["terms"].as_array().unwrap();
        assert!(terms.len() <= 24);
        assert_eq!(terms.iter().map(|term| term["value"].as_i64().unwrap()).sum::<i64>(), total);
    }
}

#[test]
fn the_tree_follows_a_fold_and_a_copy() {
    let folder = Folder::sheet(&format!("{RULES}\noutput copy = Charm {{ ..charms[0], bonus: training }}"), "");
    crate::folder::assert_has(&folder.text("explain s.ron folded"), &["charms[0].bonus = 1", "charms[2].bonus = 2"]);
    let name = folder.text("explain s.ron copy.name");
    assert!(name.contains("charms[0].name = ") && !name.contains("training = "), "{name}");
}

#[test]
fn a_d20_save_is_its_base_and_an_ability() {
    // A cleric of level 7 has a base Will save of 5, and a Wisdom of 18 gives 4.
    let text = Folder::repository().text("explain cleric.ron save_bonuses.Will");
    assert!(text.starts_with("Save bonuses, Will 9 = 5 good base save + 4 Wisdom\n"), "{text}");
}
