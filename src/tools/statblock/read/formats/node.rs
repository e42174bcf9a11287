//! JSON values that know where they stand in the file.
//!
//! `serde_json` does the parsing, one level at a time, and lends slices of the text, whose addresses
//! give the positions. The readers descend a fixed number of levels, so the work stays linear.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use crate::tools::statblock::block::Span;
use crate::tools::statblock::read::passage::Passage;
use crate::tools::statblock::read::pattern::Pattern;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    document: &'a Passage,
    raw: &'a str,
}

/// An object's members, less those that are null.
#[derive(Default)]
pub(super) struct Object<'a>(pub(super) BTreeMap<String, Node<'a>>);

impl<'a> Object<'a> {
    pub(super) fn get(&self, key: &str) -> Option<Node<'a>> {
        self.0.get(key).copied()
    }

    /// The first of `keys` that is there.
    pub(super) fn any(&self, keys: &[&str]) -> Option<Node<'a>> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// The text of the first of `keys` that is there, or nothing.
    pub(super) fn text(&self, keys: &[&str]) -> Passage {
        self.any(keys).map(Node::text).unwrap_or_default()
    }
}

impl<'a> Node<'a> {
    /// The values of a document, which may hold one a line.
    pub(super) fn parse(document: &'a Passage) -> serde_json::Result<Vec<Node<'a>>> {
        let values = serde_json::Deserializer::from_str(document.text()).into_iter::<&RawValue>();
        values.map(|raw| Ok(Node { document, raw: raw?.get() })).collect()
    }

    /// The value whose [`range`](Self::range) this is.
    pub(super) fn at(document: &'a Passage, range: Range<usize>) -> Self {
        Node { document, raw: document.get(range) }
    }

    pub(super) fn range(self) -> Range<usize> {
        let start = self.raw.as_ptr().addr() - self.document.text().as_ptr().addr();
        start..start + self.raw.len()
    }

    /// Where the value starts.
    pub(super) fn opening(self) -> Span {
        let start = self.range().start;
        self.document.span(start..start + 1)
    }

    pub(super) fn is_object(self) -> bool {
        self.raw.starts_with('{')
    }

    /// The items of a list; anything else is a list of itself.
    pub(super) fn items(self) -> Vec<Node<'a>> {
        match serde_json::from_str::<Vec<&RawValue>>(self.raw) {
            Ok(items) => items.into_iter().map(|raw| Node { raw: raw.get(), ..self }).collect(),
            Err(_) if self.raw == "null" || self.raw == "\"\"" => Vec::new(),
            Err(_) => vec![self],
        }
    }

    pub(super) fn object(self) -> Object<'a> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(self.raw).unwrap_or_default();
        let members = members.into_iter().filter(|(_, raw)| raw.get() != "null");
        Object(members.map(|(key, raw)| (key, Node { raw: raw.get(), ..self })).collect())
    }

    pub(super) fn written(self) -> Passage {
        self.document.slice(self.range())
    }

    /// A string with its escapes undone, the `name` of an object, a number in its plainest form, or anything else as written.
    pub(super) fn text(self) -> Passage {
        static ESCAPE: Pattern = Pattern::new(r"(?:\\u[0-9a-fA-F]{4})+|\\.");
        let node = if self.is_object() { self.object().get("name").unwrap_or(self) } else { self };
        let range = node.range();
        // A data frame writes 14 as `14.0`.
        if let Some(number) = node.raw.parse::<f64>().ok().filter(|_| node.raw.contains(['.', 'e', 'E'])) {
            return Passage::standing_for(&number.to_string(), self.document.span(range));
        }
        if !node.raw.starts_with('"') {
            return node.written();
        }
        let (mut text, mut at) = (Passage::default(), range.start + 1);
        for escape in ESCAPE.find_all(node.raw) {
            let escaped = range.start + escape.start()..range.start + escape.end();
            let character: serde_json::Result<String> = serde_json::from_str(&format!("\"{}\"", escape.as_str()));
            text.copy(self.document, at..escaped.start);
            at = escaped.end;
            text.put(character.as_deref().unwrap_or("\u{FFFD}"), self.document.span(escaped));
        }
        text.copy(self.document, at..range.end - 1);
        text
    }
}
