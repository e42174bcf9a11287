//! Go to definition, and find references across every sheet and data file of a project.

use std::collections::HashSet;

use lsp_types::Position;

use crate::language::check::{Program, Target};
use crate::language::project::Files;
use crate::language::source::Span;
use crate::tools::ide::occurrences::{self, Meaning, Occurrence, declaration, origin};
use crate::tools::ide::subject::Subject;

pub(crate) fn definition(subject: &Subject, at: Position) -> Option<Vec<Span>> {
    let offset = subject.positions().offset(at);
    let (found, model) = (subject.occurrence_at(offset)?, subject.model()?);
    let program = model.program();
    let places: Vec<Span> = match found.meaning {
        Meaning::Declared(Target::Rule(rule)) if found.declares => {
            vec![program[program[rule].base.unwrap_or(rule)].name.clone()]
        }
        Meaning::Declared(Target::Case(table, _)) if found.declares => vec![program.types[table].name.clone()],
        Meaning::Declared(target) => vec![declaration(program, target)?.clone()],
        Meaning::Sheet(header) => vec![header.sheet?],
        Meaning::Path(folder) => model.named_by(folder, &found.span).iter().map(|file| file.span(0..0)).collect(),
        Meaning::Library(_) => return None,
    };
    Some(places)
}

/// `project` has every file in which to look.
pub(crate) fn references(
    subject: &Subject,
    at: Position,
    project: impl Iterator<Item = Subject>,
    with_declaration: bool,
) -> Option<Vec<Span>> {
    let offset = subject.positions().offset(at);
    let (found, model) = (subject.occurrence_at(offset)?, subject.model()?);
    let wanted = identity(model.program(), &found)?;
    let mut places: Vec<Span> = Vec::new();
    let mut search = |program: &Program, all: Vec<Occurrence>| {
        let is_wanted =
            |other: &Occurrence| (with_declaration || !other.declares) && identity(program, other) == Some(wanted);
        places.extend(all.into_iter().filter(is_wanted).map(|other| other.span));
    };
    if matches!(found.meaning, Meaning::Declared(Target::Local(_))) {
        search(model.program(), subject.occurrences());
    } else {
        for other in project {
            if let Some(model) = other.model() {
                search(model.program(), other.occurrences());
            }
        }
        for file in model.files().filter(|file| Files::built_in_path(&file.source).is_some()) {
            search(model.program(), occurrences::in_rules(model, file));
        }
    }
    // A row may be in a built-in table.
    if let (Meaning::Declared(target), true) = (&found.meaning, with_declaration) {
        places.extend(declaration(model.program(), *target).cloned());
    }
    let mut seen = HashSet::new();
    Some(places.iter().filter(|span| seen.insert(place(span))).cloned().collect())
}

/// Equal for two occurrences of one thing, whichever sheets they are in.
fn identity<'a>(program: &'a Program, found: &'a Occurrence) -> Option<((&'a str, usize), &'a str)> {
    Some(match &found.meaning {
        Meaning::Declared(target) => origin(program, *target).map(|(first, name)| (place(first), name))?,
        Meaning::Sheet(header) => header.sheet.as_ref().map(|name| (place(name), name.text()))?,
        Meaning::Library(function) => (("", 0), function.name),
        Meaning::Path(_) => return None,
    })
}

fn place(span: &Span) -> (&str, usize) {
    (span.source().name(), span.range().start)
}
