//! Fills tables and constants from their files, merging the rows that house rules add.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::read::{MemberReader, Reader, Room};
use super::ron::{Node, Shape};
use crate::language::check::{Feed, Fills, Origins, Program, unordered};
use crate::language::diagnostic::{Code, Diagnostic, Errors, wording};
use crate::language::limits::NAME_BYTES;
use crate::language::source::Span;
use crate::language::value::mistakes::repeated;
use crate::language::value::{Case, Declared, Domain, Named, Type, Value};

/// The parsed files of each of a feed's layers.
pub(crate) type Filling = Vec<Vec<Node>>;

/// Rows by key, each with its layer and place.
struct Merged<K, V>(BTreeMap<K, (usize, Span, V)>);

impl<K: Ord, V> Merged<K, V> {
    fn add(&mut self, feed: &Feed, layer: usize, (key, span, row): (K, Span, V), errors: &mut Errors) {
        match self.0.entry(key) {
            Entry::Vacant(entry) => _ = entry.insert((layer, span, row)),
            Entry::Occupied(mut entry) => match entry.get() {
                (first_layer, first, _) if *first_layer == layer => errors.push(repeated("row", &span, first)),
                (first_layer, first, _) if !feed.layers[layer].after.contains(first_layer) => {
                    let paths = [layer, *first_layer].map(|layer| &feed.layers[layer].path);
                    errors.push(
                        unordered(span.text(), paths[0], paths[1])
                            .label(&span, "this row")
                            .label(first, "and this row"),
                    );
                }
                _ => _ = entry.insert((layer, span, row)),
            },
        }
    }
}

/// Each file, with its layer.
fn files(filling: &Filling) -> impl Iterator<Item = (usize, &Node)> {
    filling.iter().enumerate().flat_map(|(layer, files)| files.iter().map(move |file| (layer, file)))
}

/// A table's cases, by name, each with its layer. `None` if a file is no table at all.
pub(crate) fn table_rows(feed: &Feed, filling: &Filling, errors: &mut Errors) -> Option<Vec<(usize, Case)>> {
    let before = errors.count();
    let rows = rows(feed, filling, errors);
    let cases = rows
        .0
        .into_values()
        .map(|(layer, span, name)| (layer, Case { name: name.into(), span, doc: None, payload: Box::default() }));
    let mut cases: Vec<(usize, Case)> = cases.collect();
    cases.sort_unstable_by(|(_, a), (_, b)| a.name.cmp(&b.name));
    (errors.count() == before).then_some(cases)
}

/// Each row's name, by its folded name.
fn rows(feed: &Feed, filling: &Filling, errors: &mut Errors) -> Merged<String, String> {
    let mut rows = Merged(BTreeMap::new());
    for (layer, file) in files(filling) {
        let Some(entries) = file.entries() else {
            let error = Diagnostic::new(Code::NotATable, format!("the rows of `{}` must be a map", feed.name.text()))
                .label(&file.head(), "not a map");
            errors.push(
                error
                    .label(&feed.layers[layer].path, "read here")
                    .help("write the file as `{ RowName: (field: value), ... }`"),
            );
            continue;
        };
        for (key, _) in entries {
            let span = key.node().span.clone();
            match key.node().word().and_then(case_name) {
                Some(name) => rows.add(feed, layer, (wording::folded(&name), span, name), errors),
                None => errors.push(
                    Diagnostic::new(Code::BadRowName, "this cannot name a row").label(&span, "not a name").help(
                        format!(
                            "start with a letter and use at most {NAME_BYTES} letters and digits, as in `LongRope`"
                        ),
                    ),
                ),
            }
        }
    }
    rows
}

/// `LongRope`, from that or from `long_rope` or `long rope`.
fn case_name(written: &str) -> Option<String> {
    let capitalise =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    let name: String = written.replace(['\'', '’'], "").split(['_', '-', ' ']).map(capitalise).collect();
    let is_name = |name: &str| {
        name.len() <= NAME_BYTES
            && name.starts_with(char::is_alphabetic)
            && name.chars().all(crate::language::syntax::token::is_word_character)
    };
    if is_name(written) && written.starts_with(char::is_uppercase) {
        Some(written.to_owned())
    } else {
        Some(name).filter(|name| is_name(name))
    }
}

