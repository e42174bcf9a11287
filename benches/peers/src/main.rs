//! Times each contender on the core workload, on one thread, and prints a table.
//!
//! Given the path of the other build, it runs that too, and takes from it the rows that it lacks.

mod ours;
mod plain;
#[cfg(any(feature = "lua54", feature = "luajit"))]
mod scripted;
mod workload;

use std::process::Command;
use std::time::Instant;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// The best of this many is kept. Contenders take turns, so that a busy moment does not fall on one alone.
const SAMPLES: usize = 201;

/// Derives every creature's 41 results, and gives their sum.
struct Contender {
    name: &'static str,
    run: Box<dyn FnMut() -> Result<i64>>,
}

impl Contender {
    fn new(name: &'static str, run: impl FnMut() -> Result<i64> + 'static) -> Self {
        Self { name, run: Box::new(run) }
    }
}

struct Row {
    name: String,
    nanoseconds: f64,
    /// To the first three contenders, as timed in the same build. A machine's speed may drift between the two.
    ratios: [f64; 3],
    checksum: i64,
}

fn main() -> Result<()> {
    let creatures = workload::creatures()?;
    let mut contenders = vec![plain::contender(&creatures)];
    contenders.extend(ours::contenders(&creatures)?);
    #[cfg(any(feature = "lua54", feature = "luajit"))]
    contenders.extend(scripted::contenders(&creatures)?);

    let mut rows = measure(&mut contenders, creatures.len())?;
    if let Some(other) = std::env::args().nth(1) {
        let printed = String::from_utf8(Command::new(other).output()?.stdout)?;
        let theirs: Vec<Row> =
            printed.lines().filter_map(parse).filter(|row| rows.iter().all(|ours| ours.name != row.name)).collect();
        if theirs.is_empty() {
            return Err("the other build gave no rows".into());
        }
        rows.extend(theirs);
    }
    rows.sort_by(|a, b| a.ratios[0].total_cmp(&b.ratios[0]));
    println!("| {:<42} | ns a block | x plain Rust | x rulec singly | x rulec batch | checksum |", "Implementation");
    println!("|{:-<44}|-----------:|-------------:|---------------:|--------------:|---------:|", "");
    for Row { name, nanoseconds, ratios: [plain, singly, batch], checksum } in &rows {
        println!(
            "| {name:<42} | {nanoseconds:>10.1} | {plain:>12.2} | {singly:>14.2} | {batch:>13.2} | {checksum:>8} |"
        );
    }
    if rows.iter().all(|row| row.checksum == rows[0].checksum) { Ok(()) } else { Err("the checksums differ".into()) }
}

fn measure(contenders: &mut [Contender], blocks: usize) -> Result<Vec<Row>> {
    let mut rows: Vec<Row> = contenders
        .iter()
        .map(|contender| Row {
            name: contender.name.to_owned(),
            nanoseconds: f64::INFINITY,
            ratios: [0.0; 3],
            checksum: 0,
        })
        .collect();
    for _ in 0..SAMPLES {
        for (contender, row) in contenders.iter_mut().zip(&mut rows) {
            // The first run brings its code and data back into the caches.
            (contender.run)()?;
            let start = Instant::now();
            row.checksum = (contender.run)()?;
            row.nanoseconds = row.nanoseconds.min(start.elapsed().as_nanos() as f64 / blocks as f64);
        }
    }
    let yardsticks = [0, 1, 2].map(|row| rows[row].nanoseconds);
    rows.iter_mut().for_each(|row| row.ratios = yardsticks.map(|yardstick| row.nanoseconds / yardstick));
    Ok(rows)
}

fn parse(line: &str) -> Option<Row> {
    let cells: Vec<&str> = line.split('|').map(str::trim).collect();
    let number = |cell: usize| cells.get(cell)?.parse::<f64>().ok();
    Some(Row {
        name: (*cells.get(1)?).to_owned(),
        nanoseconds: number(2)?,
        ratios: [number(3)?, number(4)?, number(5)?],
        checksum: cells.get(6)?.parse().ok()?,
    })
}
