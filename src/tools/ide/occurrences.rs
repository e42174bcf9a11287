//! Each name in a file, with what it means. Hover, definition, references and highlighting all start here.

use super::data_words::{self, Slot, Word};
use super::model::Model;
use super::subject::{FileRole, Subject};
use crate::language::check::{LocalId, Program, RuleId, Target, library};
use crate::language::source::Span;
use crate::language::syntax::ast::{self, Item};
use crate::language::syntax::token;
use crate::language::value::{self, Type, TypeId};

pub(crate) struct Occurrence {
    pub(crate) span: Span,
    pub(crate) meaning: Meaning,
    pub(crate) declares: bool,
}

pub(crate) enum Meaning {
    Declared(Target),
    Library(&'static library::Function),
    Sheet(ast::Header),
    /// A path, which starts in this folder of the project.
    Path(&'static str),
}

impl Subject {
    /// In the order of the text, and never overlapping.
    pub(crate) fn occurrences(&self) -> Vec<Occurrence> {
        match (&self.role, self.model()) {
            (FileRole::Rules(model), _) => {
                model.file(&self.source).map(|file| in_rules(model, file)).unwrap_or_default()
            }
            (_, Some(model)) => {
                data_words::words(self, &self.source).into_iter().filter_map(|word| in_data(model, word)).collect()
            }
            (_, None) => Vec::new(),
        }
    }

    /// The name that the cursor is in, or just after.
    pub(crate) fn occurrence_at(&self, offset: usize) -> Option<Occurrence> {
        self.occurrences()
            .into_iter()
            .rfind(|found| found.span.range().start <= offset && offset <= found.span.range().end)
    }
}

/// Where a target's name is declared: for a table's case, in its row of RON.
pub(crate) fn declaration(program: &Program, target: Target) -> Option<&Span> {
    match target {
        Target::Rule(rule) => Some(&program[rule].name),
        Target::Local(local) => program[local].name.as_ref(),
        Target::Type(id) => Some(&program.types[id].name),
        Target::Case(id, tag) => Some(&program.types[id].cases()[tag as usize].span),
        Target::Field(id, position) => Some(&program.types[id].fields.all[position].name),
    }
}

/// What stays the same from one sheet to another: where a name was first declared, and the name. For a case, the place is
/// its type's. So a rule is one with its overrides, and a row with those that replace it.
pub(super) fn origin(program: &Program, target: Target) -> Option<(&Span, &str)> {
    let first = match target {
        Target::Case(id, tag) => return Some((&program.types[id].name, &program.types[id].cases()[tag as usize].name)),
        Target::Rule(rule) => &program[std::iter::successors(Some(rule), |&rule| program[rule].base).last()?].name,
        Target::Local(_) | Target::Type(_) | Target::Field(..) => declaration(program, target)?,
    };
    Some((first, first.text()))
}

pub(crate) fn in_rules(model: &Model, file: &ast::File) -> Vec<Occurrence> {
    let program = model.program();
    let declared = targets(program).filter_map(|target| Some((declaration(program, target)?, target, true)));
    let used = program.references.iter().map(|(span, target)| (span, *target, false));
    let mut found: Vec<Occurrence> = (declared.chain(used).filter(|(span, ..)| *span.source() == file.source))
        .map(|(span, target, declares)| Occurrence { span: span.clone(), meaning: Meaning::Declared(target), declares })
        .chain(sheets(model, file))
        .chain(paths(file))
        .chain(unchecked_names(program, file))
        .collect();
    // Of two meanings, the one listed first stays.
    found.sort_by_key(|occurrence| occurrence.span.range().start);
    found.dedup_by(|later, earlier| later.span.range().start < earlier.span.range().end);
    found
}

pub(super) fn targets(program: &Program) -> impl Iterator<Item = Target> {
    let rules = (0..program.rules.len()).map(RuleId).filter(|&rule| program[rule].role.is_named());
    let types = program.types.all.iter().enumerate().flat_map(|(id, named)| {
        let cases = (0..named.cases().len()).map(move |tag| Target::Case(TypeId(id), tag as u32));
        let fields = (0..named.fields.all.len()).map(move |position| Target::Field(TypeId(id), position));
        cases.chain(fields).chain([Target::Type(TypeId(id))])
    });
    let locals = (0..program.locals.len() as u32).map(LocalId).map(Target::Local);
    rules.map(Target::Rule).chain(types).chain(locals)
}

fn sheets(model: &Model, file: &ast::File) -> impl Iterator<Item = Occurrence> {
    let names = file.header.iter().flat_map(|header| [(&header.sheet, true), (&header.extends, false)]);
    names.filter_map(|(name, declares)| {
        let span = name.clone()?;
        Some(Occurrence { meaning: Meaning::Sheet(model.header(span.text())?.clone()), span, declares })
    })
}

fn paths(file: &ast::File) -> impl Iterator<Item = Occurrence> {
    file.declarations.iter().filter_map(|declaration| {
        let (folder, path) = match &declaration.item {
            Item::Use { path } => ("rules", path),
            Item::Table { path, .. } | Item::Constant { path, .. } | Item::Rows { path, .. } => ("data", path),
            _ => return None,
        };
        Some(Occurrence { span: path.clone(), meaning: Meaning::Path(folder), declares: false })
    })
}

/// The library's functions, which the checker does not note, and the likely meanings in declarations that did not parse.
fn unchecked_names(program: &Program, file: &ast::File) -> Vec<Occurrence> {
    let text = file.source.text();
    let is_broken = |at: usize| {
        let next = file.broken.partition_point(|broken| broken.range().end <= at);
        file.broken.get(next).is_some_and(|broken| broken.range().start <= at)
    };
    let guess = |token: token::Token| {
        let (name, before, after) = (token.text(text), &text[..token.range.start], &text[token.range.end..]);
        let rule = program.find(name).filter(|_| is_broken(token.range.start) && !before.ends_with('.'));
        let function = || library::find(name).filter(|_| after.trim_start().starts_with('('));
        let meaning = rule.map(Target::Rule).map(Meaning::Declared).or_else(|| function().map(Meaning::Library))?;
        Some(Occurrence { span: file.source.span(token.range), meaning, declares: false })
    };
    token::scan(text).filter(|token| token.kind == token::Kind::Name).filter_map(guess).collect()
}

fn in_data(model: &Model, word: Word) -> Option<Occurrence> {
    let program = model.program();
    let case = |id: TypeId| program.types[id].tag_as_typed(word.text()).map(|tag| Target::Case(id, tag));
    let target = match &word.slot {
        Slot::Instance => {
            let meaning = Meaning::Sheet(model.header(word.text())?.clone());
            return Some(Occurrence { span: word.span, meaning, declares: false });
        }
        Slot::Field(owner) => {
            let (position, _) = data_words::fields(program, *owner).find_as_typed(word.text())?;
            data_words::field_target(program, *owner, position)
        }
        Slot::RowName(id) => case(*id)?,
        Slot::Value(ty) => match *ty.present() {
            Type::Named(id) if program.types[id].kind != value::Kind::Record => case(id)?,
            Type::Named(id) if program.types[id].name.text() == word.text() => Target::Type(id),
            Type::Int
            | Type::Num
            | Type::Real
            | Type::Bool
            | Type::Text
            | Type::Dice
            | Type::Named(_)
            | Type::List(_)
            | Type::Set(_)
            | Type::Map(..)
            | Type::Odds(_)
            | Type::Optional(_)
            | Type::Never
            | Type::Unknown => return None,
        },
        Slot::Table(_) | Slot::Row(_) | Slot::File(_) | Slot::Unknown => return None,
    };
    let declares = matches!(word.slot, Slot::RowName(_));
    Some(Occurrence { span: word.span, meaning: Meaning::Declared(target), declares })
}
