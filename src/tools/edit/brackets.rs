//! The items between a pair of brackets, as text: replaces, removes or adds one, in the style of its neighbours.
//!
//! Invariant: a comment goes only if it lies inside what is replaced or removed.

use std::ops::Range;

use crate::language::data::Node;
use crate::language::data::ron::token::{Lexer, TokenKind, tokens};
use crate::language::source::Source;

const SPACES: [char; 2] = [' ', '\t'];

pub(super) struct Brackets<'a> {
    source: &'a Source,
    inside: Range<usize>,
    items: Vec<Item>,
}

struct Item {
    /// With its field's name or its key.
    range: Range<usize>,
    value_start: usize,
    comma: Option<usize>,
}

impl<'a> Brackets<'a> {
    /// `None` for a value without brackets.
    pub(super) fn of(node: &'a Node) -> Option<Self> {
        let source = node.span.source();
        let text = source.text();
        let mut tokens = tokens(text, node.span.range());
        let opener = tokens.find(|token| matches!(&text[token.clone()], "(" | "[" | "{"))?;
        let inside = opener.end..node.span.range().end - 1;
        let (mut items, mut depth, mut follows_colon) = (Vec::<Item>::new(), 0, false);
        for token in tokens.take_while(|token| token.start < inside.end) {
            let word = &text[token.clone()];
            match items.last_mut().filter(|item| item.comma.is_none()) {
                Some(item) if depth == 0 && word == "," => item.comma = Some(token.start),
                Some(item) if follows_colon => (item.value_start, item.range.end) = (token.start, token.end),
                Some(item) => item.range.end = token.end,
                None => items.push(Item { value_start: token.start, range: token, comma: None }),
            }
            follows_colon = depth == 0 && word == ":";
            depth += i32::from(matches!(word, "(" | "[" | "{")) - i32::from(matches!(word, ")" | "]" | "}"));
        }
        Some(Self { source, inside, items })
    }

    pub(super) fn count(&self) -> usize {
        self.items.len()
    }

    pub(super) fn replace(&self, position: usize, value: &Source) -> Source {
        let Item { range, value_start, .. } = &self.items[position];
        spliced(self.source, vec![(*value_start..range.end, self.fitted(value, self.indent_at(*value_start)))])
    }

    /// The new item gets a line of its own if the closing bracket has one.
    pub(super) fn append(&self, label: &str, value: &Source) -> Source {
        let (text, last) = (self.source.text(), self.items.last());
        let end = self.inside.start + text[self.inside.clone()].trim_end().len();
        let ends_in_comma = last.map_or(!self.source.has_extension("json"), |last| last.comma.is_some());
        let comma = if ends_in_comma { "," } else { "" };
        let (at, added) = if let Some(length) = text[end..self.inside.end].find(['\r', '\n']) {
            let indent = match last {
                Some(last) if text[self.inside.start..last.range.start].contains('\n') => {
                    self.indent_at(last.range.start).to_owned()
                }
                _ => format!("{}    ", self.indent_at(self.inside.end)),
            };
            let value = self.fitted(value, &indent);
            (end + length, format!("{}{indent}{label}{value}{comma}", self.source.line_ending()))
        } else {
            let is_tight = matches!(&self.items[..], [.., before, last] if before.range.end + 1 == last.range.start);
            let space = if last.is_none() || is_tight { "" } else { " " };
            let value = self.fitted(value, self.indent_at(end));
            (end, format!("{space}{label}{value}{}", if last.is_some() { comma } else { "" }))
        };
        let mut changes = Vec::new();
        if let Some(last) = last.filter(|last| last.comma.is_none()) {
            changes.push((last.range.end..last.range.end, ",".to_owned()));
        }
        changes.push((at..at, added));
        spliced(self.source, changes)
    }

    pub(super) fn remove(&self, position: usize) -> Source {
        let Item { range, comma, .. } = &self.items[position];
        let removed = match *comma {
            Some(comma) if self.source.text()[range.end..comma].trim().is_empty() => {
                vec![self.with_its_space(range.start..comma + 1)]
            }
            Some(comma) => vec![self.with_its_space(range.clone()), comma..comma + 1],
            // The list did not end in a comma, and still does not.
            None => {
                let before = self.items[..position].last().and_then(|item| item.comma);
                before.map(|comma| comma..comma + 1).into_iter().chain([self.with_its_space(range.clone())]).collect()
            }
        };
        spliced(self.source, removed.into_iter().map(|range| (range, String::new())).collect())
    }

    /// A stretch with the spaces on one side of it, or with its whole line if nothing else is there.
    fn with_its_space(&self, range: Range<usize>) -> Range<usize> {
        let text = self.source.text();
        let (before, after) =
            (text[..range.start].trim_end_matches(SPACES), text[range.end..].trim_start_matches(SPACES));
        let next_line = after.strip_prefix("\r\n").or_else(|| after.strip_prefix('\n'));
        match next_line {
            Some(rest) if before.ends_with('\n') => before.len()..text.len() - rest.len(),
            _ if next_line.is_some() || text.len() - after.len() == self.inside.end => before.len()..range.end,
            _ => range.start..text.len() - after.len(),
        }
    }

    fn indent_at(&self, offset: usize) -> &str {
        let line = &self.source.text()[self.source.line_range(self.source.line_of(offset))];
        &line[..line.len() - line.trim_start_matches(SPACES).len()]
    }

    /// A value's text, with the file's line ends and indentation. A comment at either end could swallow what follows it.
    fn fitted(&self, value: &Source, indent: &str) -> String {
        let text = value.text().replace("\r\n", "\n");
        let (mut fitted, mut end, mut kept) = (String::new(), None, 0);
        for token in Lexer::new(&text, 0..text.len()).skip_while(|token| token.kind == TokenKind::Comment) {
            let space = &text[end.unwrap_or(token.range.start)..token.range.start];
            fitted += &space.replace('\n', &format!("\n{indent}"));
            fitted += &text[token.range.clone()];
            end = Some(token.range.end);
            if token.kind != TokenKind::Comment {
                kept = fitted.len();
            }
        }
        fitted[..kept].replace('\n', self.source.line_ending())
    }
}

/// The text with some stretches replaced. They are in order, and do not overlap.
pub(super) fn spliced(source: &Source, changes: Vec<(Range<usize>, String)>) -> Source {
    let mut text = source.text().to_owned();
    for (range, replacement) in changes.into_iter().rev() {
        text.replace_range(range, &replacement);
    }
    Source::new(source.name(), text)
}
