//! What the rules say of their form, in `//!` comments: groups, order and plain titles.
//!
//! ```text
//! //! # Basics                           a group of inputs
//! //! - level: Hit dice. Up to 100.      a title, and help in place of the input's own comment
//! //! + motto (long)                     a rare field, whose text runs to sentences
//! //! # `Attack`                         the fields or cases of a type
//! ```
//!
//! They are comments, so they can change no value and refuse no file. Where two lines name one thing, the later moves
//! it, and keeps whichever of its title and help it does not give itself.

use std::collections::HashMap;

use crate::language::check::Program;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::limits::REPORTED_ERRORS;
use crate::language::sheet::Sheet;
use crate::language::source::{Source, Span};

pub(super) const MARK: &str = "//!";

pub(super) struct Line {
    name: Span,
    pub(super) order: usize,
    /// The group's title, or the type's name.
    pub(super) heading: String,
    pub(super) title: Option<String>,
    pub(super) help: Option<String>,
    pub(super) is_rare: bool,
    pub(super) is_long: bool,
}

#[derive(Default)]
pub(super) struct Outline {
    groups: Vec<String>,
    /// By the type, or `None` for the sheet, and then by name.
    lines: HashMap<Option<String>, HashMap<String, Line>>,
    count: usize,
}

impl Outline {
    /// The sheets that it holds have a say in their own types.
    pub(super) fn of(sheet: &Sheet) -> Self {
        let mut outline = Self::default();
        for held in &sheet.identity().held {
            held.identity().rules.iter().for_each(|source| outline.read(source));
        }
        outline.groups.clear();
        outline.lines.remove(&None);
        sheet.identity().rules.iter().for_each(|source| outline.read(source));
        outline
    }

    fn read(&mut self, source: &Source) {
        let (mut heading, mut end) = (None, 0);
        for line in source.text().split_inclusive('\n') {
            end += line.len();
            let Some(text) = line.trim_start().strip_prefix(MARK).map(str::trim_start) else { continue };
            if let Some(title) = text.strip_prefix('#').map(str::trim) {
                if type_named(title).is_none() && !self.groups.iter().any(|group| group == title) {
                    self.groups.push(title.to_owned());
                }
                heading = Some(title);
            } else if let (Some(heading), Some(item)) = (heading, text.strip_prefix(['-', '+']).map(str::trim_start)) {
                self.add(heading, &source.span(end - item.len()..end), text.starts_with('+'));
            }
        }
    }

    /// `item` is `name (long): Title. Help.`, of which only the name is needed.
    fn add(&mut self, heading: &str, item: &Span, is_rare: bool) {
        let (head, words) = item.text().split_once(':').unwrap_or((item.text(), ""));
        let name = head.trim_end().trim_end_matches("(long)").trim_end();
        let (title, help) = words.split_once(". ").unwrap_or((words, ""));
        let unless_blank = |text: &str| (!text.trim().is_empty()).then(|| text.trim().to_owned());
        let start = item.range().start;
        let lines = self.lines.entry(type_named(heading).map(str::to_owned)).or_default();
        let (earlier_title, earlier_help) = lines.remove(name).map_or((None, None), |line| (line.title, line.help));
        let line = Line {
            name: item.source().span(start..start + name.len()),
            order: self.count,
            heading: heading.to_owned(),
            title: unless_blank(title.trim_end().trim_end_matches('.')).or(earlier_title),
            help: unless_blank(help).or(earlier_help),
            is_rare,
            is_long: head.trim_end().ends_with("(long)"),
        };
        self.count += 1;
        lines.insert(name.to_owned(), line);
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = String> {
        self.groups.iter().cloned()
    }

    /// `owner` is a type's name, or `None` for the sheet.
    pub(super) fn line(&self, owner: Option<&str>, name: &str) -> Option<&Line> {
        self.lines.get(&owner.map(str::to_owned))?.get(name)
    }

    pub(super) fn lists(&self, owner: &str) -> bool {
        self.lines.contains_key(&Some(owner.to_owned()))
    }

    /// A warning for each line that names nothing, and so would do nothing.
    pub(super) fn unknown_names(&self, program: &Program) -> Vec<Diagnostic> {
        let mut unknown: Vec<(&Line, Vec<&str>)> = Vec::new();
        for (owner, lines) in &self.lines {
            let types = program.types.all.iter().filter(|named| Some(named.name.text()) == owner.as_deref());
            let names: Vec<&str> = match owner {
                Some(_) => types.flat_map(|named| named.fields.names().chain(named.case_names())).collect(),
                None => program.public_names().collect(),
            };
            let strays = lines.values().filter(|line| !names.contains(&line.name.text()));
            unknown.extend(strays.take(REPORTED_ERRORS).map(|line| (line, names.clone())));
        }
        unknown.sort_by_key(|(line, _)| line.order);
        let warn = |(line, names): (&Line, Vec<&str>)| {
            Diagnostic::warning(
                Code::UnknownName,
                format!("the form lists `{}`, which is not declared", line.name.text()),
            )
            .label(&line.name, format!("under {}", line.heading))
            .suggest(&line.name, names)
        };
        unknown.into_iter().take(REPORTED_ERRORS).map(warn).collect()
    }
}

fn type_named(heading: &str) -> Option<&str> {
    heading.strip_prefix('`')?.strip_suffix('`')
}
