//! A game with rules of its own, which `.ci/install` builds without the built-in books.

fn main() -> Result<(), rulec::Error> {
    let project = rulec::Project::from_sources([("rules/hero.rules", "sheet Hero  output hp = 8")]);
    assert_eq!(project.sheet("Hero")?.outputs().collect::<Vec<_>>(), ["hp"]);
    assert!(project.sheet("Creature").is_err());
    Ok(())
}
