//! Tells whoever gives a field of a house rule that is off which house rule to switch on.

use super::sheets::Compiled;
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors};
use crate::language::project::{Catalogue, Project};
use crate::language::sheet::Sheet;
use crate::language::source::Source;
use crate::language::syntax::{self, ast::Item};

/// A house rule of the sheet, with the inputs that it declares.
struct Candidate {
    path: String,
    inputs: Vec<String>,
}

pub(super) fn advise(compiled: &Compiled, error: Error) -> Error {
    let Ok(sheet) = &compiled.sheet else { return error };
    let fields: Vec<String> = error.diagnostics().iter().filter_map(|error| unknown_input(sheet, error)).collect();
    if fields.is_empty() {
        return error;
    }
    let candidates = house_rules_naming(&compiled.project, sheet, &fields);
    error.map(|error| {
        let Some(field) = unknown_input(sheet, &error) else { return error };
        let Some(Candidate { path, .. }) = candidates.iter().find(|rule| rule.inputs.contains(&field)) else {
            return error;
        };
        error.without_fix().help(format!(
            "it is an input of a house rule that is off: pass `--with {path}`, or write `with: [\"{path}\"]`"
        ))
    })
}

/// The name that an error refuses as an input of the sheet, and not as a field of one of its records.
fn unknown_input(sheet: &Sheet, error: &Diagnostic) -> Option<String> {
    if error.kind() != Code::UnknownField || !error.message().starts_with(&format!("`{}`", sheet.name())) {
        return None;
    }
    Some(error.place()?.text().trim_matches('"').to_lowercase())
}

/// Only a file that has one of the `fields` somewhere in its text is parsed.
fn house_rules_naming(project: &Project, sheet: &Sheet, fields: &[String]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for file in project.layers().flat_map(|home| Catalogue::new(home).files) {
        let lineage = &sheet.identity().lineage;
        let is_for_sheet = file.house_rule_of().is_some_and(|base| lineage.iter().any(|name| name == base.text()));
        if is_for_sheet && fields.iter().any(|field| file.source.text().contains(field)) {
            let path = file.path.strip_prefix("rules/").unwrap_or(&file.path).to_owned();
            candidates.push(Candidate { path, inputs: inputs_of(&file.source) });
        }
    }
    candidates
}

fn inputs_of(rules: &Source) -> Vec<String> {
    let mut inputs = Vec::new();
    for declaration in syntax::parse_file(rules, &mut Errors::default()).declarations {
        if let Item::Input { name, .. } = declaration.item {
            inputs.push(name.text().to_owned());
        }
    }
    inputs
}
