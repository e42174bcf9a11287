//! Data that builds on data: `extends`, `without` and `with`, through the library.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rulec::{Error, Instance, Project};
use serde_json::{Value, json};

const RULES: &str = r#"sheet Hero
    enum Mode { Walk, Swim, Fly }
    record Move { name: Text, power: Int = 1, tags: List<Text> = [] }
    input level: Int in 1..=20
    input luck: Int = 2 * level
    input speeds: Map<Mode, Int> = { Walk: level }
    input moves: List<Move> = []
    input marks: List<Int> = []
    input pet: Move? = none
    output hp = 10 * level
    output power = sum([move.power for move in moves])"#;

fn project(files: &[(&str, &str)]) -> Project {
    let rules = [
        ("rules/hero.rules", RULES),
        ("rules/twice.rules", "extends Hero  override hp = 2 * base"),
        ("rules/more/plus.rules", "extends Hero  input bonus: Int = 1  override hp = base + bonus"),
    ];
    Project::from_sources(rules.into_iter().chain(files.iter().copied()))
}

fn load(project: &Project, text: &str) -> Result<Instance, Error> {
    project.sheet("Hero")?.instance_from_ron(text)
}

pub(crate) fn results(instance: &Instance) -> Value {
    json!(instance.sheet().evaluate(instance).unwrap())
}

/// The first error's code, place and message.
pub(crate) fn refusal(outcome: Result<impl std::fmt::Debug, Error>) -> String {
    let error = outcome.unwrap_err();
    format!("{} {}", error.diagnostics()[0].code(), error.to_string().lines().next().unwrap())
}

const BASE: (&str, &str) = (
    "data/base.ron",
    r#"Hero(level: 2, speeds: {Walk: 30, Fly: 60}, marks: [7, 8, 9], pet: (name: "Cat", power: 3),
        moves: [(name: "Bite", power: 2, tags: ["sharp"]), (name: "Tail Slap", power: 4)])"#,
);

#[test]
fn the_sergeant_of_the_manual() {
    let sheet = Project::built_in().sheet("Creature").unwrap();
    let text =
        r#"Creature(extends: "guard.ron", name: "Sergeant", level: 5, abilities: {Str: 18}, without: ["shield"])"#;
    let sergeant = results(&sheet.instance_from_ron(text).unwrap());
    // A chain shirt and Dexterity 12; 5d8 + 5.
    assert_eq!([&sergeant["ac"], &sergeant["hp"]], [13 + 1, 22 + 5]);
    assert_eq!([&sergeant["abilities"]["Str"], &sergeant["abilities"]["Dex"]], [18, 12]);
}

#[test]
fn maps_and_named_records_merge_and_the_rest_is_replaced() {
    let text = r#"(extends: "base", level: 5, speeds: {Swim: 10, Walk: 25}, marks: [1], pet: (name: "Dog"),
        moves: [(name: "Roar"), (name: "Bite", power: 9)])"#;
    let hero = results(&load(&project(&[BASE]), text).unwrap());
    assert_eq!(hero["luck"], 2 * 5);
    assert_eq!((&hero["speeds"], &hero["marks"]), (&json!({"Walk": 25, "Swim": 10, "Fly": 60}), &json!([1])));
    let names: Vec<&Value> = hero["moves"].as_array().unwrap().iter().map(|record| &record["name"]).collect();
    assert_eq!(names, ["Bite", "Tail Slap", "Roar"]);
    assert_eq!((&hero["power"], &hero["moves"][0]["tags"]), (&json!(9 + 4 + 1), &json!([])));
    assert_eq!(hero["pet"]["power"], 1);
}

