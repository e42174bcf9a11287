//! Rename. The fixture marks each place that must change, so the expected files are written and not computed.

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::editor::{Editor, RULES, bytes};

/// Saves the edits, as an editor would, and gives the files that changed.
fn rename(editor: &mut Editor, path: &str, place: &str, new: &str) -> Vec<String> {
    let mut response = ask(editor, "rename", path, place, new);
    assert_eq!(response.get("error"), None, "{place}");
    let mut changed = Vec::new();
    for (address, edits) in response["result"]["changes"].take().as_object().unwrap() {
        let path = editor.path(&json!(address));
        let mut text = editor.text(&path);
        let ranges: Vec<_> = edits.as_array().unwrap().iter().map(|edit| bytes(&text, &edit["range"])).collect();
        assert!(ranges.is_sorted_by(|a, b| a.end <= b.start), "edits overlap in {path}");
        for (range, edit) in ranges.into_iter().zip(edits.as_array().unwrap()).rev() {
            text.replace_range(range, edit["newText"].as_str().unwrap());
        }
        editor.save(&path, &text);
        changed.push(path);
    }
    editor.server.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    changed.sort();
    changed
}

fn ask(editor: &mut Editor, method: &str, path: &str, place: &str, new: &str) -> Value {
    let params =
        json!({"textDocument": {"uri": editor.uri(path)}, "position": editor.cursor(path, place), "newName": new});
    editor.server.ask(&format!("textDocument/{method}"), params);
    editor.response()
}

fn refusal(editor: &mut Editor, path: &str, place: &str, new: &str) -> String {
    let response = ask(editor, "rename", path, place, new);
    assert_eq!(response["error"]["code"], -32803, "{place} to {new}: {response}");
    response["error"]["message"].as_str().unwrap().to_owned()
}

fn told(editor: &mut Editor) -> Vec<String> {
    let messages = editor.others.drain(..).filter(|other| other["method"] == "window/showMessage");
    messages.map(|other| other["params"]["message"].as_str().unwrap().replace('\\', "/")).collect()
}

