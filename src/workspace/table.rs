//! Makes a table's rows: for one data file, for each in a folder, or for no file at all.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;

use super::load::no_data_file;
use super::{Runner, Workspace};
use crate::language::diagnostic::{Code, Diagnostic, Error, Errors, Result, wording};
use crate::language::limits::grouped;
use crate::language::project::Project;
use crate::language::sheet::{Instance, Sheet};
use crate::language::source::Source;
use crate::tools::table::{self, Heading, Request, Row, Sweep, variables};

/// How a table has ended.
pub(crate) struct Tabulated {
    /// For a table that has no rows to carry it.
    pub(crate) heading: Arc<Heading>,
    /// Of the files that could not be read, and of the first row that failed.
    pub(crate) errors: Errors,
}

/// The sweep of one sheet.
struct SheetTable {
    sweep: Sweep,
    /// The sheet with the table's own variables, if it has any.
    widened: Option<Sheet>,
}

#[derive(Default)]
struct Counts {
    rows: usize,
    failed: usize,
    first_failure: Option<Error>,
}

impl Workspace {
    /// Hands `take` each row in turn.
    pub(crate) fn tabulate(
        &self,
        paths: &[PathBuf],
        mut request: Request,
        runner: &impl Runner,
        mut take: impl FnMut(&Row) -> Result<()>,
    ) -> Result<Tabulated> {
        let (mut errors, mut counts) = (Errors::default(), Counts::default());
        let files = self.data_files(paths, &mut errors);
        let is_of_one = files.len() <= 1 && files.iter().all(|found| !found.is_listed);
        let blank = if paths.is_empty() { Some(self.blank_for_table(&request)?) } else { None };
        let (mut tables, mut heading) = (HashMap::new(), None);
        let mut add_rows = |key: usize, project: &Project, instance: &Instance| {
            if request.show.is_empty() {
                request.show = table::usual_columns(instance.sheet());
                request.names_files = !is_of_one;
            }
            let table = match tables.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(SheetTable::new(project, instance, &request, files.len().max(1))?),
            };
            heading.get_or_insert_with(|| table.sweep.heading.clone());
            // Over many files, the progress shown is that of the files.
            let rows = table.sweep.rows;
            let advance = is_of_one.then(|| runner.progress(wording::counted(rows, "row"), rows));
            let instance = table.widened.as_ref().map_or_else(|| instance.clone(), |sheet| sheet.carry_over(instance));
            let advance = |rows| advance.iter().for_each(|advance| advance(rows));
            table.sweep.run(&instance, advance, |sweep, row| {
                counts.add(&row, || sweep.diagnose(&instance, &row));
                take(&row)
            })
        };
        if let Some((project, instance)) = blank {
            add_rows(0, &project, &instance)?;
        }
        runner.for_each(
            &files,
            |found| self.load(found),
            |loaded| match errors.take_new(loaded).flatten() {
                Some(loaded) => add_rows(loaded.instance.sheet().address(), &loaded.compiled.project, &loaded.instance),
                None => Ok(()),
            },
        )?;

        let Some(heading) = heading else {
            errors.or(())?;
            return Err(no_data_file().into());
        };
        self.refuse_idle_house_rules()?;
        if let Some(error) = counts.first_failure {
            self.note(format!(
                "{} of {} failed; this is the first",
                grouped(counts.failed),
                wording::counted(counts.rows, "row")
            ));
            errors.extend(error);
        }
        Ok(Tabulated { heading, errors })
    }

    /// What stands in for a data file: the chosen sheet with nothing given, or else a sheet with nothing in it.
    fn blank_for_table(&self, request: &Request) -> Result<(Arc<Project>, Instance)> {
        if let Some(instance) = self.instance_or_blank(None)? {
            return Ok((self.home_project()?, instance));
        }
        if request.show.is_empty() {
            return Err(Diagnostic::new(Code::NeedsData, "this table has nothing to show")
                .help("name a data file or a folder, or give `--sheet`; or give `--show` an expression")
                .into());
        }
        let project = Project::from_sources([("rules/table.rules", "sheet Table")]);
        let instance = project.sheet("Table")?.blank_instance();
        Ok((Arc::new(project), instance))
    }
}

impl SheetTable {
    fn new(project: &Project, sample: &Instance, request: &Request, files: usize) -> Result<Self> {
        let name = sample.sheet().name();
        let declarations = variables::declarations(request, sample.sheet());
        if declarations.is_empty() {
            return Ok(Self { sweep: Sweep::new(sample, request, files)?, widened: None });
        }
        let house_rule = Source::made_up("--vary", format!("extends {name}\n{declarations}"));
        let widened = project.clone().with_loose_house_rule(house_rule, None).sheet_like(sample.sheet())?;
        Ok(Self { sweep: Sweep::new(&widened.carry_over(sample), request, files)?, widened: Some(widened) })
    }
}

impl Counts {
    fn add(&mut self, row: &Row, diagnose: impl FnOnce() -> Result<()>) {
        self.rows += 1;
        if row.failure.is_some() {
            self.failed += 1;
            if self.first_failure.is_none() {
                self.first_failure = diagnose().err();
            }
        }
    }
}
