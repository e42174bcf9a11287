//! The steps at which an explanation ends: inputs, tables' cells and other constants, each with its place in the data.

use super::subject::Subject;
use super::{Change, Kind, Run, Step};
use crate::language::check::{Feed, Fills};
use crate::language::source::Span;
use crate::language::value::{Named, Part, Value};

impl<'a> Run<'a> {
    /// An input that is left out keeps the place of its default.
    pub(super) fn describe_input(&self, input: usize, subject: &Subject<'_>, step: &mut Step) {
        if !self.instance.is_given(input) {
            step.kind = Kind::Default;
            return;
        }
        let path = &subject.path;
        let mut settings = self.instance.settings().iter().map(|(set, _)| set).filter(|set| set.root == input);
        if settings.any(|set| set.parts.starts_with(path) || path.starts_with(&set.parts)) {
            (step.kind, step.changed_by, step.place) = (Kind::Input, Some(Change::Set), None);
            return;
        }
        // Finding a key reads every key before it, and finding a field that is left out reads its whole record.
        let is_keyed = path.iter().any(|part| matches!(part, Part::Key(_)));
        self.spend(if is_keyed || subject.is_field() { 20 * subject.whole.value.size() } else { 0 });
        let is_left_out = subject.is_field() && self.places.find_exactly(input, path).is_none();
        step.kind = if is_left_out { Kind::Default } else { Kind::Input };
        step.changed_by = None;
        step.place = self.places.find(input, path).map(|place| place.to_string());
    }

    pub(super) fn describe_cell(&self, column: usize, row: u32, step: &mut Step) {
        let Some((feed, table)) = self.table_of(column) else { return };
        step.doc = self.doc(table.fields.all[column - feed.data].doc.as_ref().or(table.doc.as_ref()));
        let (layer, case) = (feed.origins.rows.get(row as usize), &table.cases()[row as usize]);
        describe_row(feed, layer.map(|&layer| (layer, &case.span)), step);
    }

    pub(super) fn describe_constant(&self, data: usize, path: &[Part], step: &mut Step) {
        let is_it = |feed: &&Feed| feed.data == data && matches!(feed.fills, Fills::Constant(_));
        let Some(feed) = self.feeds().find(is_it) else { return };
        let key = if let Some(Part::Key(key)) = path.first() { key } else { &Value::None };
        describe_row(feed, feed.origins.keys.get(key).map(|(layer, place)| (*layer, place)), step);
    }

    /// The table that a column of the program's data belongs to.
    pub(super) fn table_of(&self, column: usize) -> Option<(&'a Feed, &'a Named)> {
        self.feeds().find_map(|feed| {
            let Fills::Table(id) = feed.fills else { return None };
            let table = &self.program.types[id];
            (feed.data..feed.data + table.fields.all.len()).contains(&column).then_some((feed, table))
        })
    }

    fn feeds(&self) -> impl Iterator<Item = &'a Feed> {
        self.spend(self.program.feeds.len() as u64);
        self.program.feeds.iter()
    }
}

/// A whole map has no row of its own. It keeps the place of its declaration, and is changed if any of its rows may be.
fn describe_row(feed: &Feed, row: Option<(usize, &Span)>, step: &mut Step) {
    let layers = row.map_or(&feed.layers[..], |(layer, _)| &feed.layers[layer..=layer]);
    step.kind = Kind::Table;
    step.changed_by = layers.iter().any(|layer| layer.in_house_rule).then_some(Change::HouseRule);
    step.place = row.map(|(_, place)| place.to_string()).or(step.place.take());
}
