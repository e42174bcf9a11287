//! `rulec eval`: derives and prints.

use std::path::PathBuf;

use super::output::Output;
use super::parallel;
use super::watch::Watch;
use super::workspace::{Loaded, Options, Workspace};
use crate::diagnostic::{Diagnostic, Errors, Result};
use crate::render;

const EXAMPLES: &str = "\
Examples:
  rulec eval guard.ron
  rulec eval guard.ron --set level=9 --only hp,pb
  rulec eval data/monsters --format json -o monsters.jsonl";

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

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    arguments
        .watch
        .run(&arguments.options.project, &arguments.files, arguments.output.as_deref(), || run_once(arguments))
}

fn run_once(arguments: &Arguments) -> Result<()> {
    let workspace = Workspace::new(&arguments.options, arguments.files.first().map(PathBuf::as_path))?;
    let mut errors = Errors::default();
    let files = workspace.data_files(&arguments.files, &mut errors);
    let (mut output, mut printed) = (Output::to(arguments.output.as_deref())?, 0);
    let work = |found: &_| workspace.load(found)?.map(|loaded| render(arguments, &loaded)).transpose();
    parallel::for_each(&files, work, |text| {
        let Some(text) = errors.take_new(text).flatten() else { return Ok(()) };
        printed += 1;
        match arguments.format {
            Format::Text if printed > 1 => output.styled(&format!("\n{text}")),
            Format::Text => output.styled(&text),
            _ => output.exact(&text),
        }
    })?;
    errors.or(())?;
    if printed == 0 {
        return Err(Diagnostic::new("missing_file", "there is no data file here")
            .help("a data file ends in `.ron`, and starts with its sheet's name")
            .into());
    }
    workspace.refuse_idle_house_rules()?;
    workspace.refuse_overwriting(arguments.output.as_deref(), files.iter().map(|found| &found.file))?;
    output.finish()
}

fn render(arguments: &Arguments, Loaded { compiled, instance }: &Loaded) -> Result<String> {
    let (sheet, only) = (&compiled.sheet, &arguments.only);
    let mut evaluator = compiled
        .evaluator
        .get_or_init(|| if only.is_empty() { Ok(sheet.evaluator_of_all()) } else { sheet.evaluator(only) })
        .clone()?;
    let results = evaluator.evaluate(instance)?;
    match arguments.format {
        Format::Json => render::json(&results),
        Format::Ron => Ok(render::ron(&results)),
        Format::Text
            if only.is_empty()
                && let Some(template) = compiled.text_template()? =>
        {
            template.render(&results)
        }
        Format::Text => Ok(render::plain_list(&results)),
    }
}
