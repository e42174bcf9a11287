//! `rulec audit`: checks the arithmetic of printed stat blocks.

use std::path::PathBuf;

use super::options::{Options, ProjectOptions};
use super::output::{Output, TextOrJson};
use super::reads::Reads;
use super::report;
use crate::language::diagnostic::{Result, wording};
use crate::language::limits::AUDIT_DIAGNOSTICS;
use crate::tools::render;
use crate::tools::statblock::{Counts, Report};
use crate::workspace::Workspace;

const EXAMPLES: &str = "\
Examples:
  rulec audit bestiary.md
  rulec audit monsters.json --format json
  rulec audit pasted.txt --strict --with max_first_hit_die.rules";

/// Find the numbers in printed 5e stat blocks that do not follow from the rest
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    blocks: Blocks,
    /// Also list figures that only an unusual primitive explains
    #[arg(long)]
    strict: bool,
    /// How to print the findings; `json` is one object a block
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

/// Files of printed blocks, and the rules to hold them to.
#[derive(clap::Args)]
pub(super) struct Blocks {
    /// Markdown, text from a PDF, or files of Obsidian, Tetra-cube, 5etools, 5e-database or Open5e
    #[arg(value_name = "FILE|DIR", required = true)]
    pub(super) files: Vec<PathBuf>,
    /// Use this sheet [default: Creature for the 2024 layout, Creature51 for that of 2014]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    #[command(flatten)]
    project: ProjectOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let (mut output, mut tally) = (Output::stdout(), Tally::default());
    let workspace = arguments.blocks.workspace(&Reads::default())?;
    let errors = workspace.audit_files(&arguments.blocks.files, |block| match arguments.format {
        TextOrJson::Text => {
            tally.show(block, arguments.strict);
            Ok(())
        }
        TextOrJson::Json => {
            tally.counts.add(block);
            output.exact(&render::json(&block.to_json(arguments.strict))?)
        }
    })?;
    if matches!(arguments.format, TextOrJson::Text) && !tally.counts.is_empty() {
        output.exact(&format!("{}\n", tally.counts))?;
    }
    output.finish()?;
    if matches!(arguments.format, TextOrJson::Json) && !tally.counts.is_empty() {
        report::line(&tally.counts.to_string());
    }
    errors.or(())?;
    if tally.counts.is_clean() { Ok(()) } else { Err(report::already_told()) }
}

impl Blocks {
    pub(super) fn workspace(&self, reads: &Reads) -> Result<Workspace> {
        let options = Options { sheet: self.sheet.clone(), project: self.project.clone(), set: Vec::new() };
        options.workspace(reads, self.files.first().map(PathBuf::as_path))
    }
}

/// Counts the blocks of a run, and draws their diagnostics up to a limit.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) counts: Counts,
    drawn: usize,
}

impl Tally {
    pub(super) fn show(&mut self, block: &Report<'_>, strict: bool) {
        self.counts.add(block);
        if self.drawn > AUDIT_DIAGNOSTICS {
            return;
        }
        for diagnostic in block.diagnostics(strict) {
            self.drawn += 1;
            if self.drawn > AUDIT_DIAGNOSTICS {
                let shown = wording::counted(AUDIT_DIAGNOSTICS, "diagnostic");
                return report::note(&format!(
                    "only the first {shown} are shown; `rulec audit --format json` gives them all"
                ));
            }
            report::diagnostic(&diagnostic);
        }
    }
}
