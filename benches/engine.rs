//! Compiling the shipped rules, and evaluating the shipped bestiary singly and in a batch.

#![allow(missing_docs, reason = "criterion's macros declare public functions")]

use std::hint::black_box;
use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rulec::{Batch, Project, Sheet};

fn bestiary(sheet: &Sheet) -> Batch {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    let mut batch = sheet.batch();
    for entry in ["archetypes", "monsters"].iter().flat_map(|folder| data.join(folder).read_dir().unwrap()) {
        batch.push(sheet.instance_from_ron(&std::fs::read_to_string(entry.unwrap().path()).unwrap()).unwrap()).unwrap();
    }
    batch
}

fn compile(criterion: &mut Criterion) {
    let project = Project::built_in();
    let sheet = project.sheet("Creature").unwrap();
    criterion.bench_function("compile/read and check", |bencher| bencher.iter(|| project.sheet("Creature").unwrap()));
    criterion.bench_function("compile/lower", |bencher| bencher.iter(|| sheet.evaluator(sheet.outputs()).unwrap()));
}

fn evaluate(criterion: &mut Criterion) {
    let sheet = Project::built_in().sheet("Creature").unwrap();
    let batch = bestiary(&sheet);
    for (name, wanted) in [("all outputs", sheet.outputs().collect()), ("ac", vec!["ac"])] {
        let mut evaluator = sheet.evaluator(wanted).unwrap();
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(batch.instances().len() as u64));
        group.bench_function("singly", |bencher| {
            bencher.iter(|| {
                batch.instances().iter().for_each(|instance| _ = black_box(evaluator.evaluate(instance).unwrap()))
            });
        });
        group.bench_function("in a batch", |bencher| {
            bencher.iter(|| _ = black_box(evaluator.evaluate_batch(&batch).unwrap()))
        });
    }
}

criterion_group!(benches, compile, evaluate);
criterion_main!(benches);
