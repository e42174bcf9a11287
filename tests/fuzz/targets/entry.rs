//! A way in to the readers of printed blocks, which are not public. Only cargo-fuzz compiles it into the library.

use std::sync::LazyLock;

use crate::Error;
use crate::Project;
use crate::Sheet;
use crate::language::source::Source;
use crate::tools::statblock::{Auditor, Page};

static SHEETS: LazyLock<[Sheet; 2]> =
    LazyLock::new(|| ["Creature", "Creature51"].map(|name| Project::built_in().sheet(name).expect("it is shipped")));

thread_local! {
    static AUDITOR: Auditor<'static> = Auditor::new(|name| Project::built_in().sheet(name));
}

/// Gives every diagnostic, and panics if an imported file does not load.
pub fn audit_and_import(text: &str) -> Vec<Error> {
    let page = match Page::read(Source::new("page", text)) {
        Ok(page) => page,
        Err(refusal) => return vec![refusal.into()],
    };
    let mut errors: Vec<Error> = Vec::new();
    let audit = |auditor: &Auditor<'_>| {
        auditor.audit(&page, |block| {
            errors.extend(block.diagnostics(true).into_iter().map(Error::from));
            let sheet = &SHEETS[usize::from(block.to_json(true)["sheet"] == "Creature51")];
            match block.to_ron(text.len().is_multiple_of(2)) {
                Ok(file) => {
                    let results =
                        sheet.instance_from_ron(&file).and_then(|creature| sheet.evaluate(&creature).map(drop));
                    assert!(results.is_ok(), "{results:?}\n{file}");
                }
                Err(error) => errors.push(error.into()),
            }
            Ok(())
        })
    };
    AUDITOR.with(audit).expect("the visitor never fails");
    errors
}
