//! Definitions, references, symbols and semantic tokens.

use serde_json::{Value, json};

use crate::editor::{Editor, ODO, RULES, bytes};

fn find(editor: &mut Editor, method: &str, path: &str, place: &str) -> Vec<String> {
    let locations = editor.at(method, path, place);
    editor.places(&locations)
}

#[test]
fn a_name_leads_to_its_declaration() {
    let mut editor = Editor::lantern();
    editor.open_with("rules/moles.rules", "extends Delver\nlet digs = kin == Mole");
    for (path, place, expected) in [
        (RULES, "avg(vigor_|dice)", "rules/lantern.rules:35: vigor_dice"),
        (RULES, "avg(damage|)", "rules/lantern.rules:48: damage"),
        (RULES, "kin.|die", "rules/lantern.rules:9: die"),
        (RULES, "Strike { |name: arm", "rules/lantern.rules:7: name"),
        (RULES, "?? |Nimble", "rules/lantern.rules:5: Nimble"),
        (RULES, "List<|Arm>", "rules/lantern.rules:10: Arm"),
        (RULES, "tables/|kin.ron", "data/tables/kin.ron:1: "),
        ("rules/moles.rules", "|Mole", "data/tables/kin.ron:3: Mole"),
        ("rules/hardy.rules", "override |vigor", "rules/lantern.rules:36: vigor"),
        ("rules/hardy.rules", "|base(score)", "rules/lantern.rules:24: edge"),
        ("rules/hardy.rules", "extends |Delver", "rules/lantern.rules:2: Delver"),
        ("rules/newts.rules", "override |vigor", "rules/hardy.rules:4: vigor"),
        ("rules/newts.rules", "|hardy.rules", "rules/hardy.rules:1: "),
        ("rules/newts.rules", "extend |Kin", "rules/lantern.rules:9: Kin"),
        (ODO, "|Delver", "rules/lantern.rules:2: Delver"),
        (ODO, "|rank", "rules/lantern.rules:14: rank"),
        (ODO, "|Sling", "data/tables/arms.ron:3: Sling"),
        (ODO, "|Grace", "rules/lantern.rules:4: Grace"),
        ("data/tables/arms.ron", "|stat: Might", "rules/lantern.rules:10: stat"),
        ("data/tables/newts.ron", "|Newt", "rules/lantern.rules:9: Kin"),
    ] {
        assert_eq!(find(&mut editor, "definition", path, place), [expected]);
    }
    editor.open_with(ODO, "Delver(kin: \"mole\", guard: Some(Nimble(3, wits");
    assert_eq!(find(&mut editor, "definition", ODO, "mo|le"), ["data/tables/kin.ron:3: Mole"]);
    assert_eq!(find(&mut editor, "definition", ODO, "|wits"), ["rules/lantern.rules:4: Wits"]);
}

#[test]
fn a_built_in_definition_opens_a_read_only_copy_that_goes_with_the_server() {
    let mut editor = Editor::new(&[("rules/mine.rules", "extends Creature\noverride ac = base + 1")]);
    let found = editor.at("definition", "rules/mine.rules", "|ac");
    let (copy, places) = (editor.path(&found[0]["uri"]), editor.places(&found));
    assert!(copy.ends_with("/rules/srd_armor.rules") && places[0].ends_with(": ac"), "{places:?}");
    assert_eq!(editor.text(&copy), include_str!("../../rules/srd_armor.rules"));
    assert!(std::fs::metadata(&copy).unwrap().permissions().readonly());
    editor.open(&copy);
    assert_eq!(editor.errors(&copy).len(), 0);
    assert!(find(&mut editor, "definition", &copy, "Armor.|Shield")[0].contains("/data/tables/armor.srd.ron:"));
    drop(editor);
    assert!(!std::path::Path::new(&copy).exists());
}

