//! The workspace as other programs call it. Each method here is released for good, so each is thin.

mod builder;
#[cfg(feature = "ide")]
mod diagnostics;
#[cfg(feature = "ide")]
mod editor;
mod report;
#[cfg(feature = "statblocks")]
mod statblocks;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use report::Report;

use super::diff_files::Baseline;
use super::runner::InOrder;
use super::{Host, Options, Overlay, Workspace};
use crate::language::diagnostic::{Errors, Result};
use crate::language::project::file_system::{Disk, FileSystem, unreadable};
use crate::tools::diff::{self, FileDiff, Outcome};
use crate::tools::lock::LockReport;
use crate::tools::style;
use crate::tools::table::{Aligned, Request};
use report::to_json;

/// Making one, and changing it. Each `with_` method gives a new workspace, and leaves this one as it was.
impl Workspace {
    /// The project in a folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let real = Disk.real_path(folder).map_err(|error| unreadable(&folder.display().to_string(), &error))?;
        Self::of(Overlay::new(Some(Arc::new(Disk)), real))
    }

    /// A project of texts in memory, by their paths: `rules/game.rules`, `data/ann.ron`. It never touches a disk.
    pub fn from_sources(sources: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<str>)>) -> Result<Self> {
        let files = Overlay::new(None, PathBuf::from("/project"));
        for (path, text) in sources {
            files.insert(path.as_ref(), text.as_ref());
        }
        Self::of(files)
    }

    fn of(files: Overlay) -> Result<Self> {
        let options = Options {
            root: Some(".".into()),
            #[cfg(feature = "ide")]
            editing: Some(super::editor::Editing::default()),
            ..Options::default()
        };
        Self::new(Host { files: Arc::new(files), has_current_folder: true, notes: Arc::default() }, options, None)
    }

    /// With a text in memory, in place of any file at that path.
    pub fn with_source(&self, path: impl AsRef<Path>, text: &str) -> Result<Self> {
        let files = Overlay::clone(&self.host.files);
        files.insert(path.as_ref(), text);
        let host = Host { files: Arc::new(files), notes: Arc::default(), ..self.host.clone() };
        Self::at(self.home_root.clone(), host, self.options.clone())
    }

    /// As [`with_source`](Self::with_source), but in place. An edit to a data file that no rules read compiles nothing again.
    pub fn set_source(&mut self, path: impl AsRef<Path>, text: &str) -> Result<()> {
        if self.is_compiled_without(path.as_ref()) {
            self.host.files.insert(path.as_ref(), text);
            self.host.notes = Arc::default();
        } else {
            *self = self.with_source(path, text)?;
        }
        Ok(())
    }

    /// With one more house rule switched on, as by `--with`.
    pub fn with_house_rule(&self, file: &str) -> Result<Self> {
        self.with_options(|options| options.house_rules.push(file.into()))
    }

    /// With no error for a house rule that changes none of the sheets used, as where one list of them serves many sheets.
    pub fn with_idle_house_rules_allowed(&self) -> Result<Self> {
        self.with_options(|options| options.allows_idle_house_rules = true)
    }

    /// With an input changed in every data file, as by `--set level=9`.
    pub fn with_setting(&self, setting: &str) -> Result<Self> {
        self.with_options(|options| options.settings.push(setting.to_owned()))
    }

    /// With a sheet used in place of the one that the data names, as by `--sheet`.
    pub fn with_sheet(&self, name: &str) -> Result<Self> {
        self.with_options(|options| options.sheet = Some(name.to_owned()))
    }

    /// What the user should know of the work so far, though it stopped nothing. The command line prints these as notes.
    pub fn notes(&self) -> Vec<String> {
        self.host.notes.all()
    }
}

/// The tools. Each does what the command of its name does.
impl Workspace {
    /// Every value of one data file.
    pub fn eval(&self, file: &str) -> Result<Report> {
        let loaded = self.load_one(file.as_ref())?;
        let evaluated = loaded.evaluate()?;
        let warnings = loaded.instance.warnings();
        self.note_warnings(&warnings);
        Ok(Report::new(&evaluated.text()?, &evaluated.results)?.warning_of(warnings))
    }

    /// Data files or folders as one document, through a template such as `markdown`.
    pub fn render(&self, files: &[&str], template: &str) -> Result<String> {
        Ok(style::finish(&self.render_files(&paths(files), template.as_ref(), &InOrder)?, false).collect())
    }

    /// Finds every error in some files or folders; with none, in the whole project.
    pub fn check(&self, files: &[&str]) -> Result<Report> {
        let checked = self.check_files(&paths(files), &InOrder)?;
        Report::new(&checked.text(), &checked)
    }

    /// Compares the rules with some expected files; with none, with all of `expected/`.
    pub fn lock(&self, files: &[&str]) -> Result<LockReport> {
        self.lock_files(&paths(files), &InOrder)
    }

    /// How the value at a path such as `attacks[0].to_hit` came about.
    pub fn explain(&self, file: &str, path: &str) -> Result<Report> {
        let explained = self.explain_value(Some(file.as_ref()), path, usize::MAX)?;
        Report::new(&explained.text(None), &explained)
    }

