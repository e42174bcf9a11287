//! Completion. The word at the cursor becomes a gap, and what could fill it is offered, the likeliest first.

mod data;
mod rules;

use std::collections::HashSet;
use std::sync::Arc;

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionTextEdit, Documentation, Position, TextEdit,
};

use super::describe::{documentation, signature};
use super::file_names;
use super::model::Model;
use crate::language::check::{GAP, Program, Role, Target};
use crate::language::diagnostic::wording;
use crate::language::project::named_files::FileKind;
use crate::language::source::Source;
use crate::language::syntax::ast::{Header, doc_text};
use crate::language::syntax::token::is_word_character;
use crate::language::value::Type;
use crate::tools::ide::occurrences::declaration;
use crate::tools::ide::subject::{FileRole, Subject};

/// Past this many, the list is narrowed by what has been typed, and the editor asks again.
const OFFERS: usize = 1000;

/// What completion needs to know beyond the file itself.
pub(crate) trait Surroundings {
    /// The headers of the sheets that the file could name.
    fn sheets(&self) -> Vec<Header>;

    /// The files of this kind that the text could name.
    fn file_names(&self, kind: FileKind, from: &Source) -> Vec<String>;

    /// The file's sheet, as it would be if the file held this text.
    fn model_with(&self, text: &str) -> Option<Arc<Model>>;
}

pub(crate) fn complete(subject: &Subject, at: Position, surroundings: &impl Surroundings) -> CompletionList {
    let offset = subject.positions().offset(at);
    let (before, after) = subject.source.text().split_at(offset);
    let (before, after) = (before.trim_end_matches(is_word_character), after.trim_start_matches(is_word_character));
    let (start, typed) = (before.len(), &subject.source.text()[before.len()..offset]);
    let gapped = Source::new(subject.source.name(), format!("{before}{GAP}{after}"));
    let quoted = file_names::at(subject, offset).and_then(|name| Some((name.kind, name.quoted?)));
    let quoted = quoted.filter(|(_, inside)| inside.start <= offset && offset <= inside.end);
    let (replaced, typed) = match &quoted {
        Some((_, inside)) => (inside.clone(), &subject.source.text()[inside.start..offset]),
        None => (start..offset, typed),
    };
    let offers = match subject.role {
        _ if let Some((kind, _)) = quoted => Some(files(surroundings, kind, &subject.source)),
        _ if typed.starts_with(|first: char| first.is_ascii_digit()) => None,
        FileRole::Rules(_) => rules::offers(surroundings, subject, &gapped, start),
        _ => data::offers(surroundings, subject, &gapped, start),
    };
    let (mut offers, mut seen) = (offers.unwrap_or_default(), HashSet::new());
    offers.retain(|offer| seen.insert(offer.label.clone()));
    let is_incomplete = offers.len() > OFFERS;
    if is_incomplete {
        offers.retain(|offer| wording::folded(&offer.label).contains(&wording::folded(typed)));
        offers.truncate(OFFERS);
    }
    let range = subject.positions().range(replaced);
    for (rank, offer) in offers.iter_mut().enumerate() {
        let new_text = offer.insert_text.take().unwrap_or_else(|| offer.label.clone());
        offer.text_edit = Some(CompletionTextEdit::Edit(TextEdit { range, new_text }));
        offer.sort_text = Some(format!("{rank:04}"));
    }
    CompletionList { is_incomplete, items: offers }
}

fn plain(label: &str, kind: CompletionItemKind) -> CompletionItem {
    CompletionItem { label: label.to_owned(), kind: Some(kind), ..CompletionItem::default() }
}

fn keywords(words: &[&str]) -> Vec<CompletionItem> {
    words.iter().map(|word| plain(word, CompletionItemKind::KEYWORD)).collect()
}

fn declared(program: &Program, target: Target) -> CompletionItem {
    let name = match target {
        Target::Case(id, tag) => &program.types[id].cases()[tag as usize].name,
        _ => declaration(program, target).map_or("", |name| name.text()),
    };
    let kind = match target {
        Target::Rule(rule) if program[rule].role == Role::Function => CompletionItemKind::FUNCTION,
        Target::Rule(rule) if matches!(program[rule].role, Role::Input { .. }) => CompletionItemKind::PROPERTY,
        Target::Rule(_) | Target::Local(_) => CompletionItemKind::VARIABLE,
        Target::Type(_) => CompletionItemKind::CLASS,
        Target::Case(..) => CompletionItemKind::ENUM_MEMBER,
        Target::Field(..) => CompletionItemKind::FIELD,
    };
    let documentation = documentation(program, target).map(Documentation::String);
    CompletionItem { detail: Some(signature(program, target)), documentation, ..plain(name, kind) }
}

/// The values of a type that are single words. `none` is spelt differently in rules and in data.
fn cases(program: &Program, ty: &Type, none: &str) -> Vec<CompletionItem> {
    let mut offers = match *ty.present() {
        Type::Named(id) => {
            (0..program.types[id].cases().len()).map(|tag| declared(program, Target::Case(id, tag as u32))).collect()
        }
        Type::Bool => keywords(&["true", "false"]),
        Type::Int
        | Type::Num
        | Type::Real
        | Type::Text
        | Type::Dice
        | Type::List(_)
        | Type::Set(_)
        | Type::Map(..)
        | Type::Odds(_)
        | Type::Optional(_)
        | Type::Never
        | Type::Unknown => Vec::new(),
    };
    offers.extend((ty.present() != ty).then(|| plain(none, CompletionItemKind::KEYWORD)));
    offers
}

fn files(surroundings: &impl Surroundings, kind: FileKind, from: &Source) -> Vec<CompletionItem> {
    surroundings.file_names(kind, from).iter().map(|name| plain(name, CompletionItemKind::FILE)).collect()
}

fn sheets(surroundings: &impl Surroundings) -> Vec<CompletionItem> {
    let offer = |header: Header| {
        let documentation = header.doc.as_ref().map(doc_text).map(Documentation::String);
        Some(CompletionItem { documentation, ..plain(header.sheet?.text(), CompletionItemKind::MODULE) })
    };
    surroundings.sheets().into_iter().filter_map(offer).collect()
}
