//! `Workspace::edit`: the path changes, and nothing else does.

use rulec::{Result, Workspace};
use serde_json::{Value, json};

use crate::generator::Random;

const RULES: &str = r#"sheet Hero
enum Ability { Str, Dex, Con }
record Attack { name: Text = "", dice: Int = 0, tags: List<Int> = [] }
input level: Int = 0
input abilities: Map<Ability, Int> = {}
input notes: Map<Text, Map<Int, Int>> = {}
input attacks: List<Attack> = []
input best: Attack? = none
"#;

fn workspace(file: &str, text: &str) -> Workspace {
    let band = "sheet Band input heroes: List<Hero>";
    let lucky = "extends Hero input luck: List<Int> = []";
    let files = [("rules/hero.rules", RULES), ("rules/band.rules", band), ("rules/lucky.rules", lucky), (file, text)];
    Workspace::from_sources([("data/bo.ron", "Hero(level: 2)")].into_iter().chain(files)).unwrap()
}

fn edit(text: &str, path: &str, value: Option<&str>) -> Result<String> {
    workspace("data/ann.ron", text).edit("ann.ron", path, value)
}

#[track_caller]
fn sets(text: &str, path: &str, value: &str, expected: &str) {
    assert_eq!(edit(text, path, Some(value)).unwrap(), expected);
}

#[track_caller]
fn removes(text: &str, path: &str, expected: &str) {
    assert_eq!(edit(text, path, None).unwrap(), expected);
}

