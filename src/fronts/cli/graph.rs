//! `rulec graph`: draws which rules feed which, for Graphviz or Mermaid.

use std::path::Path;

use super::options::{Options, ProjectOptions};
use super::output;
use super::reads::Reads;
use crate::language::diagnostic::Result;
use crate::tools::render::Drawing;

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
    let options = Options { sheet: arguments.sheet.clone(), project: arguments.project.clone(), set: Vec::new() };
    let sheet = options.workspace(&Reads::default(), file)?.sheet_to_draw(file)?;
    let drawing = Drawing::new(&sheet, name)?;
    output::print(&match arguments.format {
        Format::Dot => drawing.dot(sheet.name()),
        Format::Mermaid => drawing.mermaid(),
    })
}
