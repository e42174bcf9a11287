//! `rulec audit`: checks the arithmetic of printed stat blocks.

use std::path::{Path, PathBuf};

use super::output::{Output, TextOrJson};
use super::report;
use super::workspace::{Options, ProjectOptions, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::limits::{AUDIT_DIAGNOSTICS, PRINTED_FILE_BYTES};
use crate::language::project::files;
use crate::language::source::Source;
use crate::tools::render;
use crate::tools::statblock::{Auditor, Counts, Page, Report};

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
    /// Markdown, text from a PDF, or the JSON of 5e-database or Open5e
    #[arg(value_name = "FILE", required = true)]
    pub(super) files: Vec<PathBuf>,
    /// Use this sheet [default: Creature for the 2024 layout, Creature51 for that of 2014]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    #[command(flatten)]
    project: ProjectOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let (mut output, mut errors, mut tally) = (Output::stdout(), Errors::default(), Tally::default());
    arguments.blocks.audit(&arguments.blocks.workspace()?, &mut errors, |block| match arguments.format {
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
    pub(super) fn workspace(&self) -> Result<Workspace> {
        let options = Options { project: self.project.clone(), ..Options::default() };
        Workspace::new(&options, self.files.first().map(PathBuf::as_path))
    }

    /// Hands `visit` the report on every block. A file that fails is added to `errors`, and stops no other.
    pub(super) fn audit(
        &self,
        workspace: &Workspace,
        errors: &mut Errors,
        mut visit: impl FnMut(&Report<'_>) -> Result<()>,
    ) -> Result<()> {
        let sheet = |usual: &str| {
            workspace.sheet(self.sheet.as_deref().unwrap_or(usual)).map(|compiled| compiled.sheet.clone())
        };
        let auditor = Auditor::new(sheet)?;
        workspace.refuse_idle_house_rules()?;
        for path in &self.files {
            let Some(source) = errors.take(read(path)) else { continue };
            let Some(page) = errors.take(Page::read(source)) else { continue };
            auditor.audit(&page, &mut visit)?;
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<Source, Diagnostic> {
    let text = match path == Path::new("-") {
        true => files::read_text(std::io::stdin(), "<stdin>", PRINTED_FILE_BYTES),
        false => files::read_file(path, &path.display().to_string(), PRINTED_FILE_BYTES),
    };
    // Text from a PDF often has a stray byte. A figure that holds one is unread, so the rest is safe to check.
    text.or_else(|error| match error.labels().first().filter(|_| error.kind() == Code::NotText) {
        Some(first) => {
            report::note(&format!(
                "{error}, first at {}; each is read as `�`. Save it as UTF-8 to keep them",
                first.span
            ));
            Ok(first.span.source().clone())
        }
        None => Err(error),
    })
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
