//! Sheets that hold sheets, through the library.

use rulec::{Error, Instance, Project};
use serde_json::json;

use crate::extending::{refusal, results};

const PET: &str = r#"sheet Pet
    enum Mood { Calm, Cross }
    table Food { cost: Int } from "food.ron"
    input level: Int in 1..=20 = 1
    input food: Food = Meat
    input mood: Mood = Calm
    require level != 13 else "unlucky"
    output hp = 10 * level"#;

const PACK: &str = "sheet Pack
    record Kennel { pet: Pet, count: Int = 1 }
    input favourite: Food = Meat
    input pets: List<Pet> = []
    input kennels: List<Kennel> = []
    input leader: Pet? = none
    output hp = sum([pet.hp for pet in pets]) + sum([kennel.count * kennel.pet.hp for kennel in kennels])
    output cost = sum([pet.food.cost for pet in pets])
    output fed = count([pet for pet in pets if pet.food == favourite and pet.mood == Calm])";

fn project(files: &[(&str, &str)]) -> Project {
    let shared = [
        ("rules/pet.rules", PET),
        ("rules/pack.rules", PACK),
        (
            "rules/mount.rules",
            "sheet Mount extends Pet  input riders: List<Pet> = []  override hp = base + count(riders)",
        ),
        ("rules/apples.rules", r#"extends Pet  extend Food from "apples.ron"  output crunch = 1"#),
        ("data/food.ron", "{Meat: (cost: 5), Seed: (cost: 1)}"),
        ("data/apples.ron", "{Apple: (cost: 2)}"),
        ("data/pets/dog.ron", "Pet(level: 2)"),
        ("data/pets/hen.ron", "Pet(food: Seed)"),
    ];
    Project::from_sources(shared.into_iter().chain(files.iter().copied()))
}

fn pack(project: &Project, fields: &str) -> Result<Instance, Error> {
    project.sheet("Pack")?.instance_from_ron(&format!("Pack({fields})"))
}

#[test]
fn a_member_is_a_file_or_is_written_in_place() {
    let fields = r#"pets: ["dog.ron", hen, (extends: "dog", mood: Cross), (level: 4), Mount(riders: [dog, dog])],
        kennels: [(pet: "pets/hen.ron", count: 3)]"#;
    let pack = results(&pack(&project(&[]), fields).unwrap());
    assert_eq!(pack["hp"], 20 + 10 + 20 + 40 + (10 + 2) + 3 * 10);
    assert_eq!([&pack["cost"], &pack["fed"]], [4 * 5 + 1, 3]);
    assert_eq!(pack["pets"][1], json!({"level": 1, "food": "Seed", "mood": "Calm", "hp": 10}));
}

#[test]
fn a_member_brings_the_rows_of_its_own_house_rules() {
    // `Apple` sorts first, so this member's `Meat` has the number of its holder's `Seed`.
    let fields = r#"pets: [(with: ["apples"], food: Apple), (with: ["apples"]), hen]"#;
    let sheet = project(&[]).sheet("Pack").unwrap();
    let pack = sheet.instance_from_ron(&format!("Pack({fields})")).unwrap();
    let all = json!(sheet.evaluate(&pack).unwrap());
    assert_eq!([&all["cost"], &all["fed"]], [2 + 5 + 1, 1]);
    assert_eq!([&all["pets"][0]["food"], &all["pets"][1]["food"]], ["Apple", "Meat"]);
    assert_eq!(sheet.instance_from_ron(&pack.to_ron()).unwrap(), pack);
}

#[test]
fn one_holder_mixes_editions() {
    let project = Project::from_sources([(
        "rules/band.rules",
        "sheet Band  input members: List<Creature>  output hp = sum([member.hp for member in members])
            output strong = [member.name for member in members if member.abilities[Str] > 15 and member.size == Large]",
    )]);
    let text = r#"Band(members: ["ogre.ron", "srd51/monsters/ogre.ron", (extends: "guard.ron", with: ["max_first_hit_die.rules"])])"#;
    let band = results(&project.sheet("Band").unwrap().instance_from_ron(text).unwrap());
    // The books' ogres, and a guard of 8 + 4.5 + 2.
    assert_eq!((&band["hp"], &band["strong"]), (&json!(68 + 59 + 14), &json!(["Ogre", "Ogre"])));
}

#[test]
fn a_holder_reads_the_inherited_name_and_keeps_its_own_types() {
    let project = project(&[
        ("rules/odd.rules", r#"sheet Odd extends Pet  output hp = "many""#),
        (
            "rules/own.rules",
            "sheet Own  enum Mood { Calm, Wild }  input pet: Pet  output mine: Mood = Calm  output its = pet.mood == Cross",
        ),
    ]);
    assert_eq!(results(&pack(&project, "pets: [Odd(level: 3)]").unwrap())["hp"], 30);
    let own = results(&project.sheet("Own").unwrap().instance_from_ron("(pet: (mood: Cross))").unwrap());
    assert_eq!((&own["mine"], &own["its"]), (&json!("Calm"), &json!(true)));
}

#[test]
fn a_holder_may_be_held() {
    let rules = "sheet Town  input packs: List<Pack>  input stray: Pet
        output hp = sum([pack.hp for pack in packs])  output meals = [pet.food for pet in packs[0].pets + [stray]]";
    let sheet = project(&[("rules/town.rules", rules)]).sheet("Town").unwrap();
    let mut town =
        sheet.instance_from_ron(r#"(packs: [(pets: [dog, (with: [apples], food: Apple)])], stray: hen)"#).unwrap();
    assert_eq!(results(&town)["meals"], json!(["Meat", "Apple", "Seed"]));
    town.set_ron("packs[0].pets[0].level", "5").unwrap();
    assert_eq!(results(&town)["hp"], 50 + 10);
}

#[test]
fn a_constant_reads_a_folder_of_members() {
    let rules = r#"sheet Zoo  let pets: List<Pet> from "pets/*.ron"  let best: Pet from "pets/dog.ron"
        output hp = [pet.hp for pet in pets + [best]]"#;
    let project = project(&[
        ("rules/zoo.rules", rules),
        ("data/pets/pup.ron", r#"Pet(extends: "../wolf.ron")"#),
        ("data/wolf.ron", "Pet(level: 3)"),
    ]);
    let sheet = project.sheet("Zoo").unwrap();
    assert_eq!(results(&sheet.instance_from_ron("()").unwrap())["hp"], json!([20, 10, 30, 20]));
    assert!(project.reload(&sheet).unwrap().is_none());
    let sheet = project.with_source("data/wolf.ron", "Pet(level: 4)").reload(&sheet).unwrap().unwrap();
    assert_eq!(results(&sheet.instance_from_ron("()").unwrap())["hp"][2], 40);
}

#[test]
fn a_setting_reaches_one_member_alone() {
    let mut pack = pack(&project(&[]), "pets: [dog, dog], kennels: [(pet: Mount())]").unwrap();
    pack.set_ron("pets[1].level", "9").unwrap();
    pack.set_ron("kennels[0].pet.riders", "[hen]").unwrap();
    assert_eq!(results(&pack)["hp"], 20 + 90 + 11);
    pack.set(&pack.sheet().input("pets[0].level").unwrap(), 3).unwrap();
    pack.set_ron("leader", "hen").unwrap();
    assert_eq!((&results(&pack)["hp"], &results(&pack)["leader"]["food"]), (&json!(30 + 90 + 11), &json!("Seed")));
    let before = pack.clone();
    assert!(refusal(pack.set_ron("pets[0].hp", "1")).starts_with("derived_field"));
    assert!(refusal(pack.set_ron("pets[0].level", "13")).starts_with("requirement"));
    assert!(refusal(pack.set_ron("pets[2].level", "1")).starts_with("bad_path"));
    assert_eq!(pack, before);
}

#[test]
fn a_saved_holder_needs_no_members_file() {
    let held = pack(&project(&[]), "pets: [dog], kennels: [(pet: Mount(riders: [hen]))]").unwrap();
    let emptied = project(&[("data/pets/dog.ron", ""), ("data/pets/hen.ron", "")]);
    assert_eq!(results(&emptied.sheet("Pack").unwrap().adopt(&held).unwrap()), results(&held));
}

#[test]
fn each_error_is_at_its_place() {
    let project = project(&[
        ("data/cat.ron", "Pet(level: 13)"),
        ("data/a.ron", "Mount(riders: [b])"),
        ("data/b.ron", "Mount(riders: [a])"),
    ]);
    let holding = |member: &str| refusal(pack(&project, &format!("pets: [{member}]")));
    assert_eq!(holding("cat, cat"), "requirement data/cat.ron:1:12: unlucky");
    assert_eq!(holding("dgo"), "missing_file <data>:1:13: there is no file `dgo.ron`");
    assert_eq!(holding("ogre"), "wrong_sheet <data>:1:13: this member is a `Creature`, not a `Pet`");
    assert_eq!(holding("a"), "cycle data/b.ron:1:16: `data/a.ron` holds itself, by way of `data/b.ron`");
    assert!(holding("\"../../dog.ron\"").starts_with("outside_project <data>:1:13"));
    assert!(holding("3").starts_with("type_mismatch <data>:1:13"));
    assert_eq!(pack(&project, "pets: [cat, cat]").unwrap_err().count(), 1);
}

#[test]
fn no_sheet_holds_itself() {
    let project = Project::from_sources([
        ("rules/a.rules", "sheet A  input b: B"),
        ("rules/b.rules", "sheet B  input a: A?"),
        ("rules/c.rules", "sheet C  input c: List<C>"),
    ]);
    assert_eq!(
        refusal(project.sheet("A")),
        "recursive_type rules/b.rules:1:19: the sheet `A` holds itself, by way of `B`"
    );
    assert_eq!(refusal(project.sheet("C")), "recursive_type rules/c.rules:1:24: the sheet `C` holds itself");
}

/// Each level's file names the next `width` times.
fn tower(levels: usize, width: usize) -> Result<Instance, Error> {
    let level =
        |n: usize| format!("Mount(riders: [{}])", format!("m{},", n + 1).repeat(if n < levels { width } else { 0 }));
    let project =
        (1..=levels).fold(project(&[]), |project, n| project.with_source(&format!("data/m{n}.ron"), level(n)));
    pack(&project, "pets: [m1]")
}

#[test]
fn members_have_limits() {
    tower(16, 1).unwrap();
    assert!(refusal(tower(17, 1)).ends_with("limit of 16 levels"));
    // 8,191 members, and then 16,383.
    tower(13, 2).unwrap();
    assert!(refusal(tower(14, 2)).ends_with("limit of 10,000 members"));
    assert!(refusal(tower(16, 100)).starts_with("limit"));
    let many = |count: usize| pack(&project(&[]), &format!("pets: [{}]", "dog,".repeat(count)));
    assert_eq!(results(&many(10_000).unwrap())["hp"], 20 * 10_000);
    assert!(refusal(many(10_001)).ends_with("limit of 10,000 members"));
}

#[test]
fn members_may_need_100_sheets() {
    let each_with_its_own_rule = |count: usize| {
        let add = |project: Project, n| project.with_source(&format!("rules/r{n}.rules"), "extends Pet");
        let pets: String = (0..count).map(|n| format!("(level: 1, with: [r{n}]),")).collect();
        pack(&(0..count).fold(project(&[]), add), &format!("pets: [{pets}]"))
    };
    each_with_its_own_rule(100).unwrap();
    assert!(refusal(each_with_its_own_rule(101)).ends_with("limit of 100 sheets and lists of house rules"));
}

#[test]
fn one_budget_covers_the_members_and_a_file_is_evaluated_once() {
    let slow = "extends Pet  output slow = last(1..=level * 50_000)";
    let project = project(&[("rules/slow.rules", slow), ("data/sloth.ron", "Pet(level: 20, with: [slow])")]);
    pack(&project, &format!("pets: [{}]", "sloth,".repeat(101))).unwrap();
    let apart = pack(&project, &format!("pets: [{}]", "(extends: sloth),".repeat(101)));
    assert!(refusal(apart).ends_with("100,000,000 steps, which its members share"));
}

#[test]
fn the_lock_reaches_into_members() {
    let expected = r#"Expected(sheet: "Pack", cases: [
        (file: "pack.ron", set: {"pets[1].level": 9}, printed: (hp: 110, pets: [(hp: 20), (hp: 90)])),
        (file: "pack.ron", set: {"pets[0]": "hen.ron"}, printed: (hp: 20)),
    ])"#;
    let project = project(&[("data/pack.ron", "Pack(pets: [dog, hen])"), ("expected/book.ron", expected)]);
    assert_eq!(project.lock().into_result().unwrap().checked, 4);
}

#[test]
fn a_members_odds_name_the_same_rows() {
    let project = project(&[
        ("rules/greedy.rules", "sheet Greedy extends Pet  output meal = odds({ Food.Meat: 3, Food.Seed: 1 })"),
        (
            "rules/cook.rules",
            "sheet Cook  input guest: Greedy  output meat = chance(meal == Meat for meal in guest.meal)",
        ),
    ]);
    let cook = project.sheet("Cook").unwrap().instance_from_ron("(guest: (with: [apples]))").unwrap();
    assert_eq!(results(&cook)["meat"], "3/4");
}
