//! The commands, flags, statuses and JSON that scripts rely on.

use assert_cmd::assert::Assert;
use serde_json::{Value, json};

use crate::{assert_keeps, frozen, printed};

fn rulec(arguments: &str) -> Assert {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_rulec"));
    command.current_dir(frozen("project")).args(arguments.split(' ')).assert()
}

fn json(arguments: &str) -> Value {
    serde_json::from_slice(&rulec(&format!("{arguments} --format json")).success().get_output().stdout).unwrap()
}

#[test]
fn the_project_evaluates_as_it_did() {
    for name in ["gull", "wisp", "saved"] {
        assert_keeps(&json(&format!("eval {name}.ron")), &printed(name));
    }
    assert_keeps(&json("eval data/gull.ron --with stouter.rules"), &printed("gull_stouter"));
    let changed = json("eval gull.ron --set crew.Main=10 --set grade=1 --set flagship=None --only pay,lead");
    assert_eq!(changed, json!({ "pay": 27 * 5, "lead": "unarmed" }));
}

#[test]
fn the_built_in_sheet_reads_its_old_data() {
    for name in ["guard", "adult_red_dragon"] {
        assert_keeps(&json(&format!("eval ../built_in/{name}.ron --root .")), &printed(name));
    }
}

#[test]
fn the_other_commands_answer_as_they_did() {
    rulec("check").success();
    assert_keeps(&json("lock"), &json!({ "checked": 9, "errata": 1, "failed": 0 }));
    rulec("calc half(-3) --sheet Ship").success().stdout("-2\n");
    rulec("calc share gull.ron").success().stdout("3/8\n");
    assert_keeps(&json("table gull.ron --vary size=2..=2 --show strength"), &json!({ "size": 2, "strength": 13 }));
    assert_keeps(&json("odds broadside gull.ron"), &json!({ "dice": "2d6", "mean": "7" }));
    assert_keeps(&json("roll 2d10 --seed 1234567"), &json!({ "total": 12, "groups": [{ "rolls": [8, 4] }] }));
}

#[test]
fn statuses_keep_their_meaning() {
    rulec("eval gull.ron --set cargo=41").code(1);
    rulec("lock --with stout.rules").code(1);
    rulec("eval gull.ron --format sonnet").code(2);
}
