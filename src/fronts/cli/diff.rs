//! `rulec diff`: evaluates data with and without house rules and settings, and shows what moves.

use std::path::PathBuf;

use clap::ArgGroup;
use serde::Serialize;

use super::find::{self, Found};
use super::output::{Output, TextOrJson};
use super::workspace::{Loaded, Options, Workspace};
use super::{parallel, report};
use crate::language::data::Node;
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors, Result, wording};
use crate::language::sheet::{Results, Sheet};
use crate::tools::diff::{self, Change, Report};
use crate::tools::render;

const EXAMPLES: &str = "\
Examples:
  rulec diff --with max_first_hit_die.rules
  rulec diff --with species_2024.rules --set race=Dwarf guard.ron
  rulec diff --set shield=false data/archetypes --format json";

/// Show what a house rule or a setting moves, in one file or in all the data
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("change").args(["with", "set"]).required(true).multiple(true))]
pub(super) struct Arguments {
    /// Data files or folders [default: all the project's data that the change applies to]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many of the files that moved most to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// `json` is one object a line, for every change
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    options: Options,
}

struct Comparison<'a> {
    arguments: &'a Arguments,
    before: Workspace,
    after: Workspace,
    /// The sheets that the house rules extend.
    targets: Vec<String>,
}

enum Outcome {
    Compared {
        sheet: String,
        changes: Vec<Change>,
    },
    /// It is valid only with the change, as when it names a row that the house rule adds.
    Mended,
    /// It is valid only without the change.
    Broken(Error),
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    change: &'a Change,
}

/// What has been gathered from the files so far.
struct Findings {
    output: Output,
    report: Report,
    errors: Errors,
    /// Of the first file that the change breaks. The rest are only named, since they mostly break alike.
    breakage: Option<Error>,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let comparison = Comparison::new(arguments)?;
    let mut findings =
        Findings { output: Output::stdout(), report: Report::default(), errors: Errors::default(), breakage: None };
    if arguments.paths.is_empty() {
        comparison.compare_project(&mut findings)?;
    } else {
        comparison.compare_all(&comparison.before.data_files(&arguments.paths, &mut findings.errors), &mut findings)?;
    }
    if findings.is_empty() {
        return Err(comparison.nothing_to_compare());
    }
    let Findings { mut output, report, mut errors, breakage } = findings;
    if !report.is_empty() {
        errors.take(comparison.after.refuse_idle_house_rules());
        if matches!(arguments.format, TextOrJson::Text) {
            output.styled(&report.text(arguments.top))?;
        }
    }
    output.finish()?;
    breakage.into_iter().for_each(|error| errors.extend(error));
    errors.or(())
}

impl Findings {
    fn is_empty(&self) -> bool {
        self.report.is_empty() && self.errors.count() == 0 && self.breakage.is_none()
    }

    fn add(&mut self, file: String, outcome: Outcome, format: TextOrJson) -> Result<()> {
        match (outcome, format) {
            (Outcome::Compared { sheet, changes }, TextOrJson::Text) => self.report.add(file, &sheet, changes),
            (Outcome::Compared { sheet, changes }, TextOrJson::Json) => {
                for change in &changes {
                    self.output.exact(&render::json(&Line { file: &file, change })?)?;
                }
                self.report.add(file, &sheet, Vec::new());
            }
            (Outcome::Mended, format) => {
                if matches!(format, TextOrJson::Json) {
                    report::note(&format!("`{file}` is valid only with the change"));
                }
                self.report.add_mended(file);
            }
            (Outcome::Broken(error), TextOrJson::Json) => _ = self.errors.take_new(Err::<(), _>(error)),
            (Outcome::Broken(error), TextOrJson::Text) => {
                self.breakage.get_or_insert(error);
                self.report.add_broken(file);
            }
        }
        Ok(())
    }
}

impl<'a> Comparison<'a> {
    fn new(arguments: &'a Arguments) -> Result<Self> {
        let (options, near) = (&arguments.options, arguments.paths.first().map(PathBuf::as_path));
        let after = Workspace::new(options, near)?;
        // An error in a house rule is reported once, and not as the breaking of every file.
        let targets = after.extended_sheets()?;
        Ok(Self { arguments, before: after.unchanged(), after, targets })
    }

