//! `rulec graph`: draws which rules feed which, for Graphviz or Mermaid.
//!
//! Invariant: a label is escaped for its format, since it may quote a `require` or a file's name.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use super::workspace::{Options, ProjectOptions, Workspace};
use super::{output, report};
use crate::check::{Program, Role, RuleId};
use crate::diagnostic::{Diagnostic, Result, wording};
use crate::project::{Catalogue, Project};
use crate::sheet::{Sheet, argument};

const EXAMPLES: &str = "\
Examples:
  rulec graph | dot -Tsvg > rules.svg
  rulec graph hp --format mermaid
  rulec graph ac guard.ron";

/// Draw which rules feed which
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Draw only what lies behind this value or function
    name: Option<String>,
    /// A data file, whose sheet is drawn
    file: Option<String>,
    /// Draw this sheet [default: the one that most files extend]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// `dot` is for Graphviz
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    project: ProjectOptions,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    #[default]
    Dot,
    Mermaid,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    // A name is never a file's, so the two may come in either order, or the file alone.
    let is_file = |word: &str| word == "-" || word.to_ascii_lowercase().ends_with(".ron");
    let (name, file) = match (arguments.name.as_deref(), arguments.file.as_deref()) {
        (Some(file), name) if is_file(file) => (name, Some(Path::new(file))),
        (name, file) => (name, file.map(Path::new)),
    };
    let options = Options { sheet: arguments.sheet.clone(), project: arguments.project.clone(), ..Options::default() };
    let workspace = Workspace::new(&options, file)?;
    let compiled = match (file, &options.sheet) {
        (Some(file), _) => workspace.load_one(file)?.compiled,
        (None, Some(sheet)) => workspace.sheet(sheet)?,
        (None, None) => workspace.sheet(&main_sheet(&workspace.project())?)?,
    };
    workspace.refuse_idle_house_rules()?;
    let drawing = Drawing::new(&compiled.sheet, name)?;
    output::print(&match arguments.format {
        Format::Dot => drawing.dot(compiled.sheet.name()),
        Format::Mermaid => drawing.mermaid(),
    })
}

/// Of the project's own sheets, or else of the built-in ones, the one that most files extend.
fn main_sheet(project: &Project) -> Result<String> {
    for Catalogue { files, errors, .. } in project.layers().map(Catalogue::new) {
        errors.or(())?;
        let mut sheets: Vec<&str> = files.iter().filter_map(|file| Some(file.sheet()?.text())).collect();
        let extensions =
            |sheet: &str| files.iter().filter_map(|file| file.extends()).filter(|base| base.text() == sheet).count();
        sheets.sort_by_cached_key(|sheet| Reverse(extensions(sheet)));
        let Some((main, others)) = sheets.split_first() else { continue };
        if !others.is_empty() {
            report::note(&format!("this is `{main}`; `--sheet` draws {}", wording::list(others, "or")));
        }
        return Ok((*main).to_owned());
    }
    Err(Diagnostic::new("unknown_sheet", "there is no sheet to draw")
        .help("start a rules file with `sheet Name`")
        .into())
}

struct Drawing<'a> {
    program: &'a Program,
    /// Each after all that it reads.
    rules: Vec<RuleId>,
    labels: HashMap<RuleId, String>,
}

impl<'a> Drawing<'a> {
    fn new(sheet: &'a Sheet, name: Option<&str>) -> Result<Self> {
        let program = sheet.program();
        let mut is_drawn = vec![name.is_none(); program.rules.len()];
        if let Some(name) = name {
            let written = argument("name", name);
            let rule = program.find(name).ok_or_else(|| {
                Diagnostic::new("unknown_name", format!("`{}` has no value or function `{name}`", sheet.name()))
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

    fn dot(&self, sheet: &str) -> String {
        let quoted =
            |text: &str| format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;"));
        let node = |rule: RuleId| quoted(&self.labels[&rule]);
        let mut text = format!("digraph {} {{\n    rankdir=LR;\n", quoted(sheet));
        text.extend(self.rules.iter().map(|&rule| format!("    {} [{}];\n", node(rule), self.shape(rule).0)));
        text.extend(self.edges().map(|(read, reader)| format!("    {} -> {};\n", node(read), node(reader))));
        text + "}\n"
    }

    /// Nodes are numbered, because Mermaid reserves names such as `end` and `class`.
    fn mermaid(&self) -> String {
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
            Role::Require => ("shape=note", ">", "]"),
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
