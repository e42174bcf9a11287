//! What every format's reader does to set its keys out as a book's rows.

use super::node::{Node, Object};
use crate::tools::statblock::block::{Block, Printed};
use crate::tools::statblock::read::markup;
use crate::tools::statblock::read::passage::Passage;
use crate::tools::statblock::read::pattern::one_line;

/// A block with nothing but the creature's name.
pub(super) fn named(node: Node<'_>, creature: &Object<'_>) -> Block {
    let name = creature.text(&["name"]);
    let span = if name.len() > 0 { name.whole_span() } else { node.opening() };
    Block { name: Printed { value: one_line(name.text()), span }, ..Block::default() }
}

/// `text`, with words of our own around it. If it is empty, so is the result.
pub(super) fn between(before: &str, text: &Passage, after: &str) -> Passage {
    let mut whole = Passage::default();
    if text.len() > 0 {
        whole.put(before, text.span(0..0));
        whole.append(text);
        whole.add(after);
    }
    whole
}

/// Those of `parts` that are not empty, with `separator` between them.
pub(super) fn joined(parts: impl IntoIterator<Item = Passage>, separator: &str) -> Passage {
    let mut whole = Passage::default();
    for part in parts.into_iter().filter(|part| part.len() > 0) {
        whole.add(if whole.len() > 0 { separator } else { "" });
        whole.append(&part);
    }
    whole
}

/// A description without its Markdown.
pub(super) fn plain(text: &Passage) -> Passage {
    let plain = markup::strip(text).plain;
    plain.slice(0..plain.text().trim_end().len())
}

pub(super) fn list(node: Node<'_>) -> Passage {
    joined(node.items().into_iter().map(Node::text), ", ")
}

/// Appends `name value` for each pair.
pub(super) fn add_all<'a>(text: &mut Passage, pairs: impl Iterator<Item = (&'a str, Node<'a>)>) {
    for (name, value) in pairs {
        text.add(if text.len() > 0 { ", " } else { "" });
        text.put(&format!("{} ", name.replace(['_', '-'], " ")), value.opening());
        text.append(&value.text());
    }
}

/// Keeps, as lore, the family that a book files the creature under, and where it lives.
pub(super) fn keep_shelving(block: &mut Block, creature: &Object<'_>, habitat_key: &str) {
    for (name, key) in [("Group", "group"), ("Habitat", habitat_key)] {
        if let Some(words) = creature.get(key).map(list).filter(|words| words.len() > 0) {
            block.keep_as_lore(name, words.text());
        }
    }
}
