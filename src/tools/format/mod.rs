//! Lays out rules and data. Spaces, indentation and last commas are its own; an author's line breaks stay wherever a line
//! may break, and a line that is too long gets more.
//!
//! Invariant: no token changes but a list's last comma, no comment is lost, and formatting again changes nothing.

mod data;
mod gap;
mod layout;
mod page;
mod rules;

use pretty::Arena;

use crate::language::diagnostic::Result;
use crate::language::source::Source;
use crate::language::syntax::token::{self, Kind, UNRESERVED_KEYWORDS};
use layout::{Layout, Piece};

/// The formatted text, without a byte-order mark. A source whose name does not tell its kind is told by its first word.
pub(crate) fn format(source: &Source) -> Result<String> {
    let starts_like_rules = || {
        let first = token::scan(source.text()).find(|token| !token.is_comment());
        first
            .is_none_or(|first| first.kind == Kind::Keyword || UNRESERVED_KEYWORDS.contains(&first.text(source.text())))
    };
    let is_data = source.has_extension("ron") || source.has_extension("json");
    if source.has_extension("rules") || (!is_data && starts_like_rules()) { rules(source) } else { data(source) }
}

pub(crate) fn rules(source: &Source) -> Result<String> {
    settle(source, rules::declarations)
}

pub(crate) fn data(source: &Source) -> Result<String> {
    settle(source, data::document)
}

/// A new break can call for another around it, so the text is laid out until it stays as it is. That also proves that it
/// still parses. Breaks are only ever added, and two rounds nearly always do.
fn settle(source: &Source, pieces: for<'a> fn(Layout<'a>, &'a Source) -> Result<Vec<Piece<'a>>>) -> Result<String> {
    const MOST_ROUNDS: usize = 8;
    let mut source = source.clone();
    for _ in 0..MOST_ROUNDS {
        let text = {
            let arena = Arena::new();
            let layout = Layout::new(&arena, source.text());
            page::print(layout.file(pieces(layout, &source)?), &source)?
        };
        if text == source.text() {
            break;
        }
        source = Source::new(source.name(), text);
    }
    Ok(source.text().to_owned())
}
