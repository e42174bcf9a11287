//! `graph`.

use crate::project;
use crate::run::{refusal, rulec, stdout};

const RULES: &str = r#"sheet Hero
input level: Int
input name: Text
fn twice(x: Int) = 2 * x
let _end = twice(level) + level
output hp = _end
output title = name
require name != "a\"] <b>&\\" else "no"
"#;

fn graph(args: &[&str]) -> assert_cmd::Command {
    let mut command = rulec(&["graph"]);
    command.args(args);
    command
}

fn draw(args: &[&str]) -> String {
    let folder = project(&[
        ("rules/hero.rules", RULES),
        ("rules/tough.rules", "extends Hero\noverride hp = base + level"),
        ("ann.ron", r#"Hero(level: 1, name: "Ann")"#),
    ]);
    stdout(graph(args).current_dir(&folder))
}

fn edges(dot: &str) -> Vec<String> {
    let mut edges: Vec<String> =
        dot.lines().filter(|line| line.contains(" -> ")).map(|line| line.trim().replace(['"', ';'], "")).collect();
    edges.sort();
    edges
}

#[test]
fn a_name_draws_only_what_is_behind_it() {
    for args in [&["hp"][..], &["hp", "ann.ron"], &["ann.ron", "hp"], &["hp", "--sheet", "Hero"]] {
        assert_eq!(edges(&draw(args)), ["_end -> hp", "level -> _end", "twice -> _end"]);
    }
    assert_eq!(edges(&draw(&[])).len(), 5);
    assert!(refusal(&mut graph(&["hpp"])).contains("did you mean `hp`?"));
}

#[test]
fn an_override_is_drawn_after_its_base() {
    let edges = edges(&draw(&["hp", "--with", "tough.rules"]));
    assert!(edges.contains(&"hp at rules/hero.rules:6 -> hp at rules/tough.rules:2".to_owned()), "{edges:?}");
}

#[test]
fn a_label_stays_text() {
    assert!(draw(&[]).contains(r#"    "require name != \"a\\\"] <b>&amp;\\\\\"" [shape=note];"#));
    let mermaid = draw(&["--format", "mermaid"]);
    assert!(
        mermaid.contains(r##">"require name #33;#61; #34;a#92;#34;#93; #60;b#62;#38;#92;#92;#34;"]"##),
        "{mermaid}"
    );
    assert!(mermaid.contains(r##"["#95;end"]"##));
    assert_eq!(mermaid.matches(" --> ").count(), 5);
}
