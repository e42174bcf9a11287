//! The native engine's side of `web/benchmark.js`: the same work as the page does, in milliseconds, as one line of JSON.

use std::time::Instant;

use rulec::{Result, Workspace};

const RUNS: usize = 21;
const LIVE_TEMPLATE: &str = r#"{% set derivation = explain_path %}{% include "html.html.j2" %}"#;

fn median(mut work: impl FnMut(usize) -> Result<()>) -> Result<f64> {
    let mut times = Vec::new();
    for run in 0..RUNS {
        let start = Instant::now();
        work(run)?;
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

fn show(workspace: &Workspace, file: &str) -> Result<()> {
    workspace.form(file)?;
    workspace.eval_through(file, "live.html.j2").map(drop)
}

fn main() -> Result<()> {
    let empty = || Workspace::from_sources([("live.html.j2", LIVE_TEMPLATE)]);
    let opening = median(|_| show(&empty()?, "guard.ron"))?;

    let (file, rules) = ("data/guard.ron", "rules/tough.rules");
    let mut workspace = empty()?.with_source(file, &empty()?.source("guard.ron")?)?;
    let field = median(|run| {
        let text = workspace.edit(file, "level", Some(&(run + 3).to_string()))?;
        workspace.set_source(file, &text)?;
        show(&workspace, file)
    })?;

    let tough = |bonus: usize| format!("extends Creature\noverride hp = base + {bonus}\n");
    let mut workspace = workspace.with_source(rules, &tough(0))?.with_house_rule(rules)?;
    let rule = median(|run| {
        workspace.set_source(rules, &tough(run + 1))?;
        show(&workspace, file)
    })?;
    println!("{}", serde_json::json!({ "opening": opening, "field": field, "rule": rule }));
    Ok(())
}
