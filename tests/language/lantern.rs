//! A game that the engine has never heard of gives the values that its README works out.

use serde_json::json;

use crate::folder::Folder;

#[test]
fn odo_has_the_plain_values() {
    let expected = json!({
        "name": "Odo", "kin": "Mole", "rank": 5, "stats": {"Might": 16, "Grace": 8, "Wits": 12}, "guard": null,
        "arms": ["Pick", "Sling"], "trained": ["Wits"], "pack": "100",
        "edges": {"Might": 2, "Grace": -1, "Wits": 0},
        "checks": {"Might": 2, "Grace": -1, "Wits": 2},
        "vigor_dice": "5d10 + 10", "vigor": 37, "defence": 7, "burden": "5/8", "stride": 20,
        "strikes": [
            {"name": "Pick", "damage": "1d8 + 2", "average": 6},
            {"name": "Sling", "damage": "1d4 + 1d6 - 1", "average": 5},
        ],
        "best_average": 6,
    });
    assert_eq!(Folder::lantern().run("eval odo.ron --format json").json(), expected);
}

#[test]
fn the_crew_holds_two_delvers() {
    let expected = json!({"vigor": 111, "stride": 20, "checks": {"Might": 4, "Grace": 4, "Wits": 2}});
    assert_eq!(Folder::lantern().run("eval crew.ron --only vigor,stride,checks --format json").json(), expected);
}

#[test]
fn the_whole_project_checks() {
    let run = Folder::lantern().run("check");
    assert!(run.text().starts_with("no errors in 4 rules files") && run.stderr.is_empty(), "{run:?}");
}

#[test]
fn a_broken_house_rule_that_is_off_stops_only_check() {
    let project = Folder::lantern().edit("rules/hardy.rules", "base + rank", "base +");
    assert_eq!(project.run("calc vigor odo.ron").text(), "37");
    project.run("check").fails(&["syntax"], &["hardy.rules:4:"]);
}
