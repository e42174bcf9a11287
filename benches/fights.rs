//! What a duel, an encounter and a yardstick cost on the command line, beside one stat block. Prints ratios.

mod cost;

use std::path::Path;

use cost::{measure, report};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let duel = |attacker, defender| vec!["eval", "--sheet", "Duel", "--set", attacker, "--set", defender];
    let commands = [
        ("ogre against guard", duel("attacker=ogre", "defender=guard")),
        ("troll against young red dragon", duel("attacker=troll", "defender=young_red_dragon")),
        ("tarrasque against ancient red dragon", duel("attacker=tarrasque", "defender=ancient_red_dragon")),
        ("an encounter by levels", vec!["eval", "barrow.ron"]),
        ("an encounter with a party of four", vec!["eval", "toll_bridge.ron"]),
        ("the troll's yardstick", vec!["eval", "--sheet", "Yardstick", "--set", "creature=troll"]),
    ];
    println!("| From `eval guard.ron`, to | Time, ms | Memory, MiB |\n|---|---|---|");
    for (name, arguments) in commands {
        report(name, measure([(root, &["eval", "guard.ron"]), (root, &arguments)], 20));
    }
}
