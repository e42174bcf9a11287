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
    let (plain, checksum) = (rows[0].nanoseconds, rows[0].checksum);
    rows.sort_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
    println!(
        "| {:<42} | ns a block | x plain Rust | checksum |\n|{:-<44}|-----------:|-------------:|---------:|",
        "Implementation", ""
    );
    for row in &rows {
        println!(
            "| {:<42} | {:>10.1} | {:>12.2} | {:>8} |",
            row.name,
            row.nanoseconds,
            row.nanoseconds / plain,
            row.checksum
        );
    }
    if rows.iter().all(|row| row.checksum == checksum) { Ok(()) } else { Err("the checksums differ".into()) }
}

fn measure(contenders: &mut [Contender], blocks: usize) -> Result<Vec<Row>> {
    let mut rows: Vec<Row> = contenders
        .iter()
        .map(|contender| Row { name: contender.name.to_owned(), nanoseconds: f64::INFINITY, checksum: 0 })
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
    Ok(rows)
}

fn parse(line: &str) -> Option<Row> {
    let cells: Vec<&str> = line.split('|').map(str::trim).collect();
    Some(Row {
        name: (*cells.get(1)?).to_owned(),
        nanoseconds: cells.get(2)?.parse().ok()?,
        checksum: cells.get(4)?.parse().ok()?,
    })
}