fn run(editor: &Editor, command: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_rulec")).arg(command).current_dir(&editor.root).assert().success();
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

/// A name in `«»` is one use of that name. Namesakes that must stay have none.
const GAME: &[(&str, &str)] = &[
    (
        "rules/hero.rules",
        r#"sheet Hero
use "parts.rules"
enum «Stat» { «Might», Wits }
enum Ward { «Fixed»(Int, «Stat»), Open }
record «Blow» { name: Text, «reach»: Int = 1, stat: «Stat» = «Might» }
record Entry { text: Text }
record Knack { name: Text? = none, arm: «Arm»? = none, level: Int = 0, reach: Int = 0 }
table «Arm» { «heft»: Int, stat: «Stat» } from "arms.ron"
let bonus_by_stat: Map<«Stat», Int> from "bonus.json"
input «level»: Int = 1
input stats: Map<«Stat», Int> = { «Might»: 10, Wits: 10 }
input arm: «Arm» = «LongAxe»
input ward: Ward = Open
input luck: Odds<«Stat»>? = none
input «blows»: List<«Blow»> = []
input knacks: List<Knack> = []
input entries: List<Entry> = []
require «level» > 0 or given(«level») else "level {«level»} is too low"
fn «twice»(«score»: Int) -> Int = «score» * 2
fn per_level(level: Int, stat: «Stat») -> Int = level + bonus_by_stat[stat]
output «hp» = «twice»(«level») as "level {«level»}" + stats.«Might» + _toughness // level
output best = «Stat».«Might»
output guard = match ward { «Fixed»(value, «Might») => value, _ => arm.«heft» }
output longest = [«Blow» { ..blow, «reach»: blow.«reach» + 1 } for blow in «blows»]
test "doubling" = «twice»(2) == 4
"#,
    ),
    ("rules/parts.rules", "let _toughness = «level» - 1\r\n"),
    ("rules/mage.rules", "sheet Mage extends Hero\ninput «mana»: Int = «level»\noverride «hp» = base + «mana»"),
    (
        "rules/variants/giant.rules",
        "extends Hero\ninput «girth»: Int = 1\nextend «Arm» from \"giant_arms.ron\"\noverride «twice»(n) = base(n) + «level»",
    ),
    (
        "rules/band.rules",
        "sheet Band\ninput heroes: List<Hero>\noutput total = sum(hero.«level» + hero.«hp» for hero in heroes)\n\
         output strong = [hero.stats[«Might»] for hero in heroes]",
    ),
    ("rules/other.rules", "sheet Other\nenum Force { Might }\ninput level: Int\ninput force: Force = Might"),
    ("data/arms.ron", "{ «long_axe»: («heft»: 3, stat: «Might»), Wand: «Arm»(«heft»: 1, stat: Wits) }"),
    ("data/giant_arms.ron", "{ «LongAxe»: («heft»: 5, stat: «Might») }"),
    ("data/bonus.json", r#"{"«Might»": 1, "Wits": 0}"#),
    (
        "data/ann.ron",
        r#"// level 3, of great Might
Hero(
    «Level»: 3, stats: {«might»: 12, Wits: 9}, arm: "«long axe»", ward: «Fixed»(4, «Might»), luck: {«Might»: 1, Wits: 2},
    «blows»: [«Blow»(name: "Might 😀", «reach»: 2, stat: «Might»)],
    knacks: [(arm: «LongAxe», level: 2, reach: 3)],
    entries: [(text: "At level {«level»|words}, {{level}}: {stats.«Might»}, {«blows»[0].«reach»} and {«HP»}.")],
)"#,
    ),
    (
        "data/bo.ron",
        r#"Mage(extends: "ann.ron", «mana»: 2, ward: {"«Fixed»": [1, "«Might»"]},
            without: ["«level»", "«blows»[0].«reach»", "knacks[«LongAxe»]"])"#,
    ),
    ("data/cy.ron", r#"(extends: "ann.ron", with: ["variants/giant.rules"], «girth»: 2, «level»: 4)"#),
    ("data/other.ron", "Other(level: 1, force: Might)"),
    (
        "band.ron",
        r#"Band(heroes: ["ann.ron", («level»: 2), Mage(«mana»: 1, «level»: 2), (extends: "cy.ron", «girth»: 3)])"#,
    ),
    (
        "expected/book.ron",
        r#"Expected(sheet: "Hero", cases: [
    (file: "ann.ron", printed: («level»: 3, «hp»: 20, best: «Might», longest: [(«reach»: 3, stat: «Might»)])),
    (file: "ann.ron", set: {"«level»": 1, "stats.«Might»": 1, "«blows»[0].stat": «Might»}, printed: («hp»: 3)),
    (file: "ann.ron", printed: (best: Erratum(printed: Wits, derived: «Might», reason: "Might"))),
    (file: "cy.ron", printed: («girth»: 2)),
    (function: "«twice»", rows: [([2], 4)]),
    (rows: [([2, «Might»], 3)], function: "per_level"),
])"#,
    ),
];

/// The text with each use of `old` written as `new`, and the marks gone.
fn written(marked: &str, old: &str, new: &str) -> String {
    let fold = |name: &str| name.to_lowercase().replace(['_', ' '], "");
    let pieces = marked.split(['«', '»']).enumerate();
    pieces.map(|(position, piece)| if position % 2 == 1 && fold(piece) == fold(old) { new } else { piece }).collect()
}

fn game() -> Editor {
    let editor = Editor::new(&[]);
    restore(&editor);
    editor
}

fn restore(editor: &Editor) {
    for (path, marked) in GAME {
        editor.save(path, &written(marked, "", ""));
    }
}

