//! The places in a data file that name another file: a parent, a house rule or a member.

use std::ops::Range;

use super::data_words::{self, Slot};
use super::subject::Subject;
use crate::language::check::Program;
use crate::language::data::Mention;
use crate::language::project::named_files::FileKind;

pub(crate) struct FileName {
    pub(crate) kind: FileKind,
    pub(crate) mention: Mention,
    /// What lies between its quotes, if it has any.
    pub(super) quoted: Option<Range<usize>>,
}

/// The kind of file that may be named in a slot.
pub(super) fn kind_for(program: &Program, slot: &Slot) -> Option<FileKind> {
    match slot {
        Slot::File(kind) => Some(*kind),
        Slot::Value(ty) if program.types.is_sheet(ty) => Some(FileKind::Data),
        _ => None,
    }
}

/// The name that the cursor is in, which may be half written.
pub(crate) fn at(subject: &Subject, offset: usize) -> Option<FileName> {
    let words = data_words::words(subject, &subject.source);
    let word = words.into_iter().rfind(|word| word.span.range().start <= offset && offset <= word.span.range().end)?;
    let kind = kind_for(subject.model()?.program(), &word.slot)?;
    let (text, Range { start, end }) = (subject.source.text(), word.span.range());
    if !word.span.text().starts_with('"') {
        let mention = Mention { text: word.text().to_owned(), span: word.span };
        return (!text[end..].starts_with('(')).then_some(FileName { kind, mention, quoted: None });
    }
    // A quote that is not closed yet runs on over what follows.
    let length = text[start + 1..end].find(['"', '\n', '\r', ',', ')', ']']).unwrap_or(end - start - 1);
    let quoted = start + 1..start + 1 + length;
    let mention = Mention { text: text[quoted.clone()].to_owned(), span: word.span };
    Some(FileName { kind, mention, quoted: Some(quoted) })
}
