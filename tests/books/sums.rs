//! The plain sums of the SRD rules: what a player would say, for every shipped creature.

use std::fs;

use serde_json::Value;

use crate::run::{BESTIARY, GUARD, rulec, stdout, with_sets};

fn sum(file: &str, path: &str, sets: &[&str]) -> String {
    let text = stdout(&mut with_sets(&["explain", file, path, "--depth", "0"], sets));
    text.lines().next().unwrap().split_once(" = ").unwrap().1.to_owned()
}

#[test]
fn a_sum_names_each_thing_that_counts() {
    for (file, path, expected) in [
        ("archetypes/guard", "ac", "13 chain shirt + 1 Dexterity + 2 shield"),
        ("archetypes/guard", "hp", "9 from hit dice + 2 Constitution"),
        ("archetypes/guard", "attacks[0].to_hit", "1 Strength + 2 proficiency"),
        ("archetypes/guard", "attacks[0].average", "3 spear + 1 Strength"),
        ("archetypes/mage", "ac", "13 mage armor + 2 Dexterity"),
        ("monsters/adult_red_dragon", "ac", "19 natural armor"),
        ("monsters/adult_red_dragon", "feature_stats[0].dc", "8 + 6 proficiency + 7 Constitution"),
        ("monsters/adult_red_dragon", "passive_perception", "10 + 1 Wisdom + 12 expertise"),
        ("srd51/archetypes/mage", "state_stats[0].ac", "13 mage armor + 2 Dexterity"),
    ] {
        assert_eq!(sum(&format!("data/{file}.ron"), path, &[]), expected, "{file}: {path}");
    }
    assert_eq!(sum(GUARD, "ac", &["effects=[Barkskin]"]), "17 barkskin");
    assert_eq!(sum(GUARD, "ac", &["abilities.Dex=20"]), "13 chain shirt + 2 Dexterity + 2 shield");
}

#[test]
fn a_chosen_figure_says_so() {
    let knight = "tests/books/monsters/ember_knight.ron";
    assert_eq!(sum(knight, "ac", &[]), "18 plate armor + 2 shield + 1 Oath of the Hearth (chosen)");
    assert_eq!(sum(knight, "attacks[0].to_hit", &[]), "4 Strength + 3 proficiency + 1 magic");
    assert_eq!(sum(GUARD, "hp", &["fixed_hp=30"]), "30 chosen");
    let glare = r#"features=[(name: "Glare", save: Wis, fixed_dc: 19)]"#;
    assert_eq!(sum(GUARD, "feature_stats[0].dc", &[glare]), "19 chosen");
}

/// Prints a line of JSON for each creature: its name, each figure with its path and request, and their derivations.
const EVERY_FIGURE: &str = r#"{# escape: json #}
{% macro ask(path, value) %}{% if value is not none %}[{{ path }}, {{ value }}, {{ derivation(instance, path) }}], {% endif %}{% endmacro %}
[{{ name }}, [
{%- for path in ["ac", "hp", "initiative", "initiative_score", "passive_perception"] %}{{ ask(path, instance[path]) }}{% endfor %}
{% for map in ["save_bonuses", "skill_bonuses"] %}
{% for key, value in instance[map] | items %}{{ ask(map ~ "." ~ key, value) }}{% endfor %}
{% endfor %}
{% for list in ["attacks", "feature_stats", "spellcasting_stats", "state_stats"] %}
{% for item in instance[list] %}
{% set path = list ~ "[" ~ loop.index0 ~ "]." %}
{% for field in ["to_hit", "dc", "escape_dc", "ac"] if field in item %}{{ ask(path ~ field, item[field]) }}{% endfor %}
{% endfor %}
{% endfor %}
null], {% set all = derivations() %}{{ all.root_sums }}, {{ all.sums }}]
"#;

#[test]
fn every_creatures_terms_add_up_in_plain_words() {
    let folder = tempfile::tempdir().unwrap();
    let template = folder.path().join("figures.j2");
    fs::write(&template, EVERY_FIGURE).unwrap();
    let printed = stdout(rulec(&["eval", "--template"]).arg(&template).args(BESTIARY));
    let mut creatures = 0;
    for creature in serde_json::Deserializer::from_str(&printed).into_iter::<Value>().map(Result::unwrap) {
        creatures += 1;
        for figure in creature[1].as_array().unwrap().iter().filter(|figure| !figure.is_null()) {
            let context = format!("{}: {}", creature[0], figure[0]);
            let position = creature[2][figure[2].as_u64().unwrap() as usize].as_u64().expect(&context);
            let mut total = 0;
            for term in creature[3][position as usize]["terms"].as_array().unwrap() {
                let value = term["value"].as_i64().expect(&context);
                total += value;
                match term["label"].as_str() {
                    Some(label) => assert!(is_plain(label), "{context}: {term}"),
                    None => assert!(value == 8 || value == 10, "{context}: {term}"),
                }
            }
            assert_eq!(figure[1], total, "{context}");
        }
    }
    assert_eq!(creatures, 647);
}

/// Words alone, with no capital inside one.
fn is_plain(label: &str) -> bool {
    label
        .split(' ')
        .all(|word| word.starts_with(char::is_alphabetic) && word.chars().skip(1).all(|letter| letter.is_lowercase()))
}