#[test]
fn every_use_changes_and_no_namesake_does() {
    let mut editor = game();
    let before = (run(&editor, "check"), run(&editor, "lock"));
    for (path, place, old, new) in [
        ("rules/hero.rules", "input |level", "level", "rank"),
        ("rules/band.rules", "hero.|level", "level", "échelon"),
        ("data/ann.ron", "level {|level", "level", "l"),
        ("rules/mage.rules", "override |hp", "hp", "health"),
        ("expected/book.ron", "\"|twice", "twice", "doubled"),
        ("rules/hero.rules", "|score * 2", "score", "points"),
        ("band.ron", "Mage(|mana", "mana", "spirit"),
        ("data/cy.ron", "|girth", "girth", "bulk"),
        ("data/bo.ron", "\"|blows", "blows", "strikes"),
        ("rules/hero.rules", "{ |Might", "Might", "Brawn"),
        ("data/ann.ron", "|Fixed", "Fixed", "Steady"),
        ("data/arms.ron", "|long_axe", "LongAxe", "Halberd"),
        ("rules/hero.rules", "blow.|reach", "reach", "range"),
        ("data/giant_arms.ron", "|heft", "heft", "weight"),
        ("rules/hero.rules", "enum |Stat", "Stat", "Ability"),
        ("rules/hero.rules", "record |Blow", "Blow", "Strike"),
        ("rules/variants/giant.rules", "extend |Arm", "Arm", "Weapon"),
    ] {
        rename(&mut editor, path, place, new);
        for (path, marked) in GAME {
            assert_eq!(editor.text(path), written(marked, old, new), "`{old}` in {path}");
        }
        assert_eq!((run(&editor, "check"), run(&editor, "lock")), before, "{old}");
        assert_eq!(told(&mut editor), [""; 0], "{old}");
        restore(&editor);
        editor.server.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    }
}

#[test]
fn a_clash_or_a_built_in_name_is_refused() {
    let mut editor = game();
    for (place, new, reason) in [
        ("input |level", "hp", "there is already a `hp`, at "),
        ("input |level", "mana", "mage.rules:2"),
        ("input |level", "girth", "giant.rules:2"),
        ("input |level", "perlevel", "there is already a `per_level`"),
        ("{ |Might", "WITS", "there is already a `Wits`"),
        ("blow.|reach", "stat", "there is already a `stat`"),
        ("enum |Stat", "Ward", "there is already a `Ward`"),
        // A parameter has this name.
        ("input |level", "n", "`n` already means something else at "),
        ("per_level(|level", "bonus_by_stat", "would break the rules"),
        ("output |hp", "_hp", "would break the rules"),
        ("input |level", "max", "`max` is a built-in name"),
        ("input |level", "base", "`base` is a built-in name"),
        ("input |level", "without", "`without` is a built-in name"),
        ("enum |Stat", "Odds", "`Odds` is a built-in name"),
        ("{ |Might", "None", "`None` is a built-in name"),
        ("input |level", "match", "`match` is a keyword"),
        ("input |level", "Rank", "must start with a small letter"),
        ("{ |Might", "brawn", "must start with a capital"),
        ("input |level", "a b", "is not a name"),
        ("input |level", "2d6", "is not a name"),
        ("input |level", "", "is not a name"),
        ("|given(", "x", "`given` is a built-in function"),
        ("sheet |Hero", "Champion", "`Hero` is a sheet"),
        ("// |level", "x", "there is no value, type, field or case here"),
    ] {
        let message = refusal(&mut editor, "rules/hero.rules", place, new);
        assert!(message.contains(reason), "{place} to {new}: {message}");
    }
    assert!(refusal(&mut editor, "rules/mage.rules", "|base", "x").contains("no value"));
}

#[test]
fn a_local_may_not_capture_a_value() {
    let mut editor = Editor::new(&[("rules/a.rules", "sheet A\nlet bonus = 1\nfn f(n: Int) = n + bonus")]);
    assert!(refusal(&mut editor, "rules/a.rules", "f(|n", "bonus").ends_with("a.rules:3"));
}

#[test]
fn what_is_built_in_is_not_renamed_but_a_row_added_to_it_is() {
    let rules = "extends Creature\nextend Skill from \"mine.ron\"\noverride ac = base + level";
    let mut editor = Editor::new(&[("rules/mine.rules", rules), ("data/mine.ron", "")]);
    let skills = include_str!("../../data/tables/skills.srd.ron");
    let row = skills.lines().find_map(|line| line.trim().strip_prefix("Stealth")).unwrap();
    editor.save("data/mine.ron", &format!("{{ Juggling{row} Stealth{row} }}"));
    assert!(refusal(&mut editor, "rules/mine.rules", "+ |level", "rank").contains("`rulec init`"));
    assert!(refusal(&mut editor, "data/mine.ron", "|Stealth", "Sneaking").contains("`rulec init`"));
    assert_eq!(rename(&mut editor, "data/mine.ron", "|Juggling", "Tumbling"), ["data/mine.ron"]);

    let copy = editor.at("definition", "rules/mine.rules", "+ |level");
    let copy = editor.path(&copy[0]["uri"]);
    assert!(refusal(&mut editor, &copy, "input |level", "rank").contains("`rulec init`"));
}

