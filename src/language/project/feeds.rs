//! Finds and parses the files that `from "path"` names.

use std::collections::HashMap;

use super::allowance::Allowance;
use super::{Files, files};
use crate::language::check::{Feed, Fills, Layer, Program};
use crate::language::data::{self, Filling, MemberReader, Room};
use crate::language::diagnostic::{Code, Diagnostic, Errors};
use crate::language::source::Source;
use crate::language::value::Case;

pub(super) struct Feeds<'a> {
    homes: &'a [&'a Files],
    /// By the place of the feed's name, which a later table may hide. A table's files are parsed while it is
    /// checked, and kept until its cells can be typed.
    tables: HashMap<(String, usize), Filling>,
    sources: Vec<Source>,
    allowance: &'a mut Allowance,
}

impl<'a> Feeds<'a> {
    pub(super) fn new(homes: &'a [&'a Files], allowance: &'a mut Allowance) -> Self {
        Self { homes, tables: HashMap::new(), sources: Vec::new(), allowance }
    }

    pub(super) fn rows(&mut self, feed: &Feed, errors: &mut Errors) -> Option<Vec<(usize, Case)>> {
        let filling = self.filling(feed, errors)?;
        let rows = data::table_rows(feed, &filling, errors)?;
        self.tables.insert(place_of(feed), filling);
        Some(rows)
    }

    /// Reads every table and constant into the program, and gives the files read.
    pub(super) fn fill(
        mut self,
        program: &mut Program,
        members: &mut dyn MemberReader,
        errors: &mut Errors,
    ) -> Vec<Source> {
        let mut room = Room::default();
        for index in 0..program.feeds.len() {
            if self.allowance.verdict().is_err() {
                break;
            }
            let filling = match &program.feeds[index] {
                feed @ Feed { fills: Fills::Table(_), .. } => self.tables.remove(&place_of(feed)),
                feed => self.filling(feed, errors),
            };
            filling.into_iter().for_each(|filling| data::fill(program, index, &filling, members, &mut room, errors));
        }
        self.sources
    }

    fn filling(&mut self, feed: &Feed, errors: &mut Errors) -> Option<Filling> {
        let mut whole = true;
        let mut filling = Filling::new();
        for layer in &feed.layers {
            // A file that fails to read is not charged for, so there must be an end to trying.
            if errors.is_full() {
                return None;
            }
            let sources = errors.take(self.sources(layer).map_err(|error| error.label(&layer.path, "named here")));
            let nodes: Vec<_> = sources.iter().flatten().filter_map(|source| data::parse(source, errors)).collect();
            whole &= sources.as_ref().is_some_and(|sources| sources.len() == nodes.len());
            self.sources.extend(sources.into_iter().flatten());
            filling.push(nodes);
        }
        whole.then_some(filling)
    }

    fn sources(&mut self, layer: &Layer) -> Result<Vec<Source>, Diagnostic> {
        let (home, written) = (self.homes[layer.module], &layer.path);
        self.allowance.name(written)?;
        let path = files::join("data", written.text())?;
        let (folder, pattern) = path.rsplit_once('/').unwrap_or(("", &path));
        if folder.contains('*') {
            return Err(Diagnostic::new(Code::BadGlob, "a `*` can stand only in the last part of a path")
                .help("name the folder in full"));
        }
        if !pattern.contains('*') {
            let source = home.read(&path).map_err(|error| match error.kind() {
                Code::MissingFile => error.help("the path starts in the project's `data/`").suggest(
                    written,
                    home.list("data", true).iter().flatten().filter_map(|path| path.strip_prefix("data/")),
                ),
                _ => error,
            })?;
            return self.allowance.read(&source, written).map(|()| vec![source]);
        }
        let paths: Vec<String> =
            home.list(folder, false)?.into_iter().filter(|path| matches(pattern, &path[folder.len() + 1..])).collect();
        if paths.is_empty() {
            return Err(Diagnostic::new(Code::MissingFile, format!("no file matches `{}`", home.name(&path)))
                .help("the path starts in the project's `data/`"));
        }
        paths[1..].iter().try_for_each(|_| self.allowance.name(written))?;
        let read =
            |path: &String| home.read(path).and_then(|source| self.allowance.read(&source, written).map(|()| source));
        paths.iter().map(read).collect()
    }
}

fn place_of(feed: &Feed) -> (String, usize) {
    (feed.name.source().name().to_owned(), feed.name.range().start)
}

/// Whether a name fits a pattern in which `*` stands for any text.
pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let (first, last) = (pieces.next().unwrap_or_default(), pieces.next_back().unwrap_or_default());
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.and_then(|middle| pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}
