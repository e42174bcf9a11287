//! Which rules feed which, in the languages of Graphviz and Mermaid.
//!
//! Invariant: a label is escaped for its format, since it may quote a `require` or a file's name.

use std::collections::HashMap;

use crate::language::check::{Program, Role, Rule, RuleId};
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::sheet::{Sheet, argument};

pub(crate) struct Drawing<'a> {
    program: &'a Program,
    /// Each after all that it reads.
    rules: Vec<RuleId>,
    labels: HashMap<RuleId, String>,
}

impl<'a> Drawing<'a> {
    pub(crate) fn new(sheet: &'a Sheet, name: Option<&str>) -> Result<Self> {
        let program = sheet.program();
        let is_evaluated = |rule: &Rule| rule.role.is_named() || rule.role == Role::Require;
        let mut is_drawn: Vec<bool> = program.rules.iter().map(|rule| name.is_none() && is_evaluated(rule)).collect();
        if let Some(name) = name {
            let written = argument("name", name);
            let rule = program.find(name).ok_or_else(|| {
                Diagnostic::new(Code::UnknownName, format!("`{}` has no value or function `{name}`", sheet.name()))
                    .label(&written, "not declared")
                    .suggest(&written, program.public_names())
            })?;
            is_drawn[rule.0] = true;
        }
        for &rule in program.order.iter().rev() {
            if is_drawn[rule.0] {
                program[rule].reads.iter().for_each(|read| is_drawn[read.0] = true);
            }
        }
        let rules: Vec<RuleId> = program.order.iter().copied().filter(|rule| is_drawn[rule.0]).collect();
        let mut namesakes: HashMap<String, Vec<RuleId>> = HashMap::new();
        rules.iter().for_each(|&rule| namesakes.entry(title(program, rule)).or_default().push(rule));
        // An override and its base share a name, so their places tell them apart.
        let labels = namesakes.iter().flat_map(|(title, rules)| {
            rules.iter().map(move |&rule| match rules.len() {
                1 => (rule, title.clone()),
                _ => (rule, wording::harmless(&format!("{title} at {}", program[rule].name)).into_owned()),
            })
        });
        Ok(Self { program, labels: labels.collect(), rules })
    }

    /// From what is read to its reader.
    fn edges(&self) -> impl Iterator<Item = (RuleId, RuleId)> {
        self.rules.iter().flat_map(|&reader| {
            let mut reads = self.program[reader].reads.clone();
            reads.sort_unstable_by_key(|read| read.0);
            reads.dedup();
            reads.into_iter().map(move |read| (read, reader))
        })
    }

    pub(crate) fn dot(&self, sheet: &str) -> String {
        let quoted =
            |text: &str| format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;"));
        let node = |rule: RuleId| quoted(&self.labels[&rule]);
        let mut text = format!("digraph {} {{\n    rankdir=LR;\n", quoted(sheet));
        text.extend(self.rules.iter().map(|&rule| format!("    {} [{}];\n", node(rule), self.shape(rule).0)));
        text.extend(self.edges().map(|(read, reader)| format!("    {} -> {};\n", node(read), node(reader))));
        text + "}\n"
    }

    /// Nodes are numbered, because Mermaid reserves names such as `end` and `class`.
    pub(crate) fn mermaid(&self) -> String {
        let numbers: HashMap<RuleId, usize> = self.rules.iter().copied().zip(0..).collect();
        let mut text = "flowchart LR\n".to_owned();
        for &rule in &self.rules {
            let (_, open, close) = self.shape(rule);
            text += &format!("    n{}{open}\"{}\"{close}\n", numbers[&rule], mermaid_text(&self.labels[&rule]));
        }
        text.extend(self.edges().map(|(read, reader)| format!("    n{} --> n{}\n", numbers[&read], numbers[&reader])));
        text
    }

    /// Graphviz's attributes, and Mermaid's brackets.
    fn shape(&self, rule: RuleId) -> (&'static str, &'static str, &'static str) {
        match self.program[rule].role {
            Role::Input { .. } => ("shape=ellipse", "([", "])"),
            Role::Constant => ("shape=cylinder", "[(", ")]"),
            Role::Let => ("shape=box", "[", "]"),
            Role::Output => ("shape=box, peripheries=2", "[[", "]]"),
            Role::Function => ("shape=hexagon", "{{", "}}"),
            Role::Require | Role::Warn | Role::Test | Role::Label => ("shape=note", ">", "]"),
        }
    }
}

fn title(program: &Program, rule: RuleId) -> String {
    let name = program[rule].name.text();
    match program[rule].role {
        Role::Require => {
            format!("require {}", wording::brief(&name.split_whitespace().collect::<Vec<_>>().join(" "), 60))
        }
        _ => name.to_owned(),
    }
}

/// Mermaid reads HTML and Markdown inside quotes, so all punctuation is written as entities, but for `_` inside a word.
fn mermaid_text(label: &str) -> String {
    let befores = [' '].into_iter().chain(label.chars());
    let spell = |(character, before): (char, char)| {
        let is_plain = !character.is_ascii_punctuation() || (character == '_' && before.is_alphanumeric());
        if is_plain { character.to_string() } else { format!("#{};", u32::from(character)) }
    };
    label.chars().zip(befores).map(spell).collect()
}