#[test]
fn without_drops_what_is_inherited() {
    let without = |paths: &str| load(&project(&[BASE]), &format!("Hero(extends: \"base.ron\", without: [{paths}])"));
    let hero = results(
        &without(r#""speeds.Fly", "moves[tail_slap]", "moves[Bite].power", "marks[0]", "marks[1]", pet"#).unwrap(),
    );
    assert_eq!(
        [&hero["speeds"], &hero["power"], &hero["marks"], &hero["pet"]],
        [&json!({"Walk": 30}), &json!(1), &json!([9]), &json!(null)]
    );
    assert_eq!(results(&without("\"speeds\"").unwrap())["speeds"], json!({"Walk": 2}));
    assert_eq!(
        refusal(without("\"moves[Bight]\"")),
        "bad_path <data>:1:44: `moves[Bight]` is not inherited, so it cannot be dropped"
    );
    assert!(refusal(without("\"luck\"")).starts_with("bad_path"));
    assert!(refusal(without("\"lvel\"")).starts_with("unknown_field"));
    assert!(refusal(without("\"level\"")).ends_with("`Hero` needs `level`"));
    assert!(refusal(without("\"moves[0].name\"")).ends_with("`Move` needs `name`"));
}

#[test]
fn house_rules_apply_in_order_and_are_inherited() {
    let project = project(&[("data/twice.ron", r#"Hero(level: 1, with: ["twice.rules"])"#)]);
    let hp = |project: &Project, text: &str| results(&load(project, text).unwrap())["hp"].clone();
    assert_eq!(hp(&project, r#"Hero(level: 1, with: ["twice.rules", "plus.rules"], bonus: 3)"#), 10 * 2 + 3);
    assert_eq!(hp(&project, r#"Hero(level: 1, with: ["plus", "twice"])"#), (10 + 1) * 2);
    assert_eq!(hp(&project, r#"Hero(extends: "twice.ron", with: ["plus", "twice"])"#), 10 * 2 + 1);
    assert_eq!(hp(&project, r#"Hero(extends: "twice.ron", without: ["with[twice.rules]"])"#), 10);
    assert_eq!(hp(&project, r#"Hero(extends: "twice.ron", without: ["with.twice"])"#), 10);
    assert_eq!(hp(&project.clone().with_house_rule("more/plus.rules"), r#"Hero(extends: "twice.ron")"#), 10 * 2 + 1);
    let idle = project.with_source("rules/other.rules", "extends Creature");
    assert!(refusal(load(&idle, r#"Hero(level: 1, with: ["other"])"#)).starts_with("idle_house_rule <data>:1:23"));
}

#[test]
fn the_plain_sheet_and_its_handles_serve_an_instance_with_house_rules() {
    let sheet = project(&[]).sheet("Hero").unwrap();
    let mut hero = sheet.instance_from_ron(r#"Hero(level: 1, with: ["twice.rules"])"#).unwrap();
    let mut evaluator = sheet.evaluator(["hp"]).unwrap();
    let (level, hp) = (sheet.input::<i64>("level").unwrap(), evaluator.output::<i64>("hp").unwrap());
    hero.set(&level, 3).unwrap();
    assert_eq!(hero.get(&level).unwrap(), Some(3));
    assert_eq!(evaluator.evaluate(&hero).unwrap().get(&hp).unwrap(), 2 * 30);
    assert_eq!(json!(sheet.evaluate(&hero).unwrap())["hp"], 2 * 30);
    assert!(refusal(sheet.batch().push(hero.clone())).starts_with("wrong_sheet"));
    hero.sheet().batch().push(hero.clone()).unwrap();
}

#[test]
fn a_saved_instance_needs_no_parent() {
    let sheet = project(&[BASE]).sheet("Hero").unwrap();
    let hero = sheet.instance_from_ron(r#"Hero(extends: "base.ron", level: 4, with: ["plus"])"#).unwrap();
    let saved = hero.to_ron();
    assert!(!saved.contains("extends") && saved.contains(r#"with: ["more/plus.rules"]"#), "{saved}");
    assert_eq!(sheet.instance_from_ron(&saved).unwrap(), hero);
    assert_eq!(results(&load(&project(&[]), &saved).unwrap()), results(&hero));
}

#[test]
fn an_input_of_ones_own_wins() {
    let rules = "sheet Hero  input with: List<Text>  input without: Int  input extends_: Text";
    let project = Project::from_sources([("rules/hero.rules", rules)]);
    for name in ["extends_", "extends"] {
        let hero = load(&project, &format!(r#"Hero(with: ["a.rules"], without: 3, {name}: "b.ron")"#)).unwrap();
        assert_eq!(results(&hero), json!({"with": ["a.rules"], "without": 3, "extends_": "b.ron"}));
        assert_eq!(results(&load(&project, &hero.to_ron()).unwrap()), results(&hero));
    }
}

#[test]
fn an_override_that_never_reads_base_frees_its_input() {
    let project = project(&[("rules/fixed.rules", "extends Hero  override level = 7")]);
    assert_eq!(results(&load(&project, r#"Hero(with: ["fixed"])"#).unwrap())["hp"], 70);
    let raised = project.with_source("rules/fixed.rules", "extends Hero  override level = base + 1");
    assert!(refusal(load(&raised, r#"Hero(with: ["fixed"])"#)).starts_with("missing_field"));
}

#[test]
fn a_file_is_found_beside_its_child_first_and_is_never_itself() {
    let project = project(&[
        ("data/base.ron", "Hero(level: 1)"),
        ("data/cave/base.ron", r#"Hero(extends: "base.ron", luck: 5)"#),
        ("data/cave/bat.ron", r#"Hero(extends: "base.ron")"#),
    ]);
    let bat = results(&project.instance(&project.sheet("Hero").unwrap(), "cave/bat.ron").unwrap());
    assert_eq!([&bat["level"], &bat["luck"]], [1, 5]);
}

#[test]
fn each_error_is_at_its_place() {
    let project = project(&[
        ("data/a.ron", r#"Hero(extends: "b.ron")"#),
        ("data/b.ron", r#"Hero(extends: "a.ron")"#),
        ("data/lonely.ron", r#"Hero(extends: "lonely.ron")"#),
        ("data/out.ron", r#"Hero(extends: "../../x.ron")"#),
        ("data/wrong.ron", "Hero(level: 99)"),
    ]);
    let extending = |file: &str| refusal(load(&project, &format!("Hero(extends: \"{file}\")")));
    assert_eq!(extending("a.ron"), "cycle data/b.ron:1:15: `data/a.ron` extends itself, by way of `data/b.ron`");
    assert_eq!(extending("lonely.ron"), "missing_file data/lonely.ron:1:15: there is no file `lonely.ron`");
    assert_eq!(extending("out.ron"), "outside_project data/out.ron:1:15: `../../x.ron` leads outside the project");
    assert!(extending("/etc/x.ron").starts_with("outside_project <data>:1:15"));
    assert!(extending("wrong.ron").starts_with("out_of_domain data/wrong.ron:1:13"));
    assert!(extending("guard.ron").ends_with("this is a `Creature`, not a `Hero`"));
}

#[test]
fn an_evaluations_error_points_into_the_file_that_gave_the_value() {
    let rule =
        r#"extends Hero  require speeds[Fly] < 50 else "too fast"  require moves[1].power < 4 else "too strong""#;
    let project = project(&[BASE, ("rules/slow.rules", rule)]);
    let text =
        r#"Hero(extends: "base.ron", with: ["slow"], speeds: {Walk: 1}, moves: [(name: "A"), (name: "B", power: 4)])"#;
    let hero = load(&project, text).unwrap();
    let error = hero.sheet().evaluate(&hero).unwrap_err();
    assert_eq!(error.to_string(), "data/base.ron:1:40: too fast\ndata/base.ron:2:87: too strong");
}

#[test]
fn other_words_for_extends_and_without_get_ours() {
    for (field, ours) in [("parent", "`extends: "), ("remove", "`without: ")] {
        let error = load(&project(&[]), &format!("Hero(level: 1, {field}: x)")).unwrap_err();
        assert!(error.diagnostics()[0].advice().unwrap().contains(ours), "{error:#}");
    }
}

#[test]
fn a_chain_may_have_64_parents() {
    let chain = (0..65).map(|n| (format!("data/{n}.ron"), format!("Hero(extends: \"{}.ron\", luck: {n})", n + 1)));
    let project =
        chain.fold(project(&[("data/65.ron", "Hero(level: 1)")]), |all, (path, text)| all.with_source(&path, text));
    let sheet = project.sheet("Hero").unwrap();
    assert_eq!(results(&project.instance(&sheet, "1.ron").unwrap())["luck"], 1);
    assert!(refusal(project.instance(&sheet, "0.ron")).ends_with("limit of 64 files that extend each other"));
}

#[test]
fn the_files_that_data_names_may_hold_16_mib() {
    let padded = |text: &str, bytes: usize| format!("{text}{}", " ".repeat(bytes - text.len()));
    let with_third = |bytes: usize| {
        let files = [
            ("data/a.ron", padded("Hero(extends: b)", 6 << 20)),
            ("data/b.ron", padded("Hero(extends: c)", 6 << 20)),
            ("data/c.ron", padded("Hero(level: 1)", bytes)),
        ];
        load(&project(&files.each_ref().map(|(path, text)| (*path, text.as_str()))), "Hero(extends: a)")
    };
    with_third(4 << 20).unwrap();
    assert!(refusal(with_third((4 << 20) + 1)).ends_with("limit of 16 MiB in the files that it names"));
}

#[test]
fn a_reload_sees_an_edit_to_a_house_rule_that_data_names() {
    let before = project(&[]);
    let sheet = before.sheet("Hero").unwrap();
    let hero = sheet.instance_from_ron(r#"Hero(level: 1, with: ["twice"])"#).unwrap();
    assert!(before.reload(&sheet).unwrap().is_none());
    let after = before.with_source("rules/twice.rules", "extends Hero  override hp = 3 * base");
    assert_eq!(results(&after.reload(&sheet).unwrap().unwrap().adopt(&hero).unwrap())["hp"], 30);
}

/// One file's inputs, and which inherited paths it drops, by a number that picks among those there are.
#[derive(Clone, Debug, Default)]
struct Layer {
    level: Option<i64>,
    luck: Option<i64>,
    speeds: Option<BTreeMap<&'static str, i64>>,
    moves: Option<Vec<(&'static str, i64)>>,
    marks: Option<Vec<i64>>,
    dropped: Option<usize>,
}

fn layer() -> impl Strategy<Value = Layer> {
    use prop::{collection, option, sample};
    let speeds = collection::btree_map(sample::select(&["Walk", "Swim", "Fly"][..]), 0..9i64, 0..3);
    let moves = collection::btree_map(sample::select(&["A", "B", "C", "D"][..]), 0..9i64, 0..4);
    let moves = moves.prop_map(Vec::from_iter).prop_shuffle();
    let marks = collection::vec(0..9i64, 0..3);
    (
        option::of(1..9i64),
        option::of(0..9i64),
        option::of(speeds),
        option::of(moves),
        option::of(marks),
        option::of(0..99usize),
    )
        .prop_map(|(level, luck, speeds, moves, marks, dropped)| Layer {
            level,
            luck,
            speeds,
            moves,
            marks,
            dropped,
        })
}

impl Layer {
    fn fields(&self) -> String {
        let moves = self
            .moves
            .as_ref()
            .map(|moves| moves.iter().map(|(name, power)| json!({"name": name, "power": power})).collect::<Vec<_>>());
        let all =
            json!({"level": self.level, "luck": self.luck, "speeds": self.speeds, "moves": moves, "marks": self.marks});
        let given = all.as_object().unwrap().iter().filter(|(_, value)| !value.is_null());
        given.map(|(name, value)| format!("{name}: {value}, ")).collect()
    }

    /// Drops one of its paths, and gives that.
    fn drop_one(&mut self, pick: usize) -> Option<String> {
        let mut paths: Vec<String> = self.speeds.iter().flatten().map(|(mode, _)| format!("speeds.{mode}")).collect();
        paths.extend(self.moves.iter().flatten().map(|(name, _)| format!("moves[{name}]")));
        paths.extend(self.luck.map(|_| "luck".to_owned()));
        paths.extend(self.speeds.as_ref().map(|_| "speeds".to_owned()));
        let path = paths.get(pick % paths.len().max(1))?.clone();
        self.luck = self.luck.filter(|_| path != "luck");
        self.speeds = self.speeds.take().filter(|_| path != "speeds");
        if let Some(speeds) = &mut self.speeds {
            speeds.retain(|mode, _| path != format!("speeds.{mode}"));
        }
        if let Some(moves) = &mut self.moves {
            moves.retain(|(name, _)| path != format!("moves[{name}]"));
        }
        Some(path)
    }

    fn merge(&mut self, child: Layer) {
        (self.level, self.luck) = (child.level.or(self.level), child.luck.or(self.luck));
        self.marks = child.marks.or(self.marks.take());
        if let Some(speeds) = child.speeds {
            self.speeds.get_or_insert_default().extend(speeds);
        }
        if let Some(given) = child.moves {
            let moves = self.moves.get_or_insert_default();
            for new in given {
                match moves.iter_mut().find(|old| old.0 == new.0) {
                    Some(old) => *old = new,
                    None => moves.push(new),
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_extending_file_is_the_flat_file_that_a_naive_merge_writes(layers in prop::collection::vec(layer(), 1..5)) {
        let mut flat = Layer { level: Some(1), ..Layer::default() };
        let (mut project, last) = (project(&[("data/0.ron", "Hero(level: 1)")]), layers.len());
        for (parent, layer) in layers.into_iter().enumerate() {
            let without = Vec::from_iter(layer.dropped.and_then(|pick| flat.drop_one(pick)));
            let text = format!("Hero({} extends: \"{parent}.ron\", without: {without:?})", layer.fields());
            project = project.with_source(&format!("data/{}.ron", parent + 1), text);
            flat.merge(layer);
        }
        let sheet = project.sheet("Hero").unwrap();
        let extending = project.instance(&sheet, &format!("{last}.ron")).unwrap();
        let flat = sheet.instance_from_ron(&format!("Hero({})", flat.fields())).unwrap();
        prop_assert_eq!(results(&extending), results(&flat));
        prop_assert_eq!(extending.to_ron(), flat.to_ron());
    }
}

#[test]
fn each_list_of_house_rules_is_compiled_once() {
    let sheet = project(&[("data/twice.ron", "Hero(level: 1, with: [twice])")]).sheet("Hero").unwrap();
    let hero = |text: &str| sheet.instance_from_ron(text).unwrap();
    // A batch takes only instances of the very same compiled sheet.
    let mut batch = hero("(extends: twice)").sheet().batch();
    batch.push(hero("(level: 2, with: [\"twice.rules\"])")).unwrap();
    batch.push(hero("(level: 2, with: [twice, plus])")).unwrap_err();
}

/// The ogre's greatclub is 2d8 + 4, and neither of its attacks has a name.
#[test]
fn a_record_with_no_name_goes_by_its_row() {
    let sheet = Project::built_in().sheet("Creature").unwrap();
    let attacks = |fields: &str| {
        let ogre = sheet.instance_from_ron(&format!(r#"Creature(extends: "ogre", {fields})"#)).unwrap();
        let all = results(&ogre)["attacks"].as_array().unwrap().clone();
        Value::from_iter(all.iter().map(|attack| json!([attack["name"], attack["damage"]])))
    };
    let heavier = attacks("own_attacks: [(weapon: Greatclub, extra_dice: 2)]");
    assert_eq!(heavier, json!([["Greatclub", "3d8 + 4"], ["Javelin", "2d6 + 4"]]));
    assert_eq!(attacks(r#"without: ["own_attacks[Javelin]"]"#), json!([["Greatclub", "2d8 + 4"]]));
}

#[test]
fn a_name_in_another_spelling_is_a_namesake() {
    let hero = load(&project(&[BASE]), r#"Hero(extends: "base", moves: [(name: "tail slap", power: 9)])"#).unwrap();
    assert_eq!(results(&hero)["power"], 2 + 9);
}