/// Reads a feed's values into the program.
pub(crate) fn fill(
    program: &mut Program,
    index: usize,
    filling: &Filling,
    members: &mut dyn MemberReader,
    room: &mut Room,
    errors: &mut Errors,
) {
    let (feed, mut origins) = (&program.feeds[index], Origins::default());
    let mut reader = Reader::new(&program.types, errors).holding(members);
    reader.room = *room;
    let values = match &feed.fills {
        Fills::Table(id) => columns(&mut reader, &program.types[*id], filling, &mut origins),
        Fills::Constant(declared) => constant(&mut reader, declared, feed, filling, &mut origins).into_iter().collect(),
    };
    *room = reader.room;
    program.data[feed.data..].iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
    program.feeds[index].origins = origins.into();
}

fn columns(reader: &mut Reader<'_>, table: &Named, filling: &Filling, origins: &mut Origins) -> Vec<Value> {
    // Each case has the place of the row that won. A table may have a million, so they are not merged a second time.
    let mut rows: Vec<Option<(usize, &Node)>> = vec![None; table.cases().len()];
    for (layer, file) in files(filling) {
        for (key, row) in file.entries().unwrap_or_default() {
            let tag = key.node().word().and_then(case_name).and_then(|name| table.tag(&name));
            if let Some(tag) = tag.filter(|&tag| table.cases()[tag as usize].span == key.node().span) {
                rows[tag as usize] = Some((layer, row));
            }
        }
    }
    let mut columns = vec![Vec::new(); table.fields.all.len()];
    for (_, row) in rows.iter().flatten() {
        for (column, cell) in columns.iter_mut().zip(reader.record(row, table).into_iter().flatten()) {
            column.push(cell);
        }
    }
    origins.rows = rows.iter().map(|row| row.map_or(0, |(layer, _)| layer)).collect();
    columns.into_iter().map(Value::list).collect()
}

fn constant(
    reader: &mut Reader<'_>,
    declared: &Declared,
    feed: &Feed,
    filling: &Filling,
    origins: &mut Origins,
) -> Option<Value> {
    let mut files = files(filling);
    if let Type::List(member) = &declared.ty
        && reader.types.is_sheet(member)
    {
        return members_in(reader, member, files.map(|(_, file)| file));
    }
    let Type::Map(key, value) = &declared.ty else {
        let (first, second) = (files.next()?, files.next());
        origins.keys.insert(Value::None, (first.0, first.1.head()));
        let Some((layer, _)) = second else { return reader.declared(first.1, declared) };
        let error = Diagnostic::new(
            Code::NotATable,
            format!("`{}` is not a map, so it cannot be merged from several files", feed.name.text()),
        );
        return reader.refuse(error.label(&feed.layers[layer].path, "a second file").help("read it from one file"));
    };
    let mut merged = Merged(BTreeMap::new());
    for (layer, file) in files {
        for (key, value, span) in reader.map(file, key, value, &declared.domain).into_iter().flatten() {
            merged.add(feed, layer, (key, span, value), reader.errors);
        }
    }
    origins.keys.extend(merged.0.iter().map(|(key, (layer, span, _))| (key.clone(), (*layer, span.clone()))));
    Some(Value::map(merged.0.into_iter().map(|(key, (.., value))| (key, value))))
}

/// Each file is one member, or a list of them.
fn members_in<'a>(reader: &mut Reader<'_>, member: &Type, files: impl Iterator<Item = &'a Node>) -> Option<Value> {
    let nodes = files.flat_map(|file| match &file.shape {
        Shape::List(items) => &items[..],
        _ => std::slice::from_ref(file),
    });
    let members: Vec<Option<Value>> = nodes.map(|node| reader.value(node, member, &Domain::Any)).collect();
    members.into_iter().collect::<Option<_>>().map(Value::list)
}
