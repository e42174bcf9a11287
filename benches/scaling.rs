//! How the command's time and memory grow with the rules and with the creatures, and what it takes to start. Prints ratios.

mod cost;

use std::fs;
use std::path::Path;

use cost::{measure, report};

/// A project in which each of `count` rules reads the one before.
fn chain(count: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let rules: String = (1..=count).map(|rule| format!("let r{rule} = max(r{} + 1, {rule}) - 1\n", rule - 1)).collect();
    fs::create_dir(folder.path().join("rules")).unwrap();
    fs::write(
        folder.path().join("rules/chain.rules"),
        format!("sheet Chain\ninput r0: Int\n{rules}output end = r{count}\n"),
    )
    .unwrap();
    fs::write(folder.path().join("start.ron"), "Chain(r0: 1)").unwrap();
    folder
}

/// A folder of `count` creatures: the shipped monsters, over and over.
fn horde(count: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let monsters = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/monsters").read_dir().unwrap();
    let monsters: Vec<_> = monsters.map(|entry| entry.unwrap().path()).collect();
    for (index, monster) in monsters.iter().cycle().take(count).enumerate() {
        fs::copy(monster, folder.path().join(format!("{index}.ron"))).unwrap();
    }
    folder
}

/// A holder of `count` members, each a variant of the guard, with one of two lists of house rules or with none.
fn band(count: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let rules = "sheet Band input members: List<Creature> output hp = sum(member.hp for member in members)";
    fs::create_dir(folder.path().join("rules")).unwrap();
    fs::create_dir_all(folder.path().join("data/guards")).unwrap();
    fs::write(folder.path().join("rules/band.rules"), rules).unwrap();
    for index in 0..count {
        let (level, with) = (1 + index % 20, ["", "elite", "undead, weak"][index % 3]);
        let variant =
            format!("Creature(extends: \"guard.ron\", name: \"Guard {index}\", level: {level}, with: [{with}])");
        fs::write(folder.path().join(format!("data/guards/g{index}.ron")), variant).unwrap();
    }
    let members: String = (0..count).map(|index| format!("g{index}, ")).collect();
    fs::write(folder.path().join("band.ron"), format!("Band(members: [{members}])")).unwrap();
    folder
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    println!("| From, to | Time, ms | Memory, MiB |\n|---|---|---|");
    report("`--version`, `eval guard.ron`", measure([(root, &["--version"]), (root, &["eval", "guard.ron"])], 200));
    let [short, long] = [10_000, 100_000].map(chain);
    report(
        "10,000 rules, 100,000",
        measure([&short, &long].map(|folder| (folder.path(), &["eval", "start.ron"][..])), 7),
    );
    let [few, many] = [1000, 10_000].map(horde);
    report(
        "1,000 creatures, 10,000",
        measure([&few, &many].map(|folder| (folder.path(), &["eval", ".", "--format", "json"][..])), 7),
    );
    let [few, many] = [100, 1000].map(band);
    report(
        "100 members, 1,000",
        measure([&few, &many].map(|folder| (folder.path(), &["eval", "band.ron", "--only", "hp"][..])), 7),
    );
    let [few, many] = [1000, 10_000].map(band);
    report(
        "1,000 variants of one parent, 10,000",
        measure([&few, &many].map(|folder| (folder.path(), &["eval", "data/guards", "--format", "json"][..])), 7),
    );
    let [few, many] = ["level=1..=10", "level=1..=100"]
        .map(|levels| ["table", "guard.ron", "--show", "hp,ac,hit_dice", "--vary", levels]);
    let scores = ["abilities.Con=1..=10", "abilities.Dex=1..=10", "abilities.Str=1..=10", "abilities.Wis=1..=10"]
        .map(|score| ["--vary", score]);
    for format in ["text", "csv", "json"] {
        let few = [&few, &scores.as_flattened()[..4], &["--format", format]].concat();
        let many = [&many, scores.as_flattened(), &["--format", format]].concat();
        report(&format!("`table` as {format}: 1,000 rows, 1,000,000"), measure([(root, &few), (root, &many)], 3));
    }
    report("`odds` of `2d6`, of `999d11`", measure([(root, &["odds", "2d6"]), (root, &["odds", "999d11"])], 3));
    let books = [
        "eval",
        "data/archetypes",
        "data/monsters",
        "data/srd51/archetypes",
        "data/srd51/monsters",
        "--format",
        "json",
    ];
    report("`eval` of all 647 creatures, `lock`", measure([(root, &books), (root, &["lock"])], 7));
    report("`check`, `fmt --check`", measure([(root, &["check"]), (root, &["fmt", "--check"])], 7));
}
