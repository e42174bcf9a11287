//! `rulec eval`: derives and prints.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::find::File;
use super::output::{self, Output};
use super::parallel;
use super::watch::Watch;
use super::workspace::{Loaded, Options, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::tools::render::{self, Subject, Template};

const EXAMPLES: &str = "\
Examples:
  rulec eval guard.ron
  rulec eval guard.ron --set level=9 --only hp,pb
  rulec eval data/monsters --format json -o monsters.jsonl
  rulec eval data/monsters --template html -o bestiary.html";

const FLAGS_BY_EXTENSION: [(&str, &str); 6] = [
    ("html", "--template html"),
    ("htm", "--template html"),
    ("md", "--template markdown"),
    ("json", "--format json"),
    ("jsonl", "--format json"),
    ("ron", "--format ron"),
];

/// Derive and print everything that follows from data files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Data files or folders; `-` is standard input. A bare name is also looked for under data/
    #[arg(required = true, value_name = "FILE|DIR")]
    files: Vec<PathBuf>,
    /// `text` is the sheet's own template, or else a plain list; `json` is one object a line
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Export as `markdown`, `homebrewery`, `obsidian`, `5etools` or `html`, or through a template of your own
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["format", "only"])]
    template: Option<PathBuf>,
    /// Work out only these values
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<String>,
    /// Write to a file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    watch: Watch,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq)]
enum Format {
    #[default]
    Text,
    Json,
    Ron,
}

/// What becomes of one data file.
enum Outcome {
    Text(String),
    /// It waits for the others, with which it makes one document.
    Subject(Arc<Subject>),
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let named = arguments.files.iter().chain(&arguments.template);
    arguments.watch.run(&arguments.options.project, named, arguments.output.as_deref(), || run_once(arguments))
}

fn run_once(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::new(&arguments.options, arguments.files.first().map(PathBuf::as_path))?;
    let template = arguments.template.as_deref().map(|name| template(&workspace, name)).transpose()?;
    let (mut errors, mut subjects) = (Errors::default(), Vec::new());
    let files = workspace.data_files(&arguments.files, &mut errors);
    let (mut output, mut printed) = (Output::to(arguments.output.as_deref())?, 0);
    let work = |found: &_| workspace.load(found)?.map(|loaded| render(arguments, &loaded)).transpose();
    parallel::for_each(&files, work, |outcome| {
        let Some(outcome) = errors.take_new(outcome).flatten() else { return Ok(()) };
        printed += 1;
        match (outcome, arguments.format) {
            (Outcome::Subject(subject), _) => subjects.push(subject),
            (Outcome::Text(text), Format::Text) if printed > 1 => output.styled(&format!("\n{text}"))?,
            (Outcome::Text(text), Format::Text) => output.styled(&text)?,
            (Outcome::Text(text), _) => output.exact(&text)?,
        }
        Ok(())
    })?;
    errors.or(())?;
    if printed == 0 {
        return Err(Diagnostic::new(Code::MissingFile, "there is no data file here")
            .help("a data file ends in `.ron`, and starts with its sheet's name")
            .into());
    }
    workspace.refuse_idle_house_rules()?;
    if let Some(template) = &template {
        output.styled(&template.render(&subjects)?)?;
    }
    let sources = template.iter().flat_map(Template::sources);
    let templates: Vec<File> = sources.map(|source| File::Disk(source.name().into())).collect();
    workspace
        .refuse_overwriting(arguments.output.as_deref(), files.iter().map(|found| &found.file).chain(&templates))?;
    if template.is_none() && arguments.format == Format::Text {
        output::note_plain_text(arguments.output.as_deref(), &FLAGS_BY_EXTENSION);
    }
    output.finish()
}

/// A bare word is first a template's name, so that a file called `html` does not hide it. Anything else is first a file.
fn template(workspace: &Workspace, name: &Path) -> Result<Template> {
    let (project, text) = (workspace.project(), name.to_string_lossy());
    let from_file = |file: File| Template::new(&project, file.read()?);
    match text.as_ref() {
        "-" => from_file(File::Stdin),
        _ if text.contains(std::path::is_separator) && !name.exists() => {
            from_file(super::find::file(&project, name, "data/templates")?)
        }
        _ if !name.exists() || name.is_dir() => render::named_template(&project, &text),
        _ if text.contains(['.', '/', '\\']) => from_file(File::Disk(name.to_owned())),
        _ => render::named_template(&project, &text).or_else(|_| from_file(File::Disk(name.to_owned()))),
    }
}

fn render(arguments: &Arguments, Loaded { compiled, instance }: &Loaded) -> Result<Outcome> {
    let (sheet, only) = (&compiled.sheet, &arguments.only);
    let mut evaluator = compiled
        .evaluator
        .get_or_init(|| if only.is_empty() { Ok(sheet.evaluator_of_all()) } else { sheet.evaluator(only) })
        .clone()?;
    let results = evaluator.evaluate(instance)?;
    Ok(Outcome::Text(match arguments.format {
        _ if arguments.template.is_some() => return Subject::new(instance, &results).map(Outcome::Subject),
        Format::Json => render::json(&results)?,
        Format::Ron => render::ron(&results),
        Format::Text
            if only.is_empty()
                && let Some(template) = compiled.text_template()? =>
        {
            template.render(&[Subject::new(instance, &results)?])?
        }
        Format::Text => render::plain_list(&results),
    }))
}
