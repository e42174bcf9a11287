//! Parents, house rules and members in a data file.

use serde_json::json;

use crate::editor::{Editor, ODO, position};

const CREW: &str = "crew.ron";

fn editor() -> Editor {
    let editor = Editor::lantern();
    editor.save("rules/crew.rules", include_str!("../lantern/rules/crew.rules"));
    editor.save(CREW, include_str!("../lantern/crew.ron"));
    editor
}

#[test]
fn a_files_name_leads_to_the_file() {
    let mut editor = editor();
    for (place, file) in [("\"o|do.ron\",\n", ODO), ("extends: \"|odo", ODO), ("new|ts.rules", "rules/newts.rules")] {
        let locations = editor.at("definition", CREW, place);
        assert_eq!(editor.places(&locations), [format!("{file}:1: ")]);
    }
}

#[test]
fn file_names_complete() {
    let mut editor = editor();
    for (text, label, completed) in [
        (r#"Delver(extends: "od¦.ron")"#, "odo.ron", r#"Delver(extends: "odo.ron")"#),
        (r#"Delver(extends: ¦)"#, "odo.ron", r#"Delver(extends: "odo.ron")"#),
        (r#"Delver(with: ["hardy.r¦])"#, "hardy.rules", r#"Delver(with: ["hardy.rules])"#),
        (r#"Crew(delvers: ["odo.ron", "¦"])"#, "odo.ron", r#"Crew(delvers: ["odo.ron", "odo.ron"])"#),
        (r#"Crew(delvers: [(ext¦)])"#, "extends", r#"Crew(delvers: [(extends: )])"#),
        (r#"Crew(delvers: [(kin: ¦)])"#, "Moth", r#"Crew(delvers: [(kin: Moth)])"#),
    ] {
        editor.open_with("data/new.ron", &text.replace('¦', ""));
        let list =
            editor.about("completion", "data/new.ron", json!({"position": position(text, text.find('¦').unwrap())}));
        let items = list["items"].as_array().unwrap();
        assert!(items.iter().all(|item| item["label"] != "vigor"), "{text}");
        let item = items.iter().find(|item| item["label"] == label).unwrap_or_else(|| panic!("{text}"));
        editor.apply("data/new.ron", &item["textEdit"]);
        assert_eq!(editor.text("data/new.ron"), completed);
    }
}

#[test]
fn a_variant_has_the_sheet_of_its_parent_and_its_own_house_rules() {
    let mut editor = editor();
    editor.open_with("data/wick.ron", r#"(extends: "odo.ron", with: ["newts.rules"], kin: Newt)"#);
    assert_eq!(editor.errors("data/wick.ron"), [""; 0]);
    let locations = editor.at("definition", "data/wick.ron", "|Newt");
    assert_eq!(editor.places(&locations), ["data/tables/newts.ron:2: Newt"]);
}
