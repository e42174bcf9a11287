//! `creatures PROJECT DATA ROUNDS`: derives the first release's outputs for each creature of SRD 5.2.1, so many times.
//!
//! It is compiled against the first release too, so it uses only what that had.

use std::hint::black_box;
use std::path::Path;

const OUTPUTS: &str = "edition modifiers hit_dice hp xp xp_lair pb save_bonuses skill_bonuses passive_perception \
    initiative initiative_score ac ac_sources attacks speed all_speeds equipment feature_stats spellcasting_stats \
    state_stats";

pub(crate) fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let [.., project, data, rounds] = &arguments[..] else { panic!("give a project, a data folder and a count") };
    let sheet = rulec::Project::open(project).unwrap().sheet("Creature").unwrap();
    let files = ["archetypes", "monsters"].map(|folder| Path::new(data).join(folder).read_dir().unwrap());
    let texts = files.into_iter().flatten().map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let creatures: Vec<_> = texts.map(|text| sheet.instance_from_ron(&text).unwrap()).collect();
    assert_eq!(creatures.len(), 330);

    let mut evaluator = sheet.evaluator(OUTPUTS.split(' ')).unwrap();
    for _ in 0..rounds.parse().unwrap() {
        for creature in &creatures {
            black_box(evaluator.evaluate(creature).unwrap());
        }
    }
}
