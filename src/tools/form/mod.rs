//! Describes a sheet's inputs, so that a front can draw a form for any game, and fills that form from a data file.
//!
//! Invariant: nothing is evaluated, so a file with a wrong value, or without a required one, still has its form.

mod filled;
mod kinds;
mod outline;
mod written;

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use serde_json::Value as Json;

use crate::language::check::RuleId;
use crate::language::diagnostic::Diagnostic;
use crate::language::sheet::Sheet;
use crate::language::source::Span;
use crate::language::syntax::ast::doc_text;
use crate::language::value::{self, TypeId};
pub(crate) use filled::FilledForm;
use kinds::FieldType;
use outline::{Line, Outline};
#[cfg(feature = "ide")]
pub(crate) use written::path_at;

#[derive(Serialize)]
pub(crate) struct Form {
    sheet: String,
    doc: Option<String>,
    groups: Vec<Group>,
    outputs: Vec<Field>,
    records: BTreeMap<String, Vec<Field>>,
    choices: BTreeMap<String, Vec<Case>>,
    /// For lines of the outline that name nothing.
    #[serde(skip)]
    pub(crate) warnings: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Group {
    title: String,
    fields: Vec<Field>,
}

#[derive(Serialize)]
struct Field {
    name: String,
    title: String,
    doc: Option<String>,
    #[serde(rename = "type")]
    ty: FieldType,
    required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<Json>,
    rare: bool,
    long: bool,
}

#[derive(Serialize)]
struct Case {
    name: String,
    title: String,
    doc: Option<String>,
    payload: Vec<FieldType>,
    /// A title for each part of the payload, or none at all.
    labels: Vec<String>,
}

struct Builder<'a> {
    sheet: &'a Sheet,
    outline: &'a Outline,
    /// The key of each type met so far. Two types may have one name, where a house rule hides the sheet's.
    keys: HashMap<TypeId, String>,
    records: BTreeMap<String, Vec<Field>>,
    choices: BTreeMap<String, Vec<Case>>,
}

impl Form {
    pub(crate) fn new(sheet: &Sheet) -> Self {
        let outline = Outline::of(sheet);
        let mut builder = Builder {
            sheet,
            outline: &outline,
            keys: HashMap::new(),
            records: BTreeMap::new(),
            choices: BTreeMap::new(),
        };
        let (groups, outputs) = (builder.groups(), builder.outputs());
        Self {
            sheet: sheet.name().to_owned(),
            doc: sheet.identity().header.as_ref().and_then(|name| opening_comment(name.source().text())),
            groups,
            outputs,
            records: builder.records,
            choices: builder.choices,
            warnings: outline.unknown_names(sheet.program()),
        }
    }

    /// A line for each input, under its group's title.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        for group in &self.groups {
            text += &format!("{}\n", group.title);
            for field in &group.fields {
                text += &format!("  {}: {}\n", field.name, field.title);
            }
        }
        text
    }
}