#[test]
fn rules_with_an_error_must_be_mended_first() {
    let mut editor = Editor::lantern();
    editor.open_with("rules/hardy.rules", "extends Delver\noverride vigor = (base + rank");
    let message = refusal(&mut editor, RULES, "input |rank", "level");
    assert!(message.starts_with("mend this error first: ") && message.ends_with("hardy.rules:2"), "{message}");
}

#[test]
fn what_cannot_be_followed_is_listed() {
    let mut editor = game();
    editor
        .save("data/templates/hero.txt.j2", "level {# level #} {{ levels }}\n{% if level > 1 %}{{ level }}{% endif %}");
    editor.save("data/templates/plain.txt.j2", "level {{ hp }}");
    editor.save("data/broken.ron", "Hero(\nlevel: 3");
    editor.save("data/marks.ron", r#"Hero(blows: [(name: "{1d6 + Might}")])"#);
    editor.save("rules/unused.rules", "let next = level + 1");
    rename(&mut editor, "rules/hero.rules", "input |level", "rank");
    rename(&mut editor, "rules/hero.rules", "{ |Might", "Brawn");
    rename(&mut editor, "rules/hero.rules", "Blow { |name", "title");
    let expected = [
        "`level` is left as it is in these, so see to them yourself: \
         data/broken.ron:2, data/templates/hero.txt.j2:2, rules/unused.rules:1",
        "`Might` is left as it is in these, so see to them yourself: data/marks.ron:1",
        "`name` has a meaning of its own: `extends` merges a list of records by it",
    ];
    assert_eq!(told(&mut editor), expected);
}

#[test]
fn a_rename_is_prepared_with_the_name_alone_and_reads_unsaved_text() {
    let mut editor = game();
    let range = ask(&mut editor, "prepareRename", "data/ann.ron", "long a|xe", "")["result"].take();
    assert_eq!(&editor.text("data/ann.ron")[bytes(&editor.text("data/ann.ron"), &range)], "long axe");
    assert_eq!(ask(&mut editor, "prepareRename", "data/ann.ron", "|Hero", "")["error"]["code"], -32803);

    editor.open_with("untitled:1", "\u{feff}extends Hero  override guard = level");
    let changes = ask(&mut editor, "rename", "rules/hero.rules", "input |level", "rank")["result"]["changes"].take();
    assert_eq!(changes["untitled:1"][0]["range"]["start"], json!({"line": 0, "character": 32}));
}

#[test]
fn the_books_still_lock_after_renames_in_a_copy_of_the_project() {
    let mut editor = Editor::new(&[]);
    Command::new(env!("CARGO_BIN_EXE_rulec")).arg("init").arg(&editor.root).assert().success();

    let changed = rename(&mut editor, "data/archetypes/guard.ron", "|level:", "rank");
    for file in ["rules/srd.rules", "rules/player.rules", "data/monsters/troll.ron", "expected/worked.srd.ron"] {
        assert!(changed.iter().any(|path| path == file), "{file}");
    }
    assert!(editor.text("rules/d20.rules").contains("input level"), "another sheet's `level` stays");
    let [listed] = &told(&mut editor)[..] else { panic!("not one message") };
    assert!(listed.contains("data/templates/"), "{listed}");

    assert!(rename(&mut editor, "rules/srd_body.rules", "Small, |Medium", "Middling").len() > 100);
    let changed = rename(&mut editor, "rules/srd_attacks.rules", "|to_hit: Int", "attack_roll");
    assert!(changed.iter().any(|path| path == "expected/npc_blocks.srd.ron"));
    assert!(editor.text("expected/npc_blocks.srd51.ron").contains("size: Middling"));
    assert!(run(&editor, "lock").contains(" 0 failed"));
}