#[test]
fn references_cross_sheets_overrides_and_data() {
    let mut editor = Editor::lantern();
    let vigor = [
        "rules/hardy.rules:4: vigor",
        "rules/hardy.rules:4: base",
        "rules/lantern.rules:36: vigor",
        "rules/newts.rules:8: vigor",
        "rules/newts.rules:8: base",
    ];
    assert_eq!(find(&mut editor, "references", RULES, "output |vigor "), vigor);
    assert_eq!(find(&mut editor, "references", "rules/newts.rules", "|base"), vigor);
    let grace = [
        "data/odo.ron:5: Grace",
        "data/tables/arms.ron:3: Grace",
        "rules/lantern.rules:4: Grace",
        "rules/lantern.rules:38: Grace",
    ];
    assert_eq!(find(&mut editor, "references", ODO, "|Grace"), grace);
    // Not the other arm's `value`.
    assert_eq!(find(&mut editor, "references", RULES, "Fixed(|value"), ["rules/lantern.rules:39: value"; 2]);
    let params = json!({"position": {"line": 2, "character": 5}, "context": {"includeDeclaration": false}});
    let uses = editor.about("references", "data/tables/kin.ron", params);
    assert_eq!(editor.places(&uses), ["data/odo.ron:3: Mole"]);
}

#[test]
fn symbols_survive_a_broken_declaration() {
    let text = "sheet A\nenum Size { Small, Big }\nlet broken = (\nfn twice(n: Int) = 2 * n\ninput size: Size";
    let offered = json!({"hierarchicalDocumentSymbolSupport": true, "symbolKind": {"valueSet": [2, 7, 10, 12, 22]}});
    let nested = json!({"capabilities": {"textDocument": {"documentSymbol": offered}}});
    let names = |symbols: &Value| -> Vec<String> {
        symbols
            .as_array()
            .unwrap()
            .iter()
            .map(|symbol| format!("{} {}", symbol["name"].as_str().unwrap(), symbol["kind"]))
            .collect()
    };
    let mut editor = Editor::lantern_with(nested);
    editor.open_with("rules/a.rules", text);
    let symbols = editor.about("documentSymbol", "rules/a.rules", json!({}));
    assert_eq!(names(&symbols), ["A 2", "Size 10", "twice 12", "size 7"]);
    assert_eq!(names(&symbols[1]["children"]), ["Small 22", "Big 22"]);
    assert_eq!(&text[bytes(text, &symbols[2]["range"])], "fn twice(n: Int) = 2 * n");
    assert_eq!(names(&editor.about("documentSymbol", "data/tables/kin.ron", json!({}))), ["Moth 22", "Mole 22"]);

    let mut editor = Editor::new(&[("rules/a.rules", text)]);
    let flat = editor.about("documentSymbol", "rules/a.rules", json!({}));
    assert_eq!((flat.as_array().unwrap().len(), &flat[2]["containerName"]), (6, &json!("Size")));
}

/// Each token as its text and its type, with `+` and a modifier.
pub(crate) fn tokens(editor: &mut Editor, path: &str) -> String {
    let (answer, text) = (editor.about("semanticTokens/full", path, json!({})), editor.text(path));
    let data: Vec<usize> = serde_json::from_value(answer["data"].clone()).unwrap();
    let (legend, mut line, mut column) = (&editor.capabilities["semanticTokensProvider"]["legend"], 0, 0);
    let show = |token: &[usize]| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let range = json!({"start": {"line": line, "character": column}, "end": {"line": line, "character": column + token[2]}});
        let modifier =
            legend["tokenModifiers"][token[4].trailing_zeros() as usize].as_str().map(|name| format!("+{name}"));
        format!(
            "{}:{}{}",
            &text[bytes(&text, &range)],
            legend["tokenTypes"][token[3]].as_str().unwrap(),
            modifier.unwrap_or_default()
        )
    };
    data.chunks(5).map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn tokens_tell_a_type_from_a_case_of_the_same_name() {
    let mut editor = Editor::new(&[(
        "rules/a.rules",
        "sheet A\nenum E { Int }\n/// Doc\nfn f(n: Int) -> E = Int\ninput e: E = f(abs(2))",
    )]);
    let expected = "sheet:keyword A:namespace+declaration enum:keyword E:enum+declaration Int:enumMember+declaration \
        /// Doc:comment+documentation fn:keyword f:function+declaration n:parameter+declaration Int:type+defaultLibrary \
        ->:operator E:enum =:operator Int:enumMember input:keyword e:property+declaration E:enum =:operator f:function \
        abs:function+defaultLibrary 2:number";
    assert_eq!(tokens(&mut editor, "rules/a.rules"), expected);
    editor.open_with("data/a.ron", "A(e: Int)");
    assert_eq!(tokens(&mut editor, "data/a.ron"), "A:namespace e:property Int:enumMember");
}
