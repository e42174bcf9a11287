//! Data in every spelling that RON and JSON have. The `ron` crate is the judge of what a document means.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rulec::{Instance, Project, Sheet};
use serde::{Deserialize, Serialize};
use serde_json::json;

const RULES: &str = "sheet Doc
    enum Kind { Plain, One(Int), Two(Real, Text) }
    record Item { count: Int, weight: Real, label: Text, flag: Bool, kind: Kind, spare: Int? }
    input items: List<Item> = []
    input index: Map<Text, List<Int>> = {}
    input prices: Map<Kind, Num> = {}";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Kind {
    Plain,
    One(i64),
    Two(f64, String),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Item {
    count: i64,
    weight: f64,
    label: String,
    flag: bool,
    kind: Kind,
    spare: Option<i64>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Doc {
    items: Vec<Item>,
    index: BTreeMap<String, Vec<i64>>,
}

fn sheet() -> Sheet {
    Project::from_sources([("rules/doc.rules", RULES)]).sheet("Doc").unwrap()
}

fn doc(instance: &Instance) -> Doc {
    instance.sheet().evaluate(instance).unwrap().deserialize().unwrap()
}

fn spelt(pattern: &'static str) -> BoxedStrategy<String> {
    pattern.boxed()
}

fn int() -> BoxedStrategy<String> {
    spelt("[+-]?([0-9][0-9_]{0,8}|0x[0-9a-fA-F][0-9a-f_]{0,6}|0o[0-7]{1,6}|0b[01][01_]{0,9})(i64)?")
}

fn real() -> BoxedStrategy<String> {
    spelt(r"[+-]?([0-9]{1,4}\.[0-9]{0,4}|\.[0-9]{1,4}|[0-9]{1,3})([eE][+-]?[0-9])?(f64)?")
}

fn text() -> BoxedStrategy<String> {
    let escaped =
        spelt(r#""([a-z é龍🐉',:\]\)/*\n]|\\[nrt0"'\\]|\\x[2-7][0-9A-E]|\\u\{[1-9a-c][0-9a-f]{0,3}\}){0,8}""#);
    prop_oneof![escaped, spelt(r#"r"[a-z\\#/]{0,6}""#), spelt(r###"r##"([a-z\\]|"#?[a-z]){0,4}"##"###)].boxed()
}

fn gap() -> BoxedStrategy<String> {
    spelt(r#"( |\n|\t|// [a-z"\(\[]{0,4}\n|/\* [a-z"\)]{0,3}(/\* \] \*/)? \*/){0,2}"#)
}

/// With gaps around each item, and sometimes a comma after the last.
fn bracketed(ends: [&'static str; 2], items: impl Strategy<Value = Vec<String>> + 'static) -> BoxedStrategy<String> {
    let write = move |(items, before, after, trails): (Vec<String>, String, String, bool)| {
        let comma = if trails && !items.is_empty() { "," } else { "" };
        let items: Vec<String> = items.iter().map(|item| format!("{before}{item}{after}")).collect();
        format!("{}{}{comma}{before}{}", ends[0], items.join(","), ends[1])
    };
    (items, gap(), gap(), any::<bool>()).prop_map(write).boxed()
}

fn pair(key: BoxedStrategy<String>, value: BoxedStrategy<String>) -> BoxedStrategy<String> {
    (key, gap(), value).prop_map(|(key, gap, value)| format!("{key}{gap}:{gap}{value}")).boxed()
}

fn document() -> BoxedStrategy<String> {
    let kind = prop_oneof![
        spelt("(r#)?Plain"),
        bracketed(["One(", ")"], vec![int()]),
        bracketed(["Two (", ")"], vec![real(), text()])
    ];
    let spare = prop_oneof![spelt("None"), int().prop_map(|int| format!("Some({int})"))];
    let fields = vec![
        pair(spelt("(r#)?count"), int()),
        pair(spelt("weight"), real()),
        pair(spelt("label"), text()),
        pair(spelt("flag"), spelt("true|false")),
        pair(spelt("kind"), kind.boxed()),
        pair(spelt("spare"), spare.boxed()),
    ];
    let item = prop_oneof![bracketed(["(", ")"], fields.clone().prop_shuffle()), bracketed(["Item(", ")"], fields)];
    let list = |item: BoxedStrategy<String>| bracketed(["[", "]"], prop::collection::vec(item, 0..3));
    let index = bracketed(["{", "}"], prop::collection::vec(pair(text(), list(int())), 0..2));
    let doc = bracketed(["Doc(", ")"], vec![pair(spelt("items"), list(item.boxed())), pair(spelt("index"), index)]);
    (spelt(r"(#!\[enable\(implicit_some\)\]\n)?"), gap(), doc).prop_map(|(top, gap, doc)| top + &gap + &doc).boxed()
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_document_means_what_it_does_to_the_ron_crate(text in document()) {
        let (sheet, expected) = (sheet(), ron::from_str::<Doc>(&text).unwrap());
        prop_assert_eq!(&doc(&sheet.instance_from_ron(&text).unwrap()), &expected);
        prop_assert_eq!(&doc(&sheet.instance(&expected).unwrap()), &expected);
        prop_assert_eq!(&doc(&sheet.instance_from_ron(&json!(expected).to_string()).unwrap()), &expected);
    }
}

#[test]
fn each_spelling_of_a_number_reads() {
    let sheet = Project::built_in().sheet("Creature").unwrap();
    let porter = sheet.instance_from_ron(include_str!("ron-spellings.ron")).unwrap();
    let results = json!(sheet.evaluate(&porter).unwrap());
    assert_eq!(results["abilities"], json!({"Str": 14, "Dex": 10, "Con": 10, "Int": 10, "Wis": 10, "Cha": 10}));
    assert_eq!([&results["name"], &results["cr"], &results["type"]], ["Café Porter!", "1/4", "a \"#\" sort"]);
}

#[test]
fn json_reads_as_python_writes_it() {
    let instance = sheet().instance_from_ron(r#"{"index": {"caf\u00e9 \/ \ud83d\udc09\b\f": [1]}}"#).unwrap();
    assert_eq!(doc(&instance).index, BTreeMap::from([("café / 🐉\u{8}\u{c}".to_owned(), vec![1])]));
    let half = sheet().instance_from_ron(r#"{"index": {"\ud83d": []}}"#).unwrap_err();
    assert_eq!(half.to_string(), "<data>:1:13: this text holds an unknown escape");
}

#[test]
fn our_own_json_reads_back() {
    let sheet = sheet();
    let text = r#"Doc(items: [], index: {"\u{1b}": []}, prices: {Plain: "1/8", One(-2): 3, Two(0.5, "a\"b"): 0.1})"#;
    let instance = sheet.instance_from_ron(text).unwrap();
    let printed = json!(sheet.evaluate(&instance).unwrap());
    assert_eq!(sheet.instance_from_ron(&printed.to_string()).unwrap(), instance);
    assert_eq!(sheet.instance(&printed).unwrap(), instance);
}

#[test]
fn a_hosts_names_need_not_be_rons() {
    #[derive(Serialize)]
    struct Hero {
        #[serde(rename = "hit points")]
        hit_points: u8,
    }
    let sheet = Project::from_sources([("rules/h.rules", "sheet Hero input hit_points: Int")]).sheet("Hero").unwrap();
    assert_eq!(sheet.instance(&Hero { hit_points: 7 }).unwrap(), sheet.instance_from_ron("(hit_points: 7)").unwrap());
}
