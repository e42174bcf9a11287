//! What must hold for any input, beyond the fuzzer's own checks for crashes, time and memory.

use miette::{GraphicalReportHandler, GraphicalTheme};
use rulec::{Error, Instance, Sheet};

/// The value, or else an error that is the user's, and that draws briefly and harmlessly.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    let error = match result {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    assert!(error.diagnostics().iter().all(|diagnostic| diagnostic.code() != "internal"), "{error}");
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor()).with_wrap_lines(false);
    for diagnostic in error.diagnostics().iter().take(2) {
        let mut drawn = String::new();
        handler.render_report(&mut drawn, diagnostic).expect("a diagnostic draws");
        assert!(drawn.len() < 100_000 && !drawn.contains("Failed to read contents"), "{drawn}");
        assert!(!drawn.contains(|character: char| character.is_control() && character != '\n'), "{drawn:?}");
    }
    None
}

/// An instance saves and loads equal, and evaluates alike alone and in a batch.
pub fn exercise(sheet: &Sheet, instance: &Instance) {
    assert_eq!(&sheet.instance_from_ron(&instance.to_ron()).expect("a saved instance loads"), instance);
    let mut evaluator = sheet.evaluator_of_all();
    let alone = accepted(evaluator.evaluate(instance)).map(|results| format!("{results:?}"));
    let mut batch = sheet.batch();
    batch.push(instance.clone()).expect("the instance is this sheet's");
    let row = evaluator.evaluate_batch(&batch).expect("the batch is this sheet's").row(0);
    assert_eq!(row.ok().map(|results| format!("{results:?}")), alone);
}