    /// The value of an expression, which may read a data file's names.
    pub fn calc(&self, expression: &str, file: Option<&str>) -> Result<Report> {
        let calculated = self.calculate(expression, file.map(Path::new))?;
        Report::new(&format!("{}\n", calculated.typed()), &calculated.typed())
    }

    /// The exact odds of an expression.
    pub fn odds(&self, expression: &str, file: Option<&str>) -> Result<Report> {
        let odds = self.odds_report(&[expression], file.map(Path::new))?;
        Report::new(&odds.text(false), &odds)
    }

    /// The odds of several expressions, side by side. Its data is a list of what [`odds`](Self::odds) gives for each.
    pub fn compare_odds(&self, expressions: &[&str], file: Option<&str>) -> Result<Report> {
        let odds = self.odds_report(expressions, file.map(Path::new))?;
        Report::new(&odds.text(false), &odds.as_list())
    }

    /// One roll of an expression. The same seed always gives the same roll.
    pub fn roll(&self, expression: &str, file: Option<&str>, seed: u64) -> Result<Report> {
        let roll = self.roll_report(expression, file.map(Path::new), seed)?;
        Report::new(&roll.text(), &roll)
    }

    /// What the house rules and settings move in some files or folders; with none, in all the data that they apply to.
    /// `show` has expressions to compare in place of the results. It fails if the change makes a file invalid.
    pub fn diff(&self, files: &[&str], show: &[&str]) -> Result<Report> {
        diff_report(|take| self.compare_files(&paths(files), &owned(show), &InOrder, take))
    }

    /// How a file differs from the `other`; with none, from the file that it extends.
    pub fn compare(&self, file: &str, other: Option<&str>) -> Result<Report> {
        let baseline = other.map_or(Baseline::Parent, |other| Baseline::File(other.as_ref()));
        diff_report(|take| self.compare_with(baseline, &paths(&[file]), &[], &InOrder, take))
    }

    /// A row for each file and each combination of `vary`, as in `level=1..=20`, if `filter` is true of it. It fails if a
    /// row does.
    pub fn table(&self, files: &[&str], vary: &[&str], show: &[&str], filter: Option<&str>) -> Result<Report> {
        let request =
            Request { vary: owned(vary), show: owned(show), filter: filter.map(str::to_owned), names_files: false };
        let (mut aligned, mut text, mut rows) = (None, String::new(), Vec::new());
        let table = self.tabulate(&paths(files), request, &InOrder, |row| {
            text.extend(aligned.get_or_insert_with(|| Aligned::new(&row.heading)).add(row));
            rows.push(to_json(row)?);
            Ok(())
        })?;
        table.errors.or(())?;
        text += &aligned.unwrap_or_else(|| Aligned::new(&table.heading)).take_page();
        Report::new(&text, &rows)
    }
}

/// Changing a file's text. Nothing is saved: write the text out, or hand it to [`with_source`](Self::with_source). It keeps
/// the file's line ends and byte-order mark.
impl Workspace {
    /// The text of a rules or data file, as `rulec fmt` lays it out. It fails if the file has a syntax error.
    pub fn format(&self, file: &str) -> Result<String> {
        self.format_file(file.as_ref())
    }

    /// A data file's text with `value`, which is RON, at a path such as `attacks[0].dice`; with `None`, without that path.
    /// Comments and layout stay as they are.
    ///
    /// `list[]` adds an item, and a place that is missing on the way is made, empty. Only this file's own text counts, and
    /// not its parents or the defaults. The value's type is not checked.
    ///
    /// ```
    /// let workspace = rulec::Workspace::from_sources([
    ///     ("rules/hero.rules", "sheet Hero  input level: Int  input gear: List<Text> = []"),
    ///     ("data/ann.ron", "Hero(level: 3) // for now"),
    /// ])?;
    /// assert_eq!(workspace.edit("ann.ron", "level", Some("4"))?, "Hero(level: 4) // for now");
    /// assert_eq!(workspace.edit("ann.ron", "gear[]", Some(r#""rope""#))?, r#"Hero(level: 3, gear: ["rope"]) // for now"#);
    /// # Ok::<(), rulec::Error>(())
    /// ```
    pub fn edit(&self, file: &str, path: &str, value: Option<&str>) -> Result<String> {
        self.edit_file(file.as_ref(), path, value)
    }
}

fn diff_report(compare: impl FnOnce(&mut dyn FnMut(FileDiff) -> Result<()>) -> Result<Errors>) -> Result<Report> {
    let (mut summary, mut lines) = (diff::Report::default(), Vec::new());
    let errors = compare(&mut |diff| {
        if let Outcome::Broken(error) = diff.outcome {
            return Err(error);
        }
        for line in diff.lines() {
            lines.push(to_json(&line)?);
        }
        summary.add(diff);
        Ok(())
    })?;
    errors.or(())?;
    Report::new(&summary.text(diff::USUAL_TOP), &lines)
}

fn paths(files: &[&str]) -> Vec<PathBuf> {
    files.iter().map(PathBuf::from).collect()
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}