    /// A project that is only house rules is compared over the built-in data.
    fn compare_project(&self, findings: &mut Findings) -> Result<()> {
        let project = self.before.project();
        for files in project.layers() {
            self.compare_all(&find::under(files, "data", ".ron")?, findings)?;
            if !findings.is_empty() {
                if files.is_built_in() {
                    report::note("there is no data for this under `data/`, so the built-in data is used");
                }
                break;
            }
        }
        Ok(())
    }

    fn compare_all(&self, files: &[Found], findings: &mut Findings) -> Result<()> {
        parallel::for_each(
            files,
            |found| self.compare(found),
            |outcome| match findings.errors.take_new(outcome) {
                Some(Some((file, outcome))) => findings.add(file, outcome, self.arguments.format),
                _ => Ok(()),
            },
        )
    }

    /// `None` for a file in a folder that the change has nothing to do with.
    fn compare(&self, found: &Found) -> Result<Option<(String, Outcome)>> {
        let parsed = Workspace::parse(found)?.filter(|(node, _)| !found.listed || self.concerns(found, node));
        let Some((node, errors)) = parsed else { return Ok(None) };
        errors.or(())?;
        let evaluate = |workspace: &Workspace| -> Result<(Loaded, Results<'static>)> {
            let loaded = workspace.load_node(&found.file, &node, Errors::default())?;
            let results = loaded.compiled.sheet.evaluate(&loaded.instance)?;
            Ok((loaded, results))
        };
        let outcome = match (evaluate(&self.before), evaluate(&self.after)) {
            (Ok((_, before)), Ok((Loaded { instance, .. }, after))) => {
                let sheet = instance.sheet();
                let name = |input: usize| sheet.program().inputs.all[input].name.text();
                let causes: Vec<&str> = instance.settings().iter().map(|(path, _)| name(path.root)).collect();
                Outcome::Compared { sheet: sheet.name().to_owned(), changes: diff::changes(&before, &after, &causes) }
            }
            (Err(_), Ok(_)) => Outcome::Mended,
            (Ok(_), Err(error)) => Outcome::Broken(error),
            (Err(_), Err(error)) => return Err(error),
        };
        Ok(Some((node.span.source().name().to_owned(), outcome)))
    }

    /// Whether data found in a folder is of a sheet that the change applies to. A sheet with errors counts, so that they show.
    fn concerns(&self, found: &Found, node: &Node) -> bool {
        let (chosen, by_default) = (self.arguments.options.sheet.as_ref(), self.arguments.paths.is_empty());
        let Some(name) = &node.name else { return chosen.is_some() && !by_default };
        if by_default && chosen.is_some_and(|chosen| wording::folded(chosen) != wording::folded(name.text())) {
            return false;
        }
        match self.before.compiled_for(&found.file, name) {
            Ok(_) if chosen.is_some() => true,
            Ok(compiled) => self.applies_to(&compiled.sheet),
            Err(error) => !by_default || error.diagnostics().iter().any(|error| error.kind() != Code::UnknownSheet),
        }
    }

    fn applies_to(&self, sheet: &Sheet) -> bool {
        let is_extended = sheet.identity().lineage.iter().any(|name| self.targets.contains(name));
        is_extended || (self.targets.is_empty() && self.has_inputs_set(sheet))
    }

    fn has_inputs_set(&self, sheet: &Sheet) -> bool {
        self.inputs_set().all(|input| sheet.program().inputs.find_as_typed(input).is_some())
    }

    fn inputs_set(&self) -> impl Iterator<Item = &str> {
        self.arguments.options.set.iter().filter_map(|setting| setting.split(['=', '.', '[']).next()).map(str::trim)
    }

    /// A misspelt input rules every sheet out, and is better told as what it is.
    fn nothing_to_compare(&self) -> Error {
        let mut sheets = self.before.compiled();
        let is_near = |sheet: &Sheet| self.inputs_set().any(|input| wording::closest(input, sheet.inputs()).is_some());
        sheets.sort_by_cached_key(|compiled| (!is_near(&compiled.sheet), compiled.sheet.name().to_owned()));
        let mut lacking =
            sheets.iter().filter(|compiled| self.targets.is_empty() && !self.has_inputs_set(&compiled.sheet));
        let misspelt = lacking.find_map(|compiled| self.after.apply_settings(compiled.sheet.blank_instance()).err());
        misspelt.unwrap_or_else(|| {
            Diagnostic::new(Code::MissingFile, "there is no data here that the change applies to")
                .help("name data files of the sheet that it changes")
                .into()
        })
    }
}