#[test]
fn a_value_is_replaced_however_its_place_is_spelt() {
    sets("Hero(level :  3 , /* ! */)", "level", "4", "Hero(level :  4 , /* ! */)");
    sets(r#"Hero(Abilities: {"str": 1})"#, "abilities.Str", "2", r#"Hero(Abilities: {"str": 2})"#);
    sets("Hero(best: Some((dice: 1)))", "best.dice", "2", "Hero(best: Some((dice: 2)))");
    sets("Hero(r#best: Some((dice: 1)))", "best", "None", "Hero(r#best: None)");
    sets("Hero(level: 3)", "level", "/* new */ 4 // four", "Hero(level: 4)");
}

#[test]
fn a_new_item_follows_its_neighbours() {
    sets("Hero()", "level", "1", "Hero(level: 1)");
    sets("Hero(\n)", "level", "1", "Hero(\n    level: 1,\n)");
    sets("Hero(\n\tlevel: 1 // low\n)", "best", "None", "Hero(\n\tlevel: 1, // low\n\tbest: None\n)");
    sets("Hero(abilities: (Str: 1))", "abilities.dex", "2", "Hero(abilities: (Str: 1, Dex: 2))");
    sets("Hero(best: (tags: [4,100]))", "best.tags[2]", "7", "Hero(best: (tags: [4,100,7]))");
    let expected = "\u{feff}Hero(\r\n  level: 1,\r\n  best: (\r\n    dice: 2,\r\n  ),\r\n)\r\n";
    sets("\u{feff}Hero(\r\n  level: 1,\r\n)\r\n", "best", "(\n  dice: 2,\n)", expected);
}

#[test]
fn missing_places_are_made_by_their_types() {
    sets("Hero()", "attacks[].tags[]", "1", "Hero(attacks: [(tags: [1])])");
    sets("Hero()", r#"notes["a.b"][3]"#, "1", r#"Hero(notes: {"a.b": {3: 1}})"#);
    sets("Hero(best: None)", "best.dice", "1", "Hero(best: (dice: 1))");
    sets("Hero(with: lucky)", "luck[]", "7", "Hero(with: lucky, luck: [7])");
    sets("Hero(with: lucky)", "with[]", "other", "Hero(with: [lucky, other])");
    sets(r#"Band(heroes: ["bo.ron"])"#, "heroes[0].level", "5", r#"Band(heroes: [(extends: "bo.ron", level: 5)])"#);
}

#[test]
fn removing_keeps_the_comments_around_it() {
    removes(
        "Hero(\n    // why\n    level: 1, // low\n    best: None,\n)",
        "level",
        "Hero(\n    // why\n    // low\n    best: None,\n)",
    );
    removes("Hero(\r\n    level: 1,\r\n    best: None\r\n)", "best", "Hero(\r\n    level: 1\r\n)");
    removes("Hero(abilities: {Str: 1, Dex: 2, Con: 3})", "abilities.Dex", "Hero(abilities: {Str: 1, Con: 3})");
    removes("Hero(level: 1)", "attacks[3].dice", "Hero(level: 1)");
}

#[test]
fn what_is_wrong_in_a_file_can_be_mended() {
    removes("Hero(levle: 1, abilities: {Luck: 2})", "levle", "Hero(abilities: {Luck: 2})");
    removes("Hero(abilities: {Luck: 2})", "abilities.Luck", "Hero(abilities: {})");
    sets(r#"Hero(extends: "gone.ron")"#, "extends", r#""bo.ron""#, r#"Hero(extends: "bo.ron")"#);
    sets("{Axe: (dice: 6)}", "Axe.weight", "4", "{Axe: (dice: 6, weight: 4)}");
}

#[test]
fn json_stays_json() {
    let text = "{\n  \"extends\": \"bo.ron\"\n}\n";
    let edited = workspace("data/ann.json", text).edit("data/ann.json", "attacks[].dice", Some("6")).unwrap();
    assert_eq!(edited, "{\n  \"extends\": \"bo.ron\",\n  \"attacks\": [{\"dice\": 6}]\n}\n");
}

#[test]
fn a_wrong_call_is_refused() {
    let (deep_value, deep_path) = (format!("{}{}", "[".repeat(128), "]".repeat(128)), "best.".repeat(200));
    for (text, path, value, code) in [
        ("Hero(level: 1", "level", "2", "data_syntax"),
        ("Hero()", "level", "2, best: None", "data_syntax"),
        ("Hero()", "level", "2d6", "needs_quotes"),
        ("Hero()", "levle", "2", "unknown_field"),
        ("Hero()", "abilities.Luck", "2", "unknown_case"),
        ("Hero()", "attacks[1].dice", "2", "bad_path"),
        ("Hero()", "level.high", "2", "bad_path"),
        ("Hero(level: 1)", "level.high", "2", "bad_path"),
        ("Nobody()", "best.dice", "2", "unknown_sheet"),
        ("Hero()", "level", &deep_value, "limit"),
        ("Hero()", &deep_path, "2", "limit"),
    ] {
        assert_eq!(edit(text, path, Some(value)).unwrap_err().diagnostics()[0].code(), code, "{path} in {text}");
    }
}

/// Writes a model as RON, with random spaces, line ends, commas and numbered comments.
struct Writer {
    random: Random,
    text: String,
    /// Each comment, with the path of the innermost item that it lies in.
    comments: Vec<(String, String)>,
}

impl Writer {
    fn gap(&mut self, within: &str) {
        let name = format!("note {}, )", self.comments.len());
        let gap = self.random.pick(&["", "", " ", " ", "\n", "\n\t", "\n\n  ", " // @\n", "/* @ */", "\n  // @\n  "]);
        self.text += &gap.replace('@', &name);
        if gap.contains('@') {
            self.comments.push((name, within.to_owned()));
        }
    }

    fn value(&mut self, value: &Value, path: &str) {
        let (brackets, items): (_, Vec<(String, &Value)>) = match value {
            Value::Array(items) => ("[]", items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect()),
            Value::Object(fields) => {
                let brackets = if path.ends_with("abilities/") { "{}" } else { "()" };
                (brackets, fields.iter().map(|(name, value)| (name.clone(), value)).collect())
            }
            _ => return self.text += &value.to_string(),
        };
        self.text += &brackets[..1];
        for (position, (name, item)) in items.iter().enumerate() {
            let inner = format!("{path}{name}/");
            self.gap(path);
            if value.is_object() {
                self.text += &format!("{name}:");
                self.gap(&inner);
            }
            self.value(item, &inner);
            self.gap(path);
            if position + 1 < items.len() || self.random.percent(50) {
                self.text += ",";
            }
        }
        self.gap(path);
        self.text += &brackets[1..];
    }
}

/// Changes the model at a random place, and gives the steps to it.
fn change(model: &mut Value, random: &mut Random, value: Option<i64>) -> Vec<String> {
    let count = |list: &Value| list.as_array().map_or(0, Vec::len);
    let attack = random.below(count(&model["attacks"]) + 1);
    let tag = random.below(count(&model["attacks"][attack]["tags"]) + 1);
    let mut paths = vec!["level".to_owned(), "best/dice".to_owned(), format!("attacks/{attack}/dice")];
    paths
        .extend([format!("abilities/{}", random.pick(&["Str", "Dex", "Con"])), format!("attacks/{attack}/tags/{tag}")]);
    if value.is_none() {
        paths.extend(["best".to_owned(), format!("attacks/{attack}")]);
    }
    let steps: Vec<String> = random.pick(&paths).split('/').map(str::to_owned).collect();
    let (last, way) = steps.split_last().unwrap();
    let Some(value) = value else {
        match model.pointer_mut(&way.iter().map(|step| format!("/{step}")).collect::<String>()) {
            Some(Value::Object(fields)) => _ = fields.shift_remove(last),
            Some(Value::Array(items)) if last.parse::<usize>().unwrap() < items.len() => {
                items.remove(last.parse().unwrap());
            }
            _ => {}
        }
        return steps;
    };
    *steps.iter().fold(model, |place, step| match step.parse::<usize>() {
        Ok(position) => {
            let mut items = place.as_array().cloned().unwrap_or_default();
            items.resize(items.len().max(position + 1), Value::Null);
            *place = items.into();
            &mut place[position]
        }
        Err(_) => &mut place[step],
    }) = value.into();
    steps
}

#[test]
fn any_edit_changes_its_path_and_keeps_the_rest() {
    let project = workspace("data/ann.ron", "");
    let read = |text: &str| project.with_source("data/ann.ron", text).unwrap().eval("ann.ron").unwrap().to_string();
    for seed in 0..500 {
        let (mut random, mut model) = (Random::new(seed), json!({}));
        for _ in 0..random.below(12) {
            change(&mut model, &mut random, Some(seed as i64 % 10));
        }
        let write = |model: &Value| {
            let mut writer = Writer { random: Random::new(seed + 1), text: "Hero".to_owned(), comments: Vec::new() };
            writer.value(model, "");
            writer
        };
        let (before, (mark, line_end)) = (write(&model), random.pick(&[("", "\n"), ("\u{feff}", "\r\n")]));
        let text = format!("{mark}// Ann\n{}\n", before.text).replace('\n', line_end);
        let value = random.pick(&[None, Some(77)]);
        let steps = change(&mut model, &mut random, value);
        let edited = edit(&text, &steps.join("."), value.map(|_| "77")).unwrap();

        let story = format!("seed {seed}, {steps:?} = {value:?}:\n{text}\n{edited}");
        assert_eq!(read(&edited), read(&write(&model).text), "{story}");
        assert!(edited.starts_with(&format!("{mark}// Ann")), "{story}");
        assert_eq!(edited.matches('\n').count(), edited.matches(line_end).count(), "{story}");
        for (comment, within) in &before.comments {
            let is_removed = value.is_none() && within.starts_with(&format!("{}/", steps.join("/")));
            assert_eq!(edited.contains(comment), !is_removed, "{comment}, {story}");
        }
        // Commas aside, one stretch is put in or taken out, or else one digit is replaced.
        let [old, new] = [&text, &edited].map(|text| text.replace(',', "").into_bytes());
        let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
        let (kept, added) = (start + end, new.len() - start - end);
        assert!(if value.is_some() { old.len() - kept <= 1 } else { added == 0 }, "{story}");
    }
}