impl Builder<'_> {
    /// The outline's groups, and then one for each file whose inputs it leaves out.
    fn groups(&mut self) -> Vec<Group> {
        let (program, outline) = (self.sheet.program(), self.outline);
        let mut placed: Vec<(usize, String, Field)> = Vec::new();
        for (position, input) in program.inputs.all.iter().enumerate() {
            let rule = program.input_rules[position];
            if program.is_hidden(rule) || program.replacement_of(position).is_some() {
                continue;
            }
            let line = outline.line(None, input.name.text());
            let mut field = self.field(input, None, program.is_required(position));
            field.doc = field.doc.or_else(|| self.doc_of(rule));
            placed.push(match line {
                Some(line) => (line.order, line.heading.clone(), field),
                None => (usize::MAX, title_of_file(input.name.source().name()), field),
            });
        }
        placed.sort_by_key(|(order, _, _)| *order);

        let mut groups: Vec<Group> = outline.groups().map(|title| Group { title, fields: Vec::new() }).collect();
        for (_, title, field) in placed {
            match groups.iter_mut().find(|group| group.title == title) {
                Some(group) => group.fields.push(field),
                None => groups.push(Group { title, fields: vec![field] }),
            }
        }
        groups.retain(|group| !group.fields.is_empty());
        groups
    }

    fn outputs(&mut self) -> Vec<Field> {
        let program = self.sheet.program();
        let mut outputs = Vec::new();
        for &rule in &program.outputs {
            let (name, declared) = (program[rule].name.clone(), program[rule].ty.clone().into());
            let mut field = self.field(&value::Field { name, doc: None, declared, default: None }, None, false);
            field.doc = field.doc.or_else(|| self.doc_of(rule));
            outputs.push(field);
        }
        outputs
    }

    fn doc_of(&self, rule: RuleId) -> Option<String> {
        Some(self.plain_words(&doc_text(self.sheet.program()[rule].doc.as_ref()?), None))
    }

    /// `record` is the one that has the field, unless the sheet itself has it.
    fn field(&mut self, field: &value::Field, record: Option<TypeId>, required: bool) -> Field {
        let types = &self.sheet.program().types;
        let owner = record.map(|record| types[record].name.text());
        let (name, line) = (field.name.text(), self.outline.line(owner, field.name.text()));
        let comment = field.doc.as_ref().map(doc_text).or_else(|| record.and_then(|_| comment_after(&field.name)));
        let is_left_out = owner.is_some_and(|owner| self.outline.lists(owner));
        let default =
            field.default.as_ref().map(|value| written::of_value(types.typed(&field.declared.ty, value), &[]));
        Field {
            name: name.to_owned(),
            title: title(name, line),
            doc: line.and_then(|line| line.help.clone()).or_else(|| Some(self.plain_words(&comment?, record))),
            ty: self.field_type(&field.declared.ty, &field.declared.domain),
            required,
            default,
            rare: !required && line.map_or(is_left_out, |line| line.is_rare),
            long: line.is_some_and(|line| line.is_long),
        }
    }

    /// A comment as one line, in which each `name` of a neighbouring field has become its title.
    fn plain_words(&self, comment: &str, record: Option<TypeId>) -> String {
        let program = self.sheet.program();
        let neighbours = record.map_or(&program.inputs, |record| &program.types[record].fields);
        let owner = record.map(|record| program.types[record].name.text());
        let mut words = String::new();
        for (position, piece) in comment.replace('\n', " ").split('`').enumerate() {
            words += &match (position % 2, neighbours.find(piece)) {
                (0, _) => piece.to_owned(),
                (_, Some(_)) => format!("“{}”", title(piece, self.outline.line(owner, piece))),
                (_, None) => format!("`{piece}`"),
            };
        }
        words
    }
}

/// A warning for each line of a sheet's outline that names nothing.
#[cfg(feature = "ide")]
pub(crate) fn unknown_names(sheet: &Sheet) -> Vec<Diagnostic> {
    Outline::of(sheet).unknown_names(sheet.program())
}

fn title(name: &str, line: Option<&Line>) -> String {
    line.and_then(|line| line.title.clone()).unwrap_or_else(|| title_of_name(name))
}

/// `hit_die` and `HitDie` are both "Hit die".
fn title_of_name(name: &str) -> String {
    let (mut title, mut previous) = (String::new(), ' ');
    for letter in name.trim_matches('_').replace('_', " ").chars() {
        if letter.is_uppercase() && previous != ' ' && !previous.is_uppercase() {
            title.push(' ');
        }
        if title.is_empty() {
            title.extend(letter.to_uppercase());
        } else if previous.is_uppercase() {
            title.push(letter);
        } else {
            title.extend(letter.to_lowercase());
        }
        previous = letter;
    }
    title
}

fn title_of_file(path: &str) -> String {
    title_of_name(&std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy())
}

/// The `//` comment that ends a field's line, if the field has that line to itself.
fn comment_after(name: &Span) -> Option<String> {
    let line = name.source().line_range(name.line() - 1);
    let text = &name.source().text()[line.clone()];
    let starts_line = text[..name.range().start - line.start].trim().is_empty();
    let comment = crate::language::syntax::token::scan(text).find(|token| token.is_comment())?;
    starts_line.then(|| comment.text(text).trim_start_matches('/').trim().to_owned())
}

/// The comment with which a rules file opens, as one line.
pub(crate) fn opening_comment(rules: &str) -> Option<String> {
    let lines = rules.trim_start().lines().take_while(|line| !line.starts_with(outline::MARK));
    let words: Vec<&str> =
        lines.map_while(|line| Some(line.strip_prefix("//")?.trim_start_matches('/').trim())).collect();
    (!words.is_empty()).then(|| words.join(" "))
}
