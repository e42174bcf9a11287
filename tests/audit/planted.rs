//! Prints both bestiaries in several layouts, plants one wrong number a block, and expects it found.
//!
//! Which numbers a primitive could explain is worked out here by arithmetic, apart from the rules.

use std::path::Path;
use std::sync::OnceLock;

use proptest::prelude::{Strategy, prop};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::printer::{self, ABILITIES, Layout, items, number, text, trained_skills};
use crate::support::{fields, reports, run_in};

pub(crate) fn folders(layout: Layout) -> [&'static str; 2] {
    if layout.is_modern() {
        ["data/archetypes", "data/monsters"]
    } else {
        ["data/srd51/archetypes", "data/srd51/monsters"]
    }
}

pub(crate) fn bestiary(layout: Layout) -> Vec<Value> {
    static EDITIONS: [OnceLock<Vec<Value>>; 2] = [const { OnceLock::new() }; 2];
    let arguments = [&["eval", "--format", "json"], &folders(layout)[..]].concat();
    let evaluate = || run_in(Path::new(env!("CARGO_MANIFEST_DIR")), &arguments).lines();
    let creatures = EDITIONS[usize::from(layout.is_modern())].get_or_init(evaluate).clone();
    assert_eq!(creatures.len(), if layout.is_modern() { 330 } else { 317 });
    creatures
}

/// A printed number: where it is in the creature's JSON, its field in a finding, and the values that a primitive could give it.
type Target = (String, String, Vec<i64>);

fn targets(creature: &Value, layout: Layout) -> Vec<Target> {
    let pb = number(&creature["pb"]);
    let modifier = |ability: &str| (number(&creature["abilities"][ability]) - 10).div_euclid(2);
    let any_ability = |bases: &[i64]| {
        bases.iter().flat_map(|base| ABILITIES.map(|ability| base + modifier(ability))).collect::<Vec<_>>()
    };
    let plain = |key: &str| (format!("/{key}"), key.to_owned(), vec![]);
    let mut targets = vec![plain("hp"), plain("xp"), plain("passive_perception")];
    if creature["armor"].is_string() && creature["natural_armor"].is_null() {
        targets.push(plain("ac"));
    }
    if layout.is_modern() {
        targets.extend([plain("pb"), plain("initiative_score")]);
        targets.push((
            "/initiative".into(),
            "initiative".into(),
            [0, pb, 2 * pb].map(|bonus| bonus + modifier("Dex")).into(),
        ));
    }
    for ability in ABILITIES {
        if layout != Layout::Database {
            targets.push((format!("/modifiers/{ability}"), format!("modifiers.{ability}"), vec![]));
        }
        if layout.is_modern() || items(&creature["saves"]).contains(&ability.into()) {
            targets.push((
                format!("/save_bonuses/{ability}"),
                format!("saves.{ability}"),
                vec![modifier(ability), modifier(ability) + pb],
            ));
        }
    }
    for skill in trained_skills(creature) {
        let bonus = number(&creature["skill_bonuses"][skill]);
        let untrained = bonus - if items(&creature["expertise"]).contains(&skill.into()) { 2 * pb } else { pb };
        targets.push((
            format!("/skill_bonuses/{skill}"),
            format!("skills.{skill}"),
            vec![untrained, untrained + pb, untrained + 2 * pb],
        ));
    }
    for (index, attack) in items(&creature["attacks"]).iter().enumerate() {
        let name = text(&attack["name"]);
        targets.push((format!("/attacks/{index}/to_hit"), format!("attacks.{name}.to_hit"), any_ability(&[0, pb])));
        if text(&attack["damage"]).contains('d') {
            targets.push((format!("/attacks/{index}/average"), format!("attacks.{name}.average"), vec![]));
        }
    }
    for (index, feature) in
        items(&creature["feature_stats"]).iter().enumerate().filter(|(_, feature)| feature["dc"].is_i64())
    {
        let poisons = if feature["save"] == "Con" { vec![11, 13, 15, 19] } else { vec![] };
        targets.push((
            format!("/feature_stats/{index}/dc"),
            format!("save_dcs.{}", text(&feature["name"])),
            [any_ability(&[8 + pb]), poisons].concat(),
        ));
    }
    targets
}

fn check(layout: Layout) {
    let mut creatures = bestiary(layout);
    let mut runner = TestRunner::deterministic();
    // Each layout draws differently.
    let draws = prop::collection::vec((0..usize::MAX, prop::sample::select(vec![-3, -2, -1, 1, 2, 3])), 5);
    let mut planted = Vec::new();
    for creature in &mut creatures {
        let (choice, slip) = draws.new_tree(&mut runner).unwrap().current()[layout as usize];
        let mut targets = targets(creature, layout);
        let (pointer, field, explicable) = targets.swap_remove(choice % targets.len());
        let figure = creature.pointer_mut(&pointer).unwrap();
        let right = number(figure);
        let wrong = if right >= 0 && right + slip < 0 { right - slip } else { right + slip };
        *figure = wrong.into();
        planted.push((!explicable.contains(&wrong)).then_some((field, wrong)));
    }
    assert!(planted.iter().flatten().count() > 270);
    let reports = reports(printer::file(&creatures, layout));
    assert_eq!(reports.len(), creatures.len());
    for ((report, creature), planted) in reports.iter().zip(&creatures).zip(planted) {
        assert!(report["name"] == creature["name"] && fields(report, "unread").is_empty(), "{report}");
        let Some((field, wrong)) = planted else { continue };
        assert_eq!(fields(report, "findings"), [&field], "{report}");
        assert_eq!(report["findings"][0]["printed"], wrong, "{report}");
    }
}

#[test]
fn in_a_quoted_2014_block() {
    check(Layout::Quoted2014);
}

#[test]
fn in_pasted_2014_text() {
    check(Layout::Pasted2014);
}

#[test]
fn in_json() {
    check(Layout::Database);
}

#[test]
fn in_a_2024_block_with_html() {
    check(Layout::Html2024);
}

#[test]
fn in_pasted_2024_text() {
    check(Layout::Pasted2024);
}
