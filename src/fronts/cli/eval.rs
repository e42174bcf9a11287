//! `rulec eval`: derives and prints.

use std::path::{Path, PathBuf};

use super::options::Options;
use super::output::{self, Output};
use super::parallel::Threads;
use super::reads::Reads;
use super::watch::Watch;
use crate::language::diagnostic::{Result, wording};
use crate::tools::{render, style};
use crate::workspace::evaluate::Evaluated;

const EXAMPLES: &str = "\
Examples:
  rulec eval guard.ron
  rulec eval guard.ron --set level=9 --only hp,pb
  rulec eval data/monsters --format json -o monsters.jsonl
  rulec eval data/monsters --template html -o bestiary.html
  rulec eval data/monsters --template foundry -o actors/";

const FLAGS_BY_EXTENSION: [(&str, &str); 6] = [
    ("html", "--template html"),
    ("htm", "--template html"),
    ("md", "--template markdown"),
    ("json", "--format json"),
    ("jsonl", "--format json"),
    ("ron", "--format inputs"),
];

/// Derive and print everything that follows from data files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Data files or folders; `-` is standard input. A bare name is also looked for under data/. With none, `--sheet` and
    /// `--set` are the data
    #[arg(required_unless_present = "sheet", value_name = "FILE|DIR")]
    files: Vec<PathBuf>,
    /// `text` is the sheet's own template, or else a plain list; `json` is one object a line; `ron` has every value;
    /// `inputs` is a data file of what was given, which loads again
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Export as `markdown`, `homebrewery`, `obsidian`, `5etools`, `foundry`, `improved-initiative`, `html` or `json`, or
    /// through a template of your own
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["format", "only"])]
    template: Option<PathBuf>,
    /// Work out only these values
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<String>,
    /// Write to a file, whole or not at all. With `--template`, a folder gets a file for each data file
    #[arg(short, long, value_name = "FILE|DIR/")]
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
    Inputs,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let named = arguments.files.iter().chain(&arguments.template).chain(&arguments.options.project.with);
    arguments.watch.run(named, arguments.output.as_deref(), |reads| run_once(arguments, reads))
}

fn run_once(
    Arguments { files, format, template, only, output: target, options, .. }: &Arguments,
    reads: &Reads,
) -> Result<()> {
    let workspace = options.workspace(reads, files.first().map(PathBuf::as_path))?;
    if let (Some(template), Some(folder)) = (template, target)
        && output::is_folder(folder)
    {
        return write_each(workspace.render_each(files, template, &Threads)?, folder, reads);
    }
    let mut output = Output::to(target.as_deref())?;
    if let Some(template) = template {
        output.styled(&workspace.render_files(files, template, &Threads)?)?;
    } else {
        let mut is_first = true;
        let write = |text: String| match format {
            Format::Text if std::mem::take(&mut is_first) => output.styled(&text),
            Format::Text => output.styled(&format!("\n{text}")),
            Format::Json | Format::Ron | Format::Inputs => output.exact(&text),
        };
        workspace.evaluate_files(files, only, &Threads, |evaluated| draw(evaluated, *format), write)?;
    }
    reads.refuse_overwriting(target.as_deref())?;
    if template.is_none() && *format == Format::Text {
        output::note_plain_text(target.as_deref(), &FLAGS_BY_EXTENSION);
    }
    output.finish()
}

/// Every target is checked before the first is written.
fn write_each(documents: Vec<(String, String)>, folder: &Path, reads: &Reads) -> Result<()> {
    let mut drafts = Vec::new();
    for (name, text) in documents {
        let path = folder.join(name);
        reads.refuse_overwriting(Some(&path))?;
        drafts.push((path, style::finish(&text, false).collect()));
    }
    output::write_files(folder, &drafts)?;
    output::print(&format!("{} written to `{}`\n", wording::counted(drafts.len(), "file"), folder.display()))
}

fn draw(evaluated: &Evaluated<'_>, format: Format) -> Result<String> {
    match format {
        Format::Text => evaluated.text(),
        Format::Json => render::json(&evaluated.results),
        Format::Ron => Ok(render::ron(&evaluated.results)),
        Format::Inputs => Ok(evaluated.loaded.instance.to_ron()),
    }
}
