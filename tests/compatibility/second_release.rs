//! What release 0.2 added: the language, the shipped names, flags, JSON keys and library items.
//!
//! The values are worked from the formulas in `second_release/`, or are the book's.

use serde_json::{Value, json};

use crate::{assert_keeps, frozen};

#[track_caller]
fn rulec(arguments: &str) -> String {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_rulec"));
    let run = command.current_dir(frozen("second_release")).args(arguments.split(' ')).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn gives(arguments: &str, then: Value) {
    assert_keeps(&serde_json::from_str(&rulec(&format!("{arguments} --format json"))).unwrap(), &then);
}

#[test]
fn the_project_and_every_shipped_name_still_compile() {
    rulec("check");
    rulec("check rules/names");
    gives("lock", json!({ "checked": 1, "failed": 0 }));
}

#[test]
fn its_data_evaluates_as_it_did() {
    let tools = json!([{ "name": "knife", "bonus": 3 }, { "name": "rope", "bonus": 5 }]);
    gives("eval ann", json!({ "skill": 16, "capped": 5, "sharpened": tools, "drilled": { "rope": 9, "sail": 3 } }));
    gives("eval ann", json!({ "parrots": ["Pol"], "lucky": "3/4", "grade": { "Hand": "1/4", "Captain": "3/4" } }));
    gives("eval bo", json!({ "skill": 10 + 3 + 4 + 1, "parrots": [] }));
    gives("eval crew", json!({ "skill": 16 + 18 + 12 }));
    gives("eval saved", json!({ "skill": 12, "sailors": [{ "lucky": "3/4" }] }));
}

#[test]
fn data_for_the_shipped_sheets_evaluates_as_it_did() {
    // Two variants take 4 from Dexterity 12, and one adds 4 to Strength 14.
    let wyrm = json!({ "hp": 50, "ac": 10 - 1 + 2, "attacks": [{ "to_hit": 4 + 2 + 1 }], "immune_to": ["poison"] });
    gives("eval wyrm", wyrm);
    let budgets = json!({ "Low": 2 * 500, "Moderate": 2 * 750, "High": 2 * 1100 });
    gives("eval tonight", json!({ "xp": 2 * 450, "budgets": budgets, "difficulty": "Low" }));
    rulec("eval --sheet Duel --set attacker=wyrm --set defender=guard --with harder_criticals.rules");
    rulec("eval --sheet Yardstick --set creature=wyrm");
    for template in ["foundry", "improved-initiative", "json"] {
        assert!(rulec(&format!("eval wyrm --template {template}")).contains("Wyrm"), "{template}");
    }
}

#[test]
fn the_new_flags_and_keys_answer_as_they_did() {
    let terms = json!([{ "label": "training", "value": 10 }, { "label": "knife" }, { "label": "rope", "value": 4 }]);
    gives("explain ann skill", json!({ "terms": terms }));
    gives("diff --parent bo --show skill", json!({ "before": 16, "after": 18 }));
    gives("diff ann --against bo --show skill", json!({ "before": 18, "after": 16 }));
    gives("table ann bo --show skill --where skill>16", json!({ "skill": 18 }));
    gives("eval ann --set tools[0].bonus+=1 --only skill", json!({ "skill": 17 }));
    gives("odds 1d2 2d2kh1", json!([{ "spread": 0.5, "percentiles": { "50": 1 } }, { "mean": "7/4" }]));
    gives("roll 2d10kh1 --seed 1234567", json!({ "total": 8, "groups": [{ "rolls": [8, 4], "dropped": [1] }] }));
    assert!(rulec("eval bo --format inputs").contains("salty"));
    for (command, flag) in [("fmt", "--check"), ("import", "--keep")] {
        assert!(rulec(&format!("{command} --help")).contains(flag));
    }
}

#[cfg(feature = "ide")]
#[allow(clippy::type_complexity, reason = "the types are what is tested")]
#[test]
fn each_new_library_item_keeps_its_signature() {
    use rulec::{Diagnostic, Instance, LockReport, Report, Result, Sheet, Workspace as W};

    let _: [fn(&W, &str) -> Result<W>; 3] = [W::with_house_rule, W::with_setting, W::with_sheet];
    let _: fn(&W) -> Result<W> = W::with_idle_house_rules_allowed;
    let _: fn(&W) -> Vec<String> = W::notes;
    let _: fn(&W) -> Result<Report> = W::contents;
    let _: [fn(&W, &str) -> Result<Report>; 4] = [W::eval, W::blank_form, W::form, W::dependencies];
    let _: [fn(&W, &str) -> Result<String>; 2] = [W::source, W::format];
    let _: [fn(&W, &[&str]) -> Result<Report>; 2] = [W::check, W::audit];
    let _: [fn(&W, &str, &str) -> Result<Report>; 2] = [W::explain, W::eval_through];
    let _: [fn(&W, &str, Option<&str>) -> Result<Report>; 3] = [W::calc, W::odds, W::compare];
    let _: [fn(&W, &[&str], &[&str]) -> Result<Report>; 2] = [W::diff, W::summarise];
    let _: [fn(&W, &str, u32, u32) -> Result<Report>; 4] = [W::hover, W::complete, W::definition, W::references];
    let _: fn(&W, &[&str], &str) -> Result<String> = W::render;
    let _: fn(&W, &[&str]) -> Result<LockReport> = W::lock;
    let _: fn(&W, &[&str], Option<&str>) -> Result<Report> = W::compare_odds;
    let _: fn(&W, &str, Option<&str>, u64) -> Result<Report> = W::roll;
    let _: fn(&W, &[&str], &[&str], &[&str], Option<&str>) -> Result<Report> = W::table;
    let _: fn(&W, &W, &str) -> Result<Report> = W::diff_from;
    let _: fn(&W, &[&str], bool) -> Result<Report> = W::import;
    let _: fn(&W, &str, &str, Option<&str>) -> Result<String> = W::edit;
    let _: fn(&W, &str) -> Vec<Diagnostic> = W::diagnose;
    let _: fn(&[Diagnostic]) -> Result<Report> = Report::of_diagnostics;
    let _: fn(&Report) -> &[Diagnostic] = Report::warnings;
    let _: fn(&Sheet) -> &[Diagnostic] = Sheet::warnings;
    let _: fn(&Instance) -> Vec<Diagnostic> = Instance::warnings;
    let _: fn(&Diagnostic) -> bool = Diagnostic::is_warning;

    let mut workspace = W::open(frozen("second_release")).unwrap().with_source("data/cy.ron", "Sailor()").unwrap();
    workspace.set_source("data/cy.ron", "Sailor(rank: Captain)").unwrap();
    let report = workspace.eval("cy.ron").unwrap();
    assert_eq!((&json!(report)["skill"], report.warnings().len()), (&json!(10), 1));
    assert_eq!(
        W::from_sources([("rules/a.rules", "sheet A")]).unwrap().calc("1 + 1", None).unwrap().to_string(),
        "2\n"
    );
    rulec::Project::open(frozen("second_release")).unwrap().sheet("Sailor").unwrap().run_tests().unwrap();
}
