//! `rulec graph`: draws which rules feed which, for Graphviz or Mermaid.

use std::cmp::Reverse;
use std::path::Path;

use super::workspace::{Options, ProjectOptions, Workspace};
use super::{output, report};
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::project::{Catalogue, Project};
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
    Err(Diagnostic::new(Code::UnknownSheet, "there is no sheet to draw")
        .help("start a rules file with `sheet Name`")
        .into())
}
